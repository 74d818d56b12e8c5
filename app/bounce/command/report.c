/* report.c - what `whirl bounce` says of its result, as text or as JSON. */
#include "bounce/command/command.h"

#include <jansson.h>

#include "cli/console.h"

typedef struct {
    wh_world *world;
    const wh_bounce_job *job;
    const wh_bounce_settings *settings;
} report;

static const char *obstacle_of(const report *self, const wh_path_segment *segment)
{
    return wh_obstacle_name(self->world, &self->job->placement, &segment->touch,
                            5 * self->job->physics.body.skin);
}

static const char *flag_of(const report *self, size_t index)
{
    const wh_goals *goals = &self->job->problem.goals;
    if (index >= goals->count)
        return "its end";
    wh_goal_kind kind = goals->items[index].kind;
    bool of_rest = kind == WH_GOAL_LAND || kind == WH_GOAL_VELOCITY || kind == WH_GOAL_SPIN;
    return of_rest && self->settings->rest ? "--rest" : wh_goal_flag(kind);
}

static wh_reason why_missed(const report *self, const wh_attempt *attempt)
{
    const wh_throw_problem *problem = &self->job->problem;
    const wh_goal *goal = attempt->worst_goal < problem->goals.count
                              ? &problem->goals.items[attempt->worst_goal]
                              : NULL;
    size_t collisions = attempt->path.segments.count - 1;
    bool is_hit = goal && wh_goal_kind_is_hit(goal->kind);
    bool only_bounces = problem->freedom < WH_CHEAT_FLIGHT;
    wh_reason why;
    if (attempt->needed > 0)
        wh_fail(&why, "the goals take a noticeability of %.3g, above the limit of %.3g",
                attempt->needed, problem->most_noticeability);
    else if (problem->freedom == 0)
        wh_fail(&why, "nothing may be changed; see --cheat and --free");
    else if (only_bounces &&
             (collisions == 0 || (goal && wh_goal_segment(goal, &attempt->path) == 0)))
        wh_fail(&why,
                "no collision comes before it to steer by; try --free velocity or --cheat flight");
    else if (is_hit && goal->collision >= collisions)
        wh_fail(&why, "the body bounces only %zu times; try more --seconds or --restitution",
                collisions);
    else if (attempt->noticeability >= 0.999 * problem->most_noticeability)
        wh_fail(&why, "no nearer throw was found within the limit of %.3g on noticeability",
                problem->most_noticeability);
    else if (attempt->cut_short)
        wh_fail(&why, "the search was cut short; try a longer --time-limit");
    else if (self->settings->rest && problem->physics->body.corners.count == 1 &&
             problem->physics->rolling == 0)
        wh_fail(&why, "nothing stops a rolling ball; try --rolling 0.05");
    else
        wh_fail(&why, "no sequence of collisions that was tried leads there; the goal may be "
                      "inside an obstacle, "
                      "out of reach in this time, or at odds with another");
    return why;
}

/* Each of these returns NULL if memory ran out, which Jansson passes on. */

static json_t *vector_json(wh_vec3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *state_json(const report *self, const wh_body_state *state)
{
    wh_vec3 axis;
    double angle = wh_quat_axis_angle(wh_rotation_in(&self->job->placement, state), &axis);
    return json_pack("{so s[ffff] so so}", "position",
                     vector_json(wh_place_in(&self->job->placement, state)), "rotation", axis.x,
                     axis.y, axis.z, angle, "velocity", vector_json(state->velocity), "spin",
                     vector_json(wh_spin_of(&self->job->physics.body, state)));
}

static json_t *collisions_json(const report *self, const wh_attempt *attempt)
{
    json_t *list = json_array();
    double mass = self->settings->mass;
    for (size_t i = 0; i + 1 < attempt->path.segments.count; i++) {
        const wh_path_segment *segment = &attempt->path.segments.items[i];
        json_t *item =
            json_pack("{sf ss so so so so sf}", "time", segment->end.time, "node",
                      obstacle_of(self, segment), "point", vector_json(segment->touch.point),
                      "normal", vector_json(segment->touch.normal), "impulse",
                      vector_json(wh_scale(segment->impulse, mass)), "extra_impulse",
                      vector_json(wh_scale(segment->extra_impulse, mass)), "noticeability",
                      wh_path_segment_noticeability(&attempt->throw, &attempt->path, i));
        if (json_array_append_new(list, item) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *attempt_json(const report *self, const wh_attempt *attempt)
{
    wh_reason why = why_missed(self, attempt);
    return json_pack("{sb sf sf ss* so so so}", "reached", attempt->reached, "miss", attempt->miss,
                     "noticeability", attempt->noticeability, "reason",
                     attempt->reached ? NULL : why.text, "start",
                     state_json(self, &attempt->throw.start), "end",
                     state_json(self, wh_trajectory_end(&attempt->path)), "collisions",
                     collisions_json(self, attempt));
}

/* A family is summed up by its worst throw. */
static bool print_json(const report *self, const wh_attempt *attempts, size_t count)
{
    size_t worst = 0;
    json_t *family = count > 1 ? json_array() : NULL;
    bool whole = true;
    for (size_t i = 0; count > 1 && i < count; i++) {
        whole &= json_array_append_new(family, attempt_json(self, &attempts[i])) == 0;
        bool both_reached = attempts[i].reached && attempts[worst].reached;
        if (both_reached ? attempts[i].noticeability > attempts[worst].noticeability
                         : attempts[i].miss > attempts[worst].miss)
            worst = i;
    }
    json_t *all = attempt_json(self, &attempts[worst]);
    whole &= all && (count == 1 || json_object_set(all, "family", family) == 0);
    if (whole) {
        json_dumpf(all, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
        putchar('\n');
    }
    json_decref(family);
    json_decref(all);
    return whole;
}

static void print_attempt(const report *self, const wh_attempt *attempt)
{
    enum { MOST_LISTED = 30 };
    size_t collisions = attempt->path.segments.count - 1;
    if (collisions > 0)
        puts("bounce  seconds  noticeability  at");
    for (size_t i = 0; i < collisions && i < MOST_LISTED; i++) {
        const wh_path_segment *segment = &attempt->path.segments.items[i];
        printf("%6zu  %7.3f  %13.3f  %.3f,%.3f,%.3f %s\n", i + 1, segment->end.time,
               wh_path_segment_noticeability(&attempt->throw, &attempt->path, i),
               segment->touch.point.x, segment->touch.point.y, segment->touch.point.z,
               obstacle_of(self, segment));
    }
    if (collisions > MOST_LISTED)
        printf("   and %zu more\n", collisions - MOST_LISTED);
    const wh_body_state *start = &attempt->throw.start;
    wh_vec3 from = wh_place_in(&self->job->placement, start),
            to = wh_place_in(&self->job->placement, wh_trajectory_end(&attempt->path));
    printf("starts at %.4f,%.4f,%.4f with velocity %.4f,%.4f,%.4f\n", from.x, from.y, from.z,
           start->velocity.x, start->velocity.y, start->velocity.z);
    printf("ends at %.4f,%.4f,%.4f; noticeability %.3f", to.x, to.y, to.z, attempt->noticeability);
    if (self->job->problem.goals.count > 0)
        printf(attempt->reached ? "; meets its goals to within %.2f mm" : "; misses by %.1f mm",
               attempt->reached ? fmax(0.01, ceil(1e5 * attempt->miss) / 100)
                                : 1e3 * attempt->miss);
    putchar('\n');
}

int wh_bounce_report(wh_world *world, const wh_bounce_job *job, const wh_bounce_settings *settings,
                     const wh_attempt *attempts)
{
    const report self = {world, job, settings};
    size_t count = job->family.count;
    if (settings->json && !print_json(&self, attempts, count))
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    int status = WH_EXIT_DONE;
    for (size_t i = 0; i < count; i++) {
        if (!settings->json && count > 1)
            printf("%sthrow %zu\n", i ? "\n" : "", i + 1);
        if (!settings->json)
            print_attempt(&self, &attempts[i]);
        fflush(stdout);
        if (!attempts[i].reached)
            status = wh_complain(WH_EXIT_FAILED, "the nearest throw misses %s by %.3g m: %s",
                                 flag_of(&self, attempts[i].worst_goal), attempts[i].miss,
                                 why_missed(&self, &attempts[i]).text);
    }
    return status;
}

void wh_bounce_warn(const wh_bounce_job *job, const wh_attempt *attempt, double seconds)
{
    if (attempt->noticeability <= WH_NOTICED)
        return;
    wh_throw_problem problem = job->problem;
    problem.time_limit = seconds;
    /* The throws of a family each have a problem of their own. */
    bool tries = seconds > 0 && job->family.count == 1;
    wh_advice advice = tries ? wh_advise(&problem, attempt) : (wh_advice){0};
    wh_progress_end();
    wh_reason remedy;
    if (advice.freedom)
        wh_fail(&remedy, "with %s it is %.2f",
                advice.freedom == WH_FREE_VELOCITY   ? "--free velocity"
                : advice.freedom == WH_FREE_POSITION ? "--free position"
                : advice.freedom == WH_FREE_SPIN     ? "--free spin"
                                                     : "--cheat restitution",
                advice.noticeability);
    else
        wh_fail(&remedy, "%s",
                attempt->cut_short ? "try a longer --time-limit"
                : job->family.count > 1
                    ? "try a smaller --spread, or --free"
                    : "aim the throw nearer to its goals, or --free more of its start");
    wh_complain(WH_EXIT_DONE, "warning: at a noticeability of %.2f the steering will be seen; %s",
                attempt->noticeability, remedy.text);
}
