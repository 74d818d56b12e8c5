/* include.c - see include.h. */
#include "export/needs/include.h"

#include "export/needs/needed_file.h"
#include "io/url.h"
#include "platform/file.h"

static bool is_document(const char *path)
{
    wh_slice name = wh_slice_of(path);
    return wh_slice_ends_like(name, ".html") || wh_slice_ends_like(name, ".htm") ||
           wh_slice_ends_like(name, ".pdf");
}

/* `url` counts from the world. */
static wh_needed_file *take(wh_needs *needs, const char *url, bool by_user, wh_reason *reason)
{
    wh_needed_file *world = needs->files.items[0];
    wh_fetch_request request = {
        .url = url, .base = world->url, .origin = world->url, .look = WH_SEARCH_IN_PLACE};
    wh_document document;
    if (wh_fetch(&needs->rules, &request, &document, reason) != WHIRL_OK)
        return NULL;
    wh_url_use use = by_user && is_document(document.url) ? WH_URL_OF_DOCUMENT : WH_URL_OF_ANYTHING;
    wh_needed_file *file = wh_needs_take(needs, &document, use, world, reason);
    wh_document_free(&document);
    return file;
}

wh_needed_file *wh_needs_take_path(wh_needs *needs, const char *path, bool by_user,
                                   wh_reason *reason)
{
    if (wh_url_is_remote(path))
        return take(needs, path, by_user, reason);
    const char *world = needs->files.items[0]->url;
    wh_slice folder = wh_path_folder(wh_slice_of(world));
    bool beside =
        strncmp(path, folder.chars, folder.length) == 0 && (folder.length > 0 || *path != '/');
    char *from = beside ? NULL : wh_real_folder_of(world),
         *to = beside ? NULL : wh_real_folder_of(path);
    wh_buffer url = {0};
    wh_buffer_add_text(&url, "./");
    if (from && to)
        wh_url_escape(&url, wh_path_climb(&url, from, to));
    wh_url_escape(&url, path + (beside ? folder.length : wh_path_folder(wh_slice_of(path)).length));
    wh_needed_file *taken = NULL;
    if (wh_needs_check_memory(needs, !url.failed) && (beside || (from && to)))
        taken = take(needs, url.chars, by_user, reason);
    else
        wh_fail(reason, "its folder cannot be found");
    wh_buffer_free(&url);
    free(from);
    free(to);
    return taken;
}

/* For one name; `pattern` ends at a slash too. */
static bool matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *resume = NULL;
    if (*name == '.' && *pattern != '.')
        return false;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == '?' || *pattern == *name) {
            pattern++, name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return !*pattern || *pattern == '/';
}

static size_t expand(wh_needs *needs, wh_map *included, const char *path, const char *pattern);

static size_t expand_entry(wh_needs *needs, wh_map *included, const char *folder, wh_slice name,
                           const char *rest)
{
    wh_buffer path = {0};
    wh_buffer_printf(&path, "%s%s%.*s", folder,
                     *folder && folder[strlen(folder) - 1] != '/' ? "/" : "", (int)name.length,
                     name.chars);
    size_t count =
        wh_needs_check_memory(needs, !path.failed) ? expand(needs, included, path.chars, rest) : 0;
    wh_buffer_free(&path);
    return count;
}

/* Returns how many files below `path` match. A folder that matches gives all of its files. */
static size_t expand(wh_needs *needs, wh_map *included, const char *path, const char *pattern)
{
    pattern += strspn(pattern, "/");
    wh_file_kind kind = wh_file_kind_of(*path ? path : ".");
    wh_reason reason;
    bool at_any_depth =
        !*pattern || (strncmp(pattern, "**", 2) == 0 && (!pattern[2] || pattern[2] == '/'));
    if (kind != WH_FILE_FOLDER) {
        bool found = kind != WH_FILE_ABSENT && (!*pattern || strcmp(pattern, "**") == 0);
        wh_needed_file *file = found ? wh_needs_take_path(needs, path, true, &reason) : NULL;
        if (file)
            wh_needs_check_memory(needs, wh_map_set(included, WH_KEY(file), file));
        else if (found && !needs->failed)
            wh_warning(needs->diag, WH_NOWHERE, "--include leaves out %s: %s", path, reason.text);
        return found;
    }
    wh_slice part = {pattern, strcspn(pattern, "/")};
    const char *rest = pattern + part.length;
    if (!at_any_depth && strcspn(pattern, "*?") >= part.length)
        return expand_entry(needs, included, path, part, rest);
    /* A link could lead back up. */
    if (at_any_depth && wh_entry_kind_of(path) == WH_FILE_LINK)
        return 0;
    size_t count = at_any_depth && *rest ? expand(needs, included, path, rest) : 0;
    wh_listing entries;
    wh_list_folder(*path ? path : ".", &entries);
    for (size_t i = 0; i < entries.count && !needs->failed; i++) {
        const char *name = wh_listing_name(&entries, i);
        if (matches(at_any_depth ? "*" : pattern, name))
            count += expand_entry(needs, included, path, wh_slice_of(name),
                                  at_any_depth ? pattern : rest);
    }
    wh_listing_free(&entries);
    return count;
}

void wh_needs_include(wh_needs *needs, wh_map *included, const char *pattern)
{
    wh_slice folder = wh_path_folder(wh_slice_of(needs->files.items[0]->url));
    size_t count = *pattern == '/' ? expand(needs, included, "/", pattern)
                                   : expand_entry(needs, included, "", folder, pattern);
    if (count == 0 && *pattern != '/' && expand(needs, included, "", pattern) > 0)
        return;
    if (count == 0)
        wh_warning(needs->diag, WH_NOWHERE, "--include %s matches no file", pattern);
}
