/* orbit.c - turns, pans, zooms and fits a camera about a point. */
#include "runtime/orbit.h"

/* What is left of the distance after one notch of the wheel. */
#define ZOOM_PER_NOTCH 0.85
/* How near and far a zoom can go, in radii of the world. */
#define NEAREST 1e-6
#define FARTHEST 1e3
/* The sine of a tilt that still counts as none. */
#define LEVEL 1e-2

wh_orbit_sphere wh_orbit_sphere_around(const wh_box *box)
{
    return (wh_orbit_sphere){wh_mix(box->min, box->max, 0.5),
                             wh_length(wh_sub(box->max, box->min)) / 2};
}

static double depth_of(const wh_camera *camera, wh_vec3 point)
{
    return wh_dot(wh_sub(point, camera->position), wh_rotate(camera->orientation, WH_AHEAD));
}

wh_orbit_anchor wh_orbit_hold_point(wh_vec3 point, const wh_box *bounds)
{
    double radius = wh_orbit_sphere_around(bounds).radius;
    return (wh_orbit_anchor){point, point, radius > 0 && isfinite(radius) ? radius : 1};
}

wh_orbit_anchor wh_orbit_hold_space(const wh_camera *camera, double x, double y, wh_vec3 pivot,
                                    const wh_box *bounds)
{
    wh_orbit_anchor anchor = wh_orbit_hold_point(pivot, bounds);
    double depth = depth_of(camera, pivot);
    if (!(depth > anchor.world_radius * NEAREST)) {
        depth = anchor.world_radius;
        wh_vec3 ahead = wh_rotate(camera->orientation, WH_AHEAD);
        anchor.pivot = wh_add(camera->position, wh_scale(ahead, depth));
    }
    wh_ray ray = wh_camera_ray(camera, x, y);
    double slope = depth_of(camera, wh_add(camera->position, ray.direction));
    anchor.point = wh_add(ray.origin, wh_scale(ray.direction, depth / slope));
    return anchor;
}

bool wh_orbit_is_level(const wh_camera *camera, wh_vec3 up)
{
    return fabs(wh_dot(wh_rotate(camera->orientation, WH_RIGHT), up)) <= LEVEL;
}

static wh_quat rotation_of_drag(const wh_camera *camera, const wh_vec3 *up, double yaw,
                                double pitch)
{
    wh_vec3 right = wh_rotate(camera->orientation, WH_RIGHT);
    wh_vec3 above = wh_rotate(camera->orientation, WH_UP);
    if (!up)
        return wh_quat_about(wh_add(wh_scale(above, yaw), wh_scale(right, pitch)),
                             hypot(yaw, pitch));
    bool upside_down = wh_dot(above, *up) < -LEVEL;
    return wh_quat_mul(wh_quat_about(*up, upside_down ? -yaw : yaw), wh_quat_about(right, pitch));
}

void wh_orbit_turn(wh_camera *camera, wh_orbit_anchor *anchor, const wh_vec3 *up, double x,
                   double y)
{
    double per_pixel = WH_PI / fmin(camera->width, camera->height);
    wh_quat turn = rotation_of_drag(camera, up, -x * per_pixel, -y * per_pixel);
    wh_vec3 pivot = anchor->pivot;
    anchor->point = wh_add(pivot, wh_rotate(turn, wh_sub(anchor->point, pivot)));
    camera->position = wh_add(pivot, wh_rotate(turn, wh_sub(camera->position, pivot)));
    camera->orientation = wh_quat_mul(turn, camera->orientation);
}

void wh_orbit_pan(wh_camera *camera, const wh_orbit_anchor *anchor, double x, double y)
{
    double window[4];
    wh_camera_window(camera, window);
    double per_pixel = (window[2] - window[0]) / camera->width;
    if (!camera->orthographic)
        per_pixel *= fabs(depth_of(camera, anchor->point));
    wh_vec3 shift = wh_rotate(camera->orientation, (wh_vec3){-x * per_pixel, y * per_pixel, 0});
    camera->position = wh_add(camera->position, shift);
}

static double grow_window(wh_camera *camera, double factor)
{
    if (!camera->orthographic)
        return 1;
    for (size_t i = 0; i < WH_COUNT(camera->window); i++)
        camera->window[i] *= factor;
    return factor;
}

double wh_orbit_zoom(wh_camera *camera, const wh_orbit_anchor *anchor, double notches)
{
    wh_vec3 away = wh_sub(camera->position, anchor->point);
    double extent = camera->orthographic ? camera->window[2] - camera->window[0] : wh_length(away);
    double factor =
        wh_clamp(pow(ZOOM_PER_NOTCH, notches), fmin(anchor->world_radius * NEAREST / extent, 1),
                 fmax(anchor->world_radius * FARTHEST / extent, 1));
    wh_vec3 shift = wh_scale(away, factor - 1);
    if (camera->orthographic) { /* going ahead would enlarge nothing, and cut into the model */
        wh_vec3 ahead = wh_rotate(camera->orientation, WH_AHEAD);
        shift = wh_across(shift, ahead);
    }
    camera->position = wh_add(camera->position, shift);
    return grow_window(camera, factor);
}

double wh_orbit_fit(wh_camera *camera, wh_orbit_sphere sphere)
{
    wh_vec3 back = {0, 0, sphere.radius / sin(camera->field_of_view / 2)};
    double growth = 1;
    if (camera->orthographic) {
        const double *window = camera->window;
        growth = 2 * sphere.radius / fmin(window[2] - window[0], window[3] - window[1]);
        back.x = -(window[0] + window[2]) / 2 * growth;
        back.y = -(window[1] + window[3]) / 2 * growth;
    }
    camera->position = wh_add(sphere.center, wh_rotate(camera->orientation, back));
    return grow_window(camera, growth);
}
