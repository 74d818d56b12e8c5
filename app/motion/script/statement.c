/* statement.c - one loop reads every statement: a verb, a name, its operand, and clauses. */
#include "motion/script/statement.h"

#include <math.h>

#include "base/number.h"

typedef enum { NOTHING, NAME, NAMES, PAIRS, NUMBER, SPAN, POINT, NAME_OR_POINT } clause_form;

static const struct {
    const char *name;
    clause_form form;
} clause_rows[WH_CLAUSES] = {
    {"FROM", NAME},        {"TO", NAME_OR_POINT}, {"WITH", NAME},         {"AS", NAME},
    {"WHERE", PAIRS},      {"WHEN", SPAN},        {"AT", POINT},          {"BY", POINT},
    {"MAP", PAIRS},        {"ONLY", NAMES},       {"LAYERED", NOTHING},   {"HELD", NOTHING},
    {"BLEND", NUMBER},     {"TENSION", NUMBER},   {"CONTINUITY", NUMBER}, {"BIAS", NUMBER},
    {"TOLERANCE", NUMBER}, {"TRIM", NUMBER},
};

typedef struct {
    wh_source *source;
    wh_diag *diag;
    wh_parsed_script *script;
    const char *next, *line_start;
    uint32_t line;
    wh_span last; /* just after what was last taken */
} parser;

static bool is_blank(char c)
{
    return c && (unsigned char)c <= ' ';
}

static bool ends_line(char c)
{
    return !c || c == '\n' || c == '\r';
}

static void advance(parser *self)
{
    char passed = *self->next++;
    if (passed == '\n' || (passed == '\r' && *self->next != '\n')) {
        self->line++;
        self->line_start = self->next;
    }
}

static char peek(parser *self)
{
    for (;;) {
        if (*self->next == '#' || strncmp(self->next, "--", 2) == 0 ||
            strncmp(self->next, "//", 2) == 0)
            self->next += strcspn(self->next, "\r\n");
        if (!is_blank(*self->next))
            return *self->next;
        advance(self);
    }
}

static size_t word_length(parser *self)
{
    peek(self);
    size_t length = 0;
    while ((unsigned char)self->next[length] > ' ' && !strchr(";,=()\"#", self->next[length]))
        length++;
    return length;
}

static wh_span span_at(const parser *self, size_t length)
{
    return (wh_span){self->source, self->line, (uint32_t)(self->next - self->line_start) + 1,
                     (uint32_t)length};
}

static wh_span here(parser *self)
{
    return span_at(self, word_length(self));
}

static void take_bytes(parser *self, size_t count)
{
    self->next += count;
    self->last = span_at(self, 1);
}

static bool samples(parser *self, char mark)
{
    bool there = peek(self) == mark;
    if (there)
        take_bytes(self, 1);
    return there;
}

static wh_slice next_word(parser *self)
{
    size_t length = word_length(self);
    return (wh_slice){self->next, length};
}

static bool take_keyword(parser *self, const char *keyword)
{
    bool there = wh_slice_like(next_word(self), keyword);
    if (there)
        take_bytes(self, strlen(keyword));
    return there;
}

static bool expected(parser *self, const char *what)
{
    if (!peek(self))
        return wh_error(self->diag, self->last, "expected %s, but the script ends", what);
    wh_slice found = {self->next, wh_max_size(word_length(self), 1)};
    return wh_error(self->diag, here(self), "expected %s, not '%.*s'", what, WH_SLICE_ARGS(found));
}

static bool keep(parser *self, wh_buffer *text, wh_script_word *word)
{

    word->text = text->failed ? NULL : strdup(wh_buffer_text(text));
    wh_buffer_free(text);
    if (word->text && WH_PUSH(self->script->texts, (char *)word->text))
        return true;
    free((char *)word->text);
    return wh_out_of_memory(self->diag);
}

/* Leaves `next` at the closing quote, or at the end of the line if there is none. */
static void scan_string(parser *self, char quote, wh_buffer *text)
{
    for (self->next++; *self->next != quote && !ends_line(*self->next); self->next++) {
        self->next += *self->next == '\\' && (self->next[1] == quote || self->next[1] == '\\');
        wh_buffer_add_char(text, *self->next);
    }
}

static bool read_word(parser *self, const char *what, wh_script_word *word)
{
    wh_buffer text = {0};
    char first = peek(self);
    *word = (wh_script_word){.at = here(self), .quoted = first == '"' || first == '\''};
    if (word->quoted) {
        scan_string(self, first, &text);
        if (*self->next != first) {
            wh_buffer_free(&text);
            return wh_error(self->diag, word->at, "this string has no closing quote");
        }
        take_bytes(self, 1);
        word->at.length = self->last.column - word->at.column;
    } else if (word->at.length == 0) {
        return expected(self, what);
    } else {
        wh_buffer_add(&text, self->next, word->at.length);
        take_bytes(self, word->at.length);
    }
    return keep(self, &text, word);
}

/* A number may be followed at once by the dash of a span, or by an s for seconds. */
static bool read_number(parser *self, double *number)
{
    unsigned oddities = 0;
    const char *limit = (peek(self), self->next + word_length(self));
    const char *end = wh_scan_double(self->next, number, &oddities);
    end += end && end < limit && *end == 's';
    if (!end || oddities || (end < limit && *end != '-'))
        return expected(self, "a number");
    take_bytes(self, (size_t)(end - self->next));
    return true;
}

static bool read_numbers(parser *self, double *numbers, int count)
{
    bool enclosed = samples(self, '(');
    for (int i = 0; i < count; i++) {
        if (i > 0)
            samples(self, ',');
        if (!read_number(self, &numbers[i]))
            return false;
    }
    return !enclosed || samples(self, ')') || expected(self, "')'");
}

static bool read_span(parser *self, double *numbers)
{
    wh_span at = here(self);
    numbers[1] = INFINITY;
    if (!read_number(self, &numbers[0]) || (samples(self, '-') && !read_number(self, &numbers[1])))
        return false;
    if (numbers[0] < 0)
        return wh_error(self->diag, at, "a span cannot begin before 0");
    return numbers[1] > numbers[0] ||
           wh_error(self->diag, at, "this span must end after it begins");
}

static bool add_word(parser *self, const char *what, wh_script_words *words)
{
    wh_script_word word;
    return read_word(self, what, &word) && (WH_PUSH(*words, word) || wh_out_of_memory(self->diag));
}

static bool read_list(parser *self, bool pairs, wh_script_words *words)
{
    do {
        if (!add_word(self, "a name", words) ||
            (pairs &&
             !((samples(self, '=') || expected(self, "'='")) && add_word(self, "a value", words))))
            return false;
    } while (samples(self, ',') || take_keyword(self, "AND"));
    return true;
}

/* The text between brackets, which is in VRML's syntax. */
static bool read_setting(parser *self, wh_script_words *words)
{
    if (!add_word(self, "a field, as in translation(1, 0, 0)", words) ||
        !(samples(self, '(') || expected(self, "'(' and the field's value")))
        return false;
    wh_script_word value = {.at = here(self)};
    const char *start = self->next;
    for (bool quoted = false; *self->next && (quoted || !strchr(");", *self->next));
         advance(self)) {
        quoted ^= *self->next == '"';
        self->next += quoted && *self->next == '\\' && !ends_line(self->next[1]);
    }
    wh_buffer text = {0};
    wh_buffer_add(&text, start, (size_t)(self->next - start));
    return keep(self, &text, &value) && (WH_PUSH(*words, value) || wh_out_of_memory(self->diag)) &&
           (samples(self, ')') || expected(self, "')'"));
}

static bool starts_point(parser *self)
{
    double number;
    unsigned oddities = 0;
    size_t length = word_length(self);
    return peek(self) == '(' ||
           (wh_scan_double(self->next, &number, &oddities) == self->next + length && !oddities);
}

static bool read_value(parser *self, clause_form form, wh_clause *clause)
{
    if (form != NOTHING)
        samples(self, '=');
    if (form == NAME_OR_POINT)
        form = starts_point(self) ? POINT : NAME;
    switch (form) {
    case NAME:
        return read_word(self, "a name", &clause->word);
    case NAMES:
    case PAIRS:
        return read_list(self, form == PAIRS, &clause->words);
    case NUMBER:
    case POINT:
        return read_numbers(self, clause->numbers, form == POINT ? 3 : 1);
    case SPAN:
        return read_span(self, clause->numbers);
    default:
        return true;
    }
}

static int clause_named(wh_slice word)
{
    for (int kind = 0; kind < WH_CLAUSES; kind++)
        if (wh_slice_like(word, clause_rows[kind].name))
            return kind;
    return -1;
}

static bool read_operand(parser *self, wh_script_statement *statement)
{
    wh_clause *operand = &statement->operand;
    wh_operand_kind kind = statement->verb->operand;
    if (kind == WH_OPERAND_NUMBER)
        take_keyword(self, "BY");
    operand->at = here(self);
    /* TRIM is JOIN's alone, and may be the name of a part. */
    int clause = clause_named(next_word(self));
    if (kind == WH_OPERAND_NAME && clause >= 0 && clause != WH_CLAUSE_TRIM)
        return expected(self, "the name of a joint");
    if (kind == WH_OPERAND_NUMBER || kind == WH_OPERAND_NAME)
        return read_value(self, kind == WH_OPERAND_NAME ? NAME : NUMBER, operand);
    for (bool more = kind == WH_OPERAND_SETTINGS; more;
         more = samples(self, ',') || word_length(self))
        if (!read_setting(self, &operand->words))
            return false;
    return true;
}

/* By its first word, if it has two. */
static const wh_script_verb *verb_named(const wh_script_verb *verbs, wh_slice word)
{
    while (verbs->name && !wh_slices_like((wh_slice){verbs->name, strcspn(verbs->name, " ")}, word))
        verbs++;
    return verbs->name ? verbs : NULL;
}

static bool refuse_clause(parser *self, const wh_script_verb *verb)
{
    wh_buffer list = {0};
    for (int kind = 0; kind < WH_CLAUSES; kind++)
        if (verb->takes & 1U << kind)
            wh_buffer_printf(&list, "%s, ", clause_rows[kind].name);
    wh_buffer_printf(&list, "%s';' to end %s", list.length ? "or " : "", verb->name);
    expected(self, wh_buffer_text(&list));
    wh_buffer_free(&list);
    return false;
}

static bool read_clauses(parser *self, wh_script_statement *statement, const wh_script_verb *verbs)
{
    const wh_script_verb *verb = statement->verb;
    while (!samples(self, ';')) {
        const wh_script_verb *next = verb_named(verbs, next_word(self));
        if (!peek(self) || (next && !strchr(next->name, ' ')))
            return wh_error(self->diag, self->last, "expected ';' to end %s", verb->name);
        samples(self, ',');
        wh_span at = here(self);
        int kind = clause_named(next_word(self));
        if (kind < 0 || !(verb->takes & 1U << kind))
            return refuse_clause(self, verb);
        wh_clause *clause = &statement->clauses[kind];
        if (clause->given)
            return wh_error(self->diag, at, "%s is given twice", clause_rows[kind].name);
        take_bytes(self, at.length);
        *clause = (wh_clause){.given = true, .at = at};
        if (!read_value(self, clause_rows[kind].form, clause))
            return false;
    }
    for (int kind = 0; kind < WH_CLAUSES; kind++)
        if (verb->needs & 1U << kind && !statement->clauses[kind].given)
            return wh_error(self->diag, statement->at, "%s needs %s", verb->name,
                            clause_rows[kind].name);
    return true;
}

static bool read_statement(parser *self, const wh_script_verb *verbs)
{
    wh_slice word = next_word(self);
    const wh_script_verb *verb = verb_named(verbs, word);
    if (word.length == 0)
        return expected(self, "a statement");
    if (!verb) {
        wh_suggestion near = {.wanted = word};
        for (; verbs->name; verbs++)
            wh_suggest(&near, verbs->name);
        return wh_error(self->diag, here(self), "there is no statement %.*s%s", WH_SLICE_ARGS(word),
                        wh_did_you_mean(near.best).text);
    }
    if (!WH_PUSH(self->script->statements, (wh_script_statement){.verb = verb, .at = here(self)}))
        return wh_out_of_memory(self->diag);
    wh_script_statement *statement =
        &self->script->statements.items[self->script->statements.count - 1];
    take_bytes(self, word.length);
    const char *second = strchr(verb->name, ' ');
    if (second && !take_keyword(self, second + 1))
        return expected(self, second + 1);
    return read_word(self, "a name", &statement->subject) && read_operand(self, statement) &&
           read_clauses(self, statement, verbs);
}

bool wh_parse_script(wh_source *source, const wh_script_verb *verbs, wh_parsed_script *script,
                     wh_diag *diag)
{
    const char *text = wh_buffer_text(&source->text);
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    parser self = {source, diag, script, text, text, 1, {source, 1, 1, 1}};
    while (peek(&self))
        if (!samples(&self, ';') && !read_statement(&self, verbs))
            return false;
    return script->statements.count > 0 ||
           wh_error(diag, (wh_span){.source = source}, "the script has no statement");
}

void wh_parsed_script_free(wh_parsed_script *script)
{
    for (size_t i = 0; i < script->statements.count; i++) {
        wh_script_statement *statement = &script->statements.items[i];
        WH_LIST_FREE(statement->operand.words);
        for (int kind = 0; kind < WH_CLAUSES; kind++)
            WH_LIST_FREE(statement->clauses[kind].words);
    }
    for (size_t i = 0; i < script->texts.count; i++)
        free(script->texts.items[i]);
    WH_LIST_FREE(script->statements);
    WH_LIST_FREE(script->texts);
}
