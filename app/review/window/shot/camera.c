/* camera.c - what the reviewer's eye shows: its pane of the window, the gate and the floor. */
#include "render/renderer.h"
#include "review/picture.h"
#include "review/window/state.h"
#include "viewer/model/display.h"

/* The same view, carried on to the right and down. */
static wh_camera extended(const wh_camera *camera, int width, int height)
{
    wh_camera view = *camera;
    wh_camera_window(camera, view.window);
    view.window[1] = view.window[3] - (view.window[3] - view.window[1]) * height / camera->height;
    view.window[2] = view.window[0] + (view.window[2] - view.window[0]) * width / camera->width;
    view.exact_window = true;
    view.width = width;
    view.height = height;
    return view;
}

static int pane_count(const wh_review *self)
{
    return 1 + wh_review_compares_beside(self) + (self->reference.video.reader != NULL);
}

/* The picture is composed for what the bar leaves, or the bar would hide a character's feet. The
 * list of notes may lie over a lone picture, but not over a gate or another pane. */
void wh_review_follow(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_world *core = viewer->world->core;
    int whole = viewer->state.height, panes = pane_count(self);
    double covered =
        viewer->overlay.hidden ? 0 : (WH_REVIEW_BAR_HEIGHT + WH_UI_MARGIN) * viewer->ui.scale;
    double gate[4];
    bool has_gate = self->role != WH_PERFORMING && wh_find_gate(core, gate);
    double listed = has_gate || panes > 1 ? wh_review_list_room(viewer) * viewer->ui.scale : 0;
    int width = (int)fmax(fmax(viewer->eye_width - listed, viewer->eye_width / 2.0) / panes, 1);
    int height = whole - (int)fmin(covered, whole / 2.0);
    viewer->picture_stale |= height != self->eye.camera.height || width != self->eye.camera.width;
    wh_free_camera_follow(&self->eye, core, width, height);
    wh_follower_update(&self->follower, core, &self->eye);
    if (has_gate && (!self->eye.is_free || wh_shares_gate(&self->eye.camera, core)))
        wh_fit_gate(&self->eye.camera, gate);
    self->whole_view = extended(&self->eye.camera, viewer->eye_width, whole);
    self->pane_view = extended(&self->eye.camera, width, whole);
    viewer->eye = &self->whole_view;
    wh_choose_background(core, &viewer->draw);
}

wh_rect wh_review_pane(const wh_viewer *viewer, int index)
{
    const wh_camera *camera = &wh_review_of(viewer)->eye.camera;
    float width = (float)camera->width / viewer->ui.scale;
    return (wh_rect){(float)index * width, 0, width, (float)camera->height / viewer->ui.scale};
}

wh_rect wh_review_scene_area(const wh_viewer *viewer)
{
    wh_rect area = viewer->ui.bounds;
    if (pane_count(wh_review_of(viewer)) > 1)
        area.width = wh_review_pane(viewer, 0).width;
    return area;
}

void wh_review_toggle_following(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_world *core = viewer->world->core;
    viewer->picture_stale = true;
    if (self->follower.hips.node || self->role != WH_WATCHING) {
        self->follower.hips.node = 0;
        return;
    }
    /* A model with no camera opens far enough off to show all of its way, which is needless now. */
    bool is_far = !self->eye.is_free && !wh_bound(core, WH_BIND_VIEWPOINT) &&
                  wh_scope_meta(wh_world_scope(core), WH_META_IMPORTED);
    if (!wh_follower_start(&self->follower, core, &self->eye))
        wh_viewer_tell(viewer, "There is no character to follow");
    else if (is_far)
        wh_follower_fit(&self->follower, &self->timeline, self->transport.end, &self->eye);
}

void wh_review_lay_floor(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    whirl_display display = wh_display_of(viewer);
    if (!display.grid || (self->has_floor && self->floor_up == display.up))
        return;
    self->floor = wh_swept_box(&self->timeline, self->transport.end);
    self->floor_up = display.up;
    self->has_floor = true;
    wh_renderer_lay_grid(viewer->renderer, &self->floor);
    if (self->comparison.renderer)
        wh_renderer_lay_grid(self->comparison.renderer, &self->floor);
}

/* Dims what lies in `area` outside the gate. */
static void draw_gate(wh_viewer *viewer, wh_rect pane, wh_rect area)
{
    const wh_rgba mask = 0x0C0D10C8;
    const wh_review *self = wh_review_of(viewer);
    double gate[4], window[4];
    if (self->role == WH_PERFORMING || !wh_find_gate(viewer->world->core, gate) ||
        !wh_is_same_view(&self->eye.camera, wh_world_camera(viewer->world->core)))
        return;
    wh_camera_window(&self->eye.camera, window);
    double scale = pane.width / (window[2] - window[0]);
    wh_rect frame = {pane.x + (float)((gate[0] - window[0]) * scale),
                     (float)((window[3] - gate[3]) * scale), (float)((gate[2] - gate[0]) * scale),
                     (float)((gate[3] - gate[1]) * scale)};
    wh_canvas *canvas = viewer->ui.canvas;
    wh_rect outer = wh_canvas_clip(canvas, area);
    wh_canvas_fill(canvas, wh_cut_top(&area, fmaxf(0, frame.y)), 0, mask);
    wh_canvas_fill(canvas,
                   wh_cut_bottom(&area, fmaxf(0, area.y + area.height - frame.y - frame.height)), 0,
                   mask);
    wh_canvas_fill(canvas, wh_cut_left(&area, fmaxf(0, frame.x - area.x)), 0, mask);
    wh_canvas_fill(canvas,
                   wh_cut_right(&area, fmaxf(0, area.x + area.width - frame.x - frame.width)), 0,
                   mask);
    wh_canvas_outline(canvas, frame, 0, 1, 0xFFFFFF50);
    wh_canvas_clip(canvas, outer);
    wh_ui_name(&viewer->ui, frame, "Gate");
}

void wh_review_draw_panes(wh_viewer *viewer)
{
    const wh_review *self = wh_review_of(viewer);
    wh_rect scene = wh_review_scene_area(viewer), rest = viewer->ui.bounds;
    wh_cut_left(&rest, scene.width);
    wh_canvas_fill(viewer->ui.canvas, rest, 0, WH_COLOR_BETWEEN_PANES);
    wh_review_draw_comparison(viewer);
    draw_gate(viewer, wh_review_pane(viewer, 0), scene);
    if (wh_review_compares_beside(self))
        draw_gate(viewer, wh_review_pane(viewer, 1), wh_cut_left(&rest, scene.width));
    wh_review_draw_reference(viewer);
    for (int i = 1; i < pane_count(self); i++)
        wh_canvas_fill(viewer->ui.canvas, (wh_rect){(float)i * scene.width - 1, 0, 2, scene.height},
                       0, WH_COLOR_BETWEEN_PANES);
}
