/* editor.c - writing, speaking, choosing and changing notes. Each change is saved at once. */

#include "platform/file.h"
#include "review/notes/wav.h"
#include "review/window/state.h"

static wh_note_editor *note_editor_of(const wh_viewer *viewer)
{
    return &wh_review_of(viewer)->note_editor;
}

static wh_note *chosen_or_complain(wh_viewer *viewer)
{
    wh_note *note = wh_review_chosen(wh_review_of(viewer));
    if (!note)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Choose a note first");
    return note;
}

static void report_saving(wh_viewer *viewer, bool saved, const wh_reason *reason)
{
    if (!saved)
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR,
                    "Not saved, but kept in memory; Ctrl+S tries again. (%s)", reason->text);
    viewer->overlay_stale = true;
}

void wh_note_editor_save(wh_viewer *viewer, wh_note *note)
{
    wh_reason reason;
    report_saving(viewer, wh_notebook_save(wh_review_of(viewer)->settings.book, note, &reason),
                  &reason);
}

void wh_note_editor_save_again(wh_viewer *viewer)
{
    wh_reason reason;
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "All notes are saved");
    report_saving(viewer, wh_notebook_save_all(wh_review_of(viewer)->settings.book, &reason),
                  &reason);
}

/* The window's own shape, but no larger than a page needs. */
wh_note_renderer wh_note_editor_renderer(wh_viewer *viewer)
{
    const double widest = 960;
    wh_note_renderer note_renderer = {&wh_review_of(viewer)->timeline, viewer->renderer,
                                      viewer->draw};
    const wh_camera *camera = &wh_review_of(viewer)->eye.camera;
    double scale = fmin(1, widest / camera->width);
    note_renderer.drawing.width = (int)lround(camera->width * scale);
    note_renderer.drawing.height = (int)fmax(1, round(camera->height * scale));
    viewer->picture_stale = true;
    return note_renderer;
}

static bool is_in_scene(const wh_viewer *viewer, double x)
{
    return x >= 0 && x < wh_review_scene_area(viewer).width * viewer->ui.scale;
}

void wh_note_editor_take_picture(wh_viewer *viewer, wh_note *note)
{
    wh_timeline *timeline = &wh_review_of(viewer)->timeline;
    uint64_t shown = timeline->frame;
    wh_reason ignored; /* the export takes the picture then */
    wh_note_renderer note_renderer = wh_note_editor_renderer(viewer);
    wh_buffer_clear(&note->picture);
    wh_buffer_free(&note->new_picture);
    if (!wh_take_note_picture(&note_renderer, note, &note->new_picture, &ignored))
        wh_buffer_free(&note->new_picture);
    wh_timeline_seek(timeline, shown, INFINITY);
}

void wh_note_editor_place(wh_viewer *viewer, wh_note *note, double x, double y)
{
    wh_review *self = wh_review_of(viewer);
    wh_pick pick;
    wh_shot_stamp(self->settings.shot, note);
    note->time = (double)self->timeline.frame / note->fps;
    if (!note->has_camera || json_array_size(note->drawing) == 0) /* strokes need their camera */
        note->camera = self->eye.camera;
    note->has_camera = true;
    note->has_point = is_in_scene(viewer, x) &&
                      wh_pick_in_world_at(viewer->world->core, viewer->eye, x, y, &pick);
    wh_buffer_clear(&note->node);
    if (note->has_point) {
        wh_joint joint = wh_joint_at(viewer->world->core, &pick);
        note->point = pick.point;
        wh_note_set(&note->node, joint.name);
    }
}

void wh_note_editor_hold_still(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_play(viewer, 0);
    wh_transport_go(&self->transport, (double)self->timeline.frame);
}

static void open_editor(wh_viewer *viewer, const char *text)
{
    wh_note_editor *note_editor = note_editor_of(viewer);
    note_editor->text = (wh_line_edit){.multiline = true};
    wh_line_edit_insert(&note_editor->text, text);
    note_editor->text_before = note_editor->text;
    note_editor->editing = true;
    viewer->ui.toast_until *= viewer->ui.toast_color != WH_COLOR_TEXT; /* a hint has done its job */
    note_editor->moving = viewer->overlay.hidden = wh_review_of(viewer)->clips.is_open = false;
    wh_ui_focus(&viewer->ui, &note_editor->text);
}

static void begin_at(wh_viewer *viewer, double x, double y)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor_commit(viewer);
    wh_note_editor_hold_still(viewer);
    self->note_editor.chosen[0] = '\0';
    wh_note_begin(&self->note_editor.draft, self->settings.author);
    wh_note_editor_place(viewer, &self->note_editor.draft, x, y);
    wh_note_editor_take_picture(viewer, &self->note_editor.draft);
    open_editor(viewer, "");
}

void wh_note_editor_begin(wh_viewer *viewer)
{
    begin_at(viewer, viewer->ui.hovering ? -1 : viewer->input_mapping.x, viewer->input_mapping.y);
}

void wh_note_editor_click(wh_viewer *viewer, double x, double y)
{
    wh_review *self = wh_review_of(viewer);
    wh_note *moved = self->note_editor.moving ? wh_review_chosen(self) : NULL;
    const wh_note *marked = viewer->overlay.hidden ? NULL : wh_review_marker_at(viewer, x, y);
    wh_pick pick;
    self->note_editor.moving = false;
    if (moved) {
        wh_note_editor_hold_still(viewer);
        wh_note_editor_place(viewer, moved, x, y);
        wh_note_editor_take_picture(viewer, moved);
        wh_note_editor_save(viewer, moved);
    } else if (marked) {
        wh_note_editor_choose(viewer, marked);
    } else if (is_in_scene(viewer, x) &&
               wh_pick_displayed_at(viewer->world->core, viewer->eye, x, y, &pick)) {
        begin_at(viewer, x, y);
    } else {
        wh_note_editor_commit(viewer);
        self->note_editor.chosen[0] = '\0';
    }
}

/* `name` is a reply's recording, or NULL for the note's own. */
static void play_recording(wh_viewer *viewer, const wh_note *note, const char *name)
{
    wh_review *self = wh_review_of(viewer);
    wh_buffer wav = {0};
    wh_samples sound = {0};
    wh_soundtrack track = {0};
    wh_reason reason = {"there is no sound device"};
    if (viewer->speaker.muted)
        return;
    wh_review_play(viewer, 0);
    if (!(name ? wh_notebook_file(self->settings.book, name, &wav, &reason)
               : wh_notebook_voice(self->settings.book, note, &wav, &reason)) ||
        !wh_sound_decode(wh_buffer_slice(&wav), &sound, &reason) ||
        !wh_soundtrack_add(&track, &sound) ||
        !wh_scrub_audio_play(&self->scrub_audio, &track,
                             (wh_excerpt){.length = wh_soundtrack_length(&track)}))
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "The recording cannot be played: %s",
                    reason.text);
    wh_soundtrack_free(&track);
    wh_samples_free(&sound);
    wh_buffer_free(&wav);
}

void wh_note_editor_play_voice(wh_viewer *viewer)
{
    const wh_note *note = wh_review_chosen(wh_review_of(viewer));
    if (note && wh_note_has_voice(note))
        play_recording(viewer, note, NULL);
}

void wh_note_editor_play_reply(wh_viewer *viewer, size_t index)
{
    const wh_note *note = wh_review_chosen(wh_review_of(viewer));
    play_recording(viewer, note, wh_note_reply(note, index).voice);
}

static void go_to(wh_viewer *viewer, const wh_note *note)
{
    wh_review *self = wh_review_of(viewer);
    uint64_t last = wh_review_last_frame_of(self, note);
    self->transport.end = last > self->transport.end ? last : self->transport.end;
    wh_transport_go(&self->transport, (double)wh_review_frame_of(self, note));
    self->follower.hips.node = 0;
    self->eye.is_free = note->has_camera;
    if (note->has_camera)
        self->eye.camera = note->camera;
    wh_review_follow(viewer);
    viewer->picture_stale = true;
}

/* A note on another clip is chosen again when that has loaded. One on a lost clip stays put. */
void wh_note_editor_choose(wh_viewer *viewer, const wh_note *note)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor_commit(viewer);
    bool has_clip = wh_review_choose_clip(viewer, wh_buffer_text(&note->clip));
    wh_review_play(viewer, 0);
    memcpy(self->note_editor.chosen, note->id, sizeof note->id);
    self->note_editor.moving = self->note_editor.hidden = false;
    self->note_editor.thread_scroll = (wh_scroll){0};
    if (self->clips.switching)
        return;
    if (has_clip)
        go_to(viewer, note);
    wh_note_editor_play_voice(viewer);
}

void wh_note_editor_stretch(const wh_review *self, wh_note *note)
{
    note->duration = fmax(floor(self->transport.position) / self->transport.fps - note->time, 0);
}

void wh_note_editor_end_here(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note *note = wh_review_active(self);
    if (!note || !wh_shot_has(self->settings.shot, note) ||
        wh_transport_frame(&self->transport) < wh_review_frame_of(self, note)) {
        wh_viewer_tell(viewer, "Choose a note first, and then go to its last frame");
        return;
    }
    wh_note_editor_stretch(self, note);
    if (note != &self->note_editor.draft)
        wh_note_editor_save(viewer, note);
}

void wh_note_editor_loop(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    const wh_note *note = chosen_or_complain(viewer);
    if (!note)
        return;
    go_to(viewer, note);
    self->transport.in = wh_review_frame_of(self, note);
    self->transport.out = wh_review_last_frame_of(self, note);
    self->transport.has_range = true;
    wh_review_play(viewer, 1);
}

void wh_note_editor_reply(wh_viewer *viewer)
{
    wh_note_editor_commit(viewer);
    if (!chosen_or_complain(viewer))
        return;
    open_editor(viewer, "");
    note_editor_of(viewer)->replying = true;
}

void wh_note_editor_edit(wh_viewer *viewer)
{
    wh_note_editor_commit(viewer);
    const wh_note *note = chosen_or_complain(viewer);
    if (note && note->text.length >= sizeof note_editor_of(viewer)->text.text - 1)
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING,
                    "This note is too long to edit here; it is %s.json", note->id);
    else if (note)
        open_editor(viewer, wh_buffer_text(&note->text));
}

void wh_note_editor_cancel(wh_viewer *viewer)
{
    wh_note_editor *note_editor = note_editor_of(viewer);
    wh_samples sound = wh_microphone_stop(&note_editor->microphone);
    wh_samples_free(&sound);
    wh_note_free(&note_editor->draft);
    note_editor->editing = note_editor->replying = false;
    viewer->ui.focus = NULL;
    viewer->overlay_stale = true;
}

/* False if there is none, or it was only a tap of the key. */
static bool keep_recording(wh_microphone *microphone, wh_note *note)
{
    const double shortest = 0.2;
    wh_samples sound = wh_microphone_stop(microphone);
    bool kept = sound.frames > 0 && (double)sound.frames >= shortest * sound.rate;
    if (kept) {
        wh_buffer_free(&note->new_voice);
        wh_wav_encode(&sound, &note->new_voice);
    }
    wh_samples_free(&sound);
    return kept;
}

/* What holds a recording until the editing ends. */
static wh_note *speaker_of(wh_review *self)
{
    return self->note_editor.replying ? &self->note_editor.draft : wh_review_active(self);
}

static void commit_reply(wh_viewer *viewer, wh_note *note)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor *note_editor = &self->note_editor;
    const wh_buffer *wav = &note_editor->draft.new_voice;
    if (wav->length > 0 || note_editor->text.text[0]) {
        const char *voice =
            wav->length > 0 && !wav->failed
                ? wh_notebook_attach(self->settings.book, note->id, wh_buffer_slice(wav))
                : NULL;
        if ((wav->length > 0 && !voice) ||
            !wh_note_add_reply(note, self->settings.author, note_editor->text.text, voice)) {
            wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
            return;
        }
        wh_note_editor_save(viewer, note);
        note_editor->thread_scroll.first = INFINITY;
    }
    wh_note_editor_cancel(viewer);
}

void wh_note_editor_commit(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor *note_editor = &self->note_editor;
    if (!note_editor->editing)
        return;
    wh_note *chosen = wh_review_chosen(self), *note = chosen ? chosen : &note_editor->draft;
    bool typed = strcmp(note_editor->text.text, note_editor->text_before.text) != 0;
    bool drawn = !chosen && json_array_size(note->drawing) > 0;
    keep_recording(&note_editor->microphone, speaker_of(self));
    if (chosen && note_editor->replying) {
        commit_reply(viewer, chosen);
        return;
    }
    if (drawn && wh_shot_has(self->settings.shot, note))
        wh_note_editor_take_picture(viewer, note);
    if (typed)
        wh_note_set(&note->text, note_editor->text.text);
    if (typed || drawn || note->new_voice.length > 0) {
        note = chosen ? chosen : wh_notebook_add(self->settings.book, note);
        if (!note) {
            wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
            return;
        }
        memcpy(note_editor->chosen, note->id, sizeof note->id);
        wh_note_editor_save(viewer, note);
    }
    wh_note_editor_cancel(viewer);
}

void wh_note_editor_start_speaking(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_reason reason;
    if (self->note_editor.microphone.device)
        return;
    if (!self->note_editor.editing)
        wh_note_editor_begin(viewer);
    wh_review_play(viewer, 0);
    if (wh_microphone_start(&self->note_editor.microphone, &reason))
        return;
    wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "There is no microphone, so type the note. (%s)",
                reason.text);
    const whirl_options *options = &viewer->settings.options;
    const char *text = "there is no microphone; notes can still be typed";
    if (options->log)
        options->log(options->user,
                     &(whirl_message){.level = WHIRL_LOG_NOTE,
                                      .text = text,
                                      .file = "",
                                      .formatted = wh_overlay_text(viewer, "whirl: %s\n", text)});
}

void wh_note_editor_stop_speaking(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    if (!self->note_editor.microphone.device)
        return;
    viewer->overlay_stale = true;
    if (keep_recording(&self->note_editor.microphone, speaker_of(self)))
        wh_note_editor_commit(viewer);
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Keep Tab down while you speak");
}

void wh_note_editor_resolve(wh_viewer *viewer)
{
    wh_note *note = chosen_or_complain(viewer);
    if (!note)
        return;
    note->resolved ^= true;
    wh_note_editor_save(viewer, note);
}

void wh_note_editor_move(wh_viewer *viewer)
{
    wh_note_editor_commit(viewer);
    note_editor_of(viewer)->moving = chosen_or_complain(viewer) && !note_editor_of(viewer)->moving;
}

void wh_note_editor_delete(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor_commit(viewer);
    wh_note *note = chosen_or_complain(viewer), removed;
    wh_reason reason;
    if (!note)
        return;
    if (!wh_notebook_delete(self->settings.book, note, &removed, &reason)) {
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not deleted: %s", reason.text);
        return;
    }
    wh_note_free(&self->note_editor.deleted);
    self->note_editor.deleted = removed;
    self->note_editor.chosen[0] = '\0';
    self->note_editor.moving = false;
    wh_scrub_audio_stop(&self->scrub_audio);
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Deleted; Ctrl+Z brings it back");
}

void wh_note_editor_undelete(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note *deleted = &self->note_editor.deleted;
    if (!deleted->id[0] || wh_notebook_find(self->settings.book, deleted->id))
        return;
    wh_note *note = wh_notebook_add(self->settings.book, deleted);
    if (!note)
        return;
    viewer->ui.toast[0] = '\0';
    wh_note_editor_save(viewer, note);
    wh_note_editor_choose(viewer, note);
}

/* The folder is polled, since it may be on a network, where no watch hears of another machine. */
static void look_for_notes(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    uint64_t stamp = wh_file_stamp(self->settings.book->folder.chars);
    wh_reason ignored;
    if (stamp == 0 || stamp == self->note_editor.seen)
        return;
    self->note_editor.seen = stamp;
    wh_notebook_read(self->settings.book, &ignored);
    viewer->overlay_stale = true;
}

double wh_note_editor_update(wh_viewer *viewer)
{
    const double look_interval = 1, meter_interval = 0.05;
    wh_note_editor *note_editor = note_editor_of(viewer);
    if (viewer->wall >= note_editor->next_look) {
        note_editor->next_look = viewer->wall + look_interval;
        if (!note_editor->editing &&
            !wh_review_of(viewer)
                 ->bar.stretching) /* a note is merged against the version that was being edited */
            look_for_notes(viewer);
    }
    if (!note_editor->microphone.device)
        return note_editor->next_look;
    size_t before = note_editor->microphone.sound.frames;
    if (!wh_microphone_listen(&note_editor->microphone))
        wh_note_editor_stop_speaking(viewer);
    viewer->overlay_stale |= note_editor->microphone.sound.frames != before;
    return viewer->wall + meter_interval;
}
