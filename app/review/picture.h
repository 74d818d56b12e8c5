/* picture.h - PNG files of a note's frame, as its camera saw it, with a ring around its point. */
#ifndef WH_REVIEW_PICTURE_H
#define WH_REVIEW_PICTURE_H

#include "review/notes/note.h"
#include "review/timeline.h"

typedef struct {
    wh_timeline *timeline;
    whirl_renderer *renderer;
    whirl_draw_options drawing;
} wh_note_renderer;

/* A world with no Background is reviewed against grey, where dark hair and shoes can be seen. */
void wh_choose_background(const wh_world *world, whirl_draw_options *drawing);

/* Appends the picture that a note keeps. It lacks the drawing, to which other copies may add. The
 * note's frame is left on show. */
bool wh_take_note_picture(const wh_note_renderer *note_renderer, const wh_note *note,
                          wh_buffer *png, wh_reason *reason);
/* Replaces such a picture by one with the drawing, and a margin if that needs one. */
bool wh_add_drawing_to_picture(const wh_note *note, wh_buffer *png, wh_reason *reason);
/* Appends a picture with the drawing, for a note that keeps none. Its frame is left on show. */
bool wh_render_note(const wh_note_renderer *note_renderer, const wh_note *note, wh_buffer *png,
                    wh_reason *reason);

#endif
