/* bake.c - reads the file again, adds a clip for the body, and writes the file out. */
#include "bounce/bake.h"

#include "animation/clip.h"
#include "bounce/keys.h"
#include "bounce/saved_throw.h"
#include "cli/output_format.h"
#include "import/import.h"
#include "io/asset_root.h"
#include "platform/file.h"
#include "scenario/paths.h"

#define PAUSE_BETWEEN_ATTEMPTS 0.5

enum { ENTRY, CLOCK, TOUCH, MOVE, TURN, BAKED_NODES };

static const char *const baked_names[BAKED_NODES] = {"BounceEntry", "BounceClock", "BounceTouch",
                                                     "BounceMove", "BounceTurn"};

typedef struct {
    const wh_bake_plan *plan;
    const wh_throw_problem *problem;
    const wh_attempt *attempts;
    wh_pose_keys keys;
} baking;

/* Its name may have got a number, in a world with several thrown bodies. */
static wh_node *baked_source(const wh_scope *scope, const wh_node *to, int role)
{
    for (size_t i = 0; i < scope->routes.count; i++) {
        const wh_route *route = &scope->routes.items[i];
        if (route->to == to &&
            strncmp(wh_chars(route->from->name), baked_names[role], strlen(baked_names[role])) == 0)
            return route->from;
    }
    return NULL;
}

/* The nodes of an earlier result that move this body; NULL for each that is missing. */
static void find_baked(const wh_scope *scope, const wh_node *body, wh_node *nodes[BAKED_NODES])
{
    nodes[MOVE] = baked_source(scope, body, MOVE);
    nodes[TURN] = baked_source(scope, body, TURN);
    nodes[CLOCK] = baked_source(scope, nodes[MOVE], CLOCK);
    nodes[ENTRY] = baked_source(scope, nodes[CLOCK], ENTRY);
    nodes[TOUCH] = baked_source(scope, nodes[CLOCK], TOUCH);
}

void wh_stop_baked_motion(wh_world *world, const char *name)
{
    const wh_scope *scope = wh_world_scope(world);
    wh_node *nodes[BAKED_NODES];
    find_baked(scope, wh_map_get(&scope->names, wh_slice_of(name)), nodes);
    bool *enabled = nodes[CLOCK] ? wh_named_value(nodes[CLOCK], "enabled", WHIRL_SFBOOL) : NULL;
    if (enabled)
        *enabled = false;
}

/* The throw starts where a ROUTE had put the body in frame 0. That ROUTE goes, so the pose is
 * written down, and the saved throw starts there again. */
static void keep_first_pose(wh_editor *editor, wh_node *body, const wh_node *running)
{
    static const char *const names[] = {"translation", "rotation"};
    for (size_t i = 0; running && wh_is_a(running, "Transform") && i < WH_COUNT(names); i++) {
        int field = wh_find_field(body->type, wh_slice_of(names[i]));
        if (wh_editor_count_routes(editor, (wh_route){NULL, body, -1, field}) > 0)
            wh_value_assign(
                body->type->fields[field].type, wh_field_value(body, field),
                wh_field_value(running, wh_find_field(running->type, wh_slice_of(names[i]))));
    }
}

static void remove_baked(wh_editor *editor, wh_node *body, wh_node *const old[BAKED_NODES])
{
    for (int i = 0; i < BAKED_NODES; i++) {
        if (!old[i])
            continue;
        wh_node *driven = i == MOVE || i == TURN ? body : old[CLOCK];
        wh_editor_drop_routes(editor, (wh_route){old[i], driven, -1, -1});
        if (driven == body && old[CLOCK])
            wh_editor_drop_routes(editor, (wh_route){old[CLOCK], old[i], -1, -1});
        wh_editor_remove(editor, old[i]);
    }
}

/* ROUTEs that the user has added to the old nodes, as to start a sound, go to the new ones. */
static void keep_added_routes(wh_editor *editor, wh_node *const old[BAKED_NODES],
                              wh_node *const new[BAKED_NODES])
{
    for (size_t i = 0; !editor->failed && i < editor->scope->routes.count; i++) {
        wh_route *route = &editor->scope->routes.items[i];
        for (int role = 0; role < BAKED_NODES; role++) {
            if (!old[role] || old[role]->type != new[role]->type)
                continue;
            route->from = route->from == old[role] ? new[role] : route->from;
            route->to = route->to == old[role] ? new[role] : route->to;
        }
    }
    wh_editor_prune_routes(editor);
}

static bool key_all(wh_pose_keys *keys, const wh_body_placement *placement,
                    const wh_attempt *attempts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double delay = 0;
        if (keys->count > 0) {
            wh_pose_key held = keys->items[keys->count - 1];
            delay = held.time += PAUSE_BETWEEN_ATTEMPTS;
            if (!WH_PUSH(*keys, held))
                return false;
        }
        if (!wh_add_keys(keys, placement, &attempts[i].path, delay))
            return false;
    }
    return keys->count > 0;
}

/* Adds the interpolator for the body's translation or rotation. */
static wh_node *add_keys(wh_editor *editor, wh_node *timer, wh_node *body, const wh_pose_keys *keys,
                         const char *field)
{
    wh_track track = {.target = body, .field = wh_find_field(body->type, wh_slice_of(field))};
    track.curve = wh_curve_for_type(body->type->fields[track.field].type);
    for (size_t i = 0; !editor->failed && i < keys->count; i++) {
        float value[4];
        if (track.curve.kind == WH_BLEND_ROTATION)
            wh_quat_store(keys->items[i].rotation, value);
        else
            wh_vec3_store(keys->items[i].translation, value);
        wh_editor_need(editor, wh_curve_push(&track.curve, keys->items[i].time, value));
    }
    wh_node *interpolator = wh_add_interpolator(editor, timer, &track);
    wh_curve_free(&track.curve);
    return interpolator;
}

/* Routes an interpolator to a field of the body, in the place of whatever drove that. */
static void take_over(wh_editor *editor, wh_node *interpolator, wh_node *body, const char *name)
{
    int field = wh_find_field(body->type, wh_slice_of(name));
    for (size_t i = 0; i < editor->scope->routes.count; i++) {
        wh_route old = editor->scope->routes.items[i];
        if (old.to == body && old.to_field == field)
            wh_warning(editor->scene->diag, wh_node_span(old.from),
                       "%s no longer drives %s.%s, because the bounce does",
                       wh_node_label(old.from), wh_node_label(body), name);
    }
    wh_editor_drop_routes(editor, (wh_route){NULL, body, -1, field});
    wh_editor_route(editor, interpolator, "value_changed", body, field);
}

static wh_node *named(wh_editor *editor, int role, wh_node *node)
{
    wh_editor_define(editor, node, wh_slice_of(baked_names[role]));
    return node;
}

static bool animate(wh_world *scratch, wh_scope *scope, const baking *self, wh_buffer *clip)
{
    const char *name = self->plan->placement->name;
    const wh_pose_keys *keys = &self->keys;
    wh_editor *editor =
        &(wh_editor){.scene = wh_world_scene(scratch), .scope = scope, .at.source = scope->source};
    wh_node *body = wh_map_get(&scope->names, wh_slice_of(name));
    if (!body || !wh_is_a(body, "Transform"))
        return wh_editor_fail(editor, "the file no longer has the Transform %s", name);
    keep_first_pose(editor, body,
                    wh_map_get(&wh_world_scope(self->plan->world)->names, wh_slice_of(name)));
    wh_node *old[BAKED_NODES];
    find_baked(scope, body, old);
    remove_baked(editor, body, old);
    wh_node *entry = named(editor, ENTRY, wh_add_load_sensor(editor, WH_BOUNDLESS));
    wh_node *timer = named(editor, CLOCK, wh_add_timer(editor, keys->items[keys->count - 1].time));
    wh_node *touch = named(editor, TOUCH, wh_editor_make(editor, "TouchSensor"));
    wh_editor_add(editor, body, touch);
    wh_editor_route_to(editor, entry, "enterTime", timer, "startTime");
    /* With both times, a click in mid-flight starts it again. */
    wh_editor_route_to(editor, touch, "touchTime", timer, "stopTime");
    wh_editor_route_to(editor, touch, "touchTime", timer, "startTime");
    wh_node *move = named(editor, MOVE, add_keys(editor, timer, body, keys, "translation"));
    wh_node *turn = named(editor, TURN, add_keys(editor, timer, body, keys, "rotation"));
    take_over(editor, move, body, "translation");
    take_over(editor, turn, body, "rotation");
    if (old[MOVE] || old[TURN])
        keep_added_routes(editor, old, (wh_node *[]){entry, timer, touch, move, turn});
    wh_save_throw(editor, self->plan->placement, self->plan->mass, &self->plan->family,
                  self->problem, self->attempts);
    wh_buffer_add_text(clip, timer ? wh_chars(timer->name) : "");
    wh_editor_need(editor, !clip->failed);
    return !editor->failed;
}

static bool rewrite(wh_world *scratch, wh_document *document, const baking *self,
                    const wh_write_options *options, wh_buffer *text, wh_buffer *clip)
{
    /* The file's own warnings have been given, and errors go to the caller. */
    wh_world_diag(scratch)->log = NULL;
    wh_scope *scope = wh_read_any(scratch, document, &(wh_build_options){.as_written = true});
    wh_world_diag(scratch)->log = wh_world_options(scratch)->log;
    wh_world_diag(scratch)->lenient = true;
    bool written = scope && animate(scratch, scope, self, clip) &&
                   wh_write_scope(wh_world_scene(scratch), scope, options, text);
    wh_world_diag(scratch)->log = NULL;
    wh_scope_free(scope);
    return written;
}

static bool export(const wh_world *world, const wh_buffer *text, wh_output_format format,
                   const char *clip, wh_reason *reason)
{
    char *root = wh_asset_root(format.exporting.root, wh_world_scope(world)->source->url, reason);
    format.exporting.root = root;
    format.exporting.clip = format.exporting.format->only_skeleton ? clip : NULL;
    bool saved = root &&
                 (!format.exporting.path || wh_make_folders_for(format.exporting.path, reason)) &&
                 wh_export_text(text, &format, wh_world_options(world), reason);
    free(root);
    return saved;
}

bool wh_bake(const wh_bake_plan *plan, const wh_throw_problem *problem, const wh_attempt *attempts,
             wh_reason *reason)
{
    const wh_world *world = plan->world;
    const char *url = wh_world_scope(world)->source->url;
    wh_output_format format;
    if (!wh_choose_output_format(plan->output, NULL, &format, reason))
        return false;
    format.exporting.root = plan->root;
    wh_document document;
    /* Standard input cannot be read twice, but its text has been kept. */
    const wh_buffer *kept = &wh_world_scope(world)->source->text;
    bool is_kept = kept->length > 0 && !wh_file_is_readable(url);
    if ((is_kept ? wh_document_from_memory(wh_world_limits(world), wh_buffer_slice(kept), url,
                                           &document, reason)
                 : wh_fetch(wh_world_fetch_rules(world), &(wh_fetch_request){.url = url}, &document,
                            reason)) != WHIRL_OK)
        return false;
    baking self = {plan, problem, attempts, {0}};
    wh_buffer text = {0}, clip = {0};
    whirl_world *scratch = whirl_world_create(wh_world_options(world));
    bool saved = false;
    if (!scratch || !key_all(&self.keys, plan->placement, attempts, plan->family.count))
        wh_fail(reason, "out of memory");
    else if (!rewrite(scratch->core, &document, &self, &format.writing, &text, &clip))
        wh_fail(reason, "%s", whirl_world_error(scratch));
    else
        saved = format.exporting.format ? export(world, &text, format, clip.chars, reason)
                                        : wh_save_buffer(plan->output, &text, reason);
    whirl_world_destroy(scratch);
    wh_buffer_free(&text);
    wh_buffer_free(&clip);
    WH_LIST_FREE(self.keys);
    wh_document_free(&document);
    return saved;
}
