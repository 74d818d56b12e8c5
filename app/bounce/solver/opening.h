/* opening.h - the way into a cup, a bin or a hole in which the body is to land. The misses outside
 * it tell nothing of that way, so the search aims at it first. */
#ifndef WH_BOUNCE_SOLVER_OPENING_H
#define WH_BOUNCE_SOLVER_OPENING_H

#include "bounce/solver/goal.h"

typedef struct {
    bool exists;
    wh_vec3 center;    /* at the rim, above the landing place */
    wh_vec3 across[2]; /* level, and as long as the body has room for */
    wh_vec3 up;
} wh_cup_opening;

wh_cup_opening wh_cup_opening_of(wh_physics_scene *physics, const wh_goals *goals);

#endif
