/* cache.c - see cache.h. */
#include "share/files/cache.h"

#include <errno.h>
#include <sodium.h>

#include "io/output.h"
#include "platform/cache_files.h"
#include "platform/file.h"
#include "platform/system.h"
#include "scenario/paths.h"

enum { DIGITS = 2 * WH_HASH_BYTES };

static bool name_file(wh_buffer *path, const char *name)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    wh_buffer_clear(path);
    if (cache && *cache == '/')
        wh_buffer_printf(path, "%s/whirl/%s", cache, name);
    else if (home && *home)
        wh_buffer_printf(path, "%s/.cache/whirl/%s", home, name);
    return path->length > 0 && !path->failed;
}

static bool name_content(wh_buffer *path, const wh_content *content)
{
    char name[DIGITS + 1];
    return name_file(path, sodium_bin2hex(name, sizeof name, content->hash.bytes, WH_HASH_BYTES));
}

bool wh_cache_read(wh_content *content)
{
    wh_buffer path = {0};
    uint64_t size;
    double date;
    if (name_content(&path, content) && wh_file_size_and_date(path.chars, &size, &date) &&
        size == content->size && wh_read_file(path.chars, &content->bytes, &(wh_reason){""})) {
        wh_hash hash = wh_hash_of(wh_buffer_slice(&content->bytes));
        content->is_whole = memcmp(hash.bytes, content->hash.bytes, WH_HASH_BYTES) == 0;
    }
    if (content->is_whole)
        wh_file_renew(path.chars);
    else
        wh_buffer_free(&content->bytes);
    wh_buffer_free(&path);
    return content->is_whole;
}

/* Unlike wh_write_file(), it follows no link, and does not wait for the disk: a file that a crash
 * has damaged is told by its hash. */
static bool replace(const char *path, const char *temporary, wh_slice bytes, wh_reason *reason)
{
    FILE *stream = wh_create_file(temporary);
    bool written = stream && fwrite(bytes.chars, 1, bytes.length, stream) == bytes.length;
    if (stream && fclose(stream) == 0 && written && rename(temporary, path) == 0)
        return true;
    wh_fail(reason, "%s: %s", path, strerror(errno));
    if (stream)
        remove(temporary);
    return false;
}

/* A model that was handed round in confidence is not for the machine's other users. */
static bool make_private(wh_reason *reason)
{
    wh_buffer folder = {0};
    errno = ENOMEM;
    bool is_private = (name_file(&folder, "") && wh_folder_make_private(folder.chars)) ||
                      wh_fail(reason, "%s: %s", wh_buffer_text(&folder), strerror(errno));
    wh_buffer_free(&folder);
    return is_private;
}

bool wh_cache_write(const wh_content *content, wh_reason *reason)
{
    wh_buffer path = {0}, temporary = {0};
    bool named =
        name_content(&path, content) || wh_fail(reason, "neither XDG_CACHE_HOME nor HOME is set");
    wh_buffer_printf(&temporary, "%s.%08x", wh_buffer_text(&path), (unsigned)wh_unique_bits());
    bool written = named && (!temporary.failed || wh_fail(reason, "out of memory")) &&
                   wh_make_folders_for(path.chars, reason) && make_private(reason) &&
                   replace(path.chars, temporary.chars, wh_buffer_slice(&content->bytes), reason);
    wh_buffer_free(&path);
    wh_buffer_free(&temporary);
    return written;
}

typedef struct {
    const char *name;
    uint64_t size;
    double date;
} cached_file;

static int compare_dates(const void *a, const void *b)
{
    double first = ((const cached_file *)a)->date, second = ((const cached_file *)b)->date;
    return (first > second) - (first < second);
}

void wh_cache_trim(uint64_t most)
{
    wh_buffer path = {0};
    wh_listing listing = {0};
    WH_LIST(cached_file) files = {0};
    uint64_t size = 0;
    if (name_file(&path, ""))
        wh_list_folder(path.chars, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        cached_file file = {.name = wh_listing_name(&listing, i)};
        if (strspn(file.name, "0123456789abcdef") == DIGITS && name_file(&path, file.name) &&
            wh_file_size_and_date(path.chars, &file.size, &file.date) && WH_PUSH(files, file))
            size += file.size;
    }
    if (files.count > 0)
        qsort(files.items, files.count, sizeof *files.items, compare_dates);
    for (size_t i = 0; i < files.count && size > most; i++)
        if (name_file(&path, files.items[i].name) && remove(path.chars) == 0)
            size -= files.items[i].size;
    WH_LIST_FREE(files);
    wh_listing_free(&listing);
    wh_buffer_free(&path);
}
