/* combination.c - makes the statements from names, a speed and an interval. */
#include "motion/library/combination.h"

#include "base/number.h"

typedef struct {
    char text[48];
} identifier;

static bool is_plain(char c)
{
    return (wh_lower(c) >= 'a' && wh_lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

/* A label may be any text, so the script's name for an entry keeps only its plain letters. */
static identifier name_for(const wh_entry *entry, const char *taken)
{
    identifier name = {""};
    const char *label = entry->type ? entry->type : entry->name;
    size_t length = 0;
    for (; *label && length < sizeof name.text - sizeof "_motion"; label++) {
        if (is_plain(*label) && (length > 0 || *label > '9'))
            name.text[length++] = *label;
    }
    const char *kind = wh_entry_kind_names[entry->kind];
    if (length > 0 && !wh_slice_like(wh_slice_of(name.text), taken))
        return name;
    if (length > 0 || wh_slice_like(wh_slice_of(kind), taken))
        name.text[length++] = '_';
    memcpy(name.text + length, kind, strlen(kind) + 1);
    return name;
}

static void add_name(wh_buffer *out, const char *name)
{
    bool plain = *name > '9';
    for (const char *at = name; *at; at++)
        plain &= is_plain(*at);
    wh_buffer_add_text(out, plain ? "" : "\"");
    for (; *name; name++) {
        wh_buffer_add_text(out, *name == '"' || *name == '\\' ? "\\" : "");
        wh_buffer_add_char(out, (char)((unsigned char)*name < ' ' || *name == 0x7F ? ' ' : *name));
    }
    wh_buffer_add_text(out, plain ? "" : "\"");
}

static void add_fetch(wh_buffer *out, const char *verb, const char *name, const wh_entry *entry)
{
    wh_buffer_add_text(out, "# ");
    add_name(out, entry->name);
    wh_buffer_printf(out, "\n%s %s WHERE name = \"#%lld\";\n", verb, name, (long long)entry->id);
}

static void add_adjustment(wh_buffer *out, const char *verb, const char *name, double factor)
{
    if (fabs(factor - 1) > 1e-6)
        wh_buffer_printf(out, "%s %s %s;\n", verb, name, wh_format_double(factor).text);
}

/* A motion that has no speed to start from takes the number as a factor. Between humanoids, USE
 * scales the travel by the legs' lengths. */
static double speed_factor(const wh_combination *combination)
{
    if (combination->speed == 0)
        return 1;
    const wh_entry *motion = combination->motion, *model = combination->model;
    double scale = model && model->leg > 0 && motion->leg > 0 ? model->leg / motion->leg : 1;
    double factor = combination->speed / (motion->speed > 1e-6 ? motion->speed * scale : 1);
    return factor < 0.1 ? factor : round(factor * 1e4) / 1e4;
}

static void add_adjustments(const wh_combination *combination, const char *name, wh_buffer *out)
{
    double factor = speed_factor(combination);
    add_adjustment(out, "SPEED", name, factor);
    if (combination->end == 0 || !(combination->motion->duration > 0))
        return;
    double cycles =
        (combination->end - combination->start) * factor / combination->motion->duration;
    double whole = fmax(1, ceil(cycles - 1e-6));
    add_adjustment(out, "DUPLICATE", name, whole);
    add_adjustment(out, "CROP", name, cycles / whole);
}

bool wh_combination_apply_query(wh_combination *combination, const wh_query *query,
                                wh_reason *reason)
{
    const wh_query_term *speed = wh_query_find_term(query, WH_BY_SPEED);
    const wh_query_term *interval = wh_query_find_term(query, WH_BY_INTERVAL);
    if (speed && speed->numbers[0] == 0)
        return wh_fail(reason, "a motion cannot be made to have a speed of 0");
    if (interval && interval->numbers[0] == interval->numbers[1])
        return wh_fail(reason, "the interval must end after it begins");
    combination->speed = speed ? speed->numbers[0] : 0;
    combination->start = interval ? interval->numbers[0] : 0;
    combination->end = interval ? interval->numbers[1] : 0;
    return true;
}

void wh_write_combination(const wh_combination *combination, wh_buffer *out)
{
    identifier model = {""};
    if (combination->model) {
        model = name_for(combination->model, "");
        add_fetch(out, "INSERT", model.text, combination->model);
    }
    if (!combination->motion)
        return;
    identifier motion = name_for(combination->motion, model.text);
    add_fetch(out, "GET", motion.text, combination->motion);
    add_adjustments(combination, motion.text, out);
    if (!combination->model)
        return;
    wh_buffer_printf(out, "USE %s TO %s", motion.text, model.text);
    for (size_t i = 0; i < combination->pair_count; i++) {
        wh_buffer_add_text(out, i ? ", " : " MAP ");
        add_name(out, combination->pairs[i].from);
        wh_buffer_add_text(out, " = ");
        add_name(out, combination->pairs[i].to);
    }
    if (combination->end > 0)
        wh_buffer_printf(out, " WHEN %s-%s", wh_format_double(combination->start).text,
                         wh_format_double(combination->end).text);
    wh_buffer_add_text(out, ";\n");
}
