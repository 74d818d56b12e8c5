/* motion.h - a motion while it is being edited: curves, which become nodes again at the end.
 *
 * One that the world holds keeps its nodes and their names. Failures are the editor's. */
#ifndef WH_MOTION_EDIT_MOTION_H
#define WH_MOTION_EDIT_MOTION_H

#include "motion/edit/workspace.h"

typedef struct {
    wh_track base;   /* its interpolator is NULL where a new one is to be made */
    wh_string label; /* for that one; may be empty */
    bool muted;      /* it is known, but its model has not been given the motion */
    bool locked;     /* its keys lie where they cannot be rewritten, as in a PROTO */
    bool relay;      /* it passes the fraction on to such a place, or to a Script */
} wh_motion_track;

struct wh_motion {
    wh_string name;
    wh_node *timer, *written; /* as a wh_clip's; an open motion's timer is a TimeSensor */
    double duration;
    WH_LIST(wh_motion_track) tracks;
    wh_node *origin, *model; /* what it first moved, and last; either may be NULL */
    const wh_scope *file;    /* that it was read with; NULL for a copy */
    bool held_back;          /* as a wh_clip's */
    bool open;               /* its tracks are to be written */
    bool has_span;           /* it plays for a time that the script gave */
};

/* Takes in the motions of a scope that has just been read, whose ROUTEs the editor has. */
void wh_motions_adopt(wh_workspace *work, const wh_scope *scope);
/* Takes in one clip, whose tracks it copies. */
wh_motion *wh_motion_adopt(wh_workspace *work, const wh_clip *clip);
/* A copy under another name, which is not in the world and is all muted. */
wh_motion *wh_motion_copy(wh_workspace *work, const wh_motion *motion, const char *name);
void wh_motion_free(wh_motion *motion);

/* Call before changing tracks. An HAnimMotion gives way to a TimeSensor. False for a motion that is
 * locked inside a PROTO. */
bool wh_motion_open(wh_workspace *work, wh_motion *motion);
/* Whether it is an HAnimMotion that wh_motion_open() can replace. */
bool wh_motion_is_convertible(const wh_motion *motion);
/* Reads the HAnimMotions again, whose fields or joints may have been set. */
void wh_motions_reload_frames(wh_workspace *work);
/* Has it blend from frame to frame, if it holds each as an HAnimMotion does. Returns whether it
 * did. */
bool wh_motion_blend_frames(wh_motion *motion);
/* Gives locked tracks interpolators of their own, where their targets can be reached. */
void wh_motion_unlock(wh_editor *editor, wh_motion *motion);
bool wh_motion_loops(const wh_motion *motion);

/* The track that drives this field, or NULL. */
wh_motion_track *wh_motion_track_of(const wh_motion *motion, const wh_node *target, int field);
/* Adds a track, in the place of any that drives that field. It takes the curve. */
void wh_motion_put(wh_editor *editor, wh_motion *motion, wh_track track, bool muted);
/* How many tracks drive something at or below these nodes. */
size_t wh_motion_count_within(wh_editor *editor, const wh_motion *motion, wh_mf nodes,
                              bool even_muted);
/* Drops the tracks at or below these nodes, or all the others. */
void wh_motion_drop(wh_editor *editor, wh_motion *motion, wh_mf nodes, bool within);

/* Puts the motion into the world, to move what it knows how to at or below these nodes. */
void wh_motion_place(wh_editor *editor, wh_motion *motion, wh_mf nodes);
/* Keeps it from moving what is at or below these nodes; their curves are kept. */
void wh_motion_mute(wh_editor *editor, wh_motion *motion, wh_mf nodes);
/* Whether it plays with no span, and drives a field of `model` that `other` does too. */
bool wh_motion_conflicts(wh_workspace *work, const wh_motion *motion, const wh_motion *other,
                         wh_node *model);
/* Has a motion stop playing on one model. */
void wh_motion_stop_on(wh_workspace *work, wh_motion *motion, wh_node *model);

/* Removes a node, and the interpolators that drove nothing else. */
void wh_motions_remove_node(wh_workspace *work, wh_node *node);
/* Call the first before setting a field of a node that may be an interpolator, and the second
 * after. */
void wh_motions_store_keys(wh_workspace *work, wh_node *node);
void wh_motions_reload_keys(wh_workspace *work, const wh_node *node);
/* Writes all the motions into their nodes, and drops the ROUTEs that lead nowhere. */
void wh_motions_store(wh_workspace *work);

#endif
