/* headset.h - a session's voices on this machine's devices. The microphone is open only while the
 * user talks, and the speaker only while there is something to hear. A zeroed one is idle. */
#ifndef WH_SHARE_TALK_HEADSET_H
#define WH_SHARE_TALK_HEADSET_H

#include "share/session.h"
#include "window/microphone.h"

typedef struct {
    wh_microphone microphone;
    wh_voice_encoder *encoder;
    uint32_t speaker; /* 0 while it is closed */
    bool has_no_speaker, is_playing;
    double fed_at, sounded_at, lead;
} wh_headset;

bool wh_headset_begin_talking(wh_headset *headset, wh_reason *reason);
void wh_headset_end_talking(wh_headset *headset, wh_session *session);

static inline bool wh_headset_is_talking(const wh_headset *headset)
{
    return headset->encoder != NULL;
}

/* Sends what the user has said, and plays the others. Returns the wall time by which it must be
 * called again. */
double wh_headset_serve(wh_headset *headset, wh_session *session, bool muted, double wall);
void wh_headset_close(wh_headset *headset);

#endif
