/* adjust.c - the statements that change one motion, such as CROP, MIRROR and RETARGET. With AS they
 * change a copy, which plays in its place. */
#include "base/number.h"
#include "motion/edit/reshaping.h"
#include "motion/edit/retarget_clip.h"
#include "motion/edit/timing.h"
#include "motion/script/runner.h"

static const double USUAL_TOLERANCE = 0.001, FINEST_TOLERANCE = 1e-6;
static const double NOTABLE_MISS = 0.001; /* metres */

static wh_motion *subject_of(wh_runner *runner, const wh_script_statement *statement)
{
    wh_motion *motion = runner->work.editor.failed ? NULL : wh_subject_motion(runner, statement);
    const wh_clause *clauses = statement->clauses;
    wh_motion *copy = motion && clauses[WH_CLAUSE_AS].given
                          ? wh_motion_copy(&runner->work, motion, wh_result_name(statement))
                          : NULL;
    wh_runner_bind(runner, (wh_script_name){.name = wh_result_name(statement),
                                            .motion = copy ? copy : motion});
    if (copy)
        wh_replace_motions(runner, copy, motion, NULL);
    runner->work.editor.at = statement->subject.at;
    return runner->work.editor.failed ? NULL : copy ? copy : motion;
}

static void require(wh_runner *runner, const wh_clause *clause, bool met, const char *rule)
{
    if (!met)
        wh_editor_fail(wh_editor_at(runner, clause->at), "%s, not %s", rule,
                       wh_format_double(clause->numbers[0]).text);
}

void wh_run_project(wh_runner *runner, const wh_script_statement *statement)
{
    if (!statement->clauses[WH_CLAUSE_WHEN].given && !statement->clauses[WH_CLAUSE_ONLY].given)
        wh_editor_fail(&runner->work.editor, "PROJECT needs WHEN or ONLY");
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_narrow_motion(runner, motion, statement);
}

void wh_run_crop(wh_runner *runner, const wh_script_statement *statement)
{
    double share = statement->operand.numbers[0];
    require(runner, &statement->operand, share >= 1e-9 && share <= 1,
            "CROP takes the fraction to keep, above 0 and up to 1");
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_cut(&runner->work, motion, (wh_time_span){0, share * motion->duration});
}

void wh_run_duplicate(wh_runner *runner, const wh_script_statement *statement)
{
    double cycles = statement->operand.numbers[0];
    require(runner, &statement->operand, cycles >= 1, "DUPLICATE takes a number of cycles from 1");
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_repeat(&runner->work, motion, cycles);
}

void wh_run_speed(wh_runner *runner, const wh_script_statement *statement)
{
    double factor = statement->operand.numbers[0];
    require(runner, &statement->operand, factor > 0, "SPEED takes a factor above 0");
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_speed(&runner->work, motion, factor);
}

void wh_run_smooth(wh_runner *runner, const wh_script_statement *statement)
{
    const wh_clause *clauses = statement->clauses, *tolerance = &clauses[WH_CLAUSE_TOLERANCE];
    wh_spline_style style = {.tension = clauses[WH_CLAUSE_TENSION].numbers[0],
                             .continuity = clauses[WH_CLAUSE_CONTINUITY].numbers[0],
                             .bias = clauses[WH_CLAUSE_BIAS].numbers[0],
                             .tolerance =
                                 tolerance->given ? tolerance->numbers[0] : USUAL_TOLERANCE};
    for (int kind = WH_CLAUSE_TENSION; kind <= WH_CLAUSE_BIAS; kind++)
        require(runner, &clauses[kind], fabs(clauses[kind].numbers[0]) <= 1,
                "this must be from -1 to 1");
    require(runner, tolerance, style.tolerance >= FINEST_TOLERANCE,
            "TOLERANCE must be at least 0.000001");
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_smooth(&runner->work, motion, style);
}

void wh_run_mirror(wh_runner *runner, const wh_script_statement *statement)
{
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_mirror(&runner->work, motion);
}

void wh_run_reverse(wh_runner *runner, const wh_script_statement *statement)
{
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_reverse(&runner->work, motion);
}

void wh_run_in_place(wh_runner *runner, const wh_script_statement *statement)
{
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_motion_keep_in_place(&runner->work, motion);
}

void wh_run_loop(wh_runner *runner, const wh_script_statement *statement)
{
    wh_motion *motion = subject_of(runner, statement);
    if (motion)
        wh_narrow_motion(runner, motion, statement);
    if (motion && !runner->work.editor.failed)
        wh_motion_loop(&runner->work, motion);
}

/* A hand lies on a surface when its joint is half its thickness above. */
static wh_box surface_for(wh_runner *runner, const wh_script_word *name, wh_node *end)
{
    wh_node *model = wh_need_model(runner, name);
    wh_box surface = model ? wh_runner_measure(runner, model) : WH_EMPTY_BOX;
    if (wh_box_is_empty(&surface)) {
        wh_editor_fail(wh_editor_at(runner, name->at), "%s shows nothing that could be reached",
                       name->text);
        return surface;
    }
    wh_box hand = wh_runner_measure(runner, end);
    wh_vec3 size = wh_sub(hand.max, hand.min);
    surface.max.y += wh_box_is_empty(&hand) ? 0 : fmin(size.x, fmin(size.y, size.z)) / 2;
    return surface;
}

static wh_reach reach_of(wh_runner *runner, const wh_script_statement *statement,
                         const wh_motion *motion, wh_node *end)
{
    const wh_clause *clauses = statement->clauses, *to = &clauses[WH_CLAUSE_TO],
                    *by = &clauses[WH_CLAUSE_BY];
    wh_time_span span = wh_span_of(&clauses[WH_CLAUSE_WHEN]);
    wh_reach reach = {.kind = !to->given                      ? WH_REACH_BY
                              : to->word.text                 ? WH_REACH_SURFACE
                              : clauses[WH_CLAUSE_HELD].given ? WH_REACH_HELD
                                                              : WH_REACH_POINT,
                      .point = wh_add(wh_point_of(to), wh_point_of(by)),
                      .from = span.from,
                      .to = span.to};
    if (!to->given && !by->given)
        wh_editor_fail(wh_editor_at(runner, statement->at), "RETARGET needs TO or BY");
    else if (clauses[WH_CLAUSE_HELD].given && reach.kind != WH_REACH_HELD)
        wh_editor_fail(wh_editor_at(runner, clauses[WH_CLAUSE_HELD].at),
                       "HELD needs TO and a point");
    else if (span.from >= motion->duration)
        wh_editor_fail(wh_editor_at(runner, clauses[WH_CLAUSE_WHEN].at), "%s has ended by then",
                       statement->subject.text);
    if (!runner->work.editor.failed && reach.kind == WH_REACH_SURFACE) {
        wh_box box = surface_for(runner, &to->word, end);
        reach.surface = (wh_box){wh_add(box.min, reach.point), wh_add(box.max, reach.point)};
    }
    return reach;
}

void wh_run_retarget(wh_runner *runner, const wh_script_statement *statement)
{
    wh_editor *editor = &runner->work.editor;
    wh_motion *motion = subject_of(runner, statement);
    if (motion && !motion->model)
        wh_editor_fail(editor, "%s moves no model", statement->subject.text);
    wh_node *end = motion ? wh_need_part(runner, motion->model, &statement->operand.word) : NULL;
    if (!end)
        return;
    wh_reach reach = reach_of(runner, statement, motion, end);
    wh_skeleton model;
    if (editor->failed || !wh_motion_open(&runner->work, motion) ||
        !wh_labelled_model(&runner->work, motion->model, &model))
        return;
    wh_motion_need_blending(editor, motion);
    reach.end = wh_bone_of_node(&model, end);
    double miss = wh_motion_reach(editor, motion, &model, reach);
    if (miss > NOTABLE_MISS)
        wh_warning(editor->scene->diag, statement->operand.word.at,
                   "%s cannot reach so far; it stays up to %ld mm short",
                   statement->operand.word.text, lround(fmin(miss, 1e9) * 1000));
    wh_skeleton_free(&model);
}
