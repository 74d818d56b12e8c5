/* Fails each allocation of a host, and of a joiner, in turn, during a session that does everything.
 */
/* link: -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc */
#include <sodium.h>

#include "share/recorded_session.h"
#include "support/failing_allocator.h"
#include "support/support.h"

static int failing_side;
static long countdown;
static bool is_counting;

static void count_within(int side, bool begins)
{
    if (side != failing_side || begins == is_counting)
        return;
    is_counting = begins;
    if (!begins)
        countdown = until_failure;
    until_failure = begins ? countdown : -1;
}

static void check_outcome(session_side *sides)
{
    wh_joiner *joiner = sides[JOINER_SIDE].joiner;
    const wh_parts *parts = wh_joiner_parts(joiner);
    assert_int_equal(wh_joiner_state(joiner), WH_SHARING);
    assert_true(wh_download_is_done(&sides[JOINER_SIDE].download));
    assert_int_equal(wh_joiner_conversation(joiner)->notes, 2);
    assert_null(wh_conversation_note(wh_joiner_conversation(joiner), 1));
    assert_int_equal(parts->list.count, 1);
    assert_true(parts->list.items[0].displacement.shift.y < -0.3);
    assert_contains(field_text(sides[JOINER_SIDE].world, "Made.children"), "USE C");
    assert_true(strtod(field_text(sides[HOST_SIDE].world, "Knob.translation"), NULL) > 0.2);
    assert_field(sides[HOST_SIDE].world, "Keys.keyPress", "\"k\"");
}

/* Returns whether that allocation was reached. */
static bool run_failing(int side, long allocation)
{
    session_side sides[2];
    wh_buffer recordings[2] = {0};
    failing_side = side;
    countdown = allocation;
    bool are_open = session_side_open(&sides[0], 0);
    if (session_side_open(&sides[1], 1) && are_open)
        record_session(sides, recordings);
    if (countdown >= 0)
        check_outcome(sides);
    for (int i = 0; i < 2; i++) {
        session_side_close(&sides[i]);
        wh_buffer_free(&recordings[i]);
    }
    return countdown < 0;
}

/* Most of a host's allocations are its Script's. */
static void sweep(int side, long usual_stride)
{
    long stride = getenv("WHIRL_TEST_THOROUGH") ? 1 : usual_stride, allocation = 0;
    around_side = count_within;
    while (run_failing(side, allocation))
        allocation += stride;
    print_message("%ld allocations\n", allocation);
    assert_true(allocation > 100);
}

TEST(a_joiner_outlasts_any_failed_allocation)
{
    sweep(JOINER_SIDE, 1);
}

TEST(a_host_outlasts_any_failed_allocation)
{
    sweep(HOST_SIDE, 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_joiner_outlasts_any_failed_allocation),
                                       cmocka_unit_test(a_host_outlasts_any_failed_allocation)};
    /* With no cache, every run downloads the file. */
    if (setenv("XDG_CACHE_HOME", "/dev/null", 1) != 0 || sodium_init() < 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
