/* upkeep.h - what the files of the flat scene ask of each other.
 *
 * The scene reports a watched node once, at its next write. Each place that depends on the node
 * then waits in a queue, and whoever takes it out has the node watched again. So a node that moves
 * in every frame costs nothing while nobody looks. */
#ifndef WH_RUNTIME_FLAT_SCENE_UPKEEP_H
#define WH_RUNTIME_FLAT_SCENE_UPKEEP_H

#include "runtime/layers.h"
#include "runtime/private.h"
#include "runtime/roles/group.h"

typedef enum { WH_TO_REFRESH, WH_TO_LOCATE, WH_TO_ANNOUNCE, WH_TO_SENSE } wh_place_queue;

/* A region is the box of a view sensor, or of a group that chooses by the view. */
enum {
    WH_PLACE_NEW = 1 << 16,         /* it has never been refreshed */
    WH_PLACE_HAS_REGIONS = 1 << 17, /* at or below it, now or in the past */
    WH_PLACE_FOLLOWS_EYE = 1 << 18, /* its matrix depends on the camera */
    WH_PLACE_SCOPED = 1 << 19,      /* it acts on its siblings */
    WH_PLACE_UNLISTED = 1 << 20,    /* a layer, or a root, that the layer set's order leaves out */
    WH_PLACE_IN_PIXELS = 1 << 21,   /* a Shape with a matrix of its own, as for text in points */
    WH_PLACE_FOLLOWS_SCREEN = 1 << 22, /* it, or a group above it, has `follows_screen` */
    WH_PLACE_QUEUED = 1 << 23,         /* a bit for each queue; they outlast the place */
    WH_PLACE_IN_ANY_QUEUE = (WH_PLACE_QUEUED << WH_PLACE_QUEUES) - WH_PLACE_QUEUED,
    WH_PLACE_DISPLACED = WH_PLACE_QUEUED << WH_PLACE_QUEUES /* see wh_displace() */
};

static inline const wh_group_hooks *wh_group_hooks_at(const wh_place *place)
{
    return place->node ? place->node->type->group : NULL;
}

static inline bool wh_is_switched_off(const wh_place *place)
{
    return place->flags & WH_PLACE_UNLISTED ||
           (place->node->type->roles & (WH_ROLE_GROUP | WH_ROLE_SHAPE) &&
            !((const wh_bounded *)place->node)->visible);
}

static inline bool wh_keeps_axes(const wh_affine *m)
{
    return m->x.y == 0 && m->x.z == 0 && m->y.x == 0 && m->y.z == 0 && m->z.x == 0 && m->z.y == 0;
}

/* The part of the spatial index that a place belongs in. */
wh_index_kind wh_index_kind_of(const wh_place *place);

static inline bool wh_has_region(const wh_node *node)
{
    return node->type->roles & WH_ROLE_VIEW_SENSOR ||
           (node->type->group && node->type->group->region);
}

static inline bool wh_announces(const wh_node *node)
{
    return node->type->group && node->type->group->announce &&
           (wh_is_x3d(node) || node->type->x3d_only);
}

/* layout.c: reports that memory ran out. The next call lays everything out again. */
void wh_flat_scene_fail(wh_world *world);
/* Leaves only the root, until the hierarchy next changes. */
void wh_flat_scene_give_up(wh_world *world);

/* For a Shape that is being refreshed: gives it WH_PLACE_IN_PIXELS. False if memory ran out. */
WH_MUST_CHECK bool wh_give_own_matrix(wh_flat_scene *flat, uint32_t index);

/* locate.c: the choice of the group at a place. */
int wh_choice_at(const wh_world *world, uint32_t place, const wh_affine *to_world,
                 const wh_camera *camera);

/* layer_order.c: the first layer set among the roots, or NULL. */
const wh_layer_set *wh_find_layer_set(const wh_world *world);
/* The children of the layer set at a place. */
wh_mf wh_shown_layers(wh_world *world, uint32_t place);
bool wh_opens_layer(const wh_flat_scene *flat, uint32_t parent, const wh_node *node);
/* Warns if not. */
bool wh_has_room_for_layer(wh_world *world, uint32_t parent, const wh_node *written);
/* For a new place; false if memory ran out. The second is for a layer that is removed. */
WH_MUST_CHECK bool wh_join_layer(wh_flat_scene *flat, uint32_t index, bool opens);
void wh_leave_layer(wh_flat_scene *flat, uint32_t index);
/* Ends a layout. False if all must be laid out afresh. */
WH_MUST_CHECK bool wh_order_layers(wh_world *world);

/* order.c: gives `order` and `end` to a group's new descendants, whose `end` is 0. */
void wh_order_new_children(wh_place *places, uint32_t group);
/* False if memory ran out. */
WH_MUST_CHECK bool wh_sort_places(wh_flat_scene *flat, wh_indices *places);

/* dependencies.c: false if memory ran out. */
WH_MUST_CHECK bool wh_add_dependency(wh_flat_scene *flat, uint32_t place, wh_node *node);
void wh_drop_dependencies(wh_flat_scene *flat, uint32_t place);
/* The first dependency on the node in a slot, or 0. */
static inline uint32_t wh_first_dependency(const wh_flat_scene *flat, uint32_t slot)
{
    return slot < flat->dependency_by_slot.count ? flat->dependency_by_slot.items[slot] : 0;
}
/* Queues the places that depend on the nodes which have been written. */
void wh_queue_written(wh_world *world);

static inline bool wh_is_queued(const wh_place *place, wh_place_queue queue)
{
    return place->flags & WH_PLACE_QUEUED << queue;
}

static inline void wh_queue_place(wh_world *world, uint32_t index, wh_place_queue queue)
{
    wh_place *place = &world->flat.places.items[index];
    if (wh_is_queued(place, queue))
        return;
    if (WH_PUSH(world->flat.queues[queue], index))
        place->flags |= WH_PLACE_QUEUED << queue;
    else
        wh_flat_scene_fail(world);
}

/* Only for whoever is emptying that queue. Returns whether the place was in it. */
static inline bool wh_unqueue_place(wh_place *place, wh_place_queue queue)
{
    if (!wh_is_queued(place, queue))
        return false;
    place->flags &= ~((uint32_t)WH_PLACE_QUEUED << queue);
    if (place->node)
        place->node->flags |= WH_NODE_WATCHED;
    return true;
}

/* search.c: gives a place its box in the spatial index; an empty one takes it out. */
void wh_index_place(wh_world *world, uint32_t place, wh_index_kind kind, const wh_box *box);
/* Adds the groups whose choice may differ between two positions of the viewer, in no order. */
void wh_find_levels(wh_world *world, wh_vec3 from, wh_vec3 to, wh_indices *found);

#endif
