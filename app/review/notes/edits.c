/* edits.c - see edits.h. An entry's name is "HASH-N": the Nth time that a member had that value. */
#include "review/notes/edits.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/json.h"

/* These change together, as the value of the member "place". */
static const char *const place_members[] = {"time", "fps",    "frame",   "clip", "point",
                                            "node", "camera", "picture", NULL};
/* Each of their items has an entry of its own. */
static const char *const list_members[] = {"replies", "drawing", NULL};
static const char *const untracked[] = {"version", "id", "edits", "place", "restored", NULL};

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(name, *names) != 0)
        names++;
    return *names != NULL;
}

/* Whether the member of that name has entries of that name. */
static bool is_tracked(const char *name)
{
    return !is_among(name, untracked) && !is_among(name, place_members);
}

#define EACH_MEMBER(at, object)                                   \
    for (void *(at) = json_object_iter((json_t *)(object)); (at); \
         (at) = json_object_iter_next((json_t *)(object), at))

/* ---- Names ---- */

static uint64_t hash_word(uint64_t before, uint64_t word)
{
    char bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(word >> 8 * i);
    return wh_hash_bytes(before, (wh_slice){bytes, sizeof bytes});
}

/* Other programs reorder members, and write 1.0 as 1 and -0 as 0. None of that may change it. */
static uint64_t hash_of(const char *name, const json_t *value)
{
    uint64_t hash = wh_hash_bytes(0, wh_slice_of(name)), sum = 0;
    if (json_is_string(value))
        return wh_hash_bytes(hash_word(hash, 's'), wh_slice_of(json_string_value(value)));
    if (json_is_number(value)) {
        double number = json_number_value(value) + 0.0;
        memcpy(&sum, &number, sizeof sum);
        return hash_word(hash_word(hash, 'n'), sum);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        hash = hash_word(hash, hash_of("", json_array_get(value, i)));
    EACH_MEMBER (at, value)
        sum += hash_of(json_object_iter_key(at), json_object_iter_value(at));
    return hash_word(hash, sum + json_is_true(value) + 2 * (uint64_t)json_is_false(value));
}

typedef struct {
    char text[40];
} entry_name;

static entry_name name_of(uint64_t hash, unsigned number)
{
    entry_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "-%u", hash, number);
    return name;
}

/* ---- The entries that stand ---- */

typedef struct {
    const char *name, *member;
    json_t *value;
    double date;
} edit;

typedef WH_LIST(edit) edit_list;

static int by_member_and_date(const void *left, const void *right)
{
    const edit *a = left, *b = right;
    int order = strcmp(a->member, b->member);
    if (order == 0)
        order = (a->date > b->date) - (a->date < b->date);
    return order != 0 ? order : strcmp(a->name, b->name);
}

static edit edit_at(void *at)
{
    const json_t *entry = json_object_iter_value(at);
    return (edit){json_object_iter_key(at), json_string_value(json_object_get(entry, "member")),
                  json_object_get(entry, "value"),
                  json_number_value(json_object_get(entry, "date"))};
}

static bool list_edits(const json_t *note, edit_list *edits)
{
    EACH_MEMBER (at, json_object_get(note, "edits"))
        if (edit_at(at).member && !WH_PUSH(*edits, edit_at(at)))
            return false;
    if (edits->count > 1)
        qsort(edits->items, edits->count, sizeof(edit), by_member_and_date);
    return true;
}

/* How many of the edits from `first` on are of one member. */
static size_t run_at(const edit_list *edits, size_t first)
{
    size_t end = first + 1;
    while (end < edits->count && strcmp(edits->items[end].member, edits->items[first].member) == 0)
        end++;
    return end - first;
}

bool wh_edits_are_sound(const json_t *note)
{
    const json_t *edits = json_object_get(note, "edits");
    EACH_MEMBER (at, edits)
        if (!json_is_null(json_object_iter_value(at)) && !(edit_at(at).member && edit_at(at).value))
            return false;
    return !edits || json_is_object(edits);
}

/* ---- Members from entries ---- */

static json_t *joined_texts(const edit *run, size_t count)
{
    wh_buffer all = {0};
    for (size_t i = 0; i < count; i++) {
        if (json_string_length(run[i].value) == 0 ||
            (i > 0 && json_equal(run[i].value, run[i - 1].value)))
            continue;
        wh_buffer_printf(&all, "%s%s", all.length ? "\n" : "", json_string_value(run[i].value));
    }
    json_t *text = all.failed ? NULL : json_string(wh_buffer_text(&all));
    wh_buffer_free(&all);
    return text;
}

/* What a member's edits come to. NULL if memory ran out. */
static json_t *value_of(const edit *run, size_t count)
{
    if (count > 1 && strcmp(run->member, "text") == 0)
        return joined_texts(run, count);
    if (!is_among(run->member, list_members))
        return json_incref(run[count - 1].value);
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++)
        items = wh_json_append(items, json_incref(run[i].value));
    return items;
}

static bool set_place(json_t *note, const json_t *place)
{
    for (const char *const *name = place_members; *name; name++) {
        json_t *value = json_object_get(place, *name);
        if (json_object_set(note, *name, value ? value : json_null()) != 0)
            return false;
    }
    return true;
}

static bool set_members(json_t *note)
{
    edit_list edits = {0};
    bool good = list_edits(note, &edits);
    for (const char *const *name = list_members; good && *name; name++)
        good = json_object_set_new(note, *name, json_array()) == 0;
    for (size_t i = 0, count; good && i < edits.count; i += count) {
        const edit *run = &edits.items[i];
        count = run_at(&edits, i);
        if (strcmp(run->member, "place") == 0)
            good = set_place(note, run[count - 1].value);
        else if (is_tracked(run->member))
            good = json_object_set_new(note, run->member, value_of(run, count)) == 0;
    }
    WH_LIST_FREE(edits);
    return good;
}

/* ---- Recording ---- */

typedef struct {
    json_t *edits;
    json_t *members;  /* those to compare, with the place as one */
    json_t *standing; /* has the names of the entries that are not replaced */
    double date;
} recording;

static bool keep(recording *self, const char *name)
{
    return json_object_set_new(self->standing, name, json_true()) == 0;
}

/* Finds the entry that stands for a value, or adds one. */
static bool record_value(recording *self, const char *member, json_t *value)
{
    const double tick = 1e-6; /* keeps the items of a list in order */
    uint64_t hash = hash_of(member, value);
    unsigned number = 1;
    while (json_is_null(json_object_get(self->edits, name_of(hash, number).text)))
        number++;
    entry_name name = name_of(hash, number);
    if (!keep(self, name.text))
        return false;
    if (json_object_get(self->edits, name.text))
        return true;
    self->date += tick;
    return json_object_set_new(
               self->edits, name.text,
               json_pack("{ss sO sf}", "member", member, "value", value, "date", self->date)) == 0;
}

static bool record_member(recording *self, const char *member, json_t *value)
{
    if (!is_among(member, list_members))
        return record_value(self, member, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!record_value(self, member, json_array_get(value, i)))
            return false;
    return true;
}

/* A new note's empty members need no entries, so any value in another copy takes their place. */
static bool is_empty(const json_t *value)
{
    return !value || json_is_null(value) || json_is_false(value) ||
           (json_is_string(value) && json_string_length(value) == 0) ||
           (json_is_number(value) && json_number_value(value) == 0);
}

static bool gather_members(recording *self, json_t *note)
{
    json_t *place = json_object();
    if (json_object_set_new(self->members, "place", place) != 0)
        return false;
    EACH_MEMBER (at, note) {
        const char *name = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        json_t *home = is_tracked(name)                                        ? self->members
                       : is_among(name, place_members) && !json_is_null(value) ? place
                                                                               : NULL;
        if (home && json_object_set(home, name, value) != 0)
            return false;
    }
    return true;
}

/* Keeps a member's edits if they still come to its value, and else records that. */
static bool compare(recording *self, const edit *run, size_t count)
{
    json_t *now = json_object_get(self->members, run->member), *before = value_of(run, count);
    now = now ? now : json_null();
    bool good = before != NULL;
    if (good && (strcmp(run->member, "restored") == 0 || hash_of("", now) == hash_of("", before)))
        for (size_t i = 0; good && i < count; i++)
            good = keep(self, run[i].name);
    else if (good && (is_tracked(run->member) || strcmp(run->member, "place") == 0))
        good = record_member(self, run->member, now);
    json_object_del(self->members, run->member);
    json_decref(before);
    return good;
}

static void replace(json_t *edits, void *at)
{
    json_object_iter_set_new(edits, at, json_null());
}

/* A search and replace in the file changes the entry as well as the member. */
static bool is_altered(edit one)
{
    return one.member && strtoull(one.name, NULL, 16) != hash_of(one.member, one.value);
}

static void replace_altered(json_t *edits)
{
    EACH_MEMBER (at, edits)
        if (is_altered(edit_at(at)))
            replace(edits, at);
}

bool wh_edits_record(json_t *note, double date)
{
    if (!json_object_get(note, "edits") && json_object_set_new(note, "edits", json_object()) != 0)
        return false;
    recording self = {json_object_get(note, "edits"), json_object(), json_object(), date};
    edit_list edits = {0};
    replace_altered(self.edits);
    bool good = self.standing && gather_members(&self, note) && list_edits(note, &edits);
    for (size_t i = 0; good && i < edits.count; i += run_at(&edits, i))
        good = compare(&self, &edits.items[i], run_at(&edits, i));
    EACH_MEMBER (at, self.members)
        good = good && (is_empty(json_object_iter_value(at)) ||
                        record_member(&self, json_object_iter_key(at), json_object_iter_value(at)));
    EACH_MEMBER (at, self.edits)
        if (good && !json_object_get(self.standing, json_object_iter_key(at)))
            replace(self.edits, at);
    WH_LIST_FREE(edits);
    json_decref(self.members);
    json_decref(self.standing);
    return good;
}

/* ---- Merging and deleting ---- */

static bool is_deleted(const json_t *entry)
{
    return json_is_true(json_object_get(entry, "deleted"));
}

static bool merge_entry(json_t *edits, const char *name, const json_t *other)
{
    json_t *own = json_object_get(edits, name), *date = json_object_get(other, "date");
    if (json_is_null(own))
        return true;
    if (!own || json_is_null(other))
        return json_object_set_new(edits, name, json_deep_copy(other)) == 0;
    return (!is_deleted(other) || json_object_set_new(own, "deleted", json_true()) == 0) &&
           (json_number_value(date) <= json_number_value(json_object_get(own, "date")) ||
            json_object_set(own, "date", date) == 0);
}

bool wh_edits_merge(json_t *note, const json_t *other)
{
    EACH_MEMBER (at, json_object_get(other, "edits"))
        if (!merge_entry(json_object_get(note, "edits"), json_object_iter_key(at),
                         json_object_iter_value(at)))
            return false;
    return set_members(note);
}

bool wh_edits_delete(json_t *note)
{
    EACH_MEMBER (at, json_object_get(note, "edits"))
        if (edit_at(at).member &&
            json_object_set_new(json_object_iter_value(at), "deleted", json_true()) != 0)
            return false;
    return true;
}

bool wh_edits_are_deleted(const json_t *note)
{
    EACH_MEMBER (at, json_object_get(note, "edits"))
        if (edit_at(at).member && !is_deleted(json_object_iter_value(at)))
            return false;
    return true;
}

bool wh_edits_restore(json_t *note)
{
    if (!wh_edits_are_deleted(note))
        return true;
    recording self = {.edits = json_object_get(note, "edits"), .standing = json_object()};
    EACH_MEMBER (at, self.edits)
        if (edit_at(at).member && strcmp(edit_at(at).member, "restored") == 0)
            replace(self.edits, at);
    bool good = record_value(&self, "restored", json_true());
    json_decref(self.standing);
    return good;
}

/* What an entry sets. NULL if memory ran out. */
static json_t *members_of(const edit *one)
{
    if (strcmp(one->member, "place") == 0)
        return json_incref(one->value);
    return json_pack(is_among(one->member, list_members) ? "{s[O]}" : "{sO}", one->member,
                     one->value);
}

bool wh_edits_all_pass(const json_t *note, bool (*passes)(const json_t *members, bool is_place))
{
    bool good = true;
    EACH_MEMBER (at, json_object_get(note, "edits")) {
        edit one = edit_at(at);
        if (!good || !one.member)
            continue;
        json_t *members = members_of(&one);
        bool is_place = strcmp(one.member, "place") == 0;
        good = members && (passes(members, is_place) || is_altered(one));
        json_decref(members);
    }
    return good;
}

json_t *wh_edits_rivals(const json_t *note)
{
    edit_list edits = {0};
    json_t *rivals = list_edits(note, &edits) ? json_array() : NULL;
    for (size_t i = 0; i + 1 < edits.count; i++) {
        const edit *one = &edits.items[i];
        if (strcmp(one->member, one[1].member) != 0 || json_equal(one->value, one[1].value) ||
            strcmp(one->member, "text") == 0 || is_among(one->member, list_members))
            continue;
        rivals = wh_json_append(rivals, members_of(one));
    }
    WH_LIST_FREE(edits);
    return rivals;
}

void wh_edits_forget_file(json_t *note, const char *name)
{
    json_t *edits = json_object_get(note, "edits");
    for (void *at = json_object_iter(edits), *next; at; at = next) {
        edit one = edit_at(at);
        const json_t *picture = json_object_get(one.value, "picture");
        const char *named = json_string_value(picture ? picture : one.value);
        next = json_object_iter_next(edits, at);
        if (named && strcmp(named, name) == 0)
            json_object_del(edits, one.name);
    }
}
