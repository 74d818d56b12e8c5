/* ingest.c - splits a world into its scene, models and motions. */
#include "motion/library/ingest.h"

#include <stdio.h>

#include "import/import.h"
#include "io/url.h"
#include "motion/library/similarity.h"
#include "motion/script.h"
#include "platform/file.h"
#include "runtime/roles/group.h"
#include "scenario/clock.h"
#include "scenario/paths.h"
#include "scene/legal_name.h"

typedef struct {
    wh_ingest *ingest;
    whirl_world *world;
    wh_scene *scene;
    const wh_scope *scope;
    wh_write_options writing;
    wh_skeleton_list models;
    wh_clip_list motions;
    size_t unnamed[WH_ENTRY_KINDS], counts[WH_ENTRY_KINDS];
} splitter;

static void free_file(wh_packed_file *file)
{
    free(file->path);
    wh_buffer_free(&file->gzip);
}

void wh_ingest_free(wh_ingest *ingest)
{
    for (size_t i = 0; i < ingest->items.count; i++) {
        wh_entry_free(&ingest->items.items[i].entry);
        wh_names_free(&ingest->items.items[i].joints);
        wh_names_free(&ingest->items.items[i].parts);
        free(ingest->items.items[i].alias);
        wh_buffer_free(&ingest->items.items[i].poses);
        free_file(&ingest->items.items[i].world);
    }
    for (size_t i = 0; i < ingest->files.count; i++)
        free_file(&ingest->files.items[i]);
    WH_LIST_FREE(ingest->items);
    WH_LIST_FREE(ingest->files);
}

/* The file's name without its endings: "walk" for walk.wrl.gz. */
static wh_slice file_title(const splitter *self)
{
    const char *name = wh_path_name(self->scope->source->url);
    wh_slice title = wh_path_stem(name);
    const char *dot = memrchr(title.chars, '.', title.length);
    if (dot && wh_slice_ends_like(wh_slice_of(name), ".gz"))
        title.length = (size_t)(dot - title.chars);
    return title.length ? title : wh_slice_of("world");
}

/* A name as the stored world spells it; NULL if memory ran out. */
static char *stored_name(const splitter *self, const char *name)
{
    wh_buffer legal = {0};
    if (!*name)
        return strdup("");
    wh_append_legal_name(&legal, name, self->writing.format == WH_FORMAT_X3DV);
    if (legal.failed)
        wh_buffer_free(&legal);
    return legal.chars;
}

static bool is_placeholder_word(const char *stem)
{
    static const char *const words[] = {"mixamo", "com",       "take",   "armature", "layer",
                                        "base",   "animation", "anim",   "stack",    "action",
                                        "clip",   "default",   "unreal", "motion",   "untitled"};
    for (size_t i = 0; i < WH_COUNT(words); i++) {
        wh_phrase word;
        wh_phrase_of(wh_slice_of(words[i]), &word);
        if (strcmp(stem, word.stems[0]) == 0)
            return true;
    }
    return false;
}

/* Whether it is a name that exporters give to any motion, such as "mixamo.com" or "Take 001". */
static bool is_placeholder(const char *name)
{
    wh_phrase phrase;
    wh_phrase_of(wh_slice_of(name), &phrase);
    size_t words = 0;
    for (size_t i = 0; i < phrase.count; i++) {
        if (!phrase.stems[i][strspn(phrase.stems[i], "0123456789")])
            continue;
        if (!is_placeholder_word(phrase.stems[i]))
            return false;
        words++;
    }
    return words > 0;
}

/* What has no name, or only a placeholder, is called after its file, and so is the one model of an
 * imported file, whose name the importer chose. NULL if memory ran out. */
static wh_ingested_item *add_item(splitter *self, wh_entry_kind kind, const char *node)
{
    wh_ingested_item item = {.entry = {.kind = kind,
                                       .speed = NAN,
                                       .start = NAN,
                                       .end = NAN,
                                       .duration = NAN,
                                       .leg = NAN,
                                       .measured = WH_NO_MEASUREMENTS}};
    if (!WH_PUSH(self->ingest->items, item))
        return NULL;
    wh_ingested_item *added = &self->ingest->items.items[self->ingest->items.count - 1];
    wh_buffer name = {0}, path = {0};
    if (kind == WH_ENTRY_MOTION && is_placeholder(node) && !(added->alias = strdup(node)))
        return NULL;
    bool named =
        *node && !added->alias &&
        !(kind == WH_ENTRY_MODEL && self->models.count == 1 && self->scope->source->imported);
    wh_slice title = named ? wh_slice_of(node) : file_title(self);
    wh_buffer_add(&name, title.chars, title.length);
    if (!named && self->unnamed[kind]++ > 0)
        wh_buffer_printf(&name, "_%zu", self->unnamed[kind]);
    wh_buffer_printf(&path, "whirl-%s-%zu.%s", wh_entry_kind_names[kind], ++self->counts[kind],
                     self->writing.format == WH_FORMAT_X3DV ? "x3dv" : "wrl");
    added->entry.name = name.chars;
    added->entry.node = stored_name(self, node);
    added->world.path = path.chars;
    return name.failed || path.failed || !added->entry.node ? NULL : added;
}

static bool write_item(splitter *self, wh_ingested_item *item, const wh_skeleton *model,
                       const wh_clip *motion)
{
    /* Its own dialect loses nothing but the spelling of some names, which is worth no warning. */
    wh_diag quiet = {0}, *diag = self->scene->diag;
    wh_buffer text = {0};
    self->scene->diag = &quiet;
    bool written = wh_write_alone(self->scene, self->scope, model, motion, &self->writing, &text) &&
                   wh_pack(&item->world, wh_buffer_slice(&text));
    self->scene->diag = diag;
    if (quiet.error[0])
        wh_report(diag, quiet.status, quiet.error);
    wh_diag_free(&quiet);
    wh_buffer_free(&text);
    return written;
}

static bool is_hanim_joint(const wh_bone *part)
{
    return wh_slice_ends_like(wh_slice_of(part->node->type->name), "Joint");
}

/* In a model without H-Anim's Joints, whatever can turn is one. */
static bool is_joint(const wh_bone *part, bool among_hanim_joints)
{
    return among_hanim_joints ? is_hanim_joint(part)
                              : wh_find_event_in(part->node->type, wh_slice_of("rotation")) >= 0;
}

static bool add_model(splitter *self, const wh_skeleton *model)
{
    wh_ingested_item *item = add_item(self, WH_ENTRY_MODEL, model->bones[0].name);
    if (!item || !wh_measure_leg(model, &item->entry.leg))
        return false;
    item->is_human = !isnan(item->entry.leg);
    item->node = wh_handle_of(self->scene, model->bones[0].node);
    bool hanim = false;
    for (int i = 0; i < model->count; i++)
        hanim |= is_hanim_joint(&model->bones[i]);
    for (int i = 1; i < model->count; i++) {
        const wh_bone *part = &model->bones[i];
        item->is_human |= part->joint && strcmp(part->joint, "l_knee") == 0;
        wh_names *names = is_joint(part, hanim) ? &item->joints : &item->parts;
        char *name = *part->name ? stored_name(self, part->name) : NULL;
        if (*part->name && !(name && WH_PUSH(*names, name))) {
            free(name);
            return false;
        }
    }
    return write_item(self, item, model, NULL);
}

/* A Transform that is in no scope, and holds the roots that are more than a setting or a clock. */
static bool add_whole(splitter *self)
{
    const uint32_t shown = WH_ROLE_GROUP | WH_ROLE_SHAPE;
    wh_editor editor = {.scene = self->scene, .at.source = self->scope->source};
    wh_node *holder = wh_editor_make(&editor, "Transform");
    if (!holder || !wh_string_set(&holder->name, wh_slice_of("WholeModel")))
        return false;
    for (size_t i = 0; i < self->scope->roots.count; i++) {
        wh_node *root = self->scope->roots.nodes[i];
        if (root && wh_roles_of(root) & shown)
            wh_editor_add(&editor, holder, root);
    }
    wh_skeleton model = {0};
    bool added =
        !editor.failed && wh_model_of_node(self->scope, holder, &model) && add_model(self, &model);
    wh_skeleton_free(&model);
    if (!added)
        return false;
    wh_ingested_item *item = &self->ingest->items.items[self->ingest->items.count - 1];
    item->is_whole = true;
    free(item->entry.name);
    item->entry.name = strdup(self->ingest->items.items[0].entry.name);
    return item->entry.name != NULL;
}

/* What shows nothing is no model, but its movement can be measured all the same. */
static bool measure_motion(const splitter *self, const wh_clip *motion, wh_movement *movement)
{
    const wh_skeleton *model = wh_model_moved_by(&self->models, motion);
    wh_skeleton bare = {0};
    bool measured =
        (model || wh_model_of_node(self->scope, motion->tracks.items[0].target, &bare)) &&
        wh_measure_movement(self->scene, model ? model : &bare, motion, movement);
    wh_skeleton_free(&bare);
    return measured;
}

static bool add_motion(splitter *self, const wh_clip *motion)
{
    wh_ingested_item *item = add_item(self, WH_ENTRY_MOTION, motion->name);
    wh_movement movement;
    if (!item || !measure_motion(self, motion, &movement))
        return false;
    const wh_skeleton *model = wh_model_moved_by(&self->models, motion);
    wh_entry *entry = &item->entry;
    entry->has_signature = true;
    entry->signature = movement.signature;
    entry->speed = movement.speed;
    entry->leg = movement.leg;
    entry->in_place = movement.in_place;
    entry->start = 0;
    entry->end = entry->duration = fmax(0, motion->duration);
    entry->model = model ? model - self->models.items + 1 : 0;
    if (movement.poses.count > 0) {
        wh_slice poses = wh_pose_sequence_bytes(&movement.poses);
        wh_buffer_add(&item->poses, poses.chars, poses.length);
        self->ingest->items.items[entry->model].is_human |= model != NULL;
    }
    return !item->poses.failed && write_item(self, item, model, motion);
}

static bool split(splitter *self, bool whole)
{
    wh_ingested_item *scene = add_item(self, WH_ENTRY_SCENE, "");
    if (!scene || !(scene->entry.source = strdup(self->scope->source->url)))
        return false;
    for (size_t i = 0; i < self->models.count; i++) {
        if (!add_model(self, &self->models.items[i]))
            return false;
        whole &= !self->ingest->items.items[i + 1].is_human;
    }
    if (whole && self->models.count > 1 && !add_whole(self))
        return false;
    for (size_t i = 0; i < self->motions.count; i++) {
        if (!add_motion(self, &self->motions.items[i]))
            return false;
    }
    return true;
}

/* Frame 0 brings the Inlines and textures. Its timers are stopped, so the models are at rest. */
static bool measure_at_rest(splitter *self)
{
    for (size_t i = 0; i < self->motions.count; i++)
        wh_set_named_bool(self->motions.items[i].timer, "enabled", false);
    if (whirl_world_step(self->world, WH_SCENARIO_START) != WHIRL_OK)
        return false;
    for (size_t i = 0; i < self->ingest->items.count; i++) {
        wh_ingested_item *item = &self->ingest->items.items[i];
        const wh_node *node = item->node ? wh_node_of(self->scene, item->node) : NULL;
        if (i == 0 || item->is_whole || node)
            item->entry.measured = wh_measure_shown(self->world, item->is_whole ? NULL : node);
        else if (item->entry.model)
            item->entry.measured = self->ingest->items.items[item->entry.model].entry.measured;
    }
    return true;
}

/* With its folder made absolute, all the files that it names have paths that can be compared. */
static bool load(splitter *self, const char *path)
{
    wh_slice folder = wh_path_folder(wh_slice_of(path));
    char *real = wh_url_is_remote(path) ? NULL : wh_real_folder_of(path);
    wh_buffer whole = {0};
    if (real)
        wh_buffer_printf(&whole, "%s%s", real, path + folder.length);
    bool loaded = !whole.failed && wh_load_any(self->world, real ? whole.chars : path) == WHIRL_OK;
    free(real);
    wh_buffer_free(&whole);
    if (!loaded)
        return false;
    self->scene = wh_world_scene(self->world->core);
    self->scope = wh_world_scope(self->world->core);
    self->writing.format = self->scope->source->x3d_version ? WH_FORMAT_X3DV : WH_FORMAT_VRML97;
    return wh_find_models(self->scope, &self->models) && wh_find_clips(self->scope, &self->motions);
}

static bool explain(const splitter *self, wh_reason *reason)
{
    const char *error = self->world ? whirl_world_error(self->world) : "";
    return wh_fail(reason, "%s", *error ? error : "out of memory");
}

static void finish(splitter *self)
{
    wh_models_free(&self->models);
    wh_clips_free(&self->motions);
    whirl_world_destroy(self->world);
}

bool wh_ingest_file(wh_ingest *ingest, const char *path, const whirl_options *options, bool whole,
                    wh_reason *reason)
{
    *ingest = (wh_ingest){0};
    splitter self = {.ingest = ingest, .world = whirl_world_create(options)};
    bool done = self.world && load(&self, path) && split(&self, whole) && measure_at_rest(&self);
    done = done ? wh_pack_files(ingest, self.world, reason) : explain(&self, reason);
    finish(&self);
    return done;
}

bool wh_file_movement(const char *path, const whirl_options *options, wh_movement *movement,
                      wh_reason *reason)
{
    splitter self = {.world = whirl_world_create(options)};
    bool done = (self.world && load(&self, path)) || explain(&self, reason);
    if (done && self.motions.count == 0)
        done = wh_fail(reason, "%s has no motion", path);
    else if (done)
        done = measure_motion(&self, &self.motions.items[0], movement) || explain(&self, reason);
    finish(&self);
    return done;
}

bool wh_file_leg(const char *path, const whirl_options *options, double *leg, wh_reason *reason)
{
    splitter self = {.world = whirl_world_create(options)};
    bool done = self.world && load(&self, path);
    *leg = NAN;
    for (size_t i = 0; done && isnan(*leg) && i < self.models.count; i++)
        done = wh_measure_leg(&self.models.items[i], leg);
    done = done || explain(&self, reason);
    finish(&self);
    return done;
}
