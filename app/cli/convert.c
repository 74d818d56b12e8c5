/* convert.c - whirl convert: writes a world in another format. For VRML and X3D nothing in it runs.
 */
#include "api/internal.h"
#include "cli/batch.h"
#include "cli/console.h"
#include "cli/export_run.h"
#include "cli/output_format.h"
#include "export/pack/pack.h"
#include "import/import.h"
#include "io/output.h"
#include "runtime/loading/content.h"
#include "scenario/paths.h"
#include "scene/fields.h"

/* A number is NAN if it is not given. */
typedef struct {
    const char *format, *scenario, *clip, *up, *root;
    double at, seconds, tolerance, scale;
    bool pack;
    long jobs;
} settings;

static const wh_flag flags[] = {
    {"format", "NAME", "an extension, such as x3d or glb, whatever OUT is called", WH_FLAG_TEXT,
     offsetof(settings, format), 0},
    {"at", "SECONDS", "run the world this long first", WH_FLAG_NUMBER, offsetof(settings, at), 0},
    {"seconds", "S", "glTF and BVH: run it this long, and write all that moved as one clip",
     WH_FLAG_NUMBER, offsetof(settings, seconds), 0},
    {"scenario", "FILE", "the same, while this scenario plays", WH_FLAG_TEXT,
     offsetof(settings, scenario), 0},
    {"tolerance", "LENGTH", "how far a vertex of that clip may stray (1/1000 of what moves)",
     WH_FLAG_NUMBER, offsetof(settings, tolerance), 0},
    {"clip", "NAME", "write only this one of the world's clips", WH_FLAG_TEXT,
     offsetof(settings, clip), 0},
    {"scale", "FACTOR", "multiply lengths", WH_FLAG_NUMBER, offsetof(settings, scale), 0},
    {"up", "y|z", "which axis is up in IN; OUT then stands as its format expects", WH_FLAG_TEXT,
     offsetof(settings, up), 0},
    {"pack", NULL, "VRML and X3D: one file, with all that it needs inside", WH_FLAG_SWITCH,
     offsetof(settings, pack), 0},
    {"root", "DIR", "the folder whose files may be taken along (the world's own)", WH_FLAG_TEXT,
     offsetof(settings, root), 0},
    WH_JOBS_FLAG,
    {0},
};

static bool show_reading(void *user, double fraction)
{
    (void)user;
    wh_progress("Reading", fraction);
    return true;
}

static bool fetch(const wh_world *world, const char *path, wh_document *document, wh_reason *reason)
{
    if (strcmp(path, "-") != 0)
        return wh_fetch(wh_world_fetch_rules(world),
                        &(wh_fetch_request){.url = path, .may_stream = true}, document,
                        reason) == WHIRL_OK;
    wh_buffer bytes = {0};
    bool read =
        wh_read_stream(stdin, wh_world_limits(world)->of[WHIRL_LIMIT_BYTES], &bytes, reason) &&
        wh_document_from_memory(wh_world_limits(world), wh_buffer_slice(&bytes), "<stdin>",
                                document, reason) == WHIRL_OK;
    wh_buffer_free(&bytes);
    return read;
}

static int store(const char *path, const wh_buffer *text)
{
    wh_reason reason;
    if (strcmp(path, "-") != 0)
        return wh_write_file(path, text->chars, text->length, &reason)
                   ? WH_EXIT_DONE
                   : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    if (fwrite(text->chars, 1, text->length, stdout) != text->length || fflush(stdout) != 0)
        return wh_complain(WH_EXIT_UNUSABLE, "cannot write to standard output");
    return WH_EXIT_DONE;
}

/* An importer gives a camera's viewpoint an aspect ratio and a centre to turn about. VRML97 holds
 * neither, and a warning would name fields that are not in the user's file. */
static void drop_camera_hints(const wh_scope *scope)
{
    for (size_t i = 0; i < scope->names.entries.count; i++) {
        wh_node *node = wh_map_get(&scope->names, wh_slice_of(wh_map_key(&scope->names, i)));
        if (node && wh_named_value(node, "centerOfRotation", WHIRL_SFVEC3F)) {
            wh_set_named_node(node, "metadata", NULL);
            wh_set_named_vector(node, "centerOfRotation", (wh_vec3){0, 0, 0});
        }
    }
}

static int convert_in(wh_world *world, const settings *chosen, const char *in, const char *out,
                      const wh_write_options *options)
{
    wh_document document;
    wh_reason reason;
    if (chosen->pack && !wh_world_set_root(world, chosen->root, in, &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    if (!fetch(world, in, &document, &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "%s: %s", in, reason.text);
    size_t errors_before = wh_errors_shown();
    wh_build_options reading = wh_content_options(world);
    reading.as_written = true;
    reading.progress = show_reading;
    wh_scope *scope = wh_read_any(world, &document, &reading);
    wh_document_free(&document);
    if (scope && scope->source->imported && options->format == WH_FORMAT_VRML97)
        drop_camera_hints(scope);
    wh_buffer text = {0};
    bool converted =
        scope && (chosen->pack ? wh_pack_scope(world, scope, NULL, options, &text)
                               : wh_write_scope(wh_world_scene(world), scope, options, &text));
    wh_progress_end();
    wh_diag_summarize(wh_world_diag(world));
    if (!converted && wh_errors_shown() == errors_before)
        wh_complain(WH_EXIT_UNUSABLE, "%s", wh_world_diag(world)->error);
    int status = converted ? store(out, &text) : WH_EXIT_UNUSABLE;
    wh_buffer_free(&text);
    wh_scope_free(scope);
    return status;
}

static int convert_text(const wh_invocation *invocation, const char *in, const char *out,
                        const wh_write_options *options)
{
    whirl_world *world = whirl_world_create(&invocation->options);
    if (!world)
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    int status = convert_in(world->core, invocation->settings, in, out, options);
    whirl_world_destroy(world);
    return status;
}

/* The first flag that is given but means nothing for this format, or NULL for VRML and X3D. */
static const char *misplaced_flag(const settings *chosen, const wh_export_format *format)
{
    bool moves = format && format->holds_motion;
    const struct {
        const char *name;
        bool given, applies;
    } uses[] = {{"pack", chosen->pack, format == NULL},
                {"at", !isnan(chosen->at), format != NULL},
                {"scale", !isnan(chosen->scale), format != NULL},
                {"up", chosen->up != NULL, format != NULL},
                {"seconds", !isnan(chosen->seconds), moves},
                {"scenario", chosen->scenario != NULL, moves},
                {"tolerance", !isnan(chosen->tolerance), moves},
                {"clip", chosen->clip != NULL, moves}};
    for (size_t i = 0; i < WH_COUNT(uses); i++)
        if (uses[i].given && !uses[i].applies)
            return uses[i].name;
    return NULL;
}

static bool check_flags(const settings *chosen, const wh_export_format *format, wh_reason *reason)
{
    const char *misplaced = misplaced_flag(chosen, format);
    bool records = chosen->scenario || !isnan(chosen->seconds);
    if (misplaced)
        return wh_fail(reason, "--%s does not apply to %s", misplaced,
                       format ? format->title : "VRML and X3D");
    if (chosen->root && !format && !chosen->pack)
        return wh_fail(reason, "--root needs --pack, since nothing is taken along without it");
    if (chosen->at < 0)
        return wh_fail(reason, "--at takes a number of seconds that is not negative");
    if (chosen->seconds <= 0 || chosen->scale <= 0 || chosen->tolerance <= 0)
        return wh_fail(reason, "--%s takes a number above 0",
                       chosen->seconds <= 0 ? "seconds"
                       : chosen->scale <= 0 ? "scale"
                                            : "tolerance");
    if (chosen->up && strcmp(chosen->up, "y") != 0 && strcmp(chosen->up, "z") != 0)
        return wh_fail(reason, "--up takes y or z, not %s", chosen->up);
    if (records && chosen->clip)
        return wh_fail(reason,
                       "--clip chooses one of the world's clips, and --%s records a new one",
                       chosen->scenario ? "scenario" : "seconds");
    return records || isnan(chosen->tolerance) ||
           wh_fail(reason, "--tolerance needs --seconds or --scenario");
}

/* False once the user has been told why not. */
static bool choose_format(const settings *chosen, const char *out, wh_output_format *format)
{
    wh_reason reason;
    if (wh_choose_output_format(out, chosen->format, format, &reason) &&
        check_flags(chosen, format->exporting.format, &reason))
        return true;
    wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    return false;
}

static double or_zero(double number)
{
    return isnan(number) ? 0 : number;
}

/* Returns the exit status, once the user has been told. */
static int convert_file(const wh_invocation *invocation, const char *in, const char *out)
{
    const settings *chosen = invocation->settings;
    wh_output_format format;
    if (!choose_format(chosen, out, &format))
        return WH_EXIT_UNUSABLE;
    format.writing.advise = format.writing.path != NULL;
    if (!format.exporting.format)
        return convert_text(invocation, in, out, &format.writing);
    wh_export_options *options = &format.exporting;
    options->root = chosen->root;
    options->clip = chosen->clip;
    options->scale = or_zero(chosen->scale);
    options->up = !chosen->up ? WHIRL_UP_UNKNOWN : *chosen->up == 'y' ? WHIRL_UP_Y : WHIRL_UP_Z;
    options->fps = invocation->fps;
    options->tolerance = or_zero(chosen->tolerance);
    wh_export_run run = {or_zero(chosen->at), or_zero(chosen->seconds), chosen->scenario};
    return wh_run_export(invocation, in, &run, options);
}

static int convert(const wh_invocation *invocation)
{
    const settings *chosen = invocation->settings;
    const char *in = invocation->operands.items[0], *out = invocation->operands.items[1];
    wh_output_format format;
    wh_file_batch batch = {invocation, "Converting", "converted", chosen->jobs,
                           .run = convert_file};
    return choose_format(chosen, out, &format) ? wh_batch_run(&batch, in, out) : WH_EXIT_UNUSABLE;
}

const wh_command wh_convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = "write a world in another format, chosen by OUT's name",
    .least_operands = 2,
    .most_operands = 2,
    .flags = flags,
    .defaults = &(const settings){.at = NAN, .seconds = NAN, .tolerance = NAN, .scale = NAN},
    .settings_size = sizeof(settings),
    .run = convert,
    .examples = "  whirl convert door.wrl web/door.x3d\n"
                "  whirl convert robot.wrl robot.glb --seconds 5\n"
                "  whirl convert chip.wrl chip.3mf --scale 2.54\n"
                "  whirl convert house.wrl alone.wrl --pack\n"
                "  whirl convert parts/ 'out/{}.stl'\n"
                "  whirl convert part.x3d - --format wrl | less\n",
};
