/* schema.c - the tables of a library, and the steps from each version of them to the next. */
#include <stdio.h>

#include "motion/library/database.h"

enum { APPLICATION_ID = 0x57484D4C /* "WHML" */, SCHEMA_VERSION = 2 };

/* What `find` reads of every entry is kept apart from the rest, so that its scan is short. */
static const char version_1[] =
    "CREATE TABLE content (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, gzip BLOB NOT NULL);"
    "CREATE INDEX content_by_hash ON content (hash);"
    "CREATE TABLE entry (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " kind TEXT NOT NULL CHECK (kind IN ('motion', 'model', 'scene')),"
    " name TEXT NOT NULL, type TEXT, style TEXT, speed REAL, start REAL, finish REAL,"
    " signature BLOB, scene INTEGER REFERENCES entry ON DELETE CASCADE,"
    " model INTEGER REFERENCES entry ON DELETE SET NULL, duration REAL);"
    "CREATE INDEX entry_by_scene ON entry (scene);"
    "CREATE INDEX entry_by_model ON entry (model);"
    "CREATE TABLE figure (entry INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,"
    " width REAL, height REAL, depth REAL, x REAL, y REAL, z REAL,"
    " axis_x REAL, axis_y REAL, axis_z REAL, angle REAL, red REAL, green REAL, blue REAL);"
    "CREATE TABLE world (entry INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,"
    " path TEXT NOT NULL, node TEXT, content INTEGER NOT NULL REFERENCES content);"
    "CREATE INDEX world_by_content ON world (content);"
    "CREATE TABLE origin (scene INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,"
    " source TEXT NOT NULL, contents INTEGER NOT NULL, labels INTEGER);"
    "CREATE INDEX origin_by_contents ON origin (contents);"
    "CREATE TABLE file (scene INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE,"
    " path TEXT NOT NULL, content INTEGER NOT NULL REFERENCES content, PRIMARY KEY (scene, path));"
    "CREATE INDEX file_by_content ON file (content);"
    "CREATE TABLE part (model INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE,"
    " name TEXT NOT NULL, is_joint INTEGER NOT NULL, UNIQUE (model, name));"
    "CREATE TABLE category (entry INTEGER NOT NULL REFERENCES entry ON DELETE CASCADE,"
    " name TEXT NOT NULL COLLATE NOCASE, PRIMARY KEY (entry, name)) WITHOUT ROWID;";

/* It only adds, so it is quick, and a program that has the file open as version 1 can finish.
 * `measured` is NULL until upgrade.c has filled the rest in, and 0 if that failed. */
static const char version_2[] =
    "ALTER TABLE entry ADD COLUMN alias TEXT;"
    "ALTER TABLE entry ADD COLUMN measured INTEGER;"
    "ALTER TABLE entry ADD COLUMN leg REAL;"
    "ALTER TABLE entry ADD COLUMN in_place INTEGER;"
    "ALTER TABLE entry ADD COLUMN summary BLOB;"
    "CREATE INDEX entry_unmeasured ON entry (id) WHERE measured IS NULL AND kind != 'scene';"
    "CREATE TABLE poses (entry INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,"
    " sequence BLOB NOT NULL);";

/* Version 2 for a file that cannot be changed: a temporary table hides the file's of that name. */
static const char shadow_of_version_2[] =
    "CREATE TEMP TABLE entry (id INTEGER PRIMARY KEY, kind TEXT, name TEXT, type TEXT, style TEXT,"
    " speed REAL, start REAL, finish REAL, signature BLOB, scene INTEGER, model INTEGER,"
    " duration REAL, alias TEXT, measured INTEGER, leg REAL, in_place INTEGER, summary BLOB);"
    "INSERT INTO temp.entry SELECT *, NULL, NULL, NULL, NULL, NULL FROM main.entry;"
    "CREATE INDEX temp.entry_by_scene ON entry (scene);"
    "CREATE INDEX temp.entry_by_model ON entry (model);"
    "CREATE TEMP TABLE poses (entry INTEGER PRIMARY KEY, sequence BLOB NOT NULL);";

/* One statement, so that all three facts are of one moment. A blank file is of version 0. */
static bool check_schema(wh_library *library, int64_t *version, wh_reason *reason)
{
    wh_sql sql = wh_sql_start(library,
                              "SELECT application_id, user_version, (SELECT count(*) FROM "
                              "sqlite_master) FROM pragma_application_id, pragma_user_version",
                              "");
    int64_t facts[3] = {0};
    for (int i = wh_sql_next(&sql) ? 0 : 3; i < 3; i++)
        facts[i] = sqlite3_column_int64(sql.statement, i);
    if (!wh_sql_finish(&sql, reason))
        return false;
    *version = facts[1];
    bool blank = !facts[0] && !facts[1] && !facts[2];
    if (!blank && (facts[0] != APPLICATION_ID || facts[1] < 1))
        return wh_fail(reason, "%s is another program's SQLite file, not a motion library",
                       library->path);
    return facts[1] <= SCHEMA_VERSION ||
           wh_fail(reason,
                   "%s was made by a newer whirl: its format is version %lld, and this whirl "
                   "reads up to version %d",
                   library->path, (long long)facts[1], SCHEMA_VERSION);
}

/* Sets `status` to SQLite's reason for a failure. */
static bool migrate(wh_library *library, int *status, wh_reason *reason)
{
    static const char *const steps[SCHEMA_VERSION] = {version_1, version_2};
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    int64_t version = 0; /* another process may have been quicker */
    bool made = wh_library_begin(library, reason) && check_schema(library, &version, reason);
    for (; made && version < SCHEMA_VERSION; version++)
        made = wh_sql_execute(library, steps[version], reason);
    made = made && wh_sql_execute(library, marks, reason);
    *status = sqlite3_errcode(library->database);
    return wh_library_end(library, made, reason);
}

bool wh_prepare_schema(wh_library *library, wh_reason *reason)
{
    int64_t version = 0;
    int status = SQLITE_OK;
    if (!check_schema(library, &version, reason))
        return false;
    wh_reason cause;
    if (version == SCHEMA_VERSION || migrate(library, &status, &cause))
        return true;
    /* The second is for a journal that cannot be made beside the file. */
    library->shadowed = version == 1 && (status == SQLITE_READONLY || status == SQLITE_CANTOPEN);
    return library->shadowed ? wh_sql_execute(library, shadow_of_version_2, reason)
                             : wh_fail(reason, "%s", cause.text);
}
