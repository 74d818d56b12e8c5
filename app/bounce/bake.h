/* bake.h - writes a world again, with ordinary keyframes on its body. */
#ifndef WH_BOUNCE_BAKE_H
#define WH_BOUNCE_BAKE_H

#include "bounce/family.h"

typedef struct {
    const wh_world *world;
    const wh_body_placement *placement;
    double mass;
    wh_family_plan family; /* it tells how many attempts there are */
    const char *output;
    const char *root; /* as for an export; may be NULL */
} wh_bake_plan;

/* Reads the world's file again as it is written, and saves it as `output`, in the format that its
 * name tells, with the problem and the first throw. The attempts play in turn, once from the first
 * frame and again on a click on the body. They replace an earlier result's for the same body; other
 * ROUTEs that moved the body are dropped with a warning. */
bool wh_bake(const wh_bake_plan *plan, const wh_throw_problem *problem, const wh_attempt *attempts,
             wh_reason *reason);
/* Keeps an earlier result from moving the body of this name. */
void wh_stop_baked_motion(wh_world *world, const char *name);

#endif
