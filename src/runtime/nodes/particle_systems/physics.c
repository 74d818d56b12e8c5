/* physics.c - the three physics models (ISO/IEC 19775-1, 40.4). */
#include "runtime/nodes/particle_systems/physics.h"

#include "runtime/world.h"

/* Of every type of model. */
typedef struct {
    wh_node node;
    bool enabled;
    float vector[3]; /* a force, or the wind's direction */
    float speed, gustiness, turbulence, damping;
    wh_node *geometry;
} physics_model;
WH_BEGINS_WITH(physics_model, wh_node, node);

void wh_physics_check(wh_mf models, const wh_emitter *emitter, wh_diag *diag)
{
    for (size_t i = 0; i < models.count; i++) {
        const wh_node *model = wh_in_role(models.nodes[i], WH_ROLE_PARTICLE_PHYSICS);
        if (!model)
            continue;
        if (i >= WH_MOST_PHYSICS_MODELS) {
            wh_warning(diag, wh_node_span(model),
                       "a ParticleSystem follows only its first %d physics models",
                       WH_MOST_PHYSICS_MODELS);
            return;
        }
        bool lacks_area = model->type == &wh_wind_physics_type && !(emitter->surface_area > 0);
        if (lacks_area || (model->type != &wh_bounded_physics_type && !(emitter->mass > 0)))
            wh_warning(diag, wh_node_span(model), "%s has no effect while the emitter's %s is 0",
                       model->type->name, lacks_area ? "surfaceArea" : "mass");
    }
}

static void add_wind(wh_particle_physics *self, const physics_model *wind, double area_per_mass,
                     uint64_t *random)
{
    /* The standard's 10^(2 log speed) is the square, and its factor half the density of air. */
    double speed = wh_random_around(random, wind->speed, wind->gustiness);
    double pressure = 0.64615 * speed * speed;
    wh_vec3 push = wh_scale(wh_random_direction(random, wh_vec3_of(wind->vector), 0),
                            pressure * area_per_mass);
    self->has_wind = true;
    if (wind->turbulence > 0 && wh_length(push) > 0) {
        self->turbulent[self->turbulent_count].acceleration = push;
        self->turbulent[self->turbulent_count++].spread = WH_PI * wind->turbulence;
    } else {
        self->acceleration = wh_add(self->acceleration, push);
    }
}

static void add_obstacle(wh_particle_physics *self, const physics_model *bounds, wh_world *world)
{
    wh_mesh *mesh = wh_whole_mesh_of(world, bounds->geometry);
    if (!mesh || mesh->primitive != WH_TRIANGLES || mesh->index_count == 0) {
        if (bounds->geometry)
            wh_warning(wh_world_diag(world), wh_node_span(&bounds->node),
                       "BoundedPhysicsModel's geometry has no faces to bounce off");
        return;
    }
    self->obstacles[self->obstacle_count].mesh = mesh;
    self->obstacles[self->obstacle_count++].damping = bounds->damping;
}

void wh_physics_gather(wh_particle_physics *self, wh_mf models, const wh_emitter *emitter,
                       uint64_t random, wh_world *world)
{
    double per_mass = emitter->mass > 0 ? 1.0 / emitter->mass : 0;
    *self = (wh_particle_physics){0};
    for (size_t i = 0; i < wh_min_size(models.count, WH_MOST_PHYSICS_MODELS); i++) {
        const physics_model *model = wh_in_role(models.nodes[i], WH_ROLE_PARTICLE_PHYSICS);
        if (!model || !model->enabled)
            continue;
        if (model->node.type == &wh_bounded_physics_type)
            add_obstacle(self, model, world);
        else if (model->node.type == &wh_wind_physics_type)
            add_wind(self, model, fmaxf(emitter->surface_area, 0) * per_mass, &random);
        else
            self->acceleration =
                wh_add(self->acceleration, wh_scale(wh_vec3_of(model->vector), per_mass));
    }
}

wh_vec3 wh_physics_turbulence(const wh_particle_physics *self, uint64_t random)
{
    wh_vec3 sum = {0};
    for (size_t i = 0; i < self->turbulent_count; i++) {
        wh_vec3 push = self->turbulent[i].acceleration;
        sum = wh_add(sum, wh_scale(wh_random_direction(&random, push, self->turbulent[i].spread),
                                   wh_length(push)));
    }
    return sum;
}

/* ---- Bouncing ---- */

typedef struct {
    double share;   /* of the step */
    wh_vec3 normal; /* of the face, on the particle's side */
    double damping, clearance;
} impact;

static bool find_impact(const wh_particle_physics *self, wh_vec3 position, wh_vec3 step,
                        impact *found)
{
    bool any = false;
    found->share = 1;
    for (size_t i = 0; i < self->obstacle_count; i++) {
        wh_mesh *mesh = self->obstacles[i].mesh;
        wh_ray ray = {wh_sub(position, mesh->origin), step};
        wh_mesh_hit hit;
        if (!wh_mesh_intersect(mesh, &ray, found->share, true, &hit))
            continue;
        wh_vec3 corners[3];
        for (size_t at = 0; at < 3; at++)
            corners[at] =
                wh_vec3_of(&mesh->positions[3 * (size_t)mesh->indices[3 * hit.triangle + at]]);
        wh_vec3 normal =
            wh_normalize(wh_cross(wh_sub(corners[1], corners[0]), wh_sub(corners[2], corners[0])));
        *found = (impact){hit.distance, wh_scale(normal, wh_dot(normal, step) > 0 ? -1 : 1),
                          self->obstacles[i].damping,
                          1e-8 * wh_length(wh_sub(mesh->bounds.max, mesh->bounds.min))};
        any = true;
    }
    return any;
}

/* The chord of a step finds the face, so no particle slips through. The parabola gives the time at
 * which it reaches that plane, so a bounce keeps its energy at any frame rate. */
void wh_physics_bounce(const wh_particle_physics *self, wh_vec3 *position, wh_vec3 *velocity,
                       wh_vec3 acceleration, double seconds)
{
    enum { MOST_BOUNCES = 6 };
    for (int bounces = 0; bounces < MOST_BOUNCES && seconds > 0; bounces++) {
        wh_vec3 step = wh_ballistic_step(*velocity, acceleration, seconds);
        impact hit = {0};
        if (!find_impact(self, *position, step, &hit)) {
            *position = wh_add(*position, step);
            *velocity = wh_add(*velocity, wh_scale(acceleration, seconds));
            return;
        }
        double height = -wh_dot(step, hit.normal) * hit.share;
        double rise = wh_dot(*velocity, hit.normal), lift = wh_dot(acceleration, hit.normal);
        double speed = sqrt(fmax(rise * rise - 2 * lift * height, 0));
        double time =
            fmin(rise < 0 ? 2 * height / (speed - rise) : (speed + rise) / -lift, seconds);
        /* Short of the face, and off it, so that it is inside whatever corner it has met. */
        *position = wh_add(*position, wh_add(wh_scale(step, hit.share * (1 - 1e-6)),
                                             wh_scale(hit.normal, hit.clearance)));
        wh_vec3 arriving = wh_add(*velocity, wh_scale(acceleration, time));
        *velocity = wh_scale(wh_add(arriving, wh_scale(hit.normal, 2 * speed)), hit.damping);
        seconds -= time;
    }
}

/* ---- The types ---- */

#define MODEL(variable, name_, ...)                                                               \
    static const wh_field variable##_fields[] = {                                                 \
        WH_EXPOSED(SFBOOL, "enabled", physics_model, enabled, "TRUE"), __VA_ARGS__, WH_METADATA}; \
    const wh_node_type variable = {.name = (name_),                                               \
                                   WH_LAYOUT(physics_model, variable##_fields),                   \
                                   .roles = WH_ROLE_PARTICLE_PHYSICS,                             \
                                   .x3d_only = true,                                              \
                                   .container = "physics"}

MODEL(wh_bounded_physics_type, "BoundedPhysicsModel",
      WH_EXPOSED(SFNODE, "geometry", physics_model, geometry, NULL, .accepts = WH_ROLE_GEOMETRY),
      WH_EXPOSED(SFFLOAT, "damping", physics_model, damping, "1"));
MODEL(wh_force_physics_type, "ForcePhysicsModel",
      WH_EXPOSED(SFVEC3F, "force", physics_model, vector, "0 -9.8 0"));
MODEL(wh_wind_physics_type, "WindPhysicsModel",
      WH_EXPOSED(SFVEC3F, "direction", physics_model, vector, "1 0 0"),
      WH_EXPOSED(SFFLOAT, "speed", physics_model, speed, "0.1"),
      WH_EXPOSED(SFFLOAT, "gustiness", physics_model, gustiness, "0.1"),
      WH_EXPOSED(SFFLOAT, "turbulence", physics_model, turbulence, NULL));
