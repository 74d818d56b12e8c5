/* include.h - files that go along although no URL names them. */
#ifndef WH_EXPORT_NEEDS_INCLUDE_H
#define WH_EXPORT_NEEDS_INCLUDE_H

#include "export/needs/needs.h"

/* Takes the file at a URL, or at a path from the current folder. Only the user can vouch for a page
 * or a PDF file. NULL, with a reason, if it may not go along. */
wh_needed_file *wh_needs_take_path(wh_needs *needs, const char *path, bool by_user,
                                   wh_reason *reason);

/* Takes the files that match a pattern with *, ? and **, from the world's folder or else from the
 * current one. Each becomes a key of `included`. */
void wh_needs_include(wh_needs *needs, wh_map *included, const char *pattern);

#endif
