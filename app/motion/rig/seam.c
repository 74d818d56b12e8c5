/* seam.c - each side keeps its own movement, and takes half of the gap in value and speed as an
 * offset that fades. A foot makes up its gap while it is off the floor. */
#include "motion/rig/seam.h"

#include "motion/rig/feet.h"

/* In seconds, from the seam. */
static const double FLOOR_REACH = 1, STEP_REACH = 0.8, CLOSING_REACH = 0.5, STEP_TIME = 0.35;
/* In lengths of the leg. */
static const double SAME_FLOOR = 0.04, CLIMB = 0.2, SHORTEST_SWING = 0.05, HIGHEST_STEP = 0.1;
static const double SHORTEST_STRIDE = 0.25, LONGEST_LURCH = 0.25, MOST_OVERREACH = 0.06;
/* In radians a cycle, of one who walks and of one who does not. Less is taken for sway. */
static const double SLIGHTEST_CURVE = 0.09, SLIGHTEST_SPIN = 0.4;

typedef struct {
    wh_rig rig;
    wh_pose_samples *samples;
    size_t seam; /* the second's first frame, which has the time of the frame before it */
    double half, step_reach;
    wh_pose pose;
    bool *planted;  /* all frames of the left foot, and then of the right */
    wh_vec3 *goals; /* likewise */
    bool stepped;   /* a foot takes a step just after the seam, so the other must before it */
} mender;

/* By how much the second side is ahead of the first. */
typedef struct {
    wh_vec3 value, speed;
} gap;

static wh_vec3 turn_between(wh_quat from, wh_quat to)
{
    return wh_turn_vector(wh_quat_mul(to, wh_quat_inverse(from)));
}

static wh_quat turned(wh_quat rotation, wh_vec3 turn)
{
    return wh_quat_mul(wh_quat_about(turn, wh_length(turn)), rotation);
}

/* From the steps between the four frames around the seam. */
static gap gap_of(const mender *self, wh_vec3 before, wh_vec3 across, wh_vec3 after)
{
    const double *times = self->samples->times + self->seam;
    return (gap){across, wh_sub(wh_scale(after, 1 / (times[1] - times[0])),
                                wh_scale(before, 1 / (times[-1] - times[-2])))};
}

static gap gap_in_place(const mender *self, const wh_vec3 at[4])
{
    return gap_of(self, wh_sub(at[1], at[0]), wh_sub(at[2], at[1]), wh_sub(at[3], at[2]));
}

static gap gap_in_turn(const mender *self, const wh_quat at[4])
{
    return gap_of(self, turn_between(at[0], at[1]), turn_between(at[1], at[2]),
                  turn_between(at[2], at[3]));
}

static double seconds_off(const mender *self, size_t frame)
{
    return fabs(self->samples->times[frame] - self->samples->times[self->seam]);
}

static wh_vec3 offset_at(const mender *self, gap own, size_t frame, double reach)
{
    double u = fmin(seconds_off(self, frame) / reach, 1);
    return wh_sub(wh_scale(own.value, (frame < self->seam ? 1 : -1) * wh_ease((1 - u) / 2)),
                  wh_scale(own.speed, reach * u * (1 - u) * (1 - u) / 2));
}

static void blend_bone(mender *self, int bone)
{
    size_t bones = (size_t)self->rig.skeleton->count;
    wh_trs *own = self->samples->poses + bone;
    wh_vec3 places[4];
    wh_quat turns[4];
    for (size_t i = 0; i < 4; i++) {
        places[i] = own[(self->seam - 2 + i) * bones].translation;
        turns[i] = own[(self->seam - 2 + i) * bones].rotation;
    }
    gap place = gap_in_place(self, places), turn = gap_in_turn(self, turns);
    for (size_t i = 0; i < self->samples->frames; i++, own += bones) {
        if (seconds_off(self, i) >= self->half)
            continue;
        own->translation = wh_add(own->translation, offset_at(self, place, i, self->half));
        own->rotation = turned(own->rotation, offset_at(self, turn, i, self->half));
    }
}

/* The root is blended in the world, whatever carries it. */
static void blend_body(mender *self)
{
    int root = self->rig.body->root;
    wh_pose *pose = &self->pose;
    wh_vec3 places[4];
    wh_quat turns[4];
    for (size_t i = 0; i < 4; i++) {
        wh_pose_show(pose, self->samples, self->seam - 2 + i);
        places[i] = wh_bone_position(pose, root);
        turns[i] = wh_bone_rotation(pose, root);
    }
    gap place = gap_in_place(self, places), turn = gap_in_turn(self, turns);
    for (size_t i = 0; i < self->samples->frames; i++) {
        if (seconds_off(self, i) >= self->half)
            continue;
        wh_pose_show(pose, self->samples, i);
        wh_turn_bone(pose, root, turned(WH_NO_TURN, offset_at(self, turn, i, self->half)));
        wh_move_bone(pose, root, offset_at(self, place, i, self->half));
    }
    for (int i = 0; i < self->rig.skeleton->count; i++)
        if (!wh_bone_is_within(self->rig.skeleton, root, i))
            blend_bone(self, i);
}

/* How much of a gap a foot can hide on its way into a frame. */
static double swing_into(const mender *self, const bool *planted, wh_vec3 step, size_t frame)
{
    if (frame == 0 || frame == self->seam || planted[frame] || planted[frame - 1])
        return 0;
    return wh_length(step) * wh_ease(1 - seconds_off(self, frame) / self->step_reach);
}

/* Seconds for which a foot stays as it is at the seam, planted or not, on one side. */
static double lasts(const mender *self, const bool *planted, bool after)
{
    size_t first = self->seam - !after, at = first;
    while (at > 0 && at + 1 < self->samples->frames && planted[at] == planted[first])
        at = after ? at + 1 : at - 1;
    return seconds_off(self, at);
}

/* Whether a leg reaches its spots, if its foot makes up a gap in `total` of swinging. */
static bool stays_in_reach(mender *self, const wh_foot *foot, const wh_vec3 *path, wh_vec3 along,
                           double total)
{
    double done = 0;
    for (size_t i = 1; i < self->samples->frames; i++) {
        done += swing_into(self, foot->planted, wh_sub(path[i], path[i - 1]), i);
        if (!foot->planted[i] || seconds_off(self, i) > self->step_reach)
            continue;
        wh_vec3 goal = wh_add(path[i], wh_scale(along, done / total - (i >= self->seam)));
        wh_pose_show(&self->pose, self->samples, i);
        if (wh_length(wh_sub(goal, wh_bone_position(&self->pose, foot->leg.upper))) >
            (1 + MOST_OVERREACH) * foot->leg.length)
            return false;
    }
    return true;
}

/* Turns an ankle's path into its goals. One that cannot hide its gap takes a step of its own. */
static void mend_foot(mender *self, const wh_foot *foot, wh_vec3 *path)
{
    const bool *planted = foot->planted;
    const wh_humanoid *body = self->rig.body;
    size_t frames = self->samples->frames, seam = self->seam;
    gap whole = gap_in_place(self, path + seam - 2);
    wh_vec3 along = wh_across(whole.value, body->up), previous = path[0];
    gap height = {.value = wh_sub(whole.value, along)};
    double total = 0, done = 0;
    for (size_t i = 1; i < frames; i++)
        total += swing_into(self, planted, wh_sub(path[i], path[i - 1]), i);
    bool steps =
        total < SHORTEST_SWING * body->leg_length ||
        (planted[seam - 1] && planted[seam] && !stays_in_reach(self, foot, path, along, total));
    double lift = steps ? fmin(0.3 * wh_length(along), HIGHEST_STEP * body->leg_length) : 0;
    double swings[] = {fmin(lasts(self, planted, false), self->half),
                       fmin(lasts(self, planted, true), self->half)};
    for (size_t i = 0; i < frames; i++) {
        bool after = i >= seam;
        done += swing_into(self, planted, wh_sub(path[i], previous), i);
        previous = path[i];
        double u =
            wh_clamp((after ? 1 : -1) * seconds_off(self, i) / fmin(STEP_TIME, self->step_reach) +
                         self->stepped,
                     0, 1);
        double share = steps ? wh_ease(wh_ease(u)) : done / total;
        wh_vec3 fix =
            wh_add(wh_scale(along, share - after), offset_at(self, height, i, self->half));
        fix = wh_add(fix, wh_scale(body->up, lift * wh_ease(1 - fabs(2 * u - 1))));
        /* A planted side keeps its speed, so the other takes all of that gap. */
        gap speed = {.speed = wh_scale(whole.speed, planted[seam - after] ? 2 : 1)};
        if (!planted[seam - !after] && swings[after] > 0)
            fix = wh_add(fix, offset_at(self, speed, i, swings[after]));
        path[i] = wh_add(path[i], fix);
    }
    self->stepped |= lift > 0.01 * body->leg_length;
}

static bool mend(mender *self)
{
    const wh_humanoid *body = self->rig.body;
    size_t frames = self->samples->frames;
    wh_foot feet[WH_BODY_SIDES];
    for (size_t side = 0; side < WH_BODY_SIDES; side++) {
        feet[side] = (wh_foot){body->sides[side].leg, self->planted + side * frames, NULL};
        wh_bone_path(&self->pose, self->samples, feet[side].leg.end, self->goals + side * frames);
        mend_foot(self, &feet[side], self->goals + side * frames);
    }
    blend_body(self);
    return wh_place_feet(&self->pose, self->samples, body->root, body->up, feet, WH_BODY_SIDES,
                         self->goals);
}

static bool begin(mender *self, const wh_pose_samples *first, const wh_pose_samples *second)
{
    const wh_skeleton *skeleton = self->rig.skeleton;
    size_t frames = first->frames + second->frames, bones = (size_t)skeleton->count;
    wh_pose_samples *made = self->samples;
    *made = (wh_pose_samples){frames, calloc(frames, sizeof *made->times),
                              calloc(frames, bones * sizeof *made->poses)};
    self->seam = first->frames;
    self->planted = calloc(frames, WH_BODY_SIDES * sizeof *self->planted);
    self->goals = calloc(frames, WH_BODY_SIDES * sizeof *self->goals);
    if (!wh_pose_create(&self->pose, skeleton) || !made->times || !made->poses || !self->planted ||
        !self->goals)
        return false;
    memcpy(made->poses, first->poses, first->frames * bones * sizeof *made->poses);
    memcpy(made->poses + first->frames * bones, second->poses,
           second->frames * bones * sizeof *made->poses);
    for (size_t i = 0; i < frames; i++)
        made->times[i] = i < self->seam
                             ? first->times[i]
                             : first->times[self->seam - 1] + second->times[i - self->seam];
    return true;
}

static void end(mender *self)
{
    wh_pose_free(&self->pose);
    free(self->planted);
    free(self->goals);
}

static wh_pose_samples side_of(const mender *self, bool after)
{
    const wh_pose_samples *all = self->samples;
    size_t first = after ? self->seam : 0;
    return (wh_pose_samples){after ? all->frames - first : self->seam, all->times + first,
                             all->poses + first * (size_t)self->rig.skeleton->count};
}

static bool find_contacts(mender *self)
{
    bool whole = true;
    for (int i = 0; whole && i < 2 * WH_BODY_SIDES; i++) {
        wh_pose_samples part = side_of(self, i % 2);
        whole = wh_foot_contacts(self->rig.body, self->rig.skeleton, &part, i / 2,
                                 self->planted + (size_t)(i / 2) * self->samples->frames +
                                     (i % 2 ? self->seam : 0));
    }
    return whole;
}

static void move_second(mender *self, wh_rigid_move move)
{
    for (size_t i = self->seam; i < self->samples->frames; i++) {
        wh_pose_show(&self->pose, self->samples, i);
        wh_move_body(self->rig, &self->pose, move);
    }
}

static double lower_ankle(const mender *self)
{
    const wh_humanoid *body = self->rig.body;
    return body->ankle_level +
           fmin(wh_foot_height(body, &self->pose, 0), wh_foot_height(body, &self->pose, 1));
}

/* How far the second must rise. A capture's floor is where its feet come down near the seam. A
 * character's clips share the floor that it rests on, even those that never touch it. */
static double floor_gap(mender *self)
{
    const wh_humanoid *body = self->rig.body;
    double lowest[] = {INFINITY, INFINITY}, near[] = {INFINITY, INFINITY}, leg = body->leg_length;
    for (size_t i = 0; i < self->samples->frames; i++) {
        bool after = i >= self->seam;
        wh_pose_show(&self->pose, self->samples, i);
        lowest[after] = fmin(lowest[after], lower_ankle(self));
        if (seconds_off(self, i) <= FLOOR_REACH)
            near[after] = fmin(near[after], lower_ankle(self));
    }
    wh_pose_at(&self->pose, NULL, 0);
    double rest = lower_ankle(self), climbs[] = {near[0] - lowest[0], near[1] - lowest[1]};
    bool shared = body->rest_stands && rest > -SAME_FLOOR * leg &&
                  fmin(lowest[0], lowest[1]) < rest + SAME_FLOOR * leg;
    for (int i = 0; i < 2; i++)
        shared &= fabs(near[i] - rest) < SAME_FLOOR * leg || near[i] - rest > CLIMB * leg;
    if (!shared)
        return near[0] - near[1];
    return (climbs[0] > CLIMB * leg ? climbs[0] : 0) - (climbs[1] > CLIMB * leg ? climbs[1] : 0);
}

/* Over the floor, from where a bone is after the seam to where it is before. */
static wh_vec3 way_back(mender *self, int bone)
{
    wh_pose_show(&self->pose, self->samples, self->seam - 1);
    wh_vec3 spot = wh_bone_position(&self->pose, bone);
    wh_pose_show(&self->pose, self->samples, self->seam);
    return wh_across(wh_sub(spot, wh_bone_position(&self->pose, bone)), self->rig.body->up);
}

/* The second stands on the ankle that is planted longest through the seam. If that would make the
 * body lurch, or there is none, the root goes on and the steps adapt. */
static wh_vec3 find_shift(mender *self)
{
    const wh_humanoid *body = self->rig.body;
    wh_vec3 by_root = way_back(self, body->root), shift = by_root;
    double longest = 0;
    for (size_t side = 0; side < WH_BODY_SIDES; side++) {
        const bool *planted = self->planted + side * self->samples->frames;
        double time = lasts(self, planted, false) + lasts(self, planted, true);
        wh_vec3 own = way_back(self, body->sides[side].leg.end);
        bool lurches =
            self->half > 0 && wh_length(wh_sub(own, by_root)) > LONGEST_LURCH * body->leg_length;
        if (planted[self->seam - 1] && planted[self->seam] && !lurches && time > longest) {
            longest = time;
            shift = own;
        }
    }
    return shift;
}

static bool place_second(mender *self, wh_vec3 second_up)
{
    const wh_humanoid *body = self->rig.body;
    wh_pose *pose = &self->pose;
    wh_humanoid second = *body;
    second.up = second_up;
    wh_pose_show(pose, self->samples, self->seam - 1);
    wh_vec3 heading = wh_body_heading(body, pose);
    wh_pose_show(pose, self->samples, self->seam);
    move_second(
        self, (wh_rigid_move){.turn = wh_swing_and_twist(second_up, wh_body_heading(&second, pose),
                                                         body->up, heading)});
    if (!find_contacts(self))
        return false;
    wh_vec3 shift = find_shift(self);
    move_second(self,
                (wh_rigid_move){WH_NO_TURN, wh_add(shift, wh_scale(body->up, floor_gap(self)))});
    return true;
}

bool wh_join_samples(wh_rig rig, const wh_pose_samples *first, const wh_pose_samples *second,
                     wh_vec3 second_up, double half, wh_pose_samples *made)
{
    double shorter = fmin(first->times[first->frames - 1], second->times[second->frames - 1]);
    mender self = {rig, made, .half = half, .step_reach = fmin(fmax(half, STEP_REACH), shorter)};
    bool whole =
        begin(&self, first, second) && place_second(&self, second_up) && (half == 0 || mend(&self));
    end(&self);
    return whole;
}

/* One who hardly gets anywhere comes back exactly, and one who hardly turns goes straight. */
static wh_rigid_move stride_of(mender *self, const wh_pose_samples *samples)
{
    wh_rigid_move move = wh_travel_of(self->rig, &self->pose, samples);
    wh_pose_show(&self->pose, samples, 0);
    wh_vec3 from = wh_placement_of(self->rig, &self->pose).position,
            to = wh_moved_point(move, from);
    bool walks = wh_length(wh_sub(to, from)) > SHORTEST_STRIDE * self->rig.body->leg_length;
    bool turns =
        wh_quat_distance(move.turn, WH_NO_TURN) > (walks ? SLIGHTEST_CURVE : SLIGHTEST_SPIN);
    return wh_move_between(turns ? move.turn : WH_NO_TURN, from, walks ? to : from);
}

/* It is joined to itself. The result has the second's beginning, and the first's end. */
bool wh_close_samples(wh_rig rig, wh_pose_samples *samples)
{
    size_t bones = (size_t)rig.skeleton->count;
    double middle = samples->times[samples->frames - 1] / 2;
    wh_pose_samples twice = {0};
    mender self = {rig, &twice, .half = fmin(middle, CLOSING_REACH),
                   .step_reach = fmin(middle, STEP_REACH)};
    bool whole = begin(&self, samples, samples);
    if (whole) {
        wh_rigid_move stride = stride_of(&self, samples);
        move_second(&self, stride);
        whole = find_contacts(&self) && mend(&self);
        move_second(&self,
                    wh_move_between(wh_quat_inverse(stride.turn), stride.shift, (wh_vec3){0}));
    }
    for (size_t i = 0; whole && i < samples->frames; i++)
        memcpy(samples->poses + i * bones,
               twice.poses + (samples->times[i] < middle ? self.seam + i : i) * bones,
               bones * sizeof *twice.poses);
    end(&self);
    wh_pose_samples_free(&twice);
    return whole;
}
