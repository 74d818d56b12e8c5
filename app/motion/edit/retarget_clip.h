/* retarget_clip.h - carries an edited motion to another model, or to new constraints. */
#ifndef WH_MOTION_EDIT_RETARGET_CLIP_H
#define WH_MOTION_EDIT_RETARGET_CLIP_H

#include "motion/edit/sampled_motion.h"
#include "motion/rig/reach.h"

/* A part of the motion's model, and the part of the other that is to follow it. */
typedef struct {
    wh_node *from, *to;
} wh_node_pair;

typedef WH_LIST(wh_node_pair) wh_node_pairs;

/* The model that a motion is best copied from; NULL if it moves none. */
wh_node *wh_motion_source(wh_editor *editor, const wh_motion *motion);

/* As wh_posable_model(), with each `joint` as a humanoid's shape has it. */
bool wh_labelled_model(wh_workspace *work, wh_node *node, wh_skeleton *model);

/* Adds muted tracks for `model` to a motion that is open. False, with no error, if nothing of the
 * two models corresponds. */
bool wh_motion_retarget(wh_workspace *work, wh_motion *motion, wh_node *model,
                        const wh_node_pairs *map);

/* The same by copying the keys, for a humanoid and a model with just its bones, such as two
 * captures of one skeleton have. False, with no error, for any other two. */
bool wh_motion_give_to_twin(wh_workspace *work, wh_motion *motion, wh_node *model);

/* `reach.end` is a part of `model`. Returns how far that falls short. */
double wh_motion_reach(wh_editor *editor, wh_motion *motion, const wh_skeleton *model,
                       wh_reach reach);

#endif
