/* modify.c - whirl motion add, tag and remove: the subcommands that change a library. */
#include "base/number.h"
#include "cli/console.h"
#include "motion/command/command.h"
#include "motion/library/ingest.h"
#include "motion/library/upgrade.h"

#define LABEL_FLAGS                                                                    \
    WH_ATTRIBUTE_FLAG("name", "NAME", "what to call it", NAME),                        \
        WH_ATTRIBUTE_FLAG("type", "WORD", "what it is: walk, wave, man, table", TYPE), \
        WH_ATTRIBUTE_FLAG("style", "WORD", "how it is done: normal, happily", STYLE),  \
        WH_MOTION_FLAG("category", "WORD", "may be repeated", REPEATED, categories),   \
        WH_ATTRIBUTE_FLAG("speed", "N", "in place of the measured speed", SPEED),      \
        WH_ATTRIBUTE_FLAG("interval", "A-B",                                           \
                          "its time, in seconds, in place of 0 to its duration", INTERVAL)

static bool read_labels(const wh_motion_settings *chosen, wh_labels *labels, wh_reason *reason)
{
    const char *speed = chosen->values[WH_BY_SPEED], *interval = chosen->values[WH_BY_INTERVAL];
    double span[2] = {NAN, NAN};
    if (interval && !wh_parse_interval(wh_slice_of(interval), span, reason))
        return false;
    *labels = (wh_labels){chosen->values[WH_BY_NAME],
                          chosen->values[WH_BY_TYPE],
                          chosen->values[WH_BY_STYLE],
                          chosen->categories.items,
                          chosen->categories.count,
                          NAN,
                          span[0],
                          span[1]};
    return !speed || (wh_parse_double(speed, &labels->speed) && labels->speed >= 0) ||
           wh_fail(reason, "--speed takes a number from 0, not %s", speed);
}

/* Tells its own failure, so that the next file can be tried. */
static bool add_file(wh_motion_job *job, const char *path, const wh_addition *addition,
                     wh_entry_ids *added)
{
    wh_ingest ingest = {0};
    wh_reason reason;
    size_t errors_before = wh_errors_shown(), count_before = added->count;
    bool whole = addition->labels.name || addition->labels.type;
    bool read = strcmp(path, "-") != 0
                    ? wh_ingest_file(&ingest, path, &job->invocation->options, whole, &reason)
                    : wh_fail(&reason, "add takes files and URLs, but not standard input");
    bool stored = read && wh_library_add(job->library, &ingest, addition, added, &reason);
    wh_ingest_free(&ingest);
    if (!stored && (read || wh_errors_shown() == errors_before))
        wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    if (stored && added->count == count_before)
        wh_complain(WH_EXIT_DONE, "%s is in the library already; whirl motion tag changes labels",
                    path);
    return stored;
}

static bool add_files(wh_motion_job *job)
{
    const wh_words *paths = &job->invocation->operands;
    wh_addition addition = {.about = job->kind};
    if (!read_labels(job->chosen, &addition.labels, &job->reason))
        return false;
    wh_entry_ids added = {0};
    bool all = true;
    for (size_t i = 0; i < paths->count; i++) {
        wh_progress("Adding", (double)i / (double)paths->count);
        all &= add_file(job, paths->items[i], &addition, &added);
    }
    wh_progress_end();
    all &= wh_print_ids(job, &added);
    WH_LIST_FREE(added);
    return all;
}

static int add(const wh_invocation *invocation)
{
    return wh_with_library(invocation, true, add_files);
}

static const wh_flag add_flags[] = {
    LABEL_FLAGS,
    WH_KIND_FLAG("what the labels describe, if whirl guesses wrong"),
    WH_MOTION_FLAG("json", NULL, "print the new entries as a JSON array", SWITCH, json),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_add_command = {
    .name = "motion add",
    .operands = "FILE...",
    .summary = "split files into models and motions, and keep them in the library",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    WH_MOTION_SETTINGS(add_flags),
    .run = add,
    .examples = "  whirl motion add jog.bvh --type run --style easy\n"
                "  whirl motion add furniture/*.wrl --category kitchen\n",
};

/* All names are looked up first, since a change may rename or remove what a later one means. */
static bool change_each(wh_motion_job *job, bool (*change)(wh_motion_job *job, int64_t id))
{
    size_t count = job->invocation->operands.count;
    int64_t *ids = calloc(count, sizeof *ids);
    if (!ids)
        return wh_fail(&job->reason, "out of memory");
    bool good = wh_library_begin(job->library, &job->reason);
    for (size_t i = 0; good && i < count; i++)
        good = wh_job_entry(job, i, &ids[i]);
    for (size_t i = 0; good && i < count; i++)
        good = change(job, ids[i]);
    free(ids);
    return wh_library_end(job->library, good, &job->reason);
}

static bool tag_entry(wh_motion_job *job, int64_t id)
{
    wh_labels labels;
    bool good = read_labels(job->chosen, &labels, &job->reason);
    for (size_t i = 0; good && i < job->chosen->unset.count; i++)
        good = wh_library_unlabel(job->library, id, job->chosen->unset.items[i], &job->reason);
    return good && wh_library_label(job->library, id, &labels, &job->reason);
}

static bool tag_entries(wh_motion_job *job)
{
    bool any = job->chosen->categories.count > 0 || job->chosen->unset.count > 0;
    for (int i = 0; i < WH_ATTRIBUTE_COUNT; i++)
        any |= job->chosen->values[i] != NULL;
    return any ? change_each(job, tag_entry)
               : wh_fail(&job->reason, "motion tag needs a label to set, such as --type walk");
}

static int tag(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, tag_entries);
}

static const wh_flag tag_flags[] = {
    LABEL_FLAGS,
    WH_MOTION_FLAG("unset", "LABEL", "take away type, style, speed, interval or a category",
                   REPEATED, unset),
    WH_KIND_FLAG("which a name means"),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_tag_command = {
    .name = "motion tag",
    .operands = "ENTRY...",
    .summary = "change the labels of entries, each given by its name or number",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    WH_MOTION_SETTINGS(tag_flags),
    .run = tag,
    .examples = "  whirl motion tag Stroll 14 --type walk --category outdoors --unset style\n",
};

static bool remove_entry(wh_motion_job *job, int64_t id)
{
    return wh_library_remove(job->library, id, &job->reason);
}

static bool remove_entries(wh_motion_job *job)
{
    return change_each(job, remove_entry);
}

static int run_remove(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, remove_entries);
}

static const wh_flag remove_flags[] = {WH_KIND_FLAG("which a name means"), WH_DB_FLAG, {0}};

const wh_command wh_motion_remove_command = {
    .name = "motion remove",
    .operands = "ENTRY...",
    .summary = "take entries out of the library; a scene goes with all that it holds",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    WH_MOTION_SETTINGS(remove_flags),
    .run = run_remove,
    .examples = "  whirl motion remove kitchen --kind scene\n",
};

static bool upgrade_entries(wh_motion_job *job)
{
    return wh_library_upgrade(job->library, &job->reason);
}

static int upgrade(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, upgrade_entries);
}

static const wh_flag upgrade_flags[] = {WH_DB_FLAG, {0}};

const wh_command wh_motion_upgrade_command = {
    .name = "motion upgrade",
    .operands = "",
    .summary = "measure again, now, all that an older whirl put in the library",
    WH_MOTION_SETTINGS(upgrade_flags),
    .run = upgrade,
    .examples = "  whirl motion upgrade --db studio.db\n",
};
