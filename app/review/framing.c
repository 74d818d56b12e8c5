/* framing.c - see framing.h. */
#include "review/framing.h"

#include "parser/model/camera.h"
#include "runtime/clips.h"
#include "runtime/places.h"
#include "runtime/roles/joint.h"
#include "runtime/standard_views.h"
#include "scene/fields.h"

bool wh_is_same_view(const wh_camera *camera, const wh_camera *other)
{
    const double slack = 1e-5;
    wh_quat turn = wh_quat_mul(wh_quat_inverse(camera->orientation), other->orientation);
    return camera->orthographic == other->orthographic &&
           wh_length((wh_vec3){turn.x, turn.y, turn.z}) <= slack &&
           wh_length(wh_sub(camera->position, other->position)) <=
               slack * fmin(wh_length(camera->position), 100);
}

/* ---- The gate ---- */

static double aspect_ratio_of(const wh_node *viewpoint)
{
    const wh_node *metadata = viewpoint ? viewpoint->metadata : NULL;
    const wh_string *name = metadata ? wh_named_value(metadata, "name", WHIRL_SFSTRING) : NULL;
    if (!name || strcmp(wh_chars(*name), WH_ASPECT_RATIO) != 0)
        return 0;
    wh_mf value = wh_named_list(metadata, "value", WHIRL_MFFLOAT);
    return value.count > 0 ? value.floats[0] : 0;
}

bool wh_find_gate(const wh_world *world, double gate[4])
{
    const double most = 100, pixels = 1e6;
    double aspect = aspect_ratio_of(wh_bound(world, WH_BIND_VIEWPOINT));
    if (!(aspect >= 1 / most && aspect <= most))
        return false;
    wh_camera camera = *wh_world_camera(world);
    camera.width = (int)lround(pixels * aspect);
    camera.height = (int)pixels;
    wh_camera_window(&camera, gate);
    return true;
}

bool wh_shares_gate(const wh_camera *camera, const wh_world *world)
{
    return !camera->orthographic && wh_is_same_view(camera, wh_world_camera(world));
}

void wh_fit_gate(wh_camera *camera, const double gate[4])
{
    double aspect = (double)camera->width / camera->height;
    double half_height = fmax(gate[3] - gate[1], (gate[2] - gate[0]) / aspect) / 2;
    if (camera->orthographic)
        memcpy(camera->window, gate, sizeof camera->window);
    else
        camera->field_of_view = 2 * atan(half_height * fmin(aspect, 1));
}

/* ---- Following ---- */

static bool is_named_as_hips(const wh_node *joint)
{
    static const char *const words[] = {"hip", "pelvis", "sacroiliac"};
    const char *name = joint->type->joint->name(joint);
    for (size_t i = 0; i < WH_COUNT(words); i++)
        if (wh_slice_holds_like(wh_slice_of(name ? name : wh_chars(joint->name)), words[i]))
            return true;
    return false;
}

/* A root joint often stays where it is. Hips with another name are where the skeleton forks. */
static uint32_t find_hips(const wh_flat_scene *flat)
{
    const wh_place *places = flat->places.items;
    uint32_t fork = 0, first = 0, previous = 0;
    size_t fork_depth = SIZE_MAX;
    WH_EACH_PLACE_BELOW (at, flat, 0) {
        if (!wh_as_joint(places[at].node))
            continue;
        if (is_named_as_hips(places[at].node))
            return at;
        uint32_t parent = places[at].parent;
        size_t depth = 0;
        for (uint32_t above = parent; above != 0; above = places[above].parent)
            depth++;
        if (parent != previous && wh_as_joint(places[parent].node) && depth < fork_depth) {
            fork = parent;
            fork_depth = depth;
        }
        first = first ? first : at;
        previous = at;
    }
    return fork ? fork : first;
}

static uint32_t find_moved(wh_world *world)
{
    wh_clip_list clips = {0};
    uint32_t place = 0;
    bool listed = wh_list_world_clips(world, &clips);
    for (size_t i = 0; listed && !place && i < clips.count; i++) {
        for (size_t j = 0; !place && j < clips.items[i].tracks.count; j++) {
            const wh_track *track = &clips.items[i].tracks.items[j];
            if (wh_driven_field_of(track) == WH_DRIVES_TRANSLATION)
                place = wh_first_place(wh_flat_scene_layout(world), wh_resolve(track->target));
        }
    }
    wh_clips_free(&clips);
    return place;
}

static void slide(wh_free_camera *eye, wh_vec3 way, wh_vec3 up)
{
    way = wh_across(way, up);
    eye->camera.position = wh_add(eye->camera.position, way);
    eye->anchor.pivot = wh_add(eye->anchor.pivot, way);
    eye->anchor.point = wh_add(eye->anchor.point, way);
}

bool wh_follower_start(wh_follower *self, wh_world *world, wh_free_camera *eye)
{
    uint32_t place = find_hips(wh_flat_scene_layout(world));
    place = place ? place : find_moved(world);
    *self = (wh_follower){0};
    if (!place)
        return false;
    wh_node *node = wh_flat_scene_layout(world)->places.items[place].node;
    const wh_transform *transform = wh_as_transform(node);
    self->hips = (wh_joint){.node = wh_handle_of(wh_world_scene(world), node), .place = place};
    if (transform)
        self->hips.point = wh_vec3_of(transform->center);
    if (!wh_joint_locate(world, &self->hips, &self->last))
        return false;
    wh_vec3 right = wh_rotate(eye->camera.orientation, WH_RIGHT);
    slide(eye, wh_scale(right, wh_dot(wh_sub(self->last, eye->camera.position), right)),
          wh_rotate(wh_upright_turn(world), WH_UP));
    eye->is_free = true;
    return true;
}

void wh_follower_update(wh_follower *self, wh_world *world, wh_free_camera *eye)
{
    wh_vec3 now;
    if (!eye->is_free)
        self->hips.node = 0;
    if (!self->hips.node || !wh_joint_locate(world, &self->hips, &now) || !isfinite(wh_length(now)))
        return;
    slide(eye, wh_sub(now, self->last), wh_rotate(wh_upright_turn(world), WH_UP));
    self->last = now;
}

/* ---- The ground that a clip covers ---- */

/* Each frame's box is taken as the follower's camera sees it; a zeroed follower stands still. */
static wh_box sweep(wh_timeline *timeline, uint64_t last, wh_follower follower)
{
    enum { STEPS = 8 };
    wh_world *world = timeline->world->core;
    uint64_t shown = timeline->frame;
    wh_free_camera eye = {.is_free = true};
    wh_box swept = wh_place_bounds(world, wh_world_camera(world), 0);
    for (uint64_t i = 0; !timeline->history && i <= STEPS; i++) {
        wh_timeline_seek(timeline, last * i / STEPS, INFINITY);
        wh_follower_update(&follower, world, &eye);
        wh_box box = wh_place_bounds(world, wh_world_camera(world), 0);
        wh_box_add_box(&swept, &(wh_box){wh_sub(box.min, eye.camera.position),
                                         wh_sub(box.max, eye.camera.position)});
    }
    wh_timeline_seek(timeline, shown, INFINITY);
    return swept;
}

void wh_follower_fit(const wh_follower *self, wh_timeline *timeline, uint64_t last,
                     wh_free_camera *eye)
{
    wh_box swept = sweep(timeline, last, *self);
    wh_orbit_sphere all = wh_orbit_sphere_around(&swept);
    if (all.radius > 0 && isfinite(all.radius))
        wh_orbit_fit(&eye->camera, all);
}

wh_box wh_swept_box(wh_timeline *timeline, uint64_t last)
{
    const double near_floor = 0.25; /* of its height */
    const wh_world *world = timeline->world->core;
    wh_box swept = sweep(timeline, last, (wh_follower){0});
    bool z_is_up = wh_world_display(world)->up == WHIRL_UP_Z;
    double *bottom = z_is_up ? &swept.min.z : &swept.min.y,
           top = z_is_up ? swept.max.z : swept.max.y;
    if (fabs(*bottom) < near_floor * (top - *bottom))
        *bottom = 0;
    return swept;
}
