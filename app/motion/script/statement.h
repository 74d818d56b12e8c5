/* statement.h - reads the statements of a motion script. doc/motion-scripts.md has the grammar. */
#ifndef WH_MOTION_SCRIPT_STATEMENT_H
#define WH_MOTION_SCRIPT_STATEMENT_H

#include "base/diag.h"

typedef enum {
    WH_CLAUSE_FROM,
    WH_CLAUSE_TO,
    WH_CLAUSE_WITH,
    WH_CLAUSE_AS,
    WH_CLAUSE_WHERE,
    WH_CLAUSE_WHEN,
    WH_CLAUSE_AT,
    WH_CLAUSE_BY,
    WH_CLAUSE_MAP,
    WH_CLAUSE_ONLY,
    WH_CLAUSE_LAYERED,
    WH_CLAUSE_HELD,
    WH_CLAUSE_BLEND,
    WH_CLAUSE_TENSION,
    WH_CLAUSE_CONTINUITY,
    WH_CLAUSE_BIAS,
    WH_CLAUSE_TOLERANCE,
    WH_CLAUSE_TRIM,
    WH_CLAUSES
} wh_clause_kind;

typedef struct {
    const char *text; /* the script's; NULL for no word */
    wh_span at;
    bool quoted;
} wh_script_word;

typedef WH_LIST(wh_script_word) wh_script_words;

typedef struct {
    bool given;
    wh_span at;
    wh_script_word word;   /* a name */
    wh_script_words words; /* several; of `a = b`, each side in turn */
    double numbers[3];     /* one, a span's two, or a point's three */
} wh_clause;

typedef struct wh_runner wh_runner;
typedef struct wh_script_statement wh_script_statement;

typedef enum {
    WH_OPERAND_NONE,
    WH_OPERAND_NUMBER,
    WH_OPERAND_NAME,
    WH_OPERAND_SETTINGS /* `field(value)`, as two words each */
} wh_operand_kind;

typedef struct {
    const char *name;
    wh_operand_kind operand;
    unsigned takes, needs; /* a bit for each wh_clause_kind */
    void (*run)(wh_runner *runner, const wh_script_statement *statement);
} wh_script_verb;

struct wh_script_statement {
    const wh_script_verb *verb;
    wh_span at;
    wh_script_word subject;
    wh_clause operand, clauses[WH_CLAUSES];
};

typedef struct {
    WH_LIST(wh_script_statement) statements;
    WH_LIST(char *) texts;
} wh_parsed_script;

/* Reads the source's text. `verbs` ends with a NULL name. False with an error in diag; the script
 * must be freed either way. */
bool wh_parse_script(wh_source *source, const wh_script_verb *verbs, wh_parsed_script *script,
                     wh_diag *diag);
void wh_parsed_script_free(wh_parsed_script *script);

#endif
