/* onion_skin.c - onion skins, and the motion path of a joint. */
#include "render/renderer.h"
#include "review/window/state.h"
#include "viewer/picture.h"

enum { SKINS = 2, PATH_REACH = 300 /* frames to either side */ };

static bool shows_motion_aids(const wh_review *self)
{
    return self->role == WH_WATCHING && !self->replaying &&
           self->timeline.frame == wh_transport_frame(&self->transport);
}

void wh_review_toggle_onion(wh_viewer *viewer)
{
    wh_review_of(viewer)->settings.onion ^= true;
    viewer->picture_stale = true;
}

static whirl_status draw_skin(wh_viewer *viewer, wh_composite_options layer, int number,
                              const whirl_draw_options *options)
{
    const double spacing = 1.0 / 12; /* seconds: "on twos" */
    const float opacity = 0.6f;
    wh_review *self = wh_review_of(viewer);
    double frame =
        floor(self->transport.position) + number * fmax(1, round(spacing * self->transport.fps));
    if (frame < (double)wh_timeline_first(&self->timeline) || frame > (double)self->transport.end)
        return WHIRL_OK;
    wh_rgba color = number < 0 ? WH_COLOR_EARLIER : WH_COLOR_LATER;
    for (int i = 0; i < 3; i++)
        layer.tint[i] = (float)(color >> (24 - 8 * i) & 0xFF) / 255;
    layer.tint[3] = opacity / (float)abs(number);
    wh_timeline_seek(&self->timeline, (uint64_t)frame, INFINITY);
    return wh_renderer_composite(viewer->renderer, &layer, options);
}

whirl_status wh_review_draw_world(wh_viewer *viewer, const whirl_draw_options *given)
{
    wh_review *self = wh_review_of(viewer);
    /* The review's own grey stays when the grid comes on. */
    const whirl_draw_options *options = viewer->chose_grey ? given : &viewer->draw;
    wh_review_lay_floor(viewer);
    if (!self->settings.onion || !shows_motion_aids(self))
        return wh_picture_draw_plain(viewer, options);
    uint64_t shown = self->timeline.frame;
    wh_composite_options layer = {.camera = viewer->eye, .stereo = viewer->settings.stereo};
    whirl_status status = wh_renderer_composite(viewer->renderer, &layer, options);
    wh_composite_options ghost = layer;
    ghost.ghost_since = wh_world_flat_scene(viewer->world->core)->revision;
    for (int distance = SKINS; distance > 0; distance--)
        for (int side = -1; side <= 1 && status == WHIRL_OK; side += 2)
            status = draw_skin(viewer, ghost, side * distance, options);
    wh_timeline_seek(&self->timeline, shown, INFINITY);
    /* What moves is drawn again, so that it stands clear of its ghosts. */
    ghost.is_solid = true;
    return status == WHIRL_OK ? wh_renderer_composite(viewer->renderer, &ghost, options) : status;
}

void wh_review_toggle_path(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_world *core = viewer->world->core;
    const wh_note *note = wh_review_chosen(self);
    wh_joint joint = {0};
    wh_pick pick;
    wh_reason ignored;
    if (!viewer->ui.hovering && wh_pick_in_world_at(core, viewer->eye, viewer->input_mapping.x,
                                                    viewer->input_mapping.y, &pick))
        joint = wh_joint_at(core, &pick);
    else if (!self->joint.node && note)
        wh_joint_named(core, wh_buffer_text(&note->node), &joint, &ignored);
    if (!joint.node && !self->joint.node)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Point at a joint and press P to see its path");
    self->joint = joint.node == self->joint.node ? (wh_joint){0} : joint;
    self->path.points.count = 0;
    if (self->joint.node)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "The path of %s", joint.name);
}

void wh_review_update_path(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_motion_path *path = &self->path;
    uint64_t frame = self->timeline.frame;
    if (!self->joint.node || !shows_motion_aids(self) ||
        (frame >= path->first && frame < path->first + path->points.count))
        return;
    double first = fmax((double)frame - PATH_REACH, (double)wh_timeline_first(&self->timeline));
    double last = fmin((double)frame + PATH_REACH, (double)self->transport.end);
    if (!wh_motion_path_trace(path, &self->timeline, &self->joint, (uint64_t)first, (uint64_t)last))
        self->joint.node = 0;
    viewer->overlay_stale = true;
}

static bool project_frame(const wh_viewer *viewer, size_t index, wh_point *place)
{
    const float far_off = 1e5f;
    const wh_review *self = wh_review_of(viewer);
    uint64_t frame = self->path.first + index;
    if (self->transport.has_range && (frame < self->transport.in || frame > self->transport.out))
        return false;
    return wh_viewer_project(viewer, self->path.points.items[index], place) &&
           fabsf(place->x) + fabsf(place->y) < far_off;
}

/* A dot for each frame, so that their spacing shows the speed. */
static void draw_stretch(wh_viewer *viewer, size_t first, size_t end, float width, wh_rgba color)
{
    wh_point last = {0}, place = {0};
    end = wh_min_size(end, wh_review_of(viewer)->path.points.count);
    for (size_t i = first, run = 0; i < end; i++, last = place) {
        run = project_frame(viewer, i, &place) ? run + 1 : 0;
        if (run > 1)
            wh_canvas_line(viewer->ui.canvas, last, place, width, color);
        if (run > 0)
            wh_canvas_line(viewer->ui.canvas, place, place, width + 2.8f, color);
    }
}

/* Only the nearest frames are coloured, since a cycle goes over the same ground again. */
void wh_review_draw_path(wh_viewer *viewer)
{
    const wh_rgba edge = 0x101216B0;
    const double colored_seconds = 1.0 / 3;
    const wh_review *self = wh_review_of(viewer);
    wh_canvas *canvas = viewer->ui.canvas;
    size_t now = (size_t)(self->timeline.frame - self->path.first);
    size_t reach = (size_t)ceil(colored_seconds * self->transport.fps);
    if (!self->joint.node || self->role != WH_WATCHING || now >= self->path.points.count)
        return;
    draw_stretch(viewer, 0, SIZE_MAX, 3, edge);
    draw_stretch(viewer, 0, SIZE_MAX, 1, WH_COLOR_FAINT);
    draw_stretch(viewer, now - wh_min_size(now, reach), now + 1, 1.8f, WH_COLOR_EARLIER);
    draw_stretch(viewer, now, now + reach + 1, 1.8f, WH_COLOR_LATER);
    wh_point place;
    if (project_frame(viewer, now, &place)) {
        wh_canvas_line(canvas, place, place, 12, edge);
        wh_canvas_line(canvas, place, place, 9, WH_COLOR_TEXT);
    }
}
