/* reference.h - a video that plays along a timeline, in either direction. */
#ifndef WH_REVIEW_REFERENCE_H
#define WH_REVIEW_REFERENCE_H

#include "media/video_reader.h"

enum { WH_MOST_KEPT_FRAMES = 48 };

/* A zeroed one is closed. */
typedef struct {
    wh_buffer path, file;
    wh_video_reader *reader;
    double period;
    int64_t count;
    int quarter_turns; /* clockwise, that set it upright */
    wh_image image;    /* RGBA; its pixels are those of the frame that was last asked for */
    size_t room;       /* frame n is kept at n % room */
    struct {
        int64_t number;
        uint8_t *pixels;
    } kept[WH_MOST_KEPT_FRAMES];
    int64_t decoded; /* the frame that the reader is at */
} wh_reference_video;

/* It is left closed after a failure. */
bool wh_reference_open(wh_reference_video *self, const char *path, const whirl_options *options,
                       wh_reason *reason);
void wh_reference_close(wh_reference_video *self);

/* The number of the video's frame that begins nearest to a time; it may lie outside the video. */
int64_t wh_reference_number(const wh_reference_video *self, double seconds);
/* It lasts until the next call. NULL outside the video, or if memory ran out. */
const wh_image *wh_reference_frame(wh_reference_video *self, int64_t number);

#endif
