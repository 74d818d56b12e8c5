/* names.c - finds what a name in a script stands for. A closer match wins, and then the script's
 * own names, the world's, and those of the files from the latest back. */
#include "animation/joint_names.h"
#include "motion/edit/retarget_clip.h"
#include "motion/script/runner.h"
#include "scenario/paths.h"
#include "scene/fields.h"
#include "scene/proto.h"

enum { UNLIKE, SAME_VERB, SAME_LETTERS, SAME };

/* The first word of a name without its ending: Walk_Time, walking and WalkClock give "walk". */
static wh_slice verb_in(const char *name)
{
    wh_slice verb = {name, *name ? 1 : 0};
    bool shouts = *name && name[1] >= 'A' && name[1] <= 'Z';
    while ((name[verb.length] >= 'a' && name[verb.length] <= 'z') ||
           (shouts && name[verb.length] >= 'A' && name[verb.length] <= 'Z'))
        verb.length++;
    if (verb.length > 5 && wh_slice_ends_like(verb, "ing"))
        verb.length -= 3;
    if (verb.length > 3 &&
        (wh_slice_ends_like(verb, "e") || name[verb.length - 1] == name[verb.length - 2]))
        verb.length--;
    return verb;
}

static int similarity(const char *wanted, const char *name, bool of_motion)
{
    if (wh_slice_like(wh_slice_of(wanted), name))
        return strcmp(wanted, name) == 0 ? SAME : SAME_LETTERS;
    wh_slice a = verb_in(wanted), b = verb_in(name);
    bool same = of_motion && a.length == b.length && a.length > 2 &&
                strlen(wanted) <= a.length + 4 &&
                !strpbrk(wanted + 1, "_-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    for (size_t i = 0; same && i < a.length; i++)
        same = wh_lower(a.chars[i]) == wh_lower(b.chars[i]);
    return same ? SAME_VERB : UNLIKE;
}

typedef struct {
    const char *wanted;
    bool of_motion;
    void *best;
    int similarity;
    wh_suggestion near;
} search;

static search search_for(const char *name, bool of_motion)
{
    return (search){.wanted = name, .of_motion = of_motion, .near.wanted = wh_slice_of(name)};
}

static void consider(search *self, const char *name, void *candidate)
{
    int like = candidate && *name ? similarity(self->wanted, name, self->of_motion) : UNLIKE;
    if (candidate && *name)
        wh_suggest(&self->near, name);
    if (like > self->similarity) {
        self->similarity = like;
        self->best = candidate;
    }
}

static void search_scope(search *self, const wh_scope *scope)
{
    for (size_t i = 0; i < scope->names.entries.count; i++)
        consider(self, wh_map_key(&scope->names, i), scope->names.entries.items[i].value);
}

static search search_nodes(wh_runner *runner, const char *name)
{
    search self = search_for(name, false);
    for (size_t i = runner->names.count; i-- > 0;)
        consider(&self, runner->names.items[i].name, runner->names.items[i].node);
    if (!self.best)
        search_scope(&self, runner->work.editor.scope);
    for (size_t i = runner->work.files.count; !self.best && i-- > 0;)
        search_scope(&self, runner->work.files.items[i]);
    return self;
}

static search search_motions(wh_runner *runner, const char *name)
{
    search self = search_for(name, true);
    const wh_editor *editor = &runner->work.editor;
    for (size_t i = runner->names.count; i-- > 0;)
        consider(&self, runner->names.items[i].name, runner->names.items[i].motion);
    for (int in_world = 1; in_world >= 0 && self.similarity < SAME_LETTERS; in_world--) {
        for (size_t i = runner->work.motions.count; i-- > 0;) {
            wh_motion *motion = runner->work.motions.items[i];
            const char *own = wh_chars(motion->name);
            if ((wh_map_get(&editor->scope->names, wh_slice_of(own)) == motion->written) !=
                in_world)
                continue;
            consider(&self, own, motion);
            if (motion->timer != motion->written)
                consider(&self, wh_chars(motion->timer->name), motion);
        }
    }
    return self;
}

void wh_runner_bind(wh_runner *runner, wh_script_name name)
{
    if (name.node || name.motion)
        wh_editor_need(&runner->work.editor, WH_PUSH(runner->names, name));
}

wh_node *wh_known_node(wh_runner *runner, const char *name)
{
    return search_nodes(runner, name).best;
}

wh_motion *wh_known_motion(wh_runner *runner, const char *name)
{
    wh_motion *motion = search_motions(runner, name).best;
    for (size_t i = 0; i < runner->names.count; i++)
        if (runner->names.items[i].motion == motion)
            runner->names.items[i].awaits_use = false;
    return motion;
}

static bool is_model(const wh_node *node)
{
    return wh_roles_of(node) & (WH_ROLE_GROUP | WH_ROLE_SHAPE);
}

bool wh_names_motion(wh_runner *runner, const char *name)
{
    search found_motion = search_motions(runner, name), node = search_nodes(runner, name);
    const wh_node *found = node.best;
    return found_motion.best &&
           (!found || (found_motion.similarity >= node.similarity && !is_model(found)));
}

/* The model that a file is about: its one humanoid, or its one model; else NULL. */
static wh_node *sole_model(wh_runner *runner, const wh_scope *scope)
{
    wh_skeleton_list models = {0};
    wh_editor_need(&runner->work.editor, wh_find_models(scope, &models));
    wh_node *found = models.count == 1 ? models.items[0].bones[0].node : NULL;
    size_t humanoids = 0;
    for (size_t i = 0; i < models.count; i++)
        if (wh_slice_ends_like(wh_slice_of(models.items[i].bones[0].node->type->name), "Humanoid"))
            found = humanoids++ == 0 ? models.items[i].bones[0].node : NULL;
    wh_models_free(&models);
    return found;
}

/* Names in imported files are a program's, so any name will do for the only one. */
static bool may_stand_for(const wh_scope *scope, const char *name)
{
    return scope->source->imported ||
           wh_slice_starts_like(wh_path_stem(wh_path_name(scope->source->url)), name);
}

/* Considers the motions of a file, or of a model; returns the only one, or else NULL. What the
 * script has made of them, or given to the model, counts only if it came with none. */
static wh_motion *search_within(wh_runner *runner, search *self, const wh_scope *file,
                                wh_node *model)
{
    wh_editor *editor = &runner->work.editor;
    wh_motion *only[2] = {NULL, NULL};
    size_t counts[2] = {0, 0};
    wh_mf nodes = file ? file->roots : wh_elements_of(WHIRL_SFNODE, &model);
    for (size_t i = 0; i < runner->work.motions.count; i++) {
        wh_motion *motion = runner->work.motions.items[i];
        if (wh_motion_count_within(editor, motion, nodes, true) > 0) {
            consider(self, wh_chars(motion->name), motion);
            bool own = file ? motion->file == file : motion->file && motion->origin == model;
            only[own] = counts[own]++ == 0 ? motion : NULL;
        }
    }
    return only[counts[true] > 0];
}

static void *from_library(wh_runner *runner, bool of_motion, const wh_script_word *name,
                          const wh_clause *where)
{
    const char *node;
    wh_reason reason;
    wh_scope *scope = wh_runner_ask_library(runner, of_motion, name->text,
                                            where ? &where->words : NULL, &node, &reason);
    search hit = search_for(node, of_motion);
    void *only = NULL;
    if (scope && of_motion) {
        only = search_within(runner, &hit, scope, NULL);
    } else if (scope) {
        search_scope(&hit, scope);
        only = scope->roots.count ? scope->roots.nodes[0] : NULL;
    }
    if (hit.best || only)
        return hit.best ? hit.best : only;
    search known = (of_motion ? search_motions : search_nodes)(runner, name->text);
    const char *kind = of_motion ? "motion" : "model";
    if (where && known.best)
        wh_warning(runner->work.editor.scene->diag, where->at,
                   "%s; the %s %s that is at hand is taken", reason.text, kind, name->text);
    else if (where)
        wh_editor_fail(wh_editor_at(runner, where->at), "no %s is found for %s: %s", kind,
                       name->text, reason.text);
    else
        wh_editor_fail(wh_editor_at(runner, name->at), "there is no %s called %s%s%s", kind,
                       name->text, runner->script->library ? ", here or in the library" : "",
                       wh_did_you_mean(known.near.best).text);
    return where ? known.best : NULL;
}

wh_node *wh_need_model(wh_runner *runner, const wh_script_word *name)
{
    wh_node *node = runner->work.editor.failed ? NULL : wh_known_node(runner, name->text);
    if (!node && !runner->work.editor.failed && (node = from_library(runner, false, name, NULL))) {
        wh_editor_name(&runner->work.editor, node, "%s", name->text);
        wh_runner_bind(runner, (wh_script_name){.name = name->text, .node = node});
    }
    if (node &&
        !(wh_roles_of(node) & WH_ROLE_CHILD && !(node->type->roles & WH_ROLE_TIME_DEPENDENT)))
        wh_editor_fail(wh_editor_at(runner, name->at), "%s is a %s, not a model", name->text,
                       node->type->name);
    return runner->work.editor.failed ? NULL : node;
}

wh_motion *wh_need_motion(wh_runner *runner, const wh_script_word *name)
{
    wh_motion *motion = runner->work.editor.failed ? NULL : wh_known_motion(runner, name->text);
    const wh_node *other =
        motion ? NULL : wh_map_get(&runner->work.editor.scope->names, wh_slice_of(name->text));
    if (other)
        wh_editor_fail(wh_editor_at(runner, name->at), "%s is a %s, not a motion", name->text,
                       other->type->name);
    if (!motion && !runner->work.editor.failed &&
        (motion = from_library(runner, true, name, NULL))) {
        motion = wh_motion_copy(&runner->work, motion, name->text);
        wh_runner_bind(runner, (wh_script_name){.name = name->text, .motion = motion});
    }
    return motion;
}

wh_node *wh_need_part(wh_runner *runner, wh_node *model, const wh_script_word *name)
{
    wh_skeleton whole;
    search self = search_for(name->text, false);
    if (!wh_labelled_model(&runner->work, model, &whole))
        return NULL;
    for (int i = 0; i < whole.count; i++) {
        const wh_bone *part = &whole.bones[i];
        const wh_string *field = wh_named_value(part->node, "name", WHIRL_SFSTRING);
        size_t prefix = strlen(whole.bones[0].name);
        consider(&self, part->name, part->node);
        consider(&self, field ? wh_chars(*field) : "", part->node);
        if (strncmp(part->name, whole.bones[0].name, prefix) == 0 && part->name[prefix] == '_')
            consider(&self, part->name + prefix + 1, part->node);
    }
    const char *joint = self.best ? NULL : wh_canonical_joint(name->text);
    int part = joint ? wh_bone_of_joint(&whole, joint) : -1;
    wh_node *found = part >= 0 ? whole.bones[part].node : self.best;
    if (!found)
        wh_editor_fail(wh_editor_at(runner, name->at), "%s has no part called %s%s",
                       wh_node_label(model), name->text, wh_did_you_mean(self.near.best).text);
    wh_skeleton_free(&whole);
    return found;
}

/* All of a file, as one model. */
static wh_node *whole_file(wh_runner *runner, wh_scope *scope)
{
    if (scope->roots.count == 1)
        return scope->roots.nodes[0];
    wh_node *group = wh_editor_make(&runner->work.editor, "Transform");
    wh_set_named(group, "children", WHIRL_MFNODE, &scope->roots);
    if (group && scope != runner->work.editor.scope)
        wh_editor_need(&runner->work.editor, wh_mf_resize(WHIRL_MFNODE, &scope->roots, 0) &&
                                                 wh_mf_push(WHIRL_MFNODE, &scope->roots, &group));
    return group;
}

static wh_node *model_in_file(wh_runner *runner, const wh_script_word *name,
                              const wh_script_word *file)
{
    const wh_scope *scope = wh_runner_read(runner, file);
    search self = search_for(name->text, false);
    if (!scope)
        return NULL;
    search_scope(&self, scope);
    wh_node *found = self.best;
    if ((!found || !is_model(found)) && may_stand_for(scope, name->text) &&
        sole_model(runner, scope))
        found = sole_model(runner, scope);
    if (!found)
        wh_editor_fail(wh_editor_at(runner, name->at), "%s has no model called %s%s", file->text,
                       name->text, wh_did_you_mean(self.near.best).text);
    else if (!(wh_roles_of(found) & WH_ROLE_CHILD))
        wh_editor_fail(wh_editor_at(runner, name->at), "%s is a %s, not a model", name->text,
                       found->type->name);
    return runner->work.editor.failed ? NULL : found;
}

wh_node *wh_subject_model(wh_runner *runner, const wh_script_statement *statement)
{
    const wh_clause *from = &statement->clauses[WH_CLAUSE_FROM];
    const wh_clause *where = &statement->clauses[WH_CLAUSE_WHERE];
    const wh_script_word *name = &statement->subject;
    if (where->given)
        return from_library(runner, false, name, where);
    if (from->given && wh_runner_is_file(runner, &from->word))
        return model_in_file(runner, name, &from->word);
    if (from->given)
        return wh_need_part(runner, wh_need_model(runner, &from->word), name);
    if (!wh_runner_is_file(runner, name))
        return wh_need_model(runner, name);
    wh_scope *scope = wh_runner_read(runner, name);
    return scope ? whole_file(runner, scope) : NULL;
}

wh_motion *wh_subject_motion(wh_runner *runner, const wh_script_statement *statement)
{
    const wh_clause *from = &statement->clauses[WH_CLAUSE_FROM];
    const wh_clause *where = &statement->clauses[WH_CLAUSE_WHERE];
    const wh_script_word *name = &statement->subject, *owner = from->given ? &from->word : name;
    if (where->given)
        return from_library(runner, true, name, where);
    bool is_file = wh_runner_is_file(runner, owner);
    if (!from->given && !is_file)
        return wh_need_motion(runner, name);
    const wh_scope *file = is_file ? wh_runner_read(runner, owner) : NULL;
    wh_node *model = is_file ? NULL : wh_need_model(runner, owner);
    if (!file && !model)
        return NULL;
    search self = search_for(name->text, true);
    wh_motion *only = search_within(runner, &self, file, model);
    bool any_name =
        !from->given || (file ? may_stand_for(file, name->text) : model->source->imported != NULL);
    if (self.best || (only && any_name))
        return self.best ? self.best : only;
    if (from->given)
        wh_editor_fail(wh_editor_at(runner, name->at), "%s has no motion called %s%s", owner->text,
                       name->text, wh_did_you_mean(only ? only->name.chars : self.near.best).text);
    else
        wh_editor_fail(
            wh_editor_at(runner, name->at),
            "%s does not hold just one motion; name the one, and give the file with FROM",
            name->text);
    return NULL;
}
