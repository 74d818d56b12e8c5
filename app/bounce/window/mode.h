/* mode.h - `whirl bounce --edit`'s window: a throw is dragged into shape, played and saved. */
#ifndef WH_BOUNCE_WINDOW_MODE_H
#define WH_BOUNCE_WINDOW_MODE_H

#include "bounce/bake.h"
#include "viewer/viewer.h"

typedef struct {
    wh_bake_plan result; /* its world is that of the physics scene; the window opens its own */
    const wh_throw_problem *problem;
    const wh_attempt *attempt; /* to begin with */
} wh_bounce_editor_settings;

/* As wh_viewer_run(). */
bool wh_bounce_editor_run(wh_viewer_settings window, const wh_bounce_editor_settings *settings,
                          wh_reason *reason);

#endif
