/* display_actions.h - the display's switches and the standard views, as commands. */
#ifndef WH_VIEWER_MODEL_DISPLAY_ACTIONS_H
#define WH_VIEWER_MODEL_DISPLAY_ACTIONS_H

#include "viewer/viewer.h"

void wh_toggle_orthographic(wh_viewer *viewer);
void wh_toggle_grid(wh_viewer *viewer);
void wh_toggle_edges(wh_viewer *viewer);
void wh_toggle_occlusion(wh_viewer *viewer);
void wh_toggle_studio_light(wh_viewer *viewer);
void wh_toggle_up_axis(wh_viewer *viewer);
void wh_toggle_grey(wh_viewer *viewer);
void wh_toggle_gizmo(wh_viewer *viewer);

bool wh_is_orthographic(const wh_viewer *viewer);
bool wh_shows_grid(const wh_viewer *viewer);
bool wh_shows_edges(const wh_viewer *viewer);
bool wh_shows_occlusion(const wh_viewer *viewer);
bool wh_has_studio_light(const wh_viewer *viewer);

void wh_view_from_front(wh_viewer *viewer);
void wh_view_from_back(wh_viewer *viewer);
void wh_view_from_left(wh_viewer *viewer);
void wh_view_from_right(wh_viewer *viewer);
void wh_view_from_top(wh_viewer *viewer);
void wh_view_from_bottom(wh_viewer *viewer);
void wh_view_from_iso(wh_viewer *viewer);

#endif
