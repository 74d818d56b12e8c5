/* job.c - what may go into an export, and the files that it goes to. */
#include "export/job.h"

#include <errno.h>

#include "base/path.h"
#include "export/losses.h"
#include "io/asset_root.h"
#include "platform/file.h"
#include "runtime/loading/loader.h"
#include "runtime/mesh_cache.h"
#include "runtime/roles/shape.h"
#include "scene/fields.h"
#include "scene/legal_name.h"

const wh_flat_scene *wh_export_scene(wh_export_job *job)
{
    return wh_flat_scene_refresh(job->world, wh_world_camera(job->world));
}

bool wh_export_may_take(wh_export_job *job, const char *url, const wh_node *node)
{
    static char allowed, refused;
    if (!job->root || !url)
        return true;
    const char *known = wh_map_get(&job->checked, wh_slice_of(url));
    if (known)
        return known == &allowed;
    wh_reason reason;
    bool allows = wh_root_allows(job->root, url, &reason);
    for (char *const *other = job->options.other_roots; !allows && other && *other; other++)
        allows = wh_root_allows(*other, url, &(wh_reason){""});
    if (!allows)
        wh_warning(job->diag, wh_node_span(node), "%s is left out: %s", url, reason.text);
    if (!wh_map_set(&job->checked, wh_slice_of(url), allows ? &allowed : &refused))
        return wh_out_of_memory(job->diag);
    return allows;
}

static bool may_take_node(wh_export_job *job, const wh_node *node)
{
    for (const wh_source *source = node->source; source->includer; source = source->includer)
        if (!wh_export_may_take(job, source->url, node))
            return false;
    return true;
}

bool wh_export_includes(wh_export_job *job, const wh_flat_shape *shape)
{
    const wh_place *place = &wh_world_flat_scene(job->world)->places.items[shape->place];
    if (!shape->mesh || place->flags & WH_PLACE_UNSEEN ||
        wh_is_marked_out(wh_world_flat_scene(job->world), place))
        return false;
    if (place->flags & WH_PLACE_HEADS_UP) {
        WH_NOTE_LOSS(job, place->node, "what is fixed to the screen; it is left out");
        return false;
    }
    if (shape->mesh->sprite[0] > 0)
        WH_NOTE_LOSS(job, place->node, "sprites; they are written as quads that face +Z");
    if (place->node->type->particles && !may_take_node(job, place->node))
        return false;
    const wh_node *geometry = wh_in_role(wh_to_shape(place->node)->geometry, WH_ROLE_GEOMETRY);
    if (!geometry)
        return true;
    const wh_node *coordinate = job->root ? wh_coordinate_of(geometry) : NULL;
    return may_take_node(job, geometry) && (!coordinate || may_take_node(job, coordinate));
}

/* Whether a DEF name is what a classic encoding has made of another name. */
static bool is_spelling_of(const char *def, const char *name)
{
    wh_buffer legal = {0};
    wh_append_legal_name(&legal, name, true);
    bool same = !legal.failed && strcmp(wh_buffer_text(&legal), def) == 0;
    wh_buffer_free(&legal);
    return same;
}

const char *wh_export_name_of(const wh_node *written)
{
    const wh_string *field = wh_named_value(written, "name", WHIRL_SFSTRING);
    if (field && field->chars &&
        (!written->name.chars || is_spelling_of(written->name.chars, field->chars)))
        return field->chars;
    if (written->name.chars)
        return written->name.chars;
    const wh_node *actor = wh_resolve((wh_node *)written);
    if (actor == written)
        return NULL;
    return actor && actor->name.chars ? actor->name.chars : written->type->name;
}

/* ---- Files ---- */

bool wh_export_fail(wh_export_job *job, whirl_status status, const char *format, ...)
{
    wh_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    wh_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (text.failed)
        wh_out_of_memory(job->diag);
    else
        wh_report(job->diag, status, text.chars);
    wh_buffer_free(&text);
    return false;
}

bool wh_export_fail_as_empty(wh_export_job *job)
{
    return wh_export_fail(job, WHIRL_ERROR_WRITE, "%s shows nothing that can be written as %s",
                          wh_world_scope(job->world)->source->name, job->options.format->title);
}

static FILE *open_file(wh_export_job *job, const char *path)
{
    wh_reason reason;
    if (!WH_RESERVE(job->outputs, job->outputs.count + 1))
        return wh_out_of_memory(job->diag), NULL;
    if (!wh_output_open(&job->outputs.items[job->outputs.count], path, &reason))
        return wh_export_fail(job, WHIRL_ERROR_WRITE, "%s", reason.text), NULL;
    return job->outputs.items[job->outputs.count++].stream;
}

FILE *wh_export_open(wh_export_job *job)
{
    return job->options.path ? open_file(job, job->options.path) : job->options.stream;
}

static bool was_read(const wh_world *world, const char *path)
{
    const char *file;
    for (size_t i = 0; (file = wh_loader_file(wh_world_loader(world), i)); i++)
        if (wh_same_file(file, path))
            return true;
    return false;
}

FILE *wh_export_open_beside(wh_export_job *job, const char *ending, wh_buffer *name)
{
    const char *path = job->options.path;
    if (!path) {
        wh_export_fail(job, WHIRL_ERROR_ARGUMENT,
                       "this .%s comes with other files, so it cannot go to standard output",
                       job->options.format->name);
        return NULL;
    }
    size_t folder = wh_path_folder(wh_slice_of(path)).length;
    const char *dot = strrchr(path + folder, '.');
    wh_buffer beside = {0};
    wh_buffer_add(&beside, path, dot ? (size_t)(dot - path) : strlen(path));
    wh_buffer_add_text(&beside, ending);
    if (!beside.failed)
        wh_buffer_add_text(name, beside.chars + folder);
    FILE *stream = NULL;
    if (beside.failed || name->failed)
        wh_out_of_memory(job->diag);
    else if (strcmp(beside.chars, path) == 0)
        wh_export_fail(job, WHIRL_ERROR_ARGUMENT, "%s is the name of a file that goes beside it",
                       path);
    else if (was_read(job->world, beside.chars))
        wh_export_fail(job, WHIRL_ERROR_WRITE,
                       "%s is one of the world's own files; give %s another name or folder",
                       beside.chars, path);
    else
        stream = open_file(job, beside.chars);
    wh_buffer_free(&beside);
    return stream;
}

static bool flush(wh_export_job *job, FILE *stream, const char *name)
{
    return (fflush(stream) == 0 && !ferror(stream)) ||
           wh_export_fail(job, WHIRL_ERROR_WRITE, "cannot write %s: %s", name, strerror(errno));
}

static bool spares_files(wh_export_job *job)
{
    bool spares = true;
    for (size_t i = 0; job->options.spared && i < job->outputs.count; i++) {
        const char *path = job->outputs.items[i].path;
        if (!wh_file_exists(path) || wh_same_file(path, job->options.path))
            continue;
        wh_buffer_printf(job->options.spared, "%s\n", path);
        spares = wh_export_fail(job, WHIRL_ERROR_WRITE, "%s exists already", path);
    }
    return spares;
}

bool wh_export_commit(wh_export_job *job)
{
    if (!spares_files(job))
        return false;
    /* A full disk must show before any file is replaced. */
    bool whole = job->options.path || flush(job, job->options.stream, "to standard output");
    for (size_t i = 0; whole && i < job->outputs.count; i++)
        whole = flush(job, job->outputs.items[i].stream, job->outputs.items[i].path);
    wh_reason reason;
    for (size_t i = job->outputs.count; whole && i-- > 0;)
        whole = wh_output_commit(&job->outputs.items[i], &reason) ||
                wh_export_fail(job, WHIRL_ERROR_WRITE, "%s", reason.text);
    return whole;
}

void wh_write_little_endian(FILE *stream, const void *numbers, size_t size, size_t count)
{
    const uint16_t one = 1;
    const unsigned char *bytes = numbers;
    if (count > 0 && *(const unsigned char *)&one)
        fwrite(numbers, size, count, stream);
    else
        for (size_t i = 0; i < size * count; i++)
            putc(bytes[i / size * size + size - 1 - i % size], stream);
}
