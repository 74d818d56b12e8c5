#include "viewer/camera_actions.h"

#include "viewer/viewpoints.h"

double wh_flight_seconds(const wh_viewer *viewer)
{
    return viewer->clock.paused ? 0 : 0.8;
}

void wh_fly_to(wh_viewer *viewer, whirl_node viewpoint)
{
    whirl_world_go_to(viewer->world, viewpoint, wh_flight_seconds(viewer));
    viewer->following.user_acted = viewer->step_wanted = true;
}

void wh_view_all(wh_viewer *viewer)
{
    whirl_world_gesture(viewer->world, WHIRL_GESTURE_FIT, wh_flight_seconds(viewer), 0, 0);
    viewer->step_wanted = true;
}

/* That of a Viewpoint with no fields. */
void wh_view_default(wh_viewer *viewer)
{
    whirl_world_set_pose(viewer->world, &(whirl_pose){{0, 0, 10}, {0, 0, 1, 0}});
    viewer->step_wanted = true;
}

void wh_go_to_viewpoint(wh_viewer *viewer, whirl_node viewpoint)
{
    if (!viewpoint) {
        wh_viewer_tell(viewer, "There is no such viewpoint");
        return;
    }
    wh_viewer_tell(viewer, wh_viewpoint_caption(viewer->world, viewpoint));
    wh_fly_to(viewer, viewpoint);
}

void wh_next_viewpoint(wh_viewer *viewer)
{
    wh_go_to_viewpoint(viewer, wh_viewpoint_beside(viewer->world, 1));
}

void wh_previous_viewpoint(wh_viewer *viewer)
{
    wh_go_to_viewpoint(viewer, wh_viewpoint_beside(viewer->world, -1));
}

void wh_return_to_viewpoint(wh_viewer *viewer)
{
    wh_fly_to(viewer, wh_view_of(viewer->world).viewpoint);
}

const char *wh_navigation_caption(whirl_navigation navigation)
{
    static const char *const captions[] = {[WHIRL_NAVIGATE_NONE] = "Fixed",
                                           [WHIRL_NAVIGATE_EXAMINE] = "Examine",
                                           [WHIRL_NAVIGATE_WALK] = "Walk",
                                           [WHIRL_NAVIGATE_FLY] = "Fly"};
    return navigation < WH_COUNT(captions) ? captions[navigation] : "";
}

void wh_next_navigation(wh_viewer *viewer)
{
    whirl_navigation next = wh_view_of(viewer->world).navigation % WHIRL_NAVIGATE_FLY + 1;
    whirl_world_set_navigation(viewer->world, next);
    viewer->chose_navigation = viewer->step_wanted = true;
    wh_viewer_tell(viewer, wh_navigation_caption(next));
}
