/* command.h - what the subcommands of whirl motion share. */
#ifndef WH_MOTION_COMMAND_COMMAND_H
#define WH_MOTION_COMMAND_COMMAND_H

#include "cli/command.h"
#include "motion/library/query.h"
#include "viewer/viewer.h"

extern const wh_command wh_motion_add_command, wh_motion_list_command, wh_motion_show_command,
    wh_motion_tag_command, wh_motion_remove_command, wh_motion_export_command,
    wh_motion_preview_command, wh_motion_find_command, wh_motion_browse_command,
    wh_motion_make_command, wh_motion_upgrade_command;

/* One struct serves them all; each has flags for a part of it. */
typedef struct {
    const char *db, *kind, *output, *model;
    const char *values[WH_ATTRIBUTE_COUNT]; /* as typed */
    wh_words categories, holds, weights, unset;
    double threshold;
    long top, frames;
    bool pairing, json;
} wh_motion_settings;

extern const wh_motion_settings wh_motion_defaults;

#define WH_MOTION_FLAG(name, argument, help, kind, member)                            \
    {                                                                                 \
        name, argument, help, WH_FLAG_##kind, offsetof(wh_motion_settings, member), 0 \
    }
#define WH_ATTRIBUTE_FLAG(name, argument, help, attribute) \
    WH_MOTION_FLAG(name, argument, help, TEXT, values[WH_BY_##attribute])
#define WH_OUTPUT_FLAG(help)                                                           \
    {                                                                                  \
        "output", "OUT", help, WH_FLAG_TEXT, offsetof(wh_motion_settings, output), 'o' \
    }
#define WH_DB_FLAG \
    WH_MOTION_FLAG("db", "PATH", "the library (whirl/motions.db in your XDG data folder)", TEXT, db)
#define WH_KIND_FLAG(help) \
    WH_MOTION_FLAG("kind", "KIND", "motion, model or scene: " help, TEXT, kind)
/* In a wh_command's initializer. */
#define WH_MOTION_SETTINGS(table) \
    .flags = (table), .defaults = &wh_motion_defaults, .settings_size = sizeof(wh_motion_settings)

typedef struct {
    const wh_invocation *invocation;
    const wh_motion_settings *chosen;
    wh_library *library;
    wh_entry_kind kind; /* WH_ENTRY_KINDS if none was chosen */
    wh_reason reason;   /* of a failure; empty if the user has been told */
} wh_motion_job;

/* Opens the library, does the work, tells any failure, and returns the exit status. */
int wh_with_library(const wh_invocation *invocation, bool create, bool (*work)(wh_motion_job *job));
/* The entry that an operand names. */
bool wh_job_entry(wh_motion_job *job, size_t operand, int64_t *id);
/* A window as the shared flags describe it. */
wh_viewer_settings wh_job_viewer(const wh_motion_job *job);

/* Prints entries as a table or a JSON array. A score of NAN is left out. */
bool wh_print_entries(wh_motion_job *job, const wh_matches *entries);
bool wh_print_ids(wh_motion_job *job, const wh_entry_ids *ids);
/* Prints all that is known of one. */
bool wh_print_entry(wh_motion_job *job, int64_t id);

#endif
