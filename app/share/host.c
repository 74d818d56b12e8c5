/* host.c - see host.h. */
#include "share/host.h"

#include "runtime/sharing_hooks.h"
#include "share/host/private.h"
#include "share/replication/holders.h"
#include "share/sensing/script_routes.h"

/* A joiner waits for a reliable frame before it gives up a value of its own. */
static const double heartbeat = 0.25;

wh_buffer *wh_host_begin(wh_host *host, wh_message kind)
{
    if (host->message.failed)
        wh_buffer_free(&host->message);
    wh_buffer_clear(&host->message);
    wh_put_byte(&host->message, kind);
    return &host->message;
}

/* Whoever misses a reliable message can never be in step again. */
void wh_host_send(wh_host *host, unsigned peer, bool reliable)
{
    if (!host->message.failed) {
        host->callbacks.send(host->callbacks.user, peer, reliable, wh_buffer_slice(&host->message));
    } else if (reliable) {
        host->callbacks.hang_up(host->callbacks.user, peer);
        wh_host_lose(host, peer, "the host is out of memory");
    }
}

void wh_host_broadcast(wh_host *host, bool reliable)
{
    for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
        if (host->by_peer[peer])
            wh_host_send(host, peer, reliable);
}

static void answer_ping(wh_host *host, unsigned peer, wh_wire *wire, double wall)
{
    wh_buffer *out = wh_host_begin(host, WH_PONG);
    wh_put_double(out, wh_get_double(wire));
    wh_put_double(out, wall + host->epoch);
    if (!wire->bad)
        wh_host_send(host, peer, false);
}

void wh_host_receive(wh_host *host, unsigned peer, bool reliable, wh_slice message, double wall)
{
    wh_wire wire = {.rest = message};
    uint8_t kind = wh_get_byte(&wire);
    wh_guest *sender = host->by_peer[peer];
    if (kind == (reliable ? WH_LIST_FILES : WH_WANT)) {
        wh_host_take_file_request(host, peer, kind, &wire);
    } else if (!sender) {
        if (reliable && wh_require(&wire, kind == WH_JOIN))
            wh_host_admit(host, peer, &wire, wall);
        else if (reliable)
            wh_host_refuse(host, peer, "the request to join is malformed");
    } else if (kind == WH_INPUT && reliable) {
        if (!wh_pointer_receiver_take_input(&sender->pointer_receiver, &wire))
            wh_host_refuse(host, peer, "too much input was sent");
    } else if (kind == WH_JOINER_MOTION && !reliable) {
        wh_pointer_receiver_take_motion(&sender->pointer_receiver, &wire,
                                        &host->participants.people[sender->pointer_receiver.person],
                                        wall, host->epoch);
    } else if (kind == WH_MOVE_PART) {
        wh_host_take_part_request(host, peer, reliable, &wire);
    } else if (kind == WH_SAY && reliable) {
        wh_host_take_remark(host, peer, &wire, wall);
    } else if (kind == WH_SPEAK && !reliable) {
        wh_host_take_speech(host, peer, &wire, wall);
    } else if (kind == WH_PING && !reliable) {
        answer_ping(host, peer, &wire, wall);
    }
}

/* ---- Within a frame ---- */

static void on_enter(void *user)
{
    wh_replicate_sender_enter(&((wh_host *)user)->replicate_sender);
}

static wh_cause on_write(void *user, wh_node *node, int field)
{
    wh_host *host = user;
    host->view_sensing.is_listed &= field != WH_ITS_LINKS;
    return wh_replicate_sender_write(&host->replicate_sender, node, field);
}

/* A binding is for the person who caused it, or else for everyone. */
static bool admits(void *user, wh_node *node, int field, const void *value)
{
    wh_host *host = user;
    wh_cause cause = wh_world_cause(host->world->core);
    unsigned person = cause.kind == WH_BY_VIEW ? WH_THE_HOST : cause.person;
    if (wh_is_sensed_for_everyone(host->world->core, node, field))
        return false;
    if (person == WH_THE_HOST || !(node->type->roles & WH_ROLE_BINDABLE) || field != WH_SET_BIND)
        return true;
    wh_replicate_sender_bind(&host->replicate_sender, node, person ? person : WH_THE_HOST,
                             *(const bool *)value);
    return person == WH_NOBODY;
}

void wh_put_description(wh_buffer *out, unsigned person, const char *text)
{
    char plain[4 * WH_LONGEST_REMARK + 1];
    wh_copy_plain_text(plain, WH_LONGEST_REMARK, wh_slice_of(text));
    wh_put_byte(out, WH_DESCRIBES);
    wh_put_byte(out, person);
    wh_put_text(out, plain);
}

/* So is a Script's description. */
static bool describes(void *user, const char *text)
{
    wh_host *host = user;
    wh_world *world = host->world->core;
    unsigned person = wh_world_frame(world) > 0 ? wh_world_cause(world).person : WH_NOBODY;
    if (person == WH_THE_HOST)
        return true;
    wh_put_description(&host->replicate_sender.changes.bytes, person ? person : WH_THE_HOST, text);
    if (person == WH_NOBODY && !wh_string_set(&host->description, wh_slice_of(text)))
        wh_out_of_memory(wh_world_diag(world));
    return person == WH_NOBODY;
}

static void play_guest(wh_host *host, wh_guest *one)
{
    wh_pointer_receiver *pointer_receiver = &one->pointer_receiver;
    uint32_t played = pointer_receiver->played;
    if (pointer_receiver->playout.count == 0)
        return;
    double time = wh_playout_time(&pointer_receiver->playout, host->wall, host->options.delay,
                                  -pointer_receiver->offset);
    wh_pointer_receiver_play(pointer_receiver);
    host->played_input |= pointer_receiver->played != played;
    if (one->gone)
        return;
    wh_participants_play(&host->participants, pointer_receiver->person, time, host->wall);
    if (pointer_receiver->played != played) {
        wh_put_byte(&host->replicate_sender.changes.bytes, WH_PLAYED);
        wh_put_byte(&host->replicate_sender.changes.bytes, pointer_receiver->person);
        wh_put_count(&host->replicate_sender.changes.bytes, pointer_receiver->played);
    }
}

static void play_guests(void *user)
{
    wh_host *host = user;
    size_t kept = 0;
    for (size_t i = 0; i < host->guests.count; i++) {
        wh_guest *one = host->guests.items[i];
        bool is_done = one->gone && (one->pointer_receiver.inputs.count == 0 ||
                                     host->wall > one->gone_at + 2 * WH_LONGEST_DELAY);
        if (is_done && wh_pointer_receiver_withdraw(&one->pointer_receiver)) {
            wh_pointer_receiver_free(&one->pointer_receiver);
            free(one);
            continue;
        }
        if (!is_done)
            play_guest(host, one);
        host->guests.items[kept++] = one;
    }
    host->guests.count = kept;
    wh_view_sensing_run(&host->view_sensing, host->world->core, &host->participants);
}

/* ---- After a frame ---- */

static void send_changes(wh_host *host)
{
    wh_changes *changes = &host->replicate_sender.changes;
    if (changes->bytes.length == 0 && !changes->bytes.failed &&
        host->wall < host->framed_at + heartbeat)
        return;
    /* Sending may lose a guest, which is news for the next frame. */
    wh_changes sent = *changes;
    *changes = (wh_changes){0};
    host->framed_at = host->wall;
    for (int has_copy = 0; has_copy <= 1; has_copy++) {
        wh_buffer *out = wh_host_begin(host, WH_FRAME);
        wh_put_double(out, wh_world_now(host->world->core));
        wh_put_changes(out, &sent, has_copy);
        for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
            if (host->by_peer[peer] && host->by_peer[peer]->has_copy == has_copy)
                wh_host_send(host, peer, true);
    }
    wh_changes_free(&sent);
}

/* Someone who keeps still is told of now and then, for newcomers and against loss. */
static void add_presences(wh_host *host)
{
    enum { INTERVALS_WHEN_STILL = 10 };
    const double lately = 0.3;
    wh_message_batch *samples = host->replicate_sender.samples;
    wh_participants_look(&host->participants, host->world->core, host->wall);
    host->presence_due++;
    for (unsigned id = 0; id < WH_PERSON_IDS; id++) {
        const wh_person *person = &host->participants.people[id];
        if (!person->placed || (person->moved_at < host->wall - lately &&
                                (host->presence_due + id) % INTERVALS_WHEN_STILL != 0))
            continue;
        wh_put_byte(&samples->bytes, WH_STANDS);
        wh_put_byte(&samples->bytes, id);
        wh_put_presence(&samples->bytes, &person->presence);
        wh_message_batch_mark(samples);
    }
}

static void send_batch(wh_host *host, const wh_message_batch *batch, bool is_withheld)
{
    const wh_world *world = host->world->core;
    for (size_t i = 0, from = 0; !batch->bytes.failed && i <= batch->cuts.count; i++) {
        size_t to = i < batch->cuts.count ? batch->cuts.items[i] : batch->bytes.length;
        wh_buffer *out = wh_host_begin(host, WH_HOST_MOTION);
        wh_put_double(out, wh_world_now(world));
        wh_put_float(out, (float)wh_world_interval(world));
        wh_buffer_add(out, wh_buffer_text(&batch->bytes) + from, to - from);
        for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
            if (host->by_peer[peer] && (!is_withheld || host->by_peer[peer]->has_copy))
                wh_host_send(host, peer, false);
        from = to;
    }
}

/* The frame after a movement goes out too, since its emptiness says that the movement is over. */
static void send_samples(wh_host *host)
{
    wh_message_batch *samples = host->replicate_sender.samples;
    bool moving = samples[0].bytes.length > 0 || samples[1].bytes.length > 0;
    bool presence_due = host->wall >= host->presence_sent_at + WH_PRESENCE_INTERVAL -
                                          wh_world_interval(host->world->core) / 2 &&
                        host->guests.count > 0;
    if (presence_due) {
        host->presence_sent_at = host->wall;
        add_presences(host);
    }
    for (int is_withheld = 0; is_withheld <= 1; is_withheld++) {
        wh_message_batch *batch = &samples[is_withheld];
        if (is_withheld ? batch->bytes.length > 0 : moving || presence_due || host->was_moving)
            send_batch(host, batch, is_withheld);
        batch->cuts.count = 0;
        wh_buffer_free(&batch->bytes);
    }
    host->was_moving = moving;
}

whirl_status wh_host_step(wh_host *host, double wall)
{
    host->wall = wall;
    host->played_input = false;
    wh_note_press_on_held_sensor(&host->node_ids);
    whirl_status status = whirl_world_step(host->world, wall + host->epoch);
    /* First, since it finds which of the frame's new nodes are to be withheld. */
    wh_host_list_new_files(host);
    wh_replicate_sender_frame(&host->replicate_sender, host->played_input);
    wh_host_send_parts(host);
    wh_tell_of_lost_grab(&host->node_ids, &host->participants, &host->callbacks);
    send_changes(host);
    send_samples(host);
    return status;
}

wh_host *wh_host_create(whirl_world *world, const wh_share_options *options,
                        const wh_share_callbacks *callbacks, double epoch)
{
    wh_host *host = malloc(sizeof *host);
    if (!host)
        return NULL;
    *host = (wh_host){.world = world,
                      .options = *options,
                      .callbacks = *callbacks,
                      .epoch = epoch,
                      .node_ids = {.cartoon = options->cartoon,
                                   .interceptor = {on_enter, admits, on_write, host},
                                   .before_events = play_guests},
                      .replicate_sender.node_ids = &host->node_ids,
                      .participants.me = WH_THE_HOST,
                      .parts = {&host->node_ids, .are_movable = options->allows_moving}};
    if (!wh_node_ids_open(&host->node_ids, world->core) || !wh_parts_open(&host->parts)) {
        wh_node_ids_close(&host->node_ids);
        free(host);
        return NULL;
    }
    wh_sharing_hooks_of(world->core)->describes = describes;
    wh_sharing_hooks_of(world->core)->host = host;
    wh_participants_add(&host->participants, WH_THE_HOST, wh_slice_of(options->name));
    return host;
}

void wh_host_destroy(wh_host *host)
{
    if (!host)
        return;
    wh_replicate_sender_frame(&host->replicate_sender, true);
    for (unsigned person = WH_THE_HOST; person < WH_PERSON_IDS; person++)
        wh_host_drop_parts(host, person);
    wh_host_send_parts(host);
    send_changes(host);
    for (size_t i = 0; i < host->guests.count; i++) {
        wh_pointer_receiver_free(&host->guests.items[i]->pointer_receiver);
        free(host->guests.items[i]);
    }
    WH_LIST_FREE(host->guests);
    for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
        wh_upload_free(&host->downloaders[peer].upload);
    WH_LIST_FREE(host->conversation.remarks);
    wh_voices_free(&host->voices);
    wh_participants_free(&host->participants);
    wh_replicate_sender_free(&host->replicate_sender);
    wh_parts_close(&host->parts);
    wh_view_sensing_free(&host->view_sensing);
    wh_value_release(WHIRL_SFSTRING, &host->description);
    wh_node_ids_close(&host->node_ids);
    wh_buffer_free(&host->message);
    free(host);
}

const wh_participants *wh_host_participants(const wh_host *host)
{
    return &host->participants;
}
