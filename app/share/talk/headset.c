/* headset.c - see headset.h. */
#include "share/talk/headset.h"

#include "window/audio_queue.h"

_Static_assert((int)WH_VOICE_RATE == (int)WH_AUDIO_QUEUE_RATE, "voices are played as they are");

static const double least_lead = 0.05, most_lead = 0.4, seconds_left_open = 5;

bool wh_headset_begin_talking(wh_headset *headset, wh_reason *reason)
{
    if (headset->encoder)
        return true;
    headset->encoder = wh_voice_encoder_create(reason);
    if (headset->encoder && !wh_microphone_start_at(&headset->microphone, WH_VOICE_RATE, reason)) {
        free(headset->encoder);
        headset->encoder = NULL;
    }
    return headset->encoder != NULL;
}

static void send_whole_frames(wh_headset *headset, wh_session *session)
{
    wh_samples *sound = &headset->microphone.sound;
    size_t sent = 0;
    wh_microphone_listen(&headset->microphone);
    for (; sent + WH_VOICE_FRAME <= sound->frames; sent += WH_VOICE_FRAME) {
        char packet[WH_LARGEST_VOICE_PACKET];
        size_t size = wh_voice_encode(headset->encoder, sound->samples.items + sent, packet);
        wh_session_speak(session, (wh_slice){packet, size});
    }
    sound->samples.count = sound->frames -= sent;
    if (sent > 0)
        memmove(sound->samples.items, sound->samples.items + sent, sound->frames * sizeof(int16_t));
}

void wh_headset_end_talking(wh_headset *headset, wh_session *session)
{
    if (headset->encoder && session)
        send_whole_frames(headset, session);
    wh_samples rest = wh_microphone_stop(&headset->microphone);
    wh_samples_free(&rest);
    free(headset->encoder);
    headset->encoder = NULL;
}

static bool play_frame(wh_headset *headset, const float *frame)
{
    enum { DEVICE_PAIRS = 512 };
    float pairs[2 * WH_VOICE_FRAME];
    for (size_t i = 0; i < WH_COUNT(pairs); i++)
        pairs[i] = frame[i / 2];
    if (!headset->speaker)
        headset->has_no_speaker = !(headset->speaker = wh_audio_queue_open(DEVICE_PAIRS));
    return headset->speaker && wh_audio_queue_add(headset->speaker, pairs, WH_VOICE_FRAME);
}

static void close_speaker(wh_headset *headset)
{
    if (headset->speaker)
        wh_audio_queue_close(headset->speaker);
    headset->speaker = 0;
}

double wh_headset_serve(wh_headset *headset, wh_session *session, bool muted, double wall)
{
    wh_voices *voices = wh_session_voices(session);
    float frame[WH_VOICE_FRAME];
    if (headset->encoder)
        send_whole_frames(headset, session);
    /* Slow frames need a longer queue; it shrinks again little by little. */
    double gap = headset->is_playing ? wall - headset->fed_at : 0;
    headset->lead = wh_clamp(fmax(2 * gap, headset->lead * 0.99), least_lead, most_lead);
    headset->fed_at = wall;
    if (muted || headset->has_no_speaker) {
        while (wh_voices_mix(voices, frame) && !voices->failure.text[0])
            continue;
        headset->is_playing = false;
    } else {
        while (!headset->speaker || wh_audio_queue_seconds(headset->speaker) < headset->lead)
            if (!(headset->is_playing = wh_voices_mix(voices, frame) && play_frame(headset, frame)))
                break;
    }
    if (headset->is_playing)
        headset->sounded_at = wall;
    else if (wall > headset->sounded_at + seconds_left_open)
        close_speaker(headset);
    return headset->is_playing || headset->encoder ? wall + 1.0 / WH_VOICE_FRAMES_A_SECOND
                                                   : INFINITY;
}

void wh_headset_close(wh_headset *headset)
{
    wh_headset_end_talking(headset, NULL);
    close_speaker(headset);
}
