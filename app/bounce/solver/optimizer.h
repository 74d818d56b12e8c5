/* optimizer.h - finds the least noticeable throw that meets some goals. */
#ifndef WH_BOUNCE_SOLVER_OPTIMIZER_H
#define WH_BOUNCE_SOLVER_OPTIMIZER_H

#include "bounce/solver/problem.h"

/* Above this noticeability a viewer is likely to see the steering. */
#define WH_NOTICED 0.3

/* Start it zeroed. */
typedef struct {
    wh_throw throw;
    wh_trajectory path;
    bool reached;
    bool cut_short; /* by the time limit, or on request */
    double miss, noticeability;
    size_t worst_goal;
    double
        needed; /* if only the limit kept it from the goals: the noticeability they take; else 0 */
} wh_attempt;

/* Sets how the attempt's path meets the goals, and its noticeability. */
void wh_attempt_judge(wh_attempt *attempt, const wh_goals *goals);

/* Leaves the best throw found in `attempt`, whether or not it meets the goals. If `attempt` holds
 * an earlier result, that is the first guess. False only if nothing could be simulated. */
bool wh_optimize(const wh_throw_problem *problem, wh_attempt *attempt, wh_reason *reason);
/* As wh_optimize() for `attempts[0]`. Up to `*count` - 1 more follow it, from the least noticeable
 * on: each meets the goals by another sequence of collisions. Sets `*count` to how many there are
 * in all. */
bool wh_optimize_several(const wh_throw_problem *problem, wh_attempt *attempts, size_t *count,
                         wh_reason *reason);

/* One more thing to let the solver change, and what a short search then came to. */
typedef struct {
    unsigned freedom; /* 0 if none halved the noticeability, or brought it below WH_NOTICED */
    double noticeability;
} wh_advice;

wh_advice wh_advise(const wh_throw_problem *problem, const wh_attempt *attempt);

#endif
