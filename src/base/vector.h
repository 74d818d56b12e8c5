/* vector.h - vectors, rotations, affine maps and boxes in double precision, which worlds in map
 * coordinates need. Fields hold floats; these are for computing with them. */
#ifndef WH_BASE_VECTOR_H
#define WH_BASE_VECTOR_H

#include <math.h>
#include <stdbool.h>

#define WH_PI 3.14159265358979323846

typedef struct {
    double x, y, z;
} wh_vec3;

typedef struct {
    double x, y, z, w;
} wh_quat;

/* Maps p to x * p.x + y * p.y + z * p.z + origin. */
typedef struct {
    wh_vec3 x, y, z, origin;
} wh_affine;

typedef struct {
    wh_vec3 min, max;
} wh_box;

typedef struct {
    wh_vec3 origin, direction;
} wh_ray;

#define WH_UP ((wh_vec3){0, 1, 0})
#define WH_NO_TURN ((wh_quat){0, 0, 0, 1})
#define WH_IDENTITY ((wh_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})
#define WH_EMPTY_BOX ((wh_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline double wh_clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* For qsort(). */
static inline int wh_compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static inline wh_vec3 wh_vec3_of(const float v[3])
{
    return (wh_vec3){v[0], v[1], v[2]};
}

static inline void wh_vec3_store(wh_vec3 v, float out[3])
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static inline wh_vec3 wh_add(wh_vec3 a, wh_vec3 b)
{
    return (wh_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wh_vec3 wh_sub(wh_vec3 a, wh_vec3 b)
{
    return (wh_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wh_vec3 wh_scale(wh_vec3 v, double factor)
{
    return (wh_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double wh_dot(wh_vec3 a, wh_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wh_vec3 wh_cross(wh_vec3 a, wh_vec3 b)
{
    return (wh_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double wh_length(wh_vec3 v)
{
    return sqrt(wh_dot(v, v));
}

/* The zero vector stays as it is. */
static inline wh_vec3 wh_normalize(wh_vec3 v)
{
    double length = wh_length(v);
    return length > 0 ? wh_scale(v, 1 / length) : v;
}

static inline wh_vec3 wh_mix(wh_vec3 a, wh_vec3 b, double weight)
{
    return wh_add(a, wh_scale(wh_sub(b, a), weight));
}

/* What is left of `v` across a unit axis. */
static inline wh_vec3 wh_across(wh_vec3 v, wh_vec3 axis)
{
    return wh_sub(v, wh_scale(axis, wh_dot(v, axis)));
}

/* A unit vector at right angles to v. */
wh_vec3 wh_perpendicular(wh_vec3 v);

/* The axis need not have unit length; a zero axis is no turn. */
wh_quat wh_quat_about(wh_vec3 axis, double angle);
/* From and to an SFRotation. The stored angle is in [0, 2 pi]. */
wh_quat wh_quat_of(const float rotation[4]);
void wh_quat_store(wh_quat q, float rotation[4]);
double wh_quat_axis_angle(wh_quat q, wh_vec3 *axis);
/* The axis of a turn, times its angle of at most pi. */
wh_vec3 wh_turn_vector(wh_quat turn);
/* The shortest turn from one direction to another. */
wh_quat wh_quat_between(wh_vec3 from, wh_vec3 to);
/* Turns by b, then by a. */
wh_quat wh_quat_mul(wh_quat a, wh_quat b);
wh_quat wh_quat_inverse(wh_quat q);
wh_quat wh_quat_normalize(wh_quat q);

/* Of the two unit quaternions for one turn, the one whose angle is at most pi. */
static inline wh_quat wh_quat_canonical(wh_quat q)
{
    return wh_quat_normalize(q.w < 0 ? (wh_quat){-q.x, -q.y, -q.z, -q.w} : q);
}

/* Along the shorter arc. */
wh_quat wh_quat_slerp(wh_quat a, wh_quat b, double weight);
/* The angle of the turn that takes a to b, in [0, pi]. */
double wh_quat_distance(wh_quat a, wh_quat b);
wh_vec3 wh_rotate(wh_quat q, wh_vec3 v);

static inline wh_vec3 wh_map_vector(const wh_affine *m, wh_vec3 v)
{
    return wh_add(wh_add(wh_scale(m->x, v.x), wh_scale(m->y, v.y)), wh_scale(m->z, v.z));
}

static inline wh_vec3 wh_map_point(const wh_affine *m, wh_vec3 p)
{
    return wh_add(wh_map_vector(m, p), m->origin);
}

/* By the inverse transpose; the result has unit length. */
wh_vec3 wh_map_normal(const wh_affine *m, wh_vec3 normal);
/* Scales, then turns, then moves. */
wh_affine wh_affine_of(wh_vec3 translation, wh_quat rotation, wh_vec3 scale);
/* The map of a Transform node (VRML97 6.52). */
wh_affine wh_affine_of_transform(wh_vec3 translation, wh_quat rotation, wh_vec3 scale,
                                 wh_quat scale_orientation, wh_vec3 center);
/* Maps by b, then by a. */
wh_affine wh_affine_mul(const wh_affine *a, const wh_affine *b);
/* As a 4 by 4 matrix, column by column. */
void wh_affine_store(const wh_affine *m, double columns[16]);
double wh_affine_determinant(const wh_affine *m);
/* What a length comes to, on average; 1 if m flattens space. */
double wh_affine_mean_scale(const wh_affine *m);
/* False if m flattens space; `inverse` is then the identity. */
bool wh_affine_invert(const wh_affine *m, wh_affine *inverse);
/* The turn in m, without its scale, shear or mirroring. */
wh_quat wh_affine_rotation(const wh_affine *m);

static inline bool wh_box_is_empty(const wh_box *box)
{
    return !(box->min.x <= box->max.x);
}

void wh_box_add_point(wh_box *box, wh_vec3 point);
void wh_box_add_box(wh_box *box, const wh_box *other);
/* The cube that reaches this far from a point. */
static inline wh_box wh_box_around(wh_vec3 center, double reach)
{
    wh_vec3 half = {reach, reach, reach};
    return (wh_box){wh_sub(center, half), wh_add(center, half)};
}

static inline bool wh_box_holds(const wh_box *outer, const wh_box *inner)
{
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && outer->max.x >= inner->max.x &&
           outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

/* The box around a mapped box. */
wh_box wh_map_box(const wh_affine *m, const wh_box *box);
bool wh_boxes_overlap(const wh_box *a, const wh_box *b);
/* Whether the ray meets the box before `reach` lengths of its direction. */
bool wh_ray_meets_box(const wh_ray *ray, const wh_box *box, double reach);

/* Hue is in degrees. */
wh_vec3 wh_rgb_to_hsv(wh_vec3 rgb);
wh_vec3 wh_hsv_to_rgb(wh_vec3 hsv);

#endif
