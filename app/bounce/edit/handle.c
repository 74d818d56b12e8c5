/* handle.c - from the pointer on the screen to goals in the world. */
#include "bounce/edit/handle.h"

static const wh_vec3 out_of_plane = {0, 0, 1};

/* The arrow of the velocity is as long as the way that it covers in this time. */
static const double arrow_seconds = 0.15;

static wh_vec3 up_of(const wh_physics_scene *physics)
{
    return wh_length(physics->air.gravity) > 0 ? wh_normalize(wh_scale(physics->air.gravity, -1))
                                               : (wh_vec3){0, 1, 0};
}

static wh_vec3 toward_eye(const wh_camera *camera)
{
    return wh_rotate(camera->orientation, (wh_vec3){0, 0, 1});
}

/* ---- Where the handles are ---- */

static bool ends_grounded(const wh_edit_session *edit)
{
    const wh_trajectory *path = &edit->attempt.path;
    const wh_arc *last = &path->scratch.arcs.items[path->scratch.arcs.count - 1];
    return path->segments.items[path->segments.count - 1].slides &&
           wh_length(last->air.gravity) < 0.9 * wh_length(edit->problem.physics->air.gravity);
}

static double metres_a_pixel(const wh_camera *camera, wh_vec3 point)
{
    double window[4];
    wh_camera_window(camera, window);
    double depth = camera->orthographic
                       ? 1
                       : fabs(wh_dot(wh_sub(point, camera->position), toward_eye(camera)));
    return depth * (window[3] - window[1]) / camera->height;
}

/* A body on the ground can only turn about the vertical. */
static wh_dial dial_of(const wh_edit_session *edit, const wh_camera *camera)
{
    const wh_physics_scene *physics = edit->problem.physics;
    const wh_body_state end =
        wh_edit_session_predict(edit, *wh_trajectory_end(&edit->attempt.path));
    wh_vec3 axis = physics->body.planar  ? out_of_plane
                   : ends_grounded(edit) ? up_of(physics)
                                         : toward_eye(camera);
    wh_vec3 arm = wh_across(wh_rotate(end.turn, (wh_vec3){1, 0, 0}), axis);
    if (wh_length(arm) < 0.5)
        arm = wh_across(wh_rotate(end.turn, (wh_vec3){0, 1, 0}), axis);
    double least = metres_a_pixel(camera, end.position) * camera->height / 14;
    return (wh_dial){end.position, axis,
                     wh_scale(wh_normalize(arm), fmax(1.7 * physics->body.radius, least))};
}

static void add_handle(wh_handles *handles, wh_handle_kind kind, size_t index, wh_vec3 point)
{
    if (handles->count < WH_MOST_HANDLES)
        handles->items[handles->count++] = (wh_handle){kind, index, point};
}

static void add_bounces(wh_handles *handles, const wh_edit_session *edit)
{
    const double faintest = 0.15;
    const wh_trajectory *path = &edit->attempt.path;
    double strongest = 0;
    for (size_t i = 0; i + 1 < path->segments.count && i < WH_NUDGED_SEGMENTS; i++) {
        double impulse = wh_length(path->segments.items[i].impulse);
        strongest = fmax(strongest, impulse);
        wh_body_state touch = path->segments.items[i].end;
        touch.position = path->segments.items[i].touch.point;
        if (impulse >= faintest * strongest || wh_edit_session_goal(edit, WH_GOAL_HIT_POINT, i))
            add_handle(handles, WH_HANDLE_BOUNCE, i, wh_edit_session_predict(edit, touch).position);
    }
}

wh_handles wh_handles_of(const wh_edit_session *edit, const wh_camera *camera)
{
    const wh_goals *goals = &edit->problem.goals;
    wh_handles handles = {.dial = dial_of(edit, camera)};
    add_handle(&handles, WH_HANDLE_PLACE, 0, handles.dial.center);
    add_handle(&handles, WH_HANDLE_TURN, 0, wh_add(handles.dial.center, handles.dial.arm));
    const wh_body_state *start = &edit->problem.start;
    add_handle(&handles, WH_HANDLE_VELOCITY, 0,
               wh_add(start->position, wh_scale(start->velocity, arrow_seconds)));
    add_bounces(&handles, edit);
    for (size_t i = 0; i < goals->count; i++)
        if (goals->items[i].kind == WH_GOAL_THROUGH)
            add_handle(&handles, WH_HANDLE_WAYPOINT, i, goals->items[i].target);
    return handles;
}

wh_handle wh_handle_at(const wh_handles *handles, const wh_camera *camera, double x, double y,
                       double reach)
{
    wh_handle nearest = {WH_HANDLE_NONE};
    for (size_t i = 0; i < handles->count; i++) {
        double across, down;
        if (wh_camera_project(camera, handles->items[i].point, &across, &down) &&
            hypot(across - x, down - y) < reach) {
            nearest = handles->items[i];
            /* The end is not to be hidden by the bounces that crowd around it. */
            reach = hypot(across - x, down - y) / (nearest.kind == WH_HANDLE_BOUNCE ? 1 : 2);
        }
    }
    return nearest;
}

wh_goal *wh_handle_goal(const wh_edit_session *edit, wh_handle handle)
{
    switch (handle.kind) {
    case WH_HANDLE_PLACE:
        return wh_edit_session_goal(edit, WH_GOAL_LAND, 0);
    case WH_HANDLE_TURN:
        return wh_edit_session_goal(edit, WH_GOAL_TURN, 0);
    case WH_HANDLE_BOUNCE:
        return wh_edit_session_goal(edit, WH_GOAL_HIT_POINT, handle.index);
    case WH_HANDLE_WAYPOINT:
        return handle.index < edit->problem.goals.count ? &edit->problem.goals.items[handle.index]
                                                        : NULL;
    default:
        return NULL;
    }
}

/* ---- Where the pointer leads ---- */

/* How far along the ray; negative if it never gets there. */
static double distance_to_plane(const wh_ray *ray, wh_vec3 point, wh_vec3 normal)
{
    double slope = wh_dot(ray->direction, normal);
    return fabs(slope) > 1e-3 ? wh_dot(wh_sub(point, ray->origin), normal) / slope : -1;
}

static wh_vec3 along(const wh_ray *ray, double distance)
{
    return wh_add(ray->origin, wh_scale(ray->direction, distance));
}

static bool meets_plane(const wh_ray *ray, wh_vec3 point, wh_vec3 normal, wh_vec3 *met)
{
    double distance = distance_to_plane(ray, point, normal);
    *met = along(ray, distance);
    return distance >= 0;
}

/* One move of the pointer. `ray` passes through where `anchor`, a point that moves with the handle,
 * should now be seen. */
typedef struct {
    const wh_handle_drag *drag;
    wh_physics_scene *physics;
    const wh_camera *camera;
    wh_vec3 anchor;
    wh_ray ray;
    wh_segment_scratch scratch;
} pull;

static bool meets_free_plane(const pull *self, wh_vec3 *met)
{
    return meets_plane(&self->ray, self->anchor,
                       self->physics->body.planar ? out_of_plane : toward_eye(self->camera), met);
}

/* What hid the anchor when it was taken, as the wall of a cup does, is looked through. */
static bool meets_obstacle(const pull *self, wh_vec3 *met, wh_vec3 *normal)
{
    const wh_mesh *obstacles = &self->physics->obstacles;
    double radius = self->physics->body.radius, x, y;
    wh_mesh_hit hit;
    if (obstacles->index_count == 0 || !wh_camera_project(self->camera, self->anchor, &x, &y))
        return false;
    wh_ray sight = wh_camera_ray(self->camera, x, y), ray = self->ray;
    double clear = wh_length(wh_sub(self->anchor, sight.origin)) - radius / 2;
    if (wh_obstacles_cast(self->physics, sight, clear, &hit)) {
        wh_vec3 above = wh_add(self->anchor, wh_scale(self->drag->normal, radius / 100));
        ray.origin = along(&ray, fmax(0, distance_to_plane(&ray, above, self->drag->normal)));
    }
    if (!wh_obstacles_cast(self->physics, ray, INFINITY, &hit))
        return false;
    const float *corners = &obstacles->positions[9 * hit.triangle];
    wh_vec3 first = wh_vec3_of(corners);
    *normal = wh_normalize(
        wh_cross(wh_sub(wh_vec3_of(corners + 3), first), wh_sub(wh_vec3_of(corners + 6), first)));
    *normal = wh_scale(*normal, wh_dot(*normal, ray.direction) > 0 ? -1 : 1);
    *met = along(&ray, hit.distance);
    return true;
}

static bool meets_barrier(pull *self, wh_vec3 *met)
{
    enum { WIDENINGS = 6 };
    wh_body_state place = {0};
    if (!meets_free_plane(self, &place.position))
        return false;
    for (int i = 0; i < WIDENINGS; i++) {
        double reach = self->physics->body.radius * pow(3, i);
        wh_segment_scratch_find_near(&self->scratch, &place, reach);
        if (self->scratch.near.count == 0)
            continue;
        *met = wh_nearest_on(&self->scratch.near, place.position);
        if (wh_length(wh_sub(*met, place.position)) <= reach)
            return true;
    }
    return false;
}

/* How far the body can fall, up to `most`, before it touches anything. */
static double room_below(pull *self, const wh_body_state *state, double most)
{
    wh_segment_scratch_find_near(&self->scratch, state, most);
    for (size_t i = 0; i < self->scratch.near.count; i++) {
        wh_contact_point touch =
            wh_contact_point_of(&self->physics->body, state, &self->scratch.near.items[i]);
        double closing = wh_dot(touch.normal, up_of(self->physics));
        if (closing > 0.1)
            most = fmin(most, touch.gap / closing);
    }
    return most;
}

/* Lowers the body, as it is turned, onto whatever lies beneath. */
static bool settle(pull *self, wh_body_state *state)
{
    enum { MOST_STEPS = 200 };
    const wh_body *body = &self->physics->body;
    for (int i = 0; i < MOST_STEPS; i++) {
        double fall = room_below(self, state, 2 * body->radius);
        state->position = wh_sub(state->position, wh_scale(up_of(self->physics), fall));
        if (fabs(fall) < body->skin / 10)
            return true;
    }
    return false;
}

static bool find_ground(pull *self, wh_body_state *end)
{
    const wh_body *body = &self->physics->body;
    wh_vec3 met, normal = up_of(self->physics);
    if (body->planar ? !meets_free_plane(self, &met) : !meets_obstacle(self, &met, &normal))
        return false;
    end->position = wh_add(met, wh_scale(normal, body->radius * (body->planar ? 2 : 1.01)));
    return settle(self, end);
}

/* The least further turn that lays an edge of a polygon on the ground. */
static wh_quat laid_flat(const wh_physics_scene *physics, wh_quat turn)
{
    const wh_points *corners = &physics->body.corners;
    wh_vec3 up = up_of(physics), right = wh_cross(up, out_of_plane), lowest = {0, 0, 0};
    for (size_t i = 0; i < corners->count; i++) {
        wh_vec3 corner = wh_rotate(turn, corners->items[i]);
        lowest = wh_dot(corner, up) < wh_dot(lowest, up) ? corner : lowest;
    }
    double least = INFINITY;
    for (size_t i = 0; i < corners->count; i++) {
        wh_vec3 edge = wh_sub(wh_rotate(turn, corners->items[i]), lowest);
        double slope =
            wh_length(edge) > 0 ? atan(wh_dot(edge, up) / wh_dot(edge, right)) : INFINITY;
        least = fabs(slope) < fabs(least) ? slope : least;
    }
    return isfinite(least) ? wh_quat_mul(wh_quat_about(out_of_plane, -least), turn) : turn;
}

/* ---- The goals that follow. Where the pointer leads nowhere, each stays as it was. ---- */

static bool move_place(pull *self, wh_edit_session *edit)
{
    wh_body_state end = self->drag->end;
    bool found =
        self->drag->grounded ? find_ground(self, &end) : meets_free_plane(self, &end.position);
    return !found ||
           wh_edit_session_set_goal(edit, (wh_goal){.kind = WH_GOAL_LAND, .target = end.position});
}

static bool move_turn(pull *self, wh_edit_session *edit)
{
    const wh_dial *dial = &self->drag->dial;
    wh_body_state end = self->drag->end;
    wh_vec3 met;
    if (!meets_plane(&self->ray, dial->center, dial->axis, &met))
        return true;
    wh_vec3 arm = wh_sub(met, dial->center);
    double angle = atan2(wh_dot(wh_cross(dial->arm, arm), dial->axis), wh_dot(dial->arm, arm));
    end.turn = wh_quat_mul(wh_quat_about(dial->axis, angle), end.turn);
    wh_goal *face = wh_edit_session_goal(edit, WH_GOAL_UP, 0);
    if (face && wh_length(wh_cross(dial->axis, face->target)) > 1e-6)
        wh_edit_session_drop_goal(edit, face);

    wh_goal *place = wh_edit_session_goal(edit, WH_GOAL_LAND, 0);
    if (place) /* the body turns about its centre of mass, whichever point was to land */
        end.position = wh_sub(place->target, wh_rotate(self->drag->end.turn, place->on_body));
    if (self->drag->grounded && self->physics->body.planar) {
        wh_body_state lifted = end;
        lifted.turn = end.turn = laid_flat(self->physics, end.turn);
        lifted.position =
            wh_add(end.position, wh_scale(up_of(self->physics), self->physics->body.radius));
        end = settle(self, &lifted) ? lifted : end;
    }
    if (place)
        *place = (wh_goal){.kind = WH_GOAL_LAND, .target = end.position};
    return wh_edit_session_set_goal(edit, (wh_goal){.kind = WH_GOAL_TURN, .turn = end.turn});
}

static bool move_bounce(pull *self, wh_edit_session *edit)
{
    wh_goal goal = {.kind = WH_GOAL_HIT_POINT, .collision = self->drag->handle.index};
    wh_vec3 normal;
    bool found = self->physics->body.planar ? meets_barrier(self, &goal.target)
                                            : meets_obstacle(self, &goal.target, &normal);
    return !found || wh_edit_session_set_goal(edit, goal);
}

static bool move_waypoint(const pull *self, wh_edit_session *edit)
{
    wh_goal *goal = wh_handle_goal(edit, self->drag->handle);
    wh_vec3 met;
    if (goal && meets_free_plane(self, &met))
        goal->target = met;
    return true;
}

static bool move_velocity(const pull *self, wh_edit_session *edit)
{
    wh_throw_conditions conditions = wh_edit_session_conditions(edit);
    wh_vec3 met;
    if (!meets_free_plane(self, &met))
        return true;
    wh_vec3 arrow = wh_sub(met, edit->problem.start.position);
    conditions.velocity = wh_scale(
        self->physics->body.planar ? wh_across(arrow, out_of_plane) : arrow, 1 / arrow_seconds);
    return wh_edit_session_set_conditions(edit, conditions);
}

wh_handle_drag wh_handle_drag_begin(const wh_edit_session *edit, const wh_camera *camera,
                                    wh_handle handle, double x, double y)
{
    const wh_trajectory *path = &edit->attempt.path;
    return (wh_handle_drag){.handle = handle,
                            .x = x,
                            .y = y,
                            .grounded = ends_grounded(edit),
                            .end = *wh_trajectory_end(path),
                            .normal = handle.kind == WH_HANDLE_BOUNCE
                                          ? path->segments.items[handle.index].touch.normal
                                          : up_of(edit->problem.physics),
                            .dial = dial_of(edit, camera)};
}

/* A body on the ground is led by the point beneath it. */
static wh_vec3 anchor_of(const wh_handle_drag *drag, wh_physics_scene *physics)
{
    wh_ray down = {drag->handle.point, wh_scale(drag->normal, -1)};
    wh_mesh_hit hit;
    bool beneath = drag->handle.kind == WH_HANDLE_PLACE && drag->grounded &&
                   !physics->body.planar &&
                   wh_obstacles_cast(physics, down, 2 * physics->body.radius, &hit);
    return beneath ? along(&down, hit.distance) : drag->handle.point;
}

bool wh_handle_drag_move(wh_handle_drag *drag, wh_edit_session *edit, const wh_camera *camera,
                         double x, double y)
{
    if (!drag->begun && !wh_edit_session_begin(edit))
        return false;
    drag->begun = true;
    wh_physics_scene *physics = edit->problem.physics;
    pull self = {.drag = drag,
                 .physics = physics,
                 .camera = camera,
                 .anchor = anchor_of(drag, physics),
                 .scratch.physics = physics};
    double across, down;
    if (!wh_camera_project(camera, self.anchor, &across, &down))
        return true;
    self.ray = wh_camera_ray(camera, across + x - drag->x, down + y - drag->y);
    wh_handle_kind kind = drag->handle.kind;
    if (kind == WH_HANDLE_VELOCITY)
        return move_velocity(&self, edit);
    bool moved = kind == WH_HANDLE_PLACE    ? move_place(&self, edit)
                 : kind == WH_HANDLE_TURN   ? move_turn(&self, edit)
                 : kind == WH_HANDLE_BOUNCE ? move_bounce(&self, edit)
                                            : move_waypoint(&self, edit);
    if (self.scratch.out_of_memory)
        moved = wh_fail(&edit->failure, "out of memory");
    wh_segment_scratch_free(&self.scratch);
    return moved && wh_edit_session_follow(edit);
}
