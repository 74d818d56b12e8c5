/* merge_test.c - random edits in three copies of some notes, merged in every order. What must be
 * left is worked out here from a list of the edits, and not by the merge. */
#include "base/random.h"
#include "media/sound.h"
#include "review/notes/edits.h"
#include "review/notes/import.h"
#include "support/support.h"

enum { COPIES = 3, SHARED_NOTES = 4, EDITS = 8, SEEDS = 12, MOST = SHARED_NOTES + COPIES * EDITS };

/* What one copy has done to one note. */
typedef struct {
    char text[16];
    double time, duration;
    bool resolved, deleted, changed;
} change;

typedef struct {
    char id[64];
    size_t replies, strokes;
    change by[COPIES];
} expectation;

static expectation expected[MOST];
static size_t expected_count;
static unsigned seed, serial;
static uint64_t generator;
static wh_reason reason;

static size_t pick(size_t count)
{
    return (size_t)(wh_random(&generator) * (double)count);
}

static void open_book(wh_notebook *book, const char *kind, int number)
{
    char name[64];
    snprintf(name, sizeof name, "%u-%s-%d", seed, kind, number);
    assert_true(wh_notebook_open(book, scratch_path(name), &reason));
}

static void save(wh_notebook *book, wh_note *note)
{
    if (!wh_notebook_save(book, note, &reason))
        fail_msg("%s", reason.text);
}

/* Returns how many notes it changed. */
static size_t import(wh_notebook *into, const wh_notebook *from)
{
    wh_import_report report = {0};
    if (!wh_import_notes(into, from->folder.chars, &report, &reason) ||
        !wh_notebook_read(into, &reason))
        fail_msg("%s", reason.text);
    wh_buffer_free(&report.warnings);
    return report.added + report.changed + report.deleted;
}

static void add_note(wh_notebook *book)
{
    wh_note note = {.time = 1, .fps = 24};
    wh_note_begin(&note, "maker");
    wh_note_set(&note.text, "first");
    expected[expected_count] = (expectation){0};
    memcpy(expected[expected_count++].id, note.id, sizeof note.id);
    save(book, wh_notebook_add(book, &note));
}

static void reply(wh_notebook *book, wh_note *note, const char *text)
{
    wh_buffer wav = {0};
    wh_samples sound = {.rate = 8000, .channels = 1, .frames = 1};
    sound.samples.items = &(int16_t){(int16_t)serial};
    sound.samples.count = 1;
    wh_wav_encode(&sound, &wav);
    assert_true(wh_note_add_reply(note, "replier", text,
                                  wh_notebook_attach(book, note->id, wh_buffer_slice(&wav))));
    wh_buffer_free(&wav);
}

static void edit(wh_notebook *book, int copy)
{
    expectation *one = &expected[pick(expected_count)];
    change *own = &one->by[copy];
    wh_note *note = wh_notebook_find(book, one->id), removed;
    size_t kind = pick(8);
    char text[sizeof own->text];
    snprintf(text, sizeof text, "<%u>", ++serial);
    if (!note || kind == 0) {
        add_note(book);
        return;
    }
    if (kind == 1) {
        assert_true(wh_notebook_delete(book, note, &removed, &reason));
        wh_note_free(&removed);
        own->deleted = true;
        return;
    }
    if (kind == 2)
        wh_note_set(&note->text, memcpy(own->text, text, sizeof text));
    else if (kind == 3)
        note->time = own->time = 1 + serial;
    else if (kind == 4)
        note->duration = own->duration = serial;
    else if (kind == 5)
        note->resolved = own->resolved = true;
    else if (kind == 6)
        assert_true(wh_note_add_stroke(note, 0xFF0000, 0.01, (double[]){serial, 0.1}, 1));
    else
        reply(book, note, text);
    one->strokes += kind == 6;
    one->replies += kind == 7;
    own->changed |= kind != 5;
    save(book, note);
}

/* A deletion holds unless a copy that kept the note did something that no deleter had seen. */
static bool must_be_gone(const expectation *one)
{
    bool deleted = false, deleted_resolved = false, kept_resolved = false, kept_changed = false;
    for (const change *own = one->by; own < one->by + COPIES; own++) {
        deleted |= own->deleted;
        deleted_resolved |= own->deleted && own->resolved;
        kept_resolved |= !own->deleted && own->resolved;
        kept_changed |= !own->deleted && own->changed;
    }
    return deleted && !kept_changed && (!kept_resolved || deleted_resolved);
}

static void check_note(const wh_notebook *book, const expectation *one)
{
    const wh_note *note = wh_notebook_find(book, one->id);
    assert_int_equal(note == NULL, must_be_gone(one));
    if (!note)
        return;
    /* The copies were edited one after another, so the last to move it wins. */
    change all = {.time = 1};
    wh_buffer text = {0};
    for (const change *own = one->by; own < one->by + COPIES; own++) {
        if (own->text[0])
            wh_buffer_printf(&text, "%s%s", text.length ? "\n" : "", own->text);
        all.time = own->time ? own->time : all.time;
        all.duration = own->duration ? own->duration : all.duration;
        all.resolved |= own->resolved;
    }
    assert_string_equal(note->text.chars, text.length ? text.chars : "first");
    assert_true(note->time == all.time && note->duration == all.duration);
    assert_int_equal(note->resolved, all.resolved);
    assert_int_equal(json_array_size(note->drawing), one->strokes);
    assert_int_equal(json_array_size(note->replies), one->replies);
    for (size_t i = 0; i < one->replies; i++)
        assert_true(wh_notebook_file(book, wh_note_reply(note, i).voice, &text, &reason));
    wh_buffer_free(&text);
}

static void assert_same_notes(const wh_notebook *one, const wh_notebook *other)
{
    assert_int_equal(one->notes.count, other->notes.count);
    for (size_t i = 0; i < one->notes.count; i++)
        assert_true(json_equal(one->notes.items[i]->stored, other->notes.items[i]->stored));
}

static void merge_in_every_order(wh_notebook copies[COPIES])
{
    static const int orders[][COPIES] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    wh_notebook merged[WH_COUNT(orders)];
    for (size_t order = 0; order < WH_COUNT(orders); order++) {
        open_book(&merged[order], "merged", (int)order);
        for (int i = 0; i < COPIES; i++)
            import(&merged[order], &copies[orders[order][i]]);
        for (size_t i = 0; i < expected_count; i++)
            check_note(&merged[order], &expected[i]);
        assert_same_notes(&merged[order], &merged[0]);
        assert_int_equal(import(&merged[order], &copies[orders[order][0]]), 0);
    }
    /* Handed round, they end alike too. */
    for (int i = 0; i < 2 * COPIES - 1; i++)
        import(&copies[(i + 1) % COPIES], &copies[i % COPIES]);
    for (int i = 0; i < COPIES; i++)
        assert_same_notes(&copies[i], &merged[0]);
    for (size_t order = 0; order < WH_COUNT(orders); order++)
        wh_notebook_close(&merged[order]);
}

TEST(no_edit_is_lost_in_any_order)
{
    size_t gone = 0, revived = 0;
    for (seed = 1; seed <= SEEDS; seed++) {
        wh_notebook copies[COPIES];
        generator = seed;
        expected_count = 0;
        for (int i = 0; i < COPIES; i++)
            open_book(&copies[i], "copy", i);
        while (expected_count < SHARED_NOTES)
            add_note(&copies[0]);
        for (int i = 1; i < COPIES; i++)
            import(&copies[i], &copies[0]);
        for (int i = 0; i < COPIES * EDITS; i++)
            edit(&copies[i / EDITS], i / EDITS);
        merge_in_every_order(copies);
        for (const expectation *one = expected; one < expected + expected_count; one++) {
            gone += must_be_gone(one);
            revived += !must_be_gone(one) &&
                       (one->by[0].deleted || one->by[1].deleted || one->by[2].deleted);
        }
        for (int i = 0; i < COPIES; i++)
            wh_notebook_close(&copies[i]);
    }
    assert_true(gone > 0 && revived > 0);
}

TEST(a_note_that_was_brought_back_outlasts_a_copy_of_its_deletion)
{
    wh_notebook mine, theirs;
    wh_note removed;
    expected_count = 0;
    open_book(&mine, "undo", 0);
    open_book(&theirs, "undo", 1);
    add_note(&mine);
    for (int turn = 0; turn < 2; turn++) {
        assert_true(wh_notebook_delete(&mine, mine.notes.items[0], &removed, &reason));
        import(&theirs, &mine);
        assert_int_equal(theirs.notes.count, 0);
        save(&mine, wh_notebook_add(&mine, &removed));
        assert_int_equal(import(&mine, &theirs), 0);
        import(&theirs, &mine);
        assert_int_equal(mine.notes.count + theirs.notes.count, 2);
    }
    wh_notebook_close(&mine);
    wh_notebook_close(&theirs);
}

/* It would come to light in a later merge, and have a sound copy refused. */
TEST(a_wrong_value_cannot_hide_behind_a_later_one)
{
    static const char *const hidden[] = {
        "{\"time\": 2}",   "{\"time\": -1}",        "{\"fps\": null}", "{\"duration\": \"long\"}",
        "{\"camera\": 1}", "{\"voice\": \"../x\"}", "{\"text\": 5}"};
    for (size_t i = 0; i < WH_COUNT(hidden); i++) {
        json_t *note = json_pack("{si si si si ss ss}", "version", 1, "time", 1, "fps", 24,
                                 "duration", 1, "voice", "a.wav", "text", "sound");
        json_t *other = json_deep_copy(note);
        assert_int_equal(json_object_update_new(other, json_loads(hidden[i], 0, NULL)), 0);
        assert_true(wh_edits_record(other, 1) && wh_edits_record(note, 2) &&
                    wh_edits_merge(note, other));
        assert_int_equal(wh_note_check(note, &reason), i == 0);
        assert_true(i == 0 || strstr(reason.text, "\"edits\""));
        json_decref(note);
        json_decref(other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_edit_is_lost_in_any_order),
        cmocka_unit_test(a_note_that_was_brought_back_outlasts_a_copy_of_its_deletion),
        cmocka_unit_test(a_wrong_value_cannot_hide_behind_a_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
