/* descent.h - follows the slopes from a guess to the nearest throw that meets the goals. */
#ifndef WH_BOUNCE_SOLVER_DESCENT_H
#define WH_BOUNCE_SOLVER_DESCENT_H

#include "bounce/solver/trials.h"

typedef struct {
    size_t first, end; /* the controls that may change */
    double weight;     /* of a metre's miss, at first */
    uint64_t until;    /* the work of the trials at which to stop */
} wh_descent;

/* Replaces the guess by any that misses less. */
void wh_descend(wh_trials *trials, wh_guess *guess, wh_descent descent);

#endif
