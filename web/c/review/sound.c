/* sound.c - what is heard along the timeline: as it plays, and one frame as it is scrubbed. */
#include "media/sound_decoder.h"
#include "review.h"

static const wh_transport *const playhead = &wh_the_review.transport;

static wh_samples voice;
static wh_transport ahead; /* of the playhead, by what is queued; it is paused if none follows */
static uint64_t revision;
static wh_excerpt scrub;
static bool scrub_is_due;

WH_EXPORT bool wh_review_set_voice(int rate, int channels, const float *levels, size_t frames)
{
    wh_limits limits = wh_limits_from(NULL);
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
    scrub_is_due = true;
    scrub = wh_excerpt_of_frame(playhead);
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
    bool restarts = heard.direction == 0 ? ahead.direction != 0 || scrub_is_due
                                         : revision != wh_review_page_sound()->revision ||
                                               has_strayed(&heard, queued);
    if (restarts)
        ahead = heard;
    if (heard.direction != 0)
        scrub.length = 0;
    revision = wh_review_page_sound()->revision;
    scrub_is_due = false;
    return restarts;
}

WH_EXPORT bool wh_page_mix(float *samples, size_t pairs, int rate)
{
    const wh_soundtrack *track = wh_review_page_sound();
    if (track->cues.count == 0 || (ahead.direction == 0 && scrub.played >= scrub.length))
        return false;
    if (ahead.direction != 0)
        wh_transport_play(&ahead, track, rate, samples, pairs);
    else
        wh_excerpt_play(&scrub, track, rate, samples, pairs);
    return true;
}

WH_EXPORT float wh_review_peak(double from, double until)
{
    return wh_soundtrack_peak(wh_review_page_sound(), from, until);
}
