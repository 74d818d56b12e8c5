/* mirror.h - exchanges left and right in a motion. */
#ifndef WH_MOTION_RIG_MIRROR_H
#define WH_MOTION_RIG_MIRROR_H

#include "motion/rig/travel.h"

/* In what is no humanoid, parts that rest opposite each other are partners, and any other part
 * mirrors its own motion. False if memory ran out. */
WH_MUST_CHECK bool wh_mirror_samples(wh_rig rig, wh_pose_samples *samples);

#endif
