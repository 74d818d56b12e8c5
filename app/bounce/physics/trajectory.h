/* trajectory.h - a whole throw, simulated from its start and its nudges. */
#ifndef WH_BOUNCE_PHYSICS_TRAJECTORY_H
#define WH_BOUNCE_PHYSICS_TRAJECTORY_H

#include "bounce/physics/segment.h"

enum {
    WH_NUDGED_SEGMENTS = 24, /* later segments are always natural */
    WH_MOST_SEGMENTS = 200000
};

/* All that decides a path. Zeroed nudges are natural. */
typedef struct {
    wh_body_state start;
    wh_nudge nudges[WH_NUDGED_SEGMENTS];
} wh_throw;

/* Start it zeroed. Every segment but the last ends in a collision. */
typedef struct {
    wh_segment_scratch scratch;
    WH_LIST(wh_path_segment) segments;
} wh_trajectory;

/* Replaces the path. It fails if memory runs out, or if the body is wedged and collides without
 * end. */
bool wh_simulate(wh_physics_scene *physics, const wh_throw *throw, wh_trajectory *path,
                 wh_reason *reason);
void wh_trajectory_free(wh_trajectory *path);

/* Keeps only its first segments, for a throw that begins alike. */
void wh_trajectory_cut(wh_trajectory *path, size_t kept);
/* Simulates one more segment of a path that is not whole. False if memory ran out. */
WH_MUST_CHECK bool wh_trajectory_extend(wh_trajectory *path, const wh_throw *throw);

static inline bool wh_trajectory_is_whole(const wh_trajectory *path)
{
    return path->segments.count > 0 && !path->segments.items[path->segments.count - 1].collides;
}

const wh_nudge *wh_nudge_of(const wh_throw *throw, size_t segment);
wh_body_state wh_state_on(const wh_trajectory *path, double time);

static inline const wh_body_state *wh_trajectory_end(const wh_trajectory *path)
{
    return &path->segments.items[path->segments.count - 1].end;
}

/* How much more noticeable a change is in flight than at a collision. */
#define WH_FLIGHT_WEIGHT 3.0

/* The size of a segment's nudge against what is natural: 0.1 is an extra impulse of a tenth of the
 * collision's own. That of a path is the root of the sum of its segments' squares. */
double wh_path_segment_noticeability(const wh_throw *throw, const wh_trajectory *path,
                                     size_t segment);
double wh_noticeability(const wh_throw *throw, const wh_trajectory *path);
/* What else betrays the nudges, as the root of a sum of squares: the share of its energy of motion
 * that the body gains in a bounce, and the share of its speed with which it turns back. */
double wh_unnaturalness(const wh_trajectory *path);

#endif
