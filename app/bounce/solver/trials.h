/* trials.h - the numbers that the solver may change, and the simulation of a guess at them. */
#ifndef WH_BOUNCE_SOLVER_TRIALS_H
#define WH_BOUNCE_SOLVER_TRIALS_H

#include <stdatomic.h>

#include "bounce/solver/opening.h"
#include "bounce/solver/problem.h"
#include "bounce/solver/sensitivity.h"
#include "bounce/solver/settling.h"

enum { WH_MOST_CONTROLS = 9 + WH_NUDGED_SEGMENTS * WH_NUDGE_SIZE };

/* A miss that a trial may have and still meet its goals. */
#define WH_MET (0.9 * WH_NEAR_ENOUGH)

typedef struct {
    double of[WH_MOST_CONTROLS]; /* 1 is as noticeable as a whole impulse */
    double miss;                 /* INFINITY if it has no path */
    double cost;                 /* the squares of the values, and of what looks unnatural */
} wh_guess;

/* What all threads share. Only `stopped` changes. */
typedef struct {
    const wh_throw_problem *problem;
    wh_controls controls;
    size_t first_control[WH_NUDGED_SEGMENTS + 1]; /* of each segment; the start's come before */
    size_t most_segments;                         /* a trial with more is taken to be wedged */
    wh_face_barrier barrier;
    wh_cup_opening opening;
    double deadline; /* by the wall clock */
    atomic_bool stopped;
} wh_search_space;

/* Lists the controls. A freed start moves `looseness` times as readily as usual. False if memory
 * ran out. */
WH_MUST_CHECK bool wh_search_space_list_controls(wh_search_space *space, double looseness);
bool wh_search_space_must_stop(wh_search_space *space);

/* One thread's simulations. Free its path. */
typedef struct {
    wh_search_space *space;
    const wh_goals *goals; /* the problem's, or one WH_GOAL_DROP, up to which it then simulates */
    bool gives_up;         /* on a trial, once it can no longer end with the right side up */
    wh_throw throw;
    wh_trajectory path;
    wh_guess last, best;
    int failed_moves; /* of the settling, less those that worked */
    bool has_path;    /* whether `path` is the whole of `last` */
} wh_trials;

wh_trials wh_trials_begin(wh_search_space *space);
/* Simulates from where the values first differ from the last trial's. Leaves the result in `last`,
 * and remembers the best of all. */
void wh_trials_run(wh_trials *trials, const double *values);
/* If the last trial misses only its place on flat ground, runs it again with the settling moved
 * there, or with a ball in a cup stopped there, unless that would cost more than the best. Returns
 * the cost of meeting the goals so, or INFINITY. */
double wh_trials_move_settling(wh_trials *trials);
bool wh_trials_must_stop(wh_trials *trials);

wh_guess wh_guess_of(const wh_search_space *space, const wh_throw *throw);
double wh_guess_squares(const wh_search_space *space, const double *values);
/* One that meets the goals is better than one that does not; then the cheaper, or the nearer. */
bool wh_guess_is_better(const wh_guess *guess, const wh_guess *than);

#endif
