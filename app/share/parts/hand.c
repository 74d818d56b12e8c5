/* hand.c - see hand.h. */
#include "share/parts/hand.h"

#include "runtime/pick.h"

static wh_displacement displacement_of(const wh_parts *parts, const wh_part_path *path,
                                       uint32_t place)
{
    const wh_part *part = wh_parts_find(parts, path);
    if (part && wh_is_displaced(&part->displacement))
        return part->displacement;
    wh_world *world = parts->node_ids->world;
    wh_affine parent = wh_shown_parent_of(parts, place), to_parent;
    wh_box box = wh_place_bounds(world, wh_world_camera(world), place);
    wh_invert_thickened(&parent, &to_parent);
    return (wh_displacement){.pivot = wh_map_point(&to_parent, wh_mix(box.min, box.max, 0.5))};
}

/* The part, unless it is in its place within an assembly that is not. */
static uint32_t lowest_moved(const wh_parts *parts, uint32_t place)
{
    const wh_place *places = wh_world_flat_scene(parts->node_ids->world)->places.items;
    for (uint32_t at = place; at; at = places[at].parent) {
        const wh_part *part = wh_part_at(parts, at);
        if (part && wh_is_displaced(&part->displacement))
            return at;
    }
    return place;
}

bool wh_hand_reach(wh_hand *hand, const wh_parts *parts, wh_part_verb verb, double x, double y,
                   wh_reason *reason)
{
    wh_world *world = parts->node_ids->world;
    const wh_flat_scene *flat = wh_world_flat_scene(world);
    wh_part_request request = {verb, .grab = hand->request.grab + 1};
    wh_pick pick;
    if (!wh_pick_in_world_at(world, wh_world_camera(world), x, y, &pick) ||
        wh_is_heads_up(&flat->places.items[pick.place]))
        return wh_fail(reason, "the pointer is on no part");
    uint32_t place = wh_part_of_shape(flat, pick.place);
    if (wh_has_sensor(flat, place))
        return wh_fail(reason, "that part has a sensor");
    for (unsigned level = 0; level < hand->level; level++)
        place = wh_assembly_around(flat, place);
    if (verb == WH_PUT_BACK)
        place = lowest_moved(parts, place);
    if (!wh_part_path_of(parts->node_ids, place, &request.path))
        return wh_fail(reason, "that part lies too deep in the world");
    request.displacement = displacement_of(parts, &request.path, place);
    *hand = (wh_hand){request, .turns = hand->turns, .level = hand->level, .pointer = {x, y},
                      .point = pick.point};
    return true;
}

static void slide(wh_hand *hand, const wh_camera *camera, const wh_affine *parent, double x,
                  double y)
{
    wh_displacement *displacement = &hand->request.displacement;
    wh_vec3 ahead = wh_rotate(camera->orientation, WH_AHEAD);
    wh_ray ray = wh_camera_ray(camera, x, y);
    double reach = wh_dot(wh_sub(hand->point, ray.origin), ahead) / wh_dot(ray.direction, ahead);
    wh_vec3 point = wh_add(ray.origin, wh_scale(ray.direction, reach));
    wh_affine to_parent;
    if (!wh_vec3_is_finite(point))
        return;
    wh_invert_thickened(parent, &to_parent);
    displacement->shift =
        wh_add(displacement->shift, wh_map_vector(&to_parent, wh_sub(point, hand->point)));
    hand->point = point;
}

/* The viewport's height is a whole turn. */
static void turn(wh_hand *hand, const wh_camera *camera, const wh_affine *parent, double x,
                 double y)
{
    double *turned = hand->request.displacement.turn;
    wh_vec3 roll = {y - hand->pointer[1], x - hand->pointer[0], 0};
    wh_vec3 axis = wh_rotate(wh_quat_inverse(wh_affine_rotation(parent)),
                             wh_rotate(camera->orientation, roll));
    wh_quat whole =
        wh_quat_mul(wh_quat_about(axis, 2 * WH_PI * wh_length(roll) / camera->height),
                    wh_quat_about((wh_vec3){turned[0], turned[1], turned[2]}, turned[3]));
    turned[3] = wh_quat_axis_angle(wh_quat_canonical(whole), &axis);
    memcpy(turned, &axis, sizeof axis);
    /* A slide that follows starts from here. */
    wh_vec3 shift = hand->request.displacement.shift;
    slide(hand, camera, parent, x, y);
    hand->request.displacement.shift = shift;
}

bool wh_hand_move(wh_hand *hand, const wh_parts *parts, double x, double y)
{
    wh_world *world = parts->node_ids->world;
    const wh_part *part = hand->holds ? wh_parts_find(parts, &hand->request.path) : NULL;
    uint32_t place = part && part->is_own ? wh_place_on_path(parts->node_ids, &part->path) : 0;
    if (!place)
        return false;
    wh_affine parent = wh_shown_parent_of(parts, place);
    (hand->turns ? turn : slide)(hand, wh_world_camera(world), &parent, x, y);
    hand->pointer[0] = x;
    hand->pointer[1] = y;
    hand->request.verb = WH_CARRY;
    return true;
}
