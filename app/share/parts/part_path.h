/* part_path.h - what counts as a part, and the name of a place that a host and its joiners share.
 *
 * A node may have many places, so a path has a step for each level: a node's id, and how many of
 * its earlier siblings are that node too. */
#ifndef WH_SHARE_PARTS_PART_PATH_H
#define WH_SHARE_PARTS_PART_PATH_H

#include "share/replication/node_ids.h"

typedef struct {
    uint8_t length;
    char steps[UINT8_MAX];
} wh_part_path;

/* The part that a Shape's place belongs to. It is the lowest Transform,
 * Inline, PROTO instance or named group above it. If that holds another such, or the whole model,
 * it is the Shape itself. */
uint32_t wh_part_of_shape(const wh_flat_scene *flat, uint32_t shape);
/* The lowest such group above a part that has more Shapes; or the part itself, if that would be the
 * whole model or has a sensor. */
uint32_t wh_assembly_around(const wh_flat_scene *flat, uint32_t part);
/* The first Shape at or below a place, or 0. */
uint32_t wh_first_shape(const wh_flat_scene *flat, uint32_t place);
/* Whether an enabled pointer sensor watches any Shape of a part. */
bool wh_has_sensor(const wh_flat_scene *flat, uint32_t part);

/* False, and an empty path, if the place lies too deep. */
bool wh_part_path_of(const wh_node_ids *node_ids, uint32_t place, wh_part_path *path);
/* 0 if there is no such place here. */
uint32_t wh_place_on_path(const wh_node_ids *node_ids, const wh_part_path *path);
bool wh_is_path_withheld(const wh_node_ids *node_ids, const wh_part_path *path);

static inline bool wh_same_path(const wh_part_path *a, const wh_part_path *b)
{
    return a->length == b->length && memcmp(a->steps, b->steps, a->length) == 0;
}

void wh_put_part_path(wh_buffer *out, const wh_part_path *path);
void wh_get_part_path(wh_wire *wire, wh_part_path *path);

#endif
