/* jitter_buffer.c - chooses the delay from how late updates arrive, and blends the samples. */
#include "share/net/jitter_buffer.h"

#include "animation/clip.h"

enum { MOST_SAMPLES = 512, SETTLING_ARRIVALS = 8 };

static const double longest_frame = 0.1;
static const double most_slew = 0.08;   /* how much faster or slower than real time it may play */
static const double longest_gap = 0.35; /* between samples that are joined up */
static const double longest_guess = 0.12;

void wh_playout_note(wh_playout *playout, double stamp, double frame_length, double arrival)
{
    frame_length = wh_clamp(frame_length, 0, longest_frame);
    bool first = playout->count == 0;
    playout->frame_length += (frame_length - playout->frame_length) * (first ? 1 : 0.1);
    playout->newest = first ? stamp : fmax(playout->newest, stamp);
    playout->lateness[playout->count++ % WH_ARRIVALS_KEPT] = arrival - stamp;
}

static void find_usual(wh_playout *playout)
{
    double sorted[WH_ARRIVALS_KEPT];
    size_t count = wh_min_size(playout->count, WH_ARRIVALS_KEPT);
    memcpy(sorted, playout->lateness, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, wh_compare_doubles);
    playout->usual = fmin(sorted[count * 9 / 10], sorted[0] + WH_LONGEST_DELAY);
    playout->counted = playout->count;
}

double wh_playout_time(wh_playout *playout, double now, double delay, double offset)
{
    bool settling = playout->count <= SETTLING_ARRIVALS || !playout->playing;
    if (settling || playout->count >= playout->counted + SETTLING_ARRIVALS)
        find_usual(playout);
    /* A moment lies between two samples, so it is the later one that has to be there. */
    double wanted = delay < 0 ? playout->usual + playout->frame_length : delay - offset;
    double error = wanted - playout->lag;
    if (settling || fabs(error) > 0.5)
        playout->lag = wanted;
    else
        playout->lag += wh_clamp(error, -most_slew, most_slew) * wh_clamp(now - playout->at, 0, 1);
    playout->time = playout->playing ? fmax(playout->time, now - playout->lag) : now - playout->lag;
    playout->at = now;
    playout->playing = true;
    return playout->time;
}

bool wh_sample_buffer_add(wh_sample_buffer *buffer, const wh_sample *sample)
{
    size_t count = buffer->samples.count, at = count;
    while (at > 0 && buffer->samples.items[at - 1].time > sample->time)
        at--;
    if (at > 0 && buffer->samples.items[at - 1].time == sample->time)
        return true;
    if (count == MOST_SAMPLES || !WH_RESERVE(buffer->samples, count + 1))
        return false;
    wh_sample *samples = buffer->samples.items;
    memmove(samples + at + 1, samples + at, (count - at) * sizeof *samples);
    samples[at] = *sample;
    buffer->samples.count++;
    return true;
}

static void blend(const wh_sample_buffer *buffer, const wh_sample *pair, double time, double *out)
{
    wh_blend_doubles(buffer->kind, (size_t)buffer->width, pair[0].numbers, pair[1].numbers,
                     (time - pair[0].time) / (pair[1].time - pair[0].time), out);
}

static bool is_joined(const wh_sample *pair)
{
    return pair[1].continues && pair[1].time - pair[0].time < longest_gap;
}

bool wh_sample_buffer_play(wh_sample_buffer *buffer, double time, double heard)
{
    const double shortest_stride = 1e-3; /* a velocity from less is mostly noise */
    wh_sample *samples = buffer->samples.items;
    size_t past = 0, count = buffer->samples.count;
    while (past < count && samples[past].time <= time)
        past++;
    if (past == 0)
        return false;
    const wh_sample *last = &samples[past - 1];
    wh_sample now = *last;
    if (past < count && is_joined(last) && time > last->time)
        blend(buffer, last, time, now.numbers);
    else if (past == count && past > 1 && last->time >= heard && is_joined(last - 1) &&
             last->time - last[-1].time > shortest_stride)
        blend(buffer, last - 1, fmin(time, last->time + longest_guess), now.numbers);
    bool is_news = !buffer->has_shown || now.time != buffer->shown.time;
    for (int i = 0; i < buffer->width; i++)
        is_news |= now.numbers[i] != buffer->shown.numbers[i];
    buffer->shown = now;
    buffer->has_shown = true;
    if (past > 2) {
        buffer->samples.count -= past - 2;
        memmove(samples, samples + past - 2, buffer->samples.count * sizeof *samples);
    }
    return is_news;
}

double wh_sample_buffer_end(const wh_sample_buffer *buffer)
{
    size_t count = buffer->samples.count;
    return count > 0 ? buffer->samples.items[count - 1].time : -INFINITY;
}

void wh_sample_buffer_free(wh_sample_buffer *buffer)
{
    WH_LIST_FREE(buffer->samples);
    buffer->has_shown = false;
}

bool wh_blends(whirl_type type)
{
    return !wh_is_mf(type) && wh_types[type].scalar == WH_SCALAR_FLOAT && wh_types[type].width <= 4;
}

bool wh_sample_buffer_add_floats(wh_sample_buffer *buffer, whirl_type type, const float *floats,
                                 double time, bool continues)
{
    wh_sample sample = {.time = time, .continues = continues};
    buffer->width = wh_types[type].width;
    buffer->kind = wh_curve_for_type(type).kind;
    for (int i = 0; i < buffer->width; i++)
        sample.numbers[i] = floats[i];
    return wh_sample_buffer_add(buffer, &sample);
}

void wh_sample_buffer_shown_floats(const wh_sample_buffer *buffer, float *floats)
{
    for (int i = 0; i < buffer->width; i++)
        floats[i] = (float)buffer->shown.numbers[i];
}
