#include "cli/output_format.h"

#include "api/internal.h"
#include "import/import.h"
#include "scenario/clock.h"

/* The text on the way to an export is never stored, but its URLs need a place to start from. */
#define UNSTORED "the new world"

static bool refuse(const char *given, wh_reason *reason)
{
    wh_buffer names = {0};
    for (const wh_export_format *format = wh_export_formats; format->name; format++)
        wh_buffer_printf(&names, "%s .%s", format[1].name ? "," : " or", format->name);
    wh_fail(reason, "%s names no format; use .wrl, .wrz, .x3d, .x3dz, .x3dv, .x3dvz, .x3dj%s",
            given, wh_buffer_text(&names));
    wh_buffer_free(&names);
    return false;
}

bool wh_choose_output_format(const char *path, const char *name, wh_output_format *format,
                             wh_reason *reason)
{
    char suffix[16];
    snprintf(suffix, sizeof suffix, ".%s", name ? name : "");
    const char *file = strcmp(path, "-") != 0 ? path : NULL;
    *format = (wh_output_format){.writing.format = WH_FORMAT_X3D,
                                 .exporting = {.format = wh_export_format_for(name ? suffix : path),
                                               .path = file,
                                               .stream = stdout}};
    if (!format->exporting.format && !wh_write_options_for(name ? suffix : path, &format->writing))
        return refuse(name ? name : path, reason);
    /* Only XML holds names as they are, and other tools know a rig's bones by those. */
    format->writing.keep_spaces = format->exporting.format != NULL;
    format->writing.path = format->exporting.format ? UNSTORED : file;
    return true;
}

/* A line of that text would mean nothing to the user. */
static void log_without_place(void *user, const whirl_message *message)
{
    const whirl_options *options = user;
    whirl_message own = *message;
    wh_buffer line = {0};
    if (strcmp(message->file, UNSTORED) == 0) {
        wh_buffer_printf(&line, "warning: %s\n", message->text);
        own = (whirl_message){message->level, message->text, "", 0, 0, wh_buffer_text(&line)};
    }
    if (options->log && message->level == WHIRL_LOG_WARNING)
        options->log(options->user, &own);
    wh_buffer_free(&line);
}

/* The command has given the warnings of reading already, but has not looked for any file. */
static bool load_and_export(whirl_world *world, const wh_buffer *text,
                            const wh_output_format *format)
{
    wh_diag *diag = wh_world_diag(world->core);
    wh_import_enable(world);
    diag->log = NULL;
    if (whirl_world_load_memory(world, wh_buffer_text(text), text->length, UNSTORED) != WHIRL_OK ||
        whirl_world_step(world, WH_SCENARIO_START) != WHIRL_OK)
        return false;
    diag->log = log_without_place;
    for (size_t i = 0; whirl_world_missing(world, i); i++)
        wh_warning(diag, WH_NOWHERE, "%s cannot be loaded, so it is left out",
                   whirl_world_missing(world, i));
    return wh_export(world->core, &format->exporting);
}

bool wh_export_text(const wh_buffer *text, const wh_output_format *format,
                    const whirl_options *options, wh_reason *reason)
{
    whirl_options host = options ? *options : whirl_default_options(), own = host;
    own.user = &host;
    own.log = log_without_place;
    own.fetch = NULL;
    own.link = NULL;
    own.progress = NULL;
    own.background_loading = false;
    whirl_world *world = whirl_world_create(&own);
    bool written = world && load_and_export(world, text, format);
    if (!written)
        wh_fail(reason, "%s", world ? whirl_world_error(world) : "out of memory");
    whirl_world_destroy(world);
    return written;
}
