/* preview_mode.c - see preview_mode.h. */
#include "motion/window/preview_mode.h"

#include "api/internal.h"
#include "motion/library/contact_sheet.h"
#include "viewer/viewpoints.h"

static void frame(wh_preview_follower *self, wh_viewer *viewer)
{
    const double room = 1.25, three_quarters = 0.7;
    whirl_world_set_navigation(viewer->world, WHIRL_NAVIGATE_EXAMINE);
    double reach = room * self->radius / (1 - self->covered);
    wh_look_at_sphere(viewer->world, wh_sub(self->center, wh_scale(WH_UP, reach * self->covered)),
                      reach, three_quarters);
    wh_world_hold(viewer->world->core);
    self->framed = true;
}

void wh_follow(wh_preview_follower *follower, wh_viewer *viewer)
{
    const double slack = 0.2; /* in radii, so that swinging limbs do not shake the eye */
    wh_vec3 center;
    double radius;
    if (!wh_bounding_sphere(viewer->world, &center, &radius))
        return;
    if (!follower->framed) {
        *follower = (wh_preview_follower){false, center, radius, follower->covered};
        frame(follower, viewer);
    }
    wh_vec3 drift = wh_sub(center, follower->center);
    double excess = wh_length(drift) - slack * follower->radius;
    if (excess <= 1e-3 * follower->radius)
        return;
    wh_vec3 move = wh_scale(wh_normalize(drift), excess);
    whirl_pose pose = wh_view_of(viewer->world).pose;
    pose.position[0] += move.x;
    pose.position[1] += move.y;
    pose.position[2] += move.z;
    follower->center = wh_add(follower->center, move);
    whirl_world_set_pose(viewer->world, &pose);
    wh_world_hold(viewer->world->core);
}

static void draw_marks(wh_viewer *viewer)
{
    wh_use_preview_background(&viewer->draw);
    wh_follow(viewer->settings.mode_state, viewer);
}

const wh_mode wh_preview_mode = {
    .name = "Previewing", .keeps_world = true, .draw_marks = draw_marks};
