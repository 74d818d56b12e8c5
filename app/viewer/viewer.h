/* viewer.h - a window onto one world at a time: what `whirl view` runs, and what modes build on. */
#ifndef WH_VIEWER_VIEWER_H
#define WH_VIEWER_VIEWER_H

#include "input/input_mapping.h"
#include "platform/watcher.h"
#include "render/canvas/canvas_gl.h"
#include "render/stereo.h"
#include "ui/ui.h"
#include "viewer/clock.h"
#include "viewer/files/opening.h"
#include "viewer/files/saving.h"
#include "viewer/inspector/sidebar.h"
#include "viewer/loading/link.h"
#include "viewer/loading/loaded_world.h"
#include "viewer/mode.h"
#include "viewer/model/ruler.h"
#include "viewer/model/section.h"
#include "window/speaker.h"
#include "window/window.h"

typedef struct {
    const char *world;     /* a path or URL; NULL for an empty window */
    wh_slice content;      /* if it has chars: the world itself, and `world` is only its name */
    const wh_map *list;    /* may be NULL: its keys are worlds to step through, from `world` */
    const char *viewpoint; /* may be NULL */
    wh_view_options looks;
    whirl_options options;
    wh_window_options window;
    double fps; /* the most, and the length of a single step */
    int samples;
    wh_stereo stereo;
    const wh_mode *mode; /* may be NULL */
    void *mode_state;
} wh_viewer_settings;

/* Runs until the window is closed. False, with a reason, if there could be no window, or no world
 * was ever shown of those asked for; the reason is empty if the log has told it. */
bool wh_viewer_run(const wh_viewer_settings *settings, wh_reason *reason);

typedef enum {
    WH_SWITCH_OPEN,
    WH_SWITCH_REDIRECT, /* it takes the place of the world on show in the history */
    WH_SWITCH_RELOAD,
    WH_SWITCH_HISTORY
} wh_switch_kind;

/* Which world is shown, and which is on its way. */
typedef struct {
    wh_loaded_world *shown, *incoming;
    wh_switch_kind kind;
    int history_offset;
    double incoming_since;
    wh_history history;
    wh_world_address failed; /* with no world to show: what a save will try again */
    wh_watcher *watcher;
    size_t files_watched, missing_watched;
    wh_buffer error_text; /* its first line is a heading; empty if there is none to show */
    bool after_save;      /* `incoming` was not asked for, so a new warning holds it back */
} wh_world_switching;

typedef struct {
    char *url; /* NULL if there is no link */
    wh_link_verdict verdict;
} wh_judged_link;

/* The links of the world on show. */
typedef struct {
    WH_LIST(char *) urls; /* the rest of the latest link's, tried in turn if `incoming` fails */
    whirl_link_cause cause;
    wh_judged_link question; /* that the user is being asked */
    wh_judged_link offer;    /* the latest that might not interrupt */
    bool asks_about_script, offer_shows;
    bool declined;   /* the user has cancelled a question about a Script's link */
    bool user_acted; /* in this world, so it is more than a redirect */
    bool came_by_history;
} wh_following;

/* What decides, beside the user, whether the world has the keys. */
typedef struct {
    bool wanted;    /* by its sensors, when they were last looked at */
    bool automatic; /* it has them for that reason */
    bool withheld;  /* the user has taken them back, and not clicked in the world since */
} wh_key_claim;

typedef struct {
    bool is_open;
    size_t index; /* of the open one */
    size_t lit;   /* its item that Enter would choose, plus one */
    wh_scroll scroll;
    wh_rect bar;
    wh_point pointer; /* as of the last pass */
} wh_menu;

typedef struct {
    bool hidden, viewpoints, console, statistics, keys, hides_gizmo;
    wh_menu menu;
    double toolbar_until; /* it shows until then, and whenever the pointer is near */
    double glow_until;    /* of ROUTEs that have just carried an event */
    double size_due;      /* of the inspector, which has put off measuring */
    double last_pass;
    int first_tool; /* of a toolbar that is too long for the window */
    wh_scroll viewpoint_scroll, console_scroll, key_scroll;
    wh_scroll recent_scroll, example_scroll;
    wh_buffer text; /* scratch, for a label */
} wh_overlay;

typedef struct {
    double step, draw, interval; /* seconds, smoothed */
    double last_drawn;
} wh_frame_times;

/* The selection or a mark, on its way to the next version of a world. */
typedef struct {
    wh_buffer path; /* from wh_path_save() */
    unsigned marks;
} wh_carried_mark;

typedef WH_LIST(wh_carried_mark) wh_carried_marks;

struct wh_viewer {
    wh_viewer_settings settings;
    const wh_mode *mode; /* never NULL */
    whirl_world *world;  /* NULL while there is none */
    whirl_renderer *renderer;
    whirl_draw_options draw;
    int eye_width;        /* of the world's viewport: half of `draw.width` in side-by-side stereo */
    const wh_camera *eye; /* a mode's own camera, to show the world through; or NULL */
    wh_window *window;
    wh_window_state state;
    wh_canvas_gl *canvas_gl;
    wh_ui ui;
    wh_rect free_area; /* during a pass of the widgets: what no panel has taken */
    double wall;       /* as of this turn of the loop */
    bool overlay_stale, picture_stale, quitting;

    wh_world_clock clock;
    wh_input_mapping input_mapping;
    int pointer_shift; /* from the window to the viewport */
    wh_speaker speaker;
    wh_inspector inspector;
    wh_sidebar sidebar;
    wh_ruler ruler;
    wh_section section;
    wh_carried_marks carried;
    wh_world_switching switching;
    wh_following following;
    wh_opening opening;
    wh_saving saving;
    wh_key_claim key_claim;
    wh_overlay overlay;
    wh_frame_times times;
    bool step_wanted;        /* input has been queued in the world */
    bool edit_waits;         /* that input has an edit, which even a pause lets through */
    int single_steps_wanted; /* while paused */
    bool screenshot_wanted;
    bool chose_studio_light;
    bool chose_grey, wants_grey; /* for the background */
    bool was_moving;
    bool chose_navigation, chose_headlight;
    double last_step, last_titled;
    uint64_t drawn_revision, drawn_status;
    bool framebuffer_saved;
    bool failed;
    wh_reason failure;
};

/* Adds an event to the user's input. */
void wh_viewer_give_to_world(wh_viewer *viewer, const wh_gui_event *event);
/* Queues the user's input for the world's next step, which lasts `seconds`. */
void wh_viewer_feed_input(wh_viewer *viewer, double seconds);
/* Gives a click at a viewport position to the ruler or the inspector; false if neither is open. */
bool wh_viewer_take_click(wh_viewer *viewer, const wh_camera *camera, double x, double y);
/* Where a point in world coordinates lies on the canvas; false if it is behind the eye. */
bool wh_viewer_project(const wh_viewer *viewer, wh_vec3 point, wh_point *place);
/* Has another thread work on the world. Until that is done, the window shows its last picture with
 * a notice, and takes no input but a wish to quit. False if there could be no thread. */
bool wh_viewer_lend_world(wh_viewer *viewer, wh_background_task_work *work, void *state,
                          const char *notice);
/* Ends the program with a reason. */
void wh_viewer_give_up(wh_viewer *viewer, const char *reason);
/* Shows a toast. */
void wh_viewer_tell(wh_viewer *viewer, const char *text);

#endif
