/* mode.c - the bounce editor's input and clock. */
#include "bounce/window/state.h"

static bool is_dragging(const wh_bounce_editor *self)
{
    return self->drag.handle.kind != WH_HANDLE_NONE;
}

static double seconds_of(const wh_bounce_editor *self)
{
    return self->edit.problem.physics->seconds;
}

/* ---- The pointer ---- */

static void follow_pointer(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    if (!self->pulled)
        return;
    self->pulled = self->playing = false;
    self->time = seconds_of(self);
    wh_bounce_editor_changed(viewer, wh_handle_drag_move(&self->drag, &self->edit,
                                                         wh_world_camera(viewer->world->core),
                                                         self->x, self->y));
}

static void let_go(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    follow_pointer(viewer);
    if (self->drag.begun)
        wh_bounce_editor_changed(viewer, wh_edit_session_search(&self->edit));
    self->drag = (wh_handle_drag){0};
}

static void hover(wh_viewer *viewer)
{
    const double reach = 14;
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    const wh_camera *camera = wh_world_camera(viewer->world->core);
    wh_handles handles = wh_handles_of(&self->edit, camera);
    wh_handle handle = wh_handle_at(&handles, camera, self->x, self->y, reach * viewer->ui.scale);
    if (viewer->overlay.hidden)
        handle.kind = WH_HANDLE_NONE;
    viewer->overlay_stale |=
        handle.kind != self->hovered.kind || handle.index != self->hovered.index;
    self->hovered = handle;
}

static void remove_hovered_goal(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    if (is_dragging(self) || viewer->ui.hovering)
        return;
    hover(viewer);
    const wh_goal *goal = wh_handle_goal(&self->edit, self->hovered);
    if (goal)
        wh_bounce_editor_changed(
            viewer, wh_edit_session_remove_goal(&self->edit,
                                                (size_t)(goal - self->edit.problem.goals.items)));
}

static bool input_during_drag(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    bool escapes = event->kind == WH_ON_KEY_DOWN && event->key == WH_KEY_ESCAPE;
    if (event->kind == WH_ON_MOVE) {
        const double tremor = 3;
        self->pulled |=
            self->drag.begun || hypot(self->x - self->drag.x, self->y - self->drag.y) >= tremor;
    } else if (escapes) {
        if (self->drag.begun)
            wh_bounce_editor_changed(viewer, wh_edit_session_undo(&self->edit));
        self->drag = (wh_handle_drag){0};
        self->pulled = false;
    } else if (event->kind == WH_ON_BLUR ||
               (event->kind == WH_ON_RELEASE && event->button == WH_MOUSE_LEFT)) {
        let_go(viewer);
    }
    return event->kind != WH_ON_KEY_UP && event->kind != WH_ON_BLUR;
}

static bool input(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    if (event->kind <= WH_ON_RELEASE) {
        self->x = event->x;
        self->y = event->y;
    }
    if (is_dragging(self))
        return input_during_drag(viewer, event);
    if (wh_edit_session_is_searching(&self->edit) && event->kind == WH_ON_KEY_DOWN &&
        event->key == WH_KEY_ESCAPE) {
        wh_edit_session_cancel(&self->edit);
        return true;
    }
    if (event->kind > WH_ON_PRESS || viewer->input_mapping.buttons_down)
        return false;
    /* A drag begins from a true path. */
    if (event->kind == WH_ON_PRESS && wh_edit_session_is_following(&self->edit))
        wh_bounce_editor_changed(viewer, wh_edit_session_catch_up(&self->edit));
    hover(viewer);
    if (event->kind != WH_ON_PRESS || event->button != WH_MOUSE_LEFT ||
        self->hovered.kind == WH_HANDLE_NONE)
        return false;
    self->drag = wh_handle_drag_begin(&self->edit, wh_world_camera(viewer->world->core),
                                      self->hovered, self->x, self->y);
    return true;
}

static bool has_pointer(wh_viewer *viewer)
{
    return is_dragging(wh_bounce_editor_of(viewer));
}

/* ---- Commands ---- */

static void step_by(wh_viewer *viewer, int frames)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    self->playing = false;
    self->time = wh_clamp(self->time + frames / viewer->settings.fps, 0, seconds_of(self));
}

static void step_back(wh_viewer *viewer)
{
    step_by(viewer, -1);
}

static void step_on(wh_viewer *viewer)
{
    step_by(viewer, 1);
}

static void search_again(wh_viewer *viewer)
{
    wh_edit_session *edit = &wh_bounce_editor_of(viewer)->edit;
    if (wh_edit_session_is_searching(edit))
        return;
    edit->problem.seed++;
    wh_bounce_editor_changed(viewer, wh_edit_session_search(edit));
}

static void save(wh_viewer *viewer)
{
    wh_bounce_editor_save(viewer);
}

static bool may_quit(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    let_go(viewer);
    if (self->asks_to_save || !wh_bounce_editor_is_unsaved(self))
        return true;
    self->asks_to_save = viewer->overlay_stale = true;
    return false;
}

/* ---- The clock ---- */

static void pose_body(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    if (self->time == self->posed_time && self->edit.revision == self->posed_revision)
        return;
    wh_body_state state =
        wh_edit_session_predict(&self->edit, wh_state_on(&self->edit.attempt.path, self->time));
    float translation[3], rotation[4];
    wh_vec3_store(wh_translation_in(self->settings.result.placement, &state), translation);
    wh_quat_store(wh_rotation_in(self->settings.result.placement, &state), rotation);
    whirl_node_set(viewer->world, self->body, "translation",
                   (whirl_value){WHIRL_SFVEC3F, translation, 1});
    whirl_node_set(viewer->world, self->body, "rotation",
                   (whirl_value){WHIRL_SFROTATION, rotation, 1});
    self->posed_time = self->time;
    self->posed_revision = self->edit.revision;
    viewer->step_wanted = viewer->overlay_stale = true;
}

static double before_step(wh_viewer *viewer)
{
    const double search_glance = 0.05;
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    wh_edit_session *edit = &self->edit;
    /* A new path under a drag that has not yet moved would take its handle away. */
    if (edit->run.task != WH_SOLVER_IDLE && (!is_dragging(self) || self->drag.begun)) {
        viewer->overlay_stale |=
            edit->run.ended || viewer->wall >= viewer->overlay.last_pass + search_glance;
        if (!wh_edit_session_poll(edit))
            wh_bounce_editor_changed(viewer, false);
    }
    follow_pointer(viewer);
    if (self->playing) {
        self->time = fmin(self->time + viewer->wall - self->last_wall, seconds_of(self));
        self->playing = self->time < seconds_of(self);
    }
    self->last_wall = viewer->wall;
    pose_body(viewer);
    if (self->playing || wh_edit_session_is_following(&self->edit))
        return viewer->wall + 1 / viewer->settings.fps;
    return self->edit.run.task != WH_SOLVER_IDLE ? viewer->wall + search_glance : INFINITY;
}

static bool enter(wh_viewer *viewer, wh_reason *reason)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    viewer->input_mapping.examines_only = true;
    self->body = whirl_world_find(viewer->world, self->settings.result.placement->name);
    wh_stop_baked_motion(viewer->world->core, self->settings.result.placement->name);
    wh_bounce_editor_changed(viewer, wh_edit_session_list_solutions(&self->edit));
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT,
                "Drag the end, a bounce or the arrow   ·   Space plays   ·   ? for all keys");
    return self->body || wh_fail(reason, "the world no longer has a node named %s",
                                 self->settings.result.placement->name);
}

static const wh_shortcut shortcuts[] = {
    {.label = "Drag", .meaning = "Move a handle"},
    {.label = "Delete", .meaning = "Free that handle"},
    {.act = remove_hovered_goal, .key = WH_KEY_DELETE, .needs_world = true},
    {.act = remove_hovered_goal, .key = '\b', .needs_world = true},
    {"Enter", "Search again", search_again, '\n', .needs_world = true},
    {"Space", "Play or pause", wh_bounce_editor_toggle_play, ' ', .needs_world = true},
    {"Comma, Period", "A frame back or on", step_back, ',', .repeats = true, .needs_world = true,
     .item = "Previous frame"},
    {.act = step_on, .key = '.', .repeats = true, .needs_world = true, .item = "Next frame"},
    {"Ctrl+Z, Ctrl+Y", "Undo and redo", wh_bounce_editor_undo, 'z', WH_WITH_CONTROL,
     .needs_world = true, .item = "Undo"},
    {.act = wh_bounce_editor_redo,
     .key = 'y',
     .modifiers = WH_WITH_CONTROL,
     .needs_world = true,
     .item = "Redo"},
    {"Ctrl+S", "Save", save, 's', WH_WITH_CONTROL, .needs_world = true},
};

static const wh_mode mode = {
    .name = "Bounce",
    .shortcuts = shortcuts,
    .shortcut_count = WH_COUNT(shortcuts),
    .keeps_world = true,
    .has_toolbar = true,
    .enter = enter,
    .may_quit = may_quit,
    .input = input,
    .has_pointer = has_pointer,
    .before_step = before_step,
    .draw_marks = wh_bounce_editor_draw_marks,
    .draw_panels = wh_bounce_editor_draw_panels,
    .draw_dialog = wh_bounce_editor_draw_dialog,
};

bool wh_bounce_editor_run(wh_viewer_settings window, const wh_bounce_editor_settings *settings,
                          wh_reason *reason)
{
    wh_bounce_editor self = {.settings = *settings, .time = settings->problem->physics->seconds};
    window.mode = &mode;
    window.mode_state = &self;
    bool good = wh_edit_session_open(&self.edit, settings->problem, settings->attempt, reason);
    self.edit.time_limit = 0.1;
    self.saved_revision = self.edit.revision;
    good = good && wh_viewer_run(&window, reason);
    wh_edit_session_close(&self.edit);
    return good;
}
