/* upload.h - the blocks that one joiner has asked for, and that the host has yet to send. */
#ifndef WH_SHARE_FILES_UPLOAD_H
#define WH_SHARE_FILES_UPLOAD_H

#include "share/files/manifest.h"
#include "share/net/rate_limit.h"

/* That a joiner may have asked for and not got. */
enum { WH_MOST_BLOCKS_UNDER_WAY = 4096 };

typedef struct {
    uint32_t content; /* its place in the manifest's `by_hash` */
    uint32_t block, count, number;
} wh_block_run;

/* A zeroed one is idle. */
typedef struct {
    WH_LIST(wh_block_run) runs;
    size_t next;     /* of those */
    uint32_t blocks; /* that wait */
    uint32_t number; /* that the next request must reach, or be a repeat */
    uint32_t pace;   /* blocks a second */
    wh_rate_limit rate;
} wh_upload;

/* Reads a WH_WANT. What is not in the manifest, or is more than may wait, is ignored. */
void wh_upload_take(wh_upload *upload, const wh_manifest *manifest, wh_wire *wire);
/* Whether a block waits, and its joiner's pace lets it go now. It then counts as sent. */
bool wh_upload_is_due(wh_upload *upload, double wall);
/* Appends what follows the kind of a WH_FILE_BLOCK. Some block must wait. */
void wh_upload_put_block(wh_upload *upload, const wh_manifest *manifest, wh_buffer *out);
void wh_upload_free(wh_upload *upload);

#endif
