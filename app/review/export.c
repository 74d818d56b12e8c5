/* export.c - see export.h. The page has no script, and forbids itself any. */
#include "review/export.h"

#include "base/base64.h"
#include "base/escape.h"
#include "io/output.h"
#include "io/url.h"
#include "review/clip_choice.h"
#include "review/drawing.h"
#include "review/running_shot.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "img-src data:; media-src data:; style-src 'unsafe-inline'\">\n<style>\n"
    ":root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b1e24;\n"
    "  --faint: #5d6675; --edge: #dcdfe5; }\n"
    "@media (prefers-color-scheme: dark) { :root { --page: #14161a; --card: #1e2128;\n"
    "  --ink: #e8eaee; --faint: #98a0ad; --edge: #31353e; } }\n"
    "body { margin: 0 auto; padding: 32px 20px; max-width: 1040px; background: var(--page);\n"
    "  color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }\n"
    "h1 { margin: 0; font-size: 26px; } h2 { margin: 0; font-size: 18px; }\n"
    "small, .about { color: var(--faint); font-size: 14px; font-weight: normal; margin: 0; }\n"
    "nav { position: relative; height: 2px; margin: 32px 12px; background: var(--edge); }\n"
    "nav a { position: absolute; transform: translate(-50%, -50%); }\n"
    ".number { display: inline-block; min-width: 24px; border-radius: 12px; background: #ffc247;\n"
    "  color: #201808; font: bold 13px/24px system-ui, sans-serif; text-align: center;\n"
    "  text-decoration: none; vertical-align: 2px; white-space: nowrap; }\n"
    ".resolved .number, .resolved.number { background: #7fd49a; }\n"
    "article { display: flex; flex-wrap: wrap; margin: 20px 0; overflow: hidden;\n"
    "  background: var(--card); border: 1px solid var(--edge); border-radius: 10px;\n"
    "  break-inside: avoid; }\n"
    "article:target { outline: 2px solid #ffc247; }\n"
    "img { flex: 3 1 420px; min-width: 0; width: 420px; align-self: flex-start; }\n"
    "section { flex: 2 1 260px; min-width: 0; padding: 18px 20px; }\n"
    ".text { white-space: pre-wrap; } audio { width: 100%; margin-top: 12px; }\n"
    "h2.clip { margin-top: 40px; font-size: 21px; } h3 { margin: 0; font-size: 15px; }\n"
    ".reply { margin-top: 14px; padding-left: 14px; border-left: 2px solid var(--edge); }\n"
    ".reply .text { margin: 2px 0 0; }\n"
    "nav i { position: absolute; top: -2px; height: 6px; background: #ffc247; }\n"
    "</style>\n";

typedef struct {
    const wh_notebook *book;
    const wh_export_source *source;
    wh_running_shot running;
    FILE *out;
    wh_buffer *warnings;
} page;

static void write_text(const page *self, const char *before, const char *text, const char *after)
{
    fputs(before, self->out);
    wh_write_escaped(self->out, text, WH_ESCAPE_MARKUP);
    fputs(after, self->out);
}

static void write_heading(const page *self)
{
    const wh_notebook *book = self->book;
    const char *folder = wh_buffer_text(&book->folder),
               *base = folder + wh_path_folder(wh_slice_of(folder)).length;
    char name[256];
    size_t count = book->notes.count, resolved = 0;
    snprintf(name, sizeof name, "%.*s", (int)(strlen(base) - strlen(".notes")), base);
    for (size_t i = 0; i < count; i++)
        resolved += book->notes.items[i]->resolved;
    fputs(head, self->out);
    write_text(self, "<title>Notes on ", name, "</title>\n</head>\n<body>\n");
    write_text(self, "<h1>Notes on ", name, "</h1>\n");
    fprintf(self->out, "<p class=\"about\">%zu open, %zu resolved</p>\n", count - resolved,
            resolved);
}

static void write_timeline(const page *self, const char *clip)
{
    const wh_notebook *book = self->book;
    double last = 0;
    for (size_t i = 0; i < book->notes.count; i++)
        if (wh_note_is_on(book->notes.items[i], clip))
            last = fmax(last, book->notes.items[i]->time + book->notes.items[i]->duration);
    fputs("<nav>", self->out);
    for (size_t i = 0; i < book->notes.count; i++) {
        const wh_note *note = book->notes.items[i];
        if (!wh_note_is_on(note, clip))
            continue;
        long left = last > 0 ? lround(100 * note->time / last) : 0;
        if (note->duration > 0)
            fprintf(self->out, "<i style=\"left: %ld%%; width: %ld%%\"></i>", left,
                    lround(100 * note->duration / last));
        fprintf(self->out, "<a class=\"number%s\" style=\"left: %ld%%\" href=\"#note-%zu\">%zu</a>",
                note->resolved ? " resolved" : "", left, i + 1, i + 1);
    }
    fputs("</nav>\n", self->out);
}

static bool draw_note(page *self, const wh_note *note, wh_buffer *png, wh_reason *reason)
{
    const wh_export_source *source = self->source;
    wh_running_shot *running = &self->running;
    if (source->shot && wh_shot_has(source->shot, note) && source->shot->fps == note->fps &&
        wh_note_frame(note) >= wh_timeline_first(source->shown.timeline))
        return wh_render_note(&source->shown, note, png, reason);
    if (!wh_running_shot_seek(running, note, reason))
        return false;
    if (!running->renderer)
        running->renderer = source->shot ? whirl_renderer_create(running->world)
                                         : whirl_renderer_create_offscreen(running->world);
    if (!running->renderer)
        return wh_fail(reason, "cannot draw: %s", whirl_world_error(running->world));
    return wh_render_note(
        &(wh_note_renderer){&running->timeline, running->renderer, source->shown.drawing}, note,
        png, reason);
}

static void ignore_line(void *user, const wh_pen_line *line)
{
    (void)user, (void)line;
}

static void check_drawing(const page *self, const wh_note *note, size_t number)
{
    wh_camera camera = note->camera;
    camera.width = self->source->shown.drawing.width;
    camera.height = self->source->shown.drawing.height;
    if (note->has_camera &&
        !wh_trace_drawing(note, &camera, &(double){WH_DRAWING_BUDGET}, ignore_line, NULL))
        wh_buffer_printf(self->warnings, "the drawing of note %zu is too large to be shown whole\n",
                         number);
}

static bool read_kept_picture(const page *self, size_t index, wh_buffer *png)
{
    const wh_note *note = self->book->notes.items[index];
    wh_reason reason;
    if (note->picture.length == 0)
        return false;
    if (wh_notebook_picture(self->book, note, png, &reason) &&
        (json_array_size(note->drawing) == 0 || wh_add_drawing_to_picture(note, png, &reason)))
        return true;
    wh_buffer_printf(self->warnings, "note %zu is drawn from the file as it is now: %s\n",
                     index + 1, reason.text);
    wh_buffer_free(png);
    return false;
}

static bool write_picture(page *self, size_t index, wh_reason *reason)
{
    const wh_note *note = self->book->notes.items[index];
    wh_buffer png = {0};
    bool found = read_kept_picture(self, index, &png) || draw_note(self, note, &png, reason);
    check_drawing(self, note, index + 1);
    fprintf(self->out, "<img alt=\"Frame %llu\" src=\"data:image/png;base64,",
            (unsigned long long)wh_note_frame(note));
    wh_write_base64(self->out, wh_buffer_slice(&png));
    fputs("\">\n", self->out);
    wh_buffer_free(&png);
    return found;
}

/* `name` is a reply's recording, or NULL for the note's own. */
static void write_voice(const page *self, const wh_note *note, const char *name)
{
    wh_buffer wav = {0};
    wh_reason reason;
    if (name ? wh_notebook_file(self->book, name, &wav, &reason)
             : wh_notebook_voice(self->book, note, &wav, &reason)) {
        fputs("<audio controls src=\"data:audio/wav;base64,", self->out);
        wh_write_base64(self->out, wh_buffer_slice(&wav));
        fputs("\"></audio>\n", self->out);
    } else {
        write_text(self, "<p class=\"about\">The recording ",
                   name ? name : wh_buffer_text(&note->voice), " is missing.</p>\n");
        wh_buffer_printf(self->warnings, "%s\n", reason.text);
    }
    wh_buffer_free(&wav);
}

static void write_day(const page *self, const char *created, const char *after)
{
    char day[sizeof "2001-09-09"];
    snprintf(day, sizeof day, "%.10s", created);
    write_text(self, "", day, after);
}

static void write_words(const page *self, const char *text)
{
    if (*text)
        write_text(self, "<p class=\"text\" dir=\"auto\">", text, "</p>\n");
}

static void write_reply(const page *self, const wh_note *note, wh_reply reply)
{
    write_text(self, "<div class=\"reply\">\n<h3>", reply.author, " <small>");
    write_day(self, reply.created, "</small></h3>\n");
    write_words(self, reply.text);
    if (*reply.voice)
        write_voice(self, note, reply.voice);
    fputs("</div>\n", self->out);
}

static bool write_note(page *self, size_t index, wh_reason *reason)
{
    const wh_note *note = self->book->notes.items[index];
    long long milliseconds = llround(note->time * 1000);
    unsigned long long first = wh_note_frame(note), last = wh_note_last_frame(note);
    fprintf(self->out, "<article id=\"note-%zu\"%s>\n", index + 1,
            note->resolved ? " class=\"resolved\"" : "");
    if (!write_picture(self, index, reason))
        return false;
    fprintf(self->out, "<section>\n<h2><span class=\"number\">%zu</span> Frame%s %llu", index + 1,
            last > first ? "s" : "", first);
    if (last > first)
        fprintf(self->out, "–%llu", last);
    fprintf(self->out, " <small>%lld.%03lld s%s</small></h2>\n", milliseconds / 1000,
            milliseconds % 1000, note->resolved ? " · resolved" : "");
    write_words(self, wh_buffer_text(&note->text));
    write_text(self, "<p class=\"about\">", wh_buffer_text(&note->author),
               note->author.length > 0 ? " · " : "");
    write_day(self, wh_buffer_text(&note->created), note->node.length > 0 ? " · on " : "");
    write_text(self, "", wh_buffer_text(&note->node), "</p>\n");
    if (note->voice.length > 0 || note->new_voice.length > 0)
        write_voice(self, note, NULL);
    for (size_t i = 0; i < json_array_size(note->replies); i++)
        write_reply(self, note, wh_note_reply(note, i));
    fputs("</section>\n</article>\n", self->out);
    return true;
}

static bool write_clip(page *self, const char *clip, bool has_heading, wh_reason *reason)
{
    const wh_export_source *source = self->source;
    bool is_there =
        wh_has_clip(source->shot ? source->shown.timeline->world : self->running.world, clip);
    if (has_heading)
        write_text(self, "<h2 class=\"clip\">", *clip ? clip : "The file as it plays",
                   is_there ? "</h2>\n" : " <small>is no longer in the file</small></h2>\n");
    if (!is_there)
        wh_buffer_printf(self->warnings,
                         "the file no longer has the clip %.100s; a note on it that has no picture "
                         "is drawn without it\n",
                         clip);
    write_timeline(self, clip);
    for (size_t i = 0; i < self->book->notes.count; i++)
        if (wh_note_is_on(self->book->notes.items[i], clip) && !write_note(self, i, reason))
            return false;
    return true;
}

static bool write_page(page *self, wh_reason *reason)
{
    const wh_notebook *book = self->book;
    wh_map clips = {0};
    bool good = true;
    for (size_t i = 0; good && i < book->notes.count; i++)
        good =
            wh_map_set_index(&clips, wh_slice_of(wh_buffer_text(&book->notes.items[i]->clip)), 0) ||
            wh_fail(reason, "out of memory");
    write_heading(self);
    for (size_t i = 0; good && i < clips.entries.count; i++) {
        const char *clip = wh_map_key(&clips, i);
        good = write_clip(self, clip, *clip || clips.entries.count > 1, reason);
    }
    fputs("</body>\n</html>\n", self->out);
    wh_map_free(&clips);
    return good;
}

bool wh_export_notes(const wh_notebook *book, const wh_export_source *source, const char *path,
                     wh_buffer *warnings, wh_reason *reason)
{
    page self = {book, source, {.invocation = source->invocation}, NULL, warnings};
    wh_note start = {.fps = source->invocation->fps};
    wh_output output;
    if (book->notes.count > 0) /* the world that tells of the clips then suits the first note */
        start = (wh_note){.fps = book->notes.items[0]->fps, .clip = book->notes.items[0]->clip};
    bool good = (source->shot || wh_running_shot_seek(&self.running, &start, reason)) &&
                wh_output_open(&output, path, reason);
    if (good) {
        self.out = output.stream;
        good = write_page(&self, reason);
        if (!good)
            wh_output_abandon(&output);
    }
    wh_running_shot_close(&self.running);
    return good && wh_output_commit(&output, reason);
}
