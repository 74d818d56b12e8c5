/* marks.c - the two paths, the goals and the handles, drawn over the world. */
#include "bounce/window/state.h"

#include "viewer/overlay/overlay.h"

static const wh_rgba shade = 0x10131AC0, faint_shade = 0x10131A70;

wh_rgba wh_noticeability_color(double noticeability)
{
    return noticeability < 0.1   ? WH_COLOR_UNSEEN
           : noticeability < 0.3 ? WH_COLOR_WARNING
                                 : WH_COLOR_ERROR;
}

static void dot(wh_viewer *viewer, wh_point at, float size, wh_rgba color)
{
    wh_canvas_line(viewer->ui.canvas, at, at, size, color);
}

static void ring(wh_viewer *viewer, wh_point at, float size, wh_rgba color)
{
    wh_canvas_outline(viewer->ui.canvas, (wh_rect){at.x - size / 2, at.y - size / 2, size, size},
                      size / 2, 1.6f, color);
}

static void line(wh_viewer *viewer, wh_vec3 from, wh_vec3 to, float width, wh_rgba color)
{
    wh_point start, end;
    if (wh_viewer_project(viewer, from, &start) && wh_viewer_project(viewer, to, &end))
        wh_canvas_line(viewer->ui.canvas, start, end, width, color);
}

/* A line through points of the world, which leaves out those too near the last to be told from it.
 */
typedef struct {
    wh_viewer *viewer;
    float width;
    wh_rgba color;
    const wh_edit_session *predicts; /* if not NULL: a path is drawn as this predicts it */
    bool dotted, down;
    wh_point at;
} pen;

static void draw_dots(pen *self, wh_point to, float length)
{
    enum { SPACING = 6, MOST_DOTS = 400 };
    wh_point step = {(to.x - self->at.x) * SPACING / length,
                     (to.y - self->at.y) * SPACING / length};
    int count = (int)fminf(length / SPACING, MOST_DOTS);
    for (int i = 0; i < count; i++) {
        self->at = (wh_point){self->at.x + step.x, self->at.y + step.y};
        dot(self->viewer, self->at, self->width + 1.6f, faint_shade);
        dot(self->viewer, self->at, self->width, self->color);
    }
    if (count == MOST_DOTS)
        self->at = to;
}

static void draw_to(pen *self, wh_vec3 point)
{
    wh_point to = self->at;
    bool was_down = self->down;
    self->down = wh_viewer_project(self->viewer, point, &to);
    float length = hypotf(to.x - self->at.x, to.y - self->at.y);
    if (!was_down || !self->down) {
        self->at = to;
    } else if (length >= 1.5f && self->dotted) {
        draw_dots(self, to, length);
    } else if (length >= 1.5f) {
        wh_canvas_line(self->viewer->ui.canvas, self->at, to, self->width, self->color);
        self->at = to;
    }
}

static void draw_to_state(pen *self, wh_body_state state)
{
    draw_to(self,
            (self->predicts ? wh_edit_session_predict(self->predicts, state) : state).position);
}

static void draw_path(pen self, const wh_trajectory *path)
{
    const double finest = 0.015, most_chords = 100;
    const wh_segment_scratch *scratch = &path->scratch;
    for (size_t i = 0; i < scratch->arcs.count; i++) {
        const wh_arc *arc = &scratch->arcs.items[i];
        double seconds =
            (i + 1 < scratch->arcs.count ? arc[1].start.time : wh_trajectory_end(path)->time) -
            arc->start.time;
        wh_body_state start = arc->start;
        start.momentum = (wh_vec3){0, 0, 0}; /* its turn is not drawn, and may be slow to find */
        int chords = (int)wh_clamp(ceil(seconds / finest), 1, most_chords);
        for (int chord = 0; chord < chords; chord++)
            draw_to_state(
                &self, wh_fly(&scratch->physics->body, &start, arc->air, seconds * chord / chords));
    }
    draw_to_state(&self, *wh_trajectory_end(path));
}

static void draw_dial(wh_viewer *viewer, const wh_dial *dial, wh_rgba color)
{
    enum { SIDES = 48 };
    pen rim = {.viewer = viewer, .width = 1.4f, .color = color};
    for (int i = 0; i <= SIDES; i++)
        draw_to(&rim,
                wh_add(dial->center,
                       wh_rotate(wh_quat_about(dial->axis, 2 * WH_PI * i / SIDES), dial->arm)));
}

/* A cross where a goal is, tied to where the path gets. */
static void draw_miss(wh_viewer *viewer, const wh_edit_session *edit, const wh_goal *goal)
{
    const float arm = 5;
    const wh_trajectory *path = &edit->attempt.path;
    wh_vec3 miss =
        wh_goal_miss(goal, &path->scratch, &path->segments.items[wh_goal_segment(goal, path)]);
    wh_point at;
    if (!wh_goal_has_place(goal) || wh_length(miss) <= WH_NEAR_ENOUGH ||
        !wh_viewer_project(viewer, goal->target, &at))
        return;
    line(viewer, goal->target, wh_add(goal->target, miss), 1.4f, WH_COLOR_ERROR);
    for (int side = -1; side <= 1; side += 2)
        wh_canvas_line(viewer->ui.canvas, (wh_point){at.x - arm, at.y - arm * (float)side},
                       (wh_point){at.x + arm, at.y + arm * (float)side}, 2.2f, WH_COLOR_ERROR);
}

static bool is_active(const wh_bounce_editor *self, wh_handle handle)
{
    wh_handle active = self->drag.handle.kind != WH_HANDLE_NONE ? self->drag.handle : self->hovered;
    return active.kind == handle.kind && active.index == handle.index;
}

static const char *caption_of(wh_viewer *viewer, wh_handle handle)
{
    const wh_edit_session *edit = &wh_bounce_editor_of(viewer)->edit;
    if (handle.kind == WH_HANDLE_VELOCITY)
        return wh_overlay_text(viewer, "Thrown at %.2f m/s",
                               wh_length(edit->problem.start.velocity));
    if (handle.kind != WH_HANDLE_BOUNCE)
        return handle.kind == WH_HANDLE_PLACE  ? "Where it ends"
               : handle.kind == WH_HANDLE_TURN ? "How it ends turned"
                                               : "Passes through";
    bool fixed = handle.index == 0 &&
                 !(edit->problem.freedom & (WH_FREE_POSITION | WH_FREE_VELOCITY | WH_CHEAT_FLIGHT));
    if (fixed)
        return "Bounce 1   ·   free the start to move it";
    return wh_overlay_text(
        viewer, "Bounce %zu   ·   %.3f", handle.index + 1,
        wh_path_segment_noticeability(&edit->attempt.throw, &edit->attempt.path, handle.index));
}

static void draw_caption(wh_viewer *viewer, wh_handle handle)
{
    wh_ui *ui = &viewer->ui;
    wh_point at;
    if (!wh_viewer_project(viewer, handle.point, &at))
        return;
    const char *text = caption_of(viewer, handle);
    float width = wh_ui_width(ui, text, WH_PLAIN(0)) + 2 * WH_UI_PADDING;
    wh_rect chip = {fmaxf(4, fminf(at.x - width / 2, ui->bounds.width - width - 4)), at.y + 20,
                    width, WH_UI_ROW};
    wh_ui_card(ui, chip);
    wh_ui_label(ui, chip, text, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_CENTER);
}

/* Its head ends just short of the handle at `tip`. */
static void draw_arrow(wh_viewer *viewer, wh_vec3 from, wh_point tip)
{
    const float gap = 7, head = 9, width = 2;
    wh_point tail;
    if (!wh_viewer_project(viewer, from, &tail))
        return;
    float length = hypotf(tip.x - tail.x, tip.y - tail.y);
    if (length < gap + head)
        return;
    wh_point way = {(tip.x - tail.x) / length, (tip.y - tail.y) / length};
    tip = (wh_point){tip.x - gap * way.x, tip.y - gap * way.y};
    wh_point ends[3] = {tail};
    for (int i = 1, side = -1; i < 3; i++, side = 1)
        ends[i] = (wh_point){tip.x - head * (way.x + way.y * (float)side / 2),
                             tip.y - head * (way.y - way.x * (float)side / 2)};
    for (size_t i = 0; i < WH_COUNT(ends); i++)
        wh_canvas_line(viewer->ui.canvas, ends[i], tip, width + 2, shade);
    for (size_t i = 0; i < WH_COUNT(ends); i++)
        wh_canvas_line(viewer->ui.canvas, ends[i], tip, width, WH_COLOR_TEXT);
}

/* One that a goal holds has a ring around it. */
static void draw_handle(wh_viewer *viewer, wh_handle handle)
{
    const wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    const wh_attempt *attempt = &self->edit.attempt;
    bool bounce = handle.kind == WH_HANDLE_BOUNCE;
    float size =
        (handle.kind == WH_HANDLE_PLACE ? 12.0f : 9.0f) + (is_active(self, handle) ? 4.0f : 0.0f);
    wh_point at;
    if (!wh_viewer_project(viewer, handle.point, &at))
        return;
    if (handle.kind == WH_HANDLE_PLACE || handle.kind == WH_HANDLE_VELOCITY)
        wh_ui_name(&viewer->ui, (wh_rect){at.x - size / 2, at.y - size / 2, size, size},
                   "%s handle", handle.kind == WH_HANDLE_PLACE ? "End" : "Velocity");
    if (handle.kind == WH_HANDLE_VELOCITY)
        draw_arrow(viewer, self->edit.problem.start.position, at);
    bool held = wh_handle_goal(&self->edit, handle);
    dot(viewer, at, size + (held ? 11.0f : 3.0f), shade);
    dot(viewer, at, size,
        bounce ? wh_noticeability_color(
                     wh_path_segment_noticeability(&attempt->throw, &attempt->path, handle.index))
               : WH_COLOR_TEXT);
    if (held)
        ring(viewer, at, size + 9, WH_COLOR_TEXT);
}

void wh_bounce_editor_draw_marks(wh_viewer *viewer)
{
    const wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    const wh_edit_session *edit = &self->edit;
    wh_point at;
    if (viewer->overlay.hidden)
        return;
    for (size_t i = 0; i < edit->solution_count; i++)
        if (i != edit->chosen)
            draw_path((pen){.viewer = viewer,
                            .width = i + 1 == self->hovered_solution ? 3.0f : 1.0f,
                            .color = WH_COLOR_OTHER_SOLUTION},
                      &edit->solutions[i].path);
    draw_path((pen){.viewer = viewer, .width = 4.4f, .color = faint_shade, .predicts = edit},
              &edit->attempt.path);
    draw_path((pen){.viewer = viewer, .width = 2.4f, .color = WH_COLOR_NATURAL, .dotted = true},
              &edit->natural);
    if (wh_viewer_project(viewer, wh_trajectory_end(&edit->natural)->position, &at))
        ring(viewer, at, 12, WH_COLOR_NATURAL);
    draw_path((pen){.viewer = viewer, .width = 2.2f, .color = WH_COLOR_OPTIMIZED, .predicts = edit},
              &edit->attempt.path);
    if (wh_viewer_project(viewer, edit->attempt.throw.start.position, &at))
        dot(viewer, at, 7, WH_COLOR_OPTIMIZED);

    wh_handles handles = wh_handles_of(edit, wh_world_camera(viewer->world->core));
    draw_dial(viewer, &handles.dial, 0xFFFFFF90);
    for (size_t i = handles.count; i-- > 0;)
        draw_handle(viewer, handles.items[i]);
    for (size_t i = 0; i < edit->problem.goals.count && !wh_edit_session_is_following(edit); i++)
        draw_miss(viewer, edit, &edit->problem.goals.items[i]);
    for (size_t i = 0; i < handles.count && !viewer->ui.hovering; i++)
        if (is_active(self, handles.items[i]))
            draw_caption(viewer, handles.items[i]);
}
