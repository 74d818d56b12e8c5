#include "bounce/physics/segment.h"

void wh_segment_scratch_add_arc(wh_segment_scratch *scratch, const wh_body_state *start, wh_air air)
{
    scratch->out_of_memory |= !WH_PUSH(scratch->arcs, (wh_arc){*start, air});
}

void wh_segment_scratch_find_near(wh_segment_scratch *scratch, const wh_body_state *state,
                                  double travel)
{
    const wh_body *body = &scratch->physics->body;
    scratch->out_of_memory |= !wh_obstacles_near(
        scratch->physics, state->position, body->radius + 2 * body->skin + travel, &scratch->near);
}

static bool is_hidden(const wh_segment_scratch *scratch, const wh_obstacle_triangle *triangle)
{
    const wh_body *body = &scratch->physics->body;
    for (size_t i = 0; i < scratch->contacts.count; i++) {
        const wh_contact_point *touch = &scratch->contacts.items[i].touch;
        double level = wh_dot(touch->point, touch->normal) + 1e-4 * body->skin;
        if (wh_dot(triangle->corners[0], touch->normal) <= level &&
            wh_dot(triangle->corners[1], touch->normal) <= level &&
            wh_dot(triangle->corners[2], touch->normal) <= level &&
            touch->gap > -0.99 * body->rounding)
            return true;
    }
    return false;
}

/* Faces come first: they are cheap, and a floor hides its own seams and sides. */
void wh_segment_scratch_find_contacts(wh_segment_scratch *scratch, const wh_body_state *state,
                                      double reach)
{
    const wh_body *body = &scratch->physics->body;
    size_t count = scratch->near.count;
    scratch->contacts.count = scratch->undecided.count = 0;
    if (!WH_RESERVE(scratch->contacts, count) || !WH_RESERVE(scratch->undecided, count)) {
        scratch->out_of_memory = true;
        return;
    }
    scratch->work += count + (body->turns_evenly ? 8 : 20);
    for (size_t i = 0; i < count; i++) {
        wh_near_contact found = {.triangle = &scratch->near.items[i]};
        if (is_hidden(scratch, found.triangle))
            continue;
        bool on_face = wh_face_contact(body, state, found.triangle, reach, &found.touch);
        if (found.touch.gap > reach)
            continue;
        if (on_face)
            scratch->contacts.items[scratch->contacts.count++] = found;
        else
            scratch->undecided.items[scratch->undecided.count++] = found.triangle;
    }
    for (size_t i = 0; i < scratch->undecided.count; i++) {
        wh_near_contact found = {.triangle = scratch->undecided.items[i]};
        if (is_hidden(scratch, found.triangle))
            continue;
        found.touch = wh_contact_point_of(body, state, found.triangle);
        scratch->work += body->corners.count > 1 ? 8 : 2;
        if (found.touch.gap <= reach)
            scratch->contacts.items[scratch->contacts.count++] = found;
    }
}

void wh_segment_scratch_free(wh_segment_scratch *scratch)
{
    WH_LIST_FREE(scratch->arcs);
    WH_LIST_FREE(scratch->near);
    WH_LIST_FREE(scratch->contacts);
    WH_LIST_FREE(scratch->undecided);
}
