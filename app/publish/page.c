#include "publish/page.h"

#include "base/base64.h"
#include "base/escape.h"
#include "io/gzip.h"
#include "io/url.h"
#include "platform/file.h"
#include "scenario/paths.h"

#define PAGE_START                                                \
    "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n" \
    "<meta name=\"generator\" content=\"whirl publish\">\n"

void wh_begin_page(wh_buffer *html, const char *title, const char *style)
{
    wh_buffer_add_text(
        html, PAGE_START
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>");
    wh_escape(html, wh_slice_of(title), WH_ESCAPE_MARKUP);
    wh_buffer_printf(
        html,
        "</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n%s</style>\n</head>\n<body>\n",
        style);
}

void wh_add_url_attribute(wh_buffer *html, const char *path)
{
    wh_buffer url = {0};
    wh_url_escape(&url, path);
    wh_escape(html, wh_buffer_slice(&url), WH_ESCAPE_MARKUP);
    html->failed |= url.failed;
    wh_buffer_free(&url);
}

bool wh_may_replace_page(const char *path)
{
    char start[sizeof PAGE_START] = "";
    FILE *file = wh_open_to_read(path, false);
    if (!file)
        return !wh_file_exists(path);
    bool own = fread(start, 1, sizeof start - 1, file) > 0 && strcmp(start, PAGE_START) == 0;
    fclose(file);
    return own;
}

/* Each of these closes the attribute before it, and leaves its own open. */

static void add_attribute(wh_buffer *html, const char *name, const char *value)
{
    if (!value)
        return;
    wh_buffer_printf(html, "\" %s=\"", name);
    wh_escape(html, wh_slice_of(value), WH_ESCAPE_MARKUP);
}

static void add_names(wh_buffer *html, const char *attribute, const wh_words *names)
{
    add_attribute(html, attribute, names->count > 0 ? "" : NULL);
    for (size_t i = 0; i < names->count; i++) {
        wh_buffer_add_text(html, i > 0 ? " " : "");
        wh_add_url_attribute(html, names->items[i]);
    }
}

static void add_looks(wh_buffer *html, const wh_view_options *looks)
{
    add_attribute(html, "view", looks->view);
    add_attribute(html, "up", looks->up);
    add_attribute(html, "ortho", looks->ortho ? "" : NULL);
    add_attribute(html, "grid", looks->grid ? "" : NULL);
    add_attribute(html, "edges", looks->edges ? "" : NULL);
    add_attribute(html, "ambient-occlusion", looks->ambient_occlusion ? "" : NULL);
    add_attribute(html, "section", looks->section);
    add_names(html, "only", &looks->only);
    add_names(html, "hide", &looks->hide);
    add_attribute(html, "clip", looks->clip);
}

static void embed(wh_buffer *html, const char *kind, const char *name, const wh_buffer *bytes)
{
    wh_buffer packed = {0};
    wh_gzip(&packed, wh_buffer_slice(bytes));
    bool smaller = !packed.failed && packed.length < bytes->length / 10 * 9;
    wh_buffer_printf(html, "<script type=\"application/octet-stream\" data-whirl-%s=\"", kind);
    wh_escape(html, wh_slice_of(name), WH_ESCAPE_MARKUP);
    wh_buffer_add_text(html, "\">");
    wh_append_base64(html, wh_buffer_slice(smaller ? &packed : bytes));
    wh_buffer_add_text(html, "</script>\n");
    wh_buffer_free(&packed);
}

static void add_view(wh_buffer *html, const wh_site *site, bool embedded)
{
#define FILLS(element)                                                                 \
    "html, body { height: 100%; margin: 0; background: #000; color: #fff; }\n" element \
    " { display: block; width: 100%; height: 100%; }\n"
    bool is_review = site->notes.length > 0;
    const char *element = is_review ? "whirl-review" : "whirl-view";
    wh_begin_page(html, wh_buffer_text(&site->title),
                  is_review ? FILLS("whirl-review") : FILLS("whirl-view"));
    wh_buffer_printf(html, "<%s src=\"", element);
    wh_add_url_attribute(html, site->files[0].path);
    if (site->viewpoint) {
        wh_buffer_add_char(html, '#');
        wh_add_url_attribute(html, site->viewpoint);
    }
    add_looks(html, site->looks);
    if (site->poster.length > 0)
        wh_buffer_printf(html, "\" poster=\"%s",
                         embedded ? "data:image/png;base64," : site->poster_path);
    if (embedded)
        wh_append_base64(html, wh_buffer_slice(&site->poster));
    wh_buffer_printf(html, "\"%s></%s>\n<noscript>This world needs JavaScript.</noscript>\n",
                     embedded && site->needs.rules.allow_network ? " allow-network" : "", element);
    if (is_review)
        embed(html, "review", "notes.json", &site->notes);
}

static bool is_input(const wh_site *site, const char *path)
{
    for (size_t i = 0; wh_file_exists(path) && i < site->needs.files.count; i++)
        if (wh_same_file(path, site->needs.files.items[i]->url))
            return true;
    return false;
}

/* ---- A folder ---- */

static bool join(wh_buffer *path, const char *folder, const char *name, wh_reason *reason)
{
    wh_buffer_clear(path);
    wh_buffer_printf(path, "%s%s%s", folder,
                     wh_slice_ends_like(wh_slice_of(folder), "/") ? "" : "/", name);
    return !path->failed || wh_fail(reason, "out of memory");
}

static bool save_in(const char *folder, const char *name, const wh_buffer *bytes, wh_reason *reason)
{
    wh_buffer path = {0};
    bool saved = join(&path, folder, name, reason) && wh_save_buffer(path.chars, bytes, reason);
    wh_buffer_free(&path);
    return saved;
}

static bool copy_runtime_file(void *folder, const char *name, const wh_buffer *bytes,
                              wh_reason *reason)
{
    return save_in(folder, strcmp(name, "LICENSE") == 0 ? "whirl.LICENSE" : name, bytes, reason);
}

bool wh_copy_web_runtime(const wh_web_runtime *runtime, unsigned fonts, const char *folder,
                         wh_reason *reason)
{
    return wh_visit_web_runtime(runtime, fonts, copy_runtime_file, (void *)folder, reason);
}

/* Before anything is written. */
static bool spares_other_files(const wh_site *site, const char *folder, wh_reason *reason)
{
    wh_buffer path = {0};
    bool spares =
        join(&path, folder, "index.html", reason) &&
        (wh_may_replace_page(path.chars) ||
         wh_fail(reason, "%s is not a page that whirl wrote; remove it, or choose another folder",
                 path.chars));
    for (size_t i = 0; spares && i < site->needs.files.count; i++)
        spares = site->files[i].skipped ||
                 (join(&path, folder, site->files[i].path, reason) &&
                  (!is_input(site, path.chars) ||
                   wh_fail(reason, "%s is one of the world's own files; choose another folder",
                           path.chars)));
    wh_buffer_free(&path);
    return spares;
}

bool wh_write_site_folder(const wh_site *site, const wh_web_runtime *runtime, const char *folder,
                          const char *shared, wh_reason *reason)
{
    /* A page fetches only the fonts that it uses, so a folder can hold them all. */
    bool written =
        spares_other_files(site, folder, reason) &&
        (shared ||
         wh_copy_web_runtime(runtime, site->fonts ? WH_ALL_WEB_FONTS : 0, folder, reason)) &&
        (site->poster.length == 0 || save_in(folder, site->poster_path, &site->poster, reason));
    for (size_t i = 0; written && i < site->needs.files.count; i++) {
        const wh_site_file *file = &site->files[i];
        written = file->skipped || save_in(folder, file->path, &file->source->bytes, reason);
    }
    wh_buffer html = {0};
    add_view(&html, site, false);
    wh_buffer_printf(&html, "<script type=\"module\" src=\"%s%s.js\"></script>\n</body>\n</html>\n",
                     shared ? shared : "", runtime->name);
    written = written && save_in(folder, "index.html", &html, reason);
    wh_buffer_free(&html);
    return written;
}

/* ---- One file ---- */

static bool embed_runtime_file(void *html, const char *name, const wh_buffer *bytes,
                               wh_reason *reason)
{
    (void)reason;
    if (wh_slice_ends_like(wh_slice_of(name), ".js"))
        wh_buffer_printf(html, "<script type=\"module\">\n%s\n</script>\n", wh_buffer_text(bytes));
    else
        embed(html, "runtime", name, bytes);
    return true;
}

bool wh_write_site_file(const wh_site *site, const wh_web_runtime *runtime, const char *path,
                        wh_reason *reason)
{
    if (is_input(site, path))
        return wh_fail(reason, "%s is one of the world's own files; choose another name", path);
    wh_buffer html = {0};
    add_view(&html, site, true);
    for (size_t i = 0; i < site->needs.files.count; i++)
        if (!site->files[i].skipped)
            embed(&html, "file", site->files[i].path, &site->files[i].source->bytes);
    bool written = wh_visit_web_runtime(runtime, site->fonts, embed_runtime_file, &html, reason);
    wh_buffer_add_text(&html, "</body>\n</html>\n");
    written = written && wh_save_buffer(path, &html, reason);
    wh_buffer_free(&html);
    return written;
}
