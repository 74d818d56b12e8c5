/* import.c - tells the imported formats by their content, and has them converted and built. */
#include "import/import.h"

#include "base/encoding.h"
#include "import/builder_log.h"
#include "import/subprocess.h"
#include "parser/imported_formats.h"
#include "parser/read.h"
#include "parser/x3d/xml.h"
#include "runtime/loading/content.h"

static bool is_collada(wh_slice text)
{
    size_t root = wh_min_size(wh_xml_find_root(text), text.length);
    return wh_slice_starts_like((wh_slice){text.chars + root, text.length - root}, "<COLLADA");
}

static wh_slice content_of(const wh_document *document)
{
    wh_slice text = wh_buffer_slice(&document->bytes);
    size_t mark = wh_slice_starts_like(text, "\xEF\xBB\xBF") ? 3 : 0;
    return wh_slice_trim((wh_slice){text.chars + mark, text.length - mark});
}

static wh_import_format format_of(const wh_document *document)
{
    wh_slice text = content_of(document);
    if (wh_slice_starts_like(text, "Kaydara FBX") || wh_slice_starts_like(text, "; FBX") ||
        wh_slice_starts_like(text, "FBXHeaderExtension"))
        return WH_IMPORT_FBX;
    return wh_slice_starts_like(text, "<") && is_collada(text) ? WH_IMPORT_COLLADA : WH_IMPORT_NONE;
}

static wh_scope *build(wh_world *world, wh_source *source, wh_import_format format, wh_slice log,
                       const wh_build_options *options)
{
    wh_builder builder;
    if (!wh_builder_open(&builder, wh_world_scene(world), source, options))
        return NULL;
    wh_mark_imported(&builder, wh_import_formats[format].name);
    wh_builder_log_play(log, &builder);
    return wh_builder_finish(&builder);
}

static bool read_whole(wh_world *world, wh_document *document)
{
    wh_reason reason;
    whirl_status status = wh_document_read_rest(wh_world_limits(world), document, &reason);
    return status == WHIRL_OK || wh_report(wh_world_diag(world), status, reason.text) == WHIRL_OK;
}

static bool narrow(wh_world *world, wh_document *document)
{
    return !wh_is_wide_unicode(wh_buffer_slice(&document->bytes)) ||
           wh_imported_format_of(document, true) ||
           (read_whole(world, document) &&
            (wh_decode_unicode(&document->bytes) || wh_out_of_memory(wh_world_diag(world))));
}

static wh_scope *import(wh_world *world, wh_document *document, wh_import_format format,
                        const wh_build_options *options)
{
    if (!read_whole(world, document))
        return NULL;
    wh_source *source = wh_source_create(document->url, document->url);
    if (!source) {
        wh_out_of_memory(wh_world_diag(world));
        return NULL;
    }
    source->includer = wh_source_retain(options->includer);
    wh_import_job job = {source, format,
                         format == WH_IMPORT_FBX ? wh_buffer_slice(&document->bytes)
                                                 : content_of(document)};
    wh_buffer log = {0};
    wh_scope *scope = wh_run_importer(world, &job, options, &log)
                          ? build(world, source, format, wh_buffer_slice(&log), options)
                          : NULL;
    wh_buffer_free(&log);
    wh_source_release(source);
    return scope;
}

static bool unpack_draco(const wh_build_options *options, wh_source *source, wh_slice request,
                         wh_buffer *answer)
{
    return wh_run_importer(options->context, &(wh_import_job){source, WH_IMPORT_DRACO, request},
                           options, answer);
}

wh_scope *wh_read_any(wh_world *world, wh_document *document, const wh_build_options *options)
{
    if (!narrow(world, document))
        return NULL;
    wh_build_options own = options ? *options : (wh_build_options){0};
    own.fetch = own.fetch ? own.fetch : wh_content_options(world).fetch;
    own.unpack_draco = unpack_draco;
    own.context = world;
    wh_import_format format = format_of(document);
    return format == WH_IMPORT_NONE ? wh_read_document(wh_world_scene(world), document, &own)
                                    : import(world, document, format, &own);
}

void wh_import_enable(whirl_world *world)
{
    wh_world_set_reader(world->core, wh_read_any);
}

whirl_status wh_load_any(whirl_world *world, const char *path_or_url)
{
    wh_import_enable(world);
    return whirl_world_load(world, path_or_url);
}
