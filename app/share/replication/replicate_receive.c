/* replicate_receive.c - see replicate_receive.h. */
#include "share/replication/replicate_receive.h"

#include "runtime/loading/loader.h"
#include "share/replication/state.h"
#include "share/sensing/script_routes.h"

/* By then the host has told where the same animation ended for it. */
static const double grace_seconds = 5 * WH_REST;

bool wh_replicate_receiver_admits(const wh_replicate_receiver *receiver, const wh_node *node,
                                  int field)
{
    bool binds = node->type->roles & WH_ROLE_BINDABLE && field == WH_SET_BIND;
    switch (wh_world_cause(receiver->node_ids->world).kind) {
    case WH_BY_CLOCK:
        return true;
    case WH_BY_VIEW:
        return !wh_is_sensed_for_everyone(receiver->node_ids->world, node, field);
    case WH_BY_POINTER:
        return !binds && !(node->type->roles & WH_ROLE_TIME_DEPENDENT);
    case WH_BY_INPUT:
        return binds || (node->type->roles & WH_ROLE_INSTANCE &&
                         node->type->fields[field].access == WHIRL_EVENT_IN);
    default:
        return node == receiver->writing;
    }
}

static void keep_host_value(wh_replicate_receiver *receiver, const wh_node *node, int part,
                            wh_cause cause)
{
    wh_world *world = receiver->node_ids->world;
    wh_part_state *part_state = wh_node_ids_busy_part_state(receiver->node_ids, node, part);
    if (part_state && !part_state->host_value &&
        (part_state->host_value = malloc(sizeof *part_state->host_value))) {
        part_state->type = wh_part_type(node, part);
        wh_part_read(node, part, part_state->host_value);
    }
    if (!part_state || !part_state->host_value) {
        wh_out_of_memory(wh_world_diag(world));
        return;
    }
    part_state->written_at = wh_world_now(world);
    if (cause.kind == WH_BY_POINTER) {
        part_state->predicted = receiver->predicts = true;
        part_state->predicted_until = 0;
    }
}

wh_cause wh_replicate_receiver_write(wh_replicate_receiver *receiver, wh_node *node, int field)
{
    wh_cause cause = wh_node_ids_cause_of_write(receiver->node_ids, node, field);
    int part = wh_part_of(node, field);
    if (cause.kind == WH_BY_POINTER && wh_pointer_sensor_of(node) && !wh_is_drag_sensor(node) &&
        part == WH_NO_PART)
        return (wh_cause){WH_BY_HOST, WH_NOBODY};
    if (part == WH_NO_PART || cause.kind == WH_BY_HOST || wh_is_holder_part(node, part) ||
        wh_holds_nodes(wh_part_type(node, part)))
        return cause;
    wh_node_ids_apply_cartoon(receiver->node_ids, node, part, false);
    wh_part_state *part_state = wh_node_ids_part_state(receiver->node_ids, node, part);
    /* A clip runs when its file is here, which is for each side to know. */
    if (cause.kind != WH_BY_VIEW && !(node->type->roles & WH_ROLE_SOUND_SOURCE))
        keep_host_value(receiver, node, part, cause);
    else if (part_state)
        wh_part_state_drop_host_value(part_state);
    return cause;
}

static void write_quietly(wh_replicate_receiver *receiver, wh_node *node, int part,
                          const wh_value *value)
{
    wh_world *world = receiver->node_ids->world;
    wh_world_set_cause(world, (wh_cause){WH_BY_HOST, WH_NOBODY});
    receiver->writing = node;
    wh_part_write(world, node, part, value);
    receiver->writing = NULL;
}

static void show_holder(const wh_replicate_receiver *receiver, wh_node *node, uint8_t holder)
{
    wh_pointer_sensor *sensor = wh_pointer_sensor_of(node);
    wh_node_record *record = wh_node_ids_record(receiver->node_ids, node);
    sensor->taken = holder != WH_NOBODY && holder != receiver->me;
    if (record)
        record->person = holder;
    if (sensor->taken && sensor->sensor.is_active)
        receiver->node_ids->lost_to = holder;
}

static void show(wh_replicate_receiver *receiver, wh_node *node, int part, const wh_value *value,
                 uint8_t person)
{
    wh_part_state *part_state = wh_node_ids_part_state(receiver->node_ids, node, part);
    whirl_type type = wh_part_type(node, part);
    if (wh_is_holder_part(node, part)) {
        show_holder(receiver, node, (uint8_t)value->integer);
        return;
    }
    if (part_state && part_state->predicted) {
        wh_value_assign(type, part_state->host_value, value);
        return;
    }
    if (part_state)
        wh_part_state_drop_host_value(part_state);
    if (wh_blends(type) && wh_value_equal(type, wh_field_value(node, part), value))
        return;
    wh_node_ids_apply_cartoon(receiver->node_ids, node, part,
                              person != WH_NOBODY && person != receiver->me);
    write_quietly(receiver, node, part, value);
}

typedef struct {
    wh_change change;
    double stamp;
    uint8_t person;
    bool continues;
} heading;

static void add_sample(wh_replicate_receiver *receiver, const wh_node *node, int part,
                       const heading *head, const wh_value *value)
{
    wh_part_state *part_state = wh_node_ids_busy_part_state(receiver->node_ids, node, part);
    if (!part_state || (head->change == WH_SAMPLE && head->stamp <= receiver->complete &&
                        part_state->buffer.samples.count == 0))
        return;
    if (head->stamp >= wh_sample_buffer_end(&part_state->buffer))
        part_state->person = head->person;
    whirl_type type = wh_part_type(node, part);
    if (wh_sample_buffer_add_floats(&part_state->buffer, type, value->floats, head->stamp,
                                    head->continues) ||
        head->change == WH_SAMPLE)
        return;
    /* There is no room, and a reliable value must not be lost. */
    wh_sample_buffer_free(&part_state->buffer);
    wh_sample_buffer_add_floats(&part_state->buffer, type, value->floats, head->stamp, false);
}

void wh_replicate_receiver_take(wh_replicate_receiver *receiver, wh_change change, double stamp,
                                wh_wire *wire)
{
    const wh_naming *naming = &receiver->node_ids->naming;
    heading head = {.change = change, .stamp = stamp, .person = wh_get_byte(wire)};
    head.continues = wh_get_flag(wire);
    wh_node *node = naming->node_of(naming->table, wh_get_count(wire));
    int part = (int)(wh_get_count(wire) & INT32_MAX);
    uint8_t type = wh_get_byte(wire);
    if (!wh_require(wire, type < WH_TYPE_COUNT && (change == WH_SET || wh_blends(type))))
        return;
    wh_value value;
    wh_get_value(wire, type, &value, naming);
    /* A sample may overtake the making of its node. */
    if (node &&
        wh_require(wire, wh_part_of(node, part) == part && wh_part_type(node, part) == type)) {
        if (wh_blends(type))
            add_sample(receiver, node, part, &head, &value);
        else
            show(receiver, node, part, &value, head.person);
    }
    wh_value_release(type, &value);
}

static bool is_overruled(const wh_replicate_receiver *receiver, const wh_part_state *part_state)
{
    if (part_state->predicted)
        return part_state->predicted_until != 0 && receiver->played >= part_state->predicted_until;
    return receiver->complete > part_state->written_at + grace_seconds;
}

static bool play_part_state(void *user, wh_node *node, wh_part_state *part_state)
{
    wh_replicate_receiver *receiver = user;
    if (wh_sample_buffer_play(&part_state->buffer, wh_world_now(receiver->node_ids->world),
                              receiver->heard)) {
        wh_value value;
        wh_sample_buffer_shown_floats(&part_state->buffer, value.floats);
        show(receiver, node, part_state->field, &value, part_state->person);
    }
    if (part_state->buffer.samples.count > 0 &&
        wh_sample_buffer_end(&part_state->buffer) < receiver->complete - 2 * WH_REST)
        wh_sample_buffer_free(&part_state->buffer);
    if (part_state->host_value && is_overruled(receiver, part_state)) {
        if (!wh_blends(part_state->type) ||
            !wh_value_equal(part_state->type, wh_field_value(node, part_state->field),
                            part_state->host_value))
            write_quietly(receiver, node, part_state->field, part_state->host_value);
        wh_part_state_drop_host_value(part_state);
    }
    return part_state->host_value || part_state->buffer.samples.count > 0;
}

void wh_replicate_receiver_play(wh_replicate_receiver *receiver)
{
    wh_node_ids_each_busy(receiver->node_ids, play_part_state, receiver);
}

void wh_replicate_receiver_end_drag(wh_replicate_receiver *receiver)
{
    for (size_t i = 0; receiver->predicts && i < receiver->node_ids->busy.count; i++) {
        wh_part_state *part_state = receiver->node_ids->busy.items[i];
        if (part_state->predicted && part_state->predicted_until == 0)
            part_state->predicted_until = receiver->last_input;
    }
    receiver->predicts = false;
}

void wh_replicate_receiver_restart(wh_replicate_receiver *receiver)
{
    for (size_t i = 0; i < receiver->node_ids->busy.count; i++)
        receiver->node_ids->busy.items[i]->predicted = false;
    receiver->predicts = false;
    receiver->played = receiver->last_input = 0;
}

void wh_replicate_receiver_reload(wh_replicate_receiver *receiver)
{
    const wh_node_ids *node_ids = receiver->node_ids;
    for (size_t i = 0; i < node_ids->ids.count; i++) {
        wh_node *node = wh_node_of(wh_world_scene(node_ids->world), node_ids->ids.items[i].node);
        wh_load_state state = node ? wh_load_status_of(node_ids->world, node).state : WH_LOAD_NONE;
        /* A Background has six files, and the state of only one. */
        if (state == WH_LOAD_NONE || node->type->roles & (WH_ROLE_INLINE | WH_ROLE_SCRIPT) ||
            (state != WH_LOAD_FAILED && !(node->type->roles & WH_ROLE_BINDABLE)))
            continue;
        for (int field = 0; field < node->type->field_count; field++) {
            const wh_field *row = &node->type->fields[field];
            if (!(row->flags & WH_FIELD_URL) || row->access != WHIRL_EXPOSED_FIELD)
                continue;
            wh_value urls;
            wh_part_read(node, field, &urls);
            write_quietly(receiver, node, field, &urls);
            wh_value_release(row->type, &urls);
        }
    }
}
