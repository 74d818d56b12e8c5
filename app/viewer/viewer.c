/* viewer.c - the window's loop: events, a step if one is due, a picture if one has changed, sleep.
 */
#include "viewer/viewer.h"

#include "viewer/keys.h"
#include "viewer/loading/display_transfer.h"
#include "viewer/loading/world_switching.h"
#include "viewer/model/display.h"
#include "viewer/overlay/overlay.h"
#include "viewer/picture.h"

enum { MOST_STEPS_A_FRAME = 6 };
static const double longest_stride = 0.25; /* seconds of held keys in one step */

void wh_viewer_give_up(wh_viewer *viewer, const char *reason)
{
    if (!viewer->failed)
        wh_fail(&viewer->failure, "%s", reason);
    viewer->failed = viewer->quitting = true;
}

void wh_viewer_tell(wh_viewer *viewer, const char *text)
{
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "%s", text);
}

bool wh_viewer_take_click(wh_viewer *viewer, const wh_camera *camera, double x, double y)
{
    if (viewer->ruler.is_on)
        wh_ruler_click(viewer, camera, x, y);
    else if (viewer->inspector.world)
        wh_inspector_pick(&viewer->inspector, camera, x, y);
    else
        return false;
    return viewer->overlay_stale = true;
}

void wh_viewer_feed_input(wh_viewer *viewer, double seconds)
{
    wh_input_mapping *input_mapping = &viewer->input_mapping;
    wh_input_mapping_feed(input_mapping, viewer->world, seconds);
    if (input_mapping->clicked)
        wh_viewer_take_click(viewer, wh_world_camera(viewer->world->core), input_mapping->press_x,
                             input_mapping->press_y);
    input_mapping->clicked = viewer->step_wanted = false;
}

bool wh_viewer_project(const wh_viewer *viewer, wh_vec3 point, wh_point *place)
{
    double x, y;
    if (!viewer->world || !wh_camera_project(wh_shown_camera(viewer), point, &x, &y))
        return false;
    *place = (wh_point){(float)x / viewer->ui.scale, (float)y / viewer->ui.scale};
    return true;
}

/* The picture lies left of the sidebar, or under it if it must keep its size. */
static int picture_width(const wh_viewer *viewer)
{
    float taken = viewer->mode->fixed_size ? 0 : wh_sidebar_width(viewer) * viewer->state.scale;
    return (int)fmaxf(1, (float)viewer->state.width - floorf(taken));
}

static void fit_to_window(wh_viewer *viewer)
{
    wh_window_state state = viewer->state = wh_window_state_of(viewer->window);
    int width = picture_width(viewer);
    viewer->eye_width = wh_eye_width(viewer->settings.stereo, width);
    if (width != viewer->draw.width || state.height != viewer->draw.height) {
        viewer->picture_stale = viewer->step_wanted = true;
        if (viewer->world)
            whirl_world_resize(viewer->world, viewer->eye_width, state.height);
    }
    viewer->draw.width = width;
    viewer->input_mapping.width = viewer->eye_width;
    viewer->draw.height = viewer->input_mapping.height = state.height;
    viewer->ui.scale = state.scale;
    viewer->overlay_stale = true;
}

void wh_viewer_give_to_world(wh_viewer *viewer, const wh_gui_event *event)
{
    if (!viewer->world || event->kind == WH_ON_TEXT || event->kind == WH_ON_COMPOSE ||
        event->repeat)
        return;
    viewer->following.user_acted |= event->kind == WH_ON_PRESS || event->kind == WH_ON_WHEEL ||
                                    (event->kind == WH_ON_KEY_DOWN && event->key < WHIRL_KEY_SHIFT);
    viewer->key_claim.withheld &= event->kind != WH_ON_PRESS;
    wh_gui_event own = *event;
    /* Side by side, the pointer works in whichever half a drag began in. */
    if (!viewer->input_mapping.buttons_down)
        viewer->pointer_shift =
            event->x < viewer->eye_width ? 0 : viewer->draw.width - viewer->eye_width;
    own.x -= viewer->pointer_shift;
    if (!wh_input_mapping_push(&viewer->input_mapping, &own))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
}

/* A drag that began in the world stays the world's, even across a panel. */
static bool offer_to_widgets(wh_viewer *viewer, const wh_gui_event *event)
{
    if ((viewer->input_mapping.buttons_down && event->kind <= WH_ON_LEAVE) ||
        (viewer->mode->has_pointer && viewer->mode->has_pointer(viewer)))
        return false;
    bool was_hovering = viewer->ui.hovering, taken = wh_ui_handle(&viewer->ui, event);
    viewer->overlay_stale |=
        taken || was_hovering || (viewer->ruler.is_on && event->kind <= WH_ON_LEAVE);
    if (taken && (!was_hovering || event->kind > WH_ON_LEAVE))
        wh_viewer_give_to_world(
            viewer, &(wh_gui_event){.kind = event->kind > WH_ON_LEAVE ? WH_ON_BLUR : WH_ON_LEAVE});
    return taken;
}

bool wh_viewer_lend_world(wh_viewer *viewer, wh_background_task_work *work, void *state,
                          const char *notice)
{
    wh_picture_keep(viewer);
    wh_background_task *task = wh_background_task_start(work, NULL, state);
    while (task && !wh_background_task_result(task)) {
        wh_picture_show_kept(viewer, notice);
        wh_window_wait(INFINITY);
        for (wh_gui_event event; wh_window_poll(viewer->window, &event);)
            viewer->quitting |= event.kind == WH_ON_QUIT;
    }
    wh_background_task_end(task, 0);
    fit_to_window(viewer);
    viewer->ui.now = viewer->wall = wh_wall_seconds();
    wh_world_clock_set(&viewer->clock, viewer->clock.now, viewer->wall);
    viewer->picture_stale = true;
    return task != NULL;
}

/* After anything that may have opened or closed a tool. */
static void follow_tools(wh_viewer *viewer)
{
    viewer->input_mapping.inspecting = viewer->inspector.world || viewer->ruler.is_on;
    if (picture_width(viewer) != viewer->draw.width)
        fit_to_window(viewer);
}

static void handle(wh_viewer *viewer, const wh_gui_event *event)
{
    if (event->kind == WH_ON_QUIT) {
        viewer->quitting = true;
    } else if (event->kind == WH_ON_EXPOSE) {
        fit_to_window(viewer);
    } else if (offer_to_widgets(viewer, event) ||
               (viewer->world && viewer->mode->input && viewer->mode->input(viewer, event)) ||
               wh_run_shortcut(viewer, event)) {
        if (event->kind != WH_ON_MOVE)
            wh_overlay_pass(viewer);
        viewer->overlay_stale = true;
        follow_tools(viewer);
    } else if (event->kind == WH_ON_DROP) {
        wh_opening_drop(viewer, event->text);
    } else {
        wh_viewer_give_to_world(viewer, event);
    }
}

/* The wall time at which the world needs its next step. */
static double step_due(const wh_viewer *viewer)
{
    const double slack = 0.9; /* so that the screen's refresh sets the pace, where there is one */
    double soonest = viewer->last_step + slack / viewer->settings.fps;
    if (viewer->step_wanted || viewer->single_steps_wanted ||
        viewer->input_mapping.queue.count > 0 || wh_input_mapping_is_moving(&viewer->input_mapping))
        return soonest;
    double due = wh_world_clock_due(&viewer->clock, whirl_world_next_step(viewer->world));
    return fmax(due, soonest);
}

static void step(wh_viewer *viewer, double seconds)
{
    wh_world_clock *clock = &viewer->clock;
    wh_viewer_feed_input(viewer, seconds);
    if (viewer->single_steps_wanted > 0) {
        viewer->single_steps_wanted--;
        whirl_world_step(viewer->world, clock->now += 1 / viewer->settings.fps);
    } else if (clock->paused && !viewer->edit_waits) {
        wh_world_hold(viewer->world->core);
    } else {
        whirl_world_step(viewer->world, wh_world_clock_tick(clock, viewer->wall));
    }
    viewer->edit_waits = false;
}

static double advance(wh_viewer *viewer)
{
    if (viewer->mode->advance)
        return viewer->mode->advance(viewer, viewer->wall);
    if (viewer->wall < step_due(viewer) && !viewer->picture_stale)
        return step_due(viewer);
    double seconds = fmin(viewer->wall - viewer->last_step, longest_stride);
    for (int i = 0; i == 0 || (i < MOST_STEPS_A_FRAME && viewer->input_mapping.queue.count > 0);
         i++)
        step(viewer, i == 0 && viewer->was_moving ? seconds : 1 / viewer->settings.fps);
    viewer->was_moving = wh_input_mapping_is_moving(&viewer->input_mapping);
    viewer->last_step = viewer->wall;
    wh_smooth_time(&viewer->times.step, wh_wall_seconds() - viewer->wall);
    return step_due(viewer);
}

static double play_sound(wh_viewer *viewer)
{
    bool silent = !viewer->world || viewer->clock.paused ||
                  (viewer->mode->is_silent && viewer->mode->is_silent(viewer));
    return wh_speaker_feed(&viewer->speaker, silent ? NULL : viewer->world, wh_wall_seconds());
}

/* Returns the wall time of the next turn, if no event comes before. */
static double turn(wh_viewer *viewer)
{
    wh_gui_event event;
    viewer->ui.now = viewer->wall = wh_wall_seconds();
    while (!viewer->quitting && wh_window_poll(viewer->window, &event))
        handle(viewer, &event);
    wh_opening_update(viewer);
    wh_saving_update(viewer);
    if (viewer->quitting && !viewer->failed && viewer->world && viewer->mode->may_quit)
        viewer->quitting = viewer->mode->may_quit(viewer);
    wh_world_switching_update(viewer);
    if (viewer->quitting)
        return 0;
    follow_tools(viewer);
    viewer->wall = wh_wall_seconds();
    double due =
        viewer->world && viewer->mode->before_step ? viewer->mode->before_step(viewer) : INFINITY;
    due = fmin(due, viewer->world ? advance(viewer) : INFINITY);
    wh_settle_display(viewer);
    due = fmin(due, play_sound(viewer));
    wh_picture_update(viewer);
    wh_world_switching_update(viewer);
    wh_follow_key_sensors(viewer);
    if (viewer->step_wanted && viewer->world)
        due = fmin(due, viewer->mode->advance ? viewer->wall + 1 / viewer->settings.fps
                                              : step_due(viewer));
    if (viewer->state.visible && (viewer->overlay_stale || viewer->picture_stale))
        return 0;
    return viewer->state.visible ? fmin(due, wh_overlay_due(viewer)) : due;
}

static bool open_window(wh_viewer *viewer, wh_reason *reason)
{
    wh_window_options options = viewer->settings.window;
    options.fixed_size |= viewer->mode->fixed_size;
    viewer->window = wh_window_open(&options, reason);
    if (viewer->window)
        viewer->ui.canvas = wh_canvas_create(reason);
    if (viewer->ui.canvas)
        viewer->canvas_gl = wh_canvas_gl_create(viewer->ui.canvas, reason);
    return viewer->canvas_gl != NULL;
}

static void run(wh_viewer *viewer)
{
    wh_reason reason;
    fit_to_window(viewer);
    viewer->ui.pointer = (wh_point){-1, -1};
    viewer->ui.now = viewer->wall = wh_wall_seconds();
    viewer->switching.watcher = wh_watcher_create(wh_window_wake, &reason);
    if (!viewer->switching.watcher)
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING,
                    "Saved files will not be noticed (%s); F5 reloads", reason.text);
    wh_opening_begin(viewer);
    while (!viewer->quitting) {
        double due = turn(viewer);
        wh_window_wait(viewer->quitting ? 0 : due - wh_wall_seconds());
    }
    viewer->failed |= !viewer->world && viewer->switching.failed.url && viewer->settings.world;
    wh_world_switching_end(viewer);
}

bool wh_viewer_run(const wh_viewer_settings *settings, wh_reason *reason)
{
    static const wh_mode plain_viewing = {.name = "Viewing"};
    wh_viewer viewer = {.settings = *settings,
                        .mode = settings->mode ? settings->mode : &plain_viewing,
                        .ui.copy = wh_window_copy_text,
                        .draw = whirl_default_draw_options(),
                        .overlay.console_scroll.follows_end = true};
    viewer.draw.samples = settings->samples;
    const char *map = getenv("WHIRL_WIDGET_MAP");
    viewer.ui.map.path = map && *map ? map : NULL;
    if (open_window(&viewer, &viewer.failure))
        run(&viewer);
    else
        viewer.failed = true;
    wh_speaker_close(&viewer.speaker);
    wh_opening_free(&viewer.opening);
    wh_saving_free(&viewer.saving);
    wh_sidebar_free(&viewer.sidebar);
    wh_carried_marks_free(&viewer.carried);
    WH_LIST_FREE(viewer.ruler.points);
    wh_overlay_free(&viewer.overlay);
    wh_ui_free(&viewer.ui);
    wh_canvas_gl_destroy(viewer.canvas_gl);
    wh_canvas_destroy(viewer.ui.canvas);
    wh_window_close(viewer.window);
    *reason = viewer.failure;
    return !viewer.failed;
}
