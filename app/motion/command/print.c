/* print.c - prints a library's entries. The facts are gathered once, as JSON, and the text
 * for people is made from that. */
#include "base/escape.h"
#include "base/json.h"
#include "motion/command/command.h"

static json_t *optional_text(const char *text)
{
    return text ? wh_json_text(text) : json_null();
}

static json_t *number_of(double value)
{
    return isfinite(value) ? json_real(fabs(value) < 1e-12 ? 0 : value) : json_null();
}

static json_t *numbers_of(const double *values, size_t count)
{
    if (!isfinite(values[0]))
        return json_null();
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = wh_json_append(list, number_of(values[i]));
    return list;
}

static json_t *names_of(const wh_names *names)
{
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++)
        list = wh_json_append(list, wh_json_text(names->items[i]));
    return list;
}

static json_t *id_of(int64_t id)
{
    return id ? json_integer(id) : json_null();
}

/* NULL, with the job's reason, on failure. */
static json_t *facts_of(wh_motion_job *job, wh_match match)
{
    wh_entry entry;
    if (!wh_library_entry(job->library, match.id, &entry, &job->reason))
        return NULL;
    const wh_measurements *measured = &entry.measured;
    json_t *facts = json_pack(
        "{so so so ss so so so so so so so so so so so so so so}", "name", wh_json_text(entry.name),
        "score", number_of(match.score), "id", id_of(entry.id), "kind",
        wh_entry_kind_names[entry.kind], "type", optional_text(entry.type), "style",
        optional_text(entry.style), "categories", names_of(&entry.categories), "speed",
        number_of(entry.speed), "interval", numbers_of((double[]){entry.start, entry.end}, 2),
        "duration", number_of(entry.duration), "size", numbers_of(measured->size, 3), "position",
        numbers_of(measured->position, 3), "orientation", numbers_of(measured->orientation, 4),
        "colour", numbers_of(measured->color, 3), "model", id_of(entry.model), "scene",
        id_of(entry.scene), "source", optional_text(entry.source), "leg", number_of(entry.leg));
    wh_entry_free(&entry);
    if (!facts)
        wh_fail(&job->reason, "out of memory");
    else if (isnan(match.score))
        json_object_del(facts, "score");
    return facts;
}

static void add_scalar(wh_buffer *out, const json_t *value)
{
    char digits[32];
    if (json_is_string(value)) {
        wh_escape(out, wh_slice_of(json_string_value(value)), WH_ESCAPE_CELL);
    } else if (json_is_integer(value)) {
        wh_buffer_printf(out, "%lld", (long long)json_integer_value(value));
    } else if (json_is_real(value)) {
        double number = json_real_value(value);
        snprintf(digits, sizeof digits, "%.*g", fabs(number) < 999 ? 3 : 8, number);
        wh_buffer_add_text(out, digits);
    }
}

static void describe(wh_buffer *out, const json_t *facts, const char *key)
{
    const json_t *value = json_object_get(facts, key);
    const char *between = strcmp(key, "interval") == 0             ? "-"
                          : strcmp(key, "size") == 0               ? "x"
                          : json_is_real(json_array_get(value, 0)) ? " "
                                                                   : ", ";
    wh_buffer_clear(out);
    add_scalar(out, value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        wh_buffer_add_text(out, i ? between : "");
        add_scalar(out, json_array_get(value, i));
    }
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static const char *const columns[] = {"score", "id",    "kind",     "name", "type",
                                      "style", "speed", "interval", "size", "categories"};

/* With no `facts`, the heading. A column of no width is left out. */
static void print_row(const json_t *facts, const size_t *widths, wh_buffer *cell)
{
    size_t padding = 0;
    for (size_t i = 0; i < WH_COUNT(columns); i++) {
        if (widths[i] == 0)
            continue;
        describe(cell, facts, columns[i]);
        const char *text = facts ? wh_buffer_text(cell) : columns[i];
        if (*text) {
            printf("%*s%s", (int)padding, "", text);
            padding = 0;
        }
        padding += widths[i] - wh_min_size(widths[i], width_of(text)) + 2;
    }
    putchar('\n');
}

static bool print_table(const json_t *rows)
{
    enum { WIDEST = 40 };
    size_t widths[WH_COUNT(columns)] = {0}, count = json_array_size(rows);
    wh_buffer cell = {0};
    for (size_t i = 0; i < count * WH_COUNT(columns); i++) {
        size_t column = i % WH_COUNT(columns);
        describe(&cell, json_array_get(rows, i / WH_COUNT(columns)), columns[column]);
        size_t width = wh_min_size(width_of(wh_buffer_text(&cell)), WIDEST);
        if (width > 0)
            widths[column] =
                wh_max_size(wh_max_size(widths[column], width), strlen(columns[column]));
    }
    for (size_t i = 0; count > 0 && i <= count; i++)
        print_row(i ? json_array_get(rows, i - 1) : NULL, widths, &cell);
    bool whole = !cell.failed;
    wh_buffer_free(&cell);
    return whole;
}

static bool print_json(const json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
    if (!text)
        return false;
    puts(text);
    free(text);
    return true;
}

static bool print_rows(wh_motion_job *job, json_t *rows)
{
    bool printed = rows && (job->chosen->json ? print_json(rows) : print_table(rows));
    json_decref(rows);
    return printed || wh_fail(&job->reason, "out of memory");
}

bool wh_print_entries(wh_motion_job *job, const wh_matches *entries)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < entries->count; i++) {
        json_t *facts = facts_of(job, entries->items[i]);
        rows = wh_json_append(rows, facts);
        if (!facts)
            return false;
    }
    return print_rows(job, rows);
}

bool wh_print_ids(wh_motion_job *job, const wh_entry_ids *ids)
{
    wh_matches entries = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < ids->count; i++)
        listed = WH_PUSH(entries, (wh_match){.id = ids->items[i], .score = NAN});
    bool printed =
        listed ? wh_print_entries(job, &entries) : wh_fail(&job->reason, "out of memory");
    WH_LIST_FREE(entries);
    return printed;
}

static bool print_facts(json_t *facts)
{
    wh_buffer text = {0};
    for (void *at = json_object_iter(facts); at; at = json_object_iter_next(facts, at)) {
        describe(&text, facts, json_object_iter_key(at));
        if (text.length > 0)
            printf("%-12s %s\n", json_object_iter_key(at), text.chars);
    }
    bool whole = !text.failed;
    wh_buffer_free(&text);
    return whole;
}

static bool list_held(wh_motion_job *job, int64_t id, wh_names *names)
{
    wh_entry_ids ids = {0};
    bool listed = wh_library_list(job->library, WH_ENTRY_KINDS, id, &ids, &job->reason);
    for (size_t i = 0; listed && i < ids.count; i++) {
        wh_entry entry;
        listed = wh_library_entry(job->library, ids.items[i], &entry, &job->reason) &&
                 (WH_PUSH(*names, entry.name) || wh_fail(&job->reason, "out of memory"));
        entry.name = listed ? NULL : entry.name;
        wh_entry_free(&entry);
    }
    WH_LIST_FREE(ids);
    return listed;
}

bool wh_print_entry(wh_motion_job *job, int64_t id)
{
    static const char *const keys[] = {"holds", "parts", "files"};
    wh_names lists[WH_COUNT(keys)] = {0};
    json_t *facts = facts_of(job, (wh_match){.id = id, .score = NAN});
    bool read = facts && list_held(job, id, &lists[0]) &&
                wh_library_parts(job->library, id, &lists[1], &job->reason) &&
                wh_library_files(job->library, id, &lists[2], &job->reason);
    bool printed = read;
    for (size_t i = 0; i < WH_COUNT(keys); i++) {
        printed = printed && json_object_set_new(facts, keys[i], names_of(&lists[i])) == 0;
        wh_names_free(&lists[i]);
    }
    printed = printed && (job->chosen->json ? print_json(facts) : print_facts(facts));
    json_decref(facts);
    return printed || (read && wh_fail(&job->reason, "out of memory"));
}
