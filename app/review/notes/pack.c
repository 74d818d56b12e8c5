/* pack.c - see pack.h. */
#include "review/notes/pack.h"

#include "base/base64.h"
#include "base/json.h"
#include "review/notes/copy.h"

static bool read_sound(const wh_notebook *book, const char *name, wh_buffer *wav, wh_reason *reason)
{
    for (size_t i = 0; i < book->attached.count; i++)
        if (strcmp(book->attached.items[i].name.chars, name) == 0)
            return wh_notebook_file(book, name, wav, reason);
    const wh_notes_copy folder = {.path = book->folder.chars};
    return wh_notes_copy_attachment(&folder, name, wav, reason) &&
           (wav->length > 0 ||
            wh_fail(reason, "%s lacks %s, which a note names", folder.path, name));
}

bool wh_pack_sound(json_t *pack, const wh_notebook *book, const char *name, wh_buffer *warnings)
{
    json_t *files = json_object_get(pack, "files");
    if (!name || !*name || json_object_get(files, name))
        return true;
    wh_buffer wav = {0}, text = {0};
    wh_reason reason;
    bool good = true;
    if (read_sound(book, name, &wav, &reason)) {
        wh_append_base64(&text, wh_buffer_slice(&wav));
        good = !text.failed && json_object_set_new(files, name, json_string(text.chars)) == 0;
    } else {
        wh_buffer_printf(warnings, "a recording is left out: %s\n", reason.text);
    }
    wh_buffer_free(&wav);
    wh_buffer_free(&text);
    return good;
}

/* It goes as it is stored, so that a page finds no change in it. */
static bool pack_note(json_t *pack, const wh_notebook *book, const wh_note *note,
                      wh_buffer *warnings)
{
    json_t *json = json_copy(note->stored);
    bool good = json_array_append_new(json_object_get(pack, "notes"), json) == 0 &&
                json_object_set_new(json, "id", wh_json_text(note->id)) == 0 &&
                wh_pack_sound(pack, book, note->voice.chars, warnings);
    for (size_t i = 0; good && i < json_array_size(note->replies); i++)
        good = wh_pack_sound(pack, book, wh_note_reply(note, i).voice, warnings);
    return good;
}

json_t *wh_pack_notes(const wh_notebook *book, const char *subject, wh_buffer *warnings)
{
    json_t *pack =
        json_pack("{ss si so s[] s{}}", "format", "whirl notes", "version", WH_NOTES_FILE_VERSION,
                  "file", wh_json_text(subject), "notes", "files");
    bool good = pack != NULL;
    for (size_t i = 0; good && i < book->notes.count; i++)
        good = pack_note(pack, book, book->notes.items[i], warnings);
    if (good)
        return pack;
    json_decref(pack);
    return NULL;
}
