/* sampled_motion.h - a motion as poses of a model that it moves, and the way back to tracks.
 * Failures are the editor's. */
#ifndef WH_MOTION_EDIT_SAMPLED_MOTION_H
#define WH_MOTION_EDIT_SAMPLED_MOTION_H

#include "motion/edit/motion.h"
#include "motion/rig/humanoid_retarget.h"

/* As wh_workspace_model(), with each foot and hand at the end of its limb (rig/limb_ends.h). */
bool wh_posable_model(wh_workspace *work, wh_node *node, wh_skeleton *model);

/* The caller frees the samples either way. */
bool wh_sample_motion(wh_editor *editor, const wh_motion *motion, const wh_skeleton *skeleton,
                      wh_pose_samples *samples);
/* Samples a motion on a skeleton, and recognises the humanoid if it is one. The caller frees both
 * either way. */
bool wh_motion_humanoid(wh_editor *editor, const wh_motion *motion, const wh_skeleton *skeleton,
                        wh_pose_samples *samples, wh_humanoid *body);

/* Adds muted tracks for what differs from the rest pose. */
void wh_bake_new(wh_editor *editor, wh_motion *motion, const wh_skeleton *skeleton,
                 const wh_pose_samples *samples);
/* Replaces the tracks that differ from the samples. Returns whether there were any. */
bool wh_bake_changes(wh_editor *editor, wh_motion *motion, const wh_skeleton *skeleton,
                     const wh_pose_samples *samples);

typedef struct {
    wh_skeleton skeleton; /* with each `joint` as a humanoid's shape has it */
    wh_pose_samples samples;
    /* For what is no humanoid it has `up`, `forward`, and as `root` the outermost part that
     * travels, or -1. */
    wh_humanoid body;
} wh_sampled_motion;

typedef WH_LIST(wh_sampled_motion) wh_sampled_motions;

static inline wh_rig wh_rig_of(const wh_sampled_motion *sampled)
{
    return (wh_rig){&sampled->skeleton, &sampled->body};
}

/* The caller frees it either way. `model` may be NULL, which gives false and no error. */
bool wh_sample_on_model(wh_workspace *work, const wh_motion *motion, wh_node *model,
                        wh_sampled_motion *sampled);
void wh_sampled_motion_free(wh_sampled_motion *sampled);
/* One for each model that the motion moves, from the one that it first moved. */
wh_sampled_motions wh_sample_on_all_models(wh_workspace *work, const wh_motion *motion);
void wh_sampled_motions_free(wh_sampled_motions *all);

#endif
