/* layout.c - adds and removes places as the children of groups change. */
#include "runtime/flat_scene/upkeep.h"

#include "platform/memory.h"

#define LAID_OUT_ROLES                                                                  \
    (WH_ROLE_GROUP | WH_ROLE_SHAPE | WH_ROLE_LIGHT | WH_ROLE_SOUND | WH_ROLE_BINDABLE | \
     WH_ROLE_POINTER_SENSOR | WH_ROLE_VIEW_SENSOR | WH_ROLE_LOCAL_EFFECT |              \
     WH_ROLE_TRANSFORM_SENSOR)
#define SCOPED_ROLES (WH_ROLE_LIGHT | WH_ROLE_LOCAL_EFFECT | WH_ROLE_POINTER_SENSOR)
/* The `ordinal` of a Collision's proxy. */
#define PROXY UINT32_MAX

enum {
    INHERITED_FLAGS = WH_PLACE_PROXY | WH_PLACE_HEADS_UP | WH_PLACE_IN_INLINE |
                      WH_PLACE_DEFORMABLE | WH_PLACE_FOLLOWS_EYE | WH_PLACE_FOLLOWS_SCREEN |
                      WH_PLACE_OTHER_LAYER | WH_PLACE_PATH_MARK * WH_ALL_MARKS
};

/* Where pointers have 32 bits, padding may follow the lists, but less than a list's size. */
static_assert(offsetof(wh_flat_scene, layout) - offsetof(wh_flat_scene, lists) <
                  sizeof(wh_indices[WH_PLACE_LISTS + 1]),
              "each list that has a name is counted");

typedef struct {
    wh_world *world;
    wh_flat_scene *flat;
    bool afresh; /* else a limit may be passed only for a moment, so it is not reported */
    uint64_t depth;
    unsigned changed_lists; /* a bit for each */
} layout;

static wh_place *place_at(const layout *work, uint32_t index)
{
    return &work->flat->places.items[index];
}

static bool within(const layout *work, uint64_t amount, whirl_limit limit, const wh_node *node)
{
    const wh_limits *limits = &work->world->rules.limits;
    return (amount <= limits->of[limit] && amount < UINT32_MAX) ||
           (work->afresh && wh_over_limit(&work->world->diag, wh_node_span(node), limits, limit));
}

static uint32_t take_index(wh_index_pool *pool)
{
    return pool->unused.count > 0 ? pool->unused.items[--pool->unused.count] : pool->count++;
}

/* Should memory run out, the index is only lost. */
static void give_back_index(wh_index_pool *pool, uint32_t index)
{
    (void)WH_PUSH(pool->unused, index);
}

/* The one list that a place belongs in, or NULL. It is about to change. */
static wh_indices *list_for(layout *work, const wh_place *place)
{
    wh_flat_scene *flat = work->flat;
    wh_roles roles = place->node->type->roles;
    const wh_group_hooks *hooks = place->node->type->group;
    wh_indices *list = NULL;
    if (roles & WH_ROLE_SHAPE)
        list = place->flags & WH_PLACE_DEFORMABLE  ? &flat->deformable
               : place->flags & WH_PLACE_IN_PIXELS ? &flat->overlays
                                                   : NULL;
    else if (roles & (WH_ROLE_POINTER_SENSOR | WH_ROLE_LINK))
        list = &flat->pointer_sensors;
    else if (hooks && hooks->follows_camera &&
             place->flags & (WH_PLACE_FOLLOWS_SCREEN | WH_PLACE_OTHER_LAYER))
        list = &flat->overlays;
    else if (hooks && hooks->transform && hooks->follows_camera)
        list = &flat->followers;
    else if (roles & WH_ROLE_TRANSFORM_SENSOR)
        list = &flat->transform_sensors;
    else if (!hooks)
        list = roles & WH_ROLE_LIGHT         ? &flat->lights
               : roles & WH_ROLE_SOUND       ? &flat->sounds
               : roles & WH_ROLE_BINDABLE    ? &flat->bindables
               : roles & WH_ROLE_VIEW_SENSOR ? &flat->view_sensors
                                             : &flat->local_effects;
    if (list)
        work->changed_lists |= 1U << (list - flat->lists);
    return list;
}

/* ---- Removing ---- */

static uint32_t remove_place(layout *work, uint32_t index);

static void remove_siblings(layout *work, uint32_t first)
{
    while (first)
        first = remove_place(work, first);
}

/* With all that is below it. Returns its next sibling. */
static uint32_t remove_place(layout *work, uint32_t index)
{
    wh_flat_scene *flat = work->flat;
    wh_place *place = place_at(work, index);
    const wh_group_hooks *hooks = place->node->type->group;
    remove_siblings(work, place->first_child);

    wh_indices *list = list_for(work, place);
    if (list) {
        uint32_t last = list->items[--list->count];
        list->items[place->listed_at] = last;
        place_at(work, last)->listed_at = place->listed_at;
    }
    if (place->entry)
        wh_octree_remove(&flat->index[wh_index_kind_of(place)], &place->entry);
    if (place->layer == index)
        wh_leave_layer(flat, index);
    if ((hooks && hooks->transform) || place->flags & WH_PLACE_IN_PIXELS)
        give_back_index(&flat->matrix_pool, place->matrix);
    if (wh_announces(place->node)) {
        flat->announcers--;
        wh_report_write(work->world->scene, place->node); /* another place may now be its first */
    }
    if (place->shape != WH_NO_INDEX) {
        flat->primitives -= place->flags & WH_PLACE_NEW ? 0 : wh_shape_at(flat, index)->primitives;
        give_back_index(&flat->shape_pool, place->shape);
    }
    wh_drop_dependencies(flat, index);
    flat->instances -= place->instances;
    flat->isolated -= (wh_own_marks(place) & WHIRL_MARK_ISOLATED) != 0;

    uint32_t next = place->next_sibling;
    *place =
        (wh_place){.flags = place->flags & WH_PLACE_IN_ANY_QUEUE, .next_sibling = flat->free_place};
    flat->free_place = index;
    return next;
}

/* ---- Adding ---- */

static bool set_children(layout *work, uint32_t group);

/* Sounds and regions are located along their whole path, so deep ones count for more. */
static void count_own_instances(layout *work, wh_place *place)
{
    const wh_node *node = place->node;
    bool located =
        node && (node->type->roles & (WH_ROLE_SOUND | WH_ROLE_VIEW_SENSOR) || wh_announces(node));
    work->flat->instances -= place->instances;
    place->instances = located ? (uint32_t)(work->depth / 4) : 0;
    work->flat->instances += place->instances;
}

static void add_region(layout *work, uint32_t index)
{
    wh_queue_place(work->world, index, WH_TO_LOCATE);
    for (wh_place *place = place_at(work, index); !(place->flags & WH_PLACE_HAS_REGIONS);
         place = place_at(work, place->parent)) {
        place->flags |= WH_PLACE_HAS_REGIONS;
        if (place->node)
            place->node->flags |= WH_NODE_WATCHED;
    }
}

static wh_place describe_place(layout *work, uint32_t parent, wh_node *written, uint32_t ordinal)
{
    const wh_place *above = place_at(work, parent);
    const wh_group_hooks *outer = wh_group_hooks_at(above);
    wh_node *node = wh_resolve(written);
    const wh_group_hooks *hooks = node->type->group;
    bool transforms = hooks && hooks->transform;
    return (wh_place){
        .node = node,
        .written = written,
        .parent = parent,
        .matrix = transforms ? take_index(&work->flat->matrix_pool) : above->matrix,
        .shape =
            node->type->roles & WH_ROLE_SHAPE ? take_index(&work->flat->shape_pool) : WH_NO_INDEX,
        .ordinal = ordinal,
        .generation = ~work->world->scene->first_generation - work->flat->generations++,
        .flags = WH_PLACE_NEW | (above->flags & INHERITED_FLAGS) |
                 (outer ? outer->place_flags : 0) | (ordinal == PROXY ? WH_PLACE_PROXY : 0) |
                 (transforms && hooks->follows_camera ? WH_PLACE_FOLLOWS_EYE : 0) |
                 (transforms && hooks->follows_screen ? WH_PLACE_FOLLOWS_SCREEN : 0) |
                 (node->type->roles & SCOPED_ROLES ? WH_PLACE_SCOPED : 0)};
}

/* Sets `added` to the new place, or leaves it 0 if the node has none. */
static bool add_place(layout *work, uint32_t parent, wh_node *written, uint32_t ordinal,
                      uint32_t *added)
{
    wh_flat_scene *flat = work->flat;
    wh_node *node = wh_in_role(written, LAID_OUT_ROLES);
    if (!node || node->flags & WH_NODE_TEMPLATE)
        return true;
    if (node->flags & WH_NODE_OPEN) {
        wh_warning(&work->world->diag, wh_node_span(written),
                   "%s has been made its own child; it is not shown inside itself",
                   wh_node_label(written));
        return true;
    }
    bool opens_layer = wh_opens_layer(flat, parent, node);
    if (opens_layer && !wh_has_room_for_layer(work->world, parent, written))
        return true;
    if (!flat->free_place && !WH_PUSH(flat->places, (wh_place){0}))
        return wh_out_of_memory(&work->world->diag);
    uint32_t index = flat->free_place ? flat->free_place : (uint32_t)flat->places.count - 1;
    wh_place *place = place_at(work, index);
    uint32_t queued = place->flags;
    flat->free_place = place->next_sibling;
    *place = describe_place(work, parent, written, ordinal);
    place->flags |= queued;
    *added = index;
    if (!wh_join_layer(flat, index, opens_layer))
        return wh_out_of_memory(&work->world->diag);

    wh_indices *list = list_for(work, place);
    place->listed_at = list ? (uint32_t)list->count : 0;
    if ((list && !WH_PUSH(*list, index)) || !wh_add_dependency(flat, index, node))
        return wh_out_of_memory(&work->world->diag);
    if (!(place_at(work, parent)->flags & WH_PLACE_NEW))
        wh_queue_place(work->world, index, WH_TO_REFRESH);
    if (wh_has_region(node))
        add_region(work, index);
    flat->announcers += wh_announces(node);
    if (node->type->roles & WH_ROLE_BINDABLE) {
        wh_to_bindable(node)->placed = true;
        wh_to_bindable(node)->layer = place->layer;
    }
    if (node->type->group)
        return set_children(work, index);
    count_own_instances(work, place);
    return true;
}

bool wh_give_own_matrix(wh_flat_scene *flat, uint32_t index)
{
    wh_place *place = &flat->places.items[index];
    if (!WH_RESERVE(flat->matrices, flat->matrix_pool.count + 1) || !WH_PUSH(flat->overlays, index))
        return false;
    place->listed_at = (uint32_t)flat->overlays.count - 1;
    place->matrix = take_index(&flat->matrix_pool);
    place->flags |= WH_PLACE_IN_PIXELS;
    return true;
}

/* ---- The children of one group ---- */

/* The new children are linked up as the old ones are used. */
typedef struct {
    uint32_t group;
    uint32_t old;   /* the first that has not been reached */
    wh_map passed;  /* the others that are unused: by `written`, the first of a list of siblings */
    uint64_t order; /* of the last old one that has stayed in order */
    uint32_t last, last_scoped;
} merge;

static uint32_t first_passed(const merge *self, wh_slice key)
{
    size_t first = 0;
    (void)wh_map_get_index(&self->passed, key, &first);
    return (uint32_t)first;
}

/* Should memory run out, the place is made again if it is needed. */
static void pass_old(layout *work, merge *self)
{
    uint32_t index = self->old;
    wh_place *place = place_at(work, index);
    self->old = place->next_sibling;
    place->next_sibling = first_passed(self, WH_KEY(place->written->slot));
    if (place->ordinal == PROXY ||
        !wh_map_set_index(&self->passed, WH_KEY(place->written->slot), index))
        remove_place(work, index);
}

/* The old place of a child, or 0. */
static uint32_t take_old(layout *work, merge *self, const wh_node *written)
{
    uint32_t found = self->passed.entries.count ? first_passed(self, WH_KEY(written->slot)) : 0;
    if (found &&
        wh_map_set_index(&self->passed, WH_KEY(written->slot), place_at(work, found)->next_sibling))
        return found;
    while (self->old && (place_at(work, self->old)->written != written ||
                         place_at(work, self->old)->ordinal == PROXY))
        pass_old(work, self);
    found = self->old;
    self->old = found ? place_at(work, found)->next_sibling : 0;
    return found;
}

/* A child that has changed its turn keeps its place, but is numbered as a new one is. */
static void keep_in_order(layout *work, merge *self, uint32_t index)
{
    wh_place *place = place_at(work, index);
    if (place->order > self->order) {
        self->order = place->order;
        return;
    }
    place->end = 0;
    work->changed_lists = UINT32_MAX;
    if (place->flags & WH_PLACE_HAS_REGIONS)
        wh_queue_place(work->world, index, WH_TO_LOCATE);
}

static bool add_child(layout *work, merge *self, wh_node *written, uint32_t ordinal)
{
    if (!written)
        return true;
    place_at(work, self->group)->instances++;
    if (!within(work, ++work->flat->instances, WHIRL_LIMIT_INSTANCES, written))
        return false;
    uint32_t index = ordinal == PROXY ? 0 : take_old(work, self, written);
    if (index)
        keep_in_order(work, self, index);
    else if (!add_place(work, self->group, written, ordinal, &index))
        return false;
    if (!index)
        return true;
    wh_place *place = place_at(work, index);
    place->ordinal = ordinal;
    place->next_sibling = 0;
    *(self->last ? &place_at(work, self->last)->next_sibling
                 : &place_at(work, self->group)->first_child) = index;
    self->last = index;
    if (place->flags & WH_PLACE_SCOPED) {
        place->scoped = 0;
        place_at(work, self->last_scoped)->scoped = index;
        self->last_scoped = index;
    }
    return true;
}

static bool merge_children(layout *work, uint32_t group, wh_mf children, wh_node *proxy)
{
    wh_place *place = place_at(work, group);
    merge self = {.group = group, .old = place->first_child, .last_scoped = group};
    place->first_child = place->scoped = 0;
    bool done = true;
    for (size_t i = 0; done && i < children.count; i++)
        done = add_child(work, &self, children.nodes[i], (uint32_t)i);
    /* After a failure the flat scene is cleared. */
    for (size_t i = 0; done && i < self.passed.entries.count; i++)
        remove_siblings(
            work, first_passed(&self, (wh_slice){wh_map_key(&self.passed, i), sizeof(uint32_t)}));
    if (done)
        remove_siblings(work, self.old);
    wh_map_free(&self.passed);
    return done && add_child(work, &self, proxy, PROXY);
}

static bool set_children(layout *work, uint32_t group)
{
    wh_place *place = place_at(work, group);
    wh_node *node = place->node;
    count_own_instances(work, place);
    if (!node)
        return merge_children(work, group, work->world->scope->roots, NULL);

    const wh_group_hooks *hooks = node->type->group;
    work->flat->skeleton_layout += ((place->flags | hooks->place_flags) & WH_PLACE_DEFORMABLE) != 0;
    if (!within(work, ++work->depth, WHIRL_LIMIT_DEPTH, node))
        return false;
    node->flags |= WH_NODE_OPEN | WH_NODE_CHILDREN_WATCHED;
    wh_mf children = node->type->roles & WH_ROLE_LAYER_SET ? wh_shown_layers(work->world, group)
                                                           : wh_children_of(node);
    bool done = merge_children(work, group, children, hooks->proxy ? hooks->proxy(node) : NULL);
    node->flags &= ~(uint32_t)WH_NODE_OPEN;
    work->depth--;
    return done;
}

/* Returns how many they are. */
static uint64_t open_ancestors(const layout *work, uint32_t group, bool open)
{
    uint64_t count = 0;
    for (uint32_t at = place_at(work, group)->parent; at; at = place_at(work, at)->parent) {
        wh_node *node = place_at(work, at)->node;
        node->flags = (node->flags & ~(uint32_t)WH_NODE_OPEN) | (open ? WH_NODE_OPEN : 0);
        count++;
    }
    return count;
}

static bool update_group(layout *work, uint32_t group)
{
    const wh_place *place = place_at(work, group);
    if (group && (place->layer == group) != wh_opens_layer(work->flat, place->parent, place->node))
        return false;
    work->depth = open_ancestors(work, group, true);
    bool done = set_children(work, group);
    open_ancestors(work, group, false);
    if (!done)
        return false;
    wh_order_new_children(work->flat->places.items, group);
    wh_queue_place(work->world, group, WH_TO_REFRESH);
    if (group != 0 && wh_has_region(place_at(work, group)->node))
        wh_queue_place(work->world, group, WH_TO_LOCATE);
    return true;
}

/* ---- The whole ---- */

/* From the top down, so that no group is seen as its own child on the way. */
static bool update_changed_groups(layout *work)
{
    wh_flat_scene *flat = work->flat;
    const wh_scene_changes *changes = &work->world->scene->changes;
    const wh_dependency *all = flat->dependencies.items;
    wh_indices groups = {0};
    bool done = true;
    for (size_t i = 0; done && i < changes->reshaped.count; i++)
        for (uint32_t at = wh_first_dependency(flat, changes->reshaped.items[i]); done && at;
             at = all[at].next)
            done = WH_PUSH(groups, all[at].place);
    done = (done && wh_sort_places(flat, &groups)) || wh_out_of_memory(&work->world->diag);
    done = done && (!changes->roots || update_group(work, 0));
    for (size_t i = 0; done && i < groups.count; i++)
        if (wh_group_hooks_at(place_at(work, groups.items[i])))
            done = update_group(work, groups.items[i]);
    WH_LIST_FREE(groups);
    return done;
}

static bool sort_lists(const layout *work)
{
    for (int i = 0; i < WH_ORDERED_LISTS; i++) {
        wh_indices *list = &work->flat->lists[i];
        if (!(work->changed_lists & 1U << i))
            continue;
        if (!wh_sort_places(work->flat, list))
            return wh_out_of_memory(&work->world->diag);
        for (size_t at = 0; at < list->count; at++)
            place_at(work, list->items[at])->listed_at = (uint32_t)at;
    }
    return true;
}

/* Every place knows whether it is in the active layer. */
static bool keeps_active_layer(const wh_world *world)
{
    const wh_flat_scene *flat = &world->flat;
    if (world->scene->changes.roots)
        return !flat->layer_set && !wh_find_layer_set(world);
    return !flat->layer_set || flat->layer_set->active == flat->active_number;
}

/* Few worlds have more places than nodes. Room that is never written takes no memory, whereas lists
 * that grow by steps are copied at each. */
static bool reserve_places(wh_world *world)
{
    wh_flat_scene *flat = &world->flat;
    size_t count = world->scene->world_node_count + 1;
    if (!WH_RESERVE(flat->places, count) || !WH_RESERVE(flat->dependencies, count) ||
        !WH_RESERVE(flat->dependency_by_slot, world->scene->slots.count))
        return wh_out_of_memory(&world->diag);
    wh_prefer_huge_pages(flat->places.items, flat->places.capacity * sizeof(wh_place));
    return true;
}

static void lay_out(wh_world *world)
{
    wh_flat_scene *flat = &world->flat;
    wh_scene_changes *changes = &world->scene->changes;
    layout work = {.world = world, .flat = flat};
    bool in_place = flat->laid_out && !flat->given_up && !changes->needs_full_layout &&
                    flat->length_unit == world->scope->length_unit && keeps_active_layer(world);
    if (!in_place || !update_changed_groups(&work) || !wh_order_layers(world)) {
        wh_flat_scene_clear(flat);
        flat->laid_out = work.afresh = true;
        flat->length_unit = world->scope->length_unit;
        flat->layer_set = wh_find_layer_set(world);
        flat->active_number = flat->layer_set ? flat->layer_set->active : 0;
        changes->written.count = 0;
        if (!reserve_places(world) || !update_group(&work, 0) || !wh_order_layers(world))
            wh_flat_scene_give_up(world);
    }
    if (!sort_lists(&work))
        wh_flat_scene_give_up(world);
    for (size_t i = 0; i < flat->transform_sensors.count; i++)
        wh_queue_place(world, flat->transform_sensors.items[i], WH_TO_SENSE);
    changes->reshaped.count = 0;
    changes->roots = changes->needs_full_layout = false;
    flat->layout++;
    flat->laid_out_at = world->scene->clock;
}

const wh_flat_scene *wh_flat_scene_layout(wh_world *world)
{
    wh_flat_scene *flat = &world->flat;
    const wh_scene *scene = world->scene;
    if (!flat->laid_out || scene->changes.needs_full_layout ||
        flat->laid_out_at < scene->reshaped ||
        (flat->layer_set && flat->laid_out_at < flat->layer_set->bounded.node.stamp))
        lay_out(world);
    if (scene->changes.written.count > 0)
        wh_queue_written(world);
    return flat;
}

void wh_flat_scene_fail(wh_world *world)
{
    wh_out_of_memory(&world->diag);
    world->flat.laid_out = false;
}

void wh_flat_scene_give_up(wh_world *world)
{
    wh_flat_scene *flat = &world->flat;
    wh_flat_scene_clear(flat);
    flat->laid_out = flat->given_up = true;
}

void wh_flat_scene_clear(wh_flat_scene *flat)
{
    flat->places.items[0] =
        (wh_place){.end = UINT64_C(1) << 63, .shape = WH_NO_INDEX, .flags = WH_PLACE_NEW};
    flat->matrices.items[0] = WH_IDENTITY;
    flat->places.count = flat->dependencies.count = flat->matrix_pool.count = 1;
    flat->shape_pool.count = flat->free_place = flat->free_dependency = flat->isolated = 0;
    flat->matrix_pool.unused.count = flat->shape_pool.unused.count = 0;
    flat->dependency_by_slot.count = flat->layers.count = 0;
    flat->active_layer = flat->layer_set_place = flat->drawn[0] = 0;
    flat->drawn_count = 1;
    flat->layer_set = NULL;
    flat->instances = flat->primitives = flat->announcers = 0;
    for (int i = 0; i < WH_PLACE_LISTS; i++)
        flat->lists[i].count = 0;
    for (int i = 0; i < WH_PLACE_QUEUES; i++)
        flat->queues[i].count = 0;
    for (int i = 0; i < WH_INDEX_KINDS; i++)
        wh_octree_free(&flat->index[i]);
    flat->laid_out = flat->given_up = false;
    flat->layout++;
    flat->revision++;
}

bool wh_flat_scene_init(wh_flat_scene *flat)
{
    if (!WH_RESERVE(flat->places, 1) || !WH_RESERVE(flat->matrices, 1) ||
        !WH_RESERVE(flat->dependencies, 1))
        return false;
    wh_flat_scene_clear(flat);
    return true;
}

void wh_flat_scene_free(wh_flat_scene *flat)
{
    for (int i = 0; i < WH_PLACE_LISTS; i++)
        WH_LIST_FREE(flat->lists[i]);
    for (int i = 0; i < WH_PLACE_QUEUES; i++)
        WH_LIST_FREE(flat->queues[i]);
    for (int i = 0; i < WH_INDEX_KINDS; i++)
        wh_octree_free(&flat->index[i]);
    WH_LIST_FREE(flat->places);
    WH_LIST_FREE(flat->layers);
    WH_LIST_FREE(flat->matrices);
    WH_LIST_FREE(flat->shapes);
    WH_LIST_FREE(flat->dependencies);
    WH_LIST_FREE(flat->dependency_by_slot);
    WH_LIST_FREE(flat->matrix_pool.unused);
    WH_LIST_FREE(flat->shape_pool.unused);
    WH_LIST_FREE(flat->sorting);
}
