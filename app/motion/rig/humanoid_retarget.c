/* humanoid_retarget.c - each bone is laid onto its source in the reference poses, and then turns in
 * the world as that does. Trunk and limbs are at last aimed along the source's. */
#include "motion/rig/humanoid_retarget.h"

#include "motion/rig/feet.h"

bool wh_shapes_body(wh_rig rig, int bone)
{
    const wh_humanoid *body = rig.body;
    int ends[] = {body->sides[0].leg.end, body->sides[1].leg.end, body->sides[0].arm.end,
                  body->sides[1].arm.end,
                  body->neck.count > 0 ? body->neck.bones[body->neck.count - 1] : -1};
    for (size_t i = 0; i < WH_COUNT(ends); i++)
        if (wh_bone_is_within(rig.skeleton, ends[i], bone))
            return true;
    return false;
}

/* Where the middle of each bone is along a chain, from 0 to 1. The last, a chest or a head, is at
 * 1; and what the chain stands on is at 0. */
static void measure_chain(const wh_pose *pose, const wh_bone_chain *chain, double *places)
{
    double length = 0;
    for (int i = 0; i + 1 < chain->count; i++) {
        double own = wh_length(wh_bone_offset(pose, chain->bones[i], chain->bones[i + 1]));
        places[i] = length + own / 2;
        length += own;
    }
    double last = chain->count > 1 ? length / (chain->count - 1) / 2 : 0;
    for (int i = 0; i < chain->count; i++)
        places[i] = i + 1 < chain->count && length > 0 ? places[i] / (length + last) : 1;
}

/* A place between two bones of the source. */
typedef struct {
    int from, to;
    double weight;
} blend;

/* Sets where each bone of the target's chain is along the source's, which stands on `base`. */
static void resample(const wh_pose *source, const wh_bone_chain *theirs, int base,
                     const wh_pose *target, const wh_bone_chain *ours, blend *blends)
{
    double known[WH_LONGEST_CHAIN] = {0}, wanted[WH_LONGEST_CHAIN] = {0};
    measure_chain(source, theirs, known);
    measure_chain(target, ours, wanted);
    for (int i = 0, next = 0; i < ours->count; i++) {
        while (next + 1 < theirs->count && (known[next] < wanted[i] || i + 1 == ours->count))
            next++;
        double start = next > 0 ? known[next - 1] : 0, span = known[next] - start;
        blends[ours->bones[i]] = (blend){next > 0 ? theirs->bones[next - 1] : base,
                                         theirs->count > 0 ? theirs->bones[next] : base,
                                         span > 0 ? fmin((wanted[i] - start) / span, 1) : 1};
    }
}

typedef struct {
    wh_rig from, to;
    const wh_pose_samples *samples;
    wh_pose source, target, source_reference, target_reference;
    /* For each bone of the target. */
    blend *blends;       /* what it follows; `to` is -1 for nothing */
    wh_quat *alignments; /* lays it onto its source, in the reference poses */
    wh_quat heading;     /* from the source's world to the target's */
    bool travels;        /* the source's pelvis moves at all */
    bool aims_trunk;
} retargeter;

static bool begin(retargeter *self)
{
    const wh_humanoid *theirs = self->from.body, *ours = self->to.body;
    size_t count = (size_t)self->to.skeleton->count;
    self->blends = calloc(count, sizeof *self->blends);
    self->alignments = calloc(count, sizeof *self->alignments);
    if (!self->blends || !self->alignments || !wh_pose_create(&self->source, self->from.skeleton) ||
        !wh_pose_create(&self->source_reference, self->from.skeleton) ||
        !wh_pose_create(&self->target, self->to.skeleton) ||
        !wh_pose_create(&self->target_reference, self->to.skeleton))
        return false;
    wh_pose_reference(&self->source_reference, theirs);
    wh_pose_reference(&self->target_reference, ours);
    for (size_t i = 0; i < count; i++)
        self->blends[i] = (blend){-1, -1, 1};
    resample(&self->source_reference, &theirs->spine, theirs->waist, &self->target_reference,
             &ours->spine, self->blends);
    resample(&self->source_reference, &theirs->neck, theirs->chest, &self->target_reference,
             &ours->neck, self->blends);
    return true;
}

static void end(retargeter *self)
{
    wh_pose_free(&self->source);
    wh_pose_free(&self->target);
    wh_pose_free(&self->source_reference);
    wh_pose_free(&self->target_reference);
    free(self->blends);
    free(self->alignments);
}

static int source_by_role(const retargeter *self, int bone)
{
    const wh_humanoid *theirs = self->from.body, *ours = self->to.body;
    const blend *along = &self->blends[bone];
    const char *role = ours->roles[bone];
    if (along->to >= 0)
        return along->weight < 0.5 ? along->from : along->to;
    if (bone == ours->pelvis || bone == ours->root)
        return bone == ours->pelvis || ours->waist == ours->pelvis ? theirs->pelvis : theirs->waist;
    for (int i = 0; role && i < self->from.skeleton->count; i++)
        if (theirs->roles[i] && strcmp(theirs->roles[i], role) == 0)
            return i;
    return -1;
}

bool wh_pair_humanoids(wh_rig from, wh_rig to, wh_bone_pair *pairs)
{
    retargeter self = {.from = from, .to = to};
    bool whole = begin(&self);
    for (int i = 0; whole && i < to.skeleton->count; i++) {
        const wh_bone *bone = &to.skeleton->bones[i];
        if (pairs[i].source >= 0 || !bone->turns)
            continue;
        pairs[i].source = source_by_role(&self, i);
        if (to.body->roles[i] || wh_shapes_body(to, i) ||
            !wh_bone_is_within(to.skeleton, i, to.body->root))
            continue;
        int other = wh_namesake(from.skeleton, bone);
        if (other >= 0 && !from.body->roles[other] && !wh_shapes_body(from, other))
            pairs[i].source = other;
    }
    end(&self);
    return whole;
}

/* Whether any bone from `top` down to `bottom` ever leaves its rest. */
static bool ever_moves(const retargeter *self, int top, int bottom)
{
    for (int at = bottom; at >= top && at >= 0; at = self->from.skeleton->bones[at].parent)
        if (wh_bone_ever_moves(self->from.skeleton, self->samples, at))
            return true;
    return false;
}

/* The turn that lays a target bone, and a direction across it, onto the source's. */
static wh_quat laid_onto(const retargeter *self, const int ours[2], wh_vec3 our_side,
                         const int theirs[2], wh_vec3 their_side)
{
    return wh_swing_and_twist(wh_bone_offset(&self->target_reference, ours[0], ours[1]), our_side,
                              wh_bone_offset(&self->source_reference, theirs[0], theirs[1]),
                              their_side);
}

static wh_vec3 hinge_of(const wh_pose *pose, const wh_limb *limb)
{
    return wh_rotate(wh_bone_rotation(pose, limb->upper), limb->axis);
}

static void align_limb(retargeter *self, const wh_limb *ours, const wh_limb *theirs)
{
    int own[] = {ours->upper, ours->hinge, ours->end};
    int other[] = {theirs->upper, theirs->hinge, theirs->end};
    for (int i = 0; i < 2; i++)
        self->alignments[own[i]] = laid_onto(self, own + i, hinge_of(&self->target_reference, ours),
                                             other + i, hinge_of(&self->source_reference, theirs));
    /* The hinge's own parent has the turns of any twist joints. */
    self->blends[ours->upper].to = self->from.skeleton->bones[theirs->hinge].parent;
}

/* Across a forearm, where a hand in its neutral pose has the thumb. */
static wh_vec3 thumb_side(const wh_humanoid *body, const wh_pose *reference, const wh_limb *arm)
{
    wh_quat bend = wh_quat_between(wh_bone_offset(reference, arm->upper, arm->hinge),
                                   wh_bone_offset(reference, arm->hinge, arm->end));
    return wh_rotate(bend, body->forward);
}

/* By the knuckles where both hands have them, and else as the forearm. */
static wh_quat hand_alignment(const retargeter *self, const wh_body_side *ours,
                              const wh_body_side *theirs)
{
    const wh_pose *own = &self->target_reference, *other = &self->source_reference;
    for (int outer = WH_FINGERS - 1; outer > 1; outer--) {
        const wh_bone_chain *a = ours->fingers, *b = theirs->fingers;
        if (a[1].count && b[1].count && a[outer].count && b[outer].count)
            return laid_onto(self, (int[]){ours->arm.end, a[1].bones[0]},
                             wh_bone_offset(own, a[outer].bones[0], a[1].bones[0]),
                             (int[]){theirs->arm.end, b[1].bones[0]},
                             wh_bone_offset(other, b[outer].bones[0], b[1].bones[0]));
    }
    return laid_onto(self, (int[]){ours->arm.hinge, ours->arm.end},
                     thumb_side(self->to.body, own, &ours->arm),
                     (int[]){theirs->arm.hinge, theirs->arm.end},
                     thumb_side(self->from.body, other, &theirs->arm));
}

static void align_finger(retargeter *self, const wh_bone_chain *ours, const wh_bone_chain *theirs,
                         wh_quat alignment)
{
    for (int i = 0; i < ours->count && i < WH_PHALANGES; i++) {
        if (i + 1 < ours->count && i + 1 < theirs->count) {
            wh_vec3 own =
                wh_bone_offset(&self->target_reference, ours->bones[i], ours->bones[i + 1]);
            wh_vec3 other =
                wh_bone_offset(&self->source_reference, theirs->bones[i], theirs->bones[i + 1]);
            if (wh_length(own) > 0 && wh_length(other) > 0)
                alignment =
                    wh_quat_mul(wh_quat_between(wh_rotate(alignment, own), other), alignment);
        }
        self->alignments[ours->bones[i]] = alignment;
    }
}

/* A motion of one arm leaves the other limbs alone, if they differ only in build, not in pose. */
static void release_if_still(retargeter *self, const wh_limb *ours, const wh_limb *theirs)
{
    if (self->travels || ever_moves(self, theirs->upper, theirs->hinge) ||
        wh_cosine(wh_bone_offset(&self->target_reference, ours->upper, ours->end),
                  wh_rotate(self->heading, wh_bone_offset(&self->source_reference, theirs->upper,
                                                          theirs->end))) < 0.97)
        return;
    self->blends[ours->upper].to = self->blends[ours->hinge].to = -1;
    if (!ever_moves(self, theirs->end, theirs->end))
        self->blends[ours->end].to = -1;
}

static void align(retargeter *self, const wh_bone_pair *pairs)
{
    const wh_humanoid *theirs = self->from.body, *ours = self->to.body;
    const wh_skeleton *skeleton = self->to.skeleton;
    wh_quat facing = wh_swing_and_twist(ours->up, ours->forward, theirs->up, theirs->forward);
    self->heading = wh_quat_inverse(facing);
    self->travels =
        !theirs->rest_stands || !ours->rest_stands || ever_moves(self, 0, theirs->pelvis);
    self->aims_trunk =
        ours->spine.count > 0 && (self->travels || ever_moves(self, 0, theirs->chest));
    for (int i = 0; i < skeleton->count; i++) {
        self->alignments[i] = facing;
        if (self->blends[i].to < 0)
            self->blends[i].to = pairs[i].source;
    }
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const wh_body_side *own = &ours->sides[side], *other = &theirs->sides[side];
        align_limb(self, &own->leg, &other->leg);
        align_limb(self, &own->arm, &other->arm);
        self->alignments[own->arm.end] = hand_alignment(self, own, other);
        for (int finger = 0; finger < WH_FINGERS; finger++)
            align_finger(self, &own->fingers[finger], &other->fingers[finger],
                         self->alignments[own->arm.end]);
        release_if_still(self, &own->leg, &other->leg);
        release_if_still(self, &own->arm, &other->arm);
    }
    for (int i = 1; i < skeleton->count; i++) {
        int parent = skeleton->bones[i].parent;
        if (!ours->roles[i])
            self->alignments[i] = self->alignments[parent];
        /* What never moves from its rest, such as a finger of a capture, says nothing either. */
        if (pairs[i].source >= 0 && !pairs[i].unlike && !wh_shapes_body(self->to, i) &&
            !ever_moves(self, pairs[i].source, pairs[i].source))
            self->blends[i].to = -1;
    }
}

/* How a bone of the source has turned in the world, from the reference pose. */
static wh_quat turn_of(const retargeter *self, int bone)
{
    return wh_quat_mul(wh_bone_rotation(&self->source, bone),
                       wh_quat_inverse(wh_bone_rotation(&self->source_reference, bone)));
}

static void follow(retargeter *self, int bone)
{
    const blend *own = &self->blends[bone];
    if (own->to < 0 || !self->to.skeleton->bones[bone].turns)
        return;
    wh_quat turn = turn_of(self, own->to);
    if (own->weight < 1)
        turn = wh_quat_slerp(turn_of(self, own->from), turn, own->weight);
    wh_quat laid =
        wh_quat_mul(self->alignments[bone], wh_bone_rotation(&self->target_reference, bone));
    wh_set_bone_rotation(&self->target, bone, wh_quat_mul(self->heading, wh_quat_mul(turn, laid)));
}

/* The spine leans as a whole, until the shoulders are over the hips as the source's are. */
static void aim_trunk(retargeter *self)
{
    const wh_humanoid *ours = self->to.body;
    wh_vec3 wanted = wh_rotate(self->heading, wh_body_trunk(self->from.body, &self->source));
    for (int round = 0; round < 4; round++)
        wh_turn_bone(&self->target, ours->spine.bones[0],
                     wh_quat_between(wh_body_trunk(ours, &self->target), wanted));
}

static void aim_limb(retargeter *self, const wh_limb *ours, const wh_limb *theirs)
{
    int own[] = {ours->upper, ours->hinge, ours->end};
    int other[] = {theirs->upper, theirs->hinge, theirs->end};
    for (int i = 0; self->blends[ours->upper].to >= 0 && i < 2; i++) {
        wh_quat next = wh_bone_rotation(&self->target, own[i + 1]);
        wh_vec3 wanted =
            wh_rotate(self->heading, wh_bone_offset(&self->source, other[i], other[i + 1]));
        wh_turn_bone(&self->target, own[i],
                     wh_quat_between(wh_bone_offset(&self->target, own[i], own[i + 1]), wanted));
        wh_set_bone_rotation(&self->target, own[i + 1], next);
    }
}

static bool is_spine_or_collar(const retargeter *self, int bone)
{
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        int shoulder = self->to.body->sides[side].arm.upper;
        if (bone != shoulder && wh_bone_is_within(self->to.skeleton, shoulder, bone))
            return true;
    }
    return false;
}

static void pose_frame(retargeter *self)
{
    const wh_humanoid *theirs = self->from.body, *ours = self->to.body;
    int count = self->to.skeleton->count;
    if (!ours->rest_stands)
        memcpy(self->target.local, ours->reference, (size_t)count * sizeof(wh_trs));
    wh_pose_update(&self->target, 0);
    for (int i = 0; i < count; i++)
        if (is_spine_or_collar(self, i))
            follow(self, i);
    if (self->aims_trunk)
        aim_trunk(self);
    for (int i = 0; i < count; i++)
        if (!is_spine_or_collar(self, i))
            follow(self, i);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        aim_limb(self, &ours->sides[side].leg, &theirs->sides[side].leg);
        aim_limb(self, &ours->sides[side].arm, &theirs->sides[side].arm);
    }
}

/* A capture starts anywhere and heads any way. Returns where its hips count as being at rest. */
static wh_vec3 find_start(retargeter *self)
{
    const wh_humanoid *theirs = self->from.body;
    wh_pose_show(&self->source, self->samples, 0);
    wh_vec3 origin = wh_body_position(theirs, &self->source_reference);
    wh_vec3 away = wh_across(wh_sub(wh_body_position(theirs, &self->source), origin), theirs->up);
    wh_vec3 facing = wh_body_heading(theirs, &self->source);
    if (wh_dot(facing, theirs->forward) < 0.7)
        self->heading =
            wh_quat_mul(self->heading, wh_twist_between(facing, theirs->forward, theirs->up));
    return wh_length(away) > 0.5 * theirs->leg_length ? wh_add(origin, away) : origin;
}

/* Sets the source's contacts, and the heights that the target's feet are to have. `heights` has
 * room for two more numbers a frame. */
static bool read_feet(retargeter *self, double ratio, bool *planted, double *heights)
{
    const wh_humanoid *theirs = self->from.body;
    size_t frames = self->samples->frames;
    double *lower = heights + 2 * frames, *drift = lower + frames;
    for (size_t i = 0; i < frames; i++) {
        wh_pose_show(&self->source, self->samples, i);
        heights[i] = wh_foot_height(theirs, &self->source, WH_LEFT_SIDE);
        heights[frames + i] = wh_foot_height(theirs, &self->source, WH_RIGHT_SIDE);
        lower[i] = fmin(heights[i], heights[frames + i]);
    }
    /* Only a capture, which has a floor of its own, has one that drifts. */
    wh_pose_at(&self->source, NULL, 0);
    if (fabs(wh_foot_height(theirs, &self->source, WH_LEFT_SIDE)) > 0.25 * theirs->leg_length)
        wh_find_drift(self->samples, lower, theirs->leg_length, drift);
    for (size_t i = 0; i < WH_BODY_SIDES * frames; i++)
        heights[i] = ratio * fmax(heights[i] - drift[i % frames], fmin(heights[i], 0));
    return wh_foot_contacts(theirs, self->from.skeleton, self->samples, WH_LEFT_SIDE, planted) &&
           wh_foot_contacts(theirs, self->from.skeleton, self->samples, WH_RIGHT_SIDE,
                            planted + frames);
}

static bool run(retargeter *self, wh_pose_samples *made, bool *planted, double *heights)
{
    const wh_humanoid *theirs = self->from.body, *ours = self->to.body;
    double ratio = ours->leg_length / theirs->leg_length;
    wh_vec3 origin = find_start(self), start = wh_body_position(ours, &self->target_reference);
    bool travels = self->travels && self->to.skeleton->bones[ours->root].slides;
    for (size_t i = 0; i < made->frames; i++) {
        wh_pose_show(&self->source, self->samples, i);
        wh_pose_show(&self->target, made, i);
        pose_frame(self);
        wh_vec3 travel =
            wh_rotate(self->heading, wh_sub(wh_body_position(theirs, &self->source), origin));
        if (travels)
            wh_move_bone(&self->target, ours->root,
                         wh_sub(wh_add(start, wh_scale(travel, ratio)),
                                wh_body_position(ours, &self->target)));
    }
    return !travels || (read_feet(self, ratio, planted, heights) &&
                        wh_keep_footing(self->to, made, planted, heights));
}

bool wh_retarget_humanoid(wh_rig from, const wh_pose_samples *samples, wh_rig to,
                          const wh_bone_pair *pairs, wh_pose_samples *made)
{
    retargeter self = {.from = from, .to = to, .samples = samples};
    bool *planted = calloc(samples->frames, WH_BODY_SIDES * sizeof *planted);
    double *heights = calloc(samples->frames, (WH_BODY_SIDES + 2) * sizeof *heights);
    bool whole = wh_pose_samples_create(made, to.skeleton, samples->times, samples->frames) &&
                 planted && heights && begin(&self);
    if (whole) {
        align(&self, pairs);
        whole = run(&self, made, planted, heights);
    }
    end(&self);
    free(planted);
    free(heights);
    return whole;
}
