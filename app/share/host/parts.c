/* parts.c - a host gives each part to one person at a time, and tells everyone where it is. */
#include "share/host/private.h"

static void answer(wh_host *host, unsigned person, uint32_t grab, const char *refusal)
{
    wh_buffer *out = &host->replicate_sender.changes.bytes;
    if (person == WH_THE_HOST)
        return;
    wh_put_byte(out, WH_ANSWERS);
    wh_put_byte(out, person);
    wh_put_count(out, grab);
    wh_put_text(out, refusal);
}

static void end_hold(wh_host *host, wh_part *part, const char *refusal)
{
    if (part->holder)
        answer(host, part->holder, part->grab, refusal);
    part->holder = WH_NOBODY;
    part->is_own = false;
    part->is_due = true;
    wh_sample_buffer_free(&part->buffer);
}

static void put_down(wh_host *host, wh_part *part)
{
    if (isfinite(part->put_down_at))
        wh_part_move(part, &part->settled, part->holder);
    end_hold(host, part, "");
}

void wh_host_drop_parts(wh_host *host, unsigned person)
{
    for (size_t i = 0; i < host->parts.list.count; i++)
        if (host->parts.list.items[i].holder == person)
            put_down(host, &host->parts.list.items[i]);
}

static bool is_free_for(const wh_host *host, const wh_part *part, unsigned person,
                        wh_reason *reason)
{
    return !part || !part->holder || part->holder == person ||
           wh_fail(reason, "%s is holding that part", host->participants.people[part->holder].name);
}

static bool is_movable(wh_host *host, const wh_part_path *path, unsigned person)
{
    uint32_t place = wh_place_on_path(&host->node_ids, path);
    const wh_flat_scene *flat = wh_world_flat_scene(host->world->core);
    wh_part_path usual; /* a second spelling would let two hold one part */
    return wh_first_shape(flat, place) &&
           !(flat->places.items[place].flags & WH_PLACE_DEFORMABLE) &&
           !wh_has_sensor(flat, place) && wh_part_path_of(&host->node_ids, place, &usual) &&
           wh_same_path(path, &usual) &&
           (person == WH_THE_HOST || host->by_peer[person - WH_FIRST_JOINER]->has_copy ||
            !wh_is_path_withheld(&host->node_ids, path));
}

static bool pick_up(wh_host *host, const wh_part_request *request, unsigned person, double time,
                    wh_reason *reason)
{
    if (!is_movable(host, &request->path, person))
        return wh_fail(reason, "that part cannot be moved");
    wh_part *part = wh_parts_add(&host->parts, &request->path, reason);
    if (!part || !is_free_for(host, part, person, reason))
        return false;
    wh_host_drop_parts(host, person);
    part->holder = (uint8_t)person;
    part->grab = request->grab;
    part->is_own = person == WH_THE_HOST;
    part->is_due = true;
    part->was_held = false;
    part->put_down_at = INFINITY;
    if (!part->is_own)
        wh_part_add_sample(part, &request->displacement, time, false);
    return true;
}

static void put_back(wh_host *host, wh_part *part, unsigned person)
{
    end_hold(host, part, "");
    part->was_held = false;
    wh_part_move(part, &(wh_displacement){.pivot = part->displacement.pivot}, person);
}

static wh_part *held_part(const wh_host *host, unsigned person, uint32_t grab)
{
    for (size_t i = 0; i < host->parts.list.count; i++) {
        wh_part *part = &host->parts.list.items[i];
        if (part->holder == person && part->grab == grab && isinf(part->put_down_at))
            return part;
    }
    return NULL;
}

/* A joiner's movements wait in the part's jitter buffer. */
static void carry(wh_host *host, const wh_part_request *request, unsigned person, double time)
{
    wh_part *part = held_part(host, person, request->grab);
    if (!part)
        return;
    if (part->is_own)
        wh_part_move(part, &request->displacement, person);
    else
        wh_part_add_sample(part, &request->displacement, time, true);
    if (request->verb != WH_PUT_DOWN)
        return;
    part->put_down_at = time;
    part->settled = request->displacement;
    if (part->is_own)
        put_down(host, part);
}

static bool grant(wh_host *host, const wh_part_request *request, unsigned person, double time,
                  wh_reason *reason)
{
    if (request->verb == WH_CARRY || request->verb == WH_PUT_DOWN) {
        carry(host, request, person, time);
        return true;
    }
    if (person != WH_THE_HOST && !host->parts.are_movable)
        return wh_fail(reason, WH_MOVING_IS_OFF);
    if (request->verb == WH_PICK_UP)
        return pick_up(host, request, person, time, reason);
    bool all_free = true;
    for (size_t i = 0; i < host->parts.list.count; i++) {
        wh_part *part = &host->parts.list.items[i];
        if (request->verb == WH_PUT_BACK && !wh_same_path(&part->path, &request->path))
            continue;
        if (!is_free_for(host, part, person, reason))
            all_free = false;
        else if (part->holder || wh_is_displaced(&part->displacement))
            put_back(host, part, person);
    }
    return all_free;
}

bool wh_host_move_part(wh_host *host, const wh_part_request *request, wh_reason *reason)
{
    return grant(host, request, WH_THE_HOST, host->wall, reason);
}

void wh_host_take_part_request(wh_host *host, unsigned peer, bool reliable, wh_wire *wire)
{
    double time = wh_get_double(wire);
    uint8_t verb = wh_get_byte(wire);
    wh_part_request request = {(wh_part_verb)verb, .grab = wh_get_count(wire)};
    wh_reason reason;
    wh_get_part_path(wire, &request.path);
    wh_get_displacement(wire, &request.displacement);
    if (wh_require(wire, verb <= WH_PUT_ALL_BACK && (reliable || verb == WH_CARRY) &&
                             fabs(time) < 1e12) &&
        !grant(host, &request, WH_FIRST_JOINER + peer, time, &reason))
        answer(host, WH_FIRST_JOINER + peer, request.grab, reason.text);
}

static void put_permission(const wh_host *host, wh_buffer *out)
{
    wh_put_byte(out, WH_ALLOWS);
    wh_put_byte(out, host->parts.are_movable);
}

void wh_host_allow_moving(wh_host *host, bool allows)
{
    host->parts.are_movable = allows;
    put_permission(host, &host->replicate_sender.changes.bytes);
    for (size_t i = 0; !allows && i < host->parts.list.count; i++)
        if (host->parts.list.items[i].holder > WH_THE_HOST)
            end_hold(host, &host->parts.list.items[i], WH_MOVING_IS_OFF);
}

/* ---- After a frame ---- */

static void play(wh_host *host, wh_part *part)
{
    const wh_playout *playout =
        &host->by_peer[part->holder - WH_FIRST_JOINER]->pointer_receiver.playout;
    wh_displacement shown;
    if (playout->time >= part->put_down_at)
        put_down(host, part);
    else if (wh_part_play(part, playout->time, playout->newest, &shown))
        wh_part_move(part, &shown, part->holder);
}

static void put_part(const wh_part *part, wh_change change, unsigned person, wh_buffer *out)
{
    wh_put_byte(out, change);
    wh_put_byte(out, person);
    wh_put_byte(out, part->holder);
    wh_put_byte(out, part->was_held);
    wh_put_part_path(out, &part->path);
    wh_put_displacement(out, &part->displacement);
}

static void put_change(const wh_host *host, const wh_part *part, unsigned person,
                       wh_changes *changes)
{
    size_t start = changes->bytes.length;
    put_part(part, WH_PART, person, &changes->bytes);
    if (wh_is_path_withheld(&host->node_ids, &part->path))
        wh_changes_withhold(changes, start);
}

void wh_host_send_parts(wh_host *host)
{
    wh_replicate_sender *sender = &host->replicate_sender;
    for (size_t i = 0; i < host->parts.list.count; i++) {
        wh_part *part = &host->parts.list.items[i];
        if (part->holder > WH_THE_HOST)
            play(host, part);
        if (part->holder || part->is_due) {
            wh_message_batch *batch =
                &sender->samples[wh_is_path_withheld(&host->node_ids, &part->path)];
            put_part(part, WH_PART_SAMPLE, part->person, &batch->bytes);
            wh_message_batch_mark(batch);
        }
        if (part->is_due)
            put_change(host, part, part->person, &sender->changes);
        part->is_due = false;
        part->was_held = part->holder != WH_NOBODY;
    }
    wh_parts_show(&host->parts, WH_THE_HOST);
}

void wh_host_snapshot_parts(const wh_host *host, wh_changes *changes)
{
    put_permission(host, &changes->bytes);
    for (size_t i = 0; i < host->parts.list.count; i++)
        put_change(host, &host->parts.list.items[i], WH_NOBODY, changes);
}

wh_parts *wh_host_parts(wh_host *host)
{
    return &host->parts;
}
