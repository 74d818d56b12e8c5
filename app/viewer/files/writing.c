#include "viewer/files/writing.h"

#include <errno.h>

#include "api/internal.h"
#include "export/export.h"
#include "platform/process.h"
#include "runtime/loading/loader.h"
#include "runtime/loading/supplied.h"
#include "runtime/sharing_hooks.h"
#include "viewer/overlay/console.h"
#include "writer/write.h"

bool wh_is_export_name(const char *path)
{
    return wh_export_format_for(path) || wh_write_options_for(path, &(wh_write_options){0});
}

static void add_to_report(void *report, const whirl_message *message)
{
    const char *text = wh_console_text_of(message);
    if (message->level != WHIRL_LOG_ERROR) /* the error comes last, logged or not */
        wh_buffer_printf(report, "%.*s\n", (int)strcspn(text, "\n"), text);
}

static bool save(const wh_world_export *self)
{
    wh_export_options shown = {
        .format = wh_export_format_for(self->path), .path = self->path, .spared = self->spared};
    whirl_save_options written = {.size = sizeof written, .pack = self->packs};
    if (shown.format && wh_world_is_running(self->world->core))
        return wh_export(self->world->core, &shown);
    return whirl_world_save(self->world, self->path, &written) == WHIRL_OK;
}

static void warn_of_what_sharing_loses(const wh_world_export *self)
{
    wh_world *world = self->world->core;
    const wh_sharing_hooks *hooks = wh_sharing_hooks_of(world);
    const wh_export_format *format = wh_export_format_for(self->path);
    /* A format with no motion is written from the flat scene, which has the moves. */
    if (hooks && hooks->has_moved_parts && hooks->has_moved_parts(hooks->parts) &&
        (!format || format->holds_motion))
        wh_warning(wh_world_diag(world), WH_NOWHERE,
                   "the parts that were moved are written in their original places; STL, 3MF, OBJ "
                   "and PLY keep the moves");
    if (!format && !self->packs && wh_world_fetch_rules(world)->host == wh_ask_supplier &&
        wh_loader_file(wh_world_loader(world), 0))
        wh_warning(wh_world_diag(world), WH_NOWHERE,
                   "the other files that the host sent are not written, so the export will not "
                   "find them; choose to put them inside");
}

void wh_export_world(void *state, const atomic_bool *cancelled)
{
    (void)cancelled;
    wh_world_export *self = state;
    /* With a diag of its own, each export tells all of its warnings, and the world counts none. */
    wh_diag *diag = wh_world_diag(self->world->core), before = *diag;
    *diag = (wh_diag){.log = add_to_report, .user = self->report};
    self->worked = save(self);
    if (self->worked)
        warn_of_what_sharing_loses(self);
    wh_diag_summarize(diag);
    if (!self->worked)
        wh_buffer_printf(self->report, "%s\n", diag->error);
    wh_diag_free(diag);
    *diag = before;
}

void wh_publish_world(void *state, const atomic_bool *cancelled)
{
    wh_publication *self = state;
    char *program = wh_own_program();
    const char *arguments[] = {program ? program : "whirl",
                               "publish",
                               self->world,
                               "-o",
                               self->path,
                               self->allow_network ? "--allow-network" : NULL,
                               NULL};
    wh_process_end end;
    if (!wh_run_program(arguments, true, cancelled, &self->report, &end))
        wh_buffer_printf(&self->report, "%s cannot be started: %s\n", *arguments, strerror(errno));
    else if (end.how == WH_CRASHED)
        wh_buffer_printf(&self->report, "whirl publish has ended: %s\n", end.cause);
    else
        self->worked = end.how == WH_EXITED && end.status == 0;
    free(program);
}

void wh_publication_free(void *state)
{
    wh_publication *self = state;
    free(self->world);
    free(self->path);
    wh_buffer_free(&self->report);
    free(self);
}
