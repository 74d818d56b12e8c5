/* microphone.h - records through SDL. The device is open only while it records. A zeroed microphone
 * is off. */
#ifndef WH_WINDOW_MICROPHONE_H
#define WH_WINDOW_MICROPHONE_H

#include "media/sound.h"

typedef struct {
    uint32_t device; /* 0 while it is off */
    wh_samples sound;
    float level; /* of what it heard last, from 0 to 1 */
} wh_microphone;

bool wh_microphone_start(wh_microphone *microphone, wh_reason *reason);
bool wh_microphone_start_at(wh_microphone *microphone, int rate, wh_reason *reason);
/* Takes in what has been heard since. False once it can hold no more. */
bool wh_microphone_listen(wh_microphone *microphone);
/* Returns the recording, which the caller frees. */
wh_samples wh_microphone_stop(wh_microphone *microphone);

#endif
