#include "base/vector.h"

wh_vec3 wh_perpendicular(wh_vec3 v)
{
    wh_vec3 other = fabs(v.x) > fabs(v.z) ? (wh_vec3){-v.y, v.x, 0} : (wh_vec3){0, -v.z, v.y};
    return wh_length(other) > 0 ? wh_normalize(other) : (wh_vec3){1, 0, 0};
}

static wh_vec3 vector_part(wh_quat q)
{
    return (wh_vec3){q.x, q.y, q.z};
}

static wh_quat quat_from(wh_vec3 v, double w)
{
    return (wh_quat){v.x, v.y, v.z, w};
}

static double quat_dot(wh_quat a, wh_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

wh_quat wh_quat_about(wh_vec3 axis, double angle)
{
    if (angle == 0)
        return WH_NO_TURN;
    double length = wh_length(axis);
    if (!(length > 0))
        return WH_NO_TURN;
    return quat_from(wh_scale(axis, sin(angle / 2) / length), cos(angle / 2));
}

wh_quat wh_quat_of(const float rotation[4])
{
    return wh_quat_about(wh_vec3_of(rotation), rotation[3]);
}

double wh_quat_axis_angle(wh_quat q, wh_vec3 *axis)
{
    double sine = wh_length(vector_part(q));
    if (sine < 1e-12) {
        *axis = (wh_vec3){0, 0, 1};
        return 0;
    }
    *axis = wh_scale(vector_part(q), 1 / sine);
    return 2 * atan2(sine, q.w);
}

wh_vec3 wh_turn_vector(wh_quat turn)
{
    wh_vec3 axis;
    double angle = wh_quat_axis_angle(turn, &axis);
    return wh_scale(axis, angle > WH_PI ? angle - 2 * WH_PI : angle);
}

void wh_quat_store(wh_quat q, float rotation[4])
{
    wh_vec3 axis;
    rotation[3] = (float)wh_quat_axis_angle(q, &axis);
    wh_vec3_store(axis, rotation);
}

wh_quat wh_quat_between(wh_vec3 from, wh_vec3 to)
{
    from = wh_normalize(from);
    to = wh_normalize(to);
    double cosine = wh_dot(from, to);
    if (cosine < -1 + 1e-12)
        return quat_from(wh_perpendicular(from), 0);
    return wh_quat_normalize(quat_from(wh_cross(from, to), 1 + cosine));
}

wh_quat wh_quat_mul(wh_quat a, wh_quat b)
{
    wh_vec3 u = vector_part(a), v = vector_part(b);
    return quat_from(wh_add(wh_add(wh_scale(v, a.w), wh_scale(u, b.w)), wh_cross(u, v)),
                     a.w * b.w - wh_dot(u, v));
}

wh_quat wh_quat_inverse(wh_quat q)
{
    return (wh_quat){-q.x, -q.y, -q.z, q.w};
}

wh_quat wh_quat_normalize(wh_quat q)
{
    double length = sqrt(quat_dot(q, q));
    return length > 0 ? quat_from(wh_scale(vector_part(q), 1 / length), q.w / length) : WH_NO_TURN;
}

wh_quat wh_quat_slerp(wh_quat a, wh_quat b, double weight)
{
    double cosine = quat_dot(a, b), of_a = 1 - weight, of_b = weight;
    if (fabs(cosine) < 1 - 1e-10) {
        double arc = acos(fabs(cosine)), sine = sqrt(1 - cosine * cosine);
        of_b = sin(weight * arc) / sine;
        of_a = cos(weight * arc) - fabs(cosine) * of_b;
    }
    if (cosine < 0)
        of_b = -of_b;
    return quat_from(wh_add(wh_scale(vector_part(a), of_a), wh_scale(vector_part(b), of_b)),
                     a.w * of_a + b.w * of_b);
}

double wh_quat_distance(wh_quat a, wh_quat b)
{
    wh_quat turn = wh_quat_mul(b, wh_quat_inverse(a));
    return 2 * atan2(wh_length(vector_part(turn)), fabs(turn.w));
}

wh_vec3 wh_rotate(wh_quat q, wh_vec3 v)
{
    wh_vec3 twice = wh_scale(wh_cross(vector_part(q), v), 2);
    return wh_add(wh_add(v, wh_scale(twice, q.w)), wh_cross(vector_part(q), twice));
}

/* The inverse transpose, times the determinant. */
static wh_affine cofactors(const wh_affine *m)
{
    return (wh_affine){wh_cross(m->y, m->z), wh_cross(m->z, m->x), wh_cross(m->x, m->y), {0, 0, 0}};
}

wh_vec3 wh_map_normal(const wh_affine *m, wh_vec3 normal)
{
    wh_affine by = cofactors(m);
    return wh_normalize(wh_scale(wh_map_vector(&by, normal), wh_dot(m->x, by.x) < 0 ? -1 : 1));
}

wh_affine wh_affine_of(wh_vec3 translation, wh_quat rotation, wh_vec3 scale)
{
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    wh_vec3 right = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    wh_vec3 up = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    wh_vec3 back = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return (wh_affine){wh_scale(right, scale.x), wh_scale(up, scale.y), wh_scale(back, scale.z),
                       translation};
}

wh_affine wh_affine_of_transform(wh_vec3 translation, wh_quat rotation, wh_vec3 scale,
                                 wh_quat scale_orientation, wh_vec3 center)
{
    const wh_vec3 zero = {0, 0, 0};
    wh_affine m;
    if (scale_orientation.w == 1) {
        m = wh_affine_of(zero, rotation, scale);
    } else {
        wh_affine undo = wh_affine_of(zero, wh_quat_inverse(scale_orientation), (wh_vec3){1, 1, 1});
        m = wh_affine_of(zero, wh_quat_mul(rotation, scale_orientation), scale);
        m = wh_affine_mul(&m, &undo);
    }
    m.origin = wh_sub(wh_add(translation, center), wh_map_vector(&m, center));
    return m;
}

wh_affine wh_affine_mul(const wh_affine *a, const wh_affine *b)
{
    return (wh_affine){wh_map_vector(a, b->x), wh_map_vector(a, b->y), wh_map_vector(a, b->z),
                       wh_map_point(a, b->origin)};
}

void wh_affine_store(const wh_affine *m, double columns[16])
{
    const wh_vec3 vectors[4] = {m->x, m->y, m->z, m->origin};
    for (int i = 0; i < 4; i++) {
        *columns++ = vectors[i].x;
        *columns++ = vectors[i].y;
        *columns++ = vectors[i].z;
        *columns++ = i == 3;
    }
}

double wh_affine_determinant(const wh_affine *m)
{
    return wh_dot(m->x, wh_cross(m->y, m->z));
}

double wh_affine_mean_scale(const wh_affine *m)
{
    double mean = cbrt(fabs(wh_affine_determinant(m)));
    return mean > 0 && isfinite(mean) ? mean : 1;
}

bool wh_affine_invert(const wh_affine *m, wh_affine *inverse)
{
    wh_affine rows = cofactors(m);
    double factor = 1 / wh_dot(m->x, rows.x);
    if (!isfinite(factor) || factor == 0) {
        *inverse = WH_IDENTITY;
        return false;
    }
    wh_affine result = {wh_scale((wh_vec3){rows.x.x, rows.y.x, rows.z.x}, factor),
                        wh_scale((wh_vec3){rows.x.y, rows.y.y, rows.z.y}, factor),
                        wh_scale((wh_vec3){rows.x.z, rows.y.z, rows.z.z}, factor),
                        {0, 0, 0}};
    result.origin = wh_scale(wh_map_vector(&result, m->origin), -1);
    *inverse = result;
    return true;
}

/* It keeps the Z axis and the plane of Y and Z, so that a viewpoint looks where it was aimed. */
wh_quat wh_affine_rotation(const wh_affine *m)
{
    wh_vec3 z = wh_normalize(m->z), x = wh_normalize(wh_cross(m->y, z)), y = wh_cross(z, x);
    if (!(wh_length(y) > 0.5))
        return WH_NO_TURN;
    /* Four times the quaternion, times one of its components: the largest is the best known. */
    const wh_quat scaled[4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (quat_dot(scaled[i], scaled[i]) > quat_dot(scaled[best], scaled[best]))
            best = i;
    wh_quat q = wh_quat_normalize(scaled[best]);
    return q.w < 0 ? (wh_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

/* Each keeps `known` where `other` is not a number. */
static wh_vec3 lowest(wh_vec3 known, wh_vec3 other)
{
    return (wh_vec3){other.x < known.x ? other.x : known.x, other.y < known.y ? other.y : known.y,
                     other.z < known.z ? other.z : known.z};
}

static wh_vec3 highest(wh_vec3 known, wh_vec3 other)
{
    return (wh_vec3){other.x > known.x ? other.x : known.x, other.y > known.y ? other.y : known.y,
                     other.z > known.z ? other.z : known.z};
}

void wh_box_add_point(wh_box *box, wh_vec3 point)
{
    box->min = lowest(box->min, point);
    box->max = highest(box->max, point);
}

void wh_box_add_box(wh_box *box, const wh_box *other)
{
    box->min = lowest(box->min, other->min);
    box->max = highest(box->max, other->max);
}

static wh_vec3 absolute(wh_vec3 v)
{
    return (wh_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

wh_box wh_map_box(const wh_affine *m, const wh_box *box)
{
    if (wh_box_is_empty(box))
        return WH_EMPTY_BOX;
    wh_affine reach = {absolute(m->x), absolute(m->y), absolute(m->z), {0, 0, 0}};
    wh_vec3 center = wh_map_point(m, wh_scale(wh_add(box->min, box->max), 0.5));
    wh_vec3 half = wh_map_vector(&reach, wh_scale(wh_sub(box->max, box->min), 0.5));
    if (!isfinite(wh_dot(center, center) + wh_dot(half, half)))
        return WH_EMPTY_BOX;
    return (wh_box){wh_sub(center, half), wh_add(center, half)};
}

bool wh_boxes_overlap(const wh_box *a, const wh_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y &&
           b->min.y <= a->max.y && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

/* Narrows the span of the ray to where it lies between `low` and `high` along one axis. */
static bool clip_to_slab(double low, double high, double direction, double span[2])
{
    if (direction == 0)
        return low <= 0 && high >= 0;
    double enter = (direction > 0 ? low : high) / direction;
    double leave = (direction > 0 ? high : low) / direction;
    span[0] = enter > span[0] ? enter : span[0];
    span[1] = leave < span[1] ? leave : span[1];
    /* The margin keeps rounding from losing a flat box. */
    return span[0] <= span[1] * (1 + 1e-9);
}

bool wh_ray_meets_box(const wh_ray *ray, const wh_box *box, double reach)
{
    wh_vec3 low = wh_sub(box->min, ray->origin), high = wh_sub(box->max, ray->origin);
    double span[2] = {0, reach};
    return !wh_box_is_empty(box) && clip_to_slab(low.x, high.x, ray->direction.x, span) &&
           clip_to_slab(low.y, high.y, ray->direction.y, span) &&
           clip_to_slab(low.z, high.z, ray->direction.z, span);
}

wh_vec3 wh_rgb_to_hsv(wh_vec3 rgb)
{
    double value = fmax(rgb.x, fmax(rgb.y, rgb.z));
    double chroma = value - fmin(rgb.x, fmin(rgb.y, rgb.z));
    if (!(chroma > 0 && value > 0))
        return (wh_vec3){0, 0, value};
    double sixths = value == rgb.x   ? (rgb.y - rgb.z) / chroma
                    : value == rgb.y ? (rgb.z - rgb.x) / chroma + 2
                                     : (rgb.x - rgb.y) / chroma + 4;
    return (wh_vec3){60 * (sixths < 0 ? sixths + 6 : sixths), chroma / value, value};
}

static double hsv_channel(wh_vec3 hsv, double offset)
{
    double sixths = offset + hsv.x / 60;
    sixths -= 6 * floor(sixths / 6);
    return hsv.z - hsv.z * hsv.y * wh_clamp(fmin(sixths, 4 - sixths), 0, 1);
}

wh_vec3 wh_hsv_to_rgb(wh_vec3 hsv)
{
    return (wh_vec3){hsv_channel(hsv, 5), hsv_channel(hsv, 3), hsv_channel(hsv, 1)};
}
