/* movement.c - follows a humanoid through a motion. Lengths are in legs, and Y is up. */
#include "motion/library/movement.h"

#include "motion/edit/retarget_clip.h"

/* In seconds: the hips sway with each step, and back with the next. */
static const double STEP = 0.5, STRIDE = 1;
/* In legs a second: what is slower is a shift of weight. */
static const double SLOWEST_WALK = 0.2;

typedef struct {
    wh_vec3 points[WH_BODY_POINTS]; /* a wh_body_frame's places, along the world's axes */
    wh_quat hands[WH_BODY_SIDES];   /* as their forearms see them */
    wh_vec3 hips, heading, ankles[WH_BODY_SIDES];
} moment;

typedef struct {
    moment *moments;
    const double *times;
    size_t count;
    double duration;
    wh_vec3 ground; /* its velocity under one who walks in place */
} recording;

static wh_vec3 bone_of(const wh_pose *pose, wh_quat upright, int from, int to, double length)
{
    return wh_scale(wh_normalize(wh_rotate(upright, wh_bone_offset(pose, from, to))), length);
}

/* The way that the shoulders face, since the hips turn into a step aside. */
static wh_vec3 facing(const wh_humanoid *body, const wh_pose *pose)
{
    wh_vec3 left = wh_bone_offset(pose, body->sides[WH_RIGHT_SIDE].arm.upper,
                                  body->sides[WH_LEFT_SIDE].arm.upper);
    wh_vec3 forward = wh_cross(wh_normalize(left), body->up);
    return wh_normalize(
        wh_add(forward, wh_scale(wh_body_heading(body, pose), 1 - wh_length(forward))));
}

static moment moment_of(const wh_humanoid *body, const wh_pose *pose)
{
    const double leg_bone = 0.5, arm_bone = 0.33, trunk = 0.6;
    wh_quat upright = wh_quat_between(body->up, WH_UP);
    moment now = {
        .hips = wh_scale(wh_rotate(upright, wh_body_position(body, pose)), 1 / body->leg_length),
        .heading = wh_rotate(upright, facing(body, pose))};
    now.points[WH_CHEST] =
        wh_scale(wh_normalize(wh_rotate(upright, wh_body_trunk(body, pose))), trunk);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const wh_limb *leg = &body->sides[side].leg, *arm = &body->sides[side].arm;
        wh_vec3 *points = now.points + side;
        points[WH_KNEES] = bone_of(pose, upright, leg->upper, leg->hinge, leg_bone);
        points[WH_ANKLES] =
            wh_add(points[WH_KNEES], bone_of(pose, upright, leg->hinge, leg->end, leg_bone));
        points[WH_ELBOWS] = bone_of(pose, upright, arm->upper, arm->hinge, arm_bone);
        points[WH_WRISTS] =
            wh_add(points[WH_ELBOWS], bone_of(pose, upright, arm->hinge, arm->end, arm_bone));
        now.hands[side] = wh_quat_mul(wh_quat_inverse(wh_bone_rotation(pose, arm->hinge)),
                                      wh_bone_rotation(pose, arm->end));
        now.ankles[side] =
            wh_scale(wh_rotate(upright, wh_bone_position(pose, leg->end)), 1 / body->leg_length);
    }
    return now;
}

static moment moment_at(const recording *self, double time)
{
    size_t low = 0, high = self->count - 1;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(self->times[middle] <= time ? &low : &high) = middle;
    }
    double weight =
        wh_clamp((time - self->times[low]) / (self->times[high] - self->times[low]), 0, 1);
    const moment *a = &self->moments[low], *b = &self->moments[high];
    moment now = {.hips = wh_mix(a->hips, b->hips, weight),
                  .heading = wh_mix(a->heading, b->heading, weight)};
    for (int i = 0; i < WH_BODY_POINTS; i++)
        now.points[i] = wh_mix(a->points[i], b->points[i], weight);
    for (int side = 0; side < WH_BODY_SIDES; side++)
        now.hands[side] = wh_quat_slerp(a->hands[side], b->hands[side], weight);
    return now;
}

/* The ends of a span around a time, moved to lie within the motion. Returns its length. */
static double span_around(const recording *self, double time, double length, moment ends[2])
{
    length = fmin(length, self->duration);
    double start = wh_clamp(time - length / 2, 0, self->duration - length);
    ends[0] = moment_at(self, start);
    ends[1] = moment_at(self, start + length);
    return length;
}

/* Along the floor, from stride to stride, which leaves out the sway. */
static double travel_speed(const recording *self)
{
    size_t strides = (size_t)wh_clamp(round(self->duration / STRIDE), 1, (double)self->count);
    double way = 0, length = self->duration / (double)strides;
    for (size_t i = 0; i < strides; i++) {
        moment ends[2];
        span_around(self, ((double)i + 0.5) * length, length, ends);
        way += wh_length(wh_horizontal(wh_sub(ends[1].hips, ends[0].hips)));
    }
    return way / self->duration;
}

/* The lower foot, from one moment to the next. */
typedef struct {
    double key; /* what it is sorted by */
    wh_vec3 velocity;
} foot_sample;

static int by_key(const void *first, const void *second)
{
    const foot_sample *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static double median_along(foot_sample *feet, size_t count, wh_vec3 axis)
{
    for (size_t i = 0; i < count; i++)
        feet[i].key = wh_dot(feet[i].velocity, axis);
    qsort(feet, count, sizeof *feet, by_key);
    return feet[count / 2].key;
}

/* The median velocity of the lower foot, in the sixth of the time in which that is lowest. Even a
 * sprinter has a foot down for so long. */
static bool find_ground(recording *self)
{
    size_t count = self->count - 1, lowest = (count + 5) / 6;
    foot_sample *feet = calloc(count, sizeof *feet);
    if (!feet)
        return false;
    for (size_t i = 0; i < count; i++) {
        const wh_vec3 *from = self->moments[i].ankles, *to = self->moments[i + 1].ankles;
        int side = from[1].y + to[1].y < from[0].y + to[0].y;
        wh_vec3 velocity =
            wh_scale(wh_sub(to[side], from[side]), 1 / (self->times[i + 1] - self->times[i]));
        feet[i] = (foot_sample){from[side].y + to[side].y, velocity};
    }
    qsort(feet, count, sizeof *feet, by_key);
    self->ground.x = median_along(feet, lowest, (wh_vec3){1, 0, 0});
    self->ground.z = median_along(feet, lowest, (wh_vec3){0, 0, 1});
    free(feet);
    return true;
}

static wh_vec3 in_body_frame(wh_vec3 forward, wh_vec3 vector)
{
    return (wh_vec3){wh_dot(vector, wh_cross(WH_UP, forward)), vector.y, wh_dot(vector, forward)};
}

static wh_body_frame frame_at(const recording *self, double time)
{
    wh_body_frame frame;
    moment now = moment_at(self, time), ends[2];
    double length = span_around(self, time, STEP, ends);
    wh_vec3 forward =
        wh_normalize(wh_add(wh_scale(now.heading, 2), wh_add(ends[0].heading, ends[1].heading)));
    frame.travel = in_body_frame(
        forward, wh_sub(wh_scale(wh_sub(ends[1].hips, ends[0].hips), 1 / length), self->ground));
    length = span_around(self, time, STRIDE, ends);
    frame.turning = atan2(wh_cross(ends[0].heading, ends[1].heading).y,
                          wh_dot(ends[0].heading, ends[1].heading)) /
                    length;
    length = span_around(self, time, 1.0 / WH_POSES_A_SECOND, ends);
    for (int i = 0; i < WH_BODY_POINTS; i++)
        frame.places[i] = in_body_frame(forward, now.points[i]);
    for (int i = 0; i < WH_BODY_ENDS; i++)
        frame.velocities[i] = in_body_frame(
            forward, wh_scale(wh_sub(ends[1].points[i], ends[0].points[i]), 1 / length));
    for (int side = 0; side < WH_BODY_SIDES; side++)
        frame.wrists[side] = wh_quat_distance(ends[0].hands[side], ends[1].hands[side]) / length;
    return frame;
}

/* Of a motion too long to keep whole, evenly spaced excerpts are kept. */
static bool describe(const recording *self, wh_pose_sequence *poses)
{
    enum { EXCERPTS = 8, EXCERPT = WH_MOST_POSES / EXCERPTS };
    double all = floor(self->duration * WH_POSES_A_SECOND + 1e-3) + 1;
    size_t count = (size_t)fmin(all, WH_MOST_POSES);
    double gap = (all - (double)count) / (EXCERPTS - 1);
    wh_body_frame *frames = calloc(count, sizeof *frames);
    if (!frames)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t excerpt = i / EXCERPT;
        frames[i] = frame_at(self, ((double)i + (double)excerpt * gap) / WH_POSES_A_SECOND);
    }
    wh_encode_poses(frames, count, poses);
    free(frames);
    return true;
}

static bool measure_recording(recording *self, const wh_humanoid *body, wh_movement *movement)
{
    double travel = travel_speed(self);
    wh_vec3 crossed =
        wh_horizontal(wh_sub(self->moments[self->count - 1].hips, self->moments[0].hips));
    movement->leg = body->leg_length * body->metres_per_unit;
    bool stays = wh_length(crossed) < 0.5;
    if (stays && !find_ground(self))
        return false;
    bool on_treadmill = wh_length(self->ground) >= fmax(SLOWEST_WALK, 2 * travel);
    if (!on_treadmill)
        self->ground = (wh_vec3){0, 0, 0};
    movement->in_place = on_treadmill || (stays && travel < SLOWEST_WALK);
    double pace = movement->in_place ? wh_length(self->ground) : travel;
    movement->speed = pace > 0 ? pace * movement->leg : movement->speed * body->metres_per_unit;
    return describe(self, &movement->poses);
}

static bool measure_humanoid(const wh_skeleton *model, const wh_pose_samples *samples,
                             const wh_humanoid *body, wh_movement *movement)
{
    recording self = {.moments = calloc(samples->frames, sizeof(moment)),
                      .times = samples->times,
                      .count = samples->frames,
                      .duration = samples->times[samples->frames - 1]};
    wh_pose pose;
    bool whole = wh_pose_create(&pose, model) && self.moments;
    for (size_t i = 0; whole && i < self.count; i++) {
        wh_pose_show(&pose, samples, i);
        self.moments[i] = moment_of(body, &pose);
    }
    whole = whole && measure_recording(&self, body, movement);
    wh_pose_free(&pose);
    free(self.moments);
    return whole;
}

/* As USE does, so that both find the same body. */
static bool recognise(wh_scene *scene, const wh_skeleton *model, const wh_clip *clip,
                      wh_pose_samples *samples, wh_humanoid *body)
{
    wh_motion motion = {.duration = clip->duration};
    bool whole = true;
    for (size_t i = 0; whole && i < clip->tracks.count; i++)
        whole = WH_PUSH(motion.tracks, (wh_motion_track){.base = clip->tracks.items[i]});
    whole =
        whole && wh_motion_humanoid(&(wh_editor){.scene = scene}, &motion, model, samples, body);
    WH_LIST_FREE(motion.tracks);
    return whole;
}

/* Spares the sampling of what has too few bones, or has none of them moved. */
static bool could_be_humanoid(const wh_skeleton *model, const wh_clip *clip)
{
    enum { LIMB_JOINTS = 12 };
    for (size_t i = 0; model->count > LIMB_JOINTS && i < clip->tracks.count; i++) {
        if (wh_bone_of_node(model, clip->tracks.items[i].target) >= 0)
            return clip->duration > 0 && isfinite(clip->duration);
    }
    return false;
}

bool wh_measure_movement(wh_scene *scene, const wh_skeleton *model, const wh_clip *clip,
                         wh_movement *movement)
{
    wh_pose_samples samples = {0};
    wh_humanoid body = {0};
    *movement = (wh_movement){.leg = NAN};
    int named_root = wh_bone_of_joint(model, "HumanoidRoot");
    bool whole =
        wh_measure_signature(model, named_root, clip, &movement->signature, &movement->speed) &&
        (!could_be_humanoid(model, clip) || recognise(scene, model, clip, &samples, &body));
    bool human = whole && wh_is_humanoid(&body) && samples.frames > 1;
    movement->former_speed[0] = movement->speed;
    if (human && body.root != named_root)
        whole =
            wh_measure_signature(model, body.root, clip, &movement->signature, &movement->speed);
    movement->former_speed[1] = movement->speed;
    whole = whole && (!human || measure_humanoid(model, &samples, &body, movement));
    wh_humanoid_free(&body);
    wh_pose_samples_free(&samples);
    return whole;
}

bool wh_measure_leg(const wh_skeleton *model, double *leg)
{
    wh_humanoid body;
    bool whole = wh_recognise_humanoid(model, NULL, &body);
    *leg = wh_is_humanoid(&body) ? body.leg_length * body.metres_per_unit : NAN;
    wh_humanoid_free(&body);
    return whole;
}
