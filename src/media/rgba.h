/* rgba.h - a picture of any components as opaque RGBA. */
#ifndef WH_MEDIA_RGBA_H
#define WH_MEDIA_RGBA_H

#include "media/image.h"

void wh_image_copy_as_rgba(const wh_image *frame, uint8_t *out);

#endif
