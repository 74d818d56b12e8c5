/* search.h - one seeded search among sequences of collisions. It depends on nothing but its plan.
 */
#ifndef WH_BOUNCE_SOLVER_SEARCH_H
#define WH_BOUNCE_SOLVER_SEARCH_H

#include "bounce/solver/trials.h"

/* A cost that is not worth lowering. */
#define WH_UNSEEN_COST (0.02 * 0.02)

typedef struct {
    uint64_t seed;
    const wh_guess *from; /* a guess to improve on, or NULL */
    uint64_t work;        /* about how much to do */
    double spread;        /* the typical size of a nudge to try */
    double weight;        /* the typical one of a metre's miss, against a nudge of 1 */
    bool aims;            /* whether it begins by aiming at an opening */
    bool descends;        /* whether it follows slopes as well */
} wh_search_plan;

typedef struct {
    wh_guess best;
    wh_guess promising; /* the best, if that meets the goals; else one both near and cheap */
    uint64_t sequence;  /* of the best's collisions */
    bool out_of_memory;
} wh_search_result;

wh_search_result wh_search_throws(wh_search_space *space, const wh_search_plan *plan);

/* A hash that tells apart paths whose first collisions differ in the side or the corner hit. */
uint64_t wh_collision_sequence(const wh_trajectory *path);

#endif
