/* database.h - the SQLite file behind a library, for the files of this folder alone.
 *
 * SQL is always a constant, and values are always bound. */
#ifndef WH_MOTION_LIBRARY_DATABASE_H
#define WH_MOTION_LIBRARY_DATABASE_H

#include <sqlite3.h>

#include "base/map.h"
#include "motion/library/catalogue.h"

struct wh_library {
    sqlite3 *database;
    wh_map statements; /* each that has been prepared, by its text */
    char *path;
    char *scratch;  /* a temporary folder, */
    char *folder;   /* and the one in it where entries are unpacked */
    wh_names texts; /* the texts of items */
    wh_entry_ids unpacked_scenes;
    const whirl_options *options; /* may be NULL */
    bool shadowed;  /* it is old and read-only, and so is upgraded in temporary tables */
    bool caught_up; /* wh_library_catch_up() has had its turn */
};

/* A statement that remembers its first failure, so one check at its end is enough. */
typedef struct {
    wh_library *library;
    sqlite3_stmt *statement;
    int status;
} wh_sql;

/* `kinds` has a letter for each value: i for an int64_t, d a double, t a text and b a wh_slice. A
 * 0, a NAN, a NULL and a slice with no chars are SQL's NULL. They must outlast the statement. */
wh_sql wh_sql_start(wh_library *library, const char *text, const char *kinds, ...);
/* False past the last row, and on failure. */
bool wh_sql_next(wh_sql *sql);
bool wh_sql_finish(wh_sql *sql, wh_reason *reason);
/* Runs a statement. `result`, unless NULL, gets the first column of its last row, or else 0. */
bool wh_sql_run(wh_sql sql, int64_t *result, wh_reason *reason);
/* Each runs a statement and appends its first column. */
bool wh_sql_ids(wh_sql sql, wh_entry_ids *ids, wh_reason *reason);
bool wh_sql_names(wh_sql sql, wh_names *names, wh_reason *reason);

/* NULL is NAN, a slice with no chars, and NULL. A slice lasts until the next row. */
double wh_sql_number(const wh_sql *sql, int column);
wh_slice wh_sql_bytes(const wh_sql *sql, int column);
char *wh_sql_copy(wh_sql *sql, int column);

/* A kind's name, or NULL for any kind. */
const char *wh_kind_or_any(wh_entry_kind kind);

/* Runs statements that have no values and no results. */
bool wh_sql_execute(wh_library *library, const char *statements, wh_reason *reason);
/* Makes the tables of a blank file, upgrades an older format, and refuses any other. */
bool wh_prepare_schema(wh_library *library, wh_reason *reason);

/* Of an entry that has none, they are empty. */
bool wh_read_poses(wh_library *library, int64_t id, wh_pose_sequence *poses, wh_reason *reason);
bool wh_store_poses(wh_library *library, int64_t id, wh_slice bytes, wh_reason *reason);

/* Removes the temporary folder. */
void wh_forget_unpacked(wh_library *library);

#endif
