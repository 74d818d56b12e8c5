#include "media/rgba.h"

void wh_image_copy_as_rgba(const wh_image *frame, uint8_t *out)
{
    const uint8_t *in = frame->pixels;
    for (size_t i = (size_t)frame->width * (size_t)frame->height; i > 0;
         i--, in += frame->components) {
        for (int channel = 0; channel < 3; channel++)
            *out++ = in[frame->components < 3 ? 0 : channel];
        *out++ = UINT8_MAX;
    }
}
