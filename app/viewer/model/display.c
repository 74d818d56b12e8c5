#include "viewer/model/display.h"

#include "viewer/camera_actions.h"

bool wh_may_display(const wh_viewer *viewer)
{
    return viewer->world && !viewer->mode->shows_plainly;
}

whirl_display wh_display_of(const wh_viewer *viewer)
{
    whirl_display display = {.size = sizeof display};
    if (viewer->world)
        whirl_world_display(viewer->world, &display);
    return display;
}

void wh_set_display(wh_viewer *viewer, const whirl_display *display)
{
    if (whirl_world_set_display(viewer->world, display) != WHIRL_OK)
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "%s", whirl_world_error(viewer->world));
    viewer->picture_stale = true;
}

bool wh_has_grey_background(const wh_viewer *viewer)
{
    whirl_display display = wh_display_of(viewer);
    if (viewer->chose_grey || !viewer->world)
        return viewer->wants_grey;
    return !wh_bound(viewer->world->core, WH_BIND_BACKGROUND) &&
           (display.grid || display.edges || display.ambient_occlusion || display.studio_light ||
            display.section);
}

void wh_frame_place(wh_viewer *viewer, whirl_place place, const char *from)
{
    whirl_direction direction;
    double min[3], max[3];
    if (!whirl_place_bounds(viewer->world, place, min, max))
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "That shows nothing to frame");
    else
        whirl_world_frame(viewer->world, place,
                          from && whirl_direction_named(from, &direction) ? &direction : NULL,
                          wh_flight_seconds(viewer) / 2);
    viewer->step_wanted = true;
}

void wh_view_from(wh_viewer *viewer, const char *from)
{
    whirl_display display = wh_display_of(viewer);
    /* From there the plain headlight gives all three faces of a box one shade. */
    display.studio_light |= strcmp(from, "iso") == 0;
    wh_set_display(viewer, &display);
    double min[3], max[3];
    whirl_place selected = viewer->inspector.place;
    wh_frame_place(viewer, whirl_place_bounds(viewer->world, selected, min, max) ? selected : 0,
                   from);
}

const wh_camera *wh_shown_camera(const wh_viewer *viewer)
{
    return viewer->eye ? viewer->eye : wh_world_camera(viewer->world->core);
}

wh_number_text wh_format_measure(double value, double whole)
{
    double scale = whole > 0 ? whole : fabs(value);
    if (!(scale > 1e-300) || !isfinite(scale))
        return wh_format_double(value);
    double power = floor(log10(scale)) - 5, unit = pow(10, fabs(power));
    return wh_format_double((power < 0 ? round(value * unit) / unit : round(value / unit) * unit) +
                            0.0);
}

wh_rgba wh_axis_color(int axis)
{
    static const wh_rgba colors[] = {0xF0645EFF, 0x7CC95BFF, 0x5C9DF5FF};
    return colors[axis];
}
