/* include.c - files that go along although no URL names them. */
#include "export/needs/include.h"
#include "io/url.h"
#include "publish/site.h"

void wh_site_include(wh_site *site, const char *pattern)
{
    wh_needs_include(&site->needs, &site->included, pattern);
}

void wh_site_include_read(wh_site *site, const char *url)
{
    wh_needs *needs = &site->needs;
    for (size_t i = 0; i < needs->files.count; i++)
        if (strcmp(needs->files.items[i]->url, url) == 0)
            return;
    wh_reason unused;
    wh_needed_file *file =
        wh_url_is_remote(url) ? NULL : wh_needs_take_path(needs, url, false, &unused);
    if (file && !wh_has_known_ending(file->url))
        wh_warning(needs->diag, WH_NOWHERE,
                   "%s gets another ending, so a Script will not find it; --include keeps its name",
                   file->url);
    else if (file)
        wh_needs_check_memory(needs, wh_map_set(&site->included, WH_KEY(file), file));
}
