/* download.c - see download.h. */
#include "share/files/download.h"

#include "platform/memory.h"
#include "share/files/cache.h"
#include "share/plain_text.h"

/* Each request is sent twice, and both must stay within the host's limit on packets. */
static const double request_interval = 1.0 / 200;

static void send(wh_download *download, const wh_share_callbacks *callbacks, bool reliable,
                 const wh_buffer *message)
{
    if (message->failed)
        wh_fail(&download->failure, "out of memory");
    else
        callbacks->send(callbacks->user, 0, reliable, wh_buffer_slice(message));
}

void wh_download_ask(wh_download *download, const wh_share_callbacks *callbacks)
{
    wh_buffer message = {0};
    wh_put_byte(&message, WH_LIST_FILES);
    wh_put_count(&message, download->manifest.entries.count);
    send(download, callbacks, true, &message);
    wh_buffer_free(&message);
}

/* ---- Receiving ---- */

static void finish(wh_download *download, wh_content *content, const wh_share_callbacks *callbacks)
{
    wh_hash hash = wh_hash_of(wh_buffer_slice(&content->bytes));
    wh_reason reason;
    free(content->has_block);
    content->has_block = NULL;
    if (memcmp(hash.bytes, content->hash.bytes, WH_HASH_BYTES) != 0) {
        wh_fail(&download->failure, "a file that the host sent does not match its hash");
        return;
    }
    content->is_whole = true;
    if (!download->cache_is_unusable && !wh_cache_write(content, &reason)) {
        download->cache_is_unusable = true;
        wh_notify(callbacks, "warning: the host's files cannot be cached: %s", reason.text);
    }
    if (--download->contents_missing == 0)
        wh_cache_trim(WH_CACHE_BYTES);
}

static void seek(wh_download *download, wh_content *content, const wh_share_callbacks *callbacks)
{
    if (wh_cache_read(content))
        return;
    download->contents_missing++;
    download->bytes_wanted += content->size;
    content->blocks_missing = wh_block_count(content);
    content->has_block = calloc((size_t)content->blocks_missing + 1, sizeof(bool));
    if (!content->has_block || !wh_buffer_reserve(&content->bytes, content->size)) {
        wh_fail(&download->failure, "out of memory");
        return;
    }
    wh_prefault(content->bytes.chars, content->size);
    wh_buffer_commit(&content->bytes, content->size);
    if (content->size == 0)
        finish(download, content, callbacks);
}

static void take_withheld(wh_download *download, wh_wire *wire)
{
    bool is_first = download->manifest.entries.count == 0;
    uint32_t bounds = wh_get_count(wire), last = 0;
    for (wh_require(wire, bounds % 2 == 0); !wire->bad && bounds > 0; bounds--) {
        uint32_t id = wh_get_count(wire);
        wh_require(wire,
                   id > last && id <= INT32_MAX && (!is_first || WH_PUSH(download->withheld, id)));
        last = id;
    }
}

static void take_manifest(wh_download *download, wh_wire *wire, const wh_share_callbacks *callbacks)
{
    const wh_manifest *manifest = &download->manifest;
    wh_reason reason;
    take_withheld(download, wire);
    wh_get_manifest(wire, &download->manifest);
    if (wire->bad) {
        wh_fail(&download->failure, "the host sent a malformed list of files");
    } else if (manifest->size > download->limits.of[WHIRL_LIMIT_BYTES]) {
        wh_limit_passed(&download->limits, WHIRL_LIMIT_BYTES, &reason);
        wh_fail(&download->failure, "the host's files have %llu bytes: %s",
                (unsigned long long)manifest->size, reason.text);
    }
    while (!download->failure.text[0] && download->entries_told < manifest->entries.count) {
        const wh_manifest_entry *entry = &manifest->entries.items[download->entries_told++];
        if (!entry->content)
            wh_notify(callbacks,
                      "warning: the host has left out \"%.200s\": it is missing or damaged, "
                      "or the host needs a wider --root",
                      entry->name);
    }
    while (!download->failure.text[0] &&
           download->contents_sought < manifest->by_hash.entries.count)
        seek(download, wh_content_at(manifest, download->contents_sought++), callbacks);
}

static void take_block(wh_download *download, wh_wire *wire, const wh_share_callbacks *callbacks,
                       double wall)
{
    uint32_t number = wh_get_count(wire), index = wh_get_count(wire), block = wh_get_count(wire);
    if (!wh_require(wire, index < download->contents_sought))
        return;
    wh_content *content = wh_content_at(&download->manifest, index);
    if (!wh_require(wire, block < wh_block_count(content) &&
                              wire->rest.length == wh_block_size(content, block)))
        return;
    wh_congestion_hear(&download->congestion, number, wall);
    if (!content->has_block || content->has_block[block])
        return;
    memcpy(content->bytes.chars + (size_t)block * WH_BLOCK_BYTES, wire->rest.chars,
           wire->rest.length);
    content->has_block[block] = true;
    download->bytes_received += wire->rest.length;
    if (--content->blocks_missing == 0)
        finish(download, content, callbacks);
}

void wh_download_take(wh_download *download, wh_message kind, wh_wire *wire,
                      const wh_share_callbacks *callbacks, double wall)
{
    if (download->failure.text[0])
        return;
    if (kind == WH_MANIFEST)
        take_manifest(download, wire, callbacks);
    else
        take_block(download, wire, callbacks, wall);
}

/* ---- Asking ---- */

/* Appends the content's next missing blocks, up to `most`, and returns how many. */
static uint32_t put_runs(wh_download *download, const wh_content *content, uint32_t most,
                         wh_buffer *out)
{
    uint32_t *next = &download->next_block, end = wh_block_count(content), asked = 0;
    wh_buffer_add(out, content->hash.bytes, WH_HASH_BYTES);
    while (asked < most && *next < end && out->length < WH_MOTION_BYTES) {
        while (*next < end && content->has_block[*next])
            ++*next;
        uint32_t first = *next;
        for (; *next < end && asked < most && !content->has_block[*next]; ++*next)
            asked++;
        if (*next > first) {
            wh_put_count(out, *next - first);
            wh_put_count(out, first);
        }
    }
    wh_put_count(out, 0);
    return asked;
}

void wh_download_step(wh_download *download, const wh_share_callbacks *callbacks, double wall)
{
    wh_congestion *congestion = &download->congestion;
    /* The loss of a request would look like that of all its blocks. Its repeat waits for this call,
     * so as to be in another datagram. */
    if (download->repeat.length > 0) {
        send(download, callbacks, false, &download->repeat);
        wh_buffer_free(&download->repeat);
        return;
    }
    if (download->contents_missing == 0 || download->failure.text[0] ||
        wall < download->asked_at + request_interval)
        return;
    uint32_t room = wh_congestion_room(congestion, wall), asked = 0;
    if (download->next_content == download->contents_sought &&
        congestion->asked == congestion->answered)
        download->next_content = 0;
    wh_buffer message = {0};
    wh_put_byte(&message, WH_WANT);
    wh_put_count(&message, congestion->asked);
    wh_put_count(&message, wh_congestion_pace(congestion));
    while (asked < room && download->next_content < download->contents_sought &&
           message.length < WH_MOTION_BYTES) {
        const wh_content *content = wh_content_at(&download->manifest, download->next_content);
        if (content->has_block)
            asked += put_runs(download, content, room - asked, &message);
        if (!content->has_block || download->next_block == wh_block_count(content)) {
            download->next_content++;
            download->next_block = 0;
        }
    }
    if (asked > 0) {
        wh_congestion_ask(congestion, asked, download->asked_at = wall);
        send(download, callbacks, false, &message);
        download->repeat = message;
        return;
    }
    wh_buffer_free(&message);
}

void wh_download_free(wh_download *download)
{
    wh_manifest_free(&download->manifest);
    WH_LIST_FREE(download->withheld);
    wh_buffer_free(&download->repeat);
}
