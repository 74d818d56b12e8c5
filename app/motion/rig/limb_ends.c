/* limb_ends.c - see limb_ends.h. */
#include "motion/rig/limb_ends.h"

/* Has a pose that is relative to one bone be relative to another, at the same place. */
static void change_parent(wh_trs *own, const wh_pose *pose, int from, int to)
{
    wh_affine inward;
    if (!wh_affine_invert(&pose->world[to], &inward))
        return;
    wh_affine between = wh_affine_mul(&inward, &pose->world[from]);
    own->translation =
        wh_sub(wh_map_point(&between, wh_add(own->translation, own->center)), own->center);
    own->rotation = wh_quat_mul(wh_affine_rotation(&between), own->rotation);
    own->scale = wh_scale(own->scale, wh_affine_mean_scale(&between));
}

/* Whether a limb stops at this bone, but for a shape or a marker of its end. */
static bool ends_limb(const wh_skeleton *skeleton, int hinge)
{
    for (int i = hinge + 1; i < skeleton->count && skeleton->bones[i].parent >= hinge; i++) {
        const wh_bone *bone = &skeleton->bones[i];
        if (bone->turns && *bone->name && bone->parent != hinge)
            return false;
    }
    return true;
}

static bool is_detached(const wh_pose *rest, int upper, int hinge, int end)
{
    const wh_skeleton *skeleton = rest->skeleton;
    if (upper < 0 || hinge < 0 || end < 1 || !wh_bone_is_within(skeleton, hinge, upper) ||
        wh_bone_is_within(skeleton, end, upper) || wh_bone_is_within(skeleton, upper, end))
        return false;
    double ratio =
        wh_length(wh_bone_offset(rest, hinge, end)) / wh_length(wh_bone_offset(rest, upper, hinge));
    return skeleton->bones[end].slides && ratio > 0.3 && ratio < 3 && ends_limb(skeleton, hinge);
}

/* The new index of a bone, when `count` bones from `first` on move to just before `place`. */
static int moved_index(int bone, int first, int count, int place)
{
    if (bone >= first && bone < first + count)
        return bone - first + (place <= first ? place : place - count);
    return bone >= place && bone < first  ? bone + count
           : bone > first && bone < place ? bone - count
                                          : bone;
}

static bool attach(wh_skeleton *skeleton, const wh_pose *rest, int hinge, int end)
{
    wh_bone *old = skeleton->bones, *bones = calloc((size_t)skeleton->count, sizeof *bones);
    if (!bones)
        return false;
    int count = 1;
    while (end + count < skeleton->count && old[end + count].parent >= end)
        count++;
    change_parent(&old[end].rest, rest, old[end].parent, hinge);
    old[end].written_parent = old[old[end].parent].node;
    old[end].parent = hinge;
    for (int i = 0; i < skeleton->count; i++) {
        old[i].parent = moved_index(old[i].parent, end, count, hinge + 1);
        bones[moved_index(i, end, count, hinge + 1)] = old[i];
    }
    skeleton->bones = bones;
    free(old);
    return true;
}

bool wh_attach_limb_ends(wh_skeleton *skeleton)
{
    static const char *const limbs[][3] = {{"l_hip", "l_knee", "l_ankle"},
                                           {"r_hip", "r_knee", "r_ankle"},
                                           {"l_shoulder", "l_elbow", "l_wrist"},
                                           {"r_shoulder", "r_elbow", "r_wrist"}};
    bool whole = true;
    for (size_t i = 0; whole && i < WH_COUNT(limbs); i++) {
        int upper = wh_bone_of_joint(skeleton, limbs[i][0]);
        int hinge = wh_bone_of_joint(skeleton, limbs[i][1]);
        int end = wh_bone_of_joint(skeleton, limbs[i][2]);
        if (end < 0 || wh_bone_is_within(skeleton, end, hinge))
            continue;
        wh_pose rest;
        whole = wh_pose_create(&rest, skeleton) &&
                (!is_detached(&rest, upper, hinge, end) || attach(skeleton, &rest, hinge, end));
        wh_pose_free(&rest);
    }
    return whole;
}

static bool convert(const wh_skeleton *skeleton, wh_pose_samples *samples, int bone,
                    bool to_written)
{
    if (!skeleton->bones[bone].written_parent)
        return true;
    int parents[] = {wh_bone_of_node(skeleton, skeleton->bones[bone].written_parent),
                     skeleton->bones[bone].parent};
    wh_pose pose;
    bool whole = wh_pose_create(&pose, skeleton);
    for (size_t i = 0; whole && i < samples->frames; i++) {
        wh_pose_show(&pose, samples, i);
        change_parent(&pose.local[bone], &pose, parents[to_written], parents[!to_written]);
    }
    wh_pose_free(&pose);
    return whole;
}

bool wh_poses_to_written(const wh_skeleton *skeleton, wh_pose_samples *samples)
{
    bool whole = true;
    for (int i = 0; whole && i < skeleton->count; i++)
        whole = convert(skeleton, samples, i, true);
    return whole;
}

bool wh_poses_from_written(const wh_skeleton *skeleton, wh_pose_samples *samples)
{
    bool whole = true;
    for (int i = 0; whole && i < skeleton->count; i++)
        whole = convert(skeleton, samples, i, false);
    return whole;
}
