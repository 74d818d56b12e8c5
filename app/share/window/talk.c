/* talk.c - the chat panel, pinning a note, and the key to talk. */
#include "share/window/mode.h"
#include "viewer/viewer.h"

enum { PANEL_WIDTH = 290, PANEL_HEIGHT = 250, LEAST_HEIGHT = 130 };

void wh_begin_chat(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    self->chat_hidden = viewer->overlay.hidden = false;
    self->wants_keys = true;
}

void wh_begin_note(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    self->picks_part ^= true;
    wh_viewer_tell(viewer, self->picks_part ? "Click the part that the note is on" : "");
}

void wh_toggle_talking(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_reason reason;
    self->holds_talk_key = false;
    if (wh_voice_devices_is_talking(&self->voice_devices))
        wh_voice_devices_end_talking(&self->voice_devices, self->session);
    else if (wh_session_state(self->session) == WH_HOST_GONE)
        wh_viewer_tell(viewer, "Nobody can hear you: the host has gone");
    else if (!wh_voice_devices_begin_talking(&self->voice_devices, &reason))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Cannot talk: %s", reason.text);
}

static bool take_talk_key(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    bool is_key = event->key == 't' || event->key == 'T';
    if (event->kind == WH_ON_KEY_DOWN && is_key &&
        (event->modifiers == WH_WITH_CONTROL || self->holds_talk_key)) {
        if (!event->repeat && !wh_voice_devices_is_talking(&self->voice_devices))
            wh_toggle_talking(viewer);
        self->holds_talk_key = wh_voice_devices_is_talking(&self->voice_devices);
        return true;
    }
    if (self->holds_talk_key &&
        (event->kind == WH_ON_BLUR || (event->kind == WH_ON_KEY_UP && is_key)))
        wh_toggle_talking(viewer);
    return false;
}

bool wh_talk_input(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    if (!self->session || take_talk_key(viewer, event))
        return self->session != NULL;
    if (self->picks_part && event->kind == WH_ON_KEY_DOWN && event->key == WH_KEY_ESCAPE) {
        wh_begin_note(viewer);
        return true;
    }
    if (!self->picks_part || event->kind != WH_ON_PRESS || event->button != WH_MOUSE_LEFT)
        return false;
    self->picks_part =
        !wh_remark_pin(&self->note, wh_session_parts(self->session)->node_ids, event->x, event->y);
    wh_viewer_tell(viewer,
                   self->picks_part ? "There is no part there; click one, or press Esc" : "");
    if (!self->picks_part)
        wh_begin_chat(viewer);
    return true;
}

double wh_talk_update(wh_viewer *viewer, double wall)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    const wh_voices *voices = wh_session_voices(self->session);
    unsigned me = wh_session_participants(self->session)->me;
    /* A text field would take the key's release. */
    if (wh_voice_devices_is_talking(&self->voice_devices) &&
        ((self->holds_talk_key && viewer->ui.focus) ||
         wh_session_state(self->session) == WH_HOST_GONE))
        wh_toggle_talking(viewer);
    bool could_hear = !voices->failure.text[0] && !self->voice_devices.has_no_speaker;
    double due =
        wh_voice_devices_serve(&self->voice_devices, self->session, viewer->speaker.muted, wall);
    if (could_hear && (voices->failure.text[0] || self->voice_devices.has_no_speaker))
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "Voices cannot be played: %s",
                    voices->failure.text[0] ? voices->failure.text : "there is no sound device");
    for (unsigned id = 0; id < WH_PERSON_IDS; id++) {
        bool speaks = id == me ? wh_voice_devices_is_talking(&self->voice_devices)
                               : wh_is_speaking(voices, id, wall);
        viewer->overlay_stale |= speaks != self->speaks[id];
        self->speaks[id] = speaks;
    }
    self->shown_remark = wh_session_conversation(self->session)->last_number;
    return due;
}

/* ---- The panel ---- */

static void send_message(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_remark remark;
    wh_reason reason;
    bool is_good = wh_remark_begin(&remark, self->message.text, &reason);
    if (is_good && self->note.is_note) {
        self->note.key = remark.key;
        memcpy(self->note.text, remark.text, sizeof remark.text);
        remark = self->note;
        *self->note.text = '\0';
    }
    if (is_good && wh_session_say(self->session, &remark, &reason)) {
        wh_line_edit_set(&self->message, "");
        self->note.is_note = false;
    } else if (*self->message.text) {
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not sent: %s", reason.text);
    }
}

static void keep_notes(wh_viewer *viewer)
{
    const wh_share_mode_state *self = viewer->settings.mode_state;
    wh_note_keeper *keeper = self->settings.keeper;
    wh_reason reason;
    if (wh_keep_notes(keeper, wh_session_conversation(self->session), &reason))
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Kept for whirl review, in %s.notes",
                    keeper->world);
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "The notes cannot be kept: %s", reason.text);
}

static void draw_controls(wh_viewer *viewer, wh_rect *area)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    const wh_note_keeper *keeper = self->settings.keeper;
    wh_rect buttons = wh_cut_bottom(area, WH_UI_ROW);
    wh_cut_bottom(area, 4);
    if (wh_ui_button(ui, wh_cut_left(&buttons, 64), "Talk",
                     wh_voice_devices_is_talking(&self->voice_devices)))
        wh_toggle_talking(viewer);
    if (wh_ui_button(ui, wh_cut_left(&buttons, 96), "Pin a note", self->picks_part))
        wh_begin_note(viewer);
    if (keeper && keeper->kept < wh_session_conversation(self->session)->notes &&
        wh_ui_button(ui, buttons, "Keep notes", false))
        keep_notes(viewer);
    char hint[sizeof self->note.part + 16] = "Message (Y)";
    if (self->note.is_note)
        snprintf(hint, sizeof hint, "Note%s%s", *self->note.part ? " on " : "", self->note.part);
    if (self->wants_keys)
        wh_ui_focus(ui, &self->message);
    self->wants_keys = false;
    if (wh_ui_text_field(ui, wh_cut_bottom(area, WH_UI_ROW), &self->message, hint))
        send_message(viewer);
    self->note.is_note &= !ui->escaped;
}

static void draw_history(wh_viewer *viewer, wh_rect area)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    const wh_conversation *conversation = wh_session_conversation(self->session);
    wh_buffer *text = &viewer->overlay.text;
    wh_buffer_clear(text);
    for (size_t i = 0, notes = 0; i < conversation->remarks.count; i++) {
        const wh_remark *remark = &conversation->remarks.items[i];
        wh_buffer_printf(text, "%s%s", i > 0 ? "\n" : "", remark->author);
        if (remark->is_note)
            wh_buffer_printf(text, ", note %zu%s%s", ++notes, *remark->part ? " on " : "",
                             remark->part);
        wh_buffer_printf(text, ": %s", remark->text);
    }
    wh_ui_text_view(&viewer->ui, area, &self->chat_scroll, wh_buffer_text(text),
                    WH_PLAIN(WH_COLOR_TEXT));
}

void wh_draw_chat(wh_viewer *viewer)
{
    wh_share_mode_state *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    if (!self->session || viewer->overlay.hidden)
        return;
    wh_join_state state = wh_session_state(self->session);
    bool is_empty =
        wh_session_conversation(self->session)->remarks.count == 0 && state != WH_HOST_GONE;
    /* A small window is left to the world until somebody has something to say. */
    bool is_wanted = !is_empty || self->wants_keys || ui->focus == &self->message ||
                     ui->bounds.width > 2 * PANEL_WIDTH;
    if (self->chat_hidden || !is_wanted)
        return;
    float height = is_empty
                       ? WH_UI_HEADED + 2 * WH_UI_ROW + 4
                       : fmaxf(fminf(PANEL_HEIGHT, viewer->free_area.height - 60), LEAST_HEIGHT);
    wh_rect strip = wh_cut_top(&viewer->free_area, height);
    wh_cut_top(&viewer->free_area, 8);
    wh_rect area = wh_ui_panel(ui, wh_cut_left(&strip, PANEL_WIDTH));
    /* In a low window the messages need the heading's room. */
    self->chat_hidden =
        (is_empty || height > LEAST_HEIGHT + WH_UI_ROW) &&
        wh_ui_heading(ui, &area, state == WH_REJOINING ? "Chat: sent once you are back" : "Chat");
    if (state == WH_HOST_GONE) {
        static const char news[] = "The host has gone. " WH_WITHOUT_THE_HOST ".";
        wh_rect end =
            wh_cut_bottom(&area, wh_ui_paragraph_height(ui, area.width, news, WH_PLAIN(0)));
        wh_ui_paragraph(ui, end, news, WH_PLAIN(WH_COLOR_WARNING));
    } else {
        draw_controls(viewer, &area);
    }
    if (!is_empty)
        draw_history(viewer, area);
}
