/* camera_actions.h - the commands that move the camera, or choose how it moves. They need a world.
 */
#ifndef WH_VIEWER_CAMERA_ACTIONS_H
#define WH_VIEWER_CAMERA_ACTIONS_H

#include "viewer/viewer.h"

void wh_fly_to(wh_viewer *viewer, whirl_node viewpoint);
/* The same, with a toast that names it, or says that there is none. */
void wh_go_to_viewpoint(wh_viewer *viewer, whirl_node viewpoint);
void wh_next_viewpoint(wh_viewer *viewer);
void wh_previous_viewpoint(wh_viewer *viewer);
void wh_return_to_viewpoint(wh_viewer *viewer);
void wh_view_all(wh_viewer *viewer);
void wh_view_default(wh_viewer *viewer);
void wh_next_navigation(wh_viewer *viewer);

/* Of a flight to another view; 0 while no time passes. */
double wh_flight_seconds(const wh_viewer *viewer);
const char *wh_navigation_caption(whirl_navigation navigation);

#endif
