/* find.c - scores every entry against a query, in one scan that reads only what is asked for. */
#include "base/map.h"
#include "motion/library/database.h"
#include "motion/library/query.h"
#include "motion/library/upgrade.h"

enum { UNIT_SEPARATOR = 0x1F, MOST_REMEMBERED = 4096, SCALE = 1 << 30, MOST_ALIGNED = 100 };

#define CATEGORIES "(SELECT group_concat(name, char(31)) FROM category WHERE entry = e.id)"
#define MEASURED(column) "(SELECT " column " FROM figure WHERE entry = e.id)"

/* The columns that each attribute is scored by. A list of texts has unit separators between. */
static const struct {
    const char *columns;
    int count;
} sources[WH_ATTRIBUTE_COUNT] = {
    [WH_BY_WORDS] = {"type, style, name, alias, " CATEGORIES, 5},
    [WH_BY_NAME] = {"name, alias", 2},
    [WH_BY_TYPE] = {"type", 1},
    [WH_BY_STYLE] = {"style", 1},
    [WH_BY_CATEGORY] = {CATEGORIES, 1},
    [WH_BY_HOLDS] = {"(SELECT group_concat(name || char(31) || ifnull(type, '')"
                     " || ifnull(char(31) || alias, ''), char(31)) FROM entry WHERE scene = e.id "
                     "OR model = e.id),"
                     " (SELECT group_concat(name, char(31)) FROM part WHERE model = e.id"
                     " OR model IN (SELECT id FROM entry WHERE scene = e.id))",
                     2},
    [WH_BY_SPEED] = {"speed", 1},
    [WH_BY_INTERVAL] = {"start, finish", 2},
    [WH_BY_DURATION] = {"duration", 1},
    [WH_BY_SIZE] = {MEASURED("width") ", " MEASURED("height") ", " MEASURED("depth"), 3},
    [WH_BY_COLOR] = {MEASURED("red") ", " MEASURED("green") ", " MEASURED("blue"), 3},
    [WH_BY_LIKE] = {"summary, signature", 2},
};

typedef struct {
    const wh_query_term *term;
    double share;
    int column;
    /* Few texts are types or styles, so each is stemmed once. */
    wh_map known;
    double *similarities;
} scorer;

static double compare_texts(const wh_query_term *term, wh_slice texts)
{
    double best = 0;
    for (size_t at = 0; at < texts.length;) {
        const char *end = memchr(texts.chars + at, UNIT_SEPARATOR, texts.length - at);
        wh_slice text = {texts.chars + at, (end ? (size_t)(end - texts.chars) : texts.length) - at};
        if (text.length == term->text.length &&
            sqlite3_strnicmp(text.chars, term->text.chars, (int)text.length) == 0)
            return 1;
        wh_phrase phrase;
        wh_phrase_of(text, &phrase);
        best = fmax(best, wh_phrase_similarity(&term->phrase, &phrase));
        at += text.length + 1;
    }
    return best;
}

static double score_texts(scorer *self, wh_slice texts)
{
    if (texts.length == 0)
        return 0;
    const double *known = wh_map_get(&self->known, texts);
    if (known)
        return *known;
    double similarity = compare_texts(self->term, texts);
    size_t next = self->known.entries.count;
    if (next < MOST_REMEMBERED && self->similarities &&
        wh_map_set(&self->known, texts, &self->similarities[next]))
        self->similarities[next] = similarity;
    return similarity;
}

static double score_size(const wh_query_term *term, const double size[3])
{
    if (term->number_count == 1)
        return wh_ratio_similarity(term->numbers[0], fmax(size[0], fmax(size[1], size[2])));
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += wh_ratio_similarity(term->numbers[i], size[i]);
    return sum / 3;
}

static double score_numbers(const scorer *self, const wh_sql *row)
{
    const wh_query_term *term = self->term;
    double numbers[3] = {0};
    for (int i = 0; i < sources[term->attribute].count; i++)
        numbers[i] = wh_sql_number(row, self->column + i);
    switch (term->attribute) {
    case WH_BY_INTERVAL:
        return wh_span_similarity(term->numbers, numbers);
    case WH_BY_SIZE:
        return score_size(term, numbers);
    case WH_BY_COLOR:
        return wh_color_similarity(term->numbers, numbers);
    default:
        return wh_ratio_similarity(term->numbers[0], numbers[0]);
    }
}

/* Between humanoids this is the most that it can be, until their poses are aligned. */
static double score_movement(const scorer *self, const wh_movement *wanted, const wh_sql *row,
                             double *distance)
{
    /* Signatures are generous, and must not put another kind of body before a like humanoid. */
    const double unlike_body = 0.6;
    bool human = wanted->poses.count > 0;
    wh_slice bytes = wh_sql_bytes(row, self->column);
    if (human && bytes.length == sizeof(wh_pose_summary)) {
        *distance =
            wh_summary_distance(&wanted->poses.summary, (const wh_pose_summary *)bytes.chars);
        return wh_pose_similarity(&wanted->poses.summary, *distance);
    }
    bytes = wh_sql_bytes(row, self->column + 1);
    if (bytes.length != sizeof(wh_signature))
        return 0;
    return (human ? unlike_body : 1) *
           wh_signature_similarity(&wanted->signature, (const wh_signature *)bytes.chars);
}

static double score_row(scorer *self, const wh_query *query, const wh_sql *row, double *distance)
{
    wh_query_attribute attribute = self->term->attribute;
    if (attribute == WH_BY_LIKE)
        return score_movement(self, &query->movement, row, distance);
    if (attribute > WH_BY_HOLDS)
        return score_numbers(self, row);
    double best = 0;
    for (int i = 0; i < sources[attribute].count && best < 1; i++)
        best = fmax(best, score_texts(self, wh_sql_bytes(row, self->column + i)));
    return best;
}

/* So that weights that sum to 1 give exactly 1. */
static double rounded(double score)
{
    return fmax(0, round(score * SCALE) / SCALE);
}

static void scan(wh_sql *sql, const wh_query *query, scorer *scorers, wh_matches *matches)
{
    double threshold = rounded(query->threshold);
    while (wh_sql_next(sql)) {
        double score = 1, distance = NAN;
        for (size_t i = 0; i < query->term_count && score >= threshold - 1e-6; i++)
            score -= scorers[i].share * (1 - score_row(&scorers[i], query, sql, &distance));
        wh_match match = {sqlite3_column_int64(sql->statement, 0), rounded(score), distance};
        if (match.score >= threshold && !WH_PUSH(*matches, match))
            sql->status = SQLITE_NOMEM;
    }
}

static int by_rank(const void *first, const void *second)
{
    const wh_match *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

/* Leaves the best `most` in order, without sorting the rest. */
static void rank(wh_matches *matches, size_t most)
{
    enum { FEW = 256 };
    wh_match *items = matches->items;
    size_t kept = most ? wh_min_size(most, matches->count) : matches->count;
    size_t sorted = kept <= FEW ? kept : matches->count;
    if (kept == 0)
        return;
    qsort(items, sorted, sizeof *items, by_rank);
    for (size_t i = sorted; i < matches->count; i++) {
        size_t at = kept;
        while (at > 0 && by_rank(&items[i], &items[at - 1]) < 0)
            at--;
        if (at < kept) {
            memmove(items + at + 1, items + at, (kept - at - 1) * sizeof *items);
            items[at] = items[i];
        }
    }
    matches->count = kept;
}

static int by_id(const void *first, const void *second)
{
    const wh_match *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

/* Sets each one's `distance` to that of its poses, aligned with those wanted. */
static bool align_each(wh_library *library, const wh_pose_sequence *wanted, wh_matches *best,
                       wh_reason *reason)
{
    wh_pose_sequence poses;
    for (size_t i = 0; i < best->count; i++) {
        wh_match *match = &best->items[i];
        if (!wh_read_poses(library, match->id, &poses, reason))
            return false;
        if (poses.count > 0 && !wh_aligned_distance(wanted, &poses, &match->distance))
            return wh_fail(reason, "out of memory");
    }
    return true;
}

/* Scores the humanoids again: the best by their aligned poses, and the others as if theirs were as
 * far off as the best's are on average. */
static bool rescore(wh_library *library, const wh_query *query, double share, wh_matches *matches,
                    wh_reason *reason)
{
    const wh_pose_summary *wanted = &query->movement.poses.summary;
    wh_matches best = {0};
    bool good = true;
    for (size_t i = 0; good && i < matches->count; i++)
        good = isnan(matches->items[i].distance) || WH_PUSH(best, matches->items[i]) ||
               wh_fail(reason, "out of memory");
    rank(&best, MOST_ALIGNED);
    good = good && align_each(library, &query->movement.poses, &best, reason);
    double usual = 0;
    for (size_t i = 0; i < best.count; i++)
        usual += best.items[i].distance / (double)best.count;
    if (good && best.count > 0) {
        qsort(best.items, best.count, sizeof *best.items, by_id);
        size_t kept = 0;
        for (size_t i = 0; i < matches->count; i++) {
            wh_match match = matches->items[i];
            const wh_match *aligned = bsearch(&match, best.items, best.count, sizeof match, by_id);
            double whole = match.distance + (aligned ? aligned->distance : usual);
            if (!isnan(whole))
                match.score =
                    rounded(match.score - share * (wh_pose_similarity(wanted, match.distance) -
                                                   wh_pose_similarity(wanted, whole)));
            if (match.score >= rounded(query->threshold))
                matches->items[kept++] = match;
        }
        matches->count = kept;
    }
    WH_LIST_FREE(best);
    return good;
}

bool wh_library_find(wh_library *library, const wh_query *query, wh_matches *matches,
                     wh_reason *reason)
{
    double shares[WH_MOST_TERMS];
    scorer scorers[WH_MOST_TERMS] = {0};
    matches->count = 0;
    const wh_query_term *like = wh_query_find_term(query, WH_BY_LIKE);
    bool by_measures = like || wh_query_find_term(query, WH_BY_SPEED);
    if (!wh_query_shares(query, shares, reason) ||
        (by_measures && !wh_library_catch_up(library, reason)))
        return false;
    bool by_poses = like && query->movement.poses.count > 0;
    wh_buffer text = {0};
    wh_buffer_add_text(&text, "SELECT id");
    int column = 1;
    for (size_t i = 0; i < query->term_count; i++) {
        wh_query_attribute attribute = query->terms[i].attribute;
        scorers[i] = (scorer){&query->terms[i], shares[i], column,
                              .similarities = malloc(MOST_REMEMBERED * sizeof(double))};
        wh_buffer_printf(&text, ", %s", sources[attribute].columns);
        column += sources[attribute].count;
    }
    wh_buffer_add_text(&text, " FROM entry AS e WHERE ?1 IS NULL OR kind = ?1");
    bool found = !text.failed || wh_fail(reason, "out of memory");
    if (found) {
        wh_sql sql = wh_sql_start(library, text.chars, "t", wh_kind_or_any(query->kind));
        scan(&sql, query, scorers, matches);
        found =
            wh_sql_finish(&sql, reason) &&
            (!by_poses || rescore(library, query, shares[like - query->terms], matches, reason));
        rank(matches, query->most);
    }
    for (size_t i = 0; i < query->term_count; i++) {
        wh_map_free(&scorers[i].known);
        free(scorers[i].similarities);
    }
    wh_buffer_free(&text);
    return found;
}
