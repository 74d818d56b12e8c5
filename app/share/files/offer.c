/* offer.c - see offer.h. */
#include "share/files/offer.h"

#include "api/internal.h"
#include "cli/console.h"
#include "export/needs/include.h"
#include "io/asset_root.h"
#include "io/output.h"
#include "io/url.h"
#include "platform/file.h"
#include "runtime/loading/loader.h"
#include "scenario/paths.h"
#include "share/files/withholding.h"
#include "share/replication/node_encode.h"

/* The files are read as they are written, in a world of their own. */
typedef struct {
    wh_offer *offer;
    whirl_world *world;
    wh_scope *scope;
    wh_needs needs;
} gathering;

/* The world's other faults are told when it is loaded. */
static void log_what_is_left_out(void *user, const whirl_message *message)
{
    const whirl_options *options = &((const wh_offer *)user)->options;
    if (options->log && message->level == WHIRL_LOG_WARNING &&
        (strstr(message->text, "is left out: ") || strstr(message->text, "--include")))
        options->log(options->user, message);
}

/* ---- Names ---- */

/* Appends the way from the root, if the file's folder lies under it. */
static bool add_real_name(wh_buffer *name, const wh_offer *offer, const char *path)
{
    char *folder = wh_real_folder_of(path);
    size_t length = strlen(offer->root);
    bool is_under = folder && strncmp(folder, offer->root, length) == 0;
    if (is_under)
        wh_buffer_printf(name, "/%s%s", folder + length, wh_path_name(path));
    free(folder);
    return is_under;
}

static bool name_world(wh_offer *offer, const char *url)
{
    wh_buffer name = {0};
    if (wh_url_is_remote(url))
        wh_url_unescape(&name, wh_url_path(url), false);
    else if (!add_real_name(&name, offer, url))
        wh_buffer_printf(&name, "/%s", wh_path_name(url));
    if (name.length == 0)
        wh_buffer_add_char(&name, '/');
    offer->world_name = name.chars;
    offer->world_url = strdup(url);
    return !name.failed && offer->world_url;
}

/* A file is named as the world reaches it, so links stay as they are written. */
static void add_name(wh_buffer *name, const wh_offer *offer, const char *url)
{
    const char *world = offer->world_url;
    if (wh_url_is_remote(url)) {
        wh_slice path = wh_url_path(url);
        size_t server = (size_t)(path.chars - url);
        if (strncmp(url, world, server) == 0 && wh_url_path(world).chars == world + server)
            wh_url_unescape(name, path, false);
        else
            wh_buffer_add_text(name, url);
    } else if ((*url == '/') == (*world == '/') || !add_real_name(name, offer, url)) {
        wh_buffer way = {0};
        wh_buffer_add_text(&way, "./");
        wh_url_from_world(&way, world, url);
        wh_url_resolve(name, offer->world_name, wh_buffer_text(&way));
        name->failed |= way.failed;
        wh_buffer_free(&way);
    }
}

/* ---- The manifest ---- */

static bool is_new(gathering *self, const char *url)
{
    wh_map *considered = &self->offer->considered;
    return !wh_map_get(considered, wh_slice_of(url)) &&
           wh_needs_check_memory(&self->needs,
                                 wh_map_set(considered, wh_slice_of(url), considered));
}

static bool has_room(const gathering *self, const char *name, size_t size)
{
    return self->offer->manifest.entries.count < WH_MOST_FILES && size <= UINT32_MAX &&
           strlen(name) <= WH_LONGEST_FILE_NAME;
}

static void leave_out(gathering *self, const char *name)
{
    if (has_room(self, name, 0))
        wh_needs_check_memory(&self->needs,
                              wh_manifest_add(&self->offer->manifest, wh_slice_of(name), NULL));
}

/* A compressed file travels as it is stored. */
static void read_as_stored(const gathering *self, const char *url, wh_buffer *bytes)
{
    wh_reason unused;
    wh_buffer stored = {0};
    char *path = wh_url_is_remote(url) ? NULL : wh_path_under_root(self->offer->root, url, &unused);
    if (path && wh_file_kind_of(path) == WH_FILE_REGULAR && wh_read_file(path, &stored, &unused)) {
        wh_buffer_free(bytes);
        *bytes = stored;
    } else {
        wh_buffer_free(&stored);
    }
    free(path);
}

/* It may take the bytes. */
static void list(gathering *self, const char *url, wh_buffer *bytes, bool gzipped)
{
    wh_manifest *manifest = &self->offer->manifest;
    wh_buffer name = {0};
    if (!is_new(self, url))
        return;
    if (wh_offer_bars(self->offer, url)) {
        leave_out(self, wh_path_name(url));
        return;
    }
    if (gzipped)
        read_as_stored(self, url, bytes);
    add_name(&name, self->offer, url);
    if (has_room(self, wh_buffer_text(&name), bytes->length)) {
        wh_content *content = wh_manifest_content(manifest, wh_hash_of(wh_buffer_slice(bytes)),
                                                  (uint32_t)bytes->length);
        if (content && !content->is_whole) {
            content->bytes = *bytes;
            content->is_whole = true;
            *bytes = (wh_buffer){0};
        }
        wh_needs_check_memory(&self->needs,
                              content && !name.failed &&
                                  wh_manifest_add(manifest, wh_buffer_slice(&name), content));
    } else {
        wh_warning(self->needs.diag, WH_NOWHERE,
                   "%s is left out: the files are too many or too large", url);
    }
    wh_buffer_free(&name);
}

/* What a reader has fetched for itself, such as a glTF file's buffers. */
static void list_side_files(gathering *self)
{
    const wh_loader *loader = wh_world_loader(self->world->core);
    for (size_t i = 0; wh_loader_file(loader, i); i++) {
        const char *url = wh_loader_file(loader, i);
        wh_document document = {0};
        wh_reason reason;
        if (wh_root_allows(self->offer->root, url, &reason) &&
            wh_fetch(&self->needs.rules, &(wh_fetch_request){.url = url}, &document, &reason) ==
                WHIRL_OK)
            list(self, url, &document.bytes, document.gzipped);
        wh_document_free(&document);
    }
    for (size_t i = 0; wh_loader_missing(loader, i); i++) {
        wh_warning(self->needs.diag, WH_NOWHERE,
                   "the file \"%s\" is left out: it is missing, or needs a wider --root",
                   wh_loader_missing(loader, i));
        leave_out(self, wh_loader_missing(loader, i));
    }
}

/* ---- Gathering ---- */

static bool create_world(gathering *self, const char *root, const char *url, wh_reason *reason)
{
    whirl_options options = self->offer->options;
    options.log = log_what_is_left_out;
    options.user = self->offer;
    options.progress = NULL;
    self->world = whirl_world_create(&options);
    if (!self->world)
        return wh_fail(reason, "out of memory");
    wh_world_set_reader(self->world->core, wh_read_for_offer);
    return wh_world_set_root(self->world->core, root, url, reason);
}

static bool read_world(gathering *self, wh_document *document)
{
    static const wh_needs_options options = {.advice = "name them with --include"};
    wh_world *world = self->world->core;
    wh_build_options build = {.as_written = true};
    self->scope = wh_read_for_offer(world, document, &build);
    return self->scope && wh_needs_open(&self->needs, world, self->scope, &options);
}

static void end_gathering(gathering *self)
{
    wh_needs_free(&self->needs);
    wh_scope_free(self->scope);
    whirl_world_destroy(self->world);
}

static void gather(gathering *self, const wh_words *include)
{
    wh_needs *needs = &self->needs;
    wh_map included = {0};
    for (size_t i = 0; i < include->count; i++)
        wh_needs_include(needs, &included, include->items[i]);
    wh_map_free(&included);
    for (size_t i = 0; i < needs->files.count && !needs->failed; i++) {
        wh_progress("Gathering", (double)i / (double)needs->files.count);
        wh_needs_walk(needs, needs->files.items[i]);
    }
    wh_progress_end();
    /* Only the host runs scripts, and a shared world cannot be left for a document. */
    for (size_t i = 1; i < needs->files.count && !needs->failed; i++) {
        wh_needed_file *file = needs->files.items[i];
        if (!file->embedded && file->kind != WH_URL_OF_SCRIPT && file->kind != WH_URL_OF_DOCUMENT)
            list(self, file->url, &file->bytes, file->gzipped);
    }
    list_side_files(self);
    for (size_t i = 0; i < needs->missing.entries.count; i++)
        leave_out(self, wh_map_key(&needs->missing, i));
}

bool wh_offer_gather(wh_offer *offer, const char *world, const char *root, const wh_words *include,
                     const whirl_options *options, wh_reason *reason)
{
    gathering self = {.offer = offer};
    wh_document document = {0};
    wh_buffer text = {0}; /* the reader uses up the document's */
    wh_reason why;
    offer->options = *options;
    bool good = create_world(&self, root, world, reason) &&
                (wh_fetch(wh_world_fetch_rules(self.world->core), &(wh_fetch_request){.url = world},
                          &document, &why) == WHIRL_OK ||
                 wh_fail(reason, "%s: %s", world, why.text));
    if (good) {
        wh_buffer_add(&text, wh_buffer_text(&document.bytes), document.bytes.length);
        offer->root = strdup(wh_world_fetch_rules(self.world->core)->root);
        good = (offer->root && !text.failed && name_world(offer, document.url)) ||
               wh_fail(reason, "out of memory");
    }
    if (good) {
        bool gzipped = document.gzipped;
        bool is_read = read_world(&self, &document);
        offer->needs_copy = wh_offer_bars(offer, offer->world_url);
        if (offer->needs_copy) {
            wh_warning(wh_world_diag(self.world->core), WH_NOWHERE,
                       "the whole world is left out: only those with a copy of it can join");
        } else if (is_read) {
            list(&self, offer->world_url, &text, gzipped);
            gather(&self, include);
        }
        good = offer->needs_copy || (offer->manifest.entries.count > 0 && !self.needs.failed) ||
               wh_fail(reason, "%s", wh_world_diag(self.world->core)->error);
    }
    wh_buffer_free(&text);
    wh_document_free(&document);
    end_gathering(&self);
    return good;
}

static void take_late_file(gathering *self, const char *url)
{
    const wh_manifest *manifest = &self->offer->manifest;
    wh_reason reason;
    if (!wh_root_allows(self->offer->root, url, &reason) && is_new(self, url)) {
        /* What the world names as it is written has had its warning. */
        for (size_t i = 0; i < manifest->entries.count; i++)
            if (!manifest->entries.items[i].content &&
                wh_slice_ends_like(wh_slice_of(manifest->entries.items[i].name), wh_path_name(url)))
                return;
        wh_warning(self->needs.diag, WH_NOWHERE, "a file that the world has loaded is left out: %s",
                   reason.text);
        leave_out(self, wh_path_name(url));
        return;
    }
    wh_needed_file *file = wh_needs_take_path(&self->needs, url, false, &reason);
    if (file && file->kind >= WH_URL_OF_PICTURE)
        list(self, url, &file->bytes, file->gzipped);
    is_new(self, url);
}

/* An empty world at the real one's URL stands in for it. */
static bool begin_late_gathering(gathering *self)
{
    const wh_offer *offer = self->offer;
    wh_document document = {0};
    wh_reason reason;
    bool begun = create_world(self, offer->root, offer->world_url, &reason) &&
                 wh_document_from_memory(wh_world_limits(self->world->core),
                                         wh_slice_of("#VRML V2.0 utf8\n"), offer->world_url,
                                         &document, &reason) == WHIRL_OK &&
                 read_world(self, &document);
    wh_document_free(&document);
    return begun;
}

void wh_offer_follow(wh_offer *offer, const wh_world *world)
{
    const wh_loader *loader = wh_world_loader(world);
    gathering self = {.offer = offer};
    size_t index = offer->files_seen;
    for (const char *url; (url = wh_loader_file(loader, index)); index++) {
        if (wh_map_get(&offer->considered, wh_slice_of(url)))
            continue;
        if (!self.world && !begin_late_gathering(&self))
            break;
        take_late_file(&self, url);
    }
    offer->files_seen = index;
    if (self.world)
        end_gathering(&self);
}

void wh_offer_free(wh_offer *offer)
{
    wh_manifest_free(&offer->manifest);
    wh_map_free(&offer->considered);
    wh_map_free(&offer->verdicts);
    free(offer->root);
    free(offer->world_url);
    free(offer->world_name);
    *offer = (wh_offer){0};
}
