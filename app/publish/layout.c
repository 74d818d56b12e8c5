/* layout.c - where each file lies in the site, and the URLs that lead there.
 *
 * Files keep their places around the world, so most URLs hold, and so do those that Scripts make
 * up. If some lie above the world's folder, that folder and those between are all called "world",
 * since their names are the user's own. */
#include "base/encoding.h"
#include "io/gzip.h"
#include "io/url.h"
#include "parser/file_endings.h"
#include "platform/file.h"
#include "publish/site.h"
#include "writer/write.h"

/* ---- Paths ---- */

/* Appends the way from the world's folder to a file, and returns how many folders it climbs. */
static size_t add_way(const char *current, const char *world, const char *url, wh_buffer *out)
{
    if (wh_url_is_remote(url) &&
        (!wh_url_is_remote(world) ||
         wh_path_shared(world, url) <= (size_t)(wh_url_path(url).chars - url))) {
        wh_buffer_printf(out, "remote/%s", url + wh_url_scheme(url).length + strlen("://"));
        return 0;
    }
    wh_buffer from = {0}, to = {0}, up = {0};
    wh_url_resolve(&from, current, world);
    wh_url_resolve(&to, current, url);
    wh_buffer_add_text(out, wh_path_climb(&up, wh_buffer_text(&from), wh_buffer_text(&to)));
    size_t levels = up.length / strlen("../");
    out->failed |= from.failed || to.failed || up.failed;
    wh_buffer_free(&from);
    wh_buffer_free(&to);
    wh_buffer_free(&up);
    return levels;
}

/* Leaves what every file system and server takes, and no way out of the site. */
static void make_safe(wh_buffer *path)
{
    bool utf8 = wh_utf8_is_valid(wh_buffer_slice(path));
    for (size_t i = 0; i < path->length; i++) {
        unsigned char c = (unsigned char)path->chars[i];
        bool starts_name = i == 0 || path->chars[i - 1] == '/';
        if (c < ' ' || strchr("#?%:\\*\"<>|", c) || (c > '~' && !utf8) ||
            (starts_name && (c == '.' || c == '/')) || (c == '/' && i + 1 == path->length))
            path->chars[i] = '_';
    }
}

static size_t stem_length(const wh_buffer *path)
{
    const char *text = wh_buffer_text(path), *dot = strrchr(text, '.');
    return dot && !strchr(dot, '/') ? (size_t)(dot - text) : path->length;
}

bool wh_has_known_ending(const char *path)
{
    static const char *const endings[] = {
        ".js",   ".vs",  ".png",  ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tga",  ".tif",
        ".tiff", ".rgb", ".sgi",  ".dds", ".wav",  ".mp3", ".ogg",  ".oga", ".flac", ".m4a",
        ".au",   ".aif", ".aiff", ".mp4", ".webm", ".mpg", ".mpeg", ".mov", ".avi",  NULL};
    return wh_slice_ending_like(wh_slice_of(path), endings) || wh_world_stem_length(path) > 0;
}

static const char *ending_for(const wh_needed_file *file)
{
    if (!file->scope)
        return file->kind == WH_URL_OF_SCRIPT ? ".js" : ".bin";
    wh_format format = wh_own_format(file);
    if (file->scope->source->imported)
        return ".x3dz";
    return format == WH_FORMAT_VRML97 ? ".wrl"
           : format == WH_FORMAT_X3D  ? ".x3d"
           : format == WH_FORMAT_X3DJ ? ".x3dj"
                                      : ".x3dv";
}

/* Takes `wanted`, or failing that the same with a number, and returns a copy; NULL if memory ran
 * out. Names that differ only in letter case are one name on many servers. */
static char *claim_path(wh_site *site, const wh_buffer *wanted)
{
    wh_buffer path = {0}, key = {0};
    size_t stem = stem_length(wanted);
    for (int number = 1;
         number == 1 || (!key.failed && wh_map_get(&site->paths, wh_buffer_slice(&key)));
         number++) {
        wh_buffer_clear(&path);
        wh_buffer_clear(&key);
        wh_buffer_add(&path, wh_buffer_text(wanted), stem);
        if (number > 1)
            wh_buffer_printf(&path, "-%d", number);
        wh_buffer_add_text(&path, wh_buffer_text(wanted) + stem);
        for (size_t i = 0; i < path.length; i++)
            wh_buffer_add_char(&key, wh_lower(path.chars[i]));
        key.failed |= path.failed;
    }
    if (!wh_needs_check_memory(&site->needs,
                               !wanted->failed && !key.failed &&
                                   wh_map_set(&site->paths, wh_buffer_slice(&key), site)))
        wh_buffer_free(&path);
    wh_buffer_free(&key);
    return path.chars;
}

static char *claim_name(wh_site *site, const char *name)
{
    wh_buffer wanted = {0};
    wh_buffer_add_text(&wanted, name);
    char *path = claim_path(site, &wanted);
    wh_buffer_free(&wanted);
    return path;
}

/* A file that has two uses, such as a world and a library, is published once. */
static void place_file(wh_site *site, wh_site_file *file, wh_buffer *path, wh_map *placed)
{
    wh_buffer key = {0};
    wh_buffer_printf(&key, "%s %s", file->ending ? file->ending : "", wh_buffer_text(path));
    wh_site_file *same = wh_map_get(placed, wh_buffer_slice(&key));
    if (same) {
        wh_site_file *lesser = same->source->kind == WH_URL_OF_LIBRARY ? same : file;
        lesser->skipped = true;
        file->path = strdup(same->path);
    } else {
        make_safe(path);
        if (file->ending && !file->keeps_name) {
            path->length = file->source->embedded ? path->length : stem_length(path);
            wh_buffer_add_text(path, file->ending);
        }
        file->path = claim_path(site, path);
    }
    wh_needs_check_memory(&site->needs,
                          file->path && !key.failed &&
                              (same || wh_map_set(placed, wh_buffer_slice(&key), file)));
    wh_buffer_free(&key);
}

static void place_files(wh_site *site, const char *current)
{
    wh_needs *needs = &site->needs;
    const char *world = needs->files.items[0]->url;
    wh_buffer way = {0}, path = {0};
    wh_map placed = {0};
    size_t depth = 0;
    for (size_t i = 0; i < needs->files.count; i++)
        depth = wh_max_size(depth, add_way(current, world, needs->files.items[i]->url, &way));
    /* Those that keep their names choose first. */
    for (size_t turn = 0; turn < 2 * needs->files.count && !needs->failed; turn++) {
        wh_site_file *file = &site->files[turn % needs->files.count];
        bool renamed = file->ending && !file->keeps_name;
        if (file->skipped || file->path || (renamed && turn < needs->files.count))
            continue;
        wh_buffer_clear(&way);
        wh_buffer_clear(&path);
        for (size_t level = add_way(current, world, file->source->url, &way); level < depth;
             level++)
            wh_buffer_add_text(&path, "world/");
        wh_buffer_add_text(&path, way.length > 0 ? way.chars : "world.wrl");
        if (wh_needs_check_memory(needs, !way.failed && !path.failed))
            place_file(site, file, &path, &placed);
    }
    wh_buffer_free(&way);
    wh_buffer_free(&path);
    wh_map_free(&placed);
}

/* ---- URLs ---- */

static bool leads_to(const char *base, wh_slice url, const char *path)
{
    wh_buffer plain = {0}, resolved = {0};
    wh_url_unescape(
        &plain, (wh_slice){url.chars, wh_min_size(url.length, strcspn(url.chars, "#?"))}, false);
    wh_url_resolve(&resolved, base, wh_buffer_text(&plain));
    bool leads = strcmp(wh_buffer_text(&resolved), path) == 0;
    wh_buffer_free(&plain);
    wh_buffer_free(&resolved);
    return leads;
}

/* The path of the file that a file's URLs count from. */
static const char *base_of(const wh_site *site, const wh_needed_file *file)
{
    while (!file->scope || !site->files[file->number].path)
        file = file->user;
    return site->files[file->number].path;
}

static bool relink(void *user, const wh_needed_file *file, const wh_reference *reference,
                   wh_buffer *url)
{
    const wh_site *site = user;
    const char *path = site->files[reference->target->number].path;
    if (!path)
        return false;
    const char *own = base_of(site, file), *home = base_of(site, wh_home_of(file));
    /* A link in a PROTO counts only from the file that has the instance. */
    const char *base = reference->use == WH_URL_OF_LINK ? home : own;
    wh_slice written = wh_reference_url(file, reference);
    if (reference->exact &&
        (leads_to(base, written, path) ||
         (reference->use != WH_URL_OF_LIBRARY && leads_to(home, written, path))))
        return false;
    wh_url_escape(url, wh_path_climb(url, base, path));
    if (reference->fragment) {
        wh_buffer_add_char(url, '#');
        wh_url_escape(url, reference->fragment);
    }
    return true;
}

/* A world keeps its own text unless a URL in it must change. */
static void settle_file(wh_site *site, wh_site_file *file)
{
    wh_needs *needs = &site->needs;
    wh_needed_file *source = file->source;
    file->rewritten = wh_needs_relink(needs, source, relink, site);
    bool imported = source->scope && source->scope->source->imported;
    if (source->scope && (file->rewritten || imported) && !needs->failed) {
        /* Only XML holds a model's names as they are, and flags and notes go by those. */
        wh_write_options options = {.format = imported ? WH_FORMAT_X3D : wh_own_format(source),
                                    .keep_nodes = true,
                                    .keep_spaces = true};
        wh_buffer_clear(&source->bytes);
        needs->failed =
            !wh_write_scope(wh_world_scene(needs->world), source->scope, &options, &source->bytes);
    }
    if (imported || (source->gzipped && source->scope)) {
        wh_buffer plain = source->bytes;
        source->bytes = (wh_buffer){0};
        wh_gzip(&source->bytes, wh_buffer_slice(&plain));
        wh_buffer_free(&plain);
        wh_needs_check_memory(needs, !source->bytes.failed);
    }
}

void wh_site_lay_out(wh_site *site)
{
    static const char *const reserved[] = {"index.html",    "whirl.js",        "whirl.wasm",
                                           "whirl.LICENSE", "whirl-review.js", "whirl-review.wasm"};
    wh_needs *needs = &site->needs;
    for (size_t i = 0; i < needs->files.count; i++) {
        wh_site_file *file = &site->files[i];
        const wh_needed_file *source = file->source;
        if (source->scope && source->scope->source->imported)
            file->ending = ending_for(source);
        file->skipped = source->embedded && !file->ending && source->references.count == 0;
        file->only_renamed = !file->ending && !file->keeps_name &&
                             (source->embedded || !wh_has_known_ending(source->url));
        if (file->only_renamed)
            file->ending = ending_for(source);
    }
    for (size_t i = 0; i < WH_COUNT(reserved); i++)
        free(claim_name(site, reserved[i]));
    char *current = wh_real_folder_of("");
    place_files(site, current ? current : "/");
    free(current);
    site->poster_path = claim_name(site, "poster.png");
    for (size_t i = 0; i < needs->files.count && !needs->failed; i++)
        if (!site->files[i].skipped)
            settle_file(site, &site->files[i]);
}
