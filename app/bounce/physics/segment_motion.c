#include "bounce/physics/segment_motion.h"

#include "bounce/physics/gjk.h"
#include "bounce/physics/impact.h"
#include "bounce/physics/slide.h"

static wh_vec3 nudge_vector(const wh_nudge *nudge, int first)
{
    return (wh_vec3){nudge->of[first], nudge->of[first + 1], nudge->of[first + 2]};
}

static wh_air air_of(const wh_physics_scene *physics, const wh_nudge *nudge)
{
    wh_air air = physics->air;
    air.gravity = wh_add(air.gravity,
                         wh_scale(nudge_vector(nudge, WH_NUDGE_GRAVITY), wh_length(air.gravity)));
    air.drag += nudge->of[WH_NUDGE_DRAG];
    return air;
}

/* A face or an edge that lands flat is pushed under the centre of mass, if it is held there, and
 * not at whichever of its corners was found. */
static wh_vec3 center_of_pressure(wh_segment_scratch *scratch, const wh_path_segment *segment)
{
    enum { MOST_CORNERS = 256 };
    const wh_body *body = &scratch->physics->body;
    wh_vec3 flat[MOST_CORNERS], normal = segment->touch.normal;
    size_t count = 0;
    wh_vec3 own_normal = wh_rotate(wh_quat_inverse(segment->end.turn), normal);
    double center_height = wh_dot(wh_sub(segment->end.position, segment->touch.point), normal);
    double highest = body->rounding + segment->touch.gap + body->skin / 20;
    for (size_t i = 0; i < body->corners.count && count < MOST_CORNERS; i++) {
        double height = center_height + wh_dot(body->corners.items[i], own_normal);
        if (height < highest)
            flat[count++] = wh_add(wh_sub(segment->end.position, wh_scale(normal, height)),
                                   wh_rotate(segment->end.turn, body->corners.items[i]));
    }
    if (count < 2)
        return segment->touch.point;
    wh_vec3 under =
        wh_gjk_nearest(&(wh_gjk_shape){flat, count, WH_IDENTITY, NULL}, &segment->end.position, 1)
            .first;
    wh_segment_scratch_find_near(scratch, &segment->end, 0);
    bool held = scratch->near.count > 0 &&
                wh_length(wh_sub(wh_nearest_on(&scratch->near, under), under)) < body->skin;
    bool approaches = wh_dot(wh_velocity_at(body, &segment->end, under), normal) <
                      -wh_slowest_bounce(scratch->physics) / 2;
    return held && approaches ? under : segment->touch.point;
}

wh_vec3 wh_collide(const wh_physics_scene *physics, const wh_contact_point *touch,
                   const wh_nudge *nudge, wh_body_state *state)
{
    double restitution = fmax(0, physics->restitution * (1 + nudge->of[WH_NUDGE_RESTITUTION]));
    wh_vec3 impulse =
        wh_collision_impulse(&physics->body, state, touch, restitution, physics->friction);
    wh_apply_impulse(state, touch->point, impulse);
    return impulse;
}

static void collide(wh_segment_scratch *scratch, wh_path_segment *segment, const wh_nudge *nudge)
{
    const wh_physics_scene *physics = scratch->physics;
    segment->collides = true;
    segment->touch.point = center_of_pressure(scratch, segment);
    /* A rattle of hops that never clear the ground would otherwise sink into it. */
    if (segment->touch.gap < -physics->body.skin / 8)
        segment->end.position =
            wh_sub(segment->end.position, wh_scale(segment->touch.normal, segment->touch.gap));
    segment->arrival = segment->end;
    segment->impulse = wh_collide(physics, &segment->touch, nudge, &segment->end);

    double natural = wh_length(segment->impulse);
    wh_vec3 twist = wh_scale(nudge_vector(nudge, WH_NUDGE_TWIST), natural * physics->body.gyration);
    segment->extra_impulse = wh_scale(nudge_vector(nudge, WH_NUDGE_PUSH), natural);
    segment->end.velocity = wh_add(segment->end.velocity, segment->extra_impulse);
    segment->end.momentum = wh_add(segment->end.momentum, twist);
}

wh_path_segment wh_segment_simulate(wh_segment_scratch *scratch, const wh_body_state *start,
                                    const wh_nudge *nudge)
{
    wh_path_segment segment = {.start = *start, .end = *start, .first_arc = scratch->arcs.count};
    wh_segment_end outcome = WH_FLIES;
    while ((outcome == WH_FLIES || outcome == WH_SLIDES) && !scratch->out_of_memory) {
        segment.slides |= outcome == WH_SLIDES;
        outcome = outcome == WH_FLIES
                      ? wh_fly_on(scratch, &segment, air_of(scratch->physics, nudge))
                      : wh_slide_on(scratch, &segment);
    }
    if (outcome == WH_COLLIDES)
        collide(scratch, &segment, nudge);
    segment.arc_count = scratch->arcs.count - segment.first_arc;
    return segment;
}

wh_path_segment wh_segment_resimulate(wh_segment_scratch *scratch, const wh_body_state *start,
                                      const wh_nudge *nudge, const wh_path_segment *like)
{
    if (like->slides)
        return wh_segment_simulate(scratch, start, nudge);
    const wh_body *body = &scratch->physics->body;
    wh_air air = air_of(scratch->physics, nudge);
    wh_path_segment segment = {.start = *start,
                               .triangle = like->triangle,
                               .first_arc = scratch->arcs.count,
                               .arc_count = 1};
    wh_segment_scratch_add_arc(scratch, start, air);
    segment.end = wh_fly(body, start, air, like->end.time - start->time);
    if (!like->collides)
        return segment;
    /* The collision moves to when the gap is the same again; a step of Newton's finds that. */
    segment.touch = wh_contact_point_of(body, &segment.end, &segment.triangle);
    double closing =
        -wh_dot(wh_velocity_at(body, &segment.end, segment.touch.point), segment.touch.normal);
    if (closing > 0)
        segment.end =
            wh_fly(body, &segment.end, air, (segment.touch.gap - like->touch.gap) / closing);
    segment.touch = wh_contact_point_of(body, &segment.end, &segment.triangle);
    collide(scratch, &segment, nudge);
    return segment;
}
