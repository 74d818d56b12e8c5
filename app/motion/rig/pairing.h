/* pairing.h - which bone of one skeleton each bone of another follows. */
#ifndef WH_MOTION_RIG_PAIRING_H
#define WH_MOTION_RIG_PAIRING_H

#include "motion/rig/body.h"

typedef struct {
    int source;  /* -1 for none */
    bool unlike; /* the author paired it, or a bone above it, so the bodies may differ in kind */
    int rank;    /* in the author's list, whose first hips tell left from right */
} wh_bone_pair;

/* Completes `pairs`, one for each bone of `to`: by joint names, by equal names, and on down the
 * limbs below those that are there already. Returns how many there are in all. */
int wh_pair_bones(const wh_skeleton *from, const wh_skeleton *to, wh_bone_pair *pairs);

/* The bone of `from` that has this one's joint name, or else its name; -1 for none. */
int wh_namesake(const wh_skeleton *from, const wh_bone *bone);

/* Whether a bone turns or slides from its rest in any frame. */
bool wh_bone_ever_moves(const wh_skeleton *skeleton, const wh_pose_samples *samples, int bone);

#endif
