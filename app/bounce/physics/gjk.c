/* gjk.c - the method of Gilbert, Johnson and Keerthi: the point of the two sets' difference that
 * is nearest to the origin, found through a shrinking series of simplices. */
#include "bounce/physics/gjk.h"

typedef struct {
    wh_vec3 on_first, difference;
} corner;

typedef struct {
    corner corners[4];
    double weights[4];
    int count;
    wh_vec3 nearest;
} simplex;

static corner corner_against(const wh_gjk_shape *first, const wh_vec3 *second, size_t count,
                             wh_vec3 direction)
{
    const wh_affine *pose = &first->pose;
    wh_vec3 local = {-wh_dot(pose->x, direction), -wh_dot(pose->y, direction),
                     -wh_dot(pose->z, direction)};
    wh_vec3 on_first = wh_map_point(
        pose, first->points[wh_support(first->points, first->count, first->support, local)]);
    return (corner){on_first, wh_sub(on_first, second[wh_support(second, count, NULL, direction)])};
}

/* Each of these fills in the weights and the nearest point, or returns false if the origin does
 * not lie squarely over the simplex. */

static bool project_on_edge(simplex *s)
{
    wh_vec3 a = s->corners[0].difference, edge = wh_sub(s->corners[1].difference, a);
    double along = -wh_dot(a, edge) / wh_dot(edge, edge);
    s->weights[0] = 1 - along;
    s->weights[1] = along;
    s->nearest = wh_add(a, wh_scale(edge, along));
    return along > 0 && along < 1;
}

/* The point comes from the normal, which stays exact beside a floor a kilometre wide. */
static bool project_on_triangle(simplex *s)
{
    wh_vec3 a = s->corners[0].difference;
    wh_vec3 u = wh_sub(s->corners[1].difference, a), v = wh_sub(s->corners[2].difference, a);
    wh_vec3 normal = wh_cross(u, v);
    double area = wh_dot(normal, normal);
    if (!(area > 1e-24 * wh_dot(u, u) * wh_dot(v, v)))
        return false;
    s->weights[1] = wh_dot(wh_cross(v, a), normal) / area;
    s->weights[2] = wh_dot(wh_cross(a, u), normal) / area;
    s->weights[0] = 1 - s->weights[1] - s->weights[2];
    s->nearest = wh_scale(normal, wh_dot(normal, a) / area);
    return s->weights[0] > 0 && s->weights[1] > 0 && s->weights[2] > 0;
}

static bool holds_origin(simplex *s)
{
    wh_vec3 a = s->corners[0].difference;
    wh_affine edges = {wh_sub(s->corners[1].difference, a), wh_sub(s->corners[2].difference, a),
                       wh_sub(s->corners[3].difference, a), a},
              inverse;
    double size = wh_length(edges.x) * wh_length(edges.y) * wh_length(edges.z);
    if (!(fabs(wh_affine_determinant(&edges)) > 1e-12 * size) ||
        !wh_affine_invert(&edges, &inverse))
        return false;
    wh_vec3 w = inverse.origin;
    s->weights[0] = 1 - w.x - w.y - w.z;
    s->weights[1] = w.x;
    s->weights[2] = w.y;
    s->weights[3] = w.z;
    s->nearest = (wh_vec3){0, 0, 0};
    return s->weights[0] > 0 && w.x > 0 && w.y > 0 && w.z > 0;
}

/* The nearest face among those that have the new corner. */
static simplex grown(const simplex *old, corner added)
{
    simplex best = {{added}, {1}, 1, added.difference}, face = best;
    for (int chosen = 1; chosen < 1 << old->count; chosen++) {
        face.count = 1;
        for (int i = 0; i < old->count; i++)
            if (chosen >> i & 1)
                face.corners[face.count++] = old->corners[i];
        bool over = face.count == 2   ? project_on_edge(&face)
                    : face.count == 3 ? project_on_triangle(&face)
                                      : holds_origin(&face);
        if (over && wh_dot(face.nearest, face.nearest) <= wh_dot(best.nearest, best.nearest))
            best = face;
    }
    return best;
}

wh_gjk_result wh_gjk_nearest(const wh_gjk_shape *first, const wh_vec3 *second, size_t count)
{
    enum { MOST_ROUNDS = 64 };
    corner start = corner_against(first, second, count, wh_sub(first->pose.origin, second[0]));
    simplex s = {{start}, {1}, 1, start.difference};
    double squared = wh_dot(s.nearest, s.nearest);
    for (int round = 0; round < MOST_ROUNDS && s.count < 4 && squared > 0; round++) {
        corner next = corner_against(first, second, count, s.nearest);
        if (squared - wh_dot(s.nearest, next.difference) <= 1e-11 * squared)
            break;
        simplex nearer = grown(&s, next);
        if (!(wh_dot(nearer.nearest, nearer.nearest) < squared))
            break;
        s = nearer;
        squared = wh_dot(s.nearest, s.nearest);
    }
    wh_gjk_result result = {.distance = sqrt(squared), .direction = wh_normalize(s.nearest)};
    for (int i = 0; i < s.count; i++)
        result.first = wh_add(result.first, wh_scale(s.corners[i].on_first, s.weights[i]));
    result.second = wh_sub(result.first, s.nearest);
    return result;
}
