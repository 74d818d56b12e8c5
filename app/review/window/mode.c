/* mode.c - the review's life, which outlasts each version of its world. */
#include "review/window/state.h"

#include "review/command.h"
#include "scenario/field_ref.h"

void wh_review_warn(wh_viewer *viewer, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wh_complain(WH_EXIT_DONE, "%s", text);
    wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "%s", text);
    viewer->overlay_stale = true;
}

void wh_review_measure_timeline(wh_review *self)
{
    wh_transport *transport = &self->transport;
    bool is_natural = isnan(self->settings.seconds);
    uint64_t frames =
        wh_frames_in(is_natural ? wh_timeline_seconds(&self->timeline, wh_review_clip_seconds(self),
                                                      wh_review_soundtrack(self))
                                : self->settings.seconds,
                     transport->fps);
    const wh_notebook *book = self->settings.book;
    double last = fmax((double)frames - 1, 1);
    for (size_t i = 0; is_natural && i < book->notes.count; i++)
        if (wh_shot_has(self->settings.shot, book->notes.items[i]))
            last = fmax(last, (double)wh_review_last_frame_of(self, book->notes.items[i]));
    if (self->take.count > 0)
        last = fmax(last, (double)self->take.items[self->take.count - 1].frame);
    transport->end = (uint64_t)fmax(last, transport->position);
    transport->has_range &= transport->out <= transport->end;
}

/* The take begins with the move to --viewpoint, whose handle went with the last world. */
static void renew_viewpoint(wh_viewer *viewer)
{
    wh_review_take *take = &wh_review_of(viewer)->take;
    const char *name = viewer->settings.viewpoint;
    wh_reason ignored;
    for (size_t i = 0; name && i < take->count && take->items[i].frame == 0; i++)
        if (take->items[i].input.kind == WH_INPUT_GO_TO)
            wh_find_viewpoint(viewer->world, name, &take->items[i].input.go_to.viewpoint, &ignored);
}

static bool enter(wh_viewer *viewer, wh_reason *reason)
{
    wh_review *self = wh_review_of(viewer);
    const wh_review_flags *own = self->settings.invocation->settings;
    bool switched = self->clips.switching,
         follows = self->begun ? self->follower.hips.node : own->follow;
    if (self->replaying)
        viewer->ui.toast[0] = '\0'; /* it was no reload of the user's */
    renew_viewpoint(viewer);
    if (!wh_review_open_clip(viewer, reason))
        return false;
    wh_review_measure_timeline(self);
    wh_review_load_comparison(viewer);
    self->follower.hips.node = 0;
    self->has_floor = false;
    wh_review_follow(viewer);
    viewer->input_mapping.examines_only = true;
    self->last_wall = wh_wall_seconds();
    self->bar.peaks.count = self->path.points.count = 0;
    if (follows) {
        wh_timeline_seek(&self->timeline, wh_transport_frame(&self->transport), 0);
        wh_review_toggle_following(viewer);
    }
    if (switched && wh_review_chosen(self))
        wh_note_editor_choose(viewer, wh_review_chosen(self));
    if (!self->begun && !viewer->ui.toast[0])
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
    wh_review_unload_comparison(&self->comparison);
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

static void draw_dialog(wh_viewer *viewer)
{
    wh_review_show_clip_list(viewer);
    wh_review_show_chooser(viewer);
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
        .has_pointer = wh_pen_is_down,
        .advance = wh_review_advance,
        .is_silent = is_silent,
        .draw_world = wh_review_draw_world,
        .draw_marks = wh_review_draw_marks,
        .draw_panels = wh_review_draw_panels,
        .draw_dialog = draw_dialog,
    };
    const wh_review_flags *own = settings->invocation->settings;
    bool plays = isnan(settings->start);
    wh_review self = {
        .settings = *settings,
        .comparison.is_ghost = own->ghost,
        .reference.offset = own->reference_offset,
        .timeline = {.fps = window.fps, .budget = WH_USUAL_BUDGET, .take = &self.take},
        .transport = {.fps = window.fps,
                      .speed = 1,
                      .direction = plays,
                      .position = plays ? 0 : (double)wh_frames_in(settings->start, window.fps)},
    };
    window.mode = &mode;
    window.mode_state = &self;
    wh_buffer_add_text(&self.comparison.path, own->compare ? own->compare : "");
    bool good = (settings->shot->audio.frames == 0 ||
                 wh_soundtrack_add(&self.audio, &settings->shot->audio) ||
                 wh_fail(reason, "out of memory")) &&
                (!own->reference || wh_reference_open(&self.reference.video, own->reference,
                                                      &window.options, reason)) &&
                wh_viewer_run(&window, reason);
    wh_reference_close(&self.reference.video);
    wh_buffer_free(&self.comparison.path);
    wh_review_forget_clips(&self.clips);
    wh_buffer_free(&self.clips.wanted);
    wh_chooser_free(&self.chooser);
    WH_LIST_FREE(self.pen.places);
    wh_soundtrack_free(&self.audio);
    wh_review_take_free(&self.take);
    wh_note_free(&self.note_editor.draft);
    wh_note_free(&self.note_editor.deleted);
    WH_LIST_FREE(self.path.points);
    WH_LIST_FREE(self.bar.peaks);
    return good;
}
