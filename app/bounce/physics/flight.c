#include "bounce/physics/flight.h"

static wh_vec3 through(const wh_affine *tensor, wh_quat turn, wh_vec3 v)
{
    return wh_rotate(turn, wh_map_vector(tensor, wh_rotate(wh_quat_inverse(turn), v)));
}

static wh_vec3 spin_from(const wh_body *body, wh_quat turn, wh_vec3 momentum)
{
    return body->turns_evenly ? wh_map_vector(&body->inverse_inertia, momentum)
                              : through(&body->inverse_inertia, turn, momentum);
}

wh_vec3 wh_spin_of(const wh_body *body, const wh_body_state *state)
{
    return spin_from(body, state->turn, state->momentum);
}

wh_vec3 wh_momentum_for(const wh_body *body, wh_quat turn, wh_vec3 spin)
{
    return through(&body->inertia, turn, spin);
}

double wh_fastest_spin(const wh_body *body, const wh_body_state *state)
{
    wh_vec3 spin = wh_spin_of(body, state);
    if (body->turns_evenly)
        return wh_length(spin);
    /* Its energy stays. */
    return sqrt(wh_dot(spin, state->momentum) / body->least_inertia);
}

double wh_energy_of(const wh_body *body, const wh_body_state *state, wh_vec3 gravity)
{
    return (wh_dot(state->velocity, state->velocity) +
            wh_dot(wh_spin_of(body, state), state->momentum)) /
               2 -
           wh_dot(gravity, state->position);
}

static wh_quat moved(wh_quat q, wh_quat rate, double seconds)
{
    return (wh_quat){q.x + rate.x * seconds, q.y + rate.y * seconds, q.z + rate.z * seconds,
                     q.w + rate.w * seconds};
}

static wh_quat turning_rate(const wh_body *body, wh_quat turn, wh_vec3 momentum)
{
    wh_vec3 own = wh_rotate(wh_quat_inverse(wh_quat_normalize(turn)), momentum);
    wh_vec3 half = wh_scale(wh_map_vector(&body->inverse_inertia, own), 0.5);
    return wh_quat_mul(turn, (wh_quat){half.x, half.y, half.z, 0});
}

/* An uneven body tumbles, which takes Runge-Kutta steps. */
static wh_quat tumble(const wh_body *body, const wh_body_state *from, double seconds)
{
    const double radians_a_step = 0.07, most_steps = 1e6;
    int steps =
        (int)fmin(ceil(fabs(seconds) * wh_fastest_spin(body, from) / radians_a_step), most_steps);
    wh_quat turn = from->turn;
    for (int i = 0; i < steps; i++) {
        double h = seconds / steps;
        wh_quat a = turning_rate(body, turn, from->momentum);
        wh_quat b = turning_rate(body, moved(turn, a, h / 2), from->momentum);
        wh_quat c = turning_rate(body, moved(turn, b, h / 2), from->momentum);
        wh_quat d = turning_rate(body, moved(turn, c, h), from->momentum);
        turn = wh_quat_normalize(
            moved(moved(moved(moved(turn, a, h / 6), b, h / 3), c, h / 3), d, h / 6));
    }
    return turn;
}

wh_body_state wh_fly(const wh_body *body, const wh_body_state *from, wh_air air, double seconds)
{
    /* The times for which the first velocity, and the pull of gravity, have in effect acted. */
    double decay = air.drag * seconds;
    double fall = seconds * seconds *
                  (fabs(decay) < 1e-4 ? 0.5 - decay / 6 + decay * decay / 24
                                      : (decay + expm1(-decay)) / (decay * decay));
    double coast = seconds - air.drag * fall;
    wh_body_state to = *from;
    to.time += seconds;
    to.position = wh_add(from->position,
                         wh_add(wh_scale(from->velocity, coast), wh_scale(air.gravity, fall)));
    to.velocity =
        wh_add(wh_scale(from->velocity, 1 - air.drag * coast), wh_scale(air.gravity, coast));
    wh_vec3 spin = wh_map_vector(&body->inverse_inertia, from->momentum);
    to.turn = body->turns_evenly ? wh_quat_normalize(wh_quat_mul(
                                       wh_quat_about(spin, wh_length(spin) * seconds), from->turn))
                                 : tumble(body, from, seconds);
    return to;
}

wh_vec3 wh_velocity_at(const wh_body *body, const wh_body_state *state, wh_vec3 point)
{
    return wh_add(state->velocity,
                  wh_cross(wh_spin_of(body, state), wh_sub(point, state->position)));
}

static wh_vec3 response(const wh_body *body, wh_quat turn, wh_vec3 arm, wh_vec3 impulse)
{
    return wh_add(impulse, wh_cross(spin_from(body, turn, wh_cross(arm, impulse)), arm));
}

wh_affine wh_mobility_at(const wh_body *body, const wh_body_state *state, wh_vec3 point)
{
    wh_vec3 arm = wh_sub(point, state->position);
    wh_affine unit = WH_IDENTITY;
    return (wh_affine){response(body, state->turn, arm, unit.x),
                       response(body, state->turn, arm, unit.y),
                       response(body, state->turn, arm, unit.z), unit.origin};
}

/* The frictionless impulse, plus as much of the change that would make the point stick as friction
 * allows (the law of Chatterjee and Ruina). Scaling the sticking impulse itself can add energy. */
wh_vec3 wh_collision_impulse(const wh_body *body, const wh_body_state *state,
                             const wh_contact_point *touch, double restitution, double friction)
{
    wh_vec3 n = touch->normal, velocity = wh_velocity_at(body, state, touch->point);
    wh_affine mobility = wh_mobility_at(body, state, touch->point), mass;
    wh_affine_invert(&mobility, &mass);
    double stopping = fmax(0, -wh_dot(n, velocity)) / wh_dot(n, wh_map_vector(&mobility, n));
    wh_vec3 gripping = wh_sub(wh_scale(wh_map_vector(&mass, velocity), -1), wh_scale(n, stopping));
    double push = (1 + restitution) * stopping, along = wh_dot(gripping, n);
    double excess = wh_length(wh_sub(gripping, wh_scale(n, along))) - friction * along;
    double share = excess > friction * push ? friction * push / excess : 1;
    return wh_add(wh_scale(n, push), wh_scale(gripping, share));
}
