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
