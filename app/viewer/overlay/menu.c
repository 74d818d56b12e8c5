/* menu.c - the menu bar, made from the tables of shortcuts: each heading with commands under it is
 * a menu. A window that is too narrow for the bar gets one menu that holds them all. */
#include "viewer/actions.h"
#include "viewer/keys.h"
#include "viewer/loading/world_switching.h"
#include "viewer/overlay/overlay.h"

enum { MOST_MENUS = 12, MOST_ITEMS = 192, MOST_RECENT = 5, PADDING = 3, TICK = 24, KEY_GAP = 28 };

typedef struct {
    const char *text;
    const wh_shortcut *command; /* NULL for a recent file or a heading */
    const char *path;
    bool has_key, starts_group;
} item;

typedef struct {
    item items[MOST_ITEMS];
    size_t count;
    size_t starts[MOST_MENUS + 1], menu_count; /* each start is a heading */
    const char *heading;                       /* that has no item yet */
} menus;

static void add_item(menus *all, item added)
{
    if (all->count + 2 > MOST_ITEMS || (all->heading && all->menu_count == MOST_MENUS))
        return;
    if (all->heading) {
        all->starts[all->menu_count++] = all->count;
        all->items[all->count++] = (item){all->heading, .starts_group = true};
        all->heading = NULL;
    }
    all->items[all->count++] = added;
    all->starts[all->menu_count] = all->count;
}

static void add_rows(menus *all, const wh_viewer *viewer, const wh_shortcut *rows, size_t count)
{
    const wh_map *recent = &viewer->opening.recent;
    bool are_the_viewers = rows != viewer->mode->shortcuts;
    for (const wh_shortcut *row = rows; count-- > 0; row++) {
        if (wh_is_heading(row))
            all->heading = row->meaning;
        else if (row->act && (row->item || row->meaning))
            add_item(all,
                     (item){row->item ? row->item : row->meaning, row, NULL,
                            row->key && !(are_the_viewers && wh_mode_has_key(viewer->mode, row)),
                            row->starts_group});
        for (size_t i = 0; row->lists_recent && wh_may_open(viewer) &&
                           i < wh_min_size(recent->entries.count, MOST_RECENT);
             i++)
            add_item(all, (item){wh_short_name(wh_map_key(recent, i)), NULL, wh_map_key(recent, i),
                                 .starts_group = i == 0});
    }
}

/* The mode's menus come before the viewer's last, which is Help. */
static void list_menus(menus *all, const wh_viewer *viewer)
{
    size_t last = wh_shortcut_count - 1;
    while (!wh_is_heading(&wh_shortcuts[last]))
        last--;
    all->count = all->menu_count = 0;
    add_rows(all, viewer, wh_shortcuts, last);
    all->heading = viewer->mode->name;
    add_rows(all, viewer, viewer->mode->shortcuts, viewer->mode->shortcut_count);
    add_rows(all, viewer, wh_shortcuts + last, wh_shortcut_count - last);
}

static const char *key_name(wh_viewer *viewer, const item *shown)
{
    static const char *const named[] = {"Home", "End",  "PgUp", "PgDn",
                                        "Up",   "Down", "Left", "Right"};
    static const struct {
        uint32_t key;
        const char *name;
    } controls[] = {{' ', "Space"},        {'\n', "Enter"}, {'\b', "Backspace"},
                    {'.', "Period"},       {',', "Comma"},  {WH_KEY_DELETE, "Delete"},
                    {WH_KEY_ESCAPE, "Esc"}};
    if (!shown->has_key)
        return "";
    uint32_t key = shown->command->key;
    unsigned with = shown->command->modifiers;
    char name[16] = {(char)(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key)};
    if (key >= WHIRL_KEY_HOME && key <= WHIRL_KEY_RIGHT)
        snprintf(name, sizeof name, "%s", named[key - WHIRL_KEY_HOME]);
    else if (key >= WHIRL_KEY_F1)
        snprintf(name, sizeof name, "F%u", (unsigned)(key - WHIRL_KEY_F1 + 1));
    for (size_t i = 0; i < WH_COUNT(controls); i++)
        if (controls[i].key == key)
            snprintf(name, sizeof name, "%s", controls[i].name);
    return wh_overlay_text(viewer, "%s%s%s%s", with & WH_WITH_CONTROL ? "Ctrl+" : "",
                           with & WH_WITH_ALT ? "Alt+" : "", with & WH_WITH_SHIFT ? "Shift+" : "",
                           name);
}

static bool is_enabled(const wh_viewer *viewer, const item *shown)
{
    const wh_shortcut *command = shown->command;
    if (!command)
        return shown->path != NULL;
    return (viewer->world || !command->needs_world) &&
           (!command->is_offered || command->is_offered(viewer));
}

static void run_item(wh_viewer *viewer, const item *chosen)
{
    viewer->overlay.menu.is_open = false;
    if (chosen->command)
        chosen->command->act(viewer);
    else
        wh_open(viewer, chosen->path);
}

/* Returns whether it was clicked. */
static bool show_item(wh_viewer *viewer, wh_rect row, const item *shown, bool lit)
{
    wh_ui *ui = &viewer->ui;
    bool enabled = is_enabled(viewer, shown);
    if (lit && enabled)
        wh_canvas_fill(ui->canvas, wh_inset(row, 0, 1), WH_UI_SMALL_CORNER, WH_COLOR_CHOSEN);
    bool clicked = enabled && ui->released && wh_ui_is_over(ui, row);
    if (!shown->command && !shown->path) {
        wh_ui_label(ui, wh_inset(row, 6, 0), shown->text, WH_BOLD(WH_COLOR_ACCENT), WH_ALIGN_LEFT);
        return false;
    }
    wh_rect tick = wh_cut_left(&row, TICK);
    if (shown->command && shown->command->is_on && shown->command->is_on(viewer)) {
        wh_ui_tick(ui, tick, enabled ? WH_COLOR_ACCENT : WH_COLOR_DISABLED);
        wh_ui_name(ui, tick, "On: %s", shown->text);
    }
    const char *key = key_name(viewer, shown);
    wh_text_style style = WH_PLAIN(enabled ? WH_COLOR_TEXT : WH_COLOR_DISABLED);
    float key_width = wh_ui_width(ui, key, style) + 8;
    if (*key && key_width + wh_ui_width(ui, shown->text, style) < row.width)
        wh_ui_label(ui, wh_cut_right(&row, key_width), key,
                    WH_PLAIN(enabled ? WH_COLOR_FAINT : WH_COLOR_DISABLED), WH_ALIGN_LEFT);
    wh_ui_label(ui, row, shown->text, style, WH_ALIGN_LEFT);
    return clicked;
}

static void step_through(wh_viewer *viewer, const item *items, size_t count, size_t stride)
{
    wh_menu *menu = &viewer->overlay.menu;
    size_t at = menu->lit ? menu->lit - 1 : stride == 1 ? count - 1 : 0;
    for (size_t tried = 0; tried < count; tried++)
        if (is_enabled(viewer, &items[at = (at + stride) % count])) {
            menu->lit = menu->scroll.reveals = at + 1;
            return;
        }
}

static void show_list(wh_viewer *viewer, const item *items, size_t count, wh_point corner,
                      bool moved)
{
    wh_ui *ui = &viewer->ui;
    wh_menu *menu = &viewer->overlay.menu;
    if (ui->arrow == WHIRL_KEY_DOWN || ui->arrow == WHIRL_KEY_UP)
        step_through(viewer, items, count, ui->arrow == WHIRL_KEY_DOWN ? 1 : count - 1);
    float width = 0;
    for (size_t i = 0; i < count; i++)
        width = fmaxf(width, fminf(wh_ui_width(ui, items[i].text, WH_PLAIN(0)), 280) +
                                 wh_ui_width(ui, key_name(viewer, &items[i]), WH_PLAIN(0)));
    width = fminf(width + TICK + KEY_GAP + 4 * PADDING + 10, ui->bounds.width - 2 * PADDING);
    float fitting = floorf((ui->bounds.height - corner.y - 4 * PADDING) / WH_UI_ROW);
    wh_rect panel = {fminf(corner.x, ui->bounds.width - PADDING - width), corner.y, width,
                     fminf((float)count, fitting) * WH_UI_ROW + 2 * (PADDING + 1)};
    wh_ui_opaque_panel(ui, panel);
    wh_ui_name(ui, panel, "Open menu");
    wh_rows rows =
        wh_ui_list(ui, wh_inset(panel, PADDING + 1, PADDING + 1), &menu->scroll, count, WH_UI_ROW);
    size_t chosen = ui->dialog_key == '\n' ? menu->lit : 0;
    for (size_t i = rows.first; i < rows.end; i++) {
        wh_rect row = wh_cut_top(&rows.area, WH_UI_ROW);
        if (items[i].starts_group && i > rows.first)
            wh_canvas_fill(ui->canvas, (wh_rect){row.x + 4, row.y, row.width - 8, 1}, 0,
                           WH_COLOR_EDGE);
        if ((moved || ui->wheel != 0) && wh_ui_is_over(ui, row))
            menu->lit = i + 1;
        chosen = show_item(viewer, row, &items[i], menu->lit == i + 1) ? i + 1 : chosen;
    }
    if (chosen > 0 && chosen <= count && is_enabled(viewer, &items[chosen - 1]))
        run_item(viewer, &items[chosen - 1]);
    else if (ui->dialog_key == WH_KEY_ESCAPE ||
             (ui->pressed && !wh_rect_holds(panel, ui->pressed_at) &&
              !wh_rect_holds(menu->bar, ui->pressed_at)))
        menu->is_open = false;
}

static void open_menu(wh_menu *menu, size_t index)
{
    *menu = (wh_menu){.is_open = true, .index = index, .bar = menu->bar, .pointer = menu->pointer};
}

void wh_open_menu(wh_viewer *viewer)
{
    open_menu(&viewer->overlay.menu, 0);
}

bool wh_wants_menu_bar(const wh_viewer *viewer)
{
    const float reach = 60;
    if (viewer->overlay.menu.is_open)
        return true;
    return !viewer->overlay.hidden && (!wh_window_is_full_screen(viewer->window) ||
                                       (viewer->ui.pointer.y >= 0 && viewer->ui.pointer.y < reach));
}

static const char *title_of(const menus *all, size_t index, bool as_one)
{
    return as_one ? "Menu" : all->items[all->starts[index]].text;
}

void wh_show_menu(wh_viewer *viewer, wh_rect room)
{
    wh_ui *ui = &viewer->ui;
    wh_menu *menu = &viewer->overlay.menu;
    menus all = {.heading = NULL};
    list_menus(&all, viewer);
    float width = 0;
    for (size_t i = 0; i < all.menu_count; i++)
        width += wh_ui_button_width(ui, title_of(&all, i, false));
    bool as_one = width + 2 * PADDING > room.width, was_open = menu->is_open;
    size_t count = as_one ? 1 : wh_max_size(all.menu_count, 1);
    bool moved = ui->pointer.x != menu->pointer.x || ui->pointer.y != menu->pointer.y;
    menu->pointer = ui->pointer;
    menu->bar = wh_cut_left(&room, (as_one ? wh_ui_button_width(ui, "Menu") : width) + 2 * PADDING);
    if (was_open) {
        wh_ui_begin_modal(ui);
        ui->focus = NULL;
    }
    if (was_open && (ui->arrow == WHIRL_KEY_LEFT || ui->arrow == WHIRL_KEY_RIGHT))
        open_menu(menu, menu->index + (ui->arrow == WHIRL_KEY_RIGHT ? 1 : count - 1));
    menu->index %= count;
    wh_ui_panel(ui, menu->bar);
    wh_rect bar = wh_inset(menu->bar, PADDING, PADDING);
    wh_point corner = {bar.x, menu->bar.y + menu->bar.height + 2};
    for (size_t i = 0; i < count; i++) {
        const char *title = title_of(&all, i, as_one);
        wh_rect button = wh_cut_left(&bar, wh_ui_button_width(ui, title));
        bool is_open = was_open && menu->index == i;
        if (wh_ui_button(ui, button, title, is_open) && is_open)
            menu->is_open = false;
        else if (!is_open && wh_ui_is_over(ui, button) &&
                 (was_open ? moved : ui->released && wh_ui_is_held(ui, button)))
            open_menu(menu, i);
        corner.x = menu->index == i ? button.x - PADDING : corner.x;
    }
    if (!was_open)
        return;
    size_t first = as_one ? 0 : all.starts[menu->index] + 1;
    show_list(viewer, all.items + first, (as_one ? all.count : all.starts[menu->index + 1]) - first,
              corner, moved);
    wh_ui_end_modal(ui);
}
