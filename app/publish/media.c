/* media.c - turns what browsers cannot decode into PNG, WAV, Ogg and MP4. */
#include <math.h>

#include "io/output.h"
#include "media/media_type.h"
#include "media/memory_file.h"
#include "media/rgba.h"
#include "media/sound.h"
#include "media/video_reader.h"
#include "media/video_writer.h"
#include "platform/file.h"
#include "publish/site.h"

static bool browsers_decode(wh_slice file)
{
    static const char *const known[] = {"image/png", "image/jpeg", "image/gif", "image/webp",
                                        "audio/ogg", "audio/flac", "audio/mp4"};
    const char *type = wh_media_type(file);
    for (size_t i = 0; i < WH_COUNT(known); i++)
        if (strcmp(type, known[i]) == 0)
            return true;
    /* Of MPEG audio, only layer III. */
    if (strcmp(type, "audio/mpeg") == 0)
        return WH_HAS_MARK(file, 0, "ID3") || (file.length > 1 && (file.chars[1] & 6) == 2);
    if (strcmp(type, "video/webm") == 0)
        return wh_slice_holds((wh_slice){file.chars, wh_min_size(file.length, 64)}, "webm");
    return wh_is_plain_wav(file) ||
           (strcmp(type, "video/mp4") == 0 && wh_slice_holds(file, "avcC"));
}

static bool to_png(wh_slice file, const wh_limits *limits, wh_buffer *out, wh_reason *reason)
{
    wh_image image;
    bool made = wh_image_decode(file, limits, &image, reason) &&
                (wh_image_encode_png(&image, out) || wh_fail(reason, "out of memory"));
    wh_image_free(&image);
    return made;
}

static bool to_wav(wh_slice file, const wh_limits *limits, wh_buffer *out, wh_reason *reason)
{
    wh_samples sound;
    bool decoded = wh_samples_decode(file, limits, &sound, reason) ||
                   wh_samples_decode_track(file, limits, &sound, reason);
    if (decoded)
        wh_wav_encode(&sound, out);
    wh_samples_free(&sound);
    return decoded;
}

/* Minutes of music would make too large a WAV file. */
static bool midi_to_ogg(wh_slice file, const wh_limits *limits, wh_buffer *out, wh_reason *reason)
{
    wh_samples sound;
    bool made = wh_samples_decode(file, limits, &sound, reason) &&
                (sound.frames * sizeof(int16_t[2]) <= limits->of[WHIRL_LIMIT_BYTES] ||
                 wh_limit_passed(limits, WHIRL_LIMIT_BYTES, reason)) &&
                wh_vorbis_encode(&sound, out, reason);
    wh_samples_free(&sound);
    return made;
}

static bool encode_movie(wh_video_reader *reader, const wh_samples *sound, const char *path,
                         wh_reason *reason)
{
    uint64_t serial;
    double period = wh_video_reader_period(reader);
    double frames = fmax(round(wh_video_reader_measure(reader) / period), 1);
    wh_image rgba = *wh_video_reader_frame(reader, 0, &serial);
    rgba.components = 4;
    rgba.pixels = malloc(wh_image_size(&rgba));
    if (!rgba.pixels)
        return wh_fail(reason, "out of memory");
    wh_video_writer *writer =
        wh_video_writer_open_with_sound(path, rgba.width, rgba.height, 1 / period, sound, reason);
    bool written = writer != NULL;
    for (uint64_t i = 0; written && (double)i < frames; i++) {
        wh_image_copy_as_rgba(wh_video_reader_frame(reader, ((double)i + 0.5) * period, &serial),
                              rgba.pixels);
        written = wh_video_writer_add(writer, &rgba, reason);
    }
    wh_image_free(&rgba);
    if (written)
        return wh_video_writer_finish(writer, reason);
    wh_video_writer_abandon(writer);
    return false;
}

static bool to_mp4(wh_video_reader *reader, wh_slice file, const wh_limits *limits, wh_buffer *out,
                   wh_reason *reason)
{
    wh_buffer folder = {0}, path = {0};
    wh_samples sound;
    bool has_sound = wh_samples_decode_track(file, limits, &sound, reason);
    bool has_folder = wh_make_temporary_folder("whirl-publish", &folder);
    wh_buffer_printf(&path, "%s/movie.mp4", wh_buffer_text(&folder));
    bool made = has_folder && !path.failed
                    ? encode_movie(reader, has_sound ? &sound : NULL, path.chars, reason) &&
                          wh_read_file(path.chars, out, reason)
                    : wh_fail(reason, "there is no folder for temporary files");
    if (has_folder)
        wh_remove_tree(folder.chars);
    wh_samples_free(&sound);
    wh_buffer_free(&folder);
    wh_buffer_free(&path);
    return made && (browsers_decode(wh_buffer_slice(out)) ||
                    wh_fail(reason, "this FFmpeg cannot write H.264"));
}

/* Returns the new ending, or NULL. A MovieTexture may hold a still picture, or sound alone. */
static const char *convert(const wh_needed_file *file, const wh_limits *limits, wh_buffer *out,
                           wh_reason *reason)
{
    wh_slice bytes = wh_buffer_slice(&file->bytes);
    if (wh_is_midi(bytes))
        return midi_to_ogg(bytes, limits, out, reason) ? ".ogg" : NULL;
    if (file->kind != WH_URL_OF_SOUND && to_png(bytes, limits, out, reason))
        return ".png";
    wh_video_reader *reader =
        file->kind == WH_URL_OF_MOVIE ? wh_video_reader_open(bytes, limits, reason) : NULL;
    if (!reader)
        return to_wav(bytes, limits, out, reason) ? ".wav" : NULL;
    bool made = to_mp4(reader, bytes, limits, out, reason);
    wh_video_reader_close(reader);
    return made ? ".mp4" : NULL;
}

void wh_site_convert_media(wh_site *site, wh_site_file *file)
{
    wh_needed_file *source = file->source;
    bool is_media = source->kind == WH_URL_OF_PICTURE || source->kind == WH_URL_OF_SOUND ||
                    source->kind == WH_URL_OF_MOVIE;
    if (!is_media || browsers_decode(wh_buffer_slice(&source->bytes)))
        return;
    wh_buffer converted = {0};
    wh_reason reason;
    file->ending = convert(source, &site->needs.rules.limits, &converted, &reason);
    wh_needs_check_memory(&site->needs, !converted.failed);
    wh_buffer_free(file->ending ? &source->bytes : &converted);
    if (file->ending)
        source->bytes = converted;
    else
        wh_warning(site->needs.diag, WH_NOWHERE,
                   "browsers may not decode %s, and it cannot be converted: %s", source->url,
                   reason.text);
}
