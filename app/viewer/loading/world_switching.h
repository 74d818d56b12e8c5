/* world_switching.h - takes the viewer from world to world: opening, reloading, links and history.
 */
#ifndef WH_VIEWER_LOADING_WORLD_SWITCHING_H
#define WH_VIEWER_LOADING_WORLD_SWITCHING_H

#include "viewer/viewer.h"

void wh_world_switching_load(wh_viewer *viewer, const wh_world_address *address,
                             wh_switch_kind kind);
/* A path or URL that the user chose. */
void wh_world_switching_open(wh_viewer *viewer, const char *url);
void wh_world_switching_reload(wh_viewer *viewer);
void wh_world_switching_through_history(wh_viewer *viewer, int offset);
void wh_world_switching_cancel(wh_viewer *viewer);

/* In each turn of the loop: acts on finished loads, saved files and clicked links. */
void wh_world_switching_update(wh_viewer *viewer);
void wh_world_switching_end(wh_viewer *viewer);

/* The last part of a path or URL. */
const char *wh_short_name(const char *url);
/* Of the world that is shown; it holds no slash. */
const char *wh_name_on_show(const wh_viewer *viewer);

#endif
