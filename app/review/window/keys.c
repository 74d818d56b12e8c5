/* keys.c - the review's keys. */
#include "review/window/state.h"
#include "viewer/model/display_actions.h"

enum { SPEAKING_KEY = '\t', LONG_STEP = 10 };

static wh_transport *transport_of(const wh_viewer *viewer)
{
    return &wh_review_of(viewer)->transport;
}

void wh_review_toggle_play(wh_viewer *viewer)
{
    wh_review_play(viewer, transport_of(viewer)->direction == 0);
}

static void shuttle(wh_viewer *viewer, int direction)
{
    wh_transport_shuttle(transport_of(viewer), direction);
    wh_review_play(viewer, direction);
}

static void play_back(wh_viewer *viewer)
{
    shuttle(viewer, -1);
}

static void play_on(wh_viewer *viewer)
{
    shuttle(viewer, 1);
}

static void pause_playing(wh_viewer *viewer)
{
    transport_of(viewer)->speed = fmin(transport_of(viewer)->speed, 1);
    wh_review_play(viewer, 0);
}

static void step(wh_viewer *viewer, double frames)
{
    wh_review_scrub(viewer, floor(transport_of(viewer)->position) + frames);
}

static void step_back(wh_viewer *viewer)
{
    step(viewer, -1);
}

static void step_on(wh_viewer *viewer)
{
    step(viewer, 1);
}

static void leap_back(wh_viewer *viewer)
{
    step(viewer, -LONG_STEP);
}

static void leap_on(wh_viewer *viewer)
{
    step(viewer, LONG_STEP);
}

static void go_to_start(wh_viewer *viewer)
{
    const wh_transport *transport = transport_of(viewer);
    wh_review_scrub(viewer, transport->has_range ? (double)transport->in : 0);
}

static void go_to_end(wh_viewer *viewer)
{
    const wh_transport *transport = transport_of(viewer);
    wh_review_scrub(viewer, (double)(transport->has_range ? transport->out : transport->end));
}

static void slow_down(wh_viewer *viewer)
{
    wh_transport_change_speed(transport_of(viewer), 0.5);
}

static void speed_up(wh_viewer *viewer)
{
    wh_transport_change_speed(transport_of(viewer), 2);
}

static void mark_in(wh_viewer *viewer)
{
    wh_transport_mark_in(transport_of(viewer));
}

static void mark_out(wh_viewer *viewer)
{
    wh_transport_mark_out(transport_of(viewer));
}

static void clear_range(wh_viewer *viewer)
{
    transport_of(viewer)->has_range = false;
}

static void ride_camera(wh_viewer *viewer)
{
    wh_review_of(viewer)->eye.is_free = false;
    viewer->picture_stale = true;
}

/* From the chosen note if that is on show, and else from the playhead. */
static void choose_beside(wh_viewer *viewer, int direction)
{
    const wh_review *self = wh_review_of(viewer);
    const wh_notebook *book = self->settings.book;
    const wh_note *chosen = wh_review_chosen(self);
    uint64_t now = wh_transport_frame(&self->transport);
    bool passed = !chosen || !wh_shot_has(self->settings.shot, chosen) ||
                  wh_review_frame_of(self, chosen) != now;
    for (size_t i = 0; i < book->notes.count; i++) {
        const wh_note *note = book->notes.items[direction > 0 ? i : book->notes.count - 1 - i];
        uint64_t frame = wh_review_frame_of(self, note);
        if (passed && wh_shot_has(self->settings.shot, note) &&
            (direction > 0 ? frame >= now : frame <= now)) {
            wh_note_editor_choose(viewer, note);
            return;
        }
        passed |= note == chosen;
    }
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "There is no %s note",
                direction > 0 ? "later" : "earlier");
}

static void previous_note(wh_viewer *viewer)
{
    choose_beside(viewer, -1);
}

static void next_note(wh_viewer *viewer)
{
    choose_beside(viewer, 1);
}

static void toggle_list(wh_viewer *viewer)
{
    wh_review_of(viewer)->note_editor.hidden ^= true;
}

static void undo(wh_viewer *viewer)
{
    if (!wh_pen_undo(viewer))
        wh_note_editor_undelete(viewer);
}

static bool is_following(const wh_viewer *viewer)
{
    return wh_review_of(viewer)->follower.hips.node != 0;
}

static bool is_comparing(const wh_viewer *viewer)
{
    return wh_review_of(viewer)->comparison.path.length > 0;
}

static bool shows_ghost(const wh_viewer *viewer)
{
    return wh_review_of(viewer)->comparison.is_ghost;
}

static bool has_reference(const wh_viewer *viewer)
{
    return wh_review_of(viewer)->reference.video.reader != NULL;
}

static bool has_pen(const wh_viewer *viewer)
{
    return wh_review_of(viewer)->pen.is_on;
}

#define KEY(label_, meaning_, act_, ...)                               \
    {                                                                  \
        (label_), (meaning_), (act_), __VA_ARGS__, .needs_world = true \
    }

const wh_shortcut wh_review_shortcuts[] = {
    KEY("Space", "Play or pause", wh_review_toggle_play, ' '),
    KEY("J, K, L", "Back, stop, forward", play_back, 'j', .item = "Play backward"),
    KEY(NULL, NULL, pause_playing, 'k', .item = "Stop"),
    KEY(NULL, NULL, play_on, 'l', .item = "Play forward"),
    KEY("Left, Right", "A frame; ten with Shift", step_back, WHIRL_KEY_LEFT, .repeats = true,
        .item = "Previous frame"),
    KEY(NULL, NULL, step_on, WHIRL_KEY_RIGHT, .repeats = true, .item = "Next frame"),
    KEY(NULL, NULL, step_back, ',', .repeats = true),
    KEY(NULL, NULL, step_on, '.', .repeats = true),
    KEY(NULL, NULL, leap_back, WHIRL_KEY_LEFT, WH_WITH_SHIFT, .repeats = true),
    KEY(NULL, NULL, leap_on, WHIRL_KEY_RIGHT, WH_WITH_SHIFT, .repeats = true),
    KEY("Home, End", "First and last frame", go_to_start, WHIRL_KEY_HOME, .item = "First frame"),
    KEY(NULL, NULL, go_to_end, WHIRL_KEY_END, .item = "Last frame"),
    KEY("Minus, Plus", "Slower, faster", slow_down, '-', .item = "Slower"),
    KEY(NULL, NULL, speed_up, '+', .item = "Faster"),
    KEY(NULL, NULL, speed_up, '='),
    KEY("[  ]  \\", "Loop from, to; all", mark_in, '[', .item = "Loop from here"),
    KEY(NULL, NULL, mark_out, ']', .item = "Loop to here"),
    KEY(NULL, NULL, clear_range, '\\', .item = "Loop over all"),
    KEY("G", "Onion skins", wh_review_toggle_onion, 'g'),
    KEY("P", "A joint's path", wh_review_toggle_path, 'p'),
    KEY("0", "The shot's own camera", ride_camera, '0'),
    KEY("R", "Record a take from here", wh_review_toggle_performing, 'r'),
    {.meaning = "Shot"},
    KEY("Ctrl+K", "The list of clips", wh_review_toggle_clips, 'k', WH_WITH_CONTROL,
        .item = "Choose a clip…", .is_offered = wh_review_has_clips),
    KEY("Ctrl+Up, Ctrl+Down", "Previous, next clip", wh_review_previous_clip, WHIRL_KEY_UP,
        WH_WITH_CONTROL, .item = "Previous clip", .is_offered = wh_review_has_clips),
    KEY(NULL, NULL, wh_review_next_clip, WHIRL_KEY_DOWN, WH_WITH_CONTROL, .item = "Next clip",
        .is_offered = wh_review_has_clips),
    KEY("Ctrl+T", "Follow the character", wh_review_toggle_following, 't', WH_WITH_CONTROL,
        .is_on = is_following, .starts_group = true),
    KEY("Ctrl+G", "Floor grid", wh_toggle_grid, 'g', WH_WITH_CONTROL, .is_on = wh_shows_grid),
    KEY(NULL, NULL, wh_review_ask_for_comparison, 0, .item = "Compare with…", .starts_group = true),
    KEY("Ctrl+B", "Compare as a ghost", wh_review_toggle_ghost, 'b', WH_WITH_CONTROL,
        .is_on = shows_ghost, .is_offered = is_comparing),
    KEY(NULL, NULL, wh_review_stop_comparing, 0, .item = "Stop comparing",
        .is_offered = is_comparing),
    KEY(NULL, NULL, wh_review_ask_for_reference, 0, .item = "Reference video…",
        .starts_group = true),
    KEY("<  >", "Slip the video a frame", wh_review_slip_reference_back, '<', .repeats = true,
        .item = "An earlier frame of it", .is_offered = has_reference),
    KEY(NULL, NULL, wh_review_slip_reference_on, '>', .repeats = true,
        .item = "A later frame of it", .is_offered = has_reference),
    KEY(NULL, NULL, wh_review_close_reference, 0, .item = "Close the video",
        .is_offered = has_reference),
    {.meaning = "Notes"},
    KEY("Click, N", "New note", wh_note_editor_begin, 'n'),
    {.label = "Hold Tab", .meaning = "Speak"},
    KEY("Ctrl+D", "Draw with the pen", wh_pen_toggle, 'd', WH_WITH_CONTROL, .is_on = has_pen),
    KEY("Up, Down", "Earlier, later note", previous_note, WHIRL_KEY_UP, .item = "Earlier note"),
    KEY(NULL, NULL, next_note, WHIRL_KEY_DOWN, .item = "Later note"),
    KEY("Enter", "Edit", wh_note_editor_edit, '\n'),
    KEY("Shift+Enter", "Reply", wh_note_editor_reply, '\n', WH_WITH_SHIFT),
    KEY("Ctrl+]", "End its range here", wh_note_editor_end_here, ']', WH_WITH_CONTROL),
    KEY("Y", "Resolve or reopen", wh_note_editor_resolve, 'y'),
    KEY("Ctrl+M", "Move", wh_note_editor_move, 'm', WH_WITH_CONTROL),
    KEY("Delete, Ctrl+Z", "Delete; undo", wh_note_editor_delete, WH_KEY_DELETE, .item = "Delete"),
    KEY(NULL, NULL, undo, 'z', WH_WITH_CONTROL, .item = "Undo a stroke or deletion"),
    KEY(NULL, NULL, wh_note_editor_save_again, 's', WH_WITH_CONTROL),
    KEY("B", "The list", toggle_list, 'b'),
    KEY("Ctrl+E", "Export a page", wh_review_export, 'e', WH_WITH_CONTROL, .starts_group = true),
    KEY("Ctrl+I", "Import (or drop them)", wh_review_ask_for_notes, 'i', WH_WITH_CONTROL,
        .item = "Import a file…"),
    KEY(NULL, NULL, wh_review_ask_for_folder, 0, .item = "Import a folder…"),
};
const size_t wh_review_shortcut_count = WH_COUNT(wh_review_shortcuts);

/* In a take, Esc ends it and the world has the keys, but for those with Control. */
static bool take_performer_key(wh_viewer *viewer, const wh_gui_event *event)
{
    if (event->kind != WH_ON_KEY_DOWN || event->modifiers & WH_WITH_CONTROL)
        return false;
    if (event->key == WH_KEY_ESCAPE)
        wh_review_toggle_performing(viewer);
    else if (!wh_input_mapping_push(&viewer->input_mapping, event))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
    return true;
}

bool wh_review_input(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor *note_editor = &self->note_editor;
    if (self->role == WH_PERFORMING)
        return take_performer_key(viewer, event);
    if (event->kind == WH_ON_DROP) {
        wh_review_drop(viewer, event->text);
        return true;
    }
    if (event->kind == WH_ON_PRESS && self->clips.is_open) {
        self->clips.is_open = false;
        return true;
    }
    /* What is typed goes on, through a turn of the camera. */
    if (note_editor->editing)
        wh_ui_focus(&viewer->ui, &note_editor->text);
    if (wh_pen_input(viewer, event))
        return true;
    if (event->kind == WH_ON_BLUR || (event->kind == WH_ON_KEY_UP && event->key == SPEAKING_KEY))
        wh_note_editor_stop_speaking(viewer);
    if (event->kind != WH_ON_KEY_DOWN)
        return false;

    /* A key acts on what the events before it have done, however fast they came. */
    bool was_editing = note_editor->editing;
    wh_review_show_frame(viewer);
    if (note_editor->editing && !was_editing && wh_ui_handle(&viewer->ui, event))
        return true;
    if (event->key == SPEAKING_KEY && !event->modifiers) {
        if (!event->repeat)
            wh_note_editor_start_speaking(viewer);
        return true;
    }
    if (event->key == WH_KEY_ESCAPE && !viewer->overlay.keys && self->pen.is_on) {
        wh_pen_toggle(viewer);
        return true;
    }
    if (event->key != WH_KEY_ESCAPE || viewer->overlay.keys || !note_editor->chosen[0])
        return false;
    if (!note_editor->moving)
        note_editor->chosen[0] = '\0';
    note_editor->moving = false;
    return true;
}
