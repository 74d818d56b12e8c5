/* request.c - joins the flags of `whirl bounce` with those that an earlier result has saved. */
#include "bounce/command/command.h"

#include "bounce/bake.h"

static const wh_bounce_settings defaults = {.seconds = NAN,
                                            .mass = 1,
                                            .restitution = 0.6,
                                            .friction = 0.3,
                                            .most_noticeability = INFINITY,
                                            .family = 1,
                                            .spread = 0.5};

/* The others concern one run. A world must not be able to say which files are read and written. */
static bool describes_throw(const wh_flag *flag)
{
    static const char *const others[] = {"body", "output",     "root", "json",
                                         "edit", "time-limit", "jobs"};
    for (size_t i = 0; i < WH_COUNT(others); i++)
        if (strcmp(flag->name, others[i]) == 0)
            return false;
    return true;
}

/* True if the flag had been given. */
static bool fill_flag(wh_flag_kind kind, void *value, const void *other)
{
    switch (kind) {
    case WH_FLAG_SWITCH:
        if (*(bool *)value)
            return !*(const bool *)other;
        *(bool *)value = *(const bool *)other;
        return false;
    case WH_FLAG_COUNT:
        if (*(long *)value >= 0)
            return true;
        *(long *)value = *(const long *)other;
        return false;
    case WH_FLAG_NUMBER:
        if (!isnan(*(double *)value))
            return true;
        *(double *)value = *(const double *)other;
        return false;
    case WH_FLAG_TEXT:
        if (*(const char **)value)
            return true;
        *(const char **)value = *(const char *const *)other;
        return false;
    default:
        if (((wh_words *)value)->count > 0)
            return true;
        *(wh_words *)value = *(const wh_words *)other;
        return false;
    }
}

/* Sets what has not been given. True if anything had. */
static bool fill(wh_bounce_settings *settings, const wh_bounce_settings *others)
{
    bool given = false;
    for (const wh_flag *flag = wh_bounce_command.flags; flag->name; flag++)
        if (describes_throw(flag))
            given |= fill_flag(flag->kind, (char *)settings + flag->offset,
                               (const char *)others + flag->offset);
    return given;
}

static bool take_saved(wh_bounce_request *request, const wh_node *info, wh_reason *reason)
{
    wh_saved_throw *saved = &request->saved;
    if (!wh_saved_throw_read(info, saved, reason))
        return false;
    /* The parser wants an operand, and a NULL at the end. */
    if (!WH_RESERVE(saved->flags, saved->flags.count + 2))
        return wh_fail(reason, "out of memory");
    static char operand[] = "WORLD";
    saved->flags.items[saved->flags.count] = operand;
    saved->flags.items[saved->flags.count + 1] = NULL;
    if (!wh_arguments_read(&request->saved_arguments, &wh_bounce_command, saved->flags.items,
                           reason))
        return false;
    wh_bounce_settings *given = &request->settings;
    wh_bounce_settings earlier = *(const wh_bounce_settings *)request->saved_arguments.settings;
    /* A goal also replaces those that it would contradict. */
    saved->has_center &= !given->land && !given->rest;
    if (given->rest)
        earlier.land = earlier.end_velocity = earlier.end_spin = NULL;
    if (given->end_up || given->end_rotation)
        earlier.end_up = earlier.end_rotation = NULL;
    given->body = earlier.body;
    request->changed = fill(given, &earlier);
    uint64_t seed = request->saved_arguments.invocation.options.seed;
    if (request->seed == whirl_default_options().seed)
        request->seed = seed;
    request->changed |= request->seed != seed;
    return true;
}

bool wh_bounce_request_read(wh_bounce_request *request, wh_world *world,
                            const wh_invocation *invocation, wh_reason *reason)
{
    wh_bounce_settings *settings = &request->settings;
    *settings = *(const wh_bounce_settings *)invocation->settings;
    request->seed = invocation->options.seed;
    const wh_node *info = wh_find_saved_throw(wh_world_scope(world), settings->body);
    /* A command that is complete by itself begins a new throw. */
    bool resumes = info && (!settings->body || isnan(settings->seconds));
    wh_reason place, why;
    if (info) {
        wh_fail(&place, "%s:%u: the saved throw", invocation->operands.items[0],
                (unsigned)wh_node_span(info).line);
        if (!wh_saved_throw_check(info, &why) || (resumes && !take_saved(request, info, &why)))
            return wh_fail(reason, "%s: %s", place.text, why.text);
    }
    fill(settings, &defaults);
    if (!settings->body || isnan(settings->seconds))
        return wh_fail(reason, "bounce needs %s", settings->body ? "--seconds S" : "--body NODE");
    if (resumes) {
        request->place = place;
        /* Its first key is the start only to the precision of floats, and with any freed position.
         */
        wh_stop_baked_motion(world, settings->body);
    }
    return true;
}

bool wh_bounce_request_resume(const wh_bounce_request *request, wh_bounce_job *job,
                              wh_attempt *attempt, bool *stands, wh_reason *reason)
{
    const wh_saved_throw *saved = &request->saved;
    wh_throw_problem *problem = &job->problem;
    *stands = false;
    if (!request->place.text[0])
        return true;
    problem->seed = request->seed;
    if (saved->has_center &&
        !WH_PUSH(problem->goals, (wh_goal){.kind = WH_GOAL_LAND, .target = saved->center}))
        return wh_fail(reason, "out of memory");
    attempt->throw = saved->change;
    wh_body_state *start = &attempt->throw.start;
    start->turn = problem->start.turn;
    start->position = wh_add(problem->start.position, start->position);
    start->velocity = wh_add(problem->start.velocity, start->velocity);
    start->momentum = wh_add(problem->start.momentum, start->momentum);
    /* Under other settings it may be wedged, and is then no use even as a first guess. */
    if (!wh_simulate(problem->physics, &attempt->throw, &attempt->path, &(wh_reason){{0}})) {
        wh_trajectory_free(&attempt->path);
        return true;
    }
    wh_attempt_judge(attempt, &problem->goals);
    bool same = wh_length(wh_sub(wh_trajectory_end(&attempt->path)->position, saved->end)) <
                WH_NEAR_ENOUGH / 10;
    if (!same && !request->changed)
        wh_complain(WH_EXIT_DONE, "warning: %s no longer ends where it did, so it is solved again",
                    request->place.text);
    *stands = same && !request->changed;
    return true;
}

void wh_bounce_request_free(wh_bounce_request *request)
{
    if (request->saved_arguments.command)
        wh_arguments_free(&request->saved_arguments);
    wh_saved_throw_free(&request->saved);
}
