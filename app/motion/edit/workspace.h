/* workspace.h - the world that a script is making, with the files and motions that it draws on.
 *
 * Only the written ROUTEs are kept true, not the live links. Failures are the editor's. */
#ifndef WH_MOTION_EDIT_WORKSPACE_H
#define WH_MOTION_EDIT_WORKSPACE_H

#include <stdio.h>

#include "animation/model.h"

typedef struct wh_motion wh_motion;

/* In seconds after the world has loaded; `to` may be INFINITY. */
typedef struct {
    double from, to;
} wh_time_span;

typedef struct {
    wh_editor editor;          /* its scope is what is written, and has the ROUTEs of all files */
    WH_LIST(wh_scope *) files; /* the other scopes that were read */
    WH_LIST(wh_motion *) motions;
    wh_node *loaded;   /* sends enterTime when the world has loaded; NULL until it is needed */
    FILE *pairing;     /* where each retargeting prints how it paired the joints; may be NULL */
    wh_reason refusal; /* why the last retargeting paired nothing, to follow "pair some with MAP" */
} wh_workspace;

/* The scope that a node is written in: the editor's own, or else a file's. */
wh_scope *wh_workspace_scope_of(wh_workspace *work, const wh_node *node);
/* The caller frees the skeleton. */
bool wh_workspace_model(wh_workspace *work, wh_node *node, wh_skeleton *model);

/* Adds a node whose parent had the matrix `frame`, in a Transform if it needs one to stay where it
 * was. */
void wh_add_in_place(wh_editor *editor, wh_node *parent, wh_node *node, wh_affine frame);
/* Brings the names at and below a node into the world. One that is taken gets the node's as a
 * prefix. */
void wh_adopt_names(wh_editor *editor, wh_node *node);
/* Puts a new Transform or Switch in a node's place, with the node inside. */
wh_node *wh_workspace_wrap(wh_workspace *work, wh_node *node, const char *type);
/* The Transform that was put around a node to place it, or else a new one. */
wh_node *wh_workspace_transform_around(wh_workspace *work, wh_node *node);

/* Takes a node out of the world. An HAnimMotion also leaves the humanoids of the other files, and
 * takes its entries in `motionsEnabled` with it. */
void wh_workspace_remove(wh_workspace *work, wh_node *node);

/* ---- schedule.c ---- */

/* Whether a TimeSensor or HAnimMotion runs with nothing done by the user. */
bool wh_timer_plays(const wh_workspace *work, wh_node *timer);
void wh_timer_stop(wh_workspace *work, wh_node *timer);
/* Has a TimeSensor loop, which starts none that was not playing. */
void wh_timer_loop(wh_node *timer);
/* Has a TimeSensor run in a span. */
void wh_timer_schedule(wh_workspace *work, wh_node *timer, wh_time_span span);
/* Has a node be seen only in a span, or only outside it. */
void wh_workspace_show_during(wh_workspace *work, wh_node *node, wh_time_span span, bool inside);

#endif
