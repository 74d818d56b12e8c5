/* motion_statements.c - the statements that give motions to models: GET, USE, DISREGARD and JOIN.
 */
#include "base/number.h"
#include "motion/edit/reshaping.h"
#include "motion/edit/retarget_clip.h"
#include "motion/edit/timing.h"
#include "motion/script/runner.h"
#include "scene/fields.h"

static wh_mf alone(wh_node *const *node)
{
    return wh_elements_of(WHIRL_SFNODE, node);
}

/* Drops the tracks at and below the parts that a clause names, or all the others. */
static void drop_parts(wh_runner *runner, wh_motion *motion, wh_node *model, const wh_clause *only,
                       bool within)
{
    wh_editor *editor = &runner->work.editor;
    wh_mf parts = {0};
    if (!only->given || editor->failed)
        return;
    if (!model)
        wh_editor_fail(wh_editor_at(runner, only->at), "%s moves no model", wh_chars(motion->name));
    for (size_t i = 0; !editor->failed && i < only->words.count; i++) {
        wh_node *part = wh_need_part(runner, model, &only->words.items[i]);
        wh_editor_need(editor, wh_mf_push(WHIRL_MFNODE, &parts, &part));
    }
    if (!editor->failed && wh_motion_open(&runner->work, motion))
        wh_motion_drop(editor, motion, parts, within);
    wh_value_release(WHIRL_MFNODE, &parts);
}

void wh_narrow_motion(wh_runner *runner, wh_motion *motion, const wh_script_statement *statement)
{
    const wh_clause *when = &statement->clauses[WH_CLAUSE_WHEN];
    wh_time_span span = wh_span_of(when);
    if (span.from >= motion->duration)
        wh_editor_fail(wh_editor_at(runner, when->at), "%s has ended by then: it lasts %s s",
                       statement->subject.text, wh_format_float((float)motion->duration).text);
    else if (isfinite(span.to) && span.to > motion->duration * (1 + 1e-6))
        wh_warning(runner->work.editor.scene->diag, when->at,
                   "%s lasts only %s s, so the span ends there", statement->subject.text,
                   wh_format_float((float)motion->duration).text);
    if (when->given && !runner->work.editor.failed)
        wh_motion_cut(&runner->work, motion,
                      (wh_time_span){span.from, fmin(span.to, motion->duration)});
    drop_parts(runner, motion, motion->model, &statement->clauses[WH_CLAUSE_ONLY], false);
}

/* What the world does not hold is copied, so that the file or the library can give it again. */
static wh_motion *get_motion(wh_runner *runner, const wh_script_statement *statement, bool copy)
{
    wh_editor *editor = &runner->work.editor;
    const wh_clause *clauses = statement->clauses;
    wh_motion *motion = wh_subject_motion(runner, statement);
    const char *name = wh_result_name(statement);
    bool fetched = clauses[WH_CLAUSE_FROM].given || clauses[WH_CLAUSE_WHERE].given;
    if (motion && (copy || clauses[WH_CLAUSE_AS].given ||
                   (fetched && !wh_editor_holds(editor, motion->written)))) {
        bool same = !clauses[WH_CLAUSE_AS].given &&
                    wh_slice_like(wh_slice_of(name), wh_chars(motion->name));
        motion = wh_motion_copy(&runner->work, motion, same ? wh_chars(motion->name) : name);
    }
    wh_runner_bind(runner, (wh_script_name){.name = name, .motion = motion});
    return motion;
}

void wh_run_get(wh_runner *runner, const wh_script_statement *statement)
{
    const wh_clause *clauses = statement->clauses;
    wh_motion *motion = get_motion(runner, statement,
                                   clauses[WH_CLAUSE_WHEN].given || clauses[WH_CLAUSE_ONLY].given);
    if (motion)
        wh_narrow_motion(runner, motion, statement);
}

static void stop_conflicting(wh_workspace *work, const wh_motion *motion, wh_node *model)
{
    for (size_t i = 0; i < work->motions.count; i++)
        if (wh_motion_conflicts(work, work->motions.items[i], motion, model))
            wh_motion_stop_on(work, work->motions.items[i], model);
}

void wh_play_motion(wh_runner *runner, wh_motion *motion, wh_node *model, const wh_clause *when)
{
    wh_workspace *work = &runner->work;
    wh_editor *editor = &work->editor;
    wh_time_span span = wh_span_of(when);
    if (!model) {
        wh_editor_fail(editor, "%s moves no model", wh_chars(motion->name));
        return;
    }
    wh_node *placed =
        wh_editor_holds(editor, model) ? model : wh_insert_model(runner, model, NULL, NULL);
    bool locked = motion->written == model && !(when && when->given);
    if (!placed || locked || !wh_motion_open(work, motion))
        return;
    if (placed != model)
        wh_motion_retarget(work, motion, placed, &(wh_node_pairs){0});
    motion->model = placed;
    wh_motion_place(editor, motion, alone(&placed));
    if (when && when->given) {
        motion->has_span = span.from > 0 || isfinite(span.to);
        if (isfinite(span.to) && span.to - span.from > motion->duration * (1 + 1e-6))
            wh_set_named_bool(motion->timer, "loop", true);
    }
    if ((when && when->given) || !wh_timer_plays(work, motion->timer))
        wh_timer_schedule(work, motion->timer, span);
    if (span.from == 0)
        stop_conflicting(work, motion, placed);
}

static bool read_map(wh_runner *runner, wh_node *from, wh_node *to, const wh_clause *clause,
                     wh_node_pairs *map)
{
    for (size_t i = 0; !runner->work.editor.failed && i < clause->words.count; i += 2) {
        wh_node_pair pair = {.from = wh_need_part(runner, from, &clause->words.items[i])};
        pair.to = wh_need_part(runner, to, &clause->words.items[i + 1]);
        if (pair.to && wh_find_event_in(pair.to->type, wh_slice_of("rotation")) < 0)
            wh_editor_fail(wh_editor_at(runner, clause->words.items[i + 1].at),
                           "%s is a %s, which cannot turn", wh_node_label(pair.to),
                           pair.to->type->name);
        wh_editor_need(&runner->work.editor, WH_PUSH(*map, pair));
    }
    return !runner->work.editor.failed;
}

/* Has a motion know how to move a model. False, with no error, if nothing of it corresponds. */
static bool fit(wh_runner *runner, wh_motion *motion, wh_node *model, const wh_clause *pairs)
{
    wh_editor *editor = &runner->work.editor;
    wh_node *source = wh_motion_source(editor, motion);
    wh_node_pairs map = {0};
    if (!pairs->given && wh_motion_count_within(editor, motion, alone(&model), true) > 0)
        return true;
    bool done = source && read_map(runner, source, model, pairs, &map) &&
                wh_motion_open(&runner->work, motion);
    if (done && source != model)
        wh_motion_drop(editor, motion, alone(&model), true);
    done = done && wh_motion_retarget(&runner->work, motion, model, &map);
    WH_LIST_FREE(map);
    return done;
}

/* One sensor cannot keep two timetables, nor move only some parts of one of its models. */
static bool needs_own_timer(wh_editor *editor, const wh_motion *motion, wh_node *model,
                            const wh_clause *clauses)
{
    size_t all = wh_motion_count_within(editor, motion, editor->scope->roots, false);
    bool busy = all > 0 && wh_editor_holds(editor, motion->written);
    return busy && (motion->has_span || clauses[WH_CLAUSE_ONLY].given ||
                    (clauses[WH_CLAUSE_WHEN].given &&
                     wh_motion_count_within(editor, motion, alone(&model), false) < all));
}

void wh_run_use(wh_runner *runner, const wh_script_statement *statement)
{
    wh_editor *editor = &runner->work.editor;
    const wh_clause *clauses = statement->clauses, *to = &clauses[WH_CLAUSE_TO];
    if (!to->word.text) {
        wh_editor_fail(wh_editor_at(runner, to->at), "USE goes TO a model, not to a point");
        return;
    }
    wh_motion *motion = get_motion(runner, statement, false);
    wh_node *model = wh_need_model(runner, &to->word);
    if (model && !wh_editor_holds(editor, model))
        model = wh_insert_model(runner, model, NULL, NULL);
    if (motion && model && !clauses[WH_CLAUSE_MAP].given &&
        wh_find_event_in(model->type, wh_slice_of("translation")) < 0 &&
        wh_motion_count_within(editor, motion, alone(&model), true) == 0 &&
        !wh_motion_moves_limbs(&runner->work, motion))
        model = wh_workspace_transform_around(&runner->work, model);
    if (motion && model && needs_own_timer(editor, motion, model, clauses)) {
        wh_buffer name = {0};
        wh_buffer_printf(&name, "%s_%s", wh_chars(motion->name), wh_node_label(model));
        wh_editor_need(editor, !name.failed);
        motion = wh_motion_copy(&runner->work, motion, wh_buffer_text(&name));
        wh_runner_bind(runner,
                       (wh_script_name){.name = wh_result_name(statement), .motion = motion});
        wh_buffer_free(&name);
    }
    if (!motion || !model)
        return;
    if (!fit(runner, motion, model, &clauses[WH_CLAUSE_MAP]))
        wh_editor_fail(wh_editor_at(runner, to->word.at),
                       "no part of %s answers to one that %s moves; pair some with MAP%s",
                       to->word.text, statement->subject.text, runner->work.refusal.text);
    drop_parts(runner, motion, model, &clauses[WH_CLAUSE_ONLY], false);
    if (!editor->failed)
        wh_play_motion(runner, motion, model, &clauses[WH_CLAUSE_WHEN]);
}

void wh_run_disregard(wh_runner *runner, const wh_script_statement *statement)
{
    wh_editor *editor = &runner->work.editor;
    const wh_clause *from = &statement->clauses[WH_CLAUSE_FROM],
                    *only = &statement->clauses[WH_CLAUSE_ONLY];
    wh_motion *motion = wh_need_motion(runner, &statement->subject);
    wh_node *model = from->given ? wh_need_model(runner, &from->word) : NULL;
    if (editor->failed || !wh_motion_open(&runner->work, motion))
        return;
    if (model && wh_motion_count_within(editor, motion, alone(&model), true) == 0)
        wh_editor_fail(wh_editor_at(runner, from->word.at), "%s does not move %s",
                       statement->subject.text, from->word.text);
    else if (only->given)
        drop_parts(runner, motion, model ? model : motion->model, only, true);
    else
        wh_motion_mute(editor, motion, model ? alone(&model) : editor->scope->roots);
}

void wh_replace_motions(wh_runner *runner, wh_motion *motion, wh_motion *first, wh_motion *second)
{
    wh_workspace *work = &runner->work;
    wh_editor *editor = &work->editor;
    wh_node *model = motion->model;
    wh_motion *earlier[] = {first, second};
    if (editor->failed || !model || !wh_editor_holds(editor, model))
        return;
    /* It moves what they moved: a body alone, or else all their plain things. */
    bool all = !wh_motion_moves_limbs(work, motion);
    wh_motion_place(editor, motion, all ? editor->scope->roots : alone(&model));
    for (size_t i = 0; i < WH_COUNT(earlier) && earlier[i]; i++) {
        wh_node *own = all && earlier[i]->model ? earlier[i]->model : model;
        if (wh_motion_conflicts(work, earlier[i], motion, own))
            wh_motion_stop_on(work, earlier[i], own);
    }
    bool vacant = true;
    for (size_t i = 0; i < work->motions.count; i++)
        vacant &= !wh_motion_conflicts(work, work->motions.items[i], motion, model);
    if (vacant)
        wh_timer_schedule(work, motion->timer, (wh_time_span){0, INFINITY});
}

/* Brings both copies to one model: the first's latest if the second suits it, or else its first.
 * Motions of two plain things in the world stay each with its own. */
static void bring_together(wh_runner *runner, wh_motion *first, wh_motion *second,
                           const wh_script_statement *statement)
{
    wh_editor *editor = &runner->work.editor;
    const wh_clause *map = &statement->clauses[WH_CLAUSE_MAP];
    if (!first->model || !second->model ||
        (!map->given && wh_editor_holds(editor, first->model) &&
         wh_editor_holds(editor, second->model) && !wh_motion_moves_limbs(&runner->work, second)))
        return;
    if (!map->given && wh_motion_count_within(editor, second, alone(&first->model), true) == 0)
        wh_motion_give_to_twin(&runner->work, second, first->model);
    if (!fit(runner, second, first->model, map)) {
        first->model = first->origin;
        if (!editor->failed && !(first->model && fit(runner, second, first->model, map)))
            wh_editor_fail(wh_editor_at(runner, statement->clauses[WH_CLAUSE_WITH].word.at),
                           "%s and %s move nothing alike; pair their parts with MAP",
                           statement->subject.text, statement->clauses[WH_CLAUSE_WITH].word.text);
    }
    first->origin = first->model;
    if (!editor->failed) {
        wh_motion_drop(editor, first, alone(&first->model), false);
        wh_motion_drop(editor, second, alone(&first->model), false);
    }
}

/* With no AS, the result takes the first motion's place, sensor and name. */
static void merge_into(wh_workspace *work, wh_motion *motion, wh_motion *joined)
{
    if (!wh_motion_open(work, motion))
        return;
    if (wh_motion_moves_limbs(work, motion))
        wh_motion_drop(&work->editor, motion, alone(&joined->model), false);
    for (size_t i = 0; i < joined->tracks.count; i++) {
        wh_track *track = &joined->tracks.items[i].base;
        wh_motion_put(&work->editor, motion, *track, true);
        track->curve = wh_curve_like(&track->curve);
    }
    motion->duration = joined->duration;
    motion->origin = motion->model = joined->model;
}

void wh_run_join(wh_runner *runner, const wh_script_statement *statement)
{
    wh_workspace *work = &runner->work;
    wh_editor *editor = &work->editor;
    const wh_clause *clauses = statement->clauses, *blend = &clauses[WH_CLAUSE_BLEND];
    wh_motion *first = wh_need_motion(runner, &statement->subject);
    wh_motion *second = wh_need_motion(runner, &clauses[WH_CLAUSE_WITH].word);
    if (blend->given && (blend->numbers[0] < 0 || clauses[WH_CLAUSE_LAYERED].given))
        wh_editor_fail(wh_editor_at(runner, blend->at),
                       "BLEND takes the seconds, from 0, in which one motion passes into the next");
    const wh_clause *trim = &clauses[WH_CLAUSE_TRIM];
    if (trim->given && (trim->numbers[0] < 0 || clauses[WH_CLAUSE_LAYERED].given))
        wh_editor_fail(wh_editor_at(runner, trim->at),
                       "TRIM takes the seconds, from 0, that may be cut on each side of the seam");
    wh_motion *joined =
        editor->failed ? NULL : wh_motion_copy(work, first, wh_result_name(statement));
    wh_motion *other = joined ? wh_motion_copy(work, second, "") : NULL;
    if (other)
        bring_together(runner, joined, other, statement);
    if (other)
        drop_parts(runner, other, joined->model, &clauses[WH_CLAUSE_ONLY], false);
    if (!other || editor->failed)
        return;
    if (!clauses[WH_CLAUSE_LAYERED].given && (!trim->given || trim->numbers[0] > 0))
        wh_motions_match_phase(work, joined, other, trim->given ? trim->numbers[0] : 0);
    if (clauses[WH_CLAUSE_LAYERED].given)
        wh_motion_layer(work, joined, other, clauses[WH_CLAUSE_ONLY].given);
    else
        wh_motion_chain(work, joined, other, blend->given ? blend->numbers[0] : WH_USUAL_BLEND);
    wh_motion_drop(editor, other, (wh_mf){0}, false);
    if (!clauses[WH_CLAUSE_AS].given) {
        merge_into(work, first, joined);
        wh_motion_drop(editor, joined, (wh_mf){0}, false);
        wh_value_release(WHIRL_SFSTRING, &joined->name);
        joined = first;
    }
    wh_runner_bind(runner, (wh_script_name){wh_result_name(statement), NULL, joined, true});
    wh_replace_motions(runner, joined, first, second);
}
