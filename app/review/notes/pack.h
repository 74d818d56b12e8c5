/* pack.h - a notebook as one file, in the format that a review page saves (doc/review-notes.md). */
#ifndef WH_REVIEW_NOTES_PACK_H
#define WH_REVIEW_NOTES_PACK_H

#include "review/notes/notebook.h"

/* Its notes and their recordings, but no deleted note, picture or voice track. `subject` is the
 * name of the reviewed file. NULL if memory ran out. */
json_t *wh_pack_notes(const wh_notebook *book, const char *subject, wh_buffer *warnings);
/* Adds a WAV file of the notebook's, under the checks of an import. One that fails them gets a line
 * in `warnings` instead. False if memory ran out. */
WH_MUST_CHECK bool wh_pack_sound(json_t *pack, const wh_notebook *book, const char *name,
                                 wh_buffer *warnings);

#endif
