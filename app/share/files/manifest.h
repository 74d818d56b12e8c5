/* manifest.h - the files of a shared world: their names, sizes and hashes, and their content.
 *
 * A name is a path from the root that begins with a slash, or the URL of a download. It is only
 * ever a key of this list. The first file is the world. The list only grows. */
#ifndef WH_SHARE_FILES_MANIFEST_H
#define WH_SHARE_FILES_MANIFEST_H

#include "base/map.h"
#include "share/net/wire.h"

enum {
    WH_HASH_BYTES = 32,
    WH_BLOCK_BYTES = 1320, /* so that a block is one datagram */
    WH_MOST_FILES = 100000,
    WH_LONGEST_FILE_NAME = 4096
};

typedef struct {
    uint8_t bytes[WH_HASH_BYTES];
} wh_hash;

/* Files that are the same have one. */
typedef struct {
    wh_hash hash;
    uint32_t size, index; /* in `by_hash` */
    bool is_whole;
    wh_buffer bytes;
    /* While it is being downloaded. */
    bool *has_block;
    uint32_t blocks_missing;
} wh_content;

typedef struct {
    char *name;
    wh_content *content; /* NULL if the file is left out */
} wh_manifest_entry;

/* A zeroed one is empty. */
typedef struct {
    WH_LIST(wh_manifest_entry) entries;
    wh_map by_name; /* the index of each entry that has content */
    wh_map by_hash; /* of every content, which it owns */
    uint64_t size;  /* of them all */
    bool may_grow;  /* on a joiner: its world runs, so a new file may not be listed yet */
} wh_manifest;

/* BLAKE2b. */
wh_hash wh_hash_of(wh_slice bytes);

static inline wh_content *wh_content_at(const wh_manifest *manifest, size_t index)
{
    return manifest->by_hash.entries.items[index].value;
}

static inline uint32_t wh_block_count(const wh_content *content)
{
    return (uint32_t)(((uint64_t)content->size + WH_BLOCK_BYTES - 1) / WH_BLOCK_BYTES);
}

static inline size_t wh_block_size(const wh_content *content, uint32_t block)
{
    return wh_min_size(content->size - (size_t)block * WH_BLOCK_BYTES, WH_BLOCK_BYTES);
}

/* The content with that hash, which is made, with no bytes, if it is new. NULL if memory ran out.
 */
wh_content *wh_manifest_content(wh_manifest *manifest, wh_hash hash, uint32_t size);
WH_MUST_CHECK bool wh_manifest_add(wh_manifest *manifest, wh_slice name, wh_content *content);
void wh_manifest_free(wh_manifest *manifest);

/* Each is for the entries from `first` on. Reading those that are there already changes nothing. */
void wh_put_manifest(wh_buffer *out, const wh_manifest *manifest, size_t first);
void wh_get_manifest(wh_wire *wire, wh_manifest *manifest);

#endif
