/* optimizer.c - refines the natural throw and any earlier one, and then searches for better. Each
 * trial is a true simulation, so every result is one. */
#include "bounce/solver/optimizer.h"

#include "bounce/solver/descent.h"
#include "bounce/solver/rounds.h"
#include "platform/clock.h"

enum { SPARE_SEGMENTS = 2 /* a change may add collisions, which should be nudged too */ };

typedef struct {
    wh_search_space space;
    wh_trials trials;
    wh_problem_scale scale;
    size_t nudged_segments; /* in a descent from the start */
    bool collides;          /* the natural path does */
    wh_search_results results;
} optimizer;

/* How many segments to nudge: those of the natural path but for the faint ones at its end. */
static size_t segments_to_nudge(const wh_throw_problem *problem, const wh_trajectory *natural)
{
    double strongest = 0;
    size_t count = 0;
    for (size_t i = 0; i < natural->segments.count && i < WH_NUDGED_SEGMENTS; i++) {
        double impulse = wh_length(natural->segments.items[i].impulse);
        strongest = fmax(strongest, impulse);
        count = impulse > 0.05 * strongest ? i + 1 : count;
    }
    for (size_t i = 0; i < problem->goals.count; i++)
        count = wh_max_size(count, problem->goals.items[i].collision);
    return wh_min_size(count + SPARE_SEGMENTS, WH_NUDGED_SEGMENTS);
}

static double reach_of(const wh_trajectory *natural)
{
    const wh_path_segment *segments = natural->segments.items;
    double squares = 0;
    for (size_t i = 1; i < natural->segments.count && i <= WH_NUDGED_SEGMENTS; i++)
        squares += pow(wh_length(segments[i - 1].impulse) *
                           fmin(1, segments[i].end.time - segments[i].start.time),
                       2);
    return squares > 0 ? fmax(sqrt(squares), natural->scratch.physics->body.radius) : 1;
}

static bool is_met(const optimizer *self)
{
    return self->trials.best.miss <= WH_MET;
}

/* Moving the settling is exact and takes one simulation. Slopes may find cheaper nudges, but in a
 * drag they are too slow for a body that slides on its corners. */
static void refine(optimizer *self, wh_guess from, double weight)
{
    wh_trials *trials = &self->trials;
    const wh_body *body = &self->space.problem->physics->body;
    wh_trials_run(trials, from.of);
    if (!trials->has_path)
        return;
    bool settles = body->corners.count > 1 &&
                   trials->path.segments.items[trials->path.segments.count - 1].slides;
    if (settles && isfinite(wh_trials_move_settling(trials)))
        return;
    wh_descend(
        trials, &from,
        (wh_descent){0, self->space.first_control[self->nudged_segments], weight, UINT64_MAX});
}

static bool solve(optimizer *self, const wh_throw *earlier, size_t sequences)
{
    const wh_throw_problem *problem = self->space.problem;
    wh_trials *trials = &self->trials;
    const wh_guess natural = {.miss = INFINITY};
    wh_trials_run(trials, natural.of);
    bool steers = self->collides || problem->freedom >= WH_CHEAT_FLIGHT;
    if ((is_met(self) && sequences == 1) || self->space.controls.count == 0 || !steers)
        return true;
    trials->gives_up = problem->searches > 0;
    if (earlier && !is_met(self))
        refine(self, wh_guess_of(&self->space, earlier), 100);
    if (!is_met(self) && !(earlier && wh_trials_must_stop(trials)))
        refine(self, natural, 10);
    trials->gives_up = false;
    return wh_run_rounds(&self->space, self->scale, sequences, &trials->best, &self->results);
}

/* Its noticeability, or 0 if it has no path. */
static double run_guess(optimizer *self, const wh_guess *guess)
{
    wh_trials *trials = &self->trials;
    wh_trials_run(trials, guess->of);
    return trials->has_path ? wh_noticeability(&trials->throw, &trials->path) : 0;
}

/* A freed start gives way further if the throw would be noticed, and as far as it must under a
 * limit. */
static bool solve_within_limit(optimizer *self, const wh_throw *earlier, size_t sequences)
{
    enum { LOOSENINGS = 3 };
    wh_search_space *space = &self->space;
    double limit = space->problem->most_noticeability;
    wh_throw stiffer;
    for (int i = 0;; i++) {
        self->results.count = 0;
        self->trials.best = (wh_guess){.miss = INFINITY};
        if (!wh_search_space_list_controls(space, pow(5, i)) || !solve(self, earlier, sequences))
            return false;
        wh_guess best = self->trials.best;
        if (i == LOOSENINGS || space->first_control[0] == 0 || wh_search_space_must_stop(space) ||
            run_guess(self, &best) <= (i == 0 ? fmin(limit, WH_NOTICED) : limit))
            return true;
        stiffer = self->trials.throw;
        earlier = &stiffer;
        wh_trajectory_cut(&self->trials.path, 0);
    }
}

void wh_attempt_judge(wh_attempt *attempt, const wh_goals *goals)
{
    attempt->miss = wh_goals_miss(goals, &attempt->path, &attempt->worst_goal);
    attempt->reached = attempt->miss <= WH_NEAR_ENOUGH;
    attempt->noticeability = wh_noticeability(&attempt->throw, &attempt->path);
}

/* Past the limit, the nudges shrink to it: the result then shows how near that comes. */
static bool fill_attempt(optimizer *self, wh_guess chosen, wh_attempt *attempt, wh_reason *reason)
{
    const wh_throw_problem *problem = self->space.problem;
    double noticeability = run_guess(self, &chosen), size = 0;
    attempt->needed = 0;
    if (noticeability > problem->most_noticeability) {
        attempt->needed = chosen.miss <= WH_NEAR_ENOUGH ? noticeability : 0;
        for (size_t i = self->space.first_control[0]; i < self->space.controls.count; i++)
            size += chosen.of[i] * chosen.of[i];
        for (size_t i = self->space.first_control[0]; i < self->space.controls.count; i++)
            chosen.of[i] *= problem->most_noticeability / sqrt(size) * (1 - 1e-9);
        run_guess(self, &chosen);
    }
    attempt->cut_short = self->space.stopped;
    attempt->throw = self->trials.throw;
    if (!wh_simulate(problem->physics, &attempt->throw, &attempt->path, reason))
        return false;
    wh_attempt_judge(attempt, &problem->goals);
    return true;
}

/* Strikes out the results with an attempt's sequence, and returns the best that is left. */
static const wh_guess *next_best(optimizer *self, uint64_t taken, uint64_t *sequence)
{
    const wh_guess *best = NULL;
    for (size_t i = 0; i < self->results.count; i++) {
        wh_search_result *result = &self->results.items[i];
        if (result->sequence == taken)
            result->best.miss = INFINITY;
        if (result->best.miss <= WH_MET && (!best || wh_guess_is_better(&result->best, best))) {
            best = &result->best;
            *sequence = result->sequence;
        }
    }
    return best;
}

static bool fill_attempts(optimizer *self, wh_attempt *attempts, size_t *count, wh_reason *reason)
{
    size_t wanted = *count;
    *count = 1;
    if (!fill_attempt(self, self->trials.best, attempts, reason))
        return false;
    for (uint64_t sequence = wh_collision_sequence(&attempts->path); *count < wanted;) {
        const wh_guess *next = next_best(self, sequence, &sequence);
        if (!next)
            break;
        if (!fill_attempt(self, *next, &attempts[*count], reason))
            return false;
        *count += attempts[*count].reached;
    }
    return true;
}

static double deadline_of(const wh_throw_problem *problem)
{
    return problem->time_limit > 0 ? wh_wall_seconds() + problem->time_limit : INFINITY;
}

bool wh_optimize_several(const wh_throw_problem *problem, wh_attempt *attempts, size_t *count,
                         wh_reason *reason)
{
    wh_throw earlier = attempts->throw;
    bool has_earlier = attempts->path.segments.count > 0;
    optimizer self = {.space = {.problem = problem, .deadline = deadline_of(problem)}};
    self.trials = wh_trials_begin(&self.space);
    wh_trajectory *natural = &self.trials.path;
    bool good =
        wh_simulate(problem->physics, &(wh_throw){.start = problem->start}, natural, reason);
    if (good) {
        self.scale = (wh_problem_scale){natural->scratch.work, reach_of(natural)};
        self.nudged_segments = segments_to_nudge(problem, natural);
        self.collides = natural->segments.count > 1;
        self.space.most_segments =
            wh_min_size(2000 + 10 * natural->segments.count, WH_MOST_SEGMENTS);
        if (problem->searches > 0) {
            self.space.barrier = wh_face_barrier_of(problem->physics, &problem->goals);
            self.space.opening = wh_cup_opening_of(problem->physics, &problem->goals);
        }
        good = (solve_within_limit(&self, has_earlier ? &earlier : NULL, *count) &&
                !natural->scratch.out_of_memory) ||
               wh_fail(reason, "out of memory");
    }
    good = good && fill_attempts(&self, attempts, count, reason);
    WH_LIST_FREE(self.space.controls);
    WH_LIST_FREE(self.results);
    wh_trajectory_free(&self.trials.path);
    return good;
}

bool wh_optimize(const wh_throw_problem *problem, wh_attempt *attempt, wh_reason *reason)
{
    return wh_optimize_several(problem, attempt, &(size_t){1}, reason);
}

wh_advice wh_advise(const wh_throw_problem *problem, const wh_attempt *attempt)
{
    enum { SHORT_SEARCH = 2 };
    static const unsigned freedoms[] = {WH_FREE_VELOCITY, WH_FREE_POSITION, WH_FREE_SPIN,
                                        WH_CHEAT_RESTITUTION};
    double deadline = deadline_of(problem);
    wh_advice advice = {0,
                        fmin(attempt->noticeability, fmax(attempt->noticeability / 2, WH_NOTICED))};
    for (size_t i = 0; i < WH_COUNT(freedoms) && wh_wall_seconds() < deadline; i++) {
        wh_throw_problem freer = *problem;
        freer.freedom |= freedoms[i];
        freer.searches = SHORT_SEARCH;
        freer.time_limit = fmax(deadline - wh_wall_seconds(), 1e-9);
        wh_attempt tried = {0};
        wh_reason reason;
        if (freer.freedom != problem->freedom && wh_optimize(&freer, &tried, &reason) &&
            tried.reached && tried.noticeability < advice.noticeability)
            advice = (wh_advice){freedoms[i], tried.noticeability};
        wh_trajectory_free(&tried.path);
        if (advice.freedom && advice.noticeability < WH_NOTICED)
            break;
    }
    return advice;
}
