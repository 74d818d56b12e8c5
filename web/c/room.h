/* room.h - where the room that a headset tracks lies in the world. The room has +Y up, and is in
 * metres. */
#ifndef WH_WEB_ROOM_H
#define WH_WEB_ROOM_H

#include "base/vector.h"

typedef struct {
    wh_vec3 position;
    wh_quat orientation;
} wh_room_pose;

typedef struct {
    wh_vec3 origin;
    wh_quat turn;
    double scale; /* the world's units in a metre */
} wh_room;

extern wh_room wh_the_room;

/* `numbers` is a position, then a quaternion. */
wh_room_pose wh_room_pose_of(const double numbers[7]);
wh_room_pose wh_room_to_world(const double numbers[7]);
/* Turns it about its own upright, through a point of the world. */
void wh_room_turn(wh_vec3 pivot, double radians);

#endif
