/* sound.c - what is heard along the timeline: as it plays, and one frame as it is scrubbed. */
#include "media/sound_decoder.h"
#include "review.h"

static const wh_transport *const playhead = &wh_the_review.transport;

static wh_samples voice;
static wh_transport ahead; /* of the playhead, by what is queued; it is paused if none follows */
static uint64_t revision;
static struct {
    bool is_due;
    double from, seconds, done;
} scrub;

WH_EXPORT bool wh_review_set_voice(int rate, int channels, const float *levels, size_t frames)
{
    static const uint64_t usual[WHIRL_LIMIT_SLOTS];
    wh_limits limits = wh_limits_from(usual);
    wh_reason ignored;
    wh_samples_set_layout(&voice, rate, channels);
    bool fits = wh_samples_make_room(&voice, frames, &limits, &ignored);
    for (size_t i = 0; fits && i < frames * (size_t)channels; i++)
        wh_samples_add(&voice, levels[i]);
    return wh_samples_finish(&voice, fits, &ignored) &&
           wh_soundtrack_add(&wh_the_review.voice, &voice);
}

void wh_review_sound_frame(void)
{
    const double least_to_hear = 0.06;
    scrub.is_due = true;
    scrub.from = playhead->position / playhead->fps;
    scrub.seconds = fmax(least_to_hear, 1 / playhead->fps);
    scrub.done = 0;
}

/* A browser's sound clock moves in steps, which can be longer than a frame. */
static bool has_strayed(const wh_transport *heard, double queued)
{
    const double slack = 0.04;
    const int tries = 5;
    for (int i = -tries; i <= tries; i++)
        if (!wh_sound_has_strayed(&ahead, heard, queued + slack * i / tries))
            return false;
    return true;
}

WH_EXPORT bool wh_review_sound_restarts(double queued)
{
    wh_transport heard = *playhead;
    heard.direction *= wh_the_review.timeline.frame == wh_transport_frame(playhead);
    bool restarts = heard.direction == 0 ? ahead.direction != 0 || scrub.is_due
                                         : revision != wh_review_page_sound()->revision ||
                                               has_strayed(&heard, queued);
    if (restarts)
        ahead = heard;
    if (heard.direction != 0)
        scrub.seconds = 0;
    revision = wh_review_page_sound()->revision;
    scrub.is_due = false;
    return restarts;
}

WH_EXPORT bool wh_page_mix(float *samples, size_t pairs, int rate)
{
    const double fade = 0.004; /* seconds, or it would click */
    const wh_soundtrack *track = wh_review_page_sound();
    if (track->cues.count == 0 || (ahead.direction == 0 && scrub.done >= scrub.seconds))
        return false;
    if (ahead.direction != 0) {
        wh_transport_play(&ahead, track, rate, samples, pairs);
        return true;
    }
    wh_soundtrack_read(track, scrub.from + scrub.done, 1.0 / rate, samples, pairs);
    for (size_t i = 0; i < pairs; i++) {
        float gain = (float)wh_clamp(fmin(scrub.done, scrub.seconds - scrub.done) / fade, 0, 1);
        samples[2 * i] *= gain;
        samples[2 * i + 1] *= gain;
        scrub.done += 1.0 / rate;
    }
    return true;
}

WH_EXPORT float wh_review_peak(double from, double until)
{
    return wh_soundtrack_peak(wh_review_page_sound(), from, until);
}
