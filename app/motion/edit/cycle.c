/* cycle.c - finds the two moments of a motion that are most alike, for all that happens between
 * them, and closes the gap that is left. Likewise for the end of one and the start of another. */
#include "motion/edit/reshaping.h"
#include "motion/edit/sampled_motion.h"
#include "motion/edit/timing.h"
#include "motion/rig/seam.h"

/* In seconds. A difference in speed counts as the distance that it makes in the last. */
static const double SHORTEST_CYCLE = 0.3, LONGEST_CYCLE = 12, SPEED_WEIGHT = 0.1;
/* Mean squares of features, which are in legs or in a value's range. */
static const double CLOSED = 1e-8, UNNOTICED = 1e-5;
/* What a second that is cut at a seam must gain; and the least gain that is worth a warning. */
static const double CUT_COST = 5e-4, OUT_OF_STEP = 5e-3;
static const double HALF_A_STRIDE = 0.5; /* seconds */
/* The gap over the movement within, above which there is no true cycle. */
static const double POOR = 0.3;
enum { MOST_STARTS = 300, MOST_A_TRACK = 12, STEPS_A_SECOND = 60, BODY_POINTS = 12 };

/* For each frame, `width` numbers for its pose and as many for their speeds. */
typedef struct {
    size_t frames, width;
    double *times, *numbers;
} features;

static double *features_at(const features *self, size_t frame)
{
    return self->numbers + 2 * self->width * frame;
}

static bool create(features *self, size_t frames, size_t width)
{
    *self = (features){frames, width, calloc(frames, sizeof(double)),
                       calloc(frames, 2 * width * sizeof(double))};
    return self->times && self->numbers;
}

static void put_vector(double *numbers, wh_vec3 v)
{
    memcpy(numbers, (double[]){v.x, v.y, v.z}, 3 * sizeof *numbers);
}

/* The joints of the limbs, as seen from the floor under the pelvis. */
static bool describe_body(const wh_sampled_motion *sampled, features *self)
{
    const wh_humanoid *body = &sampled->body;
    wh_pose pose;
    bool whole = wh_pose_create(&pose, &sampled->skeleton) &&
                 create(self, sampled->samples.frames, (size_t)3 * BODY_POINTS);
    for (size_t i = 0; whole && i < self->frames; i++) {
        wh_pose_show(&pose, &sampled->samples, i);
        self->times[i] = sampled->samples.times[i];
        wh_vec3 under = wh_add(wh_across(wh_body_position(body, &pose), body->up),
                               wh_scale(body->up, body->ankle_level));
        wh_quat inward =
            wh_swing_and_twist(body->up, wh_body_heading(body, &pose), WH_UP, (wh_vec3){0, 0, 1});
        for (size_t point = 0; point < BODY_POINTS; point++) {
            const wh_body_side *side = &body->sides[point % 2];
            const wh_limb *limb = point / 2 % 2 ? &side->arm : &side->leg;
            int bone = (int[]){limb->upper, limb->hinge, limb->end}[point / 4];
            wh_vec3 way = wh_rotate(inward, wh_sub(wh_bone_position(&pose, bone), under));
            put_vector(features_at(self, i) + 3 * point, wh_scale(way, 1 / body->leg_length));
        }
    }
    wh_pose_free(&pose);
    return whole;
}

static size_t width_of(const wh_motion_track *track)
{
    const wh_curve *curve = &track->base.curve;
    return track->relay                       ? 0
           : curve->kind == WH_BLEND_ROTATION ? 6
                                              : wh_min_size(curve->width, MOST_A_TRACK);
}

static double range_of(const wh_curve *curve)
{
    double range = 0;
    for (size_t i = 1; i < curve->times.count; i++)
        range = fmax(range,
                     wh_curve_distance(curve, wh_curve_value(curve, 0), wh_curve_value(curve, i)));
    return range;
}

static bool describe_track(const wh_motion *motion, const wh_motion_track *track, features *self,
                           size_t column)
{
    const wh_curve *curve = &track->base.curve;
    float *value = calloc(curve->width, sizeof *value);
    size_t width = width_of(track);
    double range = range_of(curve);
    bool travels = wh_track_travels(motion, track);
    for (size_t i = 0; value && range > 0 && width > 0 && i < self->frames; i++) {
        double *numbers = features_at(self, i) + column;
        wh_curve_sample(curve, self->times[i], value);
        if (curve->kind == WH_BLEND_ROTATION) {
            put_vector(numbers, wh_rotate(wh_quat_of(value), (wh_vec3){1, 0, 0}));
            put_vector(numbers + 3, wh_rotate(wh_quat_of(value), WH_UP));
            continue;
        }
        for (size_t j = 0; !travels && j < width; j++)
            numbers[j] = value[j * (curve->width - 1) / wh_max_size(width - 1, 1)] / range;
    }
    bool whole = value != NULL;
    free(value);
    return whole;
}

static void describe_tracks(wh_editor *editor, const wh_motion *motion, features *self)
{
    size_t width = 0, steps = (size_t)wh_clamp(round(motion->duration * STEPS_A_SECOND), 30, 6000);
    for (size_t i = 0; i < motion->tracks.count; i++)
        width += width_of(&motion->tracks.items[i]);
    if (width == 0) {
        wh_editor_fail(editor, "%s has no keys in which to find a cycle", wh_chars(motion->name));
        return;
    }
    bool whole = create(self, steps + 1, width);
    for (size_t i = 0; whole && i <= steps; i++)
        self->times[i] = motion->duration * (double)i / (double)steps;
    for (size_t i = 0, column = 0; whole && i < motion->tracks.count; i++) {
        whole = describe_track(motion, &motion->tracks.items[i], self, column);
        column += width_of(&motion->tracks.items[i]);
    }
    wh_editor_need(editor, whole);
}

static void add_speeds(const features *self)
{
    for (size_t i = 0; i < self->frames; i++) {
        size_t from = i < 2 ? 0 : i - 2, to = wh_min_size(i + 2, self->frames - 1);
        double weight = SPEED_WEIGHT / (self->times[to] - self->times[from]);
        for (size_t j = 0; j < self->width; j++)
            features_at(self, i)[self->width + j] =
                weight * (features_at(self, to)[j] - features_at(self, from)[j]);
    }
}

static double distance(const double *first, const double *second, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (first[i] - second[i]) * (first[i] - second[i]);
    return sum / (double)count;
}

/* Dividing by the movement within keeps a pause from being the best cycle. Returns that ratio. */
static double find_cycle(const features *self, wh_time_span *span)
{
    size_t last = self->frames - 1;
    double duration = self->times[last], best = INFINITY, ratio = 0;
    double shortest = fmin(SHORTEST_CYCLE, duration / 2);
    double longest = fmax(LONGEST_CYCLE, duration > 6 * LONGEST_CYCLE ? 0 : duration);
    *span = (wh_time_span){0, duration};
    if (distance(features_at(self, 0), features_at(self, last), self->width) < CLOSED)
        return 0;
    for (size_t from = 0; from < last; from += last / MOST_STARTS + 1) {
        double sum = 0;
        for (size_t to = from + 1; to <= last && self->times[to] - self->times[from] <= longest;
             to++) {
            double gap = distance(features_at(self, from), features_at(self, to), 2 * self->width);
            double length = self->times[to] - self->times[from];
            sum += gap * (self->times[to] - self->times[to - 1]);
            /* Of equal cycles, the shorter wins. */
            double own = (gap + UNNOTICED) / (sum / length), cost = own * sqrt(length);
            if (length >= shortest && cost < best) {
                best = cost;
                ratio = own;
                *span = (wh_time_span){self->times[from], self->times[to]};
            }
        }
    }
    return ratio;
}

/* Spreads the gap between a curve's ends over all of it. */
static void close_curve(wh_curve *curve, double duration, bool travels)
{
    size_t last = curve->times.count - 1;
    const float *first = wh_curve_value(curve, 0), *end = wh_curve_value(curve, last);
    for (size_t i = 1; i <= last; i++) {
        float *value = wh_curve_value(curve, i);
        double share = curve->times.items[i] / duration;
        if (curve->kind == WH_BLEND_ROTATION) {
            wh_quat gap = wh_quat_mul(wh_quat_of(first), wh_quat_inverse(wh_quat_of(end)));
            wh_quat_store(wh_quat_mul(wh_quat_slerp(WH_NO_TURN, gap, share), wh_quat_of(value)),
                          value);
            continue;
        }
        for (size_t j = 0; j < curve->width; j++)
            value[j] += travels && j != 1 ? 0 : (float)share * (first[j] - end[j]);
    }
}

static bool places_a_humanoid(const wh_sampled_motions *all, const wh_track *track)
{
    wh_driven_field field = wh_driven_field_of(track);
    for (size_t i = 0; i < all->count; i++)
        if (wh_is_humanoid(&all->items[i].body) &&
            wh_bone_of_node(&all->items[i].skeleton, track->target) >= 0)
            return field == WH_DRIVES_ROTATION || field == WH_DRIVES_TRANSLATION;
    return false;
}

static void close_motion(wh_workspace *work, wh_motion *motion)
{
    wh_editor *editor = &work->editor;
    wh_sampled_motions all = wh_sample_on_all_models(work, motion);
    for (size_t i = 0; !editor->failed && i < all.count; i++) {
        wh_sampled_motion *own = &all.items[i];
        if (wh_is_humanoid(&own->body) &&
            wh_editor_need(editor, wh_close_samples(wh_rig_of(own), &own->samples)))
            wh_bake_changes(editor, motion, &own->skeleton, &own->samples);
    }
    for (size_t i = 0; !editor->failed && i < motion->tracks.count; i++) {
        wh_motion_track *track = &motion->tracks.items[i];
        if (!track->relay && !places_a_humanoid(&all, &track->base))
            close_curve(&track->base.curve, motion->duration, wh_track_travels(motion, track));
    }
    wh_sampled_motions_free(&all);
}

void wh_motion_loop(wh_workspace *work, wh_motion *motion)
{
    wh_editor *editor = &work->editor;
    if (!wh_motion_open(work, motion))
        return;
    wh_motion_unlock(editor, motion);
    wh_motion_need_blending(editor, motion);
    features described = {0};
    wh_sampled_motions all = wh_sample_on_all_models(work, motion);
    if (all.count > 0 && wh_is_humanoid(&all.items[0].body))
        wh_editor_need(editor, describe_body(&all.items[0], &described));
    else
        describe_tracks(editor, motion, &described);
    if (!editor->failed && described.times && described.numbers) {
        wh_time_span span;
        add_speeds(&described);
        if (find_cycle(&described, &span) > POOR)
            wh_warning(editor->scene->diag, editor->at,
                       "%s does not repeat itself, so closing it changes it a good deal",
                       wh_chars(motion->name));
        wh_motion_cut(work, motion, span);
        close_motion(work, motion);
        wh_timer_loop(motion->timer);
    }
    wh_sampled_motions_free(&all);
    free(described.times);
    free(described.numbers);
}

/* Sets where the first should end, and the second start. Returns the gap that is left there. */
static double find_seam(const features *first, const features *second, double trim, double at[2])
{
    double end = first->times[first->frames - 1], best = INFINITY, left = 0;
    double earliest = fmax(end - trim, end / 2),
           latest = fmin(trim, second->times[second->frames - 1] / 2);
    for (size_t i = first->frames; i-- > 0 && first->times[i] >= earliest;) {
        for (size_t j = 0; j < second->frames && second->times[j] <= latest; j++) {
            double gap = distance(features_at(first, i), features_at(second, j), 2 * first->width);
            double cost = gap + CUT_COST * (end - first->times[i] + second->times[j]);
            if (cost < best) {
                best = cost;
                left = gap;
                at[0] = first->times[i];
                at[1] = second->times[j];
            }
        }
    }
    return left;
}

static void match_phase(wh_workspace *work, wh_motion *const motions[2], const features both[2],
                        double trim)
{
    double at[] = {motions[0]->duration, 0};
    add_speeds(&both[0]);
    add_speeds(&both[1]);
    double gap = find_seam(&both[0], &both[1], trim, at);
    if (trim > 0) {
        wh_motion_cut(work, motions[0], (wh_time_span){0, at[0]});
        wh_motion_cut(work, motions[1], (wh_time_span){at[1], motions[1]->duration});
    } else if (gap > OUT_OF_STEP && find_seam(&both[0], &both[1], HALF_A_STRIDE, at) < gap / 3) {
        wh_warning(work->editor.scene->diag, work->editor.at,
                   "the two motions are out of step at the seam; they match better with %.2f s "
                   "less of the first and %.2f s less of the second, as TRIM %g finds",
                   motions[0]->duration - at[0], at[1], HALF_A_STRIDE);
    }
}

void wh_motions_match_phase(wh_workspace *work, wh_motion *first, wh_motion *second, double trim)
{
    wh_motion *const motions[] = {first, second};
    features both[2] = {0};
    bool described = true;
    for (size_t i = 0; described && i < WH_COUNT(both); i++) {
        wh_sampled_motion own;
        described = wh_sample_on_model(work, motions[i], first->model, &own) &&
                    wh_is_humanoid(&own.body) &&
                    wh_editor_need(&work->editor, describe_body(&own, &both[i]));
        wh_sampled_motion_free(&own);
    }
    if (described && both[0].numbers && both[1].numbers)
        match_phase(work, motions, both, trim);
    else if (trim > 0 && !work->editor.failed)
        wh_warning(work->editor.scene->diag, work->editor.at,
                   "TRIM cuts nothing, since it takes a humanoid");
    for (size_t i = 0; i < WH_COUNT(both); i++) {
        free(both[i].times);
        free(both[i].numbers);
    }
}
