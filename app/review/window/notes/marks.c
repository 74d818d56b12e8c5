/* marks.c - the markers of notes in the scene. */
#include "review/window/state.h"

enum { BADGE = 18, STALK = 24 };

void wh_review_draw_badge(wh_viewer *viewer, wh_point center, size_t index, bool faint)
{
    const wh_review *self = wh_review_of(viewer);
    const wh_note *note = self->settings.book->notes.items[index];
    wh_canvas *canvas = viewer->ui.canvas;
    wh_rgba color = note->unsaved    ? WH_COLOR_ERROR
                    : note->resolved ? WH_COLOR_RESOLVED
                                     : WH_COLOR_NOTE;
    wh_rgba opacity = faint ? 0xFFFFFF80 : 0xFFFFFFFF;
    bool chosen = strcmp(note->id, self->note_editor.chosen) == 0;
    wh_canvas_line(canvas, center, center, chosen ? BADGE + 5 : BADGE + 2,
                   (chosen ? 0xFFFFFFFF : 0x101216FF) & opacity);
    wh_canvas_line(canvas, center, center, BADGE, color & opacity);
    char number[24];
    snprintf(number, sizeof number, "%zu", index + 1);
    wh_text_style text_style = {.size = index < 99 ? 11 : 8, .color = 0x201808FF, .bold = true};
    center.x -= wh_ui_width(&viewer->ui, number, text_style) / 2;
    wh_canvas_text(canvas, center, wh_slice_of(number), text_style);
}

static bool locate(const wh_viewer *viewer, const wh_note *note, wh_point *point, wh_point *head)
{
    if (!note->has_point || !wh_shot_has(wh_review_of(viewer)->settings.shot, note) ||
        !wh_viewer_project(viewer, note->point, point) ||
        !wh_rect_holds(wh_review_scene_area(viewer), *point))
        return false;
    *head = (wh_point){point->x + STALK, point->y - STALK};
    return true;
}

const wh_note *wh_review_marker_at(wh_viewer *viewer, double x, double y)
{
    const wh_notebook *book = wh_review_of(viewer)->settings.book;
    wh_point point, head;
    for (size_t i = book->notes.count; i-- > 0;)
        if (locate(viewer, book->notes.items[i], &point, &head) &&
            hypot(x / viewer->ui.scale - head.x, y / viewer->ui.scale - head.y) <= BADGE / 2.0 + 2)
            return book->notes.items[i];
    return NULL;
}

static void draw_ring(wh_canvas *canvas, wh_point center, float radius, wh_rgba color)
{
    wh_rect ring = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    wh_canvas_outline(canvas, ring, radius, 4, 0x10121600 | (color & 0xFF));
    wh_canvas_outline(canvas, wh_inset(ring, 1, 1), radius - 1, 2, color);
}

/* A marker is faint away from its own moment, when what it points at has moved on. */
void wh_review_draw_marks(wh_viewer *viewer)
{
    const double near_in_time = 0.25;
    const wh_review *self = wh_review_of(viewer);
    const wh_notebook *book = self->settings.book;
    wh_canvas *canvas = viewer->ui.canvas;
    wh_point point, head;
    /* The floor and the onion skins seek while they are drawn. */
    if (viewer->step_wanted && self->role != WH_PERFORMING)
        wh_review_intercept_input(viewer);
    wh_review_draw_panes(viewer);
    if (viewer->overlay.hidden || self->role != WH_WATCHING)
        return;
    wh_rect outer = wh_canvas_clip(canvas, wh_review_scene_area(viewer));
    wh_review_draw_path(viewer);
    wh_pen_draw(viewer);
    wh_canvas_clip(canvas, outer);
    for (size_t i = 0; i < book->notes.count; i++) {
        const wh_note *note = book->notes.items[i];
        if (!locate(viewer, note, &point, &head))
            continue;
        double since = self->transport.position / self->transport.fps - note->time;
        bool faint = since < -near_in_time || since > note->duration + near_in_time;
        wh_rgba color = (note->resolved ? WH_COLOR_RESOLVED : WH_COLOR_NOTE) &
                        (faint ? 0xFFFFFF80 : 0xFFFFFFFF);
        wh_canvas_line(canvas, (wh_point){point.x + 4, point.y - 4},
                       (wh_point){head.x - 6, head.y + 6}, 1.5f, color);
        draw_ring(canvas, point, 6, color);
        wh_review_draw_badge(viewer, head, i, faint);
        wh_ui_name(&viewer->ui,
                   (wh_rect){head.x - BADGE / 2.0f, head.y - BADGE / 2.0f, BADGE, BADGE}, "%s %zu",
                   faint ? "Faint marker" : "Marker", i + 1);
    }
    if (self->note_editor.editing && locate(viewer, &self->note_editor.draft, &point, &head))
        draw_ring(canvas, point, 9, WH_COLOR_NOTE);
}
