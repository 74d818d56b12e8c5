/* notes.c - the page changes a note's members, and the program's own code keeps its edits. */
#include "base/json.h"
#include "review.h"
#include "review/notes/edits.h"

const char *wh_review_text_of(json_t *json)
{
    static char *text;
    free(text);
    text = json ? json_dumps(json, JSON_COMPACT) : NULL;
    json_decref(json);
    return text;
}

WH_EXPORT const char *wh_notes_begin(const char *author)
{
    wh_note note = {.fps = 1};
    wh_note_begin(&note, author);
    const char *text = wh_review_text_of(wh_note_to_json(&note));
    wh_note_free(&note);
    return text;
}

static bool read_note(const char *text, double date, json_t **note, wh_reason *reason)
{
    json_error_t error;
    *note = json_loads(text, 0, &error);
    return (*note || wh_fail(reason, "%s", error.text)) && wh_note_check(*note, reason) &&
           wh_edits_record(*note, date);
}

WH_EXPORT const char *wh_notes_record(const char *text, const char *other, double date, int fate)
{
    wh_reason reason = {"out of memory"};
    json_t *note = NULL, *theirs = NULL;
    bool good = read_note(text, date, &note, &reason) &&
                (!other || (read_note(other, 0, &theirs, &reason) && wh_edits_merge(note, theirs) &&
                            wh_note_check(note, &reason))) &&
                (fate == 0 || (fate < 0 ? wh_edits_delete(note) : wh_edits_restore(note)));
    json_t *result = good
                         ? json_pack("{sO sb so}", "note", note, "deleted",
                                     wh_edits_are_deleted(note), "files", wh_note_attachments(note))
                         : json_pack("{so}", "error", wh_json_text(reason.text));
    json_decref(note);
    json_decref(theirs);
    return wh_review_text_of(result);
}
