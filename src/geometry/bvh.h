/* bvh.h - a hierarchy of boxes over a mesh's triangles. */
#ifndef WH_GEOMETRY_BVH_H
#define WH_GEOMETRY_BVH_H

#include "geometry/mesh.h"

/* A box in the precision of a mesh. */
typedef struct {
    float min[3], max[3];
} wh_extent;

#define WH_NO_EXTENT \
    ((wh_extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void wh_extent_add(wh_extent *extent, const float point[3])
{
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        extent->min[axis] = extent->min[axis] < point[axis] ? extent->min[axis] : point[axis];
        extent->max[axis] = extent->max[axis] > point[axis] ? extent->max[axis] : point[axis];
    }
}

/* No path from the root is longer, so a walk needs only a small stack. */
enum { WH_BVH_DEPTH = 80, WH_BVH_SMALL_MESH = 16 /* triangles */ };

typedef struct {
    wh_extent extent;
    uint32_t first; /* a leaf's place in `triangles`; else the first of its two children */
    uint32_t count; /* a leaf's triangles; else 0 */
} wh_bvh_node;

struct wh_bvh {
    WH_LIST(wh_bvh_node) nodes; /* the root first; children follow their parent */
    uint32_t *triangles;
    bool outdated; /* the vertices have moved */
};

/* The mesh's hierarchy, built or refitted as needed. NULL if the mesh is too small to gain by one,
 * or memory ran out: the caller then tries every triangle. */
const wh_bvh *wh_bvh_of(wh_mesh *mesh);
void wh_bvh_free(wh_bvh *bvh);

#endif
