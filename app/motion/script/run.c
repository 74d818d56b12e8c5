/* run.c - reads a whole script, runs its statements, and writes the world. */
#include "import/import.h"
#include "io/asset_root.h"
#include "io/output.h"
#include "motion/library/library.h"
#include "motion/script/runner.h"

#define HAS(clause) (1U << WH_CLAUSE_##clause)
#define SOURCE (HAS(FROM) | HAS(WHERE) | HAS(AS))

static const wh_script_verb verbs[] = {
    {"OPEN", WH_OPERAND_NONE, 0, 0, wh_run_open},
    {"INSERT", WH_OPERAND_NONE, SOURCE | HAS(TO) | HAS(AT) | HAS(WHEN), 0, wh_run_insert},
    {"DELETE", WH_OPERAND_NONE, HAS(FROM) | HAS(WHEN), 0, wh_run_delete},
    {"EXTRACT", WH_OPERAND_NONE, SOURCE, 0, wh_run_extract},
    {"EDIT", WH_OPERAND_SETTINGS, 0, 0, wh_run_edit},
    {"GET", WH_OPERAND_NONE, SOURCE | HAS(WHEN) | HAS(ONLY), 0, wh_run_get},
    {"USE", WH_OPERAND_NONE, SOURCE | HAS(TO) | HAS(WHEN) | HAS(MAP) | HAS(ONLY), HAS(TO),
     wh_run_use},
    {"DISREGARD", WH_OPERAND_NONE, HAS(FROM) | HAS(ONLY), 0, wh_run_disregard},
    {"PROJECT", WH_OPERAND_NONE, SOURCE | HAS(WHEN) | HAS(ONLY), 0, wh_run_project},
    {"JOIN", WH_OPERAND_NONE,
     HAS(WITH) | HAS(AS) | HAS(LAYERED) | HAS(BLEND) | HAS(TRIM) | HAS(MAP) | HAS(ONLY), HAS(WITH),
     wh_run_join},
    {"CROP", WH_OPERAND_NUMBER, SOURCE, 0, wh_run_crop},
    {"DUPLICATE", WH_OPERAND_NUMBER, SOURCE, 0, wh_run_duplicate},
    {"SPEED", WH_OPERAND_NUMBER, SOURCE, 0, wh_run_speed},
    {"SMOOTH", WH_OPERAND_NONE,
     SOURCE | HAS(TENSION) | HAS(CONTINUITY) | HAS(BIAS) | HAS(TOLERANCE), 0, wh_run_smooth},
    {"MIRROR", WH_OPERAND_NONE, SOURCE, 0, wh_run_mirror},
    {"REVERSE", WH_OPERAND_NONE, SOURCE, 0, wh_run_reverse},
    {"LOOP", WH_OPERAND_NONE, SOURCE | HAS(WHEN), 0, wh_run_loop},
    {"IN PLACE", WH_OPERAND_NONE, SOURCE, 0, wh_run_in_place},
    {"RETARGET", WH_OPERAND_NAME, SOURCE | HAS(TO) | HAS(BY) | HAS(WHEN) | HAS(HELD), 0,
     wh_run_retarget},
    {0},
};

typedef struct {
    whirl_options host;
    const char *name; /* of the script */
    wh_script_error *error;
} listener;

static void hear(void *user, const whirl_message *message)
{
    const listener *self = user;
    if (message->level == WHIRL_LOG_ERROR) {
        bool own = strcmp(message->file, self->name) == 0;
        *self->error =
            (wh_script_error){.line = own ? message->line : 0, .column = own ? message->column : 0};
        wh_fail(&self->error->cause, "%s", message->text);
    }
    if (self->host.log)
        self->host.log(self->host.user, message);
}

/* A script that has put nothing into the world means the last thing that it named; and a motion
 * that was joined for nothing else is there to be seen. */
static void show_unused_results(wh_runner *runner)
{
    wh_editor *editor = &runner->work.editor;
    bool empty = !runner->opened && editor->scope->roots.count == 0;
    for (size_t i = runner->names.count; !editor->failed && i-- > 0; empty = false) {
        wh_script_name name = runner->names.items[i];
        if (name.motion && name.motion->model && (empty || name.awaits_use) &&
            !wh_editor_holds(editor, name.motion->written))
            wh_play_motion(runner, name.motion, name.motion->model, NULL);
        else if (name.node && empty)
            wh_insert_model(runner, name.node, name.name, NULL);
    }
}

/* VRML97 has no HAnimMotion, but can play the same frames by interpolators. */
static void convert_hanim_motions(wh_workspace *work)
{
    for (size_t i = 0; !work->editor.failed && i < work->motions.count; i++) {
        wh_motion *motion = work->motions.items[i];
        if (motion->tracks.count > 0 && wh_motion_is_convertible(motion) &&
            wh_editor_holds(&work->editor, motion->written))
            wh_motion_open(work, motion);
    }
}

/* A script's own folder is no root: it may lie anywhere, and the files in it are no world's. */
static void export_world(wh_runner *runner, const wh_buffer *text)
{
    const wh_motion_script *script = runner->script;
    wh_editor *editor = &runner->work.editor;
    size_t count = runner->files.entries.count;
    char **roots = calloc(count + 2, sizeof *roots);
    wh_reason reason;
    const char *unpacked = script->library ? wh_library_folder(script->library) : NULL;
    size_t found = 0;
    for (size_t i = 0; roots && i <= count; i++) {
        roots[found] = i < count  ? wh_asset_root(NULL, wh_map_key(&runner->files, i), &reason)
                       : unpacked ? wh_asset_root(unpacked, NULL, &reason)
                                  : NULL;
        found += roots[found] != NULL;
    }
    wh_output_format format = {script->write, script->exporting};
    format.exporting.other_roots = roots;
    if (roots && !format.exporting.root)
        format.exporting.root = roots[0];
    editor->at = WH_NOWHERE;
    if (wh_editor_need(editor, roots) && !wh_export_text(text, &format, script->options, &reason))
        wh_editor_fail(editor, "%s", reason.text);
    for (size_t i = 0; i < found; i++)
        free(roots[i]);
    free(roots);
}

static bool write_world(wh_runner *runner, wh_buffer *out)
{
    wh_editor *editor = &runner->work.editor;
    show_unused_results(runner);
    if (runner->script->write.format == WH_FORMAT_VRML97)
        convert_hanim_motions(&runner->work);
    wh_motions_store(&runner->work);
    if (!runner->script->exporting.format)
        wh_runner_unpack(runner);
    for (size_t i = 0; !runner->opened && i < runner->work.files.count; i++)
        if (runner->work.files.items[i]->source->x3d_version > editor->scope->source->x3d_version)
            editor->scope->source->x3d_version = runner->work.files.items[i]->source->x3d_version;
    if (editor->failed ||
        !wh_write_scope(editor->scene, editor->scope, &runner->script->write, out))
        return false;
    if (runner->script->exporting.format)
        export_world(runner, out);
    return !editor->failed;
}

static void free_runner(wh_runner *runner)
{
    wh_editor *editor = &runner->work.editor;
    for (size_t i = 0; i < runner->work.motions.count; i++)
        wh_motion_free(runner->work.motions.items[i]);
    for (size_t i = 0; i < runner->work.files.count; i++)
        wh_scope_free(runner->work.files.items[i]);
    wh_scope_free(editor->scope);
    WH_LIST_FREE(runner->work.motions);
    WH_LIST_FREE(runner->work.files);
    WH_LIST_FREE(runner->names);
    wh_map_free(&runner->files);
}

static bool run_source(const wh_motion_script *script, whirl_world *host, wh_source *source,
                       wh_buffer *out)
{
    wh_scene *scene = wh_world_scene(host->core);
    wh_source *made = wh_source_create(source->name, source->url);
    wh_runner runner = {
        .script = script, .host = host, .work.editor = {.scene = scene, .at.source = source}};
    wh_editor *editor = &runner.work.editor;
    wh_parsed_script parsed = {0};
    runner.work.pairing = script->pairing;
    editor->scope = made ? wh_scope_create(scene, made) : NULL;
    wh_source_release(made);
    bool good = wh_editor_need(editor, editor->scope) &&
                wh_parse_script(source, verbs, &parsed, scene->diag);
    for (size_t i = 0; good && i < parsed.statements.count; i++) {
        const wh_script_statement *statement = &parsed.statements.items[i];
        const wh_clause *where = &statement->clauses[WH_CLAUSE_WHERE];
        editor->at = statement->at;
        if (where->given && statement->clauses[WH_CLAUSE_FROM].given)
            wh_editor_fail(wh_editor_at(&runner, where->at),
                           "WHERE asks the library, so it cannot go with FROM");
        else
            statement->verb->run(&runner, statement);
        good = !editor->failed;
    }
    good = good && write_world(&runner, out);
    wh_diag_summarize(scene->diag);
    free_runner(&runner);
    wh_parsed_script_free(&parsed);
    return good;
}

bool wh_run_motion_script(const wh_motion_script *script, wh_buffer *world, wh_script_error *error)
{
    listener heard = {script->options ? *script->options : whirl_default_options(),
                      script->path ? script->path : "<script>", error};
    whirl_options options = heard.host;
    options.log = hear;
    options.user = &heard;
    options.fetch = NULL;
    options.progress = NULL;
    options.background_loading = false;
    *error = (wh_script_error){.cause = {"out of memory"}};
    whirl_world *host = whirl_world_create(&options);
    wh_source *source = wh_source_create(heard.name, heard.name);
    if (source)
        wh_buffer_add_text(&source->text, script->text);
    if (host)
        wh_import_enable(host);
    bool good = host && source && !source->text.failed && run_source(script, host, source, world);
    whirl_world_destroy(host);
    wh_source_release(source);
    return good;
}

bool wh_save_motion_script(const wh_motion_script *script, wh_script_error *error)
{
    wh_buffer world = {0};
    bool saved = wh_run_motion_script(script, &world, error) &&
                 (script->exporting.format ||
                  wh_write_file(script->write.path, world.chars, world.length, &error->cause));
    wh_buffer_free(&world);
    return saved;
}
