/* database.c - opens a library's file, and runs statements. */
#include "motion/library/database.h"

#include <errno.h>

#include "platform/file.h"
#include "scenario/paths.h"

enum { BUSY_TIMEOUT_MILLISECONDS = 120000 };

static int bind(sqlite3_stmt *statement, int at, char kind, va_list *values)
{
    if (kind == 'i') {
        int64_t whole = va_arg(*values, int64_t);
        return whole ? sqlite3_bind_int64(statement, at, whole) : SQLITE_OK;
    }
    if (kind == 'd') {
        double number = va_arg(*values, double);
        return isfinite(number) ? sqlite3_bind_double(statement, at, number) : SQLITE_OK;
    }
    if (kind == 't')
        return sqlite3_bind_text(statement, at, va_arg(*values, const char *), -1, SQLITE_STATIC);
    wh_slice bytes = va_arg(*values, wh_slice);
    return sqlite3_bind_blob64(statement, at, bytes.chars, bytes.length, SQLITE_STATIC);
}

static void prepare_statement(wh_sql *sql, const char *text)
{
    sql->status = sqlite3_prepare_v2(sql->library->database, text, -1, &sql->statement, NULL);
    if (sql->statement &&
        !wh_map_set(&sql->library->statements, wh_slice_of(text), sql->statement)) {
        sqlite3_finalize(sql->statement);
        *sql = (wh_sql){sql->library, NULL, SQLITE_NOMEM};
    }
}

wh_sql wh_sql_start(wh_library *library, const char *text, const char *kinds, ...)
{
    wh_sql sql = {library, wh_map_get(&library->statements, wh_slice_of(text)), SQLITE_OK};
    if (!sql.statement)
        prepare_statement(&sql, text);
    va_list values;
    va_start(values, kinds);
    for (int i = 0; kinds[i] && sql.status == SQLITE_OK; i++)
        sql.status = bind(sql.statement, i + 1, kinds[i], &values);
    va_end(values);
    return sql;
}

bool wh_sql_next(wh_sql *sql)
{
    if (sql->status == SQLITE_OK || sql->status == SQLITE_ROW)
        sql->status = sqlite3_step(sql->statement);
    return sql->status == SQLITE_ROW;
}

static bool explain(const wh_library *library, int status, wh_reason *reason)
{
    bool latest = sqlite3_errcode(library->database) == status;
    const char *cause = latest ? sqlite3_errmsg(library->database) : sqlite3_errstr(status);
    if (status == SQLITE_NOTADB)
        return wh_fail(reason, "%s is not a motion library", library->path);
    if (status == SQLITE_BUSY)
        return wh_fail(reason, "%s is being changed by another program", library->path);
    return wh_fail(reason, "%s: %s", library->path, cause);
}

bool wh_sql_finish(wh_sql *sql, wh_reason *reason)
{
    bool good = sql->status == SQLITE_OK || sql->status == SQLITE_ROW ||
                sql->status == SQLITE_DONE || explain(sql->library, sql->status, reason);
    if (sql->statement) {
        sqlite3_reset(sql->statement);
        sqlite3_clear_bindings(sql->statement);
    }
    return good;
}

bool wh_sql_run(wh_sql sql, int64_t *result, wh_reason *reason)
{
    int64_t last = 0;
    while (wh_sql_next(&sql))
        last = sqlite3_column_int64(sql.statement, 0);
    if (result)
        *result = last;
    return wh_sql_finish(&sql, reason);
}

bool wh_sql_ids(wh_sql sql, wh_entry_ids *ids, wh_reason *reason)
{
    while (wh_sql_next(&sql)) {
        if (!WH_PUSH(*ids, sqlite3_column_int64(sql.statement, 0)))
            sql.status = SQLITE_NOMEM;
    }
    return wh_sql_finish(&sql, reason);
}

bool wh_sql_names(wh_sql sql, wh_names *names, wh_reason *reason)
{
    while (wh_sql_next(&sql)) {
        char *name = wh_sql_copy(&sql, 0);
        if (name && !WH_PUSH(*names, name)) {
            free(name);
            sql.status = SQLITE_NOMEM;
        }
    }
    return wh_sql_finish(&sql, reason);
}

double wh_sql_number(const wh_sql *sql, int column)
{
    sqlite3_value *value = sqlite3_column_value(sql->statement, column);
    return sqlite3_value_type(value) == SQLITE_NULL ? NAN : sqlite3_value_double(value);
}

wh_slice wh_sql_bytes(const wh_sql *sql, int column)
{
    sqlite3_value *value = sqlite3_column_value(sql->statement, column);
    const char *bytes = sqlite3_value_blob(value);
    return (wh_slice){bytes, bytes ? (size_t)sqlite3_value_bytes(value) : 0};
}

char *wh_sql_copy(wh_sql *sql, int column)
{
    if (sqlite3_column_type(sql->statement, column) == SQLITE_NULL)
        return NULL;
    const char *text = (const char *)sqlite3_column_text(sql->statement, column);
    char *copy = text ? strdup(text) : NULL;
    if (!copy)
        sql->status = SQLITE_NOMEM;
    return copy;
}

bool wh_sql_execute(wh_library *library, const char *statements, wh_reason *reason)
{
    int status = sqlite3_exec(library->database, statements, NULL, NULL, NULL);
    return status == SQLITE_OK || explain(library, status, reason);
}

bool wh_library_begin(wh_library *library, wh_reason *reason)
{
    if (library->shadowed)
        return wh_fail(reason, "%s is read-only", library->path);
    return wh_sql_execute(library, "BEGIN IMMEDIATE", reason);
}

bool wh_library_end(wh_library *library, bool good, wh_reason *reason)
{
    if (good && wh_sql_execute(library, "COMMIT", reason))
        return true;
    sqlite3_exec(library->database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

/* SQLite gives ":memory:" and "file:..." meanings of their own, which "./" takes away. */
static bool open_file(wh_library *library, bool create, wh_reason *reason)
{
    wh_file_kind kind = wh_file_kind_of(library->path);
    bool exists = kind != WH_FILE_ABSENT;
    if (!exists && !create && errno == ENOENT)
        return wh_fail(reason, "there is no library %s; whirl motion add makes one", library->path);
    if (exists && kind != WH_FILE_REGULAR)
        return wh_fail(reason, "%s is not a motion library", library->path);
    if (!exists && create && !wh_make_folders_for(library->path, reason))
        return false;
    wh_buffer name = {0};
    wh_buffer_printf(&name, "%s%s", library->path[0] == '/' ? "" : "./", library->path);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    int status =
        name.failed ? SQLITE_NOMEM : sqlite3_open_v2(name.chars, &library->database, flags, NULL);
    wh_buffer_free(&name);
    return status == SQLITE_OK || explain(library, status, reason);
}

static bool prepare(wh_library *library, wh_reason *reason)
{
    sqlite3_busy_timeout(library->database, BUSY_TIMEOUT_MILLISECONDS);
    return wh_sql_execute(library, "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF",
                          reason) &&
           wh_prepare_schema(library, reason);
}

bool wh_library_default_path(wh_buffer *out, wh_reason *reason)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        wh_buffer_add_text(out, data);
    else if (home && home[0])
        wh_buffer_printf(out, "%s/.local/share", home);
    else
        return wh_fail(reason, "there is no home folder for the library; name one with --db");
    wh_buffer_add_text(out, "/whirl/motions.db");
    return !out->failed || wh_fail(reason, "out of memory");
}

wh_library *wh_library_open(const char *path, bool create, wh_reason *reason)
{
    wh_library *library = calloc(1, sizeof *library);
    wh_buffer name = {0};
    wh_buffer_add_text(&name, path ? path : "");
    if (!library || name.failed) {
        free(library);
        wh_buffer_free(&name);
        wh_fail(reason, "out of memory");
        return NULL;
    }
    bool named = path || wh_library_default_path(&name, reason);
    library->path = name.chars;
    if (named && open_file(library, create, reason) && prepare(library, reason))
        return library;
    wh_library_close(library);
    return NULL;
}

void wh_library_use_options(wh_library *library, const whirl_options *options)
{
    library->options = options;
}

void wh_library_close(wh_library *library)
{
    if (!library)
        return;
    wh_forget_unpacked(library);
    for (size_t i = 0; i < library->statements.entries.count; i++)
        sqlite3_finalize(library->statements.entries.items[i].value);
    wh_map_free(&library->statements);
    sqlite3_close(library->database);
    free(library->path);
    free(library);
}
