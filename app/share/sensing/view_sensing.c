/* view_sensing.c - see view_sensing.h. */
#include "share/sensing/view_sensing.h"

#include "runtime/layers.h"
#include "runtime/roles/view_sensor.h"
#include "share/sensing/script_routes.h"

/* Of a ProximitySensor. */
enum { POSITION = WH_EXIT_TIME + 3, ORIENTATION };

bool wh_is_common_output(const wh_node *node, int field)
{
    return node->type->roles & WH_ROLE_VIEW_SENSOR &&
           (field == WH_SENSOR_IS_ACTIVE || field == WH_ENTER_TIME || field == WH_EXIT_TIME ||
            ((field == POSITION || field == ORIENTATION) && wh_is_a(node, "ProximitySensor")));
}

static void list_places(wh_view_sensing *sensing, wh_world *world)
{
    const wh_flat_scene *flat = wh_flat_scene_layout(world);
    if (sensing->is_listed && sensing->layout == flat->layout)
        return;
    sensing->is_listed = true;
    sensing->layout = flat->layout;
    sensing->places.count = 0;
    for (size_t i = 0; i < flat->view_sensors.count; i++) {
        const wh_place *place = &flat->places.items[flat->view_sensors.items[i]];
        if (!(place->flags & WH_PLACE_PROXY) && wh_sensor_leads_to_script(place->node))
            sensing->is_listed &= WH_PUSH(sensing->places, flat->view_sensors.items[i]);
    }
}

/* The others are taken to see as wide and as far as the host. */
static wh_camera camera_of(const wh_world *world, const wh_participants *participants, unsigned id)
{
    wh_camera camera = *wh_world_camera(world);
    const whirl_pose *pose = &participants->people[id].presence.pose;
    if (id != participants->me) {
        camera.position = wh_eye_of(pose);
        camera.orientation = wh_facing_of(pose);
    }
    return camera;
}

typedef struct {
    wh_world *world;
    const wh_participants *participants;
    uint32_t place;
    wh_affine to_world;
} region;

static bool senses(const region *at, unsigned id)
{
    const wh_place *place = &wh_world_flat_scene(at->world)->places.items[at->place];
    bool is_host = id == at->participants->me;
    if (!is_host && (!at->participants->people[id].placed || place->flags & WH_PLACE_HEADS_UP))
        return false;
    wh_camera own = camera_of(at->world, at->participants, id);
    wh_camera camera = wh_camera_at(at->world, at->place, &own);
    return place->node->type->view_sensor->senses(wh_to_view_sensor(place->node), &at->to_world,
                                                  &camera);
}

static void sense_at(wh_view_sensing *sensing, region *at)
{
    wh_node *node = wh_world_flat_scene(at->world)->places.items[at->place].node;
    whirl_node handle = wh_handle_of(wh_world_scene(at->world), node);
    if (!wh_to_sensor(node)->enabled)
        return;
    size_t index = 0;
    while (index < sensing->occupied.count && sensing->occupied.items[index].node != handle)
        index++;
    bool is_known = index < sensing->occupied.count;
    wh_occupied_sensor known = is_known ? sensing->occupied.items[index] : (wh_occupied_sensor){0};
    at->to_world = wh_flat_scene_locate(at->world, at->place, wh_world_camera(at->world));
    unsigned found = known.person && senses(at, known.person) ? known.person : WH_NOBODY;
    for (unsigned id = WH_THE_HOST; !found && !known.next && id < WH_PERSON_IDS; id++)
        found = senses(at, id) ? id : WH_NOBODY;
    if (!found || (!is_known && !WH_PUSH(sensing->occupied, (wh_occupied_sensor){.node = handle})))
        return;
    sensing->occupied.items[index].next = (uint8_t)found;
    sensing->occupied.items[index].to_world = at->to_world;
}

/* What happens as the world opens is nobody's doing, and so for everyone. */
static void send(wh_world *world, const wh_node *node, unsigned person, int field,
                 const void *value)
{
    wh_route_target ends[WH_MOST_ROUTE_ENDS];
    size_t count = wh_routes_to_scripts(node, field, ends);
    wh_cause cause = {WH_BY_PRESENCE, wh_world_frame(world) > 0 ? (uint8_t)person : WH_NOBODY};
    for (size_t i = 0; i < count; i++) {
        wh_world_set_cause(world, cause);
        wh_send(world, ends[i].node, ends[i].field, value);
    }
}

static bool take_if_new(float *kept, const float *value, size_t width)
{
    bool is_new = false;
    for (size_t i = 0; i < width; i++) {
        is_new |= kept[i] != value[i];
        kept[i] = value[i];
    }
    return is_new;
}

static void send_presence(wh_occupied_sensor *sensor, wh_world *world, const wh_node *node,
                          const wh_camera *camera)
{
    double now = wh_world_now(world);
    bool entered = sensor->person == WH_NOBODY;
    if (entered) {
        send(world, node, sensor->next, WH_SENSOR_IS_ACTIVE, &(bool){true});
        send(world, node, sensor->next, WH_ENTER_TIME, &now);
    }
    wh_affine to_local;
    if (!wh_is_common_output(node, POSITION) || !wh_affine_invert(&sensor->to_world, &to_local))
        return;
    float position[3], orientation[4];
    wh_vec3_store(wh_map_point(&to_local, camera->position), position);
    wh_quat_store(
        wh_quat_mul(wh_quat_inverse(wh_affine_rotation(&sensor->to_world)), camera->orientation),
        orientation);
    if (take_if_new(sensor->position, position, WH_COUNT(position)) || entered)
        send(world, node, sensor->next, POSITION, position);
    if (take_if_new(sensor->orientation, orientation, WH_COUNT(orientation)) || entered)
        send(world, node, sensor->next, ORIENTATION, orientation);
}

/* They go first, so that where one region hands over to the next, the next wins. */
static void send_exits(wh_view_sensing *sensing, wh_world *world)
{
    double now = wh_world_now(world);
    size_t kept = 0;
    for (size_t i = 0; i < sensing->occupied.count; i++) {
        wh_occupied_sensor sensor = sensing->occupied.items[i];
        wh_node *node = wh_node_of(wh_world_scene(world), sensor.node);
        if (sensor.next) {
            sensing->occupied.items[kept++] = sensor;
        } else if (node) {
            send(world, node, sensor.person, WH_SENSOR_IS_ACTIVE, &(bool){false});
            if (wh_to_sensor(node)->enabled)
                send(world, node, sensor.person, WH_EXIT_TIME, &now);
        }
    }
    sensing->occupied.count = kept;
}

void wh_view_sensing_run(wh_view_sensing *sensing, wh_world *world,
                         const wh_participants *participants)
{
    list_places(sensing, world);
    for (size_t i = 0; i < sensing->places.count; i++)
        sense_at(sensing, &(region){world, participants, .place = sensing->places.items[i]});
    send_exits(sensing, world);
    for (size_t i = 0; i < sensing->occupied.count; i++) {
        wh_occupied_sensor *sensor = &sensing->occupied.items[i];
        wh_camera camera = camera_of(world, participants, sensor->next);
        send_presence(sensor, world, wh_node_of(wh_world_scene(world), sensor->node), &camera);
        sensor->person = sensor->next;
        sensor->next = WH_NOBODY;
    }
}

void wh_view_sensing_free(wh_view_sensing *sensing)
{
    WH_LIST_FREE(sensing->places);
    WH_LIST_FREE(sensing->occupied);
}
