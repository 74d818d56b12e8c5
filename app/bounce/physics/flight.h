/* flight.h - a rigid body's state, its free flight, and what one collision does to it.
 *
 * Momenta, impulses and energies are those of one kilogram. */
#ifndef WH_BOUNCE_PHYSICS_FLIGHT_H
#define WH_BOUNCE_PHYSICS_FLIGHT_H

#include "bounce/physics/body.h"

typedef struct {
    double time;
    wh_vec3 position; /* of the centre of mass */
    wh_quat turn;     /* since the start */
    wh_vec3 velocity;
    wh_vec3 momentum; /* angular */
} wh_body_state;

typedef struct {
    wh_vec3 gravity;
    double drag; /* the share of its speed that the body loses in a second, at first */
} wh_air;

/* Motion from a state onward, until the next arc begins. */
typedef struct {
    wh_body_state start;
    wh_air air;
} wh_arc;

typedef struct {
    wh_vec3 point;  /* on the obstacle */
    wh_vec3 normal; /* toward the body */
    double gap;     /* below 0 where they overlap */
} wh_contact_point;

wh_vec3 wh_spin_of(const wh_body *body, const wh_body_state *state);
wh_vec3 wh_momentum_for(const wh_body *body, wh_quat turn, wh_vec3 spin);
/* No spin in free flight from this state is faster. */
double wh_fastest_spin(const wh_body *body, const wh_body_state *state);
double wh_energy_of(const wh_body *body, const wh_body_state *state, wh_vec3 gravity);

/* The place is in closed form, and so is the turn of a body that turns evenly. */
wh_body_state wh_fly(const wh_body *body, const wh_body_state *from, wh_air air, double seconds);

wh_vec3 wh_velocity_at(const wh_body *body, const wh_body_state *state, wh_vec3 point);
/* What an impulse at a point does to that point's velocity. */
wh_affine wh_mobility_at(const wh_body *body, const wh_body_state *state, wh_vec3 point);

static inline void wh_apply_impulse(wh_body_state *state, wh_vec3 point, wh_vec3 impulse)
{
    state->velocity = wh_add(state->velocity, impulse);
    state->momentum = wh_add(state->momentum, wh_cross(wh_sub(point, state->position), impulse));
}

/* The impulse of a collision. It obeys Coulomb's law, and never adds energy. */
wh_vec3 wh_collision_impulse(const wh_body *body, const wh_body_state *state,
                             const wh_contact_point *touch, double restitution, double friction);

#endif
