/* transport_sound.c - see transport_sound.h. */
#include "review/transport_sound.h"

bool wh_sound_has_strayed(const wh_transport *sound, const wh_transport *playhead, double queued)
{
    wh_transport ahead = *playhead;
    wh_transport_advance(&ahead, queued);
    double gap = remainder(sound->position - ahead.position, wh_transport_frames_in_loop(playhead));
    return sound->direction != playhead->direction || sound->speed != playhead->speed ||
           wh_transport_first_frame(sound) != wh_transport_first_frame(playhead) ||
           (playhead->has_range &&
            wh_transport_frames_in_loop(sound) != wh_transport_frames_in_loop(playhead)) ||
           fabs(gap) >= fmax(1, playhead->speed);
}

void wh_transport_play(wh_transport *transport, const wh_soundtrack *track, int rate,
                       float *samples, size_t pairs)
{
    enum { BLOCK = 64 }; /* a loop closes within this many samples */
    double step = transport->direction * transport->speed / rate;
    for (size_t done = 0; done < pairs; done += BLOCK) {
        size_t count = wh_min_size(BLOCK, pairs - done);
        wh_soundtrack_read(track, transport->position / transport->fps, step, samples + 2 * done,
                           count);
        wh_transport_advance(transport, (double)count / rate);
    }
}

wh_excerpt wh_excerpt_of_frame(const wh_transport *playhead)
{
    const double least_to_hear = 0.06;
    return (wh_excerpt){playhead->position / playhead->fps, fmax(least_to_hear, 1 / playhead->fps),
                        0};
}

void wh_excerpt_play(wh_excerpt *excerpt, const wh_soundtrack *track, int rate, float *samples,
                     size_t pairs)
{
    const double fade = 0.004;
    wh_soundtrack_read(track, excerpt->from + excerpt->played, 1.0 / rate, samples, pairs);
    for (size_t i = 0; i < pairs; i++) {
        double margin = fmin(excerpt->played, excerpt->length - excerpt->played);
        float gain = (float)wh_clamp(margin / fade, 0, 1);
        samples[2 * i] *= gain;
        samples[2 * i + 1] *= gain;
        excerpt->played += 1.0 / rate;
    }
}
