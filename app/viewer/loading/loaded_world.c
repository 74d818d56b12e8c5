/* loaded_world.c - loads a world, runs its first frame and makes its meshes, all off the window's
 * thread.
 */
#include "viewer/loading/loaded_world.h"

#include "api/internal.h"
#include "import/import.h"
#include "io/url.h"
#include "runtime/loading/supplied.h"
#include "runtime/standard_views.h"
#include "scenario/field_ref.h"
#include "viewer/clock.h"
#include "viewer/viewpoints.h"
#include "window/window.h"

static bool is_cancelled(const wh_loaded_world *loaded_world)
{
    return loaded_world->cancelled && *loaded_world->cancelled;
}

static void on_log(void *user, const whirl_message *message)
{
    wh_loaded_world *loaded_world = user;
    if (is_cancelled(loaded_world))
        return;
    wh_console_add(&loaded_world->console, message);
    if (loaded_world->plan.options.log)
        loaded_world->plan.options.log(loaded_world->plan.options.user, message);
}

void wh_loaded_world_forget_link(wh_loaded_world *loaded_world)
{
    for (size_t i = 0; i < loaded_world->link.count; i++)
        free(loaded_world->link.items[i]);
    WH_LIST_FREE(loaded_world->link);
}

static void on_link(void *user, const char *const *urls, size_t url_count,
                    const char *const *parameters, size_t parameter_count)
{
    (void)parameters; /* they name frames of a web page */
    (void)parameter_count;
    wh_loaded_world *loaded_world = user;
    whirl_link_cause cause = whirl_world_link_cause(loaded_world->world);
    if (loaded_world->link.count > 0 && cause < loaded_world->link_cause)
        return; /* a timer's link must not displace a click's */
    wh_loaded_world_forget_link(loaded_world);
    loaded_world->link_cause = cause;
    for (size_t i = 0; i < url_count; i++) {
        char *url = strdup(urls[i]);
        if (url && !WH_PUSH(loaded_world->link, url))
            free(url);
    }
}

static bool on_progress(void *user, double fraction)
{
    const double visible_step = 0.02;
    wh_loaded_world *loaded_world = user;
    if (!is_cancelled(loaded_world) && fraction > loaded_world->progress + visible_step) {
        loaded_world->progress = fraction;
        wh_window_wake();
    }
    return !is_cancelled(loaded_world);
}

/* A link's URL is resolved already, and a relative path must not be resolved twice. */
static void undo_resolving(wh_fetch_request *request)
{
    if (!wh_url_is_local(request->url) || request->url[0] == '/' || wh_url_is_remote(request->base))
        return;
    size_t shared = wh_path_folder(wh_slice_of(request->base)).length;
    if (strncmp(request->url, request->base, shared) == 0)
        request->url += shared;
    else
        request->base = "./";
}

/* whirl_world_load() would trust a link as it does the user, and cannot cancel a download. */
static whirl_status load(wh_loaded_world *loaded_world)
{
    const wh_loaded_world_plan *plan = &loaded_world->plan;
    wh_import_enable(loaded_world->world);
    wh_supplier *supplier = wh_supplier_in(&plan->options);
    if (supplier && strcmp(plan->address.url, supplier->url) == 0) {
        wh_reason reason;
        wh_world_set_supplier(loaded_world->world->core, supplier);
        if (!supplier->prepare(supplier, on_progress, loaded_world, &reason))
            return wh_report(wh_world_diag(loaded_world->world->core), WHIRL_ERROR_NOT_FOUND,
                             reason.text);
    }
    if (plan->content.chars)
        return whirl_world_load_memory(loaded_world->world, plan->content.chars,
                                       plan->content.length, "<stdin>");
    wh_fetch_request request = {.url = plan->address.url,
                                .base = plan->address.referrer,
                                .origin = plan->address.referrer,
                                .origin_is_private = plan->address.referrer_is_private,
                                .may_stream = true,
                                .cancelled = loaded_world->cancelled};
    if (request.base)
        undo_resolving(&request);
    return wh_api_load(loaded_world->world, &request);
}

static void step(wh_loaded_world *loaded_world)
{
    loaded_world->now = wh_date_seconds();
    whirl_world_step(loaded_world->world, loaded_world->now);
}

static void run_first_frames(wh_loaded_world *loaded_world)
{
    double give_up = wh_wall_seconds() + loaded_world->plan.resource_timeout;
    whirl_info info = {.size = sizeof info};
    for (;;) {
        size_t pending = info.files_pending;
        step(loaded_world);
        whirl_world_info(loaded_world->world, &info);
        if (info.files_pending == 0 || is_cancelled(loaded_world) || wh_wall_seconds() > give_up)
            break;
        if (info.files_pending == pending)
            wh_sleep(0.01);
    }
}

static void go_to_named_viewpoint(wh_loaded_world *loaded_world)
{
    whirl_node viewpoint;
    if (!wh_find_viewpoint(loaded_world->world, loaded_world->plan.viewpoint, &viewpoint,
                           &loaded_world->failure)) {
        loaded_world->status = WHIRL_ERROR_NOT_FOUND;
        return;
    }
    whirl_world_go_to(loaded_world->world, viewpoint, 0);
    if (!loaded_world->plan.unstepped)
        step(loaded_world);
}

/* What cannot be done yet, or at all, is left to the window. */
static void apply_looks(wh_loaded_world *loaded_world)
{
    const wh_view_options *looks = &loaded_world->plan.looks;
    whirl_info info = {.size = sizeof info};
    whirl_world_info(loaded_world->world, &info);
    bool needs_all_files = looks->view || looks->clip || looks->only.count || looks->hide.count;
    loaded_world->has_looks =
        !needs_all_files ||
        (info.files_pending == 0 && wh_view_options_apply(loaded_world->world, looks) == WHIRL_OK);
    if (loaded_world->has_looks && looks->view)
        step(loaded_world);
}

/* Whether the file is only there to be looked at: it is imported, or has nothing to run or click.
 */
static bool is_model(wh_world *core)
{
    const wh_scope *scope = wh_world_scope(core);
    if (wh_scope_meta(scope, WH_META_IMPORTED))
        return true;
    const wh_flat_scene *flat = wh_flat_scene_layout(core);
    return scope->routes.count + flat->pointer_sensors.count + flat->view_sensors.count == 0;
}

/* On black and lit from the eye, a dark part is lost, and one with no material is a silhouette. */
static void light_as_model(wh_loaded_world *loaded_world)
{
    whirl_world *world = loaded_world->world;
    whirl_display display = {.size = sizeof display};
    whirl_world_display(world, &display);
    if (wh_bound(world->core, WH_BIND_VIEWPOINT) || display.studio_light ||
        wh_view_of(world).navigation != WHIRL_NAVIGATE_EXAMINE)
        return;
    display.studio_light = loaded_world->is_lit_as_model = true;
    whirl_world_set_display(world, &display);
}

static void prepare(void *state, const atomic_bool *cancelled)
{
    wh_loaded_world *loaded_world = state;
    loaded_world->cancelled = cancelled;
    loaded_world->status = load(loaded_world);
    if (loaded_world->status != WHIRL_OK) {
        wh_fail(&loaded_world->failure, "%s", whirl_world_error(loaded_world->world));
        return;
    }
    whirl_world_resize(loaded_world->world, loaded_world->plan.width, loaded_world->plan.height);
    bool shows_model = loaded_world->plan.frames_model && is_model(loaded_world->world->core);
    wh_set_host_framing(loaded_world->world->core,
                        (wh_host_framing){loaded_world->plan.frame_margin, shows_model});
    if (loaded_world->plan.display.size)
        whirl_world_set_display(loaded_world->world, &loaded_world->plan.display);
    wh_view_options_apply(loaded_world->world, &loaded_world->plan.looks);
    if (!loaded_world->plan.unstepped)
        run_first_frames(loaded_world);
    if (shows_model && loaded_world->plan.lights_model)
        light_as_model(loaded_world);
    if (loaded_world->plan.viewpoint)
        go_to_named_viewpoint(loaded_world);
    if (!loaded_world->plan.unstepped)
        apply_looks(loaded_world);
    uint64_t triangles;
    double min[3], max[3];
    if (!loaded_world->plan.unstepped && !is_cancelled(loaded_world))
        whirl_world_measure(loaded_world->world, &triangles, min, max);
}

static void discard(void *state)
{
    wh_loaded_world *loaded_world = state;
    whirl_world_destroy(loaded_world->world);
    wh_loaded_world_forget_link(loaded_world);
    wh_console_free(&loaded_world->console);
    wh_world_address_free(&loaded_world->plan.address);
    free(loaded_world);
}

wh_loaded_world *wh_loaded_world_start(const wh_loaded_world_plan *plan)
{
    wh_loaded_world *loaded_world = calloc(1, sizeof *loaded_world);
    if (!loaded_world)
        return NULL;
    loaded_world->plan = *plan;
    whirl_options options = plan->options;
    options.user = loaded_world;
    options.fetch = NULL;
    options.log = on_log;
    options.link = on_link;
    options.progress = on_progress;
    options.background_loading = !plan->unstepped;
    if (wh_world_address_copy(&loaded_world->plan.address, &plan->address))
        loaded_world->world = whirl_world_create(&options);
    if (!loaded_world->world) {
        discard(loaded_world);
        return NULL;
    }
    wh_background_task *task = wh_background_task_start(prepare, discard, loaded_world);
    if (!task)
        return NULL;
    loaded_world->task = task;
    return loaded_world;
}

bool wh_loaded_world_is_loaded(const wh_loaded_world *loaded_world)
{
    return wh_background_task_result(loaded_world->task) != NULL;
}

void wh_loaded_world_end(wh_loaded_world *loaded_world, double seconds)
{
    if (loaded_world)
        wh_background_task_end(loaded_world->task, seconds);
}
