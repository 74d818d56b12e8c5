/* pointer_receive.c - see pointer_receive.h. */
#include "share/replication/pointer_receive.h"

#include "runtime/roles/group.h"
#include "share/replication/state.h"

enum {
    MOST_WAITING = 1024,
    MOST_STREAMS = 16 * WH_MOST_CAPTURES,
    MOST_ACTIONS = 16 * WH_MOST_CAPTURES
};

static const double latest_time = 1e12;

typedef struct {
    wh_pointer_action kind;
    uint32_t id, field, width;
    bool flag;
    float floats[4];
} action;

/* `kind` has been read, and is not WH_LOOK. */
static action get_action(wh_wire *wire, uint8_t kind)
{
    action read = {.kind = (wh_pointer_action)kind, .id = wh_get_count(wire)};
    wh_require(wire, kind <= WH_KEY_STROKE);
    if (kind == WH_MOVE)
        read.field = wh_get_count(wire);
    if (kind != WH_GRAB)
        read.flag = wh_get_flag(wire);
    if (kind == WH_MOVE)
        read.width = wh_get_count(wire);
    for (uint32_t i = 0; wh_require(wire, read.width <= WH_COUNT(read.floats)) && i < read.width;
         i++)
        read.floats[i] = wh_get_float(wire);
    return read;
}

static double get_time(wh_wire *wire)
{
    double time = wh_get_double(wire);
    return wh_require(wire, fabs(time) < latest_time) ? time : -latest_time;
}

bool wh_pointer_receiver_take_input(wh_pointer_receiver *receiver, wh_wire *wire)
{
    wh_waiting_input input = {.time = get_time(wire)};
    wh_slice actions = wire->rest;
    for (int count = 1; wh_has_more(wire) && wh_require(wire, count <= MOST_ACTIONS); count++)
        get_action(wire, wh_get_byte(wire));
    if (!wire->bad)
        wh_buffer_add(&input.actions, actions.chars, actions.length);
    if (!input.actions.failed && receiver->inputs.count < MOST_WAITING &&
        WH_PUSH(receiver->inputs, input))
        return true;
    wh_buffer_free(&input.actions);
    return false;
}

static bool fits(const wh_node *node, const action *move)
{
    return wh_is_pointer_output(node, move->field) &&
           wh_types[node->type->fields[move->field].type].width == move->width;
}

static void add_sample(wh_pointer_receiver *receiver, const action *move, uint32_t after,
                       double time)
{
    const wh_node *node = wh_node_ids_node_of(receiver->node_ids, move->id);
    if (!fits(node, move) || after < receiver->played)
        return;
    wh_sensor_stream *stream = NULL;
    for (size_t i = 0; !stream && i < receiver->streams.count; i++) {
        wh_sensor_stream *known = &receiver->streams.items[i];
        if (known->id == move->id && known->field == move->field && known->after == after)
            stream = known;
    }
    if (!stream && receiver->streams.count < MOST_STREAMS &&
        WH_PUSH(receiver->streams,
                (wh_sensor_stream){.id = move->id, .field = move->field, .after = after}))
        stream = &receiver->streams.items[receiver->streams.count - 1];
    if (stream)
        wh_sample_buffer_add_floats(&stream->buffer, node->type->fields[move->field].type,
                                    move->floats, time, move->flag);
}

void wh_pointer_receiver_take_motion(wh_pointer_receiver *receiver, wh_wire *wire,
                                     wh_person *person, double wall, double epoch)
{
    double time = get_time(wire), frame_length = wh_get_float(wire), ahead = get_time(wire);
    uint32_t after = wh_get_count(wire);
    if (wire->bad)
        return;
    wh_playout_note(&receiver->playout, time, frame_length, wall);
    receiver->offset = ahead - epoch;
    for (int count = 0; wh_has_more(wire) && count < MOST_ACTIONS; count++) {
        uint8_t kind = wh_get_byte(wire);
        if (kind == WH_LOOK) {
            wh_get_presence(wire, person, time);
            continue;
        }
        action move = get_action(wire, kind);
        if (wh_require(wire, kind == WH_MOVE))
            add_sample(receiver, &move, after, time);
    }
}

/* ---- Doing ---- */

static wh_pointer_sensor *sensor_with_id(const wh_pointer_receiver *receiver, uint32_t id)
{
    return wh_pointer_sensor_of(wh_node_ids_node_of(receiver->node_ids, id));
}

/* As for the host's own pointer, one that is hidden can be kept but not come upon. */
static bool is_within_reach(wh_world *world, const wh_pointer_sensor *sensor, bool is_kept)
{
    if (!sensor || !sensor->sensor.enabled)
        return false;
    const wh_flat_scene *flat = wh_flat_scene_layout(world);
    for (size_t i = 0; i < flat->pointer_sensors.count; i++) {
        uint32_t place = flat->pointer_sensors.items[i];
        if (flat->places.items[place].node != &sensor->sensor.node)
            continue;
        /* What a LOD shows depends on where the joiner stands, so only other choices count. */
        bool follows_view = false;
        for (uint32_t at = flat->places.items[place].parent; at; at = flat->places.items[at].parent)
            follows_view |= wh_chooses_by_view(flat->places.items[at].node);
        if (is_kept || follows_view ||
            !wh_flat_scene_is_hidden(world, place, wh_world_camera(world)))
            return true;
    }
    return false;
}

static wh_remote_capture *capture_of(wh_pointer_receiver *receiver, uint32_t id)
{
    for (size_t i = 0; i < receiver->capture_count; i++)
        if (receiver->captures[i].id == id)
            return &receiver->captures[i];
    return NULL;
}

static void set_over(const wh_pointer_receiver *receiver, wh_remote_capture *capture, bool over)
{
    wh_pointer_sensor *sensor = sensor_with_id(receiver, capture->id);
    if (sensor && capture->over != over)
        wh_emit(receiver->node_ids->world, &sensor->sensor.node, WH_SENSOR_IS_OVER, &over);
    capture->over = over;
}

static void set_active(const wh_pointer_receiver *receiver, wh_pointer_sensor *sensor, bool active)
{
    wh_node *node = &sensor->sensor.node;
    wh_node_record *record = wh_node_ids_record(receiver->node_ids, node);
    if (record)
        record->prompted_in = wh_world_frame(receiver->node_ids->world);
    sensor->taken = active && wh_is_drag_sensor(node);
    wh_emit(receiver->node_ids->world, node, WH_SENSOR_IS_ACTIVE, &active);
}

static void grab(const wh_pointer_receiver *receiver, wh_remote_capture *capture,
                 wh_pointer_sensor *sensor)
{
    static const wh_touch_point anywhere = {.ray = {{0, 0, 1}, {0, 0, -1}}};
    wh_node *node = &sensor->sensor.node;
    const wh_pointer_sensor_hooks *hooks = node->type->pointer_sensor;
    if (capture->held || !capture->over || (hooks->drag && sensor->sensor.is_active))
        return;
    capture->held = true;
    set_active(receiver, sensor, true);
    if (hooks->grab)
        hooks->grab(node, &anywhere);
}

static void let_go(const wh_pointer_receiver *receiver, wh_remote_capture *capture, bool clicked)
{
    wh_pointer_sensor *sensor = sensor_with_id(receiver, capture->id);
    if (sensor && capture->held) {
        const wh_pointer_sensor_hooks *hooks = sensor->sensor.node.type->pointer_sensor;
        set_active(receiver, sensor, false);
        hooks->release(&sensor->sensor.node, clicked && capture->over, receiver->node_ids->world);
    }
    capture->held = false;
}

static void move(const wh_pointer_receiver *receiver, const wh_remote_capture *capture,
                 wh_node *node, action *movement)
{
    const wh_pointer_sensor_hooks *hooks = node->type->pointer_sensor;
    for (uint32_t i = 0; i < movement->width; i++)
        if (!isfinite(movement->floats[i]))
            return;
    if (hooks->relay && capture->held)
        hooks->relay(node, (int)movement->field, movement->floats, receiver->node_ids->world);
    else if (!hooks->drag && capture->over)
        wh_emit(receiver->node_ids->world, node, (int)movement->field, movement->floats);
}

static void act(wh_pointer_receiver *receiver, action *what)
{
    if (what->kind == WH_KEY_STROKE) {
        wh_press_key(&receiver->keys, receiver->node_ids, receiver->person, what->id, what->flag);
        return;
    }
    wh_pointer_sensor *sensor = sensor_with_id(receiver, what->id);
    wh_remote_capture *capture = capture_of(receiver, what->id);
    if (!capture && what->kind == WH_OVER && what->flag &&
        receiver->capture_count < WH_MOST_CAPTURES &&
        is_within_reach(receiver->node_ids->world, sensor, false)) {
        capture = &receiver->captures[receiver->capture_count++];
        *capture = (wh_remote_capture){.id = what->id};
    }
    if (!capture || !sensor)
        return;
    if (what->kind == WH_OVER)
        set_over(receiver, capture, what->flag);
    else if (what->kind == WH_GRAB)
        grab(receiver, capture, sensor);
    else if (what->kind == WH_LET_GO)
        let_go(receiver, capture, what->flag);
    else if (fits(&sensor->sensor.node, what))
        move(receiver, capture, &sensor->sensor.node, what);
}

/* A sensor speaks once in a frame, so two people's clicks need a frame each. */
static bool must_wait(const wh_pointer_receiver *receiver, const wh_waiting_input *input)
{
    for (wh_wire wire = {.rest = wh_buffer_slice(&input->actions)}; wh_has_more(&wire);) {
        action next = get_action(&wire, wh_get_byte(&wire));
        if (next.kind == WH_KEY_STROKE && wh_keys_must_wait(receiver->node_ids))
            return true;
        const wh_pointer_sensor *sensor = sensor_with_id(receiver, next.id);
        const wh_node_record *record =
            sensor ? wh_node_ids_find_record(receiver->node_ids, &sensor->sensor.node) : NULL;
        if (record && record->prompted_in == wh_world_frame(receiver->node_ids->world) &&
            (next.kind == WH_GRAB || next.kind == WH_LET_GO))
            return true;
    }
    return false;
}

/* One in a frame, for the same reason; more only to catch up on a backlog. */
static void play_inputs(wh_pointer_receiver *receiver)
{
    const double backlog = 0.25;
    double due = receiver->playout.time;
    size_t done = 0;
    for (; done < receiver->inputs.count; done++, receiver->played++) {
        wh_waiting_input *input = &receiver->inputs.items[done];
        if (input->time > (done == 0 ? due : due - backlog) || must_wait(receiver, input))
            break;
        for (wh_wire wire = {.rest = wh_buffer_slice(&input->actions)}; wh_has_more(&wire);) {
            action next = get_action(&wire, wh_get_byte(&wire));
            act(receiver, &next);
        }
        wh_buffer_free(&input->actions);
    }
    receiver->inputs.count -= done;
    if (done > 0)
        memmove(receiver->inputs.items, receiver->inputs.items + done,
                receiver->inputs.count * sizeof *receiver->inputs.items);
}

static void play_streams(wh_pointer_receiver *receiver)
{
    size_t kept = 0;
    for (size_t i = 0; i < receiver->streams.count; i++) {
        wh_sensor_stream stream = receiver->streams.items[i];
        if (stream.after < receiver->played) {
            wh_sample_buffer_free(&stream.buffer);
            continue;
        }
        if (stream.after == receiver->played &&
            wh_sample_buffer_play(&stream.buffer, receiver->playout.time,
                                  receiver->playout.newest)) {
            action next = {WH_MOVE, stream.id, stream.field, stream.buffer.width, false, {0}};
            wh_sample_buffer_shown_floats(&stream.buffer, next.floats);
            act(receiver, &next);
        }
        receiver->streams.items[kept++] = stream;
    }
    receiver->streams.count = kept;
}

static void drop_captures(wh_pointer_receiver *receiver, bool all)
{
    size_t kept = 0;
    wh_world_set_cause(receiver->node_ids->world, (wh_cause){WH_BY_POINTER, receiver->person});
    for (size_t i = 0; i < receiver->capture_count; i++) {
        wh_remote_capture capture = receiver->captures[i];
        if (all || !is_within_reach(receiver->node_ids->world, sensor_with_id(receiver, capture.id),
                                    true)) {
            let_go(receiver, &capture, false);
            set_over(receiver, &capture, false);
        }
        if (capture.over || capture.held)
            receiver->captures[kept++] = capture;
    }
    receiver->capture_count = kept;
}

void wh_pointer_receiver_play(wh_pointer_receiver *receiver)
{
    drop_captures(receiver, false);
    play_inputs(receiver);
    play_streams(receiver);
}

bool wh_pointer_receiver_withdraw(wh_pointer_receiver *receiver)
{
    wh_held_keys *keys = &receiver->keys;
    drop_captures(receiver, true);
    if (keys->count > 0 && !wh_keys_must_wait(receiver->node_ids))
        wh_press_key(keys, receiver->node_ids, receiver->person, keys->codes[0], false);
    return keys->count == 0;
}

void wh_pointer_receiver_free(wh_pointer_receiver *receiver)
{
    for (size_t i = 0; i < receiver->inputs.count; i++)
        wh_buffer_free(&receiver->inputs.items[i].actions);
    for (size_t i = 0; i < receiver->streams.count; i++)
        wh_sample_buffer_free(&receiver->streams.items[i].buffer);
    WH_LIST_FREE(receiver->inputs);
    WH_LIST_FREE(receiver->streams);
}
