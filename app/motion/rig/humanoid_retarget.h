/* humanoid_retarget.h - has one humanoid do what another does (doc/humanoids.md). */
#ifndef WH_MOTION_RIG_HUMANOID_RETARGET_H
#define WH_MOTION_RIG_HUMANOID_RETARGET_H

#include "motion/rig/humanoid.h"
#include "motion/rig/pairing.h"

typedef struct {
    const wh_skeleton *skeleton;
    const wh_humanoid *body;
} wh_rig;

/* Completes `pairs`, one for each bone of `to`: by roles, along spine and neck, and by equal names
 * outside the body proper. */
WH_MUST_CHECK bool wh_pair_humanoids(wh_rig from, wh_rig to, wh_bone_pair *pairs);

/* Whether a bone places the trunk, the head or a limb, so that its motion is carried over even if
 * nothing is paired with it. */
bool wh_shapes_body(wh_rig rig, int bone);

/* Makes `made`, which the caller frees either way. False if memory ran out. */
WH_MUST_CHECK bool wh_retarget_humanoid(wh_rig from, const wh_pose_samples *samples, wh_rig to,
                                        const wh_bone_pair *pairs, wh_pose_samples *made);

/* ---- footing.c ---- */

/* Holds each foot in one spot while it is planted, and low feet at their heights above the floor.
 * The pelvis does most of it, so that the legs keep their directions. Both arrays have all frames
 * of the left foot, and then of the right. False if memory ran out. */
WH_MUST_CHECK bool wh_keep_footing(wh_rig rig, wh_pose_samples *samples, const bool *planted,
                                   const double *heights);

#endif
