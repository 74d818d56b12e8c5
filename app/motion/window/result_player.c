/* result_player.c - see result_player.h. A drag runs RETARGET's own solver on the one frame. */
#include "motion/window/result_player.h"

#include "api/internal.h"
#include "motion/rig/reach.h"
#include "scene/fields.h"

enum { FRAMES_A_SECOND = 50, HANDLE_SIZE = 14 };

static const char *const end_joints[WH_LIMB_ENDS] = {"l_wrist", "r_wrist", "l_ankle", "r_ankle"};
static const char *const end_names[WH_LIMB_ENDS] = {"Left hand", "Right hand", "Left foot",
                                                    "Right foot"};

static void send(wh_viewer *viewer, const wh_node *node, int field, wh_value value)
{
    wh_world *core = viewer->world->core;
    if (field >= 0 &&
        !wh_world_queue(core, &(wh_input){.kind = WH_INPUT_EVENT,
                                          .event = {wh_handle_of(wh_world_scene(core), node), field,
                                                    node->type->fields[field].type, value, false}}))
        wh_viewer_tell(viewer, "Out of memory");
    viewer->step_wanted = viewer->edit_waits = viewer->overlay_stale = true;
}

/* The joints are those that RETARGET will find. */
static bool find_limb_ends(wh_result_player *self, wh_skeleton *model)
{
    wh_humanoid body;
    bool whole = wh_recognise_humanoid(model, NULL, &body) && wh_pose_create(&self->pose, model);
    wh_label_joints(&body, model);
    for (size_t i = 0; whole && i < WH_LIMB_ENDS; i++)
        self->ends[i] = wh_bone_of_joint(model, end_joints[i]);
    wh_humanoid_free(&body);
    return whole;
}

static void show_playhead(wh_result_player *self, wh_viewer *viewer)
{
    const wh_route_list *routes = &wh_world_scope(viewer->world->core)->routes;
    self->shown = wh_playhead_seconds(self);
    for (size_t i = 0; i < routes->count; i++) {
        const wh_route *route = &routes->items[i];
        if (route->from == self->clip->timer &&
            strcmp(route->from->type->fields[route->from_field].name, "fraction_changed") == 0)
            send(viewer, route->to, route->to_field,
                 (wh_value){.floats = {(float)(self->shown / self->clip->duration)}});
    }
    if (self->pose.skeleton)
        wh_pose_at(&self->pose, self->clip, self->shown);
}

static void step_at_once(wh_viewer *viewer)
{
    const double instant = 1e-4;
    wh_world_clock_set(&viewer->clock, viewer->clock.now + instant, wh_wall_seconds());
    whirl_world_step(viewer->world, viewer->clock.now);
}

void wh_result_player_open(wh_result_player *player, wh_viewer *viewer)
{
    const wh_scope *scope = wh_world_scope(viewer->world->core);
    wh_transport *transport = &player->transport;
    bool whole = wh_find_clips(scope, &player->clips) && wh_find_models(scope, &player->models);
    for (size_t i = 0; whole && i < player->clips.count; i++)
        if (!player->clip || player->clips.items[i].tracks.count > player->clip->tracks.count)
            player->clip = &player->clips.items[i];
    const wh_skeleton *model =
        player->clip ? wh_model_moved_by(&player->models, player->clip) : NULL;
    for (size_t i = 0; i < WH_LIMB_ENDS; i++)
        player->ends[i] = -1;
    if (!whole ||
        (model && !find_limb_ends(player, &player->models.items[model - player->models.items])))
        wh_viewer_tell(viewer, "Out of memory");
    /* What lies inside a PROTO plays by itself. */
    if (!player->clip || player->clip->timer != player->clip->written) {
        wh_result_player_close(player);
        return;
    }
    if (transport->fps == 0)
        *transport = (wh_transport){.fps = FRAMES_A_SECOND, .direction = 1, .speed = 1};
    transport->end = (uint64_t)fmin(floor(player->clip->duration * FRAMES_A_SECOND), 1e9);
    wh_transport_go(transport, transport->position);
    player->last_wall = wh_wall_seconds();
    const wh_node *timer = player->clip->timer;
    send(viewer, timer, wh_named_event_in(timer, "enabled", WHIRL_SFBOOL), (wh_value){false});
    /* A sensor that is disabled still sends one fraction. */
    step_at_once(viewer);
    show_playhead(player, viewer);
    step_at_once(viewer);
}

void wh_result_player_close(wh_result_player *player)
{
    wh_pose_free(&player->pose);
    wh_clips_free(&player->clips);
    wh_models_free(&player->models);
    *player = (wh_result_player){.transport = player->transport};
}

double wh_playhead_seconds(const wh_result_player *player)
{
    return (double)wh_transport_frame(&player->transport) / FRAMES_A_SECOND;
}

double wh_result_player_step(wh_result_player *player, wh_viewer *viewer)
{
    if (!player->clip)
        return INFINITY;
    wh_transport_advance(&player->transport, viewer->wall - player->last_wall);
    player->last_wall = viewer->wall;
    if (player->shown != wh_playhead_seconds(player))
        show_playhead(player, viewer);
    return player->transport.direction ? viewer->wall + 1.0 / FRAMES_A_SECOND : INFINITY;
}

static bool handle_of(const wh_result_player *self, const wh_viewer *viewer, size_t end,
                      wh_rect *handle)
{
    wh_point at;
    if (!self->clip || self->ends[end] < 0 ||
        !wh_viewer_project(viewer, wh_bone_position(&self->pose, self->ends[end]), &at))
        return false;
    *handle =
        (wh_rect){at.x - HANDLE_SIZE / 2.0F, at.y - HANDLE_SIZE / 2.0F, HANDLE_SIZE, HANDLE_SIZE};
    return true;
}

void wh_show_limb_handles(wh_result_player *player, wh_viewer *viewer)
{
    wh_ui *ui = &viewer->ui;
    wh_rect handle;
    for (size_t i = 0; i < WH_LIMB_ENDS; i++) {
        if (!handle_of(player, viewer, i, &handle))
            continue;
        bool held = player->dragging && player->dragged == i;
        wh_canvas_fill(ui->canvas, handle, HANDLE_SIZE / 2.0F, WH_COLOR_CHOSEN);
        wh_canvas_outline(ui->canvas, handle, HANDLE_SIZE / 2.0F, 2,
                          held ? WH_COLOR_WARNING : WH_COLOR_ACCENT);
        wh_ui_name(ui, handle, "%s", end_names[i]);
    }
}

/* Where the pointer is, in the plane through the joint that faces the eye. */
static wh_vec3 pointer_in_world(const wh_result_player *self, const wh_viewer *viewer,
                                const wh_gui_event *event)
{
    const wh_camera *camera = wh_world_camera(viewer->world->core);
    wh_ray ray = wh_camera_ray(camera, event->x, event->y);
    wh_vec3 ahead = wh_camera_ray(camera, camera->width / 2.0, camera->height / 2.0).direction;
    double far = wh_dot(wh_sub(self->start, ray.origin), ahead) / wh_dot(ray.direction, ahead);
    return wh_add(ray.origin, wh_scale(ray.direction, far));
}

static bool grab(wh_result_player *self, wh_viewer *viewer, const wh_gui_event *event)
{
    wh_point pointer = {(float)event->x / viewer->ui.scale, (float)event->y / viewer->ui.scale};
    float nearest = HANDLE_SIZE;
    wh_rect handle;
    for (size_t i = 0; i < WH_LIMB_ENDS; i++) {
        float off = handle_of(self, viewer, i, &handle)
                        ? hypotf(handle.x + handle.width / 2 - pointer.x,
                                 handle.y + handle.height / 2 - pointer.y)
                        : INFINITY;
        if (off < nearest) {
            nearest = off;
            self->dragged = i;
            self->dragging = true;
        }
    }
    if (!self->dragging)
        return false;
    self->transport.direction = 0;
    wh_transport_go(&self->transport, round(self->shown * FRAMES_A_SECOND));
    self->start = wh_bone_position(&self->pose, self->ends[self->dragged]);
    self->grabbed = pointer_in_world(self, viewer, event);
    self->move = (wh_limb_move){.joint = end_joints[self->dragged]};
    if (!(event->modifiers & WH_WITH_SHIFT)) {
        const double held = 0.1; /* seconds on either side */
        self->move.from = fmax(round((self->shown - held) * 100) / 100, 0);
        self->move.to = self->shown + held;
    }
    return true;
}

static void follow_pointer(wh_result_player *self, wh_viewer *viewer, wh_vec3 way)
{
    wh_pose *pose = &self->pose;
    const wh_skeleton *model = pose->skeleton;
    self->move.by = (wh_vec3){round(way.x * 1000) / 1000 + 0.0, round(way.y * 1000) / 1000 + 0.0,
                              round(way.z * 1000) / 1000 + 0.0};
    wh_reach reach = {.end = self->ends[self->dragged], .point = self->move.by, .to = INFINITY};
    double miss;
    wh_pose_at(pose, self->clip, self->shown);
    if (!wh_apply_reach(model, &(wh_pose_samples){1, (double[]){0}, pose->own}, &reach, &miss))
        wh_viewer_tell(viewer, "Out of memory");
    wh_pose_update(pose, 0);
    for (int i = 0; i < model->count; i++) {
        const wh_node *node = model->bones[i].node;
        wh_value rotation = {0}, translation = {0};
        wh_quat_store(pose->own[i].rotation, rotation.floats);
        wh_vec3_store(pose->own[i].translation, translation.floats);
        send(viewer, node, wh_named_event_in(node, "rotation", WHIRL_SFROTATION), rotation);
        send(viewer, node, wh_named_event_in(node, "translation", WHIRL_SFVEC3F), translation);
    }
}

wh_drag_result wh_drag_limb(wh_result_player *player, wh_viewer *viewer, const wh_gui_event *event)
{
    bool left = event->button == WH_MOUSE_LEFT;
    if (!player->dragging)
        return event->kind == WH_ON_PRESS && left && grab(player, viewer, event)
                   ? WH_DRAG_TAKEN
                   : WH_DRAG_NOT_TAKEN;
    bool cancels = event->kind == WH_ON_KEY_DOWN && event->key == WH_KEY_ESCAPE;
    if (event->kind == WH_ON_MOVE || cancels)
        follow_pointer(player, viewer,
                       cancels ? (wh_vec3){0}
                               : wh_sub(pointer_in_world(player, viewer, event), player->grabbed));
    player->dragging = !cancels && !(event->kind == WH_ON_RELEASE && left);
    return !player->dragging && wh_length(player->move.by) > 0 ? WH_DRAG_DONE : WH_DRAG_TAKEN;
}
