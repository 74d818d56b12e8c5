/* playback.c - keeps the world, the sound and the reviewer's eye up with the playhead. */
#include "review/window/state.h"
#include "viewer/loading/world_switching.h"

/* Seconds that the world may run between two pictures. */
static const double working_time = 0.08;

void wh_review_intercept_input(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_input input;
    wh_review_follow(viewer);
    while (wh_timeline_intercept(&self->timeline, &input)) {
        if (input.kind == WH_INPUT_GESTURE && input.gesture.kind == WHIRL_GESTURE_GRAB &&
            wh_review_compares_beside(self))
            input.gesture.x = fmod(input.gesture.x, self->eye.camera.width);
        wh_free_camera_input(&self->eye, viewer->world->core, &input);
        viewer->picture_stale |= input.kind != WH_INPUT_POINTER && input.kind != WH_INPUT_KEY;
        if (input.kind == WH_INPUT_NAVIGATION)
            wh_ui_toast(&viewer->ui, WH_COLOR_TEXT,
                        "The reviewer's camera only examines; R walks the world in a take");
    }
    viewer->step_wanted = false;
    wh_review_follow(viewer);
}

static void show_playhead_frame(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    if (!self->replaying)
        wh_timeline_seek(&self->timeline, wh_transport_frame(&self->transport),
                         wh_wall_seconds() + working_time);
    wh_review_follow(viewer);
}

static void move_eye(wh_viewer *viewer, double seconds)
{
    wh_input_mapping *input_mapping = &viewer->input_mapping;
    do {
        wh_input_mapping_feed(input_mapping, viewer->world, seconds);
        wh_review_intercept_input(viewer);
        if (input_mapping->clicked)
            show_playhead_frame(viewer);
        if (input_mapping->clicked &&
            !wh_viewer_take_click(viewer, viewer->eye, input_mapping->press_x,
                                  input_mapping->press_y))
            wh_note_editor_click(viewer, input_mapping->press_x, input_mapping->press_y);
        viewer->overlay_stale |= input_mapping->clicked;
        input_mapping->clicked = false;
        seconds = 0;
    } while (input_mapping->queue.count > 0);
}

void wh_review_show_frame(wh_viewer *viewer)
{
    if (wh_review_of(viewer)->role == WH_PERFORMING)
        return;
    move_eye(viewer, 0);
    show_playhead_frame(viewer);
}

void wh_review_play(wh_viewer *viewer, int direction)
{
    wh_review *self = wh_review_of(viewer);
    if (self->role != WH_WATCHING)
        wh_review_toggle_performing(viewer);
    self->transport.direction = direction;
    self->last_wall = viewer->wall;
    if (direction == 0)
        wh_transport_go(&self->transport, self->transport.position);
    wh_scrub_audio_stop(&self->scrub_audio);
    viewer->overlay_stale = true;
}

void wh_review_scrub(wh_viewer *viewer, double frame)
{
    wh_review *self = wh_review_of(viewer);
    wh_transport *transport = &self->transport;
    if (transport->direction != 0 || self->role != WH_WATCHING)
        wh_review_play(viewer, 0);
    double before = transport->position;
    wh_transport_go(transport, frame);
    if (transport->position == before)
        return;
    viewer->overlay_stale = true;
    if (!viewer->speaker.muted)
        wh_scrub_audio_play(&self->scrub_audio, wh_review_soundtrack(self),
                            wh_excerpt_of_frame(transport));
}

/* ---- Takes ---- */

/* A fresh world, given the same take, arrives at the same frames. */
static void replay(wh_viewer *viewer)
{
    wh_review_of(viewer)->replaying = true;
    wh_world_switching_reload(viewer);
}

static void perform_frame(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    const wh_camera *shown = &self->eye.camera, *sensed = wh_world_camera(viewer->world->core);
    if (shown->width != sensed->width || shown->height != sensed->height)
        whirl_world_resize(viewer->world, shown->width, shown->height);
    wh_viewer_feed_input(viewer, 1 / self->transport.fps);
    if (!wh_timeline_perform(&self->timeline))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
}

static void begin_performing(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    self->role = WH_PERFORMING;
    viewer->ui.toast[0] = '\0';
    self->eye.is_free = self->transport.has_range = viewer->input_mapping.examines_only = false;
    self->transport.direction = 1;
    self->transport.speed = 1;
    wh_input_mapping_reset(&viewer->input_mapping);
    whirl_world_button(viewer->world, false);
}

static void end_performing(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_input_mapping *input_mapping = &viewer->input_mapping;
    input_mapping->queue.count = 0;
    if (wh_input_mapping_push(input_mapping, &(wh_gui_event){.kind = WH_ON_BLUR}))
        whirl_world_button(viewer->world, false);
    perform_frame(viewer);
    self->transport.end = (uint64_t)fmax((double)self->transport.end, (double)self->timeline.head);
    wh_transport_go(&self->transport, (double)self->timeline.head);
    input_mapping->examines_only = true;
    wh_input_mapping_reset(input_mapping);
    self->path.points.count = 0;
}

void wh_review_toggle_performing(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_role was = self->role;
    self->role = WH_WATCHING;
    viewer->picture_stale = true;
    if (was == WH_PERFORMING)
        end_performing(viewer);
    wh_review_play(viewer, 0);
    if (was != WH_WATCHING)
        return;
    if (!self->timeline.history) {
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT,
                    "This is a keyframed clip: nothing in it answers input");
        return;
    }
    wh_note_editor_commit(viewer);
    uint64_t frame = wh_transport_frame(&self->transport);
    self->role = WH_ABOUT_TO_PERFORM;
    wh_review_take_cut(&self->take, frame + 1);
    if (self->timeline.head > frame)
        replay(viewer);
}

static void perform(wh_viewer *viewer, double seconds)
{
    wh_review *self = wh_review_of(viewer);
    wh_transport *transport = &self->transport;
    transport->position += seconds * transport->fps;
    while (self->timeline.head < wh_transport_frame(transport) &&
           wh_wall_seconds() < viewer->wall + working_time)
        perform_frame(viewer);
    transport->position = fmin(transport->position, (double)self->timeline.head + 0.99);
    transport->end = (uint64_t)fmax((double)transport->end, transport->position + transport->fps);
}

/* ---- Watching ---- */

static void give_up_replaying(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    self->replaying = self->clips.switching = false;
    self->role = WH_WATCHING;
    self->transport.direction = 0;
    self->transport.position = (double)self->timeline.frame;
    wh_ui_toast(&viewer->ui, WH_COLOR_ERROR,
                "That needs the file to be read again, and it was not");
}

static void catch_up(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    uint64_t frame = wh_transport_frame(&self->transport);
    if (self->replaying) {
        if (!viewer->switching.incoming)
            give_up_replaying(viewer);
    } else if (frame < wh_timeline_first(&self->timeline)) {
        replay(viewer);
    } else if (wh_timeline_seek(&self->timeline, frame, wh_wall_seconds() + working_time)) {
        if (self->role == WH_ABOUT_TO_PERFORM && self->timeline.history)
            begin_performing(viewer);
        else
            wh_review_update_path(viewer);
    }
}

double wh_review_advance(wh_viewer *viewer, double wall)
{
    const double longest_stride = 0.5, sound_interval = 0.05;
    wh_review *self = wh_review_of(viewer);
    wh_transport *transport = &self->transport;
    double seconds = wh_clamp(wall - self->last_wall, 0, longest_stride);
    uint64_t shown = self->timeline.frame;
    self->last_wall = wall;
    if (self->role == WH_PERFORMING) {
        perform(viewer, seconds);
    } else {
        move_eye(viewer, viewer->was_moving ? seconds : 1 / transport->fps);
        viewer->was_moving = wh_input_mapping_is_moving(&viewer->input_mapping);
    }
    /* The playhead waits for a world that cannot keep up. */
    bool waits = self->replaying || self->timeline.frame != wh_transport_frame(transport);
    if (self->role == WH_WATCHING && !waits)
        wh_transport_advance(transport, seconds);
    wh_transport heard = *transport;
    heard.direction *= !waits && !viewer->speaker.muted;
    wh_scrub_audio_follow(&self->scrub_audio, wh_review_soundtrack(self), &heard);
    if (self->role != WH_PERFORMING)
        catch_up(viewer);
    bool lags = !wh_review_update_comparison(viewer, wh_wall_seconds() + working_time);
    wh_review_follow(viewer);
    viewer->picture_stale |= self->timeline.frame != shown;
    viewer->overlay_stale |= wh_chooser_is_due(&self->chooser);
    self->picture_changes += viewer->picture_stale;

    double due = wh_note_editor_update(viewer);
    if (self->replaying)
        return due;
    if (lags || self->timeline.frame != wh_transport_frame(transport))
        return wall;
    if (viewer->was_moving || transport->direction != 0)
        due = fmin(due, wall + fmin(0.5 / transport->fps, sound_interval));
    return due;
}
