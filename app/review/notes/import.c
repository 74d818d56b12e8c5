/* import.c - see import.h. It plans all the changes, and only then writes. */
#include "review/notes/import.h"

#include "io/output.h"
#include "review/notes/copy.h"
#include "review/notes/edits.h"
#include "review/notes/folder.h"
#include "scenario/paths.h"

typedef struct {
    const char *folder;
    wh_notes_copy copy;
    wh_import_report *report;
    json_t *names;                /* for each attachment of the copy, its name here */
    json_t *notes;                /* to write, by id */
    WH_LIST(wh_attachment) files; /* to write */
} importer;

/* ---- Attachments ---- */

static bool differs_here(const importer *self, const char *name, const wh_buffer *content)
{
    wh_buffer own = {0};
    wh_reason ignored;
    bool differs =
        !wh_is_gone_from_notes(self->folder, name, "") &&
        (!wh_read_in_notes(self->folder, name, &own, &ignored) || own.length != content->length ||
         memcmp(own.chars, content->chars, own.length) != 0);
    wh_buffer_free(&own);
    return differs;
}

/* Release 1.0.0 gives the same name to what was recorded in two copies. */
static bool plan_file(importer *self, const char *name, wh_reason *reason)
{
    wh_attachment file = {0};
    bool good = wh_notes_copy_attachment(&self->copy, name, &file.content, reason);
    const char *ending = strrchr(name, '.');
    if (good && file.content.length > 0 && differs_here(self, name, &file.content))
        wh_name_attachment(&file.name, (wh_slice){name, (size_t)(ending - name)},
                           wh_buffer_slice(&file.content), ending);
    else
        wh_buffer_add_text(&file.name, name);
    good = good && ((!file.name.failed &&
                     json_object_set_new(self->names, name, json_string(file.name.chars)) == 0) ||
                    wh_fail(reason, "out of memory"));
    if (good && wh_is_gone_from_notes(self->folder, file.name.chars, "")) {
        if (file.content.length == 0)
            wh_buffer_printf(&self->report->warnings, "%s lacks %s, which a note names\n",
                             self->copy.path, name);
        else if (WH_PUSH(self->files, file))
            return true;
        else
            good = wh_fail(reason, "out of memory");
    }
    wh_buffer_free(&file.name);
    wh_buffer_free(&file.content);
    return good;
}

static bool rename_file(const importer *self, json_t *note, const char *member)
{
    json_t *name = json_object_get(note, member);
    const char *text = json_string_value(name);
    json_t *here = text ? json_object_get(self->names, text) : NULL;
    if (!here || json_equal(name, here))
        return true;
    wh_edits_forget_file(note, json_string_value(name));
    return json_object_set(note, member, here) == 0;
}

static bool plan_files(importer *self, json_t *note, wh_reason *reason)
{
    json_t *names = wh_note_attachments(note);
    bool good = names || wh_fail(reason, "out of memory");
    for (void *at = json_object_iter(names); good && at; at = json_object_iter_next(names, at))
        good = json_object_get(self->names, json_object_iter_key(at)) ||
               plan_file(self, json_object_iter_key(at), reason);
    json_decref(names);
    return good && ((rename_file(self, note, "voice") && rename_file(self, note, "picture")) ||
                    wh_fail(reason, "out of memory"));
}

/* ---- Notes ---- */

static bool warn_of_rivals(importer *self, const char *id, const json_t *note, const json_t *before)
{
    json_t *rivals = wh_edits_rivals(note), *known = wh_edits_rivals(before);
    bool good = rivals && known;
    for (size_t i = 0; !json_equal(rivals, known) && i < json_array_size(rivals); i++) {
        const json_t *rival = json_array_get(rivals, i);
        const char *voice = json_string_value(json_object_get(rival, "voice"));
        wh_buffer_printf(&self->report->warnings,
                         "note %s was %s in both copies; it shows the later change, and the other "
                         "is kept in %s%s\n",
                         id,
                         voice                            ? "recorded"
                         : json_object_get(rival, "time") ? "moved"
                                                          : "changed",
                         voice ? voice : id, voice ? "" : ".json");
    }
    json_decref(rivals);
    json_decref(known);
    return good;
}

static void count(importer *self, const char *id, const json_t *before, const json_t *theirs,
                  const json_t *after)
{
    wh_import_report *report = self->report;
    bool was_here = before && !wh_edits_are_deleted(before), is_here = !wh_edits_are_deleted(after);
    report->added += is_here && !was_here;
    report->changed += is_here && was_here;
    report->deleted += was_here && !is_here;
    if (is_here && before && (!was_here || wh_edits_are_deleted(theirs)))
        wh_buffer_printf(&report->warnings,
                         "note %s was deleted in one copy and changed in the other, so it stays\n",
                         id);
}

static bool plan_merge(importer *self, const char *id, const json_t *before, json_t *theirs,
                       wh_reason *reason)
{
    wh_reason cause;
    json_t *after = before ? json_deep_copy(before) : json_incref(theirs);
    bool good =
        (after && (!before || wh_edits_merge(after, theirs))) || wh_fail(reason, "out of memory");
    good = good &&
           (wh_note_check(after, &cause) ||
            wh_fail(reason, "%s: note %s cannot be merged: %s", self->copy.path, id, cause.text));
    if (good && json_equal(json_object_get(before, "edits"), json_object_get(after, "edits"))) {
        self->report->unchanged += !wh_edits_are_deleted(after);
    } else if (good) {
        count(self, id, before, theirs, after);
        good = (json_object_set_nocheck(self->notes, id, after) == 0 &&
                (!before || warn_of_rivals(self, id, after, before))) ||
               wh_fail(reason, "out of memory");
    }
    json_decref(after);
    return good;
}

static bool plan_notes(importer *self, json_t *notes, bool deleted, wh_reason *reason)
{
    bool good = true;
    for (void *at = json_object_iter(notes); good && at; at = json_object_iter_next(notes, at)) {
        const char *id = json_object_iter_key(at);
        json_t *theirs = json_object_iter_value(at), *own = NULL;
        good = plan_files(self, theirs, reason) && wh_admit_note(theirs, deleted, reason) &&
               wh_load_note(self->folder, id, &own, reason) &&
               plan_merge(self, id, own, theirs, reason);
        json_decref(own);
    }
    return good;
}

/* Another reviewer may have saved the note since it was planned. */
static bool write_note(const importer *self, const char *id, json_t *note, wh_reason *reason)
{
    json_t *own;
    bool good = wh_load_note(self->folder, id, &own, reason) &&
                (!own || wh_edits_merge(note, own) || wh_fail(reason, "out of memory")) &&
                wh_store_note(self->folder, id, note, reason);
    json_decref(own);
    return good;
}

static bool write_all(const importer *self, wh_reason *reason)
{
    wh_folder_lock lock;
    if (self->files.count == 0 && json_object_size(self->notes) == 0)
        return true;
    if (!wh_lock_notes(self->folder, &lock, reason))
        return false;
    bool good = true;
    for (size_t i = 0; good && i < self->files.count; i++) {
        const wh_attachment *file = &self->files.items[i];
        good = wh_write_file(wh_path_in_notes(self->folder, file->name.chars, "").text,
                             file->content.chars, file->content.length, reason);
    }
    for (void *at = json_object_iter(self->notes); good && at;
         at = json_object_iter_next(self->notes, at))
        good = write_note(self, json_object_iter_key(at), json_object_iter_value(at), reason);
    wh_unlock_folder(lock);
    return good;
}

static void warn_of_other_subject(importer *self)
{
    const char *subject = wh_notes_copy_subject(&self->copy), *own = wh_path_name(self->folder);
    if (subject && !wh_slice_is((wh_slice){own, strlen(own) - strlen(".notes")}, subject))
        wh_buffer_printf(&self->report->warnings, "the notes of %s were made on %s\n",
                         self->copy.path, subject);
}

bool wh_import_notes(const wh_notebook *book, const char *path, wh_import_report *report,
                     wh_reason *reason)
{
    importer self = {book->folder.chars, .report = report, .names = json_object(),
                     .notes = json_object()};
    bool good = ((self.names && self.notes) || wh_fail(reason, "out of memory")) &&
                wh_notes_copy_read(&self.copy, path, reason) &&
                plan_notes(&self, self.copy.notes, false, reason) &&
                plan_notes(&self, self.copy.deleted, true, reason) && write_all(&self, reason);
    warn_of_other_subject(&self);
    for (size_t i = 0; i < self.files.count; i++) {
        wh_buffer_free(&self.files.items[i].name);
        wh_buffer_free(&self.files.items[i].content);
    }
    WH_LIST_FREE(self.files);
    json_decref(self.names);
    json_decref(self.notes);
    wh_notes_copy_free(&self.copy);
    return good;
}
