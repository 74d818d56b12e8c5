/* result_player.h - plays the world that the statements made at a playhead, in place of its own
 * TimeSensor, and lets a hand or foot of it be dragged. */
#ifndef WH_MOTION_WINDOW_RESULT_PLAYER_H
#define WH_MOTION_WINDOW_RESULT_PLAYER_H

#include "animation/model.h"
#include "motion/rig/humanoid.h"
#include "motion/window/montage.h"
#include "viewer/transport.h"
#include "viewer/viewer.h"

enum { WH_LIMB_ENDS = 4 };

/* Zeroed, it plays nothing. */
typedef struct {
    wh_transport transport; /* outlasts each world */
    double last_wall, shown;

    wh_clip_list clips;
    wh_skeleton_list models;
    const wh_clip *clip; /* NULL while no result is on show */
    wh_pose pose;        /* has no skeleton if the clip moves no model */
    int ends[WH_LIMB_ENDS];

    bool dragging;
    size_t dragged;
    wh_vec3 grabbed, start; /* the pointer's place in the world at the press, and the joint's */
    wh_limb_move move;
} wh_result_player;

/* Takes over the viewer's world. Close it before that goes. */
void wh_result_player_open(wh_result_player *player, wh_viewer *viewer);
void wh_result_player_close(wh_result_player *player);
/* As a mode's `before_step`. */
double wh_result_player_step(wh_result_player *player, wh_viewer *viewer);

double wh_playhead_seconds(const wh_result_player *player);

/* Draws a handle on each hand and foot. */
void wh_show_limb_handles(wh_result_player *player, wh_viewer *viewer);

typedef enum { WH_DRAG_NOT_TAKEN, WH_DRAG_TAKEN, WH_DRAG_DONE } wh_drag_result;

/* After WH_DRAG_DONE, `move` says what the user did. */
wh_drag_result wh_drag_limb(wh_result_player *player, wh_viewer *viewer, const wh_gui_event *event);

#endif
