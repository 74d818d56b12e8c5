/* panels.c - the bounce editor's figures, goals, pins and transport. */
#include "bounce/window/state.h"

#include "viewer/loading/world_switching.h"
#include "viewer/overlay/overlay.h"

enum { PANEL_WIDTH = 216, BAR_HEIGHT = 44, FIGURE_HEIGHT = 30, CHART_HEIGHT = 30, GAP = 8 };

static const struct {
    const char *name;
    unsigned freedom;
} parameters[] = {
    {"Start position", WH_FREE_POSITION},  {"Start velocity", WH_FREE_VELOCITY},
    {"Start spin", WH_FREE_SPIN},          {"Impulses", WH_CHEAT_IMPULSES},
    {"Restitution", WH_CHEAT_RESTITUTION}, {"Flight", WH_CHEAT_FLIGHT},
};

static void show_heading(wh_ui *ui, wh_rect *area, const char *text)
{
    wh_cut_top(area, GAP);
    wh_ui_label(ui, wh_inset(wh_cut_top(area, WH_UI_LINE), 4, 0), text, WH_BOLD(WH_COLOR_FAINT),
                WH_ALIGN_LEFT);
}

/* A bar for each segment's share. */
static void show_chart(wh_ui *ui, wh_rect area, const wh_attempt *attempt)
{
    const double tallest = 0.3;
    float width = area.width / WH_NUDGED_SEGMENTS;
    for (size_t i = 0; i < WH_NUDGED_SEGMENTS; i++) {
        wh_rect column = wh_inset(wh_cut_left(&area, width), 1, 0);
        bool flown = i < attempt->path.segments.count;
        double size = flown ? wh_path_segment_noticeability(&attempt->throw, &attempt->path, i) : 0;
        wh_canvas_fill(
            ui->canvas,
            wh_cut_bottom(&column, 2 + (column.height - 2) * (float)sqrt(fmin(size / tallest, 1))),
            1,
            flown && (size > 0 || attempt->path.segments.items[i].collides)
                ? wh_noticeability_color(size)
                : WH_COLOR_EDGE);
    }
}

static const char *length_text(wh_viewer *viewer, const char *lead, double metres)
{
    return metres < 1 ? wh_overlay_text(viewer, "%s%.0f mm", lead, metres * 1000)
                      : wh_overlay_text(viewer, "%s%.2f m", lead, metres);
}

static void show_outcome(wh_viewer *viewer, wh_rect row)
{
    const wh_edit_session *edit = &wh_bounce_editor_of(viewer)->edit;
    wh_ui *ui = &viewer->ui;
    const char *text = edit->problem.goals.count ? "Every goal is reached" : "The natural path";
    bool follows = wh_edit_session_is_following(edit),
         searches = wh_edit_session_is_searching(edit);
    wh_rgba color = edit->attempt.reached || follows || searches ? WH_COLOR_FAINT : WH_COLOR_ERROR;
    if (follows) {
        text = "Following";
    } else if (searches) {
        text = "Searching";
        wh_ui_progress(ui, wh_cut_right(&row, 100), edit->run.progress);
    } else if (!edit->attempt.reached && edit->attempt.needed > 0) {
        text = wh_overlay_text(viewer, "Needs %.3f, over the limit", edit->attempt.needed);
    } else if (!edit->attempt.reached) {
        text = edit->problem.freedom ? length_text(viewer, "Misses by ", edit->attempt.miss)
                                     : "Everything is pinned";
    }
    wh_ui_label(ui, row, text, WH_PLAIN(color), WH_ALIGN_LEFT);
}

static void show_figures(wh_viewer *viewer, wh_rect *area)
{
    const wh_attempt *attempt = &wh_bounce_editor_of(viewer)->edit.attempt;
    wh_ui *ui = &viewer->ui;
    wh_rect row = wh_inset(wh_cut_top(area, FIGURE_HEIGHT), 4, 0);
    wh_ui_label(ui, row, "Noticeability", WH_BOLD(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    wh_ui_label(ui, row, wh_overlay_text(viewer, "%.3f", attempt->noticeability),
                (wh_text_style){.size = 22,
                                .color = wh_noticeability_color(attempt->noticeability),
                                .bold = true},
                WH_ALIGN_RIGHT);
    show_chart(ui, wh_inset(wh_cut_top(area, CHART_HEIGHT), 3, 2), attempt);
    show_outcome(viewer, wh_inset(wh_cut_top(area, WH_UI_ROW), 4, 0));
}

static void show_parameters(wh_viewer *viewer, wh_rect *area)
{
    wh_edit_session *edit = &wh_bounce_editor_of(viewer)->edit;
    wh_ui *ui = &viewer->ui;
    show_heading(ui, area, "May change");
    for (size_t i = 0; i < WH_COUNT(parameters); i++) {
        wh_rect row = wh_inset(wh_cut_top(area, WH_UI_ROW), 0, 1);
        if (wh_ui_choice(ui, row, edit->problem.freedom & parameters[i].freedom))
            wh_bounce_editor_changed(viewer,
                                     wh_edit_session_toggle_freedom(edit, parameters[i].freedom));
        bool freed = edit->problem.freedom & parameters[i].freedom;
        row = wh_inset(row, 4, 0);
        wh_ui_label(ui, row, parameters[i].name, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
        wh_ui_label(ui, row, freed ? "free" : "pinned",
                    WH_PLAIN(freed ? WH_COLOR_ACCENT : WH_COLOR_FAINT), WH_ALIGN_RIGHT);
    }
}

static const char *name_of(wh_viewer *viewer, const wh_goal *goal)
{
    static const char *const names[] = {
        [WH_GOAL_LAND] = "End place", [WH_GOAL_TURN] = "End turn",
        [WH_GOAL_UP] = "End side up", [WH_GOAL_VELOCITY] = "End velocity",
        [WH_GOAL_SPIN] = "End spin",  [WH_GOAL_THROUGH] = "Waypoint",
    };
    bool hit = wh_goal_kind_is_hit(goal->kind);
    return hit ? wh_overlay_text(viewer, "Bounce %zu", goal->collision + 1) : names[goal->kind];
}

static void show_goals(wh_viewer *viewer, wh_rect area)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    const wh_goals *goals = &self->edit.problem.goals;
    wh_ui *ui = &viewer->ui;
    show_heading(ui, &area, "Goals");
    if (goals->count == 0)
        wh_ui_label(ui, wh_inset(area, 4, 0), "Drag a handle to set one", WH_PLAIN(WH_COLOR_FAINT),
                    WH_ALIGN_LEFT);
    wh_rows rows = wh_ui_list(ui, area, &self->goal_scroll, goals->count, WH_UI_ROW);
    size_t removed = SIZE_MAX;
    for (size_t i = rows.first; i < rows.end; i++) {
        wh_rect row = wh_cut_top(&rows.area, WH_UI_ROW);
        if (wh_ui_button(ui, wh_cut_right(&row, WH_UI_ROW), "×", false))
            removed = i;
        double miss = wh_edit_session_miss(&self->edit, &goals->items[i]);
        bool met = miss <= WH_NEAR_ENOUGH;
        row = wh_inset(row, 4, 0);
        wh_ui_label(ui, row, name_of(viewer, &goals->items[i]), WH_PLAIN(WH_COLOR_TEXT),
                    WH_ALIGN_LEFT);
        wh_ui_label(ui, row, met ? "met" : length_text(viewer, "", miss),
                    WH_PLAIN(met ? WH_COLOR_UNSEEN : WH_COLOR_ERROR), WH_ALIGN_RIGHT);
    }
    if (removed != SIZE_MAX)
        wh_bounce_editor_changed(viewer, wh_edit_session_remove_goal(&self->edit, removed));
}

static void show_side_panel(wh_viewer *viewer)
{
    size_t rows = 1 + WH_COUNT(parameters) +
                  wh_max_size(wh_bounce_editor_of(viewer)->edit.problem.goals.count, 1);
    float height = 2 * (WH_UI_PADDING + GAP + WH_UI_LINE) + FIGURE_HEIGHT + CHART_HEIGHT +
                   WH_UI_ROW * (float)rows;
    wh_rect column = wh_cut_right(&viewer->free_area, PANEL_WIDTH);
    wh_cut_right(&viewer->free_area, WH_UI_MARGIN);
    wh_rect area = wh_ui_panel(&viewer->ui, wh_cut_top(&column, height));
    show_figures(viewer, &area);
    show_parameters(viewer, &area);
    show_goals(viewer, area);
}

/* One drag of a slider is one change. True if it has set a new value, to two decimals. */
static bool show_slider(wh_viewer *viewer, wh_rect *area, size_t number, const char *name,
                        double least, double most, double *value)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    wh_ui *ui = &viewer->ui;
    wh_rect row = wh_inset(wh_cut_top(area, WH_UI_LINE), 4, 0);
    wh_ui_label(ui, row, name, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    wh_ui_label(ui, row, wh_overlay_text(viewer, "%.2f", *value), WH_MONO(WH_COLOR_FAINT),
                WH_ALIGN_RIGHT);
    row = wh_cut_top(area, WH_UI_LINE);
    wh_ui_name(ui, row, "%s slider", name);
    double share = wh_clamp((*value - least) / (most - least), 0, 1);
    if (!wh_ui_slider(ui, row, &share)) {
        if (self->held_slider == number) {
            self->held_slider = 0;
            wh_bounce_editor_changed(viewer, wh_edit_session_search(&self->edit));
            wh_window_wake();
        }
        return false;
    }
    double wanted = round(100 * (least + share * (most - least))) / 100;
    if (fabs(wanted - *value) < 1e-9)
        return false;
    if (self->held_slider != number && !wh_edit_session_begin(&self->edit)) {
        wh_bounce_editor_changed(viewer, false);
        return false;
    }
    self->held_slider = number;
    *value = wanted;
    return true;
}

static void show_physics(wh_viewer *viewer, wh_rect *area)
{
    wh_edit_session *edit = &wh_bounce_editor_of(viewer)->edit;
    wh_throw_conditions conditions = wh_edit_session_conditions(edit);
    double gravity = wh_length(conditions.gravity);
    wh_vec3 down = gravity > 0 ? wh_normalize(conditions.gravity) : (wh_vec3){0, -1, 0};
    bool changed = show_slider(viewer, area, 1, "Restitution", 0, 1, &conditions.restitution);
    changed |= show_slider(viewer, area, 2, "Friction", 0, 1.5, &conditions.friction);
    if (show_slider(viewer, area, 3, "Gravity", 0.5, 25, &gravity)) {
        conditions.gravity = wh_scale(down, gravity);
        changed = true;
    }
    if (changed) {
        wh_bounce_editor_changed(viewer, wh_edit_session_set_conditions(edit, conditions));
        wh_window_wake();
    }
}

static void show_solutions(wh_viewer *viewer, wh_rect *area)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    wh_edit_session *edit = &self->edit;
    wh_ui *ui = &viewer->ui;
    size_t hovered = 0;
    for (size_t i = 0; i < edit->solution_count; i++) {
        wh_rect row = wh_inset(wh_cut_top(area, WH_UI_ROW), 0, 1);
        hovered = wh_ui_is_over(ui, row) ? i + 1 : hovered;
        if (wh_ui_choice(ui, row, i == edit->chosen) && i != edit->chosen) {
            wh_bounce_editor_changed(viewer, wh_edit_session_choose(edit, i));
            wh_window_wake();
        }
        double noticeability = edit->solutions[i].noticeability;
        row = wh_inset(row, 4, 0);
        wh_ui_label(ui, row, wh_overlay_text(viewer, "Solution %zu", i + 1),
                    WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
        wh_ui_label(ui, row, wh_overlay_text(viewer, "%.3f", noticeability),
                    WH_PLAIN(wh_noticeability_color(noticeability)), WH_ALIGN_RIGHT);
    }
    viewer->overlay_stale |= hovered != self->hovered_solution;
    self->hovered_solution = hovered;
}

/* It lies low, since throws start high; and the sliders stay put as solutions come and go. */
static void show_throw_panel(wh_viewer *viewer)
{
    enum { WIDTH = 160, SLIDERS = 3 };
    size_t solutions = wh_bounce_editor_of(viewer)->edit.solution_count;
    float height = 2 * (WH_UI_PADDING + SLIDERS * WH_UI_LINE) +
                   (solutions ? GAP + WH_UI_ROW * (float)solutions : 0);
    wh_rect column = wh_cut_left(&viewer->free_area, WIDTH);
    wh_cut_left(&viewer->free_area, WH_UI_MARGIN);
    wh_rect area = wh_ui_panel(&viewer->ui, wh_cut_bottom(&column, height));
    show_solutions(viewer, &area);
    wh_rect sliders = wh_cut_bottom(&area, 2 * SLIDERS * WH_UI_LINE);
    show_physics(viewer, &sliders);
}

/* A button that is greyed while it has nothing to do. */
static bool offer(wh_ui *ui, wh_rect *bar, const char *text, bool available)
{
    wh_rect button = wh_cut_right(bar, wh_ui_button_width(ui, text));
    if (!available)
        wh_ui_label(ui, button, text, WH_PLAIN(0x98A0AD70), WH_ALIGN_CENTER);
    return available && wh_ui_button(ui, button, text, false);
}

static void show_transport(wh_viewer *viewer)
{
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    wh_ui *ui = &viewer->ui;
    wh_rect bar = wh_ui_panel(
        ui, wh_centered(wh_cut_bottom(&viewer->free_area, BAR_HEIGHT), 760, BAR_HEIGHT));
    wh_cut_bottom(&viewer->free_area, WH_UI_MARGIN);
    ui->toast_lift = BAR_HEIGHT - WH_UI_PADDING;
    if (wh_ui_button(ui, wh_cut_left(&bar, 60), self->playing ? "Pause" : "Play", self->playing))
        wh_bounce_editor_toggle_play(viewer);
    if (wh_ui_button(ui, wh_cut_right(&bar, 56), "Save", wh_bounce_editor_is_unsaved(self)))
        wh_bounce_editor_save(viewer);
    if (offer(ui, &bar, "Redo", self->edit.redo_steps.count > 0))
        wh_bounce_editor_redo(viewer);
    if (offer(ui, &bar, "Undo", self->edit.undo_steps.count > 0))
        wh_bounce_editor_undo(viewer);
    wh_ui_label(ui, wh_cut_right(&bar, 64), wh_overlay_text(viewer, "%.2f s", self->time),
                WH_MONO(WH_COLOR_FAINT), WH_ALIGN_CENTER);
    double seconds = self->edit.problem.physics->seconds, share = self->time / seconds;
    if (wh_ui_slider(ui, wh_inset(bar, GAP, 0), &share) && share * seconds != self->time) {
        wh_window_wake(); /* this pass may come after the turn's step */
        self->time = share * seconds;
        self->playing = false;
    }
}

void wh_bounce_editor_draw_panels(wh_viewer *viewer)
{
    if (viewer->overlay.hidden)
        return;
    show_transport(viewer);
    show_side_panel(viewer);
    show_throw_panel(viewer);
}

void wh_bounce_editor_draw_dialog(wh_viewer *viewer)
{
    enum { SAVE, DISCARD };
    wh_bounce_editor *self = wh_bounce_editor_of(viewer);
    if (!self->asks_to_save)
        return;
    const char *text = wh_overlay_text(viewer, "The throw has changes that are not in %s.",
                                       wh_short_name(self->settings.result.output));
    int button = wh_ui_dialog(
        &viewer->ui,
        &(wh_dialog){"Save before closing?", text, NULL, {"Save", "Discard", "Cancel"}});
    if (button == DISCARD)
        self->saved_revision = self->edit.revision;
    viewer->quitting |= button == DISCARD || (button == SAVE && wh_bounce_editor_save(viewer));
    self->asks_to_save = button == WH_UNANSWERED;
}
