/* scrub_audio.h - plays a track through SDL, in step with a playhead. What is queued is thrown away
 * as soon as the playhead stops or jumps. A zeroed one is closed. */
#ifndef WH_REVIEW_WINDOW_SCRUB_AUDIO_H
#define WH_REVIEW_WINDOW_SCRUB_AUDIO_H

#include "review/transport_sound.h"

typedef struct {
    uint32_t device;
    bool absent; /* no device could be opened */
    bool following;
    wh_transport sound; /* at the end of the queue */
    uint64_t revision;  /* of the track that was queued */
} wh_scrub_audio;

/* Call it often while the playhead moves, and once when it has stopped. */
void wh_scrub_audio_follow(wh_scrub_audio *scrub_audio, const wh_soundtrack *track,
                           const wh_transport *playhead);
/* Plays it in place of all else. False if there is nothing to play it on. */
bool wh_scrub_audio_play(wh_scrub_audio *scrub_audio, const wh_soundtrack *track,
                         wh_excerpt excerpt);
void wh_scrub_audio_stop(wh_scrub_audio *scrub_audio);
void wh_scrub_audio_close(wh_scrub_audio *scrub_audio);

#endif
