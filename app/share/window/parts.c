/* parts.c - the tool that picks parts up, and its buttons. */
#include "share/window/mode.h"
#include "viewer/viewer.h"

static void ask(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_reason reason;
    if (!wh_session_use_hand(self->session, &self->hand, &reason))
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "Not moved: %s", reason.text);
}

static bool may_move(const wh_share_mode_state *self)
{
    return self->settings.hosts || wh_session_parts(self->session)->are_movable;
}

void wh_toggle_moving(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    self->moves_parts = !self->moves_parts && may_move(self);
    self->hand.level = 0;
    wh_viewer_tell(viewer, self->moves_parts
                               ? "Drag a part to slide it, with Shift to turn it; a double click "
                                 "puts it back; + takes its assembly"
                           : may_move(self) ? ""
                                            : "The host has not allowed moving parts");
}

static bool change_level(wh_viewer *viewer, wh_hand *hand, uint32_t key)
{
    if (key == '+' || key == '=')
        hand->level += hand->level < WH_HIGHEST_PART_LEVEL;
    else if (key == '-')
        hand->level -= hand->level > 0;
    else
        return false;
    if (hand->level == 0)
        wh_viewer_tell(viewer, "A drag takes one part");
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT,
                    "A drag takes the assembly %u up from the part; - goes down", hand->level);
    return true;
}

static bool press(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    if (!wh_hand_reach(&self->hand, wh_session_parts(self->session),
                       event->clicks == 2 ? WH_PUT_BACK : WH_PICK_UP, event->x, event->y,
                       &(wh_reason){""}))
        return false;
    ask(viewer);
    return true;
}

/* What is no part, or has a sensor, is left to the navigation and the world. */
bool wh_parts_input(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_hand *hand = &self->hand;
    bool is_left = event->button == WH_MOUSE_LEFT;
    hand->turns = event->modifiers & WH_WITH_SHIFT;
    if (hand->holds && (event->kind == WH_ON_BLUR || (event->kind == WH_ON_RELEASE && is_left))) {
        hand->request.verb = WH_PUT_DOWN;
        ask(viewer);
        return event->kind == WH_ON_RELEASE;
    }
    if (event->kind == WH_ON_MOVE &&
        wh_hand_move(hand, wh_session_parts(self->session), event->x, event->y))
        ask(viewer);
    if (self->moves_parts && event->kind == WH_ON_KEY_DOWN && event->key == WH_KEY_ESCAPE) {
        wh_toggle_moving(viewer);
        return true;
    }
    if (self->moves_parts && event->kind == WH_ON_KEY_DOWN)
        return change_level(viewer, hand, event->key);
    return self->moves_parts && event->kind == WH_ON_PRESS && is_left && press(viewer, event);
}

size_t wh_part_button_rows(const wh_share_mode_state *self)
{
    return (size_t)self->settings.hosts + may_move(self);
}

void wh_draw_part_buttons(wh_viewer *viewer, wh_rect *area)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    bool allows = wh_session_parts(self->session)->are_movable;
    self->moves_parts &= may_move(self);
    if (self->settings.hosts &&
        wh_ui_check_box(ui, wh_cut_bottom(area, WH_UI_ROW), "Others may move parts", &allows))
        wh_session_allow_moving(self->session, allows);
    if (!may_move(self))
        return;
    wh_rect row = wh_cut_bottom(area, WH_UI_ROW);
    if (wh_ui_button(ui, wh_cut_left(&row, row.width / 2), "Move parts", self->moves_parts))
        wh_toggle_moving(viewer);
    if (wh_ui_button(ui, row, "Put all back", false)) {
        self->hand.request.verb = WH_PUT_ALL_BACK;
        self->hand.request.grab++;
        ask(viewer);
    }
}
