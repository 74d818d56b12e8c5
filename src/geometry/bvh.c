/* bvh.c - builds the hierarchy by halving the box around the triangles' centres, and refits it. */
#include "geometry/bvh.h"

enum {
    LEAF_SIZE = 6,
    /* Below this depth the count is halved instead, which ends within 32 more levels. */
    SPATIAL_DEPTH = WH_BVH_DEPTH - 34
};

typedef struct {
    float center[3];
    uint32_t triangle;
} item;

typedef struct {
    uint32_t node, depth;
} unsplit;

void wh_bvh_free(wh_bvh *bvh)
{
    if (!bvh)
        return;
    WH_LIST_FREE(bvh->nodes);
    free(bvh->triangles);
    free(bvh);
}

static void add_triangle(wh_extent *extent, const wh_mesh *mesh, size_t triangle)
{
    for (size_t corner = 0; corner < 3; corner++)
        wh_extent_add(extent, &mesh->positions[3 * (size_t)mesh->indices[3 * triangle + corner]]);
}

static void refit(wh_bvh *bvh, const wh_mesh *mesh)
{
    for (size_t i = bvh->nodes.count; i-- > 0;) {
        wh_bvh_node *node = &bvh->nodes.items[i];
        wh_extent extent = WH_NO_EXTENT;
        for (uint32_t k = 0; k < node->count; k++)
            add_triangle(&extent, mesh, bvh->triangles[node->first + k]);
        for (uint32_t k = 0; k < 2 && node->count == 0; k++) {
            wh_extent_add(&extent, bvh->nodes.items[node->first + k].extent.min);
            wh_extent_add(&extent, bvh->nodes.items[node->first + k].extent.max);
        }
        node->extent = extent;
    }
    bvh->outdated = false;
}

/* Moves the items of the lower half to the front, and returns how many they are. */
static uint32_t partition(item *items, uint32_t count)
{
    wh_extent extent = WH_NO_EXTENT;
    for (uint32_t i = 0; i < count; i++)
        wh_extent_add(&extent, items[i].center);
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (extent.max[other] - extent.min[other] > extent.max[axis] - extent.min[axis])
            axis = other;
    float middle = extent.min[axis] / 2 + extent.max[axis] / 2;
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        item current = items[i];
        items[i] = items[lower];
        items[lower] = current;
        lower += current.center[axis] < middle;
    }
    return lower;
}

static bool split_all(wh_bvh *bvh, item *items, uint32_t count)
{
    unsplit stack[WH_BVH_DEPTH + 1] = {{0, 0}};
    if (!WH_PUSH(bvh->nodes, (wh_bvh_node){.count = count}))
        return false;
    for (size_t waiting = 1; waiting > 0;) {
        unsplit next = stack[--waiting];
        wh_bvh_node node = bvh->nodes.items[next.node];
        if (node.count <= LEAF_SIZE)
            continue;
        uint32_t lower = next.depth < SPATIAL_DEPTH ? partition(items + node.first, node.count) : 0;
        if (lower == 0 || lower == node.count)
            lower = node.count / 2;
        uint32_t child = (uint32_t)bvh->nodes.count;
        wh_bvh_node upper = {.first = node.first + lower, .count = node.count - lower};
        node.count = lower;
        if (!WH_PUSH(bvh->nodes, node) || !WH_PUSH(bvh->nodes, upper))
            return false;
        bvh->nodes.items[next.node] = (wh_bvh_node){.first = child};
        stack[waiting++] = (unsplit){child + 1, next.depth + 1};
        stack[waiting++] = (unsplit){child, next.depth + 1};
    }
    return true;
}

static bool arrange(wh_bvh *bvh, const wh_mesh *mesh, item *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        wh_extent extent = WH_NO_EXTENT;
        add_triangle(&extent, mesh, i);
        items[i].triangle = i;
        for (int axis = 0; axis < 3; axis++)
            items[i].center[axis] = extent.min[axis] / 2 + extent.max[axis] / 2;
    }
    bvh->triangles = malloc(count * sizeof *bvh->triangles);
    if (!bvh->triangles || !split_all(bvh, items, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        bvh->triangles[i] = items[i].triangle;
    bvh->outdated = true;
    return true;
}

static wh_bvh *build(const wh_mesh *mesh, uint32_t count)
{
    wh_bvh *bvh = calloc(1, sizeof *bvh);
    item *items = malloc(count * sizeof *items);
    if (!bvh || !items || !arrange(bvh, mesh, items, count)) {
        wh_bvh_free(bvh);
        bvh = NULL;
    }
    free(items);
    return bvh;
}

const wh_bvh *wh_bvh_of(wh_mesh *mesh)
{
    uint32_t count = (uint32_t)(mesh->index_count / 3);
    if (!mesh->bvh && count > WH_BVH_SMALL_MESH)
        mesh->bvh = build(mesh, count);
    if (mesh->bvh && mesh->bvh->outdated)
        refit(mesh->bvh, mesh);
    return mesh->bvh;
}
