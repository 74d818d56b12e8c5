/* solver_run.h - one task of the solver on a thread of its own, with its own copy of the goals. */
#ifndef WH_BOUNCE_EDIT_SOLVER_RUN_H
#define WH_BOUNCE_EDIT_SOLVER_RUN_H

#include "bounce/solver/optimizer.h"
#include "platform/thread.h"

enum { WH_MOST_SOLUTIONS = 4 };

typedef enum {
    WH_SOLVER_IDLE,
    WH_SOLVER_REFINES,
    WH_SOLVER_SEARCHES, /* and may replace an attempt that misses or is noticeable */
    WH_SOLVER_LISTS     /* the same search, only for other solutions */
} wh_solver_task;

/* Until `ended`, only the solver's thread touches `results`, `count`, `worked` and `failure`. */
typedef struct {
    wh_solver_task task;
    wh_throw_problem problem;
    wh_attempt results[WH_MOST_SOLUTIONS];
    size_t count;
    bool worked;
    wh_reason failure;
    wh_thread *thread;
    atomic_bool cancelled, ended;
    _Atomic double progress;
} wh_solver_run;

/* For a run that is zeroed or idle. The physics scene must not change until it is joined. */
bool wh_solver_run_start(wh_solver_run *run, wh_solver_task task, const wh_throw_problem *problem,
                         const wh_throw *first_guess, wh_reason *reason);
/* Waits for any task, and leaves the run idle. */
void wh_solver_run_join(wh_solver_run *run);
/* For a run that is idle. */
void wh_solver_run_free(wh_solver_run *run);

#endif
