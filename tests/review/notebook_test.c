/* notebook_test.c - no note is lost: to another reviewer, a full disk, or another version. */
/* link: -Wl,--wrap=malloc -Wl,--wrap=calloc -Wl,--wrap=realloc */
#include "review/notes/notebook.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/output.h"
#include "support/failing_allocator.h"
#include "support/support.h"

static wh_notebook mine, theirs;
static wh_reason reason;

static int finish(void **state)
{
    (void)state;
    wh_notebook_close(&mine);
    wh_notebook_close(&theirs);
    return 0;
}

static void open_book(wh_notebook *book, const char *file)
{
    wh_notebook_close(book);
    assert_true(wh_notebook_open(book, scratch_path(file), &reason));
}

static wh_note *add(wh_notebook *book, const char *text, double time)
{
    wh_note note = {.time = time, .fps = 24};
    wh_note_begin(&note, "someone");
    wh_note_set(&note.text, text);
    return wh_notebook_add(book, &note);
}

static void save(wh_notebook *book, wh_note *note)
{
    if (!wh_notebook_save(book, note, &reason))
        fail_msg("%s", reason.text);
}

static const char *text_at(const wh_notebook *book, size_t index)
{
    assert_true(index < book->notes.count);
    return wh_buffer_text(&book->notes.items[index]->text);
}

static void assert_file_has(const char *name, const char *part)
{
    wh_buffer content = {0};
    assert_true(wh_read_file(scratch_path(name), &content, &reason));
    assert_contains(wh_buffer_text(&content), part);
    wh_buffer_free(&content);
}

TEST(a_note_comes_back_whole)
{
    open_book(&mine, "whole");
    wh_note *note = add(&mine, "caf\xE9 <b>\n", 1.5);
    note->has_point = note->has_camera = note->resolved = true;
    note->point = (wh_vec3){0.1, 2, -3};
    note->camera = (wh_camera){.position = {1, 2, 3},
                               .orientation = {0, 1, 0, 0},
                               .field_of_view = 0.5,
                               .orthographic = true,
                               .window = {-1, -2, 1, 2}};
    wh_note_set(&note->node, "l_ankle");
    wh_buffer_add_text(&note->new_voice, "sound");
    save(&mine, note);

    open_book(&theirs, "whole");
    assert_string_equal(text_at(&theirs, 0), "café <b>\n");
    const wh_note *read = theirs.notes.items[0];
    assert_int_equal(wh_note_frame(read), 36);
    assert_true(read->resolved && read->point.x == 0.1 && read->camera.orientation.y == 1);
    assert_true(read->camera.orthographic && read->camera.window[1] == -2);
    assert_string_equal(read->node.chars, "l_ankle");
    assert_string_equal(read->author.chars, "someone");
    wh_buffer wav = {0};
    assert_true(wh_notebook_voice(&theirs, read, &wav, &reason));
    assert_string_equal(wav.chars, "sound");
    wh_buffer_free(&wav);
}

TEST(two_reviewers_changes_to_one_note_are_merged)
{
    open_book(&mine, "both");
    wh_note *my_note = add(&mine, "first", 2);
    save(&mine, my_note);
    open_book(&theirs, "both");
    wh_note *their_note = theirs.notes.items[0];
    save(&theirs, add(&theirs, "earlier", 1));
    their_note->resolved = true;
    wh_note_set(&their_note->text, "their words");
    save(&theirs, their_note);

    my_note->time = 3;
    wh_note_set(&my_note->text, "my words");
    save(&mine, my_note);
    open_book(&theirs, "both");
    assert_string_equal(text_at(&theirs, 0), "earlier");
    assert_string_equal(text_at(&theirs, 1), "their words\nmy words");
    assert_true(theirs.notes.items[1]->resolved && theirs.notes.items[1]->time == 3);
}

TEST(a_deleted_note_goes_for_all_and_can_be_brought_back)
{
    wh_note removed = {0};
    open_book(&mine, "gone");
    save(&mine, add(&mine, "remark", 1));
    open_book(&theirs, "gone");
    assert_true(wh_notebook_delete(&mine, mine.notes.items[0], &removed, &reason));
    assert_true(wh_notebook_read(&theirs, &reason));
    assert_int_equal(mine.notes.count + theirs.notes.count, 0);
    save(&mine, wh_notebook_add(&mine, &removed));
    assert_true(wh_notebook_read(&theirs, &reason));
    assert_string_equal(text_at(&theirs, 0), "remark");
}

TEST(a_full_disk_keeps_the_old_file_and_the_new_words)
{
    open_book(&mine, "full");
    wh_note *note = add(&mine, "old", 1);
    save(&mine, note);
    wh_note_set(&note->text, "new");
    wh_buffer_printf(&note->new_voice, "%300s", "sound");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    bool saved = wh_notebook_save(&mine, note, &reason);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(reason.text, "cannot write");
    open_book(&theirs, "full");
    assert_string_equal(text_at(&theirs, 0), "old");

    assert_true(wh_notebook_read(&mine, &reason));
    assert_true(note->unsaved);
    assert_true(wh_notebook_save_all(&mine, &reason));
    open_book(&theirs, "full");
    assert_string_equal(text_at(&theirs, 0), "new");
    assert_true(theirs.notes.items[0]->voice.length > 0);
}

TEST(a_lack_of_memory_spoils_no_note)
{
    open_book(&mine, "memory");
    wh_note *note = add(&mine, "words", 1);
    save(&mine, note);
    for (long failing = 0; failing < 20; failing++) {
        note->resolved ^= true;
        bool resolved = note->resolved;
        until_failure = failing;
        wh_notebook_save(&mine, note, &reason);
        until_failure = -1;
        assert_true(wh_notebook_save_all(&mine, &reason));
        open_book(&theirs, "memory");
        assert_string_equal(text_at(&theirs, 0), "words");
        assert_int_equal(theirs.notes.items[0]->resolved, resolved);
    }
}

#define NOTE(members) "{\"version\": 1, \"time\": 1, \"fps\": 24" members "}"

TEST(members_of_a_later_release_are_kept)
{
    scratch_file(
        "later.notes/a.json",
        NOTE(", \"colour\": \"teal\", \"camera\": {\"lens\": \"wide\", \"position\": [0, 0, 1],"
             "\"quaternion\": [0, 0, 0, 1], \"field_of_view\": 1}"));
    open_book(&mine, "later");
    assert_int_equal(mine.notes.count, 1);
    mine.notes.items[0]->camera.position.x = 77;
    save(&mine, mine.notes.items[0]);
    assert_file_has("later.notes/a.json", "teal");
    assert_file_has("later.notes/a.json", "wide");
    assert_file_has("later.notes/a.json", "77");
}

TEST(a_file_that_cannot_be_read_is_named_and_left_alone)
{
    static const char *const cases[][2] = {
        {"{\"version\": 2}", "a.json: this note cannot be read: it has format version 2"},
        {"{\n\"version\": 1, \"ti", "a.json:2: this note is damaged"},
        {"[]", "\"version\""},
        {"{\"version\": 1, \"time\": -1}", "\"time\""},
        {NOTE(", \"text\": 5"), "\"text\""},
        {NOTE(", \"point\": [1, 2]"), "\"point\""},
        {NOTE(", \"camera\": {}"), "\"camera\""},
        {NOTE(", \"voice\": \"../other.wav\""), "\"voice\""},
    };
    scratch_file("bad.notes/b.json.123-0.part", "what a crash leaves");
    for (size_t i = 0; i < WH_COUNT(cases); i++) {
        scratch_file("bad.notes/a.json", NOTE(""));
        open_book(&mine, "bad");
        assert_int_equal(mine.problems.length, 0);
        scratch_file("bad.notes/a.json", cases[i][0]);
        assert_false(wh_notebook_save(&mine, mine.notes.items[0], &reason));
        assert_file_has("bad.notes/a.json", cases[i][0]);
        open_book(&theirs, "bad");
        assert_int_equal(theirs.notes.count, 0);
        assert_contains(wh_buffer_text(&theirs.problems), cases[i][1]);
    }
}

TEST(a_recording_that_is_a_link_is_not_followed)
{
    wh_buffer wav = {0};
    scratch_file("link.notes/a.json", NOTE(", \"voice\": \"a.wav\""));
    assert_int_equal(symlink(scratch_file("other", "private"), scratch_path("link.notes/a.wav")),
                     0);
    open_book(&mine, "link");
    assert_false(wh_notebook_voice(&mine, mine.notes.items[0], &wav, &reason));
    assert_contains(reason.text, "not a plain file");
}

#define CASE(name) cmocka_unit_test_teardown(name, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_note_comes_back_whole),
        CASE(two_reviewers_changes_to_one_note_are_merged),
        CASE(a_deleted_note_goes_for_all_and_can_be_brought_back),
        CASE(a_full_disk_keeps_the_old_file_and_the_new_words),
        CASE(a_lack_of_memory_spoils_no_note),
        CASE(members_of_a_later_release_are_kept),
        CASE(a_file_that_cannot_be_read_is_named_and_left_alone),
        CASE(a_recording_that_is_a_link_is_not_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
