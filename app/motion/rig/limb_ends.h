/* limb_ends.h - feet and hands that hang from the root in their file, as IK controls do.
 *
 * The solvers need each at the end of its limb. So they get a skeleton in which it is, and poses
 * are converted on their way from tracks and back. False if memory ran out. */
#ifndef WH_MOTION_RIG_LIMB_ENDS_H
#define WH_MOTION_RIG_LIMB_ENDS_H

#include "motion/rig/body.h"

/* Makes each such foot or hand, known by its `joint`, a child of its knee or elbow, and sets its
 * `written_parent`. Bones change their indexes, and none its place in the world. */
WH_MUST_CHECK bool wh_attach_limb_ends(wh_skeleton *skeleton);

/* Has their poses be relative to their written parents, as in tracks; and the opposite. */
WH_MUST_CHECK bool wh_poses_to_written(const wh_skeleton *skeleton, wh_pose_samples *samples);
WH_MUST_CHECK bool wh_poses_from_written(const wh_skeleton *skeleton, wh_pose_samples *samples);

#endif
