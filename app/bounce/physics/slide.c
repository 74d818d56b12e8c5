/* slide.c - a body that stays in touch: it slides, rolls, rocks and comes to rest.
 *
 * This takes small steps. In each, impulses at the contacts are adjusted in turn until none is
 * entered, and friction is within its cone. They begin as the last step left them. */
#include "bounce/physics/slide.h"

enum { MOST_CONTACTS = 32, MOST_ROUNDS = 24, STILL_STEPS = 12 };

typedef struct {
    wh_contact_point touch;
    const wh_obstacle_triangle *triangle;
    wh_vec3 arm; /* from the centre of mass */
    double normal_mass, sliding_mass;
    double push;
    wh_vec3 friction_impulse, brake; /* of friction, and of resistance to rolling */
} contact;

typedef struct {
    contact items[MOST_CONTACTS];
    int count;
} contacts;

/* Keeps them in order of their gaps, and drops the furthest when there are too many. */
static void add_contact(contacts *all, wh_contact_point touch, const wh_obstacle_triangle *triangle)
{
    int at = all->count < MOST_CONTACTS ? all->count++ : MOST_CONTACTS;
    for (; at > 0 && all->items[at - 1].touch.gap > touch.gap; at--)
        if (at < MOST_CONTACTS)
            all->items[at] = all->items[at - 1];
    if (at < MOST_CONTACTS)
        all->items[at] = (contact){.touch = touch, .triangle = triangle};
}

/* The edge of the next triangle of one floor is near, and seems to face the body, but it lies in
 * the plane of a nearer contact and can never be hit. */
static bool is_seam(const contacts *nearer, const wh_contact_point *touch, double skin)
{
    for (int i = 0; i < nearer->count; i++) {
        const wh_contact_point *other = &nearer->items[i].touch;
        if (wh_dot(other->normal, touch->normal) < 1 - 1e-9 &&
            wh_dot(wh_sub(touch->point, other->point), other->normal) < skin / 4)
            return true;
    }
    return false;
}

static void add_if_new(contacts *all, wh_contact_point touch, const wh_obstacle_triangle *triangle,
                       double skin)
{
    for (int i = 0; i < all->count; i++)
        if (wh_length(wh_sub(all->items[i].touch.point, touch.point)) < skin &&
            wh_dot(all->items[i].touch.normal, touch.normal) > 0.999)
            return;
    add_contact(all, touch, triangle);
}

static wh_vec3 first_tipping_axis(const wh_body *body, wh_vec3 normal)
{
    wh_vec3 across = wh_perpendicular(normal);
    /* Askew, so that the edges of a box that stands square do not tie. */
    return body->planar ? (wh_vec3){0, 0, 1}
                        : wh_add(wh_scale(across, 0.8), wh_scale(wh_cross(normal, across), 0.6));
}

/* The patch on flat ground, which takes only the body's corners: those that are lowest when it is
 * tipped each way, and as its spin will turn it. False if one of them overhangs. */
static bool add_flat_patch(const wh_segment_scratch *scratch, const wh_body_state *state,
                           const contact *seed, double margin, double seconds, contacts *all)
{
    const wh_body *body = &scratch->physics->body;
    wh_vec3 normal = seed->touch.normal;
    wh_vec3 one = wh_scale(first_tipping_axis(body, normal), fmin(margin / body->radius, 0.1));
    wh_vec3 other = wh_cross(normal, one);
    wh_vec3 ahead = wh_scale(wh_cross(wh_spin_of(body, state), normal), seconds);
    const wh_vec3 tips[] = {one,
                            other,
                            wh_scale(one, -1),
                            wh_scale(other, -1),
                            ahead,
                            wh_scale(ahead, 0.5),
                            wh_scale(ahead, 0.25)};
    /* A body with few corners has none between those of the first four. */
    for (size_t way = 0; way < (body->corners.count > 8 ? WH_COUNT(tips) : 4); way++) {
        wh_contact_point touch =
            wh_corner_against(body, state, seed->touch.point, normal, wh_sub(tips[way], normal));
        const wh_obstacle_triangle *under = seed->triangle;
        for (size_t i = 0; !wh_triangle_holds(under, touch.point, body->skin / 100); i++) {
            if (i == scratch->near.count)
                return false;
            under = &scratch->near.items[i];
        }
        add_if_new(all, touch, under, body->skin);
    }
    return true;
}

/* A face touches in a whole patch. Lifting the body and tipping it each way finds its corners. */
static void add_patch(const wh_body *body, const wh_body_state *state, const contact *seed,
                      double margin, contacts *all)
{
    wh_vec3 normal = seed->touch.normal;
    wh_vec3 axis = first_tipping_axis(body, normal);
    for (int way = 0; way < (body->planar ? 2 : 4); way++) {
        wh_quat tip = wh_quat_about(axis, fmin(margin / body->radius, 0.1));
        wh_body_state tipped = *state;
        tipped.position = wh_add(state->position, wh_scale(normal, 2 * margin));
        tipped.turn = wh_quat_mul(tip, state->turn);
        wh_contact_point touch = wh_contact_point_of(body, &tipped, seed->triangle);
        wh_vec3 on_core = wh_add(touch.point, wh_scale(touch.normal, touch.gap + body->rounding));
        on_core = wh_add(state->position,
                         wh_rotate(wh_quat_inverse(tip), wh_sub(on_core, tipped.position)));
        double height = wh_dot(wh_sub(on_core, touch.point), normal);
        add_if_new(all,
                   (wh_contact_point){wh_sub(on_core, wh_scale(normal, height)), normal,
                                      height - body->rounding},
                   seed->triangle, body->skin);
        axis = body->planar ? wh_scale(axis, -1) : wh_cross(normal, axis);
    }
}

static void drop_seams(contacts *all, double skin)
{
    int count = all->count;
    all->count = 0;
    for (int i = 0; i < count; i++)
        if (!is_seam(all, &all->items[i].touch, skin))
            all->items[all->count++] = all->items[i];
}

/* False if the body lies across an edge, where every triangle must be asked. */
static bool find_contacts_on_faces(wh_segment_scratch *scratch, const wh_body_state *state,
                                   double margin, double seconds, contacts *all)
{
    const wh_body *body = &scratch->physics->body;
    contacts seeds;
    seeds.count = all->count = 0;
    wh_segment_scratch_find_contacts(scratch, state, margin);
    for (size_t i = 0; i < scratch->contacts.count; i++)
        add_contact(&seeds, scratch->contacts.items[i].touch, scratch->contacts.items[i].triangle);
    drop_seams(&seeds, body->skin);
    for (int i = 0; i < seeds.count; i++) {
        add_if_new(all, seeds.items[i].touch, seeds.items[i].triangle, body->skin);
        if (body->corners.count > 1 &&
            !add_flat_patch(scratch, state, &seeds.items[i], margin, seconds, all))
            return false;
    }
    return true;
}

static void find_contacts(wh_segment_scratch *scratch, const wh_body_state *state, double margin,
                          double seconds, contacts *all)
{
    const wh_body *body = &scratch->physics->body;
    if (!body->planar && find_contacts_on_faces(scratch, state, margin, seconds, all))
        return;
    contacts seeds;
    seeds.count = all->count = 0;
    for (size_t i = 0; i < scratch->near.count; i++) {
        wh_contact_point touch = wh_contact_point_of(body, state, &scratch->near.items[i]);
        if (touch.gap < margin)
            add_contact(&seeds, touch, &scratch->near.items[i]);
    }
    drop_seams(&seeds, body->skin);
    scratch->work += 8 * (scratch->near.count + 4 * (size_t)seeds.count);
    for (int i = 0; i < seeds.count; i++) {
        add_if_new(all, seeds.items[i].touch, seeds.items[i].triangle, body->skin);
        if (body->corners.count > 1)
            add_patch(body, state, &seeds.items[i], margin, all);
    }
}

/* Rounding leaves the body a trace inside what it rests on. */
static void lift_out(wh_body_state *state, contacts *all)
{
    for (int i = 0; i < all->count; i++) {
        wh_vec3 lift = wh_scale(all->items[i].touch.normal, fmax(0, -all->items[i].touch.gap));
        state->position = wh_add(state->position, lift);
        for (int j = 0; j < all->count; j++)
            all->items[j].touch.gap += wh_dot(lift, all->items[j].touch.normal);
    }
}

static wh_vec3 at_most(wh_vec3 v, double length)
{
    double squared = wh_dot(v, v);
    return squared > length * length ? wh_scale(v, length / sqrt(squared)) : v;
}

/* One step's impulses, while they are being adjusted. */
typedef struct {
    const wh_physics_scene *physics;
    wh_body_state *state;
    wh_affine inverse_inertia; /* in the world's axes */
    double seconds;
} relaxation;

static wh_vec3 velocity_of(const relaxation *step, const contact *self)
{
    wh_vec3 spin = wh_map_vector(&step->inverse_inertia, step->state->momentum);
    return wh_add(step->state->velocity, wh_cross(spin, self->arm));
}

/* Returns the square of how much it changed the body's speed. */
static double relax(const relaxation *step, contact *self)
{
    const wh_physics_scene *physics = step->physics;
    const wh_body *body = &physics->body;
    wh_body_state *state = step->state;
    wh_vec3 point = self->touch.point, normal = self->touch.normal;
    double parting = wh_dot(velocity_of(step, self), normal) +
                     (self->touch.gap > 0 ? self->touch.gap / step->seconds : 0);
    double push = wh_clamp(self->push - parting * self->normal_mass, 0, INFINITY);
    if (push == 0 && self->push == 0)
        return 0;
    double change = (push - self->push) * (push - self->push);
    wh_apply_impulse(state, point, wh_scale(normal, push - self->push));
    self->push = push;

    wh_vec3 slip = velocity_of(step, self);
    slip = wh_across(slip, normal);
    wh_vec3 friction_impulse =
        at_most(wh_sub(self->friction_impulse, wh_scale(slip, self->sliding_mass)),
                physics->friction * push);
    wh_vec3 added = wh_sub(friction_impulse, self->friction_impulse);
    wh_apply_impulse(state, point, added);
    self->friction_impulse = friction_impulse;
    change += wh_dot(added, added);
    if (physics->rolling == 0)
        return change;
    wh_vec3 brake =
        at_most(wh_sub(self->brake, state->momentum), physics->rolling * body->radius * push);
    added = wh_sub(brake, self->brake);
    state->momentum = wh_add(state->momentum, added);
    self->brake = brake;
    return change + wh_dot(added, added) / (body->gyration * body->gyration);
}

static void weigh_contact(const relaxation *step, contact *self)
{
    self->arm = wh_sub(self->touch.point, step->state->position);
    wh_vec3 normal = self->touch.normal, across = wh_perpendicular(normal);
    wh_vec3 n = wh_cross(self->arm, normal), u = wh_cross(self->arm, across),
            v = wh_cross(self->arm, wh_cross(normal, across));
    wh_vec3 by_u = wh_map_vector(&step->inverse_inertia, u);
    double uu = wh_dot(u, by_u), uv = wh_dot(v, by_u),
           vv = wh_dot(v, wh_map_vector(&step->inverse_inertia, v));
    self->normal_mass = 1 / (1 + wh_dot(n, wh_map_vector(&step->inverse_inertia, n)));
    /* No direction along the surface is more mobile, so friction never overshoots. */
    self->sliding_mass = 1 / (1 + (uu + vv) / 2 + sqrt((uu - vv) * (uu - vv) / 4 + uv * uv));
}

/* Each contact that bore gives its impulses to the one that has taken its place. */
static void warm_start(const relaxation *step, contacts *all, const contacts *last)
{
    for (int i = 0; i < last->count; i++) {
        const contact *old = &last->items[i];
        contact *heir = NULL;
        double nearest = step->physics->body.radius / 20;
        for (int j = 0; old->push > 0 && j < all->count; j++) {
            double apart = wh_length(wh_sub(all->items[j].arm, old->arm));
            if (apart < nearest && all->items[j].push == 0 &&
                wh_dot(all->items[j].touch.normal, old->touch.normal) > 1 - 1e-9) {
                nearest = apart;
                heir = &all->items[j];
            }
        }
        if (!heir)
            continue;
        heir->push = old->push;
        heir->friction_impulse = old->friction_impulse;
        heir->brake = old->brake;
        wh_apply_impulse(step->state, heir->touch.point,
                         wh_add(wh_scale(heir->touch.normal, heir->push), heir->friction_impulse));
        step->state->momentum = wh_add(step->state->momentum, heir->brake);
    }
}

/* Returns whether any contact bears on the body. */
static bool solve(wh_segment_scratch *scratch, wh_body_state *state, contacts *all,
                  const contacts *last, double seconds)
{
    const wh_body *body = &scratch->physics->body;
    relaxation step = {scratch->physics, state, body->inverse_inertia, seconds};
    if (!body->turns_evenly) {
        const wh_vec3 none = {0, 0, 0}, ones = {1, 1, 1};
        wh_affine to_own = wh_affine_of(none, wh_quat_inverse(state->turn), ones),
                  to_world = wh_affine_of(none, state->turn, ones);
        step.inverse_inertia = wh_affine_mul(&body->inverse_inertia, &to_own);
        step.inverse_inertia = wh_affine_mul(&to_world, &step.inverse_inertia);
    }
    for (int i = 0; i < all->count; i++)
        weigh_contact(&step, &all->items[i]);
    warm_start(&step, all, last);
    double change = INFINITY, enough = 0.01 * body->skin;
    for (int round = 0; round < MOST_ROUNDS && (round < 2 || change > enough * enough); round++) {
        change = 0;
        for (int i = 0; i < all->count; i++)
            change += relax(&step, &all->items[i]);
        scratch->work += (size_t)all->count;
    }
    for (int i = 0; i < all->count; i++)
        if (all->items[i].push > 0)
            return true;
    return false;
}

/* The first contact that the body would hit, within `*seconds`, hard enough to bounce. That
 * time is cut to the impact's. */
static const contact *first_impact(const wh_physics_scene *physics, const wh_body_state *state,
                                   const contacts *all, double *seconds)
{
    const contact *first = NULL;
    for (int i = 0; i < all->count; i++) {
        const wh_contact_point *touch = &all->items[i].touch;
        double speed = -wh_dot(wh_velocity_at(&physics->body, state, touch->point), touch->normal);
        /* A body that only just failed to bounce must not now be found to. */
        if (speed > 2 * wh_slowest_bounce(physics) && touch->gap < speed * *seconds) {
            *seconds = fmax(touch->gap, 0) / speed;
            first = &all->items[i];
        }
    }
    /* Slower contacts must bear the body until then, unless it would hardly enter them. */
    for (int i = 0; first && i < all->count; i++) {
        const wh_contact_point *touch = &all->items[i].touch;
        double speed = -wh_dot(wh_velocity_at(&physics->body, state, touch->point), touch->normal);
        if (speed * *seconds - fmax(touch->gap, 0) > physics->body.skin / 4)
            return NULL;
    }
    return first;
}

static void drift(wh_segment_scratch *scratch, wh_body_state *state, double seconds)
{
    const wh_air none = {.drag = 0};
    wh_segment_scratch_add_arc(scratch, state, none);
    *state = wh_fly(&scratch->physics->body, state, none, seconds);
}

wh_segment_end wh_slide_on(wh_segment_scratch *scratch, wh_path_segment *segment)
{
    const double longest_step = 0.004, radians_a_step = 0.02;
    const wh_physics_scene *physics = scratch->physics;
    const wh_body *body = &physics->body;
    wh_body_state *state = &segment->end;
    contacts all, last;
    last.count = 0;
    wh_vec3 searched_at = state->position; /* for the near triangles, which serve many steps */
    double searched = 0;
    for (int still = 0; state->time < physics->seconds && !scratch->out_of_memory;) {
        double spin = wh_fastest_spin(body, state), swing = body->corners.count > 1 ? spin : 0;
        double speed = wh_length(state->velocity);
        still = speed + spin * body->radius < 2 * body->skin ? still + 1 : 0;
        if (still > STILL_STEPS) {
            state->velocity = state->momentum = (wh_vec3){0, 0, 0};
            drift(scratch, state, physics->seconds - state->time);
            break;
        }
        double step =
            fmin(fmin(longest_step, radians_a_step / swing), physics->seconds - state->time);
        speed += swing * body->radius + wh_length(physics->air.gravity) * step;
        double margin = 2 * speed * step + body->skin;
        if (wh_length(wh_sub(state->position, searched_at)) + margin > searched) {
            searched_at = state->position;
            searched = margin + body->radius / 8;
            wh_segment_scratch_find_near(scratch, state, searched);
        }
        find_contacts(scratch, state, margin, step, &all);
        lift_out(state, &all);
        const contact *impact = first_impact(physics, state, &all, &step);
        if (impact) {
            drift(scratch, state, step);
            segment->triangle = *impact->triangle;
            segment->touch = impact->touch;
            if (body->corners.count == 1)
                segment->touch = wh_contact_point_of(body, state, impact->triangle);
            return WH_COLLIDES;
        }
        wh_body_state unturning = *state;
        unturning.momentum = (wh_vec3){0, 0, 0};
        state->velocity = wh_fly(body, &unturning, physics->air, step).velocity;
        bool borne = solve(scratch, state, &all, &last, step);
        last.count = all.count;
        memcpy(last.items, all.items, (size_t)all.count * sizeof *all.items);
        scratch->work += 16;
        drift(scratch, state, step);
        if (!borne && (all.count == 0 || all.items[0].touch.gap > body->skin))
            return WH_FLIES;
    }
    state->time = physics->seconds;
    return WH_TIME_IS_UP;
}
