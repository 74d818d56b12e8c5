#include "bounce/setup.h"

#include "geometry/lettering.h"
#include "runtime/navigation/colliders.h"
#include "runtime/roles/geometry.h"
#include "runtime/roles/group.h"
#include "runtime/roles/shape.h"
#include "runtime/roles/transform.h"

static const wh_flat_scene *flat_scene_of(wh_world *world)
{
    return wh_flat_scene_refresh(world, wh_world_camera(world));
}

static wh_node *node_named(const wh_world *world, const char *name)
{
    return wh_map_get(&wh_world_scope(world)->names, wh_slice_of(name));
}

static bool is_under(const wh_flat_scene *flat, uint32_t place, const wh_node *node)
{
    while (place != 0 && flat->places.items[place].written != node)
        place = flat->places.items[place].parent;
    return place != 0;
}

static wh_vec3 vertex_of(const wh_flat_scene *flat, const wh_flat_shape *shape, size_t index)
{
    wh_affine to_world = wh_mesh_to_world(flat, shape);
    return wh_map_point(&to_world, wh_vec3_of(&shape->mesh->positions[3 * index]));
}

/* A line becomes a triangle with a repeated corner. */
static wh_obstacle_triangle triangle_of(const wh_flat_scene *flat, const wh_flat_shape *shape,
                                        size_t first_index)
{
    wh_obstacle_triangle triangle;
    for (size_t i = 0; i < 3; i++)
        triangle.corners[i] = vertex_of(
            flat, shape,
            shape->mesh->indices[first_index + wh_min_size(i, shape->mesh->primitive - 1)]);
    return triangle;
}

/* Leaves of a triangle what lies in the body's plane; false if nothing does. */
static bool slice(wh_obstacle_triangle *triangle, const wh_body *body, bool is_line)
{
    double z = body->center.z, thickness = is_line ? body->radius : body->skin;
    wh_obstacle_triangle cut = *triangle;
    int count = 0;
    for (int i = 0; i < 3; i++) {
        wh_vec3 a = triangle->corners[i], b = triangle->corners[(i + 1) % 3];
        if (fabs(a.z - z) <= thickness)
            cut.corners[count++] = a;
        else if (fabs(b.z - z) > thickness && (a.z < z) != (b.z < z))
            cut.corners[count++] = wh_mix(a, b, (z - a.z) / (b.z - a.z));
    }
    for (int i = 0; count > 0 && i < 3; i++) {
        triangle->corners[i] = cut.corners[i < count ? i : count - 1];
        triangle->corners[i].z = z;
    }
    return count > 0;
}

static bool add_triangles(const wh_flat_scene *flat, const wh_flat_shape *shape,
                          const wh_body *body, wh_obstacle_triangles *triangles)
{
    wh_primitive primitive = shape->mesh->primitive;
    if (primitive != WH_TRIANGLES && !(primitive == WH_LINES && body->planar))
        return true;
    if (!wh_mesh_make_arrays(shape->mesh))
        return false;
    for (size_t i = 0; i < shape->mesh->index_count; i += primitive) {
        wh_obstacle_triangle triangle = triangle_of(flat, shape, i);
        if ((!body->planar || slice(&triangle, body, primitive == WH_LINES)) &&
            !WH_PUSH(*triangles, triangle))
            return false;
    }
    return true;
}

static bool is_obstacle(const wh_flat_scene *flat, const wh_flat_shape *shape, const wh_node *body)
{
    return shape->mesh && wh_is_solid(flat, shape->place) && !is_under(flat, shape->place, body);
}

/* The factor of a map that scales evenly, or else 0. */
static double even_scale(const wh_affine *m)
{
    double scale = wh_length(m->x), volume = fabs(wh_affine_determinant(m));
    bool even = fabs(wh_length(m->y) - scale) + fabs(wh_length(m->z) - scale) < 1e-4 * scale &&
                volume > 0.999 * pow(scale, 3);
    return even ? scale : 0;
}

typedef struct {
    wh_points points;
    wh_vec3 ball_center; /* of its largest Sphere */
    double ball_radius;
} body_parts;

static bool add_part(const wh_flat_scene *flat, const wh_flat_shape *shape, body_parts *parts)
{
    const wh_affine *matrix = wh_place_matrix(flat, shape->place);
    const wh_node *geometry = wh_geometry_at(&flat->places.items[shape->place]);
    const wh_geometry_hooks *hooks = geometry ? geometry->type->geometry : NULL;
    wh_solid solid = hooks && hooks->describe ? hooks->describe(geometry) : (wh_solid){0};
    if (solid.kind == WH_SPHERE && solid.half_size[0] * even_scale(matrix) > parts->ball_radius) {
        parts->ball_radius = solid.half_size[0] * even_scale(matrix);
        parts->ball_center = matrix->origin;
    }
    if (!wh_mesh_make_arrays(shape->mesh))
        return false;
    for (size_t i = 0; i < shape->mesh->vertex_count; i++)
        if (!WH_PUSH(parts->points, vertex_of(flat, shape, i)))
            return false;
    return true;
}

/* Stripes and spots that stand a little proud do not keep a ball from being one. */
static bool is_ball(const body_parts *parts)
{
    for (size_t i = 0; i < parts->points.count; i++)
        if (wh_length(wh_sub(parts->points.items[i], parts->ball_center)) >
            1.05 * parts->ball_radius)
            return false;
    return parts->ball_radius > 0;
}

/* Parts that are no obstacle are only decoration, unless the body has no others. */
static bool take_body(const wh_flat_scene *flat, const wh_node *node, bool planar, wh_body *body,
                      wh_reason *reason)
{
    body_parts parts = {.ball_radius = 0};
    bool good = true;
    for (int pass = 0; pass < 2 && parts.points.count == 0; pass++) {
        WH_EACH_SHAPE (shape, flat, 0) {
            if (good && shape->mesh && is_under(flat, shape->place, node) &&
                (pass == 1 || wh_is_solid(flat, shape->place)))
                good = add_part(flat, shape, &parts) || wh_fail(reason, "out of memory");
        }
    }
    if (good && parts.points.count == 0)
        good = wh_fail(reason, "%s has no geometry to bounce", wh_node_label(node));
    good = good && (is_ball(&parts) ? wh_body_of_sphere(body, parts.ball_center, parts.ball_radius,
                                                        planar, reason)
                                    : wh_body_of_points(body, &parts.points, planar, reason));
    WH_LIST_FREE(parts.points);
    /* Obstacles are kept as floats, and must lie in exactly this plane. */
    if (good && planar)
        body->center.z = (float)body->center.z;
    return good;
}

static uint32_t only_place_of(const wh_flat_scene *flat, const wh_node *node, wh_reason *reason)
{
    uint32_t place = 0, count = 0;
    WH_EACH_PLACE_BELOW (i, flat, 0) {
        place = flat->places.items[i].written == node ? i : place;
        count += flat->places.items[i].written == node;
    }
    if (count == 1 && even_scale(wh_place_matrix(flat, flat->places.items[place].parent)) > 0)
        return place;
    wh_fail(reason, "%s %s", wh_node_label(node),
            count == 0  ? "is not shown in the world"
            : count > 1 ? "is USEd in several places, so it is not one body"
                        : "lies under an uneven scale, which would bend it as it turns");
    return 0;
}

static wh_node *find_node(const wh_world *world, const char *name, wh_reason *reason)
{
    wh_node *node = node_named(world, name);
    if (!node)
        wh_fail(reason, "no node is named %s%s", name,
                wh_map_hint(&wh_world_scope(world)->names, wh_slice_of(name)).text);
    return node;
}

bool wh_set_up(wh_world *world, const char *name, bool planar, wh_physics_scene *physics,
               wh_body_placement *placement, wh_reason *reason)
{
    const wh_flat_scene *flat = flat_scene_of(world);
    const wh_node *node = find_node(world, name, reason);
    if (!node)
        return false;
    if (!wh_is_a(node, "Transform"))
        return wh_fail(reason, "the body must be a Transform, but %s is a %s", name,
                       node->type->name);
    uint32_t place = only_place_of(flat, node, reason);
    if (!place || !take_body(flat, node, planar, &physics->body, reason))
        return false;
    const wh_transform *transform = wh_to_transform(node);
    *placement =
        (wh_body_placement){.name = name,
                            .from_parent = *wh_place_matrix(flat, flat->places.items[place].parent),
                            .first_rotation = wh_quat_of(transform->rotation),
                            .center = wh_vec3_of(transform->center)};
    wh_affine_invert(&placement->from_parent, &placement->to_parent);
    /* A mirror turns things as its negative does. */
    double handedness = wh_affine_determinant(&placement->from_parent) < 0 ? -1 : 1;
    wh_affine flip =
        wh_affine_of((wh_vec3){0, 0, 0}, WH_NO_TURN, (wh_vec3){handedness, handedness, handedness});
    wh_affine proper = wh_affine_mul(&placement->from_parent, &flip);
    placement->parent_turn = wh_affine_rotation(&proper);
    placement->pivot =
        wh_sub(wh_map_point(&placement->from_parent,
                            wh_add(wh_vec3_of(transform->translation), placement->center)),
               physics->body.center);

    wh_obstacle_triangles triangles = {0};
    bool whole = true;
    wh_vec3 origin = {0, 0, 0};
    WH_EACH_SHAPE (shape, flat, 0) {
        if (!whole || !is_obstacle(flat, shape, node))
            continue;
        whole = add_triangles(flat, shape, &physics->body, &triangles);
        if (wh_mesh_is_offset(shape->mesh))
            origin = physics->body.center;
    }
    whole = whole && wh_obstacles_set(physics, &triangles, origin);
    WH_LIST_FREE(triangles);
    return whole || wh_fail(reason, "out of memory");
}

static const char *name_above(const wh_flat_scene *flat, uint32_t place)
{
    while (place != 0 && (!flat->places.items[place].written->name.chars ||
                          flat->places.items[place].written->flags & WH_NODE_IN_BODY))
        place = flat->places.items[place].parent;
    return place ? flat->places.items[place].written->name.chars : "";
}

/* A ray in a shape's own coordinates, with the same distances along it. */
static bool cast(const wh_flat_scene *flat, const wh_flat_shape *shape, wh_ray ray, double reach,
                 bool both_sides, double *distance)
{
    wh_affine to_world = wh_mesh_to_world(flat, shape), inverse;
    wh_mesh_hit hit;
    if (shape->mesh->primitive != WH_TRIANGLES || !wh_ray_meets_box(&ray, &shape->bounds, reach) ||
        !wh_affine_invert(&to_world, &inverse))
        return false;
    wh_ray own = {wh_map_point(&inverse, ray.origin), wh_map_vector(&inverse, ray.direction)};
    if (!wh_mesh_intersect(shape->mesh, &own, reach, both_sides, &hit))
        return false;
    *distance = hit.distance;
    return true;
}

const char *wh_obstacle_name(wh_world *world, const wh_body_placement *placement,
                             const wh_contact_point *touch, double reach)
{
    const wh_flat_scene *flat = flat_scene_of(world);
    const wh_node *body = node_named(world, placement->name);
    wh_box around = wh_box_around(touch->point, reach);
    wh_ray ray = {wh_add(touch->point, wh_scale(touch->normal, reach)),
                  wh_scale(touch->normal, -1)};
    uint32_t found = 0;
    WH_EACH_SHAPE (shape, flat, 0) {
        double distance;
        if (!wh_boxes_overlap(&around, &shape->bounds) || !is_obstacle(flat, shape, body))
            continue;
        /* A ray misses an edge or a line, which then goes by its box. */
        if (cast(flat, shape, ray, 2 * reach, true, &distance))
            return name_above(flat, shape->place);
        found = shape->place;
    }
    return name_above(flat, found);
}

/* Every way out meets the back of one of its faces. */
static bool encloses(const wh_flat_scene *flat, const wh_flat_shape *shape, wh_vec3 point)
{
    for (int way = 0; way < 6; way++) {
        double sign = way < 3 ? 1 : -1, front, any;
        wh_ray ray = {point, {sign * (way % 3 == 0), sign * (way % 3 == 1), sign * (way % 3 == 2)}};
        if (!cast(flat, shape, ray, INFINITY, true, &any) ||
            (cast(flat, shape, ray, INFINITY, false, &front) && front <= any))
            return false;
    }
    return true;
}

static bool refuse_start(const wh_body_placement *placement, const char *obstacle,
                         wh_reason *reason)
{
    return wh_fail(reason, "%s starts inside %s%s; move it clear", placement->name,
                   *obstacle ? "the obstacle " : "an obstacle", obstacle);
}

bool wh_check_start(wh_world *world, wh_physics_scene *physics, const wh_body_placement *placement,
                    wh_vec3 position, wh_reason *reason)
{
    const wh_body *body = &physics->body;
    const wh_body_state start = {.position = position, .turn = WH_NO_TURN};
    wh_obstacle_triangles near = {0};
    bool clear = wh_obstacles_near(physics, position, body->radius, &near) ||
                 wh_fail(reason, "out of memory");
    for (size_t i = 0; clear && i < near.count; i++) {
        wh_contact_point touch = wh_contact_point_of(body, &start, &near.items[i]);
        if (touch.gap < -0.99 * body->skin)
            clear = refuse_start(placement, wh_obstacle_name(world, placement, &touch, body->skin),
                                 reason);
    }
    WH_LIST_FREE(near);
    const wh_flat_scene *flat = flat_scene_of(world);
    const wh_node *node = node_named(world, placement->name);
    WH_EACH_SHAPE (shape, flat, 0) {
        if (clear && is_obstacle(flat, shape, node) && encloses(flat, shape, position))
            clear = refuse_start(placement, name_above(flat, shape->place), reason);
    }
    return clear;
}

wh_vec3 wh_place_in(const wh_body_placement *placement, const wh_body_state *state)
{
    return wh_sub(wh_add(state->position, wh_rotate(state->turn, placement->pivot)),
                  wh_map_vector(&placement->from_parent, placement->center));
}

wh_vec3 wh_translation_in(const wh_body_placement *placement, const wh_body_state *state)
{
    return wh_map_point(&placement->to_parent, wh_place_in(placement, state));
}

static wh_quat first_turn(const wh_body_placement *placement)
{
    return wh_quat_mul(placement->parent_turn, placement->first_rotation);
}

wh_quat wh_rotation_in(const wh_body_placement *placement, const wh_body_state *state)
{
    return wh_quat_mul(wh_quat_inverse(placement->parent_turn),
                       wh_quat_mul(state->turn, first_turn(placement)));
}

const char *const wh_cheat_names[] = {"impulses", "restitution", "flight"};
const char *const wh_start_names[] = {"position", "velocity", "spin"};

const char *wh_goal_flag(wh_goal_kind kind)
{
    static const char *const flags[] = {
        [WH_GOAL_LAND] = "--land",         [WH_GOAL_TURN] = "--end-rotation",
        [WH_GOAL_UP] = "--end-up",         [WH_GOAL_VELOCITY] = "--end-velocity",
        [WH_GOAL_SPIN] = "--end-spin",     [WH_GOAL_HIT_POINT] = "--hit",
        [WH_GOAL_HIT_TRIANGLES] = "--hit", [WH_GOAL_THROUGH] = "--through"};
    return flags[kind];
}

wh_goal wh_goal_to_land(const wh_body_placement *placement, wh_vec3 place)
{
    return (wh_goal){.kind = WH_GOAL_LAND,
                     .on_body = placement->pivot,
                     .target =
                         wh_add(place, wh_map_vector(&placement->from_parent, placement->center))};
}

wh_goal wh_goal_to_turn(const wh_body_placement *placement, wh_quat rotation)
{
    return (wh_goal){.kind = WH_GOAL_TURN,
                     .turn = wh_quat_mul(wh_quat_mul(placement->parent_turn, rotation),
                                         wh_quat_inverse(first_turn(placement)))};
}

wh_goal wh_goal_to_face_up(const wh_body_placement *placement, const wh_physics_scene *physics,
                           wh_vec3 own_direction)
{
    wh_vec3 up = wh_normalize(wh_scale(physics->air.gravity, -1));
    return (wh_goal){.kind = WH_GOAL_UP,
                     .on_body = wh_map_normal(&placement->from_parent,
                                              wh_rotate(placement->first_rotation, own_direction)),
                     .target = wh_length(up) > 0 ? up : (wh_vec3){0, 1, 0}};
}

bool wh_goal_to_hit_point(wh_physics_scene *physics, size_t collision, wh_vec3 point, wh_goal *goal,
                          wh_reason *reason)
{
    double reach = 1.1 * physics->body.radius;
    wh_obstacle_triangles near = {0};
    bool whole = wh_obstacles_near(physics, point, reach, &near);
    wh_vec3 nearest = near.count > 0 ? wh_nearest_on(&near, point) : point;
    WH_LIST_FREE(near);
    *goal = (wh_goal){.kind = WH_GOAL_HIT_POINT,
                      .collision = collision,
                      .target = wh_length(wh_sub(nearest, point)) <= reach ? nearest : point};
    return whole || wh_fail(reason, "out of memory");
}

bool wh_goal_to_hit_node(wh_world *world, const wh_physics_scene *physics, size_t collision,
                         const char *name, wh_goal *goal, wh_reason *reason)
{
    const wh_flat_scene *flat = flat_scene_of(world);
    const wh_node *node = find_node(world, name, reason);
    *goal = (wh_goal){.kind = WH_GOAL_HIT_TRIANGLES, .collision = collision, .node = name};
    bool good = node != NULL;
    WH_EACH_SHAPE (shape, flat, 0) {
        if (good && is_obstacle(flat, shape, NULL) && is_under(flat, shape->place, node))
            good = add_triangles(flat, shape, &physics->body, &goal->triangles) ||
                   wh_fail(reason, "out of memory");
    }
    wh_box box = WH_EMPTY_BOX;
    for (size_t i = 0; i < 3 * goal->triangles.count; i++)
        wh_box_add_point(&box, goal->triangles.items[i / 3].corners[i % 3]);
    goal->target = wh_mix(box.min, box.max, 0.5);
    if (good && goal->triangles.count > 0)
        return true;
    WH_LIST_FREE(goal->triangles);
    return good && wh_fail(reason, "%s has no geometry that the body could hit", name);
}
