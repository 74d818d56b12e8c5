/* framing.c - views of the whole world, and the opening view of a world that has no Viewpoint. */
#include "animation/clip.h"
#include "runtime/clips.h"
#include "runtime/navigation/state.h"
#include "runtime/roles/view_sensor.h"
#include "runtime/standard_views.h"

/* A world that spans less than this from the default viewpoint is framed. */
#define LEAST_SPAN (3 * WH_PI / 180)
/* The radius of a world that the default viewpoint, speed and avatar suit. */
#define USUAL_RADIUS 4.0
/* A side of the box with less than this share of the largest one's area is seen edge on. */
#define EDGE_ON 0.08

typedef struct {
    wh_orbit_sphere sphere;
    wh_vec3 size;
} extent;

/* The box around the steps that a track makes a joint take from its place; else empty. */
static wh_box range_of(const wh_track *track)
{
    wh_box range = WH_EMPTY_BOX;
    if (wh_driven_field_of(track) != WH_DRIVES_TRANSLATION || !wh_is_a(track->target, "HAnimJoint"))
        return range;
    wh_vec3 place = wh_trs_of(track->target).translation;
    for (size_t i = 0; i < track->curve.times.count; i++)
        wh_box_add_point(&range, wh_sub(wh_vec3_of(wh_curve_value(&track->curve, i)), place));
    return range;
}

/* The joint that the chosen clip, or else any, moves farthest, and its range; NULL if none moves.
 */
static const wh_node *find_traveller(wh_world *world, wh_box *way)
{
    const wh_node *traveller = NULL;
    wh_clip_list clips = {0};
    if (!wh_find_clips(world->scope, &clips))
        wh_out_of_memory(&world->diag);
    size_t chosen = 0;
    while (chosen < clips.count && !wh_is_chosen_clip(world, clips.items[chosen].name))
        chosen++;
    for (size_t i = 0; i < clips.count; i++) {
        if (chosen < clips.count && i != chosen)
            continue;
        for (size_t j = 0; j < clips.items[i].tracks.count; j++) {
            wh_box range = range_of(&clips.items[i].tracks.items[j]);
            if (!wh_box_is_empty(&range) &&
                wh_length(wh_sub(range.max, range.min)) > wh_length(wh_sub(way->max, way->min))) {
                *way = range;
                traveller = clips.items[i].tracks.items[j].target;
            }
        }
    }
    wh_clips_free(&clips);
    return traveller;
}

/* Widens a character's box by the way that it will go, so that it does not walk out of sight. */
static void add_travel(wh_world *world, wh_box *box)
{
    const wh_flat_scene *flat = &world->flat;
    wh_box way = {0};
    const wh_node *traveller = find_traveller(world, &way);
    uint32_t place = wh_first_place(flat, traveller);
    if (!place)
        return;
    wh_affine turn = *wh_place_matrix(flat, flat->places.items[place].parent);
    turn.origin = (wh_vec3){0, 0, 0};
    way = wh_map_box(&turn, &way);
    wh_box_add_box(box, &(wh_box){wh_add(box->min, way.min), wh_add(box->max, way.max)});
}

static bool measure(wh_world *world, bool with_travel, extent *found)
{
    wh_box box = world->frame == 0 && !with_travel
                     ? wh_flat_scene_early_extent(world, &world->camera)
                     : wh_flat_scene_extent(world, &world->camera);
    if (wh_box_is_empty(&box))
        return false;
    if (with_travel)
        add_travel(world, &box);
    *found = (extent){wh_orbit_sphere_around(&box), wh_sub(box.max, box.min)};
    return isfinite(found->sphere.radius);
}

static bool shows_well(const wh_camera *camera, const wh_orbit_sphere *world)
{
    double x, y, distance = wh_length(wh_sub(world->center, camera->position));
    return wh_camera_project(camera, world->center, &x, &y) && x >= 0 && x <= camera->width &&
           y >= 0 && y <= camera->height && distance > world->radius &&
           2 * asin(world->radius / distance) >= LEAST_SPAN;
}

/* A ProximitySensor round an eye that stands within the world shows that the author meant it to. */
static bool is_room(wh_world *world, const extent *all)
{
    wh_vec3 eye = wh_sub(world->camera.position, all->sphere.center);
    if (fabs(eye.x) > all->size.x / 2 || fabs(eye.y) > all->size.y / 2 ||
        fabs(eye.z) > all->size.z / 2)
        return false;
    const wh_flat_scene *flat = wh_flat_scene_layout(world);
    for (size_t i = 0; i < flat->view_sensors.count; i++) {
        uint32_t place = flat->view_sensors.items[i];
        const wh_node *node = flat->places.items[place].node;
        wh_affine to_world = wh_flat_scene_locate(world, place, &world->camera);
        if (wh_is_a(node, "ProximitySensor") &&
            node->type->view_sensor->senses(wh_to_view_sensor(node), &to_world, &world->camera))
            return true;
    }
    return false;
}

/* From the front, unless the world is a sheet that would be seen edge on. */
static wh_quat best_side(wh_vec3 size)
{
    double front = size.x * size.y, top = size.x * size.z, side = size.y * size.z;
    if (front >= EDGE_ON * fmax(top, side))
        return WH_NO_TURN;
    return top >= side ? wh_quat_about(WH_RIGHT, -WH_PI / 4) : wh_quat_about(WH_UP, WH_PI / 4);
}

static void frame(wh_world *world, wh_orbit_sphere all, wh_quat orientation,
                  wh_transition transition)
{
    wh_camera camera = world->camera;
    camera.orientation = orientation;
    all.radius = all.radius > 0 ? all.radius : 1;
    double zoom = world->navigator->view.offset.zoom * wh_orbit_fit(&camera, all);
    wh_view_fly(world, camera.position, orientation, zoom, transition);
}

/* Upright, unless the target lies straight above or below. */
static wh_quat aimed_at(const wh_camera *camera, wh_vec3 target, wh_vec3 up)
{
    wh_vec3 back = wh_sub(camera->position, target), right = wh_cross(up, back);
    if (!(wh_length(right) > 1e-6 * wh_length(back)))
        return wh_quat_mul(
            wh_quat_between(wh_rotate(camera->orientation, (wh_vec3){0, 0, 1}), back),
            camera->orientation);
    return wh_affine_rotation(&(wh_affine){.x = wh_normalize(right),
                                           .y = wh_normalize(wh_cross(back, right)),
                                           .z = wh_normalize(back)});
}

static void fit(wh_world *world, bool aims, wh_transition transition)
{
    wh_viewpoint_binding *view = &world->navigator->view;
    extent all;
    wh_view_follow(world);
    if (!measure(world, false, &all))
        return;
    /* In flight, it is the view at the end that is kept and widened. */
    wh_camera before = world->camera;
    view->flight.seconds = 0;
    wh_view_update(world);
    frame(world, all.sphere,
          aims ? aimed_at(&world->camera, all.sphere.center, view->frame.up)
               : world->camera.orientation,
          transition);
    view->flown_from = before;
    wh_view_update(world);
}

void wh_framing_fit(wh_world *world, wh_transition transition)
{
    fit(world, false, transition);
}

void wh_framing_view_all(wh_world *world, wh_transition transition)
{
    fit(world, true, transition);
}

static void choose_opening_view(wh_world *world)
{
    wh_navigator *navigator = world->navigator;
    navigator->view.offset = WH_AT_VIEWPOINT;
    navigator->framing.scale = 1;
    wh_view_update(world);

    extent all;
    /* An imported file was never made for the default viewpoint. */
    bool imported = wh_scope_meta(world->scope, WH_META_IMPORTED) != NULL;
    bool z_is_up = world->display.up == WHIRL_UP_Z; /* nor was such a model */
    navigator->framing.framed =
        measure(world, imported, &all) &&
        (imported || z_is_up || wh_host_framing_of(world).opens_framed ||
         !(shows_well(&world->camera, &all.sphere) || is_room(world, &all)));
    if (navigator->framing.framed) {
        wh_quat side = z_is_up
                           ? wh_quat_mul(wh_upright_turn(world),
                                         best_side((wh_vec3){all.size.x, all.size.z, all.size.y}))
                           : best_side(all.size);
        frame(world, all.sphere, side, (wh_transition){0, false});
        if (all.sphere.radius > 0)
            navigator->framing.scale = all.sphere.radius / USUAL_RADIUS;
    }
    navigator->view.opening = navigator->view.offset;
}

void wh_framing_open(wh_world *world)
{
    const wh_viewpoint *viewpoint = wh_view_viewpoint(world);
    world->navigator->framing.modelled = !viewpoint;
    if (viewpoint && viewpoint->view_all)
        wh_framing_view_all(world, (wh_transition){0, false});
    if (!viewpoint && !wh_navigation_is_immersive(world))
        choose_opening_view(world);
}
