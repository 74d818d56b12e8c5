/* reach.c - each frame is solved from its own pose, which is what keeps a motion's character. */
#include "motion/rig/reach.h"

#include "motion/rig/feet.h"

static const double EASING = 0.4; /* seconds */
static const double CROUCH = 0.3; /* the share of a drop that the knees take */
/* In legs. Under a wider pelvis, a tilt is more than the legs can make up for. */
static const double WIDEST_HIPS = 0.6;

typedef struct {
    const wh_reach *reach;
    wh_pose_samples *samples;
    wh_pose pose, rest;
    wh_chain chain;
    wh_limb legs[2];
    int leg_count, root; /* -1 if the root stays */
    wh_vec3 *path;
    wh_vec3 shift, step; /* of the path, and of the whole body */
} reach_solver;

static double weight_at(const wh_reach *reach, double time)
{
    return wh_ease(1 - fmax(reach->from - time, time - reach->to) / EASING);
}

static bool ever_turns(const reach_solver *self, int bone)
{
    const wh_skeleton *skeleton = self->rest.skeleton;
    for (size_t i = 0; i < self->samples->frames; i++)
        if (wh_quat_distance(
                self->samples->poses[i * (size_t)skeleton->count + (size_t)bone].rotation,
                skeleton->bones[bone].rest.rotation) > 1e-6)
            return true;
    return false;
}

static void find_body(reach_solver *self)
{
    static const char *const legs[][3] = {{"l_hip", "l_knee", "l_ankle"},
                                          {"r_hip", "r_knee", "r_ankle"}};
    const wh_skeleton *skeleton = self->rest.skeleton;
    int end = self->reach->end, top = 0;
    self->root = wh_bone_of_joint(skeleton, "HumanoidRoot");
    for (size_t i = 0; i < WH_COUNT(legs); i++) {
        int hip = wh_bone_of_joint(skeleton, legs[i][0]),
            knee = wh_bone_of_joint(skeleton, legs[i][1]);
        int ankle = wh_bone_of_joint(skeleton, legs[i][2]);
        if (wh_bone_is_within(skeleton, end, hip))
            top = hip;
        else if (wh_bone_is_within(skeleton, knee, hip) && wh_bone_is_within(skeleton, ankle, knee))
            self->legs[self->leg_count++] =
                wh_limb_of(&self->rest, hip, knee, ankle, wh_scale(wh_facing(&self->rest), -1));
    }
    if (top > 0 || !wh_bone_is_within(skeleton, end, self->root) ||
        !skeleton->bones[self->root].slides)
        self->root = -1;
    /* Legs that cannot be put back must not be swung by what the chain turns. */
    int hip = wh_bone_of_joint(skeleton, "l_hip");
    if (top == 0 && self->leg_count == 2 &&
        wh_length(wh_bone_offset(&self->rest, self->legs[0].upper, self->legs[1].upper)) >
            WIDEST_HIPS * self->legs[0].length) {
        self->leg_count = 0;
        self->root = -1;
    }
    if (top == 0 && hip >= 0 && self->leg_count == 0)
        top = wh_common_bone(skeleton, hip, end) + 1;
    self->chain = wh_chain_of(&self->rest, end, top);
    if (top == 0 && self->chain.count > 2 && self->chain.links[self->chain.count - 1].bone == 0 &&
        !skeleton->bones[0].joint && !ever_turns(self, 0))
        self->chain.count--; /* it only places the model */
}

/* The frames in which the end is at work: those of the span, at about its usual height. */
static wh_box working_box(const reach_solver *self, double size)
{
    const wh_pose_samples *samples = self->samples;
    wh_box best = WH_EMPTY_BOX;
    size_t most = 0;
    for (size_t i = 0; i < samples->frames; i++) {
        wh_box box = WH_EMPTY_BOX;
        size_t count = 0;
        for (size_t j = 0; weight_at(self->reach, samples->times[i]) == 1 && j < samples->frames;
             j++) {
            if (weight_at(self->reach, samples->times[j]) == 1 &&
                fabs(self->path[j].y - self->path[i].y) <= 0.06 * size) {
                wh_box_add_point(&box, self->path[j]);
                count++;
            }
        }
        if (count > most) {
            most = count;
            best = box;
        }
    }
    return best;
}

/* The least shift that brings one interval inside another, or else centres it there. `side` puts
 * it at the near end, for one who faces up or down the axis. */
static double fit(double low, double high, double least, double most, double side)
{
    double spare = (most - least) - (high - low), margin = fmin(0.1 * (most - least), spare / 2);
    double lowest = least + margin - low, highest = most - margin - high;
    return side > 0 ? lowest : side < 0 ? highest : wh_clamp(0, lowest, fmax(lowest, highest));
}

static wh_vec3 fit_on(const wh_box *work, const wh_box *top, wh_vec3 side)
{
    return (wh_vec3){fit(work->min.x, work->max.x, top->min.x, top->max.x, side.x),
                     top->max.y - work->min.y,
                     fit(work->min.z, work->max.z, top->min.z, top->max.z, side.z)};
}

static void find_shift(reach_solver *self)
{
    const wh_reach *reach = self->reach;
    double size = self->chain.limb.hinge >= 0 ? self->chain.limb.length : INFINITY;
    wh_box work = working_box(self, size);
    if (reach->kind == WH_REACH_BY) {
        self->shift = reach->point;
    } else if (reach->kind != WH_REACH_SURFACE) {
        self->shift = wh_sub(reach->point, wh_mix(work.min, work.max, 0.5));
    } else {
        self->shift = fit_on(&work, &reach->surface, (wh_vec3){0, 0, 0});
        if (self->root < 0 || wh_length(wh_horizontal(self->shift)) < 0.5 * size)
            return;
        wh_vec3 side = wh_facing(&self->rest);
        *(fabs(side.x) > fabs(side.z) ? &side.z : &side.x) = 0;
        self->shift = fit_on(&work, &reach->surface, side);
        self->step = wh_horizontal(self->shift);
    }
}

static double solve_frame(reach_solver *self, size_t frame)
{
    wh_pose *pose = &self->pose;
    const wh_reach *reach = self->reach;
    double weight = weight_at(reach, self->samples->times[frame]);
    wh_pose_show(pose, self->samples, frame);
    if (self->root >= 0)
        wh_move_bone(pose, self->root, self->step);
    wh_vec3 from = wh_bone_position(pose, reach->end), feet[2] = {{0, 0, 0}, {0, 0, 0}};
    wh_vec3 to =
        reach->kind == WH_REACH_HELD ? reach->point : wh_add(self->path[frame], self->shift);
    wh_vec3 goal = wh_mix(from, to, weight);
    wh_quat hand = wh_bone_rotation(pose, reach->end), soles[2] = {WH_NO_TURN, WH_NO_TURN};
    for (int i = 0; i < self->leg_count; i++) {
        feet[i] = wh_bone_position(pose, self->legs[i].end);
        soles[i] = wh_bone_rotation(pose, self->legs[i].end);
    }
    if (self->root >= 0 && self->leg_count > 0)
        wh_move_bone(pose, self->root, wh_scale(WH_UP, CROUCH * fmin(goal.y - from.y, 0)));
    double miss = wh_solve_chain(pose, &self->chain, goal);
    /* Turning the pelvis lifts a hip, so the body sinks until both feet are in reach again. */
    for (int round = 0; self->root >= 0 && round < 8; round++) {
        double drop = 0;
        for (int i = 0; i < self->leg_count; i++)
            drop =
                fmax(drop, wh_length(wh_sub(wh_bone_position(pose, self->legs[i].upper), feet[i])) -
                               self->legs[i].length);
        if (drop < 1e-6)
            break;
        wh_move_bone(pose, self->root, wh_scale(WH_UP, -1.2 * drop));
        miss = wh_solve_chain(pose, &self->chain, goal);
    }
    for (int i = 0; i < self->leg_count; i++) {
        wh_place_limb(pose, &self->legs[i], feet[i]);
        wh_set_bone_rotation(pose, self->legs[i].end, soles[i]);
    }
    if (pose->skeleton->bones[reach->end].joint && !pose->skeleton->bones[reach->end].limited)
        wh_set_bone_rotation(pose, reach->end, hand);
    return weight == 1 ? miss : 0;
}

bool wh_apply_reach(const wh_skeleton *skeleton, wh_pose_samples *samples, const wh_reach *reach,
                    double *miss)
{
    reach_solver self = {
        .reach = reach, .samples = samples, .path = calloc(samples->frames, sizeof(wh_vec3))};
    bool whole =
        self.path && wh_pose_create(&self.pose, skeleton) && wh_pose_create(&self.rest, skeleton);
    *miss = 0;
    if (whole) {
        find_body(&self);
        wh_bone_path(&self.pose, samples, reach->end, self.path);
        find_shift(&self);
        for (size_t i = 0; i < samples->frames; i++)
            *miss = fmax(*miss, solve_frame(&self, i));
    }
    wh_pose_free(&self.pose);
    wh_pose_free(&self.rest);
    free(self.path);
    return whole;
}
