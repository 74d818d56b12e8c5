/* voices.h - the others' speech: a jitter buffer for each, and their mix.
 *
 * A buffer that runs dry plays a guess and waits, so its delay grows until it covers the jitter.
 * One that stays full skips a frame. It has no device: whoever plays it sets the pace. */
#ifndef WH_SHARE_TALK_VOICES_H
#define WH_SHARE_TALK_VOICES_H

#include "share/net/wire.h"
#include "share/protocol.h"
#include "share/talk/codec.h"

typedef struct wh_heard_voice wh_heard_voice;

/* A zeroed one is silent. */
typedef struct {
    wh_heard_voice *by_person[WH_PERSON_IDS];
    wh_reason failure; /* empty unless some voice could not be decoded */
} wh_voices;

/* Reads a frame's number and its packet, which is all that is left. */
void wh_voices_take(wh_voices *voices, unsigned person, wh_wire *wire, double wall);
bool wh_is_speaking(const wh_voices *voices, unsigned person, double wall);
/* Gives the next 20 ms; false if nobody speaks. */
bool wh_voices_mix(wh_voices *voices, float frame[WH_VOICE_FRAME]);
void wh_voices_forget(wh_voices *voices, unsigned person);
void wh_voices_free(wh_voices *voices);

#endif
