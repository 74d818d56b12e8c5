/* timeline.h - a world on the virtual clock, with any of its frames on show.
 *
 * The furthest frame that has run is the head. Frames before it come from the history, unless the
 * world is keyframed, when any frame is simply run. */
#ifndef WH_REVIEW_TIMELINE_H
#define WH_REVIEW_TIMELINE_H

#include "api/internal.h"
#include "review/history.h"
#include "review/soundtrack.h"

typedef struct {
    uint64_t frame;
    wh_input input;
} wh_taken_input;

/* All that a user did, in order. It outlasts a world, and repeats it in a fresh one. */
typedef WH_LIST(wh_taken_input) wh_review_take;

/* Drops the inputs of this frame and later ones. */
void wh_review_take_cut(wh_review_take *take, uint64_t from);
void wh_review_take_free(wh_review_take *take);

#define WH_USUAL_BUDGET ((size_t)256 << 20)

typedef struct {
    double fps;
    size_t budget;        /* bytes for the history */
    wh_review_take *take; /* the caller's */

    whirl_world *world;
    wh_frame_history *history; /* NULL if it is keyframed */
    wh_node_list clocks;       /* those of a keyframed world */
    wh_soundtrack track;       /* the world's own sounds, as far as the head */
    uint64_t frame, head;
    size_t next_input; /* in the take */
} wh_timeline;

/* Runs frame 0 of a world that has just been loaded; set the first three members beforehand. What
 * is queued in the world begins an empty take, and gives way to any other. False if memory ran out.
 * Close it in any case, before the world is destroyed. */
bool wh_timeline_open(wh_timeline *timeline, whirl_world *world);
void wh_timeline_close(wh_timeline *timeline);

/* The earliest frame that can be shown. Those before it need a fresh world and the same take. */
uint64_t wh_timeline_first(const wh_timeline *timeline);
/* Shows a frame, or the earliest one. It may stop short once wh_wall_seconds() has passed
 * `deadline`. Returns whether it got there. */
bool wh_timeline_seek(wh_timeline *timeline, uint64_t frame, double deadline);

/* Takes the oldest input that has been queued in the world since its last frame. A seek drops them.
 * It is never an event. */
bool wh_timeline_intercept(wh_timeline *timeline, wh_input *input);
/* Runs the next frame with those inputs instead, in place of the rest of the take. False, and
 * nothing happens, unless the head is on show and the world has a history; or if memory ran out. */
bool wh_timeline_perform(wh_timeline *timeline);

/* Seconds in the longest cycle that is running; 0 if there is none. */
double wh_timeline_longest_cycle(const wh_timeline *timeline);
/* How long a timeline is, unless the user says. `clip` is the chosen clip's seconds, or 0. */
double wh_timeline_seconds(const wh_timeline *timeline, double clip, const wh_soundtrack *sound);

#endif
