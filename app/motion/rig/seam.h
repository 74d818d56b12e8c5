/* seam.h - has a humanoid pass from one motion into the next, or from its end into its start.
 * False if memory ran out. */
#ifndef WH_MOTION_RIG_SEAM_H
#define WH_MOTION_RIG_SEAM_H

#include "motion/rig/travel.h"

/* Makes `made`, which the caller frees either way, of the frames of both. The second, which has an
 * up of its own, goes on with the first's heading, floor and planted foot. The difference in pose
 * fades over `half` seconds on each side. */
WH_MUST_CHECK bool wh_join_samples(wh_rig rig, const wh_pose_samples *first,
                                   const wh_pose_samples *second, wh_vec3 second_up, double half,
                                   wh_pose_samples *made);

/* Has the last frame be the first again, but for the travel and turning of one who walks. */
WH_MUST_CHECK bool wh_close_samples(wh_rig rig, wh_pose_samples *samples);

#endif
