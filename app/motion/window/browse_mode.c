/* browse_mode.c - the browser's panels: the search on the left, and the statements on the right. */

#include "animation/clip.h"
#include "api/internal.h"
#include "motion/library/contact_sheet.h"
#include "motion/window/browser.h"
#include "platform/file.h"
#include "scenario/paths.h"
#include "viewer/overlay/overlay.h"
#include "viewer/viewpoints.h"

enum { PANEL_WIDTH = 280, HIT_HEIGHT = 40, SPACE = 6, FIELD_HEIGHT = 28 };

static wh_rect cut_row(wh_rect *area, float height)
{
    wh_rect row = wh_cut_top(area, height);
    wh_cut_top(area, SPACE);
    return row;
}

static void add_paragraph(wh_ui *ui, wh_rect *area, const char *text, wh_text_style text_style)
{
    if (*text)
        wh_ui_paragraph(ui,
                        cut_row(area, wh_ui_paragraph_height(ui, area->width, text, text_style)),
                        text, text_style);
}

static void show_kinds(wh_browser *self, wh_ui *ui, wh_rect row)
{
    static const char *const captions[] = {"Motions", "Models", "Scenes", "All"};
    float width = row.width / 4;
    for (wh_entry_kind kind = 0; kind <= WH_ENTRY_KINDS; kind++) {
        if (wh_ui_button(ui, wh_inset(wh_cut_left(&row, width), 1, 0), captions[kind],
                         self->kind == kind)) {
            self->kind = kind;
            wh_browser_search(self);
        }
    }
}

static const char *describe(wh_viewer *viewer, const wh_entry *entry)
{
    wh_buffer *text = &viewer->overlay.text;
    const char *labels[] = {entry->type, entry->style};
    wh_overlay_text(viewer, "%s", wh_entry_kind_names[entry->kind]);
    for (size_t i = 0; i < WH_COUNT(labels); i++) {
        if (labels[i])
            wh_buffer_printf(text, " · %s", labels[i]);
    }
    if (entry->duration < 1e6)
        wh_buffer_printf(text, " · %ld.%ld s", lround(entry->duration * 10) / 10,
                         lround(entry->duration * 10) % 10);
    return wh_buffer_text(text);
}

static void add_piece(wh_viewer *viewer, const wh_entry *entry)
{
    wh_montage next = ((const wh_browser *)viewer->settings.mode_state)->montage;
    if (wh_montage_add(&next, entry))
        wh_browser_edit(viewer, &next);
    else
        wh_viewer_tell(viewer, "The timeline is full; save the statements, and add to those");
}

static void show_hit(wh_viewer *viewer, const wh_browser_hit *hit, wh_rect row)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    const wh_entry *entry = &hit->entry;
    bool used = entry->id == self->motion.entry.id || entry->id == self->model.entry.id;
    wh_rect button = wh_centered(wh_cut_right(&row, 48), 44, WH_UI_ROW);
    if (entry->kind == WH_ENTRY_MOTION && self->montage.piece_count > 0 &&
        wh_ui_button(ui, wh_centered(wh_cut_right(&row, 44), 44, WH_UI_ROW), "Add", false))
        add_piece(viewer, entry);
    if (wh_ui_choice(ui, row, entry->id == self->watched))
        wh_browser_watch(viewer, entry->id);
    if (entry->kind != WH_ENTRY_SCENE && wh_ui_button(ui, button, "Use", used))
        wh_browser_choose(viewer, entry);
    wh_rect below = wh_inset(row, SPACE, 2), above = wh_cut_top(&below, WH_UI_LINE);
    if (!isnan(hit->score))
        wh_ui_label(ui, wh_cut_right(&above, 40),
                    wh_overlay_text(viewer, "%ld%%", lround(100 * hit->score)),
                    WH_PLAIN(WH_COLOR_ACCENT), WH_ALIGN_RIGHT);
    wh_ui_label(ui, above, entry->name, WH_BOLD(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    wh_ui_label(ui, below, describe(viewer, entry), WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
}

static void watch_best(wh_viewer *viewer)
{
    const wh_browser *self = viewer->settings.mode_state;
    if (self->hits.count > 0 && self->hits.items[0].entry.id != self->watched)
        wh_browser_watch(viewer, self->hits.items[0].entry.id);
}

static void show_search(wh_viewer *viewer, wh_rect area)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    bool entered = wh_ui_text_field(ui, cut_row(&area, FIELD_HEIGHT), &self->query,
                                    "walk style=happy speed=2");
    bool changed = strcmp(self->query.text, self->searched.text) != 0;
    if (changed || entered)
        wh_browser_search(self);
    if (changed || entered)
        watch_best(viewer);
    show_kinds(self, ui, cut_row(&area, WH_UI_ROW));
    add_paragraph(ui, &area, self->query_problem.text, WH_PLAIN(WH_COLOR_WARNING));
    if (self->hits.count == 0)
        add_paragraph(ui, &area,
                      self->query.text[0] ? "Nothing is near enough."
                                          : "There are none; whirl motion add brings them in.",
                      WH_PLAIN(WH_COLOR_FAINT));
    wh_rows rows = wh_ui_list(ui, area, &self->hit_scroll, self->hits.count, HIT_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++)
        show_hit(viewer, &self->hits.items[i], wh_cut_top(&rows.area, HIT_HEIGHT));
}

static void show_choice(wh_ui *ui, wh_rect row, const char *role, const wh_entry *entry)
{
    wh_ui_label(ui, wh_cut_left(&row, 56), role, WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    wh_ui_label(ui, row, entry->id ? entry->name : "press Use beside one",
                entry->id ? WH_BOLD(WH_COLOR_TEXT) : WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
}

static void show_joints(wh_viewer *viewer, wh_browser_choice *side, wh_rect area)
{
    const wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    wh_rows rows = wh_ui_list(ui, area, &side->scroll, side->joints.count, WH_UI_LINE);
    for (size_t i = rows.first; i < rows.end; i++) {
        const char *joint = side->joints.items[i];
        wh_rect row = wh_cut_top(&rows.area, WH_UI_LINE);
        if (wh_ui_choice(ui, row, joint == side->picked))
            wh_browser_pick(viewer, side, joint);
        int pair = wh_browser_pair_of(self, joint);
        wh_ui_label(ui, wh_inset(row, 3, 0),
                    pair < 0 ? joint : wh_overlay_text(viewer, "%d %s", pair + 1, joint),
                    WH_PLAIN(pair < 0 ? WH_COLOR_TEXT : WH_COLOR_ACCENT), WH_ALIGN_LEFT);
    }
}

/* `extension` is a format's, or NULL for the statements. */
static void ask_for_name(wh_viewer *viewer, const char *extension)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_slice stem = wh_path_stem(self->script_name.text);
    self->saving = self->statements.length > 0;
    self->output = extension ? (wh_line_edit){0} : self->script_name;
    self->exporting = extension != NULL;
    if (extension)
        wh_line_edit_insert(&self->output, wh_overlay_text(viewer, "%.*s.%s", (int)stem.length,
                                                           stem.chars, extension));
    if (self->saving)
        wh_ui_focus(&viewer->ui, &self->output);
}

static void ask_to_save(wh_viewer *viewer)
{
    ask_for_name(viewer, NULL);
}

static void show_exports(wh_viewer *viewer, wh_rect row)
{
    if (wh_ui_button(&viewer->ui, wh_inset(wh_cut_left(&row, row.width / 2), 1, 0), "Export GLB",
                     false))
        ask_for_name(viewer, "glb");
    if (wh_ui_button(&viewer->ui, wh_inset(row, 1, 0), "Export BVH", false))
        ask_for_name(viewer, "bvh");
}

static void show_buttons(wh_viewer *viewer, wh_rect row)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    float quarter = row.width / 4;
    bool play = wh_ui_button(ui, wh_inset(wh_cut_left(&row, quarter), 1, 0), "Play", false);
    if (wh_ui_button(ui, wh_inset(wh_cut_right(&row, quarter), 1, 0), "Save", false))
        ask_to_save(viewer);
    if (self->model.entry.id &&
        wh_ui_button(ui, wh_inset(row, 1, 0), "Map joints", self->mapping)) {
        self->mapping = !self->mapping;
        play = self->mapping && self->watched;
    }
    if (play)
        wh_browser_play(viewer);
}

static void show_combination(wh_viewer *viewer, wh_rect column)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    bool plays = self->motion.entry.id;
    float width = column.width - 2 * WH_UI_PADDING;
    float height = 2 * (WH_UI_PADDING + WH_UI_LINE + SPACE) - SPACE;
    if (plays)
        height += 2 * WH_UI_ROW + 4 * SPACE + WH_UI_LINE +
                  wh_ui_paragraph_height(ui, width - 2 * WH_UI_PADDING,
                                         wh_buffer_text(&self->statements), WH_MONO(0)) +
                  wh_ui_paragraph_height(ui, width, self->problem.text, WH_PLAIN(0));
    wh_rect area = wh_ui_panel(
        ui, plays && self->mapping ? column : wh_cut_top(&column, fminf(height, column.height)));
    show_choice(ui, cut_row(&area, WH_UI_LINE), "Motion", &self->motion.entry);
    show_choice(ui, cut_row(&area, WH_UI_LINE), "Model", &self->model.entry);
    if (!plays)
        return;
    show_buttons(viewer, cut_row(&area, WH_UI_ROW));
    /* The lists keep their place while the text below them grows. */
    if (!self->mapping) {
        show_exports(viewer, cut_row(&area, WH_UI_ROW));
    } else {
        add_paragraph(ui, &area,
                      "Click a joint of the motion, then the model's, here or in the picture.",
                      WH_PLAIN(WH_COLOR_FAINT));
        wh_rect lists = cut_row(&area, area.height * 0.7F);
        show_joints(viewer, &self->motion, wh_cut_left(&lists, lists.width / 2));
        show_joints(viewer, &self->model, lists);
    }
    add_paragraph(ui, &area, self->problem.text, WH_PLAIN(WH_COLOR_WARNING));
    wh_ui_text_view(ui, area, &self->statement_scroll, wh_buffer_text(&self->statements),
                    WH_MONO(WH_COLOR_TEXT));
}

static void draw_panels(wh_viewer *viewer)
{
    float width = fminf(PANEL_WIDTH, viewer->free_area.width * 0.4F);
    if (viewer->overlay.hidden)
        return;
    wh_show_timeline(viewer);
    show_search(viewer, wh_ui_panel(&viewer->ui, wh_cut_left(&viewer->free_area, width)));
    show_combination(viewer, wh_cut_right(&viewer->free_area, width));
    viewer->free_area = wh_inset(viewer->free_area, WH_UI_MARGIN, 0);
}

static const char *joint_named(const wh_browser_choice *side, const wh_node *node)
{
    for (size_t i = 0; node && node->name.chars && i < side->joints.count; i++) {
        if (strcmp(side->joints.items[i], node->name.chars) == 0)
            return side->joints.items[i];
    }
    return NULL;
}

/* Draws a dot on each of the model's joints, if asked to, and returns the one at the pointer. */
static const char *visit_joints(wh_viewer *viewer, wh_point pointer, bool draw)
{
    const wh_browser *self = viewer->settings.mode_state;
    wh_world *core = viewer->world->core;
    if (!self->mapping || self->watched)
        return NULL;
    const wh_flat_scene *flat = wh_flat_scene_layout(core);
    const char *nearest = NULL;
    float reach = 12;
    WH_EACH_PLACE_BELOW (i, flat, 0) {
        const wh_node *node = flat->places.items[i].written;
        const char *joint = joint_named(&self->model, node);
        wh_affine frame =
            joint ? wh_flat_scene_locate(core, i, wh_world_camera(core)) : WH_IDENTITY;
        wh_point at;
        if (!joint || !wh_viewer_project(viewer, wh_map_point(&frame, wh_trs_of(node).center), &at))
            continue;
        bool marked = joint == self->model.picked || wh_browser_pair_of(self, joint) >= 0;
        if (draw) {
            wh_canvas_line(viewer->ui.canvas, at, at, 10, WH_COLOR_PANEL);
            wh_canvas_line(viewer->ui.canvas, at, at, 7,
                           marked ? WH_COLOR_ACCENT : WH_COLOR_WARNING);
        }
        if (hypotf(at.x - pointer.x, at.y - pointer.y) < reach) {
            reach = hypotf(at.x - pointer.x, at.y - pointer.y);
            nearest = joint;
        }
    }
    return nearest;
}

static void draw_marks(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    /* The eye stays still while one frame is being worked on. */
    if (!self->player.clip || !self->follower.framed || self->followed != self->player.shown)
        wh_follow(&self->follower, viewer);
    self->followed = self->player.shown;
    if (!self->mapping && !viewer->overlay.hidden)
        wh_show_limb_handles(&self->player, viewer);
    const char *joint = visit_joints(viewer, ui->pointer, true);
    if (!joint || ui->hovering)
        return;
    wh_rect tag = {ui->pointer.x + 14, ui->pointer.y - 12, wh_ui_width(ui, joint, WH_PLAIN(0)) + 16,
                   24};
    wh_ui_card(ui, tag);
    wh_ui_label(ui, tag, joint, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_CENTER);
}

static bool drag_limb(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_drag_result result = wh_drag_limb(&self->player, viewer, event);
    if (result != WH_DRAG_DONE)
        return result == WH_DRAG_TAKEN;
    wh_montage next = self->montage;
    if (next.move_count < WH_MOST_LIMB_MOVES)
        next.moves[next.move_count++] = self->player.move;
    else
        wh_viewer_tell(viewer, "There is no room for another drag");
    wh_browser_edit(viewer, &next);
    return true;
}

static bool has_pointer(wh_viewer *viewer)
{
    return ((const wh_browser *)viewer->settings.mode_state)->player.dragging;
}

static bool input(wh_viewer *viewer, const wh_gui_event *event)
{
    wh_browser *self = viewer->settings.mode_state;
    if (!self->mapping && !viewer->overlay.hidden)
        return drag_limb(viewer, event);
    viewer->overlay_stale |= self->mapping && event->kind == WH_ON_MOVE;
    if (event->kind != WH_ON_PRESS || event->button != WH_MOUSE_LEFT)
        return false;
    wh_point pointer = {(float)event->x / viewer->ui.scale, (float)event->y / viewer->ui.scale};
    const char *joint = visit_joints(viewer, pointer, false);
    if (joint)
        wh_browser_pick(viewer, &self->model, joint);
    return joint != NULL;
}

static void draw_dialog(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_dialog asking = {self->exporting ? "Export the result" : "Save the statements",
                        self->exporting ? "The extension chooses the format."
                                        : "whirl motion run makes a world of them.",
                        &self->output,
                        {"Save", "Cancel"}};
    wh_dialog warning = {"Replace this file?", self->output.text, NULL, {"Replace", "Cancel"}};
    if (!self->saving)
        return;
    int button = wh_ui_dialog(&viewer->ui, self->replacing ? &warning : &asking);
    if (button == WH_UNANSWERED || (button == 0 && !self->output.text[0]))
        return;
    self->saving = self->replacing =
        button == 0 && !self->replacing && wh_file_exists(self->output.text);
    if (button != 0 || self->saving)
        return;
    if (!self->exporting)
        self->script_name = self->output;
    wh_browser_save(viewer);
}

static void focus_query(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui_focus(&viewer->ui, &self->query);
}

static bool enter(wh_viewer *viewer, wh_reason *reason)
{
    (void)reason;
    wh_browser *self = viewer->settings.mode_state;
    wh_preview_follower earlier = self->follower;
    double covered = self->montage.piece_count ? WH_TIMELINE_HEIGHT / viewer->ui.bounds.height : 0;
    self->follower = (wh_preview_follower){.covered = fmin(covered, 0.5)};
    if (!self->watched && self->runs > 0)
        wh_result_player_open(&self->player, viewer);
    if (self->keeps_view) {
        wh_follow(&self->follower, viewer);
        self->follower = earlier;
        whirl_world_set_pose(viewer->world, &self->view);
        wh_world_hold(viewer->world->core);
    }
    wh_use_preview_background(&viewer->draw);
    if (!self->began) {
        self->began = true;
        focus_query(viewer);
        watch_best(viewer);
    }
    return true;
}

static bool leave(wh_viewer *viewer, wh_reason *reason)
{
    (void)reason;
    wh_browser *self = viewer->settings.mode_state;
    self->view = wh_view_of(viewer->world).pose;
    wh_result_player_close(&self->player);
    return true;
}

static double before_step(wh_viewer *viewer)
{
    return wh_result_player_step(&((wh_browser *)viewer->settings.mode_state)->player, viewer);
}

static const wh_shortcut shortcuts[] = {
    {"Space", "Pause or resume", wh_browser_toggle_playing, ' ', .needs_world = true},
    {"Ctrl+Z", "Undo", wh_browser_undo, 'z', .modifiers = WH_WITH_CONTROL},
    {"Ctrl+Y", "Redo", wh_browser_redo, 'y', .modifiers = WH_WITH_CONTROL},
    {"Ctrl+F", "Type a query", focus_query, 'f', .modifiers = WH_WITH_CONTROL},
    {"Ctrl+S", "Save the statements", ask_to_save, 's', .modifiers = WH_WITH_CONTROL},
};

static const wh_mode browse_mode = {
    .name = "Browsing",
    .shortcuts = shortcuts,
    .shortcut_count = WH_COUNT(shortcuts),
    .has_toolbar = true,
    .enter = enter,
    .leave = leave,
    .input = input,
    .has_pointer = has_pointer,
    .before_step = before_step,
    .draw_marks = draw_marks,
    .draw_panels = draw_panels,
    .draw_dialog = draw_dialog,
};

bool wh_browse(wh_viewer_settings viewer, const wh_browse_settings *settings, wh_reason *reason)
{
    wh_browser browser = {.library = settings->library, .kind = WH_ENTRY_KINDS};
    wh_line_edit_insert(&browser.query, settings->query);
    wh_line_edit_insert(&browser.script_name, settings->output);
    wh_browser_search(&browser);
    viewer.world = "library";
    viewer.content = wh_slice_of("#VRML V2.0 utf8\nWorldInfo { title \"Motion library\" }\n");
    viewer.mode = &browse_mode;
    viewer.mode_state = &browser;
    bool ran = wh_viewer_run(&viewer, reason);
    wh_browser_free(&browser);
    return ran;
}
