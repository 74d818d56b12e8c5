/* refresh.c - the matrices, choices, meshes and bounds of the places that are out of date. */
#include <float.h>
#include <string.h>

#include "runtime/deformed_mesh.h"
#include "runtime/flat_scene/upkeep.h"
#include "runtime/mesh_cache.h"
#include "runtime/roles/geometry.h"
#include "runtime/roles/light.h"
#include "runtime/roles/particles.h"
#include "runtime/roles/shape.h"
#include "runtime/sharing_hooks.h"

typedef struct {
    wh_world *world;
    wh_flat_scene *flat;
    const wh_camera *camera;
} refresh;

/* ---- Leaves ---- */

/* Nearly every mesh has no origin, and is spared the copy of the matrix. */
static wh_box place_box(const wh_mesh *mesh, const wh_affine *of_place, const wh_box *box)
{
    if (!wh_mesh_is_offset(mesh))
        return wh_map_box(of_place, box);
    wh_affine to_world = wh_mesh_matrix(mesh, of_place);
    return wh_map_box(&to_world, box);
}

typedef struct {
    wh_world *world;
    uint32_t place;
} dependant;

/* A part is watched once for each place of its Shape, so it counts as an instance. */
static bool depend_on_part(void *context, wh_node *part)
{
    const dependant *self = context;
    wh_flat_scene *flat = &self->world->flat;
    const wh_limits *limits = &self->world->rules.limits;
    if (flat->instances >= limits->of[WHIRL_LIMIT_INSTANCES])
        return wh_over_limit(&self->world->diag, wh_node_span(part), limits, WHIRL_LIMIT_INSTANCES);
    flat->instances++;
    flat->places.items[self->place].instances++;
    if (wh_add_dependency(flat, self->place, part))
        return true;
    wh_flat_scene_fail(self->world);
    return false;
}

/* False, with an error in diag, if a change of the geometry could go unnoticed. */
static bool depend_on_geometry(wh_world *world, uint32_t index, wh_node *geometry)
{
    wh_flat_scene *flat = &world->flat;
    wh_place *place = &flat->places.items[index];
    wh_node *properties[WH_MOST_MESH_PROPERTIES];
    wh_drop_dependencies(flat, index);
    flat->instances -= place->instances;
    place->instances = 0;
    bool whole = wh_add_dependency(flat, index, place->node) &&
                 (!geometry || wh_add_dependency(flat, index, geometry));
    for (size_t i = geometry ? wh_list_mesh_properties(geometry, properties) : 0; whole && i-- > 0;)
        whole = wh_add_dependency(flat, index, properties[i]);
    if (!whole)
        wh_flat_scene_fail(world);
    return whole && (!geometry || !geometry->type->x3d_only ||
                     wh_visit_mesh_parts(geometry, depend_on_part, &(dependant){world, index}));
}

/* Returns whether the mesh has changed. */
static bool find_mesh(const refresh *work, wh_flat_shape *shape)
{
    const wh_place *place = &work->flat->places.items[shape->place];
    wh_node *geometry = place->flags & WH_PLACE_HIDDEN ? NULL : wh_geometry_at(place);
    if (!depend_on_geometry(work->world, shape->place, geometry))
        geometry = NULL;
    wh_skin *skin = shape->skin = geometry && place->flags & WH_PLACE_DEFORMABLE
                                      ? wh_skin_at(work->world, shape->place)
                                      : NULL;
    wh_mesh *mesh = !geometry ? NULL
                    : skin    ? wh_skin_update(skin)
                              : wh_mesh_of(work->world, geometry);
    if (place->node->type->particles && !(place->flags & WH_PLACE_HIDDEN))
        mesh = place->node->type->particles->mesh(place->node, work->world);
    uint64_t moved = !mesh ? 0 : skin ? skin->moved : mesh->moved;
    if (mesh == shape->mesh && moved == shape->mesh_moved)
        return false;
    work->flat->primitives -= shape->primitives;
    shape->mesh = mesh;
    shape->mesh_moved = moved;
    shape->primitives = mesh ? mesh->index_count / mesh->primitive : 0;
    work->flat->primitives += shape->primitives;
    return true;
}

static void bound_shape(const refresh *work, wh_flat_shape *shape)
{
    const wh_mesh *mesh = shape->mesh;
    shape->bounds = mesh ? place_box(mesh, wh_place_matrix(work->flat, shape->place),
                                     shape->skin ? &shape->skin->bounds : &mesh->bounds)
                         : WH_EMPTY_BOX;
    shape->changed = work->flat->revision;
    wh_index_place(work->world, shape->place,
                   wh_index_kind_of(&work->flat->places.items[shape->place]), &shape->bounds);
}

/* Returns whether it has changed. */
static bool keep_matrix(const refresh *work, uint32_t index, wh_affine *matrix, bool is_new)
{
    const wh_sharing_hooks *hooks = work->flat->places.items[index].flags & WH_PLACE_DISPLACED
                                        ? wh_sharing_hooks_of(work->world)
                                        : NULL;
    if (hooks && hooks->displace)
        hooks->displace(hooks->parts, index, matrix);
    wh_affine *kept = &work->flat->matrices.items[work->flat->places.items[index].matrix];
    /* A false difference only costs time. NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
    bool changed = is_new || memcmp(kept, matrix, sizeof *matrix) != 0;
    *kept = *matrix;
    return changed;
}

/* For a Shape whose geometry is measured in pixels, or that is displaced, or once was. Returns
 * whether it has moved. */
static bool scale_to_pixels(const refresh *work, uint32_t index)
{
    const wh_place *place = &work->flat->places.items[index];
    const wh_node *geometry = wh_geometry_at(place);
    const wh_geometry_hooks *hooks = geometry ? geometry->type->geometry : NULL;
    bool in_pixels = hooks && hooks->is_in_pixels && hooks->is_in_pixels(geometry);
    bool is_new = !(place->flags & WH_PLACE_IN_PIXELS);
    if (is_new &&
        (!(in_pixels || place->flags & WH_PLACE_DISPLACED) || place->flags & WH_PLACE_DEFORMABLE))
        return false;
    if (is_new && !wh_give_own_matrix(work->flat, index)) {
        wh_flat_scene_fail(work->world);
        return false;
    }
    wh_affine matrix = *wh_place_matrix(work->flat, place->parent);
    wh_camera camera = wh_camera_at(work->world, index, work->camera);
    if (in_pixels)
        matrix = wh_scaled_to_pixels(&matrix, &camera);
    return keep_matrix(work, index, &matrix, is_new);
}

static void bound_light(const refresh *work, uint32_t index)
{
    const wh_place *place = &work->flat->places.items[index];
    const wh_light *light = wh_to_light(place->node);
    const wh_affine *to_world = wh_place_matrix(work->flat, index);
    wh_box box = WH_EMPTY_BOX;
    const wh_light_hooks *kind = place->node->type->light;
    bool shines = light->on && !(place->flags & WH_PLACE_UNSEEN);
    if (shines && (kind->is_environment || wh_light_has_shadows(light) ||
                   (light->global && !kind->has_location)))
        box = wh_box_around((wh_vec3){0, 0, 0}, FLT_MAX);
    else if (shines && kind->has_location)
        box = wh_box_around(wh_map_point(to_world, wh_vec3_of(light->location)),
                            wh_light_radius(light, to_world));
    wh_index_place(work->world, index, WH_INDEX_LIGHTS, &box);
}

/* ---- Groups ---- */

/* Returns whether it has changed. */
static bool find_matrix(const refresh *work, uint32_t index, bool is_new)
{
    const wh_place *place = &work->flat->places.items[index];
    const wh_group_hooks *hooks = place->node->type->group;
    const wh_affine *parent = wh_place_matrix(work->flat, place->parent);
    wh_affine matrix = hooks->follows_camera
                           ? wh_transform_at(work->world, index, parent, work->camera)
                           : hooks->transform(place->node, parent, work->camera);
    return keep_matrix(work, index, &matrix, is_new);
}

/* Returns whether the choice has changed. */
static bool find_choice(const refresh *work, uint32_t index)
{
    wh_place *places = work->flat->places.items;
    int chosen = wh_choice_at(work->world, index, wh_place_matrix(work->flat, index), work->camera);
    bool changed = false;
    for (uint32_t child = places[index].first_child; child; child = places[child].next_sibling) {
        uint32_t flag = (int)places[child].ordinal == chosen ? 0 : WH_PLACE_UNCHOSEN;
        changed |= (places[child].flags & WH_PLACE_UNCHOSEN) != flag;
        places[child].flags = (places[child].flags & ~(uint32_t)WH_PLACE_UNCHOSEN) | flag;
    }
    return changed;
}

static void refresh_place(const refresh *work, uint32_t index, bool moved);

static void refresh_children(const refresh *work, uint32_t index, bool moved)
{
    const wh_place *places = work->flat->places.items;
    for (uint32_t child = places[index].first_child; child; child = places[child].next_sibling)
        refresh_place(work, child, moved);
}

/* `moved` if its parent's matrix has changed. What stays hidden is left until it is shown. */
static void refresh_place(const refresh *work, uint32_t index, bool moved)
{
    wh_place *places = work->flat->places.items, *place = &places[index];
    const wh_node_type *type = place->node->type;
    bool written = wh_unqueue_place(place, WH_TO_REFRESH), is_new = place->flags & WH_PLACE_NEW;
    bool hidden = places[place->parent].flags & WH_PLACE_HIDDEN ||
                  place->flags & WH_PLACE_UNCHOSEN || wh_is_switched_off(place);
    bool switched = is_new || hidden != (bool)(place->flags & WH_PLACE_HIDDEN);
    if (!switched && (hidden || !(written || moved)))
        return;
    place->flags &= ~(uint32_t)(WH_PLACE_HIDDEN | WH_PLACE_NEW);
    place->flags |= hidden ? WH_PLACE_HIDDEN : 0;
    moved |= switched;

    if (place->shape != WH_NO_INDEX) {
        wh_flat_shape *shape = &work->flat->shapes.items[place->shape];
        if (is_new)
            *shape = (wh_flat_shape){.place = index};
        if (written || switched || place->flags & WH_PLACE_IN_PIXELS)
            moved |= scale_to_pixels(work, index);
        if (((written || switched) && find_mesh(work, shape)) || moved)
            bound_shape(work, shape);
    } else if (type->light) {
        bound_light(work, index);
    } else if (type->group) {
        if (type->group->transform)
            moved = find_matrix(work, index, is_new) || switched;
        if ((type->group->choose && !hidden && find_choice(work, index)) || moved)
            refresh_children(work, index, moved);
    }
}

/* Its ancestors come first. */
static void refresh_path(const refresh *work, uint32_t index)
{
    const wh_place *place = &work->flat->places.items[index];
    if (place->parent)
        refresh_path(work, place->parent);
    if (wh_is_queued(place, WH_TO_REFRESH))
        refresh_place(work, index, false);
}

static void refresh_queued(const refresh *work)
{
    wh_flat_scene *flat = work->flat;
    wh_place *places = flat->places.items;
    wh_indices *queue = &flat->queues[WH_TO_REFRESH];
    if (places[0].flags & WH_PLACE_NEW) {
        places[0].flags &= ~(uint32_t)WH_PLACE_NEW;
        flat->matrices.items[0] = wh_flat_scene_locate(work->world, 0, work->camera);
        refresh_children(work, 0, true);
    }
    /* When much has changed, it is quicker to go through memory in order. */
    if (queue->count > flat->places.count / 16)
        for (uint32_t at = 1; at < flat->places.count; at++)
            if (wh_is_queued(&places[at], WH_TO_REFRESH) && places[at].node)
                refresh_path(work, at);
    for (size_t i = 0; i < queue->count; i++) {
        wh_place *place = &places[queue->items[i]];
        if (!place->node)
            wh_unqueue_place(place, WH_TO_REFRESH);
        else if (wh_is_queued(place, WH_TO_REFRESH))
            refresh_path(work, queue->items[i]);
    }
    queue->count = 0;
}

/* ---- What changes with no write to its own node ---- */

static bool same_eye(const wh_camera *a, const wh_camera *b)
{
    wh_vec3 u = a->position, v = b->position;
    wh_quat p = a->orientation, q = b->orientation;
    return u.x == v.x && u.y == v.y && u.z == v.z && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w && a->field_of_view == b->field_of_view && a->width == b->width &&
           a->height == b->height && a->orthographic == b->orthographic &&
           a->window[3] - a->window[1] == b->window[3] - b->window[1];
}

static void queue_all(wh_world *world, const wh_indices *places)
{
    for (size_t i = 0; i < places->count; i++)
        if (!(world->flat.places.items[places->items[i]].flags & WH_PLACE_HIDDEN))
            wh_queue_place(world, places->items[i], WH_TO_REFRESH);
}

static void follow_camera(wh_world *world, const wh_camera *camera)
{
    wh_flat_scene *flat = &world->flat;
    wh_indices levels = {0};
    wh_find_levels(world, flat->refreshed_for.position, camera->position, &levels);
    queue_all(world, &levels);
    queue_all(world, &flat->followers);
    WH_LIST_FREE(levels);
    flat->refreshed_for = *camera;
}

/* A skin follows many nodes, and watches them itself. */
static void follow_skeletons(wh_world *world)
{
    wh_flat_scene *flat = &world->flat;
    if (flat->refreshed_skeletons != flat->skeleton_layout)
        queue_all(world, &flat->deformable);
    flat->refreshed_skeletons = flat->skeleton_layout;
    for (size_t i = 0; i < flat->deformable.count; i++) {
        uint32_t index = flat->deformable.items[i];
        if (!(flat->places.items[index].flags & WH_PLACE_NEW) && wh_shape_at(flat, index)->skin)
            wh_queue_place(world, index, WH_TO_REFRESH);
    }
}

const wh_flat_scene *wh_flat_scene_refresh(wh_world *world, const wh_camera *camera)
{
    wh_flat_scene *flat = &world->flat;
    wh_flat_scene_locate_regions(world);
    bool written = flat->refreshed_at != world->scene->clock;
    bool turned = !same_eye(camera, &flat->refreshed_for);
    if (turned)
        follow_camera(world, camera);
    if (turned || written)
        queue_all(world, &flat->overlays);
    if (written)
        follow_skeletons(world);
    if (!written && flat->queues[WH_TO_REFRESH].count == 0 && flat->laid_out)
        return flat;

    flat->revision++;
    flat->refreshed_at = world->scene->clock;
    if (WH_RESERVE(flat->matrices, flat->matrix_pool.count) &&
        WH_RESERVE(flat->shapes, flat->shape_pool.count))
        refresh_queued(&(refresh){world, flat, camera});
    else
        wh_flat_scene_fail(world);

    if (!flat->laid_out) {
        wh_flat_scene_clear(flat);
    } else if (flat->primitives > world->rules.limits.of[WHIRL_LIMIT_TRIANGLES]) {
        wh_over_limit(&world->diag, (wh_span){.source = world->scope->source}, &world->rules.limits,
                      WHIRL_LIMIT_TRIANGLES);
        wh_flat_scene_give_up(world);
    }
    return flat;
}
