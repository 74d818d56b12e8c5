/* signature.c - samples where a body's parts go, and sums that up.
 *
 * Lengths are in body heights. The body is cut into a low, a middle and a high band, which for a
 * human hold the feet, the hands and the head, and each band is described by its liveliest part.
 * Percentiles stand in for extremes, since captures often open with a jump from a T pose. */
#include "motion/library/signature.h"

#include "animation/pose.h"

enum { BANDS = 3, FEWEST_FRAMES = 32, MOST_FRAMES = 400, FRAMES_A_SECOND = 24 };

enum { PACE, BURST, LIFT, SWEEP, BAND_FEATURES };
enum {
    TRAVEL = BANDS * BAND_FEATURES,
    DIRECTNESS,
    RISE,
    STEADINESS,
    RHYTHM,
    EVENNESS,
    TURNING,
    SHARE_MOVED,
    SHARE_TURNED,
    SHARE_SCALED,
    SHARE_OTHER,
    JOINTEDNESS
};

typedef struct {
    size_t frames, parts, root;
    double step, height; /* seconds between frames; metres */
    wh_vec3 *centers;    /* by frame, then part */
    double features[WH_SIGNATURE_SIZE];
} analysis;

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

typedef struct {
    double low, median, high, mean;
} spread;

/* Sorts the values. */
static spread spread_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    size_t margin = count / 25;
    double sum = 0;
    for (size_t i = margin; i < count - margin; i++)
        sum += values[i];
    return (spread){values[margin], values[count / 2], values[count - 1 - margin],
                    sum / (double)(count - 2 * margin)};
}

/* Brings a magnitude into [0, 1), with `typical` in the middle. */
static double squash(double value, double typical)
{
    return value > 0 ? value / (value + typical) : 0;
}

static wh_vec3 center(const analysis *self, size_t frame, size_t part)
{
    return self->centers[frame * self->parts + part];
}

static wh_vec3 from_root(const analysis *self, size_t frame, size_t part)
{
    return wh_sub(center(self, frame, part), center(self, frame, self->root));
}

static spread speeds_of(const analysis *self, size_t part,
                        wh_vec3 (*place)(const analysis *, size_t, size_t))
{
    double speeds[MOST_FRAMES];
    for (size_t i = 1; i < self->frames; i++)
        speeds[i - 1] =
            wh_length(wh_sub(place(self, i, part), place(self, i - 1, part))) / self->step;
    return spread_of(speeds, self->frames - 1);
}

static spread heights_of(const analysis *self, size_t part,
                         wh_vec3 (*place)(const analysis *, size_t, size_t))
{
    double heights[MOST_FRAMES];
    for (size_t i = 0; i < self->frames; i++)
        heights[i] = place(self, i, part).y;
    return spread_of(heights, self->frames);
}

static wh_vec3 mean_offset(const analysis *self, size_t part)
{
    wh_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < self->frames; i++)
        sum = wh_add(sum, from_root(self, i, part));
    return wh_scale(sum, 1 / (double)self->frames);
}

/* How far a part strays from its mean place, across the floor. */
static double sweep_of(const analysis *self, size_t part)
{
    double distances[MOST_FRAMES];
    wh_vec3 mean = mean_offset(self, part);
    for (size_t i = 0; i < self->frames; i++) {
        wh_vec3 offset = wh_sub(from_root(self, i, part), mean);
        distances[i] = hypot(offset.x, offset.z);
    }
    return spread_of(distances, self->frames).high;
}

/* How well a part's path matches itself at some later time, once it has parted from itself. */
static double rhythm_of(const analysis *self, size_t part)
{
    wh_vec3 mean = mean_offset(self, part);
    double best = 0;
    bool parted = false;
    for (size_t lag = 1; lag < self->frames * 2 / 3; lag++) {
        double shared = 0, power = 0;
        for (size_t i = lag; i < self->frames; i++) {
            wh_vec3 a = wh_sub(from_root(self, i, part), mean);
            wh_vec3 b = wh_sub(from_root(self, i - lag, part), mean);
            shared += 2 * wh_dot(a, b);
            power += wh_dot(a, a) + wh_dot(b, b);
        }
        parted |= shared < 0;
        if (parted && power > 0)
            best = fmax(best, shared / power);
    }
    return best;
}

static bool is_under_root(const analysis *self, const wh_skeleton *model, size_t part)
{
    int at = (int)part;
    while (at > (int)self->root)
        at = model->bones[at].parent;
    return at == (int)self->root;
}

static void analyze_part(analysis *self, size_t part, double *band)
{
    spread speeds = speeds_of(self, part, from_root), heights = heights_of(self, part, from_root);
    double pace = squash(speeds.mean / self->height, 0.5);
    if (pace > band[PACE]) {
        band[PACE] = pace;
        band[BURST] = squash(speeds.high / speeds.mean - 1, 2) * fmin(1, 5 * pace);
    }
    band[LIFT] = fmax(band[LIFT], squash((heights.high - heights.low) / self->height, 0.25));
    band[SWEEP] = fmax(band[SWEEP], squash(sweep_of(self, part) / self->height, 0.25));
}

/* The parts below the root that lie lowest and highest set the bands, and the body's height. */
static void analyze_limbs(analysis *self, const wh_skeleton *model)
{
    double lowest = 0, highest = 0, reach = 0, fastest = 0, slowest_low = INFINITY;
    size_t liveliest = self->root;
    for (size_t part = self->root; part < self->parts && is_under_root(self, model, part); part++) {
        wh_vec3 mean = mean_offset(self, part);
        lowest = fmin(lowest, mean.y);
        highest = fmax(highest, mean.y);
        reach = fmax(reach, wh_length(from_root(self, self->frames / 2, part)));
    }
    self->height = reach > 1e-9 ? fmax(highest - lowest, reach) : 1;
    for (size_t part = self->root; part < self->parts && is_under_root(self, model, part); part++) {
        double level = (heights_of(self, part, from_root).median - lowest) / self->height;
        size_t band = level < 0.25 ? 0 : level < 0.75 ? 1 : 2;
        analyze_part(self, part, &self->features[band * BAND_FEATURES]);
        double speed = speeds_of(self, part, from_root).mean;
        if (speed > fastest) {
            fastest = speed;
            liveliest = part;
        }
        if (level < 0.15)
            slowest_low = fmin(slowest_low, speed);
    }
    self->features[RHYTHM] = rhythm_of(self, liveliest);
    self->features[EVENNESS] = fastest > 0 && isfinite(slowest_low) ? slowest_low / fastest : 0;
}

/* Returns the root's speed. */
static double analyze_travel(analysis *self)
{
    spread speeds = speeds_of(self, self->root, center);
    spread heights = heights_of(self, self->root, center);
    size_t first = self->frames / 25, last = self->frames - 1 - first;
    double crossed =
        wh_length(wh_sub(center(self, last, self->root), center(self, first, self->root)));
    self->features[TRAVEL] = squash(speeds.mean / self->height, 0.6);
    self->features[RISE] = squash((heights.high - heights.low) / self->height, 0.12);
    if (speeds.mean > 0) {
        self->features[DIRECTNESS] = crossed / (speeds.mean * self->step * (double)(last - first));
        self->features[STEADINESS] = speeds.low / speeds.high;
    }
    return speeds.mean;
}

static double mean_speed(const analysis *self)
{
    double sum = 0, moving = 0;
    for (size_t part = 0; part < self->parts; part++) {
        double speed = speeds_of(self, part, center).mean;
        sum += speed;
        moving += speed > 1e-9;
    }
    return moving > 0 ? sum / moving : 0;
}

static double turn_of(const wh_curve *curve)
{
    double angle = 0;
    for (size_t key = 1; key < curve->times.count; key++)
        angle += wh_quat_distance(wh_quat_of(wh_curve_value(curve, key - 1)),
                                  wh_quat_of(wh_curve_value(curve, key)));
    return angle;
}

static void analyze_tracks(analysis *self, const wh_clip *clip)
{
    static const int shares[] = {[WH_DRIVES_OTHER] = SHARE_OTHER,
                                 [WH_DRIVES_TRANSLATION] = SHARE_MOVED,
                                 [WH_DRIVES_ROTATION] = SHARE_TURNED,
                                 [WH_DRIVES_SCALE] = SHARE_SCALED};
    double turned = 0;
    for (size_t i = 0; i < clip->tracks.count; i++) {
        const wh_track *track = &clip->tracks.items[i];
        wh_driven_field role = wh_driven_field_of(track);
        self->features[shares[role]] = 1;
        if (role == WH_DRIVES_ROTATION)
            turned = fmax(turned, turn_of(&track->curve));
    }
    /* Exporters key every field of a skeleton, so there the kinds of track say nothing. */
    double jointedness = fmin(1, ((double)clip->tracks.count - 1) / 8);
    for (int feature = SHARE_MOVED; feature <= SHARE_OTHER; feature++)
        self->features[feature] *= 1 - jointedness;
    self->features[JOINTEDNESS] = jointedness;
    self->features[TURNING] = squash(turned / clip->duration, 3) * (1 - jointedness);
}

/* The nearest part that holds all that the motion moves. */
static size_t root_of(const wh_skeleton *model, const wh_clip *clip)
{
    int root = -1;
    for (size_t i = 0; i < clip->tracks.count; i++) {
        int part = wh_bone_of_node(model, clip->tracks.items[i].target);
        while (part >= 0 && root >= 0 && part != root) {
            int *deeper = part > root ? &part : &root;
            *deeper = model->bones[*deeper].parent;
        }
        root = part >= 0 ? part : root;
    }
    return (size_t)(root >= 0 ? root : 0);
}

static bool sample(analysis *self, const wh_skeleton *model, int hips, const wh_clip *clip)
{
    self->frames = (size_t)wh_clamp(clip->duration * FRAMES_A_SECOND, FEWEST_FRAMES, MOST_FRAMES);
    self->parts = (size_t)model->count;
    self->root = hips >= 0 ? (size_t)hips : root_of(model, clip);
    self->step = clip->duration / (double)(self->frames - 1);
    self->centers = calloc(self->frames * self->parts, sizeof *self->centers);
    wh_pose pose;
    bool sampled = wh_pose_create(&pose, model) && self->centers;
    for (size_t i = 0; sampled && i < self->frames; i++) {
        wh_pose_at(&pose, clip, (double)i * self->step);
        for (size_t part = 0; part < self->parts; part++) {
            wh_vec3 position = wh_bone_position(&pose, (int)part);
            if (isfinite(wh_length(position)))
                self->centers[i * self->parts + part] = position;
        }
    }
    wh_pose_free(&pose);
    return sampled;
}

bool wh_measure_signature(const wh_skeleton *model, int hips, const wh_clip *clip,
                          wh_signature *signature, double *speed)
{
    analysis self = {0};
    bool plays = model->count > 0 && clip->duration > 0;
    bool sampled = !plays || sample(&self, model, hips, clip);
    *speed = 0;
    if (plays && sampled) {
        analyze_limbs(&self, model);
        double travel = analyze_travel(&self), mean = mean_speed(&self);
        *speed = travel >= mean / 2 ? travel : mean;
    }
    analyze_tracks(&self, clip);
    for (int i = 0; i < WH_SIGNATURE_SIZE; i++)
        signature->features[i] = (uint8_t)lround(255 * fmin(1, fmax(0, self.features[i])));
    free(self.centers);
    return sampled;
}

double wh_signature_similarity(const wh_signature *a, const wh_signature *b)
{
    /* The legs tell most. Whether a body travels tells less, since many cycles stay in place. */
    static const uint8_t weights[WH_SIGNATURE_SIZE] = {
        6, 8, 16, 4, 3, 3, 6, 2, 2, 2, 4, 2, [TRAVEL] = 3, 1, 3, 1, 1, 3, 3, 3, 3, 3, 3, 6};
    const double half_alike = 425000; /* other people's walks score above a half, and runs below */
    int32_t squares = 0;
    for (int i = 0; i < WH_SIGNATURE_SIZE; i++) {
        int32_t difference = a->features[i] - b->features[i];
        squares += weights[i] * difference * difference;
    }
    return 1 / (1 + squares / half_alike);
}
