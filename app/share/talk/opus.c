/* opus.c - see codec.h. */
#include <opus.h>

#include "platform/dynamic.h"
#include "platform/thread.h"
#include "share/talk/codec.h"

#define OPUS_FUNCTIONS(X)    \
    X(opus_encoder_get_size) \
    X(opus_encoder_init)     \
    X(opus_encoder_ctl)      \
    X(opus_encode) X(opus_decoder_get_size) X(opus_decoder_init) X(opus_decode_float)

enum { BITS_A_SECOND = 32000, EXPECTED_LOSS_PERCENT = 10 };

static struct {
    OPUS_FUNCTIONS(WH_FUNCTION_POINTER)
    bool loaded;
    wh_reason failure;
} lib;

static void load_opus(void)
{
    lib.loaded =
        wh_load_library("libopus.so.0", OPUS_FUNCTIONS(WH_FUNCTION_NAME), &lib, &lib.failure);
}

static bool load(wh_reason *reason)
{
    static atomic_bool once;
    wh_once(&once, load_opus);
    return lib.loaded || wh_fail(reason, "%s", lib.failure.text);
}

wh_voice_encoder *wh_voice_encoder_create(wh_reason *reason)
{
    if (!load(reason))
        return NULL;
    OpusEncoder *encoder = malloc((size_t)lib.opus_encoder_get_size(1));
    if (!encoder ||
        lib.opus_encoder_init(encoder, WH_VOICE_RATE, 1, OPUS_APPLICATION_VOIP) != OPUS_OK) {
        free(encoder);
        wh_fail(reason, "out of memory");
        return NULL;
    }
    lib.opus_encoder_ctl(encoder, OPUS_SET_BITRATE(BITS_A_SECOND));
    lib.opus_encoder_ctl(encoder, OPUS_SET_INBAND_FEC(1));
    lib.opus_encoder_ctl(encoder, OPUS_SET_PACKET_LOSS_PERC(EXPECTED_LOSS_PERCENT));
    /* The sizes of packets, which encryption does not hide, would tell much of what is said. */
    lib.opus_encoder_ctl(encoder, OPUS_SET_VBR(0));
    return (wh_voice_encoder *)encoder;
}

wh_voice_decoder *wh_voice_decoder_create(wh_reason *reason)
{
    if (!load(reason))
        return NULL;
    OpusDecoder *decoder = malloc((size_t)lib.opus_decoder_get_size(1));
    if (decoder && lib.opus_decoder_init(decoder, WH_VOICE_RATE, 1) == OPUS_OK)
        return (wh_voice_decoder *)decoder;
    free(decoder);
    wh_fail(reason, "out of memory");
    return NULL;
}

size_t wh_voice_encode(wh_voice_encoder *encoder, const int16_t *frame,
                       char packet[WH_LARGEST_VOICE_PACKET])
{
    int size = lib.opus_encode((OpusEncoder *)encoder, frame, WH_VOICE_FRAME,
                               (unsigned char *)packet, WH_LARGEST_VOICE_PACKET);
    return size > 0 ? (size_t)size : 0;
}

void wh_voice_decode(wh_voice_decoder *decoder, wh_slice packet, bool of_previous,
                     float frame[WH_VOICE_FRAME])
{
    OpusDecoder *state = (OpusDecoder *)decoder;
    if ((packet.length == 0 ||
         lib.opus_decode_float(state, (const unsigned char *)packet.chars, (int)packet.length,
                               frame, WH_VOICE_FRAME, of_previous) != WH_VOICE_FRAME) &&
        lib.opus_decode_float(state, NULL, 0, frame, WH_VOICE_FRAME, 0) != WH_VOICE_FRAME)
        memset(frame, 0, WH_VOICE_FRAME * sizeof *frame);
}
