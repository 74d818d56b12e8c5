/* support.h - finds the corner of a convex body that lies furthest in a direction. */
#ifndef WH_BOUNCE_PHYSICS_SUPPORT_H
#define WH_BOUNCE_PHYSICS_SUPPORT_H

#include "bounce/physics/hull.h"

/* The edges of a hull, to climb along. While it is zeroed, every corner is tried. */
typedef struct {
    wh_indices neighbours, first_neighbour; /* the second has an entry more than the corners */
    wh_indices starts;                      /* a near corner for each cell of a cube map */
} wh_support_map;

/* The faces of `hull` index `corners`. False if memory ran out. */
WH_MUST_CHECK bool wh_support_map_build(wh_support_map *map, const wh_points *corners,
                                        const wh_hull *hull);
void wh_support_map_free(wh_support_map *map);

/* The index of the furthest of `count` points. `map` may be NULL. */
uint32_t wh_support(const wh_vec3 *points, size_t count, const wh_support_map *map,
                    wh_vec3 direction);

#endif
