#include "bounce/physics/body.h"

static double skin_for(double radius)
{
    return fmin(2e-4, 2e-3 * radius);
}

static wh_affine diagonal(double x, double y, double z)
{
    return wh_affine_of((wh_vec3){0, 0, 0}, WH_NO_TURN, (wh_vec3){x, y, z});
}

/* Of a symmetric matrix, from the trigonometric roots of its characteristic cubic. */
static double least_eigenvalue(wh_affine m)
{
    double mean = (m.x.x + m.y.y + m.z.z) / 3;
    m.x.x -= mean;
    m.y.y -= mean;
    m.z.z -= mean;
    double spread = sqrt((wh_dot(m.x, m.x) + wh_dot(m.y, m.y) + wh_dot(m.z, m.z)) / 6);
    double angle = acos(wh_clamp(wh_affine_determinant(&m) / (2 * pow(spread, 3)), -1, 1));
    return mean + 2 * spread * cos((angle + 2 * WH_PI) / 3);
}

static void set_inertia(wh_body *body, wh_affine inertia)
{
    double mean = body->planar ? inertia.z.z : (inertia.x.x + inertia.y.y + inertia.z.z) / 3;
    wh_affine even = diagonal(mean, mean, mean);
    double unevenness = wh_length(wh_sub(inertia.x, even.x)) +
                        wh_length(wh_sub(inertia.y, even.y)) + wh_length(wh_sub(inertia.z, even.z));
    body->turns_evenly = body->planar || unevenness < 1e-5 * mean;
    body->inertia = body->turns_evenly ? even : inertia;
    body->least_inertia = body->turns_evenly ? mean : least_eigenvalue(inertia);
    body->gyration = sqrt(mean);
    wh_affine_invert(&body->inertia, &body->inverse_inertia);
    if (body->planar)
        body->inverse_inertia = diagonal(0, 0, 1 / mean);
}

bool wh_body_of_sphere(wh_body *body, wh_vec3 center, double radius, bool planar, wh_reason *reason)
{
    *body = (wh_body){.rounding = radius,
                      .skin = skin_for(radius),
                      .radius = radius,
                      .center = center,
                      .planar = planar};
    double moment = 0.4 * radius * radius;
    set_inertia(body, diagonal(moment, moment, moment));
    return WH_PUSH(body->corners, (wh_vec3){0, 0, 0}) || wh_fail(reason, "out of memory");
}

static void add_outer_product(wh_affine *sum, wh_vec3 v, double factor)
{
    sum->x = wh_add(sum->x, wh_scale(v, v.x * factor));
    sum->y = wh_add(sum->y, wh_scale(v, v.y * factor));
    sum->z = wh_add(sum->z, wh_scale(v, v.z * factor));
}

/* Sums the tetrahedra between each face and one point of the hull. */
static void weigh(wh_body *body, const wh_vec3 *points, const wh_hull *hull)
{
    wh_vec3 apex = points[hull->items[0].corners[0]], moment = {0, 0, 0};
    wh_affine spread = diagonal(0, 0, 0);
    double volume = 0;
    for (size_t i = 0; i < hull->count; i++) {
        wh_vec3 edges[3], sum = {0, 0, 0};
        for (int j = 0; j < 3; j++) {
            edges[j] = wh_sub(points[hull->items[i].corners[j]], apex);
            sum = wh_add(sum, edges[j]);
        }
        double part = wh_dot(edges[0], wh_cross(edges[1], edges[2])) / 6;
        volume += part;
        moment = wh_add(moment, wh_scale(sum, part / 4));
        add_outer_product(&spread, sum, part / 20);
        for (int j = 0; j < 3; j++)
            add_outer_product(&spread, edges[j], part / 20);
    }
    wh_vec3 offset = wh_scale(moment, 1 / volume);
    add_outer_product(&spread, offset, -volume);
    double trace = (spread.x.x + spread.y.y + spread.z.z) / volume;
    wh_affine inertia = diagonal(trace, trace, trace);
    inertia.x = wh_sub(inertia.x, wh_scale(spread.x, 1 / volume));
    inertia.y = wh_sub(inertia.y, wh_scale(spread.y, 1 / volume));
    inertia.z = wh_sub(inertia.z, wh_scale(spread.z, 1 / volume));
    body->center = wh_add(apex, offset);
    set_inertia(body, inertia);
}

/* Its index, which is the count of corners if it is new. */
static uint32_t find_corner(const wh_body *body, wh_vec3 corner)
{
    for (size_t i = body->corners.count; i-- > 0;) {
        const wh_vec3 *known = &body->corners.items[i];
        if (known->x == corner.x && known->y == corner.y && known->z == corner.z)
            return (uint32_t)i;
    }
    return (uint32_t)body->corners.count;
}

/* The corners move in by as much as the skin then adds to the nearest face. The hull is left
 * indexing the corners. */
static bool take_corners(wh_body *body, const wh_vec3 *points, wh_hull *hull)
{
    double nearest_face = INFINITY;
    for (size_t i = 0; i < hull->count; i++) {
        wh_hull_face *face = &hull->items[i];
        for (int j = 0; j < 3; j++) {
            wh_vec3 corner = wh_sub(points[face->corners[j]], body->center);
            if (!body->planar || fabs(face->normal.z) < 0.5)
                nearest_face = fmin(nearest_face, wh_dot(corner, face->normal));
            corner.z = body->planar ? 0 : corner.z;
            body->radius = fmax(body->radius, wh_length(corner));
            face->corners[j] = find_corner(body, corner);
            if (face->corners[j] == body->corners.count && !WH_PUSH(body->corners, corner))
                return false;
        }
    }
    double shrinking = skin_for(body->radius) / body->radius;
    body->rounding = body->skin = fmax(nearest_face, body->radius / 4) * shrinking;
    for (size_t i = 0; i < body->corners.count; i++)
        body->corners.items[i] = wh_scale(body->corners.items[i], 1 - shrinking);
    return wh_support_map_build(&body->support, &body->corners, hull);
}

/* A polygon has the centre and the moment of a prism that stands on it. */
static bool make_prism(const wh_points *points, wh_points *prism)
{
    wh_box box = WH_EMPTY_BOX;
    for (size_t i = 0; i < points->count; i++)
        wh_box_add_point(&box, points->items[i]);
    double middle = (box.min.z + box.max.z) / 2, half = (box.max.x - box.min.x) / 2;
    for (size_t i = 0; i < points->count; i++) {
        wh_vec3 p = points->items[i];
        if (!WH_PUSH(*prism, (wh_vec3){p.x, p.y, middle - half}) ||
            !WH_PUSH(*prism, (wh_vec3){p.x, p.y, middle + half}))
            return false;
    }
    return true;
}

bool wh_body_of_points(wh_body *body, const wh_points *points, bool planar, wh_reason *reason)
{
    *body = (wh_body){.planar = planar};
    wh_points prism = {0};
    const wh_points *solid = planar ? &prism : points;
    wh_hull hull = {0};
    bool enough_memory = (!planar || make_prism(points, &prism)) && wh_hull_of(solid, &hull);
    bool has_volume = hull.count > 0;
    if (enough_memory && has_volume && solid->items) {
        weigh(body, solid->items, &hull);
        enough_memory = take_corners(body, solid->items, &hull);
    }
    WH_LIST_FREE(prism);
    WH_LIST_FREE(hull);
    if (enough_memory && has_volume)
        return true;
    wh_body_free(body);
    return wh_fail(reason, "%s",
                   !enough_memory ? "out of memory"
                   : planar       ? "the body has no area in the plane of X and Y"
                                  : "the body is flat; a polygon bounces with --planar");
}

void wh_body_free(wh_body *body)
{
    WH_LIST_FREE(body->corners);
    wh_support_map_free(&body->support);
}
