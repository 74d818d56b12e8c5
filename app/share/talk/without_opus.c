/* without_opus.c - takes the place of opus.c in a build without libopus. There is never an encoder
 * or a decoder, so the other calls never get one. */
#include "share/talk/codec.h"

wh_voice_encoder *wh_voice_encoder_create(wh_reason *reason)
{
    wh_fail(reason, "whirl was built without libopus");
    return NULL;
}

wh_voice_decoder *wh_voice_decoder_create(wh_reason *reason)
{
    wh_fail(reason, "whirl was built without libopus");
    return NULL;
}

size_t wh_voice_encode(wh_voice_encoder *encoder, const int16_t *frame,
                       char packet[WH_LARGEST_VOICE_PACKET])
{
    (void)encoder, (void)frame;
    *packet = '\0';
    return 0;
}

void wh_voice_decode(wh_voice_decoder *decoder, wh_slice packet, bool of_previous,
                     float frame[WH_VOICE_FRAME])
{
    (void)decoder, (void)packet, (void)of_previous;
    memset(frame, 0, WH_VOICE_FRAME * sizeof *frame);
}
