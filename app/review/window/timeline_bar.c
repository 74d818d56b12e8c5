/* timeline_bar.c - the timeline along the bottom of the window: controls, ruler, waveform and
 * notes. */
#include "review/window/state.h"
#include "viewer/model/display_actions.h"

enum { CONTROLS = 28, RULER = 22, BUTTON = 30, MARKER_REACH = 10 };
enum { LANE = WH_REVIEW_BAR_HEIGHT - CONTROLS - RULER - 2 * WH_UI_PADDING };

/* Where frames lie on the bar. */
typedef struct {
    wh_rect ruler, lane;
    double first, span;
} scale;

static float x_of(const scale *at, double frame)
{
    return at->lane.x + (float)((frame - at->first) / at->span) * at->lane.width;
}

static double frame_at(const scale *at, float x)
{
    return at->first + (x - at->lane.x) / at->lane.width * at->span;
}

/* ---- Controls ---- */

static void draw_triangle(wh_canvas *canvas, wh_point center, float width, wh_rgba color)
{
    enum { STROKES = 6 };
    float half = fabsf(width) * 0.58f;
    wh_point tip = {center.x + width / 2, center.y};
    wh_point top = {center.x - width / 2, center.y - half}, bottom = {top.x, center.y + half};
    wh_canvas_line(canvas, top, bottom, 2, color);
    for (int i = 0; i <= STROKES; i++)
        wh_canvas_line(canvas, (wh_point){top.x, top.y + 2 * half * (float)i / STROKES}, tip, 2,
                       color);
}

static void draw_upright(wh_canvas *canvas, float x, float y, float width, wh_rgba color)
{
    wh_canvas_fill(canvas, (wh_rect){x - width / 2, y - 6, width, 12}, 1, color);
}

static void show_transport_button(wh_viewer *viewer, wh_rect rect, int direction, bool steps)
{
    const wh_transport *transport = &wh_review_of(viewer)->transport;
    wh_canvas *canvas = viewer->ui.canvas;
    bool playing = !steps && transport->direction == direction;
    bool clicked = wh_ui_choice(&viewer->ui, rect, playing);
    wh_ui_name(&viewer->ui, rect, "%s %s", steps ? "Step" : "Play",
               direction > 0 ? "forward" : "backward");
    wh_point center = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    float way = (float)direction;
    if (playing) {
        draw_upright(canvas, center.x - 3, center.y, 3.5f, WH_COLOR_ACCENT);
        draw_upright(canvas, center.x + 3, center.y, 3.5f, WH_COLOR_ACCENT);
    } else if (steps) {
        draw_upright(canvas, center.x + 4 * way, center.y, 2, WH_COLOR_FAINT);
        draw_triangle(canvas, (wh_point){center.x - 2 * way, center.y}, 6 * way, WH_COLOR_FAINT);
    } else {
        draw_triangle(canvas, center, 9 * way, WH_COLOR_TEXT);
    }
    if (clicked && steps)
        wh_review_scrub(viewer, floor(transport->position) + direction);
    else if (clicked)
        wh_review_play(viewer, playing ? 0 : direction);
}

/* Cuts a button off the right of a row, if there is room. */
static bool show_tool(wh_viewer *viewer, wh_rect *row, const char *text, bool chosen)
{
    float width = wh_ui_button_width(&viewer->ui, text);
    return width <= row->width &&
           wh_ui_button(&viewer->ui, wh_inset(wh_cut_right(row, width + 2), 1, 0), text, chosen);
}

static void show_tools(wh_viewer *viewer, wh_rect row)
{
    wh_review *self = wh_review_of(viewer);
    const wh_notebook *book = self->settings.book;
    viewer->overlay.keys ^= show_tool(viewer, &row, "?", viewer->overlay.keys);
    self->note_editor.hidden ^=
        show_tool(viewer, &row, wh_overlay_text(viewer, "Notes (%zu)", book->notes.count),
                  !self->note_editor.hidden && book->notes.count > 0);
    if (show_tool(viewer, &row, "Pen", self->pen.is_on))
        wh_pen_toggle(viewer);
    if (show_tool(viewer, &row, "Onion", self->settings.onion))
        wh_review_toggle_onion(viewer);
    if (show_tool(viewer, &row,
                  self->joint.node ? wh_overlay_text(viewer, "Path: %.24s", self->joint.name)
                                   : "Path",
                  self->joint.node))
        wh_review_toggle_path(viewer);
    if (show_tool(viewer, &row, "Shot camera", !self->eye.is_free)) {
        self->eye.is_free ^= self->role == WH_WATCHING;
        viewer->picture_stale = true;
    }
    if (self->timeline.history && show_tool(viewer, &row, "Take", self->role != WH_WATCHING))
        wh_review_toggle_performing(viewer);
    if (show_tool(viewer, &row, "Follow", self->follower.hips.node))
        wh_review_toggle_following(viewer);
    if (show_tool(viewer, &row, "Grid", wh_shows_grid(viewer)))
        wh_toggle_grid(viewer);
}

static void show_readout(wh_viewer *viewer, wh_rect *row)
{
    const wh_transport *transport = &wh_review_of(viewer)->transport;
    wh_ui *ui = &viewer->ui;
    wh_text_style large = {.size = 16, .color = WH_COLOR_TEXT, .bold = true, .mono = true};
    unsigned long long frame = wh_transport_frame(transport), end = transport->end;
    long long milliseconds = llround((double)frame / transport->fps * 1000);
    float width = wh_ui_width(ui, wh_overlay_text(viewer, "%llu", end), large) + 12;
    wh_ui_label(ui, wh_cut_left(row, width), wh_overlay_text(viewer, "%llu", frame), large,
                WH_ALIGN_RIGHT);
    const char *rest =
        wh_overlay_text(viewer, " / %llu  %lld:%02lld.%03lld", end, milliseconds / 60000,
                        milliseconds / 1000 % 60, milliseconds % 1000);
    if (wh_ui_width(ui, rest, WH_MONO(0)) > row->width)
        rest = wh_overlay_text(viewer, " / %llu", end);
    wh_ui_label(ui, wh_cut_left(row, wh_ui_width(ui, rest, WH_MONO(0)) + 10), rest,
                WH_MONO(WH_COLOR_FAINT), WH_ALIGN_LEFT);
}

static void show_controls(wh_viewer *viewer, wh_rect row)
{
    wh_review *self = wh_review_of(viewer);
    wh_transport *transport = &self->transport;
    for (int i = 0; i < 4; i++)
        show_transport_button(viewer, wh_cut_left(&row, BUTTON), i < 2 ? -1 : 1, i == 0 || i == 3);
    show_readout(viewer, &row);
    const char *speed = transport->speed < 1
                            ? wh_overlay_text(viewer, "1/%ld×", lround(1 / transport->speed))
                            : wh_overlay_text(viewer, "%ld×", lround(transport->speed));
    if (wh_ui_button(&viewer->ui, wh_cut_left(&row, 46), speed, transport->speed != 1) &&
        self->role == WH_WATCHING)
        transport->speed = transport->speed > 0.25 ? transport->speed / 2 : 2;
    if (transport->has_range) {
        const char *range =
            wh_overlay_text(viewer, "Loop %llu–%llu", (unsigned long long)transport->in,
                            (unsigned long long)transport->out);
        transport->has_range = !wh_ui_button(
            &viewer->ui, wh_cut_left(&row, wh_ui_button_width(&viewer->ui, range)), range, true);
    }
    show_tools(viewer, row);
}

/* ---- The track ---- */

/* The wheel zooms about the pointer, and the playhead turns the page. */
static scale choose_scale(wh_viewer *viewer, wh_rect area)
{
    const double per_notch = 0.75, least_span = 12;
    wh_review *self = wh_review_of(viewer);
    wh_review_bar *bar = &self->bar;
    const wh_ui *ui = &viewer->ui;
    double all = (double)self->transport.end + 1;
    scale at = {.first = bar->first, .span = bar->span > 0 ? bar->span : all};
    bool zooms = ui->wheel != 0 && wh_rect_holds(area, ui->pointer);
    at.ruler = wh_cut_top(&area, RULER);
    at.lane = area;
    if (zooms) {
        double fixed = frame_at(&at, ui->pointer.x),
               span = fmax(at.span * pow(per_notch, ui->wheel), least_span);
        at.first = fixed - (fixed - at.first) * span / at.span;
        at.span = span;
    }
    uint64_t frame = wh_transport_frame(&self->transport);
    if (frame != bar->followed && ((double)frame < at.first || (double)frame >= at.first + at.span))
        at.first = (double)frame - at.span * (frame > bar->followed ? 0.1 : 0.9);
    at.span = fmin(at.span, all);
    bar->followed = frame;
    bar->first = at.first = wh_clamp(at.first, 0, all - at.span);
    bar->span = at.span < all ? at.span : 0;
    return at;
}

static void draw_ruler(wh_viewer *viewer, const scale *at)
{
    static const unsigned factors[] = {2, 5, 10};
    const double label_room = 56;
    wh_canvas *canvas = viewer->ui.canvas;
    uint64_t step = 1;
    for (uint64_t i = 0, decade = 1; (double)step / at->span * at->lane.width < label_room; i++) {
        step = decade * factors[i % 3];
        decade *= i % 3 == 2 ? 10 : 1;
    }
    uint64_t minor = step % 5 == 0 ? step / 5 : 1;
    for (uint64_t frame = (uint64_t)at->first / minor * minor; (double)frame < at->first + at->span;
         frame += minor) {
        float x = x_of(at, (double)frame), height = frame % step == 0 ? 14 : 4;
        wh_canvas_fill(canvas, (wh_rect){x, at->lane.y - height, 1, height}, 0, 0xFFFFFF38);
        if (frame % step == 0)
            wh_canvas_text(canvas, (wh_point){x + 4, at->lane.y - 11},
                           wh_slice_of(wh_overlay_text(viewer, "%llu", (unsigned long long)frame)),
                           (wh_text_style){.size = 11, .color = WH_COLOR_FAINT});
    }
}

static void draw_waveform(wh_viewer *viewer, const scale *at)
{
    const float column = 2, quietest = 0.05f;
    wh_review *self = wh_review_of(viewer);
    wh_review_bar *bar = &self->bar;
    const wh_soundtrack *track = wh_review_soundtrack(self);
    size_t count = (size_t)(at->lane.width / column);
    if (track->cues.count == 0 || !WH_RESERVE(bar->peaks, count))
        return;
    bool known = bar->peaks.count == count && bar->peaks_first == at->first &&
                 bar->peaks_span == at->span && bar->peaks_revision == track->revision;
    float loudest = quietest;
    for (size_t i = 0; i < count; i++) {
        float x = at->lane.x + column * (float)i;
        if (!known)
            bar->peaks.items[i] =
                wh_soundtrack_peak(track, frame_at(at, x) / self->transport.fps,
                                   frame_at(at, x + column) / self->transport.fps);
        loudest = fmaxf(loudest, bar->peaks.items[i]);
    }
    bar->peaks.count = count;
    bar->peaks_first = at->first;
    bar->peaks_span = at->span;
    bar->peaks_revision = track->revision;
    for (size_t i = 0; i < count; i++) {
        wh_rect cell = {at->lane.x + column * (float)i, at->lane.y, column, at->lane.height};
        float height = fmaxf(1, bar->peaks.items[i] / loudest * (at->lane.height - 6));
        wh_canvas_fill(viewer->ui.canvas, wh_centered(cell, column, height), 0, 0x74B6FF90);
    }
}

static wh_rect stretch(const scale *at, wh_rect row, double first, double end)
{
    float left = x_of(at, wh_clamp(first, at->first, at->first + at->span));
    return (wh_rect){left, row.y, x_of(at, wh_clamp(end, at->first, at->first + at->span)) - left,
                     row.height};
}

static void draw_stretches(wh_viewer *viewer, const scale *at)
{
    const wh_review *self = wh_review_of(viewer);
    const wh_transport *transport = &self->transport;
    wh_canvas *canvas = viewer->ui.canvas;
    wh_rect lane = at->lane, foot = wh_cut_bottom(&lane, 2);
    if (self->timeline.history) /* the frames that are in memory */
        wh_canvas_fill(canvas,
                       stretch(at, foot, (double)wh_timeline_first(&self->timeline),
                               (double)self->timeline.head + 1),
                       0, self->role == WH_PERFORMING ? WH_COLOR_RECORDING : 0x7FD49A90);
    if (transport->has_range) {
        double in = (double)transport->in, end = (double)transport->out + 1;
        wh_canvas_fill(canvas, stretch(at, at->lane, 0, in), 0, 0x14161AA8);
        wh_canvas_fill(canvas, stretch(at, at->lane, end, INFINITY), 0, 0x14161AA8);
        wh_canvas_fill(canvas, stretch(at, at->ruler, in, end), 3, WH_COLOR_CHOSEN);
    }
    wh_canvas_fill(
        canvas, stretch(at, at->lane, floor(transport->position), floor(transport->position) + 1),
        0, 0xFFFFFF30);
}

static void draw_playhead(wh_viewer *viewer, const scale *at)
{
    float x = x_of(at, floor(wh_review_of(viewer)->transport.position));
    if (x < at->lane.x || x > at->lane.x + at->lane.width)
        return;
    wh_canvas_fill(viewer->ui.canvas, (wh_rect){x - 1, at->ruler.y + 4, 2, RULER + LANE - 4}, 0,
                   WH_COLOR_TEXT);
    wh_canvas_fill(viewer->ui.canvas, (wh_rect){x - 4, at->ruler.y + 3, 8, 11}, 3, WH_COLOR_TEXT);
}

static float marker_height(const scale *at)
{
    return at->lane.y + at->lane.height - MARKER_REACH - 2;
}

static void draw_range(wh_viewer *viewer, const scale *at, const wh_note *note)
{
    const wh_review *self = wh_review_of(viewer);
    wh_rect range = stretch(at, (wh_rect){.y = marker_height(at) - 4, .height = 8},
                            (double)wh_review_frame_of(self, note),
                            (double)wh_review_last_frame_of(self, note));
    if (range.width <= 0)
        return;
    wh_canvas_fill(viewer->ui.canvas, range, 4,
                   (note->resolved ? WH_COLOR_RESOLVED : WH_COLOR_NOTE) & 0xFFFFFF90);
    wh_ui_name(&viewer->ui, range, "Range");
}

/* The grip at the end of the active note's range; true while it is dragged. */
static bool show_grip(wh_viewer *viewer, const scale *at, double under_pointer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note *note = wh_review_active(self);
    wh_ui *ui = &viewer->ui;
    self->bar.stretching &= note && (ui->down || ui->released);
    if (!note || !wh_shot_has(self->settings.shot, note))
        return false;
    double first = (double)wh_review_frame_of(self, note);
    if (self->bar.stretching && fabsf(ui->pointer.x - ui->pressed_at.x) > 2) {
        wh_review_scrub(viewer, fmax(under_pointer, first));
        wh_note_editor_stretch(self, note);
        if (ui->released)
            wh_note_editor_end_here(viewer);
    }
    if (note == &self->note_editor.draft && first >= at->first) {
        wh_point center = {x_of(at, first), marker_height(at)};
        draw_range(viewer, at, note);
        wh_canvas_line(ui->canvas, center, center, 12, WH_COLOR_NOTE);
    }
    float x = fmaxf(x_of(at, (double)wh_review_last_frame_of(self, note)),
                    x_of(at, first) + MARKER_REACH + 7);
    wh_rect grip = {x - 7, marker_height(at) - MARKER_REACH, 14, 2 * MARKER_REACH};
    if (x < at->lane.x || x > at->lane.x + at->lane.width + MARKER_REACH)
        return self->bar.stretching;
    self->bar.stretching |= ui->pressed && wh_ui_is_held(ui, grip);
    wh_canvas_fill(ui->canvas, wh_centered(grip, 5, 16), 2.5f,
                   self->bar.stretching || wh_ui_is_over(ui, grip) ? WH_COLOR_TEXT : WH_COLOR_NOTE);
    wh_ui_name(ui, grip, "End of the note");
    return self->bar.stretching;
}

/* Returns whether the button went down on one. */
static bool show_markers(wh_viewer *viewer, const scale *at)
{
    const wh_review *self = wh_review_of(viewer);
    const wh_notebook *book = self->settings.book;
    const wh_note *pressed = NULL;
    for (size_t i = 0; i < book->notes.count; i++) {
        const wh_note *note = book->notes.items[i];
        double frame = (double)wh_review_frame_of(self, note);
        wh_point center = {x_of(at, frame), marker_height(at)};
        wh_rect marker = {center.x - MARKER_REACH, center.y - MARKER_REACH, 2 * MARKER_REACH,
                          2 * MARKER_REACH};
        if (!wh_shot_has(self->settings.shot, note))
            continue;
        draw_range(viewer, at, note);
        if (frame < at->first || frame >= at->first + at->span)
            continue;
        wh_review_draw_badge(viewer, center, i, false);
        wh_ui_name(&viewer->ui, marker, "On the timeline: %zu", i + 1);
        if (wh_ui_is_held(&viewer->ui, marker))
            pressed = note;
    }
    if (pressed && viewer->ui.pressed)
        wh_note_editor_choose(viewer, pressed);
    return pressed != NULL;
}

void wh_review_show_bar(wh_viewer *viewer)
{
    wh_ui *ui = &viewer->ui;
    wh_rect area = wh_ui_panel(ui, wh_cut_bottom(&viewer->free_area, WH_REVIEW_BAR_HEIGHT));
    wh_cut_bottom(&viewer->free_area, 8);
    ui->toast_lift = CONTROLS + RULER + LANE - WH_UI_PADDING;
    show_controls(viewer, wh_cut_top(&area, CONTROLS));
    area = wh_inset(area, 4, 0);
    if (area.width < 1)
        return;
    scale at = choose_scale(viewer, area);
    wh_ui_name(ui, area, "Timeline");
    wh_canvas_fill(ui->canvas, at.lane, 4, 0x00000048);
    wh_rect outer = wh_canvas_clip(ui->canvas, area);
    draw_ruler(viewer, &at);
    draw_waveform(viewer, &at);
    draw_stretches(viewer, &at);
    wh_canvas_clip(ui->canvas, outer);
    draw_playhead(viewer, &at);
    double frame =
        wh_clamp(round(frame_at(&at, ui->pointer.x)), ceil(at.first), ceil(at.first + at.span) - 1);
    bool on_marker = show_markers(viewer, &at);
    if (!show_grip(viewer, &at, frame) && !on_marker && wh_ui_is_held(ui, area))
        wh_review_scrub(viewer, frame);
}
