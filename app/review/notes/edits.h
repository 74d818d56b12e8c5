/* edits.h - merges copies of a stored note, with the same result in any order.
 *
 * Its member "edits" has an entry for each value that a member has ever had. An entry that a later
 * value has replaced becomes null, and stays so. Merging takes the union, and the note's members
 * follow from the entries that are left. A change that has no entry, made by hand or by release
 * 1.0.0, gets one that every copy would name alike. See doc/review-notes.md.
 *
 * The notes have passed wh_note_check(). A call that returns false has run out of memory. */
#ifndef WH_REVIEW_NOTES_EDITS_H
#define WH_REVIEW_NOTES_EDITS_H

#include <jansson.h>

#include "base/list.h"

bool wh_edits_are_sound(const json_t *note);

/* Adds entries for what has changed. `date` is in seconds since 1970, or 0 if it is not known. */
WH_MUST_CHECK bool wh_edits_record(json_t *note, double date);
/* Adds the edits of another copy, and sets the members from them all. Both are recorded. */
WH_MUST_CHECK bool wh_edits_merge(json_t *note, const json_t *other);

/* A deletion covers the edits that it has seen, so any other edit brings the note back. */
WH_MUST_CHECK bool wh_edits_delete(json_t *note);
bool wh_edits_are_deleted(const json_t *note);
/* Brings a deleted note back, and leaves any other as it is. */
WH_MUST_CHECK bool wh_edits_restore(json_t *note);

/* Whether each value that an entry holds passes a test, as an object of a note's members. One that
 * is hidden today may be shown after a later merge. False too if memory ran out. */
bool wh_edits_all_pass(const json_t *note, bool (*passes)(const json_t *members, bool is_place));

/* Where two copies gave different values to what can have only one, the later one is shown. This
 * is an array of the others, each as an object of a note's members. NULL if memory ran out. */
json_t *wh_edits_rivals(const json_t *note);
/* Forgets that a file's name was ever a value, so that another can be recorded beside it. */
void wh_edits_forget_file(json_t *note, const char *name);

#endif
