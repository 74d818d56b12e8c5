/* mode.h - the window of someone in a shared world: the others' markers and pointers, a list
 * of the people, and following one's view. */
#ifndef WH_SHARE_WINDOW_MODE_H
#define WH_SHARE_WINDOW_MODE_H

#include "share/session.h"
#include "share/talk/headset.h"
#include "ui/ui.h"
#include "viewer/mode.h"

/* The mode's state. Set `settings`, whose callbacks are called too; the rest starts as zero. */
typedef struct {
    wh_session_settings settings;
    wh_session *session;
    double last_step;
    uint64_t shown_revision;
    wh_join_state shown_join_state;
    unsigned followed; /* a person, or 0 */
    bool list_hidden;
    wh_scroll scroll;
    char invitation[320];

    wh_headset headset;
    bool holds_talk_key;
    bool speaks[WH_PERSON_IDS];
    wh_line_edit message;
    wh_remark note; /* whose text is being typed, if it `is_note` */
    bool picks_part, chat_hidden, wants_keys;
    uint32_t shown_remark;
    wh_scroll chat_scroll;
} wh_share_mode_state;

extern const wh_mode wh_share_mode;

/* For the mode: each person has a colour, the same for everyone. */
wh_rgba wh_color_of_person(unsigned id);
void wh_draw_people(wh_viewer *viewer, const wh_participants *participants, unsigned followed,
                    const bool *speaks);
void wh_draw_notes(wh_viewer *viewer, const wh_share_mode_state *self);

/* ---- talk.c ---- */

void wh_begin_chat(wh_viewer *viewer);
void wh_begin_note(wh_viewer *viewer);
void wh_toggle_talking(wh_viewer *viewer);
/* Takes the key to talk, and the click that places a note. */
bool wh_talk_input(wh_viewer *viewer, const wh_gui_event *event);
/* Returns the wall time by which it must be called again. */
double wh_talk_update(wh_viewer *viewer, double wall);
void wh_draw_chat(wh_viewer *viewer);

#endif
