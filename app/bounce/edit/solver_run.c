#include "bounce/edit/solver_run.h"

static bool report_progress(void *user, double fraction)
{
    wh_solver_run *run = user;
    run->progress = fraction;
    return true;
}

static bool should_stop(void *user)
{
    const wh_solver_run *run = user;
    return run->cancelled;
}

static void solve(void *user)
{
    wh_solver_run *run = user;
    /* The solver reads only the throw of an earlier attempt, but knows one by its path. */
    wh_attempt *first = run->results;
    run->worked = (first->path.segments.count > 0 ||
                   wh_simulate(run->problem.physics, &first->throw, &first->path, &run->failure)) &&
                  wh_optimize_several(&run->problem, run->results, &run->count, &run->failure);
    run->ended = true;
}

bool wh_solver_run_start(wh_solver_run *run, wh_solver_task task, const wh_throw_problem *problem,
                         const wh_throw *first_guess, wh_reason *reason)
{
    wh_goals goals = run->problem.goals;
    run->problem = *problem;
    run->problem.goals = goals;
    run->problem.progress = report_progress;
    run->problem.should_stop = should_stop;
    run->problem.user = run;
    run->count = task == WH_SOLVER_REFINES ? 1 : WH_MOST_SOLUTIONS;
    run->results->throw = *first_guess;
    run->cancelled = false;
    run->ended = false;
    run->progress = 0;
    if (!wh_goals_copy(&run->problem.goals, &problem->goals))
        return wh_fail(reason, "out of memory");
    run->thread = wh_thread_start(solve, run);
    run->task = run->thread ? task : WH_SOLVER_IDLE;
    return run->thread || wh_fail(reason, "the solver's thread cannot be started");
}

void wh_solver_run_join(wh_solver_run *run)
{
    if (run->task != WH_SOLVER_IDLE)
        wh_thread_join(run->thread);
    run->task = WH_SOLVER_IDLE;
}

void wh_solver_run_free(wh_solver_run *run)
{
    wh_goals_free(&run->problem.goals);
    for (size_t i = 0; i < WH_MOST_SOLUTIONS; i++)
        wh_trajectory_free(&run->results[i].path);
}
