/* holders.c - see holders.h. */
#include "share/replication/holders.h"

#include "runtime/navigation/navigator.h"
#include "runtime/pick.h"
#include "share/plain_text.h"
#include "share/replication/state.h"

static void note_holder_at(wh_node_ids *node_ids, double x, double y)
{
    wh_world *world = node_ids->world;
    const wh_flat_scene *flat = wh_flat_scene_layout(world);
    wh_pick pick;
    uint32_t group;
    if (flat->pointer_sensors.count == 0 ||
        !wh_pick_at(world, wh_world_camera(world), x, y, &pick) ||
        !wh_lowest_watched_group(flat, pick.place, &group))
        return;
    for (uint32_t at = 0; (at = wh_next_watcher(flat, group, at)) != 0;) {
        const wh_pointer_sensor *sensor = wh_pointer_sensor_of(flat->places.items[at].node);
        const wh_node_record *record = sensor && sensor->taken
                                           ? wh_node_ids_find_record(node_ids, &sensor->sensor.node)
                                           : NULL;
        if (record)
            node_ids->lost_to = record->person;
    }
}

void wh_note_press_on_held_sensor(wh_node_ids *node_ids)
{
    const wh_input_list *inputs = wh_world_inputs(node_ids->world);
    if (inputs->count == 0)
        return;
    wh_navigator_state user = wh_navigator_state_of(node_ids->world);
    for (size_t i = 0; i < inputs->count; i++) {
        const wh_input *input = &inputs->items[i];
        if (input->kind == WH_INPUT_POINTER) {
            user.pointer[0] = input->pointer.x;
            user.pointer[1] = input->pointer.y;
        } else if (input->kind == WH_INPUT_BUTTON && input->button_down) {
            note_holder_at(node_ids, user.pointer[0], user.pointer[1]);
        }
    }
}

void wh_tell_of_lost_grab(wh_node_ids *node_ids, const wh_participants *participants,
                          const wh_share_callbacks *callbacks)
{
    if (node_ids->lost_to < WH_PERSON_IDS && participants->people[node_ids->lost_to].here)
        wh_notify(callbacks, "Not moved: %s is holding that",
                  participants->people[node_ids->lost_to].name);
    node_ids->lost_to = WH_NOBODY;
}
