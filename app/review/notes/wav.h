/* wav.h - a note's recording is always a WAV file of plain samples, which every browser plays. */
#ifndef WH_REVIEW_NOTES_WAV_H
#define WH_REVIEW_NOTES_WAV_H

#include "media/sound.h"

/* Reads a sound file of any kind. `wav`, if not NULL, gets it as such a WAV file. */
bool wh_sound_read(const char *path, wh_samples *sound, wh_buffer *wav, wh_reason *reason);
bool wh_sound_decode(wh_slice file, wh_samples *sound, wh_reason *reason);

#endif
