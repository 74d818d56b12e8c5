/* clip_choice.h - which of a file's clips is reviewed. A clip of "" is the file as it plays by
 * itself. */
#ifndef WH_REVIEW_CLIP_CHOICE_H
#define WH_REVIEW_CLIP_CHOICE_H

#include "review/timeline.h"

bool wh_has_clip(whirl_world *world, const char *clip);
/* The clip to open a model of several clips on: the first that is no mere pose. It is "" for any
 * other file, whose clips may be meant to play together, and lasts until the world's next step. */
const char *wh_opening_clip(whirl_world *world);
/* wh_timeline_open(), with a clip that plays from frame 0. If it is not `found`, the file plays by
 * itself, and the world's error offers the nearest names. */
bool wh_timeline_open_clip(wh_timeline *timeline, whirl_world *world, const char *clip,
                           bool *found);

#endif
