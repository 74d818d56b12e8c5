/* microphone.c - see microphone.h. */
#include "window/microphone.h"
#include "window/sdl.h"

#include <math.h>

enum { RATE = 32000, MOST_SECONDS = 600 };

bool wh_microphone_start(wh_microphone *microphone, wh_reason *reason)
{
    return wh_microphone_start_at(microphone, RATE, reason);
}

bool wh_microphone_start_at(wh_microphone *microphone, int rate, wh_reason *reason)
{
    SDL_AudioSpec wanted = {.freq = rate, .format = AUDIO_S16SYS, .channels = 1, .samples = 512};
    *microphone = (wh_microphone){.sound = {.rate = rate, .channels = 1}};
    if (wh_sdl()->SDL_WasInit(SDL_INIT_AUDIO) || wh_sdl()->SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        microphone->device = wh_sdl()->SDL_OpenAudioDevice(NULL, 1, &wanted, NULL, 0);
    if (!microphone->device)
        return wh_fail(reason, "%s", wh_sdl()->SDL_GetError());
    wh_sdl()->SDL_PauseAudioDevice(microphone->device, 0);
    return true;
}

bool wh_microphone_listen(wh_microphone *microphone)
{
    wh_samples *sound = &microphone->sound;
    size_t waiting = wh_sdl()->SDL_GetQueuedAudioSize(microphone->device) / sizeof(int16_t);
    if (waiting == 0)
        return true;
    if (!WH_RESERVE(sound->samples, sound->frames + waiting))
        return false;
    int16_t *fresh = sound->samples.items + sound->frames;
    size_t count =
        wh_sdl()->SDL_DequeueAudio(microphone->device, fresh, (Uint32)(waiting * sizeof *fresh)) /
        sizeof *fresh;
    microphone->level = 0;
    for (size_t i = 0; i < count; i++)
        microphone->level = fmaxf(microphone->level, (float)abs(fresh[i]) / 32768);
    sound->samples.count = sound->frames += count;
    return sound->frames < (size_t)sound->rate * MOST_SECONDS;
}

wh_samples wh_microphone_stop(wh_microphone *microphone)
{
    if (microphone->device) {
        wh_microphone_listen(microphone);
        wh_sdl()->SDL_CloseAudioDevice(microphone->device);
    }
    wh_samples sound = microphone->sound;
    *microphone = (wh_microphone){0};
    return sound;
}
