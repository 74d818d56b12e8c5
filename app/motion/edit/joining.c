/* joining.c - plays two motions one after the other, or both at once. */
#include "motion/edit/sampled_motion.h"
#include "motion/edit/timing.h"
#include "motion/rig/seam.h"
#include "scene/fields.h"

/* What a field holds when nothing drives it, for a joint's rotation; else NULL. */
static const float *rest_of(const wh_motion *motion, const wh_motion_track *track)
{
    return wh_driven_field_of(&track->base) == WH_DRIVES_ROTATION && wh_motion_names_limbs(motion)
               ? wh_named_value(track->base.target, "rotation", WHIRL_SFROTATION)
               : NULL;
}

/* Gives `edit` a still track for each that only `other` has: a body rests upright, and anything
 * else stays as `other` has it at that time. */
static void fill_in(wh_editor *editor, wh_motion *motion, const wh_motion *other, double time)
{
    for (size_t i = 0; !editor->failed && i < other->tracks.count; i++) {
        const wh_motion_track *track = &other->tracks.items[i];
        if (wh_motion_track_of(motion, track->base.target, track->base.field))
            continue;
        wh_track still = track->base;
        still.curve = wh_curve_like(&still.curve);
        float *value = wh_curve_add(&still.curve, 0);
        const float *rest = rest_of(other, track);
        if (value && rest)
            memcpy(value, rest, 4 * sizeof *rest);
        else if (value)
            wh_curve_sample(&track->base.curve, time, value);
        if (value && wh_track_travels(other, track))
            value[1] = (float)wh_trs_of(still.target).translation.y;
        wh_editor_need(editor, value);
        wh_motion_put(editor, motion, still, true);
    }
}

static void chain_tracks(wh_editor *editor, wh_motion *first, wh_motion *second, double half)
{
    double seam = first->duration;
    fill_in(editor, first, second, 0);
    fill_in(editor, second, first, seam);
    for (size_t i = 0; !editor->failed && i < first->tracks.count; i++) {
        wh_motion_track *track = &first->tracks.items[i];
        wh_curve *curve = &track->base.curve;
        wh_curve *next =
            &wh_motion_track_of(second, track->base.target, track->base.field)->base.curve;
        if (next->width != curve->width) {
            wh_editor_fail(editor, "the two motions give %s unlike numbers of values",
                           wh_node_label(track->base.target));
        } else if (wh_editor_need(editor, wh_curve_cut(curve, 0, seam) &&
                                              wh_curve_cut(next, 0, second->duration))) {
            if (wh_track_travels(first, track))
                wh_continue_path(next, curve);
            wh_editor_need(editor, wh_curve_append(curve, next, seam) &&
                                       (half == 0 || track->relay ||
                                        wh_curve_bridge(curve, seam - half, seam + half)));
        }
    }
    first->duration += second->duration;
}

void wh_motion_chain(wh_workspace *work, wh_motion *first, wh_motion *second, double blend)
{
    wh_editor *editor = &work->editor;
    double half = fmin(blend, fmin(first->duration, second->duration)) / 2;
    wh_motion_need_blending(editor, first);
    wh_motion_need_blending(editor, second);
    wh_sampled_motion own, next = {0};
    wh_pose_samples made = {0};
    bool body = wh_sample_on_model(work, first, first->model, &own) && wh_is_humanoid(&own.body) &&
                wh_sample_on_model(work, second, first->model, &next) &&
                wh_editor_need(
                    editor, wh_join_samples(wh_rig_of(&own), &own.samples, &next.samples,
                                            wh_is_humanoid(&next.body) ? next.body.up : own.body.up,
                                            half, &made));
    /* This joins what is no turn or place of a humanoid's bone. */
    chain_tracks(editor, first, second, half);
    if (body && !editor->failed)
        wh_bake_changes(editor, first, &own.skeleton, &made);
    wh_pose_samples_free(&made);
    wh_sampled_motion_free(&own);
    wh_sampled_motion_free(&next);
}

static bool stays_at(const wh_curve *curve, const float *value)
{
    for (size_t i = 0; i < curve->times.count; i++)
        if (wh_curve_distance(curve, wh_curve_value(curve, i), value) > 1e-3)
            return false;
    return true;
}

static bool is_idle(const wh_motion_track *track)
{
    const wh_track *base = &track->base;
    const wh_field *row = &base->target->type->fields[base->field];
    return row->access & WHIRL_FIELD && !wh_is_mf(row->type) &&
           stays_at(&base->curve, wh_field_value(base->target, base->field));
}

static const char *role_of(const wh_skeleton *model, const wh_node *node)
{
    int bone = wh_bone_of_node(model, node);
    return bone >= 0 && model->bones[bone].joint ? model->bones[bone].joint : wh_named_joint(node);
}

static bool carries_body(const wh_sampled_motion *model, const wh_node *node)
{
    static const char *const leg[] = {"hip",      "knee",      "ankle",
                                      "subtalar", "midtarsal", "metatarsal"};
    const wh_skeleton *skeleton = &model->skeleton;
    const char *joint = role_of(skeleton, node);
    int bone = wh_bone_of_node(skeleton, node);
    for (int side = 0; bone >= 0 && wh_is_humanoid(&model->body) && side < WH_BODY_SIDES; side++) {
        int hip = model->body.sides[side].leg.upper;
        if (wh_bone_is_within(skeleton, bone, hip) || wh_bone_is_within(skeleton, hip, bone))
            return true;
    }
    for (size_t i = 0; i < WH_COUNT(leg); i++)
        if (wh_joint_is(joint, leg[i]))
            return true;
    return joint && (strcmp(joint, "HumanoidRoot") == 0 || strcmp(joint, "sacroiliac") == 0);
}

static bool moves_legs(const wh_motion *motion, const wh_skeleton *model)
{
    for (size_t i = 0; i < motion->tracks.count; i++) {
        const wh_track *track = &motion->tracks.items[i].base;
        if (wh_joint_is(role_of(model, track->target), "hip") &&
            !stays_at(&track->curve, wh_curve_value(&track->curve, 0)))
            return true;
    }
    return false;
}

void wh_motion_layer(wh_workspace *work, wh_motion *base, wh_motion *layer, bool whole)
{
    wh_sampled_motion model;
    wh_sample_on_model(work, base, base->model, &model);
    bool keeps_legs = !whole && moves_legs(base, &model.skeleton);
    wh_motion_repeat(work, base, fmax(1, round(layer->duration / base->duration)));
    wh_motion_repeat(work, layer, fmax(1, round(base->duration / layer->duration)));
    wh_motion_stretch(layer, base->duration);
    for (size_t i = 0; !work->editor.failed && i < layer->tracks.count; i++) {
        wh_motion_track *track = &layer->tracks.items[i];
        if (!whole && (is_idle(track) || (keeps_legs && carries_body(&model, track->base.target))))
            continue;
        wh_motion_put(&work->editor, base, track->base, true);
        track->base.curve = wh_curve_like(&track->base.curve);
    }
    wh_sampled_motion_free(&model);
}
