/* copy.c - see copy.h, and doc/review-notes.md for the file. */
#include "review/notes/copy.h"

#include <errno.h>

#include "base/base64.h"
#include "io/output.h"
#include "media/image.h"
#include "review/notes/folder.h"
#include "review/notes/note.h"
#include "review/notes/wav.h"

enum { LONGEST_ID = sizeof((wh_note){0}).id - 1, LONGEST_NAME = 160 };

/* It becomes a file's name, and is printed. */
static bool is_safe_name(const char *name, size_t longest)
{
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("/\\\x7F", *at))
            return false;
    return name[0] && name[0] != '.' && strlen(name) <= longest;
}

/* ---- A folder ---- */

static bool read_entry(wh_notes_copy *copy, const char *name, wh_reason *reason)
{
    const char *ending = strrchr(name, '.');
    char id[LONGEST_ID + 2];
    json_t *note;
    bool deleted;
    if (name[0] == '.' || !ending ||
        (strcmp(ending, ".json") != 0 && strcmp(ending, ".deleted") != 0))
        return true;
    snprintf(id, sizeof id, "%.*s", (int)(ending - name), name);
    if (!is_safe_name(id, LONGEST_ID))
        return wh_fail(reason, "%s has a note whose name is too long, or not plain text",
                       copy->path);
    return wh_read_note(copy->path, id, &note, &deleted, reason) &&
           (!note ||
            json_object_set_new_nocheck(deleted ? copy->deleted : copy->notes, id, note) == 0 ||
            wh_fail(reason, "out of memory"));
}

static bool read_folder(wh_notes_copy *copy, wh_reason *reason)
{
    wh_listing entries;
    bool good = wh_list_folder(copy->path, &entries) ||
                wh_fail(reason, "cannot read %s: %s", copy->path, strerror(errno));
    for (size_t i = 0; good && i < entries.count; i++)
        good = read_entry(copy, wh_listing_name(&entries, i), reason);
    bool has_others = entries.count > 0;
    wh_listing_free(&entries);
    return good && (!has_others || json_object_size(copy->notes) > 0 ||
                    json_object_size(copy->deleted) > 0 ||
                    wh_fail(reason, "%s holds no notes; they are in a folder named FILE.notes",
                            copy->path));
}

/* ---- One file ---- */

static bool read_list(wh_notes_copy *copy, const char *name, json_t *by_id, wh_reason *reason)
{
    const json_t *list = json_object_get(copy->file, name);
    if (!json_is_array(list) && (list || by_id == copy->notes))
        return wh_fail(reason, "%s: its \"%s\" is missing or wrong", copy->path, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *note = json_array_get(list, i);
        const char *id = json_string_value(json_object_get(note, "id"));
        wh_reason cause = {"its \"id\" is missing, wrong or used twice"};
        if (!wh_note_check(note, &cause) || !id || !is_safe_name(id, LONGEST_ID) ||
            json_object_get(copy->notes, id) || json_object_get(copy->deleted, id))
            return wh_fail(reason, "%s: note %zu of \"%s\" cannot be read: %s", copy->path, i + 1,
                           name, cause.text);
        if (json_object_set(by_id, id, note) != 0)
            return wh_fail(reason, "out of memory");
    }
    return true;
}

static bool read_file(wh_notes_copy *copy, wh_reason *reason)
{
    wh_buffer bytes = {0};
    json_error_t error;
    bool good = wh_read_file(copy->path, &bytes, reason);
    if (good && !(copy->file = json_loadb(wh_buffer_text(&bytes), bytes.length,
                                          JSON_REJECT_DUPLICATES, &error)))
        good = wh_fail(reason, "%s:%d: this file of notes is damaged: %s", copy->path, error.line,
                       error.text);
    wh_buffer_free(&bytes);
    if (!good)
        return false;

    const char *format = json_string_value(json_object_get(copy->file, "format"));
    json_int_t version = json_integer_value(json_object_get(copy->file, "version"));
    const json_t *files = json_object_get(copy->file, "files");
    if (!format || strcmp(format, "whirl notes") != 0 || version < 1)
        return wh_fail(reason,
                       "%s is neither a folder of notes, nor a file that a review page saved",
                       copy->path);
    if (version > WH_NOTES_FILE_VERSION)
        return wh_fail(
            reason, "%s has format version %lld, and this whirl knows only %d; use a newer whirl",
            copy->path, (long long)version, WH_NOTES_FILE_VERSION);
    return (!files || json_is_object(files) ||
            wh_fail(reason, "%s: its \"files\" is wrong", copy->path)) &&
           read_list(copy, "notes", copy->notes, reason) &&
           read_list(copy, "deleted", copy->deleted, reason);
}

bool wh_notes_copy_read(wh_notes_copy *copy, const char *path, wh_reason *reason)
{
    *copy = (wh_notes_copy){path, json_object(), json_object(), NULL};
    if (!copy->notes || !copy->deleted)
        return wh_fail(reason, "out of memory");
    wh_file_kind kind = wh_file_kind_of(path);
    if (kind == WH_FILE_SPECIAL)
        return wh_fail(reason, "%s is neither a folder nor a file", path);
    return kind == WH_FILE_FOLDER ? read_folder(copy, reason) : read_file(copy, reason);
}

void wh_notes_copy_free(wh_notes_copy *copy)
{
    json_decref(copy->notes);
    json_decref(copy->deleted);
    json_decref(copy->file);
    *copy = (wh_notes_copy){0};
}

const char *wh_notes_copy_subject(const wh_notes_copy *copy)
{
    const char *name = json_string_value(json_object_get(copy->file, "file"));
    return name && is_safe_name(name, LONGEST_NAME) ? name : NULL;
}

/* ---- Attachments ---- */

static bool is_sound(wh_slice file, wh_reason *reason)
{
    wh_samples sound = {0};
    bool good =
        (wh_is_plain_wav(file) || wh_fail(reason, "it is not a WAV file of plain samples")) &&
        wh_sound_decode(file, &sound, reason);
    wh_samples_free(&sound);
    return good;
}

static bool is_picture(wh_slice file, wh_reason *reason)
{
    wh_limits limits = wh_limits_from(NULL);
    wh_image image = {0};
    bool good = ((wh_image_file_is_portable(file) && !wh_image_is_jpeg(file)) ||
                 wh_fail(reason, "it is not a whole PNG file")) &&
                wh_image_decode(file, &limits, &image, reason);
    wh_image_free(&image);
    return good;
}

static bool decode_member(const json_t *text, wh_buffer *content, wh_reason *reason)
{
    wh_buffer_add_text(content, json_is_string(text) ? json_string_value(text) : "");
    if (content->failed)
        return wh_fail(reason, "out of memory");
    return wh_decode_base64(content, 0) || wh_fail(reason, "it is not Base64");
}

bool wh_notes_copy_attachment(const wh_notes_copy *copy, const char *name, wh_buffer *content,
                              wh_reason *reason)
{
    bool is_wav = wh_slice_ends_like(wh_slice_of(name), ".wav");
    if (!is_safe_name(name, LONGEST_NAME) ||
        !(is_wav || wh_slice_ends_like(wh_slice_of(name), ".png")))
        return wh_fail(reason, "%s: a note names a file that is no plain NAME.wav or NAME.png",
                       copy->path);
    const json_t *text = json_object_get(json_object_get(copy->file, "files"), name);
    if (copy->file ? !text : wh_is_gone_from_notes(copy->path, name, ""))
        return true;
    wh_reason cause;
    return ((text ? decode_member(text, content, &cause)
                  : wh_read_in_notes(copy->path, name, content, &cause)) &&
            (is_wav ? is_sound : is_picture)(wh_buffer_slice(content), &cause)) ||
           wh_fail(reason, "%s: %s is damaged: %s", copy->path, name, cause.text);
}
