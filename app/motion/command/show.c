/* show.c - whirl motion list, show, export and preview: ways to see what a library holds. */
#include "import/import.h"
#include "motion/command/command.h"
#include "motion/library/contact_sheet.h"
#include "motion/library/upgrade.h"
#include "motion/window/preview_mode.h"

static bool list_entries(wh_motion_job *job)
{
    wh_entry_ids ids = {0};
    bool listed = wh_library_catch_up(job->library, &job->reason) &&
                  wh_library_list(job->library, job->kind, 0, &ids, &job->reason) &&
                  wh_print_ids(job, &ids);
    WH_LIST_FREE(ids);
    return listed;
}

static int list(const wh_invocation *invocation)
{
    return wh_with_library(invocation, true, list_entries);
}

static const wh_flag list_flags[] = {
    WH_KIND_FLAG("only those"),
    WH_MOTION_FLAG("json", NULL, "print a JSON array", SWITCH, json),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_list_command = {
    .name = "motion list",
    .operands = "",
    .summary = "list the library's scenes, models and motions",
    WH_MOTION_SETTINGS(list_flags),
    .run = list,
};

static bool show_entry(wh_motion_job *job)
{
    int64_t id;
    return wh_job_entry(job, 0, &id) && wh_library_upgrade_entry(job->library, id, &job->reason) &&
           wh_print_entry(job, id);
}

static int show(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, show_entry);
}

static const wh_flag show_flags[] = {
    WH_KIND_FLAG("which a name means"),
    WH_MOTION_FLAG("json", NULL, "print one JSON object", SWITCH, json),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_show_command = {
    .name = "motion show",
    .operands = "ENTRY",
    .summary = "print all that is known of an entry, given by its name or number",
    .least_operands = 1,
    .most_operands = 1,
    WH_MOTION_SETTINGS(show_flags),
    .run = show,
};

static bool export_entry(wh_motion_job *job)
{
    int64_t id;
    if (!job->chosen->output)
        return wh_fail(&job->reason, "motion export needs -o OUT, such as -o walk.wrl");
    return wh_job_entry(job, 0, &id) && wh_library_export(job->library, id, job->chosen->output,
                                                          &job->invocation->options, &job->reason);
}

static int export(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, export_entry);
}

static const wh_flag export_flags[] = {
    WH_OUTPUT_FLAG("in any format of convert; the files of NAME.wrl go into NAME_files"),
    WH_KIND_FLAG("which a name means"),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_export_command = {
    .name = "motion export",
    .operands = "ENTRY -o OUT",
    .summary = "write an entry as a world; a motion comes with its model",
    .least_operands = 1,
    .most_operands = 1,
    WH_MOTION_SETTINGS(export_flags),
    .run = export,
    .examples = "  whirl motion export Stroll -o stroll.wrl\n",
};

static bool draw_sheet(wh_motion_job *job, const wh_library_item *item)
{
    enum { MOST_FRAMES = 400, WIDTH = 240, HEIGHT = 240 };
    const wh_invocation *invocation = job->invocation;
    if (!wh_slice_ends_like(wh_slice_of(job->chosen->output), ".png"))
        return wh_fail(&job->reason, "a contact sheet's name must end in .png");
    if (job->chosen->frames < 1 || job->chosen->frames > MOST_FRAMES)
        return wh_fail(&job->reason, "--frames takes a number from 1 to %d", MOST_FRAMES);
    wh_contact_sheet_options plan = {
        (int)job->chosen->frames, invocation->size_given ? invocation->width : WIDTH,
        invocation->size_given ? invocation->height : HEIGHT, invocation->samples};
    whirl_world *world = wh_open_world(invocation, item->path);
    wh_image sheet = {0};
    bool drawn = world && wh_draw_contact_sheet(world, &plan, &sheet, &job->reason) &&
                 wh_image_save_png(&sheet, job->chosen->output, &job->reason);
    wh_image_free(&sheet);
    whirl_world_destroy(world);
    return drawn;
}

static bool preview_entry(wh_motion_job *job)
{
    int64_t id;
    wh_library_item item;
    if (!wh_job_entry(job, 0, &id) || !wh_library_unpack(job->library, id, &item, &job->reason))
        return false;
    if (job->chosen->output)
        return draw_sheet(job, &item);
    wh_preview_follower follower = {0};
    wh_viewer_settings viewer = wh_job_viewer(job);
    viewer.world = item.path;
    viewer.mode = &wh_preview_mode;
    viewer.mode_state = &follower;
    return wh_viewer_run(&viewer, &job->reason);
}

static int preview(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, preview_entry);
}

static const wh_flag preview_flags[] = {
    WH_OUTPUT_FLAG("draw a contact sheet, NAME.png; --size is that of a frame (240x240)"),
    WH_MOTION_FLAG("frames", "N", "pictures on the sheet (12)", COUNT, frames),
    WH_KIND_FLAG("which a name means"),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_preview_command = {
    .name = "motion preview",
    .operands = "ENTRY",
    .summary = "play an entry in a window, or draw a contact sheet of it",
    .least_operands = 1,
    .most_operands = 1,
    WH_MOTION_SETTINGS(preview_flags),
    .run = preview,
    .examples = "  whirl motion preview Stroll -o stroll.png --frames 8\n",
};
