#include "bounce/physics/trajectory.h"

#include "base/number.h"

#include "bounce/physics/segment_motion.h"

const wh_nudge *wh_nudge_of(const wh_throw *throw, size_t segment)
{
    static const wh_nudge natural;
    return segment < WH_NUDGED_SEGMENTS ? &throw->nudges[segment] : &natural;
}

void wh_trajectory_cut(wh_trajectory *path, size_t kept)
{
    if (kept >= path->segments.count)
        return;
    path->scratch.arcs.count = path->segments.items[kept].first_arc;
    path->segments.count = kept;
}

bool wh_trajectory_extend(wh_trajectory *path, const wh_throw *throw)
{
    wh_segment_scratch *scratch = &path->scratch;
    size_t count = path->segments.count;
    wh_path_segment segment = wh_segment_simulate(
        scratch, count > 0 ? wh_trajectory_end(path) : &throw->start, wh_nudge_of(throw, count));
    scratch->out_of_memory |= !WH_PUSH(path->segments, segment);
    return !scratch->out_of_memory;
}

bool wh_simulate(wh_physics_scene *physics, const wh_throw *throw, wh_trajectory *path,
                 wh_reason *reason)
{
    path->scratch.physics = physics;
    path->scratch.out_of_memory = false;
    path->scratch.arcs.count = path->segments.count = 0;
    while (path->segments.count < WH_MOST_SEGMENTS) {
        if (!wh_trajectory_extend(path, throw))
            return wh_fail(reason, "out of memory");
        if (wh_trajectory_is_whole(path))
            return true;
    }
    return wh_fail(reason, "the body has collided %d times by %s seconds; it seems to be wedged",
                   WH_MOST_SEGMENTS, wh_format_float((float)wh_trajectory_end(path)->time).text);
}

void wh_trajectory_free(wh_trajectory *path)
{
    wh_segment_scratch_free(&path->scratch);
    WH_LIST_FREE(path->segments);
}

wh_body_state wh_state_on(const wh_trajectory *path, double time)
{
    const wh_arc *arcs = path->scratch.arcs.items;
    size_t low = 0;
    for (size_t span = path->scratch.arcs.count; span > 1; span -= span / 2)
        low += arcs[low + span / 2].start.time <= time ? span / 2 : 0;
    return wh_fly(&path->scratch.physics->body, &arcs[low].start, arcs[low].air,
                  time - arcs[low].start.time);
}

double wh_path_segment_noticeability(const wh_throw *throw, const wh_trajectory *path,
                                     size_t segment)
{
    const wh_nudge *nudge = wh_nudge_of(throw, segment);
    double sum = 0;
    for (int i = path->segments.items[segment].collides ? 0 : WH_NUDGE_GRAVITY; i < WH_NUDGE_SIZE;
         i++)
        sum += pow(nudge->of[i] * (i < WH_NUDGE_GRAVITY ? 1 : WH_FLIGHT_WEIGHT), 2);
    return sqrt(sum);
}

double wh_noticeability(const wh_throw *throw, const wh_trajectory *path)
{
    double sum = 0;
    for (size_t i = 0; i < path->segments.count && i < WH_NUDGED_SEGMENTS; i++)
        sum += pow(wh_path_segment_noticeability(throw, path, i), 2);
    return sqrt(sum);
}

double wh_unnaturalness(const wh_trajectory *path)
{
    const wh_body *body = &path->scratch.physics->body;
    const wh_vec3 weightless = {0, 0, 0};
    double sum = 0;
    for (size_t i = 0; i + 1 < path->segments.count && i < WH_NUDGED_SEGMENTS; i++) {
        const wh_path_segment *segment = &path->segments.items[i];
        double before = wh_energy_of(body, &segment->arrival, weightless);
        sum += pow(fmax(0, wh_energy_of(body, &segment->end, weightless) / before - 1), 2);
        wh_vec3 normal = segment->touch.normal;
        wh_vec3 came = wh_across(segment->arrival.velocity, normal),
                leaves = wh_across(segment->end.velocity, normal),
                natural = wh_sub(leaves, wh_across(segment->extra_impulse, normal));
        /* Against the way it came, where nature would have gone on. */
        if (wh_dot(came, natural) > 0)
            sum += pow(fmin(0, wh_dot(leaves, wh_normalize(came))), 2) / (2 * before);
    }
    return sqrt(sum);
}
