/* lookup.h - gives a joiner's world its files from the manifest, and from nowhere on this machine.
 *
 * The files lie at whirl://ADDRESS/NAME, so the world is a remote one. Paths are mended as they are
 * on a disk. */
#ifndef WH_SHARE_FILES_LOOKUP_H
#define WH_SHARE_FILES_LOOKUP_H

#include "io/fetch.h"
#include "share/files/manifest.h"

/* As a wh_supplier's `fetch`. `site` is whirl://ADDRESS/, and what the user names is the world. */
whirl_status wh_manifest_fetch(const wh_manifest *manifest, const char *site,
                               const wh_fetch_rules *rules, const wh_fetch_request *request,
                               wh_document *document, wh_reason *reason);

#endif
