#include "runtime/cartoon/strain.h"

static double part_of(wh_vec3 v, int index)
{
    return index == 0 ? v.x : index == 1 ? v.y : v.z;
}

/* A unit vector at right angles to `first`, in the plane that it makes with `other`. */
static wh_vec3 second_axis(wh_vec3 first, wh_vec3 other)
{
    wh_vec3 axis = wh_across(other, first);
    if (wh_dot(axis, axis) < 1e-12)
        axis = wh_across(fabs(first.z) < 0.7 ? (wh_vec3){0, 0, 1} : (wh_vec3){1, 0, 0}, first);
    return wh_normalize(axis);
}

static void swap_axes(wh_strain *strain, int a, int b)
{
    wh_strain old = *strain;
    strain->axes[a] = old.axes[b];
    strain->axes[b] = old.axes[a];
    strain->scales[a] = old.scales[b];
    strain->scales[b] = old.scales[a];
}

static void put_in_order(wh_strain *strain)
{
    wh_vec3 *axes = strain->axes;
    for (int i = 0; i < 2; i++) {
        for (int other = i + 1; other < 3; other++)
            if (fabs(part_of(axes[other], i)) > fabs(part_of(axes[i], i)))
                swap_axes(strain, i, other);
        if (part_of(axes[i], i) < 0)
            axes[i] = wh_scale(axes[i], -1);
    }
    axes[2] = wh_cross(axes[0], axes[1]);
}

/* The logarithms of the two scalings add up to a symmetric matrix in the plane of their axes. Its
 * eigenvectors are the result's axes, and taking its trace away keeps the volume. */
wh_strain wh_strain_of(wh_vec3 stretch, wh_vec3 squash)
{
    double longer = log1p(wh_length(stretch)), shorter = log1p(wh_length(squash));
    if (longer + shorter < 1e-9)
        return WH_NO_STRAIN;
    wh_vec3 pressed = wh_normalize(squash);
    wh_vec3 u = longer > 0 ? wh_normalize(stretch) : pressed, v = second_axis(u, pressed);
    double x = wh_dot(pressed, u), y = wh_dot(pressed, v);
    double uu = longer - shorter * x * x, uv = -shorter * x * y, vv = -shorter * y * y;
    double angle = atan2(2 * uv, uu - vv) / 2, spread = hypot((uu - vv) / 2, uv);
    wh_vec3 major = wh_add(wh_scale(u, cos(angle)), wh_scale(v, sin(angle)));
    wh_vec3 normal = wh_cross(u, v);
    double first = exp((uu + vv) / 4 + 1.5 * spread), second = exp((uu + vv) / 4 - 1.5 * spread);
    wh_strain strain = {{major, wh_cross(normal, major), normal},
                        {first, second, 1 / (first * second)}};
    put_in_order(&strain);
    return strain;
}

wh_vec3 wh_strain_apply(const wh_strain *strain, wh_vec3 vector)
{
    wh_vec3 result = vector;
    for (int i = 0; i < 3; i++)
        result = wh_add(result, wh_scale(strain->axes[i], wh_dot(vector, strain->axes[i]) *
                                                              (strain->scales[i] - 1)));
    return result;
}
