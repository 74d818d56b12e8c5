/* joint_tree.h - what a humanoid is recognised from: those bones that can be joints, where they are
 * in a few poses, and what their names suggest. For the files behind humanoid.h only. */
#ifndef WH_MOTION_RIG_JOINT_TREE_H
#define WH_MOTION_RIG_JOINT_TREE_H

#include "motion/rig/humanoid.h"

enum { WH_TREE_POSES = 16 };

typedef struct {
    bool is_joint;
    bool is_tip;      /* it only marks where its parent ends */
    int parent;       /* the nearest joint above */
    int children;     /* that are joints */
    int last;         /* the last bone within it */
    const char *hint; /* the H-Anim name that its name or VRM's table gives it, or NULL */
    double extent;    /* how far the farthest joint below it is */
    wh_vec3 at[WH_TREE_POSES];
} wh_tree_joint;

typedef struct {
    const wh_skeleton *skeleton;
    wh_tree_joint *joints; /* one for each bone */
    int count;
    int poses;          /* the motion's, or else the rest pose alone */
    double hint_weight; /* how much a hint counts */
    wh_pose rest;
} wh_joint_tree;

/* False if memory ran out; free it either way. */
WH_MUST_CHECK bool wh_joint_tree_create(wh_joint_tree *tree, const wh_skeleton *skeleton,
                                        const wh_pose_samples *samples);
void wh_joint_tree_free(wh_joint_tree *tree);

static inline bool wh_tree_holds(const wh_joint_tree *tree, int ancestor, int bone)
{
    return bone >= ancestor && bone <= tree->joints[ancestor].last;
}

static inline wh_vec3 wh_tree_offset(const wh_joint_tree *tree, int pose, int from, int to)
{
    return wh_sub(tree->joints[to].at[pose], tree->joints[from].at[pose]);
}

/* The mean over the poses. */
double wh_tree_distance(const wh_joint_tree *tree, int a, int b);
/* The nearest joint at or above both, or -1. */
int wh_tree_fork(const wh_joint_tree *tree, int a, int b);

/* ---- limb_search.c: sets the limbs' bones, `pelvis`, `chest`, `sides_guessed`, `confidence` and
 * `doubt`. False if memory ran out. ---- */
WH_MUST_CHECK bool wh_find_limbs(const wh_joint_tree *tree, wh_humanoid *body);

/* ---- fingers.c ---- */
void wh_find_fingers(const wh_joint_tree *tree, wh_body_side *side);

/* ---- reference_pose.c: sets `reference`, all measures, and the limbs' axes and lengths. False if
 * memory ran out. ---- */
WH_MUST_CHECK bool wh_find_reference(const wh_joint_tree *tree, const wh_pose_samples *samples,
                                     wh_humanoid *body);

#endif
