/* cache.h - the files that hosts have sent, in $XDG_CACHE_HOME/whirl/, each named by its hash. */
#ifndef WH_SHARE_FILES_CACHE_H
#define WH_SHARE_FILES_CACHE_H

#include "share/files/manifest.h"

#define WH_CACHE_BYTES (2ULL << 30)

/* Makes the content whole, if the cache has it undamaged. */
bool wh_cache_read(wh_content *content);
/* The file appears whole or not at all. */
bool wh_cache_write(const wh_content *content, wh_reason *reason);
/* Removes the files that were used longest ago, until the rest are no larger than `most`. */
void wh_cache_trim(uint64_t most);

#endif
