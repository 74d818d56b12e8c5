/* list.c - the list of notes, and the chosen one with its replies. */
#include "review/window/state.h"

enum { LIST_WIDTH = 300, NOTE_ROW = 44, BUTTONS = 28, RULE = 13 };
/* A note may come from anyone, and be of any size. The exported page has all of it. */
enum { MOST_BYTES = 4000, MOST_ROWS = 300 };

static bool is_shown(const wh_viewer *viewer)
{
    const wh_review *self = wh_review_of(viewer);
    return !viewer->overlay.hidden && !self->note_editor.hidden && self->role == WH_WATCHING;
}

static float list_width(const wh_viewer *viewer)
{
    return fminf(LIST_WIDTH,
                 ((float)viewer->draw.width / viewer->ui.scale - 2 * WH_UI_MARGIN) * 0.45f);
}

/* The pen's first stroke makes a note, and the picture must not move then. */
float wh_review_list_room(const wh_viewer *viewer)
{
    const wh_review *self = wh_review_of(viewer);
    return is_shown(viewer) && (self->settings.book->notes.count > 0 || self->pen.is_on)
               ? list_width(viewer) + 2 * WH_UI_MARGIN
               : 0;
}

const char *wh_review_summary(wh_viewer *viewer, const wh_note *note)
{
    const wh_review *self = wh_review_of(viewer);
    bool is_here = wh_shot_has(self->settings.shot, note);
    unsigned long long first = is_here ? wh_review_frame_of(self, note) : wh_note_frame(note);
    unsigned long long last =
        is_here ? wh_review_last_frame_of(self, note) : wh_note_last_frame(note);
    const char *author = wh_buffer_text(&note->author),
               *node = is_here ? wh_buffer_text(&note->node) : "";
    const char *clip = is_here ? "" : note->clip.length > 0 ? note->clip.chars : "No clip";
    char until[32] = "";
    if (last > first)
        snprintf(until, sizeof until, "–%llu", last);
    return wh_overlay_text(viewer, "%s%.80s%sFrame%s %llu%s%s%.80s%s%.80s",
                           note->unsaved ? "Not saved · " : "", clip, *clip ? " · " : "",
                           *until ? "s" : "", first, until, *node ? " · " : "", node,
                           *author ? " · " : "", author);
}

static void draw_voice_sign(wh_canvas *canvas, wh_rect cell)
{
    static const float heights[] = {4, 10, 6, 13, 7, 3};
    for (size_t i = 0; i < WH_COUNT(heights); i++)
        wh_canvas_fill(canvas, wh_centered(wh_cut_left(&cell, 3), 2, heights[i]), 1,
                       WH_COLOR_ACCENT);
}

static bool show_row(wh_viewer *viewer, wh_rect row, size_t index)
{
    const wh_review *self = wh_review_of(viewer);
    const wh_note *note = self->settings.book->notes.items[index];
    wh_ui *ui = &viewer->ui;
    size_t replies = json_array_size(note->replies);
    bool is_here = wh_shot_has(self->settings.shot, note);
    bool clicked = wh_ui_choice(ui, row, strcmp(note->id, self->note_editor.chosen) == 0);
    wh_rect disc = wh_cut_left(&row, 36);
    wh_review_draw_badge(viewer, (wh_point){disc.x + 18, disc.y + disc.height / 2}, index,
                         !is_here);
    if (wh_note_has_voice(note))
        draw_voice_sign(ui->canvas, wh_inset(wh_cut_right(&row, 32), 7, 0));
    row = wh_inset(row, 0, 4);
    wh_rect top = wh_cut_top(&row, 19);
    if (replies > 0)
        wh_ui_label(ui, wh_cut_right(&top, 58),
                    wh_overlay_text(viewer, "%zu repl%s", replies, replies == 1 ? "y" : "ies"),
                    (wh_text_style){.size = 11, .color = WH_COLOR_ACCENT}, WH_ALIGN_CENTER);
    const char *text = note->text.length > 0     ? note->text.chars + strspn(note->text.chars, "\n")
                       : wh_note_has_voice(note) ? "Spoken note"
                                                 : "Drawing";
    wh_ui_label(
        ui, top, wh_overlay_text(viewer, "%.*s", (int)wh_min_size(strcspn(text, "\n"), 400), text),
        WH_PLAIN(note->resolved || !is_here ? WH_COLOR_FAINT : WH_COLOR_TEXT), WH_ALIGN_LEFT);
    wh_ui_label(
        ui, row, wh_review_summary(viewer, note),
        (wh_text_style){.size = 11, .color = note->unsaved ? WH_COLOR_ERROR : WH_COLOR_FAINT},
        WH_ALIGN_LEFT);
    return clicked;
}

/* ---- The chosen note ---- */

/* A walk over a note's text and replies, which counts their rows and draws those that are shown. */
typedef struct {
    wh_viewer *viewer;
    float width;
    wh_rows shown;
    size_t count;
    size_t heard; /* the reply whose recording was asked for, plus one */
} thread;

static bool next_row(thread *self, wh_rect *row)
{
    size_t index = self->count++;
    if (index < self->shown.first || index >= self->shown.end)
        return false;
    *row = wh_cut_top(&self->shown.area, WH_UI_LINE);
    return true;
}

static void add_text(thread *self, const char *text)
{
    wh_ui *ui = &self->viewer->ui;
    size_t length = strnlen(text, MOST_BYTES);
    wh_slice rest = wh_slice_of(
        wh_overlay_text(self->viewer, "%.*s%s", (int)length, text, text[length] ? "…" : ""));
    while (rest.length > 0 && self->count < MOST_ROWS) {
        wh_slice line = wh_ui_take_line(ui, &rest, self->width, WH_PLAIN(0));
        wh_rect row;
        if (!next_row(self, &row))
            continue;
        wh_canvas_text(ui->canvas, (wh_point){row.x, row.y + row.height / 2}, line,
                       WH_PLAIN(WH_COLOR_TEXT));
        wh_ui_name(ui, row, "Line: %.*s", WH_SLICE_ARGS(line));
    }
}

static void add_reply(thread *self, wh_reply reply, size_t index)
{
    wh_ui *ui = &self->viewer->ui;
    wh_rect row;
    if (next_row(self, &row)) {
        wh_canvas_fill(ui->canvas, (wh_rect){row.x, row.y, row.width, 1}, 0, WH_COLOR_EDGE);
        wh_ui_label(ui, wh_cut_right(&row, 68),
                    wh_overlay_text(self->viewer, "%.10s", reply.created),
                    (wh_text_style){.size = 11, .color = WH_COLOR_FAINT}, WH_ALIGN_RIGHT);
        if (*reply.voice) {
            wh_rect button = wh_cut_right(&row, 32);
            self->heard = wh_ui_choice(ui, button, false) ? index + 1 : self->heard;
            draw_voice_sign(ui->canvas, wh_inset(button, 7, 0));
            wh_ui_name(ui, button, "Hear reply %zu", index + 1);
        }
        wh_ui_label(ui, row,
                    wh_overlay_text(self->viewer, "%.80s", *reply.author ? reply.author : "Reply"),
                    WH_BOLD(WH_COLOR_ACCENT), WH_ALIGN_LEFT);
    }
    add_text(self, reply.text);
}

static void walk_thread(thread *self, const wh_note *note)
{
    wh_rect row;
    add_text(self, wh_buffer_text(&note->text));
    for (size_t i = 0; i < json_array_size(note->replies) && self->count < MOST_ROWS; i++)
        add_reply(self, wh_note_reply(note, i), i);
    if (self->count >= MOST_ROWS && next_row(self, &row))
        wh_ui_label(&self->viewer->ui, row, "The exported page has the rest",
                    WH_PLAIN(WH_COLOR_WARNING), WH_ALIGN_LEFT);
}

static bool show_button(wh_ui *ui, wh_rect *row, const char *text, bool chosen)
{
    return wh_ui_button(ui, wh_cut_left(row, wh_ui_button_width(ui, text) - 6), text, chosen);
}

static void show_buttons(wh_viewer *viewer, wh_rect area, const wh_note *note)
{
    const wh_review *self = wh_review_of(viewer);
    wh_ui *ui = &viewer->ui;
    void (*action)(wh_viewer *) = NULL;
    wh_rect row = wh_cut_top(&area, BUTTONS);
    const char *until = wh_review_range_offer(viewer, note);
    if (show_button(ui, &row, "Reply", true))
        action = wh_note_editor_reply;
    if (wh_note_has_voice(note) && show_button(ui, &row, "Hear", false))
        action = wh_note_editor_play_voice;
    if (note->duration > 0 && wh_shot_has(self->settings.shot, note) &&
        show_button(ui, &row, "Loop", false))
        action = wh_note_editor_loop;
    if (until && show_button(ui, &row, until, false))
        action = wh_note_editor_end_here;
    if (show_button(ui, &area, "Edit", false))
        action = wh_note_editor_edit;
    if (show_button(ui, &area, "Move", self->note_editor.moving))
        action = wh_note_editor_move;
    if (show_button(ui, &area, note->resolved ? "Reopen" : "Resolve", false))
        action = wh_note_editor_resolve;
    if (show_button(ui, &area, "Delete", false))
        action = wh_note_editor_delete;
    if (action)
        action(viewer);
}

static void show_chosen(wh_viewer *viewer, wh_rect area, const wh_note *note, const thread *counted)
{
    wh_ui *ui = &viewer->ui;
    wh_canvas_fill(ui->canvas, wh_centered(wh_cut_top(&area, RULE), area.width, 1), 0,
                   WH_COLOR_EDGE);
    wh_rect buttons = wh_cut_bottom(&area, 2 * BUTTONS);
    wh_cut_left(&area, 7);
    thread drawn = {viewer, counted->width,
                    .shown = wh_ui_list(ui, area, &wh_review_of(viewer)->note_editor.thread_scroll,
                                        counted->count, WH_UI_LINE)};
    walk_thread(&drawn, note);
    if (drawn.heard)
        wh_note_editor_play_reply(viewer, drawn.heard - 1);
    show_buttons(viewer, buttons, note);
}

/* The notes of the clip on show come first. Returns the one that was clicked, or NULL. */
static const wh_note *show_rows(wh_viewer *viewer, wh_rect area)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor *note_editor = &self->note_editor;
    const wh_notebook *book = self->settings.book;
    const wh_note *clicked = NULL;
    WH_LIST(size_t) order = {0};
    if (!WH_RESERVE(order, book->notes.count))
        return NULL;
    for (int is_here = 1; is_here >= 0; is_here--) {
        for (size_t i = 0; i < book->notes.count; i++) {
            const wh_note *note = book->notes.items[i];
            if (wh_shot_has(self->settings.shot, note) != is_here)
                continue;
            order.items[order.count++] = i;
            if (strcmp(note->id, note_editor->chosen) == 0 &&
                strcmp(note->id, note_editor->revealed) != 0)
                note_editor->scroll.reveals = order.count;
        }
    }
    if (!self->clips.switching)
        memcpy(note_editor->revealed, note_editor->chosen, sizeof note_editor->chosen);
    wh_rows rows = wh_ui_list(&viewer->ui, area, &note_editor->scroll, order.count, NOTE_ROW);
    for (size_t i = rows.first; i < rows.end && i < order.count; i++)
        if (show_row(viewer, wh_cut_top(&rows.area, NOTE_ROW), order.items[i]))
            clicked = book->notes.items[order.items[i]];
    WH_LIST_FREE(order);
    return clicked;
}

void wh_review_show_list(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    size_t count = self->settings.book->notes.count;
    const wh_note *chosen = wh_review_chosen(self);
    wh_ui *ui = &viewer->ui;
    if (!is_shown(viewer) || count == 0)
        return;
    wh_rect column = wh_cut_right(&viewer->free_area, list_width(viewer));
    wh_cut_right(&viewer->free_area, 8);
    thread counted = {viewer, .width = column.width - 2 * WH_UI_PADDING - 17};
    if (chosen)
        walk_thread(&counted, chosen);
    float fixed = RULE + 2 * BUTTONS + 4, rows = NOTE_ROW * (float)count;
    float room = column.height - WH_UI_HEADED - fixed - fminf(rows, 2 * NOTE_ROW);
    float detail =
        chosen ? fixed + fminf((float)counted.count * WH_UI_LINE, fmaxf(room, 2 * WH_UI_LINE)) : 0;
    wh_rect area = wh_ui_panel(ui, wh_cut_top(&column, WH_UI_HEADED + detail + rows));
    wh_rect export = {area.x + area.width - WH_UI_ROW - 64, area.y, 62, WH_UI_ROW};
    self->note_editor.hidden = wh_ui_heading(ui, &area, "Notes");
    wh_rect below = wh_cut_bottom(&area, detail);
    const wh_note *clicked = show_rows(viewer, area);
    if (chosen)
        show_chosen(viewer, below, chosen, &counted);
    if (clicked)
        wh_note_editor_choose(viewer, clicked);
    if (wh_ui_button(ui, export, "Export", false))
        wh_review_export(viewer);
}
