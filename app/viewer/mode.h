/* mode.h - how a tool takes part in the window. A mode is a table of hooks and a state of its own;
 * record_mode.c is a small example.
 *
 * Hooks run on the window's thread, and each may be NULL. They reach the world, the widgets and
 * their state through viewer.h. A mode that changes what is shown sets the viewer's
 * `overlay_stale`, or `picture_stale` if the world's revision does not tell; its own threads call
 * wh_window_wake(). */
#ifndef WH_VIEWER_MODE_H
#define WH_VIEWER_MODE_H

#include "base/text.h"
#include "input/event.h"

typedef struct wh_viewer wh_viewer;

/* A command, as a key, a row of the key sheet and an item of a menu. A heading starts a menu. */
typedef struct {
    const char *label;              /* NULL hides it from the sheet */
    const char *meaning;            /* with no `label`: a heading on the sheet */
    void (*act)(wh_viewer *viewer); /* NULL if the row only explains */
    uint32_t key;                   /* letters in lower case */
    unsigned modifiers; /* Control and Alt; Shift only with a key that is no character */
    bool repeats;
    bool needs_world;

    const char *item; /* in the menu; NULL for its `meaning`, and with neither it is left out */
    bool (*is_on)(const wh_viewer *viewer);      /* the menu ticks it; may be NULL */
    bool (*is_offered)(const wh_viewer *viewer); /* or else the menu greys it; may be NULL */
    /* Key sensors get its key too. It leaves the key to the world while that has the keys, while it
     * is not offered, and on a layout that has it at a place that moves. Worlds rely on the keys
     * that reach them, so every new key of the viewer's needs this. */
    bool yields_key;
    bool keeps_key;    /* it also acts while the world has the keys for its sensors' sake */
    bool starts_group; /* the menu draws a line above it */
    bool lists_recent; /* the recent files follow it */
} wh_shortcut;

static inline bool wh_is_heading(const wh_shortcut *row)
{
    return row->meaning && !row->label;
}

typedef struct {
    const char *name;             /* heads its keys on the sheet, and its menu */
    const wh_shortcut *shortcuts; /* tried before the viewer's own */
    size_t shortcut_count;
    bool keeps_world;   /* no reload, link or drop replaces the world */
    bool reloads;       /* even so, a new version of the same world does */
    bool has_toolbar;   /* of its own, so the viewer's stays away, and key sensors do not claim its
                           keys */
    bool shows_plainly; /* its pictures must be as a scenario's: no marks, grid or section */
    bool fixed_size;    /* the window cannot be resized */

    /* A world has loaded and is about to be shown; false gives up, with the reason. */
    bool (*enter)(wh_viewer *viewer, wh_reason *reason);
    /* That world is about to go. False, with a reason, makes the program fail. */
    bool (*leave)(wh_viewer *viewer, wh_reason *reason);
    /* The user wants to close the window; false keeps it open, as to ask about unsaved work. */
    bool (*may_quit)(wh_viewer *viewer);

    /* Sees each event that no widget took, before shortcuts and navigation; true takes it. */
    bool (*input)(wh_viewer *viewer, const wh_gui_event *event);
    /* While this is true a drag is the mode's, and the widgets see no event. */
    bool (*has_pointer)(wh_viewer *viewer);

    /* For a mode that leaves the clock to the viewer: called whenever the window wakes, before any
     * step. Returns the wall time by which it must wake again. */
    double (*before_step)(wh_viewer *viewer);
    /* With this hook the mode owns the clock: it gets a world that has not had frame 0, with no
     * background loading, and runs every step itself, after wh_viewer_feed_input(). It is called
     * whenever the window wakes, and returns the wall time by which it must wake again. */
    double (*advance)(wh_viewer *viewer, double wall);
    /* While this is true the world's sound is not played. */
    bool (*is_silent)(wh_viewer *viewer);
    /* Draws the world in place of whirl_renderer_draw(): from another eye, say, or twice. */
    whirl_status (*draw_world)(wh_viewer *viewer, const whirl_draw_options *options);

    /* Draws on the canvas beneath all panels, at places from wh_viewer_project(). It runs in every
     * pass of the widgets, shown or not. */
    void (*draw_marks)(wh_viewer *viewer);
    /* Adds widgets in every pass, shown or not. It cuts the room that it needs off the viewer's
     * `free_area`, and the viewer's panels share the rest. */
    void (*draw_panels)(wh_viewer *viewer);
    /* Last in a pass, if the viewer has no dialog of its own to show. */
    void (*draw_dialog)(wh_viewer *viewer);
} wh_mode;

#endif
