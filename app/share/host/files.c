/* files.c - a host serves the files of its manifest, and no others. */
#include "share/host/private.h"

enum { BLOCKS_IN_A_ROUND = 128 }; /* to all joiners together, so that no frame waits long */

static bool withholds(void *user, const wh_node *node)
{
    return wh_offer_withholds(((wh_host *)user)->offer, node);
}

void wh_host_offer(wh_host *host, wh_offer *offer)
{
    host->offer = offer;
    host->node_ids.withholds = withholds;
}

static void send_manifest(wh_host *host, unsigned peer)
{
    const wh_manifest *manifest = &host->offer->manifest;
    const wh_indices *withheld = &host->node_ids.withheld;
    wh_buffer *out = wh_host_begin(host, WH_MANIFEST);
    wh_put_count(out, withheld->count);
    for (size_t i = 0; i < withheld->count; i++)
        wh_put_count(out, withheld->items[i]);
    wh_put_manifest(out, manifest, host->downloaders[peer].entries_sent);
    host->downloaders[peer].entries_sent = manifest->entries.count;
    wh_host_send(host, peer, true);
}

void wh_host_take_file_request(wh_host *host, unsigned peer, wh_message kind, wh_wire *wire)
{
    wh_downloader *downloader = &host->downloaders[peer];
    if (!host->offer && kind == WH_LIST_FILES) {
        wh_host_refuse(host, peer, "it sends no files; join with your own copy");
    } else if (kind == WH_LIST_FILES && host->offer->needs_copy) {
        wh_host_refuse(host, peer,
                       "a file of the model lies outside the host's --root; have that widened, or "
                       "join with your own copy");
    } else if (kind == WH_LIST_FILES && !downloader->is_listed) {
        downloader->is_listed = true;
        downloader->entries_sent =
            wh_min_size(wh_get_count(wire), host->offer->manifest.entries.count);
        send_manifest(host, peer);
    } else if (kind == WH_WANT && host->offer && downloader->is_listed) {
        wh_upload_take(&downloader->upload, &host->offer->manifest, wire);
    }
}

void wh_host_list_new_files(wh_host *host)
{
    if (!host->offer || host->offer->needs_copy)
        return;
    wh_offer_follow(host->offer, host->world->core);
    for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
        if (host->downloaders[peer].is_listed &&
            host->downloaders[peer].entries_sent < host->offer->manifest.entries.count)
            send_manifest(host, peer);
}

double wh_host_send_blocks(wh_host *host, double wall)
{
    const double pause = 0.001;
    bool has_sent = false;
    unsigned waiting = 0;
    for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
        waiting += host->downloaders[peer].upload.blocks > 0;
    for (unsigned peer = 0; waiting > 0 && peer < WH_MOST_PEERS; peer++) {
        wh_upload *upload = &host->downloaders[peer].upload;
        for (unsigned sent = 0;
             sent < BLOCKS_IN_A_ROUND / waiting && wh_upload_is_due(upload, wall); sent++) {
            wh_upload_put_block(upload, &host->offer->manifest, wh_host_begin(host, WH_FILE_BLOCK));
            wh_host_send(host, peer, false);
            has_sent = true;
        }
    }
    return has_sent ? 0 : waiting > 0 ? pause : INFINITY;
}
