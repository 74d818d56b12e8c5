/* notebook.h - the notes on one file, which live beside it in FILE.notes/.
 *
 * Each note is a file of its own, replaced whole or not at all, so reviewers get in each other's
 * way only on the same note; then their changes are merged. A file that cannot be read is left
 * alone. */
#ifndef WH_REVIEW_NOTES_NOTEBOOK_H
#define WH_REVIEW_NOTES_NOTEBOOK_H

#include "review/notes/note.h"

typedef struct {
    wh_buffer name, content;
} wh_attachment;

typedef struct {
    wh_buffer folder;
    WH_LIST(wh_attachment) attached; /* each is written with the first note that names it */
    WH_LIST(wh_note *) notes;        /* by time; each stays where it is until it is deleted */
    wh_buffer problems; /* a line for each file that the last reading had to pass over */
} wh_notebook;

/* `file` is the reviewed one. Close the notebook even after a failure. */
bool wh_notebook_open(wh_notebook *book, const char *file, wh_reason *reason);
void wh_notebook_close(wh_notebook *book);
/* Catches up with other reviewers. Unsaved notes stay as they are. */
bool wh_notebook_read(wh_notebook *book, wh_reason *reason);

/* NULL if there is none. */
wh_note *wh_notebook_find(const wh_notebook *book, const char *id);
/* Moves a note into the notebook, unsaved, and leaves `note` empty. NULL if memory ran out. */
wh_note *wh_notebook_add(wh_notebook *book, wh_note *note);
/* After a failure the note stays as it is, `unsaved`. */
bool wh_notebook_save(wh_notebook *book, wh_note *note, wh_reason *reason);
/* Saves all the unsaved ones. */
bool wh_notebook_save_all(wh_notebook *book, wh_reason *reason);
/* Moves a note out into `removed`, which is empty. Adding and saving that brings it back. */
bool wh_notebook_delete(wh_notebook *book, wh_note *note, wh_note *removed, wh_reason *reason);

/* Holds a WAV file for a reply or a voice track to name. Returns its name, which lasts as long as
 * the notebook, or NULL if memory ran out. */
const char *wh_notebook_attach(wh_notebook *book, const char *stem, wh_slice wav);
/* Appends the file that a note names, saved or not. */
bool wh_notebook_file(const wh_notebook *book, const char *name, wh_buffer *out, wh_reason *reason);
/* Appends a note's recording. */
bool wh_notebook_voice(const wh_notebook *book, const wh_note *note, wh_buffer *wav,
                       wh_reason *reason);
/* Appends a note's picture. */
bool wh_notebook_picture(const wh_notebook *book, const wh_note *note, wh_buffer *png,
                         wh_reason *reason);

#endif
