/* loaded_world.h - one world in the window, from its loading on a thread of its own to its end.
 *
 * Every load is into a fresh world, so the one on show runs on until its successor is good. */
#ifndef WH_VIEWER_LOADING_LOADED_WORLD_H
#define WH_VIEWER_LOADING_LOADED_WORLD_H

#include <stdatomic.h>

#include "api/view_options.h"
#include "viewer/background_task.h"
#include "viewer/loading/history.h"
#include "viewer/overlay/console.h"

typedef struct {
    wh_world_address address;
    wh_slice content;      /* if it has chars: the file, which must outlast the loaded world */
    const char *viewpoint; /* to start at, if not NULL; it must outlast the loaded world */
    whirl_options options; /* its `log` hears what the console does, on either thread */
    whirl_display display;
    wh_view_options looks; /* its texts must outlast the loaded world */
    int width, height;
    double frame_margin; /* in pixels */
    bool frames_model;   /* a model opens framed */
    bool lights_model;   /* and in the studio light */
    bool unstepped;      /* frame 0 is left to the caller, and nothing loads in the background */
    double
        resource_timeout; /* seconds to wait for Inlines and textures before it counts as loaded */
} wh_loaded_world_plan;

typedef struct {
    wh_loaded_world_plan plan;
    _Atomic double progress;

    /* `world` to `link_cause` belong to the loading thread until wh_loaded_world_is_loaded(). */
    whirl_world *world;
    wh_console console;
    whirl_status status;
    wh_reason failure;
    bool is_lit_as_model; /* by the plan's leave, and not by the user's choice */
    bool has_looks;       /* all that the plan asks for; it may need more frames and files */
    double now;           /* of its last step */
    WH_LIST(char *) link; /* the URLs of a link that waits to be followed */
    whirl_link_cause link_cause;

    wh_background_task *task;     /* which owns this */
    const atomic_bool *cancelled; /* the task's; NULL until it runs */
} wh_loaded_world;

/* Begins to load. NULL if memory or threads ran out. */
wh_loaded_world *wh_loaded_world_start(const wh_loaded_world_plan *plan);
/* Whether loading is over, for better or worse: see `status`. */
bool wh_loaded_world_is_loaded(const wh_loaded_world *loaded_world);
/* Frees it. One that still loads is cancelled, and frees itself if that takes over `seconds`.
 * Accepts NULL. */
void wh_loaded_world_end(wh_loaded_world *loaded_world, double seconds);

void wh_loaded_world_forget_link(wh_loaded_world *loaded_world);

#endif
