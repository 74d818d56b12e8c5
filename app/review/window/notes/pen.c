/* pen.c - drawing over a frame. Each stroke is saved as the pen lifts. */
#include "review/drawing.h"
#include "review/window/state.h"

enum { PEN_WIDTH = 3 /* points */, SWATCH = 24 };

static const struct {
    const char *name;
    uint32_t rgb;
} inks[] = {{"Red", 0xFF4D4D},
            {"Yellow", 0xFFD83D},
            {"Green", 0x4DE07A},
            {"Blue", 0x4DB8FF},
            {"White", 0xFFFFFF}};

void wh_pen_toggle(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    self->pen.is_on ^= true;
    self->pen.places.count = 0;
    self->note_editor.moving = viewer->overlay.hidden = false;
    if (self->pen.is_on)
        wh_review_play(viewer, 0);
}

static bool is_on_show(const wh_review *self, const wh_note *note)
{
    return wh_review_is_now(self, note) && note->has_camera &&
           wh_is_same_view(&note->camera, &self->eye.camera);
}

/* A note's picture is of its first frame, so a stroke on another would be astray in it. */
static bool takes_strokes(const wh_review *self, const wh_note *note)
{
    return is_on_show(self, note) && self->timeline.frame == wh_review_frame_of(self, note);
}

/* The chosen note, if the pen may change it: what is drawn must not pass for another's. */
static wh_note *own_note(const wh_review *self)
{
    wh_note *note = wh_review_chosen(self), stamp = {0};
    wh_note_begin(&stamp, self->settings.author);
    bool is_own = note && takes_strokes(self, note) &&
                  strcmp(wh_buffer_text(&note->author), wh_buffer_text(&stamp.author)) == 0;
    wh_note_free(&stamp);
    return is_own ? note : NULL;
}

static wh_note *draft_of(wh_review *self)
{
    return self->note_editor.editing && !wh_review_chosen(self) ? &self->note_editor.draft : NULL;
}

static void save_drawing(wh_viewer *viewer, wh_note *note)
{
    memcpy(wh_review_of(viewer)->note_editor.chosen, note->id, sizeof note->id);
    wh_note_editor_save(viewer, note);
}

/* NULL if memory ran out. */
static wh_note *note_to_draw_on(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note *note = draft_of(self), fresh = {0};
    if (note && self->timeline.frame == wh_review_frame_of(self, note) &&
        json_array_size(note->drawing) == 0)
        note->camera = self->eye.camera;
    if (note && takes_strokes(self, note))
        return note;
    wh_note_editor_commit(viewer);
    note = own_note(self);
    if (note)
        return note;
    wh_note_begin(&fresh, self->settings.author);
    wh_note_editor_place(viewer, &fresh, -1, -1);
    wh_note_editor_take_picture(viewer, &fresh);
    note = wh_notebook_add(self->settings.book, &fresh);
    wh_note_free(&fresh);
    return note;
}

static double units_a_pixel(const wh_review *self, double window[4])
{
    wh_camera_window(&self->eye.camera, window);
    return (window[2] - window[0]) / self->eye.camera.width;
}

/* To about a tenth of a pixel, which keeps the note's file short. */
static double rounded(double value, double pixel)
{
    double parts = pow(10, 1 - floor(log10(pixel)));
    return round(value * parts) / parts;
}

static void lift(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_pen *pen = &self->pen;
    double window[4], pixel = units_a_pixel(self, window);
    for (double *at = pen->places.items; at < pen->places.items + pen->places.count; at += 2) {
        at[0] = rounded(window[0] + at[0] * pixel, pixel);
        at[1] = rounded(window[3] - at[1] * pixel, pixel);
    }
    wh_note *note = note_to_draw_on(viewer);
    if (!note || !wh_note_add_stroke(note, inks[pen->ink].rgb,
                                     rounded(PEN_WIDTH * viewer->ui.scale * pixel, pixel),
                                     pen->places.items, pen->places.count / 2))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
    else if (note != draft_of(self))
        save_drawing(viewer, note);
    pen->places.count = 0;
}

static void add_place(wh_pen *pen, double x, double y)
{
    const double least_step = 2;
    size_t count = pen->places.count;
    if ((count > 0 &&
         hypot(x - pen->places.items[count - 2], y - pen->places.items[count - 1]) < least_step) ||
        !WH_RESERVE(pen->places, count + 2))
        return;
    pen->places.items[pen->places.count++] = x;
    pen->places.items[pen->places.count++] = y;
}

bool wh_pen_is_down(wh_viewer *viewer)
{
    return wh_review_of(viewer)->pen.places.count > 0;
}

bool wh_pen_input(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_review *self = wh_review_of(viewer);
    bool is_left = event->button == WH_MOUSE_LEFT;
    if (!wh_pen_is_down(viewer)) {
        if (!self->pen.is_on || event->kind != WH_ON_PRESS || !is_left ||
            event->modifiers & (WH_WITH_SHIFT | WH_WITH_CONTROL | WH_WITH_ALT) ||
            event->x >= wh_review_scene_area(viewer).width * viewer->ui.scale)
            return false;
        wh_review_show_frame(viewer);
        wh_note_editor_hold_still(viewer);
    }
    if (event->kind <= WH_ON_RELEASE)
        add_place(&self->pen, event->x, event->y);
    if ((event->kind == WH_ON_RELEASE && is_left) || event->kind == WH_ON_BLUR)
        lift(viewer);
    return event->kind <= WH_ON_KEY_DOWN;
}

bool wh_pen_undo(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note *draft = draft_of(self);
    wh_note *note = draft                                           ? draft
                    : self->pen.is_on && !self->note_editor.editing ? own_note(self)
                                                                    : NULL;
    /* The array is shared with the note as it was stored. */
    json_t *shorter = note && json_array_size(note->drawing) > 0 ? json_copy(note->drawing) : NULL;
    if (!shorter)
        return false;
    json_array_remove(shorter, json_array_size(shorter) - 1);
    json_decref(note->drawing);
    note->drawing = shorter;
    if (note == draft)
        return true;
    if (json_array_size(shorter) + json_array_size(note->replies) + note->text.length > 0 ||
        wh_note_has_voice(note)) {
        save_drawing(viewer, note);
        return true;
    }
    wh_note removed = {0};
    wh_reason reason;
    if (!wh_notebook_delete(self->settings.book, note, &removed, &reason))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not deleted: %s", reason.text);
    wh_note_free(&removed);
    return true;
}

/* ---- Showing ---- */

static void draw_line(void *user, const wh_pen_line *line)
{
    const wh_ui *ui = user;
    wh_canvas_line(ui->canvas,
                   (wh_point){(float)line->from[0] / ui->scale, (float)line->from[1] / ui->scale},
                   (wh_point){(float)line->to[0] / ui->scale, (float)line->to[1] / ui->scale},
                   (float)line->width / ui->scale, line->rgb << 8 | 0xFF);
}

static bool draw_note(wh_viewer *viewer, const wh_note *note, double *budget)
{
    const wh_review *self = wh_review_of(viewer);
    if (json_array_size(note->drawing) == 0 || !is_on_show(self, note))
        return true;
    wh_ui_name(&viewer->ui, wh_review_pane(viewer, 0), "Drawing of %zu",
               json_array_size(note->drawing));
    return wh_trace_drawing(note, &self->whole_view, budget, draw_line, &viewer->ui);
}

void wh_pen_draw(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    const wh_notebook *book = self->settings.book;
    const wh_note *first = draft_of(self) ? draft_of(self) : wh_review_chosen(self);
    double budget = WH_DRAWING_BUDGET;
    bool whole = !first || draw_note(viewer, first, &budget);
    for (size_t i = 0; whole && i < book->notes.count; i++)
        if (book->notes.items[i] != first && !book->notes.items[i]->resolved)
            whole = draw_note(viewer, book->notes.items[i], &budget);
    self->pen.is_cut_short = !whole;
    const double *places = self->pen.places.items;
    for (size_t i = 0; i < self->pen.places.count; i += 2) {
        size_t from = i > 0 ? i - 2 : 0;
        draw_line(&viewer->ui, &(wh_pen_line){{places[from], places[from + 1]},
                                              {places[i], places[i + 1]},
                                              PEN_WIDTH * viewer->ui.scale,
                                              inks[self->pen.ink].rgb});
    }
}

void wh_pen_show_palette(wh_viewer *viewer)
{
    wh_pen *pen = &wh_review_of(viewer)->pen;
    wh_ui *ui = &viewer->ui;
    float undo = wh_ui_button_width(ui, "Undo");
    size_t count = WH_COUNT(inks);
    wh_rect area =
        wh_review_chip(viewer, &viewer->free_area, (float)count * SWATCH + undo + WH_UI_ROW);
    for (size_t i = 0; i < count; i++) {
        wh_rect cell = wh_cut_left(&area, SWATCH);
        if (wh_ui_choice(ui, cell, false))
            pen->ink = i;
        wh_ui_name(ui, cell, "%s ink", inks[i].name);
        wh_canvas_fill(ui->canvas, wh_centered(cell, 12, 12), 6, inks[i].rgb << 8 | 0xFF);
        if (i == pen->ink)
            wh_canvas_outline(ui->canvas, wh_centered(cell, 20, 20), 10, 1.5f, WH_COLOR_TEXT);
    }
    if (wh_ui_button(ui, wh_cut_left(&area, undo), "Undo", false) && !wh_pen_undo(viewer))
        wh_viewer_tell(viewer, "No stroke of yours is on show");
    if (wh_ui_close_button(ui, area, "the pen"))
        wh_pen_toggle(viewer);
}
