/* joiner.c - see joiner.h. */
#include "share/joiner.h"

#include "runtime/sharing_hooks.h"
#include "scenario/clock.h"
#include "share/joiner/private.h"
#include "share/replication/holders.h"

enum { EAGER_PINGS = 20 };

static void tell_of(const wh_joiner *joiner, unsigned person, const char *news)
{
    if (joiner->join_state == WH_SHARING)
        wh_notify(&joiner->callbacks, "%s %s", joiner->participants.people[person].name, news);
}

/* ---- Within a frame ---- */

static void on_enter(void *user)
{
    wh_node_ids_enter(&((wh_joiner *)user)->node_ids);
}

static bool admits(void *user, wh_node *node, int field, const void *value)
{
    (void)value;
    return wh_replicate_receiver_admits(&((wh_joiner *)user)->replicate_receiver, node, field);
}

static wh_cause on_write(void *user, wh_node *node, int field)
{
    wh_joiner *joiner = user;
    wh_pointer_sender_note(&joiner->pointer_sender, joiner->world->core, node, field);
    return wh_replicate_receiver_write(&joiner->replicate_receiver, node, field);
}

static bool is_for_me(const wh_joiner *joiner, wh_wire *wire)
{
    unsigned person = wh_get_person(wire);
    return person == joiner->participants.me || person == WH_THE_HOST;
}

static void apply_description(wh_joiner *joiner, wh_wire *wire)
{
    bool is_mine = is_for_me(joiner, wire);
    char text[4 * WH_LONGEST_REMARK + 1];
    wh_copy_plain_text(text, WH_LONGEST_REMARK, wh_get_text(wire));
    if (is_mine && !wh_world_set_description(joiner->world->core, wh_slice_of(text)))
        wh_out_of_memory(wh_world_diag(joiner->world->core));
}

static void apply_binding(wh_joiner *joiner, wh_wire *wire)
{
    wh_world *world = joiner->world->core;
    bool is_mine = is_for_me(joiner, wire);
    wh_node *node = wh_node_ids_node_of(&joiner->node_ids, wh_get_count(wire));
    bool bind = wh_get_flag(wire);
    wh_world_set_cause(world, (wh_cause){WH_BY_VIEW, WH_LOCAL_USER});
    if (!wire->bad && is_mine && node && node->type->roles & WH_ROLE_BINDABLE)
        wh_send(world, node, WH_SET_BIND, &bind);
}

static void apply_to_participants(wh_joiner *joiner, wh_change change, wh_wire *wire)
{
    wh_participants *participants = &joiner->participants;
    unsigned person = wh_get_person(wire);
    uint32_t played = change == WH_PLAYED ? wh_get_count(wire) : 0;
    wh_slice name = change == WH_ARRIVES ? wh_get_text(wire) : (wh_slice){"", 0};
    if (wire->bad)
        return;
    if (person == participants->me) {
        joiner->replicate_receiver.played =
            change == WH_PLAYED ? played : joiner->replicate_receiver.played;
    } else if (change == WH_ARRIVES && !participants->people[person].here) {
        wh_participants_add(participants, person, name);
        tell_of(joiner, person, "has joined");
    } else if (change == WH_LEAVES && participants->people[person].here) {
        tell_of(joiner, person, "has left");
        wh_participants_remove(participants, person);
        wh_voices_forget(&joiner->voices, person);
    }
}

static bool apply_frame(wh_joiner *joiner, const wh_waiting_frame *frame)
{
    wh_wire wire = {.rest = wh_buffer_slice(&frame->changes)};
    bool forgets = false;
    joiner->decoder.last_old_id = joiner->node_ids.last_id;
    while (wh_has_more(&wire)) {
        wh_change change = (wh_change)wh_get_byte(&wire);
        forgets |= change == WH_FORGET;
        if (change == WH_SET)
            wh_replicate_receiver_take(&joiner->replicate_receiver, WH_SET, frame->stamp, &wire);
        else if (change == WH_BIND)
            apply_binding(joiner, &wire);
        else if (change == WH_DESCRIBES)
            apply_description(joiner, &wire);
        else if (change == WH_ALLOWS)
            joiner->parts.are_movable = wh_get_flag(&wire);
        else if (change == WH_PART)
            wh_joiner_take_part(joiner, WH_PART, frame->stamp, &wire);
        else if (change == WH_ANSWERS)
            wh_joiner_take_answer(joiner, &wire);
        else if (change == WH_PLAYED || change == WH_ARRIVES || change == WH_LEAVES)
            apply_to_participants(joiner, change, &wire);
        else
            wh_node_decode(&joiner->decoder, change, &wire);
    }
    if (forgets)
        wh_node_ids_compact(&joiner->node_ids);
    joiner->replicate_receiver.complete = frame->stamp;
    return !wire.bad;
}

/* After a fault nothing that follows can be trusted to fit, so it is all dropped. */
static void apply_due_frames(wh_joiner *joiner)
{
    const wh_world *world = joiner->world->core;
    size_t done = 0;
    for (bool good = true; done < joiner->frames.count; done++) {
        wh_waiting_frame *frame = &joiner->frames.items[done];
        if (good && frame->stamp > wh_world_now(world))
            break;
        if (good && !(good = apply_frame(joiner, frame)))
            wh_joiner_give_up(joiner, wh_world_diag(world)->status != WHIRL_OK
                                          ? wh_world_diag(world)->error
                                          : "the host sent a malformed change");
        if (joiner->join_state == WH_REJOINING && !joiner->is_cut_off)
            wh_notify(&joiner->callbacks, "Back with the host");
        if (joiner->join_state == WH_JOINING || joiner->join_state == WH_REJOINING)
            joiner->join_state = WH_SHARING;
        joiner->waiting_bytes -= sizeof *frame + frame->changes.length;
        wh_buffer_free(&frame->changes);
    }
    joiner->frames.count -= done;
    if (done > 0)
        memmove(joiner->frames.items, joiner->frames.items + done,
                joiner->frames.count * sizeof(wh_waiting_frame));
}

/* This world's own events go first, so that the host has the last word. */
static void follow_host(void *user)
{
    wh_joiner *joiner = user;
    wh_world *world = joiner->world->core;
    if (wh_world_frame(world) == 0)
        return;
    wh_cascade_run(world);
    apply_due_frames(joiner);
    if (joiner->download && wh_download_is_done(joiner->download) &&
        joiner->download->manifest.entries.count != joiner->files_shown) {
        joiner->files_shown = joiner->download->manifest.entries.count;
        wh_replicate_receiver_reload(&joiner->replicate_receiver);
    }
    joiner->replicate_receiver.heard =
        joiner->is_cut_off || !joiner->is_welcome ? INFINITY : joiner->playout.newest;
    wh_replicate_receiver_play(&joiner->replicate_receiver);
    for (unsigned id = 0; id < WH_PERSON_IDS; id++)
        if (id != joiner->participants.me)
            wh_participants_play(&joiner->participants, id, wh_world_now(world), joiner->wall);
}

/* ---- After a frame ---- */

static void send_actions(wh_joiner *joiner)
{
    wh_buffer *input = &joiner->input, *motion = &joiner->motion;
    wh_buffer_clear(motion);
    bool holds = wh_pointer_sender_write(&joiner->pointer_sender, &joiner->node_ids, input, motion);
    if (input->length > 0 || input->failed) {
        wh_buffer *out = wh_joiner_begin(joiner, WH_INPUT);
        wh_put_double(out, joiner->wall);
        wh_buffer_add(out, wh_buffer_text(input), input->length);
        out->failed |= input->failed;
        joiner->replicate_receiver.last_input++;
        wh_joiner_send(joiner, true);
    }
    wh_buffer_clear(input);
    if (!holds)
        wh_replicate_receiver_end_drag(&joiner->replicate_receiver);
}

static void send_motion(wh_joiner *joiner)
{
    double frame_length = joiner->wall - joiner->stepped_at;
    bool moving = joiner->motion.length > 0 || joiner->carried.path.length > 0,
         was_moving = joiner->was_moving;
    bool presence_due =
        joiner->wall >= joiner->presence_sent_at + WH_PRESENCE_INTERVAL - frame_length / 2;
    joiner->was_moving = moving;
    if (!moving && !was_moving && !presence_due)
        return;
    wh_buffer *out = wh_joiner_begin(joiner, WH_JOINER_MOTION);
    wh_put_double(out, joiner->wall);
    wh_put_float(out, (float)frame_length);
    wh_put_double(out, joiner->clock_sync.offset);
    wh_put_count(out, joiner->replicate_receiver.last_input);
    wh_buffer_add(out, wh_buffer_text(&joiner->motion), joiner->motion.length);
    if (presence_due) {
        joiner->presence_sent_at = joiner->wall;
        wh_participants_look(&joiner->participants, joiner->world->core, joiner->wall);
        wh_put_byte(out, WH_LOOK);
        wh_put_presence(out, &joiner->participants.people[joiner->participants.me].presence);
    }
    wh_joiner_send(joiner, false);
}

static void ping_if_due(wh_joiner *joiner)
{
    if (joiner->wall <
        joiner->pinged_at + (joiner->clock_sync.count < EAGER_PINGS ? WH_PRESENCE_INTERVAL : 0.5))
        return;
    joiner->pinged_at = joiner->wall;
    wh_put_double(wh_joiner_begin(joiner, WH_PING), joiner->wall);
    wh_joiner_send(joiner, false);
}

static void run_without_host(wh_joiner *joiner)
{
    wh_reason news = {"The host has ended the session"};
    if (joiner->failure.text[0])
        wh_fail(&news, "Cut off from the host: %s", joiner->failure.text);
    joiner->join_state = WH_HOST_GONE;
    wh_joiner_forget_others(joiner);
    wh_notify(&joiner->callbacks, "%s. " WH_WITHOUT_THE_HOST, news.text);
}

whirl_status wh_joiner_step(wh_joiner *joiner, double wall)
{
    joiner->wall = wall;
    /* No host's clock is earlier, and a world's time cannot go back. */
    if (!wh_world_is_running(joiner->world->core))
        return whirl_world_step(joiner->world, WH_SCENARIO_START - 2 * WH_LONGEST_DELAY);
    if (joiner->is_cut_off && joiner->frames.count > 0 && joiner->playout.count == 0)
        wh_playout_note(&joiner->playout, joiner->frames.items[0].stamp, 0, wall);
    if (joiner->playout.count == 0 || joiner->join_state == WH_JOIN_REFUSED)
        return WHIRL_OK;
    wh_note_press_on_held_sensor(&joiner->node_ids);
    wh_put_keys(&joiner->keys, &joiner->node_ids, &joiner->input);
    whirl_status status = whirl_world_step(
        joiner->world,
        wh_playout_time(&joiner->playout, wall, joiner->options.delay, joiner->clock_sync.offset));
    wh_joiner_play_parts(joiner);
    wh_tell_of_lost_grab(&joiner->node_ids, &joiner->participants, &joiner->callbacks);
    send_actions(joiner);
    wh_joiner_send_carried(joiner);
    send_motion(joiner);
    ping_if_due(joiner);
    joiner->stepped_at = wall;
    if (joiner->is_cut_off && joiner->join_state != WH_HOST_GONE && joiner->frames.count == 0)
        run_without_host(joiner);
    return status;
}

wh_joiner *wh_joiner_create(whirl_world *world, const wh_share_options *options,
                            const wh_share_callbacks *callbacks)
{
    wh_joiner *joiner = malloc(sizeof *joiner);
    if (!joiner)
        return NULL;
    *joiner = (wh_joiner){.world = world,
                          .options = *options,
                          .callbacks = *callbacks,
                          .node_ids = {.cartoon = options->cartoon,
                                       .interceptor = {on_enter, admits, on_write, joiner},
                                       .before_events = follow_host},
                          .replicate_receiver.node_ids = &joiner->node_ids,
                          .decoder.node_ids = &joiner->node_ids,
                          .parts.node_ids = &joiner->node_ids};
    if (!wh_world_become_replica(world->core) ||
        !wh_node_ids_open(&joiner->node_ids, world->core) || !wh_parts_open(&joiner->parts)) {
        wh_node_ids_close(&joiner->node_ids);
        free(joiner);
        return NULL;
    }
    return joiner;
}

bool wh_joiner_use_download(wh_joiner *joiner, wh_download *download)
{
    joiner->download = download;
    joiner->files_shown = download->manifest.entries.count;
    joiner->node_ids.was_sent = true;
    for (size_t i = 0; i < download->withheld.count; i++)
        if (!WH_PUSH(joiner->node_ids.withheld, download->withheld.items[i]))
            return false;
    return true;
}

void wh_joiner_destroy(wh_joiner *joiner)
{
    if (!joiner)
        return;
    for (size_t i = 0; i < joiner->frames.count; i++)
        wh_buffer_free(&joiner->frames.items[i].changes);
    WH_LIST_FREE(joiner->frames);
    WH_LIST_FREE(joiner->conversation.remarks);
    WH_LIST_FREE(joiner->unanswered);
    wh_voices_free(&joiner->voices);
    wh_parts_close(&joiner->parts);
    wh_node_decoder_free(&joiner->decoder);
    wh_node_ids_close(&joiner->node_ids);
    wh_participants_free(&joiner->participants);
    wh_buffer_free(&joiner->message);
    wh_buffer_free(&joiner->input);
    wh_buffer_free(&joiner->motion);
    free(joiner);
}

wh_join_state wh_joiner_state(const wh_joiner *joiner)
{
    return joiner->join_state;
}

const char *wh_joiner_failure(const wh_joiner *joiner)
{
    return joiner->failure.text[0] ? joiner->failure.text : NULL;
}

double wh_joiner_delay(const wh_joiner *joiner)
{
    return joiner->playout.lag + joiner->clock_sync.offset;
}

const wh_participants *wh_joiner_participants(const wh_joiner *joiner)
{
    return &joiner->participants;
}
