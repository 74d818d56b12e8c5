/* mode.c - steps a world through its session, and lists the people in it. */
#include "share/window/mode.h"

#include "io/supplier.h"
#include "runtime/sharing_hooks.h"
#include "viewer/overlay/overlay.h"
#include "viewer/viewer.h"

static wh_share_mode_state *state_of(const wh_viewer *viewer)
{
    return viewer->settings.mode_state;
}

static void on_invitation(void *user, const char *invitation)
{
    wh_share_mode_state *self = state_of(user);
    snprintf(self->invitation, sizeof self->invitation, "%s", invitation);
    self->settings.invite(self->settings.user, invitation);
}

static void on_notice(void *user, const char *text)
{
    wh_viewer *viewer = user;
    const wh_session_settings *settings = &state_of(viewer)->settings;
    const wh_share_mode_state *self = state_of(viewer);
    bool is_in_chat = self->session && !self->chat_hidden && !viewer->overlay.hidden &&
                      wh_session_conversation(self->session)->last_number != self->shown_remark;
    if (!is_in_chat)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "%s", text);
    viewer->overlay_stale = true;
    settings->notice(settings->user, text);
}

static bool enter(wh_viewer *viewer, wh_reason *reason)
{
    wh_share_mode_state *self = state_of(viewer);
    wh_session_settings settings = self->settings;
    settings.start_time = wh_date_seconds();
    settings.invite = on_invitation;
    settings.notice = on_notice;
    settings.user = viewer;
    /* The user may have cancelled the download, and opened a copy. */
    if (wh_world_fetch_rules(viewer->world->core)->host != wh_ask_supplier)
        settings.download = NULL;
    self->chat_scroll.follows_end = true;
    self->last_step = wh_wall_seconds();
    self->session = wh_session_open(viewer->world, &settings, self->last_step, reason);
    if (self->session) {
        wh_sharing_hooks_of(viewer->world->core)->draw = wh_draw_figures;
        wh_sharing_hooks_of(viewer->world->core)->window = self;
    }
    return self->session ||
           wh_fail(reason, "cannot %s: %s", settings.hosts ? "share" : "join", reason->text);
}

static bool leave(wh_viewer *viewer, wh_reason *reason)
{
    wh_share_mode_state *self = state_of(viewer);
    bool was_let_in = !self->session || wh_session_state(self->session) != WH_JOIN_REFUSED ||
                      wh_fail(reason, "cannot join: %s", wh_session_failure(self->session));
    wh_voice_devices_close(&self->voice_devices);
    wh_session_close(self->session);
    wh_mesh_clear(&self->ball);
    self->session = NULL;
    return was_let_in;
}

static bool is_navigating(const wh_viewer *viewer)
{
    const wh_world *world = viewer->world->core;
    for (size_t i = 0; i < wh_world_inputs(world)->count; i++) {
        const wh_input *input = &wh_world_inputs(world)->items[i];
        if (input->kind == WH_INPUT_GO_TO ||
            (input->kind == WH_INPUT_GESTURE && input->gesture.kind != WHIRL_GESTURE_GRAB))
            return true;
    }
    return false;
}

static void follow(wh_viewer *viewer)
{
    wh_share_mode_state *self = state_of(viewer);
    const wh_person *leader = &wh_session_participants(self->session)->people[self->followed];
    if (!self->followed)
        return;
    if (!leader->here || is_navigating(viewer)) {
        self->followed = 0;
        viewer->overlay_stale = true;
        return;
    }
    const wh_camera *camera = wh_world_camera(viewer->world->core);
    const whirl_pose *pose = &leader->presence.pose;
    double gap = wh_length(wh_sub(camera->position, wh_eye_of(pose))) +
                 wh_quat_distance(camera->orientation, wh_facing_of(pose));
    if (leader->placed && gap > 1e-5)
        whirl_world_set_pose(viewer->world, pose);
}

static bool has_figures(const wh_participants *participants)
{
    for (unsigned id = 0; id < WH_PERSON_IDS; id++)
        if (id != participants->me && participants->people[id].presence.height > 0)
            return true;
    return false;
}

static double advance(wh_viewer *viewer, double wall)
{
    const double slack = 0.9, longest_stride = 0.25, transfer_turn = 0.008, longest_deafness = 0.02;
    wh_share_mode_state *self = state_of(viewer);
    double frame_length = slack / viewer->settings.fps;
    if (!self->session)
        return INFINITY;
    bool transfers = wh_session_is_transferring(self->session);
    wh_session_listen(self->session, transfers ? wall + transfer_turn : 0);
    double due = fmin(wh_talk_update(viewer, wall), transfers ? wall : wall + longest_deafness);
    if (wall < self->last_step + frame_length)
        return fmin(due, self->last_step + frame_length);
    if (wh_session_state(self->session) != WH_JOINING)
        wh_viewer_feed_input(viewer, fmin(wall - self->last_step, longest_stride));
    follow(viewer);
    wh_session_step(self->session, self->last_step = wall);
    wh_join_state join_state = wh_session_state(self->session);
    uint64_t revision = wh_session_participants(self->session)->revision;
    viewer->overlay_stale |=
        revision != self->shown_revision || join_state != self->shown_join_state;
    bool had_figures = self->shows_figures;
    self->shows_figures = has_figures(wh_session_participants(self->session));
    viewer->picture_stale |=
        revision != self->shown_revision && (had_figures || self->shows_figures);
    viewer->quitting |= join_state == WH_JOIN_REFUSED;
    self->shown_revision = revision;
    self->shown_join_state = join_state;
    return fmin(due, wall + frame_length);
}

static void draw_marks(wh_viewer *viewer)
{
    const wh_share_mode_state *self = state_of(viewer);
    if (!self->session)
        return;
    wh_draw_notes(viewer, self);
    wh_draw_people(viewer, wh_session_participants(self->session), self->followed, self->speaks);
}

static void copy_invitation(wh_viewer *viewer)
{
    const wh_share_mode_state *self = state_of(viewer);
    if (*self->invitation)
        wh_window_copy_text(self->invitation);
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "%s",
                *self->invitation ? "Copied the invitation" : "The host gives out invitations");
}

static void draw_row(wh_viewer *viewer, wh_rect row, const wh_participants *participants,
                     unsigned id)
{
    wh_share_mode_state *self = state_of(viewer);
    wh_ui *ui = &viewer->ui;
    bool is_followed = id == self->followed;
    if (id != participants->me && wh_ui_choice(ui, row, is_followed))
        self->followed = is_followed ? 0 : id;
    const char *role = self->speaks[id]         ? "speaking"
                       : id == participants->me ? "you"
                       : is_followed            ? "following"
                       : id == WH_THE_HOST      ? "host"
                                                : "";
    wh_canvas_fill(ui->canvas, wh_centered(wh_cut_left(&row, 22), 9, 9), 5, wh_color_of_person(id));
    wh_rect end = wh_cut_right(&row, wh_ui_width(ui, role, WH_PLAIN(0)) + 8);
    wh_ui_label(ui, end, role, WH_PLAIN(self->speaks[id] ? WH_COLOR_ACCENT : WH_COLOR_FAINT),
                WH_ALIGN_LEFT);
    wh_ui_label(ui, row, participants->people[id].name, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
}

static void draw_people(wh_viewer *viewer)
{
    enum { MOST_ROWS = 8, WIDTH = 210 };
    static const char *const titles[] = {[WH_JOINING] = "Joining…",
                                         [WH_SHARING] = "People",
                                         [WH_REJOINING] = "Reconnecting…",
                                         [WH_HOST_GONE] = "No longer shared",
                                         [WH_JOIN_REFUSED] = "Refused"};
    wh_share_mode_state *self = state_of(viewer);
    if (!self->session || self->list_hidden || viewer->overlay.hidden)
        return;
    wh_ui *ui = &viewer->ui;
    const wh_participants *participants = wh_session_participants(self->session);
    size_t rows_high = wh_min_size(participants->count, MOST_ROWS) + self->settings.hosts +
                       wh_part_button_rows(self);
    wh_rect strip = wh_cut_top(&viewer->free_area, (float)(rows_high * WH_UI_ROW) + 54);
    wh_cut_top(&viewer->free_area, 8);
    wh_rect area = wh_ui_panel(ui, wh_cut_left(&strip, WIDTH));
    self->list_hidden = wh_ui_heading(ui, &area, titles[wh_session_state(self->session)]);
    if (self->settings.hosts &&
        wh_ui_button(ui, wh_cut_bottom(&area, WH_UI_ROW), "Copy invitation", false))
        copy_invitation(viewer);
    wh_draw_part_buttons(viewer, &area);
    wh_rows rows = wh_ui_list(ui, area, &self->scroll, participants->count, WH_UI_ROW);
    for (unsigned id = 0, index = 0; id < WH_PERSON_IDS && index < rows.end; id++)
        if (participants->people[id].here && index++ >= rows.first)
            draw_row(viewer, wh_cut_top(&rows.area, WH_UI_ROW), participants, id);
}

static void draw_panels(wh_viewer *viewer)
{
    draw_people(viewer);
    wh_draw_chat(viewer);
}

/* After the last comes nobody. */
static void follow_next(wh_viewer *viewer)
{
    wh_share_mode_state *self = state_of(viewer);
    const wh_participants *participants = wh_session_participants(self->session);
    do
        self->followed = (self->followed + 1) % WH_PERSON_IDS;
    while (self->followed &&
           (self->followed == participants->me || !participants->people[self->followed].here));
    if (self->followed)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Following %s; move to stop",
                    participants->people[self->followed].name);
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Following nobody");
}

static void toggle_list(wh_viewer *viewer)
{
    state_of(viewer)->list_hidden ^= true;
}

static bool input(wh_viewer *viewer, const wh_gui_event *event)
{
    return wh_talk_input(viewer, event) ||
           (state_of(viewer)->session && wh_parts_input(viewer, event));
}

static bool has_pointer(wh_viewer *viewer)
{
    return state_of(viewer)->hand.holds;
}

static const wh_shortcut shortcuts[] = {
    {"N", "Follow the next person", follow_next, 'n', .needs_world = true},
    {"P", "List of people", toggle_list, 'p', .needs_world = true},
    {"Y", "Chat", wh_begin_chat, 'y', .needs_world = true, .yields_key = true},
    {"Ctrl+T", "Talk, while it is held", wh_toggle_talking, 't', WH_WITH_CONTROL,
     .needs_world = true, .item = "Talk"},
    {"J", "Pin a note on a part", wh_begin_note, 'j', .needs_world = true, .yields_key = true},
    {"Ctrl+G", "Move parts", wh_toggle_moving, 'g', WH_WITH_CONTROL, .needs_world = true},
    {"Ctrl+I", "Copy the invitation", copy_invitation, 'i', WH_WITH_CONTROL, .needs_world = true},
};

const wh_mode wh_share_mode = {
    .name = "Sharing",
    .shortcuts = shortcuts,
    .shortcut_count = WH_COUNT(shortcuts),
    .keeps_world = true,
    .enter = enter,
    .leave = leave,
    .input = input,
    .has_pointer = has_pointer,
    .advance = advance,
    .draw_marks = draw_marks,
    .draw_panels = draw_panels,
};
