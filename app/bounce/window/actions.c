/* actions.c - the commands that both the keys and the panels give. */
#include "bounce/window/state.h"

#include "viewer/loading/world_switching.h"

void wh_bounce_editor_changed(wh_viewer *viewer, bool worked)
{
    if (!worked)
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not changed: %s",
                    wh_bounce_editor_of(viewer)->edit.failure.text);
    wh_bounce_editor_of(viewer)->hovered.kind = WH_HANDLE_NONE;
    viewer->overlay_stale = true;
}

void wh_bounce_editor_toggle_play(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    self->playing = !self->playing;
    self->last_wall = viewer->wall;
    if (self->time >= self->edit.problem.physics->seconds)
        self->time = 0;
}

void wh_bounce_editor_undo(wh_viewer *viewer)
{
    wh_bounce_editor_changed(viewer, wh_edit_session_undo(&wh_bounce_editor_of(viewer)->edit));
}

void wh_bounce_editor_redo(wh_viewer *viewer)
{
    wh_bounce_editor_changed(viewer, wh_edit_session_redo(&wh_bounce_editor_of(viewer)->edit));
}

bool wh_bounce_editor_is_unsaved(const wh_bounce_editor *self)
{
    return self->edit.revision != self->saved_revision;
}

bool wh_bounce_editor_save(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    const char *name = wh_short_name(self->settings.result.output);
    wh_reason reason;
    wh_bounce_editor_changed(viewer, wh_edit_session_catch_up(&self->edit));
    if (!wh_bake(&self->settings.result, &self->edit.problem, &self->edit.attempt, &reason)) {
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not saved: %s", reason.text);
        return false;
    }
    self->saved_revision = self->edit.revision;
    if (self->edit.attempt.reached)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Saved %s", name);
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "Saved %s, though it misses a goal", name);
    return true;
}
