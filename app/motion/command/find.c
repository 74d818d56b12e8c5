/* find.c - whirl motion find, make and browse: the subcommands that search a library. */

#include "cli/console.h"
#include "motion/command/command.h"
#include "motion/library/combination.h"
#include "motion/library/ingest.h"
#include "motion/library/upgrade.h"
#include "motion/script.h"
#include "motion/window/browse_mode.h"
#include "platform/file.h"

#define MOTION_QUERY_FLAGS                                                                         \
    WH_ATTRIBUTE_FLAG("type", "WORD", "what it is; \"running\" finds Run", TYPE),                  \
        WH_ATTRIBUTE_FLAG("style", "WORD", "how it is done", STYLE),                               \
        WH_ATTRIBUTE_FLAG("speed", "N", "in metres a second, or as it was labelled", SPEED),       \
        WH_ATTRIBUTE_FLAG("interval", "A-B", "its time, in seconds", INTERVAL),                    \
        WH_ATTRIBUTE_FLAG("like", "MOTION", "moves like this entry, or this file's motion", LIKE), \
        WH_ATTRIBUTE_FLAG("name", "NAME", "what it is called", NAME),                              \
        WH_MOTION_FLAG("category", "WORD", "may be repeated", REPEATED, categories),               \
        WH_MOTION_FLAG("weight", "NAME=N", "an attribute's share of the score; may be repeated",   \
                       REPEATED, weights),                                                         \
        WH_MOTION_FLAG("threshold", "N", "the least score, from 0 to 1 (0.5)", NUMBER, threshold)

/* A name in the library goes before a file. */
static bool is_only_a_file(wh_motion_job *job, const char *name)
{
    wh_file_kind kind = wh_file_kind_of(name);
    int64_t id;
    return kind != WH_FILE_ABSENT && kind != WH_FILE_FOLDER &&
           !wh_library_resolve(job->library, WH_ENTRY_MOTION, name, &id, &(wh_reason){""});
}

static bool add_attribute(wh_motion_job *job, wh_query *query, wh_query_attribute attribute,
                          const char *value)
{
    wh_movement movement;
    if (attribute == WH_BY_LIKE && is_only_a_file(job, value))
        return wh_file_movement(value, &job->invocation->options, &movement, &job->reason) &&
               wh_query_add_movement(query, &movement, &job->reason);
    return wh_query_add(query, job->library, (wh_condition){wh_attribute_names[attribute], value},
                        &job->reason);
}

static bool read_query(wh_motion_job *job, wh_query *query)
{
    const wh_motion_settings *chosen = job->chosen;
    const wh_words *operands = &job->invocation->operands;
    query->threshold = chosen->threshold;
    bool good = (chosen->threshold >= 0 && chosen->threshold <= 1) ||
                wh_fail(&job->reason, "--threshold takes a number from 0 to 1");
    for (wh_query_attribute i = 0; good && i < WH_ATTRIBUTE_COUNT; i++)
        good = !chosen->values[i] || add_attribute(job, query, i, chosen->values[i]);
    for (size_t i = 0; good && i < chosen->categories.count; i++)
        good = add_attribute(job, query, WH_BY_CATEGORY, chosen->categories.items[i]);
    for (size_t i = 0; good && i < chosen->holds.count; i++)
        good = add_attribute(job, query, WH_BY_HOLDS, chosen->holds.items[i]);
    for (size_t i = 0; good && i < operands->count; i++)
        good = wh_query_add_text(query, job->library, operands->items[i], &job->reason);
    for (size_t i = 0; good && i < chosen->weights.count; i++)
        good = wh_query_weigh(query, chosen->weights.items[i], &job->reason);
    return good;
}

static bool find_entries(wh_motion_job *job)
{
    wh_query query;
    wh_query_start(&query, job->kind);
    if (!read_query(job, &query))
        return false;
    if (query.term_count == 0)
        return wh_fail(&job->reason,
                       "motion find needs something to look for, such as --type walk");
    size_t top = (size_t)job->chosen->top;
    query.most = top ? top + 1 : 0;
    query.kind = job->chosen->kind ? job->kind : wh_query_likely_kind(&query);
    wh_matches matches = {0};
    bool found = wh_library_find(job->library, &query, &matches, &job->reason);
    if (found && matches.count == 0 && query.kind != job->kind) {
        query.kind = job->kind;
        found = wh_library_find(job->library, &query, &matches, &job->reason);
    }
    bool cut = top && matches.count > top;
    matches.count -= cut;
    /* So that no older whirl's speed is shown without a word. */
    bool few = matches.count <= (size_t)wh_motion_defaults.top;
    for (size_t i = 0; found && few && i < matches.count; i++)
        found = wh_library_upgrade_entry(job->library, matches.items[i].id, &job->reason);
    found = found && (few || wh_library_catch_up(job->library, &job->reason));
    found = found && wh_print_entries(job, &matches);
    if (found && cut)
        wh_complain(WH_EXIT_DONE, "these are the best %zu; --top 0 shows all", top);
    else if (found && matches.count == 0 && !job->chosen->json)
        wh_complain(WH_EXIT_DONE, "nothing is near enough; a lower --threshold shows more");
    WH_LIST_FREE(matches);
    return found;
}

static int find(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, find_entries);
}

static const wh_flag find_flags[] = {
    MOTION_QUERY_FLAGS,
    WH_ATTRIBUTE_FLAG("duration", "SECONDS", "of one cycle", DURATION),
    WH_ATTRIBUTE_FLAG("size", "SIZE", "in metres: the longest side, or WxHxD", SIZE),
    WH_ATTRIBUTE_FLAG("colour", "COLOUR", "a name, #RRGGBB, or R,G,B from 0 to 1", COLOR),
    WH_ATTRIBUTE_FLAG("color", "COLOUR", "the same", COLOR),
    WH_MOTION_FLAG("holds", "WORD", "a scene with this model, part or motion; may be repeated",
                   REPEATED, holds),
    WH_KIND_FLAG("only those"),
    WH_MOTION_FLAG("top", "N", "the most hits; 0 for all (50)", COUNT, top),
    WH_MOTION_FLAG("json", NULL, "print a JSON array", SWITCH, json),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_find_command = {
    .name = "motion find",
    .operands = "[WORD...]",
    .summary = "rank the library's entries by how near they are to a description",
    .most_operands = SIZE_MAX,
    WH_MOTION_SETTINGS(find_flags),
    .run = find,
    .examples = "  whirl motion find --type run --style normal --interval 0-5 --speed 5\n"
                "  whirl motion find --like Stroll --json\n"
                "  whirl motion find table --colour brown --size 1.2\n",
};

static bool take_entry(wh_motion_job *job, int64_t id, wh_entry *entry)
{
    return wh_library_upgrade_entry(job->library, id, &job->reason) &&
           wh_library_entry(job->library, id, entry, &job->reason);
}

static bool take_best(wh_motion_job *job, const wh_query *query, wh_entry *entry)
{
    wh_match best;
    return wh_library_best(job->library, query, &best, &job->reason) &&
           take_entry(job, best.id, entry);
}

/* With no --model, the motion keeps the model that it came with. */
static bool choose_model(wh_motion_job *job, const wh_entry *motion, wh_entry *model)
{
    if (!job->chosen->model)
        return motion->model
                   ? take_entry(job, motion->model, model)
                   : wh_fail(&job->reason, "%s has no model of its own; choose one with --model",
                             motion->name);
    wh_query query;
    wh_query_start(&query, WH_ENTRY_MODEL);
    query.threshold = job->chosen->threshold;
    return wh_query_add_text(&query, job->library, job->chosen->model, &job->reason) &&
           take_best(job, &query, model);
}

/* Speed and time are made to fit, so they order the hits but keep none out. */
static bool choose_motion(wh_motion_job *job, wh_query *query, wh_entry *motion)
{
    wh_query fixed = *query;
    fixed.term_count = 0;
    for (size_t i = 0; i < query->term_count; i++) {
        if (query->terms[i].attribute != WH_BY_SPEED && query->terms[i].attribute != WH_BY_INTERVAL)
            fixed.terms[fixed.term_count++] = query->terms[i];
    }
    if (fixed.term_count == 0)
        return wh_fail(&job->reason, "motion make needs a motion to look for, such as --type walk");
    wh_match near_enough;
    query->threshold = 0;
    return wh_library_best(job->library, &fixed, &near_enough, &job->reason) &&
           take_best(job, query, motion);
}

static bool run_combination(wh_motion_job *job, const wh_combination *combination,
                            const wh_output_format *output)
{
    wh_buffer text = {0};
    wh_write_combination(combination, &text);
    wh_motion_script script = {wh_buffer_text(&text),
                               "<statements>",
                               job->library,
                               &job->invocation->options,
                               output->writing,
                               output->exporting,
                               job->chosen->pairing ? stderr : NULL};
    wh_script_error error = {0};
    size_t errors_before = wh_errors_shown();
    fputs(script.text, stdout);
    fflush(stdout);
    bool made = text.failed ? wh_fail(&error.cause, "out of memory")
                            : wh_save_motion_script(&script, &error);
    job->reason = wh_errors_shown() == errors_before ? error.cause : (wh_reason){""};
    wh_buffer_free(&text);
    return made;
}

static bool make_world(wh_motion_job *job)
{
    wh_output_format output;
    if (!job->chosen->output)
        return wh_fail(&job->reason, "motion make needs -o OUT, such as -o walker.wrl");
    if (!wh_choose_output_format(job->chosen->output, NULL, &output, &job->reason))
        return false;
    output.exporting.fps = job->invocation->fps;
    wh_query query;
    wh_query_start(&query, WH_ENTRY_MOTION);
    wh_entry motion = {0}, model = {0};
    bool made = read_query(job, &query) && choose_motion(job, &query, &motion) &&
                choose_model(job, &motion, &model);
    wh_combination combination = {.model = &model, .motion = &motion};
    made = made && wh_combination_apply_query(&combination, &query, &job->reason) &&
           run_combination(job, &combination, &output);
    if (made && combination.speed > 0 && motion.in_place)
        wh_complain(WH_EXIT_DONE,
                    "warning: %s stays in place, so --speed sets only the pace of its limbs",
                    motion.name);
    wh_entry_free(&motion);
    wh_entry_free(&model);
    return made;
}

static int make(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, make_world);
}

static const wh_flag make_flags[] = {
    WH_OUTPUT_FLAG("in any format of convert"),
    WH_MOTION_FLAG("model", "QUERY", "the model, as in \"type=man size=1.8\" (the motion's own)",
                   TEXT, model),
    WH_MOTION_FLAG("pairing", NULL, "print which joint follows which, on standard error", SWITCH,
                   pairing),
    MOTION_QUERY_FLAGS,
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_make_command = {
    .name = "motion make",
    .operands = "[WORD...] -o OUT",
    .summary = "put the best motion on the best model, printing the statements that do it",
    .most_operands = SIZE_MAX,
    WH_MOTION_SETTINGS(make_flags),
    .run = make,
    .examples =
        "  whirl motion make --model type=man --type walk --speed 2 --interval 0-10 -o out.wrl\n",
};

static bool browse_library(wh_motion_job *job)
{
    const wh_words *operands = &job->invocation->operands;
    wh_viewer_settings viewer = wh_job_viewer(job);
    wh_browse_settings browsing = {job->library, operands->count ? operands->items[0] : "",
                                   job->chosen->output ? job->chosen->output : "statements.motion"};
    return wh_library_catch_up(job->library, &job->reason) &&
           wh_browse(viewer, &browsing, &job->reason);
}

static int browse(const wh_invocation *invocation)
{
    return wh_with_library(invocation, false, browse_library);
}

static const wh_flag browse_flags[] = {
    WH_OUTPUT_FLAG("where Save offers to put the statements (statements.motion)"),
    WH_DB_FLAG,
    {0},
};

const wh_command wh_motion_browse_command = {
    .name = "motion browse",
    .operands = "[QUERY]",
    .summary = "search in a window, put a motion on a model, and save the statements",
    .most_operands = 1,
    WH_MOTION_SETTINGS(browse_flags),
    .run = browse,
    .examples = "  whirl motion browse \"walk speed=1.4\"\n",
};
