/* review.h - the calls that the review page has beyond page.h's. web/src/wasm.d.ts has the same.
 *
 * JSON that a call returns lasts until the next such call, and is NULL if memory ran out. */
#ifndef WH_WEB_REVIEW_H
#define WH_WEB_REVIEW_H

#include "../page.h"
#include "review/framing.h"
#include "review/notes/note.h"
#include "review/timeline.h"
#include "review/transport_sound.h"

typedef struct {
    wh_review_take take; /* it holds only what frame 0 was given */
    wh_timeline timeline;
    wh_transport transport;
    wh_soundtrack voice;
    wh_free_camera eye;
    wh_follower follower;
    double revision; /* of the picture */
} wh_review_page;

extern wh_review_page wh_the_review;

static inline const wh_soundtrack *wh_review_page_sound(void)
{
    return wh_the_review.voice.cues.count > 0 ? &wh_the_review.voice
                                              : &wh_the_review.timeline.track;
}

/* ---- playback.c ---- */

/* Before frame 0. `seconds` is the timeline's length, or NAN; then it reaches `last_note` at least.
 */
void wh_review_prepare(double fps, double seconds, double last_note);
/* Also before frame 0: wh_opening_clip(). */
const char *wh_review_opening_clip(void);
/* JSON: the playhead, and a click on the picture since the last call. */
const char *wh_review_state(void);
/* JSON: the names of the world's clips. */
const char *wh_review_clips(void);
/* 0 pauses on the frame on show. */
void wh_review_play(int direction);
void wh_review_shuttle(int direction);
void wh_review_change_speed(double factor);
/* Pauses on a frame. */
void wh_review_go(double frame, bool is_heard);
/* Loops from the present frame if `end` is below 0, to it if above, and else over everything. */
void wh_review_mark(int end);

/* ---- sound.c ---- */

/* Before frame 0. `levels` has `channels` for each of `frames`. False if it is too long. */
bool wh_review_set_voice(int rate, int channels, const float *levels, size_t frames);
/* Whether the `queued` seconds of sound must be dropped, because the playhead has left them. */
bool wh_review_sound_restarts(double queued);
float wh_review_peak(double from, double until);
/* Has the present frame heard, once. */
void wh_review_sound_frame(void);

/* ---- eye.c ---- */

/* Brings the eye up to date with the frame on show, and gives it the input that waits. */
void wh_review_update_eye(void);
/* Goes back to the shot's own camera. */
void wh_review_reset_eye(void);
/* Takes the camera of a note, given as JSON, with a lens that shows all of its drawing. */
void wh_review_look_as(const char *text);
/* Whether that note's drawing would lie right in the picture. */
bool wh_review_sees_as(const char *text);
/* False if there is nothing to follow. */
bool wh_review_follow_character(bool follows);
/* Four numbers, as from wh_review_window(): the frame of the file's camera, or NULL if that has
 * none or is not in use. */
const double *wh_review_gate(void);
void wh_review_show_grid(bool shown);
/* JSON: a note with the frame on show, that camera, and what a pick met. `pick` may be NULL. */
const char *wh_review_note_with(const wh_camera *camera, const wh_pick *pick);
/* The same for a position in the picture, which may lie outside it. */
const char *wh_review_note_at(double x, double y);
/* Two numbers, until the next call: where a point is in the picture. NULL if it is behind. */
const double *wh_review_project(double x, double y, double z);
/* Four numbers, likewise: those of wh_camera_window(). */
const double *wh_review_window(void);

/* ---- headset.c: a headset, with the poses of page.h ---- */

/* Sets the character before the head, at full size or on a table. `floor` is a height in the room.
 * Returns the world's units in a metre of the character's. */
double wh_review_headset_place(const double head[7], double floor, bool on_table);
/* Turns the character, and brings it nearer or, on the table, enlarges it. */
void wh_review_headset_handle(const double head[7], double right, double ahead, double seconds);
/* wh_choose_background(), but a model on the table is laid over what the page has drawn. */
void wh_review_headset_choose_background(const wh_world *world, whirl_draw_options *drawing);
/* How far a ray goes in the room, or 0 if it hits nothing. */
double wh_review_headset_reach(const double hand[7]);
/* JSON, as from wh_review_note_with(). */
const char *wh_review_headset_note(const double head[7], const double hand[7]);
/* Three numbers, until the next call: a point in the room. If `x` is NAN, `y` goes from 0 at the
 * character's foot to 1 at its top. */
const double *wh_review_headset_locate(double x, double y, double z);

/* ---- notes.c: these need no world. Notes are JSON ---- */

/* Takes `json`, which may be NULL. */
const char *wh_review_text_of(json_t *json);
/* An empty note with a new id. */
const char *wh_notes_begin(const char *author);
/* Records what has changed in a note at `date`, and merges `other` into it unless that is NULL.
 * It is deleted if `fate` is below 0, and restored if above. Returns its `note`, `deleted` and the
 * `files` that it names, or else an `error`. */
const char *wh_notes_record(const char *text, const char *other, double date, int fate);

#endif
