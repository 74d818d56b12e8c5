/* wav.c - see wav.h. */
#include "review/notes/wav.h"

#include "io/output.h"

bool wh_sound_decode(wh_slice file, wh_samples *sound, wh_reason *reason)
{
    wh_limits limits = wh_limits_from(NULL);
    return wh_samples_decode(file, &limits, sound, reason);
}

bool wh_sound_read(const char *path, wh_samples *sound, wh_buffer *wav, wh_reason *reason)
{
    wh_buffer file = {0};
    wh_reason cause;
    bool good = wh_read_file(path, &file, reason) &&
                (wh_sound_decode(wh_buffer_slice(&file), sound, &cause) ||
                 wh_fail(reason, "cannot read the sound %s: %s", path, cause.text));
    if (good && wav && wh_is_plain_wav(wh_buffer_slice(&file)))
        wh_buffer_add(wav, file.chars, file.length);
    else if (good && wav)
        wh_wav_encode(sound, wav);
    wh_buffer_free(&file);
    return good && (!wav || !wav->failed || wh_fail(reason, "out of memory"));
}
