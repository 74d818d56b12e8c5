/* voice_devices.h - a session's voices on this machine's devices. The microphone is open only while
 * the user talks, and the speaker only while there is something to hear. A zeroed one is idle. */
#ifndef WH_SHARE_TALK_VOICE_DEVICES_H
#define WH_SHARE_TALK_VOICE_DEVICES_H

#include "share/session.h"
#include "window/microphone.h"

typedef struct {
    wh_microphone microphone;
    wh_voice_encoder *encoder;
    uint32_t speaker; /* 0 while it is closed */
    bool has_no_speaker, is_playing;
    double fed_at, sounded_at, lead;
} wh_voice_devices;

bool wh_voice_devices_begin_talking(wh_voice_devices *devices, wh_reason *reason);
void wh_voice_devices_end_talking(wh_voice_devices *devices, wh_session *session);

static inline bool wh_voice_devices_is_talking(const wh_voice_devices *devices)
{
    return devices->encoder != NULL;
}

/* Sends what the user has said, and plays the others. Returns the wall time by which it must be
 * called again. */
double wh_voice_devices_serve(wh_voice_devices *devices, wh_session *session, bool muted,
                              double wall);
void wh_voice_devices_close(wh_voice_devices *devices);

#endif
