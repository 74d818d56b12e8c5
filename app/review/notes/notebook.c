/* notebook.c - see notebook.h. A note's recording is written before the note that names it. */
#include "review/notes/notebook.h"

#include <errno.h>

#include "io/output.h"
#include "platform/clock.h"
#include "review/notes/edits.h"
#include "review/notes/folder.h"

static wh_notes_path path_of(const wh_notebook *book, const char *name, const char *ending)
{
    return wh_path_in_notes(book->folder.chars, name, ending);
}

static int by_time(const void *left, const void *right)
{
    const wh_note *a = *(wh_note *const *)left, *b = *(wh_note *const *)right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : strcmp(a->id, b->id);
}

static void sort(wh_notebook *book)
{
    if (book->notes.count > 1)
        qsort(book->notes.items, book->notes.count, sizeof(wh_note *), by_time);
}

wh_note *wh_notebook_find(const wh_notebook *book, const char *id)
{
    for (size_t i = 0; i < book->notes.count; i++)
        if (strcmp(book->notes.items[i]->id, id) == 0)
            return book->notes.items[i];
    return NULL;
}

static wh_note *append(wh_notebook *book, wh_note *note)
{
    wh_note *own = malloc(sizeof *own);
    if (!own || !WH_PUSH(book->notes, own)) {
        free(own);
        return NULL;
    }
    *own = *note;
    *note = (wh_note){0};
    own->unsaved = true;
    return own;
}

wh_note *wh_notebook_add(wh_notebook *book, wh_note *note)
{
    wh_note *own = append(book, note);
    sort(book);
    return own;
}

static void take_out(wh_notebook *book, wh_note *note, wh_note *removed)
{
    size_t kept = 0;
    for (size_t i = 0; i < book->notes.count; i++)
        if (book->notes.items[i] != note)
            book->notes.items[kept++] = book->notes.items[i];
    book->notes.count = kept;
    *removed = *note;
    free(note);
}

static void discard(wh_notebook *book, wh_note *note)
{
    wh_note removed;
    take_out(book, note, &removed);
    wh_note_free(&removed);
}

/* ---- Reading ---- */

static void read_entry(wh_notebook *book, const char *name)
{
    wh_note fresh = {0};
    wh_reason reason = {"out of memory"};
    size_t length = strlen(name) - strlen(".json");
    if (length >= sizeof fresh.id) {
        wh_buffer_printf(&book->problems, "%s: this note's name is too long\n",
                         path_of(book, name, "").text);
        return;
    }
    memcpy(fresh.id, name, length);
    wh_note *note = wh_notebook_find(book, fresh.id);
    if (note && note->unsaved)
        return;
    json_t *json;
    bool good = wh_load_note(book->folder.chars, fresh.id, &json, &reason);
    /* Another reviewer may have deleted it since the folder was listed. */
    if (json && !wh_edits_are_deleted(json)) {
        good = wh_note_from_json(note ? note : &fresh, json, &reason) &&
               (note || (note = append(book, &fresh)));
        if (good)
            note->unsaved = false;
    }
    if (!good)
        wh_buffer_printf(&book->problems, "%s\n", reason.text);
    json_decref(json);
    wh_note_free(&fresh);
}

static bool is_note_file(const char *name)
{
    size_t length = strlen(name);
    return name[0] != '.' && length > 5 && strcmp(name + length - 5, ".json") == 0;
}

bool wh_notebook_read(wh_notebook *book, wh_reason *reason)
{
    wh_listing entries;
    if (!wh_list_folder(book->folder.chars, &entries) && errno != ENOENT)
        return wh_fail(reason, "cannot read %s: %s", book->folder.chars, strerror(errno));
    wh_buffer_clear(&book->problems);
    for (size_t i = 0; i < entries.count; i++)
        if (is_note_file(wh_listing_name(&entries, i)))
            read_entry(book, wh_listing_name(&entries, i));
    wh_listing_free(&entries);
    for (size_t i = book->notes.count; i-- > 0;) {
        wh_note *note = book->notes.items[i];
        if (!note->unsaved && wh_is_gone_from_notes(book->folder.chars, note->id, ".json"))
            discard(book, note);
    }
    sort(book);
    return !book->problems.failed || wh_fail(reason, "out of memory");
}

bool wh_notebook_open(wh_notebook *book, const char *file, wh_reason *reason)
{
    *book = (wh_notebook){0};
    wh_buffer_printf(&book->folder, "%s.notes", file);
    return book->folder.failed ? wh_fail(reason, "out of memory") : wh_notebook_read(book, reason);
}

void wh_notebook_close(wh_notebook *book)
{
    for (size_t i = 0; i < book->notes.count; i++) {
        wh_note_free(book->notes.items[i]);
        free(book->notes.items[i]);
    }
    for (size_t i = 0; i < book->attached.count; i++) {
        wh_buffer_free(&book->attached.items[i].name);
        wh_buffer_free(&book->attached.items[i].content);
    }
    WH_LIST_FREE(book->attached);
    WH_LIST_FREE(book->notes);
    wh_buffer_free(&book->folder);
    wh_buffer_free(&book->problems);
}

/* ---- Attachments ---- */

static const wh_attachment *find_attached(const wh_notebook *book, const char *name)
{
    for (size_t i = 0; i < book->attached.count; i++)
        if (strcmp(book->attached.items[i].name.chars, name) == 0)
            return &book->attached.items[i];
    return NULL;
}

const char *wh_notebook_attach(wh_notebook *book, const char *stem, wh_slice wav)
{
    wh_attachment file = {0};
    wh_name_attachment(&file.name, wh_slice_of(stem), wav, ".wav");
    const wh_attachment *same = find_attached(book, wh_buffer_text(&file.name));
    if (same) {
        wh_buffer_free(&file.name);
        return same->name.chars;
    }
    wh_buffer_add(&file.content, wav.chars, wav.length);
    if (!file.name.failed && !file.content.failed && WH_PUSH(book->attached, file))
        return file.name.chars;
    wh_buffer_free(&file.name);
    wh_buffer_free(&file.content);
    return NULL;
}

static bool copy_out(const wh_buffer *content, wh_buffer *out, wh_reason *reason)
{
    wh_buffer_add(out, content->chars, content->length);
    return !out->failed || wh_fail(reason, "out of memory");
}

bool wh_notebook_file(const wh_notebook *book, const char *name, wh_buffer *out, wh_reason *reason)
{
    const wh_attachment *file = find_attached(book, name);
    return file ? copy_out(&file->content, out, reason)
                : wh_read_in_notes(book->folder.chars, name, out, reason);
}

static bool read_attached(const wh_notebook *book, const wh_buffer *name, const wh_buffer *unsaved,
                          wh_buffer *out, wh_reason *reason)
{
    return unsaved->length > 0 ? copy_out(unsaved, out, reason)
                               : wh_notebook_file(book, wh_buffer_text(name), out, reason);
}

bool wh_notebook_voice(const wh_notebook *book, const wh_note *note, wh_buffer *wav,
                       wh_reason *reason)
{
    return read_attached(book, &note->voice, &note->new_voice, wav, reason);
}

bool wh_notebook_picture(const wh_notebook *book, const wh_note *note, wh_buffer *png,
                         wh_reason *reason)
{
    return read_attached(book, &note->picture, &note->new_picture, png, reason);
}

/* ---- Writing ---- */

/* Another copy of a stored note may get a file too, so the name then follows from the content. */
static bool attach(const wh_notebook *book, const wh_note *note, const wh_buffer *content,
                   const char *ending, wh_buffer *name, wh_reason *reason)
{
    wh_buffer fresh = {0};
    if (content->length == 0 && !content->failed)
        return true;
    if (note->stored || name->length > 0)
        wh_name_attachment(&fresh, wh_slice_of(note->id), wh_buffer_slice(content), ending);
    else
        wh_buffer_printf(&fresh, "%s%s", note->id, ending);
    bool written = fresh.failed || content->failed
                       ? wh_fail(reason, "out of memory")
                       : wh_write_file(path_of(book, fresh.chars, "").text, content->chars,
                                       content->length, reason);
    wh_buffer_free(written ? name : &fresh);
    if (written)
        *name = fresh;
    return written;
}

static bool write_attached(const wh_notebook *book, const json_t *note, wh_reason *reason)
{
    json_t *names = wh_note_attachments(note);
    bool good = names || wh_fail(reason, "out of memory");
    for (size_t i = 0; good && i < book->attached.count; i++) {
        const wh_attachment *file = &book->attached.items[i];
        if (json_object_get(names, file->name.chars) &&
            wh_is_gone_from_notes(book->folder.chars, file->name.chars, ""))
            good = wh_write_file(path_of(book, file->name.chars, "").text, file->content.chars,
                                 file->content.length, reason);
    }
    json_decref(names);
    return good;
}

/* A note that someone else has deleted comes back, since it is still being worked on. */
static bool write_note(const wh_notebook *book, wh_note *note, wh_reason *reason)
{
    wh_reason cause;
    json_t *mine = wh_note_to_json(note), *theirs = NULL;
    bool good = (mine || wh_fail(reason, "out of memory")) &&
                (wh_note_check(mine, &cause) ||
                 wh_fail(reason, "this note cannot be saved: %s", cause.text)) &&
                wh_load_note(book->folder.chars, note->id, &theirs, reason) &&
                ((wh_edits_record(mine, wh_date_seconds()) &&
                  (!theirs || wh_edits_merge(mine, theirs)) && wh_edits_restore(mine)) ||
                 wh_fail(reason, "out of memory")) &&
                wh_note_check(mine, reason) && write_attached(book, mine, reason) &&
                wh_store_note(book->folder.chars, note->id, mine, reason) &&
                wh_note_from_json(note, mine, reason);
    json_decref(mine);
    json_decref(theirs);
    return good;
}

bool wh_notebook_save(wh_notebook *book, wh_note *note, wh_reason *reason)
{
    wh_reason ignored;
    note->unsaved = true;
    sort(book);
    wh_folder_lock lock;
    if (!wh_lock_notes(book->folder.chars, &lock, reason))
        return false;
    bool spoken = attach(book, note, &note->new_voice, ".wav", &note->voice, reason);
    if (spoken)
        wh_buffer_free(&note->new_voice);
    /* The export can draw a picture again, so a disk that is nearly full is spent on the words. */
    if (!attach(book, note, &note->new_picture, ".png", &note->picture, &ignored))
        wh_buffer_clear(&note->picture);
    wh_buffer_free(&note->new_picture);
    note->unsaved = !spoken || !write_note(book, note, reason);
    wh_unlock_folder(lock);
    return !note->unsaved;
}

bool wh_notebook_save_all(wh_notebook *book, wh_reason *reason)
{
    bool all = true;
    for (size_t i = 0; i < book->notes.count; i++)
        if (book->notes.items[i]->unsaved)
            all &= wh_notebook_save(book, book->notes.items[i], reason);
    return all;
}

bool wh_notebook_delete(wh_notebook *book, wh_note *note, wh_note *removed, wh_reason *reason)
{
    wh_notes_path path = path_of(book, note->id, ".json");
    if (!wh_is_gone_from_notes(book->folder.chars, note->id, ".json")) {
        wh_folder_lock lock;
        if (!wh_lock_notes(book->folder.chars, &lock, reason))
            return false;
        bool moved = rename(path.text, path_of(book, note->id, ".deleted").text) == 0 ||
                     wh_fail(reason, "cannot delete %s: %s", path.text, strerror(errno));
        wh_unlock_folder(lock);
        if (!moved)
            return false;
    }
    take_out(book, note, removed);
    return true;
}
