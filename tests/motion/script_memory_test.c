/* script_memory_test.c - each allocation of a script with every statement fails in turn. */
/* link: -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc */
#include "motion/script.h"
#include "support/failing_allocator.h"
#include "support/support.h"

static const char WORLD[] =
    "#VRML V2.0 utf8\n"
    "DEF A Transform { children DEF Hips Transform { children DEF l_hip Transform { children\n"
    "  DEF l_knee Transform { center 0 -1 0 children DEF l_ankle Transform { center 0 -2 0\n"
    "  children Shape { geometry Box { } } } } } } }\n"
    "DEF Kick TimeSensor { cycleInterval 0.2 loop TRUE }\n"
    "DEF I OrientationInterpolator { key [0 1] keyValue [1 0 0 0, 1 0 0 0.1] }\n"
    "ROUTE Kick.fraction_changed TO I.set_fraction ROUTE I.value_changed TO l_hip.rotation\n";

TEST(a_script_fails_cleanly_or_makes_the_same_world)
{
    scratch_file("w.wrl", WORLD);
    const wh_motion_script script = {
        .text = "OPEN w.wrl; INSERT A AS B AT 1 0 0; EDIT B scale(2); CROP Kick 0.9; SMOOTH Kick;"
                "GET Kick FROM A AS Own; DUPLICATE Own 2; JOIN Own WITH Kick AS Two; SPEED Two 2;"
                "USE Two TO B WHEN 1-2 MAP l_hip = l_hip; RETARGET Two l_ankle BY 0 0.1 0;"
                "MIRROR Own; REVERSE Own; LOOP Own; IN PLACE Own;"
                "JOIN Kick WITH Own LAYERED; DISREGARD Kick; DELETE A;",
        .path = scratch_path("s.motion")};
    wh_buffer whole = {0};
    wh_script_error error;
    assert_true(wh_run_motion_script(&script, &whole, &error));
    for (long allocation = 0, left = -1; left < 0; allocation++) {
        wh_buffer text = {0};
        until_failure = allocation;
        bool made = wh_run_motion_script(&script, &text, &error);
        left = until_failure;
        until_failure = -1;
        if (made)
            assert_string_equal(wh_buffer_text(&text), wh_buffer_text(&whole));
        else
            assert_contains(error.cause.text, "memory");
        wh_buffer_free(&text);
    }
    wh_buffer_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_fails_cleanly_or_makes_the_same_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
