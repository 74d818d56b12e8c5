/* panels.c - the toolbar, the viewpoint list, the console and the statistics. */
#include "viewer/actions.h"
#include "viewer/camera_actions.h"
#include "viewer/loading/world_switching.h"
#include "viewer/model/display.h"
#include "viewer/overlay/overlay.h"
#include "viewer/viewpoints.h"

enum { TOOLBAR_HEIGHT = 36, TOOLBAR_PADDING = 4, LEAST_TOOL_PADDING = 11 };

typedef enum {
    BACK,
    FORWARD,
    NAVIGATION,
    VIEW_ALL,
    VIEWPOINTS,
    PAUSE,
    INSPECT,
    MEASURE,
    SECTION,
    CONSOLE,
    KEYS,
    TOOL_COUNT
} tool_id;

typedef struct {
    const char *text; /* NULL if it is left out */
    bool chosen;
} tool;

static void use_tool(wh_viewer *viewer, tool_id id)
{
    if (id == BACK || id == FORWARD)
        wh_world_switching_through_history(viewer, id == BACK ? -1 : 1);
    else if (id == NAVIGATION)
        wh_next_navigation(viewer);
    else if (id == VIEW_ALL)
        wh_view_all(viewer);
    else if (id == VIEWPOINTS)
        viewer->overlay.viewpoints ^= true;
    else if (id == PAUSE)
        wh_toggle_pause(viewer);
    else if (id == INSPECT)
        wh_toggle_inspector(viewer);
    else if (id == MEASURE)
        wh_toggle_ruler(viewer);
    else if (id == SECTION)
        wh_toggle_section(viewer);
    else if (id == CONSOLE)
        viewer->overlay.console ^= true;
    else
        viewer->overlay.keys ^= true;
}

static void list_tools(wh_viewer *viewer, tool tools[TOOL_COUNT])
{
    const wh_overlay *overlay = &viewer->overlay;
    size_t problems = viewer->switching.shown->console.problems;
    tools[BACK].text = wh_history_at(&viewer->switching.history, -1) ? "Back" : NULL;
    tools[FORWARD].text = wh_history_at(&viewer->switching.history, 1) ? "Forward" : NULL;
    tools[NAVIGATION].text = wh_navigation_caption(wh_view_of(viewer->world).navigation);
    tools[VIEW_ALL].text = "View all";
    tools[VIEWPOINTS] = (tool){"Viewpoints", overlay->viewpoints};
    if (!viewer->mode->advance)
        tools[PAUSE] = (tool){viewer->clock.paused ? "Paused" : "Pause", viewer->clock.paused};
    tools[INSPECT] = (tool){"Inspect", viewer->inspector.world != NULL};
    tools[MEASURE] = (tool){"Measure", viewer->ruler.is_on};
    if (wh_may_display(viewer))
        tools[SECTION] = (tool){"Section", wh_display_of(viewer).section};
    tools[CONSOLE] =
        (tool){problems ? wh_overlay_text(viewer, "Console (%zu)", problems) : "Console",
               overlay->console};
    tools[KEYS] = (tool){"?", overlay->keys};
}

static const tool more = {"»", false};

/* The tools that show at once. */
typedef struct {
    int first, end, count;
    bool has_more; /* a button leads to the next page, and from the last to the first */
    float spare;   /* of the width */
} toolbar_page;

static float least_width(wh_ui *ui, tool item)
{
    return item.text ? wh_ui_width(ui, item.text, WH_PLAIN(0)) + LEAST_TOOL_PADDING : 0;
}

static toolbar_page lay_out_tools(wh_viewer *viewer, const tool tools[TOOL_COUNT], float room)
{
    wh_ui *ui = &viewer->ui;
    float whole = 0;
    for (int i = 0; i < TOOL_COUNT; i++)
        whole += least_width(ui, tools[i]);
    toolbar_page page = {.has_more = whole > room, .spare = room};
    if (page.has_more) {
        page.first = viewer->overlay.first_tool;
        page.spare -= least_width(ui, more);
    }
    for (page.end = page.first; page.end < TOOL_COUNT; page.end++) {
        float width = least_width(ui, tools[page.end]);
        if (page.has_more && page.count > 0 && width > page.spare)
            break;
        page.spare -= width;
        page.count += width > 0;
    }
    return page;
}

static bool show_tool(wh_ui *ui, wh_rect *bar, tool item, float slack)
{
    wh_rect place = wh_cut_left(bar, least_width(ui, item) + slack);
    return wh_ui_button(ui, wh_inset(place, 1, 0), item.text, item.chosen);
}

/* Its room is kept while it hides, so that the other panels stay where they are. */
void wh_show_toolbar(wh_viewer *viewer)
{
    wh_ui *ui = &viewer->ui;
    wh_rect room = wh_cut_bottom(&viewer->free_area, TOOLBAR_HEIGHT);
    wh_cut_bottom(&viewer->free_area, 8);
    if (!wh_overlay_wants_toolbar(viewer))
        return;
    tool tools[TOOL_COUNT] = {0};
    list_tools(viewer, tools);
    toolbar_page page = lay_out_tools(viewer, tools, room.width - 2 * TOOLBAR_PADDING);
    float slack = fminf(page.spare / (float)(page.count + page.has_more),
                        2 * WH_UI_PADDING + 2 - LEAST_TOOL_PADDING);
    wh_rect bar =
        wh_centered(room, room.width - page.spare + slack * (float)(page.count + page.has_more),
                    TOOLBAR_HEIGHT);
    wh_ui_panel(ui, bar);
    bar = wh_inset(bar, TOOLBAR_PADDING, TOOLBAR_PADDING);
    for (int i = page.first; i < page.end; i++)
        if (tools[i].text && show_tool(ui, &bar, tools[i], slack))
            use_tool(viewer, (tool_id)i);
    if (page.has_more && show_tool(ui, &bar, more, slack))
        viewer->overlay.first_tool = page.end % TOOL_COUNT;
}

static bool show_view_row(wh_viewer *viewer, wh_rect *area, const char *key, const char *caption)
{
    wh_rect row = wh_cut_top(area, WH_UI_ROW);
    bool clicked = wh_ui_choice(&viewer->ui, row, false);
    row = wh_inset(row, 6, 0);
    wh_ui_label(&viewer->ui, wh_cut_left(&row, 22), key, WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    wh_ui_label(&viewer->ui, row, caption, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    return clicked;
}

void wh_show_viewpoints(wh_viewer *viewer)
{
    wh_ui *ui = &viewer->ui;
    size_t count = wh_viewpoint_count(viewer->world);
    float height = WH_UI_HEADED + WH_UI_ROW * (float)(count ? count : 2);
    wh_rect area = wh_ui_panel(ui, wh_cut_top(&viewer->free_area, height));
    viewer->overlay.viewpoints = !wh_ui_heading(ui, &area, "Viewpoints");
    if (count == 0 && show_view_row(viewer, &area, "0", "Default view"))
        wh_view_default(viewer);
    if (count == 0 && show_view_row(viewer, &area, "F", "Whole world"))
        wh_view_all(viewer);
    whirl_node bound = wh_view_of(viewer->world).viewpoint;
    wh_rows rows = wh_ui_list(ui, area, &viewer->overlay.viewpoint_scroll, count, WH_UI_ROW);
    for (size_t i = rows.first; i < rows.end; i++) {
        whirl_node viewpoint = whirl_world_viewpoint(viewer->world, i);
        wh_rect row = wh_cut_top(&rows.area, WH_UI_ROW);
        if (wh_ui_choice(ui, row, viewpoint == bound))
            wh_fly_to(viewer, viewpoint);
        row = wh_inset(row, 6, 0);
        wh_ui_label(ui, wh_cut_left(&row, count > 99 ? 32 : 22),
                    wh_overlay_text(viewer, "%zu", i + 1), WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
        const char *caption = wh_viewpoint_caption(viewer->world, viewpoint);
        wh_ui_label(ui, row, *caption ? caption : "Unnamed",
                    WH_PLAIN(*caption ? WH_COLOR_TEXT : WH_COLOR_FAINT), WH_ALIGN_LEFT);
    }
}

static wh_rgba color_of(const wh_console_line *line)
{
    if (line->quotation || line->level == WHIRL_LOG_NOTE)
        return WH_COLOR_FAINT;
    if (line->level == WHIRL_LOG_PRINT)
        return WH_COLOR_TEXT;
    return line->level == WHIRL_LOG_WARNING ? WH_COLOR_WARNING : WH_COLOR_ERROR;
}

/* A click copies a line, which may be longer than the panel shows. */
static void show_console_line(wh_viewer *viewer, wh_rect row, const wh_console_line *line)
{
    wh_ui *ui = &viewer->ui;
    if (wh_ui_choice(ui, row, false))
        wh_copy_and_tell(viewer, line->text);
    row = wh_inset(row, 6, 0);
    if (line->repeats > 1)
        wh_ui_label(ui, wh_cut_right(&row, 60), wh_overlay_text(viewer, "×%zu", line->repeats),
                    WH_MONO(WH_COLOR_FAINT), WH_ALIGN_RIGHT);
    wh_ui_label(ui, row, line->text, WH_MONO(color_of(line)), WH_ALIGN_LEFT);
}

void wh_show_console(wh_viewer *viewer)
{
    wh_ui *ui = &viewer->ui;
    const wh_console *console = &viewer->switching.shown->console;
    float lines = (float)wh_clamp((double)console->count, 1,
                                  floorf(viewer->free_area.height / 3 / WH_UI_LINE));
    wh_rect area =
        wh_ui_panel(ui, wh_cut_bottom(&viewer->free_area, WH_UI_HEADED + lines * WH_UI_LINE));
    wh_cut_bottom(&viewer->free_area, WH_UI_MARGIN);
    viewer->overlay.console = !wh_ui_heading(ui, &area, "Console");
    if (console->count == 0)
        wh_ui_label(ui, wh_inset(area, 6, 0), "No warnings, and no script has printed",
                    WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    wh_rows rows =
        wh_ui_list(ui, area, &viewer->overlay.console_scroll, console->count, WH_UI_LINE);
    for (size_t i = rows.first; i < rows.end; i++)
        show_console_line(viewer, wh_cut_top(&rows.area, WH_UI_LINE), wh_console_at(console, i));
}

static void show_figure(wh_viewer *viewer, wh_rect *area, const char *name, const char *figure)
{
    wh_rect row = wh_inset(wh_cut_top(area, WH_UI_LINE), 6, 0);
    wh_ui_label(&viewer->ui, row, name, WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    wh_ui_label(&viewer->ui, row, figure, WH_MONO(WH_COLOR_TEXT), WH_ALIGN_RIGHT);
}

static const char *milliseconds(wh_viewer *viewer, double seconds)
{
    long hundredths = lround(seconds * 1e5);
    return wh_overlay_text(viewer, "%ld.%02ld ms", hundredths / 100, hundredths % 100);
}

void wh_show_statistics(wh_viewer *viewer)
{
    enum { FIGURES = 8 };
    const wh_frame_times *times = &viewer->times;
    whirl_draw_stats stats = {.size = sizeof stats};
    whirl_info info = {.size = sizeof info};
    whirl_renderer_stats(viewer->renderer, &stats);
    whirl_world_info(viewer->world, &info);
    float device =
        wh_ui_paragraph_height(&viewer->ui, viewer->free_area.width - 2 * (WH_UI_PADDING + 6),
                               stats.gl_renderer, WH_PLAIN(0));
    wh_rect area = wh_ui_panel(
        &viewer->ui, wh_cut_top(&viewer->free_area, WH_UI_HEADED + FIGURES * WH_UI_LINE + device));
    wh_cut_top(&viewer->free_area, WH_UI_MARGIN);
    viewer->overlay.statistics = !wh_ui_heading(&viewer->ui, &area, "Statistics");
    bool still =
        times->interval <= 0 || (isinf(whirl_world_next_step(viewer->world)) &&
                                 viewer->input_mapping.drag == WH_DRAG_NONE && !viewer->was_moving);
    show_figure(viewer, &area, "Frames a second",
                still || viewer->clock.paused
                    ? "still"
                    : wh_overlay_text(viewer, "%ld", lround(1 / times->interval)));
    show_figure(viewer, &area, "Events", milliseconds(viewer, times->step));
    show_figure(viewer, &area, "Drawing", milliseconds(viewer, times->draw));
    show_figure(viewer, &area, "Triangles", wh_overlay_text(viewer, "%zu", stats.triangles));
    show_figure(viewer, &area, "Shapes", wh_overlay_text(viewer, "%zu", stats.shapes));
    show_figure(viewer, &area, "Draw calls", wh_overlay_text(viewer, "%zu", stats.draw_calls));
    show_figure(viewer, &area, "Nodes", wh_overlay_text(viewer, "%zu", info.nodes));
    show_figure(viewer, &area, "ROUTEs", wh_overlay_text(viewer, "%zu", info.routes));
    wh_ui_paragraph(&viewer->ui, wh_inset(area, 6, 0), stats.gl_renderer, WH_PLAIN(WH_COLOR_FAINT));
}
