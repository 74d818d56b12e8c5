/* export.h - pictures of notes, and one page that holds them all and needs no other file. */
#ifndef WH_REVIEW_EXPORT_H
#define WH_REVIEW_EXPORT_H

#include "cli/command.h"
#include "review/notes/shot.h"
#include "review/timeline.h"

typedef struct {
    wh_timeline *timeline;
    whirl_renderer *renderer;
    whirl_draw_options drawing;
} wh_note_renderer;

/* A world with no Background is reviewed against grey, where dark hair and shoes can be seen. */
void wh_choose_background(const wh_world *world, whirl_draw_options *drawing);

/* Appends a PNG file of a note's frame, as its camera saw it, with its drawing and a ring around
 * its point. It leaves that frame on show. */
bool wh_render_note(const wh_note_renderer *note_renderer, const wh_note *note, wh_buffer *png,
                    wh_reason *reason);

/* What draws the notes that have no picture of their own. */
typedef struct {
    const wh_invocation *invocation; /* of `whirl review`, to open the file on each note's clip */
    wh_note_renderer shown;          /* the window's; with no window, only its `drawing` is set */
    const wh_shot *shot;             /* that the window shows, or NULL */
} wh_export_source;

/* A recording that cannot be read is named on the page, and in a line of `warnings`. So is a clip
 * that the file has lost. The reason is empty if the user has been told. */
bool wh_export_notes(const wh_notebook *book, const wh_export_source *source, const char *path,
                     wh_buffer *warnings, wh_reason *reason);

#endif
