/* pose_sequence.c - see pose_sequence.h. */
#include "motion/library/pose_sequence.h"

enum { STEPS_A_UNIT = 30, SQUARE_UNIT = STEPS_A_UNIT * STEPS_A_UNIT };
/* A row has the places, then the velocities and the travel, then zeros to fill vector registers. */
enum { FIRST_VELOCITY = 3 * WH_BODY_POINTS };

/* What an alignment pays to hold or skip a row, and to go on from anywhere else. The second is as
 * much as two rows of unlike motions cost. */
static const float WARP_COST = 0.05F * SQUARE_UNIT, JUMP_COST = 2.0F * SQUARE_UNIT;

/* The summary, and then the rows. */
wh_slice wh_pose_sequence_bytes(const wh_pose_sequence *poses)
{
    _Static_assert(offsetof(wh_pose_sequence, rows) ==
                       offsetof(wh_pose_sequence, summary) + WH_SUMMARY_SIZE,
                   "nothing lies between");
    if (poses->count == 0)
        return (wh_slice){0};
    return (wh_slice){(const char *)poses + offsetof(wh_pose_sequence, summary),
                      WH_SUMMARY_SIZE + poses->count * WH_POSE_CHANNELS};
}

void wh_pose_sequence_read(wh_pose_sequence *poses, wh_slice bytes)
{
    size_t length = bytes.length > WH_SUMMARY_SIZE ? bytes.length - WH_SUMMARY_SIZE : 0;
    bool sound = length % WH_POSE_CHANNELS == 0 && length <= sizeof poses->rows;
    poses->count = sound ? length / WH_POSE_CHANNELS : 0;
    if (poses->count > 0) {
        memcpy(&poses->summary, bytes.chars, WH_SUMMARY_SIZE);
        memcpy(poses->rows, bytes.chars + WH_SUMMARY_SIZE, length);
    }
}

static void put(int8_t **out, double value)
{
    double steps = wh_clamp(value * STEPS_A_UNIT, -INT8_MAX, INT8_MAX);
    *(*out)++ = (int8_t)(isnan(steps) ? 0 : lround(steps));
}

static void put_vector(int8_t **out, wh_vec3 value, double weight)
{
    put(out, value.x * weight);
    put(out, value.y * weight);
    put(out, value.z * weight);
}

static double along(wh_vec3 vector, int axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

/* Speeds are compared by their ratio, but for those near 0. */
static wh_vec3 compressed(wh_vec3 velocity)
{
    const double slow = 0.5;
    return wh_scale(wh_normalize(velocity), log1p(wh_length(velocity) / slow));
}

/* Where the body goes: its direction, whether it turns, and how fast. These vary least among the
 * takes of one action, and so weigh most. */
static void summarise_path(const wh_body_frame *frames, size_t count, int8_t **out)
{
    const double creeping = 0.25, curving = 0.3;
    wh_vec3 travel = {0, 0, 0};
    double turning = 0;
    for (size_t i = 0; i < count; i++) {
        travel = wh_add(travel, wh_scale(frames[i].travel, 1 / (double)count));
        turning += frames[i].turning / (double)count;
    }
    double speed = wh_length(travel) + creeping;
    put(out, 4 * travel.x / speed);
    put(out, 4 * travel.z / speed);
    put(out, 2 * tanh(turning / curving));
    put(out, 2 * log(speed));
}

/* From the 5th percentile to the 95th. */
static double range_of(const wh_body_frame *frames, size_t count, int point, int axis)
{
    double sorted[WH_MOST_POSES] = {0};
    for (size_t i = 0; i < count; i++) {
        double value = along(frames[i].places[point], axis);
        size_t at = i;
        for (; at > 0 && sorted[at - 1] > value; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    return sorted[count - 1 - count / 20] - sorted[count / 20];
}

/* Which ends move along which axes: their shares of all the movement, and how far they go. */
static void summarise_limbs(const wh_body_frame *frames, size_t count, int8_t **out)
{
    const double fidgeting = 0.2, loose_wrist = 0.5;
    double squares[3 * WH_BODY_ENDS] = {0}, wrists[2] = {0}, all = fidgeting * fidgeting;
    for (size_t i = 0; i < count; i++) {
        for (int j = 0; j < 3 * WH_BODY_ENDS; j++) {
            double square = pow(along(frames[i].velocities[j / 3], j % 3), 2) / (double)count;
            squares[j] += square;
            all += square;
        }
        for (size_t j = 0; j < WH_COUNT(wrists); j++)
            wrists[j] += pow(frames[i].wrists[j], 2) / (double)count;
    }
    for (int j = 0; j < 3 * WH_BODY_ENDS; j++) {
        put(out, 2 * sqrt(squares[j] / all));
        put(out, 2 * sqrt(range_of(frames, count, j / 3, j % 3)));
    }
    for (size_t j = 0; j < WH_COUNT(wrists); j++)
        put(out, 0.7 * log(sqrt(wrists[j]) + loose_wrist));
}

/* Posture and vigour are mostly style. So the mean posture weighs little, and the rows hold only
 * the departures from it, scaled to one size unless they are next to nothing. */
void wh_encode_poses(const wh_body_frame *frames, size_t count, wh_pose_sequence *poses)
{
    const double posture_weight = 0.5, row_weight = 0.9, least_reach = 0.05, least_vigour = 0.2;
    *poses = (wh_pose_sequence){.count = count};
    int8_t *out = poses->summary.features;
    summarise_path(frames, count, &out);
    summarise_limbs(frames, count, &out);
    wh_vec3 means[WH_BODY_POINTS] = {0};
    double reach = least_reach * least_reach, vigour = least_vigour * least_vigour;
    for (int j = 0; j < WH_BODY_POINTS; j++) {
        for (size_t i = 0; i < count; i++)
            means[j] = wh_add(means[j], wh_scale(frames[i].places[j], 1 / (double)count));
        put_vector(&out, means[j], posture_weight);
        for (size_t i = 0; i < count; i++) {
            reach += pow(wh_length(wh_sub(frames[i].places[j], means[j])), 2) / (double)count;
            if (j < WH_BODY_ENDS)
                vigour += pow(wh_length(compressed(frames[i].velocities[j])), 2) / (double)count;
        }
    }
    for (size_t i = 0; i < count; i++) {
        out = poses->rows[i];
        for (int j = 0; j < WH_BODY_POINTS; j++)
            put_vector(&out, wh_sub(frames[i].places[j], means[j]), row_weight / sqrt(reach));
        for (int j = 0; j < WH_BODY_ENDS; j++)
            put_vector(&out, compressed(frames[i].velocities[j]), row_weight / sqrt(vigour));
        put_vector(&out, compressed(frames[i].travel), row_weight);
    }
}

/* A row counts by how much moves in it, since the standing before and after an action is alike in
 * all. The weights average 1. */
static void weigh_rows(const wh_pose_sequence *poses, float *weights)
{
    float sum = 0;
    for (size_t i = 0; i < poses->count; i++) {
        int squares = 1;
        for (int channel = FIRST_VELOCITY; channel < WH_POSE_CHANNELS; channel++)
            squares += poses->rows[i][channel] * poses->rows[i][channel];
        weights[i] = sqrtf((float)squares);
        sum += weights[i];
    }
    for (size_t i = 0; i < poses->count; i++)
        weights[i] *= (float)poses->count / sum;
}

static inline int32_t squares_between(const int8_t *a, const int8_t *b, int count)
{
    int32_t sum = 0;
    for (int i = 0; i < count; i++) {
        int16_t difference = (int16_t)(a[i] - b[i]);
        sum += difference * difference;
    }
    return sum;
}

double wh_summary_distance(const wh_pose_summary *a, const wh_pose_summary *b)
{
    return squares_between(a->features, b->features, WH_SUMMARY_SIZE) / (double)SQUARE_UNIT;
}

static float lesser(float a, float b)
{
    return a < b ? a : b;
}

/* The cheapest way to give every row of `own` one of the other's `count`. It starts and ends
 * anywhere, and its jumps let one cycle answer for many. `strides` lead through `costs`. */
static double align(const wh_pose_sequence *own, size_t count, const float *costs,
                    const size_t strides[2])
{
    float weights[WH_MOST_POSES], totals[WH_MOST_POSES + 2] = {INFINITY}, best = 0;
    weigh_rows(own, weights);
    for (size_t i = 0; i < own->count; i++) {
        float jump = best + JUMP_COST;
        best = INFINITY;
        for (size_t j = count; j-- > 0;) {
            float *total = &totals[j + 2];
            float warp = lesser(total[0], total[-2]) + WARP_COST;
            *total = lesser(lesser(total[-1], warp), jump) +
                     weights[i] * costs[i * strides[0] + j * strides[1]];
            best = lesser(best, *total);
        }
        totals[1] = INFINITY; /* only the first row may come from before the start */
    }
    return best / (double)own->count / SQUARE_UNIT;
}

bool wh_aligned_distance(const wh_pose_sequence *a, const wh_pose_sequence *b, double *distance)
{
    float *costs = calloc(a->count * b->count, sizeof *costs);
    if (!costs)
        return false;
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            costs[i * b->count + j] =
                (float)squares_between(a->rows[i], b->rows[j], WH_POSE_CHANNELS);
    *distance = (align(a, b->count, costs, (size_t[]){b->count, 1}) +
                 align(b, a->count, costs, (size_t[]){1, b->count})) /
                2;
    free(costs);
    return true;
}

/* Takes of a gait, which repeats one cycle, lie nearer each other than takes of an action on the
 * spot, so each has its own scale. */
double wh_pose_similarity(const wh_pose_summary *wanted, double distance)
{
    /* The direction, with which a summary begins, is 2 long at a creeping pace. */
    const int8_t *direction = wanted->features;
    bool is_gait = direction[0] * direction[0] + direction[1] * direction[1] > 4 * SQUARE_UNIT;
    double half_alike = is_gait ? 6 : 12;
    return 1 / (1 + distance * distance / (half_alike * half_alike));
}
