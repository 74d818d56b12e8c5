/* feet.h - finds when a foot is planted, and keeps it so. False if memory ran out. */
#ifndef WH_MOTION_RIG_FEET_H
#define WH_MOTION_RIG_FEET_H

#include "motion/rig/ik.h"

/* Sets where a bone is in each frame. */
void wh_bone_path(wh_pose *pose, const wh_pose_samples *samples, int bone, wh_vec3 *path);

/* Sets, for each frame, whether an ankle with this path is low and all but still. */
void wh_find_contacts(const wh_pose_samples *samples, const wh_vec3 *path, double leg_length,
                      bool *planted);

/* Sets how far a captured floor has drifted up in each frame, from the heights of the lower ankle
 * over its lowest. What rises by more than a fifth of a leg is stairs, and has no drift. */
void wh_find_drift(const wh_pose_samples *samples, const double *heights, double leg_length,
                   double *drift);

/* Holds a path in one spot wherever it is planted, and eases the change in and out between.
 * `scratch` is as long. */
void wh_hold_path(const wh_pose_samples *samples, const bool *planted, wh_vec3 *path,
                  wh_vec3 *scratch);

typedef struct {
    wh_limb leg;
    const bool *planted;   /* in each frame */
    const double *heights; /* of the ankle, where it is planted */
} wh_foot;

/* Puts each foot at its goals, which are all frames of one foot and then of the next. It lowers
 * `root` where a planted leg is too short. */
WH_MUST_CHECK bool wh_place_feet(wh_pose *pose, wh_pose_samples *samples, int root, wh_vec3 up,
                                 const wh_foot *feet, size_t count, const wh_vec3 *goals);
/* The same, to hold each foot in one spot while it is planted. */
WH_MUST_CHECK bool wh_plant_feet(wh_pose *pose, wh_pose_samples *samples, int root,
                                 const wh_foot *feet, size_t count);

#endif
