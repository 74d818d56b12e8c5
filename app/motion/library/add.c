/* add.c - stores what a file gives, and gives the user's labels to the entries that they describe.
 */
#include "base/hash.h"
#include "motion/library/database.h"
#include "motion/library/ingest.h"
#include "motion/library/similarity.h"

typedef struct {
    wh_library *library;
    const wh_ingest *ingest;
    const wh_labels *labels;
    bool about[WH_ENTRY_KINDS];
    int64_t *ids; /* of each item */
    wh_reason *reason;
} adder;

static bool shares_a_word(const char *a, const char *b)
{
    wh_phrase first, second;
    wh_phrase_of(wh_slice_of(a), &first);
    wh_phrase_of(wh_slice_of(b), &second);
    return wh_phrase_similarity(&first, &second) > 0;
}

static bool names_a_person(const char *type)
{
    return shares_a_word(type, "man woman boy girl child person human avatar character figure");
}

static bool names_a_movement(const wh_ingest *ingest, const char *type)
{
    static const char *const verbs[] = {
        "walk run jog sprint march skip hop jump leap climb crawl",
        "kick punch throw catch push pull lift carry reach point wave",
        "dance spin turn roll swing bounce slide fly swim fall bow",
        "sit stand idle kneel bend nod shake clap wipe open close",
    };
    bool found = false;
    for (size_t i = 0; i < WH_COUNT(verbs); i++)
        found |= shares_a_word(type, verbs[i]);
    for (size_t i = 0; i < ingest->items.count; i++) {
        const wh_entry *entry = &ingest->items.items[i].entry;
        found |= entry->kind == WH_ENTRY_MOTION && shares_a_word(type, entry->node);
    }
    return found;
}

/* The labels are about the motions if there are any. A type alone that is no known movement is
 * about the model as well and, if both say it is human, about that only: `--type man`. */
static bool choose_subject(adder *self, wh_entry_kind chosen)
{
    const wh_labels *labels = self->labels;
    bool has[WH_ENTRY_KINDS] = {0};
    bool human = false;
    for (size_t i = 0; i < self->ingest->items.count; i++) {
        has[self->ingest->items.items[i].entry.kind] = true;
        human |= self->ingest->items.items[i].is_human;
    }
    if (chosen < WH_ENTRY_KINDS) {
        self->about[chosen] = true;
        return has[chosen] ||
               wh_fail(self->reason, "%s has no %s to label",
                       self->ingest->items.items[0].entry.source, wh_entry_kind_names[chosen]);
    }
    bool moves = !labels->type || labels->style || !isnan(labels->speed) || !isnan(labels->start) ||
                 names_a_movement(self->ingest, labels->type);
    self->about[WH_ENTRY_MOTION] = moves || !human || !names_a_person(labels->type);
    self->about[WH_ENTRY_MODEL] = !has[WH_ENTRY_MOTION] || !moves;
    self->about[WH_ENTRY_SCENE] = !has[WH_ENTRY_MOTION] && !has[WH_ENTRY_MODEL];
    return true;
}

/* Of several models, the labels go to the one that is made of them all, or else to the humans. */
static bool is_subject(const adder *self, const wh_ingested_item *item)
{
    if (!self->about[item->entry.kind] || item->entry.kind != WH_ENTRY_MODEL)
        return self->about[item->entry.kind];
    bool outranked = false;
    for (size_t i = 0; i < self->ingest->items.count; i++)
        outranked |= self->ingest->items.items[i].is_whole || self->ingest->items.items[i].is_human;
    return !outranked || item->is_whole || item->is_human;
}

static bool label(const adder *self, const wh_ingested_item *item, int64_t id)
{
    wh_labels labels = is_subject(self, item) ? *self->labels : WH_NO_LABELS;
    labels.categories = self->labels->categories;
    labels.category_count = self->labels->category_count;
    size_t peers = 0;
    for (size_t i = 0; labels.name && i < self->ingest->items.count && peers < 2; i++) {
        const wh_ingested_item *other = &self->ingest->items.items[i];
        peers += other->entry.kind == item->entry.kind && is_subject(self, other);
    }
    wh_buffer name = {0};
    if (peers > 1) {
        wh_buffer_printf(&name, "%s_%s", labels.name, item->alias ? item->alias : item->entry.name);
        labels.name = name.chars;
    }
    bool good = name.failed ? wh_fail(self->reason, "out of memory")
                            : wh_library_label(self->library, id, &labels, self->reason);
    wh_buffer_free(&name);
    return good;
}

static bool insert(const adder *self, wh_sql sql, int64_t *id)
{
    bool inserted = wh_sql_run(sql, NULL, self->reason);
    if (id)
        *id = sqlite3_last_insert_rowid(self->library->database);
    return inserted;
}

/* Never 0, which would be bound as NULL. */
static int64_t as_key(uint64_t hash)
{
    return (int64_t)(hash >> 1 | 1);
}

static bool store_content(const adder *self, const wh_packed_file *file, int64_t *id)
{
    wh_slice gzip = wh_buffer_slice(&file->gzip);
    if (!wh_sql_run(wh_sql_start(self->library,
                                 "SELECT id FROM content WHERE hash = ? AND gzip = ?", "ib",
                                 as_key(file->hash), gzip),
                    id, self->reason))
        return false;
    return *id || insert(self,
                         wh_sql_start(self->library, "INSERT INTO content VALUES (NULL, ?, ?)",
                                      "ib", as_key(file->hash), gzip),
                         id);
}

static bool store_parts(const adder *self, const char *sql, int64_t model, const wh_names *names)
{
    bool stored = true;
    for (size_t i = 0; stored && i < names->count; i++)
        stored = insert(self, wh_sql_start(self->library, sql, "it", model, names->items[i]), NULL);
    return stored;
}

static bool store_details(const adder *self, const wh_ingested_item *item, int64_t id)
{
    const wh_measurements *measured = &item->entry.measured;
    const double *size = measured->size, *at = measured->position, *turn = measured->orientation;
    int64_t content;
    bool stored =
        store_content(self, &item->world, &content) &&
        insert(self,
               wh_sql_start(self->library, "INSERT INTO world VALUES (?, ?, ?, ?)", "itti", id,
                            item->world.path, item->entry.node, content),
               NULL) &&
        insert(self,
               wh_sql_start(self->library,
                            "INSERT INTO figure VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                            "iddddddddddddd", id, size[0], size[1], size[2], at[0], at[1], at[2],
                            turn[0], turn[1], turn[2], turn[3], measured->color[0],
                            measured->color[1], measured->color[2]),
               NULL);
    return stored &&
           store_parts(self, "INSERT OR IGNORE INTO part VALUES (?, ?, 1)", id, &item->joints) &&
           store_parts(self, "INSERT OR IGNORE INTO part VALUES (?, ?, 0)", id, &item->parts);
}

static bool store_item(adder *self, size_t index, wh_entry_ids *added)
{
    const wh_ingested_item *item = &self->ingest->items.items[index];
    const wh_entry *entry = &item->entry;
    wh_slice signature = entry->has_signature ? WH_KEY(entry->signature) : (wh_slice){0};
    wh_sql sql = wh_sql_start(
        self->library,
        "INSERT INTO entry (kind, name, speed, start, finish, duration, signature, scene, model,"
        " alias, leg, in_place, measured) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
        "ttddddbiitdi", wh_entry_kind_names[entry->kind], entry->name, entry->speed, entry->start,
        entry->end, entry->duration, signature, self->ids[0],
        entry->model ? self->ids[entry->model] : 0, item->alias, entry->leg,
        (int64_t)entry->in_place);
    return insert(self, sql, &self->ids[index]) && store_details(self, item, self->ids[index]) &&
           wh_store_poses(self->library, self->ids[index], wh_buffer_slice(&item->poses),
                          self->reason) &&
           label(self, item, self->ids[index]) &&
           (WH_PUSH(*added, self->ids[index]) || wh_fail(self->reason, "out of memory"));
}

static bool store_files(const adder *self)
{
    bool stored = true;
    for (size_t i = 0; stored && i < self->ingest->files.count; i++) {
        const wh_packed_file *file = &self->ingest->files.items[i];
        int64_t content;
        stored = store_content(self, file, &content) &&
                 insert(self,
                        wh_sql_start(self->library, "INSERT OR IGNORE INTO file VALUES (?, ?, ?)",
                                     "iti", self->ids[0], file->path, content),
                        NULL);
    }
    return stored;
}

static int64_t key_of_contents(const wh_ingest *ingest)
{
    uint64_t hash = ingest->items.items[0].world.hash;
    for (size_t i = 0; i < ingest->files.count; i++)
        if (ingest->files.items[i].hash != ingest->items.items[0].world.hash)
            hash = hash * 31 + ingest->files.items[i].hash;
    return as_key(hash);
}

/* 0 if there are none. */
static int64_t key_of_labels(const wh_labels *labels)
{
    const char *texts[] = {labels->name, labels->type, labels->style};
    const double numbers[] = {labels->speed, labels->start, labels->end};
    uint64_t hash = 0;
    for (size_t i = 0; i < WH_COUNT(texts); i++) {
        hash = texts[i] ? wh_hash_bytes(hash + i, wh_slice_of(texts[i])) : hash;
        char bytes[sizeof numbers[i]];
        memcpy(bytes, &numbers[i], sizeof bytes);
        hash = isnan(numbers[i]) ? hash : wh_hash_bytes(hash + i, WH_KEY(bytes));
    }
    return hash ? as_key(hash) : 0;
}

/* A copy of a file is the same file, unless the user describes it as something else. */
static bool store_scene(adder *self, wh_entry_ids *added)
{
    const char *source = self->ingest->items.items[0].entry.source;
    int64_t contents = key_of_contents(self->ingest), labels = key_of_labels(self->labels);
    if (!wh_sql_run(wh_sql_start(self->library,
                                 "SELECT scene FROM origin WHERE contents = ?1 AND (source = ?2 OR"
                                 " ?3 IS NULL OR labels = ?3) ORDER BY source = ?2",
                                 "iti", contents, source, labels),
                    &self->ids[0], self->reason))
        return false;
    return self->ids[0] ||
           (store_item(self, 0, added) && store_files(self) &&
            insert(self,
                   wh_sql_start(self->library, "INSERT INTO origin VALUES (?, ?, ?, ?)", "itii",
                                self->ids[0], source, contents, labels),
                   NULL));
}

static bool store_all(adder *self, wh_entry_ids *added)
{
    size_t before = added->count;
    bool stored = store_scene(self, added), known = added->count == before;
    for (size_t i = 1; stored && i < self->ingest->items.count; i++) {
        const wh_ingested_item *item = &self->ingest->items.items[i];
        if (known)
            stored = wh_sql_run(wh_sql_start(self->library,
                                             "SELECT id FROM entry JOIN world ON entry = id"
                                             " WHERE scene = ? AND path = ?",
                                             "it", self->ids[0], item->world.path),
                                &self->ids[i], self->reason);
        if (stored && !self->ids[i] && !(known && item->is_whole))
            stored = store_item(self, i, added);
    }
    return stored;
}

bool wh_library_add(wh_library *library, const wh_ingest *ingest, const wh_addition *addition,
                    wh_entry_ids *added, wh_reason *reason)
{
    adder self = {library, ingest, &addition->labels, .reason = reason,
                  .ids = calloc(ingest->items.count, sizeof(int64_t))};
    if (!self.ids)
        return wh_fail(reason, "out of memory");
    size_t before = added->count;
    bool stored = choose_subject(&self, addition->about) && wh_library_begin(library, reason) &&
                  wh_library_end(library, store_all(&self, added), reason);
    if (!stored)
        added->count = before;
    free(self.ids);
    return stored;
}
