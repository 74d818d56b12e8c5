/* settling.h - what is known of a body's last sliding and rattling without simulating it. */
#ifndef WH_BOUNCE_SOLVER_SETTLING_H
#define WH_BOUNCE_SOLVER_SETTLING_H

#include "bounce/solver/goal.h"

enum { WH_BARRIER_RINGS = 48 };

/* How high the centre of mass must rise on level ground, to bring the wanted side up from each
 * angle away. While it is zeroed, no face is ever lost. */
typedef struct {
    wh_vec3 own_up, up;
    double heights[WH_BARRIER_RINGS];
} wh_face_barrier;

wh_face_barrier wh_face_barrier_of(const wh_physics_scene *physics, const wh_goals *goals);
/* Whether the path's last collision, on level ground, leaves too little energy to get over it. */
bool wh_face_is_lost(const wh_face_barrier *barrier, const wh_trajectory *path);

/* The speeds along the ground to add to each flight, in metres a second, that move all after them
 * by one metre least noticeably. They follow collision `first` and end by collision `last`. */
typedef struct {
    size_t first, last;
    double speeds[WH_NUDGED_SEGMENTS + 1]; /* by segment */
} wh_drift;

/* False if no flight lies between them. A segment that slides is left as it is. */
bool wh_plan_drift(const wh_trajectory *path, size_t first, size_t last, wh_drift *drift);

/* The last collision that is off the plane of the final ones, or else 0. */
size_t wh_last_obstacle(const wh_trajectory *path);

/* On a plane, a motion that is moved along it is still a true one. So if a path meets all its goals
 * to within `tolerance` but for its place on the plane where it ends, nudges can carry the body
 * there and leave every turn, time and later collision as it was. This adds them to `throw`, which
 * is the path's. Only a simulation tells whether the way is clear. */
bool wh_move_settling(const wh_trajectory *path, const wh_goals *goals, double tolerance,
                      wh_throw *throw);
/* A ball that has fallen into a cup goes on rolling around its wall. This changes `throw`, the
 * path's, so that the cheapest bounce on the bottom sends the ball to its landing place, and the
 * next one leaves it bouncing on the spot. False if no bounce can. */
bool wh_stop_ball(const wh_trajectory *path, const wh_goals *goals, double room, wh_throw *throw);

#endif
