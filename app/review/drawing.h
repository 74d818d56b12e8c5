/* drawing.h - a note's drawing as lines in a picture. */
#ifndef WH_REVIEW_DRAWING_H
#define WH_REVIEW_DRAWING_H

#include "media/image.h"
#include "review/notes/note.h"

/* In pixels, with round ends. */
typedef struct {
    double from[2], to[2], width;
    uint32_t rgb;
} wh_pen_line;

/* About the pixels that may be painted for one picture: far more than a hand draws. */
#define WH_DRAWING_BUDGET 16e6

/* Gives `draw` the lines that a camera's viewport shows, and takes their cost from `budget`. False
 * if that ran out first. */
bool wh_trace_drawing(const wh_note *note, const wh_camera *camera, double *budget,
                      void (*draw)(void *user, const wh_pen_line *line), void *user);
/* The same into an RGBA image of the viewport's size. */
bool wh_paint_drawing(const wh_note *note, const wh_camera *camera, wh_image *image);
/* Widens a camera's view, within reason, if the drawing was made in a window of another shape. */
void wh_make_room_for_drawing(const wh_note *note, wh_camera *camera);

#endif
