/* edit_session.h - a throw while it is being directed by hand: its goals change, and its path
 * follows.
 *
 * A change is wh_edit_session_begin(), any number of new goals each with wh_edit_session_follow(),
 * and then wh_edit_session_search(). The solver runs on a thread of its own, with its own copy of
 * the goals, and wh_edit_session_poll() takes its results. A call that fails says why in `failure`,
 * and leaves a whole attempt. */
#ifndef WH_BOUNCE_EDIT_EDIT_SESSION_H
#define WH_BOUNCE_EDIT_EDIT_SESSION_H

#include "bounce/edit/solver_run.h"
#include "bounce/solver/prediction.h"

/* What the user sets of the natural throw. */
typedef struct {
    double restitution, friction;
    wh_vec3 gravity, velocity;
} wh_throw_conditions;

typedef struct {
    wh_goals goals;
    unsigned freedom;
    wh_throw_conditions conditions;
    wh_attempt attempt; /* with no path */
} wh_edit_session_step;

typedef WH_LIST(wh_edit_session_step) wh_edit_session_steps;

typedef struct {
    wh_throw_problem problem;
    wh_attempt attempt;
    wh_trajectory natural;
    double
        time_limit; /* if above 0: the seconds after which a refinement settles for what it has */
    uint64_t revision; /* of the attempt and the problem */
    wh_edit_session_steps undo_steps, redo_steps;
    wh_reason failure;

    /* Each meets the goals by another sequence of collisions. There are none until a search ends.
     */
    wh_attempt solutions[WH_MOST_SOLUTIONS];
    size_t solution_count, chosen;

    /* How the goals have changed since the attempt was solved for `solved_goals`. */
    wh_goals solved_goals;
    wh_prediction prediction;
    wh_vec3 move, turn;

    bool refinement_due, search_due;
    wh_solver_run run;
} wh_edit_session;

/* Copies the problem and its attempt; only the physics scene must outlast the edit. Close it even
 * if this fails. */
bool wh_edit_session_open(wh_edit_session *edit, const wh_throw_problem *problem,
                          const wh_attempt *attempt, wh_reason *reason);
void wh_edit_session_close(wh_edit_session *edit);

/* Ends any search, and remembers the present for wh_edit_session_undo(). */
WH_MUST_CHECK bool wh_edit_session_begin(wh_edit_session *edit);
/* The goal that has no triangles replaces any other for the same thing. */
WH_MUST_CHECK bool wh_edit_session_set_goal(wh_edit_session *edit, wh_goal goal);
/* The goal of a kind, or NULL. Both kinds of hit are one, and are told apart by `collision`. */
wh_goal *wh_edit_session_goal(const wh_edit_session *edit, wh_goal_kind kind, size_t collision);
void wh_edit_session_drop_goal(wh_edit_session *edit, wh_goal *goal);
/* Predicts the path for the changed goals at once, and has the attempt refined behind. If that
 * misses or is noticeable, a search comes next. It never waits for the solver. */
WH_MUST_CHECK bool wh_edit_session_follow(wh_edit_session *edit);
/* A state of the attempt's path, as predicted for the present goals. */
wh_body_state wh_edit_session_predict(const wh_edit_session *edit, wh_body_state state);

static inline bool wh_edit_session_is_following(const wh_edit_session *edit)
{
    return edit->refinement_due || edit->run.task == WH_SOLVER_REFINES;
}

static inline bool wh_edit_session_is_searching(const wh_edit_session *edit)
{
    return edit->run.task >= WH_SOLVER_SEARCHES && !edit->run.cancelled;
}

wh_throw_conditions wh_edit_session_conditions(const wh_edit_session *edit);
/* Simulates the attempt under them at once, and then follows. They stay as they were if the body
 * would be wedged. */
WH_MUST_CHECK bool wh_edit_session_set_conditions(wh_edit_session *edit,
                                                  wh_throw_conditions conditions);

/* Once the path has followed, looks among other sequences of collisions: for other solutions, and
 * for a better attempt if this one misses or is noticeable. */
WH_MUST_CHECK bool wh_edit_session_search(wh_edit_session *edit);
/* Has an idle solver look only for other solutions, if the attempt is one. */
WH_MUST_CHECK bool wh_edit_session_list_solutions(wh_edit_session *edit);
/* Takes the solver's result if it has one, and gives it its next task. */
WH_MUST_CHECK bool wh_edit_session_poll(wh_edit_session *edit);
/* Waits until the path has followed the goals; a search may then be running. */
WH_MUST_CHECK bool wh_edit_session_catch_up(wh_edit_session *edit);
/* Waits until the solver has nothing left to do. */
WH_MUST_CHECK bool wh_edit_session_finish(wh_edit_session *edit);
/* Stops the solver, and drops what it has found. */
void wh_edit_session_cancel(wh_edit_session *edit);

/* Makes one of `solutions` the attempt, as one change that can be undone. */
WH_MUST_CHECK bool wh_edit_session_choose(wh_edit_session *edit, size_t index);
/* Removes a goal as one change that can be undone. */
WH_MUST_CHECK bool wh_edit_session_remove_goal(wh_edit_session *edit, size_t index);
/* Frees or pins what the solver may change, as one change that can be undone. */
WH_MUST_CHECK bool wh_edit_session_toggle_freedom(wh_edit_session *edit, unsigned freedom);
/* Brings back the exact attempt from before the last change; does nothing if there is none. */
WH_MUST_CHECK bool wh_edit_session_undo(wh_edit_session *edit);
/* Brings back the exact attempt that was last undone; does nothing if there is none. */
WH_MUST_CHECK bool wh_edit_session_redo(wh_edit_session *edit);

/* By how many metres the attempt misses one goal. */
double wh_edit_session_miss(const wh_edit_session *edit, const wh_goal *goal);

#endif
