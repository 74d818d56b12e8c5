/* comparison.c - another version of the shot, on the same timeline and through the same camera. It
 * has a world of its own, whose picture is laid on the canvas. */
#include "render/renderer.h"
#include "review/clip_choice.h"
#include "review/picture.h"
#include "review/window/state.h"
#include "viewer/loading/world_switching.h"
#include "viewer/model/display.h"

static const char *name_of(const wh_review_comparison *other)
{
    return wh_short_name(wh_buffer_text(&other->path));
}

void wh_review_unload_comparison(wh_review_comparison *other)
{
    const double seconds_to_stop_loading = 2;
    wh_timeline_close(&other->timeline);
    wh_review_take_free(&other->take);
    whirl_renderer_destroy(other->renderer);
    wh_loaded_world_end(other->loaded, seconds_to_stop_loading);
    *other = (wh_review_comparison){.path = other->path, .is_ghost = other->is_ghost};
}

void wh_review_load_comparison(wh_viewer *viewer)
{
    wh_review_comparison *other = &wh_review_of(viewer)->comparison;
    wh_review_unload_comparison(other);
    viewer->picture_stale = true;
    if (other->path.length == 0)
        return;
    other->loaded =
        wh_loaded_world_start(&(wh_loaded_world_plan){.address.url = other->path.chars,
                                                      .options = viewer->settings.options,
                                                      .width = viewer->eye_width,
                                                      .height = viewer->state.height,
                                                      .unstepped = true});
    if (!other->loaded)
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
}

void wh_review_compare(wh_viewer *viewer, const char *path)
{
    wh_review_comparison *other = &wh_review_of(viewer)->comparison;
    wh_buffer_clear(&other->path);
    wh_buffer_add_text(&other->path, path);
    wh_review_load_comparison(viewer);
}

void wh_review_stop_comparing(wh_viewer *viewer)
{
    wh_review_compare(viewer, "");
}

void wh_review_toggle_ghost(wh_viewer *viewer)
{
    wh_review_of(viewer)->comparison.is_ghost ^= true;
    viewer->picture_stale = true;
}

static bool open_timeline(wh_viewer *viewer, wh_reason *reason)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_comparison *other = &self->comparison;
    whirl_world *world = other->loaded->world;
    const char *clip = wh_buffer_text(&self->settings.shot->clip);
    bool found;
    if (other->loaded->status != WHIRL_OK)
        return wh_fail(reason, "%s", other->loaded->failure.text);
    other->timeline =
        (wh_timeline){.fps = self->transport.fps, .budget = WH_USUAL_BUDGET, .take = &other->take};
    if (!wh_timeline_open_clip(&other->timeline, world, clip, &found))
        return wh_fail(reason, "out of memory");
    if (!found)
        wh_review_warn(viewer, "%.80s has no clip %.80s, so it plays by itself", name_of(other),
                       clip);
    other->renderer = whirl_renderer_create(world);
    self->has_floor = false;
    return other->renderer || wh_fail(reason, "%s", whirl_world_error(world));
}

bool wh_review_update_comparison(wh_viewer *viewer, double deadline)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_comparison *other = &self->comparison;
    wh_reason reason;
    if (!other->loaded || !wh_loaded_world_is_loaded(other->loaded))
        return true;
    viewer->overlay_stale |= !other->renderer;
    if (!other->renderer && !open_timeline(viewer, &reason)) {
        wh_review_warn(viewer, "cannot compare with %.80s: %s", name_of(other), reason.text);
        wh_review_stop_comparing(viewer);
        return true;
    }
    if (self->timeline.frame < wh_timeline_first(&other->timeline)) {
        wh_review_load_comparison(viewer);
        return true;
    }
    viewer->overlay_stale |= other->timeline.frame != self->timeline.frame;
    return wh_timeline_seek(&other->timeline, self->timeline.frame, deadline);
}

/* To light greys, which the canvas tints: a ghost must not be taken for the shot. */
static void bleach(wh_image *picture)
{
    for (uint8_t *at = picture->pixels; at < picture->pixels + wh_image_size(picture); at += 4)
        if (at[3] > 0)
            memset(at, 96 + (2 * at[0] + 5 * at[1] + at[2]) * 159 / (8 * 255), 3);
}

static void render(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_comparison *other = &self->comparison;
    whirl_world *world = other->loaded->world;
    whirl_draw_options drawing = viewer->draw;
    whirl_display display = wh_display_of(viewer);
    wh_camera camera = self->pane_view;
    display.grid &= !other->is_ghost;
    wh_choose_background(world->core, &drawing);
    if (other->is_ghost) {
        drawing.replace_background = true;
        memset(drawing.background, 0, sizeof drawing.background);
    }
    /* The main picture's changes stand for those of the camera and the display. */
    uint64_t stamp[] = {other->timeline.frame, self->picture_changes};
    if (other->picture.pixels && memcmp(stamp, other->stamp, sizeof stamp) == 0)
        return;
    memcpy(other->stamp, stamp, sizeof stamp);
    drawing.width = camera.width;
    drawing.height = camera.height;
    whirl_world_set_display(world, &display);
    other->picture = (wh_image){camera.width, camera.height, 4, NULL};
    if (wh_renderer_draw(other->renderer, &camera, &drawing) == WHIRL_OK)
        other->picture.pixels = (uint8_t *)wh_renderer_pixels(other->renderer);
    if (!other->picture.pixels)
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "%s", whirl_world_error(world));
    else if (other->is_ghost)
        bleach(&other->picture);
}

void wh_review_draw_comparison(wh_viewer *viewer)
{
    const wh_rgba ghost = 0x70E0FF78;
    wh_review_comparison *other = &wh_review_of(viewer)->comparison;
    if (!other->renderer)
        return;
    wh_review_lay_floor(viewer);
    render(viewer);
    wh_rect area = wh_review_pane(viewer, !other->is_ghost);
    if (!other->picture.pixels)
        return;
    wh_ui_name(&viewer->ui, area, "Comparison at frame %llu",
               (unsigned long long)other->timeline.frame);
    area.height = viewer->ui.bounds.height;
    wh_canvas_image(viewer->ui.canvas, area, other->picture.pixels, other->picture.width,
                    other->picture.height, other->is_ghost ? ghost : 0xFFFFFFFF);
}

void wh_review_show_comparison(wh_viewer *viewer)
{
    wh_review_comparison *other = &wh_review_of(viewer)->comparison;
    wh_ui *ui = &viewer->ui;
    if (other->path.length == 0)
        return;
    wh_rect pane = wh_review_pane_top(viewer, 1);
    float button = wh_ui_button_width(ui, "Ghost");
    wh_rect area = wh_review_chip(viewer, other->is_ghost ? &viewer->free_area : &pane,
                                  wh_ui_button_width(ui, name_of(other)) + button + WH_UI_ROW);
    bool closed = wh_ui_close_button(ui, wh_cut_right(&area, WH_UI_ROW), "the comparison");
    if (wh_ui_button(ui, wh_cut_right(&area, button), "Ghost", other->is_ghost))
        wh_review_toggle_ghost(viewer);
    wh_ui_label(ui, wh_inset(area, 8, 0), name_of(other),
                WH_PLAIN(other->renderer ? WH_COLOR_TEXT : WH_COLOR_FAINT), WH_ALIGN_LEFT);
    if (closed)
        wh_review_stop_comparing(viewer);
}
