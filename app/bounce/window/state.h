/* state.h - what the parts of the bounce editor's window share. */
#ifndef WH_BOUNCE_WINDOW_STATE_H
#define WH_BOUNCE_WINDOW_STATE_H

#include "bounce/edit/handle.h"
#include "bounce/window/mode.h"

#define WH_COLOR_NATURAL 0xC8CED9B0u
#define WH_COLOR_OPTIMIZED WH_COLOR_ACCENT
#define WH_COLOR_OTHER_SOLUTION 0xC58BF2C0u
#define WH_COLOR_UNSEEN 0x8FE3A8FFu

typedef struct {
    wh_bounce_editor_settings settings;
    wh_edit_session edit;
    whirl_node body;

    wh_handle hovered;
    wh_handle_drag drag;                  /* its handle is of WH_HANDLE_NONE between drags */
    double x, y;                          /* of the pointer */
    bool pulled;                          /* it has moved the handle since the path last followed */
    size_t held_slider, hovered_solution; /* from 1; 0 for none */

    double time;
    bool playing;
    double last_wall, posed_time;
    uint64_t posed_revision, saved_revision;
    bool asks_to_save;
    wh_scroll goal_scroll;
} wh_bounce_editor;

static inline wh_bounce_editor *wh_bounce_editor_of(const wh_viewer *viewer)
{
    return viewer->settings.mode_state;
}

/* Whether there are changes that closing the window would lose. */
bool wh_bounce_editor_is_unsaved(const wh_bounce_editor *self);
bool wh_bounce_editor_save(wh_viewer *viewer);
void wh_bounce_editor_toggle_play(wh_viewer *viewer);
void wh_bounce_editor_undo(wh_viewer *viewer);
void wh_bounce_editor_redo(wh_viewer *viewer);
/* Takes the result of a call on the edit. */
void wh_bounce_editor_changed(wh_viewer *viewer, bool worked);

/* From green for what nobody would see, to red. */
wh_rgba wh_noticeability_color(double noticeability);
void wh_bounce_editor_draw_marks(wh_viewer *viewer);
void wh_bounce_editor_draw_panels(wh_viewer *viewer);
void wh_bounce_editor_draw_dialog(wh_viewer *viewer);

#endif
