/* footing.c - plants a humanoid's feet, by moving its pelvis rather than bending its legs.
 *
 * A leg that is nearly straight turns by ten degrees to get 1.5% shorter. So the pelvis shifts by
 * what both feet need, and turns by what they need apart; each leg swings as a whole for the rest.
 */
#include "motion/rig/feet.h"
#include "motion/rig/humanoid_retarget.h"

/* In lengths of the leg. */
static const double STIFF_WIDTH = 0.25; /* hips narrower than this turn little to help the feet */
static const double LIFTED = 0.06;      /* a foot so far above the other has little say in height */
static const double KICKED =
    0.25; /* one that is higher than this is less and less held to its path */
static const double MOST_FLOAT = 0.03; /* off its height, to spare the knee */
/* In radians. */
static const double KNEE_PLAY = 0.1, MOST_PELVIS_TURN = 0.6;

/* Turns the pelvis, and nothing that it carries. */
static void turn_pelvis(const wh_humanoid *body, wh_pose *pose, wh_quat turn)
{
    int kept[] = {body->sides[0].leg.upper, body->sides[1].leg.upper,
                  body->spine.count > 0 ? body->spine.bones[0] : -1};
    wh_quat rotations[WH_COUNT(kept)];
    if (kept[2] < 0)
        return;
    for (size_t i = 0; i < WH_COUNT(kept); i++)
        rotations[i] = wh_bone_rotation(pose, kept[i]);
    wh_turn_bone(pose, body->pelvis, turn);
    for (size_t i = 0; i < WH_COUNT(kept); i++)
        wh_set_bone_rotation(pose, kept[i], rotations[i]);
}

static wh_vec3 miss_of(const wh_humanoid *body, const wh_pose *pose, const wh_vec3 *goals, int side)
{
    return wh_sub(goals[side], wh_bone_position(pose, body->sides[side].leg.end));
}

/* How far a hip must rise for its leg to reach the goal with the knee bent by so much more. */
static double rise_to_reach(const wh_humanoid *body, const wh_pose *pose, const wh_limb *leg,
                            wh_vec3 goal, double bend)
{
    wh_vec3 thigh = wh_bone_offset(pose, leg->upper, leg->hinge);
    wh_vec3 shin = wh_bone_offset(pose, leg->hinge, leg->end);
    wh_vec3 way = wh_sub(wh_bone_position(pose, leg->upper), goal);
    double angle = fmax(acos(wh_clamp(wh_cosine(thigh, shin), -1, 1)) + bend, 0);
    double a = wh_length(thigh), b = wh_length(shin), above = wh_dot(way, body->up);
    double room = a * a + b * b + 2 * a * b * cos(angle) - wh_dot(way, way) + above * above;
    /* Height does nothing for a leg that lies along the floor. */
    return (sqrt(fmax(room, 0)) - above) * wh_ease(above / (0.4 * (a + b)));
}

/* A foot that is high in the air has no spot to keep, so it goes along with the other. */
static void release_high_foot(const wh_humanoid *body, const wh_pose *pose,
                              const double heights[WH_BODY_SIDES], wh_vec3 goals[WH_BODY_SIDES])
{
    int high = heights[1] > heights[0];
    double freedom = wh_ease((heights[high] - heights[!high]) / (KICKED * body->leg_length) - 1);
    wh_vec3 apart = wh_sub(miss_of(body, pose, goals, !high), miss_of(body, pose, goals, high));
    goals[high] = wh_add(goals[high], wh_scale(apart, freedom));
}

static void stand_on(const wh_humanoid *body, wh_pose *pose, const wh_vec3 goals[WH_BODY_SIDES],
                     const double say[WH_BODY_SIDES])
{
    const wh_limb *legs[] = {&body->sides[0].leg, &body->sides[1].leg};
    wh_vec3 hips = wh_bone_offset(pose, legs[1]->upper, legs[0]->upper);
    wh_vec3 apart = wh_sub(miss_of(body, pose, goals, 0), miss_of(body, pose, goals, 1));
    double stiffness = STIFF_WIDTH * body->leg_length;
    wh_vec3 turn =
        wh_scale(wh_cross(hips, apart), 1 / (wh_dot(hips, hips) + stiffness * stiffness));
    turn_pelvis(body, pose, wh_quat_about(turn, fmin(wh_length(turn), MOST_PELVIS_TURN)));
    wh_move_bone(pose, body->root,
                 wh_mix(miss_of(body, pose, goals, 0), miss_of(body, pose, goals, 1), 0.5));
    double rise = 0;
    for (int side = 0; side < WH_BODY_SIDES; side++)
        rise += say[side] * rise_to_reach(body, pose, legs[side], goals[side], 0);
    wh_move_bone(pose, body->root, wh_scale(body->up, rise / (say[0] + say[1])));
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        double least = rise_to_reach(body, pose, legs[side], goals[side], KNEE_PLAY);
        double most = rise_to_reach(body, pose, legs[side], goals[side], -KNEE_PLAY);
        double lift = fmax(-most, fmin(-least, 0));
        /* A foot may hover rather than slide, but it sinks only a little. */
        lift = fmax(lift, -MOST_FLOAT * body->leg_length / say[side]);
        wh_place_limb(pose, legs[side], wh_add(goals[side], wh_scale(body->up, lift)));
    }
}

bool wh_keep_footing(wh_rig rig, wh_pose_samples *samples, const bool *planted,
                     const double *heights)
{
    const wh_humanoid *body = rig.body;
    size_t frames = samples->frames;
    wh_pose pose;
    wh_vec3 *paths = calloc(frames, (WH_BODY_SIDES + 1) * sizeof *paths);
    bool whole = wh_pose_create(&pose, rig.skeleton) && paths;
    for (size_t side = 0; whole && side < WH_BODY_SIDES; side++) {
        wh_bone_path(&pose, samples, body->sides[side].leg.end, paths + side * frames);
        wh_hold_path(samples, planted + side * frames, paths + side * frames,
                     paths + WH_BODY_SIDES * frames);
    }
    for (size_t i = 0; whole && i < frames; i++) {
        wh_pose_show(&pose, samples, i);
        double say[WH_BODY_SIDES], rises[WH_BODY_SIDES], own[] = {heights[i], heights[frames + i]},
                                                         mean = 0;
        for (int side = 0; side < WH_BODY_SIDES; side++) {
            double lifted = (own[side] - fmin(own[0], own[1])) / (LIFTED * body->leg_length);
            say[side] = 1 / (1 + lifted * lifted);
            rises[side] = own[side] - wh_foot_height(body, &pose, side);
            mean += say[side] * rises[side];
        }
        mean /= say[0] + say[1];
        wh_vec3 goals[WH_BODY_SIDES];
        for (int side = 0; side < WH_BODY_SIDES; side++) {
            double level = body->ankle_level + own[side] + (1 - say[side]) * (mean - rises[side]);
            goals[side] = wh_add(wh_across(paths[(size_t)side * frames + i], body->up),
                                 wh_scale(body->up, level));
        }
        release_high_foot(body, &pose, own, goals);
        stand_on(body, &pose, goals, say);
    }
    wh_pose_free(&pose);
    free(paths);
    return whole;
}
