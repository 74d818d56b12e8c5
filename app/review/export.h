/* export.h - pictures of notes, and one page that holds them all and needs no other file. */
#ifndef WH_REVIEW_EXPORT_H
#define WH_REVIEW_EXPORT_H

#include "review/notes/notebook.h"
#include "review/timeline.h"

typedef struct {
    wh_timeline *timeline;
    whirl_renderer *renderer;
    whirl_draw_options drawing;
} wh_note_renderer;

/* A world with no Background is reviewed against grey, where dark hair and shoes can be seen. */
void wh_choose_background(const wh_world *world, whirl_draw_options *drawing);

/* Appends a PNG file of a note's frame, as its camera saw it, with a ring around its point. It
 * leaves that frame on show. */
bool wh_render_note(const wh_note_renderer *note_renderer, const wh_note *note, wh_buffer *png,
                    wh_reason *reason);

/* A note that has no picture of its own is rendered. A recording that cannot be read is named
 * on the page, and in a line of `warnings`. */
bool wh_export_notes(const wh_notebook *book, const wh_note_renderer *note_renderer,
                     const char *path, wh_buffer *warnings, wh_reason *reason);

#endif
