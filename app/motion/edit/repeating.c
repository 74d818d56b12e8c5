/* repeating.c - makes several cycles one, each from where the last left the body. */
#include "motion/edit/sampled_motion.h"
#include "motion/edit/timing.h"
#include "motion/rig/travel.h"
#include "scene/fields.h"

enum { MOST_NUMBERS = 50 * 1000 * 1000 };

void wh_continue_path(wh_curve *path, const wh_curve *earlier)
{
    wh_vec3 end = wh_vec3_of(wh_curve_value(earlier, earlier->times.count - 1));
    wh_vec3 shift = wh_horizontal(wh_sub(end, wh_vec3_of(wh_curve_value(path, 0))));
    for (size_t i = 0; i < path->times.count; i++)
        wh_vec3_store(wh_add(wh_vec3_of(wh_curve_value(path, i)), shift), wh_curve_value(path, i));
}

/* The outermost bone that moves a whole body, and how far it gets in one cycle. */
typedef struct {
    wh_node *node;
    wh_affine frame; /* that it stands in */
    wh_trs start;
    wh_rigid_move stride;
} carrier;

typedef WH_LIST(carrier) carriers;

static int carrying_bone(const wh_sampled_motion *sampled)
{
    const wh_trs *poses = sampled->samples.poses;
    size_t bones = (size_t)sampled->skeleton.count;
    int found = sampled->body.root;
    for (int at = found; at >= 0; at = sampled->skeleton.bones[at].parent) {
        for (size_t i = 1; found != at && i < sampled->samples.frames; i++) {
            const wh_trs *now = &poses[i * bones + (size_t)at];
            if (wh_length(wh_sub(now->translation, poses[at].translation)) > 1e-6 ||
                wh_quat_distance(now->rotation, poses[at].rotation) > 1e-6)
                found = at;
        }
    }
    return found;
}

static void need_track(wh_editor *editor, wh_motion *motion, const carrier *own, bool rotation,
                       bool muted)
{
    whirl_type type = rotation ? WHIRL_SFROTATION : WHIRL_SFVEC3F;
    const char *name = rotation ? "rotation" : "translation";
    wh_track track = {NULL, own->node, wh_named_event_in(own->node, name, type),
                      wh_curve_for_type(type)};
    const float *rest = wh_named_value(own->node, name, type);
    if (rest && track.field >= 0 && !wh_motion_track_of(motion, own->node, track.field) &&
        wh_editor_need(editor, wh_curve_push(&track.curve, 0, rest)))
        wh_motion_put(editor, motion, track, muted);
    else
        wh_curve_free(&track.curve);
}

/* A foot that hangs from outside the carrying bone needs the stride too. */
static void add_carriers(wh_editor *editor, wh_motion *motion, const wh_sampled_motion *sampled,
                         carriers *found)
{
    const wh_skeleton *skeleton = &sampled->skeleton;
    wh_pose pose;
    bool posed = wh_editor_need(editor, wh_pose_create(&pose, skeleton));
    int top = carrying_bone(sampled);
    for (int bone = top; posed && bone < skeleton->count; bone++) {
        const wh_node *written = skeleton->bones[bone].written_parent;
        int parent = written ? wh_bone_of_node(skeleton, written) : skeleton->bones[bone].parent;
        if (bone != top && (!written || wh_bone_is_within(skeleton, parent, top)))
            continue;
        carrier own = {skeleton->bones[bone].node, .start = sampled->samples.poses[bone],
                       .stride = wh_travel_of(wh_rig_of(sampled), &pose, &sampled->samples)};
        own.frame = parent < 0 ? skeleton->to_world : pose.world[parent];
        bool muted = !wh_motion_count_within(
            editor, motion, wh_elements_of(WHIRL_SFNODE, &skeleton->bones[0].node), false);
        for (int i = 0; motion->open && own.stride.turn.w != 1 && i < 2; i++)
            need_track(editor, motion, &own, i, muted);
        wh_editor_need(editor, WH_PUSH(*found, own));
    }
    wh_pose_free(&pose);
}

static carriers find_carriers(wh_workspace *work, wh_motion *motion)
{
    carriers found = {0};
    wh_sampled_motions all = wh_sample_on_all_models(work, motion);
    for (size_t i = 0; i < all.count; i++) {
        const wh_sampled_motion *own = &all.items[i];
        const char *joint = own->body.root < 0 ? "" : own->skeleton.bones[own->body.root].joint;
        if (wh_is_humanoid(&own->body) ||
            ((!joint || strcmp(joint, "HumanoidRoot") == 0) && wh_motion_names_limbs(motion)))
            add_carriers(&work->editor, motion, own, &found);
    }
    wh_sampled_motions_free(&all);
    return found;
}

/* Has a carrier's rotations or translations begin one stride farther on. */
static void take_stride(wh_curve *curve, const carrier *own)
{
    wh_affine inward;
    wh_affine_invert(&own->frame, &inward);
    wh_quat around = wh_affine_rotation(&own->frame);
    wh_quat turn = wh_quat_mul(wh_quat_inverse(around), wh_quat_mul(own->stride.turn, around));
    for (size_t i = 0; i < curve->times.count; i++) {
        float *value = wh_curve_value(curve, i);
        if (curve->kind == WH_BLEND_ROTATION) {
            if (own->stride.turn.w != 1)
                wh_quat_store(wh_quat_mul(turn, wh_quat_of(value)), value);
            continue;
        }
        wh_vec3 pivot = wh_map_point(&own->frame, wh_add(wh_vec3_of(value), own->start.center));
        wh_vec3_store(
            wh_sub(wh_map_point(&inward, wh_moved_point(own->stride, pivot)), own->start.center),
            value);
    }
}

static const carrier *carrier_of(const carriers *all, const wh_track *track)
{
    wh_driven_field field = wh_driven_field_of(track);
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].node == track->target &&
            (field == WH_DRIVES_ROTATION || field == WH_DRIVES_TRANSLATION))
            return &all->items[i];
    return NULL;
}

static bool repeat_travel(wh_curve *path, double duration, size_t cycles, const carrier *own)
{
    wh_curve made = wh_curve_like(path);
    bool whole = wh_curve_cut(path, 0, duration);
    for (size_t i = 0; whole && i < cycles; i++) {
        if (i > 0 && own)
            take_stride(path, own);
        else if (i > 0)
            wh_continue_path(path, &made);
        whole = wh_curve_append(&made, path, (double)i * duration);
    }
    if (whole)
        wh_curve_replace(path, &made);
    wh_curve_free(&made);
    return whole;
}

void wh_motion_repeat(wh_workspace *work, wh_motion *motion, double cycles)
{
    wh_editor *editor = &work->editor;
    double numbers = 1, duration = motion->duration;
    for (size_t i = 0; i < motion->tracks.count; i++)
        numbers += (double)motion->tracks.items[i].base.curve.values.count;
    if (numbers * cycles > MOST_NUMBERS)
        wh_editor_fail(editor, "so many cycles of %s would hold more than %d numbers",
                       wh_chars(motion->name), MOST_NUMBERS);
    if (editor->failed || !wh_motion_begin_keys(work, motion))
        return;
    size_t whole = (size_t)ceil(cycles);
    carriers bodies = whole > 1 ? find_carriers(work, motion) : (carriers){0};
    for (size_t i = 0; i < motion->tracks.count; i++) {
        wh_motion_track *track = &motion->tracks.items[i];
        const carrier *own = carrier_of(&bodies, &track->base);
        wh_editor_need(editor, own || (bodies.count == 0 && wh_track_travels(motion, track))
                                   ? repeat_travel(&track->base.curve, duration, whole, own)
                                   : wh_curve_repeat(&track->base.curve, duration, whole));
    }
    WH_LIST_FREE(bodies);
    motion->duration = duration * (double)whole;
    if (cycles != (double)whole)
        wh_motion_cut(work, motion, (wh_time_span){0, duration * cycles});
    else
        wh_motion_end_keys(work, motion);
}
