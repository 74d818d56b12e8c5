#include "bounce/physics/obstacles.h"

#include "bounce/physics/gjk.h"
#include "geometry/bvh.h"

bool wh_obstacles_set(wh_physics_scene *physics, const wh_obstacle_triangles *triangles,
                      wh_vec3 origin)
{
    size_t count = 3 * triangles->count;
    wh_mesh *mesh = &physics->obstacles;
    wh_mesh_clear(mesh);
    if (count == 0)
        return true;
    if (count > UINT32_MAX || !wh_mesh_allocate(mesh, &(wh_mesh_plan){.primitive = WH_TRIANGLES,
                                                                      .vertex_count = count,
                                                                      .index_count = count}))
        return false;
    for (size_t i = 0; i < count; i++) {
        wh_vec3_store(wh_sub(triangles->items[i / 3].corners[i % 3], origin),
                      &mesh->positions[3 * i]);
        mesh->indices[i] = (uint32_t)i;
    }
    mesh->origin = origin;
    wh_mesh_measure(mesh);
    /* The tree is built now, so that threads only ever read it. */
    return wh_bvh_of(mesh) || triangles->count <= WH_BVH_SMALL_MESH;
}

typedef struct {
    wh_vec3 origin; /* of the obstacles, and of `box` */
    wh_box box;
    wh_vec3 middle;
    double reach;
    wh_obstacle_triangles *found;
    bool whole;
} search;

static wh_vec3 area_vector(const wh_obstacle_triangle *triangle)
{
    const wh_vec3 *corners = triangle->corners;
    return wh_cross(wh_sub(corners[1], corners[0]), wh_sub(corners[2], corners[0]));
}

static bool spans(double a, double b, double c, double low, double high)
{
    return (a >= low || b >= low || c >= low) && (a <= high || b <= high || c <= high);
}

static void add_triangle(void *context, const wh_vec3 corners[3])
{
    search *self = context;
    const wh_vec3 a = corners[0], b = corners[1], c = corners[2];
    const wh_box *box = &self->box;
    if (!spans(a.y, b.y, c.y, box->min.y, box->max.y) ||
        !spans(a.x, b.x, c.x, box->min.x, box->max.x) ||
        !spans(a.z, b.z, c.z, box->min.z, box->max.z))
        return;
    wh_vec3 area = area_vector(&(wh_obstacle_triangle){{a, b, c}});
    double height = wh_dot(wh_sub(self->middle, a), area);
    if (height * height <= self->reach * self->reach * wh_dot(area, area))
        self->whole &= WH_PUSH(
            *self->found, (wh_obstacle_triangle){{wh_add(self->origin, a), wh_add(self->origin, b),
                                                  wh_add(self->origin, c)}});
}

bool wh_obstacles_near(wh_physics_scene *physics, wh_vec3 point, double reach,
                       wh_obstacle_triangles *near)
{
    wh_vec3 half = {reach, reach, reach};
    wh_vec3 origin = physics->obstacles.origin, middle = wh_sub(point, origin);
    search self = {origin, {wh_sub(middle, half), wh_add(middle, half)}, middle, reach, near, true};
    near->count = 0;
    if (physics->obstacles.index_count > 0)
        wh_mesh_overlap(&physics->obstacles, &self.box, add_triangle, &self);
    return self.whole;
}

bool wh_obstacles_cast(wh_physics_scene *physics, wh_ray ray, double reach, wh_mesh_hit *hit)
{
    ray.origin = wh_sub(ray.origin, physics->obstacles.origin);
    return wh_mesh_intersect(&physics->obstacles, &ray, reach, true, hit);
}

void wh_physics_scene_free(wh_physics_scene *physics)
{
    wh_body_free(&physics->body);
    wh_mesh_clear(&physics->obstacles);
}

static wh_gjk_result nearest_to_point(const wh_obstacle_triangle *triangle, wh_vec3 point)
{
    wh_gjk_shape alone = {&(wh_vec3){0, 0, 0}, 1, WH_IDENTITY, NULL};
    alone.pose.origin = point;
    return wh_gjk_nearest(&alone, triangle->corners, 3);
}

static bool lies_over(const wh_obstacle_triangle *triangle, wh_vec3 area, wh_vec3 point)
{
    const wh_vec3 *corners = triangle->corners;
    wh_vec3 a = wh_sub(corners[0], point), b = wh_sub(corners[1], point),
            c = wh_sub(corners[2], point);
    return wh_dot(wh_cross(a, b), area) >= 0 && wh_dot(wh_cross(b, c), area) >= 0 &&
           wh_dot(wh_cross(c, a), area) >= 0;
}

bool wh_triangle_holds(const wh_obstacle_triangle *triangle, wh_vec3 point, double tolerance)
{
    wh_vec3 area = area_vector(triangle);
    return fabs(wh_dot(wh_sub(point, triangle->corners[0]), area)) < tolerance * wh_length(area) &&
           lies_over(triangle, area, point);
}

wh_contact_point wh_corner_against(const wh_body *body, const wh_body_state *state,
                                   wh_vec3 on_plane, wh_vec3 normal, wh_vec3 toward)
{
    wh_vec3 corner = state->position;
    if (body->corners.count > 1) {
        wh_vec3 own = wh_body_support(body, wh_rotate(wh_quat_inverse(state->turn), toward));
        corner = wh_add(corner, wh_rotate(state->turn, own));
    }
    double height = wh_dot(wh_sub(corner, on_plane), normal);
    return (wh_contact_point){wh_sub(corner, wh_scale(normal, height)), normal,
                              height - body->rounding};
}

bool wh_face_contact(const wh_body *body, const wh_body_state *state,
                     const wh_obstacle_triangle *triangle, double reach, wh_contact_point *touch)
{
    wh_vec3 area = area_vector(triangle), normal = wh_normalize(area);
    if (wh_dot(wh_sub(state->position, triangle->corners[0]), normal) < 0)
        normal = wh_scale(normal, -1);
    *touch = wh_corner_against(body, state, triangle->corners[0], normal, wh_scale(normal, -1));
    return touch->gap > -body->rounding && touch->gap <= reach &&
           lies_over(triangle, area, touch->point);
}

static wh_contact_point ball_against_edges(const wh_body *body, wh_vec3 center,
                                           const wh_obstacle_triangle *triangle)
{
    wh_vec3 nearest = triangle->corners[0];
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        wh_vec3 from = triangle->corners[i], edge = wh_sub(triangle->corners[(i + 1) % 3], from);
        double along = wh_dot(wh_sub(center, from), edge) / wh_dot(edge, edge);
        wh_vec3 point = wh_add(from, wh_scale(edge, along > 1 ? 1 : along > 0 ? along : 0));
        wh_vec3 offset = wh_sub(center, point);
        if (wh_dot(offset, offset) < least) {
            least = wh_dot(offset, offset);
            nearest = point;
        }
    }
    return (wh_contact_point){nearest, wh_normalize(wh_sub(center, nearest)),
                              sqrt(least) - body->rounding};
}

wh_contact_point wh_contact_point_of(const wh_body *body, const wh_body_state *state,
                                     const wh_obstacle_triangle *triangle)
{
    wh_contact_point touch;
    if (wh_face_contact(body, state, triangle, INFINITY, &touch))
        return touch;
    if (body->corners.count == 1 && !body->planar)
        return ball_against_edges(body, state->position, triangle);
    wh_gjk_shape core = {body->corners.items, body->corners.count,
                         wh_affine_of(state->position, state->turn, (wh_vec3){1, 1, 1}),
                         &body->support};
    wh_gjk_result nearest = wh_gjk_nearest(&core, triangle->corners, 3);
    /* Through the skin, the way out is toward the centre. */
    if (nearest.distance < 1e-6 * body->skin)
        nearest.direction = nearest_to_point(triangle, state->position).direction;
    return (wh_contact_point){nearest.second, nearest.direction, nearest.distance - body->rounding};
}

wh_vec3 wh_nearest_on(const wh_obstacle_triangles *triangles, wh_vec3 point)
{
    wh_gjk_result best = {.distance = INFINITY};
    for (size_t i = 0; i < triangles->count; i++) {
        wh_gjk_result nearest = nearest_to_point(&triangles->items[i], point);
        if (nearest.distance < best.distance)
            best = nearest;
    }
    return best.second;
}

double wh_slowest_bounce(const wh_physics_scene *physics)
{
    return fmax(sqrt(2 * wh_length(physics->air.gravity) * physics->body.skin), physics->body.skin);
}
