/* connection.c - a joiner's messages: asks to be let in, sorts what arrives, and outlasts a drop.
 */
#include "share/joiner/private.h"

enum { MOST_WAITING_BYTES = 1 << 29 };

static const double latest_time = 1e11;

void wh_joiner_lose(wh_joiner *joiner, const char *failure)
{
    if (joiner->is_cut_off)
        return;
    joiner->is_cut_off = true;
    bool is_inside = joiner->join_state == WH_SHARING || joiner->join_state == WH_REJOINING ||
                     (joiner->frames.count > 0 && !failure);
    if (failure || !is_inside)
        wh_fail(&joiner->failure, "%s", failure ? failure : "the host has ended the session");
    if (!is_inside)
        joiner->join_state = WH_JOIN_REFUSED;
}

void wh_joiner_interrupt(wh_joiner *joiner)
{
    if (joiner->is_cut_off)
        return;
    joiner->is_welcome = false;
    if (joiner->join_state == WH_SHARING) {
        joiner->join_state = WH_REJOINING;
        wh_notify(&joiner->callbacks, "The connection to the host is lost; trying again");
    }
    /* The host's next snapshot takes their place. */
    for (size_t i = 0; i < joiner->frames.count; i++)
        wh_buffer_free(&joiner->frames.items[i].changes);
    joiner->frames.count = joiner->waiting_bytes = 0;
    wh_joiner_forget_others(joiner);
    whirl_world_button(joiner->world, false);
}

void wh_joiner_forget_others(wh_joiner *joiner)
{
    for (unsigned id = 0; id < WH_PERSON_IDS; id++)
        if (id != joiner->participants.me)
            wh_participants_remove(&joiner->participants, id);
    wh_voices_free(&joiner->voices);
    wh_joiner_drop_parts(joiner);
}

void wh_joiner_give_up(wh_joiner *joiner, const char *failure)
{
    joiner->callbacks.hang_up(joiner->callbacks.user, 0);
    wh_joiner_lose(joiner, failure);
}

wh_buffer *wh_joiner_begin(wh_joiner *joiner, wh_message kind)
{
    wh_buffer_clear(&joiner->message);
    wh_put_byte(&joiner->message, kind);
    return &joiner->message;
}

void wh_joiner_send(wh_joiner *joiner, bool reliable)
{
    if (joiner->message.failed)
        wh_joiner_give_up(joiner, "out of memory");
    else if (!joiner->is_cut_off && (joiner->is_welcome || joiner->message.chars[0] == WH_JOIN))
        joiner->callbacks.send(joiner->callbacks.user, 0, reliable,
                               wh_buffer_slice(&joiner->message));
}

void wh_joiner_request_join(wh_joiner *joiner, double wall)
{
    wh_buffer *out = wh_joiner_begin(joiner, WH_JOIN);
    const wh_node_ids *node_ids = &joiner->node_ids;
    wh_buffer_add(out, node_ids->was_sent ? node_ids->sent_identity : node_ids->identity,
                  WH_IDENTITY_BYTES);
    size_t length = strnlen(joiner->options.name, sizeof joiner->participants.people[0].name);
    wh_put_count(out, length);
    wh_buffer_add(out, joiner->options.name, length);
    wh_buffer_add(out, &joiner->ticket, sizeof joiner->ticket);
    wh_put_count(out, node_ids->last_id);
    wh_put_double(out, joiner->replicate_receiver.complete);
    wh_put_count(out, joiner->conversation.last_number);
    joiner->requested_at = wall;
    wh_joiner_send(joiner, true);
    if (!joiner->download)
        return;
    joiner->download->manifest.may_grow = true;
    wh_download_ask(joiner->download, &joiner->callbacks);
}

/* ---- Receiving ---- */

static double get_time(wh_wire *wire)
{
    double time = wh_get_double(wire);
    return wh_require(wire, fabs(time) < latest_time) ? time : 0;
}

unsigned wh_get_person(wh_wire *wire)
{
    unsigned person = wh_get_byte(wire);
    return wh_require(wire, person > 0 && person < WH_PERSON_IDS) ? person : 0;
}

static void take_welcome(wh_joiner *joiner, wh_wire *wire, double wall)
{
    unsigned me = wh_get_person(wire);
    double time = get_time(wire);
    wh_get_bytes(wire, &joiner->ticket, sizeof joiner->ticket);
    if (!wh_require(wire, !joiner->is_welcome && me != WH_THE_HOST))
        return;
    joiner->is_welcome = true;
    if (joiner->participants.me != 0) {
        wh_participants_remove(&joiner->participants, joiner->participants.me);
        /* The host knows nothing of what the pointer did meanwhile. */
        whirl_world_button(joiner->world, false);
        joiner->pointer_sender = (wh_pointer_sender){0};
        joiner->keys.count = 0;
        wh_replicate_receiver_restart(&joiner->replicate_receiver);
    }
    wh_participants_add(&joiner->participants, me, wh_slice_of(joiner->options.name));
    joiner->participants.me = joiner->replicate_receiver.me = (uint8_t)me;
    wh_clock_sync_note(&joiner->clock_sync, joiner->requested_at, time, wall);
    wh_joiner_repeat_remarks(joiner);
}

static void take_refusal(wh_joiner *joiner, wh_wire *wire)
{
    wh_reason reason;
    wh_get_refusal(wire, &reason);
    wh_joiner_give_up(joiner, reason.text);
}

static void take_files(wh_joiner *joiner, wh_message kind, wh_wire *wire, double wall)
{
    wh_download_take(joiner->download, kind, wire, &joiner->callbacks, wall);
    if (joiner->download->failure.text[0])
        wh_joiner_give_up(joiner, joiner->download->failure.text);
}

static void take_frame(wh_joiner *joiner, wh_wire *wire)
{
    wh_waiting_frame frame = {.stamp = get_time(wire)};
    size_t size = sizeof frame + wire->rest.length;
    if (!wh_require(wire, joiner->is_welcome))
        return;
    wh_buffer_add(&frame.changes, wire->rest.chars, wire->rest.length);
    if (frame.changes.failed || joiner->waiting_bytes + size > MOST_WAITING_BYTES ||
        !WH_PUSH(joiner->frames, frame)) {
        wh_buffer_free(&frame.changes);
        wh_joiner_give_up(joiner, "the host sends more than can be kept");
        return;
    }
    joiner->waiting_bytes += size;
}

static void take_motion(wh_joiner *joiner, wh_wire *wire, double wall)
{
    double stamp = get_time(wire), frame_length = wh_get_float(wire);
    if (wire->bad)
        return;
    wh_playout_note(&joiner->playout, stamp, frame_length, wall);
    while (wh_has_more(wire)) {
        uint8_t change = wh_get_byte(wire);
        if (change == WH_SAMPLE)
            wh_replicate_receiver_take(&joiner->replicate_receiver, WH_SAMPLE, stamp, wire);
        else if (change == WH_PART_SAMPLE)
            wh_joiner_take_part(joiner, WH_PART_SAMPLE, stamp, wire);
        else if (wh_require(wire, change == WH_STANDS))
            wh_get_presence(wire, &joiner->participants.people[wh_get_person(wire)], stamp);
    }
}

static void take_pong(wh_joiner *joiner, wh_wire *wire, double wall)
{
    double sent = get_time(wire), theirs = get_time(wire);
    if (!wire->bad)
        wh_clock_sync_note(&joiner->clock_sync, sent, theirs, wall);
}

void wh_joiner_receive(wh_joiner *joiner, bool reliable, wh_slice message, double wall)
{
    wh_wire wire = {.rest = message};
    uint8_t kind = wh_get_byte(&wire);
    if (joiner->is_cut_off || (!reliable && !joiner->is_welcome))
        return;
    if (!reliable && kind == WH_HOST_MOTION)
        take_motion(joiner, &wire, wall);
    else if (!reliable && kind == WH_PONG)
        take_pong(joiner, &wire, wall);
    else if (!reliable && kind == WH_SPOKEN)
        wh_joiner_take_speech(joiner, &wire, wall);
    else if (joiner->download && kind == (reliable ? WH_MANIFEST : WH_FILE_BLOCK))
        take_files(joiner, kind, &wire, wall);
    else if (reliable && (kind == WH_SAID || kind == WH_NOT_SAID))
        wh_joiner_take_remark(joiner, kind, &wire);
    else if (reliable && kind == WH_WELCOME)
        take_welcome(joiner, &wire, wall);
    else if (reliable && kind == WH_REFUSAL)
        take_refusal(joiner, &wire);
    else if (wh_require(&wire, reliable && kind == WH_FRAME))
        take_frame(joiner, &wire);
    if (wire.bad && reliable)
        wh_joiner_give_up(joiner, "the host sent a malformed message");
}
