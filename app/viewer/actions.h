/* actions.h - the viewer's commands, and the keys that give them. */
#ifndef WH_VIEWER_ACTIONS_H
#define WH_VIEWER_ACTIONS_H

#include "viewer/viewer.h"

/* In the order of the key sheet and the menus. */
extern const wh_shortcut wh_shortcuts[];
extern const size_t wh_shortcut_count;

void wh_toggle_pause(wh_viewer *viewer);

#endif
