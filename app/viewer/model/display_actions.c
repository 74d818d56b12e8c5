#include "viewer/model/display_actions.h"

#include "viewer/model/display.h"

#define DISPLAY_SWITCH(toggle, test, member)           \
    void toggle(wh_viewer *viewer)                     \
    {                                                  \
        whirl_display display = wh_display_of(viewer); \
        display.member ^= true;                        \
        wh_set_display(viewer, &display);              \
    }                                                  \
    bool test(const wh_viewer *viewer)                 \
    {                                                  \
        return wh_display_of(viewer).member;           \
    }

DISPLAY_SWITCH(wh_toggle_orthographic, wh_is_orthographic, orthographic)
DISPLAY_SWITCH(wh_toggle_grid, wh_shows_grid, grid)
DISPLAY_SWITCH(wh_toggle_edges, wh_shows_edges, edges)
DISPLAY_SWITCH(wh_toggle_occlusion, wh_shows_occlusion, ambient_occlusion)

bool wh_has_studio_light(const wh_viewer *viewer)
{
    return wh_display_of(viewer).studio_light;
}

void wh_toggle_studio_light(wh_viewer *viewer)
{
    whirl_display display = wh_display_of(viewer);
    display.studio_light ^= true;
    wh_set_display(viewer, &display);
    viewer->chose_studio_light = true;
}

#define STANDARD_VIEW(name)                     \
    void wh_view_from_##name(wh_viewer *viewer) \
    {                                           \
        wh_view_from(viewer, #name);            \
    }

STANDARD_VIEW(front)
STANDARD_VIEW(back)
STANDARD_VIEW(left)
STANDARD_VIEW(right)
STANDARD_VIEW(top)
STANDARD_VIEW(bottom)
STANDARD_VIEW(iso)

/* The model then stands upright, as it does from no view that was level before. */
void wh_toggle_up_axis(wh_viewer *viewer)
{
    whirl_display display = wh_display_of(viewer);
    display.up = display.up == WHIRL_UP_Z ? WHIRL_UP_Y : WHIRL_UP_Z;
    wh_set_display(viewer, &display);
    wh_view_from_iso(viewer);
}

void wh_toggle_grey(wh_viewer *viewer)
{
    viewer->wants_grey = !wh_has_grey_background(viewer);
    viewer->chose_grey = viewer->picture_stale = true;
}

void wh_toggle_gizmo(wh_viewer *viewer)
{
    viewer->overlay.hides_gizmo ^= true;
}
