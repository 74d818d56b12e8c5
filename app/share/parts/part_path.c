/* part_path.c - see part_path.h. */
#include "share/parts/part_path.h"

#include "runtime/pick.h"
#include "runtime/roles/group.h"

uint32_t wh_first_shape(const wh_flat_scene *flat, uint32_t place)
{
    uint32_t at = place;
    while (at && flat->places.items[at].shape == WH_NO_INDEX)
        at = wh_next_place(flat, place, at);
    return at;
}

static bool is_watched(const wh_flat_scene *flat, uint32_t shape)
{
    uint32_t group;
    if (!wh_lowest_watched_group(flat, shape, &group))
        return false;
    for (uint32_t at = 0; (at = wh_next_watcher(flat, group, at)) != 0;)
        if (flat->places.items[at].node->type->pointer_sensor)
            return true;
    return false;
}

bool wh_has_sensor(const wh_flat_scene *flat, uint32_t part)
{
    for (uint32_t at = part; at; at = wh_next_place(flat, part, at))
        if (flat->places.items[at].shape != WH_NO_INDEX && is_watched(flat, at))
            return true;
    return false;
}

static bool is_unit(const wh_place *place)
{
    const wh_node_type *type = place->node->type;
    return type->group && !wh_is_a(place->node, "CADFace") &&
           (type->group->transform || type->roles & WH_ROLE_INLINE ||
            place->written != place->node || *wh_chars(place->node->name));
}

static bool holds_a_unit(const wh_flat_scene *flat, uint32_t group)
{
    WH_EACH_PLACE_BELOW (at, flat, group)
        if (is_unit(&flat->places.items[at]) && wh_first_shape(flat, at))
            return true;
    return false;
}

/* The lowest group above a place that has a Shape which the place lacks. False if there is none. */
static bool find_larger_group(const wh_flat_scene *flat, uint32_t place, uint32_t *group)
{
    const wh_place *places = flat->places.items;
    for (uint32_t at = place; at; at = *group) {
        *group = places[at].parent;
        for (uint32_t other = places[*group].first_child; other; other = places[other].next_sibling)
            if (other != at && wh_first_shape(flat, other))
                return true;
    }
    return false;
}

static bool is_whole_model(const wh_flat_scene *flat, uint32_t group)
{
    return !find_larger_group(flat, group, &(uint32_t){0});
}

uint32_t wh_assembly_around(const wh_flat_scene *flat, uint32_t part)
{
    uint32_t group = 0;
    find_larger_group(flat, part, &group);
    while (group && !is_unit(&flat->places.items[group]))
        group = flat->places.items[group].parent;
    return is_whole_model(flat, group) || wh_has_sensor(flat, group) ? part : group;
}

uint32_t wh_part_of_shape(const wh_flat_scene *flat, uint32_t shape)
{
    const wh_place *places = flat->places.items;
    uint32_t unit = shape;
    /* A body with a skin moves as one. */
    while (unit && places[unit].flags & WH_PLACE_DEFORMABLE)
        unit = places[unit].parent;
    if (unit != shape)
        return unit;
    while (unit && !is_unit(&places[unit]))
        unit = places[unit].parent;
    return unit && !holds_a_unit(flat, unit) && !is_whole_model(flat, unit) ? unit : shape;
}

static void put_steps(const wh_node_ids *node_ids, const wh_place *places, uint32_t place,
                      wh_buffer *out)
{
    if (!place)
        return;
    uint32_t parent = places[place].parent, repeats = 0;
    for (uint32_t at = places[parent].first_child; at != place; at = places[at].next_sibling)
        repeats += places[at].written == places[place].written;
    put_steps(node_ids, places, parent, out);
    wh_put_count(out, wh_node_ids_id_of(node_ids, places[place].written));
    wh_put_count(out, repeats);
}

bool wh_part_path_of(const wh_node_ids *node_ids, uint32_t place, wh_part_path *path)
{
    wh_buffer steps = {0};
    put_steps(node_ids, wh_world_flat_scene(node_ids->world)->places.items, place, &steps);
    path->length = steps.failed || steps.length > sizeof path->steps ? 0 : (uint8_t)steps.length;
    memcpy(path->steps, wh_buffer_text(&steps), path->length);
    wh_buffer_free(&steps);
    return path->length > 0;
}

uint32_t wh_place_on_path(const wh_node_ids *node_ids, const wh_part_path *path)
{
    const wh_place *places = wh_flat_scene_layout(node_ids->world)->places.items;
    wh_wire steps = {.rest = {path->steps, path->length}};
    uint32_t at = 0;
    while (wh_has_more(&steps)) {
        const wh_node *node = wh_node_ids_node_of(node_ids, wh_get_count(&steps));
        uint32_t repeats = wh_get_count(&steps);
        at = places[at].first_child;
        while (at && (places[at].written != node || repeats-- > 0))
            at = places[at].next_sibling;
        wh_require(&steps, at != 0);
    }
    return steps.bad ? 0 : at;
}

bool wh_is_path_withheld(const wh_node_ids *node_ids, const wh_part_path *path)
{
    for (wh_wire steps = {.rest = {path->steps, path->length}}; wh_has_more(&steps);
         wh_get_count(&steps))
        if (wh_node_ids_is_withheld(node_ids, wh_node_ids_node_of(node_ids, wh_get_count(&steps))))
            return true;
    return false;
}

void wh_put_part_path(wh_buffer *out, const wh_part_path *path)
{
    wh_put_byte(out, path->length);
    wh_buffer_add(out, path->steps, path->length);
}

void wh_get_part_path(wh_wire *wire, wh_part_path *path)
{
    path->length = wh_get_byte(wire);
    wh_get_bytes(wire, path->steps, path->length);
}
