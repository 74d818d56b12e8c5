/* frame_numbers.c - white digits on a black box, which can be read over any picture. */
#include "cli/frame_numbers.h"

#include <math.h>
#include <stdio.h>

static void put(wh_image *picture, int x, int y, uint8_t grey)
{
    if (x >= 0 && x < picture->width && y >= 0 && y < picture->height)
        memcpy(picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4,
               (uint8_t[]){grey, grey, grey, UINT8_MAX}, 4);
}

bool wh_burn_in_number(wh_fonts *fonts, wh_image *picture, uint64_t number, uint64_t last,
                       wh_reason *reason)
{
    enum { LEAST_DIGITS = 4, LINES_A_PICTURE = 20, SMALLEST = 12, LARGEST = 200 };
    char digits[24];
    int places = snprintf(digits, sizeof digits, "%0*llu", LEAST_DIGITS, (unsigned long long)last);
    places = snprintf(digits, sizeof digits, "%0*llu", places, (unsigned long long)number);
    int em = (int)fmin(fmax((double)picture->height / LINES_A_PICTURE, SMALLEST), LARGEST);
    int cell = em * 2 / 3, margin = em / 3;
    int right = picture->width - margin, left = right - places * cell - 2 * margin;
    int bottom = picture->height - margin, baseline = bottom - margin;
    wh_font *font = wh_font_find(fonts, (const char *[]){"TYPEWRITER"}, 1, true, false);
    if (!font)
        return wh_fail(reason, "--frame-numbers needs a font, and this system has none");
    for (int y = baseline - em * 3 / 4 - margin; y < bottom; y++)
        for (int x = left; x < right; x++)
            put(picture, x, y, 0);
    for (int i = 0; i < places; i++) {
        wh_glyph_bitmap glyph;
        if (!wh_font_rasterize(font, wh_font_glyph(font, (uint32_t)digits[i]), em, &glyph))
            return wh_fail(reason, "cannot draw the frame numbers");
        for (int y = 0; y < glyph.height; y++)
            for (int x = 0; x < glyph.width; x++)
                put(picture, left + margin + i * cell + glyph.left + x, baseline - glyph.top + y,
                    glyph.coverage[y * glyph.width + x]);
    }
    return true;
}
