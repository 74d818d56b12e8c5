/* mirror.c - each bone takes the reflection of its partner's rotation in the world.
 *
 * A reflection is a half turn about its normal and then a negation, which commutes with all turns.
 * So a bone's new rotation is: the half turn, its partner's rotation, and a constant turn between
 * the two bones' own axes. The partner's constant is the inverse, so twice is the identity. */
#include "motion/rig/mirror.h"

static const double NEARLY_SQUARE = 0.7; /* radians */

typedef struct {
    const wh_skeleton *skeleton;
    wh_humanoid body; /* the rig's, with partners for any thing */
    wh_pose reference, source, pose;
    wh_vec3 left;
    bool squares;  /* see needs_squaring() */
    wh_quat *axes; /* for each bone, the constant turn */
    bool *follows; /* else it keeps its own pose */
} mirrorer;

static wh_quat half_turn(wh_vec3 axis)
{
    return wh_quat_about(axis, WH_PI);
}

static wh_vec3 reflected(wh_vec3 v, wh_vec3 normal)
{
    return wh_sub(v, wh_scale(normal, 2 * wh_dot(v, normal)));
}

/* Where a child lies, along a bone's own axes. */
static wh_vec3 own_offset(const mirrorer *self, int bone, int child)
{
    return wh_rotate(wh_quat_inverse(wh_bone_rotation(&self->reference, bone)),
                     wh_bone_offset(&self->reference, bone, child));
}

/* The child with most below it, of those that lie elsewhere and have a partner; or -1. `paired`
 * asks for one whose partner is another bone. */
static int main_child(const mirrorer *self, int bone, bool paired)
{
    const wh_bone *bones = self->skeleton->bones;
    int best = -1, most = 0;
    for (int i = bone + 1, end; i < self->skeleton->count && bones[i].parent == bone; i = end) {
        for (end = i + 1; end < self->skeleton->count && bones[end].parent >= i;)
            end++;
        int other = self->body.mirror[i];
        if (other < 0 || (other != i) != paired || bones[other].parent != self->body.mirror[bone] ||
            !(self->body.roles[i] || wh_shapes_body((wh_rig){self->skeleton, &self->body}, i)))
            continue;
        if (end - i > most && wh_length(own_offset(self, bone, i)) > 0.01 * self->body.leg_length) {
            most = end - i;
            best = i;
        }
    }
    return best;
}

/* A reference pose that was taken from the motion is only roughly symmetric, but where bones lie
 * along their own axes, those correspond exactly. */
static bool needs_squaring(const mirrorer *self)
{
    bool squares = !self->body.rest_stands;
    for (int i = 0; squares && i < 2 * WH_BODY_SIDES; i++) {
        const wh_body_side *side = &self->body.sides[i / 2];
        const wh_limb *limb = i % 2 ? &side->arm : &side->leg;
        wh_vec3 way = own_offset(self, limb->upper, limb->hinge);
        squares = wh_cosine(way, wh_nearest_axis(way)) > 0.995;
    }
    return squares;
}

static wh_quat squared(wh_quat turn)
{
    wh_vec3 x = wh_nearest_axis(wh_rotate(turn, (wh_vec3){1, 0, 0}));
    wh_vec3 y = wh_nearest_axis(wh_rotate(turn, WH_UP));
    if (wh_dot(x, y) != 0)
        return turn;
    wh_quat square = wh_affine_rotation(&(wh_affine){x, y, wh_cross(x, y), {0, 0, 0}});
    return wh_quat_distance(square, turn) < NEARLY_SQUARE ? square : turn;
}

static wh_quat midline_axes(const mirrorer *self, int bone)
{
    wh_vec3 normal =
        wh_rotate(wh_quat_inverse(wh_bone_rotation(&self->reference, bone)), self->left);
    if (!wh_is_humanoid(&self->body))
        return half_turn(normal);
    if (self->squares && wh_dot(normal, wh_nearest_axis(normal)) > cos(NEARLY_SQUARE / 2))
        normal = wh_nearest_axis(normal);
    int side = main_child(self, bone, true), next = main_child(self, bone, false);
    if (side >= 0) {
        wh_vec3 across =
            wh_sub(own_offset(self, bone, side), own_offset(self, bone, self->body.mirror[side]));
        if (wh_length(across) > 0.02 * self->body.leg_length)
            return half_turn(across);
    }
    return half_turn(next < 0 ? normal
                              : wh_across(normal, wh_normalize(own_offset(self, bone, next))));
}

/* The two may rest in different poses. A bone differs as its parent does, and then points right. */
static wh_quat paired_axes(const mirrorer *self, int bone)
{
    const wh_pose *rest = &self->reference;
    const int *partners = self->body.mirror;
    int other = partners[bone], parent = self->skeleton->bones[bone].parent;
    wh_quat between = half_turn(self->left);
    if (self->body.rest_stands && partners[parent] >= 0 && partners[parent] != parent)
        between =
            wh_quat_mul(wh_quat_mul(wh_bone_rotation(rest, partners[parent]), self->axes[parent]),
                        wh_quat_inverse(wh_bone_rotation(rest, parent)));
    wh_quat axes = wh_quat_mul(wh_quat_inverse(wh_bone_rotation(rest, other)),
                               wh_quat_mul(between, wh_bone_rotation(rest, bone)));
    if (!wh_is_humanoid(&self->body))
        return axes;
    axes = self->squares ? squared(axes) : axes;
    int next = main_child(self, bone, true);
    return next < 0 ? axes
                    : wh_quat_mul(wh_quat_between(
                                      wh_rotate(axes, wh_scale(own_offset(self, bone, next), -1)),
                                      own_offset(self, other, partners[next])),
                                  axes);
}

static void find_axes(mirrorer *self, const wh_pose_samples *samples)
{
    const wh_humanoid *body = &self->body;
    for (int i = 0; i < self->skeleton->count; i++)
        self->axes[i] = WH_NO_TURN;
    for (int i = 0; i < self->skeleton->count; i++) {
        int other = body->mirror[i];
        if (other < i)
            continue;
        self->axes[i] = other == i ? midline_axes(self, i) : paired_axes(self, i);
        self->axes[other] = wh_quat_inverse(self->axes[i]);
        self->follows[i] = self->follows[other] =
            wh_bone_is_within(self->skeleton, i, body->root) &&
            ((body->roles && body->roles[i]) || wh_bone_ever_moves(self->skeleton, samples, i) ||
             wh_bone_ever_moves(self->skeleton, samples, other));
    }
}

/* Tries the model's own X and Z as its left, and keeps the one that finds more partners. */
static void find_partners(mirrorer *self, int *partners)
{
    wh_quat own = wh_bone_rotation(&self->reference, 0);
    wh_humanoid *body = &self->body;
    *body = (wh_humanoid){.mirror = partners, .rest_stands = true, .up = WH_UP};
    wh_vec3 fronts[] = {wh_horizontal(wh_rotate(own, (wh_vec3){0, 0, 1})),
                        wh_horizontal(wh_rotate(own, (wh_vec3){1, 0, 0}))};
    int found[3] = {0};
    for (int round = 0; round < 3; round++) {
        bool second = round < 2 ? round : found[1] > found[0] || wh_length(fronts[0]) < 0.1;
        body->forward = wh_normalize(fronts[second]);
        for (int i = 0; i < self->skeleton->count; i++)
            partners[i] = i == 0 ? 0 : -1;
        wh_find_mirrors_by_place(body, &self->reference);
        for (int i = 0; i < self->skeleton->count; i++)
            found[round] += partners[i] >= 0;
    }
    for (int i = 0; i < self->skeleton->count; i++)
        partners[i] = partners[i] < 0 ? i : partners[i];
}

/* How far a bone slides from its rest: as its partner does, reflected. */
static wh_vec3 slide_of(const mirrorer *self, int bone)
{
    const wh_bone *bones = self->skeleton->bones;
    int other = self->body.mirror[bone], parent = bones[bone].parent;
    wh_vec3 slide = wh_sub(self->source.local[other].translation, bones[other].rest.translation);
    if (parent >= 0)
        return wh_rotate(wh_quat_inverse(self->axes[parent]), wh_scale(slide, -1));
    wh_quat around = wh_affine_rotation(&self->skeleton->to_world);
    return reflected(slide, wh_rotate(wh_quat_inverse(around), self->left));
}

static void mirror_frame(mirrorer *self, wh_vec3 normal)
{
    const wh_bone *bones = self->skeleton->bones;
    for (int i = 0; i < self->skeleton->count; i++) {
        if (!self->follows[i])
            continue;
        self->pose.local[i].translation = wh_add(bones[i].rest.translation, slide_of(self, i));
        wh_quat theirs = wh_bone_rotation(&self->source, self->body.mirror[i]);
        wh_set_bone_rotation(&self->pose, i,
                             wh_quat_mul(half_turn(normal), wh_quat_mul(theirs, self->axes[i])));
    }
}

/* The model's own plane; but a capture that starts elsewhere keeps about its place and heading. */
static wh_vec3 find_plane(mirrorer *self, const wh_pose_samples *samples, wh_vec3 *normal)
{
    const wh_humanoid *body = &self->body;
    wh_pose_show(&self->pose, samples, 0);
    wh_vec3 heading = wh_body_heading(body, &self->pose),
            start = wh_body_position(body, &self->pose);
    wh_vec3 origin = body->rest_stands ? wh_body_position(body, &self->reference)
                                       : wh_bone_position(&self->reference, 0);
    bool away = wh_length(wh_across(wh_sub(start, origin), body->up)) > 0.5 * body->leg_length;
    if (away && fabs(wh_dot(heading, self->left)) > fabs(wh_dot(heading, body->forward)))
        *normal = body->forward;
    return fabs(wh_dot(wh_sub(start, origin), *normal)) > 0.5 * body->leg_length ? start : origin;
}

static void mirror_frames(mirrorer *self, wh_pose_samples *samples)
{
    const wh_humanoid *body = &self->body;
    wh_vec3 normal = self->left = wh_cross(body->up, body->forward);
    wh_vec3 origin = wh_is_humanoid(body) ? find_plane(self, samples, &normal) : (wh_vec3){0};
    self->squares = needs_squaring(self);
    find_axes(self, samples);
    for (size_t i = 0; i < samples->frames; i++) {
        wh_pose_show(&self->pose, samples, i);
        memcpy(self->source.own, self->pose.local, (size_t)self->skeleton->count * sizeof(wh_trs));
        wh_pose_update(&self->source, 0);
        mirror_frame(self, normal);
        if (!wh_is_humanoid(body))
            continue;
        wh_vec3 way = reflected(wh_sub(wh_body_position(body, &self->source), origin), normal);
        wh_move_bone(&self->pose, body->root,
                     wh_sub(wh_add(origin, way), wh_body_position(body, &self->pose)));
    }
}

bool wh_mirror_samples(wh_rig rig, wh_pose_samples *samples)
{
    size_t count = (size_t)rig.skeleton->count;
    mirrorer self = {rig.skeleton, *rig.body, .axes = calloc(count, sizeof *self.axes),
                     .follows = calloc(count, sizeof *self.follows)};
    int *partners = calloc(count, sizeof *partners);
    bool whole =
        self.axes && self.follows && partners && wh_pose_create(&self.reference, rig.skeleton) &&
        wh_pose_create(&self.source, rig.skeleton) && wh_pose_create(&self.pose, rig.skeleton);
    if (whole && wh_is_humanoid(rig.body))
        wh_pose_reference(&self.reference, rig.body);
    else if (whole)
        find_partners(&self, partners);
    if (whole)
        mirror_frames(&self, samples);
    wh_pose_free(&self.reference);
    wh_pose_free(&self.source);
    wh_pose_free(&self.pose);
    free(self.axes);
    free(self.follows);
    free(partners);
    return whole;
}
