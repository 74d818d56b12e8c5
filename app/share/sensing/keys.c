/* keys.c - see keys.h. */
#include "share/sensing/keys.h"

#include "runtime/roles/key_sensor.h"
#include "share/sensing/script_routes.h"

/* From the id table's index `next` on; NULL past the last. */
static wh_node *next_listener(const wh_node_ids *node_ids, size_t *next)
{
    while (*next < node_ids->ids.count) {
        wh_node *node =
            wh_node_of(wh_world_scene(node_ids->world), node_ids->ids.items[(*next)++].node);
        if (node && node->type->roles & WH_ROLE_KEY_SENSOR && wh_to_sensor(node)->enabled &&
            wh_sensor_leads_to_script(node))
            return node;
    }
    return NULL;
}

/* False if it was not down, or too many are. A key that is down may repeat. */
static bool note(wh_held_keys *held, uint32_t code, bool down)
{
    size_t at = 0;
    while (at < held->count && held->codes[at] != code)
        at++;
    if (at < held->count && !down)
        held->codes[at] = held->codes[--held->count];
    else if (at == held->count && down && at < WH_MOST_KEYS_DOWN)
        held->codes[held->count++] = code;
    else
        return at < held->count;
    return true;
}

void wh_put_keys(wh_held_keys *held, const wh_node_ids *node_ids, wh_buffer *actions)
{
    const wh_input_list *inputs = wh_world_inputs(node_ids->world);
    for (size_t i = 0; i < inputs->count; i++) {
        const wh_input *input = &inputs->items[i];
        if (input->kind != WH_INPUT_KEY ||
            (input->key.down && !next_listener(node_ids, &(size_t){0})) ||
            !note(held, input->key.code, input->key.down))
            continue;
        wh_put_byte(actions, WH_KEY_STROKE);
        wh_put_count(actions, input->key.code);
        wh_put_byte(actions, input->key.down);
    }
}

void wh_press_key(wh_held_keys *held, wh_node_ids *node_ids, unsigned person, uint32_t code,
                  bool down)
{
    wh_world *world = node_ids->world;
    bool is_character = code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    bool is_named = code >= WHIRL_KEY_F1 && code <= WHIRL_KEY_ALT;
    if (!(is_character || is_named) || !note(held, code, down))
        return;
    wh_cause cause = wh_world_cause(world);
    node_ids->keyed_in = wh_world_frame(world);
    wh_world_set_cause(world, (wh_cause){WH_BY_INPUT, (uint8_t)person});
    size_t next = 0;
    for (wh_node *node; (node = next_listener(node_ids, &next));)
        node->type->key_sensor->on_key(node, code, down, world);
    wh_world_set_cause(world, cause);
}
