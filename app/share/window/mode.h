/* mode.h - the window of someone in a shared world: the others' markers and pointers, a list
 * of the people, and following one's view. */
#ifndef WH_SHARE_WINDOW_MODE_H
#define WH_SHARE_WINDOW_MODE_H

#include "share/figure.h"
#include "share/session.h"
#include "share/talk/voice_devices.h"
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

    wh_voice_devices voice_devices;
    bool holds_talk_key;
    bool speaks[WH_PERSON_IDS];
    wh_line_edit message;
    wh_remark note; /* whose text is being typed, if it `is_note` */
    bool picks_part, chat_hidden, wants_keys;
    uint32_t shown_remark;
    wh_scroll chat_scroll;

    bool moves_parts; /* the tool is on */
    wh_hand hand;
    bool shows_figures;
    wh_mesh ball; /* of the figures */
} wh_share_mode_state;

extern const wh_mode wh_share_mode;

/* For the mode: each person has a colour, the same for everyone. */
wh_rgba wh_color_of_person(unsigned id);
void wh_draw_people(wh_viewer *viewer, const wh_participants *participants, unsigned followed,
                    const bool *speaks);
void wh_draw_notes(wh_viewer *viewer, const wh_share_mode_state *self);
/* The `draw` of the world's wh_sharing_hooks, for a wh_share_mode_state. */
bool wh_draw_figures(void *state, void *list);

/* ---- parts.c ---- */

void wh_toggle_moving(wh_viewer *viewer);
bool wh_parts_input(wh_viewer *viewer, const wh_gui_event *event);
/* The buttons take that many rows off the bottom of the area. */
size_t wh_part_button_rows(const wh_share_mode_state *self);
void wh_draw_part_buttons(wh_viewer *viewer, wh_rect *area);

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
