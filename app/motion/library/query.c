/* query.c - reads a query's terms and weights. */
#include "motion/library/query.h"

#include "base/color.h"
#include "base/number.h"
#include "motion/library/upgrade.h"

const char *const wh_attribute_names[WH_ATTRIBUTE_COUNT] = {
    "words", "name",     "type",     "style", "category", "holds",
    "speed", "interval", "duration", "size",  "colour",   "like",
};

/* What is hardest to change afterwards weighs most. */
static const double default_weights[WH_ATTRIBUTE_COUNT] = {
    [WH_BY_WORDS] = 0.5,     [WH_BY_NAME] = 0.5,  [WH_BY_TYPE] = 0.5,   [WH_BY_STYLE] = 0.2,
    [WH_BY_CATEGORY] = 0.2,  [WH_BY_HOLDS] = 0.5, [WH_BY_SPEED] = 0.15, [WH_BY_INTERVAL] = 0.15,
    [WH_BY_DURATION] = 0.15, [WH_BY_SIZE] = 0.15, [WH_BY_COLOR] = 0.15, [WH_BY_LIKE] = 0.5,
};

void wh_query_start(wh_query *query, wh_entry_kind kind)
{
    *query = (wh_query){.kind = kind, .threshold = 0.5};
    memcpy(query->weights, default_weights, sizeof default_weights);
}

static bool find_attribute(wh_slice name, wh_query_attribute *attribute, wh_reason *reason)
{
    wh_suggestion suggestion = {.wanted = name};
    if (wh_slice_like(name, "color") || wh_slice_like(name, "time"))
        name = wh_slice_of(wh_slice_like(name, "time") ? "interval" : "colour");
    for (*attribute = 0; *attribute < WH_ATTRIBUTE_COUNT; ++*attribute) {
        if (wh_slice_like(name, wh_attribute_names[*attribute]))
            return true;
        wh_suggest(&suggestion, wh_attribute_names[*attribute]);
    }
    return wh_fail(reason, "there is no attribute %.*s%s", WH_SLICE_ARGS(name),
                   suggestion.best ? wh_did_you_mean(suggestion.best).text
                                   : "; there are name, type, style, category, holds, speed, "
                                     "interval, duration, size, colour and like");
}

typedef struct {
    char text[128];
} short_text;

/* Empty if it is too long, which no number or colour is. */
static short_text terminated(wh_slice text)
{
    short_text copy = {""};
    if (text.length < sizeof copy.text)
        memcpy(copy.text, text.chars, text.length);
    return copy;
}

/* Up to three numbers from 0, with `separators` between. Returns 0 for anything else. */
static size_t parse_numbers(wh_slice text, const char *separators, double numbers[3])
{
    short_text copy = terminated(wh_slice_trim(text));
    const char *at = copy.text;
    for (size_t count = 0; count < 3; count++) {
        /* An x is a separator here, never the mark of a hexadecimal number. */
        short_text number = terminated((wh_slice){at, strcspn(at, separators)});
        if (!wh_parse_double(number.text, &numbers[count]) || numbers[count] < 0)
            return 0;
        at += strlen(number.text);
        if (!*at)
            return count + 1;
        at += strspn(at, separators);
    }
    return 0;
}

bool wh_parse_interval(wh_slice text, double interval[2], wh_reason *reason)
{
    double numbers[3];
    if (parse_numbers(text, "- ", numbers) != 2 || numbers[0] > numbers[1])
        return wh_fail(reason, "an interval is two times in order, such as 0-5, not %.*s",
                       WH_SLICE_ARGS(text));
    memcpy(interval, numbers, 2 * sizeof *numbers);
    return true;
}

static bool read_value(wh_query_term *term, wh_reason *reason)
{
    float color[4];
    switch (term->attribute) {
    case WH_BY_INTERVAL:
        return wh_parse_interval(term->text, term->numbers, reason);
    case WH_BY_SPEED:
    case WH_BY_DURATION:
        return parse_numbers(term->text, "", term->numbers) == 1 ||
               wh_fail(reason, "a %s is a number from 0, not %.*s",
                       wh_attribute_names[term->attribute], WH_SLICE_ARGS(term->text));
    case WH_BY_SIZE:
        term->number_count = parse_numbers(term->text, "x, ", term->numbers);
        return term->number_count % 2 == 1 ||
               wh_fail(reason, "a size is the longest side, or WxHxD, in metres, not %.*s",
                       WH_SLICE_ARGS(term->text));
    case WH_BY_COLOR:
        if (!wh_parse_color(terminated(term->text).text, color))
            return wh_fail(
                reason, "a colour is a name such as red, #RRGGBB, or R,G,B from 0 to 1, not %.*s",
                WH_SLICE_ARGS(term->text));
        for (int i = 0; i < 3; i++)
            term->numbers[i] = color[i];
        return true;
    default:
        wh_phrase_of(term->text, &term->phrase);
        return true;
    }
}

static bool push(wh_query *query, const wh_query_term *term, wh_reason *reason)
{
    if (query->term_count == WH_MOST_TERMS)
        return wh_fail(reason, "a query has at most %d conditions", WH_MOST_TERMS);
    query->terms[query->term_count++] = *term;
    return true;
}

bool wh_query_add_movement(wh_query *query, const wh_movement *movement, wh_reason *reason)
{
    if (wh_query_find_term(query, WH_BY_LIKE))
        return wh_fail(reason, "a query can be like only one motion");
    query->movement = *movement;
    return push(query, &(wh_query_term){.attribute = WH_BY_LIKE}, reason);
}

static bool add_example(wh_query *query, wh_library *library, wh_slice text, wh_reason *reason)
{
    char *name = strndup(text.chars, text.length);
    wh_movement movement;
    int64_t id = 0;
    bool added = (name || wh_fail(reason, "out of memory")) &&
                 wh_library_resolve(library, WH_ENTRY_MOTION, name, &id, reason) &&
                 wh_library_upgrade_entry(library, id, reason) &&
                 wh_library_movement(library, id, &movement, reason) &&
                 wh_query_add_movement(query, &movement, reason);
    free(name);
    return added;
}

static bool add_pair(wh_query *query, wh_library *library, const wh_slice pair[2],
                     wh_reason *reason)
{
    wh_query_term term = {.text = pair[1]};
    if (!find_attribute(pair[0], &term.attribute, reason))
        return false;
    if (term.text.length == 0)
        return wh_fail(reason, "%s needs a value", wh_attribute_names[term.attribute]);
    if (term.attribute == WH_BY_LIKE)
        return add_example(query, library, term.text, reason);
    return read_value(&term, reason) && push(query, &term, reason);
}

bool wh_query_add(wh_query *query, wh_library *library, wh_condition condition, wh_reason *reason)
{
    wh_slice pair[] = {wh_slice_of(condition.attribute), wh_slice_of(condition.value)};
    return add_pair(query, library, pair, reason);
}

/* A comma parts two terms, unless a number follows it, as in a colour. */
static wh_slice take_term(const char **text)
{
    const char *start = *text + strspn(*text, " \t"), *end = start;
    if (*start == '"' || *start == '\'') {
        end = strchrnul(start + 1, *start);
        *text = end + (*end != '\0');
        return (wh_slice){start + 1, (size_t)(end - start - 1)};
    }
    while (*end && !strchr(" \t=", *end) && (*end != ',' || (end[1] >= '.' && end[1] <= '9')))
        end++;
    *text = end;
    return (wh_slice){start, (size_t)(end - start)};
}

/* Takes NAME=VALUE, or a plain word as a pair whose name has no chars. False at the end. */
static bool take_pair(const char **text, wh_slice pair[2])
{
    *text += strspn(*text, " \t,");
    if (!**text)
        return false;
    pair[0] = (wh_slice){0};
    pair[1] = take_term(text);
    *text += strspn(*text, " \t");
    if (**text == '=') {
        ++*text;
        pair[0] = pair[1];
        pair[1] = take_term(text);
    }
    return true;
}

bool wh_query_add_text(wh_query *query, wh_library *library, const char *text, wh_reason *reason)
{
    for (wh_slice pair[2]; take_pair(&text, pair);) {
        if (!pair[0].chars && wh_slice_like(pair[1], "and"))
            continue;
        if (!pair[0].chars)
            pair[0] = wh_slice_of("words");
        if (!add_pair(query, library, pair, reason))
            return false;
    }
    return true;
}

bool wh_query_weigh(wh_query *query, const char *text, wh_reason *reason)
{
    const char *rest = text;
    for (wh_slice pair[2]; take_pair(&rest, pair);) {
        wh_query_attribute attribute;
        double numbers[3];
        if (!pair[0].chars || parse_numbers(pair[1], "", numbers) != 1 || numbers[0] > 1e9)
            return wh_fail(reason, "a weight is ATTRIBUTE=NUMBER, such as type=0.6, not %s", text);
        if (!find_attribute(pair[0], &attribute, reason))
            return false;
        query->weights[attribute] = numbers[0];
        query->weight_given[attribute] = true;
    }
    return true;
}

const wh_query_term *wh_query_find_term(const wh_query *query, wh_query_attribute attribute)
{
    for (size_t i = 0; i < query->term_count; i++) {
        if (query->terms[i].attribute == attribute)
            return &query->terms[i];
    }
    return NULL;
}

wh_entry_kind wh_query_likely_kind(const wh_query *query)
{
    static const wh_query_attribute of_motions[] = {WH_BY_STYLE, WH_BY_SPEED, WH_BY_INTERVAL,
                                                    WH_BY_DURATION, WH_BY_LIKE};
    for (size_t i = 0; i < WH_COUNT(of_motions); i++) {
        if (wh_query_find_term(query, of_motions[i]))
            return WH_ENTRY_MOTION;
    }
    if (wh_query_find_term(query, WH_BY_HOLDS))
        return WH_ENTRY_SCENE;
    bool of_looks = wh_query_find_term(query, WH_BY_SIZE) || wh_query_find_term(query, WH_BY_COLOR);
    return of_looks ? WH_ENTRY_MODEL : WH_ENTRY_KINDS;
}

bool wh_query_shares(const wh_query *query, double shares[WH_MOST_TERMS], wh_reason *reason)
{
    double given = 0, others = 0, counts[WH_ATTRIBUTE_COUNT] = {0};
    for (size_t i = 0; i < query->term_count; i++) {
        wh_query_attribute attribute = query->terms[i].attribute;
        if (counts[attribute]++ == 0)
            *(query->weight_given[attribute] ? &given : &others) += query->weights[attribute];
    }
    if (query->term_count > 0 && given + others <= 0)
        return wh_fail(reason, "the weights are all 0");
    /* Given weights stand as they are if they can, and the others share what is left. */
    bool stand = others > 0 && given <= 1 + 1e-9;
    for (size_t i = 0; i < query->term_count; i++) {
        wh_query_attribute attribute = query->terms[i].attribute;
        shares[i] = query->weights[attribute] / counts[attribute];
        if (!stand)
            shares[i] /= given + others;
        else if (!query->weight_given[attribute])
            shares[i] *= fmax(0, 1 - given) / others;
    }
    return true;
}
