/* codec.h - one channel of speech as Opus packets. libopus is loaded when first needed. */
#ifndef WH_SHARE_TALK_CODEC_H
#define WH_SHARE_TALK_CODEC_H

#include "base/text.h"

enum {
    WH_VOICE_RATE = 48000,
    WH_VOICE_FRAME = 960, /* samples, which last 20 ms */
    WH_VOICE_FRAMES_A_SECOND = WH_VOICE_RATE / WH_VOICE_FRAME,
    WH_LARGEST_VOICE_PACKET = 160
};

typedef struct wh_voice_encoder wh_voice_encoder;
typedef struct wh_voice_decoder wh_voice_decoder;

/* Each is freed with free(). */
wh_voice_encoder *wh_voice_encoder_create(wh_reason *reason);
wh_voice_decoder *wh_voice_decoder_create(wh_reason *reason);

/* Returns the packet's size, or 0 on failure. */
size_t wh_voice_encode(wh_voice_encoder *encoder, const int16_t *frame,
                       char packet[WH_LARGEST_VOICE_PACKET]);
/* With `of_previous`, it recovers the frame before the packet's. An empty or damaged packet gives a
 * guess that fades. */
void wh_voice_decode(wh_voice_decoder *decoder, wh_slice packet, bool of_previous,
                     float frame[WH_VOICE_FRAME]);

#endif
