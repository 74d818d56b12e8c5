/* files.c - the other files of a review: notes to import, the exported page, a version to compare
 * with and a reference video. Each can be chosen or dropped. */
#include "parser/file_endings.h"
#include "platform/file.h"
#include "review/command.h"
#include "review/export.h"
#include "review/notes/import.h"
#include "review/window/state.h"

static const char *const notes_endings[] = {".json", NULL};
static const char *const video_endings[] = {".mp4", ".m4v",  ".mov", ".webm", ".mkv", ".avi",
                                            ".mpg", ".mpeg", ".ogv", ".gif",  NULL};

static void import_notes(wh_viewer *viewer, const char *path)
{
    wh_review *self = wh_review_of(viewer);
    wh_notebook *book = self->settings.book;
    wh_import_report report = {0};
    wh_reason reason;
    wh_note_editor_commit(viewer);
    if (wh_import_notes(book, path, &report, &reason) && wh_notebook_read(book, &reason)) {
        const char *warnings = wh_buffer_text(&report.warnings);
        wh_complain_of_each(&report.warnings);
        wh_ui_toast(&viewer->ui, *warnings ? WH_COLOR_WARNING : WH_COLOR_TEXT,
                    "Imported: %zu new, %zu changed, %zu deleted, %zu the same%s%.*s", report.added,
                    report.changed, report.deleted, report.unchanged, *warnings ? "\n" : "",
                    (int)strcspn(warnings, "\n"), warnings);
        self->note_editor.hidden = false;
        wh_review_measure_timeline(self);
    } else {
        wh_review_warn(viewer, "not imported: %s", reason.text);
    }
    wh_buffer_free(&report.warnings);
}

void wh_review_export(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_buffer path = {0}, warnings = {0};
    wh_reason reason = {"out of memory"};
    wh_note_editor_commit(viewer);
    wh_review_play(viewer, 0);
    wh_export_source source = {self->settings.invocation, wh_note_editor_renderer(viewer),
                               self->settings.shot};
    wh_buffer_printf(&path, "%s.html", self->settings.book->folder.chars);
    if (path.failed ||
        !wh_export_notes(self->settings.book, &source, path.chars, &warnings, &reason))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not exported: %s",
                    reason.text[0] ? reason.text : "the file cannot be read");
    else if (warnings.length > 0)
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "Exported %s, but %s", path.chars,
                    warnings.chars);
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Exported %s", path.chars);
    wh_buffer_free(&path);
    wh_buffer_free(&warnings);
}

static void ask(wh_viewer *viewer, wh_file_request_kind kind, const char *title,
                const char *const *endings, void (*use)(wh_viewer *, const char *))
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor_commit(viewer);
    self->clips.is_open = false;
    self->use_chosen = use;
    wh_chooser_open(&self->chooser,
                    &(wh_file_request){kind, title, wh_folder_on_show(viewer), "", endings}, false);
}

void wh_review_ask_for_notes(wh_viewer *viewer)
{
    ask(viewer, WH_CHOOSE_FILES, "Import the notes that a page saved", notes_endings, import_notes);
}

void wh_review_ask_for_folder(wh_viewer *viewer)
{
    ask(viewer, WH_CHOOSE_FOLDER, "Import a folder of notes", NULL, import_notes);
}

void wh_review_ask_for_comparison(wh_viewer *viewer)
{
    ask(viewer, WH_CHOOSE_FILES, "Compare with another version", wh_world_endings,
        wh_review_compare);
}

void wh_review_ask_for_reference(wh_viewer *viewer)
{
    ask(viewer, WH_CHOOSE_FILES, "Play a reference video", video_endings, wh_review_open_reference);
}

void wh_review_show_chooser(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    if (!self->chooser.is_open || !wh_chooser_show(&self->chooser, &viewer->ui))
        return;
    for (size_t i = 0; i < self->chooser.paths.entries.count; i++)
        self->use_chosen(viewer, wh_map_key(&self->chooser.paths, i));
    viewer->overlay_stale = true;
}

static void use_dropped(wh_viewer *viewer, const char *path)
{
    if (wh_file_kind_of(path) == WH_FILE_FOLDER ||
        wh_slice_ending_like(wh_slice_of(path), notes_endings))
        import_notes(viewer, path);
    else if (wh_slice_ending_like(wh_slice_of(path), video_endings))
        wh_review_open_reference(viewer, path);
    else if (wh_slice_ending_like(wh_slice_of(path), wh_world_endings))
        wh_review_compare(viewer, path);
    else
        wh_viewer_tell(viewer, "Drop notes to import, a version to compare with, or a video");
}

void wh_review_drop(wh_viewer *viewer, const char *text)
{
    for (size_t length; *(text += strspn(text, "\r\n")); text += length) {
        wh_buffer path = {0};
        length = strcspn(text, "\r\n");
        wh_buffer_add(&path, text, length);
        use_dropped(viewer, wh_buffer_text(&path));
        wh_buffer_free(&path);
    }
}
