/* runner.h - what the statements of a script share: its files, and what its names stand for.
 *
 * A call that returns NULL has recorded an error, unless it says otherwise. */
#ifndef WH_MOTION_SCRIPT_RUNNER_H
#define WH_MOTION_SCRIPT_RUNNER_H

#include "api/internal.h"
#include "motion/edit/motion.h"
#include "motion/script.h"
#include "motion/script/statement.h"

/* A name that the script has given to a model, or to a motion. */
typedef struct {
    const char *name;
    wh_node *node;
    wh_motion *motion;
    bool awaits_use; /* a joined motion that no later statement has named */
} wh_script_name;

struct wh_runner {
    const wh_motion_script *script;
    whirl_world *host;
    wh_workspace work;
    WH_LIST(wh_script_name) names;
    wh_map files; /* each scope by its path */
    bool opened;  /* the editor's scope is a file's */
};

/* ---- files.c ---- */

/* Reads a file, once. Its ROUTEs and motions become the editor's. */
wh_scope *wh_runner_read(wh_runner *runner, const wh_script_word *path);
/* Whether a word stands for a file rather than for a model. */
bool wh_runner_is_file(wh_runner *runner, const wh_script_word *word);
/* The best hit's world, and the DEF name in it. `where` may be NULL, to go by the name. NULL with
 * a reason, and no error, if there is none. */
wh_scope *wh_runner_ask_library(wh_runner *runner, bool of_motion, const char *name,
                                const wh_script_words *where, const char **node, wh_reason *reason);
/* Puts the files that the library's models need beside the output. */
void wh_runner_unpack(wh_runner *runner);
/* A new model like this one, in a file of its own. */
wh_node *wh_runner_duplicate(wh_runner *runner, const wh_skeleton *model);
/* The box around what a node shows, in the world; empty if that is nothing. */
wh_box wh_runner_measure(wh_runner *runner, wh_node *node);

/* ---- names.c ---- */

void wh_runner_bind(wh_runner *runner, wh_script_name name);
/* What the script, the world or a file read so far calls so; else NULL, with no error. */
wh_node *wh_known_node(wh_runner *runner, const char *name);
wh_motion *wh_known_motion(wh_runner *runner, const char *name);
/* Whether a name that may be either is a motion's. */
bool wh_names_motion(wh_runner *runner, const char *name);
/* The same, or else the library's best. */
wh_node *wh_need_model(wh_runner *runner, const wh_script_word *name);
wh_motion *wh_need_motion(wh_runner *runner, const wh_script_word *name);
/* The subject of a statement, by its FROM or WHERE if it has one. */
wh_node *wh_subject_model(wh_runner *runner, const wh_script_statement *statement);
wh_motion *wh_subject_motion(wh_runner *runner, const wh_script_statement *statement);
/* A part by its own name, or by any name of its joint. */
wh_node *wh_need_part(wh_runner *runner, wh_node *model, const wh_script_word *name);

/* ---- The statements ---- */

/* Returns the model in the world: itself, or a copy if it was there already. */
wh_node *wh_insert_model(wh_runner *runner, wh_node *model, const char *name, wh_node *parent);
/* Plays a motion on a model, which it inserts if need be. `when` may be NULL. */
void wh_play_motion(wh_runner *runner, wh_motion *motion, wh_node *model, const wh_clause *when);
/* Keeps what the statement's WHEN and ONLY choose. */
void wh_narrow_motion(wh_runner *runner, wh_motion *motion, const wh_script_statement *statement);
/* Puts a motion where those are that it was made from, and plays it in their place unless yet
 * another plays there. `second` may be NULL. */
void wh_replace_motions(wh_runner *runner, wh_motion *motion, wh_motion *first, wh_motion *second);

typedef void wh_verb_function(wh_runner *runner, const wh_script_statement *statement);
wh_verb_function wh_run_open, wh_run_insert, wh_run_delete, wh_run_extract, wh_run_edit, wh_run_get,
    wh_run_use, wh_run_disregard, wh_run_project, wh_run_join, wh_run_crop, wh_run_duplicate,
    wh_run_speed, wh_run_smooth, wh_run_mirror, wh_run_reverse, wh_run_loop, wh_run_in_place,
    wh_run_retarget;

static inline wh_time_span wh_span_of(const wh_clause *when)
{
    return when && when->given ? (wh_time_span){when->numbers[0], when->numbers[1]}
                               : (wh_time_span){0, INFINITY};
}

static inline wh_vec3 wh_point_of(const wh_clause *clause)
{
    return (wh_vec3){clause->numbers[0], clause->numbers[1], clause->numbers[2]};
}

/* The name that a statement's result gets. */
static inline const char *wh_result_name(const wh_script_statement *statement)
{
    const wh_clause *as = &statement->clauses[WH_CLAUSE_AS];
    return as->given ? as->word.text : statement->subject.text;
}

/* The editor, with its next error to be at this place. */
static inline wh_editor *wh_editor_at(wh_runner *runner, wh_span at)
{
    runner->work.editor.at = at;
    return &runner->work.editor;
}

#endif
