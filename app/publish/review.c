/* review.c - see review.h. */
#include "publish/review.h"

#include "base/hash.h"
#include "base/json.h"
#include "platform/file.h"
#include "review/command.h"
#include "review/notes/pack.h"
#include "scenario/paths.h"

typedef struct {
    wh_notebook book;
    json_t *pack, *shots;
    wh_buffer warnings;
    wh_reason reason;
} gathering;

static bool add_shot(gathering *self, const wh_shot_request *request, double seconds)
{
    wh_shot shot;
    bool good = wh_shot_open(&shot, &self->book, request, &self->warnings, &self->reason);
    good = good && wh_pack_sound(self->pack, &self->book, shot.track.chars, &self->warnings) &&
           json_array_append_new(
               self->shots,
               json_pack("{ss sf ss? so}", "clip", wh_buffer_text(&shot.clip), "fps", shot.fps,
                         "track", shot.track.length > 0 ? shot.track.chars : NULL, "seconds",
                         isnan(seconds) ? json_null() : json_real(seconds))) == 0;
    wh_shot_close(&shot);
    return good;
}

static const char *clip_of_shot(const gathering *self, size_t index)
{
    return json_string_value(json_object_get(json_array_get(self->shots, index), "clip"));
}

/* Each clip that has notes has a rate and a track of its own. */
static bool add_other_shots(gathering *self, wh_shot_request request)
{
    request.audio = NULL;
    for (size_t i = 0; i < self->book.notes.count; i++) {
        size_t known = 0;
        request.clip = wh_buffer_text(&self->book.notes.items[i]->clip);
        while (clip_of_shot(self, known) && strcmp(clip_of_shot(self, known), request.clip) != 0)
            known++;
        if (!clip_of_shot(self, known) && !add_shot(self, &request, NAN))
            return false;
    }
    return true;
}

/* A browser keeps a visitor's notes under this key. It tells apart two files of one name, and is
 * too short to give their paths away. */
static json_t *key_of(const char *path)
{
    char *real = wh_real_path(path);
    uint64_t hash = wh_hash_bytes(0, wh_slice_of(real ? real : path));
    free(real);
    return json_sprintf("%08x", (unsigned)(hash ^ hash >> 32));
}

static int add_text(const char *chars, size_t length, void *buffer)
{
    wh_buffer_add(buffer, chars, length);
    return ((wh_buffer *)buffer)->failed ? -1 : 0;
}

bool wh_site_take_notes(wh_site *site, const char *path, const wh_shot_request *request,
                        double seconds)
{
    wh_buffer *clip = &site->clip;
    gathering self = {.shots = json_array(), .reason = {"out of memory"}};
    bool good =
        (wh_file_kind_of(path) == WH_FILE_REGULAR ||
         wh_fail(&self.reason, "cannot review %s: notes are kept beside a local file", path)) &&
        wh_notebook_open(&self.book, path, &self.reason) &&
        (self.pack = wh_pack_notes(&self.book, wh_path_name(path), &self.warnings)) &&
        add_shot(&self, request, seconds) && add_other_shots(&self, *request) &&
        json_object_set(self.pack, "shots", self.shots) == 0;
    site->chooses_clip = !request->clip && self.book.notes.count == 0;
    good = good &&
           json_object_set_new(self.pack, "chooses_clip", json_boolean(site->chooses_clip)) == 0 &&
           json_object_set_new(self.pack, "key", key_of(path)) == 0 &&
           json_dump_callback(self.pack, add_text, &site->notes, JSON_COMPACT) == 0;
    if (good)
        wh_buffer_add_text(clip, clip_of_shot(&self, 0));
    good &= !clip->failed;
    wh_complain_of_each(&self.book.problems);
    wh_complain_of_each(&self.warnings);
    if (!good) {
        wh_complain(WH_EXIT_UNUSABLE, "%s", self.reason.text);
        wh_buffer_free(&site->notes);
        wh_buffer_free(clip);
    }
    json_decref(self.pack);
    json_decref(self.shots);
    wh_buffer_free(&self.warnings);
    wh_notebook_close(&self.book);
    return good;
}
