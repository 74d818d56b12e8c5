#include "runtime/cartoon/overlay.h"

#include "runtime/private.h"

#define FADE_SECONDS 0.15

typedef struct {
    whirl_node node;
    uint32_t slot;
    bool wanted;
    double strength; /* the last that was above 0 */
    double weight;   /* falls from 1 to 0 once it is not wanted */
    wh_mover mover;
} watch;

struct overlay_state {
    WH_LIST(watch) watches;
    wh_indices by_slot; /* a watch's index plus one */
    uint64_t moved_in;  /* the last frame with a cartoon effect, plus one */
};

static const wh_service_kind service;

static void *create(wh_world *world)
{
    (void)world;
    return calloc(1, sizeof(struct overlay_state));
}

static void destroy(void *state)
{
    struct overlay_state *self = state;
    for (size_t i = 0; i < self->watches.count; i++)
        free(self->watches.items[i].mover.filter);
    WH_LIST_FREE(self->watches);
    WH_LIST_FREE(self->by_slot);
    free(self);
}

static watch *find(const wh_world *world, const wh_node *node)
{
    const struct overlay_state *self = wh_world_find_service(world, &service);
    uint32_t number =
        self && node->slot < self->by_slot.count ? self->by_slot.items[node->slot] : 0;
    watch *found = number ? &self->watches.items[number - 1] : NULL;
    return found && found->node == wh_handle_of(world->scene, node) ? found : NULL;
}

/* A hand moves a thing by about its size in a second, at which a Cartoon's effects hardly show. So
 * the slower it goes, the more they are exaggerated. */
wh_cartoon_settings wh_overlay_settings(wh_mover *mover, double strength, double weight)
{
    const wh_cartoon_filter *filter = mover->filter;
    double speed = filter ? wh_length(filter->state.velocity) / filter->size : 0;
    double vigour = filter ? filter->state.vigour : 0, shown = strength * weight;
    mover->blur = (wh_blur){.style = WH_BLUR_TAPERED,
                            .contour = WH_CONTOUR_SPHERE,
                            .color = {1, 1, 1},
                            .tint = 0.4F,
                            .opacity = (float)fmin(2 * shown, 1)};
    return (wh_cartoon_settings){.stretch = shown * (1 + 16 / (1 + speed)),
                                 .squash = shown * (1 + 4 / (1 + speed)),
                                 .anticipation = strength,
                                 .follow_through = strength * (1 + 10 / (1 + vigour)),
                                 .max_lag = 0.2,
                                 .trail = 0.8 * sqrt(strength)};
}

/* Returns whether it is still to be watched. */
static bool follow(watch *self, wh_world *world)
{
    const wh_transform *transform = wh_as_transform(wh_node_of(world->scene, self->node));
    if (!transform)
        return false;
    double change = world->interval / FADE_SECONDS;
    self->weight = wh_clamp(self->weight + (self->wanted ? change : -change), 0, 1);
    if (!self->wanted && (self->weight == 0 || !self->mover.filter))
        return false;
    wh_mover *mover = &self->mover;
    wh_cartoon_settings settings = wh_overlay_settings(mover, self->strength, self->weight);
    if (!wh_mover_update(mover, world, transform, &settings))
        return false;
    wh_vec3 raw = wh_vec3_of(transform->translation);
    if (mover->filter && self->weight < 1 && wh_vec3_is_finite(raw))
        mover->position = wh_mix(raw, mover->position, self->weight);
    return true;
}

static void after_events(void *state, wh_world *world)
{
    struct overlay_state *self = state;
    size_t kept = 0;
    for (size_t i = 0; i < self->watches.count; i++) {
        watch *own = &self->watches.items[i];
        bool moved = own->mover.filter != NULL, stays = follow(own, world);
        world->redraws += moved || own->mover.filter;
        self->by_slot.items[own->slot] = stays ? (uint32_t)kept + 1 : 0;
        if (!stays) {
            free(own->mover.filter);
            continue;
        }
        if (own->mover.filter) {
            world->next_tick = world->now;
            self->moved_in = world->frame + 1;
        }
        self->watches.items[kept++] = *own;
    }
    self->watches.count = kept;
}

static const wh_service_kind service = {
    .create = create, .destroy = destroy, .after_events = after_events};

static bool add_watch(wh_world *world, const wh_transform *transform, double strength)
{
    const wh_node *node = &transform->group.bounded.node;
    struct overlay_state *self = wh_world_service(world, &service);
    watch added = {.node = wh_handle_of(world->scene, node),
                   .slot = node->slot,
                   .wanted = true,
                   .strength = strength,
                   .weight = 1};
    wh_mover_place(&added.mover, transform);
    if (!self || !WH_EXTEND(self->by_slot, (size_t)node->slot + 1) ||
        !WH_PUSH(self->watches, added))
        return false;
    self->by_slot.items[node->slot] = (uint32_t)self->watches.count;
    return true;
}

bool wh_cartoon_watch(wh_world *world, wh_node *transform, float strength)
{
    const wh_node *node = wh_in_role(transform, WH_ROLE_TRANSFORM);
    if (!node)
        return true;
    watch *known = find(world, node);
    if (!known)
        return !(strength > 0) || add_watch(world, wh_to_transform(node), strength) ||
               wh_out_of_memory(&world->diag);
    known->wanted = strength > 0;
    if (known->wanted)
        known->strength = strength;
    return true;
}

const wh_mover *wh_overlay_mover(const wh_world *world, const wh_node *node)
{
    const watch *found = find(world, node);
    return found && found->mover.filter ? &found->mover : NULL;
}

void wh_cartoons_note_motion(wh_world *world)
{
    struct overlay_state *self = wh_world_service(world, &service);
    if (self)
        self->moved_in = world->frame + 1;
}

bool wh_cartoons_are_moving(const wh_world *world)
{
    const struct overlay_state *self = wh_world_find_service(world, &service);
    return self && self->moved_in == world->frame + 1;
}
