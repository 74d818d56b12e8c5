/* job.c - turns the flags of `whirl bounce` into a physics scene and a problem to solve. */
#include "bounce/command/command.h"

#include "base/number.h"

enum { LARGEST_FAMILY = 1000 };

/* In the plane, Z may be left out. */
static bool read_vector(const char *flag, const char *text, const wh_body *body, double plane_z,
                        wh_vec3 *vector, wh_reason *reason)
{
    double numbers[3] = {0, 0, plane_z};
    size_t count = wh_parse_doubles(text, numbers, 3);
    *vector = (wh_vec3){numbers[0], numbers[1], body->planar ? plane_z : numbers[2]};
    if (count < (body->planar ? 2U : 3U) || !(wh_length(*vector) < 1e9))
        return wh_fail(reason, "--%s takes X,Y,Z, not %s", flag, text);
    return !body->planar || fabs(numbers[2] - plane_z) <= body->radius * (plane_z != 0) + 1e-6 ||
           wh_fail(reason, "with --planar, the Z of --%s must be %s", flag,
                   wh_format_float((float)plane_z).text);
}

/* In the plane, one number is the spin about Z. */
static bool read_spin(const char *flag, const char *text, const wh_body *body, wh_vec3 *spin,
                      wh_reason *reason)
{
    const double fastest = 1e4;
    double numbers[3] = {0, 0, 0};
    size_t count = wh_parse_doubles(text, numbers, 3);
    *spin =
        count == 1 ? (wh_vec3){0, 0, numbers[0]} : (wh_vec3){numbers[0], numbers[1], numbers[2]};
    if ((count != 3 && !(count == 1 && body->planar)) || wh_length(*spin) > fastest)
        return wh_fail(reason, "--%s takes X,Y,Z, at most 10000 radians a second, not %s", flag,
                       text);
    return !body->planar || (spin->x == 0 && spin->y == 0) ||
           wh_fail(reason, "with --planar, --%s is about Z alone", flag);
}

static bool within(const char *flag, double value, double low, double high, wh_reason *reason)
{
    return (value >= low && value <= high) ||
           wh_fail(reason, "--%s must be from %s to %s", flag, wh_format_double(low).text,
                   wh_format_double(high).text);
}

static bool read_physics(wh_physics_scene *physics, const wh_bounce_settings *given,
                         wh_reason *reason)
{
    double down = 9.81;
    physics->seconds = given->seconds;
    physics->restitution = given->restitution;
    physics->friction = given->friction;
    physics->rolling = given->rolling;
    bool is_vector = given->gravity && !wh_parse_double(given->gravity, &down);
    physics->air = (wh_air){{0, -down, 0}, given->drag / given->mass};
    return within("seconds", given->seconds, 0.001, 3600, reason) &&
           within("mass", given->mass, 1e-9, 1e12, reason) &&
           within("restitution", given->restitution, 0, 1, reason) &&
           within("friction", given->friction, 0, 100, reason) &&
           within("rolling", given->rolling, 0, 1, reason) &&
           within("drag", given->drag, 0, 1e4 * given->mass, reason) &&
           (is_vector ? read_vector("gravity", given->gravity, &physics->body, 0,
                                    &physics->air.gravity, reason)
                      : within("gravity", down, -1e4, 1e4, reason));
}

/* A list such as "position,spin" becomes bits, from `first_bit` up in the order of `names`. */
static bool read_choices(const char *flag, const char *text, const char *const names[3],
                         unsigned first_bit, unsigned *bits, wh_reason *reason)
{
    while (text && *text) {
        wh_slice word = {text, strcspn(text, ",")};
        int index = 0;
        while (index < 3 && !wh_slice_like(wh_slice_trim(word), names[index]))
            index++;
        if (index == 3 && !wh_slice_like(word, "none"))
            return wh_fail(reason, "--%s takes some of %s,%s,%s, or none; not %.*s", flag, names[0],
                           names[1], names[2], WH_SLICE_ARGS(word));
        *bits |= index < 3 ? first_bit << index : 0;
        text += word.length + (text[word.length] == ',');
    }
    return true;
}

static bool add_goal(wh_bounce_job *job, wh_goal goal, wh_reason *reason)
{
    if (WH_PUSH(job->problem.goals, goal))
        return true;
    WH_LIST_FREE(goal.triangles);
    return wh_fail(reason, "out of memory");
}

static bool read_end_rotation(wh_bounce_job *job, const char *text, wh_reason *reason)
{
    double n[4] = {0, 0, 0, 0};
    size_t count = wh_parse_doubles(text, n, 4);
    if (count != 4 && !(count == 1 && job->physics.body.planar))
        return wh_fail(reason, "--end-rotation takes an axis and an angle, X,Y,Z,RADIANS, not %s",
                       text);
    wh_quat rotation = count == 1 ? wh_quat_about((wh_vec3){0, 0, 1}, n[0])
                                  : wh_quat_about((wh_vec3){n[0], n[1], n[2]}, n[3]);
    return add_goal(job, wh_goal_to_turn(&job->placement, rotation), reason);
}

static bool read_end_up(wh_bounce_job *job, const char *text, wh_reason *reason)
{
    wh_vec3 direction;
    return read_vector("end-up", text, &job->physics.body, 0, &direction, reason) &&
           (wh_length(direction) > 0 ||
            wh_fail(reason, "--end-up takes a direction, which 0,0,0 is not")) &&
           add_goal(job, wh_goal_to_face_up(&job->placement, &job->physics, direction), reason);
}

static bool read_rest(wh_bounce_job *job, const wh_bounce_settings *given, double plane_z,
                      wh_reason *reason)
{
    wh_vec3 place;
    if (given->land || given->end_velocity || given->end_spin)
        return wh_fail(reason, "--rest takes the place of --land, --end-velocity and --end-spin");
    return read_vector("rest", given->rest, &job->physics.body, plane_z, &place, reason) &&
           add_goal(job, wh_goal_to_land(&job->placement, place), reason) &&
           add_goal(job, (wh_goal){.kind = WH_GOAL_VELOCITY}, reason) &&
           add_goal(job, (wh_goal){.kind = WH_GOAL_SPIN}, reason);
}

static bool read_end_goals(wh_bounce_job *job, const wh_bounce_settings *given, wh_reason *reason)
{
    const wh_body *body = &job->physics.body;
    double plane_z = wh_place_in(&job->placement, &job->problem.start).z;
    wh_vec3 v;
    return (!given->land || (read_vector("land", given->land, body, plane_z, &v, reason) &&
                             add_goal(job, wh_goal_to_land(&job->placement, v), reason))) &&
           (!given->rest || read_rest(job, given, plane_z, reason)) &&
           (!given->end_rotation || read_end_rotation(job, given->end_rotation, reason)) &&
           (!given->end_up || read_end_up(job, given->end_up, reason)) &&
           (!given->end_velocity ||
            (read_vector("end-velocity", given->end_velocity, body, 0, &v, reason) &&
             add_goal(job, (wh_goal){.kind = WH_GOAL_VELOCITY, .target = v}, reason))) &&
           (!given->end_spin ||
            (read_spin("end-spin", given->end_spin, body, &v, reason) &&
             add_goal(job, (wh_goal){.kind = WH_GOAL_SPIN, .target = v}, reason)));
}

static bool read_hit(wh_bounce_job *job, wh_world *world, const char *text, wh_reason *reason)
{
    char *colon;
    long number = strtol(text, &colon, 10);
    if (*colon != ':' || number < 1 || number > WH_MOST_SEGMENTS)
        return wh_fail(reason, "--hit takes K:NODE or K:X,Y,Z, with bounces counted from 1; not %s",
                       text);
    const wh_body *body = &job->physics.body;
    wh_goal goal = {.collision = (size_t)number - 1};
    wh_vec3 point;
    bool good =
        strchr(colon, ',')
            ? read_vector("hit", colon + 1, body, body->center.z, &point, reason) &&
                  wh_goal_to_hit_point(&job->physics, goal.collision, point, &goal, reason)
            : wh_goal_to_hit_node(world, &job->physics, goal.collision, colon + 1, &goal, reason);
    return good && add_goal(job, goal, reason);
}

static bool read_goals_on_the_way(wh_bounce_job *job, wh_world *world,
                                  const wh_bounce_settings *given, wh_reason *reason)
{
    const wh_body *body = &job->physics.body;
    for (size_t i = 0; i < given->hits.count; i++)
        if (!read_hit(job, world, given->hits.items[i], reason))
            return false;
    for (size_t i = 0; i < given->throughs.count; i++) {
        wh_goal goal = {.kind = WH_GOAL_THROUGH};
        if (!read_vector("through", given->throughs.items[i], body, body->center.z, &goal.target,
                         reason) ||
            !add_goal(job, goal, reason))
            return false;
    }
    return true;
}

static bool read_start(wh_bounce_job *job, const wh_bounce_settings *given, wh_reason *reason)
{
    const wh_body *body = &job->physics.body;
    wh_body_state *start = &job->problem.start;
    wh_vec3 spin = {0, 0, 0};
    *start = (wh_body_state){.position = body->center, .turn = WH_NO_TURN};
    if ((given->velocity &&
         !read_vector("velocity", given->velocity, body, 0, &start->velocity, reason)) ||
        (given->spin && !read_spin("spin", given->spin, body, &spin, reason)))
        return false;
    start->momentum = wh_momentum_for(body, WH_NO_TURN, spin);
    return true;
}

static bool read_family(wh_bounce_job *job, const wh_bounce_settings *given, wh_reason *reason)
{
    bool share_start = given->share && strcmp(given->share, "start") == 0;
    if (given->share && !share_start && strcmp(given->share, "end") != 0)
        return wh_fail(reason, "--share takes start or end, not %s", given->share);
    job->family = (wh_family_plan){(size_t)given->family, share_start, given->spread};
    return within("family", (double)given->family, 1, LARGEST_FAMILY, reason) &&
           within("spread", given->spread, 0, 1e6, reason);
}

bool wh_bounce_job_read(wh_bounce_job *job, wh_world *world, const wh_bounce_settings *given,
                        wh_reason *reason)
{
    wh_throw_problem *problem = &job->problem;
    *problem = (wh_throw_problem){.physics = &job->physics,
                                  .most_noticeability = given->most_noticeability,
                                  .seed = wh_world_options(world)->seed,
                                  .searches = WH_USUAL_SEARCHES,
                                  .threads = (size_t)given->jobs,
                                  .time_limit = given->time_limit};
    if (!(given->time_limit > 0))
        return wh_fail(reason, "--time-limit must be above 0");
    if (!(given->most_noticeability >= 0))
        return wh_fail(reason, "--max-noticeability cannot be below 0");
    /* Naming other cheats adds them to the impulses. */
    if (!given->cheat || !strstr(given->cheat, "none"))
        problem->freedom = WH_CHEAT_IMPULSES;
    return wh_set_up(world, given->body, given->planar, &job->physics, &job->placement, reason) &&
           read_physics(&job->physics, given, reason) && read_start(job, given, reason) &&
           read_choices("cheat", given->cheat, wh_cheat_names, WH_CHEAT_IMPULSES, &problem->freedom,
                        reason) &&
           read_choices("free", given->free, wh_start_names, WH_FREE_POSITION, &problem->freedom,
                        reason) &&
           read_end_goals(job, given, reason) && read_goals_on_the_way(job, world, given, reason) &&
           read_family(job, given, reason) &&
           wh_check_start(world, &job->physics, &job->placement, job->physics.body.center, reason);
}

void wh_bounce_job_free(wh_bounce_job *job)
{
    wh_goals_free(&job->problem.goals);
    wh_physics_scene_free(&job->physics);
}
