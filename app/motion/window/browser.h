/* browser.h - what the browse mode knows, and the changes that its panels ask for. */
#ifndef WH_MOTION_WINDOW_BROWSER_H
#define WH_MOTION_WINDOW_BROWSER_H

#include "motion/library/combination.h"
#include "motion/window/browse_mode.h"
#include "motion/window/preview_mode.h"
#include "motion/window/result_player.h"

typedef struct {
    wh_entry entry;
    double score;
} wh_browser_hit;

/* The model or the motion that has been chosen; its entry's id is 0 if none has. */
typedef struct {
    wh_entry entry;
    wh_names joints;
    const char *picked; /* the joint that waits for its partner, or NULL */
    wh_scroll scroll;
} wh_browser_choice;

typedef WH_LIST(wh_montage) wh_montages;

typedef struct {
    wh_library *library;
    wh_preview_follower follower;

    wh_line_edit query, searched;
    wh_entry_kind kind;
    WH_LIST(wh_browser_hit) hits;
    wh_reason query_problem;
    wh_scroll hit_scroll;
    int64_t watched; /* the hit that is shown, or 0 */

    wh_browser_choice motion, model;
    WH_LIST(wh_joint_pair) pairs; /* of the choices' joints */
    wh_combination combination;
    wh_montage montage; /* its first piece is `motion` */
    wh_montages earlier, undone;
    wh_result_player player;
    bool keeps_view; /* from one result to the next */
    whirl_pose view;
    double followed; /* the playhead when the eye last moved along */
    wh_scroll statement_scroll;
    wh_buffer statements;
    wh_reason problem; /* with them: an error, or else their last warning */
    unsigned runs;

    bool began, mapping, saving, exporting, replacing;
    wh_line_edit output, script_name;
} wh_browser;

void wh_browser_search(wh_browser *browser);
void wh_browser_watch(wh_viewer *viewer, int64_t id);
/* Makes a hit the model or the motion, and shows the result. */
void wh_browser_choose(wh_viewer *viewer, const wh_entry *entry);
/* Picks a joint of one side. With one of each, they are a pair; one that is paired comes free. */
void wh_browser_pick(wh_viewer *viewer, wh_browser_choice *side, const char *joint);
/* The index of the pair that a joint is in, or -1. */
int wh_browser_pair_of(const wh_browser *browser, const char *joint);
/* Writes the statements anew, runs them and shows their world. */
void wh_browser_play(wh_viewer *viewer);
/* Makes this the montage, as one step to undo, and shows the result. */
void wh_browser_edit(wh_viewer *viewer, const wh_montage *montage);
void wh_browser_undo(wh_viewer *viewer);
void wh_browser_redo(wh_viewer *viewer);
void wh_browser_toggle_playing(wh_viewer *viewer);
/* Writes the statements to `output`; or their result, if its extension is a format's. */
void wh_browser_save(wh_viewer *viewer);
void wh_browser_free(wh_browser *browser);

/* ---- timeline_panel.c ---- */

enum { WH_TIMELINE_HEIGHT = 128 };

void wh_show_timeline(wh_viewer *viewer);

#endif
