/* picture.c - draws the world and the overlay, and keeps the cursor and title in step. */
#include "viewer/picture.h"

#include "base/hash.h"
#include "media/image.h"
#include "platform/file.h"
#include "render/renderer.h"
#include "runtime/loading/loader.h"
#include "viewer/loading/world_switching.h"
#include "viewer/model/display.h"
#include "viewer/overlay/overlay.h"
#include "viewer/viewpoints.h"

static const wh_rgba empty_window = 0x121418FF;

static void update_title(wh_viewer *viewer)
{
    wh_buffer title = {0};
    if (viewer->world) {
        whirl_info info = {.size = sizeof info};
        whirl_world_info(viewer->world, &info);
        if (*info.title)
            wh_buffer_printf(&title, "%.200s - ", info.title);
        wh_buffer_printf(&title, "%s - ", wh_name_on_show(viewer));
    }
    if (viewer->switching.error_text.length > 0)
        wh_buffer_add_text(&title, "error - ");
    if (viewer->following.question.url)
        wh_buffer_add_text(&title, "question - ");
    if (viewer->clock.paused)
        wh_buffer_add_text(&title, "paused - ");
    wh_buffer_add_text(&title, "whirl");
    wh_window_set_title(viewer->window, wh_buffer_text(&title));
    wh_buffer_free(&title);
    viewer->last_titled = viewer->wall;
}

static wh_cursor cursor_for(const wh_viewer *viewer, const whirl_view *view)
{
    if (viewer->input_mapping.drag >= WH_DRAG_ORBIT && viewer->input_mapping.drag != WH_DRAG_IDLE)
        return WH_CURSOR_MOVE;
    if (viewer->ui.hovering || viewer->ui.modal)
        return WH_CURSOR_ARROW;
    if (view->over_sensor || (view->over_link && !viewer->input_mapping.inspecting))
        return WH_CURSOR_HAND;
    return viewer->input_mapping.inspecting ? WH_CURSOR_CROSS : WH_CURSOR_ARROW;
}

/* Stands for all that the overlay tells of the world and that the world's revision does not. */
static uint64_t status_of(const wh_viewer *viewer, const whirl_view *view)
{
    const wh_loaded_world *incoming = viewer->switching.incoming;
    uint64_t status = incoming ? (uint64_t)(incoming->progress * 100) + 1 : 0;
    status = status * 2 + wh_overlay_wants_toolbar(viewer);
    status = status * 2 + wh_wants_menu_bar(viewer);
    if (!viewer->world)
        return status;
    const wh_world *core = viewer->world->core;
    const wh_console *console = &viewer->switching.shown->console;
    uint64_t parts[] = {viewer->overlay.console ? console->revision : console->problems,
                        viewer->inspector.world ? wh_world_scene(core)->clock : 0,
                        wh_loader_pending(wh_world_loader(core)), view->viewpoint,
                        view->navigation};
    status = wh_hash_bytes(wh_hash_bytes(0, WH_KEY(status)), WH_KEY(parts));
    const char *texts[] = {view->description, wh_world_description(core)};
    for (size_t i = 0; i < WH_COUNT(texts); i++)
        status = wh_hash_bytes(status, wh_slice_of(texts[i]));
    return status;
}

whirl_status wh_picture_draw_plain(wh_viewer *viewer, const whirl_draw_options *options)
{
    wh_composite_options layer = {.camera = viewer->eye, .stereo = viewer->settings.stereo};
    return layer.stereo ? wh_renderer_composite(viewer->renderer, &layer, options)
                        : wh_renderer_draw(viewer->renderer, layer.camera, options);
}

static whirl_status draw_world(wh_viewer *viewer)
{
    static const float grey[] = {0.302f, 0.32f, 0.36f, 1};
    whirl_draw_options options = viewer->draw;
    if (wh_has_grey_background(viewer)) {
        options.replace_background = true;
        memcpy(options.background, grey, sizeof grey);
    }
    return viewer->mode->draw_world ? viewer->mode->draw_world(viewer, &options)
                                    : wh_picture_draw_plain(viewer, &options);
}

static void draw_beneath(wh_viewer *viewer, bool changed)
{
    if (!viewer->world) {
        wh_canvas_gl_clear(empty_window);
        return;
    }
    if (!changed && viewer->framebuffer_saved &&
        wh_canvas_gl_restore_framebuffer(viewer->canvas_gl))
        return;
    if (draw_world(viewer) != WHIRL_OK) {
        wh_canvas_gl_clear(empty_window);
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "%s", whirl_world_error(viewer->world));
    }
    viewer->drawn_revision = whirl_world_revision(viewer->world);
    /* Drawn again for the overlay's sake alone, it is likely to be so again. */
    viewer->framebuffer_saved = !changed;
    if (viewer->framebuffer_saved)
        wh_canvas_gl_save_framebuffer(viewer->canvas_gl);
}

static void draw(wh_viewer *viewer, bool changed)
{
    const double idle_gap = 1;
    wh_frame_times *times = &viewer->times;
    double start = wh_wall_seconds();
    wh_overlay_pass(viewer);
    draw_beneath(viewer, changed);
    wh_canvas_gl_show(viewer->canvas_gl);
    wh_window_present(viewer->window);
    if (!changed)
        return;
    if (start - times->last_drawn < idle_gap)
        wh_smooth_time(&times->interval, start - times->last_drawn);
    else
        times->draw = times->interval = 0;
    wh_smooth_time(&times->draw, wh_wall_seconds() - start);
    times->last_drawn = start;
}

void wh_picture_keep(wh_viewer *viewer)
{
    draw_beneath(viewer, false);
}

void wh_picture_show_kept(wh_viewer *viewer, const char *notice)
{
    wh_ui *ui = &viewer->ui;
    wh_window_state state = wh_window_state_of(viewer->window);
    wh_ui_begin(ui, state.width, state.height, ui->now);
    wh_ui_dialog(ui,
                 &(wh_dialog){notice, "The world stands still until that is done.", NULL, {NULL}});
    wh_ui_end(ui);
    if (!wh_canvas_gl_restore_framebuffer(viewer->canvas_gl))
        wh_canvas_gl_clear(empty_window);
    wh_canvas_gl_show(viewer->canvas_gl);
    wh_window_present(viewer->window);
}

static void name_screenshot(const wh_viewer *viewer, wh_buffer *path)
{
    const char *name = wh_name_on_show(viewer);
    int length = (int)wh_min_size(strcspn(name, ".?#"), 100);
    unsigned number = 1;
    do {
        wh_buffer_clear(path);
        wh_buffer_printf(path, "%.*s-%u.png", length ? length : 5, length ? name : "world",
                         number++);
    } while (!path->failed && wh_file_exists(path->chars));
}

/* The world without the overlay, under a new name in the current folder. */
static void save_screenshot(wh_viewer *viewer)
{
    wh_image image = {viewer->draw.width, viewer->draw.height, 4, NULL};
    wh_buffer path = {0};
    wh_reason reason;
    name_screenshot(viewer, &path);
    if (draw_world(viewer) == WHIRL_OK)
        image.pixels = (uint8_t *)whirl_renderer_pixels(viewer->renderer);
    if (!image.pixels)
        wh_fail(&reason, "%s", whirl_world_error(viewer->world));
    if (image.pixels && wh_image_save_png(&image, wh_buffer_text(&path), &reason))
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Saved %s", path.chars);
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "The picture was not saved: %s", reason.text);
    wh_buffer_free(&path);
}

void wh_picture_update(wh_viewer *viewer)
{
    const double title_interval = 1;
    if (viewer->screenshot_wanted && viewer->world)
        save_screenshot(viewer);
    viewer->screenshot_wanted = false;
    whirl_view view = viewer->world ? wh_view_of(viewer->world) : (whirl_view){0};
    wh_window_set_cursor(viewer->window, cursor_for(viewer, &view));
    uint64_t status = status_of(viewer, &view);
    bool changed = viewer->picture_stale ||
                   (viewer->world && whirl_world_revision(viewer->world) != viewer->drawn_revision);
    bool stale = viewer->overlay_stale || status != viewer->drawn_status ||
                 viewer->wall >= wh_overlay_due(viewer);
    if (!changed && !stale)
        return;
    bool retitle = viewer->overlay_stale || viewer->wall > viewer->last_titled + title_interval;
    viewer->picture_stale = viewer->overlay_stale = false;
    viewer->drawn_status = status;
    viewer->framebuffer_saved &= !changed;
    if (viewer->state.visible)
        draw(viewer, changed);
    if (retitle)
        update_title(viewer);
}
