#include "api/view_options.h"

#include "api/internal.h"
#include "base/number.h"
#include "runtime/clips.h"
#include "runtime/places.h"
#include "runtime/roles/appearance.h"
#include "runtime/roles/shape.h"

static bool is_automatic(const wh_view_options *options)
{
    return options->view && strcmp(options->view, "auto") == 0;
}

static bool read_section(const char *text, whirl_display *display)
{
    int axis = wh_lower(text[0]) - 'x';
    if (axis < 0 || axis > 2 || text[1] != '=')
        return false;
    for (int i = 0; i < 3; i++)
        display->section_plane[i] = i == axis;
    display->section = true;
    return wh_parse_double(text + 2, &display->section_plane[3]);
}

static bool read_options(const wh_view_options *options, whirl_display *display,
                         whirl_direction *from, wh_reason *reason)
{
    if (options->view &&
        !whirl_direction_named(is_automatic(options) ? "iso" : options->view, from))
        return wh_fail(reason,
                       "--view takes front, back, left, right, top, bottom, iso, auto, or "
                       "AZIMUTH,ELEVATION in degrees, not %s",
                       options->view);
    if (options->section && !read_section(options->section, display))
        return wh_fail(reason, "--section takes x, y or z and a value, such as y=0.5, not %s",
                       options->section);
    if (options->up && wh_slice_like(wh_slice_of(options->up), "y"))
        display->up = WHIRL_UP_Y;
    else if (options->up && wh_slice_like(wh_slice_of(options->up), "z"))
        display->up = WHIRL_UP_Z;
    else if (options->up)
        return wh_fail(reason, "--up takes y or z, not %s", options->up);
    display->orthographic |= options->ortho;
    display->grid |= options->grid;
    display->edges |= options->edges;
    display->ambient_occlusion |= options->ambient_occlusion;
    return true;
}

bool wh_view_options_check(const wh_view_options *options, wh_reason *reason)
{
    return read_options(options, &(whirl_display){0}, &(whirl_direction){0}, reason);
}

static whirl_status mark_parts(wh_world *core, const wh_words *names, whirl_mark mark)
{
    for (size_t i = 0; i < names->count; i++) {
        const wh_flat_scene *flat = wh_flat_scene_layout(core);
        uint32_t at = wh_next_named_place(flat, 0, 0, names->items[i]);
        if (!at)
            return wh_refuse_place_name(core, 0, names->items[i]);
        for (; at; at = wh_next_named_place(flat, 0, at, names->items[i]))
            wh_mark_place(core, at, mark, true);
    }
    return WHIRL_OK;
}

/* From such a direction the plain headlight may give two faces of a box the same shade. */
static bool is_oblique(whirl_direction from)
{
    return fabs(sin(2 * from.azimuth) * cos(from.elevation)) + fabs(sin(2 * from.elevation)) > 1e-6;
}

/* With no material or texture anywhere, a world would be a white silhouette. */
static bool lacks_materials(wh_world *core)
{
    const wh_flat_scene *flat = wh_flat_scene_layout(core);
    WH_EACH_SHAPE (shape, flat, 0) {
        const wh_appearance *look =
            wh_as_appearance(wh_to_shape(flat->places.items[shape->place].node)->appearance);
        if (look && (look->material || look->texture))
            return false;
    }
    return true;
}

whirl_status wh_view_options_apply(whirl_world *world, const wh_view_options *options)
{
    wh_world *core = world->core;
    whirl_display display = *wh_world_display(core);
    whirl_direction from = {0};
    wh_reason reason;
    if (!read_options(options, &display, &from, &reason))
        return wh_refuse(wh_world_diag(core), WHIRL_ERROR_ARGUMENT, "%s", reason.text);
    bool running = wh_world_is_running(core);
    bool keeps_viewpoint = is_automatic(options) && wh_bound(core, WH_BIND_VIEWPOINT);
    display.size = sizeof display;
    display.studio_light |= running && (keeps_viewpoint ? lacks_materials(core) : is_oblique(from));
    whirl_status status = whirl_world_set_display(world, &display);
    if (status == WHIRL_OK && options->clip && !wh_is_chosen_clip(core, options->clip))
        status = wh_play_clip(core, options->clip);
    if (!running)
        return status == WHIRL_ERROR_NOT_FOUND ? WHIRL_OK : status;
    if (status == WHIRL_OK)
        status = mark_parts(core, &options->only, WHIRL_MARK_ISOLATED);
    if (status == WHIRL_OK)
        status = mark_parts(core, &options->hide, WHIRL_MARK_HIDDEN);
    if (status != WHIRL_OK || !options->view)
        return status;
    return keeps_viewpoint ? whirl_world_gesture(world, WHIRL_GESTURE_FIT, 0, 0, 0)
                           : whirl_world_frame(world, 0, &from, 0);
}
