/* retarget_clip.c - see retarget_clip.h. */
#include "motion/edit/retarget_clip.h"

#include "motion/edit/pairing_report.h"
#include "motion/rig/retarget.h"
#include "scene/fields.h"

/* Two models and how they correspond. */
typedef struct {
    wh_skeleton from, to;
    wh_bone_pair *pairs;
    wh_pose_samples samples; /* of `from` */
    wh_humanoid source, target;
} model_pair;

static void retarget_skeleton(wh_editor *editor, wh_motion *motion, const model_pair *self)
{
    wh_pose_samples made = {0};
    /* Turns are measured from a pose that stands. */
    for (int i = 0;
         wh_is_humanoid(&self->source) && !self->source.rest_stands && i < self->from.count; i++)
        self->from.bones[i].rest = self->source.reference[i];
    if (wh_editor_need(editor,
                       wh_retarget(&self->from, &self->samples, &self->to, self->pairs, &made)))
        wh_bake_new(editor, motion, &self->to, &made);
    wh_pose_samples_free(&made);
}

/* Copies a track to another node, measured from that one's rest instead of its own. */
static void copy_track(wh_editor *editor, wh_motion *motion, wh_track source, wh_node *target)
{
    const wh_field *row = &source.target->type->fields[source.field];
    wh_track track = {NULL, target, wh_named_event_in(target, row->name, row->type),
                      wh_curve_like(&source.curve)};
    if (track.field < 0)
        return;
    wh_trs from = wh_trs_of(source.target), to = wh_trs_of(target);
    wh_driven_field role = wh_driven_field_of(&source);
    wh_editor_need(editor, wh_curve_append(&track.curve, &source.curve, 0));
    for (size_t i = 0; i < track.curve.times.count; i++) {
        float *value = wh_curve_value(&track.curve, i);
        if (role == WH_DRIVES_TRANSLATION)
            wh_vec3_store(wh_add(wh_vec3_of(value), wh_sub(to.translation, from.translation)),
                          value);
        else if (role == WH_DRIVES_SCALE && from.scale.x * from.scale.y * from.scale.z != 0)
            wh_vec3_store((wh_vec3){value[0] * to.scale.x / from.scale.x,
                                    value[1] * to.scale.y / from.scale.y,
                                    value[2] * to.scale.z / from.scale.z},
                          value);
        else if (role == WH_DRIVES_ROTATION && wh_quat_distance(from.rotation, to.rotation) > 1e-6)
            wh_quat_store(wh_quat_mul(wh_quat_mul(to.rotation, wh_quat_inverse(from.rotation)),
                                      wh_quat_of(value)),
                          value);
    }
    wh_motion_put(editor, motion, track, true);
}

/* The one that is as many of its type into the second model as `node` is into the first. */
static wh_node *counterpart(wh_editor *editor, const model_pair *self, const wh_node *node)
{
    wh_node_list from = {0}, to = {0};
    wh_node *found = NULL;
    wh_editor_need(
        editor, wh_list_written(wh_elements_of(WHIRL_SFNODE, &self->from.bones[0].node), &from) &&
                    wh_list_written(wh_elements_of(WHIRL_SFNODE, &self->to.bones[0].node), &to));
    for (size_t i = 0, j = 0; i < from.count && !found; i++) {
        if (from.items[i]->type != node->type)
            continue;
        while (j < to.count && to.items[j]->type != node->type)
            j++;
        if (j < to.count && from.items[i] == node)
            found = to.items[j];
        j++;
    }
    WH_LIST_FREE(from);
    WH_LIST_FREE(to);
    return found;
}

/* For what has no limbs. The outermost part that moves stands for the whole model. */
static bool retarget_parts(wh_editor *editor, wh_motion *motion, const model_pair *self,
                           bool paired)
{
    size_t count = motion->tracks.count;
    int top = self->from.count;
    for (size_t i = 0; i < count; i++) {
        int part = wh_bone_of_node(&self->from, motion->tracks.items[i].base.target);
        top = part >= 0 && part < top ? part : top;
    }
    for (size_t i = 0; !editor->failed && i < count; i++) {
        wh_track track = motion->tracks.items[i].base;
        int part = wh_bone_of_node(&self->from, track.target);
        for (int bone = 0; part >= 0 && bone < self->to.count; bone++)
            if (self->pairs[bone].source == part)
                copy_track(editor, motion, track, self->to.bones[bone].node);
        wh_node *other = NULL;
        if (part == top && (!paired || top == 0) && self->pairs[0].source < 0)
            other = self->to.bones[0].node;
        else if (!paired && !motion->tracks.items[i].relay && track.curve.width <= 4)
            other = counterpart(editor, self, track.target);
        if (other && (part == top || other != self->to.bones[0].node))
            copy_track(editor, motion, track, other);
    }
    return motion->tracks.count > count;
}

/* Names that are only half understood would otherwise leave limbs still, with no word of why. */
static void warn_of_lost_limbs(wh_editor *editor, const wh_motion *motion, const model_pair *self)
{
    for (int i = 0; i < self->from.count; i++) {
        const char *joint = self->from.bones[i].joint;
        wh_node *node = self->from.bones[i].node;
        bool lost =
            (wh_joint_is(joint, "hip") || wh_joint_is(joint, "shoulder")) &&
            wh_motion_track_of(motion, node, wh_named_event_in(node, "rotation", WHIRL_SFROTATION));
        for (int bone = 0; lost && bone < self->to.count; bone++)
            lost = self->pairs[bone].source != i;
        if (lost)
            wh_warning(editor->scene->diag, editor->at,
                       "nothing in %s is known to be %s; MAP can say what is",
                       wh_node_label(self->to.bones[0].node), joint);
    }
}

bool wh_labelled_model(wh_workspace *work, wh_node *node, wh_skeleton *model)
{
    wh_humanoid body = {0};
    bool made = wh_posable_model(work, node, model);
    if (made && wh_editor_need(&work->editor, wh_recognise_humanoid(model, NULL, &body)))
        wh_label_joints(&body, model);
    wh_humanoid_free(&body);
    return made;
}

/* A model whose rest pose tells too little may have a motion of its own that tells more. */
static bool recognise_target(wh_workspace *work, model_pair *self)
{
    wh_editor *editor = &work->editor;
    wh_humanoid *body = &self->target;
    if (!wh_editor_need(editor, wh_recognise_humanoid(&self->to, NULL, body)))
        return false;
    bool known = wh_is_humanoid(body) && body->rest_stands && !body->sides_guessed;
    for (size_t i = 0; !known && wh_is_humanoid(&self->source) && i < work->motions.count; i++) {
        const wh_motion *own = work->motions.items[i];
        if (own->origin != self->to.bones[0].node || own->tracks.count == 0)
            continue;
        wh_pose_samples samples = {0};
        wh_humanoid_free(body);
        wh_motion_humanoid(editor, own, &self->to, &samples, body);
        wh_pose_samples_free(&samples);
        break;
    }
    return !editor->failed;
}

/* Whether MAP, if there is one, leaves two humanoids their trunks and limbs as they are. */
static bool are_alike(const model_pair *self)
{
    if (!wh_is_humanoid(&self->source) || !wh_is_humanoid(&self->target))
        return false;
    for (int i = 0; i < self->to.count; i++) {
        int source = self->pairs[i].source;
        const char *own = self->target.roles[i],
                   *other = source >= 0 ? self->source.roles[source] : NULL;
        if (source >= 0 && wh_shapes_body((wh_rig){&self->to, &self->target}, i) &&
            !(own && other && strcmp(own, other) == 0))
            return false;
    }
    return true;
}

static void retarget_humanoid(wh_editor *editor, wh_motion *motion, const model_pair *self)
{
    wh_rig from = {&self->from, &self->source}, to = {&self->to, &self->target};
    wh_pose_samples made = {0};
    if (wh_editor_need(editor,
                       wh_pair_humanoids(from, to, self->pairs) &&
                           wh_retarget_humanoid(from, &self->samples, to, self->pairs, &made))) {
        wh_warn_of_unpaired(editor, from, &self->samples, to, self->pairs);
        wh_bake_new(editor, motion, &self->to, &made);
    }
    wh_pose_samples_free(&made);
}

static void warn_of_names_alone(wh_editor *editor, const model_pair *self)
{
    bool source = wh_is_humanoid(&self->source);
    if (source != wh_is_humanoid(&self->target))
        wh_warning(editor->scene->diag, editor->at,
                   "%s is taken for no humanoid, as %s; so joints are paired by their names alone",
                   wh_node_label((source ? &self->to : &self->from)->bones[0].node),
                   source ? self->target.doubt : self->source.doubt);
}

static void explain_refusal(wh_reason *refusal, const model_pair *self)
{
    bool source = wh_is_humanoid(&self->source);
    *refusal = (wh_reason){""};
    if (source != wh_is_humanoid(&self->target))
        wh_fail(refusal,
                ", as in MAP l_hip = ..., r_hip = ... (%s is taken for no humanoid, as %s)",
                wh_node_label((source ? &self->to : &self->from)->bones[0].node),
                source ? self->target.doubt : self->source.doubt);
}

static bool retarget_between(wh_editor *editor, wh_motion *motion, model_pair *self,
                             const wh_node_pairs *map)
{
    for (int i = 0; i < self->to.count; i++)
        self->pairs[i].source = -1;
    for (size_t i = 0; i < map->count; i++)
        self->pairs[wh_bone_of_node(&self->to, map->items[i].to)] =
            (wh_bone_pair){wh_bone_of_node(&self->from, map->items[i].from), true, (int)i};
    if (are_alike(self)) {
        retarget_humanoid(editor, motion, self);
        return true;
    }
    wh_label_joints(&self->source, &self->from);
    wh_label_joints(&self->target, &self->to);
    bool paired = wh_pair_bones(&self->from, &self->to, self->pairs) > 0;
    int joints = 0, limbs = 0;
    for (int i = 0; i < self->to.count; i++) {
        int source = self->pairs[i].source;
        const char *joint = source >= 0 ? self->from.bones[source].joint : NULL;
        joints += !joint ? 0 : joint[1] == '_' ? 3 : 1;
        limbs += wh_joint_is(joint, "hip") || wh_joint_is(joint, "shoulder");
    }
    /* It has four limbs, but nothing tells which is which. */
    if (limbs == 0 && map->count == 0 && wh_is_humanoid(&self->source) &&
        self->target.confidence > 0)
        return false;
    if (joints >= 3) {
        if (map->count == 0) {
            warn_of_names_alone(editor, self);
            warn_of_lost_limbs(editor, motion, self);
        }
        retarget_skeleton(editor, motion, self);
        return true;
    }
    for (int i = 0; !paired && i < self->from.count; i++)
        if (self->from.bones[i].joint && self->from.bones[i].joint[1] == '_')
            return false;
    return retarget_parts(editor, motion, self, paired);
}

wh_node *wh_motion_source(wh_editor *editor, const wh_motion *motion)
{
    bool moved =
        motion->origin &&
        wh_motion_count_within(editor, motion, wh_elements_of(WHIRL_SFNODE, &motion->origin), true);
    return moved ? motion->origin : motion->model;
}

bool wh_motion_retarget(wh_workspace *work, wh_motion *motion, wh_node *model,
                        const wh_node_pairs *map)
{
    wh_editor *editor = &work->editor;
    model_pair self = {0};
    bool done = wh_posable_model(work, wh_motion_source(editor, motion), &self.from) &&
                wh_posable_model(work, model, &self.to) &&
                wh_motion_humanoid(editor, motion, &self.from, &self.samples, &self.source) &&
                recognise_target(work, &self) &&
                wh_editor_need(editor, (self.pairs = calloc((size_t)self.to.count + 1,
                                                            sizeof(wh_bone_pair))) != NULL) &&
                retarget_between(editor, motion, &self, map);
    if (!done && self.pairs)
        explain_refusal(&work->refusal, &self);
    if (done && work->pairing)
        wh_print_pairing(work->pairing, (wh_rig){&self.from, &self.source},
                         (wh_rig){&self.to, &self.target}, self.pairs);
    wh_humanoid_free(&self.source);
    wh_humanoid_free(&self.target);
    wh_pose_samples_free(&self.samples);
    wh_skeleton_free(&self.from);
    wh_skeleton_free(&self.to);
    free(self.pairs);
    return done && !editor->failed;
}

static bool are_twins(const wh_skeleton *a, const wh_skeleton *b)
{
    for (int i = 0; a->count == b->count && i < a->count; i++) {
        const wh_trs *own = &a->bones[i].rest, *other = &b->bones[i].rest;
        double apart = wh_length(wh_sub(own->translation, other->translation)) +
                       wh_length(wh_sub(own->center, other->center)) +
                       wh_length(wh_sub(own->scale, other->scale)) +
                       wh_quat_distance(own->rotation, other->rotation);
        if (a->bones[i].parent != b->bones[i].parent || apart > 1e-5)
            return false;
    }
    return a->count == b->count;
}

bool wh_motion_give_to_twin(wh_workspace *work, wh_motion *motion, wh_node *model)
{
    wh_editor *editor = &work->editor;
    wh_sampled_motion own = {0};
    wh_skeleton twin;
    bool same = wh_posable_model(work, model, &twin) &&
                wh_sample_on_model(work, motion, wh_motion_source(editor, motion), &own) &&
                wh_is_humanoid(&own.body) && are_twins(&own.skeleton, &twin);
    for (size_t i = 0, count = motion->tracks.count; same && i < count; i++) {
        int bone = wh_bone_of_node(&own.skeleton, motion->tracks.items[i].base.target);
        if (bone >= 0)
            copy_track(editor, motion, motion->tracks.items[i].base, twin.bones[bone].node);
    }
    wh_sampled_motion_free(&own);
    wh_skeleton_free(&twin);
    return same;
}

double wh_motion_reach(wh_editor *editor, wh_motion *motion, const wh_skeleton *model,
                       wh_reach reach)
{
    wh_pose_samples samples = {0};
    double miss = 0;
    if (wh_sample_motion(editor, motion, model, &samples) &&
        wh_editor_need(editor, wh_apply_reach(model, &samples, &reach, &miss)))
        wh_bake_changes(editor, motion, model, &samples);
    wh_pose_samples_free(&samples);
    return miss;
}
