/* key_sheet.c - the sheet of keys: the mode's, then the viewer's, in as many columns as fit. */
#include "viewer/actions.h"
#include "viewer/keys.h"
#include "viewer/overlay/overlay.h"

enum { MOST_LINES = 128, MOST_COLUMNS = 3, COLUMN = 280, LINE = 20, GUTTER = 12 };

typedef struct {
    const wh_shortcut *lines[MOST_LINES]; /* NULL is a gap */
    size_t count;
    size_t starts[MOST_COLUMNS + 1], columns, height; /* in lines */
} sheet;

static void add_lines(sheet *keys, const wh_shortcut *shortcuts, size_t count)
{
    for (size_t i = 0; i < count && keys->count + 2 <= MOST_LINES; i++) {
        if (wh_is_heading(&shortcuts[i]) && keys->count > 0)
            keys->lines[keys->count++] = NULL;
        if (shortcuts[i].meaning)
            keys->lines[keys->count++] = &shortcuts[i];
    }
}

/* Breaks columns only at gaps; false if `height` is too small for that. */
static bool break_columns(sheet *keys)
{
    size_t at = 0;
    for (size_t column = 0; column < keys->columns; column++) {
        keys->starts[column] = at;
        size_t end = wh_min_size(at + keys->height, keys->count);
        while (end > at && end < keys->count && keys->lines[end])
            end--;
        if (end > at)
            at = wh_min_size(end + 1, keys->count);
    }
    keys->starts[keys->columns] = at;
    return at == keys->count;
}

static void show_line(wh_ui *ui, wh_rect cell, const wh_shortcut *line)
{
    if (!line->label) {
        wh_ui_label(ui, cell, line->meaning, WH_BOLD(WH_COLOR_ACCENT), WH_ALIGN_LEFT);
        return;
    }
    wh_ui_label(ui, wh_cut_left(&cell, cell.width * 0.47f), line->label, WH_PLAIN(WH_COLOR_TEXT),
                WH_ALIGN_LEFT);
    wh_ui_label(ui, cell, line->meaning, WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
}

void wh_show_key_sheet(wh_viewer *viewer)
{
    wh_ui *ui = &viewer->ui;
    const wh_mode *mode = viewer->mode;
    wh_shortcut mode_heading = {.meaning = mode->name};
    sheet keys = {0};
    add_lines(&keys, &mode_heading, mode->shortcut_count > 0);
    add_lines(&keys, mode->shortcuts, mode->shortcut_count);
    for (size_t i = 0; i < wh_shortcut_count; i++)
        add_lines(&keys, &wh_shortcuts[i], !wh_mode_has_key(mode, &wh_shortcuts[i]));

    wh_rect room = wh_inset(ui->bounds, WH_UI_MARGIN, WH_UI_MARGIN);
    keys.columns = (size_t)wh_clamp(room.width / COLUMN, 1, MOST_COLUMNS);
    while (!break_columns(&keys))
        keys.height++;
    wh_rect panel = wh_centered(room, (float)keys.columns * (COLUMN + GUTTER) + 2 * WH_UI_PADDING,
                                (float)keys.height * LINE + WH_UI_ROW + 2 * WH_UI_PADDING + 10);
    wh_rect area = wh_ui_opaque_panel(ui, panel);
    viewer->overlay.keys = !wh_ui_heading(ui, &area, "Keys");
    wh_rows rows = wh_ui_list(ui, area, &viewer->overlay.key_scroll, keys.height, LINE);
    float width = rows.area.width / (float)keys.columns;
    for (size_t i = rows.first; i < rows.end; i++) {
        wh_rect row = wh_cut_top(&rows.area, LINE);
        for (size_t column = 0; column < keys.columns; column++) {
            wh_rect cell = wh_inset(wh_cut_left(&row, width), GUTTER / 2.0f, 0);
            size_t at = keys.starts[column] + i;
            if (at < keys.starts[column + 1] && keys.lines[at])
                show_line(ui, cell, keys.lines[at]);
        }
    }
}
