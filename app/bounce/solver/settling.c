#include "bounce/solver/settling.h"

#include "bounce/physics/segment_motion.h"

/* The least height of the centre with the body's up at an angle from `own_up`. */
static double lowest_on_ring(const wh_body *body, wh_vec3 own_up, double angle)
{
    enum { SAMPLES = 96 };
    wh_vec3 tilted = wh_rotate(wh_quat_about(wh_perpendicular(own_up), angle), own_up);
    double lowest = INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        wh_vec3 down =
            wh_scale(wh_rotate(wh_quat_about(own_up, 2 * WH_PI * i / SAMPLES), tilted), -1);
        lowest = fmin(lowest, wh_dot(wh_body_support(body, down), down) + body->rounding);
    }
    return lowest;
}

/* Any way to the wanted side crosses every ring about it that is nearer. */
wh_face_barrier wh_face_barrier_of(const wh_physics_scene *physics, const wh_goals *goals)
{
    wh_face_barrier barrier = {.up = wh_normalize(wh_scale(physics->air.gravity, -1))};
    for (size_t i = 0; i < goals->count; i++) {
        const wh_goal *goal = &goals->items[i];
        if (goal->kind == WH_GOAL_UP)
            barrier.own_up = goal->on_body;
        else if (goal->kind == WH_GOAL_TURN)
            barrier.own_up = wh_rotate(wh_quat_inverse(goal->turn), barrier.up);
    }
    if (physics->body.planar || wh_length(barrier.own_up) == 0)
        return barrier;
    /* The first ring is left at 0, since the goal has a tolerance. */
    for (int i = 1; i < WH_BARRIER_RINGS; i++)
        barrier.heights[i] =
            fmax(barrier.heights[i - 1],
                 lowest_on_ring(&physics->body, barrier.own_up, WH_PI * i / WH_BARRIER_RINGS));
    return barrier;
}

static bool faces_alike(wh_vec3 a, wh_vec3 b)
{
    return wh_dot(a, b) > 1 - 1e-10;
}

bool wh_face_is_lost(const wh_face_barrier *barrier, const wh_trajectory *path)
{
    const wh_physics_scene *physics = path->scratch.physics;
    const wh_path_segment *last = &path->segments.items[path->segments.count - 1];
    if (barrier->heights[1] == 0 || !faces_alike(last->touch.normal, barrier->up))
        return false;
    wh_body_state state = last->end;
    state.position = wh_sub(state.position, last->touch.point);
    double height = wh_energy_of(&physics->body, &state, physics->air.gravity) /
                    wh_length(physics->air.gravity);
    double angle =
        acos(wh_clamp(wh_dot(wh_rotate(state.turn, barrier->own_up), barrier->up), -1, 1));
    size_t ring = wh_min_size((size_t)(angle / WH_PI * WH_BARRIER_RINGS), WH_BARRIER_RINGS - 1);
    return height < barrier->heights[ring] - 2 * physics->body.skin;
}

/* What a level speed at the start of a flight is worth: the metres that it adds, and the share of
 * it that is left at the end. */
static double carry_of(const wh_trajectory *path, size_t index, double *left)
{
    const wh_path_segment *segment = &path->segments.items[index];
    double seconds = segment->end.time - segment->start.time;
    double decay = path->scratch.arcs.items[segment->first_arc].air.drag * seconds;
    *left = exp(-decay);
    return decay == 0 ? seconds : seconds * -expm1(-decay) / decay;
}

/* Each collision must supply the next flight's speed, less what friction left of the last one's,
 * and undo the spin that this made. The least squares of that are a tridiagonal system. */
bool wh_plan_drift(const wh_trajectory *path, size_t first, size_t last, wh_drift *drift)
{
    const double kept = 0.8, spun = 0.3;
    const wh_path_segment *segments = path->segments.items;
    last = wh_min_size(last, wh_min_size(WH_NUDGED_SEGMENTS, path->segments.count) - 1);
    *drift = (wh_drift){.first = first, .last = last};
    double carries[WH_NUDGED_SEGMENTS] = {0}, factors[WH_NUDGED_SEGMENTS] = {0},
           *speeds = drift->speeds;
    for (size_t i = first + 1; i <= drift->last; i++) {
        if (segments[i].slides)
            continue;
        double left, before = 1 / wh_dot(segments[i - 1].impulse, segments[i - 1].impulse);
        double after =
            segments[i].collides ? 1 / wh_dot(segments[i].impulse, segments[i].impulse) : 0;
        double pivot = before * (1 - kept * factors[i - 1]) + after * (kept * kept + spun * spun);
        carries[i] = carry_of(path, i, &left);
        factors[i] = kept * after / pivot;
        speeds[i] = (carries[i] + kept * before * speeds[i - 1]) / pivot;
    }
    double metres = 0;
    for (size_t i = drift->last; i > first; i--) {
        speeds[i] += factors[i] * speeds[i + 1];
        metres += speeds[i] * carries[i];
    }
    for (size_t i = first + 1; i <= drift->last; i++)
        speeds[i] /= metres;
    return metres > 0 && isfinite(metres);
}

static void put(double *out, wh_vec3 v)
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

/* Sets the extra impulses that give a body, which arrives so, the wanted velocity and momentum. */
static void nudge_to(const wh_physics_scene *physics, wh_body_state arrival,
                     const wh_contact_point *touch, const wh_body_state *wanted, wh_nudge *nudge)
{
    double natural = wh_length(wh_collide(physics, touch, nudge, &arrival));
    put(nudge->of + WH_NUDGE_PUSH,
        wh_scale(wh_sub(wanted->velocity, arrival.velocity), 1 / natural));
    put(nudge->of + WH_NUDGE_TWIST, wh_scale(wh_sub(wanted->momentum, arrival.momentum),
                                             1 / (natural * physics->body.gyration)));
}

/* Each nudge gives the body the very spin that it had, and its velocity plus the drift. */
static void apply_drift(const wh_trajectory *path, const wh_drift *drift, wh_vec3 move,
                        wh_throw *throw)
{
    const wh_physics_scene *physics = path->scratch.physics;
    for (size_t i = drift->first; i <= drift->last && path->segments.items[i].collides; i++) {
        const wh_path_segment *segment = &path->segments.items[i];
        wh_body_state arrival = segment->arrival, wanted = segment->end;
        double left;
        carry_of(path, i, &left);
        arrival.velocity = wh_add(arrival.velocity, wh_scale(move, drift->speeds[i] * left));
        wanted.velocity = wh_add(wanted.velocity, wh_scale(move, drift->speeds[i + 1]));
        nudge_to(physics, arrival, &segment->touch, &wanted, &throw->nudges[i]);
    }
}

size_t wh_last_obstacle(const wh_trajectory *path)
{
    const wh_path_segment *segments = path->segments.items;
    size_t last = wh_max_size(path->segments.count, 2) - 2, index = last;
    while (index > 0 && faces_alike(segments[index].touch.normal, segments[last].touch.normal))
        index--;
    return index;
}

bool wh_move_settling(const wh_trajectory *path, const wh_goals *goals, double tolerance,
                      wh_throw *throw)
{
    const wh_path_segment *segments = path->segments.items;
    if (path->segments.count < 2)
        return false;
    size_t first = wh_last_obstacle(path);
    wh_vec3 normal = segments[path->segments.count - 2].touch.normal, move = {0, 0, 0};
    for (size_t i = 0; i < goals->count; i++) {
        const wh_goal *goal = &goals->items[i];
        size_t index = wh_goal_segment(goal, path);
        wh_vec3 miss = wh_goal_miss(goal, &path->scratch, &segments[index]);
        if (goal->kind == WH_GOAL_LAND) {
            move = wh_sub(wh_scale(normal, wh_dot(miss, normal)), miss);
            miss = wh_add(miss, move);
        } else if (wh_goal_is_on_the_way(goal)) {
            first = wh_max_size(first, index);
        }
        if (!(wh_length(miss) <= tolerance))
            return false;
    }
    wh_drift drift;
    if (wh_length(move) < tolerance / 100 || !wh_plan_drift(path, first, SIZE_MAX, &drift))
        return false;
    apply_drift(path, &drift, move, throw);
    return true;
}

static double squares_of(const wh_nudge *nudge)
{
    double sum = 0;
    for (int i = 0; i < WH_NUDGE_SIZE; i++)
        sum += nudge->of[i] * nudge->of[i];
    return sum;
}

/* Fills the nudges of a bounce on level ground and of the next. Returns their squares. */
static double plan_stop(const wh_physics_scene *physics, const wh_path_segment *segment,
                        wh_vec3 move, wh_nudge nudges[2])
{
    const wh_vec3 up = segment->touch.normal;
    wh_body_state leaving = segment->end;
    double rise = wh_dot(leaving.velocity, up),
           seconds = 2 * rise / wh_length(physics->air.gravity);
    if (rise < 2 * wh_slowest_bounce(physics))
        return INFINITY;
    leaving.velocity = wh_add(wh_scale(up, rise), wh_scale(move, 1 / seconds));
    nudge_to(physics, segment->arrival, &segment->touch, &leaving, &nudges[0]);

    wh_body_state arrival = wh_fly(&physics->body, &leaving, physics->air, seconds),
                  still = arrival;
    wh_contact_point touch = {wh_sub(arrival.position, wh_scale(up, physics->body.radius)), up, 0};
    wh_collide(physics, &touch, &nudges[1], &still);
    still.velocity = wh_scale(up, wh_dot(still.velocity, up));
    still.momentum = wh_scale(up, wh_dot(still.momentum, up));
    nudge_to(physics, arrival, &touch, &still, &nudges[1]);
    return squares_of(&nudges[0]) + squares_of(&nudges[1]);
}

bool wh_stop_ball(const wh_trajectory *path, const wh_goals *goals, double room, wh_throw *throw)
{
    const wh_physics_scene *physics = path->scratch.physics;
    const wh_vec3 up = wh_normalize(wh_scale(physics->air.gravity, -1));
    const wh_goal *landing = wh_landing_among(goals);
    const wh_throw given = *throw;
    double least = INFINITY, before = 0;
    for (size_t i = 0; landing && i + 1 < wh_min_size(path->segments.count, WH_NUDGED_SEGMENTS);
         i++) {
        const wh_path_segment *segment = &path->segments.items[i];
        wh_vec3 move = wh_sub(landing->target, segment->end.position);
        wh_nudge nudges[2] = {given.nudges[i], {{0}}};
        bool on_bottom = faces_alike(segment->touch.normal, up) && wh_length(move) < room &&
                         fabs(wh_dot(move, up)) < WH_NEAR_ENOUGH;
        double squares = on_bottom ? before + plan_stop(physics, segment, move, nudges) : INFINITY;
        if (squares < least) {
            least = squares;
            *throw = (wh_throw){.start = given.start};
            memcpy(throw->nudges, given.nudges, i * sizeof *nudges);
            memcpy(throw->nudges + i, nudges, sizeof nudges);
        }
        before += squares_of(&given.nudges[i]);
    }
    return isfinite(least);
}
