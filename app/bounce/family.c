#include "bounce/family.h"

/* Where member `index`, from 1, lies from the first. In the plane the ring is a line. */
static wh_vec3 offset_of(const wh_physics_scene *physics, const wh_family_plan *plan, size_t index)
{
    wh_vec3 up = wh_length(physics->air.gravity) > 0 ? wh_normalize(physics->air.gravity)
                                                     : (wh_vec3){0, 1, 0};
    if (physics->body.planar) {
        size_t rank = (index + 1) / 2, ranks = plan->count / 2;
        return wh_scale(wh_cross(up, (wh_vec3){0, 0, 1}),
                        plan->spread * (index % 2 ? 1 : -1) * (double)rank / (double)ranks);
    }
    wh_quat around = wh_quat_about(up, 2 * WH_PI * (double)index / (double)(plan->count - 1));
    return wh_scale(wh_rotate(around, wh_perpendicular(up)), plan->spread);
}

/* A member from another place is aimed anew, and is moved in until it starts in the open. */
static bool move_start(wh_world *world, const wh_body_placement *placement,
                       wh_throw_problem *member, wh_vec3 offset, wh_reason *reason)
{
    enum { TRIES = 8 };
    member->freedom |= WH_FREE_VELOCITY;
    for (int i = TRIES; i > 0; i--) {
        wh_vec3 position = wh_add(member->start.position, wh_scale(offset, (double)i / TRIES));
        if (wh_check_start(world, member->physics, placement, position, reason)) {
            member->start.position = position;
            return true;
        }
    }
    return wh_fail(reason, "a throw of the family has no room to start; give a smaller --spread");
}

/* The goals of a member are the problem's, with a landing of its own if it needs one. */
static bool set_goals(const wh_throw_problem *problem, const wh_goal *landing, wh_goals *goals)
{
    goals->count = 0;
    for (size_t i = 0; i < problem->goals.count; i++)
        if ((!landing || problem->goals.items[i].kind != WH_GOAL_LAND) &&
            !WH_PUSH(*goals, problem->goals.items[i]))
            return false;
    return !landing || WH_PUSH(*goals, *landing);
}

bool wh_family_optimize(wh_world *world, const wh_body_placement *placement,
                        const wh_throw_problem *problem, const wh_family_plan *plan,
                        wh_attempt *attempts, wh_reason *reason)
{
    wh_throw_problem first = *problem;
    first.time_limit /= (double)plan->count;
    if (!wh_optimize(&first, &attempts[0], reason))
        return false;
    wh_vec3 end = wh_place_in(placement, wh_trajectory_end(&attempts[0].path));
    wh_goals goals = {0};
    bool good = true;
    for (size_t i = 1; good && i < plan->count; i++) {
        wh_throw_problem member = first;
        wh_vec3 offset = offset_of(problem->physics, plan, i);
        wh_goal landing = wh_goal_to_land(placement, plan->share_start ? wh_add(end, offset) : end);
        bool lands = plan->share_start || problem->goals.count == 0;
        good =
            set_goals(problem, lands ? &landing : NULL, &goals) || wh_fail(reason, "out of memory");
        member.goals = goals;
        member.start = attempts[0].throw.start;
        good = good &&
               (plan->share_start || move_start(world, placement, &member, offset, reason)) &&
               wh_optimize(&member, &attempts[i], reason);
    }
    WH_LIST_FREE(goals);
    return good;
}
