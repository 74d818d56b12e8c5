/* mode.c - the review's life, which outlasts each version of its world. */
#include "review/window/state.h"

#include "viewer/loading/world_switching.h"

static double natural_seconds(const wh_review *self)
{
    const double open_ended = 10, longest = 3600;
    double seconds = fmax(wh_timeline_longest_cycle(&self->timeline),
                          wh_soundtrack_length(wh_review_soundtrack(self)));
    if (self->timeline.history || seconds == 0)
        seconds = fmax(seconds, open_ended);
    return fmin(seconds, longest);
}

static void measure_timeline(wh_review *self)
{
    wh_transport *transport = &self->transport;
    double seconds = isnan(self->settings.seconds) ? natural_seconds(self) : self->settings.seconds;
    uint64_t frames = wh_frames_in(seconds, transport->fps);
    const wh_notebook *book = self->settings.book;
    double last = fmax((double)frames - 1, 1);
    if (book->notes.count > 0 && isnan(self->settings.seconds))
        last =
            fmax(last, (double)wh_review_frame_of(self, book->notes.items[book->notes.count - 1]));
    if (self->take.count > 0)
        last = fmax(last, (double)self->take.items[self->take.count - 1].frame);
    transport->end = (uint64_t)fmax(last, transport->position);
    transport->has_range &= transport->out <= transport->end;
}

static bool enter(wh_viewer *viewer, wh_reason *reason)
{
    wh_review *self = wh_review_of(viewer);
    if (!wh_timeline_open(&self->timeline, viewer->world))
        return wh_fail(reason, "out of memory");
    measure_timeline(self);
    wh_review_follow(viewer);
    viewer->input_mapping.examines_only = true;
    self->last_wall = wh_wall_seconds();
    self->bar.peaks.count = self->path.points.count = 0;
    if (self->replaying)
        viewer->ui.toast[0] = '\0'; /* it was no reload of the user's */
    else if (!self->begun && !viewer->ui.toast[0])
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT,
                    "Click a point to leave a note   ·   J K L to play   ·   ? for all keys");
    /* Handles do not outlast a world, but names do. */
    wh_joint before = self->joint;
    const char *name = self->begun ? (before.node ? before.name : NULL) : self->settings.joint;
    self->joint.node = 0;
    bool found =
        !name || wh_joint_named(viewer->world->core, name, &self->joint, reason) || self->begun;
    self->begun = true;
    self->replaying = false;
    return found;
}

static bool leave(wh_viewer *viewer, wh_reason *reason)
{
    (void)reason;
    wh_review *self = wh_review_of(viewer);
    if (viewer->quitting)
        wh_note_editor_commit(viewer);
    if (self->role == WH_PERFORMING)
        wh_review_toggle_performing(viewer);
    wh_scrub_audio_close(&self->scrub_audio);
    wh_timeline_close(&self->timeline);
    return true;
}

/* The scrub audio plays its sound instead. */
static bool is_silent(wh_viewer *viewer)
{
    (void)viewer;
    return true;
}

bool wh_review_run(wh_viewer_settings window, const wh_review_settings *settings, wh_reason *reason)
{
    const wh_mode mode = {
        .name = "Review",
        .shortcuts = wh_review_shortcuts,
        .shortcut_count = wh_review_shortcut_count,
        .keeps_world = true,
        .reloads = true,
        .has_toolbar = true,
        .enter = enter,
        .leave = leave,
        .input = wh_review_input,
        .advance = wh_review_advance,
        .is_silent = is_silent,
        .draw_world = wh_review_draw_world,
        .draw_marks = wh_review_draw_marks,
        .draw_panels = wh_review_draw_panels,
    };
    bool plays = isnan(settings->start);
    wh_review self = {
        .settings = *settings,
        .timeline = {.fps = window.fps, .budget = WH_USUAL_BUDGET, .take = &self.take},
        .transport = {.fps = window.fps,
                      .speed = 1,
                      .direction = plays,
                      .position = plays ? 0 : (double)wh_frames_in(settings->start, window.fps)},
    };
    window.mode = &mode;
    window.mode_state = &self;
    bool good = (settings->shot->audio.frames == 0 ||
                 wh_soundtrack_add(&self.audio, &settings->shot->audio) ||
                 wh_fail(reason, "out of memory")) &&
                wh_viewer_run(&window, reason);
    wh_soundtrack_free(&self.audio);
    wh_review_take_free(&self.take);
    wh_note_free(&self.note_editor.draft);
    wh_note_free(&self.note_editor.deleted);
    WH_LIST_FREE(self.path.points);
    WH_LIST_FREE(self.bar.peaks);
    return good;
}
