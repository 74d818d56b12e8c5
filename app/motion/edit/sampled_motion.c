/* sampled_motion.c - turns tracks into sampled poses, and back. */
#include "motion/edit/sampled_motion.h"

#include "motion/rig/limb_ends.h"
#include "scene/fields.h"

enum { FRAMES_A_SECOND = 60, FEWEST_FRAMES = 30, MOST_FRAMES = 18000 };
/* How far baked keys may stray: radians, or shares of the body's size. */
static const double NEW_TOLERANCE = 4e-4, CHANGE_TOLERANCE = 8e-5;

typedef WH_LIST(double) time_list;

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
    qsort(times->items, times->count, sizeof(double), wh_compare_doubles);
    size_t kept = 1;
    for (size_t i = 1; i < times->count; i++)
        if (times->items[i] - times->items[kept - 1] > motion->duration / (double)steps / 8)
            times->items[kept++] = times->items[i];
    times->items[kept - 1] = motion->duration;
    times->count = kept;
    return true;
}

/* Each pose is relative to its written parent. */
static bool sample_at(const wh_motion *motion, const wh_skeleton *skeleton, const double *times,
                      size_t frames, wh_pose_samples *samples)
{
    bool whole = wh_pose_samples_create(samples, skeleton, times, frames) &&
                 wh_poses_to_written(skeleton, samples);
    for (size_t i = 0; whole && i < motion->tracks.count; i++) {
        const wh_track *track = &motion->tracks.items[i].base;
        int bone = wh_bone_of_node(skeleton, track->target);
        for (size_t frame = 0; bone >= 0 && frame < frames; frame++)
            wh_apply_track(&samples->poses[frame * (size_t)skeleton->count + (size_t)bone], track,
                           times[frame]);
    }
    return whole;
}

bool wh_sample_motion(wh_editor *editor, const wh_motion *motion, const wh_skeleton *skeleton,
                      wh_pose_samples *samples)
{
    time_list times = {0};
    bool whole = list_times(motion, &times) &&
                 sample_at(motion, skeleton, times.items, times.count, samples) &&
                 wh_poses_from_written(skeleton, samples);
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
    const wh_pose_samples *samples, *before; /* both as tracks have them */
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

/* Adds a track for one field of a bone, if it has changed. Returns whether it has. */
static bool bake_field(wh_editor *editor, wh_motion *motion, const bake_job *self, int bone,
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
        store_value(&self->before->poses[at], rotation, old);
        changed |= wh_curve_distance(&track.curve, value, old) > tolerance;
        whole = wh_curve_push(&track.curve, self->samples->times[frame], value);
    }
    if (changed && wh_editor_need(editor, whole && wh_curve_thin(&track.curve, tolerance)))
        wh_motion_put(editor, motion, track, self->muted);
    else
        wh_curve_free(&track.curve);
    return wh_editor_need(editor, whole) && changed;
}

static bool bake(wh_editor *editor, wh_motion *motion, const bake_job *self)
{
    wh_pose rest;
    wh_box box = WH_EMPTY_BOX;
    bool changed = false, posed = wh_editor_need(editor, wh_pose_create(&rest, self->skeleton));
    for (int i = 0; posed && i < self->skeleton->count; i++)
        if (self->skeleton->bones[i].turns)
            wh_box_add_point(&box, wh_bone_position(&rest, i));
    double size = wh_box_is_empty(&box) ? 0 : wh_length(wh_sub(box.max, box.min));
    for (int i = 0; !editor->failed && posed && i < self->skeleton->count; i++) {
        double unit = wh_length(rest.world[i].y) / fabs(self->skeleton->bones[i].rest.scale.y);
        changed |= bake_field(editor, motion, self, i, true, self->tolerance);
        changed |= bake_field(editor, motion, self, i, false,
                              fmax(self->tolerance * size / unit / 2, 1e-6));
    }
    wh_pose_free(&rest);
    return changed;
}

bool wh_motion_humanoid(wh_editor *editor, const wh_motion *motion, const wh_skeleton *skeleton,
                        wh_pose_samples *samples, wh_humanoid *body)
{
    *body = (wh_humanoid){0};
    if (!wh_sample_motion(editor, motion, skeleton, samples))
        return false;
    skip_calibration(samples, (size_t)skeleton->count);
    return wh_editor_need(editor, wh_recognise_humanoid(skeleton, samples, body));
}

/* Adds a track for each field that is not as `earlier` has it. */
static bool bake_against(wh_editor *editor, wh_motion *motion, const wh_motion *earlier,
                         bake_job job)
{
    const wh_pose_samples *samples = job.samples;
    wh_pose_samples before = {0}, written = {0};
    bool whole = sample_at(earlier, job.skeleton, samples->times, samples->frames, &before) &&
                 wh_pose_samples_create(&written, job.skeleton, samples->times, samples->frames);
    if (whole)
        memcpy(written.poses, samples->poses,
               samples->frames * (size_t)job.skeleton->count * sizeof *written.poses);
    job.samples = &written;
    job.before = &before;
    bool changed = wh_editor_need(editor, whole && wh_poses_to_written(job.skeleton, &written)) &&
                   bake(editor, motion, &job);
    wh_pose_samples_free(&before);
    wh_pose_samples_free(&written);
    return changed;
}

void wh_bake_new(wh_editor *editor, wh_motion *motion, const wh_skeleton *skeleton,
                 const wh_pose_samples *samples)
{
    bake_against(editor, motion, &(wh_motion){0},
                 (bake_job){skeleton, samples, NULL, NEW_TOLERANCE, true});
}

bool wh_bake_changes(wh_editor *editor, wh_motion *motion, const wh_skeleton *skeleton,
                     const wh_pose_samples *samples)
{
    bool muted = !wh_motion_count_within(
        editor, motion, wh_elements_of(WHIRL_SFNODE, &skeleton->bones[0].node), false);
    return bake_against(editor, motion, motion,
                        (bake_job){skeleton, samples, NULL, CHANGE_TOLERANCE, muted});
}

bool wh_posable_model(wh_workspace *work, wh_node *node, wh_skeleton *model)
{
    return wh_workspace_model(work, node, model) &&
           wh_editor_need(&work->editor, wh_attach_limb_ends(model));
}

static int outermost_traveller(const wh_sampled_motion *sampled)
{
    const wh_trs *poses = sampled->samples.poses;
    size_t bones = (size_t)sampled->skeleton.count;
    for (size_t bone = 0; bone < bones; bone++)
        for (size_t i = 1; i < sampled->samples.frames; i++)
            if (wh_length(wh_sub(poses[i * bones + bone].translation, poses[bone].translation)) > 0)
                return (int)bone;
    return -1;
}

bool wh_sample_on_model(wh_workspace *work, const wh_motion *motion, wh_node *model,
                        wh_sampled_motion *sampled)
{
    *sampled = (wh_sampled_motion){0};
    if (!wh_posable_model(work, model, &sampled->skeleton) ||
        !wh_motion_humanoid(&work->editor, motion, &sampled->skeleton, &sampled->samples,
                            &sampled->body))
        return false;
    wh_label_joints(&sampled->body, &sampled->skeleton);
    if (!wh_is_humanoid(&sampled->body)) {
        sampled->body.root = outermost_traveller(sampled);
        sampled->body.up = WH_UP;
        sampled->body.forward = (wh_vec3){0, 0, 1};
    }
    return true;
}

void wh_sampled_motion_free(wh_sampled_motion *sampled)
{
    wh_humanoid_free(&sampled->body);
    wh_pose_samples_free(&sampled->samples);
    wh_skeleton_free(&sampled->skeleton);
}

/* Adds a model, if the motion moves it and it shares no part with those in the list. */
static void add_model(wh_workspace *work, const wh_motion *motion, wh_node *model,
                      wh_sampled_motions *all)
{
    wh_editor *editor = &work->editor;
    wh_mf nodes = wh_elements_of(WHIRL_SFNODE, &model);
    if (!model || editor->failed || wh_motion_count_within(editor, motion, nodes, true) == 0)
        return;
    for (size_t i = 0; i < all->count; i++)
        if (wh_bone_of_node(&all->items[i].skeleton, model) >= 0 ||
            wh_editor_finds(editor, nodes, all->items[i].skeleton.bones[0].node))
            return;
    wh_sampled_motion sampled;
    if (!wh_sample_on_model(work, motion, model, &sampled) ||
        !wh_editor_need(editor, WH_PUSH(*all, sampled)))
        wh_sampled_motion_free(&sampled);
}

wh_sampled_motions wh_sample_on_all_models(wh_workspace *work, const wh_motion *motion)
{
    wh_sampled_motions all = {0};
    wh_skeleton_list models = {0};
    add_model(work, motion, motion->origin, &all);
    add_model(work, motion, motion->model, &all);
    wh_editor_need(&work->editor, wh_find_models(work->editor.scope, &models));
    for (size_t i = 0; i < models.count; i++)
        add_model(work, motion, models.items[i].bones[0].node, &all);
    wh_models_free(&models);
    return all;
}

void wh_sampled_motions_free(wh_sampled_motions *all)
{
    for (size_t i = 0; i < all->count; i++)
        wh_sampled_motion_free(&all->items[i]);
    WH_LIST_FREE(*all);
}
