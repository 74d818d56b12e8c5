/* export.h - one page that holds all the notes, and needs no other file. */
#ifndef WH_REVIEW_EXPORT_H
#define WH_REVIEW_EXPORT_H

#include "cli/command.h"
#include "review/notes/shot.h"
#include "review/picture.h"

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
