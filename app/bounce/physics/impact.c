/* impact.c - flies a body to its first touch.
 *
 * Each stride is short enough that nothing can be entered by more than half the skin, so the body
 * never tunnels. A gap that has changed sign over a stride is then solved for its time. */
#include "bounce/physics/impact.h"

typedef struct {
    const wh_body *body;
    wh_air air;
    const wh_body_state *from;
    const wh_obstacle_triangle *triangle;
} approach;

static double gap_after(const approach *way, double seconds)
{
    wh_body_state state = wh_fly(way->body, way->from, way->air, seconds);
    return wh_contact_point_of(way->body, &state, way->triangle).gap;
}

static double closing_speed(const wh_body *body, const wh_body_state *state,
                            const wh_contact_point *touch)
{
    return -wh_dot(wh_velocity_at(body, state, touch->point), touch->normal);
}

static double seconds_to_cover(double room, double speed, double acceleration)
{
    double divisor = speed + sqrt(speed * speed + 2 * acceleration * room);
    return divisor > 0 ? 2 * room / divisor : INFINITY;
}

/* How long, up to `seconds`, the body surely stays on its side of a contact's plane. Each corner
 * stays above a parabola of one curvature, and the least of those is concave in time. So a stride
 * is safe if the corner that is lowest at its end is. */
static double safe_seconds(const approach *way, const wh_contact_point *touch, double seconds)
{
    enum { MOST_ROUNDS = 6 };
    const wh_body *body = way->body;
    const wh_body_state *from = way->from;
    wh_vec3 pull = wh_sub(way->air.gravity, wh_scale(from->velocity, way->air.drag));
    double room = fmax(touch->gap + body->skin / 2, body->skin / 16);
    double speed = -wh_dot(from->velocity, touch->normal);
    double acceleration = fmax(0, -wh_dot(pull, touch->normal));
    if (body->corners.count == 1)
        return fmin(seconds, seconds_to_cover(room, speed, acceleration));
    double spin = wh_fastest_spin(body, from);
    double surely = seconds_to_cover(room, speed + spin * body->radius, acceleration);
    if (surely >= seconds)
        return seconds;
    /* By Euler's equations, the spin changes no faster than its square over the root of 3. */
    acceleration += spin * spin * body->radius * (body->turns_evenly ? 1 : 1.6);
    wh_quat to_own = wh_quat_inverse(from->turn);
    wh_vec3 down = wh_rotate(to_own, wh_scale(touch->normal, -1));
    wh_vec3 rate = wh_rotate(to_own, wh_cross(wh_spin_of(body, from), touch->normal));
    wh_vec3 lowest = wh_body_support(body, down), corner = lowest;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double own = seconds_to_cover(room + wh_dot(wh_sub(lowest, corner), down),
                                      speed + wh_dot(corner, rate), acceleration);
        if (round > 0 && own >= seconds)
            return fmax(surely, seconds);
        seconds = fmin(seconds, own);
        corner = wh_body_support(body, wh_add(down, wh_scale(rate, seconds)));
    }
    return surely;
}

/* When the gap, which is below 0 after `late`, last crossed 0: false position, Illinois style. */
static double crossing(const approach *way, double late, double late_gap)
{
    enum { HALVINGS = 12, MOST_ROUNDS = 60 };
    double early = 0, early_gap = gap_after(way, 0), touching = 1e-9 * way->body->skin;
    /* A stride that begins in touch may hold a whole hop. */
    for (int i = 0; i < HALVINGS && early_gap <= 1000 * touching; i++) {
        early = ldexp(late, -1 - i);
        early_gap = gap_after(way, early);
    }
    if (early_gap <= 0)
        return late;
    for (int round = 0, side = 0; round < MOST_ROUNDS; round++) {
        double time = (early * late_gap - late * early_gap) / (late_gap - early_gap),
               gap = gap_after(way, time);
        if (fabs(gap) <= touching || time <= early || time >= late)
            return time;
        if (gap > 0) {
            early = time;
            early_gap = gap;
            late_gap /= side > 0 ? 2 : 1;
        } else {
            late = time;
            late_gap = gap;
            early_gap /= side < 0 ? 2 : 1;
        }
        side = gap > 0 ? 1 : -1;
    }
    return late;
}

/* Finds, of the triangles that the body touches now, the one that it approaches fastest. */
static bool find_touch(const wh_segment_scratch *scratch, wh_path_segment *segment, wh_air air,
                       double *stride)
{
    const wh_body *body = &scratch->physics->body;
    double fastest = 0;
    for (size_t i = 0; i < scratch->contacts.count; i++) {
        approach way = {body, air, &segment->end, scratch->contacts.items[i].triangle};
        wh_contact_point touch = scratch->contacts.items[i].touch;
        double speed = closing_speed(body, &segment->end, &touch);
        *stride = safe_seconds(&way, &touch, *stride);
        if (touch.gap <= 1e-4 * body->skin && speed > fastest) {
            fastest = speed;
            segment->touch = touch;
            segment->triangle = *way.triangle;
        }
    }
    return fastest > 0;
}

/* A contact that the body has entered, and is entering further; or NULL. */
static const wh_near_contact *find_entered(wh_segment_scratch *scratch, const wh_body_state *state)
{
    const wh_body *body = &scratch->physics->body;
    wh_segment_scratch_find_contacts(scratch, state, 0);
    for (size_t i = 0; i < scratch->contacts.count; i++) {
        const wh_near_contact *contact = &scratch->contacts.items[i];
        if (contact->touch.gap < -1e-4 * body->skin &&
            closing_speed(body, state, &contact->touch) > 0)
            return contact;
    }
    return NULL;
}

/* The state after a stride, or at the first touch within it. */
static wh_body_state advance(wh_segment_scratch *scratch, const wh_body_state *from, wh_air air,
                             double stride)
{
    enum { MOST_ROUNDS = 8 };
    const double shortest_stride = fmin(1e-9, scratch->physics->seconds - from->time);
    const wh_body *body = &scratch->physics->body;
    wh_body_state to = wh_fly(body, from, air, fmax(stride, shortest_stride));
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const wh_near_contact *entered = find_entered(scratch, &to);
        if (!entered)
            break;
        double sooner =
            crossing(&(approach){body, air, from, entered->triangle}, stride, entered->touch.gap);
        scratch->work += body->turns_evenly ? 30 : 100;
        if (sooner >= stride)
            break;
        stride = sooner;
        to = wh_fly(body, from, air, fmax(stride, shortest_stride));
    }
    return to;
}

wh_segment_end wh_fly_on(wh_segment_scratch *scratch, wh_path_segment *segment, wh_air air)
{
    const double longest_stride = 0.05;
    const wh_physics_scene *physics = scratch->physics;
    wh_body_state *state = &segment->end;
    wh_segment_scratch_add_arc(scratch, state, air);
    while (state->time < physics->seconds) {
        double stride = fmin(longest_stride, physics->seconds - state->time);
        double top_speed = (wh_length(state->velocity) + wh_length(air.gravity) * stride) *
                           exp(fmax(0, -air.drag) * stride);
        wh_segment_scratch_find_near(scratch, state, top_speed * stride);
        const wh_body *body = &physics->body;
        double swing = body->corners.count > 1 ? wh_fastest_spin(body, state) * body->radius : 0;
        wh_segment_scratch_find_contacts(scratch, state, (top_speed + swing) * stride + body->skin);
        if (find_touch(scratch, segment, air, &stride))
            return closing_speed(&physics->body, state, &segment->touch) >
                           wh_slowest_bounce(physics)
                       ? WH_COLLIDES
                       : WH_SLIDES;
        *state = advance(scratch, state, air, stride);
    }
    state->time = physics->seconds;
    return WH_TIME_IS_UP;
}
