/* folder.h - the files in a folder of notes: ID.json or ID.deleted for each, and their attachments.
 */
#ifndef WH_REVIEW_NOTES_FOLDER_H
#define WH_REVIEW_NOTES_FOLDER_H

#include <jansson.h>

#include "platform/file.h"

typedef struct {
    char text[4352];
} wh_notes_path;

wh_notes_path wh_path_in_notes(const char *folder, const char *name, const char *ending);
/* Appends a file, unless it is a link or a pipe. */
bool wh_read_in_notes(const char *folder, const char *name, wh_buffer *out, wh_reason *reason);
/* Whether nothing has that name, rather than that it is out of reach. */
bool wh_is_gone_from_notes(const char *folder, const char *name, const char *ending);
/* Makes the folder if need be. */
bool wh_lock_notes(const char *folder, wh_folder_lock *lock, wh_reason *reason);

/* Checks a note that comes from elsewhere, and records its edits. */
bool wh_admit_note(json_t *note, bool deleted, wh_reason *reason);
/* Reads a note, even a deleted one, as it was written; `note` is NULL if there is none. */
bool wh_read_note(const char *folder, const char *id, json_t **note, bool *deleted,
                  wh_reason *reason);
/* Reads and admits it. */
bool wh_load_note(const char *folder, const char *id, json_t **note, wh_reason *reason);
/* Writes it as deleted or not, as its edits say. */
bool wh_store_note(const char *folder, const char *id, const json_t *note, wh_reason *reason);

/* A name that follows from a file's content, so that two copies never use one for different files.
 */
void wh_name_attachment(wh_buffer *name, wh_slice stem, wh_slice content, const char *ending);

#endif
