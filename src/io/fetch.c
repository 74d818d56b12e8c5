/* fetch.c - gets the bytes behind a path or URL, under the rules on what a world may read. */
#include "io/fetch.h"

#include <errno.h>
#include <zlib.h>

#include "io/address.h"
#include "io/asset_root.h"
#include "io/find_file.h"
#include "io/gzip.h"
#include "io/http.h"
#include "io/supplier.h"
#include "io/url.h"
#include "platform/file.h"
#include "platform/memory.h"

enum { STREAM_FROM = 4 << 20, HEAD = 256 << 10 };

typedef struct {
    const wh_fetch_rules *rules;
    const wh_fetch_request *request;
    wh_document *document;
    wh_reason *reason;
} fetcher;

static whirl_status no_memory(wh_reason *reason)
{
    wh_fail(reason, "out of memory");
    return WHIRL_ERROR_MEMORY;
}

static whirl_status too_large(const wh_limits *limits, wh_reason *reason)
{
    wh_limit_passed(limits, WHIRL_LIMIT_BYTES, reason);
    return WHIRL_ERROR_LIMIT;
}

static whirl_status failure(whirl_status status, wh_reason *reason, const char *text)
{
    wh_fail(reason, "%s", text);
    return status;
}

static whirl_status system_failure(wh_reason *reason)
{
    if (errno == ENOMEM)
        return no_memory(reason);
    return failure(WHIRL_ERROR_READ, reason, strerror(errno));
}

whirl_status whirl_reply_write(whirl_reply *reply, const void *bytes, size_t size)
{
    reply->too_large |= size > reply->most - reply->bytes->length;
    if (reply->too_large)
        return WHIRL_ERROR_LIMIT;
    if (size > 0)
        wh_buffer_add(reply->bytes, bytes, size);
    return reply->bytes->failed ? WHIRL_ERROR_MEMORY : WHIRL_OK;
}

void wh_document_free(wh_document *document)
{
    free(document->url);
    free(document->fragment);
    wh_buffer_free(&document->bytes);
    if (document->rest)
        fclose(document->rest);
    *document = (wh_document){0};
}

size_t wh_document_size(const wh_document *document)
{
    size_t in_file = document->rest ? (size_t)wh_stream_size(document->rest) : 0;
    return wh_max_size(document->bytes.length, in_file);
}

uint64_t wh_document_fingerprint(wh_document *document)
{
    if (document->fingerprint == 0) {
        wh_slice bytes = wh_buffer_slice(&document->bytes);
        uint64_t checksum = crc32_z(0, (const Bytef *)bytes.chars, bytes.length);
        uint64_t written = document->rest ? wh_file_stamp(document->url) : 0;
        document->fingerprint =
            (((uint64_t)wh_document_size(document) + 1) << 32 | checksum) ^ written;
    }
    return document->fingerprint;
}

static whirl_status name_document(wh_document *document, const char *url, wh_reason *reason)
{
    free(document->url);
    document->url = strdup(url);
    return document->url ? WHIRL_OK : no_memory(reason);
}

/* Ends every way of getting a document. */
static whirl_status finish(whirl_status status, const wh_limits *limits, wh_document *document,
                           wh_reason *reason)
{
    if (status == WHIRL_OK && document->bytes.failed)
        status = no_memory(reason);
    if (status == WHIRL_OK && document->bytes.length > limits->of[WHIRL_LIMIT_BYTES])
        status = too_large(limits, reason);
    document->gzipped = wh_is_gzip(wh_buffer_slice(&document->bytes));
    if (status == WHIRL_OK)
        status = wh_gunzip(&document->bytes, limits, &document->damaged, reason);
    if (status != WHIRL_OK)
        wh_document_free(document);
    return status;
}

whirl_status wh_document_from_memory(const wh_limits *limits, wh_slice bytes, const char *url,
                                     wh_document *document, wh_reason *reason)
{
    *document = (wh_document){0};
    if (bytes.length > limits->of[WHIRL_LIMIT_BYTES])
        return too_large(limits, reason);
    if (bytes.length > 0)
        wh_buffer_add(&document->bytes, bytes.chars, bytes.length);
    return finish(name_document(document, url ? url : "", reason), limits, document, reason);
}

static whirl_status read_some(wh_document *document, size_t size, wh_reason *reason)
{
    char *room = wh_buffer_reserve(&document->bytes, size);
    if (!room)
        return no_memory(reason);
    if (document->bytes.length == 0)
        wh_prefault(room, size);
    wh_buffer_commit(&document->bytes, fread(room, 1, size, document->rest));
    return ferror(document->rest) ? system_failure(reason) : WHIRL_OK;
}

whirl_status wh_document_read_rest(const wh_limits *limits, wh_document *document,
                                   wh_reason *reason)
{
    whirl_status status = WHIRL_OK;
    if (!document->rest)
        return status;
    while (status == WHIRL_OK && !feof(document->rest)) {
        status = read_some(document, HEAD, reason);
        if (document->bytes.length > limits->of[WHIRL_LIMIT_BYTES])
            status = too_large(limits, reason);
    }
    fclose(document->rest);
    document->rest = NULL;
    return status;
}

/* Opening a device can act on it, so a file's kind is checked before; and after, since it may have
 * been swapped in between. */
static whirl_status open_file(const fetcher *self, const char *path)
{
    bool any_kind = !self->request->base;
    wh_file_kind kind = wh_file_kind_of(path);
    if (kind == WH_FILE_ABSENT)
        return system_failure(self->reason);
    if (kind == WH_FILE_FOLDER)
        return failure(WHIRL_ERROR_READ, self->reason, "it is a folder");
    if (any_kind || kind == WH_FILE_REGULAR) {
        self->document->rest = wh_open_to_read(path, any_kind);
        if (!self->document->rest)
            return system_failure(self->reason);
        if (any_kind || wh_stream_kind(self->document->rest) == WH_FILE_REGULAR)
            return WHIRL_OK;
    }
    return failure(WHIRL_ERROR_READ, self->reason, "it is not a regular file");
}

/* The root binds what a world names, and not what the user does. */
static whirl_status open_if_allowed(const fetcher *self, const char *path)
{
    if (!self->rules->root || !self->request->base)
        return open_file(self, path);
    char *real = wh_path_under_root(self->rules->root, path, self->reason);
    if (!real)
        return errno == ENOMEM ? no_memory(self->reason) : WHIRL_ERROR_READ;
    whirl_status status = open_file(self, real);
    free(real);
    return status;
}

static whirl_status read_file(const fetcher *self, const char *path)
{
    const wh_limits *limits = &self->rules->limits;
    wh_document *document = self->document;
    whirl_status status = open_if_allowed(self, path);
    if (status != WHIRL_OK)
        return status;
    size_t size = (size_t)wh_stream_size(document->rest);
    if (size > limits->of[WHIRL_LIMIT_BYTES])
        return too_large(limits, self->reason);
    document->on_disk = self->request->base != NULL; /* only the user may name a pipe */
    bool streams = self->request->may_stream && size > STREAM_FROM;
    status = name_document(document, path, self->reason);
    if (status == WHIRL_OK)
        status = read_some(document, streams ? HEAD : size + 1, self->reason);
    if (status != WHIRL_OK || (streams && !wh_is_gzip(wh_buffer_slice(&document->bytes))))
        return status;
    return wh_document_read_rest(limits, document, self->reason);
}

static bool is_remote(const char *url)
{
    return url && wh_url_is_remote(url);
}

static bool may_read_files(const wh_fetch_request *request)
{
    return !request->base || (!is_remote(request->base) && !is_remote(request->origin));
}

static whirl_status download(const fetcher *self, const char *url)
{
    const wh_fetch_request *request = self->request;
    bool remote_world = request->origin && wh_url_is_http(request->origin);
    if (request->base && !remote_world && !self->rules->allow_network)
        return failure(WHIRL_ERROR_NOT_FOUND, self->reason,
                       "a local world may use the network only with --allow-network");
    wh_http_request get = {
        .url = url,
        .limits = &self->rules->limits,
        .public_only = request->base && remote_world && !request->origin_is_private &&
                       !wh_host_is_private(wh_url_host(request->origin)),
        .cancelled = request->cancelled,
        .connections = self->rules->connections,
    };
    return wh_http_get(&get, self->document, self->reason);
}

static whirl_status read_in_place(const fetcher *self, const char *path)
{
    if (!may_read_files(self->request))
        return failure(WHIRL_ERROR_NOT_FOUND, self->reason,
                       "a remote world may not read local files");
    wh_buffer found = {0};
    whirl_status status;
    if (wh_find_in_place(path, &found, &self->document->mended))
        status = read_file(self, found.chars);
    else if (found.failed)
        status = no_memory(self->reason);
    else
        status = failure(WHIRL_ERROR_NOT_FOUND, self->reason, "no such file");
    wh_buffer_free(&found);
    return status;
}

/* Gets a resolved URL from the host, the network or the disk. */
static whirl_status get(const fetcher *self, const char *url, bool local)
{
    const wh_fetch_rules *rules = self->rules;
    whirl_reply reply = {&self->document->bytes, rules->limits.of[WHIRL_LIMIT_BYTES], false};
    whirl_fetch_result result = WHIRL_FETCH_DEFAULT;
    if (rules->host && (!local || may_read_files(self->request)))
        result = rules->host(rules->user, url, &reply);
    if (reply.too_large)
        return too_large(&rules->limits, self->reason);
    if (result == WHIRL_FETCH_DONE)
        return name_document(self->document, url, self->reason);
    wh_buffer_free(&self->document->bytes);
    if (result != WHIRL_FETCH_DEFAULT)
        return failure(WHIRL_ERROR_READ, self->reason, "the host program could not supply it");
    if (local)
        return read_in_place(self, url);
    if (wh_url_is_http(url))
        return download(self, url);
    wh_fail(self->reason, "%.*s: URLs are not supported", WH_SLICE_ARGS(wh_url_scheme(url)));
    return WHIRL_ERROR_NOT_FOUND;
}

static whirl_status get_in_place(const fetcher *self, const char *url)
{
    const char *base = self->request->base;
    /* What the user names is a path as it stands, whatever odd characters are in it. */
    if (!base && !wh_url_is_remote(url) && wh_file_exists(url))
        return get(self, url, true);
    wh_buffer resolved = {0};
    wh_url_resolve(&resolved, base, url);
    const char *text = wh_buffer_text(&resolved);
    bool local = wh_url_is_local(url) && !wh_url_is_remote(text);
    whirl_status status = resolved.failed ? no_memory(self->reason) : get(self, text, local);
    self->document->mended |= status == WHIRL_OK && strchr(url, '\\');
    wh_buffer_free(&resolved);
    return status;
}

/* A remote world that names a file on its author's disk has most likely been uploaded with it. */
static whirl_status get_beside_remote(const fetcher *self, const char *url)
{
    const char *name = wh_url_path(url).chars;
    if (!wh_url_is_local(url) || name == url || !is_remote(self->request->base))
        return WHIRL_ERROR_NOT_FOUND;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return *name ? get_in_place(self, name) : WHIRL_ERROR_NOT_FOUND;
}

static whirl_status get_nearby(const fetcher *self, const char *url)
{
    const char *base = self->request->base, *origin = self->request->origin;
    if (!may_read_files(self->request))
        return get_beside_remote(self, url);
    wh_buffer found = {0};
    whirl_status status = WHIRL_ERROR_NOT_FOUND;
    if (wh_find_near(base, url, &found) ||
        (origin && strcmp(origin, base) != 0 && wh_find_near(origin, url, &found)))
        status = get(self, found.chars, true);
    else if (found.failed)
        status = no_memory(self->reason);
    wh_buffer_free(&found);
    return status;
}

static whirl_status get_anywhere(const fetcher *self, const char *url)
{
    wh_search look = self->request->look;
    whirl_status status = look == WH_SEARCH_NEARBY
                              ? failure(WHIRL_ERROR_NOT_FOUND, self->reason, "no such file")
                              : get_in_place(self, url);
    if (status != WHIRL_ERROR_NOT_FOUND || look == WH_SEARCH_IN_PLACE || !self->request->base)
        return status;
    wh_document_free(self->document);
    status = get_nearby(self, url);
    self->document->mended = true;
    return status;
}

static whirl_status set_fragment(const fetcher *self, const char *escaped)
{
    wh_buffer fragment = {0};
    wh_url_unescape(&fragment, wh_slice_of(escaped), false);
    self->document->fragment = fragment.chars;
    return fragment.failed ? no_memory(self->reason) : WHIRL_OK;
}

static whirl_status get_without_fragment(const fetcher *self, const char *url, const char *mark)
{
    char *bare = strndup(url, (size_t)(mark - url));
    whirl_status status = bare ? get_anywhere(self, bare) : no_memory(self->reason);
    free(bare);
    return status == WHIRL_OK ? set_fragment(self, mark + 1) : status;
}

/* In a path, '#' may also be part of a name: exporters write "Material #3.png". */
static whirl_status get_with_fragment(const fetcher *self, const char *url)
{
    bool remote = wh_url_is_remote(url) || is_remote(self->request->base);
    const char *mark = remote ? strchr(url, '#') : strrchr(url, '#');
    if (!mark || (!remote && !self->request->base && wh_file_exists(url)))
        return get_anywhere(self, url);
    whirl_status status = get_without_fragment(self, url, mark);
    if (status != WHIRL_ERROR_NOT_FOUND || remote)
        return status;
    wh_document_free(self->document);
    return get_anywhere(self, url);
}

static whirl_status get_embedded(const fetcher *self, char *url)
{
    /* Plain content may hold a '#' of its own, as VRML's header does. */
    const char *comma = strchr(url, ',');
    bool base64 = comma && wh_slice_ends_like((wh_slice){url, (size_t)(comma - url)}, ";base64");
    const char *mark = base64 ? strchr(comma, '#') : NULL;
    if (mark && set_fragment(self, mark + 1) != WHIRL_OK)
        return WHIRL_ERROR_MEMORY;
    if (base64)
        url[(size_t)(comma - url) + strcspn(comma, "?#")] = '\0';
    if (!wh_url_decode_data(&self->document->bytes, url))
        return failure(WHIRL_ERROR_READ, self->reason, "the data: URL is malformed");
    wh_buffer name = {0};
    /* The checksum tells the embedded files of one world apart. */
    wh_buffer_printf(&name, "%s" WH_EMBEDDED_MARK "%08lx",
                     self->request->base ? self->request->base : "",
                     crc32_z(0, (const Bytef *)url, strlen(url)));
    self->document->url = name.chars;
    self->document->embedded = true;
    return name.failed ? no_memory(self->reason) : WHIRL_OK;
}

whirl_fetch_result wh_ask_supplier(void *supplier, const char *url, whirl_reply *reply)
{
    (void)supplier, (void)url, (void)reply;
    return WHIRL_FETCH_FAILED;
}

whirl_status wh_fetch(const wh_fetch_rules *rules, const wh_fetch_request *request,
                      wh_document *document, wh_reason *reason)
{
    *document = (wh_document){0};
    fetcher self = {rules, request, document, reason};
    wh_slice written = wh_slice_of(request->url);
    if (request->base)
        written = wh_slice_trim(written);
    char *url = strndup(written.chars, written.length);
    if (!url)
        return no_memory(reason);
    wh_supplier *supplier = rules->host == wh_ask_supplier ? rules->user : NULL;
    whirl_status status = wh_slice_like(wh_url_scheme(url), "data") ? get_embedded(&self, url)
                          : supplier ? supplier->fetch(supplier, rules, request, document, reason)
                                     : get_with_fragment(&self, url);
    free(url);
    return finish(status, &rules->limits, document, reason);
}
