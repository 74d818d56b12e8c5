/* running_shot.h - the reviewed file outside the window, run as far as a note needs it. */
#ifndef WH_REVIEW_RUNNING_SHOT_H
#define WH_REVIEW_RUNNING_SHOT_H

#include "cli/command.h"
#include "review/notes/note.h"
#include "review/timeline.h"

/* Set `invocation`, which is that of `whirl review`; all else is zero at first. */
typedef struct {
    const wh_invocation *invocation;
    whirl_world *world;
    whirl_renderer *renderer; /* the caller's to make; it goes with the world */
    wh_review_take take;
    wh_timeline timeline;
    wh_buffer clip;
    bool has_clip; /* or else the file plays by itself */
} wh_running_shot;

/* Shows a note's frame, on its clip and at its rate, in a fresh world if need be. The reason is
 * empty if the user has been told. */
bool wh_running_shot_seek(wh_running_shot *self, const wh_note *note, wh_reason *reason);
void wh_running_shot_close(wh_running_shot *self);

#endif
