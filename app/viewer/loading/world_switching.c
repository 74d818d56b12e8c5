/* world_switching.c - swaps in each world once it is good, and shows the error if it is not. */
#include "viewer/loading/world_switching.h"

#include "io/url.h"
#include "platform/file.h"
#include "viewer/keys.h"
#include "viewer/loading/display_transfer.h"
#include "viewer/loading/following.h"
#include "viewer/model/display.h"
#include "viewer/viewpoints.h"

/* A reload waits for textures and Inlines so as not to flicker; a new world shows what it has. */
static const double reload_timeout = 5, open_timeout = 0.25;

const char *wh_short_name(const char *url)
{
    const char *name = url + wh_path_folder(wh_slice_of(url)).length;
    return *name ? name : url;
}

const char *wh_name_on_show(const wh_viewer *viewer)
{
    const char *name = wh_short_name(viewer->switching.shown->plan.address.url);
    const char *found = wh_world_origin_of(viewer->world->core).url;
    /* An address that ends in a slash, as a joiner's does, has no name of its own. */
    if (strchr(name, '/') && found)
        name = wh_short_name(found);
    return strchr(name, '/') ? "world" : name;
}

void wh_world_switching_cancel(wh_viewer *viewer)
{
    wh_loaded_world_end(viewer->switching.incoming, 0);
    viewer->switching.incoming = NULL;
    viewer->overlay_stale = true;
}

static bool may_leave(wh_viewer *viewer, wh_switch_kind kind)
{
    if (!viewer->world || !viewer->mode->keeps_world ||
        (kind == WH_SWITCH_RELOAD && viewer->mode->reloads))
        return true;
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "%s keeps this world open", viewer->mode->name);
    viewer->overlay_stale = true;
    return false;
}

/* A pipe cannot be read again, and closing its other end would look like a save. */
static void watch(wh_viewer *viewer, const char *url)
{
    if (viewer->switching.watcher && (!viewer->mode->keeps_world || viewer->mode->reloads) &&
        *url && wh_url_is_local(url) &&
        (!wh_file_exists(url) || wh_file_kind_of(url) == WH_FILE_REGULAR))
        wh_watcher_add(viewer->switching.watcher, url);
}

static bool is_first_world(const wh_viewer *viewer, const wh_world_address *address)
{
    return viewer->settings.world && strcmp(address->url, viewer->settings.world) == 0;
}

void wh_world_switching_load(wh_viewer *viewer, const wh_world_address *address,
                             wh_switch_kind kind)
{
    wh_world_switching *switching = &viewer->switching;
    if (!may_leave(viewer, kind))
        return;
    wh_loaded_world_plan plan = {
        .address = *address,
        .options = viewer->settings.options,
        .width = viewer->eye_width,
        .height = viewer->state.height,
        .unstepped = viewer->mode->advance != NULL,
        .resource_timeout = kind == WH_SWITCH_RELOAD ? reload_timeout : open_timeout,
    };
    if (is_first_world(viewer, address)) {
        plan.content = viewer->settings.content;
        plan.viewpoint = viewer->world ? NULL : viewer->settings.viewpoint;
        plan.resource_timeout = plan.viewpoint ? reload_timeout : plan.resource_timeout;
    }
    wh_plan_display(viewer, kind, &plan);
    if (plan.looks.view || plan.looks.only.count || plan.looks.hide.count)
        plan.resource_timeout = reload_timeout;
    if (!viewer->world)
        watch(viewer, address->url);
    wh_loaded_world *loaded_world = wh_loaded_world_start(&plan);
    wh_world_switching_cancel(viewer);
    switching->incoming = loaded_world;
    switching->kind = kind;
    switching->after_save = false;
    switching->incoming_since = viewer->wall;
    if (!loaded_world && !viewer->world)
        wh_viewer_give_up(viewer, "out of memory");
    else if (!loaded_world)
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Out of memory");
}

void wh_world_switching_open(wh_viewer *viewer, const char *url)
{
    wh_following_forget_urls(&viewer->following);
    wh_world_switching_load(viewer, &(wh_world_address){.url = (char *)url}, WH_SWITCH_OPEN);
}

void wh_world_switching_reload(wh_viewer *viewer)
{
    wh_world_switching *switching = &viewer->switching;
    wh_following_forget_urls(&viewer->following);
    if (switching->shown)
        wh_world_switching_load(viewer, &switching->shown->plan.address, WH_SWITCH_RELOAD);
    else if (switching->incoming)
        wh_world_switching_load(viewer, &switching->incoming->plan.address, WH_SWITCH_OPEN);
    else if (switching->failed.url)
        wh_world_switching_load(viewer, &switching->failed, WH_SWITCH_OPEN);
}

void wh_world_switching_through_history(wh_viewer *viewer, int offset)
{
    const wh_history_entry *entry = wh_history_at(&viewer->switching.history, offset);
    if (!entry)
        return;
    wh_following_forget_urls(&viewer->following);
    viewer->switching.history_offset = offset;
    wh_world_switching_load(viewer, &entry->address, WH_SWITCH_HISTORY);
}

/* Goes on from the files and the missing files that have been counted. */
static void watch_files(wh_viewer *viewer, const whirl_world *world, size_t *files, size_t *missing)
{
    const char *url, *base = whirl_world_file(world, 0);
    for (; (url = whirl_world_file(world, *files)); ++*files)
        watch(viewer, url);
    for (; (url = whirl_world_missing(world, *missing)); ++*missing) {
        wh_buffer path = {0};
        wh_url_resolve(&path, base, url);
        if (!wh_url_is_remote(base))
            watch(viewer, wh_buffer_text(&path));
        wh_buffer_free(&path);
    }
}

static void leave_world(wh_viewer *viewer)
{
    wh_reason reason;
    if (viewer->world && viewer->mode->leave && !viewer->mode->leave(viewer, &reason))
        wh_viewer_give_up(viewer, reason.text);
    wh_inspector_close(&viewer->inspector);
    wh_input_mapping_reset(&viewer->input_mapping);
    whirl_renderer_destroy(viewer->renderer);
    wh_loaded_world_end(viewer->switching.shown, 0);
    wh_following_reset(&viewer->following);
    viewer->renderer = NULL;
    viewer->switching.shown = NULL;
    viewer->world = NULL;
}

static void keep_choices(wh_viewer *viewer, whirl_world *successor)
{
    whirl_view view = wh_view_of(viewer->world);
    whirl_display display = wh_display_of(viewer);
    whirl_world_set_display(successor, &display);
    wh_carry_marks(viewer);
    if (viewer->chose_navigation)
        whirl_world_set_navigation(successor, view.navigation);
    if (viewer->chose_headlight)
        whirl_world_set_headlight(successor, view.headlight);
}

/* Moves the history, and the camera of the new world, as the kind of switch asks. */
static void update_history_and_camera(wh_viewer *viewer, wh_loaded_world *loaded_world)
{
    wh_world_switching *switching = &viewer->switching;
    wh_history_entry *entry = wh_history_at(&switching->history, 0);
    if (entry && viewer->world)
        entry->bookmark = wh_bookmark_of(viewer->world);
    if (switching->kind == WH_SWITCH_HISTORY)
        wh_history_move(&switching->history, switching->history_offset);
    else if (switching->kind != WH_SWITCH_RELOAD &&
             !wh_history_add(&switching->history, &loaded_world->plan.address))
        return;
    if (switching->kind == WH_SWITCH_REDIRECT)
        wh_history_drop_previous(&switching->history);
    entry = wh_history_at(&switching->history, 0);
    if (entry)
        wh_bookmark_restore(&entry->bookmark, loaded_world->world);
}

static void note_error(wh_world_switching *switching, const char *url, const char *heading,
                       const char *text)
{
    wh_buffer_clear(&switching->error_text);
    wh_buffer_printf(&switching->error_text, "%.*s %s\n%s", (int)strcspn(wh_short_name(url), "\n"),
                     wh_short_name(url), heading, text);
}

/* The reader repairs most mistakes, but what is left of a half-edited file is no good to look at.
 */
static bool hold_back(wh_viewer *viewer, const wh_loaded_world *loaded_world)
{
    wh_world_switching *switching = &viewer->switching;
    const char *problem =
        switching->after_save && switching->shown
            ? wh_console_new_problem(&loaded_world->console, &switching->shown->console)
            : NULL;
    if (!problem)
        return false;
    note_error(switching, loaded_world->plan.address.url,
               "has a new mistake. This is the last good version; F5 loads the new one", problem);
    watch_files(viewer, loaded_world->world, &(size_t){0}, &(size_t){0});
    return true;
}

static void announce(wh_viewer *viewer, const wh_loaded_world *loaded_world)
{
    wh_world_switching *switching = &viewer->switching;
    size_t problems = loaded_world->console.problems;
    wh_buffer_clear(&switching->error_text);
    if (switching->after_save || (switching->kind == WH_SWITCH_RELOAD && problems == 0))
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Reloaded");
    else if (problems > 0)
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "%zu warning%s: press C to see", problems,
                    problems == 1 ? "" : "s");
}

static void start_afresh(wh_viewer *viewer)
{
    const double seconds_of_toolbar = 4;
    viewer->chose_navigation = viewer->chose_headlight = viewer->clock.paused = false;
    wh_reset_keys(viewer);
    wh_saving_withdraw(viewer);
    wh_carried_marks_free(&viewer->carried);
    viewer->ruler.points.count = 0;
    viewer->overlay.toolbar_until = viewer->wall + seconds_of_toolbar;
    if (viewer->switching.watcher && viewer->world)
        wh_watcher_clear(viewer->switching.watcher);
}

static void show_loaded_world(wh_viewer *viewer, wh_loaded_world *loaded_world,
                              whirl_renderer *renderer)
{
    wh_world_switching *switching = &viewer->switching;
    update_history_and_camera(viewer, loaded_world);
    announce(viewer, loaded_world);
    const wh_loaded_world_plan *plan = &loaded_world->plan;
    if (switching->kind == WH_SWITCH_OPEN && !plan->address.referrer && !plan->content.chars)
        wh_opening_note(viewer, plan->address.url);
    if (switching->kind == WH_SWITCH_RELOAD)
        keep_choices(viewer, loaded_world->world);
    else
        start_afresh(viewer);
    bool user_acted = switching->kind == WH_SWITCH_RELOAD && viewer->following.user_acted;
    leave_world(viewer);
    viewer->following.user_acted = user_acted;
    viewer->following.came_by_history = switching->kind == WH_SWITCH_HISTORY;
    wh_world_address_free(&switching->failed);
    switching->shown = loaded_world;
    switching->files_watched = switching->missing_watched = 0;
    viewer->world = loaded_world->world;
    viewer->renderer = renderer;
    viewer->picture_stale = viewer->step_wanted = true;
    wh_world_clock_set(&viewer->clock, loaded_world->now, wh_wall_seconds());
    if (loaded_world->plan.width != viewer->eye_width ||
        loaded_world->plan.height != viewer->state.height)
        whirl_world_resize(viewer->world, viewer->eye_width, viewer->state.height);
    viewer->section.bounded_at = 0;
    wh_sidebar_enter(viewer, switching->kind == WH_SWITCH_RELOAD);
    wh_reason reason;
    if (viewer->mode->enter && !viewer->mode->enter(viewer, &reason))
        wh_viewer_give_up(viewer, reason.text);
}

static void fail_to_load(wh_viewer *viewer, wh_loaded_world *loaded_world)
{
    wh_world_switching *switching = &viewer->switching;
    wh_reason refusal, told = {""};
    if (wh_following_try_next(viewer, &refusal))
        return;
    const char *url = loaded_world->plan.address.url,
               *error = wh_buffer_text(&loaded_world->console.first_error);
    if (!*error)
        wh_fail(&told, "%s: %s", url, loaded_world->failure.text);
    note_error(switching, url,
               switching->kind == WH_SWITCH_RELOAD ? "cannot be read. This is the last good version"
                                                   : "cannot be opened",
               *error ? error : loaded_world->failure.text);
    if (viewer->world || !is_first_world(viewer, &loaded_world->plan.address))
        return;
    /* A file that is there may yet be mended; a mistyped name will not be. */
    if (loaded_world->status == WHIRL_ERROR_NOT_FOUND && !switching->failed.url)
        wh_viewer_give_up(viewer, told.text);
    viewer->failure = told;
}

static void finish_loading(wh_viewer *viewer)
{
    wh_world_switching *switching = &viewer->switching;
    wh_loaded_world *loaded_world = switching->incoming;
    switching->incoming = NULL;
    viewer->overlay_stale = true;
    if (loaded_world->status != WHIRL_OK) {
        fail_to_load(viewer, loaded_world);
        wh_world_address_free(&switching->failed);
        if (!viewer->world)
            wh_world_address_copy(&switching->failed, &loaded_world->plan.address);
    } else if (!hold_back(viewer, loaded_world)) {
        whirl_renderer *renderer = whirl_renderer_create(loaded_world->world);
        if (renderer) {
            show_loaded_world(viewer, loaded_world, renderer);
            return;
        }
        wh_viewer_give_up(viewer, whirl_world_error(loaded_world->world));
    }
    wh_loaded_world_end(loaded_world, 0);
}

void wh_world_switching_update(wh_viewer *viewer)
{
    wh_world_switching *switching = &viewer->switching;
    if (switching->incoming && wh_loaded_world_is_loaded(switching->incoming))
        finish_loading(viewer);
    if (viewer->world) {
        wh_following_take_link(viewer);
        watch_files(viewer, viewer->world, &switching->files_watched, &switching->missing_watched);
    }
    bool leaving = viewer->world && switching->incoming && switching->kind != WH_SWITCH_RELOAD;
    if (switching->watcher && !leaving && wh_watcher_take_change(switching->watcher)) {
        wh_world_switching_reload(viewer);
        switching->after_save = viewer->world != NULL;
    }
}

void wh_world_switching_end(wh_viewer *viewer)
{
    const double seconds_to_stop_loading = 2;
    wh_world_switching *switching = &viewer->switching;
    wh_watcher_destroy(switching->watcher);
    leave_world(viewer);
    wh_loaded_world_end(switching->incoming, seconds_to_stop_loading);
    wh_history_free(&switching->history);
    wh_world_address_free(&switching->failed);
    wh_buffer_free(&switching->error_text);
}
