/* catalogue.c - see catalogue.h. */
#include "motion/library/database.h"
#include "scenario/tokens.h"

const char *const wh_entry_kind_names[WH_ENTRY_KINDS] = {"motion", "model", "scene"};

const char *wh_kind_or_any(wh_entry_kind kind)
{
    return kind < WH_ENTRY_KINDS ? wh_entry_kind_names[kind] : NULL;
}

bool wh_entry_kind_named(const char *name, wh_entry_kind *kind, wh_reason *reason)
{
    wh_slice singular = wh_slice_of(name);
    singular.length -= wh_slice_ends_like(singular, "s");
    for (*kind = 0; *kind < WH_ENTRY_KINDS; ++*kind) {
        if (wh_slice_like(singular, wh_entry_kind_names[*kind]))
            return true;
    }
    return wh_fail(reason, "a kind is motion, model or scene, not %s", name);
}

void wh_names_free(wh_names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    WH_LIST_FREE(*names);
}

void wh_entry_free(wh_entry *entry)
{
    char *texts[] = {entry->name, entry->type, entry->style, entry->node, entry->source};
    for (size_t i = 0; i < WH_COUNT(texts); i++)
        free(texts[i]);
    wh_names_free(&entry->categories);
    *entry = (wh_entry){0};
}

static void read_numbers(const wh_sql *sql, int *column, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = wh_sql_number(sql, (*column)++);
}

static void read_entry(wh_sql *sql, wh_entry *entry)
{
    int column = 0;
    entry->kind = (wh_entry_kind)sqlite3_column_int(sql->statement, column++);
    entry->scene = sqlite3_column_int64(sql->statement, column++);
    entry->model = sqlite3_column_int64(sql->statement, column++);
    char **texts[] = {&entry->name, &entry->type, &entry->style, &entry->node, &entry->source};
    for (size_t i = 0; i < WH_COUNT(texts); i++)
        *texts[i] = wh_sql_copy(sql, column++);
    double *numbers[] = {&entry->speed, &entry->start, &entry->end, &entry->duration, &entry->leg};
    for (size_t i = 0; i < WH_COUNT(numbers); i++)
        read_numbers(sql, &column, numbers[i], 1);
    read_numbers(sql, &column, entry->measured.size, 3);
    read_numbers(sql, &column, entry->measured.position, 3);
    read_numbers(sql, &column, entry->measured.orientation, 4);
    read_numbers(sql, &column, entry->measured.color, 3);
    entry->in_place = sqlite3_column_int(sql->statement, column++);
    wh_slice signature = wh_sql_bytes(sql, column);
    entry->has_signature = signature.length == sizeof entry->signature;
    if (entry->has_signature)
        memcpy(&entry->signature, signature.chars, signature.length);
}

bool wh_library_entry(wh_library *library, int64_t id, wh_entry *entry, wh_reason *reason)
{
    *entry = (wh_entry){.id = id};
    wh_sql sql = wh_sql_start(
        library,
        "SELECT CASE kind WHEN 'motion' THEN 0 WHEN 'model' THEN 1 ELSE 2 END, entry.scene, model,"
        " name, type, style, node, source, speed, start, finish, duration,"
        /* A model whose rest pose tells too little is known by its motions. */
        " ifnull(leg, (SELECT max(leg) FROM entry AS own WHERE own.model = ?1)),"
        " width, height, depth,"
        " x, y, z, axis_x, axis_y, axis_z, angle, red, green, blue, in_place, signature FROM entry"
        " LEFT JOIN figure ON figure.entry = id LEFT JOIN world ON world.entry = id"
        " LEFT JOIN origin ON origin.scene = ifnull(entry.scene, id) WHERE id = ?1",
        "i", id);
    if (wh_sql_next(&sql))
        read_entry(&sql, entry);
    bool read =
        wh_sql_finish(&sql, reason) &&
        (entry->name || wh_fail(reason, "the library has no entry #%lld", (long long)id)) &&
        wh_sql_names(wh_sql_start(library, "SELECT name FROM category WHERE entry = ?", "i", id),
                     &entry->categories, reason);
    if (!read)
        wh_entry_free(entry);
    return read;
}

bool wh_read_poses(wh_library *library, int64_t id, wh_pose_sequence *poses, wh_reason *reason)
{
    wh_sql sql = wh_sql_start(library, "SELECT sequence FROM poses WHERE entry = ?", "i", id);
    wh_pose_sequence_read(poses, wh_sql_next(&sql) ? wh_sql_bytes(&sql, 0) : (wh_slice){0});
    return wh_sql_finish(&sql, reason);
}

bool wh_store_poses(wh_library *library, int64_t id, wh_slice bytes, wh_reason *reason)
{
    wh_pose_sequence poses;
    wh_pose_sequence_read(&poses, bytes);
    if (poses.count == 0)
        return true;
    return wh_sql_run(wh_sql_start(library, "UPDATE entry SET summary = ? WHERE id = ?", "bi",
                                   WH_KEY(poses.summary), id),
                      NULL, reason) &&
           wh_sql_run(wh_sql_start(library,
                                   "REPLACE INTO poses SELECT id, ? FROM entry WHERE id = ?", "bi",
                                   bytes, id),
                      NULL, reason);
}

bool wh_library_movement(wh_library *library, int64_t id, wh_movement *movement, wh_reason *reason)
{
    wh_entry entry = {0};
    bool read =
        wh_library_entry(library, id, &entry, reason) &&
        (entry.has_signature || wh_fail(reason, "the movement of %s is not known", entry.name));
    *movement = (wh_movement){.signature = entry.signature};
    wh_entry_free(&entry);
    return read && wh_read_poses(library, id, &movement->poses, reason);
}

bool wh_library_list(wh_library *library, wh_entry_kind kind, int64_t holder, wh_entry_ids *ids,
                     wh_reason *reason)
{
    const char *text = holder ? "SELECT id FROM entry WHERE kind = ifnull(?1, kind)"
                                " AND (scene = ?2 OR model = ?2) ORDER BY id"
                              : "SELECT id FROM entry WHERE kind = ifnull(?1, kind) ORDER BY id";
    return wh_sql_ids(
        wh_sql_start(library, text, holder ? "ti" : "t", wh_kind_or_any(kind), holder), ids,
        reason);
}

static bool refuse_unknown(wh_library *library, wh_entry_kind kind, const char *name,
                           wh_reason *reason)
{
    wh_names names = {0};
    wh_suggestion suggestion = {.wanted = wh_slice_of(name)};
    if (wh_sql_names(wh_sql_start(library, "SELECT name FROM entry WHERE kind = ifnull(?, kind)",
                                  "t", wh_kind_or_any(kind)),
                     &names, reason)) {
        for (size_t i = 0; i < names.count; i++)
            wh_suggest(&suggestion, names.items[i]);
        wh_fail(reason, "the library has no %s %s%s",
                wh_kind_or_any(kind) ? wh_kind_or_any(kind) : "entry", name,
                wh_did_you_mean(suggestion.best).text);
    }
    wh_names_free(&names);
    return false;
}

static bool refuse_ambiguous(const char *name, const wh_entry_ids *ids, wh_reason *reason)
{
    enum { MOST_LISTED = 8 };
    wh_fail(reason, "%zu entries are called %s; choose one by its number:", ids->count, name);
    for (size_t i = 0; i < wh_min_size(ids->count, MOST_LISTED); i++) {
        wh_reason so_far = *reason;
        wh_fail(reason, "%s%s %lld", so_far.text, i ? "," : "", (long long)ids->items[i]);
    }
    return false;
}

bool wh_library_resolve(wh_library *library, wh_entry_kind kind, const char *name, int64_t *id,
                        wh_reason *reason)
{
    uint64_t number;
    if (!wh_parse_whole(name + (name[0] == '#'), &number) || number > INT64_MAX)
        number = 0;
    /* Those that rank best: the exact name, then any letter case, then the number. */
    wh_sql sql = wh_sql_start(
        library,
        "WITH found AS (SELECT id, 3 * CASE WHEN id = ?3 AND ?2 LIKE '#%' THEN 0"
        " WHEN ?2 IN (name, alias) THEN 1 WHEN ?2 COLLATE NOCASE IN (name, alias) THEN 2 ELSE 3 END"
        " + CASE kind WHEN 'motion' THEN 0 WHEN 'model' THEN 1 ELSE 2 END AS rank FROM entry"
        " WHERE kind = ifnull(?1, kind)"
        " AND (name = ?2 COLLATE NOCASE OR alias = ?2 COLLATE NOCASE OR id = ?3))"
        " SELECT id FROM found WHERE rank = (SELECT min(rank) FROM found) ORDER BY id",
        "tti", wh_kind_or_any(kind), name, (int64_t)number);
    wh_entry_ids ids = {0};
    bool found = wh_sql_ids(sql, &ids, reason) &&
                 (ids.count > 0 || refuse_unknown(library, kind, name, reason)) &&
                 (ids.count == 1 || refuse_ambiguous(name, &ids, reason));
    *id = found && ids.items ? ids.items[0] : 0;
    WH_LIST_FREE(ids);
    return found;
}

bool wh_library_parts(wh_library *library, int64_t id, wh_names *names, wh_reason *reason)
{
    return wh_sql_names(
        wh_sql_start(library, "SELECT name FROM part WHERE model = ? ORDER BY rowid", "i", id),
        names, reason);
}

bool wh_library_joints(wh_library *library, int64_t id, wh_names *names, wh_reason *reason)
{
    return wh_sql_names(
        wh_sql_start(library, "SELECT name FROM part WHERE model = ? AND is_joint ORDER BY rowid",
                     "i", id),
        names, reason);
}

bool wh_library_files(wh_library *library, int64_t id, wh_names *names, wh_reason *reason)
{
    return wh_sql_names(wh_sql_start(library,
                                     "SELECT path FROM file WHERE scene = (SELECT ifnull(scene, id)"
                                     " FROM entry WHERE id = ?) ORDER BY path",
                                     "i", id),
                        names, reason);
}

bool wh_library_label(wh_library *library, int64_t id, const wh_labels *labels, wh_reason *reason)
{
    bool good = wh_sql_run(
        wh_sql_start(library,
                     "UPDATE entry SET name = ifnull(?1, name),"
                     " alias = CASE WHEN ?1 IS NULL THEN alias END, type = ifnull(?, type),"
                     " style = ifnull(?, style), speed = ifnull(?, speed),"
                     " start = ifnull(?, start), finish = ifnull(?, finish) WHERE id = ?",
                     "tttdddi", labels->name, labels->type, labels->style, labels->speed,
                     labels->start, labels->end, id),
        NULL, reason);
    for (size_t i = 0; good && i < labels->category_count; i++)
        good = wh_sql_run(wh_sql_start(library, "INSERT OR IGNORE INTO category VALUES (?, ?)",
                                       "it", id, labels->categories[i]),
                          NULL, reason);
    return good;
}

bool wh_library_unlabel(wh_library *library, int64_t id, const char *label, wh_reason *reason)
{
    static const char *const statements[][2] = {
        {"type", "UPDATE entry SET type = NULL WHERE id = ?"},
        {"style", "UPDATE entry SET style = NULL WHERE id = ?"},
        {"speed", "UPDATE entry SET speed = NULL WHERE id = ?"},
        {"interval", "UPDATE entry SET start = NULL, finish = NULL WHERE id = ?"},
    };
    for (size_t i = 0; i < WH_COUNT(statements); i++) {
        if (strcmp(label, statements[i][0]) == 0)
            return wh_sql_run(wh_sql_start(library, statements[i][1], "i", id), NULL, reason);
    }
    return wh_sql_run(wh_sql_start(library, "DELETE FROM category WHERE entry = ? AND name = ?",
                                   "it", id, label),
                      NULL, reason) &&
           (sqlite3_changes(library->database) > 0 ||
            wh_fail(reason, "entry #%lld is in no category %s", (long long)id, label));
}

bool wh_library_remove(wh_library *library, int64_t id, wh_reason *reason)
{
    int64_t scene;
    return wh_sql_run(wh_sql_start(library, "SELECT scene FROM entry WHERE id = ?", "i", id),
                      &scene, reason) &&
           wh_sql_run(wh_sql_start(library, "DELETE FROM entry WHERE id = ?", "i", id), NULL,
                      reason) &&
           wh_sql_run(wh_sql_start(library,
                                   "DELETE FROM entry WHERE id = ?1 AND NOT EXISTS"
                                   " (SELECT 1 FROM entry WHERE scene = ?1)",
                                   "i", scene),
                      NULL, reason) &&
           wh_sql_run(wh_sql_start(library,
                                   "DELETE FROM content WHERE id NOT IN (SELECT content FROM world)"
                                   " AND id NOT IN (SELECT content FROM file)",
                                   ""),
                      NULL, reason);
}
