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

/* For two motions of one humanoid: cuts at most `trim` seconds off the first's end and off the
 * second's start, to where they are most alike. With 0 it only warns if they are out of step. */
void wh_motions_match_phase(wh_workspace *work, wh_motion *first, wh_motion *second, double trim);

#endif
