/* store_test.c - the library's file under mishaps, and the rules by which entries are scored. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/output.h"
#include "motion/library/database.h"
#include "motion/library/ingest.h"
#include "motion/library/query.h"
#include "motion/library/upgrade.h"
#include "scenario/paths.h"
#include "support/support.h"

static wh_reason reason;

static const char *slide_file(void)
{
    return scratch_file("slide.wrl",
                        "#VRML V2.0 utf8\n"
                        "DEF Crate Transform { children Shape { geometry Box {} } }\n"
                        "DEF Slide TimeSensor { cycleInterval 4 }\n"
                        "DEF Path PositionInterpolator { key [0 1] keyValue [0 0 0, 6 0 8] }\n"
                        "ROUTE Slide.fraction_changed TO Path.set_fraction\n"
                        "ROUTE Path.value_changed TO Crate.translation\n");
}

static wh_library *open_library(const char *name)
{
    wh_library *library = wh_library_open(scratch_path(name), true, &reason);
    assert_non_null(library);
    return library;
}

static void add_file(wh_library *library, const char *path)
{
    wh_ingest ingest;
    wh_entry_ids ids = {0};
    assert_true(wh_ingest_file(&ingest, path, NULL, false, &reason));
    assert_true(wh_library_add(library, &ingest, &(wh_addition){WH_NO_LABELS, WH_ENTRY_KINDS}, &ids,
                               &reason));
    wh_ingest_free(&ingest);
    WH_LIST_FREE(ids);
}

static int64_t ask(wh_library *library, const char *sql)
{
    int64_t result = -1;
    assert_true(wh_sql_run(wh_sql_start(library, sql, ""), &result, &reason));
    return result;
}

static void assert_refused_untouched(const char *name, const char *message)
{
    wh_buffer before = {0}, after = {0};
    assert_true(wh_read_file(scratch_path(name), &before, &reason));
    assert_null(wh_library_open(scratch_path(name), true, &reason));
    assert_contains(reason.text, message);
    assert_true(wh_read_file(scratch_path(name), &after, &reason));
    assert_int_equal(before.length, after.length);
    assert_memory_equal(before.chars, after.chars, before.length);
    wh_buffer_free(&before);
    wh_buffer_free(&after);
}

TEST(a_newer_library_is_refused)
{
    wh_library *library = open_library("newer.db");
    ask(library, "PRAGMA user_version = 3");
    wh_library_close(library);
    assert_refused_untouched("newer.db", "made by a newer whirl");
}

TEST(other_files_are_refused)
{
    sqlite3 *other;
    assert_int_equal(sqlite3_open(scratch_path("other.db"), &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "CREATE TABLE mail (text)", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(other);
    assert_refused_untouched("other.db", "another program's SQLite file");
    scratch_file("notes.db", "These are notes, and no database at all.");
    assert_refused_untouched("notes.db", "is not a motion library");
}

static int rows_left;

static void die_at_row(void *database, int change, const char *name, const char *table,
                       sqlite3_int64 row)
{
    (void)change, (void)name, (void)table, (void)row;
    if (rows_left-- > 0)
        return;
    sqlite3_db_cacheflush(database); /* so that the half-made change is in the file */
    raise(SIGKILL);
}

/* Returns whether the adding process was killed. */
static bool add_until_row(const char *name, int row)
{
    const char *path = slide_file();
    pid_t child = fork();
    if (child == 0) {
        wh_library *library = open_library(name);
        rows_left = row;
        sqlite3_update_hook(library->database, die_at_row, library->database);
        add_file(library, path);
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

TEST(a_kill_at_any_row_of_an_addition_leaves_the_library_as_it_was)
{
    wh_library *library = open_library("killed.db");
    add_file(library, scratch_file("ball.wrl", "#VRML V2.0 utf8\nShape { geometry Sphere {} }"));
    wh_library_close(library);
    int row = 0;
    for (; add_until_row("killed.db", row); row++) {
        library = open_library("killed.db");
        assert_int_equal(ask(library, "SELECT count(*) FROM entry"), 2);
        assert_int_equal(ask(library, "SELECT count(*) FROM content"), 2);
        assert_int_equal(ask(library, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
                         1);
        wh_library_close(library);
    }
    assert_true(row > 10);
    library = open_library("killed.db");
    assert_int_equal(ask(library, "SELECT count(*) FROM entry"), 5);
    wh_library_close(library);
}

static void copy_released_library(const char *name)
{
    wh_buffer bytes = {0};
    assert_true(
        wh_read_file(source_path("tests/release/1.0.0/library/captures.db"), &bytes, &reason));
    assert_true(wh_save_buffer(scratch_path(name), &bytes, &reason));
    wh_buffer_free(&bytes);
}

static int statements_left;

static int die_at_statement(unsigned event, void *database, void *statement, void *time)
{
    (void)event, (void)statement, (void)time;
    if (statements_left-- == 0) {
        sqlite3_db_cacheflush(database);
        raise(SIGKILL);
    }
    return 0;
}

static int trace_statements(sqlite3 *database, char **error, const void *routines)
{
    (void)error, (void)routines;
    return sqlite3_trace_v2(database, SQLITE_TRACE_PROFILE, die_at_statement, database);
}

/* Returns whether the upgrading process was killed. */
static bool upgrade_until_statement(const char *name, int statement)
{
    pid_t child = fork();
    if (child == 0) {
        statements_left = statement;
        setenv("TMPDIR", scratch_path(""), 1);
        sqlite3_auto_extension((void (*)(void))trace_statements);
        _exit(!wh_library_upgrade_entry(open_library(name), 3, &reason));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

TEST(a_kill_at_any_statement_of_an_upgrade_loses_nothing)
{
    int statement = 0;
    for (bool killed = true; killed; statement++) {
        copy_released_library("old.db");
        killed = upgrade_until_statement("old.db", statement);
        wh_library *library = open_library("old.db");
        assert_true(wh_library_upgrade_entry(library, 3, &reason));
        assert_int_equal(ask(library, "SELECT count(*) FROM entry"), 11);
        assert_int_equal(ask(library, "SELECT count(*) FROM poses"), 1);
        assert_int_equal(ask(library, "SELECT round(100 * speed) FROM entry WHERE id = 3"), 140);
        assert_int_equal(ask(library, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
                         1);
        wh_library_close(library);
    }
    assert_true(statement > 20);
}

TEST(a_program_that_opened_version_1_can_go_on_writing)
{
    sqlite3 *old;
    copy_released_library("busy.db");
    assert_int_equal(sqlite3_open(scratch_path("busy.db"), &old), SQLITE_OK);
    assert_int_equal(sqlite3_exec(old, "SELECT * FROM entry", NULL, NULL, NULL), SQLITE_OK);
    wh_library *library = open_library("busy.db");
    const char *changes =
        "UPDATE entry SET speed = 140.01 WHERE id = 3;"
        "INSERT INTO entry (kind, name, speed, scene) VALUES ('motion', 'late', 7, 1)";
    assert_int_equal(sqlite3_exec(old, changes, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(old);
    /* The late one has no world, so it cannot be measured, and keeps what it had. */
    assert_true(wh_library_upgrade(library, &reason));
    assert_int_equal(ask(library, "SELECT speed = 140.01 AND measured FROM entry WHERE id = 3"), 1);
    assert_int_equal(ask(library, "SELECT speed = 7 AND measured = 0 FROM entry WHERE id = 12"), 1);
    wh_library_close(library);
}

/* A wrist that goes round once a second; the other way round for a `direction` of -1. */
static void encode_circles(wh_pose_sequence *poses, size_t count, double phase, double direction)
{
    static wh_body_frame frames[WH_MOST_POSES];
    for (size_t i = 0; i < count; i++) {
        double angle = phase + direction * 2 * WH_PI * (double)i / WH_POSES_A_SECOND;
        frames[i].places[WH_WRISTS] = (wh_vec3){0.3 * cos(angle), 0.3 * sin(angle), 0};
        frames[i].velocities[WH_WRISTS] =
            wh_scale((wh_vec3){-sin(angle), cos(angle), 0}, 0.6 * WH_PI * direction);
    }
    wh_encode_poses(frames, count, poses);
}

TEST(alignment_ignores_phase_and_cycles_but_tells_what_summaries_cannot)
{
    static wh_pose_sequence once, often, backwards;
    encode_circles(&once, 15, 0, 1);
    encode_circles(&often, 75, 2, 1);
    encode_circles(&backwards, 15, 0, -1);
    double same = NAN, reversed = NAN;
    assert_true(wh_aligned_distance(&once, &often, &same));
    assert_true(wh_aligned_distance(&once, &backwards, &reversed));
    assert_near(wh_summary_distance(&once.summary, &backwards.summary), 0, 0.01);
    assert_near(same, 0, 0.1);
    assert_true(reversed > 1);
}

TEST(removing_a_scene_leaves_nothing_of_it)
{
    wh_library *library = open_library("removed.db");
    add_file(library, slide_file());
    assert_true(wh_library_remove(library, 1, &reason));
    assert_int_equal(ask(library,
                         "SELECT (SELECT count(*) FROM entry) + (SELECT count(*) FROM figure)"
                         " + (SELECT count(*) FROM content) + (SELECT count(*) FROM origin)"),
                     0);
    wh_library_close(library);
}

TEST(a_motion_is_measured_and_outlives_its_model)
{
    wh_library *library = open_library("measured.db");
    add_file(library, slide_file());
    assert_true(wh_library_remove(library, 2, &reason));
    wh_library_item item;
    wh_condition wanted[] = {{"speed", "2.5"}, {"DURATION", "4"}, {"interval", "0-4"}};
    assert_true(wh_library_get(library, WH_ENTRY_MOTION, wanted, WH_COUNT(wanted), &item, &reason));
    assert_near(item.score, 1, 1e-5);
    assert_string_equal(item.node, "Slide");
    whirl_world *world = whirl_world_create(NULL);
    assert_int_equal(whirl_world_load(world, item.path), WHIRL_OK);
    whirl_world_step(world, TEST_START);
    whirl_world_step(world, TEST_START + 2);
    assert_field_near(world, "Crate.translation", "3 0 4", 1e-4);
    whirl_world_destroy(world);
    wh_library_close(library);
}

TEST(a_damaged_library_writes_nothing_outside_its_folder)
{
    static const char *const damage[] = {
        "UPDATE world SET path = 'a/../../../escaped.wrl'", "UPDATE world SET path = 'plain.wrl'",
        "UPDATE content SET gzip = substr(gzip, 1, 30)", "UPDATE content SET gzip = ''"};
    wh_library *library = open_library("damaged.db");
    add_file(library, slide_file());
    for (size_t i = 0; i < WH_COUNT(damage); i++) {
        wh_library_item item;
        ask(library, damage[i]);
        assert_int_equal(wh_library_unpack(library, 3, &item, &reason), i == 1);
        assert_contains(reason.text, "is damaged");
    }
    wh_library_close(library);
}

static double similarity(const char *wanted, const char *found)
{
    wh_phrase a, b;
    wh_phrase_of(wh_slice_of(wanted), &a);
    wh_phrase_of(wh_slice_of(found), &b);
    return wh_phrase_similarity(&a, &b);
}

TEST(forms_of_a_word_are_alike_and_other_words_are_not)
{
    static const char *const alike[][2] = {
        {"running", "Run"},    {"ran", "runs"},       {"waving", "WAVE"},
        {"wiped", "wiping"},   {"happily", "happy"},  {"women", "Woman"},
        {"flying", "flies"},   {"swinging", "swing"}, {"glasses", "glass"},
        {"speeding", "speed"}, {"boxes", "box"},      {"slow walk", "WalkSlowly"},
    };
    static const char *const unlike[][2] = {{"man", "woman"}, {"walk", "wall"}, {"walk", "wave"},
                                            {"red", "ring"},  {"11", "1"},      {"", "a"}};
    for (size_t i = 0; i < WH_COUNT(alike); i++)
        assert_near(similarity(alike[i][0], alike[i][1]), 1, 0);
    for (size_t i = 0; i < WH_COUNT(unlike); i++)
        assert_near(similarity(unlike[i][0], unlike[i][1]), 0, 0);
    assert_near(similarity("table", "kitchen_table"), 0.875, 0);
    assert_near(similarity("kitchen table", "table"), 0.5, 0);
}

TEST(absent_numbers_are_like_nothing)
{
    const double absent[] = {NAN, NAN, NAN}, span[] = {0, 5, 0}, moment[] = {2, 2};
    assert_near(wh_ratio_similarity(0, NAN), 0, 0);
    assert_near(wh_ratio_similarity(0, 0), 1, 0);
    assert_near(wh_span_similarity(span, absent), 0, 0);
    assert_near(wh_span_similarity(moment, moment), 1, 0);
    assert_near(wh_color_similarity(span, absent), 0, 0);
}

static void assert_shares(const char *weights, const double expected[3])
{
    wh_query query;
    double shares[WH_MOST_TERMS];
    wh_query_start(&query, WH_ENTRY_MOTION);
    assert_true(
        wh_query_add_text(&query, NULL, "type = 'tip toe', style=shy AND speed=2", &reason));
    assert_int_equal(query.term_count, 3);
    assert_true(wh_query_weigh(&query, weights, &reason));
    assert_true(wh_query_shares(&query, shares, &reason));
    for (int i = 0; i < 3; i++)
        assert_near(shares[i], expected[i], 1e-12);
}

TEST(weights_always_sum_to_one)
{
    assert_shares("", (double[]){0.5 / 0.85, 0.2 / 0.85, 0.15 / 0.85});
    assert_shares("type=0.3", (double[]){0.3, 0.4, 0.3});
    assert_shares("type=1", (double[]){1, 0, 0});
    assert_shares("type=2,style=1,speed=1", (double[]){0.5, 0.25, 0.25});
}

TEST(bad_queries_are_explained)
{
    static const char *const cases[][2] = {
        {"speed=-1", "a number from 0"}, {"speed=nan", "a number from 0"},
        {"size=1x2", "WxHxD"},           {"color=loud", "a colour is"},
        {"interval=3", "two times"},     {"type=", "needs a value"},
        {"=", "no attribute"},           {"a b c d e f g h i j k l m n o p q", "at most 16"},
    };
    for (size_t i = 0; i < WH_COUNT(cases); i++) {
        wh_query query;
        wh_query_start(&query, WH_ENTRY_MODEL);
        assert_false(wh_query_add_text(&query, NULL, cases[i][0], &reason));
        assert_contains(reason.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newer_library_is_refused),
        cmocka_unit_test(other_files_are_refused),
        cmocka_unit_test(a_kill_at_any_row_of_an_addition_leaves_the_library_as_it_was),
        cmocka_unit_test(a_kill_at_any_statement_of_an_upgrade_loses_nothing),
        cmocka_unit_test(a_program_that_opened_version_1_can_go_on_writing),
        cmocka_unit_test(alignment_ignores_phase_and_cycles_but_tells_what_summaries_cannot),
        cmocka_unit_test(removing_a_scene_leaves_nothing_of_it),
        cmocka_unit_test(a_motion_is_measured_and_outlives_its_model),
        cmocka_unit_test(a_damaged_library_writes_nothing_outside_its_folder),
        cmocka_unit_test(forms_of_a_word_are_alike_and_other_words_are_not),
        cmocka_unit_test(absent_numbers_are_like_nothing),
        cmocka_unit_test(weights_always_sum_to_one),
        cmocka_unit_test(bad_queries_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
