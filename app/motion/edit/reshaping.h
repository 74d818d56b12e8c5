/* reshaping.h - mirrors a motion, takes its travel out, or makes a cycle of it, on every model that
 * it moves. Failures are the editor's. */
#ifndef WH_MOTION_EDIT_RESHAPING_H
#define WH_MOTION_EDIT_RESHAPING_H

#include "motion/edit/motion.h"

void wh_motion_mirror(wh_workspace *work, wh_motion *motion);
void wh_motion_keep_in_place(wh_workspace *work, wh_motion *motion);

/* ---- cycle.c ---- */

/* Keeps the best cycle, closes it, and has it loop. */
void wh_motion_loop(wh_workspace *work, wh_motion *motion);

#endif
