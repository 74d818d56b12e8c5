#include "render/list/cartoons.h"

#include "runtime/cartoon/overlay.h"
#include "runtime/private.h"
#include "runtime/sharing_hooks.h"

wh_cartoon_subtree *wh_cartoon_around(const wh_cartoons *cartoons, const wh_flat_scene *flat,
                                      uint32_t place)
{
    wh_cartoon_subtree *subtrees = cartoons->subtrees.items;
    size_t low = 0, high = cartoons->subtrees.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (flat->places.items[subtrees[middle].place].order > flat->places.items[place].order)
            high = middle;
        else
            low = middle + 1;
    }
    while (low > 0 && !wh_is_within(flat, place, subtrees[low - 1].place))
        low = subtrees[low - 1].outer;
    return low > 0 ? &subtrees[low - 1] : NULL;
}

wh_affine wh_drawn_matrix(const wh_cartoons *cartoons, const wh_flat_scene *flat, uint32_t place)
{
    const wh_affine *laid_out = wh_place_matrix(flat, place);
    const wh_cartoon_subtree *subtree = wh_cartoon_around(cartoons, flat, place);
    return subtree && subtree->warped ? wh_affine_mul(&subtree->warp, laid_out) : *laid_out;
}

wh_affine wh_drawn_mesh_matrix(const wh_cartoons *cartoons, const wh_flat_scene *flat,
                               const wh_flat_shape *shape)
{
    wh_affine of_place = wh_drawn_matrix(cartoons, flat, shape->place);
    return wh_mesh_matrix(shape->mesh, &of_place);
}

static bool add_subtree(wh_cartoons *cartoons, const wh_world *world, const wh_sharing_hooks *hooks,
                        uint32_t index)
{
    const wh_place *place = &world->flat.places.items[index];
    const wh_mover *overlaid = wh_overlay_mover(world, place->node);
    const wh_group_hooks *group = place->node->type->group;
    const wh_mover *mover =
        overlaid || !group || !group->mover ? overlaid : group->mover(place->node);
    wh_affine warp;
    const wh_mover *carried =
        !mover && hooks && hooks->mover ? hooks->mover(hooks->parts, index, &warp) : NULL;
    mover = carried ? carried : mover;
    if (!mover || place->flags & WH_PLACE_UNSEEN)
        return true;
    const wh_cartoon_subtree *outer = wh_cartoon_around(cartoons, &world->flat, index);
    wh_cartoon_subtree subtree = {.mover = mover,
                                  .place = index,
                                  .outer =
                                      outer ? (uint32_t)(outer - cartoons->subtrees.items) + 1 : 0,
                                  .warped = outer && outer->warped,
                                  .warp = outer ? outer->warp : WH_IDENTITY,
                                  .parent = wh_drawn_matrix(cartoons, &world->flat, place->parent)};
    if (carried) {
        subtree.parent = subtree.warp;
        subtree.warp = wh_affine_mul(&subtree.parent, &warp);
        subtree.warped = true;
    }
    wh_affine from_world;
    if (overlaid && wh_affine_invert(wh_place_matrix(&world->flat, index), &from_world)) {
        wh_affine shown = wh_mover_frame(mover, wh_to_transform(place->node), &subtree.parent);
        subtree.warp = wh_affine_mul(&shown, &from_world);
        subtree.warped = true;
    }
    return WH_PUSH(cartoons->subtrees, subtree);
}

bool wh_cartoons_find(wh_cartoons *cartoons, const wh_world *world)
{
    cartoons->subtrees.count = cartoons->blurs_used = 0;
    if (!wh_cartoons_are_moving(world))
        return true;
    const wh_sharing_hooks *hooks = wh_sharing_hooks_of(world);
    WH_EACH_PLACE_BELOW (at, &world->flat, 0)
        if ((hooks || world->flat.places.items[at].node->type->group) &&
            !add_subtree(cartoons, world, hooks, at))
            return false;
    return true;
}

void wh_cartoons_free(wh_cartoons *cartoons)
{
    for (size_t i = 0; i < cartoons->blurs.count; i++)
        wh_mesh_clear(&cartoons->blurs.items[i]);
    WH_LIST_FREE(cartoons->blurs);
    WH_LIST_FREE(cartoons->subtrees);
}
