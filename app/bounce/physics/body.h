/* body.h - the shape and the mass of what bounces.
 *
 * It is the convex hull of its corners, grown by `rounding`: a sphere has one corner, and a
 * polyhedron a skin of a fraction of a millimetre, so that a touch always has a direction. Its own
 * axes are the world's at the start, about its centre of mass. */
#ifndef WH_BOUNCE_PHYSICS_BODY_H
#define WH_BOUNCE_PHYSICS_BODY_H

#include "bounce/physics/support.h"

typedef struct {
    wh_points corners;
    wh_support_map support;
    double rounding;
    double skin;                        /* the depth below which a touch is not told from a miss */
    double radius;                      /* about the centre of mass */
    double gyration;                    /* the typical distance of its mass from an axis */
    wh_vec3 center;                     /* of mass, in the world, at the start */
    wh_affine inertia, inverse_inertia; /* of one kilogram */
    double least_inertia;               /* about any axis */
    bool turns_evenly;                  /* its spin stays the same in flight */
    bool planar; /* it moves in the plane of X and Y, where all its corners lie */
} wh_body;

/* `center` is in world coordinates. */
bool wh_body_of_sphere(wh_body *body, wh_vec3 center, double radius, bool planar,
                       wh_reason *reason);
/* A solid of even density: the convex hull of points in world coordinates. */
bool wh_body_of_points(wh_body *body, const wh_points *points, bool planar, wh_reason *reason);
void wh_body_free(wh_body *body);

/* The corner that lies furthest along a direction, both in its own axes. */
static inline wh_vec3 wh_body_support(const wh_body *body, wh_vec3 direction)
{
    const wh_points *corners = &body->corners;
    return corners->items[wh_support(corners->items, corners->count, &body->support, direction)];
}

#endif
