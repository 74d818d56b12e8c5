/* query.h - asks a library for the entries that are most like a description.
 *
 * A score is a weighted sum of similarities, one for each attribute that is asked for. */
#ifndef WH_MOTION_LIBRARY_QUERY_H
#define WH_MOTION_LIBRARY_QUERY_H

#include "motion/library/catalogue.h"
#include "motion/library/similarity.h"

typedef enum {
    WH_BY_WORDS, /* in the name, type, style or a category */
    WH_BY_NAME,
    WH_BY_TYPE,
    WH_BY_STYLE,
    WH_BY_CATEGORY,
    WH_BY_HOLDS,
    WH_BY_SPEED,
    WH_BY_INTERVAL,
    WH_BY_DURATION,
    WH_BY_SIZE,
    WH_BY_COLOR,
    WH_BY_LIKE,
    WH_ATTRIBUTE_COUNT
} wh_query_attribute;

extern const char *const wh_attribute_names[WH_ATTRIBUTE_COUNT];

typedef struct {
    wh_query_attribute attribute;
    wh_slice text; /* borrowed */
    wh_phrase phrase;
    double numbers[3];
    size_t number_count;
} wh_query_term;

enum { WH_MOST_TERMS = 16 };

typedef struct {
    wh_entry_kind kind; /* WH_ENTRY_KINDS for any */
    wh_query_term terms[WH_MOST_TERMS];
    size_t term_count;
    bool weight_given[WH_ATTRIBUTE_COUNT];
    double weights[WH_ATTRIBUTE_COUNT];
    double threshold;
    size_t most;          /* 0 for all */
    wh_movement movement; /* for `like` */
} wh_query;

void wh_query_start(wh_query *query, wh_entry_kind kind);
/* `value` must outlast the query. `like` names a motion of the library. */
bool wh_query_add(wh_query *query, wh_library *library, wh_condition condition, wh_reason *reason);
bool wh_query_add_movement(wh_query *query, const wh_movement *movement, wh_reason *reason);
/* Adds "type=man size=1.8 tall": plain words, and pairs whose value may be in quotes. The text
 * must outlast the query. */
bool wh_query_add_text(wh_query *query, wh_library *library, const char *text, wh_reason *reason);
/* Takes "type=0.6", or several with commas between. */
bool wh_query_weigh(wh_query *query, const char *text, wh_reason *reason);
/* The first term for an attribute, or NULL. */
const wh_query_term *wh_query_find_term(const wh_query *query, wh_query_attribute attribute);
/* The kind that such terms are usually about, or WH_ENTRY_KINDS if they do not tell. */
wh_entry_kind wh_query_likely_kind(const wh_query *query);
/* The weight of each term; they sum to 1. */
bool wh_query_shares(const wh_query *query, double shares[WH_MOST_TERMS], wh_reason *reason);

/* "A-B", in seconds. */
bool wh_parse_interval(wh_slice text, double interval[2], wh_reason *reason);

typedef struct {
    int64_t id;
    double score;
    double distance; /* from a humanoid `like`, by the summaries; NAN if there is none */
} wh_match;

typedef WH_LIST(wh_match) wh_matches;

/* Replaces `matches`: best first, and of equals the oldest. With no term, every entry scores 1. */
bool wh_library_find(wh_library *library, const wh_query *query, wh_matches *matches,
                     wh_reason *reason);

/* False, with a reason, if there is no hit. */
bool wh_library_best(wh_library *library, const wh_query *query, wh_match *best, wh_reason *reason);

#endif
