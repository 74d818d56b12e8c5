/* command.c - `whirl review`: a shot in a window with a timeline and notes, or its notes alone. */
#include "review/command.h"

#include <errno.h>

#include "platform/file.h"
#include "review/window/mode.h"

static const wh_flag flags[] = {
    {"audio", "FILE", "the voice track, in place of the world's own sounds", WH_FLAG_TEXT,
     offsetof(wh_review_flags, audio), 0},
    {"at", "SECONDS", "open paused there; or the time of --add-note", WH_FLAG_NUMBER,
     offsetof(wh_review_flags, at), 0},
    {"seconds", "S", "the timeline's length (default: the longest clip or sound)", WH_FLAG_NUMBER,
     offsetof(wh_review_flags, seconds), 0},
    {"viewpoint", "NAME", "by its DEF name, description or number", WH_FLAG_TEXT,
     offsetof(wh_review_flags, viewpoint), 0},
    {"onion", NULL, "start with onion skins", WH_FLAG_SWITCH, offsetof(wh_review_flags, onion), 0},
    {"path", "JOINT", "start with this joint's motion path", WH_FLAG_TEXT,
     offsetof(wh_review_flags, joint), 0},
    {"follow", NULL, "start with a camera that follows the character", WH_FLAG_SWITCH,
     offsetof(wh_review_flags, follow), 0},
    {"compare", "FILE", "play another version beside it", WH_FLAG_TEXT,
     offsetof(wh_review_flags, compare), 0},
    {"ghost", NULL, "lay that version over it instead", WH_FLAG_SWITCH,
     offsetof(wh_review_flags, ghost), 0},
    {"reference", "VIDEO", "play a video beside it", WH_FLAG_TEXT,
     offsetof(wh_review_flags, reference), 0},
    {"reference-offset", "SECONDS", "the video's time at frame 0 (0)", WH_FLAG_NUMBER,
     offsetof(wh_review_flags, reference_offset), 0},
    WH_VIEW_FLAGS(wh_review_flags),
    WH_STEREO_FLAG(wh_review_flags),
    {"scale", "FACTOR", "the size of the overlay (default: as the desktop says)", WH_FLAG_NUMBER,
     offsetof(wh_review_flags, scale), 0},
    {"author", "NAME", "of new notes (default: $WHIRL_AUTHOR, or the login name)", WH_FLAG_TEXT,
     offsetof(wh_review_flags, author), 0},
    {"add-note", "TEXT", "add a note at --at, with no window", WH_FLAG_TEXT,
     offsetof(wh_review_flags, text), 0},
    {"point", "X,Y,Z", "that note's point", WH_FLAG_TEXT, offsetof(wh_review_flags, point), 0},
    {"voice", "WAV", "that note's recording", WH_FLAG_TEXT, offsetof(wh_review_flags, voice), 0},
    {"until", "SECONDS", "the end of that note's range of frames", WH_FLAG_NUMBER,
     offsetof(wh_review_flags, until), 0},
    {"reply", "ID", "make it a reply to the note with this id, or number", WH_FLAG_TEXT,
     offsetof(wh_review_flags, reply), 0},
    {"import", "PATH", "merge another folder of notes, or a file that a review page saved",
     WH_FLAG_REPEATED, offsetof(wh_review_flags, imports), 0},
    {"list", NULL, "print the notes, with no window", WH_FLAG_SWITCH,
     offsetof(wh_review_flags, list), 0},
    {"json", NULL, "print them as JSON", WH_FLAG_SWITCH, offsetof(wh_review_flags, json), 0},
    {"export", "OUT.html", "write them as one page, with no window", WH_FLAG_TEXT,
     offsetof(wh_review_flags, page), 0},
    {0},
};

static bool needs_window(const wh_review_flags *own)
{
    return !own->text && !own->list && !own->page && own->imports.count == 0;
}

static bool check_companions(const wh_review_flags *own, wh_reason *reason)
{
    if (own->ghost && !own->compare)
        return wh_fail(reason, "--ghost needs --compare FILE");
    if (own->reference_offset != 0 && !own->reference)
        return wh_fail(reason, "--reference-offset needs --reference VIDEO");
    if (fabs(own->reference_offset) > WH_LATEST_NOTE)
        return wh_fail(reason, "--reference-offset takes at most %d seconds", WH_LATEST_NOTE);
    if (!needs_window(own) && (own->compare || own->reference || own->follow))
        return wh_fail(reason, "--%s needs the window",
                       own->compare     ? "compare"
                       : own->reference ? "reference"
                                        : "follow");
    return !own->compare || wh_file_kind_of(own->compare) == WH_FILE_REGULAR ||
           wh_fail(reason, "cannot compare with %s: %s", own->compare,
                   wh_file_exists(own->compare) ? "it is not a file" : "there is no such file");
}

static bool check_flags(const wh_review_flags *own, wh_reason *reason)
{
    if (own->text && !own->reply && isnan(own->at))
        return wh_fail(reason, "--add-note needs --at SECONDS, or --reply ID");
    if (own->reply && (own->point || !isnan(own->until)))
        return wh_fail(reason, "a reply has its note's place, so it takes no --%s",
                       own->point ? "point" : "until");
    if (!own->text && (own->reply || !isnan(own->until)))
        return wh_fail(reason, "--%s needs --add-note", own->reply ? "reply" : "until");
    if (own->until < own->at || own->until > WH_LATEST_NOTE)
        return wh_fail(reason, "--until takes seconds from --at to %d", WH_LATEST_NOTE);
    if (own->text && !*own->text && !own->voice)
        return wh_fail(reason, "--add-note needs some text, or a --voice");
    if (!own->text && (own->point || own->voice))
        return wh_fail(reason, "--%s needs --add-note", own->point ? "point" : "voice");
    if (own->json && !own->list)
        return wh_fail(reason, "--json needs --list");
    if (own->at < 0 || own->at > WH_LATEST_NOTE)
        return wh_fail(reason, "--at takes seconds from 0 to %d", WH_LATEST_NOTE);
    if (own->seconds <= 0 || own->seconds > WH_LATEST_NOTE)
        return wh_fail(reason, "--seconds must be above 0, and at most %d", WH_LATEST_NOTE);
    return own->scale == 0 || (own->scale >= 0.5 && own->scale <= 8) ||
           wh_fail(reason, "--scale must be from 0.5 to 8");
}

static bool check_files(const char *path, const char *page, wh_reason *reason)
{
    wh_file_kind kind = wh_file_kind_of(path);
    if (kind == WH_FILE_ABSENT)
        return wh_fail(reason, "cannot review %s: %s", path,
                       strstr(path, "://") || strcmp(path, "-") == 0
                           ? "notes are kept beside a local file"
                           : strerror(errno));
    if (kind != WH_FILE_REGULAR)
        return wh_fail(reason, "cannot review %s: it is not a file", path);
    return !page || !wh_same_file(path, page) ||
           wh_fail(reason, "--export would replace %s itself", path);
}

wh_shot_request wh_review_request(const wh_invocation *invocation)
{
    const wh_review_flags *own = invocation->settings;
    return (wh_shot_request){invocation->fps, invocation->fps_given, own->looks.clip, own->audio};
}

size_t wh_count_notes_on(const wh_notebook *book, const char *clip)
{
    size_t count = 0;
    for (size_t i = 0; i < book->notes.count; i++)
        count += wh_note_is_on(book->notes.items[i], clip);
    return count;
}

bool wh_review_open_shot(wh_shot *shot, wh_notebook *book, wh_shot_request request,
                         wh_reason *reason)
{
    wh_buffer warnings = {0};
    bool opened = wh_shot_open(shot, book, &request, &warnings, reason);
    wh_complain_of_each(&warnings);
    wh_buffer_free(&warnings);
    return opened;
}

/* Saves what could not be saved in a folder of its own; and prints it, in case that fails too. */
static void rescue_notes(wh_notebook *book)
{
    wh_buffer folder = {0};
    wh_reason reason = {"out of memory"};
    wh_complain(WH_EXIT_UNUSABLE, "these notes could not be saved in %s:", book->folder.chars);
    for (size_t i = 0; i < book->notes.count; i++)
        if (book->notes.items[i]->unsaved)
            wh_print_note(stderr, book->notes.items[i]);
    if (wh_make_temporary_folder("whirl-notes", &folder)) {
        wh_notebook elsewhere = *book;
        elsewhere.folder = folder;
        if (wh_notebook_save_all(&elsewhere, &reason))
            wh_complain(WH_EXIT_UNUSABLE, "they are in %s; move its files to %s", folder.chars,
                        book->folder.chars);
    }
    wh_buffer_free(&folder);
}

static bool work_in_window(wh_notebook *book, const wh_invocation *invocation, wh_reason *reason)
{
    const wh_review_flags *own = invocation->settings;
    wh_shot shot;
    bool good = wh_review_open_shot(&shot, book, wh_review_request(invocation), reason);
    wh_review_settings review = {.book = book,
                                 .author = own->author,
                                 .joint = own->joint,
                                 .shot = &shot,
                                 .start = own->at,
                                 .seconds = own->seconds,
                                 .onion = own->onion,
                                 .invocation = invocation};
    wh_viewer_settings window = {.world = invocation->operands.items[0],
                                 .viewpoint = own->viewpoint,
                                 .looks = own->looks,
                                 .options = invocation->options,
                                 .window.scale = own->scale,
                                 .fps = shot.fps,
                                 .samples = invocation->samples};
    window.looks.clip = NULL; /* the review plays it */
    if (invocation->size_given) {
        window.window.width = invocation->width;
        window.window.height = invocation->height;
    }
    good = good && wh_stereo_named(own->stereo, &window.stereo, reason) &&
           wh_view_options_check(&own->looks, reason) && wh_review_run(window, &review, reason);
    wh_shot_close(&shot);
    if (wh_notebook_save_all(book, reason))
        return good;
    rescue_notes(book);
    return false;
}

static int run(const wh_invocation *invocation)
{
    const wh_review_flags *own = invocation->settings;
    const char *file = invocation->operands.items[0];
    wh_notebook book = {0};
    wh_reason reason;
    bool good = check_flags(own, &reason) && check_companions(own, &reason) &&
                check_files(file, own->page, &reason) && wh_notebook_open(&book, file, &reason);
    wh_complain_of_each(&book.problems);
    if (good)
        good = !needs_window(own) ? wh_review_without_window(&book, invocation, &reason)
                                  : work_in_window(&book, invocation, &reason);
    wh_notebook_close(&book);
    if (!good && reason.text[0])
        wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    return good ? WH_EXIT_DONE : WH_EXIT_UNUSABLE;
}

const wh_command wh_review_command = {
    .name = "review",
    .operands = "FILE",
    .summary = "play a shot both ways, and leave typed or spoken notes",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .defaults = &(const wh_review_flags){.at = NAN, .until = NAN, .seconds = NAN},
    .settings_size = sizeof(wh_review_flags),
    .run = run,
    .examples = "  whirl review shot.dae --audio line.wav --fps 24\n"
                "  whirl review v2.glb --clip Walk --compare v1.glb --reference actor.mp4 --grid\n"
                "  whirl review shot.dae --add-note 'The foot slides' --at 1.5 --point 0.1,0,0.2\n"
                "  whirl review shot.dae --import director.notes.json\n"
                "  whirl review shot.dae --export notes.html\n",
};
