/* humanoid.c - from the four limbs to the rest of the body: spine, head, roles and mirror partners.
 */
#include "motion/rig/joint_tree.h"

/* The joints below `top`, down to `bottom`. Of too many, the lowest are kept. */
static wh_bone_chain chain_between(const wh_joint_tree *tree, int top, int bottom)
{
    wh_bone_chain chain = {0};
    for (int at = bottom; at > top && chain.count < WH_LONGEST_CHAIN;
         at = tree->joints[at].parent) {
        memmove(chain.bones + 1, chain.bones, (size_t)chain.count++ * sizeof(int));
        chain.bones[0] = at;
    }
    return chain;
}

static bool carries_or_is_in_limb(const wh_joint_tree *tree, const wh_humanoid *body, int bone)
{
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        int tops[] = {body->sides[side].arm.upper, body->sides[side].leg.upper};
        for (size_t i = 0; i < WH_COUNT(tops); i++)
            if (wh_tree_holds(tree, tops[i], bone) || wh_tree_holds(tree, bone, tops[i]))
                return true;
    }
    return false;
}

/* The joint above the chest that lies farthest along the trunk, and least aside. */
static int find_crown(const wh_joint_tree *tree, const wh_humanoid *body)
{
    int crown = -1;
    double most = 0;
    for (int i = body->chest + 1; i <= tree->joints[body->chest].last; i++) {
        if (!tree->joints[i].is_joint || carries_or_is_in_limb(tree, body, i))
            continue;
        double height = 0;
        for (int pose = 0; pose < tree->poses; pose++) {
            wh_vec3 up = {0}, way = wh_tree_offset(tree, pose, body->chest, i);
            for (int side = 0; side < WH_BODY_SIDES; side++)
                up = wh_add(up, wh_tree_offset(tree, pose, body->sides[side].leg.upper,
                                               body->sides[side].arm.upper));
            up = wh_normalize(up);
            height += wh_dot(way, up) - 0.5 * wh_length(wh_across(way, up));
        }
        if (height > most) {
            most = height;
            crown = i;
        }
    }
    return crown;
}

static wh_bone_chain find_neck(const wh_joint_tree *tree, const wh_humanoid *body)
{
    const wh_tree_joint *joints = tree->joints;
    for (int i = body->waist + 1; i <= joints[body->waist].last; i++)
        if (joints[i].is_joint && joints[i].hint && strcmp(joints[i].hint, "skullbase") == 0 &&
            !carries_or_is_in_limb(tree, body, i))
            return chain_between(tree, wh_tree_fork(tree, body->chest, i), i);
    wh_bone_chain neck = chain_between(tree, body->chest, find_crown(tree, body));
    /* The head is where eyes, jaw and hair fork, or else the last joint that is no end. */
    for (int i = 1; i < neck.count; i++) {
        if (joints[neck.bones[i]].children > 1) {
            neck.count = i + 1;
            return neck;
        }
    }
    const int *end = neck.bones + neck.count;
    if (neck.count > 0 && (joints[end[-1]].is_tip ||
                           (neck.count > 2 && wh_tree_distance(tree, end[-1], end[-2]) >
                                                  1.3 * wh_tree_distance(tree, end[-2], end[-3]))))
        neck.count--;
    return neck;
}

/* The last joint before the arm that lies well inside it. */
static int find_collar(const wh_joint_tree *tree, const wh_humanoid *body, const wh_limb *arm)
{
    wh_bone_chain chain = chain_between(tree, body->chest, tree->joints[arm->upper].parent);
    for (int i = 0; i < chain.count; i++)
        if (wh_joint_is(tree->joints[chain.bones[i]].hint, "sternoclavicular"))
            return chain.bones[i];
    double near = 0.1 * wh_tree_distance(tree, arm->upper, arm->hinge);
    for (int i = chain.count; i-- > 0;)
        if (wh_tree_distance(tree, chain.bones[i], arm->upper) > near)
            return chain.bones[i];
    return -1;
}

/* The ball of the foot: the first joint that is well on the way to the foot's far end. */
static int find_toes(const wh_joint_tree *tree, int ankle)
{
    int toes = -1;
    for (int i = tree->joints[ankle].last; i > ankle; i--) {
        const wh_tree_joint *own = &tree->joints[i];
        if (!own->is_joint || own->is_tip)
            continue;
        if (wh_joint_is(own->hint, "metatarsal") &&
            !wh_joint_is(tree->joints[own->parent].hint, "metatarsal"))
            return i;
        if (wh_tree_distance(tree, ankle, i) > 0.55 * tree->joints[ankle].extent)
            toes = i;
    }
    return toes;
}

/* Joints just above the waist, such as a Biped's pelvis, are part of the body. */
static int find_root(const wh_joint_tree *tree, const wh_humanoid *body)
{
    const wh_limb *leg = &body->sides[WH_LEFT_SIDE].leg;
    double near = 0.5 * wh_tree_distance(tree, leg->upper, leg->hinge);
    int root = body->waist;
    for (int at = tree->joints[root].parent;
         at > 0 && wh_tree_distance(tree, at, body->waist) < near; at = tree->joints[at].parent)
        root = at;
    return root;
}

/* Spreads names over a chain, with the last on its last bone. */
static void name_chain(wh_humanoid *body, const wh_bone_chain *chain, const char *const *names,
                       int count)
{
    for (int i = 0, used = -1; i < chain->count; i++) {
        int name = chain->count == 1 ? count - 1 : i * (count - 1) / (chain->count - 1);
        if (name > used)
            body->roles[chain->bones[i]] = names[name];
        used = name;
    }
}

#define SIDED(name)          \
    {                        \
        "l_" name, "r_" name \
    }
#define FINGER(name)                                      \
    {                                                     \
        SIDED(name "1"), SIDED(name "2"), SIDED(name "3") \
    }

static void name_roles(const wh_joint_tree *tree, wh_humanoid *body)
{
    static const char *const spine[] = {"vl5", "vl3", "vl1", "vt12", "vt10", "vt6", "vt1"};
    static const char *const neck[] = {"vc7", "vc4", "vc2", "skullbase"};
    static const char *const limbs[][WH_BODY_SIDES] = {
        SIDED("hip"),      SIDED("knee"),  SIDED("ankle"), SIDED("metatarsal"),
        SIDED("shoulder"), SIDED("elbow"), SIDED("wrist"), SIDED("sternoclavicular")};
    static const char *const fingers[WH_FINGERS][WH_PHALANGES][WH_BODY_SIDES] = {
        FINGER("thumb"), FINGER("index"), FINGER("middle"), FINGER("ring"), FINGER("pinky")};
    name_chain(body, &body->spine, spine, WH_COUNT(spine));
    name_chain(body, &body->neck, neck, WH_COUNT(neck));
    body->roles[body->pelvis] = "sacroiliac";
    body->roles[body->root] = "HumanoidRoot";
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const wh_body_side *own = &body->sides[side];
        int bones[] = {own->leg.upper, own->leg.hinge, own->leg.end, own->toes,
                       own->arm.upper, own->arm.hinge, own->arm.end, own->collar};
        for (size_t i = 0; i < WH_COUNT(bones); i++)
            if (bones[i] >= 0)
                body->roles[bones[i]] = limbs[i][side];
        for (int finger = 0; finger < WH_FINGERS; finger++)
            for (int i = 0; i < own->fingers[finger].count && i < WH_PHALANGES; i++)
                if (!tree->joints[own->fingers[finger].bones[i]].is_tip)
                    body->roles[own->fingers[finger].bones[i]] = fingers[finger][i][side];
    }
}

/* Partners that have no role are those whose parents are partners, and whose places are nearest to
 * each other's reflections. */
static void find_mirror_by_place(const wh_humanoid *body, const wh_pose *pose, int bone)
{
    const wh_bone *bones = pose->skeleton->bones;
    int parent = bones[bone].parent, other = parent < 0 ? -1 : body->mirror[parent], best = -1;
    if (other < 0)
        return;
    wh_vec3 left = wh_cross(body->up, body->forward), way = wh_bone_offset(pose, parent, bone);
    wh_vec3 reflected = wh_sub(way, wh_scale(left, 2 * wh_dot(way, left)));
    double least = 0.3 * wh_length(way) + 0.01 * body->leg_length;
    for (int i = other + 1; i < pose->skeleton->count; i++) {
        if (bones[i].parent != other || body->mirror[i] >= 0 || bones[i].turns != bones[bone].turns)
            continue;
        double off = wh_length(wh_sub(wh_bone_offset(pose, other, i), reflected));
        if (off < least || (off == 0 && best < 0)) {
            least = off;
            best = i;
        }
    }
    if (best >= 0) {
        body->mirror[bone] = best;
        body->mirror[best] = bone;
    }
}

void wh_find_mirrors_by_place(const wh_humanoid *body, const wh_pose *pose)
{
    for (int i = 0; i < pose->skeleton->count; i++)
        if (body->mirror[i] < 0)
            find_mirror_by_place(body, pose, i);
}

static bool find_mirrors(const wh_joint_tree *tree, wh_humanoid *body)
{
    const wh_bone *bones = tree->skeleton->bones;
    int *mirror = body->mirror;
    for (int i = 0; i < tree->count; i++) {
        bool central = wh_tree_holds(tree, i, body->pelvis) || wh_tree_holds(tree, i, body->chest);
        mirror[i] = central || (body->roles[i] && body->roles[i][1] != '_') ? i : -1;
    }
    for (int i = 0; i < tree->count; i++)
        for (int j = 0; body->roles[i] && mirror[i] < 0 && j < tree->count; j++)
            if (j != i && wh_joint_is(body->roles[j], body->roles[i] + 2))
                mirror[i] = j;
    for (int i = tree->count; i-- > 1;) {
        int own = bones[i].parent, other = mirror[i] > 0 ? bones[mirror[i]].parent : -1;
        if (other >= 0 && mirror[own] < 0 && mirror[other] < 0) {
            mirror[own] = other;
            mirror[other] = own;
        }
    }
    wh_pose pose;
    bool whole = wh_pose_create(&pose, tree->skeleton);
    if (whole) {
        wh_pose_reference(&pose, body);
        wh_find_mirrors_by_place(body, &pose);
    }
    wh_pose_free(&pose);
    return whole;
}

static bool complete(const wh_joint_tree *tree, const wh_pose_samples *samples, wh_humanoid *body)
{
    size_t count = (size_t)tree->count;
    body->roles = calloc(count, sizeof *body->roles);
    body->mirror = calloc(count, sizeof *body->mirror);
    body->reference = calloc(count, sizeof *body->reference);
    if (!body->roles || !body->mirror || !body->reference)
        return false;
    body->waist = wh_tree_fork(tree, body->pelvis, body->chest);
    body->root = find_root(tree, body);
    body->spine = chain_between(tree, body->waist, body->chest);
    body->neck = find_neck(tree, body);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        wh_body_side *own = &body->sides[side];
        own->collar = find_collar(tree, body, &own->arm);
        own->toes = find_toes(tree, own->leg.end);
        wh_find_fingers(tree, own);
    }
    name_roles(tree, body);
    return wh_find_reference(tree, samples, body) && find_mirrors(tree, body);
}

bool wh_recognise_humanoid(const wh_skeleton *skeleton, const wh_pose_samples *samples,
                           wh_humanoid *body)
{
    *body = (wh_humanoid){0};
    samples = samples && samples->frames > 0 ? samples : NULL;
    wh_joint_tree tree;
    bool whole = wh_joint_tree_create(&tree, skeleton, samples) && wh_find_limbs(&tree, body) &&
                 (body->doubt || complete(&tree, samples, body));
    wh_joint_tree_free(&tree);
    if (!whole)
        body->doubt = "memory ran out";
    return whole;
}

void wh_humanoid_free(wh_humanoid *body)
{
    free(body->roles);
    free(body->mirror);
    free(body->reference);
    *body = (wh_humanoid){0};
}

void wh_label_joints(const wh_humanoid *body, wh_skeleton *skeleton)
{
    for (int i = 0; wh_is_humanoid(body) && i < skeleton->count; i++) {
        const char *role = body->roles[i];
        int holder = role ? wh_bone_of_joint(skeleton, role) : -1;
        /* The joints of a spine have no one right name, so those that it has are kept. */
        if (!role || (role[1] != '_' && (holder >= 0 || skeleton->bones[i].joint)))
            continue;
        if (holder >= 0)
            skeleton->bones[holder].joint = NULL;
        skeleton->bones[i].joint = role;
    }
}
