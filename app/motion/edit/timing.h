/* timing.h - cuts, repeats, smooths and joins motions. Failures are the editor's. */
#ifndef WH_MOTION_EDIT_TIMING_H
#define WH_MOTION_EDIT_TIMING_H

#include "animation/spline.h"
#include "motion/edit/motion.h"

/* Whether it is the motion of a body, by its shape or its names, rather than of a plain thing. */
bool wh_motion_moves_limbs(wh_workspace *work, const wh_motion *motion);

/* For a body that is not recognised by its shape, as an animal's, these three go by names. */
const char *wh_named_joint(const wh_node *node);
bool wh_motion_names_limbs(const wh_motion *motion);
/* Whether a track carries a whole body over the ground. */
bool wh_track_travels(const wh_motion *motion, const wh_motion_track *track);

/* Around a change to keys alone, which can also be made to a motion that is enclosed in a PROTO. */
bool wh_motion_begin_keys(wh_workspace *work, wh_motion *motion);
void wh_motion_end_keys(wh_workspace *work, const wh_motion *motion);

/* Changes its curves, and none of its nodes. */
void wh_motion_stretch(wh_motion *motion, double duration);
void wh_motion_speed(wh_workspace *work, wh_motion *motion, double factor);
void wh_motion_cut(wh_workspace *work, wh_motion *motion, wh_time_span span);
void wh_motion_reverse(wh_workspace *work, wh_motion *motion);
void wh_motion_smooth(wh_workspace *work, wh_motion *motion, wh_spline_style style);

/* Has a motion blend its frames, with a warning if that is a change. */
void wh_motion_need_blending(wh_editor *editor, wh_motion *motion);

/* ---- repeating.c ---- */

/* Moves a path over the ground so that it begins where another ends. */
void wh_continue_path(wh_curve *path, const wh_curve *earlier);
/* A body that travels or turns goes on from where each cycle ends. */
void wh_motion_repeat(wh_workspace *work, wh_motion *motion, double cycles);

/* ---- joining.c: both take copies, and join the second into the first ---- */

#define WH_USUAL_BLEND 0.4 /* seconds */

void wh_motion_chain(wh_workspace *work, wh_motion *first, wh_motion *second, double blend);
/* Unless `whole`, a moving body keeps its legs. */
void wh_motion_layer(wh_workspace *work, wh_motion *base, wh_motion *layer, bool whole);

#endif
