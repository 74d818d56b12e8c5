/* room.c - see room.h. */
#include "room.h"

#include "page.h"

wh_room wh_the_room;
static wh_room *const room = &wh_the_room;

wh_room_pose wh_room_pose_of(const double numbers[7])
{
    return (wh_room_pose){{numbers[0], numbers[1], numbers[2]},
                          {numbers[3], numbers[4], numbers[5], numbers[6]}};
}

wh_room_pose wh_room_to_world(const double numbers[7])
{
    wh_room_pose local = wh_room_pose_of(numbers);
    return (wh_room_pose){
        wh_add(room->origin, wh_scale(wh_rotate(room->turn, local.position), room->scale)),
        wh_quat_mul(room->turn, local.orientation)};
}

void wh_room_turn(wh_vec3 pivot, double radians)
{
    wh_quat turn = wh_quat_about(wh_rotate(room->turn, WH_UP), radians);
    room->origin = wh_add(pivot, wh_rotate(turn, wh_sub(room->origin, pivot)));
    room->turn = wh_quat_normalize(wh_quat_mul(turn, room->turn));
}

WH_EXPORT const double *wh_headset_view(const double eye[7])
{
    static double matrix[16] = {[15] = 1};
    wh_room_pose own = wh_room_to_world(eye);
    const wh_vec3 axes[3] = {WH_RIGHT, WH_UP, {0, 0, 1}};
    for (int row = 0; row < 3; row++) {
        wh_vec3 axis = wh_rotate(wh_quat_normalize(own.orientation), axes[row]);
        matrix[row] = axis.x;
        matrix[row + 4] = axis.y;
        matrix[row + 8] = axis.z;
        matrix[row + 12] = -wh_dot(axis, own.position);
    }
    return matrix;
}
