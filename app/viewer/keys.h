/* keys.h - whether a key is a command's or the world's, and running the command. */
#ifndef WH_VIEWER_KEYS_H
#define WH_VIEWER_KEYS_H

#include "viewer/viewer.h"

/* Whether the key of one of the viewer's commands is the mode's. */
bool wh_mode_has_key(const wh_mode *mode, const wh_shortcut *command);

/* True if the event was a key of the mode's or the viewer's. */
bool wh_run_shortcut(wh_viewer *viewer, const wh_gui_event *event);

void wh_give_keys_to_world(wh_viewer *viewer);
void wh_take_keys_back(wh_viewer *viewer);
/* Gives a world the keys when it enables a key sensor, and takes them back when it has none. */
void wh_follow_key_sensors(wh_viewer *viewer);
/* For another world. */
void wh_reset_keys(wh_viewer *viewer);

#endif
