/* parts.c - a joiner shows the part that it holds at once, and the others as the host has them. */
#include "share/joiner/private.h"

static void send_request(wh_joiner *joiner, const wh_part_request *request)
{
    wh_buffer *out = wh_joiner_begin(joiner, WH_MOVE_PART);
    wh_put_double(out, joiner->wall);
    wh_put_byte(out, request->verb);
    wh_put_count(out, request->grab);
    wh_put_part_path(out, &request->path);
    wh_put_displacement(out, &request->displacement);
    wh_joiner_send(joiner, request->verb != WH_CARRY);
}

static bool pick_up(wh_joiner *joiner, const wh_part_request *request, wh_reason *reason)
{
    wh_part *part = wh_parts_add(&joiner->parts, &request->path, reason);
    if (part && part->holder && part->holder != joiner->participants.me)
        return wh_fail(reason, "%s is holding that part",
                       joiner->participants.people[part->holder].name);
    if (!part)
        return false;
    part->is_own = true;
    part->grab = request->grab;
    return true;
}

bool wh_joiner_move_part(wh_joiner *joiner, const wh_part_request *request, wh_reason *reason)
{
    if (request->verb == WH_CARRY || request->verb == WH_PUT_DOWN) {
        wh_part *part = wh_parts_find(&joiner->parts, &request->path);
        if (part && part->is_own) {
            wh_part_move(part, &request->displacement, joiner->participants.me);
            joiner->carried = *request;
        }
        return true;
    }
    if (joiner->join_state != WH_SHARING)
        return wh_fail(reason, "there is no connection to the host");
    if (!joiner->parts.are_movable)
        return wh_fail(reason, WH_MOVING_IS_OFF);
    if (request->verb == WH_PICK_UP && !pick_up(joiner, request, reason))
        return false;
    wh_joiner_send_carried(joiner);
    send_request(joiner, request);
    if (request->verb == WH_PICK_UP) {
        joiner->carried = *request;
        joiner->carried.verb = WH_CARRY;
    }
    return true;
}

/* It goes in each frame, moved or not, so that the host carries no movement on past its end. */
void wh_joiner_send_carried(wh_joiner *joiner)
{
    if (joiner->carried.path.length > 0)
        send_request(joiner, &joiner->carried);
    if (joiner->carried.verb == WH_PUT_DOWN)
        joiner->carried.path.length = 0;
}

static void end_prediction(wh_joiner *joiner, wh_part *part)
{
    part->is_own = false;
    wh_part_move(part, &part->settled, joiner->participants.me);
    if (joiner->carried.grab == part->grab)
        joiner->carried.path.length = 0;
}

void wh_joiner_drop_parts(wh_joiner *joiner)
{
    for (size_t i = 0; i < joiner->parts.list.count; i++) {
        wh_part *part = &joiner->parts.list.items[i];
        part->holder = WH_NOBODY;
        if (part->is_own)
            end_prediction(joiner, part);
    }
}

void wh_joiner_take_part(wh_joiner *joiner, wh_change change, double stamp, wh_wire *wire)
{
    uint8_t person = wh_get_byte(wire), holder = wh_get_byte(wire);
    bool continues = wh_get_flag(wire);
    wh_part_path path;
    wh_displacement displacement;
    wh_get_part_path(wire, &path);
    wh_get_displacement(wire, &displacement);
    if (!wh_require(wire, holder < WH_PERSON_IDS))
        return;
    wh_reason reason;
    wh_part *part = wh_parts_add(&joiner->parts, &path, &reason);
    if (!part) {
        wh_joiner_give_up(joiner, reason.text);
        return;
    }
    if (!part->is_own && stamp >= wh_sample_buffer_end(&part->buffer))
        part->person = person;
    bool is_kept = wh_part_add_sample(part, &displacement, stamp, continues);
    if (change == WH_PART_SAMPLE)
        return;
    part->holder = holder;
    if (is_kept)
        return;
    wh_sample_buffer_free(&part->buffer);
    part->settled = displacement;
}

void wh_joiner_take_answer(wh_joiner *joiner, wh_wire *wire)
{
    unsigned person = wh_get_person(wire);
    uint32_t grab = wh_get_count(wire);
    wh_slice refusal = wh_get_text(wire);
    if (wire->bad || person != joiner->participants.me)
        return;
    for (size_t i = 0; i < joiner->parts.list.count; i++)
        if (joiner->parts.list.items[i].is_own && joiner->parts.list.items[i].grab == grab)
            end_prediction(joiner, &joiner->parts.list.items[i]);
    if (refusal.length > 0)
        wh_notify(&joiner->callbacks, "Not moved: %.*s", WH_SLICE_ARGS(refusal));
}

void wh_joiner_play_parts(wh_joiner *joiner)
{
    for (size_t i = 0; i < joiner->parts.list.count; i++) {
        wh_part *part = &joiner->parts.list.items[i];
        wh_part_play(part, wh_world_now(joiner->world->core), joiner->replicate_receiver.heard,
                     &part->settled);
        if (!part->is_own)
            wh_part_move(part, &part->settled, part->person);
    }
    wh_parts_show(&joiner->parts, joiner->participants.me);
}

wh_parts *wh_joiner_parts(wh_joiner *joiner)
{
    return &joiner->parts;
}
