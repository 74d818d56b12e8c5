/* world.c - a world's life, and the changes of its content. */
#include "runtime/world.h"

#include "io/asset_root.h"
#include "runtime/control.h"
#include "runtime/loading/content.h"
#include "runtime/loading/inclusion.h"
#include "runtime/loading/loader.h"
#include "runtime/loading/supplied.h"
#include "runtime/private.h"

static wh_scope *empty_scope(wh_scene *scene)
{
    wh_source *source = wh_source_create("", "");
    wh_scope *scope = source ? wh_scope_create(scene, source) : NULL;
    wh_source_release(source);
    return scope;
}

wh_world *wh_world_create(const whirl_options *options, const wh_component *components,
                          const wh_navigation_hooks *navigation)
{
    wh_world *world = calloc(1, sizeof *world);
    if (!world)
        return NULL;
    world->options = *options;
    world->navigation = navigation;
    world->rules = (wh_fetch_rules){.host = options->fetch,
                                    .user = options->user,
                                    .connections = &world->connections,
                                    .allow_network = options->allow_network,
                                    .limits = wh_limits_from(options->limits)};
    world->diag = (wh_diag){.log = options->log, .user = options->user};
    world->camera = (wh_camera){.position = {0, 0, 10},
                                .orientation = WH_NO_TURN,
                                .field_of_view = WH_PI / 4,
                                .width = 640,
                                .height = 480,
                                .headlight = true};
    world->cascade.serial = 1;
    world->next_tick = INFINITY;
    world->entering = true;
    world->scene = wh_scene_create(components, &world->rules.limits, &world->diag);
    world->scope = world->scene ? empty_scope(world->scene) : NULL;
    world->loader = wh_loader_create();
    world->navigator = world->navigation->create();
    if (!world->scope || !world->loader || !world->navigator || !wh_flat_scene_init(&world->flat)) {
        wh_world_destroy(world);
        return NULL;
    }
    world->origin.url = world->scope->source->url;
    world->navigation->reset(world);
    return world;
}

static bool keep_only_resize(void *user, wh_input *input)
{
    (void)user;
    wh_input_release(input);
    return input->kind == WH_INPUT_RESIZE;
}

static void drop_events(wh_world *world)
{
    wh_world_filter_inputs(world, keep_only_resize, NULL);
}

/* Returns whether any node was stopped. */
static bool stop_unreachable(wh_world *world)
{
    const wh_scene *scene = world->scene;
    bool any = false;
    for (size_t i = 0; i < scene->slots.count; i++) {
        wh_node *node = scene->slots.items[i].node;
        if (node && wh_is_unreachable(node) && node->flags & WH_NODE_STARTED && node->type->stop &&
            !(node->flags & WH_NODE_STOPPED)) {
            node->flags |= WH_NODE_STOPPED;
            node->type->stop(node, world);
            any = true;
        }
    }
    return any;
}

void wh_world_destroy(wh_world *world)
{
    if (!world)
        return;
    if (world->scene)
        stop_unreachable(world);
    wh_cascade_discard(world);
    drop_events(world);
    if (world->loader)
        wh_loader_destroy(world->loader);
    wh_connections_close(&world->connections);
    wh_inclusions_clear(world);
    wh_content_free_libraries(&world->libraries);
    wh_scope_free(world->successor);
    wh_scope_free(world->scope);
    wh_scene_destroy(world->scene);
    for (size_t i = world->services.count; i-- > 0;)
        if (world->services.items[i].kind->destroy)
            world->services.items[i].kind->destroy(world->services.items[i].state);
    world->navigation->destroy(world->navigator);
    for (int kind = 0; kind < WH_BIND_KINDS; kind++)
        WH_LIST_FREE(world->bound[kind]);
    WH_LIST_FREE(world->services);
    WH_LIST_FREE(world->inputs);
    WH_LIST_FREE(world->awake);
    wh_cascade_free(&world->cascade);
    wh_flat_scene_free(&world->flat);
    wh_value_release(WHIRL_SFSTRING, &world->description);
    wh_diag_free(&world->diag);
    free(world->entry_name);
    free(world->rules.root);
    free(world);
}

bool wh_world_set_root(wh_world *world, const char *root, const char *path, wh_reason *reason)
{
    char *real = wh_asset_root(root, path, reason);
    if (!real)
        return false;
    free(world->rules.root);
    world->rules.root = real;
    return true;
}

void wh_world_set_supplier(wh_world *world, wh_supplier *supplier)
{
    world->rules.host = wh_ask_supplier;
    world->rules.user = supplier;
}

static void mark(wh_world *world)
{
    wh_scene *scene = world->scene;
    wh_scope_keep(scene, world->scope);
    wh_scope_keep(scene, world->successor);
    for (size_t i = 0; i < world->libraries.entries.count; i++)
        wh_scope_keep(scene, world->libraries.entries.items[i].value);
    wh_inclusions_keep(world);
    for (size_t i = 0; i < world->inputs.count; i++) {
        const wh_input *input = &world->inputs.items[i];
        if (input->kind == WH_INPUT_EVENT)
            wh_keep_value(scene, input->event.type, &input->event.value);
    }
    for (size_t i = 0; i < world->services.count; i++)
        if (world->services.items[i].kind->trace)
            world->services.items[i].kind->trace(world->services.items[i].state, scene);
    wh_scene_trace(scene);
}

static bool unbind_unreachable(wh_world *world)
{
    bool any = false;
    for (int kind = 0; kind < WH_BIND_KINDS; kind++) {
        const wh_node_list *stack = &world->bound[kind];
        /* From the bottom, so that no unreachable node comes to the top on the way. */
        for (size_t i = 0; i < stack->count;) {
            if (wh_is_unreachable(stack->items[i])) {
                wh_bind(world, stack->items[i], false);
                any = true;
            } else {
                i++;
            }
        }
    }
    return any;
}

static void sweep(wh_world *world)
{
    if (world->flat.laid_out) /* so that no place outlasts its node */
        wh_flat_scene_layout(world);
    wh_forget_unreachable(&world->awake);
    for (size_t i = 0; i < world->services.count; i++) {
        const wh_service *service = &world->services.items[i];
        if (!service->kind->preserve)
            continue;
        wh_scene_isolate_unreachable(world->scene);
        service->kind->preserve(service->state, world->scene);
        wh_scene_trace(world->scene);
    }
    wh_scene_sweep(world->scene);
    wh_inclusions_prune(world);
}

void wh_world_request_collection(wh_world *world)
{
    world->relinked = true;
}

void wh_world_collect(wh_world *world)
{
    /* Leaving can send events, and those can make or save nodes, so the search is run again. */
    enum { MOST_ROUNDS = 4 };
    for (int round = 0;; round++) {
        mark(world);
        bool unbound = unbind_unreachable(world);
        if (!stop_unreachable(world) && !unbound)
            break;
        wh_scene_spare(world->scene);
        wh_cascade_run(world);
        if (round == MOST_ROUNDS)
            return;
    }
    wh_cascade_discard(world);
    sweep(world);
    world->collected_in = world->frame;
    world->relinked = false;
}

void wh_world_change_content(wh_world *world, wh_scope *scope)
{
    wh_scope *old = world->scope;
    for (int kind = 0; kind < WH_BIND_KINDS; kind++) {
        for (size_t i = 0; i < world->bound[kind].count; i++)
            wh_to_bindable(world->bound[kind].items[i])->is_bound = false;
        world->bound[kind].count = 0;
    }
    world->scope = scope;
    world->origin.url = scope->source->url;
    world->entering = true;
    wh_reshape_roots(world->scene);
    wh_flat_scene_clear(&world->flat);
    wh_scope_free(old);
    wh_value_release(WHIRL_SFSTRING, &world->description);
    free(world->entry_name);
    world->entry_name = NULL;
    world->navigation->reset(world);
}

/* The old content shuts down, but nothing of the new may start before its own first frame. */
void wh_world_clear_away(wh_world *world)
{
    mark(world);
    stop_unreachable(world);
    wh_cascade_discard(world);
    wh_scene_spare(world->scene);
    mark(world);
    for (int kind = 0; kind < WH_BIND_KINDS; kind++)
        wh_forget_unreachable(&world->bound[kind]);
    sweep(world);
}

static void install(wh_world *world, wh_scope *scope, bool had_nodes)
{
    drop_events(world);
    wh_world_change_content(world, scope);
    if (had_nodes)
        wh_world_clear_away(world);
    wh_scope_free(world->successor);
    world->successor = NULL;
    world->scene->born_since_sweep = 0;
    world->running = world->relinked = false;
    world->frame = world->collected_in = 0;
    world->script_errors = 0;
}

void wh_world_set_reader(wh_world *world, wh_document_reader *reader)
{
    world->reader = reader;
}

/* Frees what a failed load has made, which would count against the limits of the next. */
static void free_nodes_since(wh_scene *scene, uint64_t clock)
{
    size_t born = scene->born_since_sweep, count = scene->node_count;
    for (size_t i = 0; i < scene->slots.count; i++) {
        wh_node *node = scene->slots.items[i].node;
        if (node && node->stamp <= clock)
            node->flags |= WH_NODE_KEPT;
    }
    wh_scene_sweep(scene);
    scene->born_since_sweep = born - (count - scene->node_count);
}

/* The old content is about to go, so it does not count against the new. */
static wh_scope *read_successor(wh_world *world, wh_document *document)
{
    size_t old_weight = world->scene->weight;
    world->scene->weight = 0;
    wh_scope *scope = wh_content_read_world(world, document);
    world->scene->weight += old_weight;
    return scope;
}

bool wh_world_load(wh_world *world, wh_document *document)
{
    /* The new content gets a loader and libraries of its own, in case the old has to stay. */
    struct wh_loader *old_loader = world->loader, *loader = wh_loader_create();
    if (!loader)
        return wh_out_of_memory(&world->diag);
    wh_inclusions_clear(world);
    wh_map old_libraries = world->libraries;
    bool had_nodes = world->scene->node_count > 0;
    world->loader = loader;
    world->libraries = (wh_map){0};
    uint64_t clock = world->scene->clock;
    wh_scope *scope = read_successor(world, document);
    if (!scope) {
        wh_loader_destroy(loader);
        wh_content_free_libraries(&world->libraries);
        free_nodes_since(world->scene, clock);
        world->loader = old_loader;
        world->libraries = old_libraries;
        return false;
    }
    wh_loader_destroy(old_loader);
    wh_content_free_libraries(&old_libraries);
    install(world, scope, had_nodes);
    world->entry_name = document->fragment;
    document->fragment = NULL;
    return true;
}

static bool name_nodes_of(wh_scope *scope, const wh_scene *scene, const wh_source *source)
{
    for (size_t i = 0; i < scene->slots.count; i++) {
        wh_node *node = scene->slots.items[i].node;
        if (node && node->source == source && wh_is_named_in_file(node) &&
            !wh_map_set(&scope->names, wh_slice_of(node->name.chars), node))
            return false;
    }
    return true;
}

void wh_world_replace(wh_world *world, const wh_mf *roots)
{
    wh_scope *scope = wh_scope_create(world->scene, world->scope->source);
    bool whole = scope != NULL;
    const wh_source *named = NULL;
    for (size_t i = 0; whole && i < roots->count; i++) {
        wh_node *root = roots->nodes[i];
        if (!root)
            continue;
        whole = wh_mf_push(WHIRL_MFNODE, &scope->roots, &root);
        /* New text brings all its names; of the old world's only the chosen roots stay. */
        if (root->source != world->scope->source && root->source != named)
            whole = whole && name_nodes_of(scope, world->scene, named = root->source);
        else if (root->name.chars)
            whole = whole && wh_map_set(&scope->names, wh_slice_of(root->name.chars), root);
    }
    wh_scope_free(whole ? world->successor : scope);
    if (whole)
        world->successor = scope;
    else
        wh_out_of_memory(&world->diag);
}

wh_mf *wh_world_edit_roots(wh_world *world)
{
    wh_reshape_roots(world->scene);
    wh_world_request_collection(world);
    return &world->scope->roots;
}

void *wh_world_find_service(const wh_world *world, const wh_service_kind *kind)
{
    for (size_t i = 0; i < world->services.count; i++)
        if (world->services.items[i].kind == kind)
            return world->services.items[i].state;
    return NULL;
}

void *wh_world_service(wh_world *world, const wh_service_kind *kind)
{
    void *state = wh_world_find_service(world, kind);
    if (state)
        return state;
    state = kind->create(world);
    if (!state || WH_PUSH(world->services, (wh_service){kind, state}))
        return state;
    if (kind->destroy)
        kind->destroy(state);
    wh_out_of_memory(&world->diag);
    return NULL;
}
