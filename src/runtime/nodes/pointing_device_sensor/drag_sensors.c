/* drag_sensors.c - PlaneSensor, CylinderSensor and SphereSensor (VRML97 6.34, 6.15, 6.44).
 *
 * Each follows the pointer over a surface through the first hit. Where the standard leaves it open,
 * off that surface, a cylinder or sphere rolls on as if the pointer pulled a string wound round it,
 * and a plane or disk keeps its last value. */
#include "runtime/nodes/pointing_device_sensor/types.h"
#include "runtime/private.h"
#include "runtime/roles/pointer_sensor.h"
#include "runtime/roles/sensor.h"

/* A slider whose plane is seen at a smaller sine than this is followed along its line instead. */
#define EDGE_ON 0.17
/* The least radius of a cylinder or sphere, as a share of its distance. */
#define LEAST_RADIUS 1e-3

typedef struct {
    wh_pointer_sensor pointer;
    bool auto_offset;
    float track_point[3];
    wh_quat axes; /* from the coordinates that it drags in to its parent's */
    bool dragged;
} drag_sensor;
WH_BEGINS_WITH(drag_sensor, wh_pointer_sensor, pointer);

enum { AUTO_OFFSET = WH_POINTER_SENSOR_FIELD_COUNT, TRACK_POINT, OFFSET, OUTPUT };

#define DRAG_FIELDS                                                         \
    WH_POINTER_SENSOR_FIELDS(WH_FIELD_X3D),                                 \
        WH_EXPOSED(SFBOOL, "autoOffset", drag_sensor, auto_offset, "TRUE"), \
        WH_EVENT_OUT(SFVEC3F, "trackPoint_changed", drag_sensor, track_point)

static wh_vec3 to_own_axes(const drag_sensor *self, wh_vec3 v)
{
    return wh_rotate(wh_quat_inverse(self->axes), v);
}

static wh_ray own_ray(const drag_sensor *self, const wh_ray *ray)
{
    return (wh_ray){to_own_axes(self, ray->origin),
                    wh_normalize(to_own_axes(self, ray->direction))};
}

static void begin(drag_sensor *self, wh_quat axes)
{
    self->axes = axes;
    self->dragged = false;
}

static void send_drag(drag_sensor *self, wh_vec3 track_point, const float *output, wh_world *world)
{
    wh_node *node = &self->pointer.sensor.node;
    float point[3];
    wh_vec3_store(wh_rotate(self->axes, track_point), point);
    self->dragged = true;
    wh_emit(world, node, TRACK_POINT, point);
    wh_emit(world, node, OUTPUT, output);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): other hooks of its kind change the value */
static void relay(wh_node *node, int field, float *value, wh_world *world)
{
    ((drag_sensor *)node)->dragged |= field == OUTPUT;
    wh_emit(world, node, field, value);
}

/* `last` is the last output, in the form of an offset. */
static void keep_offset(drag_sensor *self, const float *last, wh_world *world)
{
    wh_node *node = &self->pointer.sensor.node;
    if (self->auto_offset && self->dragged)
        wh_emit(world, node, OFFSET, last);
    else if (self->auto_offset)
        wh_emit_stored(world, node, OFFSET);
}

/* The standard turns a limit off by making its least value the greater. */
static double limited(double value, float least, float most)
{
    return least <= most ? wh_clamp(value, least, most) : value;
}

static bool meet_plane(const wh_ray *ray, wh_vec3 through, wh_vec3 normal, wh_vec3 *point)
{
    double slope = wh_dot(ray->direction, normal);
    if (!(fabs(slope) > 1e-9))
        return false;
    double distance = wh_dot(wh_sub(through, ray->origin), normal) / slope;
    *point = wh_add(ray->origin, wh_scale(ray->direction, distance));
    return distance > 0 && isfinite(distance);
}

/* A sphere about the origin; for rays in a plane through the origin, a circle. */
typedef struct {
    double radius;
    bool far_side;
} round_surface;

static round_surface surface_through(wh_vec3 point, const wh_ray *ray)
{
    double least = wh_length(wh_sub(point, ray->origin)) * LEAST_RADIUS;
    return (round_surface){fmax(wh_length(point), least), wh_dot(point, ray->direction) > 0};
}

/* How many lengths along the ray it meets the surface, or passes nearest to it. `miss` is the gap
 * in radii, or 0. */
static double meet_round(const round_surface *surface, const wh_ray *ray, double *miss)
{
    double speed = wh_length(ray->direction);
    double nearest = -wh_dot(ray->origin, ray->direction) / (speed * speed);
    double passing = wh_length(wh_add(ray->origin, wh_scale(ray->direction, nearest)));
    *miss = fmax(passing / surface->radius - 1, 0);
    double depth = sqrt(fmax(surface->radius * surface->radius - passing * passing, 0)) / speed;
    return surface->far_side ? nearest + depth : nearest - depth;
}

/* ---- PlaneSensor ---- */

typedef struct {
    drag_sensor drag;
    float offset[3], translation[3], min_position[2], max_position[2], axis_rotation[4];
    wh_vec3 start, normal;
    wh_vec3 line; /* of a slider that is seen edge on; else zero */
} plane_sensor;
WH_BEGINS_WITH(plane_sensor, drag_sensor, drag);

static const wh_field plane_fields[] = {
    DRAG_FIELDS,
    [OFFSET] = WH_EXPOSED(SFVEC3F, "offset", plane_sensor, offset, NULL),
    [OUTPUT] = WH_EVENT_OUT(SFVEC3F, "translation_changed", plane_sensor, translation),
    WH_EXPOSED(SFVEC2F, "maxPosition", plane_sensor, max_position, "-1 -1"),
    WH_EXPOSED(SFVEC2F, "minPosition", plane_sensor, min_position, NULL),
    WH_EXPOSED(SFROTATION, "axisRotation", plane_sensor, axis_rotation, NULL,
               .flags = WH_FIELD_X3D),
};

static void grab_plane(wh_node *node, const wh_touch_point *touch)
{
    plane_sensor *self = (plane_sensor *)node;
    begin(&self->drag, wh_quat_of(self->axis_rotation));
    self->start = to_own_axes(&self->drag, touch->point);
    self->normal = (wh_vec3){0, 0, 1};
    self->line = (wh_vec3){0, 0, 0};

    wh_vec3 sight = own_ray(&self->drag, &touch->ray).direction;
    bool x_fixed = self->min_position[0] == self->max_position[0];
    bool y_fixed = self->min_position[1] == self->max_position[1];
    if (x_fixed == y_fixed)
        return;
    wh_vec3 line = x_fixed ? (wh_vec3){0, 1, 0} : (wh_vec3){1, 0, 0};
    wh_vec3 facing = wh_normalize(wh_across(sight, line));
    if (fabs(facing.z) < EDGE_ON) {
        self->line = line;
        self->normal = facing;
    }
}

static void drag_plane(wh_node *node, const wh_ray *pointer, wh_world *world)
{
    plane_sensor *self = (plane_sensor *)node;
    wh_ray ray = own_ray(&self->drag, pointer);
    wh_vec3 point;
    if (!meet_plane(&ray, self->start, self->normal, &point))
        return;
    wh_vec3 shift = wh_sub(point, self->start);
    if (wh_length(self->line) > 0)
        shift = wh_scale(self->line, wh_dot(shift, self->line));
    shift.z = 0;

    wh_vec3 total = wh_add(shift, to_own_axes(&self->drag, wh_vec3_of(self->offset)));
    total.x = limited(total.x, self->min_position[0], self->max_position[0]);
    total.y = limited(total.y, self->min_position[1], self->max_position[1]);
    float translation[3];
    wh_vec3_store(wh_rotate(self->drag.axes, total), translation);
    send_drag(&self->drag, wh_add(self->start, shift), translation, world);
}

static void release_plane(wh_node *node, bool clicked, wh_world *world)
{
    (void)clicked;
    plane_sensor *self = (plane_sensor *)node;
    keep_offset(&self->drag, self->translation, world);
}

static void relay_plane(wh_node *node, int field, float *value, wh_world *world)
{
    const plane_sensor *self = (const plane_sensor *)node;
    if (field == OUTPUT) {
        wh_vec3 total = to_own_axes(&self->drag, wh_vec3_of(value));
        total.x = limited(total.x, self->min_position[0], self->max_position[0]);
        total.y = limited(total.y, self->min_position[1], self->max_position[1]);
        total.z = to_own_axes(&self->drag, wh_vec3_of(self->offset)).z;
        wh_vec3_store(wh_rotate(self->drag.axes, total), value);
    }
    relay(node, field, value, world);
}

static const wh_pointer_sensor_hooks plane_hooks = {NULL, grab_plane, drag_plane, release_plane,
                                                    relay_plane};

const wh_node_type wh_plane_sensor_type = {
    .name = "PlaneSensor",
    WH_LAYOUT(plane_sensor, plane_fields),
    .roles = WH_ROLE_CHILD | WH_ROLE_POINTER_SENSOR,
    .pointer_sensor = &plane_hooks,
};

/* ---- CylinderSensor ---- */

typedef struct {
    drag_sensor drag;
    float offset, rotation[4], disk_angle, min_angle, max_angle, axis_rotation[4];
    bool is_disk;
    wh_vec3 start;
    round_surface surface;
    double bearing, turned; /* summed step by step, so that a crank can turn many times */
} cylinder_sensor;
WH_BEGINS_WITH(cylinder_sensor, drag_sensor, drag);

static const wh_field cylinder_fields[] = {
    DRAG_FIELDS,
    [OFFSET] =
        WH_EXPOSED(SFFLOAT, "offset", cylinder_sensor, offset, NULL, .flags = WH_FIELD_ANGLE),
    [OUTPUT] = WH_EVENT_OUT(SFROTATION, "rotation_changed", cylinder_sensor, rotation),
    WH_EXPOSED(SFFLOAT, "diskAngle", cylinder_sensor, disk_angle, "0.262",
               .x3d_initial = "0.26179167", .flags = WH_FIELD_ANGLE),
    WH_EXPOSED(SFFLOAT, "maxAngle", cylinder_sensor, max_angle, "-1", .flags = WH_FIELD_ANGLE),
    WH_EXPOSED(SFFLOAT, "minAngle", cylinder_sensor, min_angle, NULL, .flags = WH_FIELD_ANGLE),
    WH_EXPOSED(SFROTATION, "axisRotation", cylinder_sensor, axis_rotation, "0 1 0 0",
               .flags = WH_FIELD_X3D),
};

static wh_vec3 from_above(wh_vec3 v)
{
    return (wh_vec3){v.x, 0, v.z};
}

static void grab_cylinder(wh_node *node, const wh_touch_point *touch)
{
    cylinder_sensor *self = (cylinder_sensor *)node;
    begin(&self->drag, wh_quat_of(self->axis_rotation));
    wh_ray ray = own_ray(&self->drag, &touch->ray);
    wh_ray plan = {from_above(ray.origin), from_above(ray.direction)};
    self->start = to_own_axes(&self->drag, touch->point);
    self->is_disk = acos(fmin(fabs(ray.direction.y), 1)) < self->disk_angle;
    self->surface = surface_through(from_above(self->start), &plan);
    self->bearing = atan2(self->start.x, self->start.z);
    self->turned = 0;
}

/* `roll` is the further turn for a pointer beside the cylinder. */
static bool meet_cylinder(const cylinder_sensor *self, const wh_ray *ray, wh_vec3 *point,
                          double *roll)
{
    wh_ray plan = {from_above(ray->origin), from_above(ray->direction)};
    double miss;
    double distance = meet_round(&self->surface, &plan, &miss);
    *point = wh_add(ray->origin, wh_scale(ray->direction, distance));
    bool to_the_right = wh_cross(plan.direction, *point).y < 0;
    *roll = to_the_right != self->surface.far_side ? miss : -miss;
    point->x /= 1 + miss;
    point->z /= 1 + miss;
    return isfinite(distance) && isfinite(miss);
}

static void drag_cylinder(wh_node *node, const wh_ray *pointer, wh_world *world)
{
    cylinder_sensor *self = (cylinder_sensor *)node;
    wh_ray ray = own_ray(&self->drag, pointer);
    wh_vec3 point, up = {0, 1, 0};
    double roll = 0;
    if (self->is_disk ? !meet_plane(&ray, self->start, up, &point)
                      : !meet_cylinder(self, &ray, &point, &roll))
        return;
    double bearing = atan2(point.x, point.z);
    self->turned += remainder(bearing - self->bearing, 2 * WH_PI);
    self->bearing = bearing;

    float rotation[4];
    wh_vec3_store(wh_rotate(self->drag.axes, up), rotation);
    rotation[3] =
        (float)limited(self->offset + self->turned + roll, self->min_angle, self->max_angle);
    send_drag(&self->drag, point, rotation, world);
}

static void release_cylinder(wh_node *node, bool clicked, wh_world *world)
{
    (void)clicked;
    cylinder_sensor *self = (cylinder_sensor *)node;
    keep_offset(&self->drag, &self->rotation[3], world);
}

static void relay_cylinder(wh_node *node, int field, float *value, wh_world *world)
{
    const cylinder_sensor *self = (const cylinder_sensor *)node;
    if (field == OUTPUT) {
        wh_vec3 axis = wh_rotate(self->drag.axes, (wh_vec3){0, 1, 0});
        double angle = wh_dot(axis, wh_vec3_of(value)) < 0 ? -value[3] : value[3];
        wh_vec3_store(axis, value);
        value[3] = (float)limited(angle, self->min_angle, self->max_angle);
    }
    relay(node, field, value, world);
}

static const wh_pointer_sensor_hooks cylinder_hooks = {NULL, grab_cylinder, drag_cylinder,
                                                       release_cylinder, relay_cylinder};

const wh_node_type wh_cylinder_sensor_type = {
    .name = "CylinderSensor",
    WH_LAYOUT(cylinder_sensor, cylinder_fields),
    .roles = WH_ROLE_CHILD | WH_ROLE_POINTER_SENSOR,
    .pointer_sensor = &cylinder_hooks,
};

/* ---- SphereSensor ---- */

typedef struct {
    drag_sensor drag;
    float offset[4], rotation[4];
    wh_vec3 start;
    round_surface surface;
} sphere_sensor;
WH_BEGINS_WITH(sphere_sensor, drag_sensor, drag);

static const wh_field sphere_fields[] = {
    DRAG_FIELDS,
    [OFFSET] = WH_EXPOSED(SFROTATION, "offset", sphere_sensor, offset, "0 1 0 0"),
    [OUTPUT] = WH_EVENT_OUT(SFROTATION, "rotation_changed", sphere_sensor, rotation),
};

static void grab_sphere(wh_node *node, const wh_touch_point *touch)
{
    sphere_sensor *self = (sphere_sensor *)node;
    begin(&self->drag, WH_NO_TURN);
    self->surface = surface_through(touch->point, &touch->ray);
    self->start = touch->point;
    if (wh_length(self->start) < self->surface.radius) {
        self->start = wh_scale(touch->ray.direction, -1);
        self->surface.far_side = false;
    }
}

static void drag_sphere(wh_node *node, const wh_ray *ray, wh_world *world)
{
    sphere_sensor *self = (sphere_sensor *)node;
    double miss;
    double distance = meet_round(&self->surface, ray, &miss);
    if (!isfinite(distance) || !isfinite(miss))
        return;
    wh_vec3 point = wh_add(ray->origin, wh_scale(ray->direction, distance));
    point = wh_scale(point, 1 / (1 + miss));

    wh_quat roll =
        wh_quat_about(wh_cross(point, ray->direction), self->surface.far_side ? -miss : miss);
    wh_quat turn = wh_quat_mul(roll, wh_quat_between(self->start, point));
    float rotation[4];
    wh_quat_store(wh_quat_mul(turn, wh_quat_of(self->offset)), rotation);
    send_drag(&self->drag, point, rotation, world);
}

static void release_sphere(wh_node *node, bool clicked, wh_world *world)
{
    (void)clicked;
    sphere_sensor *self = (sphere_sensor *)node;
    keep_offset(&self->drag, self->rotation, world);
}

static const wh_pointer_sensor_hooks sphere_hooks = {NULL, grab_sphere, drag_sphere, release_sphere,
                                                     relay};

const wh_node_type wh_sphere_sensor_type = {
    .name = "SphereSensor",
    WH_LAYOUT(sphere_sensor, sphere_fields),
    .roles = WH_ROLE_CHILD | WH_ROLE_POINTER_SENSOR,
    .pointer_sensor = &sphere_hooks,
};
