/* obstacles.h - a body among obstacles, and the constants of its physics. */
#ifndef WH_BOUNCE_PHYSICS_OBSTACLES_H
#define WH_BOUNCE_PHYSICS_OBSTACLES_H

#include "bounce/physics/flight.h"
#include "geometry/mesh.h"

/* A triangle of the surroundings. A line segment repeats a corner. */
typedef struct {
    wh_vec3 corners[3];
} wh_obstacle_triangle;

typedef WH_LIST(wh_obstacle_triangle) wh_obstacle_triangles;

typedef struct {
    wh_body body;
    wh_mesh obstacles;
    wh_air air;
    double restitution, friction;
    double rolling; /* the torque that resists rolling, over the normal force times the radius */
    double seconds;
} wh_physics_scene;

/* The triangles are kept as floats that are measured from `origin`. False if memory ran out. */
WH_MUST_CHECK bool wh_obstacles_set(wh_physics_scene *physics,
                                    const wh_obstacle_triangles *triangles, wh_vec3 origin);
/* Replaces `near` by at least the triangles within `reach` of a point. False if memory ran out. */
WH_MUST_CHECK bool wh_obstacles_near(wh_physics_scene *physics, wh_vec3 point, double reach,
                                     wh_obstacle_triangles *near);
/* Finds the nearest obstacle along a ray, from either side. */
bool wh_obstacles_cast(wh_physics_scene *physics, wh_ray ray, double reach, wh_mesh_hit *hit);
void wh_physics_scene_free(wh_physics_scene *physics);

bool wh_triangle_holds(const wh_obstacle_triangle *triangle, wh_vec3 point, double tolerance);
/* The contact with a plane of the corner that lies furthest `toward` a direction. */
wh_contact_point wh_corner_against(const wh_body *body, const wh_body_state *state,
                                   wh_vec3 on_plane, wh_vec3 normal, wh_vec3 toward);
/* Sets `touch` to the contact with the triangle's plane, whose gap is never above the triangle's.
 * True if that is the contact with the triangle too, and within `reach`. */
bool wh_face_contact(const wh_body *body, const wh_body_state *state,
                     const wh_obstacle_triangle *triangle, double reach, wh_contact_point *touch);
wh_contact_point wh_contact_point_of(const wh_body *body, const wh_body_state *state,
                                     const wh_obstacle_triangle *triangle);
/* The point of some triangles, at least one, that is nearest to `point`. */
wh_vec3 wh_nearest_on(const wh_obstacle_triangles *triangles, wh_vec3 point);

/* Slower collisions would make hops too low to see, without end; the body slides or rolls instead.
 */
double wh_slowest_bounce(const wh_physics_scene *physics);

#endif
