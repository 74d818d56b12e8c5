/* transport_sound.h - the sound at the playhead. */
#ifndef WH_REVIEW_TRANSPORT_SOUND_H
#define WH_REVIEW_TRANSPORT_SOUND_H

#include "review/soundtrack.h"
#include "viewer/transport.h"

/* `sound` is a copy of the playhead, which runs `queued` seconds ahead of what is heard. Whether
 * what is heard has strayed from the playhead by a frame, so that it must begin again. */
bool wh_sound_has_strayed(const wh_transport *sound, const wh_transport *playhead, double queued);
/* Fills pairs of samples, and advances the playhead over them. */
void wh_transport_play(wh_transport *transport, const wh_soundtrack *track, int rate,
                       float *samples, size_t pairs);

/* A stretch of a track that is heard once. All three are in seconds. */
typedef struct {
    double from, length, played;
} wh_excerpt;

/* The playhead's frame, made long enough to hear. */
wh_excerpt wh_excerpt_of_frame(const wh_transport *playhead);
/* Fills pairs of samples with what comes next. It fades in and out, or it would click. */
void wh_excerpt_play(wh_excerpt *excerpt, const wh_soundtrack *track, int rate, float *samples,
                     size_t pairs);

#endif
