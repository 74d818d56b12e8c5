/* lookup.c - see lookup.h. */
#include "share/files/lookup.h"

#include "io/supplier.h"
#include "io/url.h"
#include "platform/memory.h"

typedef struct {
    const wh_manifest *manifest;
    wh_slice site; /* without its last slash */
    const wh_fetch_request *request;
    bool mended, failed;
} search;

static const wh_manifest_entry *find_spelt(search *self, wh_slice name)
{
    const wh_manifest_entry *recased = NULL, *entries = self->manifest->entries.items;
    size_t index;
    if (!entries)
        return NULL;
    if (wh_map_get_index(&self->manifest->by_name, name, &index))
        return &entries[index];
    for (size_t i = 0; i < self->manifest->entries.count && !recased; i++)
        if (entries[i].content && wh_slice_like(name, entries[i].name))
            recased = &entries[i];
    self->mended |= recased != NULL;
    return recased;
}

/* With or without its escapes and its query. */
static const wh_manifest_entry *find_named(search *self, const char *name)
{
    const wh_manifest_entry *found = NULL;
    wh_buffer plain = {0};
    for (int cuts = 0; cuts <= (strchr(name, '?') != NULL) && !found; cuts++) {
        wh_slice written = {name, cuts ? strcspn(name, "?") : strlen(name)};
        wh_buffer_clear(&plain);
        wh_url_unescape(&plain, written, false);
        found = find_spelt(self, wh_buffer_slice(&plain));
        if (!found && plain.length != written.length)
            found = find_spelt(self, written);
    }
    self->failed |= plain.failed;
    wh_buffer_free(&plain);
    return found;
}

static const wh_manifest_entry *find_from(search *self, const char *base, const char *url)
{
    wh_buffer resolved = {0};
    wh_url_resolve(&resolved, base, url);
    const char *name = wh_buffer_text(&resolved);
    if (strncmp(name, self->site.chars, self->site.length + 1) == 0)
        name += self->site.length;
    const wh_manifest_entry *found = find_named(self, name);
    self->failed |= resolved.failed;
    wh_buffer_free(&resolved);
    return found;
}

/* The file beside `base` whose name ends most like the URL; never `base` itself. */
static const wh_manifest_entry *find_near(search *self, const char *base, const char *url)
{
    const wh_manifest_entry *found = NULL, *own = find_from(self, NULL, base);
    wh_buffer way = {0};
    for (const char *tail = wh_url_path(url).chars; *tail && !found; tail += strcspn(tail, "/\\")) {
        tail += strspn(tail, "/\\");
        wh_buffer_clear(&way);
        wh_buffer_printf(&way, "./%s", tail);
        found = find_from(self, base, wh_buffer_text(&way));
        found = found == own ? NULL : found;
    }
    self->failed |= way.failed;
    wh_buffer_free(&way);
    return found;
}

static const wh_manifest_entry *find(search *self, const char *url)
{
    const wh_fetch_request *request = self->request;
    if (request->look != WH_SEARCH_NEARBY) {
        const wh_manifest_entry *found = find_from(self, request->base, url);
        /* Where the root lies on the host's disk is not known here. */
        if (!found && wh_url_is_local(url) && wh_url_is_absolute(url))
            found = find_near(self, self->site.chars, url);
        if (found || request->look == WH_SEARCH_IN_PLACE)
            return found;
    }
    /* A file of the same name is no stand-in for one that the host has and may not send. */
    for (size_t i = 0; i < self->manifest->entries.count; i++)
        if (!self->manifest->entries.items[i].content &&
            strcmp(self->manifest->entries.items[i].name, url) == 0)
            return NULL;
    self->mended = true;
    const wh_manifest_entry *found = find_near(self, request->base, url);
    return found || !request->origin ? found : find_near(self, request->origin, url);
}

static whirl_status give(const search *self, const wh_manifest_entry *entry, const char *fragment,
                         wh_document *document, wh_reason *reason)
{
    wh_buffer url = {0}, unescaped = {0};
    if (wh_url_is_http(entry->name) && entry != self->manifest->entries.items) {
        wh_buffer_add_text(&url, entry->name);
    } else {
        wh_buffer_add(&url, self->site.chars, self->site.length + 1);
        wh_url_escape(&url, entry->name + (*entry->name == '/'));
    }
    if (fragment)
        wh_url_unescape(&unescaped, wh_slice_of(fragment), false);
    *document =
        (wh_document){.url = url.chars, .fragment = unescaped.chars, .mended = self->mended};
    if (wh_buffer_reserve(&document->bytes, entry->content->size))
        wh_prefault(document->bytes.chars, entry->content->size);
    wh_buffer_add(&document->bytes, wh_buffer_text(&entry->content->bytes), entry->content->size);
    if (!url.failed && !unescaped.failed)
        return WHIRL_OK;
    wh_fail(reason, "out of memory");
    return WHIRL_ERROR_MEMORY;
}

/* It reaches what a world from a web server at the host's address would. */
static whirl_status download(const search *self, const wh_fetch_rules *rules, wh_document *document,
                             wh_reason *reason)
{
    char origin[320];
    wh_slice address = wh_url_host(self->site.chars);
    snprintf(origin, sizeof origin, "http://%.*s/", (int)address.length, address.chars);
    wh_fetch_request request = *self->request;
    request.origin = origin;
    request.origin_is_private = false;
    request.look = WH_SEARCH_IN_PLACE;
    wh_fetch_rules plain = *rules;
    plain.host = NULL;
    return wh_fetch(&plain, &request, document, reason);
}

whirl_status wh_manifest_fetch(const wh_manifest *manifest, const char *site,
                               const wh_fetch_rules *rules, const wh_fetch_request *request,
                               wh_document *document, wh_reason *reason)
{
    search self = {manifest, {site, strlen(site) - 1}, request, false, false};
    if (!request->base)
        return give(&self, manifest->entries.items, NULL, document, reason);
    wh_slice written = wh_slice_trim(wh_slice_of(request->url));
    char *url = strndup(written.chars, written.length), *mark = url ? strrchr(url, '#') : NULL;
    if (mark)
        *mark = '\0';
    const wh_manifest_entry *found = url ? find(&self, url) : NULL;
    /* It may be part of a name: exporters write "Material #3.png". */
    if (mark && !found) {
        *mark = '#';
        mark = NULL;
        found = find(&self, url);
    }
    whirl_status status = WHIRL_ERROR_NOT_FOUND;
    if (!url || self.failed) {
        wh_fail(reason, "out of memory");
        status = WHIRL_ERROR_MEMORY;
    } else if (found && found->content->is_whole) {
        status = give(&self, found, mark ? mark + 1 : NULL, document, reason);
    } else if (found || !wh_url_is_http(url) || request->look == WH_SEARCH_NEARBY) {
        wh_fail(reason, found || manifest->may_grow ? WH_STILL_COMING : "the host has not sent it");
    } else if (!rules->allow_network) {
        wh_fail(reason, "a host's world may use the network only with --allow-network");
    } else {
        status = download(&self, rules, document, reason);
    }
    free(url);
    return status;
}
