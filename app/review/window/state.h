/* state.h - what the parts of the review mode keep, and what they ask of each other. */
#ifndef WH_REVIEW_WINDOW_STATE_H
#define WH_REVIEW_WINDOW_STATE_H

#include "review/framing.h"
#include "review/picture.h"
#include "review/reference.h"
#include "review/window/mode.h"
#include "review/window/scrub_audio.h"
#include "viewer/overlay/overlay.h"
#include "window/microphone.h"

#define WH_COLOR_NOTE 0xFFC247FFu
#define WH_COLOR_RESOLVED 0x7FD49AFFu
#define WH_COLOR_RECORDING 0xFF5252FFu
#define WH_COLOR_EARLIER 0xFF7A59FFu
#define WH_COLOR_LATER 0x4FD8C8FFu
#define WH_COLOR_BETWEEN_PANES 0x121418FFu

enum { WH_REVIEW_BAR_HEIGHT = 114 };

typedef enum { WH_WATCHING, WH_ABOUT_TO_PERFORM, WH_PERFORMING } wh_review_role;

/* The part of the timeline that the bar shows, and its waveform. */
typedef struct {
    double first, span; /* frames; a span of 0 is all */
    uint64_t followed;  /* the frame that it last kept in sight */
    WH_LIST(float) peaks;
    double peaks_first, peaks_span;
    uint64_t peaks_revision;
    bool stretching; /* the end of a note is being dragged */
} wh_review_bar;

typedef struct {
    char chosen[64]; /* a note's id, or "" */
    bool editing;    /* the chosen note or, if there is none, `draft` */
    bool replying;   /* what is edited is a reply to the chosen note */
    bool moving;     /* the next click is the chosen note's new place */
    bool hidden;     /* the list */
    wh_note draft, deleted;
    wh_line_edit text, text_before;
    wh_microphone microphone;
    wh_scroll scroll, thread_scroll;
    char revealed[64]; /* the note that the list last scrolled to */
    double next_look;  /* wall time: for other reviewers' notes */
    uint64_t seen;     /* their folder's stamp when it was last read */
} wh_note_editor;

typedef struct {
    bool is_on, is_cut_short; /* the drawings on show were too large to draw whole */
    size_t ink;
    WH_LIST(double) places; /* of the stroke under way: x and y, in pixels */
} wh_pen;

typedef struct {
    wh_map names; /* as keys, with their index; the first is "", for the file as it plays */
    WH_LIST(double) seconds;
    bool plays_one; /* it is a model, whose clips are not meant to play together */
    bool switching; /* to `wanted`, once a fresh world has loaded */
    wh_buffer wanted;

    bool is_open; /* the list, of which the rest tell */
    wh_rect room;
    wh_line_edit search;
    size_t searched, lit; /* the search's length in the last pass; the row that Enter chooses */
    wh_scroll scroll;
} wh_review_clips;

typedef struct {
    wh_buffer path; /* empty for none */
    bool is_ghost;
    wh_loaded_world *loaded;
    whirl_renderer *renderer; /* NULL until it has loaded */
    wh_review_take take;
    wh_timeline timeline;
    wh_image picture;  /* its pixels are the renderer's */
    uint64_t stamp[2]; /* of what that shows */
} wh_review_comparison;

typedef struct {
    wh_reference_video video;
    double offset; /* the video's time at frame 0 */
} wh_reference_pane;

typedef struct {
    wh_review_settings settings;
    wh_review_take take;
    wh_timeline timeline;
    wh_transport transport;
    wh_review_role role;
    bool begun, replaying; /* it waits for a fresh world */
    double last_wall;
    wh_free_camera eye; /* for the part of the window above the bar, and left of other panes */
    wh_camera whole_view, pane_view; /* `eye`, carried on over the window, or only downward */
    wh_follower follower;
    wh_box floor; /* that the grid lies under */
    whirl_up_axis floor_up;
    bool has_floor;
    uint64_t picture_changes;
    wh_review_clips clips;
    wh_review_comparison comparison;
    wh_reference_pane reference;
    wh_pen pen;
    wh_chooser chooser;
    void (*use_chosen)(wh_viewer *viewer, const char *path);
    wh_soundtrack audio;
    wh_scrub_audio scrub_audio;
    wh_joint joint;
    wh_motion_path path;
    wh_review_bar bar;
    wh_note_editor note_editor;
} wh_review;

static inline wh_review *wh_review_of(const wh_viewer *viewer)
{
    return viewer->settings.mode_state;
}

static inline const wh_soundtrack *wh_review_soundtrack(const wh_review *self)
{
    return self->audio.cues.count > 0 ? &self->audio : &self->timeline.track;
}

static inline uint64_t wh_review_frame_of(const wh_review *self, const wh_note *note)
{
    return wh_frames_in(note->time, self->transport.fps);
}

static inline uint64_t wh_review_last_frame_of(const wh_review *self, const wh_note *note)
{
    return wh_frames_in(note->time + note->duration, self->transport.fps);
}

/* Whether the frame on show is one of a note's. */
static inline bool wh_review_is_now(const wh_review *self, const wh_note *note)
{
    return wh_shot_has(self->settings.shot, note) &&
           self->timeline.frame >= wh_review_frame_of(self, note) &&
           self->timeline.frame <= wh_review_last_frame_of(self, note);
}

static inline bool wh_review_compares_beside(const wh_review *self)
{
    return self->comparison.path.length > 0 && !self->comparison.is_ghost;
}

static inline bool wh_note_has_voice(const wh_note *note)
{
    return note->voice.length + note->new_voice.length > 0;
}

/* The chosen note, or NULL. */
static inline wh_note *wh_review_chosen(const wh_review *self)
{
    return wh_notebook_find(self->settings.book, self->note_editor.chosen);
}

/* The note that is being written or, failing that, the chosen one; or NULL. */
static inline wh_note *wh_review_active(wh_review *self)
{
    wh_note *chosen = wh_review_chosen(self);
    return chosen || !self->note_editor.editing ? chosen : &self->note_editor.draft;
}

/* mode.c */

void wh_review_measure_timeline(wh_review *self);
/* In the window, and on standard error. */
void wh_review_warn(wh_viewer *viewer, const char *format, ...) WH_PRINTF(2, 3);

/* playback.c */

/* The viewer's own commands and input mapping queue input in the world; this has it move the eye.
 * A seek would drop it. */
void wh_review_intercept_input(wh_viewer *viewer);
double wh_review_advance(wh_viewer *viewer, double wall);
/* Plays that way, or pauses for 0. */
void wh_review_play(wh_viewer *viewer, int direction);
/* Pauses on a frame, and lets it be heard. */
void wh_review_scrub(wh_viewer *viewer, double frame);
/* Shows the playhead's frame at once, if it has been run. */
void wh_review_show_frame(wh_viewer *viewer);
void wh_review_toggle_performing(wh_viewer *viewer);

/* keys.c */

extern const wh_shortcut wh_review_shortcuts[];
extern const size_t wh_review_shortcut_count;
bool wh_review_input(wh_viewer *viewer, const wh_gui_event *event);
void wh_review_toggle_play(wh_viewer *viewer);

/* files.c */

void wh_review_export(wh_viewer *viewer);
void wh_review_ask_for_notes(wh_viewer *viewer);
void wh_review_ask_for_folder(wh_viewer *viewer);
void wh_review_ask_for_comparison(wh_viewer *viewer);
void wh_review_ask_for_reference(wh_viewer *viewer);
void wh_review_show_chooser(wh_viewer *viewer);
/* `text` has a path on each line. */
void wh_review_drop(wh_viewer *viewer, const char *text);

/* shot/camera.c */

/* Brings the viewer's `eye` up to date. */
void wh_review_follow(wh_viewer *viewer);
/* Above the bar. The shot's is 0; the comparison's and the reference's follow, if they are there.
 */
wh_rect wh_review_pane(const wh_viewer *viewer, int index);
/* The part of the window in which the shot can be seen. */
wh_rect wh_review_scene_area(const wh_viewer *viewer);
void wh_review_toggle_following(wh_viewer *viewer);
/* Lays the grid, if it shows, under all of the ground that the clip covers. */
void wh_review_lay_floor(wh_viewer *viewer);
void wh_review_draw_panes(wh_viewer *viewer);

/* shot/clips.c */

/* Opens the timeline of a world that has just loaded, on the clip that is due. */
bool wh_review_open_clip(wh_viewer *viewer, wh_reason *reason);
void wh_review_forget_clips(wh_review_clips *clips);
/* 0 for the file as it plays by itself. */
double wh_review_clip_seconds(const wh_review *self);
/* It comes with the next world. False, with a warning, if the file does not have it. */
bool wh_review_choose_clip(wh_viewer *viewer, const char *clip);
bool wh_review_has_clips(const wh_viewer *viewer);
void wh_review_previous_clip(wh_viewer *viewer);
void wh_review_next_clip(wh_viewer *viewer);
void wh_review_toggle_clips(wh_viewer *viewer);
/* The clip's name; and the list that drops from it, over the other panels. */
void wh_review_show_clips(wh_viewer *viewer);
void wh_review_show_clip_list(wh_viewer *viewer);

/* shot/comparison.c */

void wh_review_compare(wh_viewer *viewer, const char *path);
void wh_review_stop_comparing(wh_viewer *viewer);
void wh_review_toggle_ghost(wh_viewer *viewer);
/* Its world comes and goes with the shot's. */
void wh_review_load_comparison(wh_viewer *viewer);
void wh_review_unload_comparison(wh_review_comparison *other);
/* False if it has not reached the shot's frame by the deadline. */
bool wh_review_update_comparison(wh_viewer *viewer, double deadline);
void wh_review_draw_comparison(wh_viewer *viewer);
void wh_review_show_comparison(wh_viewer *viewer);

/* shot/reference_pane.c */

void wh_review_open_reference(wh_viewer *viewer, const char *path);
void wh_review_close_reference(wh_viewer *viewer);
void wh_review_slip_reference_back(wh_viewer *viewer);
void wh_review_slip_reference_on(wh_viewer *viewer);
void wh_review_draw_reference(wh_viewer *viewer);
void wh_review_show_reference(wh_viewer *viewer);

/* shot/onion_skin.c: onion skins and the motion path. */

whirl_status wh_review_draw_world(wh_viewer *viewer, const whirl_draw_options *given);
void wh_review_toggle_onion(wh_viewer *viewer);
/* For the joint under the pointer, or else the chosen note's; or turns the path off. */
void wh_review_toggle_path(wh_viewer *viewer);
void wh_review_update_path(wh_viewer *viewer);
void wh_review_draw_path(wh_viewer *viewer);

/* notes/pen.c */

void wh_pen_toggle(wh_viewer *viewer);
/* True if the event is the pen's. */
bool wh_pen_input(wh_viewer *viewer, const wh_gui_event *event);
bool wh_pen_is_down(wh_viewer *viewer);
/* False if there is no stroke to take back. */
bool wh_pen_undo(wh_viewer *viewer);
void wh_pen_draw(wh_viewer *viewer);
void wh_pen_show_palette(wh_viewer *viewer);

/* notes/editor.c: what is done to notes. */

void wh_note_editor_save(wh_viewer *viewer, wh_note *note);
wh_note_renderer wh_note_editor_renderer(wh_viewer *viewer);
void wh_note_editor_take_picture(wh_viewer *viewer, wh_note *note);
/* Gives a note the frame and view on show, and the point at a position, if there is one. */
void wh_note_editor_place(wh_viewer *viewer, wh_note *note, double x, double y);
void wh_note_editor_hold_still(wh_viewer *viewer);

/* A click in the scene, at a position in the viewport. */
void wh_note_editor_click(wh_viewer *viewer, double x, double y);
/* Begins a note on the point under the pointer, or on the whole frame. */
void wh_note_editor_begin(wh_viewer *viewer);
void wh_note_editor_choose(wh_viewer *viewer, const wh_note *note);
void wh_note_editor_play_voice(wh_viewer *viewer);
void wh_note_editor_play_reply(wh_viewer *viewer, size_t index);
void wh_note_editor_edit(wh_viewer *viewer);
void wh_note_editor_reply(wh_viewer *viewer);
/* The first makes the playhead's frame a note's last; the second does that to the active note, and
 * saves it. */
void wh_note_editor_stretch(const wh_review *self, wh_note *note);
void wh_note_editor_end_here(wh_viewer *viewer);
/* Plays the chosen note's frames over and over. */
void wh_note_editor_loop(wh_viewer *viewer);
/* Ends the editing, and saves what was typed or spoken. */
void wh_note_editor_commit(wh_viewer *viewer);
/* Ends the editing, and saves nothing. */
void wh_note_editor_cancel(wh_viewer *viewer);
void wh_note_editor_start_speaking(wh_viewer *viewer);
void wh_note_editor_stop_speaking(wh_viewer *viewer);
void wh_note_editor_resolve(wh_viewer *viewer);
void wh_note_editor_move(wh_viewer *viewer);
void wh_note_editor_delete(wh_viewer *viewer);
void wh_note_editor_undelete(wh_viewer *viewer);
void wh_note_editor_save_again(wh_viewer *viewer);
/* Listens to the microphone and looks for others' notes; returns when to do so again. */
double wh_note_editor_update(wh_viewer *viewer);

/* notes/list.c */

/* The points that the list takes from the right of the window, or 0. */
float wh_review_list_room(const wh_viewer *viewer);
/* Its frames, node and author. It lasts as wh_overlay_text() does. */
const char *wh_review_summary(wh_viewer *viewer, const wh_note *note);
void wh_review_show_list(wh_viewer *viewer);

/* timeline_bar.c, notes/marks.c and panels.c */

/* Cuts a small panel off the top left of `room`, and returns the row within it. */
wh_rect wh_review_chip(wh_viewer *viewer, wh_rect *room, float width);
/* The room for that in a pane. */
wh_rect wh_review_pane_top(const wh_viewer *viewer, int index);
/* The label of a button for wh_note_editor_end_here(), or NULL if that would change nothing. */
const char *wh_review_range_offer(wh_viewer *viewer, const wh_note *note);
void wh_review_show_bar(wh_viewer *viewer);
void wh_review_draw_marks(wh_viewer *viewer);
/* The numbered disc of the note at this index. */
void wh_review_draw_badge(wh_viewer *viewer, wh_point center, size_t index, bool faint);
/* The note whose marker is at a position in the viewport, or NULL. */
const wh_note *wh_review_marker_at(wh_viewer *viewer, double x, double y);
void wh_review_draw_panels(wh_viewer *viewer);

#endif
