/* voice_devices.c - see voice_devices.h. */
#include "share/talk/voice_devices.h"

#include "window/audio_queue.h"

_Static_assert((int)WH_VOICE_RATE == (int)WH_AUDIO_QUEUE_RATE, "voices are played as they are");

static const double least_lead = 0.05, most_lead = 0.4, seconds_left_open = 5;

bool wh_voice_devices_begin_talking(wh_voice_devices *devices, wh_reason *reason)
{
    if (devices->encoder)
        return true;
    devices->encoder = wh_voice_encoder_create(reason);
    if (devices->encoder && !wh_microphone_start_at(&devices->microphone, WH_VOICE_RATE, reason)) {
        free(devices->encoder);
        devices->encoder = NULL;
    }
    return devices->encoder != NULL;
}

static void send_whole_frames(wh_voice_devices *devices, wh_session *session)
{
    wh_samples *sound = &devices->microphone.sound;
    size_t sent = 0;
    wh_microphone_listen(&devices->microphone);
    for (; sent + WH_VOICE_FRAME <= sound->frames; sent += WH_VOICE_FRAME) {
        char packet[WH_LARGEST_VOICE_PACKET];
        size_t size = wh_voice_encode(devices->encoder, sound->samples.items + sent, packet);
        wh_session_speak(session, (wh_slice){packet, size});
    }
    sound->samples.count = sound->frames -= sent;
    if (sent > 0)
        memmove(sound->samples.items, sound->samples.items + sent, sound->frames * sizeof(int16_t));
}

void wh_voice_devices_end_talking(wh_voice_devices *devices, wh_session *session)
{
    if (devices->encoder && session)
        send_whole_frames(devices, session);
    wh_samples rest = wh_microphone_stop(&devices->microphone);
    wh_samples_free(&rest);
    free(devices->encoder);
    devices->encoder = NULL;
}

static bool play_frame(wh_voice_devices *devices, const float *frame)
{
    enum { DEVICE_PAIRS = 512 };
    float pairs[2 * WH_VOICE_FRAME];
    for (size_t i = 0; i < WH_COUNT(pairs); i++)
        pairs[i] = frame[i / 2];
    if (!devices->speaker)
        devices->has_no_speaker = !(devices->speaker = wh_audio_queue_open(DEVICE_PAIRS));
    return devices->speaker && wh_audio_queue_add(devices->speaker, pairs, WH_VOICE_FRAME);
}

static void close_speaker(wh_voice_devices *devices)
{
    if (devices->speaker)
        wh_audio_queue_close(devices->speaker);
    devices->speaker = 0;
}

double wh_voice_devices_serve(wh_voice_devices *devices, wh_session *session, bool muted,
                              double wall)
{
    wh_voices *voices = wh_session_voices(session);
    float frame[WH_VOICE_FRAME];
    if (devices->encoder)
        send_whole_frames(devices, session);
    /* Slow frames need a longer queue; it shrinks again little by little. */
    double gap = devices->is_playing ? wall - devices->fed_at : 0;
    devices->lead = wh_clamp(fmax(2 * gap, devices->lead * 0.99), least_lead, most_lead);
    devices->fed_at = wall;
    if (muted || devices->has_no_speaker) {
        while (wh_voices_mix(voices, frame) && !voices->failure.text[0])
            continue;
        devices->is_playing = false;
    } else {
        while (!devices->speaker || wh_audio_queue_seconds(devices->speaker) < devices->lead)
            if (!(devices->is_playing = wh_voices_mix(voices, frame) && play_frame(devices, frame)))
                break;
    }
    if (devices->is_playing)
        devices->sounded_at = wall;
    else if (wall > devices->sounded_at + seconds_left_open)
        close_speaker(devices);
    return devices->is_playing || devices->encoder ? wall + 1.0 / WH_VOICE_FRAMES_A_SECOND
                                                   : INFINITY;
}

void wh_voice_devices_close(wh_voice_devices *devices)
{
    wh_voice_devices_end_talking(devices, NULL);
    close_speaker(devices);
}
