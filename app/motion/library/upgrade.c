/* upgrade.c - see upgrade.h. */
#include "motion/library/upgrade.h"

#include <stdio.h>

#include "base/number.h"
#include "cli/console.h"
#include "motion/library/database.h"
#include "motion/library/ingest.h"
#include "scenario/clock.h"

#define WAITING "SELECT id FROM entry WHERE measured IS NULL AND kind != 'scene'"

enum { CATCH_UP_SECONDS = 3 };

/* Version 1 did not note who gave a speed. It was measured if its measure gives it again; a number
 * as short as people type must be met exactly. */
static bool was_measured(double speed, const wh_movement *movement)
{
    char digits[32];
    double rounded = 0;
    snprintf(digits, sizeof digits, "%.8g", speed);
    bool is_short = wh_parse_double(digits, &rounded) && rounded == speed;
    for (size_t i = 0; i < WH_COUNT(movement->former_speed); i++) {
        if (fabs(speed - movement->former_speed[i]) <= (is_short ? 0 : 1e-4 * speed))
            return true;
    }
    return false;
}

static bool measure(wh_library *library, const wh_entry *entry, wh_movement *movement,
                    wh_reason *reason)
{
    whirl_options options = library->options ? *library->options : (whirl_options){0};
    options.log = NULL; /* what there was to say was said when it was added */
    bool in_use = library->scratch != NULL;
    wh_library_item item;
    bool measured =
        wh_library_unpack(library, entry->id, &item, reason) &&
        (entry->kind == WH_ENTRY_MOTION
             ? wh_file_movement(item.path, library->options ? &options : NULL, movement, reason)
             : wh_file_leg(item.path, library->options ? &options : NULL, &movement->leg, reason));
    if (!in_use)
        wh_forget_unpacked(library);
    return measured;
}

/* The speed is compared again here, since another process may have set it meanwhile. */
static bool store(wh_library *library, const wh_entry *entry, const wh_movement *movement,
                  wh_reason *reason)
{
    bool human = movement->poses.count > 0;
    double replaced = human && was_measured(entry->speed, movement) ? entry->speed : NAN;
    wh_sql sql = wh_sql_start(
        library,
        "UPDATE entry SET measured = 1, leg = ?, in_place = ?, signature = ifnull(?, signature),"
        " speed = CASE WHEN speed = ? THEN ? ELSE speed END WHERE id = ? AND measured IS NOT 1",
        "dibddi", movement->leg, (int64_t)movement->in_place,
        human ? WH_KEY(movement->signature) : (wh_slice){0}, replaced, movement->speed, entry->id);
    return wh_sql_run(sql, NULL, reason) &&
           wh_store_poses(library, entry->id, wh_pose_sequence_bytes(&movement->poses), reason);
}

static bool upgrade(wh_library *library, int64_t id, wh_reason *reason)
{
    wh_entry entry;
    wh_reason cause;
    if (!wh_library_entry(library, id, &entry, &cause))
        return true; /* another process has removed it */
    wh_movement movement = {.leg = NAN};
    bool measured = measure(library, &entry, &movement, &cause);
    if (!measured)
        wh_complain(WH_EXIT_DONE,
                    "warning: #%lld %s cannot be measured again, and keeps its old measures: %s",
                    (long long)id, entry.name, cause.text);
    bool stored =
        wh_sql_execute(library, library->shadowed ? "BEGIN" : "BEGIN IMMEDIATE", reason) &&
        (measured ? store(library, &entry, &movement, reason)
                  : wh_sql_run(
                        wh_sql_start(library,
                                     "UPDATE entry SET measured = ifnull(measured, 0) WHERE id = ?",
                                     "i", id),
                        NULL, reason));
    wh_entry_free(&entry);
    /* A library that was made read-only half way through its upgrade can still be read. */
    bool read_only = !stored && sqlite3_errcode(library->database) == SQLITE_READONLY;
    return wh_library_end(library, stored, reason) || read_only;
}

static bool upgrade_each(wh_library *library, wh_sql sql, double seconds, wh_reason *reason)
{
    wh_entry_ids ids = {0};
    bool good = wh_sql_ids(sql, &ids, reason);
    bool writable = library->shadowed || !sqlite3_db_readonly(library->database, "main");
    double deadline = wh_wall_seconds() + seconds;
    size_t done = 0;
    for (; good && writable && done < ids.count && wh_wall_seconds() < deadline; done++) {
        wh_progress("Upgrading the library", (double)done / (double)ids.count);
        good = upgrade(library, ids.items[done], reason);
    }
    wh_progress_end();
    if (good && done < ids.count)
        wh_complain(WH_EXIT_DONE,
                    "warning: %zu entries still have an older whirl's speeds and likenesses; "
                    "whirl motion upgrade measures them again%s",
                    ids.count - done,
                    library->shadowed || !writable ? ", in a copy that can be written" : "");
    WH_LIST_FREE(ids);
    return good;
}

bool wh_library_upgrade_entry(wh_library *library, int64_t id, wh_reason *reason)
{
    return upgrade_each(library, wh_sql_start(library, WAITING " AND id = ?", "i", id), INFINITY,
                        reason);
}

bool wh_library_catch_up(wh_library *library, wh_reason *reason)
{
    if (library->caught_up)
        return true;
    library->caught_up = true;
    return upgrade_each(library, wh_sql_start(library, WAITING, ""), CATCH_UP_SECONDS, reason);
}

bool wh_library_upgrade(wh_library *library, wh_reason *reason)
{
    if (library->shadowed || sqlite3_db_readonly(library->database, "main"))
        return wh_fail(reason, "%s is read-only", library->path);
    return upgrade_each(
        library,
        wh_sql_start(library, "SELECT id FROM entry WHERE measured IS NOT 1 AND kind != 'scene'",
                     ""),
        INFINITY, reason);
}
