/* received_world.h - the world of a joiner who has no copy: it is downloaded before it is loaded.
 *
 * That takes a connection of its own, so that none waits while the world loads. */
#ifndef WH_SHARE_FILES_RECEIVED_WORLD_H
#define WH_SHARE_FILES_RECEIVED_WORLD_H

#include "io/supplier.h"
#include "share/files/download.h"
#include "share/net/call.h"

/* It must not move while it is open. */
typedef struct {
    wh_supplier supplier;
    char site[320];
    wh_invitation invitation;
    wh_download download;
    void (*notice)(void *user, const char *text);
    void *user;
    wh_call call;
    wh_reason failure;
    atomic_bool is_busy; /* a window may begin a load before the one that it has cancelled ends */
} wh_received_world;

/* Sets `options` to load from it, by its supplier's URL. `notice` gets warnings. */
void wh_received_world_open(wh_received_world *world, const wh_invitation *invitation,
                            whirl_options *options, void (*notice)(void *user, const char *text),
                            void *user);
void wh_received_world_close(wh_received_world *world);

#endif
