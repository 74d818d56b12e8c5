/* body.h - the small measures that the solvers of this folder share. +Y is up. */
#ifndef WH_MOTION_RIG_BODY_H
#define WH_MOTION_RIG_BODY_H

#include "animation/joint_names.h"
#include "animation/pose.h"

static inline wh_vec3 wh_horizontal(wh_vec3 v)
{
    return (wh_vec3){v.x, 0, v.z};
}

static inline wh_vec3 wh_nearest_axis(wh_vec3 v)
{
    double x = fabs(v.x), y = fabs(v.y), z = fabs(v.z);
    return y >= x && y >= z ? (wh_vec3){0, copysign(1, v.y), 0}
           : z >= x         ? (wh_vec3){0, 0, copysign(1, v.z)}
                            : (wh_vec3){copysign(1, v.x), 0, 0};
}

static inline double wh_cosine(wh_vec3 a, wh_vec3 b)
{
    return wh_dot(wh_normalize(a), wh_normalize(b));
}

static inline wh_vec3 wh_bone_offset(const wh_pose *pose, int from, int to)
{
    return wh_sub(wh_bone_position(pose, to), wh_bone_position(pose, from));
}

/* The turn about a unit axis that brings one direction nearest to another. */
static inline wh_quat wh_twist_between(wh_vec3 from, wh_vec3 to, wh_vec3 axis)
{
    return wh_quat_about(
        axis, atan2(wh_dot(wh_cross(from, to), axis), wh_dot(wh_across(from, axis), to)));
}

/* The turn that takes one direction to another, and a second as near to its own goal as it can. */
static inline wh_quat wh_swing_and_twist(wh_vec3 from, wh_vec3 from_side, wh_vec3 to,
                                         wh_vec3 to_side)
{
    wh_quat swing = wh_quat_between(from, to);
    return wh_quat_mul(wh_twist_between(wh_rotate(swing, from_side), to_side, wh_normalize(to)),
                       swing);
}

/* From 0 to 1 as `t` does, starting and ending at no speed. */
static inline double wh_ease(double t)
{
    return wh_hermite_at(wh_clamp(t, 0, 1)).chord;
}

#endif
