/* sharing_hooks.h - what a shared session changes in a world without writing to its nodes. */
#ifndef WH_RUNTIME_SHARING_HOOKS_H
#define WH_RUNTIME_SHARING_HOOKS_H

#include "runtime/world.h"

struct wh_mover;

/* Each may be NULL. */
typedef struct {
    /* Changes the matrix that a refresh has found for a place given to wh_displace(). */
    void (*displace)(void *parts, uint32_t place, wh_affine *matrix);
    /* The cartoon effects of a place, or NULL. `warp` and the mover's path are in world
     * coordinates. It is asked in a frame that has had wh_cartoons_note_motion(). */
    const struct wh_mover *(*mover)(void *parts, uint32_t place, wh_affine *warp);
    bool (*has_moved_parts)(const void *parts);
    void *parts;
    /* Whether the text of a Browser.setDescription is for this user. */
    bool (*describes)(void *host, const char *text);
    void *host;
    /* Adds to the active layer of a wh_draw_list. False if memory ran out. */
    bool (*draw)(void *window, void *list);
    void *window;
} wh_sharing_hooks;

/* The service whose state they are. */
extern const wh_service_kind wh_sharing_service;

/* NULL unless the world is, or was, shared. */
static inline wh_sharing_hooks *wh_sharing_hooks_of(const wh_world *world)
{
    return wh_world_find_service(world, &wh_sharing_service);
}

/* Has the next refresh, and all later ones, pass the matrix of a Shape, or of a group that
 * transforms, through `displace`. Call it again when the result would differ. What is located
 * along its path, as viewpoints, sounds and the regions of sensors are, stays where it was. */
void wh_displace(wh_world *world, uint32_t place);
/* The picture has changed, though no node has. */
void wh_world_redraw(wh_world *world);
/* False if memory ran out. */
bool wh_world_set_description(wh_world *world, wh_slice text);

#endif
