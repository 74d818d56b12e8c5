/* command.c - whirl motion: lists its subcommands, and opens the library for them. */
#include "motion/command/command.h"

const wh_motion_settings wh_motion_defaults = {.threshold = 0.5, .top = 50, .frames = 12};

int wh_with_library(const wh_invocation *invocation, bool create, bool (*work)(wh_motion_job *job))
{
    const wh_motion_settings *chosen = invocation->settings;
    wh_motion_job job = {invocation, chosen, .kind = WH_ENTRY_KINDS};
    if (!chosen->kind || wh_entry_kind_named(chosen->kind, &job.kind, &job.reason))
        job.library = wh_library_open(chosen->db, create, &job.reason);
    if (job.library)
        wh_library_use_options(job.library, &invocation->options);
    bool done = job.library && work(&job);
    wh_library_close(job.library);
    if (!done && job.reason.text[0])
        wh_complain(WH_EXIT_UNUSABLE, "%s", job.reason.text);
    return done ? WH_EXIT_DONE : WH_EXIT_UNUSABLE;
}

bool wh_job_entry(wh_motion_job *job, size_t operand, int64_t *id)
{
    return wh_library_resolve(job->library, job->kind, job->invocation->operands.items[operand], id,
                              &job->reason);
}

wh_viewer_settings wh_job_viewer(const wh_motion_job *job)
{
    const wh_invocation *invocation = job->invocation;
    return (wh_viewer_settings){
        .options = invocation->options,
        .window.width = invocation->size_given ? invocation->width : 0,
        .window.height = invocation->size_given ? invocation->height : 0,
        .fps = invocation->fps,
        .samples = invocation->samples,
    };
}

static const wh_command *const subcommands[] = {
    &wh_motion_add_command,
    &wh_motion_list_command,
    &wh_motion_show_command,
    &wh_motion_tag_command,
    &wh_motion_remove_command,
    &wh_motion_export_command,
    &wh_motion_preview_command,
    &wh_motion_find_command,
    &wh_motion_run_command,
    &wh_motion_browse_command,
    &wh_motion_make_command,
    &wh_motion_upgrade_command,
    NULL,
};

const wh_command wh_motion_command = {
    .name = "motion",
    .operands = "SUBCOMMAND",
    .summary = "keep, find, edit and reuse models and motions",
    .least_operands = 1,
    .subcommands = subcommands,
    .examples = "  whirl motion add man.wrl --type man\n"
                "  whirl motion add walk.bvh --type walk --style brisk\n"
                "  whirl motion make --model type=man --type walk --interval 0-10 -o walker.wrl\n",
};
