/* sound.c - sounds in memory, and the choice of a decoder. */
#include "media/sound_decoder.h"

#include "base/vector.h"
#include "media/memory_file.h"

void wh_samples_free(wh_samples *sound)
{
    WH_LIST_FREE(sound->samples);
    wh_synthesizer_destroy(sound->synthesizer);
    *sound = (wh_samples){0};
}

void wh_samples_set_layout(wh_samples *sound, int rate, int channels)
{
    sound->rate = rate;
    sound->channels = channels > 1 ? 2 : 1;
}

bool wh_samples_make_room(wh_samples *sound, size_t frames, const wh_limits *limits,
                          wh_reason *reason)
{
    size_t count = (sound->frames + frames) * (size_t)sound->channels;
    if (count * sizeof(int16_t) > limits->of[WHIRL_LIMIT_BYTES])
        return wh_limit_passed(limits, WHIRL_LIMIT_BYTES, reason);
    if (!WH_RESERVE(sound->samples, count))
        return wh_fail(reason, "out of memory");
    sound->frames += frames;
    return true;
}

void wh_samples_add(wh_samples *sound, double value)
{
    double level = isnan(value) ? 0 : wh_clamp(value * 32768, INT16_MIN, INT16_MAX);
    sound->samples.items[sound->samples.count++] = (int16_t)lrint(level);
}

bool wh_samples_finish(wh_samples *sound, bool decoded, wh_reason *reason)
{
    if (decoded && (sound->frames == 0 || sound->rate <= 0))
        decoded = wh_fail(reason, "it holds no sound");
    if (!decoded)
        wh_samples_free(sound);
    return decoded;
}

/* libsndfile reads MPEG audio too, but its decoder prints complaints. */
static bool is_mpeg_audio(wh_slice file)
{
    return WH_HAS_MARK(file, 0, "ID3") || WH_HAS_MARK(file, 0, "\xFF") ||
           (WH_HAS_MARK(file, 8, "WAVEfmt ") && WH_HAS_MARK(file, 20, "\x55\0"));
}

bool wh_refuse_midi(wh_slice file, wh_reason *reason)
{
    return wh_is_midi(file) && !wh_fail(reason, "it is MIDI, which only an AudioClip plays");
}

bool wh_samples_decode_midi(wh_slice file, const wh_limits *limits, wh_samples *sound,
                            wh_reason *reason)
{
    wh_midi midi;
    wh_reason problem;
    bool read = wh_midi_read(file, limits, &midi, reason);
    *sound = (wh_samples){.rate = WH_MIDI_RATE, .channels = 2, .frames = midi.frames};
    if ((read = wh_samples_finish(sound, read, reason))) {
        wh_fail(reason, "%s",
                midi.damaged ? "it is damaged, so only part of it is played"
                : midi.loses_settings
                    ? "its system-exclusive messages are ignored, so it may sound different"
                    : "");
        sound->synthesizer = wh_synthesizer_create(&midi, &problem);
        if (!sound->synthesizer)
            wh_fail(reason, "it is MIDI, and %s", problem.text);
    }
    WH_LIST_FREE(midi.events);
    return read;
}

bool wh_samples_decode(wh_slice file, const wh_limits *limits, wh_samples *sound, wh_reason *reason)
{
    *sound = (wh_samples){0};
    if (wh_is_midi(file))
        return wh_samples_decode_midi(file, limits, sound, reason) &&
               wh_samples_finish(sound, sound->synthesizer, reason);
    return is_mpeg_audio(file) ? wh_samples_decode_track(file, limits, sound, reason)
                               : wh_samples_decode_sndfile(file, limits, sound, reason);
}
