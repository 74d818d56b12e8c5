/* headless.c - `whirl review` with no window: importing, adding, listing and exporting notes. */
#include "base/escape.h"
#include "base/json.h"
#include "base/number.h"
#include "review/clip_choice.h"
#include "review/command.h"
#include "review/export.h"
#include "review/joint.h"
#include "review/notes/import.h"
#include "review/notes/wav.h"
#include "review/running_shot.h"
#include "scenario/tokens.h"

void wh_complain_of_each(const wh_buffer *lines)
{
    for (const char *at = wh_buffer_text(lines); *at; at += strspn(at, "\n")) {
        int length = (int)strcspn(at, "\n");
        wh_complain(WH_EXIT_UNUSABLE, "%.*s", length, at);
        at += length;
    }
}

static bool parse_point(const char *text, wh_vec3 *point, wh_reason *reason)
{
    double n[3] = {0, 0, 0};
    size_t count = wh_parse_doubles(text, n, 3);
    *point = (wh_vec3){n[0], n[1], n[2]};
    return count == 3 ||
           wh_fail(reason, "--point takes three numbers, as in 0,1.5,0, not %s", text);
}

/* Names what the camera sees at the note's point, if that is about where the point is. */
static void name_node(wh_world *world, wh_note *note)
{
    const double slack = 0.05;
    wh_vec3 way = wh_sub(note->point, note->camera.position);
    wh_ray ray = {note->camera.position, wh_normalize(way)};
    wh_pick pick;
    if (wh_length(way) > 0 &&
        wh_pick_ray(world, wh_world_camera(world), &ray, wh_length(way) * (1 + slack), &pick)) {
        wh_joint joint = wh_joint_at(world, &pick);
        wh_note_set(&note->node, joint.name);
    }
}

/* A clip that only the notes still name gives way to the file as it plays by itself. */
static bool find_clip(wh_running_shot *running, wh_notebook *book, wh_shot *shot, wh_note *note,
                      wh_reason *reason)
{
    wh_shot_request request = wh_review_request(running->invocation);
    wh_shot_stamp(shot, note);
    if (!wh_running_shot_seek(running, note, reason))
        return false;
    if (shot->clip.length == 0 && *wh_opening_clip(running->world))
        wh_complain(WH_EXIT_DONE, "the file has several clips; --clip puts a note on one of them");
    if (running->has_clip)
        return true;
    if (wh_count_notes_on(book, shot->clip.chars) == 0)
        return wh_fail(reason, "%s", whirl_world_error(running->world));
    wh_complain(WH_EXIT_DONE,
                "the file no longer has the clip %.100s, so this note is on the file as it plays "
                "by itself",
                shot->clip.chars);
    request.clip = "";
    wh_shot_close(shot);
    if (!wh_review_open_shot(shot, book, request, reason))
        return false;
    wh_shot_stamp(shot, note);
    return wh_running_shot_seek(running, note, reason);
}

static bool look_at_shot(wh_notebook *book, wh_note *note, const wh_invocation *invocation,
                         wh_reason *reason)
{
    wh_running_shot running = {.invocation = invocation};
    wh_shot shot;
    bool opened = wh_review_open_shot(&shot, book, wh_review_request(invocation), reason) &&
                  find_clip(&running, book, &shot, note, reason);
    if (opened) {
        note->camera = *wh_world_camera(running.world->core);
        note->has_camera = true;
        if (note->has_point)
            name_node(running.world->core, note);
    }
    wh_running_shot_close(&running);
    wh_shot_close(&shot);
    return opened;
}

static bool add_note(wh_notebook *book, const wh_invocation *invocation, wh_reason *reason)
{
    const wh_review_flags *own = invocation->settings;
    wh_note note = {.time = own->at,
                    .duration = isnan(own->until) ? 0 : own->until - own->at,
                    .has_point = own->point != NULL};
    wh_samples sound = {0};
    wh_note_begin(&note, own->author);
    wh_note_set(&note.text, own->text);
    bool good = (!own->point || parse_point(own->point, &note.point, reason)) &&
                (!own->voice || wh_sound_read(own->voice, &sound, &note.new_voice, reason)) &&
                look_at_shot(book, &note, invocation, reason);
    wh_note *added = good ? wh_notebook_add(book, &note) : NULL;
    good =
        good && (added ? wh_notebook_save(book, added, reason) : wh_fail(reason, "out of memory"));
    wh_samples_free(&sound);
    wh_note_free(&note);
    return good;
}

/* By its id, or by its number in the window and on the exported page. */
static wh_note *find_note(const wh_notebook *book, const char *name)
{
    uint64_t number;
    wh_note *note = wh_notebook_find(book, name);
    if (!note && wh_parse_whole(name, &number) && number >= 1 && number <= book->notes.count)
        note = book->notes.items[number - 1];
    return note;
}

static bool add_reply(wh_notebook *book, const wh_review_flags *own, wh_reason *reason)
{
    wh_note *note = find_note(book, own->reply);
    if (!note)
        return wh_fail(reason, "there is no note %s; --list --json gives each note's id",
                       own->reply);
    wh_samples sound = {0};
    wh_buffer wav = {0};
    bool good = !own->voice || wh_sound_read(own->voice, &sound, &wav, reason);
    const char *voice =
        good && own->voice ? wh_notebook_attach(book, note->id, wh_buffer_slice(&wav)) : NULL;
    good = good &&
           (((voice || !own->voice) && wh_note_add_reply(note, own->author, own->text, voice)) ||
            wh_fail(reason, "out of memory"));
    wh_samples_free(&sound);
    wh_buffer_free(&wav);
    return good && wh_notebook_save(book, note, reason);
}

static bool import_notes(wh_notebook *book, const char *path, wh_reason *reason)
{
    wh_import_report report = {0};
    bool good = wh_import_notes(book, path, &report, reason) && wh_notebook_read(book, reason);
    if (good) {
        wh_complain_of_each(&report.warnings);
        wh_complain(WH_EXIT_DONE, "imported %s: %zu new, %zu changed, %zu deleted, %zu the same",
                    path, report.added, report.changed, report.deleted, report.unchanged);
    }
    wh_buffer_free(&report.warnings);
    return good;
}

static void print_line(FILE *stream, const wh_note *note, const char *state, wh_reply words)
{
    const char *cells[] = {words.author, wh_buffer_text(&note->node), words.voice, words.text};
    fprintf(stream, "%llu\t%s\t%s", (unsigned long long)wh_note_frame(note),
            wh_format_float((float)note->time).text, state);
    for (size_t i = 0; i < WH_COUNT(cells); i++) {
        fputc('\t', stream);
        wh_write_escaped(stream, *cells[i] ? cells[i] : "-", WH_ESCAPE_CELL);
    }
    fputc('\n', stream);
}

void wh_print_note(FILE *stream, const wh_note *note)
{
    print_line(stream, note, note->resolved ? "resolved" : "open",
               (wh_reply){.author = wh_buffer_text(&note->author),
                          .text = wh_buffer_text(&note->text),
                          .voice = wh_buffer_text(&note->voice)});
    for (size_t i = 0; i < json_array_size(note->replies); i++)
        print_line(stream, note, "reply", wh_note_reply(note, i));
}

static json_t *listed_note(const wh_note *note)
{
    json_t *json = wh_note_to_json(note);
    json_object_del(json, "edits");
    if (json_object_set_new(json, "last_frame",
                            json_integer((json_int_t)wh_note_last_frame(note))) == 0)
        return json;
    json_decref(json);
    return NULL;
}

/* JSON may hold the controls U+0080 to U+009F as they are, and some terminals obey them. */
static void print_json_text(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            printf("\\u%04X", *++at);
        else
            putchar(*at);
    putchar('\n');
}

static bool list_as_json(const wh_notebook *book, wh_reason *reason)
{
    json_t *all = json_array();
    for (size_t i = 0; i < book->notes.count; i++)
        all = wh_json_append(all, listed_note(book->notes.items[i]));
    char *text = all ? json_dumps(all, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) : NULL;
    if (text)
        print_json_text(text);
    bool good = text && !ferror(stdout);
    json_decref(all);
    free(text);
    return good || wh_fail(reason, "cannot write the list");
}

static bool export_page(const wh_notebook *book, const wh_invocation *invocation, wh_reason *reason)
{
    const wh_review_flags *own = invocation->settings;
    wh_buffer warnings = {0};
    wh_export_source source = {invocation, .shown.drawing = whirl_default_draw_options()};
    source.shown.drawing.width = invocation->width;
    source.shown.drawing.height = invocation->height;
    source.shown.drawing.samples = invocation->samples;
    bool good = wh_export_notes(book, &source, own->page, &warnings, reason);
    wh_complain_of_each(&warnings);
    wh_buffer_free(&warnings);
    return good;
}

static bool add_list_and_export(wh_notebook *book, const wh_invocation *invocation,
                                wh_reason *reason)
{
    const wh_review_flags *own = invocation->settings;
    if (own->text &&
        !(own->reply ? add_reply(book, own, reason) : add_note(book, invocation, reason)))
        return false;
    if (own->json && !list_as_json(book, reason))
        return false;
    for (size_t i = 0; own->list && !own->json && i < book->notes.count; i++)
        wh_print_note(stdout, book->notes.items[i]);
    if (own->page && !export_page(book, invocation, reason))
        return false;
    return book->problems.length == 0 || !(own->list || own->page) ||
           wh_fail(reason, "some notes are left out");
}

bool wh_review_without_window(wh_notebook *book, const wh_invocation *invocation, wh_reason *reason)
{
    const wh_review_flags *own = invocation->settings;
    for (size_t i = 0; i < own->imports.count; i++)
        if (!import_notes(book, own->imports.items[i], reason))
            return false;
    return add_list_and_export(book, invocation, reason);
}
