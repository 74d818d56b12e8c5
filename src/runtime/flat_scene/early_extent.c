/* early_extent.c - the extent of a model that has just been read, from its points alone. Its meshes
 * would take longer than reading it, and a run that draws nothing never needs them. */
#include "runtime/flat_scene/upkeep.h"
#include "runtime/mesh_cache.h"
#include "runtime/roles/shape.h"

typedef struct {
    wh_world *world;
    const wh_camera *camera;
    wh_map seen;           /* by a geometry node's slot: 1 more than its index in `kept`, or 0 */
    WH_LIST(wh_mesh) kept; /* the points of those that may come again */
    size_t meshed_indices;
    wh_box box;
} survey;

static void add_points(wh_box *box, const wh_mesh *mesh, const wh_affine *of_place)
{
    wh_affine to_world = wh_mesh_matrix(mesh, of_place);
    wh_box bounds = wh_map_box(&to_world, &mesh->bounds);
    if (wh_box_holds(box, &bounds))
        return;
    if (wh_keeps_axes(&to_world))
        wh_box_add_box(box, &bounds);
    else
        for (size_t i = 0; i < mesh->vertex_count; i++)
            wh_box_add_point(box, wh_map_point(&to_world, wh_vec3_of(&mesh->positions[3 * i])));
}

static bool may_come_again(const wh_flat_scene *flat, const wh_place *place,
                           const wh_node *geometry)
{
    uint32_t first = wh_first_dependency(flat, place->node->slot);
    return geometry->name.chars || flat->dependencies.items[first].next;
}

/* False leaves the world to the flat scene, which knows skins and text, and keeps the limits. */
static bool add_shape(survey *work, const wh_place *place, const wh_affine *of_place)
{
    enum { MOST_MESHED_INDICES = 1 << 20 };
    wh_node *geometry = wh_geometry_at(place);
    if (!geometry || wh_is_marked_out(&work->world->flat, place))
        return true;
    if (place->flags & WH_PLACE_DEFORMABLE)
        return false;
    wh_mesh points = {0};
    size_t kept = 0;
    if (!wh_map_get_index(&work->seen, WH_KEY(geometry->slot), &kept) &&
        wh_map_set_index(&work->seen, WH_KEY(geometry->slot), 0) &&
        wh_points_of_mesh(work->world, geometry, &points)) {
        add_points(&work->box, &points, of_place);
        if (may_come_again(&work->world->flat, place, geometry) && WH_PUSH(work->kept, points))
            return wh_map_set_index(&work->seen, WH_KEY(geometry->slot), work->kept.count);
        wh_mesh_clear(&points);
        return true;
    }
    const wh_mesh *mesh = kept ? &work->kept.items[kept - 1] : wh_mesh_of(work->world, geometry);
    if (!mesh)
        return work->world->diag.status == WHIRL_OK;
    work->meshed_indices += kept ? mesh->vertex_count : mesh->index_count;
    if (mesh->target || mesh->lettering || work->meshed_indices > MOST_MESHED_INDICES)
        return false;
    add_points(&work->box, mesh, of_place);
    return true;
}

/* `matrix` is that of the group's children. */
static bool add_children(survey *work, uint32_t group, const wh_affine *matrix)
{
    const wh_place *places = work->world->flat.places.items;
    const wh_group_hooks *own = wh_group_hooks_at(&places[group]);
    bool chooses = own && own->choose;
    int chosen = chooses ? own->choose(places[group].node, matrix, work->camera) : 0;
    for (uint32_t child = places[group].first_child; child; child = places[child].next_sibling) {
        const wh_place *place = &places[child];
        if ((chooses && (int)place->ordinal != chosen) || wh_is_switched_off(place) ||
            place->flags & (WH_PLACE_PROXY | WH_PLACE_HEADS_UP))
            continue;
        const wh_group_hooks *hooks = wh_group_hooks_at(place);
        wh_affine inner = hooks && hooks->transform
                              ? hooks->transform(place->node, matrix, work->camera)
                              : *matrix;
        if (!(place->shape != WH_NO_INDEX ? add_shape(work, place, matrix)
                                          : add_children(work, child, &inner)))
            return false;
    }
    return true;
}

wh_box wh_flat_scene_early_extent(wh_world *world, const wh_camera *camera)
{
    survey work = {world, camera, .box = WH_EMPTY_BOX};
    wh_flat_scene_layout(world);
    wh_affine root = wh_flat_scene_locate(world, 0, camera);
    bool whole = add_children(&work, 0, &root);
    wh_map_free(&work.seen);
    for (size_t i = 0; i < work.kept.count; i++)
        wh_mesh_clear(&work.kept.items[i]);
    WH_LIST_FREE(work.kept);
    return whole ? work.box : wh_flat_scene_extent(world, camera);
}
