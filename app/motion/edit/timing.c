/* timing.c - applies the operations on curves to all the tracks of a motion. */
#include "motion/edit/timing.h"

#include "animation/joint_names.h"
#include "motion/edit/in_proto.h"
#include "motion/edit/retarget_clip.h"
#include "scene/fields.h"

void wh_motion_stretch(wh_motion *motion, double duration)
{
    for (size_t i = 0; i < motion->tracks.count; i++)
        wh_curve_stretch(&motion->tracks.items[i].base.curve, duration / motion->duration);
    motion->duration = duration;
}

bool wh_motion_begin_keys(wh_workspace *work, wh_motion *motion)
{
    return wh_motion_is_enclosed(&work->editor, motion) || wh_motion_open(work, motion);
}

void wh_motion_end_keys(wh_workspace *work, const wh_motion *motion)
{
    if (!work->editor.failed && !motion->open)
        wh_motion_store_enclosed(work, motion, true);
}

void wh_motion_speed(wh_workspace *work, wh_motion *motion, double factor)
{
    wh_editor *editor = &work->editor;
    double duration = motion->duration / factor, *pace = wh_written_pace(motion);
    if (!(duration >= 1e-6 && duration <= 1e12)) {
        wh_editor_fail(editor, "%s would last too %s", wh_chars(motion->name),
                       duration > 1 ? "long" : "short a time");
        return;
    }
    /* Keys are fractions, so they need no writing. */
    wh_motion_stretch(motion, duration);
    double *frame = wh_named_value(motion->timer, "frameDuration", WHIRL_SFTIME);
    if (frame)
        *frame /= factor;
    if (pace && wh_editor_holds(editor, motion->written))
        *pace = wh_motion_pace(motion);
    else if (wh_motion_is_enclosed(editor, motion))
        wh_motion_store_enclosed(work, motion, false);
    else
        wh_motion_open(work, motion);
}

void wh_motion_cut(wh_workspace *work, wh_motion *motion, wh_time_span span)
{
    if (!wh_motion_begin_keys(work, motion))
        return;
    for (size_t i = 0; i < motion->tracks.count; i++)
        wh_editor_need(&work->editor,
                       wh_curve_cut(&motion->tracks.items[i].base.curve, span.from, span.to));
    motion->duration = span.to - span.from;
    wh_motion_end_keys(work, motion);
}

static bool reverse_curve(wh_curve *curve, double duration)
{
    wh_curve made = {.kind = curve->kind, .width = curve->width};
    bool whole =
        wh_curve_cut(curve, 0, duration) && (!curve->stepped || wh_curve_write_out_steps(curve));
    for (size_t i = curve->times.count; whole && i-- > 0;)
        whole = wh_curve_push(&made, duration - curve->times.items[i], wh_curve_value(curve, i));
    if (whole)
        wh_curve_replace(curve, &made);
    wh_curve_free(&made);
    return whole;
}

/* A capture's opening T pose would else come last, where nothing knows it for one. */
static void drop_calibration(wh_workspace *work, wh_motion *motion)
{
    wh_sampled_motions all = wh_sample_on_all_models(work, motion);
    for (size_t i = 0; i < all.count; i++)
        if (wh_is_humanoid(&all.items[i].body))
            wh_bake_changes(&work->editor, motion, &all.items[i].skeleton, &all.items[i].samples);
    wh_sampled_motions_free(&all);
}

void wh_motion_reverse(wh_workspace *work, wh_motion *motion)
{
    if (!wh_motion_begin_keys(work, motion))
        return;
    if (motion->open)
        drop_calibration(work, motion);
    for (size_t i = 0; i < motion->tracks.count; i++)
        wh_editor_need(&work->editor,
                       reverse_curve(&motion->tracks.items[i].base.curve, motion->duration));
    wh_motion_end_keys(work, motion);
}

const char *wh_named_joint(const wh_node *node)
{
    const wh_string *name = wh_named_value(node, "name", WHIRL_SFSTRING);
    const char *joint = name ? wh_canonical_joint(wh_chars(*name)) : NULL;
    return joint ? joint : wh_canonical_joint(wh_chars(node->name));
}

bool wh_motion_names_limbs(const wh_motion *motion)
{
    for (size_t i = 0; i < motion->tracks.count; i++) {
        const char *joint = wh_named_joint(motion->tracks.items[i].base.target);
        if (joint && joint[1] == '_')
            return true;
    }
    return false;
}

bool wh_motion_moves_limbs(wh_workspace *work, const wh_motion *motion)
{
    wh_sampled_motion sampled = {0};
    bool limbs =
        wh_motion_names_limbs(motion) ||
        (wh_sample_on_model(work, motion, wh_motion_source(&work->editor, motion), &sampled) &&
         wh_is_humanoid(&sampled.body));
    wh_sampled_motion_free(&sampled);
    return limbs;
}

bool wh_track_travels(const wh_motion *motion, const wh_motion_track *track)
{
    const char *joint = wh_named_joint(track->base.target);
    return wh_driven_field_of(&track->base) == WH_DRIVES_TRANSLATION &&
           (!joint || strcmp(joint, "HumanoidRoot") == 0) && wh_motion_names_limbs(motion);
}

void wh_motion_smooth(wh_workspace *work, wh_motion *motion, wh_spline_style style)
{
    if (!wh_motion_begin_keys(work, motion))
        return;
    if (motion->open)
        wh_motion_unlock(&work->editor, motion);
    wh_motion_blend_frames(motion);
    style.closed = wh_motion_loops(motion);
    for (size_t i = 0; i < motion->tracks.count; i++)
        if (!motion->tracks.items[i].relay)
            wh_editor_need(&work->editor,
                           wh_curve_smooth(&motion->tracks.items[i].base.curve, &style));
    wh_motion_end_keys(work, motion);
}

void wh_motion_need_blending(wh_editor *editor, wh_motion *motion)
{
    if (wh_motion_blend_frames(motion))
        wh_warning(
            editor->scene->diag, editor->at,
            "an HAnimMotion holds each frame until the next; the result blends between them");
}
