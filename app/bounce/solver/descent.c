/* descent.c - least squares through MINPACK: the controls are small, and so, at a weight that
 * rises, are the misses. */
#include "bounce/solver/descent.h"

#include <cminpack.h>

typedef struct {
    wh_trials *trials;
    const wh_goals *goals;
    wh_descent plan;
    wh_controls open;
    bool has_slopes;
    uint64_t trial_work; /* of the longest trial */
} solver;

static bool must_stop(const solver *self)
{
    return wh_trials_must_stop(self->trials) || self->trials->path.scratch.work > self->plan.until;
}

static void fill_residuals(const solver *self, double *residuals)
{
    const wh_goals *goals = self->goals;
    const wh_trajectory *path = &self->trials->path;
    for (size_t i = 0; i < goals->count; i++) {
        wh_vec3 miss = {1e6, 1e6, 1e6};
        if (isfinite(self->trials->last.miss))
            miss = wh_goal_miss(&goals->items[i], &path->scratch,
                                &path->segments.items[wh_goal_segment(&goals->items[i], path)]);
        miss = wh_scale(miss, self->plan.weight);
        memcpy(residuals + 3 * i, &miss, sizeof miss);
    }
    memcpy(residuals + 3 * goals->count, self->trials->last.of + self->plan.first,
           self->open.count * sizeof *residuals);
}

static bool fill_slopes(solver *self, double *slopes, size_t rows)
{
    wh_trials *trials = self->trials;
    size_t count = self->open.count, misses = 3 * self->goals->count;
    memset(slopes, 0, rows * count * sizeof *slopes);
    if (!trials->has_path)
        return false;
    trials->path.scratch.out_of_memory |=
        !wh_sensitivities(&trials->throw, &trials->path, self->goals, &self->open, slopes, rows);
    trials->path.scratch.work += 8 * self->trial_work + count * count * count / 16;
    for (size_t i = 0; i < count; i++) {
        double *column = slopes + i * rows;
        for (size_t row = 0; row < misses; row++)
            column[row] = isfinite(column[row]) ? column[row] * self->plan.weight : 0;
        column[misses + i] = 1;
    }
    return true;
}

static int evaluate(void *context, int rows, int count, const double *values, double *residuals,
                    double *slopes, int stride, int request)
{
    enum { RESIDUALS = 1, STOP = -1 };
    solver *self = context;
    const wh_segment_scratch *scratch = &self->trials->path.scratch;
    (void)rows;
    wh_guess trial = self->trials->last;
    memcpy(trial.of + self->plan.first, values, (size_t)count * sizeof *values);
    uint64_t before = scratch->work;
    wh_trials_run(self->trials, trial.of);
    if (scratch->work - before > self->trial_work)
        self->trial_work = scratch->work - before;
    if (request == RESIDUALS)
        fill_residuals(self, residuals);
    else if (!fill_slopes(self, slopes, (size_t)stride))
        return STOP;
    /* One step is always tried, so that a drag gets on however slow the trials are. */
    self->has_slopes |= request != RESIDUALS;
    return scratch->out_of_memory || (request == RESIDUALS && self->has_slopes && must_stop(self))
               ? STOP
               : 0;
}

static void descend(solver *self, wh_guess *from)
{
    const double cost_tolerance = 1e-3, step_tolerance = 1e-6, first_reach = 1;
    enum { OWN_SCALES = 2, TRIALS_A_WEIGHT = 14 };
    size_t count = self->open.count, rows = 3 * self->goals->count + count;
    double *slopes = malloc((rows * (count + 2) + 5 * count) * sizeof *slopes);
    if (!slopes) {
        self->trials->path.scratch.out_of_memory = true;
        return;
    }
    double *residuals = slopes + rows * count, *long_work = residuals + rows,
           *scales = long_work + rows;
    double *work = scales + count;
    int pivots[WH_MOST_CONTROLS], trials, slope_trials;
    for (size_t i = 0; i < count; i++)
        scales[i] = 1;
    wh_trials_run(self->trials, from->of);
    lmder(evaluate, self, (int)rows, (int)count, from->of + self->plan.first, residuals, slopes,
          (int)rows, cost_tolerance, step_tolerance, 0, TRIALS_A_WEIGHT, scales, OWN_SCALES,
          first_reach, 0, &trials, &slope_trials, pivots, work, work + count, work + 2 * count,
          work + 3 * count, long_work);
    free(slopes);
    wh_trials_run(self->trials, from->of);
    *from = self->trials->last;
}

/* A light weight finds the valley and a heavy one its floor; a miss that stays is given up. */
void wh_descend(wh_trials *trials, wh_guess *guess, wh_descent descent)
{
    enum { WEIGHTS = 4 };
    if (descent.end <= descent.first)
        return;
    const wh_search_space *space = trials->space;
    solver self = {.trials = trials,
                   .goals = trials->goals,
                   .plan = descent,
                   .open = {space->controls.items + descent.first, descent.end - descent.first, 0}};
    wh_guess from = *guess;
    for (int i = 0; i < WEIGHTS && (i == 0 || !must_stop(&self)); i++, self.plan.weight *= 10) {
        double before = i > 0 ? from.miss : INFINITY;
        descend(&self, &from);
        if (from.miss < guess->miss)
            *guess = from;
        if (from.miss < WH_NEAR_ENOUGH / 10 || !(from.miss < 0.9 * before))
            return;
    }
}
