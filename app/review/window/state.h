/* state.h - what the parts of the review mode keep, and what they ask of each other. */
#ifndef WH_REVIEW_WINDOW_STATE_H
#define WH_REVIEW_WINDOW_STATE_H

#include "review/free_camera.h"
#include "review/joint.h"
#include "review/window/mode.h"
#include "review/window/scrub_audio.h"
#include "viewer/overlay/overlay.h"
#include "window/microphone.h"

#define WH_COLOR_NOTE 0xFFC247FFu
#define WH_COLOR_RESOLVED 0x7FD49AFFu
#define WH_COLOR_RECORDING 0xFF5252FFu
#define WH_COLOR_EARLIER 0xFF7A59FFu
#define WH_COLOR_LATER 0x4FD8C8FFu

enum { WH_REVIEW_BAR_HEIGHT = 114 };

typedef enum { WH_WATCHING, WH_ABOUT_TO_PERFORM, WH_PERFORMING } wh_review_role;

/* The part of the timeline that the bar shows, and its waveform. */
typedef struct {
    double first, span; /* frames; a span of 0 is all */
    uint64_t followed;  /* the frame that it last kept in sight */
    WH_LIST(float) peaks;
    double peaks_first, peaks_span;
    uint64_t peaks_revision;
} wh_review_bar;

typedef struct {
    char chosen[64]; /* a note's id, or "" */
    bool editing;    /* the chosen note or, if there is none, `draft` */
    bool moving;     /* the next click is the chosen note's new place */
    bool hidden;     /* the list */
    wh_note draft, deleted;
    wh_line_edit text, text_before;
    wh_microphone microphone;
    wh_scroll scroll;
    double next_look; /* wall time: for other reviewers' notes */
    uint64_t seen;    /* their folder's stamp when it was last read */
} wh_note_editor;

typedef struct {
    wh_review_settings settings;
    wh_review_take take;
    wh_timeline timeline;
    wh_transport transport;
    wh_review_role role;
    bool begun, replaying; /* it waits for a fresh world */
    double last_wall;
    wh_free_camera eye;   /* for the part of the window above the bar */
    wh_camera whole_view; /* `eye`, carried on behind the bar */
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

/* The chosen note, or NULL. */
static inline wh_note *wh_review_chosen(const wh_review *self)
{
    return wh_notebook_find(self->settings.book, self->note_editor.chosen);
}

/* playback.c */

/* Brings the viewer's `eye` up to date. */
void wh_review_follow(wh_viewer *viewer);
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

/* onion_skin.c: onion skins and the motion path. */

whirl_status wh_review_draw_world(wh_viewer *viewer, const whirl_draw_options *options);
void wh_review_toggle_onion(wh_viewer *viewer);
/* For the joint under the pointer, or else the chosen note's; or turns the path off. */
void wh_review_toggle_path(wh_viewer *viewer);
void wh_review_update_path(wh_viewer *viewer);
void wh_review_draw_path(wh_viewer *viewer);

/* note_editor.c: what is done to notes. */

/* A click in the scene, at a position in the viewport. */
void wh_note_editor_click(wh_viewer *viewer, double x, double y);
/* Begins a note on the point under the pointer, or on the whole frame. */
void wh_note_editor_begin(wh_viewer *viewer);
void wh_note_editor_choose(wh_viewer *viewer, const wh_note *note);
void wh_note_editor_play_voice(wh_viewer *viewer);
void wh_note_editor_edit(wh_viewer *viewer);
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
void wh_note_editor_export(wh_viewer *viewer);
/* Listens to the microphone and looks for others' notes; returns when to do so again. */
double wh_note_editor_update(wh_viewer *viewer);

/* timeline_bar.c, marks.c and panels.c */

void wh_review_show_bar(wh_viewer *viewer);
void wh_review_draw_marks(wh_viewer *viewer);
/* The numbered disc of the note at this index. */
void wh_review_draw_badge(wh_viewer *viewer, wh_point center, size_t index, bool faint);
/* The note whose marker is at a position in the viewport, or NULL. */
const wh_note *wh_review_marker_at(wh_viewer *viewer, double x, double y);
void wh_review_draw_panels(wh_viewer *viewer);

#endif
