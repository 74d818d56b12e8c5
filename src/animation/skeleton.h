/* skeleton.h - a tree of bones at rest. Any model is one: each of its transforms is a bone. */
#ifndef WH_ANIMATION_SKELETON_H
#define WH_ANIMATION_SKELETON_H

#include "base/decompose.h"
#include "scene/value.h"

typedef struct {
    wh_node *node;           /* as written; it lends the name too */
    const char *name;        /* its DEF name; else its `name` field; else "" */
    const char *joint;       /* its canonical H-Anim name, or NULL; no two bones share one */
    int parent;              /* an earlier bone; -1 for the first */
    wh_node *written_parent; /* NULL, unless its node hangs from another bone than `parent` */
    wh_trs rest;
    bool turns, slides; /* its rotation, and its translation, can be driven */
    bool limited;       /* its rotation vector stays between `lower` and `upper` */
    wh_vec3 lower, upper;
} wh_bone;

typedef struct {
    wh_bone *bones; /* depth first */
    int count;
    wh_affine to_world; /* of the coordinate system that the first bone stands in */
} wh_skeleton;

/* Accepts a zeroed one. */
void wh_skeleton_free(wh_skeleton *skeleton);

/* Each of these four returns the index of a bone, or -1 for none. */
int wh_bone_of_node(const wh_skeleton *skeleton, const wh_node *node);
/* `joint` is a canonical name: see joint_names.h. */
int wh_bone_of_joint(const wh_skeleton *skeleton, const char *joint);
/* The nearest turning bone at or above both. */
int wh_common_bone(const wh_skeleton *skeleton, int a, int b);
/* The turning bone just below, on the longest way down. */
int wh_next_bone(const wh_skeleton *skeleton, int bone);

/* Whether `bone` is `ancestor` or lies below it. */
bool wh_bone_is_within(const wh_skeleton *skeleton, int bone, int ancestor);

#endif
