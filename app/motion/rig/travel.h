/* travel.h - where a body is on the floor and which way it heads, and changes to just that. */
#ifndef WH_MOTION_RIG_TRAVEL_H
#define WH_MOTION_RIG_TRAVEL_H

#include "motion/rig/humanoid_retarget.h"

/* Turns about the world's origin, and then shifts. */
typedef struct {
    wh_quat turn;
    wh_vec3 shift;
} wh_rigid_move;

static inline wh_vec3 wh_moved_point(wh_rigid_move move, wh_vec3 point)
{
    return wh_add(wh_rotate(move.turn, point), move.shift);
}

/* The move with this turn that takes one point to another. */
static inline wh_rigid_move wh_move_between(wh_quat turn, wh_vec3 from, wh_vec3 to)
{
    return (wh_rigid_move){turn, wh_sub(to, wh_rotate(turn, from))};
}

typedef struct {
    wh_vec3 position, heading;
} wh_placement;

/* These take any rig that has a `root` and an `up`, humanoid or not. */
wh_placement wh_placement_of(wh_rig rig, const wh_pose *pose);
void wh_move_body(wh_rig rig, wh_pose *pose, wh_rigid_move move);
/* The move over the floor from where the first frame is to where the last is. `pose` is scratch. */
wh_rigid_move wh_travel_of(wh_rig rig, wh_pose *pose, const wh_pose_samples *samples);
/* Keeps the body where it starts, with its sway. False if memory ran out. */
WH_MUST_CHECK bool wh_remove_travel(wh_rig rig, wh_pose_samples *samples);

#endif
