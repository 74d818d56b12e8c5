/* shot.h - the frame rate, clip and voice track that notes are made on. Each note has its own, so
 * they travel with the notes. */
#ifndef WH_REVIEW_NOTES_SHOT_H
#define WH_REVIEW_NOTES_SHOT_H

#include "media/sound.h"
#include "review/notes/notebook.h"

/* A zeroed one is closed. */
typedef struct {
    double fps;
    wh_buffer clip;   /* empty for the file as it plays by itself */
    wh_buffer track;  /* a name for wh_notebook_file(); empty for none */
    wh_samples audio; /* that track's; it has no frames if there is none */
} wh_shot;

/* What the user has asked for. */
typedef struct {
    double fps;
    bool fps_given;
    const char *clip, *audio; /* each may be NULL; a clip of "" is none */
} wh_shot_request;

/* What was not asked for is as in the newest note on that clip. A track of the notes' that cannot
 * be read gets a line in `warnings`. Close the shot even after a failure. */
bool wh_shot_open(wh_shot *shot, wh_notebook *book, const wh_shot_request *request,
                  wh_buffer *warnings, wh_reason *reason);
void wh_shot_close(wh_shot *shot);

/* Makes it a note on this shot. */
void wh_shot_stamp(const wh_shot *shot, wh_note *note);
bool wh_shot_has(const wh_shot *shot, const wh_note *note);

#endif
