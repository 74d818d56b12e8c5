/* reference_pose.c - finds how a humanoid stands, and measures any pose against that. */
#include "motion/rig/feet.h"
#include "motion/rig/joint_tree.h"

static const double HUMAN_LEG = 0.84; /* metres */
/* Legs that spread by more radians than this were posed so, and their feet with them. */
static const double SPLAYED = 0.25;

void wh_pose_reference(wh_pose *pose, const wh_humanoid *body)
{
    pose->local = pose->own;
    memcpy(pose->own, body->reference, (size_t)pose->skeleton->count * sizeof *pose->own);
    wh_pose_update(pose, 0);
}

wh_vec3 wh_body_position(const wh_humanoid *body, const wh_pose *pose)
{
    return wh_mix(wh_bone_position(pose, body->sides[0].leg.upper),
                  wh_bone_position(pose, body->sides[1].leg.upper), 0.5);
}

wh_vec3 wh_body_trunk(const wh_humanoid *body, const wh_pose *pose)
{
    return wh_sub(wh_mix(wh_bone_position(pose, body->sides[0].arm.upper),
                         wh_bone_position(pose, body->sides[1].arm.upper), 0.5),
                  wh_body_position(body, pose));
}

wh_vec3 wh_body_heading(const wh_humanoid *body, const wh_pose *pose)
{
    wh_quat pelvis = wh_bone_rotation(pose, body->pelvis);
    wh_vec3 by_hips = wh_cross(wh_rotate(pelvis, body->pelvis_left), body->up);
    wh_vec3 by_front = wh_across(wh_rotate(pelvis, body->pelvis_forward), body->up);
    /* The hips tell nothing of one who lies on a side. */
    wh_vec3 heading = wh_add(by_hips, wh_scale(by_front, 1 - wh_length(by_hips)));
    return wh_length(heading) > 1e-9 ? wh_normalize(heading) : body->forward;
}

double wh_foot_height(const wh_humanoid *body, const wh_pose *pose, int side)
{
    return wh_dot(wh_bone_position(pose, body->sides[side].leg.end), body->up) - body->ankle_level;
}

bool wh_foot_contacts(const wh_humanoid *body, const wh_skeleton *skeleton,
                      const wh_pose_samples *samples, int side, bool *planted)
{
    wh_pose pose;
    wh_vec3 *path = calloc(samples->frames, sizeof *path);
    bool whole = wh_pose_create(&pose, skeleton) && path;
    if (whole) {
        wh_quat upright = wh_quat_between(body->up, WH_UP);
        wh_bone_path(&pose, samples, body->sides[side].leg.end, path);
        for (size_t i = 0; i < samples->frames; i++)
            path[i] = wh_rotate(upright, path[i]);
        wh_find_contacts(samples, path, body->leg_length, planted);
        /* The frames of landing and leaving have speed on one side, yet belong to the contact. */
        for (size_t i = 0; i + 1 < samples->frames; i++)
            planted[i] |= planted[i + 1];
        for (size_t i = samples->frames; i-- > 1;)
            planted[i] |= planted[i - 1];
    }
    wh_pose_free(&pose);
    free(path);
    return whole;
}

typedef struct {
    wh_humanoid *body;
    const wh_pose_samples *samples; /* may be NULL */
    size_t frames;
    wh_pose pose, moving; /* the reference as it is made, and a frame of the samples */
} finder;

static wh_vec3 across_hips(const wh_humanoid *body, const wh_pose *pose)
{
    return wh_bone_offset(pose, body->sides[1].leg.upper, body->sides[0].leg.upper);
}

static wh_vec3 across_shoulders(const wh_humanoid *body, const wh_pose *pose)
{
    return wh_bone_offset(pose, body->sides[1].arm.upper, body->sides[0].arm.upper);
}

/* From between the ankles to between the shoulders. */
static wh_vec3 long_axis(const wh_humanoid *body, const wh_pose *pose)
{
    wh_vec3 sum = {0};
    for (int side = 0; side < WH_BODY_SIDES; side++)
        sum = wh_add(sum,
                     wh_bone_offset(pose, body->sides[side].leg.end, body->sides[side].arm.upper));
    return wh_normalize(sum);
}

/* The least cosine, and the mean, between the parts of a pose and those of one who stands. */
static double standing(const wh_humanoid *body, const wh_pose *pose, wh_vec3 up, double *mean)
{
    const wh_limb *left = &body->sides[0].leg, *right = &body->sides[1].leg;
    wh_vec3 trunk = wh_body_trunk(body, pose);
    double least = 1;
    double cosines[] = {
        wh_cosine(trunk, up),
        wh_cosine(wh_bone_offset(pose, left->hinge, left->upper), up),
        wh_cosine(wh_bone_offset(pose, left->end, left->hinge), up),
        wh_cosine(wh_bone_offset(pose, right->hinge, right->upper), up),
        wh_cosine(wh_bone_offset(pose, right->end, right->hinge), up),
        wh_cosine(across_hips(body, pose), across_shoulders(body, pose)),
    };
    *mean = 0;
    for (size_t i = 0; i < WH_COUNT(cosines); i++) {
        least = fmin(least, cosines[i]);
        *mean += cosines[i] / 6;
    }
    return least;
}

static double lowest_ankle(finder *self, wh_vec3 up)
{
    double lowest = INFINITY;
    for (size_t i = 0; i < self->frames; i++) {
        wh_pose_show(&self->moving, self->samples, i);
        for (int side = 0; side < WH_BODY_SIDES; side++)
            lowest =
                fmin(lowest,
                     wh_dot(wh_bone_position(&self->moving, self->body->sides[side].leg.end), up));
    }
    return lowest;
}

/* A motion may have another up than its rest pose. But one who lies or swims is not upright along
 * another axis, and has no feet on that axis's floor. */
static wh_vec3 find_up(finder *self)
{
    const wh_humanoid *body = self->body;
    if (self->frames == 0)
        return WH_UP;
    wh_vec3 rest = body->rest_stands ? wh_nearest_axis(long_axis(body, &self->pose)) : WH_UP;
    wh_vec3 mean = {0};
    for (size_t i = 0; i < self->frames; i++) {
        wh_pose_show(&self->moving, self->samples, i);
        mean = wh_add(mean, wh_scale(long_axis(body, &self->moving), 1 / (double)self->frames));
    }
    wh_vec3 moving = wh_nearest_axis(mean);
    if (wh_dot(mean, moving) < 0.7)
        return rest;
    if (moving.y > 0 || !body->rest_stands)
        return moving;
    double sole = lowest_ankle(self, moving) / body->leg_length;
    return moving.z > 0 && sole > -0.1 && sole < 0.25 ? moving : rest;
}

/* The axis that a limb bends about: as the motion shows it, or the rest pose, or as in anatomy. */
static void find_hinge(finder *self, wh_limb *limb, wh_vec3 bends_to)
{
    *limb = wh_limb_of(&self->pose, limb->upper, limb->hinge, limb->end, bends_to);
    wh_vec3 sum = {0};
    double weights = 0;
    for (size_t i = 0; i < self->frames; i++) {
        wh_pose_show(&self->moving, self->samples, i);
        wh_vec3 bent =
            wh_cross(wh_normalize(wh_bone_offset(&self->moving, limb->upper, limb->hinge)),
                     wh_normalize(wh_bone_offset(&self->moving, limb->hinge, limb->end)));
        double weight = wh_length(bent) > 0.25 ? wh_length(bent) : 0;
        /* The hinge's own parent has the turns of any twist joints. */
        int carrier = self->pose.skeleton->bones[limb->hinge].parent;
        sum = wh_add(
            sum,
            wh_scale(wh_rotate(wh_quat_inverse(wh_bone_rotation(&self->moving, carrier)), bent),
                     weight));
        weights += weight;
    }
    if (weights > 0 && wh_length(sum) > 0.2 * weights) {
        int carrier = self->pose.skeleton->bones[limb->hinge].parent;
        limb->axis =
            wh_rotate(wh_quat_inverse(wh_bone_rotation(&self->pose, limb->upper)),
                      wh_rotate(wh_bone_rotation(&self->pose, carrier), wh_normalize(sum)));
    }
}

/* Has a limb hang straight down, and bend about `axis`. */
static void hang(finder *self, const wh_limb *limb, wh_vec3 axis)
{
    wh_pose *pose = &self->pose;
    wh_vec3 down = wh_scale(self->body->up, -1);
    wh_turn_bone(pose, limb->upper,
                 wh_swing_and_twist(wh_bone_offset(pose, limb->upper, limb->hinge),
                                    wh_rotate(wh_bone_rotation(pose, limb->upper), limb->axis),
                                    down, axis));
    wh_turn_bone(pose, limb->hinge,
                 wh_quat_between(wh_bone_offset(pose, limb->hinge, limb->end), down));
}

/* A foot is flat where it is lowest. */
static void flatten_foot(finder *self, const wh_body_side *side)
{
    const wh_humanoid *body = self->body;
    int ankle = side->leg.end, toes = side->toes >= 0 ? side->toes : ankle;
    double lowest = INFINITY;
    for (size_t i = 0; i < self->frames; i++) {
        wh_pose_show(&self->moving, self->samples, i);
        double height = wh_dot(wh_mix(wh_bone_position(&self->moving, ankle),
                                      wh_bone_position(&self->moving, toes), 0.3),
                               body->up);
        if (!(height < lowest))
            continue;
        lowest = height;
        wh_vec3 points = toes != ankle ? wh_bone_offset(&self->moving, ankle, toes)
                                       : wh_cross(across_hips(body, &self->moving), body->up);
        wh_set_bone_rotation(&self->pose, ankle,
                             wh_quat_mul(wh_twist_between(points, body->forward, body->up),
                                         wh_bone_rotation(&self->moving, ankle)));
        if (toes != ankle)
            self->pose.local[toes] = self->moving.local[toes];
        wh_pose_update(&self->pose, ankle);
    }
}

static void take_most_upright_frame(finder *self)
{
    const wh_humanoid *body = self->body;
    const wh_skeleton *skeleton = self->pose.skeleton;
    double best = -INFINITY, mean;
    for (size_t i = 0; i < self->frames; i++) {
        wh_pose_show(&self->moving, self->samples, i);
        standing(body, &self->moving, body->up, &mean);
        if (mean > best) {
            best = mean;
            memcpy(self->pose.own, self->moving.local, (size_t)skeleton->count * sizeof(wh_trs));
        }
    }
    /* A wrist or a finger that is near its rest has its neutral pose there. */
    for (int i = 0; i < skeleton->count; i++) {
        const wh_trs *rest = &skeleton->bones[i].rest;
        if ((wh_bone_is_within(skeleton, i, body->sides[0].arm.end) ||
             wh_bone_is_within(skeleton, i, body->sides[1].arm.end)) &&
            wh_quat_distance(self->pose.own[i].rotation, rest->rotation) < WH_PI / 4)
            self->pose.own[i].rotation = rest->rotation;
    }
    wh_pose_update(&self->pose, 0);
}

/* For a rest pose that does not stand: the most upright frame, set square. */
static void stand_from_motion(finder *self)
{
    wh_humanoid *body = self->body;
    wh_pose *pose = &self->pose;
    wh_vec3 place = wh_body_position(body, pose);
    if (self->frames > 0)
        wh_pose_show(&self->moving, self->samples, 0);
    wh_vec3 front = wh_cross(across_hips(body, &self->moving), body->up);
    body->forward = wh_length(front) > 0 ? wh_nearest_axis(front) : wh_perpendicular(body->up);
    wh_vec3 left = wh_cross(body->up, body->forward);
    take_most_upright_frame(self);
    wh_turn_bone(
        pose, body->root,
        wh_swing_and_twist(across_hips(body, pose), wh_body_trunk(body, pose), left, body->up));
    if (body->spine.count > 0)
        wh_turn_bone(pose, body->chest, wh_quat_between(across_shoulders(body, pose), left));
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        wh_body_side *own = &body->sides[side];
        find_hinge(self, &own->leg, wh_scale(body->forward, -1));
        find_hinge(self, &own->arm, body->forward);
        hang(self, &own->leg, left);
        hang(self, &own->arm, wh_scale(left, -1));
        flatten_foot(self, own);
    }
    wh_move_bone(pose, body->root, wh_sub(place, wh_body_position(body, pose)));
}

/* Hips are seldom modelled quite square, so a body that nearly faces along its own axis does. */
static wh_vec3 squared_up(const finder *self, wh_vec3 facing)
{
    if (wh_cosine(wh_nearest_axis(facing), facing) > 0.9999)
        return wh_nearest_axis(facing);
    wh_quat own = wh_bone_rotation(&self->pose, 0);
    wh_vec3 axis = wh_rotate(own, wh_nearest_axis(wh_rotate(wh_quat_inverse(own), facing)));
    return wh_normalize(wh_cosine(axis, facing) > 0.989 ? wh_across(axis, self->body->up) : facing);
}

static void stand_from_rest(finder *self)
{
    wh_humanoid *body = self->body;
    wh_pose *pose = &self->pose;
    /* One who lies is stood up about the model's origin. */
    wh_quat raising = wh_quat_between(wh_nearest_axis(long_axis(body, pose)), body->up);
    wh_vec3 lever = wh_bone_offset(pose, 0, body->root);
    wh_turn_bone(pose, body->root, raising);
    wh_move_bone(pose, body->root, wh_sub(wh_rotate(raising, lever), lever));
    body->forward = squared_up(self, wh_cross(across_hips(body, pose), body->up));
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        wh_body_side *own = &body->sides[side];
        wh_quat closing = wh_twist_between(wh_bone_offset(pose, own->leg.end, own->leg.upper),
                                           body->up, body->forward);
        if (wh_quat_distance(closing, WH_NO_TURN) > SPLAYED)
            wh_turn_bone(pose, own->leg.upper, closing);
        find_hinge(self, &own->leg, wh_scale(body->forward, -1));
        find_hinge(self, &own->arm, body->forward);
    }
}

/* A motion keeps the rest pose's floor if it comes down to about there, and else has its own. */
static void find_floor(finder *self)
{
    wh_humanoid *body = self->body;
    body->ankle_level = 0;
    double rest = fmin(wh_foot_height(body, &self->pose, 0), wh_foot_height(body, &self->pose, 1));
    double lowest = self->frames > 0 ? lowest_ankle(self, body->up) : rest;
    bool kept = body->rest_stands && fabs(lowest - rest) < 0.06 * body->leg_length;
    body->ankle_level = kept ? rest : lowest;
    wh_move_bone(&self->pose, body->root, wh_scale(body->up, body->ankle_level - rest));
    double ankle = body->ankle_level / body->leg_length;
    body->floor = ankle >= 0 && ankle < 0.45 ? 0 : body->ankle_level - 0.09 * body->leg_length;
}

/* Metres if a leg could be so long; else the usual unit that makes it most like a human's. */
static double unit_of(double leg_length)
{
    static const double units[] = {0.01, 0.001, 0.0254, 0.0254 / 0.45 /* CMU's */, 0.1, 0.3048};
    if (leg_length > 0.2 && leg_length < 2)
        return 1;
    double unit = HUMAN_LEG / leg_length, least = 0.35;
    for (size_t i = 0; i < WH_COUNT(units); i++) {
        double off = fabs(log(units[i] * leg_length / HUMAN_LEG));
        if (off < least) {
            least = off;
            unit = units[i];
        }
    }
    return unit;
}

static void find_reference(finder *self, const wh_joint_tree *tree)
{
    wh_humanoid *body = self->body;
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const wh_limb *leg = &body->sides[side].leg;
        body->leg_length += (wh_tree_distance(tree, leg->upper, leg->hinge) +
                             wh_tree_distance(tree, leg->hinge, leg->end)) /
                            WH_BODY_SIDES;
    }
    body->metres_per_unit = unit_of(body->leg_length);
    double mean;
    body->rest_stands = standing(body, &self->pose, long_axis(body, &self->pose), &mean) > 0.7;
    body->up = find_up(self);
    (body->rest_stands ? stand_from_rest : stand_from_motion)(self);
    find_floor(self);
    wh_quat inward = wh_quat_inverse(wh_bone_rotation(&self->pose, body->pelvis));
    body->pelvis_forward = wh_rotate(inward, body->forward);
    body->pelvis_left = wh_rotate(inward, wh_cross(body->up, body->forward));
    memcpy(body->reference, self->pose.own, (size_t)tree->count * sizeof(wh_trs));
}

bool wh_find_reference(const wh_joint_tree *tree, const wh_pose_samples *samples, wh_humanoid *body)
{
    finder self = {.body = body, .samples = samples, .frames = samples ? samples->frames : 0};
    bool whole =
        wh_pose_create(&self.pose, tree->skeleton) && wh_pose_create(&self.moving, tree->skeleton);
    if (whole)
        find_reference(&self, tree);
    wh_pose_free(&self.pose);
    wh_pose_free(&self.moving);
    return whole;
}
