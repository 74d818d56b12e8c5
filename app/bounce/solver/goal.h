/* goal.h - what an animator asks of a path, and by how many metres a path misses it. */
#ifndef WH_BOUNCE_SOLVER_GOAL_H
#define WH_BOUNCE_SOLVER_GOAL_H

#include "bounce/physics/trajectory.h"

#define WH_NEAR_ENOUGH 1e-3 /* metres */

typedef enum {
    WH_GOAL_LAND, /* the body's point `on_body` ends at `target` */
    WH_GOAL_TURN, /* its turn since the start ends as `turn` */
    WH_GOAL_UP,   /* its direction `on_body` ends along `target` */
    WH_GOAL_VELOCITY,
    WH_GOAL_SPIN,
    WH_GOAL_HIT_POINT,     /* collision number `collision`, from 0, touches at `target` */
    WH_GOAL_HIT_TRIANGLES, /* it touches one of `triangles`, whose middle is `target` */
    WH_GOAL_THROUGH,       /* its centre of mass passes through `target` */
    WH_GOAL_DROP /* for the search: the parabola that leads to `collision` falls through `target` */
} wh_goal_kind;

typedef struct {
    wh_goal_kind kind;
    wh_vec3 target, on_body;
    wh_quat turn;
    size_t collision;
    wh_obstacle_triangles triangles;
    const char *node; /* the name of what `triangles` are of; borrowed */
} wh_goal;

typedef WH_LIST(wh_goal) wh_goals;

void wh_goals_free(wh_goals *goals);
/* Replaces the goals in `copy`. False, with none left there, if memory ran out. */
WH_MUST_CHECK bool wh_goals_copy(wh_goals *copy, const wh_goals *goals);

/* The goal of the kind WH_GOAL_LAND, or NULL. */
const wh_goal *wh_landing_among(const wh_goals *goals);

/* Whether it is judged before the end. */
static inline bool wh_goal_is_on_the_way(const wh_goal *goal)
{
    return goal->kind >= WH_GOAL_HIT_POINT;
}

static inline bool wh_goal_kind_is_hit(wh_goal_kind kind)
{
    return kind == WH_GOAL_HIT_POINT || kind == WH_GOAL_HIT_TRIANGLES;
}

/* Whether `target` is a point that the body is to reach. */
static inline bool wh_goal_has_place(const wh_goal *goal)
{
    return goal->kind == WH_GOAL_LAND || goal->kind == WH_GOAL_HIT_POINT ||
           goal->kind == WH_GOAL_THROUGH;
}

/* The segment of a path on which a goal is judged. */
size_t wh_goal_segment(const wh_goal *goal, const wh_trajectory *path);
/* The miss on the segment that wh_goal_segment() names, as a vector. An angle counts by its arc at
 * the body's radius, or at 10 cm if that is more, and a speed by its distance in a tenth of a
 * second. */
wh_vec3 wh_goal_miss(const wh_goal *goal, const wh_segment_scratch *scratch,
                     const wh_path_segment *segment);
/* The length of the largest miss; `worst`, which may be NULL, gets that goal's index. */
double wh_goals_miss(const wh_goals *goals, const wh_trajectory *path, size_t *worst);

#endif
