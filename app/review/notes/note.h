/* note.h - one remark on a moment of a shot, and its form as JSON (see doc/review-notes.md). */
#ifndef WH_REVIEW_NOTES_NOTE_H
#define WH_REVIEW_NOTES_NOTE_H

#include <jansson.h>

#include "runtime/camera.h"

enum { WH_NOTE_VERSION = 1, WH_LATEST_NOTE = 1000000 /* seconds */ };

/* Its texts last until the note is changed or read again. `voice` is "" for none. */
typedef struct {
    const char *author, *created, *text, *voice;
} wh_reply;

/* A line of a pen. Its places and width are in the units of wh_camera_window() for the note's
 * camera, so they hold for a picture of any size and shape. */
typedef struct {
    uint32_t rgb;
    double width;
    size_t count;         /* of places; at least 1 */
    const json_t *places; /* for wh_stroke_place() */
} wh_stroke;

/* A zeroed note is empty. */
typedef struct {
    char id[64];
    double time, fps;
    double duration; /* seconds from its first frame to its last */
    wh_buffer text, author, node, created;
    wh_buffer clip; /* empty for the file as it plays by itself */
    bool has_point, has_camera, resolved;
    wh_vec3 point;
    wh_camera camera;
    wh_buffer voice, picture, track;  /* names of files in the notes' folder; empty for none */
    wh_buffer new_voice, new_picture; /* their content, until it is saved */
    json_t *replies, *drawing;        /* arrays, or NULL */
    json_t *stored;                   /* as it was last read or written, or NULL */
    bool unsaved;
} wh_note;

/* Gives an empty note a new id, today's date and an author, who is the user if that is NULL. */
void wh_note_begin(wh_note *note, const char *author);
void wh_note_free(wh_note *note);
/* Replaces one of its texts, which becomes UTF-8. */
void wh_note_set(wh_buffer *member, const char *text);
bool wh_note_is_on(const wh_note *note, const char *clip);
uint64_t wh_note_frame(const wh_note *note);
uint64_t wh_note_last_frame(const wh_note *note);

/* There are json_array_size(note->replies) of them, oldest first. */
wh_reply wh_note_reply(const wh_note *note, size_t index);
/* `author` is as for wh_note_begin(). `voice` is NULL, or a name from wh_notebook_attach(). False
 * if memory ran out. */
WH_MUST_CHECK bool wh_note_add_reply(wh_note *note, const char *author, const char *text,
                                     const char *voice);
/* There are json_array_size(note->drawing) of them. */
wh_stroke wh_note_stroke(const wh_note *note, size_t index);
void wh_stroke_place(const wh_stroke *stroke, size_t index, double *x, double *y);
/* `places` has x and y for each. False if memory ran out. */
WH_MUST_CHECK bool wh_note_add_stroke(wh_note *note, uint32_t rgb, double width,
                                      const double *places, size_t count);

/* What it was stored with stays, whatever this version knows of it. NULL if memory ran out. */
json_t *wh_note_to_json(const wh_note *note);
/* Whether it is a note that this version can read. */
bool wh_note_check(const json_t *json, wh_reason *reason);
/* Sets all but its id, and holds `json` as `stored`. It changes nothing if that is no note. */
bool wh_note_from_json(wh_note *note, json_t *json, wh_reason *reason);

/* The names of the files that a stored note needs, as the keys of an object: also those that only
 * its edits name. NULL if memory ran out. */
json_t *wh_note_attachments(const json_t *json);

#endif
