/* shot.c - see shot.h. */
#include "review/notes/shot.h"

#include "review/notes/wav.h"

/* `clip` is NULL for any. */
static const wh_note *newest_note(const wh_notebook *book, const char *clip, bool with_track)
{
    const wh_note *newest = NULL;
    const char *latest_id = ""; /* an id begins with its date */
    for (size_t i = 0; i < book->notes.count; i++) {
        const wh_note *note = book->notes.items[i];
        if ((clip && !wh_note_is_on(note, clip)) || (with_track && note->track.length == 0))
            continue;
        if (strcmp(note->id, latest_id) > 0) {
            newest = note;
            latest_id = note->id;
        }
    }
    return newest;
}

static bool read_new_track(wh_shot *shot, wh_notebook *book, const char *path, wh_reason *reason)
{
    wh_buffer wav = {0};
    bool good = wh_sound_read(path, &shot->audio, &wav, reason);
    const char *name = good ? wh_notebook_attach(book, "track", wh_buffer_slice(&wav)) : NULL;
    wh_note_set(&shot->track, name);
    wh_buffer_free(&wav);
    return good && (name || wh_fail(reason, "out of memory"));
}

static void read_kept_track(wh_shot *shot, const wh_notebook *book, wh_buffer *warnings)
{
    const wh_note *note = newest_note(book, wh_buffer_text(&shot->clip), true);
    wh_buffer wav = {0};
    wh_reason reason;
    if (!note)
        return;
    if (wh_notebook_file(book, note->track.chars, &wav, &reason) &&
        wh_sound_decode(wh_buffer_slice(&wav), &shot->audio, &reason))
        wh_note_set(&shot->track, note->track.chars);
    else
        wh_buffer_printf(warnings, "the notes' voice track cannot be played: %s\n", reason.text);
    wh_buffer_free(&wav);
}

bool wh_shot_open(wh_shot *shot, wh_notebook *book, const wh_shot_request *request,
                  wh_buffer *warnings, wh_reason *reason)
{
    const wh_note *newest = newest_note(book, request->clip, false);
    if (!newest)
        newest = newest_note(book, NULL, false);
    *shot = (wh_shot){.fps = request->fps_given || !newest ? request->fps : newest->fps};
    wh_note_set(&shot->clip, request->clip || !newest ? request->clip : newest->clip.chars);
    if (!request->audio)
        read_kept_track(shot, book, warnings);
    else if (!read_new_track(shot, book, request->audio, reason))
        return false;
    return (!shot->clip.failed && !shot->track.failed) || wh_fail(reason, "out of memory");
}

void wh_shot_close(wh_shot *shot)
{
    wh_buffer_free(&shot->clip);
    wh_buffer_free(&shot->track);
    wh_samples_free(&shot->audio);
    *shot = (wh_shot){0};
}

void wh_shot_stamp(const wh_shot *shot, wh_note *note)
{
    note->fps = shot->fps;
    wh_note_set(&note->clip, shot->clip.chars);
    wh_note_set(&note->track, shot->track.chars);
}

bool wh_shot_has(const wh_shot *shot, const wh_note *note)
{
    return wh_note_is_on(note, wh_buffer_text(&shot->clip));
}
