/* reference.c - a video decodes only forwards from a key frame, so a step back keeps a run of
 * frames.
 */
#include "review/reference.h"

#include "base/binary.h"
#include <math.h>

#include "base/vector.h"
#include "io/output.h"
#include "media/rgba.h"

/* Of a frame. Files round their times, and a shot at twice the video's rate falls on halves. */
static const double nearly_half = 0.45;

/* Matroska cuts each frame's length down to whole milliseconds, and so their sum falls short. */
static int64_t count_frames(double seconds, double period)
{
    double cut = seconds / (fmax(floor(period * 1000 + 1e-6), 1) / 1000);
    return (int64_t)wh_clamp(round(fabs(cut - round(cut)) < 1e-4 ? cut : seconds / period), 1,
                             1e15);
}

static uint32_t big_endian(const char *bytes)
{
    return (uint32_t)wh_unsigned_at(bytes, 4, true);
}

/* Takes boxes off an MP4 or QuickTime file up to one of a type, and returns its content, or none.
 */
static wh_slice take_box(wh_slice *boxes, const char type[4])
{
    while (boxes->length >= 16) {
        const char *box = boxes->chars;
        size_t header = big_endian(box) == 1 ? 16 : 8;
        uint64_t size = header == 8 ? big_endian(box) : wh_unsigned_at(box + 8, 8, true);
        if (size < header || size > boxes->length)
            break;
        *boxes = (wh_slice){box + size, boxes->length - (size_t)size};
        if (memcmp(box + 4, type, 4) == 0)
            return (wh_slice){box + header, (size_t)size - header};
    }
    return (wh_slice){"", 0};
}

/* A phone records on its side, and says so in the matrix of the track's header. */
static int find_quarter_turns(wh_slice file)
{
    wh_slice movie = take_box(&file, "moov");
    for (wh_slice track; (track = take_box(&movie, "trak")).length > 0;) {
        wh_slice header = take_box(&track, "tkhd");
        size_t matrix = header.length > 0 && header.chars[0] == 1 ? 52 : 40, width = matrix + 36;
        if (header.length < width + 8 || big_endian(header.chars + width) == 0)
            continue;
        double angle = atan2((int32_t)big_endian(header.chars + matrix + 4),
                             (int32_t)big_endian(header.chars + matrix));
        return (int)(lround(angle / (WH_PI / 2)) + 4) % 4;
    }
    return 0;
}

bool wh_reference_open(wh_reference_video *self, const char *path, const whirl_options *options,
                       wh_reason *reason)
{
    const size_t budget = (size_t)256 << 20;
    wh_limits limits = wh_limits_from(options->limits);
    wh_reason cause = {"out of memory"};
    uint64_t serial;
    *self = (wh_reference_video){0};
    wh_buffer_add_text(&self->path, path);
    bool read = wh_read_file(path, &self->file, reason);
    if (read && !self->path.failed)
        self->reader = wh_video_reader_open(wh_buffer_slice(&self->file), &limits, &cause);
    if (!self->reader) {
        wh_reference_close(self);
        return read && wh_fail(reason, "cannot play the video %s: %s", path, cause.text);
    }
    self->period = wh_video_reader_period(self->reader);
    self->count = count_frames(wh_video_reader_measure(self->reader), self->period);
    self->image = *wh_video_reader_frame(self->reader, 0, &serial);
    self->quarter_turns = find_quarter_turns(wh_buffer_slice(&self->file));
    if (self->quarter_turns % 2 == 1)
        self->image = (wh_image){.width = self->image.height, .height = self->image.width};
    self->image.components = 4;
    self->room =
        wh_min_size(wh_max_size(budget / wh_image_size(&self->image), 1), WH_MOST_KEPT_FRAMES);
    return true;
}

void wh_reference_close(wh_reference_video *self)
{
    wh_video_reader_close(self->reader);
    for (size_t i = 0; i < self->room; i++)
        free(self->kept[i].pixels);
    wh_buffer_free(&self->path);
    wh_buffer_free(&self->file);
    *self = (wh_reference_video){0};
}

int64_t wh_reference_number(const wh_reference_video *self, double seconds)
{
    return (int64_t)wh_clamp(floor(seconds / self->period + nearly_half), -1e15, 1e15);
}

static bool copy_upright(const wh_image *frame, int quarter_turns, uint8_t *out)
{
    size_t width = (size_t)frame->width, height = (size_t)frame->height;
    uint8_t *lying = quarter_turns == 0 ? out : malloc(4 * width * height);
    if (!lying)
        return false;
    wh_image_copy_as_rgba(frame, lying);
    if (lying == out)
        return true;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t to = quarter_turns == 1   ? x * height + height - 1 - y
                        : quarter_turns == 2 ? (height - y) * width - 1 - x
                                             : (width - 1 - x) * height + y;
            memcpy(out + 4 * to, lying + 4 * (y * width + x), 4);
        }
    }
    free(lying);
    return true;
}

static bool keep(wh_reference_video *self, int64_t number)
{
    size_t slot = (size_t)number % self->room;
    uint64_t serial;
    if (!self->kept[slot].pixels)
        self->kept[slot].pixels = malloc(wh_image_size(&self->image));
    if (!self->kept[slot].pixels)
        return false;
    self->kept[slot].number = -1;
    const wh_image *frame =
        wh_video_reader_frame(self->reader, ((double)number + nearly_half) * self->period, &serial);
    if (!copy_upright(frame, self->quarter_turns, self->kept[slot].pixels))
        return false;
    self->kept[slot].number = self->decoded = number;
    return true;
}

const wh_image *wh_reference_frame(wh_reference_video *self, int64_t number)
{
    if (number < 0 || number >= self->count)
        return NULL;
    size_t slot = (size_t)number % self->room;
    if (!self->kept[slot].pixels || self->kept[slot].number != number) {
        int64_t room = (int64_t)self->room;
        bool steps_back = number < self->decoded && number >= self->decoded - 2 * room;
        for (int64_t at = steps_back ? number - room + 1 : number; at <= number; at++)
            if (at >= 0 && !keep(self, at))
                return NULL;
    }
    self->image.pixels = self->kept[slot].pixels;
    return &self->image;
}
