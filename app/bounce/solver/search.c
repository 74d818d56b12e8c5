/* search.c - a tumbling body magnifies an early change beyond any aiming, so the search goes
 * forward. It tries random nudges at one collision, keeps the best, and goes on to the next, where
 * the same nudges scatter the end less. A trial simulates only from the collision that it changes.
 */
#include "bounce/solver/search.h"

#include "base/random.h"
#include "bounce/solver/descent.h"

enum { WORK_OF_A_GUESS = 50 };

typedef struct {
    wh_trials trials;
    const wh_search_plan *plan;
    uint64_t random;
    double spread, weight;
    wh_guess kept;
    size_t kept_segments;
    double kept_moved; /* its cost with the settling moved to the goal, or INFINITY */
} search;

static double random_share(search *self)
{
    return 2 * wh_random(&self->random) - 1;
}

/* Evenly in its logarithm. */
static double random_between(search *self, double low, double high)
{
    return low * pow(high / low, wh_random(&self->random));
}

static double score_of(const search *self, const wh_guess *guess, double moved)
{
    return isfinite(moved) ? moved : guess->cost + pow(self->weight * guess->miss, 2);
}

static uint64_t work_done(const search *self)
{
    return self->trials.path.scratch.work;
}

static bool is_done(search *self)
{
    const wh_guess *best = &self->trials.best;
    return (best->miss <= WH_MET && best->cost < WH_UNSEEN_COST) ||
           wh_trials_must_stop(&self->trials);
}

static void try_guess(search *self, const wh_guess *guess)
{
    wh_trials *trials = &self->trials;
    wh_trials_run(trials, guess->of);
    wh_guess tried = trials->last;
    size_t segments = trials->path.segments.count;
    double moved = wh_trials_move_settling(trials);
    if (score_of(self, &tried, moved) < score_of(self, &self->kept, self->kept_moved)) {
        self->kept = tried;
        self->kept_segments = segments;
        self->kept_moved = moved;
    }
}

/* The start is changed along with the first segment. */
static size_t first_control(const search *self, size_t segment)
{
    return segment == 0
               ? 0
               : self->trials.space->first_control[wh_min_size(segment, WH_NUDGED_SEGMENTS)];
}

/* Either new nudges for a few segments, or the kept ones a little changed. */
static wh_guess vary(search *self, size_t segment)
{
    size_t first = first_control(self, segment),
           end = first_control(self, segment + 1 + (size_t)(3 * wh_random(&self->random)));
    wh_guess guess = self->kept;
    bool anew = wh_random(&self->random) < 0.5 || !isfinite(guess.miss);
    double size = self->spread * random_between(self, anew ? 0.2 : 0.01, 1);
    if (anew)
        memset(guess.of + first, 0, (WH_MOST_CONTROLS - first) * sizeof *guess.of);
    double shrinking = 1 - fmin(0.5, size / self->spread) * wh_random(&self->random);
    for (size_t i = first; i < end; i++)
        guess.of[i] =
            guess.of[i] * shrinking + random_share(self) * size * sqrt(3.0 / (double)(end - first));
    return guess;
}

static void scatter(search *self, size_t segment, uint64_t until)
{
    const wh_guess *best = &self->trials.best;
    do {
        wh_guess guess = vary(self, segment);
        self->trials.path.scratch.work += WORK_OF_A_GUESS;
        if (best->miss > WH_MET || wh_guess_squares(self->trials.space, guess.of) < best->cost)
            try_guess(self, &guess);
    } while (work_done(self) < until && !is_done(self));
}

static void descend(search *self, size_t segment, uint64_t work)
{
    enum { SEGMENTS = 5 };
    wh_guess guess = self->kept;
    if (!isfinite(guess.miss) || is_done(self))
        return;
    wh_descend(&self->trials, &guess,
               (wh_descent){first_control(self, segment), first_control(self, segment + SEGMENTS),
                            fmax(self->weight, 10), work_done(self) + work});
    try_guess(self, &guess);
}

static wh_vec3 point_in_opening(search *self)
{
    const wh_cup_opening *opening = &self->trials.space->opening;
    double lift = self->trials.space->problem->physics->body.radius * wh_random(&self->random);
    wh_vec3 point = wh_add(opening->center, wh_scale(opening->up, lift));
    for (int i = 0; i < 2; i++)
        point = wh_add(point, wh_scale(opening->across[i], 0.7 * random_share(self)));
    return point;
}

/* Drops the body into the opening from each flight in turn, and then from the cheaper ones again
 * and again, since it often bounces out. Returns the flight of the guess that is kept. */
static size_t aim_at_opening(search *self)
{
    enum { FLIGHTS = 8, MOST_WORK_OF_AN_AIM = 200000 };
    const double weight = 30, dearest = 4;
    wh_goal drop = {.kind = WH_GOAL_DROP};
    wh_trials aiming = wh_trials_begin(self->trials.space);
    aiming.goals = &(wh_goals){&drop, 1, 1};
    wh_guess aims[FLIGHTS] = {{.cost = 0}};
    double cheapest = INFINITY;
    size_t kept_flight = 0;
    for (size_t i = 0; (i < FLIGHTS || work_done(self) < self->plan->work / 2) && !is_done(self);
         i++) {
        size_t flight = drop.collision = i % FLIGHTS;
        wh_guess *aim = &aims[flight];
        self->trials.path.scratch.work += WORK_OF_A_GUESS;
        if (i >= FLIGHTS && aim->cost > dearest * cheapest)
            continue;
        /* An aim that failed may have been stopped by the outside of the cup. */
        for (size_t j = 0; aim->miss > WH_NEAR_ENOUGH && j < first_control(self, flight); j++)
            aim->of[j] = random_share(self) * self->spread / 4;
        drop.target = point_in_opening(self);
        aim->miss = INFINITY;
        aiming.path.scratch.work = 0;
        size_t end = self->trials.space->first_control[flight];
        wh_descend(&aiming, aim, (wh_descent){0, end, weight, MOST_WORK_OF_AN_AIM});
        self->trials.path.scratch.work += aiming.path.scratch.work;
        if (aim->miss > WH_NEAR_ENOUGH)
            continue;
        double before = self->kept.cost;
        try_guess(self, aim);
        kept_flight = self->kept.cost != before ? flight : kept_flight;
        if (self->trials.last.miss < 2 * wh_length(aiming.space->opening.across[0]))
            cheapest = fmin(cheapest, aim->cost);
    }
    self->trials.path.scratch.out_of_memory |= aiming.path.scratch.out_of_memory;
    wh_trajectory_free(&aiming.path);
    return kept_flight;
}

static void go_forward(search *self, size_t first)
{
    enum { STAGES = 16, STAGES_A_DESCENT = 4, MOST_IDLE_STAGES = 4 };
    const double weight_growth = 1.3;
    const wh_search_plan *plan = self->plan;
    const wh_guess *best = &self->trials.best;
    self->weight *= pow(weight_growth, (double)first);
    for (size_t segment = first, idle = 0;
         segment < WH_NUDGED_SEGMENTS && (segment == first || segment + 1 < self->kept_segments) &&
         idle < MOST_IDLE_STAGES &&
         first_control(self, segment) < self->trials.space->controls.count &&
         work_done(self) < 2 * plan->work && !is_done(self);
         segment++) {
        double before = best->miss <= WH_MET ? best->cost : INFINITY;
        scatter(self, segment,
                work_done(self) + plan->work / (segment == first ? 3 : 3 * STAGES / 2));
        if (plan->descends && (segment - first) % STAGES_A_DESCENT == 0)
            descend(self, segment, plan->work / 4);
        idle = best->cost > 0.95 * before ? idle + 1 : 0;
        self->weight *= weight_growth;
    }
}

/* A ball that was stopped by two bounces can be stopped more gently by several. */
static void spread_last_nudges(search *self)
{
    enum { SEGMENTS = 8 };
    const double weight = 100;
    const wh_search_space *space = self->trials.space;
    wh_guess guess = self->trials.best;
    size_t end = space->controls.count;
    while (end > 0 && guess.of[end - 1] == 0)
        end--;
    if (guess.miss > WH_MET || end == 0 || space->controls.items[end - 1].segment < 1 ||
        is_done(self))
        return;
    size_t segment = (size_t)space->controls.items[end - 1].segment - 1;
    wh_descend(&self->trials, &guess,
               (wh_descent){first_control(self, segment), first_control(self, segment + SEGMENTS),
                            weight, work_done(self) + self->plan->work / 2});
}

wh_search_result wh_search_throws(wh_search_space *space, const wh_search_plan *plan)
{
    search self = {.trials = wh_trials_begin(space),
                   .plan = plan,
                   .random = plan->seed,
                   .kept.miss = INFINITY,
                   .kept_moved = INFINITY};
    self.trials.gives_up = true;
    self.spread = plan->spread * random_between(&self, 0.4, 2.5);
    self.weight = plan->weight * random_between(&self, 0.3, 3);
    /* To lie just outside a cup is far from lying in it. */
    if (space->opening.exists)
        self.weight = fmax(self.weight, 0.2 / space->problem->physics->body.radius);
    try_guess(&self, plan->from ? plan->from : &(const wh_guess){.miss = INFINITY});
    size_t first = 0;
    if (plan->from) {
        double segments = fmin((double)self.kept_segments, WH_NUDGED_SEGMENTS);
        first = (size_t)(pow(wh_random(&self.random), 2) * 0.6 * segments);
    } else if (space->opening.exists && plan->aims) {
        first = aim_at_opening(&self);
    }
    go_forward(&self, first);
    if (space->opening.exists && space->problem->physics->body.corners.count == 1)
        spread_last_nudges(&self);
    wh_search_result result = {.best = self.trials.best, .promising = self.kept};
    if (result.best.miss <= WH_MET) {
        result.promising = result.best;
        wh_trials_run(&self.trials, result.best.of);
        result.sequence = wh_collision_sequence(&self.trials.path);
    }
    result.out_of_memory = self.trials.path.scratch.out_of_memory;
    wh_trajectory_free(&self.trials.path);
    return result;
}

static uint64_t hash_direction(uint64_t hash, wh_vec3 direction)
{
    const double parts[] = {direction.x, direction.y, direction.z};
    for (size_t i = 0; i < WH_COUNT(parts); i++)
        hash = hash * 1000003 + (uint64_t)lround(1.2 * parts[i] + 2);
    return hash;
}

uint64_t wh_collision_sequence(const wh_trajectory *path)
{
    enum { COMPARED = 6 };
    uint64_t hash = 1;
    for (size_t i = 0; i + 1 < path->segments.count && i < COMPARED; i++) {
        const wh_path_segment *segment = &path->segments.items[i];
        wh_vec3 arm = wh_normalize(wh_sub(segment->touch.point, segment->end.position));
        hash = hash_direction(hash, segment->touch.normal);
        if (path->scratch.physics->body.corners.count > 1)
            hash = hash_direction(hash, wh_rotate(wh_quat_inverse(segment->end.turn), arm));
    }
    return hash;
}
