/* actions.c - one table for the keys, their sheet and the menus, and the commands that only it
 * gives.
 */
#include "viewer/actions.h"

#include "viewer/camera_actions.h"
#include "viewer/keys.h"
#include "viewer/loading/following.h"
#include "viewer/loading/world_switching.h"
#include "viewer/model/display.h"
#include "viewer/model/display_actions.h"
#include "viewer/overlay/overlay.h"
#include "viewer/viewpoints.h"

static void toggle_headlight(wh_viewer *viewer)
{
    bool on = !wh_view_of(viewer->world).headlight;
    whirl_world_set_headlight(viewer->world, on);
    viewer->chose_headlight = viewer->step_wanted = true;
    wh_viewer_tell(viewer, on ? "Headlight on" : "Headlight off");
}

static void toggle_wireframe(wh_viewer *viewer)
{
    viewer->draw.wireframe ^= true;
    viewer->picture_stale = true;
}

static bool owns_clock(wh_viewer *viewer)
{
    if (viewer->mode->advance)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "%s keeps its own time", viewer->mode->name);
    return !viewer->mode->advance;
}

void wh_toggle_pause(wh_viewer *viewer)
{
    if (owns_clock(viewer))
        wh_world_clock_pause(&viewer->clock, !viewer->clock.paused, viewer->wall);
}

static void single_step(wh_viewer *viewer)
{
    if (!owns_clock(viewer))
        return;
    wh_world_clock_pause(&viewer->clock, true, viewer->wall);
    viewer->single_steps_wanted++;
}

static void toggle_sound(wh_viewer *viewer)
{
    viewer->speaker.muted ^= true;
    wh_viewer_tell(viewer, viewer->speaker.muted ? "Sound off" : "Sound on");
}

static void toggle_full_screen(wh_viewer *viewer)
{
    if (viewer->mode->fixed_size)
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "%s keeps the window's size", viewer->mode->name);
    else
        wh_window_set_full_screen(viewer->window, !wh_window_is_full_screen(viewer->window));
}

static void toggle_panel(wh_viewer *viewer, bool *shown)
{
    *shown = !*shown || viewer->overlay.hidden;
    viewer->overlay.hidden = false;
}

static void toggle_viewpoints(wh_viewer *viewer)
{
    toggle_panel(viewer, &viewer->overlay.viewpoints);
}

static void toggle_console(wh_viewer *viewer)
{
    toggle_panel(viewer, &viewer->overlay.console);
}

static void toggle_statistics(wh_viewer *viewer)
{
    toggle_panel(viewer, &viewer->overlay.statistics);
}

static void toggle_keys(wh_viewer *viewer)
{
    toggle_panel(viewer, &viewer->overlay.keys);
}

static void toggle_overlay(wh_viewer *viewer)
{
    viewer->overlay.hidden ^= true;
    wh_viewer_tell(viewer, viewer->overlay.hidden ? "Press O to show the panels again" : "");
}

/* It is taken after the next step, so that it shows what earlier keys have done. */
static void take_screenshot(wh_viewer *viewer)
{
    viewer->screenshot_wanted = viewer->picture_stale = true;
}

static void go_back(wh_viewer *viewer)
{
    wh_world_switching_through_history(viewer, -1);
}

static void go_forward(wh_viewer *viewer)
{
    wh_world_switching_through_history(viewer, 1);
}

static void quit(wh_viewer *viewer)
{
    viewer->quitting = true;
}

static void escape(wh_viewer *viewer)
{
    wh_overlay *overlay = &viewer->overlay;
    if (viewer->input_mapping.world_has_keys) {
        wh_take_keys_back(viewer);
    } else if (overlay->keys) {
        overlay->keys = false;
    } else if (viewer->switching.incoming) {
        wh_world_switching_cancel(viewer);
    } else if (viewer->switching.error_text.length > 0) {
        wh_buffer_clear(&viewer->switching.error_text);
    } else if (viewer->following.offer_shows) {
        viewer->following.offer_shows = false;
    } else if (viewer->ruler.is_on && viewer->ruler.points.count % 2 == 1) {
        viewer->ruler.points.count--;
    } else if (viewer->ruler.is_on) {
        wh_toggle_ruler(viewer);
    } else if (viewer->inspector.world) {
        wh_toggle_inspector(viewer);
    } else if (overlay->console || overlay->viewpoints || overlay->statistics) {
        overlay->console = overlay->viewpoints = overlay->statistics = false;
    } else {
        wh_window_set_full_screen(viewer->window, false);
    }
}

static void open_menu(wh_viewer *viewer)
{
    if (!viewer->ui.modal)
        wh_open_menu(viewer);
}

static void tell_version(wh_viewer *viewer)
{
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "whirl %s   ·   `man whirl` has the manual",
                whirl_version());
}

/* ---- What the menus tick and offer ---- */

#define TEST_OF_VIEWER(name, ...)             \
    static bool name(const wh_viewer *viewer) \
    {                                         \
        return __VA_ARGS__;                   \
    }

TEST_OF_VIEWER(can_go_back, wh_may_open(viewer) && wh_history_at(&viewer->switching.history, -1))
TEST_OF_VIEWER(can_go_forward, wh_may_open(viewer) && wh_history_at(&viewer->switching.history, 1))
TEST_OF_VIEWER(shows_wireframe, viewer->draw.wireframe)
TEST_OF_VIEWER(has_headlight, viewer->world &&wh_view_of(viewer->world).headlight)
TEST_OF_VIEWER(fills_screen, wh_window_is_full_screen(viewer->window))
TEST_OF_VIEWER(hides_overlay, viewer->overlay.hidden)
TEST_OF_VIEWER(shows_viewpoints, viewer->overlay.viewpoints)
TEST_OF_VIEWER(is_inspecting, viewer->inspector.world != NULL)
TEST_OF_VIEWER(is_measuring, viewer->ruler.is_on)
TEST_OF_VIEWER(is_cut, wh_display_of(viewer).section)
TEST_OF_VIEWER(has_z_up, wh_display_of(viewer).up == WHIRL_UP_Z)
TEST_OF_VIEWER(shows_gizmo, !viewer->overlay.hides_gizmo)
TEST_OF_VIEWER(shows_console, viewer->overlay.console)
TEST_OF_VIEWER(shows_statistics, viewer->overlay.statistics)
TEST_OF_VIEWER(is_paused, viewer->clock.paused)
TEST_OF_VIEWER(keeps_the_time, !viewer->mode->advance && !viewer->mode->before_step)
TEST_OF_VIEWER(plays_sound, !viewer->speaker.muted)
TEST_OF_VIEWER(has_offer, viewer->following.offer.url != NULL)

#define HEADING(text)     \
    {                     \
        .meaning = (text) \
    }
#define EXPLAINS(label_, text)               \
    {                                        \
        .label = (label_), .meaning = (text) \
    }

#define FOR_DISPLAY .is_offered = wh_may_display, .yields_key = true
#define FOR_SELECTION .is_offered = wh_has_selection, .yields_key = true
#define FROM(name, key_, text)                                                                   \
    {                                                                                            \
        .act = wh_view_from_##name, .key = (key_), .modifiers = WH_WITH_CONTROL, .item = (text), \
        FOR_DISPLAY                                                                              \
    }

const wh_shortcut wh_shortcuts[] = {
    HEADING("Examine"),
    EXPLAINS("Drag, arrows", "Turn"),
    EXPLAINS("Shift+drag, A D Q E", "Pan (or middle drag)"),
    EXPLAINS("Wheel, W S", "Zoom (or right drag)"),
    HEADING("Walk and fly"),
    EXPLAINS("Drag, arrows", "Go and turn"),
    EXPLAINS("W A S D, Q E", "Go; down and up"),
    EXPLAINS("Right drag", "Look around"),
    EXPLAINS("Shift", "Faster"),
    HEADING("File"),
    {"Ctrl+O", "Open (or drop a file)", wh_choose_files, 'o', WH_WITH_CONTROL, .item = "Open…",
     .is_offered = wh_may_open},
    {.act = wh_choose_folder, .item = "Open a folder…", .is_offered = wh_may_open},
    {"Ctrl+L", "Type a path or URL", wh_choose_address, 'l', WH_WITH_CONTROL,
     .item = "Open a path or URL…", .is_offered = wh_may_open, .yields_key = true},
    {.act = wh_choose_example,
     .item = "Open an example…",
     .is_offered = wh_may_open,
     .lists_recent = true},
    {"[  ]", "Previous and next file", wh_open_previous, '[', .item = "Previous file",
     .is_offered = wh_has_file_list, .yields_key = true, .starts_group = true},
    {.act = wh_open_next,
     .key = ']',
     .item = "Next file",
     .is_offered = wh_has_file_list,
     .yields_key = true},
    {"Alt+Left, Alt+Right", "Back and forward", go_back, WHIRL_KEY_LEFT, WH_WITH_ALT,
     .item = "Back", .is_offered = can_go_back, .keeps_key = true},
    {.act = go_back, .key = '\b'},
    {.act = go_forward,
     .key = WHIRL_KEY_RIGHT,
     .modifiers = WH_WITH_ALT,
     .item = "Forward",
     .is_offered = can_go_forward,
     .keeps_key = true},
    {"F5", "Reload", wh_world_switching_reload, WH_KEY_F(5), .needs_world = false},
    {.act = wh_world_switching_reload, .key = 'r', .modifiers = WH_WITH_CONTROL},
    {"Ctrl+E", "Export", wh_begin_export, 'e', WH_WITH_CONTROL, .needs_world = true,
     .item = "Export…", .yields_key = true, .starts_group = true},
    {"Ctrl+P", "Publish as a web page", wh_begin_publishing, 'p', WH_WITH_CONTROL,
     .needs_world = true, .item = "Publish as a web page…", .yields_key = true},
    {"F12", "Screenshot", take_screenshot, WH_KEY_F(12), .needs_world = true},
    {"Ctrl+Q", "Quit", quit, 'q', WH_WITH_CONTROL, .starts_group = true},
    {.act = quit, .key = 'w', .modifiers = WH_WITH_CONTROL},
    HEADING("View"),
    {"P", "Orthographic", wh_toggle_orthographic, 'p', .is_on = wh_is_orthographic, FOR_DISPLAY},
    {"G", "Grid", wh_toggle_grid, 'g', .is_on = wh_shows_grid, FOR_DISPLAY},
    {"B", "Edges", wh_toggle_edges, 'b', .is_on = wh_shows_edges, FOR_DISPLAY},
    {"X", "Wireframe", toggle_wireframe, 'x', .needs_world = true, .is_on = shows_wireframe},
    {"N", "Ambient occlusion", wh_toggle_occlusion, 'n', .is_on = wh_shows_occlusion, FOR_DISPLAY,
     .starts_group = true},
    {"H", "Headlight", toggle_headlight, 'h', .needs_world = true, .is_on = has_headlight},
    {.act = wh_toggle_studio_light,
     .item = "Headlight from above left",
     .is_on = wh_has_studio_light,
     FOR_DISPLAY},
    {.act = wh_toggle_grey,
     .item = "Grey background",
     .is_on = wh_has_grey_background,
     FOR_DISPLAY},
    {.act = wh_toggle_up_axis,
     .item = "Z is up",
     .is_on = has_z_up,
     FOR_DISPLAY,
     .starts_group = true},
    {.act = wh_toggle_gizmo, .item = "Axes", .is_on = shows_gizmo, FOR_DISPLAY},
    {"F11", "Full screen", toggle_full_screen, WH_KEY_F(11), .is_on = fills_screen,
     .starts_group = true},
    {"O", "Hide the panels", toggle_overlay, 'o', .needs_world = true, .is_on = hides_overlay},
    HEADING("Camera"),
    {"M", "Examine, walk or fly", wh_next_navigation, 'm', .needs_world = true},
    {"F", "View all", wh_view_all, 'f', .needs_world = true},
    {"0", "Default view", wh_view_default, '0', .needs_world = true, .yields_key = true},
    {"Ctrl+1 to Ctrl+7", "Standard views", wh_view_from_front, '1', WH_WITH_CONTROL,
     .item = "From the front", FOR_DISPLAY, .starts_group = true},
    FROM(back, '2', "From the back"),
    FROM(left, '3', "From the left"),
    FROM(right, '4', "From the right"),
    FROM(top, '5', "From the top"),
    FROM(bottom, '6', "From the bottom"),
    FROM(iso, '7', "Isometric"),
    {"Home", "Back to the viewpoint", wh_return_to_viewpoint, WHIRL_KEY_HOME, .needs_world = true,
     .starts_group = true},
    {.act = wh_previous_viewpoint,
     .key = WHIRL_KEY_PAGE_UP,
     .needs_world = true,
     .item = "Previous viewpoint"},
    {"PgUp, PgDn, 1 to 9", "Other viewpoints", wh_next_viewpoint, WHIRL_KEY_PAGE_DOWN,
     .needs_world = true, .item = "Next viewpoint"},
    {"V", "List of viewpoints", toggle_viewpoints, 'v', .needs_world = true,
     .is_on = shows_viewpoints},
    HEADING("Tools"),
    {"I", "Inspector", wh_toggle_inspector, 'i', .needs_world = true, .is_on = is_inspecting,
     .item = "Inspector and scene tree"},
    {"Ctrl+F", "Search the scene", wh_search_scene, 'f', WH_WITH_CONTROL, .needs_world = true,
     .yields_key = true},
    {"R", "Measure", wh_toggle_ruler, 'r', .needs_world = true, .is_on = is_measuring,
     .yields_key = true},
    {"Z", "Section", wh_toggle_section, 'z', .is_on = is_cut, FOR_DISPLAY},
    {"Enter", "Frame the selection", wh_frame_selection, '\n', FOR_SELECTION, .starts_group = true},
    {"Ctrl+H", "Hide the selection", wh_toggle_hidden, 'h', WH_WITH_CONTROL, FOR_SELECTION},
    {"/", "Isolate the selection", wh_toggle_isolated, '/', FOR_SELECTION},
    {"Alt+H", "Show all parts", wh_show_all_parts, 'h', WH_WITH_ALT, FOR_DISPLAY},
    {"C", "Console", toggle_console, 'c', .needs_world = true, .is_on = shows_console,
     .starts_group = true},
    {"T", "Statistics", toggle_statistics, 't', .needs_world = true, .is_on = shows_statistics},
    HEADING("World"),
    {"Space", "Pause", wh_toggle_pause, ' ', .needs_world = true, .is_on = is_paused,
     .is_offered = keeps_the_time},
    {"Period", "Single step", single_step, '.', .repeats = true, .needs_world = true,
     .is_offered = keeps_the_time},
    {"U", "Sound", toggle_sound, 'u', .is_on = plays_sound},
    {"K", "All keys to the world", wh_give_keys_to_world, 'k', .needs_world = true,
     .starts_group = true},
    {"L", "Open the offered link", wh_following_accept_offer, 'l', .needs_world = true,
     .is_offered = has_offer, .yields_key = true},
    HEADING("Help"),
    {"?", "These keys", toggle_keys, '?', .item = "Keys and mouse"},
    {.act = toggle_keys, .key = WH_KEY_F(1)},
    EXPLAINS("F10", "The menus"),
    {.act = open_menu, .key = WH_KEY_F(10), .yields_key = true},
    EXPLAINS("Esc", "Close or cancel"),
    {.act = escape, .key = WH_KEY_ESCAPE},
    {.act = tell_version, .item = "About whirl"},
};
const size_t wh_shortcut_count = WH_COUNT(wh_shortcuts);
