/* scrub_audio.c - see scrub_audio.h. */
#include "review/window/scrub_audio.h"

#include "window/audio_queue.h"

/* The device's own buffer cannot be taken back, so it is far shorter than a frame. */
enum { RATE = WH_AUDIO_QUEUE_RATE, DEVICE_PAIRS = 256, CHUNK = 512 };
static const double lead = 0.4; /* seconds: it outlasts a slow picture */

static bool open_device(wh_scrub_audio *scrub_audio)
{
    if (scrub_audio->device || scrub_audio->absent)
        return scrub_audio->device;
    scrub_audio->device = wh_audio_queue_open(DEVICE_PAIRS);
    scrub_audio->absent = !scrub_audio->device;
    return scrub_audio->device;
}

void wh_scrub_audio_stop(wh_scrub_audio *scrub_audio)
{
    if (scrub_audio->device)
        wh_audio_queue_clear(scrub_audio->device);
    scrub_audio->following = false;
}

void wh_scrub_audio_follow(wh_scrub_audio *scrub_audio, const wh_soundtrack *track,
                           const wh_transport *playhead)
{
    if (playhead->direction == 0 || track->cues.count == 0 || !open_device(scrub_audio)) {
        if (scrub_audio->following)
            wh_scrub_audio_stop(scrub_audio);
        return;
    }
    scrub_audio->sound.end = playhead->end;
    if (!scrub_audio->following || scrub_audio->revision != track->revision ||
        wh_sound_has_strayed(&scrub_audio->sound, playhead,
                             wh_audio_queue_seconds(scrub_audio->device))) {
        wh_audio_queue_clear(scrub_audio->device);
        scrub_audio->sound = *playhead;
        scrub_audio->revision = track->revision;
        scrub_audio->following = true;
    }
    for (int chunks = (int)((lead - wh_audio_queue_seconds(scrub_audio->device)) * RATE / CHUNK);
         chunks > 0; chunks--) {
        float samples[2 * CHUNK];
        wh_transport_play(&scrub_audio->sound, track, RATE, samples, CHUNK);
        wh_audio_queue_add(scrub_audio->device, samples, CHUNK);
    }
}

bool wh_scrub_audio_play(wh_scrub_audio *scrub_audio, const wh_soundtrack *track,
                         wh_excerpt excerpt)
{
    wh_scrub_audio_stop(scrub_audio);
    if (track->cues.count == 0 || !open_device(scrub_audio))
        return false;
    size_t pairs = (size_t)(excerpt.length * RATE);
    for (size_t done = 0; done < pairs; done += CHUNK) {
        float samples[2 * CHUNK];
        size_t count = wh_min_size(CHUNK, pairs - done);
        wh_excerpt_play(&excerpt, track, RATE, samples, count);
        wh_audio_queue_add(scrub_audio->device, samples, count);
    }
    return true;
}

void wh_scrub_audio_close(wh_scrub_audio *scrub_audio)
{
    if (scrub_audio->device)
        wh_audio_queue_close(scrub_audio->device);
    *scrub_audio = (wh_scrub_audio){0};
}
