/* copy.h - another copy of the notes, read and checked whole: a folder, or the file that a page
 * saved. */
#ifndef WH_REVIEW_NOTES_COPY_H
#define WH_REVIEW_NOTES_COPY_H

#include <jansson.h>

#include "base/text.h"

enum { WH_NOTES_FILE_VERSION = 1 };

/* A zeroed one is empty. */
typedef struct {
    const char *path;
    json_t *notes, *deleted; /* objects by id; each has passed wh_note_check() */
    json_t *file;            /* NULL for a folder */
} wh_notes_copy;

/* Free it even after a failure. */
bool wh_notes_copy_read(wh_notes_copy *copy, const char *path, wh_reason *reason);
void wh_notes_copy_free(wh_notes_copy *copy);
/* The name of the file that its notes are on, or NULL if it does not say. */
const char *wh_notes_copy_subject(const wh_notes_copy *copy);
/* Fills an empty buffer with a recording or picture, once that has been decoded. It stays empty if
 * the copy lacks the file. */
bool wh_notes_copy_attachment(const wh_notes_copy *copy, const char *name, wh_buffer *content,
                              wh_reason *reason);

#endif
