/* folder.c - see folder.h. */
#include "review/notes/folder.h"

#include <errno.h>
#include <inttypes.h>

#include "base/hash.h"
#include "io/output.h"
#include "review/notes/edits.h"
#include "review/notes/note.h"

wh_notes_path wh_path_in_notes(const char *folder, const char *name, const char *ending)
{
    wh_notes_path path;
    snprintf(path.text, sizeof path.text, "%.4000s/%.255s%s", folder, name, ending);
    return path;
}

/* A pipe would never end, and a link in a folder that was sent could lead to a private file. */
static bool read_plain_file(const char *path, wh_buffer *out, wh_reason *reason)
{
    wh_file_kind kind = wh_entry_kind_of(path);
    if (kind != WH_FILE_ABSENT && kind != WH_FILE_REGULAR)
        return wh_fail(reason, "%s is not a plain file", path);
    return wh_read_file(path, out, reason);
}

bool wh_read_in_notes(const char *folder, const char *name, wh_buffer *out, wh_reason *reason)
{
    return read_plain_file(wh_path_in_notes(folder, name, "").text, out, reason);
}

bool wh_is_gone_from_notes(const char *folder, const char *name, const char *ending)
{
    return wh_entry_kind_of(wh_path_in_notes(folder, name, ending).text) == WH_FILE_ABSENT &&
           (errno == ENOENT || errno == ENOTDIR);
}

/* A file system with no locks, or a reviewer who hangs while holding this one, must not keep a
 * note from being saved. */
bool wh_lock_notes(const char *folder, wh_folder_lock *lock, wh_reason *reason)
{
    const double timeout = 3;
    if (wh_make_folder(folder) && wh_lock_folder(folder, timeout, lock))
        return true;
    wh_fail(reason, "cannot write in %s: %s", folder, strerror(errno));
    return false;
}

bool wh_admit_note(json_t *note, bool deleted, wh_reason *reason)
{
    return wh_note_check(note, reason) &&
           ((wh_edits_record(note, 0) &&
             (deleted ? wh_edits_delete(note) : wh_edits_restore(note))) ||
            wh_fail(reason, "out of memory"));
}

bool wh_read_note(const char *folder, const char *id, json_t **note, bool *deleted,
                  wh_reason *reason)
{
    *note = NULL;
    *deleted = wh_is_gone_from_notes(folder, id, ".json");
    if (*deleted && wh_is_gone_from_notes(folder, id, ".deleted"))
        return true;
    wh_notes_path path = wh_path_in_notes(folder, id, *deleted ? ".deleted" : ".json");
    wh_buffer bytes = {0};
    json_error_t error;
    wh_reason cause;
    bool good = read_plain_file(path.text, &bytes, reason);
    json_t *json = good ? json_loadb(wh_buffer_text(&bytes), bytes.length, 0, &error) : NULL;
    if (good && !json)
        good =
            wh_fail(reason, "%s:%d: this note is damaged: %s", path.text, error.line, error.text);
    else if (good && !wh_note_check(json, &cause))
        good = wh_fail(reason, "%s: this note cannot be read: %s", path.text, cause.text);
    wh_buffer_free(&bytes);
    if (good)
        *note = json;
    else
        json_decref(json);
    return good;
}

bool wh_load_note(const char *folder, const char *id, json_t **note, wh_reason *reason)
{
    bool deleted;
    if (wh_read_note(folder, id, note, &deleted, reason) &&
        (!*note || wh_admit_note(*note, deleted, reason)))
        return true;
    json_decref(*note);
    *note = NULL;
    return false;
}

static bool write_json(const char *path, const json_t *json, wh_reason *reason)
{
    wh_output output;
    if (!wh_output_open(&output, path, reason))
        return false;
    if (json_dumpf(json, output.stream, JSON_INDENT(2)) != 0 && !ferror(output.stream)) {
        wh_output_abandon(&output);
        return wh_fail(reason, "out of memory");
    }
    fputc('\n', output.stream);
    return wh_output_commit(&output, reason);
}

bool wh_store_note(const char *folder, const char *id, const json_t *note, wh_reason *reason)
{
    bool deleted = wh_edits_are_deleted(note);
    wh_notes_path other = wh_path_in_notes(folder, id, deleted ? ".json" : ".deleted");
    return write_json(wh_path_in_notes(folder, id, deleted ? ".deleted" : ".json").text, note,
                      reason) &&
           (remove(other.text) == 0 || errno == ENOENT || !deleted ||
            wh_fail(reason, "cannot delete %s: %s", other.text, strerror(errno)));
}

void wh_name_attachment(wh_buffer *name, wh_slice stem, wh_slice content, const char *ending)
{
    wh_buffer_printf(name, "%.*s-%016" PRIx64 "%s", WH_SLICE_ARGS(stem), wh_hash_bytes(0, content),
                     ending);
}
