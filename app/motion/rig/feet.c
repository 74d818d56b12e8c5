/* feet.c - contacts, and the corrections that hold them, eased in and out over each swing. */
#include "motion/rig/feet.h"

/* In lengths of the leg, and seconds. */
static const double HIGHEST_CONTACT = 0.25, FASTEST_CONTACT = 0.3, SHORTEST_CONTACT = 0.08;
static const double SETTLING = 0.12, STEP_TIME = 0.4;

void wh_bone_path(wh_pose *pose, const wh_pose_samples *samples, int bone, wh_vec3 *path)
{
    for (size_t i = 0; i < samples->frames; i++) {
        wh_pose_show(pose, samples, i);
        path[i] = wh_bone_position(pose, bone);
    }
}

/* One past the last frame that is planted, or not, as `first` is. */
static size_t run_end(const bool *planted, size_t first, size_t frames)
{
    size_t end = first;
    while (end < frames && planted[end] == planted[first])
        end++;
    return end;
}

void wh_find_contacts(const wh_pose_samples *samples, const wh_vec3 *path, double leg_length,
                      bool *planted)
{
    size_t frames = samples->frames;
    double lowest = INFINITY;
    for (size_t i = 0; i < frames; i++)
        lowest = fmin(lowest, path[i].y);
    for (size_t i = 0; i < frames; i++) {
        size_t from = i > 0 ? i - 1 : 0, to = wh_min_size(i + 1, frames - 1);
        double moved = wh_length(wh_horizontal(wh_sub(path[to], path[from])));
        planted[i] =
            path[i].y <= lowest + HIGHEST_CONTACT * leg_length &&
            moved <= FASTEST_CONTACT * leg_length * (samples->times[to] - samples->times[from]);
    }
    /* Brief gaps are closed first, and then brief contacts dropped. */
    for (int brief = 0; brief < 2; brief++) {
        for (size_t first = 0, end; first < frames; first = end) {
            end = run_end(planted, first, frames);
            if (planted[first] == brief && first > 0 && end < frames &&
                samples->times[end] - samples->times[first] < SHORTEST_CONTACT)
                memset(planted + first, !brief, end - first);
        }
    }
}

static double lowest_around(const wh_pose_samples *samples, const double *heights, size_t frame)
{
    double lowest = heights[frame];
    for (size_t i = frame; i-- > 0 && samples->times[frame] - samples->times[i] < STEP_TIME;)
        lowest = fmin(lowest, heights[i]);
    for (size_t i = frame;
         i < samples->frames && samples->times[i] - samples->times[frame] < STEP_TIME; i++)
        lowest = fmin(lowest, heights[i]);
    return lowest;
}

void wh_find_drift(const wh_pose_samples *samples, const double *heights, double leg_length,
                   double *drift)
{
    double highest = 0;
    for (size_t i = 0; i < samples->frames; i++) {
        drift[i] = lowest_around(samples, heights, i);
        highest = fmax(highest, drift[i]);
    }
    /* Smoothed forward and then backward, it lags neither way. */
    for (size_t i = 1; i < samples->frames; i++)
        drift[i] +=
            (drift[i - 1] - drift[i]) * exp((samples->times[i - 1] - samples->times[i]) / SETTLING);
    for (size_t i = samples->frames - 1; i-- > 0;)
        drift[i] +=
            (drift[i + 1] - drift[i]) * exp((samples->times[i] - samples->times[i + 1]) / SETTLING);
    if (highest > 0.2 * leg_length)
        memset(drift, 0, samples->frames * sizeof *drift);
}

/* A contact at an end of the samples stays where it is there, so that a loop still closes. */
static wh_vec3 spot_of(const wh_vec3 *path, size_t first, size_t end, size_t frames)
{
    return path[first == 0 ? 0 : end == frames ? end - 1 : first + (end - first) / 2];
}

/* Turns the path of an ankle into its goals; `fixes` is scratch. `foot->heights` may be NULL. */
static void find_goals(const wh_pose_samples *samples, const wh_foot *foot, wh_vec3 *path,
                       wh_vec3 *fixes)
{
    size_t frames = samples->frames;
    memset(fixes, 0, frames * sizeof *fixes);
    for (size_t first = 0, end; first < frames; first = end) {
        end = run_end(foot->planted, first, frames);
        wh_vec3 spot = spot_of(path, first, end, frames);
        for (size_t i = first; foot->planted[first] && i < end; i++)
            fixes[i] = wh_sub((wh_vec3){spot.x, foot->heights ? foot->heights[i] : spot.y, spot.z},
                              path[i]);
    }
    for (size_t first = 0, end; first < frames; first = end) {
        end = run_end(foot->planted, first, frames);
        size_t from = first > 0 ? first - 1 : 0, to = wh_min_size(end, frames - 1);
        wh_vec3 left = fixes[from], right = fixes[to];
        for (size_t i = first; !foot->planted[first] && from < to && i < end; i++)
            fixes[i] = wh_mix(left, right,
                              wh_ease((samples->times[i] - samples->times[from]) /
                                      (samples->times[to] - samples->times[from])));
    }
    for (size_t i = 0; i < frames; i++)
        path[i] = wh_add(path[i], fixes[i]);
}

void wh_hold_path(const wh_pose_samples *samples, const bool *planted, wh_vec3 *path,
                  wh_vec3 *scratch)
{
    find_goals(samples, &(wh_foot){.planted = planted}, path, scratch);
}

static double drop_to_reach(const wh_pose *pose, const wh_limb *leg, wh_vec3 goal, wh_vec3 up)
{
    wh_vec3 hip = wh_bone_position(pose, leg->upper);
    double now = wh_length(wh_sub(hip, wh_bone_position(pose, leg->end)));
    double reach = fmax(0.998 * leg->length, now),
           aside = wh_length(wh_across(wh_sub(hip, goal), up));
    return aside < reach ? wh_dot(wh_sub(hip, goal), up) - sqrt(reach * reach - aside * aside) : 0;
}

/* The least smooth curve that is nowhere under the drops. */
static double eased_drop(const wh_pose_samples *samples, const double *drops, size_t frame)
{
    double most = 0, duration = samples->times[samples->frames - 1];
    for (size_t i = 0; i < samples->frames; i++) {
        double apart = fabs(samples->times[i] - samples->times[frame]);
        if (drops[i] > most)
            most =
                fmax(most, drops[i] * wh_ease(1 - fmin(apart, duration - apart) / (2 * SETTLING)));
    }
    return most;
}

bool wh_place_feet(wh_pose *pose, wh_pose_samples *samples, int root, wh_vec3 up,
                   const wh_foot *feet, size_t count, const wh_vec3 *goals)
{
    size_t frames = samples->frames;
    double *drops = calloc(frames, sizeof *drops);
    for (size_t i = 0; drops && root >= 0 && i < frames; i++) {
        wh_pose_show(pose, samples, i);
        for (size_t foot = 0; foot < count; foot++)
            if (feet[foot].planted[i])
                drops[i] = fmax(drops[i],
                                drop_to_reach(pose, &feet[foot].leg, goals[foot * frames + i], up));
    }
    for (size_t i = 0; drops && i < frames; i++) {
        wh_pose_show(pose, samples, i);
        if (root >= 0)
            wh_move_bone(pose, root, wh_scale(up, -eased_drop(samples, drops, i)));
        for (size_t foot = 0; foot < count; foot++)
            wh_place_limb(pose, &feet[foot].leg, goals[foot * frames + i]);
    }
    bool whole = drops != NULL;
    free(drops);
    return whole;
}

bool wh_plant_feet(wh_pose *pose, wh_pose_samples *samples, int root, const wh_foot *feet,
                   size_t count)
{
    size_t frames = samples->frames;
    wh_vec3 *goals = calloc(frames, (count + 1) * sizeof *goals);
    for (size_t foot = 0; goals && foot < count; foot++) {
        wh_bone_path(pose, samples, feet[foot].leg.end, goals + foot * frames);
        find_goals(samples, &feet[foot], goals + foot * frames, goals + count * frames);
    }
    bool whole = goals && wh_place_feet(pose, samples, root, WH_UP, feet, count, goals);
    free(goals);
    return whole;
}
