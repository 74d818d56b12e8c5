#include "bounce/solver/goal.h"

void wh_goals_free(wh_goals *goals)
{
    for (size_t i = 0; i < goals->count; i++)
        WH_LIST_FREE(goals->items[i].triangles);
    WH_LIST_FREE(*goals);
}

bool wh_goals_copy(wh_goals *copy, const wh_goals *goals)
{
    wh_goals_free(copy);
    bool whole = WH_RESERVE(*copy, goals->count);
    for (size_t i = 0; whole && i < goals->count; i++) {
        const wh_obstacle_triangles *triangles = &goals->items[i].triangles;
        wh_goal *goal = &copy->items[copy->count++];
        *goal = goals->items[i];
        goal->triangles = (wh_obstacle_triangles){0};
        for (size_t j = 0; whole && j < triangles->count; j++)
            whole = WH_PUSH(goal->triangles, triangles->items[j]);
    }
    if (!whole)
        wh_goals_free(copy);
    return whole;
}

const wh_goal *wh_landing_among(const wh_goals *goals)
{
    for (size_t i = 0; i < goals->count; i++)
        if (goals->items[i].kind == WH_GOAL_LAND)
            return &goals->items[i];
    return NULL;
}

static wh_body_state along(const wh_body *body, const wh_arc *arc, double seconds)
{
    wh_body_state start = arc->start;
    start.momentum = (wh_vec3){0, 0, 0};
    return wh_fly(body, &start, arc->air, seconds);
}

static wh_vec3 nearest_pass_of_arc(const wh_body *body, const wh_arc *arc, double seconds,
                                   wh_vec3 target)
{
    enum { SAMPLES = 16, REFINEMENTS = 8 };
    double best = 0, distance = INFINITY;
    /* A parabola can pass a point twice. */
    for (int i = 0, samples = seconds > 0.01 ? SAMPLES : 1; i <= samples; i++) {
        double time = seconds * i / samples,
               apart = wh_length(wh_sub(along(body, arc, time).position, target));
        if (apart < distance) {
            distance = apart;
            best = time;
        }
    }
    wh_body_state state = along(body, arc, best);
    for (int i = 0; i < REFINEMENTS; i++) {
        wh_vec3 offset = wh_sub(state.position, target);
        double slope = wh_dot(state.velocity, state.velocity) + wh_dot(offset, arc->air.gravity);
        if (!(slope > 0))
            break;
        best = wh_clamp(best - wh_dot(offset, state.velocity) / slope, 0, seconds);
        state = along(body, arc, best);
    }
    return wh_sub(state.position, target);
}

static wh_vec3 nearest_pass(const wh_segment_scratch *scratch, const wh_path_segment *segment,
                            wh_vec3 target)
{
    wh_vec3 best = wh_sub(segment->end.position, target);
    for (size_t i = 0; i < segment->arc_count && !scratch->out_of_memory; i++) {
        const wh_arc *arc = &scratch->arcs.items[segment->first_arc + i];
        double end = i + 1 < segment->arc_count ? arc[1].start.time : segment->end.time;
        wh_vec3 miss =
            nearest_pass_of_arc(&scratch->physics->body, arc, end - arc->start.time, target);
        if (wh_dot(miss, miss) < wh_dot(best, best))
            best = miss;
    }
    return best;
}

size_t wh_goal_segment(const wh_goal *goal, const wh_trajectory *path)
{
    size_t best = path->segments.count - 1;
    if (wh_goal_kind_is_hit(goal->kind) || goal->kind == WH_GOAL_DROP)
        return wh_min_size(goal->collision, best);
    double distance = INFINITY;
    for (size_t i = 0; goal->kind == WH_GOAL_THROUGH && i < path->segments.count; i++) {
        double apart =
            wh_length(nearest_pass(&path->scratch, &path->segments.items[i], goal->target));
        if (apart < distance) {
            distance = apart;
            best = i;
        }
    }
    return best;
}

static wh_vec3 miss_of_hit(const wh_goal *goal, const wh_body *body, const wh_path_segment *segment)
{
    wh_vec3 point = segment->collides ? segment->touch.point : segment->end.position,
            aim = goal->target;
    if (goal->kind == WH_GOAL_HIT_TRIANGLES) {
        wh_vec3 nearest = wh_nearest_on(&goal->triangles, point);
        if (segment->collides && wh_length(wh_sub(nearest, point)) < body->skin)
            return (wh_vec3){0, 0, 0};
        /* Aiming at the very edge would only ever come near to it. */
        wh_vec3 inward = wh_sub(goal->target, nearest);
        aim =
            wh_add(nearest, wh_scale(wh_normalize(inward), fmin(wh_length(inward), body->radius)));
    }
    wh_vec3 miss = wh_sub(point, aim);
    /* With no such collision, or with another thing, the goal is not met wherever the body is. */
    bool unmet = !segment->collides || goal->kind == WH_GOAL_HIT_TRIANGLES;
    return unmet && wh_length(miss) < 2 * WH_NEAR_ENOUGH ? (wh_vec3){0, 2 * WH_NEAR_ENOUGH, 0}
                                                         : miss;
}

/* Obstacles do not count, so the miss is smooth. One that stays too low is judged at its top. */
static wh_vec3 miss_of_drop(const wh_physics_scene *physics, const wh_body_state *start,
                            wh_vec3 target)
{
    double pull = wh_length(physics->air.gravity);
    wh_vec3 up = wh_scale(physics->air.gravity, -1 / pull);
    double rise = wh_dot(start->velocity, up), height = wh_dot(wh_sub(target, start->position), up);
    double seconds = (rise + sqrt(fmax(0, rise * rise - 2 * pull * height))) / pull;
    return wh_sub(along(&physics->body, &(wh_arc){*start, physics->air}, seconds).position, target);
}

wh_vec3 wh_goal_miss(const wh_goal *goal, const wh_segment_scratch *scratch,
                     const wh_path_segment *segment)
{
    const wh_body *body = &scratch->physics->body;
    const wh_body_state *end = &segment->end;
    const double arm = fmax(body->radius, 0.1), moment = 0.1;
    switch (goal->kind) {
    case WH_GOAL_LAND:
        return wh_sub(wh_add(end->position, wh_rotate(end->turn, goal->on_body)), goal->target);
    case WH_GOAL_TURN:
        return wh_scale(wh_turn_vector(wh_quat_mul(end->turn, wh_quat_inverse(goal->turn))), arm);
    case WH_GOAL_UP:
        return wh_scale(wh_sub(wh_rotate(end->turn, goal->on_body), goal->target), arm);
    case WH_GOAL_VELOCITY:
        return wh_scale(wh_sub(end->velocity, goal->target), moment);
    case WH_GOAL_SPIN:
        return wh_scale(wh_sub(wh_spin_of(body, end), goal->target), arm * moment);
    case WH_GOAL_THROUGH:
        return nearest_pass(scratch, segment, goal->target);
    case WH_GOAL_DROP:
        return miss_of_drop(scratch->physics, &segment->start, goal->target);
    default:
        return miss_of_hit(goal, body, segment);
    }
}

double wh_goals_miss(const wh_goals *goals, const wh_trajectory *path, size_t *worst)
{
    double largest = 0;
    for (size_t i = 0; i < goals->count; i++) {
        const wh_path_segment *segment =
            &path->segments.items[wh_goal_segment(&goals->items[i], path)];
        double miss = wh_length(wh_goal_miss(&goals->items[i], &path->scratch, segment));
        if (miss <= largest)
            continue;
        largest = isnan(miss) ? INFINITY : miss;
        if (worst)
            *worst = i;
    }
    return largest;
}
