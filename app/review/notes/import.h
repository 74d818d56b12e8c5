/* import.h - merges another copy of the notes into a notebook's folder. */
#ifndef WH_REVIEW_NOTES_IMPORT_H
#define WH_REVIEW_NOTES_IMPORT_H

#include "review/notes/notebook.h"

typedef struct {
    size_t added, changed, deleted, unchanged;
    wh_buffer warnings; /* a line for each; the caller frees it */
} wh_import_report;

/* `path` is a folder of notes, or the file that a published page saved. Both are untrusted: all of
 * it is checked before anything is written. The notebook must be read again afterwards. */
bool wh_import_notes(const wh_notebook *book, const char *path, wh_import_report *report,
                     wh_reason *reason);

#endif
