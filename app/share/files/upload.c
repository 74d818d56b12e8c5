/* upload.c - see upload.h. */
#include "share/files/upload.h"

static void drop_sent_runs(wh_upload *upload)
{
    if (upload->next == 0)
        return;
    upload->runs.count -= upload->next;
    memmove(upload->runs.items, upload->runs.items + upload->next,
            upload->runs.count * sizeof(wh_block_run));
    upload->next = 0;
}

void wh_upload_take(wh_upload *upload, const wh_manifest *manifest, wh_wire *wire)
{
    uint32_t number = wh_get_count(wire), pace = wh_get_count(wire);
    if (wire->bad || number < upload->number)
        return;
    upload->pace = pace;
    drop_sent_runs(upload);
    while (wh_has_more(wire)) {
        wh_hash hash;
        wh_get_bytes(wire, hash.bytes, WH_HASH_BYTES);
        const wh_content *content = wh_map_get(&manifest->by_hash, WH_KEY(hash));
        if (!content)
            return;
        for (uint32_t count; (count = wh_get_count(wire)) > 0; upload->number = number += count) {
            wh_block_run run = {content->index, wh_get_count(wire), count, number};
            if (!wh_require(wire, (uint64_t)run.block + count <= wh_block_count(content) &&
                                      count <= WH_MOST_BLOCKS_UNDER_WAY - upload->blocks) ||
                !WH_PUSH(upload->runs, run))
                return;
            upload->blocks += count;
        }
    }
}

bool wh_upload_is_due(wh_upload *upload, double wall)
{
    const double least_burst = 16, burst_seconds = 0.004;
    return upload->blocks > 0 && wh_rate_allows(&upload->rate, upload->pace,
                                                least_burst + upload->pace * burst_seconds, wall);
}

void wh_upload_put_block(wh_upload *upload, const wh_manifest *manifest, wh_buffer *out)
{
    wh_block_run *run = &upload->runs.items[upload->next];
    const wh_content *content = wh_content_at(manifest, run->content);
    wh_put_count(out, run->number++);
    wh_put_count(out, run->content);
    wh_put_count(out, run->block);
    wh_buffer_add(out, content->bytes.chars + (size_t)run->block * WH_BLOCK_BYTES,
                  wh_block_size(content, run->block));
    run->block++;
    upload->blocks--;
    upload->next += --run->count == 0;
}

void wh_upload_free(wh_upload *upload)
{
    WH_LIST_FREE(upload->runs);
    *upload = (wh_upload){0};
}
