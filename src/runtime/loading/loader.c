/* loader.c - brings in the files that nodes name.
 *
 * A request first tries every URL where it points, and only then looks for them nearby, so a
 * guess never wins over a file that the author listed. */
#include "runtime/loading/loader.h"

#include "io/supplier.h"
#include "io/url.h"
#include "platform/clock.h"
#include "runtime/loading/asset.h"
#include "runtime/private.h"

enum {
    MOST_RECORDS = 20000, /* of each list, so a script that invents URLs cannot fill memory */
    WORTH_THREADS = 8,    /* files to decode in one frame */
    DOWNLOADS_AHEAD = 8,  /* of the file that is due; each may hold as much as the limit on bytes */
    BACKGROUND_MS = 8,    /* spent on arrivals in one frame */
    BASES = 2,            /* the node's home and source */
};

typedef struct {
    whirl_node node;
    int64_t tag;
} request_key;

typedef struct {
    request_key key;
    const wh_load_kind *kind;
    bool withdrawn; /* it has ended, or been replaced */
    wh_mf urls;
    size_t attempt;  /* counts through bases, then URLs, then the two ways of looking */
    wh_asset *asset; /* of that attempt */
    char *problem;
    bool problem_is_final; /* it is about a file that exists */
    bool exists[];         /* for each URL */
} load_request;

typedef WH_LIST(load_request *) request_list;

typedef struct {
    whirl_node node;
    wh_load_status status;
} node_state;

struct wh_loader {
    request_list queue;
    wh_map requests; /* the latest of the queue for each request_key */
    size_t pending;
    wh_asset_store store;
    wh_map files, missing, warned;
    WH_LIST(node_state) states; /* by slot */
    uint64_t revision;
    size_t load_warnings;
    uint64_t text_bytes, text_cascade; /* of the undecoded files that arrived in that cascade */
    uint64_t recent_cascade;           /* in which the store's recent assets were requested */
};

wh_loader *wh_loader_create(void)
{
    return calloc(1, sizeof(wh_loader));
}

static void free_request(load_request *request)
{
    wh_value_release(WHIRL_MFSTRING, &request->urls);
    wh_asset_release(request->asset);
    free(request->problem);
    free(request);
}

void wh_loader_reset(wh_loader *loader)
{
    wh_store_clear(&loader->store);
    for (size_t i = 0; i < loader->queue.count; i++)
        free_request(loader->queue.items[i]);
    WH_LIST_FREE(loader->queue);
    WH_LIST_FREE(loader->states);
    wh_map_free(&loader->requests);
    wh_map_free(&loader->files);
    wh_map_free(&loader->missing);
    wh_map_free(&loader->warned);
    *loader = (wh_loader){.revision = loader->revision + 1};
}

void wh_loader_destroy(wh_loader *loader)
{
    if (loader)
        wh_loader_reset(loader);
    free(loader);
}

/* ---- Records ---- */

size_t wh_loader_pending(const wh_loader *loader)
{
    return loader->pending;
}

uint64_t wh_loader_revision(const wh_loader *loader)
{
    return loader->revision;
}

size_t wh_loader_warnings(const wh_loader *loader)
{
    return loader->load_warnings;
}

const char *wh_loader_file(const wh_loader *loader, size_t index)
{
    return index < loader->files.entries.count ? wh_map_key(&loader->files, index) : NULL;
}

const char *wh_loader_missing(const wh_loader *loader, size_t index)
{
    return index < loader->missing.entries.count ? wh_map_key(&loader->missing, index) : NULL;
}

wh_load_status wh_load_status_of(const wh_world *world, const wh_node *node)
{
    const wh_loader *loader = world->loader;
    bool known = node->slot < loader->states.count &&
                 loader->states.items[node->slot].node == wh_handle_of(world->scene, node);
    return known ? loader->states.items[node->slot].status : (wh_load_status){WH_LOAD_NONE, 0};
}

static void set_state(wh_world *world, const wh_node *node, wh_load_state state)
{
    wh_loader *loader = world->loader;
    wh_load_status status = wh_load_status_of(world, node);
    if (status.state == WH_LOAD_NONE && state == WH_LOAD_NONE)
        return;
    status = (wh_load_status){state, status.requests + (state == WH_LOAD_PENDING)};
    if (!WH_EXTEND(loader->states, (size_t)node->slot + 1)) {
        wh_out_of_memory(&world->diag);
        return;
    }
    loader->states.items[node->slot] = (node_state){wh_handle_of(world->scene, node), status};
    loader->revision++;
}

/* False if the text was there already. */
static bool record(wh_world *world, wh_map *list, wh_slice text)
{
    if (wh_map_get(list, text))
        return false;
    if (list->entries.count < MOST_RECORDS && !wh_map_set(list, text, list))
        wh_out_of_memory(&world->diag);
    return true;
}

static void record_all(wh_world *world, wh_map *list, const wh_map *more)
{
    for (size_t i = 0; i < more->entries.count; i++)
        record(world, list, wh_slice_of(wh_map_key(more, i)));
}

void wh_loader_take_records(wh_world *world, const wh_loader *other)
{
    record_all(world, &world->loader->files, &other->files);
    record_all(world, &world->loader->missing, &other->missing);
    record_all(world, &world->loader->warned, &other->warned);
    world->loader->load_warnings += other->load_warnings;
}

/* A data: URL can be megabytes long. */
static wh_slice quoted(const char *url)
{
    bool embedded = wh_slice_like(wh_url_scheme(url), "data");
    return (wh_slice){url, embedded ? strnlen(url, 40) : strlen(url)};
}

static bool is_first_warning(wh_world *world, const wh_node *node, const char *url)
{
    wh_buffer resolved = {0};
    wh_url_resolve(&resolved, node->home->url, url);
    bool first = record(world, &world->loader->warned, quoted(wh_buffer_text(&resolved)));
    wh_buffer_free(&resolved);
    return first;
}

/* ---- One request ---- */

static bool is_blank(wh_string url)
{
    return wh_slice_trim(wh_slice_of(wh_chars(url))).length == 0;
}

static size_t first_url(const wh_mf *urls)
{
    size_t index = 0;
    while (index < urls->count && is_blank(urls->strings[index]))
        index++;
    return index;
}

static size_t url_index(const load_request *request)
{
    return request->attempt / BASES % request->urls.count;
}

static const char *url_of(const wh_source *source)
{
    return source->url ? source->url : "";
}

static bool is_worth_trying(const load_request *request, const wh_node *node)
{
    size_t index = url_index(request);
    if (request->exists[index] || is_blank(request->urls.strings[index]))
        return false;
    if (request->attempt % BASES == 0)
        return true;
    return strcmp(url_of(node->home), url_of(node->source)) != 0 &&
           !wh_url_is_remote(wh_chars(request->urls.strings[index]));
}

/* Gives the request the asset of its next attempt; false if none is left. */
static bool prepare(wh_world *world, load_request *request, const wh_node *node)
{
    size_t each_way = request->urls.count * BASES;
    while (request->attempt < 2 * each_way && !is_worth_trying(request, node))
        request->attempt++;
    if (request->attempt >= 2 * each_way)
        return false;
    wh_fetch_request fetch = {
        .url = wh_chars(request->urls.strings[url_index(request)]),
        .base = url_of(request->attempt % BASES ? node->source : node->home),
        .origin = world->origin.url ? world->origin.url : "",
        .origin_is_private = world->origin.is_private,
        .may_stream = request->kind->may_stream && !request->kind->decode,
        .look = request->attempt < each_way ? WH_SEARCH_IN_PLACE : WH_SEARCH_NEARBY,
    };
    if (world->loader->recent_cascade != world->cascade.serial)
        wh_store_forget_recent(&world->loader->store);
    world->loader->recent_cascade = world->cascade.serial;
    request->asset = wh_store_asset(&world->loader->store, request->kind, &world->rules, &fetch);
    return request->asset || wh_out_of_memory(&world->diag);
}

static void note_problem(load_request *request, const char *problem, bool exists)
{
    request->exists[url_index(request)] = exists;
    if (!request->problem || (exists && !request->problem_is_final)) {
        free(request->problem);
        request->problem = problem ? strdup(problem) : NULL;
        request->problem_is_final = exists;
    }
}

static void note_arrival(wh_world *world, const load_request *request, const wh_node *node)
{
    const wh_document *document = &request->asset->document;
    const char *url = wh_chars(request->urls.strings[url_index(request)]);
    if (!document->embedded)
        record(world, &world->loader->files, wh_slice_of(document->url));
    if (document->damaged && request->kind->decode && is_first_warning(world, node, url))
        wh_warning(&world->diag, wh_node_span(node), "the gzip data of %s is cut short or damaged",
                   document->url);
    if (document->mended && is_first_warning(world, node, url))
        wh_warning(&world->diag, wh_node_span(node), "the %s \"%.*s\" was found as %s",
                   request->kind->noun, WH_SLICE_ARGS(quoted(url)), document->url);
}

/* The worlds and scripts that are fetched in one frame count as one file. */
static bool is_within_bytes(wh_world *world, const wh_node *node, uint64_t more)
{
    wh_loader *loader = world->loader;
    const wh_limits *limits = &world->rules.limits;
    if (loader->text_cascade != world->cascade.serial)
        loader->text_bytes = 0;
    loader->text_cascade = world->cascade.serial;
    loader->text_bytes += more;
    return loader->text_bytes <= limits->of[WHIRL_LIMIT_BYTES] ||
           wh_over_limit(&world->diag, wh_node_span(node), limits, WHIRL_LIMIT_BYTES);
}

static wh_arrival arrival_of(const load_request *request)
{
    wh_asset *asset = request->asset;
    wh_arrival arrival = {.tag = (int)request->key.tag,
                          .repeated = asset->offered,
                          .awaited = asset->references > asset->store_references + 1,
                          .size = asset->size,
                          .work = &asset->content};
    if (request->kind->decode)
        arrival.asset = asset->original ? asset->original : asset;
    else
        arrival.document = &asset->document;
    return arrival;
}

static wh_next_step next_step(wh_world *world, const load_request *request, wh_node *node)
{
    wh_store_settle(&world->loader->store, request->asset);
    if (!request->kind->next_step || request->asset->status != WHIRL_OK)
        return WH_ARRIVE_NOW;
    wh_arrival arrival = arrival_of(request);
    return request->kind->next_step(node, &arrival, world);
}

/* Offers the outcome of the current attempt to the node. */
static bool offer(wh_world *world, load_request *request, wh_node *node)
{
    wh_asset *asset = request->asset;
    wh_arrival arrival = arrival_of(request);
    asset->offered = true;
    if (asset->document.url)
        note_arrival(world, request, node);
    if (asset->status == WHIRL_ERROR_MEMORY)
        wh_out_of_memory(&world->diag);
    if (!request->kind->decode && !arrival.repeated)
        is_within_bytes(world, node,
                        asset->status == WHIRL_ERROR_LIMIT
                            ? world->rules.limits.of[WHIRL_LIMIT_BYTES]
                            : asset->size);
    if (asset->status != WHIRL_OK) {
        note_problem(request, asset->problem, asset->status != WHIRL_ERROR_NOT_FOUND);
        return false;
    }
    wh_reason reason = {""};
    if (request->kind->arrive(node, &arrival, world, &reason))
        return true;
    note_problem(request, reason.text, true);
    return false;
}

static void report_missing(wh_world *world, const load_request *request, const wh_node *node)
{
    const wh_mf *urls = &request->urls;
    size_t tried = 0;
    for (size_t i = 0; i < urls->count; i++) {
        if (!is_blank(urls->strings[i])) {
            record(world, &world->loader->missing, quoted(wh_chars(urls->strings[i])));
            tried++;
        }
    }
    const char *url = wh_chars(urls->strings[first_url(urls)]);
    bool is_coming = request->problem && strstr(request->problem, WH_STILL_COMING);
    if (!is_coming && is_first_warning(world, node, url))
        wh_warning(&world->diag, wh_node_span(node), "cannot load the %s \"%.*s\"%s: %s",
                   request->kind->noun, WH_SLICE_ARGS(quoted(url)),
                   tried > 1 ? " or its alternatives" : "",
                   request->problem ? request->problem : "out of memory");
}

/* Works through the attempts. Unless it may wait, it stops at one that a worker is busy with. */
static wh_load_state pursue(wh_world *world, load_request *request, wh_node *node, bool may_wait)
{
    while (request->asset || prepare(world, request, node)) {
        if (!request->kind->decode && !is_within_bytes(world, node, 0))
            return WH_LOAD_FAILED;
        if (!may_wait) {
            wh_store_begin(&world->loader->store, request->asset);
            if (wh_asset_is_busy(request->asset))
                return WH_LOAD_PENDING;
        }
        wh_next_step next = next_step(world, request, node);
        if (next == WH_READ_ON_WORKER) {
            wh_store_read(&world->loader->store, request->asset);
            return WH_LOAD_PENDING;
        }
        if (next == WH_FETCH_AGAIN) {
            wh_asset_release(request->asset);
            request->asset = NULL;
            wh_store_forget_recent(&world->loader->store);
            continue;
        }
        if (offer(world, request, node))
            return WH_LOAD_DONE;
        if (request->withdrawn)
            return WH_LOAD_NONE;
        wh_asset_release(request->asset);
        request->asset = NULL;
        request->attempt++;
    }
    report_missing(world, request, node);
    return WH_LOAD_FAILED;
}

static void conclude(wh_world *world, const load_request *request, wh_node *node,
                     wh_load_state state)
{
    set_state(world, node, state);
    if (state == WH_LOAD_FAILED && request->kind->fail)
        request->kind->fail(node, (int)request->key.tag, world);
}

/* Takes a queued request off the books; the queue frees it later. */
static void withdraw(wh_loader *loader, load_request *request)
{
    request->withdrawn = true;
    loader->pending--;
}

/* Replaces the earlier request. NULL, once the node has been told, if there is nothing to load. */
static load_request *open_request(wh_world *world, wh_node *node, int tag, const wh_mf *urls,
                                  const wh_load_kind *kind)
{
    request_key key = {wh_handle_of(world->scene, node), tag};
    load_request *earlier = wh_map_get(&world->loader->requests, WH_KEY(key));
    if (earlier && !earlier->withdrawn)
        withdraw(world->loader, earlier);
    bool has_url = first_url(urls) < urls->count;
    load_request *request = has_url ? calloc(1, sizeof *request + urls->count) : NULL;
    if (request) {
        request->key = key;
        request->kind = kind;
        wh_value_copy(WHIRL_MFSTRING, &request->urls, urls);
        set_state(world, node, WH_LOAD_PENDING);
        return request;
    }
    if (has_url)
        wh_out_of_memory(&world->diag);
    set_state(world, node, has_url ? WH_LOAD_FAILED : WH_LOAD_NONE);
    if (kind->fail)
        kind->fail(node, tag, world);
    return NULL;
}

void wh_load(wh_world *world, wh_node *node, int tag, const wh_mf *urls, const wh_load_kind *kind)
{
    wh_loader *loader = world->loader;
    load_request *request = open_request(world, node, tag, urls, kind);
    if (!request)
        return;
    if (!WH_RESERVE(loader->queue, loader->queue.count + 1) ||
        !wh_map_set(&loader->requests, WH_KEY(request->key), request)) {
        wh_out_of_memory(&world->diag);
        conclude(world, request, node, WH_LOAD_FAILED);
        free_request(request);
        return;
    }
    loader->queue.items[loader->queue.count++] = request;
    loader->pending++;
    bool background = world->options.background_loading;
    if ((background || kind->next_step) && prepare(world, request, node) && background)
        wh_store_begin(&loader->store, request->asset);
}

bool wh_load_now(wh_world *world, wh_node *node, int tag, const wh_mf *urls,
                 const wh_load_kind *kind)
{
    load_request *request = open_request(world, node, tag, urls, kind);
    if (!request)
        return false;
    size_t other_warnings = world->diag.warnings - world->loader->load_warnings;
    wh_load_state state = pursue(world, request, node, true);
    conclude(world, request, node, state);
    world->loader->load_warnings = world->diag.warnings - other_warnings;
    free_request(request);
    return state == WH_LOAD_DONE;
}

/* ---- Delivery ---- */

static wh_node *node_of(const wh_world *world, const load_request *request)
{
    return request->withdrawn ? NULL : wh_node_of(world->scene, request->key.node);
}

/* Decodes on several threads; the files still arrive in order. A host's fetch callback must be
 * called on its own thread, so it rules this out. */
static void decode_ahead(wh_world *world)
{
    const request_list *queue = &world->loader->queue;
    size_t to_decode = 0;
    for (size_t i = 0; i < queue->count; i++)
        to_decode += queue->items[i]->kind->decode && !queue->items[i]->withdrawn;
    if (to_decode < WORTH_THREADS || world->rules.host)
        return;
    for (size_t i = 0; i < queue->count; i++) {
        load_request *request = queue->items[i];
        const wh_node *node = node_of(world, request);
        if (node && request->kind->decode && (request->asset || prepare(world, request, node)))
            wh_store_begin(&world->loader->store, request->asset);
    }
}

/* Begins the downloads that are due soon after queue entry `due`, with the same proviso. */
static void download_ahead(wh_world *world, size_t due)
{
    const request_list *queue = &world->loader->queue;
    if (world->rules.host || world->diag.status != WHIRL_OK ||
        !(world->rules.allow_network || (world->origin.url && wh_url_is_http(world->origin.url))))
        return;
    for (size_t i = due + 1; i < queue->count && i <= due + DOWNLOADS_AHEAD; i++) {
        load_request *request = queue->items[i];
        const wh_node *node = node_of(world, request);
        if (node && (request->asset || prepare(world, request, node)) &&
            (wh_url_is_http(request->asset->request.url) ||
             wh_url_is_http(request->asset->request.base)))
            wh_store_begin(&world->loader->store, request->asset);
    }
}

/* Returns whether the request ended. */
static bool deliver(wh_world *world, load_request *request)
{
    wh_node *node = node_of(world, request);
    wh_load_state state = WH_LOAD_NONE;
    if (node)
        state = pursue(world, request, node, !world->options.background_loading);
    if (state == WH_LOAD_PENDING)
        return false;
    if (!request->withdrawn) {
        withdraw(world->loader, request);
        if (node)
            conclude(world, request, node, state);
    }
    wh_asset_release(request->asset);
    request->asset = NULL;
    return true;
}

/* Frees the requests that have ended. Should memory run out, one that is left can no longer be
 * replaced, but it still arrives before its successor. */
static void sweep(wh_world *world)
{
    wh_loader *loader = world->loader;
    size_t kept = 0;
    wh_map_free(&loader->requests);
    loader->requests = (wh_map){0};
    for (size_t i = 0; i < loader->queue.count; i++) {
        load_request *request = loader->queue.items[i];
        if (request->withdrawn) {
            free_request(request);
            continue;
        }
        loader->queue.items[kept++] = request;
        if (!wh_map_set(&loader->requests, WH_KEY(request->key), request))
            wh_out_of_memory(&world->diag);
    }
    loader->queue.count = kept;
    wh_store_prune(&loader->store);
}

bool wh_loader_deliver(wh_world *world)
{
    wh_loader *loader = world->loader;
    size_t count = loader->queue.count;
    if (count == 0)
        return false;
    bool background = world->options.background_loading, ended = false;
    double deadline = background ? wh_wall_seconds() + BACKGROUND_MS / 1e3 : 0;
    wh_store_forget_recent(&loader->store);
    if (!background)
        decode_ahead(world);
    for (size_t i = 0; i < count && !(background && ended && wh_wall_seconds() > deadline); i++) {
        if (!background)
            download_ahead(world, i);
        ended |= deliver(world, loader->queue.items[i]);
    }
    if (ended)
        sweep(world);
    return ended;
}
