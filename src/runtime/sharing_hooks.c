/* sharing_hooks.c - see sharing_hooks.h. */
#include "runtime/sharing_hooks.h"

#include "runtime/flat_scene/upkeep.h"

static void *create(wh_world *world)
{
    (void)world;
    return calloc(1, sizeof(wh_sharing_hooks));
}

const wh_service_kind wh_sharing_service = {.create = create, .destroy = free};

void wh_displace(wh_world *world, uint32_t place)
{
    world->flat.places.items[place].flags |= WH_PLACE_DISPLACED;
    wh_queue_place(world, place, WH_TO_REFRESH);
    wh_world_redraw(world);
}

void wh_world_redraw(wh_world *world)
{
    world->redraws++;
}

bool wh_world_set_description(wh_world *world, wh_slice text)
{
    return wh_string_set(&world->description, text);
}
