/* mode.h - `whirl review`'s window: a timeline, a camera of the reviewer's own, and notes. */
#ifndef WH_REVIEW_WINDOW_MODE_H
#define WH_REVIEW_WINDOW_MODE_H

#include "cli/command.h"
#include "media/sound.h"
#include "review/notes/shot.h"
#include "viewer/viewer.h"

typedef struct {
    wh_notebook *book;
    const char *author, *joint; /* each may be NULL */
    wh_shot *shot;
    double start;   /* seconds; NAN plays from the beginning */
    double seconds; /* the timeline's length; NAN to judge by the world */
    bool onion;
    const wh_invocation *invocation; /* for the rest of the flags */
} wh_review_settings;

/* As wh_viewer_run(). Notes that could not be saved are still `unsaved` in the notebook. */
bool wh_review_run(wh_viewer_settings window, const wh_review_settings *settings,
                   wh_reason *reason);

#endif
