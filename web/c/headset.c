/* headset.c - places the room that a headset tracks in the world.
 *
 * The head drives the world's camera, so sensors see it. When the world moves the camera, by a
 * viewpoint, a wall or gravity, the room goes along. The room never tilts, which would be
 * sickening. */
#include "page.h"
#include "room.h"
#include "runtime/camera.h"
#include "runtime/navigation/navigator.h"

/* A model is shown this wide, this far ahead of the eyes and this far below them, in metres. */
static const double table_width = 0.7, table_distance = 0.8, table_drop = 0.3;
static const double turn_rate = 1.5; /* radians a second, of a model */

static struct {
    bool has_table;
    wh_vec3 table;     /* the middle of the model */
    wh_room_pose sent; /* to the world, as the camera's */
} visit;

static wh_room *const room = &wh_the_room;

static wh_quat about_up(double yaw)
{
    return wh_quat_about(WH_UP, yaw);
}

static double yaw_of(wh_quat orientation)
{
    wh_vec3 right = wh_rotate(orientation, WH_RIGHT);
    return atan2(-right.z, right.x);
}

static const wh_camera *camera(void)
{
    return wh_world_camera(wh_the_page.world->core);
}

static wh_navigator_state navigator(void)
{
    return wh_navigator_state_of(wh_the_page.world->core);
}

static void put_head_at(const double head[7], wh_vec3 position)
{
    room->origin = wh_add(room->origin, wh_sub(position, wh_room_to_world(head).position));
}

static void face_as_camera(const double head[7])
{
    room->turn =
        about_up(yaw_of(camera()->orientation) - yaw_of(wh_room_pose_of(head).orientation));
}

WH_EXPORT void wh_headset_begin(const double head[7])
{
    uint64_t triangles;
    double low[3], high[3];
    wh_vec3 eye = camera()->position;
    room->scale = 1;
    visit.has_table = navigator().navigation == WHIRL_NAVIGATE_EXAMINE &&
                      whirl_world_measure(wh_the_page.world, &triangles, low, high);
    if (visit.has_table) {
        wh_vec3 least = {low[0], low[1], low[2]}, most = {high[0], high[1], high[2]};
        wh_vec3 back = wh_rotate(about_up(yaw_of(camera()->orientation)),
                                 (wh_vec3){0, table_drop, table_distance});
        visit.table = wh_mix(least, most, 0.5);
        room->scale = fmax(wh_length(wh_sub(most, least)), 1e-9) / table_width;
        eye = wh_add(visit.table, wh_scale(back, room->scale));
    }
    face_as_camera(head);
    put_head_at(head, eye);
}

WH_EXPORT void wh_headset_turn(const double head[7], double radians)
{
    wh_room_turn(wh_room_to_world(head).position, radians);
}

/* Sideways turns the model, and ahead enlarges it. */
static void handle_model(double right, double ahead, double seconds)
{
    double shrink = exp(-ahead * seconds);
    wh_room_turn(visit.table, -right * turn_rate * seconds);
    room->origin = wh_mix(visit.table, room->origin, shrink);
    room->scale *= shrink;
}

WH_EXPORT void wh_headset_move(const double head[7], double right, double ahead, double seconds)
{
    wh_navigator_state state = navigator();
    if (visit.has_table != (state.navigation == WHIRL_NAVIGATE_EXAMINE))
        wh_headset_begin(head);
    if (visit.has_table)
        handle_model(right, ahead, seconds);
    /* A pose would end a flight or a fall. */
    if (state.is_moving) {
        visit.sent = (wh_room_pose){camera()->position, camera()->orientation};
        return;
    }
    wh_vec3 axis;
    visit.sent = wh_room_to_world(head);
    const wh_vec3 *at = &visit.sent.position;
    double angle = wh_quat_axis_angle(visit.sent.orientation, &axis);
    whirl_world_set_pose(wh_the_page.world,
                         &(whirl_pose){{at->x, at->y, at->z}, {axis.x, axis.y, axis.z, angle}});
    double stride = state.speed * seconds;
    if (state.navigation >= WHIRL_NAVIGATE_WALK && (right != 0 || ahead != 0))
        whirl_world_gesture(wh_the_page.world, WHIRL_GESTURE_MOVE, right * stride, 0,
                            ahead * stride);
}

WH_EXPORT void wh_headset_follow(const double head[7])
{
    const double unnoticed = 1e-6;
    wh_vec3 moved = wh_sub(camera()->position, visit.sent.position);
    double turned = yaw_of(camera()->orientation) - yaw_of(visit.sent.orientation);
    if (fabs(turned) > unnoticed)
        wh_headset_turn(head, turned);
    if (wh_length(moved) > unnoticed * room->scale)
        room->origin = wh_add(room->origin, moved);
}

static bool cast(const double hand[7], whirl_hit *hit)
{
    wh_room_pose from = wh_room_to_world(hand);
    wh_vec3 way = wh_rotate(from.orientation, WH_AHEAD);
    const double origin[3] = {from.position.x, from.position.y, from.position.z};
    const double direction[3] = {way.x, way.y, way.z};
    whirl_world_pointer_ray(wh_the_page.world, origin, direction);
    *hit = (whirl_hit){.size = sizeof *hit};
    return whirl_world_pick(wh_the_page.world, origin, direction, hit);
}

WH_EXPORT double wh_headset_aim(const double hand[7])
{
    whirl_hit hit;
    return cast(hand, &hit) ? hit.distance / room->scale : 0;
}

WH_EXPORT void wh_headset_teleport(const double hand[7])
{
    whirl_hit hit;
    wh_navigator_state state = navigator();
    if (state.navigation < WHIRL_NAVIGATE_WALK || !cast(hand, &hit))
        return;
    bool walks = state.navigation == WHIRL_NAVIGATE_WALK;
    wh_vec3 eye = {hit.point[0], hit.point[1] + state.avatar[1], hit.point[2]};
    wh_quat facing = walks ? about_up(yaw_of(visit.sent.orientation)) : visit.sent.orientation;
    wh_vec3 way = wh_rotate(wh_quat_inverse(facing), wh_sub(eye, visit.sent.position));
    whirl_world_gesture(wh_the_page.world, WHIRL_GESTURE_MOVE, way.x, walks ? 0 : way.y, -way.z);
}
