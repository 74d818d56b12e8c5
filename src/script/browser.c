/* browser.c - the Browser object of VRML97 (4.12.10, C.6.3), and printing. */
#include "runtime/loading/content.h"
#include "runtime/loading/loader.h"
#include "runtime/navigation/navigator.h"
#include "runtime/private.h"
#include "runtime/sharing_hooks.h"
#include "script/classes.h"
#include "script/context.h"
#include "script/duktape_hooks.h"
#include "script/library/library.h"

/* About what these cost the world. */
enum { REQUEST_BYTES = 1024, NODE_BYTES = 256, PRINT_STEPS = 1000 };

static duk_ret_t get_name(duk_context *js)
{
    duk_push_literal(js, "whirl");
    return 1;
}

static duk_ret_t get_version(duk_context *js)
{
    duk_push_literal(js, PACKAGE_VERSION);
    return 1;
}

static duk_ret_t get_speed(duk_context *js)
{
    duk_push_number(js, wh_navigator_state_of(wh_js_world(js)).current_speed);
    return 1;
}

/* Scripts divide by it, so before there is an interval it is a usual rate, not 0. */
static duk_ret_t get_frame_rate(duk_context *js)
{
    double interval = wh_js_world(js)->interval;
    duk_push_number(js, interval > 0 ? rint(100 / interval) / 100 : 60);
    return 1;
}

static duk_ret_t get_world_url(duk_context *js)
{
    const wh_source *source = wh_js_world(js)->scope->source;
    duk_push_string(js, source && source->url ? source->url : "");
    return 1;
}

static duk_ret_t get_description(duk_context *js)
{
    duk_push_string(js, wh_chars(wh_js_world(js)->description));
    return 1;
}

static duk_ret_t set_description(duk_context *js)
{
    wh_value text;
    wh_js_read(js, 0, WHIRL_SFSTRING, &text);
    const wh_sharing_hooks *hooks = wh_sharing_hooks_of(wh_js_world(js));
    if (!hooks || !hooks->describes || hooks->describes(hooks->host, wh_chars(text.string)))
        wh_value_assign(WHIRL_SFSTRING, &wh_js_world(js)->description, &text);
    return 0;
}

static duk_ret_t print(duk_context *js)
{
    duk_idx_t given = duk_get_top(js);
    duk_push_literal(js, " ");
    duk_insert(js, 0);
    duk_join(js, given);
    wh_js_spend(wh_js_engine_of(js), PRINT_STEPS);
    wh_print(&wh_js_world(js)->diag, wh_js_read_text(js, 0));
    return 0;
}

/* Plain values need no module. */
static duk_ret_t log_to_console(duk_context *js)
{
    bool plain = !strchr(duk_get_string_default(js, 0, ""), '%');
    for (duk_idx_t i = 0; i < duk_get_top(js); i++)
        plain &= !duk_is_object(js, i) && !duk_is_symbol(js, i);
    if (!plain)
        wh_js_format_log(js);
    return print(js);
}

/* The roots move into the wrapper's value, where a script can change them. The scope's source,
 * which is new, forgets it: what its nodes do must not depend on when Duktape frees the wrapper. */
static void adopt_scope(wh_js_wrapper *roots, wh_scope *scope)
{
    if (scope->previous)
        *scope->previous = NULL;
    scope->previous = NULL;
    roots->value.list = scope->roots;
    scope->roots = (wh_mf){0};
    roots->scope = scope;
}

wh_js_wrapper *wh_js_push_scope_of_text(duk_context *js, const wh_scope *outer, const char *text)
{
    wh_js_engine *engine = wh_js_engine_of(js);
    wh_js_wrapper *roots = wh_js_push_new(js, WHIRL_MFNODE);
    size_t nodes = engine->world->scene->node_count;
    wh_reason reason;
    wh_scope *scope = wh_content_read_text_scope(engine->world, engine->running->node, outer,
                                                 wh_slice_of(text), &reason);
    if (!scope)
        wh_js_throw(js, "cannot create nodes from the string: %s", reason.text);
    adopt_scope(roots, scope);
    wh_js_count_caused(js, strlen(text) + (engine->world->scene->node_count - nodes) * NODE_BYTES);
    return roots;
}

const wh_mf *wh_js_push_created_in(duk_context *js, const wh_scope *outer, const char *text)
{
    wh_js_wrapper *roots = wh_js_push_scope_of_text(js, outer, text);
    wh_scope_free(roots->scope);
    roots->scope = NULL;
    return &roots->value.list;
}

const wh_mf *wh_js_push_created(duk_context *js, const char *text)
{
    return wh_js_push_created_in(js, NULL, text);
}

static duk_ret_t create_from_string(duk_context *js)
{
    size_t warnings = wh_js_world(js)->diag.warnings;
    wh_js_push_created(js, wh_js_read_text(js, 0));
    if (wh_js_world(js)->diag.warnings != warnings)
        wh_js_warn(js, "the text given to createVrmlFromString has faults");
    return 1;
}

/* Takes a request off the Script's list; its node is NULL if the code has changed since. */
static wh_js_request take_request(const wh_node *script, int tag)
{
    wh_js_context *context = wh_js_context_of(script);
    for (size_t i = 0; context && i < context->requests.count; i++) {
        wh_js_request request = context->requests.items[i];
        if (request.tag == tag) {
            context->requests.items[i] = context->requests.items[--context->requests.count];
            return request;
        }
    }
    return (wh_js_request){0};
}

static bool nodes_arrived(wh_node *script, const wh_arrival *arrival, wh_world *world,
                          wh_reason *reason)
{
    wh_scope *scope = wh_content_read_part(world, arrival->document, reason);
    if (!scope)
        return false;
    wh_js_request request = take_request(script, arrival->tag);
    if (request.node)
        wh_post(world, request.node, request.field, &scope->roots);
    wh_scope_free(scope);
    return true;
}

static void nodes_failed(wh_node *script, int tag, wh_world *world)
{
    (void)world;
    take_request(script, tag);
}

static bool awaited_nodes_arrived(wh_node *script, const wh_arrival *arrival, wh_world *world,
                                  wh_reason *reason)
{
    wh_scope *scope = wh_content_read_part(world, arrival->document, reason);
    if (!scope)
        return false;
    (void)script;
    adopt_scope(wh_js_engine_for(world)->awaited, scope);
    return true;
}

void wh_js_push_loaded(duk_context *js, const wh_mf *urls)
{
    static const wh_load_kind kind = {.noun = "world", .arrive = awaited_nodes_arrived};
    wh_js_engine *engine = wh_js_engine_of(js);
    engine->awaited = wh_js_push_new(js, WHIRL_MFNODE);
    if (!wh_load_now(engine->world, engine->running->node, -1, urls, &kind) ||
        !engine->awaited->scope)
        wh_js_throw(js, "none of the URLs can be loaded");
}

duk_ret_t wh_js_create_from_url(duk_context *js)
{
    static const wh_load_kind kind = {
        .noun = "world", .arrive = nodes_arrived, .fail = nodes_failed};
    const wh_mf *urls = &wh_js_hold(js, 0, WHIRL_MFSTRING)->list;
    wh_js_request request = {.node = wh_js_read_node(js, 1)};
    const char *event = wh_js_read_text(js, 2);
    const wh_node_type *type = request.node->type;
    request.field = wh_find_event_in(type, wh_slice_of(event));
    if (request.field < 0 || type->fields[request.field].type != WHIRL_MFNODE)
        wh_js_throw(js, "%s has no MFNode eventIn %.100s", type->name, event);

    wh_js_engine *engine = wh_js_engine_of(js);
    wh_js_context *context = engine->running;
    wh_js_afford(js, (context->requests.count + 1) * REQUEST_BYTES);
    /* Tag 0 is the Script's own code. */
    request.tag = engine->last_tag = engine->last_tag % INT32_MAX + 1;
    if (!WH_PUSH(context->requests, request))
        wh_js_out_of_memory(js);
    wh_load(engine->world, context->node, request.tag, urls, &kind);
    return 0;
}

duk_ret_t wh_js_change_route(duk_context *js)
{
    if (duk_get_heapptr(js, 0) == wh_js_engine_of(js)->browser) {
        if (!duk_get_current_magic(js))
            wh_js_warn(js, "Browser sends no events in whirl, so this route is not added");
        return 0;
    }
    const char *event_out = wh_js_read_text(js, 1), *event_in = wh_js_read_text(js, 3);
    wh_route route = {.from = wh_js_read_node(js, 0), .to = wh_js_read_node(js, 2)};
    wh_reason reason;
    if (!wh_route_resolve(&route, wh_slice_of(event_out), wh_slice_of(event_in), &reason))
        wh_js_throw(js, "%s", reason.text);
    wh_note_write(&wh_js_world(js)->cascade, route.from, WH_ITS_LINKS);
    if (duk_get_current_magic(js))
        wh_route_remove(wh_js_world(js)->scene, &route);
    else if (!wh_route_add(wh_js_world(js)->scene, &route))
        wh_js_out_of_memory(js);
    return 0;
}

static duk_ret_t replace_world(duk_context *js)
{
    wh_world_replace(wh_js_world(js), wh_js_hold_roots(js, 0));
    return 0;
}

static duk_ret_t load_url(duk_context *js)
{
    if (duk_is_undefined(js, 1))
        duk_to_null(js, 1);
    const wh_mf *urls = &wh_js_hold(js, 0, WHIRL_MFSTRING)->list;
    const wh_mf *parameters = &wh_js_hold(js, 1, WHIRL_MFSTRING)->list;
    wh_follow_link(wh_js_world(js), wh_js_engine_of(js)->running->node, urls, parameters);
    return 0;
}

void wh_js_define_browser(duk_context *js)
{
    static const wh_js_method globals[] = {{"print", print, DUK_VARARGS, 0},
                                           {"println", print, DUK_VARARGS, 0},
                                           {"trace", print, DUK_VARARGS, 0},
                                           {"alert", print, DUK_VARARGS, 0},
                                           {0}};
    static const wh_js_method console[] = {
        {"log", log_to_console, DUK_VARARGS, 0},   {"info", log_to_console, DUK_VARARGS, 0},
        {"warn", log_to_console, DUK_VARARGS, 0},  {"error", log_to_console, DUK_VARARGS, 0},
        {"debug", log_to_console, DUK_VARARGS, 0}, {0}};
    static const wh_js_method methods[] = {{"getName", get_name, 0, 0},
                                           {"getVersion", get_version, 0, 0},
                                           {"getCurrentSpeed", get_speed, 0, 0},
                                           {"getCurrentFrameRate", get_frame_rate, 0, 0},
                                           {"getWorldURL", get_world_url, 0, 0},
                                           {"setDescription", set_description, 1, 0},
                                           {"createVrmlFromString", create_from_string, 1, 0},
                                           {"createVrmlFromURL", wh_js_create_from_url, 3, 0},
                                           {"addRoute", wh_js_change_route, 4, 0},
                                           {"deleteRoute", wh_js_change_route, 4, 1},
                                           {"replaceWorld", replace_world, 1, 0},
                                           {"loadURL", load_url, 2, 0},
                                           {"print", print, DUK_VARARGS, 0},
                                           {"println", print, DUK_VARARGS, 0},
                                           {0}};
    wh_js_define_methods(js, globals);
    /* Cosmo Player let scripts leave out "Browser.". */
    wh_js_define_methods(js, methods);
    duk_push_object(js);
    wh_js_define_methods(js, console);
    duk_put_prop_literal(js, -2, "console");

    duk_push_object(js);
    wh_js_define_methods(js, methods);
    wh_js_define_property(js, "name", get_name, NULL, 0);
    wh_js_define_property(js, "version", get_version, NULL, 0);
    wh_js_define_property(js, "currentSpeed", get_speed, NULL, 0);
    wh_js_define_property(js, "currentFrameRate", get_frame_rate, NULL, 0);
    wh_js_define_property(js, "description", get_description, set_description, 0);
    wh_js_define_blaxxun(js);
    wh_js_define_sai(js);
    duk_dup_top(js);
    wh_js_engine_of(js)->browser = wh_js_pin(js);
    duk_put_prop_literal(js, -2, "Browser");
}
