/* drawing.c - see drawing.h. A drawing may come from anyone, with any size and number of lines. */
#include "review/drawing.h"

enum { WIDEST = 48, POINT_COST = 32, LINE_COST = 400 };

/* Cuts a line to a viewport and its margin; false if nothing is left. */
static bool clip_line(wh_pen_line *line, const wh_camera *camera)
{
    const double sides[2] = {camera->width, camera->height};
    double enter = 0, leave = 1;
    for (int i = 0; i < 2; i++) {
        double way = line->to[i] - line->from[i];
        double low = -WIDEST - line->from[i], high = sides[i] + WIDEST - line->from[i];
        if (!isfinite(way) || (way == 0 && (low > 0 || high < 0)))
            return false;
        if (way != 0) {
            enter = fmax(enter, fmin(low / way, high / way));
            leave = fmin(leave, fmax(low / way, high / way));
        }
    }
    for (int i = 0; i < 2; i++) {
        double from = line->from[i], way = line->to[i] - from;
        line->from[i] = wh_clamp(from + way * enter, -WIDEST, sides[i] + WIDEST);
        line->to[i] = wh_clamp(from + way * leave, -WIDEST, sides[i] + WIDEST);
    }
    return enter <= leave;
}

static double length_of(const wh_pen_line *line)
{
    return hypot(line->to[0] - line->from[0], line->to[1] - line->from[1]);
}

bool wh_trace_drawing(const wh_note *note, const wh_camera *camera, double *budget,
                      void (*draw)(void *user, const wh_pen_line *line), void *user)
{
    double window[4];
    wh_camera_window(camera, window);
    double scale = camera->width / (window[2] - window[0]);
    for (size_t i = 0; i < json_array_size(note->drawing); i++) {
        wh_stroke stroke = wh_note_stroke(note, i);
        wh_pen_line line = {.width = wh_clamp(stroke.width * scale, 1, WIDEST), .rgb = stroke.rgb};
        for (size_t j = 0; j < stroke.count; j++) {
            double x, y;
            *budget -= POINT_COST;
            if (*budget < 0)
                return false;
            wh_stroke_place(&stroke, j, &x, &y);
            line.to[0] = (x - window[0]) * scale;
            line.to[1] = (window[3] - y) * scale;
            if (j == 0)
                memcpy(line.from, line.to, sizeof line.to);
            if (j + 1 < stroke.count && length_of(&line) < 1)
                continue;
            wh_pen_line shown = line;
            if (clip_line(&shown, camera)) {
                *budget -= LINE_COST + (length_of(&shown) + line.width) * (line.width + 8);
                draw(user, &shown);
            }
            memcpy(line.from, line.to, sizeof line.to);
        }
    }
    return true;
}

static void paint_line(void *user, const wh_pen_line *line)
{
    wh_image *image = user;
    double dx = line->to[0] - line->from[0], dy = line->to[1] - line->from[1];
    double reach = line->width / 2 + 0.5, squared = dx * dx + dy * dy;
    int top = (int)fmax(fmin(line->from[1], line->to[1]) - reach, 0);
    int bottom = (int)fmin(fmax(line->from[1], line->to[1]) + reach + 1, image->height);
    for (int row = top; row < bottom; row++) {
        /* Only the stretch of the line that is within reach of this row can touch it. */
        double y = row + 0.5 - line->from[1];
        double one = dy == 0 ? 0 : wh_clamp((y - reach) / dy, 0, 1) * dx;
        double other = dy == 0 ? dx : wh_clamp((y + reach) / dy, 0, 1) * dx;
        int right = (int)fmin(line->from[0] + fmax(one, other) + reach + 1, image->width);
        for (int column = (int)fmax(line->from[0] + fmin(one, other) - reach, 0); column < right;
             column++) {
            double x = column + 0.5 - line->from[0];
            double along = squared > 0 ? wh_clamp((x * dx + y * dy) / squared, 0, 1) : 0;
            double cover = wh_clamp(reach - hypot(x - along * dx, y - along * dy), 0, 1);
            uint8_t *pixel =
                image->pixels + ((size_t)row * (size_t)image->width + (size_t)column) * 4;
            for (int i = 0; i < 4; i++) {
                double ink = i < 3 ? line->rgb >> (16 - 8 * i) & 0xFF : 0xFF;
                pixel[i] = (uint8_t)lround(pixel[i] + (ink - pixel[i]) * cover);
            }
        }
    }
}

bool wh_paint_drawing(const wh_note *note, const wh_camera *camera, wh_image *image)
{
    return wh_trace_drawing(note, camera, &(double){WH_DRAWING_BUDGET}, paint_line, image);
}

void wh_make_room_for_drawing(const wh_note *note, wh_camera *camera)
{
    const double most = 2.5, margin = 1.03;
    double window[4], needed = 0;
    wh_camera_window(camera, window);
    double middle[2] = {(window[0] + window[2]) / 2, (window[1] + window[3]) / 2};
    for (size_t i = 0; i < json_array_size(note->drawing); i++) {
        wh_stroke stroke = wh_note_stroke(note, i);
        for (size_t j = 0; j < stroke.count; j++) {
            double place[2];
            wh_stroke_place(&stroke, j, &place[0], &place[1]);
            for (int k = 0; k < 2; k++)
                needed = fmax(needed, fabs(place[k] - middle[k]) / (middle[k] - window[k]));
        }
    }
    if (needed <= 1)
        return;
    for (int i = 0; i < 4; i++)
        camera->window[i] =
            middle[i % 2] + (window[i] - middle[i % 2]) * fmin(needed * margin, most);
    camera->exact_window = true;
}
