/* command.h - what the two halves of `whirl review` share: with a window, and without. */
#ifndef WH_REVIEW_COMMAND_H
#define WH_REVIEW_COMMAND_H

#include "cli/command.h"
#include "review/notes/shot.h"

typedef struct {
    const char *audio, *stereo, *viewpoint, *joint, *author, *compare, *reference;
    const char *text, *point, *voice, *reply, *page;
    double at, until, seconds; /* each is NAN unless it is given */
    double scale, reference_offset;
    bool onion, follow, ghost, list, json;
    wh_words imports;
    wh_view_options looks;
} wh_review_flags;

wh_shot_request wh_review_request(const wh_invocation *invocation);
size_t wh_count_notes_on(const wh_notebook *book, const char *clip);
/* The shot of a request and the notes. Close it even after a failure. */
bool wh_review_open_shot(wh_shot *shot, wh_notebook *book, wh_shot_request request,
                         wh_reason *reason);
/* Imports, adds, lists and exports, in that order. The reason is empty if the user has been told.
 */
bool wh_review_without_window(wh_notebook *book, const wh_invocation *invocation,
                              wh_reason *reason);
/* Its lines of --list. */
void wh_print_note(FILE *stream, const wh_note *note);
void wh_complain_of_each(const wh_buffer *lines);

#endif
