/* rounds.h - runs rounds of searches on several threads, until a throw is good enough for the work
 * that has been done. The searches of a round are independent and are merged in order, so the
 * result does not depend on the threads. */
#ifndef WH_BOUNCE_SOLVER_ROUNDS_H
#define WH_BOUNCE_SOLVER_ROUNDS_H

#include "bounce/solver/search.h"

typedef WH_LIST(wh_search_result) wh_search_results;

/* What the natural path tells of the problem. */
typedef struct {
    uint64_t work; /* of simulating it */
    double reach;  /* about how many metres nudges of 1 move its end */
} wh_problem_scale;

/* Appends each search's result, and improves `best`. It goes on for longer while fewer than
 * `sequences` different ones meet the goals. False if memory ran out. */
WH_MUST_CHECK bool wh_run_rounds(wh_search_space *space, wh_problem_scale scale, size_t sequences,
                                 wh_guess *best, wh_search_results *results);

#endif
