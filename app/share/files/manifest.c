/* manifest.c - see manifest.h. */
#include "share/files/manifest.h"

#include <sodium.h>

wh_hash wh_hash_of(wh_slice bytes)
{
    wh_hash hash;
    crypto_generichash(hash.bytes, WH_HASH_BYTES, (const uint8_t *)bytes.chars, bytes.length, NULL,
                       0);
    return hash;
}

wh_content *wh_manifest_content(wh_manifest *manifest, wh_hash hash, uint32_t size)
{
    wh_content *content = wh_map_get(&manifest->by_hash, WH_KEY(hash));
    if (content)
        return content;
    content = malloc(sizeof *content);
    if (!content || !wh_map_set(&manifest->by_hash, WH_KEY(hash), content)) {
        free(content);
        return NULL;
    }
    *content = (wh_content){
        .hash = hash, .size = size, .index = (uint32_t)manifest->by_hash.entries.count - 1};
    manifest->size += size;
    return content;
}

bool wh_manifest_add(wh_manifest *manifest, wh_slice name, wh_content *content)
{
    char *copy = strndup(name.chars, name.length);
    size_t index = manifest->entries.count;
    if (copy && WH_PUSH(manifest->entries, (wh_manifest_entry){copy, content}))
        return !content || wh_map_set_index(&manifest->by_name, name, index);
    free(copy);
    return false;
}

void wh_manifest_free(wh_manifest *manifest)
{
    for (size_t i = 0; i < manifest->entries.count; i++)
        free(manifest->entries.items[i].name);
    for (size_t i = 0; i < manifest->by_hash.entries.count; i++) {
        wh_content *content = wh_content_at(manifest, i);
        free(content->has_block);
        wh_buffer_free(&content->bytes);
        free(content);
    }
    WH_LIST_FREE(manifest->entries);
    wh_map_free(&manifest->by_name);
    wh_map_free(&manifest->by_hash);
    *manifest = (wh_manifest){0};
}

void wh_put_manifest(wh_buffer *out, const wh_manifest *manifest, size_t first)
{
    wh_put_count(out, first);
    for (size_t i = first; i < manifest->entries.count; i++) {
        const wh_manifest_entry *entry = &manifest->entries.items[i];
        wh_put_text(out, entry->name);
        wh_put_byte(out, entry->content != NULL);
        if (entry->content) {
            wh_buffer_add(out, entry->content->hash.bytes, WH_HASH_BYTES);
            wh_put_count(out, entry->content->size);
        }
    }
}

void wh_get_manifest(wh_wire *wire, wh_manifest *manifest)
{
    size_t index = wh_get_count(wire);
    for (wh_require(wire, index <= manifest->entries.count); wh_has_more(wire); index++) {
        wh_slice name = wh_get_text(wire);
        bool is_sent = wh_get_flag(wire);
        wh_hash hash;
        wh_get_bytes(wire, hash.bytes, is_sent ? WH_HASH_BYTES : 0);
        uint32_t size = is_sent ? wh_get_count(wire) : 0;
        if (!wh_require(wire, name.length <= WH_LONGEST_FILE_NAME && index < WH_MOST_FILES &&
                                  (is_sent || index > 0)) ||
            index < manifest->entries.count)
            continue;
        wh_content *content = is_sent ? wh_manifest_content(manifest, hash, size) : NULL;
        if (wh_require(wire, !is_sent || (content && content->size == size)))
            wh_require(wire, wh_manifest_add(manifest, name, content));
    }
    wh_require(wire, manifest->entries.count > 0);
}
