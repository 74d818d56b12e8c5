/* humanoid.h - recognises a human body in a skeleton (doc/humanoids.md).
 *
 * The skeleton's shape and motion decide; names are evidence. Bones are indexes into the skeleton,
 * and -1 is none. Lengths and directions are the world's. */
#ifndef WH_MOTION_RIG_HUMANOID_H
#define WH_MOTION_RIG_HUMANOID_H

#include "motion/rig/ik.h"

enum { WH_LEFT_SIDE, WH_RIGHT_SIDE, WH_BODY_SIDES };
enum { WH_FINGERS = 5, WH_PHALANGES = 3 };

/* Each bone is above the next. */
typedef struct {
    int count, bones[WH_LONGEST_CHAIN];
} wh_bone_chain;

typedef struct {
    wh_limb leg, arm; /* hip, knee and ankle; shoulder, elbow and wrist */
    int collar, toes; /* either may be none */
    /* From the thumb on, and each from its knuckle; a bone past the phalanges is the tip. */
    wh_bone_chain fingers[WH_FINGERS];
} wh_body_side;

typedef struct {
    double confidence; /* from 0 to 1 */
    /* Why it is no humanoid, as a clause about "it". Unless this is NULL, nothing below is set. */
    const char *doubt;

    int root;            /* carries the whole body, and travels with it */
    int waist;           /* where spine and legs part; often the root */
    int pelvis, chest;   /* where the legs fork, and the arms */
    wh_bone_chain spine; /* from above the waist to the chest; may be empty */
    wh_bone_chain neck;  /* ends with the head; may be empty */
    wh_body_side sides[WH_BODY_SIDES];
    bool sides_guessed; /* nothing told left from right, so it is taken to face +Z */

    /* For each bone. */
    const char **roles; /* its H-Anim name, or NULL */
    int *mirror;        /* its partner on the other side; itself on the midline; else none */
    wh_trs *reference;  /* a pose that stands on the floor along `up`, and faces `forward` */

    bool rest_stands;    /* the reference is made from the rest pose, not from the motion */
    wh_vec3 up, forward; /* `up` is an axis of the world */
    double floor;        /* along `up` */
    double ankle_level;  /* along `up`, of an ankle that stands on the floor */
    double leg_length;   /* thigh and shin */
    double metres_per_unit;
    wh_vec3 pelvis_forward, pelvis_left; /* as that bone sees them */
} wh_humanoid;

/* `samples` may be NULL. False if memory ran out; free `body` either way. */
WH_MUST_CHECK bool wh_recognise_humanoid(const wh_skeleton *skeleton,
                                         const wh_pose_samples *samples, wh_humanoid *body);
/* Accepts a zeroed one. */
void wh_humanoid_free(wh_humanoid *body);

static inline bool wh_is_humanoid(const wh_humanoid *body)
{
    return body->roles && !body->doubt;
}

/* Corrects each bone's `joint` by the roles, so that wh_bone_of_joint() finds what was recognised.
 */
void wh_label_joints(const wh_humanoid *body, wh_skeleton *skeleton);

/* Gives partners to the bones that have none in `mirror`, by where they lie in a symmetric pose. It
 * needs only that, `up`, `forward` and `leg_length`. */
void wh_find_mirrors_by_place(const wh_humanoid *body, const wh_pose *pose);

/* ---- reference_pose.c: questions about any pose of the skeleton ---- */

/* Puts a pose into the reference pose. */
void wh_pose_reference(wh_pose *pose, const wh_humanoid *body);
/* The point between the hips, at which travel is measured. */
wh_vec3 wh_body_position(const wh_humanoid *body, const wh_pose *pose);
/* From there to the point between the shoulders. */
wh_vec3 wh_body_trunk(const wh_humanoid *body, const wh_pose *pose);
/* The way that the pelvis faces: a unit vector along the floor, even in a bow. */
wh_vec3 wh_body_heading(const wh_humanoid *body, const wh_pose *pose);
/* How far an ankle is above where it would stand on the floor. */
double wh_foot_height(const wh_humanoid *body, const wh_pose *pose, int side);
/* Sets, for each frame, whether that foot is planted. False if memory ran out. */
WH_MUST_CHECK bool wh_foot_contacts(const wh_humanoid *body, const wh_skeleton *skeleton,
                                    const wh_pose_samples *samples, int side, bool *planted);

#endif
