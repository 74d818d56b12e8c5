/* joint_tree.c - tells joints from the transforms that only place shapes, and samples them. */
#include "motion/rig/joint_tree.h"

#include "scene/edit.h"

static bool is_of_kind(const wh_bone *bone, const char *ending)
{
    return bone->node && wh_slice_ends_like(wh_slice_of(bone->node->type->name), ending);
}

static bool is_in_vrm_table(const wh_bone *bone)
{
    return bone->node && wh_metadata_list(bone->node, WH_HUMAN_BONE, WHIRL_MFSTRING).count > 0;
}

/* A model with no skin is imported with its last joints as sites. */
static bool is_last_joint(const wh_bone *site)
{
    return site->joint || wh_canonical_joint(site->name);
}

/* Joint nodes if there are any; else the named transforms; else all. */
static void mark_joints(wh_joint_tree *tree)
{
    const wh_bone *bones = tree->skeleton->bones;
    int typed = 0, named = 0;
    for (int i = 0; i < tree->count; i++) {
        typed += is_of_kind(&bones[i], "Joint");
        named += bones[i].turns && *bones[i].name;
    }
    const int fewest = 12; /* the joints of four limbs */
    for (int i = tree->count; i-- > 0;) {
        wh_tree_joint *own = &tree->joints[i];
        bool marked = typed >= fewest ? is_of_kind(&bones[i], "Joint")
                                      : named < fewest || *bones[i].name || bones[i].joint;
        own->is_joint = bones[i].turns &&
                        (is_of_kind(&bones[i], "Site")
                             ? is_last_joint(&bones[i])
                             : marked || (own->children > 0 && !is_of_kind(&bones[i], "Humanoid")));
        own->last = own->last > i ? own->last : i;
        if (bones[i].parent < 0)
            continue;
        wh_tree_joint *parent = &tree->joints[bones[i].parent];
        parent->children += own->is_joint ? 1 : own->children;
        parent->last = parent->last > own->last ? parent->last : own->last;
    }
}

/* A last joint's only site is its end, as in BVH. */
static void mark_tips(wh_joint_tree *tree)
{
    for (int i = 0; i < tree->count; i++) {
        wh_tree_joint *own = &tree->joints[i];
        if (!own->is_joint || own->children > 0)
            continue;
        int sites = 0, site = -1;
        for (int below = i + 1; below <= own->last; below++) {
            if (is_of_kind(&tree->skeleton->bones[below], "Site")) {
                sites++;
                site = below;
            }
        }
        if (sites == 1) {
            tree->joints[site].is_joint = tree->joints[site].is_tip = true;
            own->children = 1;
        }
    }
}

static void read_hints(wh_joint_tree *tree)
{
    const wh_bone *bones = tree->skeleton->bones;
    bool has_table = false;
    for (int i = 0; i < tree->count; i++)
        has_table |= is_in_vrm_table(&bones[i]);
    tree->hint_weight = has_table ? 12 : 3;
    for (int i = 0; i < tree->count; i++)
        if (!tree->joints[i].is_tip)
            tree->joints[i].hint =
                bones[i].joint || has_table ? bones[i].joint : wh_canonical_joint(bones[i].name);
}

bool wh_joint_tree_create(wh_joint_tree *tree, const wh_skeleton *skeleton,
                          const wh_pose_samples *samples)
{
    *tree = (wh_joint_tree){.skeleton = skeleton,
                            .joints = calloc((size_t)skeleton->count, sizeof *tree->joints),
                            .count = skeleton->count,
                            .poses = samples ? WH_TREE_POSES : 1};
    if (!tree->joints || !wh_pose_create(&tree->rest, skeleton))
        return false;
    mark_joints(tree);
    mark_tips(tree);
    read_hints(tree);
    for (int pose = 0; pose < tree->poses; pose++) {
        if (samples)
            wh_pose_show(&tree->rest, samples,
                         samples->frames * (size_t)(2 * pose + 1) / (2 * (size_t)tree->poses));
        for (int i = 0; i < tree->count; i++)
            tree->joints[i].at[pose] = wh_bone_position(&tree->rest, i);
    }
    wh_pose_at(&tree->rest, NULL, 0);
    for (int i = 0; i < tree->count; i++) {
        wh_tree_joint *own = &tree->joints[i];
        int above = skeleton->bones[i].parent;
        own->parent =
            above < 0 || tree->joints[above].is_joint ? above : tree->joints[above].parent;
        for (int at = own->parent; own->is_joint && at >= 0; at = tree->joints[at].parent)
            tree->joints[at].extent =
                fmax(tree->joints[at].extent, wh_length(wh_tree_offset(tree, 0, at, i)));
    }
    return true;
}

void wh_joint_tree_free(wh_joint_tree *tree)
{
    free(tree->joints);
    wh_pose_free(&tree->rest);
}

double wh_tree_distance(const wh_joint_tree *tree, int a, int b)
{
    double sum = 0;
    for (int pose = 0; pose < tree->poses; pose++)
        sum += wh_length(wh_tree_offset(tree, pose, a, b));
    return sum / tree->poses;
}

int wh_tree_fork(const wh_joint_tree *tree, int a, int b)
{
    while (a >= 0 && !wh_tree_holds(tree, a, b))
        a = tree->joints[a].parent;
    return a;
}
