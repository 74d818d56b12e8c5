/* note_keeper.c - see note_keeper.h. */
#include "share/talk/note_keeper.h"

#include "io/url.h"
#include "review/notes/shot.h"

/* A session has no timeline, so the note is on frame 0. */
static bool keep(wh_notebook *book, const wh_shot *shot, const wh_remark *remark, wh_reason *reason)
{
    wh_note note = {0};
    wh_note_begin(&note, remark->author);
    wh_shot_stamp(shot, &note);
    wh_note_set(&note.text, remark->text);
    wh_note_set(&note.node, remark->part);
    note.point = remark->point;
    note.camera = remark->camera;
    note.has_point = true;
    /* The camera is its author's word, and must not make a note that cannot be read. */
    note.has_camera = true;
    json_t *json = wh_note_to_json(&note);
    note.has_camera = !json || wh_note_check(json, reason);
    json_decref(json);
    wh_note *added = wh_notebook_add(book, &note);
    wh_note_free(&note);
    return added ? wh_notebook_save(book, added, reason) : wh_fail(reason, "out of memory");
}

bool wh_keep_notes(wh_note_keeper *keeper, const wh_conversation *conversation, wh_reason *reason)
{
    if (keeper->kept == conversation->notes)
        return true;
    if (wh_url_is_remote(keeper->world))
        return wh_fail(reason, "notes are kept beside a file, and this world is a download");
    wh_notebook book = {0};
    wh_shot shot = {0};
    wh_buffer warnings = {0};
    bool good = wh_notebook_open(&book, keeper->world, reason) &&
                wh_shot_open(&shot, &book, &(wh_shot_request){.fps = keeper->fps, .clip = ""},
                             &warnings, reason);
    for (size_t i = 0, notes = 0; good && i < conversation->remarks.count; i++) {
        const wh_remark *remark = &conversation->remarks.items[i];
        if (remark->is_note && notes++ == keeper->kept &&
            (good = remark->is_removed || keep(&book, &shot, remark, reason)))
            keeper->kept++;
    }
    wh_buffer_free(&warnings);
    wh_shot_close(&shot);
    wh_notebook_close(&book);
    return good;
}
