/* retarget_clip.c - turns tracks into sampled poses, and back. */
#include "motion/edit/retarget_clip.h"

#include "motion/edit/pairing_report.h"
#include "motion/rig/retarget.h"
#include "scene/fields.h"

enum { FRAMES_A_SECOND = 60, FEWEST_FRAMES = 30, MOST_FRAMES = 18000 };
/* How far baked keys may stray: radians, or shares of the body's size. */
static const double USE_TOLERANCE = 4e-4, REACH_TOLERANCE = 8e-5;

typedef WH_LIST(double) time_list;

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Even steps, and the keys of the tracks that have few, whose corners the steps would cut. */
static bool list_times(const wh_motion *motion, time_list *times)
{
    size_t steps =
        (size_t)wh_clamp(round(motion->duration * FRAMES_A_SECOND), FEWEST_FRAMES, MOST_FRAMES);
    bool whole = true;
    for (size_t i = 0; whole && i <= steps; i++)
        whole = WH_PUSH(*times, motion->duration * (double)i / (double)steps);
    for (size_t i = 0; i < motion->tracks.count; i++) {
        const wh_curve *curve = &motion->tracks.items[i].base.curve;
        for (size_t key = 0; whole && curve->times.count < steps / 2 && key < curve->times.count;
             key++)
            whole = WH_PUSH(*times, wh_clamp(curve->times.items[key], 0, motion->duration));
    }
    if (!whole)
        return false;
    qsort(times->items, times->count, sizeof(double), compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < times->count; i++)
        if (times->items[i] - times->items[kept - 1] > motion->duration / (double)steps / 8)
            times->items[kept++] = times->items[i];
    times->items[kept - 1] = motion->duration;
    times->count = kept;
    return true;
}

static bool sample_motion(wh_editor *editor, const wh_motion *motion, const wh_skeleton *skeleton,
                          wh_pose_samples *samples)
{
    time_list times = {0};
    bool whole = list_times(motion, &times) &&
                 wh_pose_samples_create(samples, skeleton, times.items, times.count);
    for (size_t i = 0; whole && i < motion->tracks.count; i++) {
        const wh_track *track = &motion->tracks.items[i].base;
        int bone = wh_bone_of_node(skeleton, track->target);
        for (size_t frame = 0; bone >= 0 && frame < samples->frames; frame++)
            wh_apply_track(&samples->poses[frame * (size_t)skeleton->count + (size_t)bone], track,
                           samples->times[frame]);
    }
    WH_LIST_FREE(times);
    return wh_editor_need(editor, whole);
}

static double widest_turn(const wh_trs *a, const wh_trs *b, size_t bones)
{
    double widest = 0;
    for (size_t i = 0; i < bones; i++)
        widest = fmax(widest, wh_quat_distance(a[i].rotation, b[i].rotation));
    return widest;
}

/* Many captures open with one frame of a T pose, which is no part of the movement. */
static void skip_calibration(wh_pose_samples *samples, size_t bones)
{
    wh_trs *poses = samples->poses;
    double jump = widest_turn(poses, poses + bones, bones);
    if (jump < 0.5 || widest_turn(poses + bones, poses + 2 * bones, bones) > jump / 4)
        return;
    for (size_t i = 0; i < bones; i++) {
        poses[i] = poses[bones + i];
        poses[i].translation = wh_mix(poses[2 * bones + i].translation, poses[i].translation, 2);
    }
}

typedef struct {
    const wh_skeleton *skeleton;
    const wh_pose_samples *samples, *before; /* the second is NULL for the rest pose */
    double tolerance;
    bool muted;
} bake_job;

static void store_value(const wh_trs *pose, bool rotation, float *value)
{
    if (rotation)
        wh_quat_store(pose->rotation, value);
    else
        wh_vec3_store(pose->translation, value);
}

/* Adds a track for one field of a bone, if it has changed. */
static void bake_field(wh_editor *editor, wh_motion *motion, const bake_job *self, int bone,
                       bool rotation, double tolerance)
{
    wh_node *node = self->skeleton->bones[bone].node;
    wh_track track = {.target = node,
                      .field = rotation ? wh_named_event_in(node, "rotation", WHIRL_SFROTATION)
                                        : wh_named_event_in(node, "translation", WHIRL_SFVEC3F),
                      .curve = {.kind = rotation ? WH_BLEND_ROTATION : WH_BLEND_LINEAR,
                                .width = rotation ? 4 : 3}};
    bool changed = false, whole = true;
    for (size_t frame = 0; whole && track.field >= 0 && frame < self->samples->frames; frame++) {
        size_t at = frame * (size_t)self->skeleton->count + (size_t)bone;
        float value[4], old[4];
        store_value(&self->samples->poses[at], rotation, value);
        store_value(self->before ? &self->before->poses[at] : &self->skeleton->bones[bone].rest,
                    rotation, old);
        changed |= wh_curve_distance(&track.curve, value, old) > tolerance;
        whole = wh_curve_push(&track.curve, self->samples->times[frame], value);
    }
    if (changed && wh_editor_need(editor, whole && wh_curve_thin(&track.curve, tolerance)))
        wh_motion_put(editor, motion, track, self->muted);
    else
        wh_curve_free(&track.curve);
    wh_editor_need(editor, whole);
}

static void bake(wh_editor *editor, wh_motion *motion, const bake_job *self)
{
    wh_pose rest;
    wh_box box = WH_EMPTY_BOX;
    bool posed = wh_editor_need(editor, wh_pose_create(&rest, self->skeleton));
    for (int i = 0; posed && i < self->skeleton->count; i++)
        if (self->skeleton->bones[i].turns)
            wh_box_add_point(&box, wh_bone_position(&rest, i));
    double size = wh_box_is_empty(&box) ? 0 : wh_length(wh_sub(box.max, box.min));
    for (int i = 0; !editor->failed && posed && i < self->skeleton->count; i++) {
        double unit = wh_length(rest.world[i].y) / fabs(self->skeleton->bones[i].rest.scale.y);
        bake_field(editor, motion, self, i, true, self->tolerance);
        bake_field(editor, motion, self, i, false, fmax(self->tolerance * size / unit / 2, 1e-6));
    }
    wh_pose_free(&rest);
}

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
        bake(editor, motion, &(bake_job){&self->to, &made, NULL, USE_TOLERANCE, true});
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

bool wh_motion_humanoid(wh_editor *editor, const wh_motion *motion, const wh_skeleton *skeleton,
                        wh_pose_samples *samples, wh_humanoid *body)
{
    *body = (wh_humanoid){0};
    if (!sample_motion(editor, motion, skeleton, samples))
        return false;
    skip_calibration(samples, (size_t)skeleton->count);
    return wh_editor_need(editor, wh_recognise_humanoid(skeleton, samples, body));
}

bool wh_labelled_model(wh_workspace *work, wh_node *node, wh_skeleton *model)
{
    wh_humanoid body = {0};
    bool made = wh_workspace_model(work, node, model);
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
        bake(editor, motion, &(bake_job){&self->to, &made, NULL, USE_TOLERANCE, true});
    }
    wh_pose_samples_free(&made);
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
        if (map->count == 0)
            warn_of_lost_limbs(editor, motion, self);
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
    bool done = wh_workspace_model(work, wh_motion_source(editor, motion), &self.from) &&
                wh_workspace_model(work, model, &self.to) &&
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

double wh_motion_reach(wh_editor *editor, wh_motion *motion, const wh_skeleton *model,
                       wh_reach reach)
{
    wh_pose_samples before = {0}, samples = {0};
    double miss = 0;
    bool muted = !wh_motion_count_within(
        editor, motion, wh_elements_of(WHIRL_SFNODE, &model->bones[0].node), false);
    if (sample_motion(editor, motion, model, &before) &&
        sample_motion(editor, motion, model, &samples) &&
        wh_editor_need(editor, wh_apply_reach(model, &samples, &reach, &miss)))
        bake(editor, motion, &(bake_job){model, &samples, &before, REACH_TOLERANCE, muted});
    wh_pose_samples_free(&before);
    wh_pose_samples_free(&samples);
    return miss;
}
