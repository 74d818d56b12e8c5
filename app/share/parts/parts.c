/* parts.c - see parts.h. */
#include "share/parts/parts.h"

#include "runtime/cartoon/overlay.h"
#include "runtime/pick.h"
#include "runtime/sharing_hooks.h"

enum { TURN_NUMBERS = 4, NUMBERS = sizeof(wh_displacement) / sizeof(double) };
static_assert(sizeof(wh_displacement) <= sizeof(double[WH_WIDEST_SAMPLE]), "it fits in a sample");

wh_part *wh_part_at(const wh_parts *parts, uint32_t place)
{
    uint32_t number = place < parts->by_place.count ? parts->by_place.items[place] : 0;
    return number ? &parts->list.items[number - 1] : NULL;
}

static bool has_own_matrix(const wh_place *place)
{
    const wh_group_hooks *group = place->node->type->group;
    return group ? group->transform != NULL : place->shape != WH_NO_INDEX;
}

/* The turn is made in world coordinates, so that a parent's uneven scale does not shear it. */
static wh_affine motion_of(const wh_part *part, const wh_affine *parent)
{
    if (!part || !wh_is_displaced(&part->displacement))
        return WH_IDENTITY;
    const wh_displacement *by = &part->displacement;
    wh_vec3 axis =
        wh_rotate(wh_affine_rotation(parent), (wh_vec3){by->turn[0], by->turn[1], by->turn[2]});
    return wh_affine_of_transform(wh_map_vector(parent, by->shift),
                                  wh_quat_about(axis, by->turn[3]), (wh_vec3){1, 1, 1}, WH_NO_TURN,
                                  wh_map_point(parent, by->pivot));
}

/* Of a place, and of the groups with no matrix between it and `above`, the next matrix up. */
static wh_affine motion_since(const wh_parts *parts, uint32_t place, const wh_affine *above)
{
    const wh_place *places = wh_world_flat_scene(parts->node_ids->world)->places.items;
    uint32_t group = places[place].parent;
    wh_affine outer =
        group && !has_own_matrix(&places[group]) ? motion_since(parts, group, above) : WH_IDENTITY;
    wh_affine parent = wh_affine_mul(&outer, above),
              own = motion_of(wh_part_at(parts, place), &parent);
    return wh_affine_mul(&own, &outer);
}

static void displace(void *user, uint32_t place, wh_affine *matrix)
{
    const wh_parts *parts = user;
    const wh_flat_scene *flat = wh_world_flat_scene(parts->node_ids->world);
    wh_affine motion =
        motion_since(parts, place, wh_place_matrix(flat, flat->places.items[place].parent));
    *matrix = wh_affine_mul(&motion, matrix);
}

wh_affine wh_shown_parent_of(const wh_parts *parts, uint32_t place)
{
    const wh_world *world = parts->node_ids->world;
    const wh_place *places = wh_world_flat_scene(world)->places.items;
    uint32_t group = places[place].parent;
    if (!group)
        return wh_flat_scene_locate(world, 0, wh_world_camera(world));
    wh_affine above = wh_shown_parent_of(parts, group);
    wh_affine motion = motion_of(wh_part_at(parts, group), &above);
    if (has_own_matrix(&places[group]))
        above = wh_transform_at(world, group, &above, wh_world_camera(world));
    return wh_affine_mul(&motion, &above);
}

static const wh_mover *cartoon_at(void *user, uint32_t place, wh_affine *warp)
{
    const wh_parts *parts = user;
    wh_part *part = wh_part_at(parts, place);
    if (!part || !part->cartoon.filter)
        return NULL;
    wh_affine parent = wh_shown_parent_of(parts, place);
    const wh_strain *strain = &part->cartoon.filter->strain;
    wh_vec3 pivot = wh_map_point(&parent, part->displacement.pivot);
    wh_vec3 middle = wh_add(pivot, wh_map_vector(&parent, part->displacement.shift));
    *warp =
        (wh_affine){wh_strain_apply(strain, WH_IDENTITY.x), wh_strain_apply(strain, WH_IDENTITY.y),
                    wh_strain_apply(strain, WH_IDENTITY.z),
                    wh_sub(wh_add(pivot, part->cartoon.position), wh_strain_apply(strain, middle))};
    wh_affine to_local;
    wh_invert_thickened(wh_place_matrix(wh_world_flat_scene(parts->node_ids->world), place),
                        &to_local);
    part->cartoon.middle = wh_map_point(&to_local, middle);
    return &part->cartoon;
}

static bool has_moved_parts(const void *user)
{
    const wh_parts *parts = user;
    for (size_t i = 0; i < parts->list.count; i++)
        if (parts->list.items[i].place && wh_is_displaced(&parts->list.items[i].displacement))
            return true;
    return false;
}

bool wh_parts_open(wh_parts *parts)
{
    wh_sharing_hooks *hooks = wh_world_service(parts->node_ids->world, &wh_sharing_service);
    if (hooks)
        *hooks = (wh_sharing_hooks){.displace = displace,
                                    .mover = cartoon_at,
                                    .has_moved_parts = has_moved_parts,
                                    .parts = parts};
    return hooks != NULL;
}

void wh_parts_close(wh_parts *parts)
{
    wh_sharing_hooks *hooks = wh_sharing_hooks_of(parts->node_ids->world);
    if (hooks)
        *hooks = (wh_sharing_hooks){0};
    for (size_t i = 0; i < parts->list.count; i++) {
        wh_sample_buffer_free(&parts->list.items[i].buffer);
        free(parts->list.items[i].cartoon.filter);
    }
    WH_LIST_FREE(parts->list);
    WH_LIST_FREE(parts->by_place);
}

wh_part *wh_parts_find(const wh_parts *parts, const wh_part_path *path)
{
    for (size_t i = 0; i < parts->list.count; i++)
        if (wh_same_path(&parts->list.items[i].path, path))
            return &parts->list.items[i];
    return NULL;
}

wh_part *wh_parts_add(wh_parts *parts, const wh_part_path *path, wh_reason *reason)
{
    wh_part *known = wh_parts_find(parts, path);
    if (known)
        return known;
    wh_part part = {.path = *path,
                    .place = wh_place_on_path(parts->node_ids, path),
                    .buffer = {.width = NUMBERS, .kind = WH_BLEND_ROTATION}};
    if (parts->list.count == WH_MOST_PARTS)
        wh_fail(reason, "a session can move at most %d parts", WH_MOST_PARTS);
    else if (!WH_PUSH(parts->list, part))
        wh_fail(reason, "out of memory");
    else
        return &parts->list.items[parts->list.count - 1];
    return NULL;
}

void wh_part_move(wh_part *part, const wh_displacement *to, unsigned person)
{
    /* A false difference only costs time. NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
    part->is_stale |= memcmp(&part->displacement, to, sizeof *to) != 0;
    part->displacement = *to;
    part->person = (uint8_t)person;
}

bool wh_is_displaced(const wh_displacement *displacement)
{
    return displacement->turn[3] != 0 || wh_length(displacement->shift) > 0;
}

/* A group with no matrix of its own is displaced by the first places below it that have one. */
static void displace_below(wh_parts *parts, uint32_t place)
{
    const wh_place *places = wh_world_flat_scene(parts->node_ids->world)->places.items;
    if (has_own_matrix(&places[place]))
        wh_displace(parts->node_ids->world, place);
    else
        for (uint32_t at = places[place].first_child; at; at = places[at].next_sibling)
            displace_below(parts, at);
}

static void end_cartoon(wh_part *part)
{
    free(part->cartoon.filter);
    part->cartoon.filter = NULL;
}

/* Without the memory for them, the part moves with no effects. */
static void animate(wh_parts *parts, wh_part *part, bool is_remote)
{
    wh_world *world = parts->node_ids->world;
    wh_mover *cartoon = &part->cartoon;
    wh_vec3 last = part->last_shift, shift = part->last_shift = part->displacement.shift;
    if (!cartoon->filter && (!is_remote || wh_vec3_equal(last, shift)))
        return;
    wh_world_redraw(world);
    if (!is_remote) {
        end_cartoon(part);
        return;
    }
    const wh_camera *camera = wh_world_camera(world);
    wh_affine parent = wh_shown_parent_of(parts, part->place);
    if (!cartoon->filter) {
        wh_box box = wh_place_bounds(world, camera, part->place);
        if (!(cartoon->filter = malloc(sizeof *cartoon->filter)))
            return;
        wh_cartoon_begin(cartoon->filter, wh_world_now(world), wh_map_vector(&parent, last),
                         wh_length(wh_sub(box.max, box.min)) / sqrt(3));
    }
    wh_cartoon_settings settings = wh_overlay_settings(cartoon, parts->node_ids->cartoon, 1);
    bool moves = wh_cartoon_update(cartoon->filter, &settings, wh_world_now(world),
                                   wh_map_vector(&parent, shift));
    cartoon->position = cartoon->filter->position;
    if (moves)
        wh_cartoons_note_motion(world);
    else
        end_cartoon(part);
}

void wh_parts_show(wh_parts *parts, unsigned me)
{
    wh_world *world = parts->node_ids->world;
    if (parts->list.count == 0)
        return;
    const wh_flat_scene *flat = wh_flat_scene_layout(world);
    uint64_t layout = flat->layout;
    bool is_new_layout = layout != parts->layout;
    if (is_new_layout)
        parts->by_place.count = 0;
    if (!WH_EXTEND(parts->by_place, flat->places.count))
        return;
    parts->layout = layout;
    /* Measuring a part may pass a limit, which takes all the places away. */
    for (size_t i = 0; i < parts->list.count && flat->layout == layout; i++) {
        wh_part *part = &parts->list.items[i];
        if (is_new_layout)
            part->place = wh_place_on_path(parts->node_ids, &part->path);
        if (part->place && (part->is_stale || is_new_layout)) {
            parts->by_place.items[part->place] = (uint32_t)i + 1;
            displace_below(parts, part->place);
        }
        part->is_stale = false;
        animate(parts, part,
                part->place && parts->node_ids->cartoon > 0 && part->person != me &&
                    part->person != WH_NOBODY);
    }
}

bool wh_part_add_sample(wh_part *part, const wh_displacement *displacement, double time,
                        bool continues)
{
    wh_sample sample = {.time = time, .continues = continues};
    memcpy(sample.numbers, displacement, sizeof *displacement);
    return wh_sample_buffer_add(&part->buffer, &sample);
}

bool wh_part_play(wh_part *part, double time, double heard, wh_displacement *shown)
{
    bool is_news = wh_sample_buffer_play(&part->buffer, time, heard);
    if (is_news)
        memcpy(shown, part->buffer.shown.numbers, sizeof *shown);
    return is_news;
}

void wh_put_displacement(wh_buffer *out, const wh_displacement *displacement)
{
    double numbers[NUMBERS];
    memcpy(numbers, displacement, sizeof numbers);
    for (int i = 0; i < NUMBERS; i++) {
        double number = isnan(numbers[i]) ? 0 : wh_clamp(numbers[i], -WH_FURTHEST, WH_FURTHEST);
        if (i < TURN_NUMBERS)
            wh_put_float(out, (float)number);
        else
            wh_put_double(out, number);
    }
}

void wh_get_displacement(wh_wire *wire, wh_displacement *displacement)
{
    double numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        numbers[i] = i < TURN_NUMBERS ? wh_get_float(wire) : wh_get_double(wire);
        wh_require(wire, fabs(numbers[i]) <= WH_FURTHEST);
    }
    memcpy(displacement, numbers, sizeof numbers);
}
