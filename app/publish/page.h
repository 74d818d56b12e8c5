/* page.h - writes a site: a folder with its page, or one page that holds all. */
#ifndef WH_PUBLISH_PAGE_H
#define WH_PUBLISH_PAGE_H

#include "publish/site.h"
#include "publish/web_runtime.h"

/* Unless `shared` is NULL, that is the way up to a copy of the runtime, which several pages use. */
bool wh_write_site_folder(const wh_site *site, const wh_web_runtime *runtime, const char *folder,
                          const char *shared, wh_reason *reason);
bool wh_write_site_file(const wh_site *site, const wh_web_runtime *runtime, const char *path,
                        wh_reason *reason);
bool wh_copy_web_runtime(const wh_web_runtime *runtime, unsigned fonts, const char *folder,
                         wh_reason *reason);

/* Appends a page's head, with this style sheet, and the start of its body. */
void wh_begin_page(wh_buffer *html, const char *title, const char *style);
/* Appends a path as a URL within an attribute. */
void wh_add_url_attribute(wh_buffer *html, const char *path);
/* Whether nothing is there, or a page that whirl wrote. */
bool wh_may_replace_page(const char *path);

#endif
