#include "bounce/solver/trials.h"

#include "platform/clock.h"

static bool add_controls(wh_search_space *space, wh_control first, int count, bool angular)
{
    bool planar = space->problem->physics->body.planar && count == 3;
    for (int i = planar && angular ? 2 : 0; i < (planar && !angular ? 2 : count); i++)
        if (!WH_PUSH(space->controls, (wh_control){first.segment, first.part + i, first.unit}))
            return false;
    return true;
}

/* A change of the start's velocity by a fifth costs as much as a nudge of 0.1: it gives way
 * readily, but a lob stays a lob. */
bool wh_search_space_list_controls(wh_search_space *space, double looseness)
{
    const wh_throw_problem *problem = space->problem;
    const wh_body *body = &problem->physics->body;
    double speed = 2 * looseness * fmax(wh_length(problem->start.velocity), 1),
           in_flight = 1 / WH_FLIGHT_WEIGHT;
    const struct {
        unsigned freedom;
        int part, count;
        double unit;
        bool angular;
    } kinds[] = {
        {WH_FREE_POSITION, WH_SHIFT_POSITION, 3, speed / 2, false},
        {WH_FREE_VELOCITY, WH_SHIFT_VELOCITY, 3, speed, false},
        {WH_FREE_SPIN, WH_SHIFT_MOMENTUM, 3, speed * body->gyration, true},
        {WH_CHEAT_IMPULSES, WH_NUDGE_PUSH, 3, 1, false},
        {WH_CHEAT_IMPULSES, WH_NUDGE_TWIST, 3, 1, true},
        {WH_CHEAT_RESTITUTION, WH_NUDGE_RESTITUTION, 1, 1, false},
        {WH_CHEAT_FLIGHT, WH_NUDGE_GRAVITY, 3, in_flight, false},
        {WH_CHEAT_FLIGHT, WH_NUDGE_DRAG, 1, in_flight, false},
    };
    space->controls.count = 0;
    for (int segment = WH_AT_START; segment < WH_NUDGED_SEGMENTS; segment++) {
        for (size_t i = 0; i < WH_COUNT(kinds); i++)
            if (problem->freedom & kinds[i].freedom &&
                (segment == WH_AT_START) == (kinds[i].freedom >= WH_FREE_POSITION) &&
                !add_controls(space, (wh_control){segment, kinds[i].part, kinds[i].unit},
                              kinds[i].count, kinds[i].angular))
                return false;
        space->first_control[segment + 1] = space->controls.count;
    }
    return true;
}

bool wh_search_space_must_stop(wh_search_space *space)
{
    const wh_throw_problem *problem = space->problem;
    if ((isfinite(space->deadline) && wh_wall_seconds() > space->deadline) ||
        (problem->should_stop && problem->should_stop(problem->user)))
        space->stopped = true;
    return space->stopped;
}

wh_guess wh_guess_of(const wh_search_space *space, const wh_throw *throw)
{
    const wh_body_state *given = &space->problem->start;
    const wh_vec3 shifts[] = {wh_sub(throw->start.position, given->position),
                              {0, 0, 0},
                              wh_sub(throw->start.velocity, given->velocity),
                              wh_sub(throw->start.momentum, given->momentum)};
    wh_guess result = {.miss = INFINITY};
    for (size_t i = 0; i < space->controls.count; i++) {
        const wh_control *control = &space->controls.items[i];
        wh_vec3 shift = shifts[control->part / 3];
        const double parts[] = {shift.x, shift.y, shift.z};
        result.of[i] =
            (control->segment == WH_AT_START ? parts[control->part % 3]
                                             : throw->nudges[control->segment].of[control->part]) /
            control->unit;
    }
    return result;
}

double wh_guess_squares(const wh_search_space *space, const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < space->controls.count; i++)
        sum += values[i] * values[i];
    return sum;
}

/* One that only just meets its goals must be clearly cheaper. */
static double rank_of(const wh_guess *guess)
{
    return guess->cost * (guess->miss > WH_NEAR_ENOUGH / 2 ? 1.5 : 1);
}

bool wh_guess_is_better(const wh_guess *guess, const wh_guess *than)
{
    return guess->miss <= WH_MET && than->miss <= WH_MET ? rank_of(guess) < rank_of(than)
                                                         : guess->miss < than->miss;
}

wh_trials wh_trials_begin(wh_search_space *space)
{
    return (wh_trials){.space = space,
                       .goals = &space->problem->goals,
                       .path.scratch.physics = space->problem->physics,
                       .last.miss = INFINITY,
                       .best.miss = INFINITY};
}

bool wh_trials_must_stop(wh_trials *trials)
{
    return trials->path.scratch.out_of_memory || wh_search_space_must_stop(trials->space);
}

/* A freed start must stay in the open, and on its own side of every wall. */
static bool start_is_clear(wh_trials *self)
{
    wh_physics_scene *physics = self->space->problem->physics;
    wh_segment_scratch *scratch = &self->path.scratch;
    wh_body_state state = self->space->problem->start;
    wh_vec3 move = wh_sub(self->throw.start.position, state.position);
    int steps = (int)fmin(ceil(wh_length(move) / physics->body.radius), 1000);
    for (int step = 1; step <= steps; step++) {
        state.position =
            wh_add(self->space->problem->start.position, wh_scale(move, (double)step / steps));
        wh_segment_scratch_find_near(scratch, &state, 0);
        for (size_t i = 0; i < scratch->near.count; i++)
            if (wh_contact_point_of(&physics->body, &state, &scratch->near.items[i]).gap <
                -physics->body.skin / 2)
                return false;
    }
    return true;
}

/* Cuts the path to the segments that the values leave as they were. */
static void keep_shared_segments(wh_trials *self, const double *values)
{
    const wh_controls *controls = &self->space->controls;
    size_t same = 0;
    while (same < controls->count && values[same] == self->last.of[same])
        same++;
    if (same < controls->count) {
        int segment = controls->items[same].segment;
        wh_trajectory_cut(&self->path, segment == WH_AT_START ? 0 : (size_t)segment);
    }
}

static bool finish_path(wh_trials *self, size_t nudged_segments)
{
    wh_trajectory *path = &self->path;
    const wh_goals *goals = self->goals;
    size_t last = goals->count == 1 && goals->items->kind == WH_GOAL_DROP ? goals->items->collision
                                                                          : SIZE_MAX;
    while (!wh_trajectory_is_whole(path) && path->segments.count <= last) {
        size_t count = path->segments.count;
        if (count >= self->space->most_segments ||
            (self->gives_up && count > 0 && count >= nudged_segments &&
             wh_face_is_lost(&self->space->barrier, path)) ||
            !wh_trajectory_extend(path, &self->throw))
            return false;
    }
    return true;
}

void wh_trials_run(wh_trials *trials, const double *values)
{
    enum { WORK_OF_A_TRIAL = 100 };
    const double wildest = 10;
    const wh_search_space *space = trials->space;
    wh_guess *trial = &trials->last;
    keep_shared_segments(trials, values);
    memmove(trial->of, values, space->controls.count * sizeof *values);
    trials->throw = (wh_throw){.start = space->problem->start};
    int nudged_segments = 0;
    for (size_t i = 0; i < space->controls.count; i++) {
        if (values[i] == 0)
            continue;
        wh_control_apply(&space->controls.items[i], values[i], &trials->throw);
        nudged_segments = space->controls.items[i].segment + 1;
    }
    trial->cost = wh_guess_squares(space, values);
    trial->miss = INFINITY;
    trials->path.scratch.work += WORK_OF_A_TRIAL;
    trials->has_path = trial->cost < wildest * wildest && start_is_clear(trials) &&
                       finish_path(trials, (size_t)nudged_segments);
    if (!trials->has_path)
        return;
    trial->miss = wh_goals_miss(trials->goals, &trials->path, NULL);
    trial->cost += pow(wh_unnaturalness(&trials->path), 2);
    if (wh_guess_is_better(trial, &trials->best))
        trials->best = *trial;
}

static bool plan_move(const wh_trials *trials, wh_throw *moved)
{
    const wh_cup_opening *opening = &trials->space->opening;
    if (opening->exists && trials->space->problem->physics->body.corners.count == 1)
        return wh_stop_ball(&trials->path, trials->goals, 2 * wh_length(opening->across[0]), moved);
    return wh_move_settling(&trials->path, trials->goals, WH_MET, moved);
}

double wh_trials_move_settling(wh_trials *trials)
{
    const wh_search_space *space = trials->space;
    wh_throw moved = trials->throw;
    if (!trials->has_path || trials->last.miss < WH_NEAR_ENOUGH / 10 ||
        !(space->problem->freedom & WH_CHEAT_IMPULSES) || !plan_move(trials, &moved))
        return INFINITY;
    wh_guess guess = wh_guess_of(space, &moved);
    /* The start is as it was, and must stay so to the last bit. */
    memcpy(guess.of, trials->last.of, space->first_control[0] * sizeof *guess.of);
    double cost = wh_guess_squares(space, guess.of);
    if (trials->best.miss <= WH_MET && cost >= rank_of(&trials->best))
        return trials->failed_moves < 0 ? cost : INFINITY;
    wh_trials_run(trials, guess.of);
    trials->failed_moves += trials->last.miss <= WH_MET ? -1 : 1;
    return trials->last.miss <= WH_MET ? trials->last.cost : INFINITY;
}
