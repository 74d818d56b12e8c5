/* download.h - a joiner's side of the files: reads the manifest, and asks for what its cache lacks.
 *
 * Blocks are unreliable messages, so they hold up nothing else; those that are lost are asked for
 * again in a later pass. It has no socket and no clock, and trusts nothing that it reads. */
#ifndef WH_SHARE_FILES_DOWNLOAD_H
#define WH_SHARE_FILES_DOWNLOAD_H

#include "base/limit.h"
#include "share/files/congestion.h"
#include "share/files/manifest.h"
#include "share/protocol.h"

/* Set `limits`; the rest starts as zero. */
typedef struct {
    wh_limits limits;
    wh_manifest manifest;
    wh_indices withheld; /* as in wh_node_ids */
    size_t entries_told; /* whose being left out the user knows of */
    size_t contents_sought, contents_missing;
    uint64_t bytes_wanted, bytes_received; /* from the host, and not from the cache */
    uint32_t next_content, next_block;     /* of this pass */
    wh_congestion congestion;
    double asked_at;
    wh_buffer repeat; /* the last request, until it has been sent again */
    bool cache_is_unusable;
    wh_reason failure; /* empty until it has failed for good */
} wh_download;

/* On each new connection. */
void wh_download_ask(wh_download *download, const wh_share_callbacks *callbacks);
/* Reads what follows the kind of a WH_MANIFEST or a WH_FILE_BLOCK. */
void wh_download_take(wh_download *download, wh_message kind, wh_wire *wire,
                      const wh_share_callbacks *callbacks, double wall);
/* Asks for more blocks, if it is time. */
void wh_download_step(wh_download *download, const wh_share_callbacks *callbacks, double wall);
void wh_download_free(wh_download *download);

static inline bool wh_download_is_done(const wh_download *download)
{
    return download->manifest.entries.count > 0 && download->contents_missing == 0 &&
           !download->failure.text[0];
}

#endif
