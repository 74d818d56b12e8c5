/* frame_numbers.h - writes a frame's number in the corner of its picture. */
#ifndef WH_CLI_FRAME_NUMBERS_H
#define WH_CLI_FRAME_NUMBERS_H

#include "media/font/font.h"
#include "media/image.h"

/* `picture` is RGBA. The number has at least as many digits as `last`. */
bool wh_burn_in_number(wh_fonts *fonts, wh_image *picture, uint64_t number, uint64_t last,
                       wh_reason *reason);

#endif
