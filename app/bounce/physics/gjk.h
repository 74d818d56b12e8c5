/* gjk.h - the distance between two convex sets of points. */
#ifndef WH_BOUNCE_PHYSICS_GJK_H
#define WH_BOUNCE_PHYSICS_GJK_H

#include "bounce/physics/support.h"

/* The convex hull of `points`, placed by `pose`. */
typedef struct {
    const wh_vec3 *points;
    size_t count;
    wh_affine pose;                /* a turn and a move */
    const wh_support_map *support; /* may be NULL */
} wh_gjk_shape;

typedef struct {
    double distance;   /* 0 if the sets overlap */
    wh_vec3 direction; /* from the second set to the first; of unit length unless they overlap */
    wh_vec3 first, second; /* the nearest point of each */
} wh_gjk_result;

/* The nearest points of a shape and the convex hull of `count` points, which have no pose. */
wh_gjk_result wh_gjk_nearest(const wh_gjk_shape *first, const wh_vec3 *second, size_t count);

#endif
