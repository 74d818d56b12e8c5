/* edit_session.c - the goals, the solver's runs and the history of a throw that is being directed.
 */
#include "bounce/edit/edit_session.h"

#include "bounce/solver/search.h"

static bool need(wh_edit_session *edit, bool enough)
{
    return enough || wh_fail(&edit->failure, "out of memory");
}

static void swap_attempts(wh_attempt *a, wh_attempt *b)
{
    wh_attempt kept = *a;
    *a = *b;
    *b = kept;
}

/* Gives `copy` the attempt's throw and a path of its own; after a failure it is as it was. */
static bool replay(wh_edit_session *edit, const wh_attempt *attempt, wh_attempt *copy)
{
    wh_attempt made = *attempt;
    made.path = (wh_trajectory){0};
    bool good = wh_simulate(edit->problem.physics, &made.throw, &made.path, &edit->failure);
    if (good)
        swap_attempts(&made, copy);
    wh_trajectory_free(&made.path);
    return good;
}

/* Only a goal that has moved since the attempt was solved is predicted, and only by that much, so
 * that the path to one out of reach does not jump back and forth. */
static void predict_goal(wh_edit_session *edit, size_t index)
{
    const wh_trajectory *path = &edit->attempt.path;
    const wh_goal *goal = &edit->problem.goals.items[index];
    const wh_goal *solved =
        index < edit->solved_goals.count ? &edit->solved_goals.items[index] : NULL;
    solved = solved && solved->kind == goal->kind ? solved : NULL;
    size_t segment = wh_goal_segment(goal, path);
    wh_vec3 change = {0, 0, 0};
    if (goal->kind == WH_GOAL_TURN) {
        wh_quat from = solved ? solved->turn : wh_trajectory_end(path)->turn;
        change = wh_turn_vector(wh_quat_mul(goal->turn, wh_quat_inverse(from)));
    } else if (wh_goal_has_place(goal)) {
        const wh_path_segment *judged = &path->segments.items[segment];
        if (solved)
            change = wh_goal_miss(solved, &path->scratch, judged);
        change = wh_sub(change, wh_goal_miss(goal, &path->scratch, judged));
    }
    if (wh_length(change) < 1e-9)
        return;
    *(goal->kind == WH_GOAL_TURN ? &edit->turn : &edit->move) = change;
    edit->prediction = wh_predict(path, &edit->problem.goals, segment);
}

/* After any change of the attempt or the goals. */
static void update(wh_edit_session *edit)
{
    wh_attempt_judge(&edit->attempt, &edit->problem.goals);
    edit->prediction.count = 0;
    edit->move = edit->turn = (wh_vec3){0, 0, 0};
    for (size_t i = 0; edit->refinement_due && i < edit->problem.goals.count; i++)
        predict_goal(edit, i);
    edit->revision++;
}

wh_body_state wh_edit_session_predict(const wh_edit_session *edit, wh_body_state state)
{
    return edit->prediction.count > 0
               ? wh_predicted_state(&edit->prediction, state, edit->move, edit->turn)
               : state;
}

wh_throw_conditions wh_edit_session_conditions(const wh_edit_session *edit)
{
    const wh_physics_scene *physics = edit->problem.physics;
    return (wh_throw_conditions){physics->restitution, physics->friction, physics->air.gravity,
                                 edit->problem.start.velocity};
}

static void put_conditions(wh_edit_session *edit, wh_throw_conditions conditions)
{
    edit->problem.physics->restitution = conditions.restitution;
    edit->problem.physics->friction = conditions.friction;
    edit->problem.physics->air.gravity = conditions.gravity;
    edit->problem.start.velocity = conditions.velocity;
}

/* Replaces the attempt and the natural path, or else nothing. The solver must be idle. */
static bool simulate_under(wh_edit_session *edit, wh_throw_conditions conditions,
                           const wh_attempt *attempt)
{
    wh_throw_conditions before = wh_edit_session_conditions(edit);
    put_conditions(edit, conditions);
    wh_attempt natural = {.throw.start = edit->problem.start};
    bool good = replay(edit, &natural, &natural) && replay(edit, attempt, &edit->attempt);
    wh_trajectory_free(good ? &edit->natural : &natural.path);
    if (good)
        edit->natural = natural.path;
    else
        put_conditions(edit, before);
    return good;
}

bool wh_edit_session_open(wh_edit_session *edit, const wh_throw_problem *problem,
                          const wh_attempt *attempt, wh_reason *reason)
{
    *edit = (wh_edit_session){.problem = *problem, .revision = 1};
    edit->problem.goals = (wh_goals){0};
    bool good = need(edit, wh_goals_copy(&edit->problem.goals, &problem->goals)) &&
                simulate_under(edit, wh_edit_session_conditions(edit), attempt);
    return good || wh_fail(reason, "%s", edit->failure.text);
}

static void forget(wh_edit_session_steps *steps)
{
    for (size_t i = 0; i < steps->count; i++)
        wh_goals_free(&steps->items[i].goals);
    WH_LIST_FREE(*steps);
}

void wh_edit_session_close(wh_edit_session *edit)
{
    wh_edit_session_cancel(edit);
    forget(&edit->undo_steps);
    forget(&edit->redo_steps);
    wh_goals_free(&edit->problem.goals);
    wh_goals_free(&edit->solved_goals);
    wh_solver_run_free(&edit->run);
    wh_trajectory_free(&edit->attempt.path);
    wh_trajectory_free(&edit->natural);
    for (size_t i = 0; i < WH_MOST_SOLUTIONS; i++)
        wh_trajectory_free(&edit->solutions[i].path);
}

/* ---- Goals ---- */

wh_goal *wh_edit_session_goal(const wh_edit_session *edit, wh_goal_kind kind, size_t collision)
{
    for (size_t i = 0; i < edit->problem.goals.count; i++) {
        wh_goal *goal = &edit->problem.goals.items[i];
        if (wh_goal_kind_is_hit(kind)
                ? wh_goal_kind_is_hit(goal->kind) && goal->collision == collision
                : goal->kind == kind)
            return goal;
    }
    return NULL;
}

bool wh_edit_session_set_goal(wh_edit_session *edit, wh_goal goal)
{
    wh_goal *old = wh_edit_session_goal(edit, goal.kind, goal.collision);
    if (!old)
        return need(edit, WH_PUSH(edit->problem.goals, goal));
    WH_LIST_FREE(old->triangles);
    *old = goal;
    return true;
}

void wh_edit_session_drop_goal(wh_edit_session *edit, wh_goal *goal)
{
    wh_goals *goals = &edit->problem.goals;
    wh_goals_free(&edit->solved_goals); /* which are matched by their place in the list */
    WH_LIST_FREE(goal->triangles);
    goals->count--;
    memmove(goal, goal + 1, (size_t)(goals->items + goals->count - goal) * sizeof *goal);
}

double wh_edit_session_miss(const wh_edit_session *edit, const wh_goal *goal)
{
    const wh_trajectory *path = &edit->attempt.path;
    return wh_length(
        wh_goal_miss(goal, &path->scratch, &path->segments.items[wh_goal_segment(goal, path)]));
}

/* ---- Solving ---- */

static bool start_solver(wh_edit_session *edit, wh_solver_task task)
{
    wh_throw_problem problem = edit->problem;
    if (task == WH_SOLVER_REFINES) {
        problem.searches = 0;
        problem.time_limit = edit->time_limit;
    }
    return wh_solver_run_start(&edit->run, task, &problem, &edit->attempt.throw, &edit->failure);
}

static bool start_next_task(wh_edit_session *edit)
{
    bool refines = edit->refinement_due;
    if (edit->run.task != WH_SOLVER_IDLE || !(refines || edit->search_due))
        return true;
    *(refines ? &edit->refinement_due : &edit->search_due) = false;
    return refines ? start_solver(edit, WH_SOLVER_REFINES)
                   : edit->problem.goals.count == 0 || start_solver(edit, WH_SOLVER_SEARCHES);
}

static bool needs_search(const wh_attempt *attempt)
{
    return !attempt->reached || attempt->noticeability > WH_NOTICED;
}

static bool is_better(const wh_attempt *attempt, const wh_attempt *than)
{
    return attempt->reached && than->reached ? attempt->noticeability < than->noticeability
                                             : attempt->miss < than->miss;
}

/* The attempt comes first, and then the results with other sequences. */
static bool take_solutions(wh_edit_session *edit, size_t first_result)
{
    edit->solution_count = edit->chosen = 0;
    if (edit->attempt.reached && !replay(edit, &edit->attempt, edit->solutions))
        return false;
    edit->solution_count = edit->attempt.reached;
    uint64_t own = wh_collision_sequence(&edit->attempt.path);
    for (size_t i = first_result; i < edit->run.count; i++) {
        wh_attempt *result = &edit->run.results[i];
        if (edit->attempt.reached && edit->solution_count < WH_MOST_SOLUTIONS && result->reached &&
            (wh_collision_sequence(&result->path) != own ||
             result->noticeability < edit->attempt.noticeability / 2))
            swap_attempts(result, &edit->solutions[edit->solution_count++]);
    }
    return true;
}

/* Waits for the solver's task. */
static bool take_result(wh_edit_session *edit)
{
    wh_solver_run *run = &edit->run;
    wh_solver_task task = run->task;
    wh_solver_run_join(run);
    if (run->cancelled)
        return true;
    if (!run->worked) {
        update(edit);
        return wh_fail(&edit->failure, "%s", run->failure.text);
    }
    bool adopts =
        task == WH_SOLVER_REFINES || (task == WH_SOLVER_SEARCHES && needs_search(&edit->attempt) &&
                                      is_better(run->results, &edit->attempt));
    if (adopts) {
        swap_attempts(run->results, &edit->attempt);
        wh_goals_free(&edit->solved_goals);
        edit->solved_goals = run->problem.goals;
        run->problem.goals = (wh_goals){0};
        update(edit);
    }
    if (task != WH_SOLVER_REFINES)
        return take_solutions(edit, adopts);
    edit->search_due |= !edit->refinement_due && needs_search(&edit->attempt);
    return true;
}

static bool wait_for_task(wh_edit_session *edit)
{
    return (edit->run.task == WH_SOLVER_IDLE || take_result(edit)) && start_next_task(edit);
}

bool wh_edit_session_poll(wh_edit_session *edit)
{
    return !edit->run.ended || wait_for_task(edit);
}

bool wh_edit_session_catch_up(wh_edit_session *edit)
{
    while (wh_edit_session_is_following(edit))
        if (!wait_for_task(edit))
            return false;
    return true;
}

bool wh_edit_session_finish(wh_edit_session *edit)
{
    while (edit->run.task != WH_SOLVER_IDLE)
        if (!wait_for_task(edit))
            return false;
    return true;
}

void wh_edit_session_cancel(wh_edit_session *edit)
{
    edit->run.cancelled = true;
    edit->refinement_due = edit->search_due = false;
    edit->prediction.count = 0;
    wh_solver_run_join(&edit->run);
}

bool wh_edit_session_follow(wh_edit_session *edit)
{
    if (edit->run.task >= WH_SOLVER_SEARCHES)
        edit->run.cancelled = true;
    edit->refinement_due = true;
    edit->search_due = false;
    edit->solution_count = 0;
    update(edit);
    return start_next_task(edit);
}

bool wh_edit_session_search(wh_edit_session *edit)
{
    edit->search_due = !wh_edit_session_is_searching(edit);
    return start_next_task(edit);
}

bool wh_edit_session_list_solutions(wh_edit_session *edit)
{
    return edit->problem.goals.count == 0 || !edit->attempt.reached ||
           start_solver(edit, WH_SOLVER_LISTS);
}

bool wh_edit_session_set_conditions(wh_edit_session *edit, wh_throw_conditions conditions)
{
    wh_edit_session_cancel(edit); /* the solver reads the physics scene */
    wh_attempt moved = edit->attempt;
    moved.throw.start.velocity = wh_add(
        conditions.velocity, wh_sub(moved.throw.start.velocity, edit->problem.start.velocity));
    return simulate_under(edit, conditions, &moved) && wh_edit_session_follow(edit);
}

/* ---- History ---- */

/* Leaves the solver idle, and the attempt solved for the present goals. */
static bool remember(wh_edit_session *edit, wh_edit_session_steps *steps)
{
    if (!wh_edit_session_catch_up(edit))
        return false;
    wh_edit_session_cancel(edit);
    wh_edit_session_step step = {.freedom = edit->problem.freedom,
                                 .conditions = wh_edit_session_conditions(edit),
                                 .attempt = edit->attempt};
    step.attempt.path = (wh_trajectory){0};
    if (!need(edit, WH_RESERVE(*steps, steps->count + 1) &&
                        wh_goals_copy(&edit->solved_goals, &edit->problem.goals) &&
                        wh_goals_copy(&step.goals, &edit->problem.goals)))
        return false;
    steps->items[steps->count++] = step;
    return true;
}

bool wh_edit_session_begin(wh_edit_session *edit)
{
    forget(&edit->redo_steps);
    return remember(edit, &edit->undo_steps);
}

static bool step_through_history(wh_edit_session *edit, wh_edit_session_steps *from,
                                 wh_edit_session_steps *to)
{
    if (from->count == 0)
        return true;
    const wh_edit_session_step *step = &from->items[from->count - 1];
    if (!remember(edit, to) || !simulate_under(edit, step->conditions, &step->attempt))
        return false;
    wh_goals_free(&edit->problem.goals);
    edit->problem.goals = step->goals;
    edit->problem.freedom = step->freedom;
    from->count--;
    edit->solution_count = 0;
    update(edit);
    return wh_edit_session_list_solutions(edit);
}

bool wh_edit_session_choose(wh_edit_session *edit, size_t index)
{
    if (!wh_edit_session_begin(edit) || !replay(edit, &edit->solutions[index], &edit->attempt))
        return false;
    edit->chosen = index;
    update(edit);
    return true;
}

bool wh_edit_session_undo(wh_edit_session *edit)
{
    return step_through_history(edit, &edit->undo_steps, &edit->redo_steps);
}

bool wh_edit_session_redo(wh_edit_session *edit)
{
    return step_through_history(edit, &edit->redo_steps, &edit->undo_steps);
}

bool wh_edit_session_remove_goal(wh_edit_session *edit, size_t index)
{
    if (!wh_edit_session_begin(edit))
        return false;
    wh_edit_session_drop_goal(edit, &edit->problem.goals.items[index]);
    return wh_edit_session_follow(edit) && wh_edit_session_search(edit);
}

bool wh_edit_session_toggle_freedom(wh_edit_session *edit, unsigned freedom)
{
    if (!wh_edit_session_begin(edit))
        return false;
    edit->problem.freedom ^= freedom;
    return wh_edit_session_follow(edit) && wh_edit_session_search(edit);
}
