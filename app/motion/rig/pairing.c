/* pairing.c - pairs bones by name, and then by where they lie in the body. */
#include "motion/rig/pairing.h"

/* Human limbs may have joints between the main ones, which other bodies lack. */
static int next_source(const wh_skeleton *from, int bone)
{
    static const char *const steps[][2] = {
        {"l_hip", "l_knee"},       {"l_knee", "l_ankle"},     {"r_hip", "r_knee"},
        {"r_knee", "r_ankle"},     {"l_shoulder", "l_elbow"}, {"l_elbow", "l_wrist"},
        {"r_shoulder", "r_elbow"}, {"r_elbow", "r_wrist"},
    };
    const char *joint = from->bones[bone].joint;
    for (size_t i = 0; joint && i < WH_COUNT(steps); i++)
        if (strcmp(joint, steps[i][0]) == 0)
            return wh_bone_of_joint(from, steps[i][1]);
    return -1;
}

/* Whether the names are equal, or become so without a prefix such as `robot2_`. */
static bool is_namesake(const char *a, const char *b)
{
    const char *tails[] = {strchr(a, '_'), strchr(b, '_')};
    return *a && (wh_slice_like(wh_slice_of(a), b) ||
                  (tails[0] && tails[0] - a > 1 && wh_slice_like(wh_slice_of(tails[0] + 1), b)) ||
                  (tails[1] && tails[1] - b > 1 && wh_slice_like(wh_slice_of(tails[1] + 1), a)) ||
                  (tails[0] && tails[1] && tails[0] - a > 5 && tails[1] - b > 5 &&
                   strlen(tails[0]) > 4 && wh_slice_like(wh_slice_of(tails[0]), tails[1])));
}

int wh_namesake(const wh_skeleton *from, const wh_bone *bone)
{
    if (bone->joint)
        return wh_bone_of_joint(from, bone->joint);
    int found = -1;
    for (int i = 1; i < from->count; i++) {
        const wh_bone *other = &from->bones[i];
        if (other->joint || !other->turns || !is_namesake(other->name, bone->name))
            continue;
        if (found < 0 || strcmp(other->name, bone->name) == 0)
            found = i;
    }
    return found;
}

bool wh_bone_ever_moves(const wh_skeleton *skeleton, const wh_pose_samples *samples, int bone)
{
    const wh_trs *rest = &skeleton->bones[bone].rest;
    for (size_t i = 0; i < samples->frames; i++) {
        const wh_trs *now = &samples->poses[i * (size_t)skeleton->count + (size_t)bone];
        if (wh_quat_distance(now->rotation, rest->rotation) > 1e-4 ||
            wh_length(wh_sub(now->translation, rest->translation)) >
                1e-4 * (1 + wh_length(rest->translation)))
            return true;
    }
    return false;
}

static int fork_of(const wh_skeleton *skeleton, const char *left, const char *right)
{
    return wh_common_bone(skeleton, wh_bone_of_joint(skeleton, left),
                          wh_bone_of_joint(skeleton, right));
}

/* Spines have any number of joints, but what carries the arms must follow what carries them. */
static void pair_fork(const wh_skeleton *from, const wh_skeleton *to, wh_bone_pair *pairs,
                      const char *left, const char *right)
{
    int own = fork_of(to, left, right), other = fork_of(from, left, right);
    if (own > 0 && other >= 0 && !pairs[own].unlike)
        pairs[own].source = other;
}

int wh_pair_bones(const wh_skeleton *from, const wh_skeleton *to, wh_bone_pair *pairs)
{
    for (int i = 0; i < to->count; i++) {
        int next = pairs[i].source >= 0 && pairs[i].unlike ? wh_next_bone(to, i) : -1;
        if (next >= 0 && pairs[next].source < 0 && !to->bones[next].joint)
            pairs[next] = (wh_bone_pair){next_source(from, pairs[i].source), true, 0};
    }
    for (int i = 0; i < to->count; i++)
        if (pairs[i].source < 0 && to->bones[i].turns && (i > 0 || to->bones[i].joint))
            pairs[i] = (wh_bone_pair){wh_namesake(from, &to->bones[i]), false, 0};
    pair_fork(from, to, pairs, "l_shoulder", "r_shoulder");
    pair_fork(from, to, pairs, "l_hip", "r_hip");
    int count = 0;
    for (int i = 0; i < to->count; i++)
        count += pairs[i].source >= 0;
    return count;
}
