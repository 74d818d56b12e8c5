/* ik.c - a limb in closed form, and a chain by weighted, damped least squares. */
#include "motion/rig/ik.h"

enum { MOST_ROUNDS = 200 };
static const double MOST_BEND = 2.7, UNLOCKED = 0.6, CLOSE_ENOUGH = 1e-6, LONGEST_TURN = 0.1;

wh_vec3 wh_facing(const wh_pose *rest)
{
    static const char *const pairs[][2] = {{"l_hip", "r_hip"}, {"l_shoulder", "r_shoulder"}};
    for (size_t i = 0; i < WH_COUNT(pairs); i++) {
        int left = wh_bone_of_joint(rest->skeleton, pairs[i][0]),
            right = wh_bone_of_joint(rest->skeleton, pairs[i][1]);
        if (left < 0 || right < 0)
            continue;
        wh_vec3 across = wh_sub(wh_bone_position(rest, left), wh_bone_position(rest, right));
        if (wh_length(wh_horizontal(across)) > 0)
            return wh_normalize(wh_cross(across, WH_UP));
    }
    return (wh_vec3){0, 0, 1};
}

wh_limb wh_limb_of(const wh_pose *rest, int upper, int hinge, int end, wh_vec3 bends_to)
{
    wh_vec3 first = wh_bone_offset(rest, upper, hinge), second = wh_bone_offset(rest, hinge, end);
    wh_vec3 axis = wh_cross(wh_normalize(first), wh_normalize(second));
    if (wh_length(axis) < 0.3)
        axis = wh_cross(first, bends_to);
    axis = wh_length(axis) > 0 ? wh_normalize(axis) : wh_perpendicular(bends_to);
    return (wh_limb){upper, hinge, end,
                     wh_rotate(wh_quat_inverse(wh_bone_rotation(rest, upper)), axis),
                     wh_length(first) + wh_length(second)};
}

/* That of the present bend; near straight, where that is noise, the limb's own. */
static wh_vec3 hinge_axis(const wh_pose *pose, const wh_limb *limb)
{
    wh_vec3 own = wh_rotate(wh_bone_rotation(pose, limb->upper), limb->axis);
    wh_vec3 bent = wh_cross(wh_normalize(wh_bone_offset(pose, limb->upper, limb->hinge)),
                            wh_normalize(wh_bone_offset(pose, limb->hinge, limb->end)));
    return wh_normalize(wh_add(wh_scale(own, 0.3), wh_scale(bent, fabs(wh_dot(bent, own)))));
}

static double bend_about(wh_vec3 axis, wh_vec3 first, wh_vec3 second)
{
    return atan2(wh_dot(wh_cross(first, second), axis),
                 wh_dot(first, second) - wh_dot(first, axis) * wh_dot(second, axis));
}

void wh_place_limb(wh_pose *pose, const wh_limb *limb, wh_vec3 goal)
{
    if (wh_length(wh_sub(goal, wh_bone_position(pose, limb->end))) < CLOSE_ENOUGH * limb->length)
        return;
    wh_quat kept = wh_bone_rotation(pose, limb->end);
    wh_vec3 axis = hinge_axis(pose, limb), first = wh_bone_offset(pose, limb->upper, limb->hinge);
    wh_vec3 second = wh_bone_offset(pose, limb->hinge, limb->end);
    wh_vec3 wanted = wh_sub(goal, wh_bone_position(pose, limb->upper));
    double dot = (wh_dot(wanted, wanted) - wh_dot(first, first) - wh_dot(second, second)) / 2 -
                 wh_dot(first, axis) * wh_dot(second, axis);
    double across = wh_length(wh_cross(first, axis)) * wh_length(wh_cross(second, axis));
    if (across > 0) {
        double bend = fmin(acos(wh_clamp(dot / across, -1, 1)), MOST_BEND);
        wh_turn_bone(pose, limb->hinge,
                     wh_quat_about(axis, bend - bend_about(axis, first, second)));
    }
    wh_turn_bone(pose, limb->upper,
                 wh_quat_between(wh_bone_offset(pose, limb->upper, limb->end), wanted));
    wh_set_bone_rotation(pose, limb->end, kept);
}

static wh_chain_link link_for(const wh_skeleton *skeleton, int bone)
{
    const char *joint = skeleton->bones[bone].joint;
    if (!joint || wh_joint_is(joint, "shoulder") || wh_joint_is(joint, "hip"))
        return (wh_chain_link){bone, 1, 2.4};
    if (wh_joint_is(joint, "elbow") || wh_joint_is(joint, "knee"))
        return (wh_chain_link){bone, 1, WH_PI};
    if (joint[1] == '_') /* a collarbone, a wrist, a finger */
        return (wh_chain_link){bone, 0.2, 0.4};
    return (wh_chain_link){bone, 0.6, 0.7};
}

wh_chain wh_chain_of(const wh_pose *rest, int end, int top)
{
    const wh_skeleton *skeleton = rest->skeleton;
    bool human = skeleton->bones[end].joint != NULL;
    wh_chain chain = {.end = end, .limb.hinge = -1};
    for (int at = skeleton->bones[end].parent;
         at >= top && at >= 0 && chain.count < WH_LONGEST_CHAIN; at = skeleton->bones[at].parent)
        if (skeleton->bones[at].turns &&
            (skeleton->bones[at].joint || (!human && *skeleton->bones[at].name)))
            chain.links[chain.count++] = link_for(skeleton, at);
    for (int i = 0; i + 1 < chain.count; i++) {
        const char *joint = skeleton->bones[chain.links[i].bone].joint;
        bool knee = wh_joint_is(joint, "knee");
        if (knee || wh_joint_is(joint, "elbow"))
            chain.limb = wh_limb_of(rest, chain.links[i + 1].bone, chain.links[i].bone,
                                    i > 0 ? chain.links[i - 1].bone : end,
                                    wh_scale(wh_facing(rest), knee ? -1 : 1));
    }
    return chain;
}

static wh_quat turn_by(wh_vec3 vector)
{
    return wh_quat_about(vector, wh_length(vector));
}

static wh_quat within_own_limits(const wh_bone *bone, wh_quat rotation)
{
    wh_vec3 axis;
    double angle = remainder(wh_quat_axis_angle(rotation, &axis), 2 * WH_PI);
    return turn_by((wh_vec3){wh_clamp(axis.x * angle, bone->lower.x, bone->upper.x),
                             wh_clamp(axis.y * angle, bone->lower.y, bone->upper.y),
                             wh_clamp(axis.z * angle, bone->lower.z, bone->upper.z)});
}

typedef struct {
    wh_pose *pose;
    const wh_chain *chain;
    wh_quat start[WH_LONGEST_CHAIN];
    double ease[WH_LONGEST_CHAIN]; /* falls as a joint presses on its limit */
    wh_vec3 axis;                  /* of the hinge, in this round */
} solver;

/* The turn of one joint that answers a pull on the end. */
static wh_vec3 yield_to(const solver *self, int link, wh_vec3 lever, wh_vec3 pull)
{
    wh_vec3 turn = wh_scale(wh_cross(lever, pull), self->ease[link]);
    return self->chain->links[link].bone == self->chain->limb.hinge
               ? wh_scale(self->axis, wh_dot(self->axis, turn))
               : turn;
}

static void turn_link(solver *self, int index, wh_vec3 turn)
{
    const wh_chain_link *link = &self->chain->links[index];
    const wh_limb *limb = &self->chain->limb;
    const wh_bone *bone = &self->pose->skeleton->bones[link->bone];
    wh_quat *local = &self->pose->local[link->bone].rotation;
    bool pressed = false;
    if (link->bone == limb->hinge) {
        double bend = bend_about(self->axis, wh_bone_offset(self->pose, limb->upper, limb->hinge),
                                 wh_bone_offset(self->pose, limb->hinge, limb->end));
        double asked = wh_dot(turn, self->axis);
        double allowed = wh_clamp(asked, fmin(-bend, 0), fmax(MOST_BEND - bend, 0));
        pressed = allowed != asked;
        turn = wh_scale(self->axis, allowed);
    }
    wh_turn_bone(self->pose, link->bone, turn_by(turn));
    wh_quat unlimited = *local;
    double turned = wh_quat_distance(self->start[index], unlimited);
    if (bone->limited)
        *local = within_own_limits(bone, unlimited);
    else if (turned > link->range)
        *local = wh_quat_slerp(self->start[index], unlimited, link->range / turned);
    wh_pose_update(self->pose, link->bone);
    if (pressed || wh_quat_distance(unlimited, *local) > 1e-6)
        self->ease[index] = fmax(self->ease[index] * 0.7, 0.02 * link->ease);
}

static void step_towards(solver *self, wh_vec3 miss)
{
    const wh_chain *chain = self->chain;
    wh_vec3 levers[WH_LONGEST_CHAIN], turns[WH_LONGEST_CHAIN];
    double size = 0, longest = 0;
    if (chain->limb.hinge >= 0)
        self->axis = hinge_axis(self->pose, &chain->limb);
    for (int i = 0; i < chain->count; i++) {
        levers[i] = wh_bone_offset(self->pose, chain->links[i].bone, chain->end);
        size += self->ease[i] * wh_dot(levers[i], levers[i]);
    }
    /* How the end moves for a pull along each axis; the inverse gives the pull for the miss. */
    wh_vec3 give[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        wh_vec3 pull = give[axis];
        give[axis] = wh_scale(pull, 1e-4 * size + 0.05 * wh_dot(miss, miss));
        for (int i = 0; i < chain->count; i++)
            give[axis] =
                wh_add(give[axis], wh_cross(yield_to(self, i, levers[i], pull), levers[i]));
    }
    wh_affine inverse;
    wh_affine_invert(&(wh_affine){give[0], give[1], give[2], {0, 0, 0}}, &inverse);
    for (int i = 0; i < chain->count; i++) {
        turns[i] = yield_to(self, i, levers[i], wh_map_vector(&inverse, miss));
        longest = fmax(longest, wh_length(turns[i]));
    }
    for (int i = 0; i < chain->count; i++)
        turn_link(self, i, wh_scale(turns[i], LONGEST_TURN / fmax(longest, LONGEST_TURN)));
}

/* From straight, a hinge cannot tell that bending would bring the end nearer. */
static void unlock(wh_pose *pose, const wh_limb *limb, wh_vec3 goal)
{
    wh_vec3 axis = hinge_axis(pose, limb);
    double bend = bend_about(axis, wh_bone_offset(pose, limb->upper, limb->hinge),
                             wh_bone_offset(pose, limb->hinge, limb->end));
    double reach = wh_length(wh_bone_offset(pose, limb->upper, limb->end));
    double spare = 1 - wh_length(wh_sub(goal, wh_bone_position(pose, limb->upper))) / reach;
    if (spare > 0 && bend < UNLOCKED)
        wh_turn_bone(pose, limb->hinge, wh_quat_about(axis, fmin(4 * spare, UNLOCKED - bend)));
}

double wh_solve_chain(wh_pose *pose, const wh_chain *chain, wh_vec3 goal)
{
    solver self = {.pose = pose, .chain = chain};
    for (int i = 0; i < chain->count; i++) {
        self.start[i] = pose->local[chain->links[i].bone].rotation;
        self.ease[i] = chain->links[i].ease;
    }
    if (chain->limb.hinge >= 0)
        unlock(pose, &chain->limb, goal);
    for (int round = 0;; round++) {
        wh_vec3 miss = wh_sub(goal, wh_bone_position(pose, chain->end));
        if (round == MOST_ROUNDS || !(wh_length(miss) > CLOSE_ENOUGH))
            return wh_length(miss);
        step_towards(&self, miss);
    }
}
