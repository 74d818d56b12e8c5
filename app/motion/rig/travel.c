/* travel.c - travel is the trend of the pelvis's path, and sway is the rest. */
#include "motion/rig/travel.h"

static const double TREND_REACH = 1;       /* seconds either way, which averages out a stride */
static const double WIDEST_SWAY = 0.35;    /* legs */
static const double WIDEST_SWIVEL = 0.5;   /* radians */
static const double SHORTEST_TRAVEL = 0.5; /* legs */

wh_placement wh_placement_of(wh_rig rig, const wh_pose *pose)
{
    const wh_humanoid *body = rig.body;
    if (wh_is_humanoid(body))
        return (wh_placement){wh_body_position(body, pose), wh_body_heading(body, pose)};
    wh_quat own = wh_quat_mul(wh_bone_rotation(pose, body->root),
                              wh_quat_inverse(rig.skeleton->bones[body->root].rest.rotation));
    return (wh_placement){wh_bone_position(pose, body->root),
                          wh_across(wh_rotate(own, body->forward), body->up)};
}

void wh_move_body(wh_rig rig, wh_pose *pose, wh_rigid_move move)
{
    wh_vec3 at = wh_bone_position(pose, rig.body->root);
    wh_turn_bone(pose, rig.body->root, move.turn);
    wh_move_bone(pose, rig.body->root, wh_sub(wh_moved_point(move, at), at));
}

wh_rigid_move wh_travel_of(wh_rig rig, wh_pose *pose, const wh_pose_samples *samples)
{
    const double rounding = 1e-4; /* radians */
    wh_pose_show(pose, samples, 0);
    wh_placement first = wh_placement_of(rig, pose);
    wh_pose_show(pose, samples, samples->frames - 1);
    wh_placement last = wh_placement_of(rig, pose);
    wh_quat turn = wh_twist_between(first.heading, last.heading, rig.body->up);
    wh_rigid_move move =
        wh_move_between(wh_quat_distance(turn, WH_NO_TURN) > rounding ? turn : WH_NO_TURN,
                        first.position, last.position);
    move.shift = wh_across(move.shift, rig.body->up);
    return move;
}

/* Beyond an end a path goes on as its reflection in that end, so the trend passes through both. */
static wh_vec3 extended(const wh_pose_samples *samples, const wh_vec3 *path, double time)
{
    size_t low = 0, high = samples->frames - 1;
    double end = samples->times[high];
    if (time < 0 || time > end)
        return wh_sub(wh_scale(path[time < 0 ? 0 : high], 2),
                      extended(samples, path, time < 0 ? -time : 2 * end - time));
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(samples->times[middle] <= time ? &low : &high) = middle;
    }
    return wh_mix(path[low], path[high],
                  (time - samples->times[low]) / (samples->times[high] - samples->times[low]));
}

/* Steady, if the path stays so near to that; else its moving average. */
static void find_trend(const wh_pose_samples *samples, const wh_vec3 *path, double near,
                       wh_vec3 *trend)
{
    enum { TAPS = 24 };
    size_t last = samples->frames - 1;
    double duration = samples->times[last], farthest = 0;
    for (size_t i = 0; i <= last; i++) {
        trend[i] = wh_mix(path[0], path[last], samples->times[i] / duration);
        farthest = fmax(farthest, wh_length(wh_sub(path[i], trend[i])));
    }
    for (size_t i = 0; farthest > near && i <= last; i++) {
        trend[i] = (wh_vec3){0};
        for (int tap = -TAPS; tap <= TAPS; tap++) {
            double time = samples->times[i] + fmin(TREND_REACH, duration) * tap / TAPS;
            trend[i] = wh_add(trend[i], wh_scale(extended(samples, path, time),
                                                 (1 + cos(WH_PI * tap / TAPS)) / (2 * TAPS)));
        }
    }
}

/* Sets the path over the floor, and in each `yaws[i].x` the angle that has been turned since the
 * start. Returns the farthest that the body gets. */
static double read_path(wh_rig rig, wh_pose *pose, const wh_pose_samples *samples, wh_vec3 *path,
                        wh_vec3 *yaws)
{
    wh_vec3 up = rig.body->up, heading = {0};
    double farthest = 0;
    for (size_t i = 0; i < samples->frames; i++) {
        wh_pose_show(pose, samples, i);
        wh_placement now = wh_placement_of(rig, pose);
        path[i] = wh_across(now.position, up);
        if (i > 0)
            yaws[i].x = yaws[i - 1].x + atan2(wh_dot(wh_cross(heading, now.heading), up),
                                              wh_dot(heading, now.heading));
        heading = now.heading;
        farthest = fmax(farthest, wh_length(wh_sub(path[i], path[0])));
    }
    return farthest;
}

bool wh_remove_travel(wh_rig rig, wh_pose_samples *samples)
{
    const wh_humanoid *body = rig.body;
    size_t frames = samples->frames;
    wh_pose pose;
    wh_vec3 *path = calloc(frames, 4 * sizeof *path);
    bool whole = wh_pose_create(&pose, rig.skeleton) && path;
    if (whole) {
        wh_vec3 *turns = path + frames, *straight = turns + frames, *trend = straight + frames;
        double farthest = read_path(rig, &pose, samples, path, trend);
        /* The turning of one who walks a curve is travel. A spin on the spot is not. */
        if (wh_is_humanoid(body) && farthest > SHORTEST_TRAVEL * body->leg_length)
            find_trend(samples, trend, WIDEST_SWIVEL, turns);
        for (size_t i = 1; i < frames; i++)
            straight[i] =
                wh_add(straight[i - 1],
                       wh_rotate(wh_quat_about(body->up, -(turns[i - 1].x + turns[i].x) / 2),
                                 wh_sub(path[i], path[i - 1])));
        find_trend(samples, straight,
                   WIDEST_SWAY * (wh_is_humanoid(body) ? body->leg_length : farthest / 2), trend);
        for (size_t i = 0; i < frames; i++) {
            wh_pose_show(&pose, samples, i);
            wh_move_body(rig, &pose,
                         wh_move_between(wh_quat_about(body->up, -turns[i].x), path[i],
                                         wh_add(path[0], wh_sub(straight[i], trend[i]))));
        }
    }
    wh_pose_free(&pose);
    free(path);
    return whole;
}
