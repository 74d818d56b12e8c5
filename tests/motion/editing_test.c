/* editing_test.c - MIRROR, REVERSE, LOOP, IN PLACE, and bodies that JOIN and DUPLICATE carry on. */
#include <stdio.h>

#include "measure.h"
#include "support/support.h"

#define KITCHEN "OPEN \"kitchen.wrl\";"
#define assert_same_place(a, b, tolerance) assert_near(wh_length(wh_sub(a, b)), 0, tolerance)

static const double RADIUS = 2, TURN_A_SECOND = 0.6, SWAY = 0.03;
static performance before, after;

static int end_both(void **state)
{
    (void)state;
    end_performance(&before);
    end_performance(&after);
    before = after = (performance){0};
    return 0;
}

static void in_kitchen(performance *out, const char *script, const char *motion)
{
    perform(out, source_path("worlds/motion/test.motion"), script, "woman", motion);
}

static void open_joint(wh_buffer *text, const char *name, int side, double x, double y)
{
    wh_buffer_printf(text, "JOINT %s%d { OFFSET %g %g 0 CHANNELS 1 Xrotation\n", name, side, x, y);
}

/* A walk to the left round a circle, a stride a second, on joints whose names tell nothing. */
static void write_curve(const char *name, double seconds, double size, double floor)
{
    wh_buffer text = {0};
    wh_buffer_add_text(&text, "HIERARCHY\nROOT a { OFFSET 0 0 0\n"
                              "CHANNELS 4 Xposition Yposition Zposition Yrotation\n");
    for (int side = 0; side < 2; side++) {
        open_joint(&text, "b", side, (side ? -0.1 : 0.1) * size, 0);
        open_joint(&text, "c", side, 0, -0.42 * size);
        open_joint(&text, "d", side, 0, -0.42 * size);
        wh_buffer_printf(&text, "End Site { OFFSET 0 0 %g } } } }\n", 0.15 * size);
    }
    open_joint(&text, "e", 0, 0, 0.4 * size);
    for (int side = 0; side < 2; side++) {
        open_joint(&text, "f", side, (side ? -0.18 : 0.18) * size, 0.1 * size);
        open_joint(&text, "g", side, 0, -0.29 * size);
        open_joint(&text, "h", side, 0, -0.26 * size);
        wh_buffer_printf(&text, "End Site { OFFSET 0 %g 0 } } } }\n", -0.1 * size);
    }
    open_joint(&text, "i", 0, 0, 0.2 * size);
    int frames = (int)lround(seconds * 30) + 1;
    wh_buffer_printf(&text,
                     "End Site { OFFSET 0 %g 0 } } } }\nMOTION\nFrames: %d\nFrame Time: %.9f\n",
                     0.2 * size, frames, 1 / 30.0);
    for (int i = 0; i < frames; i++) {
        double angle = TURN_A_SECOND * i / 30, swing = sin(2 * WH_PI * i / 30);
        double radius = (RADIUS + SWAY * swing) * size;
        wh_buffer_printf(&text, "%f %f %f %f %f %f 0 %f %f 0 0 %f -20 0 %f -20 0 0\n",
                         RADIUS * size - radius * cos(angle), floor + 0.9 * size,
                         radius * sin(angle), angle * 180 / WH_PI, 25 * swing, 10 + 10 * swing,
                         -25 * swing, 10 - 10 * swing, -20 * swing, 20 * swing);
    }
    scratch_file(name, wh_buffer_text(&text));
    wh_buffer_free(&text);
}

static void on_curve(performance *out, double seconds, const char *statements)
{
    char script[256];
    write_curve("curve.bvh", seconds, 1, 0);
    snprintf(script, sizeof script, "GET \"curve.bvh\" AS m; %s", statements);
    perform(out, scratch_file("test.motion", ""), script, "Humanoid", "m");
}

static void assert_walks_the_circle(const performance *of, double tolerance)
{
    for (int i = 0; i < of->motion->duration * 20; i++) {
        wh_vec3 root = position_of(of, "a", i / 20.0);
        wh_vec3 inward = wh_sub((wh_vec3){RADIUS, 0.9, 0}, root);
        assert_near(wh_length(inward), RADIUS, SWAY + tolerance);
        assert_near(root.y, 0.9, tolerance);
        assert_same_place(wh_normalize(wh_sub(position_of(of, "b0", i / 20.0), root)),
                          wh_normalize(inward), tolerance);
    }
}

TEST(duplicate_goes_on_round_the_curve)
{
    on_curve(&before, 4, "");
    on_curve(&after, 1, "DUPLICATE m 4;");
    assert_near(path_error(&before, &after, "d0", (wh_vec3){0}), 0, 1e-4);
}

TEST(a_join_keeps_the_heading_and_floor_of_the_first)
{
    write_curve("raised.bvh", 1, 1, 0.5);
    on_curve(&before, 2, "");
    on_curve(&after, 1, "GET \"raised.bvh\" AS n; JOIN m WITH n;");
    assert_near(path_error(&before, &after, "h1", (wh_vec3){0}), 0, 0.005);
}

TEST(a_join_takes_another_skeleton_in_other_units)
{
    write_curve("large.bvh", 2, 100, -30);
    on_curve(&after, 1, "GET \"large.bvh\" AS n; JOIN m WITH n;");
    assert_near(after.motion->duration, 3, 1e-6);
    for (int i = 0; i < 60; i++) {
        wh_vec3 root = position_of(&after, "a", i / 20.0);
        assert_near(root.y, 0.9, 0.02);
        assert_near(hypot(root.x - RADIUS, root.z), RADIUS, SWAY + 0.03);
    }
}

/* The second begins half a stride out of step, and so half a second must go. */
TEST(a_join_that_may_trim_goes_on_in_step)
{
    on_curve(&before, 4, "");
    on_curve(&after, 2, "GET \"curve.bvh\" AS n WHEN 0.5; JOIN m WITH n TRIM 0.4;");
    assert_near(after.motion->duration, 3, 0.02);
    assert_near(path_error(&after, &before, "d0", (wh_vec3){0}), 0, 0.02);
}

/* The left foot is down from 0 to 0.55 s, and the cut takes 0.1 s out of that. */
TEST(a_foot_that_is_planted_stays_through_the_seam)
{
    in_kitchen(
        &after,
        KITCHEN "GET walking AS a WHEN 0-0.2; GET walking AS b WHEN 0.3; JOIN a WITH b AS c;", "c");
    for (int i = 1; i < 20; i++)
        assert_same_place(position_of(&after, "l_ankle", i / 50.0),
                          position_of(&after, "l_ankle", 0), 0.004);
}

TEST(loop_finds_one_stride_of_a_turning_walk)
{
    on_curve(&after, 3.4, "LOOP m WHEN 0.2-3; DUPLICATE m 5;");
    assert_near(after.motion->duration, 5, 0.01);
    assert_true(after.motion->loop);
    assert_walks_the_circle(&after, 0.005);
}

TEST(loop_closes_what_does_not_repeat)
{
    in_kitchen(&after, KITCHEN "LOOP waving WHEN 0.1-0.7;", "waving");
    assert_same_place(position_of(&after, "r_wrist", 0),
                      position_of(&after, "r_wrist", after.motion->duration), 1e-3);
}

TEST(in_place_keeps_only_the_sway)
{
    on_curve(&after, 3, "in place m;");
    /* Outside the circle the walk is faster, by which it gains and loses so much. */
    double surge = 2 * SWAY * TURN_A_SECOND / (2 * WH_PI);
    for (int i = 0; i <= 30; i++) {
        wh_vec3 sway = {-SWAY * sin(2 * WH_PI * i / 10), 0.9, 0};
        assert_same_place(position_of(&after, "a", i / 10.0), sway, surge);
        assert_same_place(position_of(&after, "b0", i / 10.0), wh_add(sway, (wh_vec3){0.1, 0, 0}),
                          surge);
    }
}

TEST(mirror_turns_the_other_way_and_reverse_goes_back)
{
    on_curve(&before, 2, "");
    on_curve(&after, 2, "MIRROR m; REVERSE m;");
    for (int i = 0; i <= 20; i++) {
        wh_vec3 wanted = position_of(&before, "d0", i / 10.0);
        wanted.x = -wanted.x;
        assert_same_place(position_of(&after, "d1", 2 - i / 10.0), wanted, 1e-3);
    }
}

TEST(every_model_that_a_motion_moves_is_changed)
{
    perform(&after, source_path("worlds/motion/test.motion"),
            KITCHEN "INSERT man FROM \"man.wrl\"; INSERT man FROM \"man.wrl\" AS other;"
                    "USE waving TO man; USE waving TO other; MIRROR waving;",
            "man", "waving");
    assert_true(position_of(&after, "l_wrist", 1.1).y >
                position_of(&after, "r_wrist", 1.1).y + 0.3);
}

static void on_thing(performance *out, const char *statements, const char *motion)
{
    char script[256];
    scratch_file(
        "thing.wrl",
        "#VRML V2.0 utf8\nDEF in Transform { translation 1 0 0 children Shape { geometry Box {} } "
        "}\n"
        "DEF loop TimeSensor { cycleInterval 4 } DEF P PositionInterpolator {\n"
        "key [0 0.25 0.5 0.75 1] keyValue [1 0 0, 2 1 1, 3 0 2, 4 1 3, 5 0 4] }\n"
        "ROUTE loop.fraction_changed TO P.set_fraction ROUTE P.value_changed TO in.translation\n");
    snprintf(script, sizeof script, "OPEN \"thing.wrl\"; %s", statements);
    end_performance(out);
    perform(out, scratch_file("test.motion", ""), script, "in", motion);
}

TEST(a_plain_thing_takes_the_verbs_and_a_name_may_be_one)
{
    on_thing(&after, "MIRROR loop AS mirror; USE mirror TO in;", "mirror");
    assert_same_place(position_of(&after, "in", 1), ((wh_vec3){0, 1, 1}), 1e-3);
    on_thing(&after, "REVERSE loop;", "loop");
    assert_same_place(position_of(&after, "in", 1), ((wh_vec3){4, 1, 3}), 1e-3);
    on_thing(&after, "IN PLACE loop; LOOP loop WHEN 0-3.5;", "loop");
    assert_near(after.motion->duration, 2, 0.02);
    assert_near(position_of(&after, "in", 1).x, 1, 1e-3);
    assert_same_place(position_of(&after, "in", 0), position_of(&after, "in", 2), 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(duplicate_goes_on_round_the_curve, end_both),
        cmocka_unit_test_teardown(a_join_keeps_the_heading_and_floor_of_the_first, end_both),
        cmocka_unit_test_teardown(a_join_takes_another_skeleton_in_other_units, end_both),
        cmocka_unit_test_teardown(a_join_that_may_trim_goes_on_in_step, end_both),
        cmocka_unit_test_teardown(a_foot_that_is_planted_stays_through_the_seam, end_both),
        cmocka_unit_test_teardown(loop_finds_one_stride_of_a_turning_walk, end_both),
        cmocka_unit_test_teardown(loop_closes_what_does_not_repeat, end_both),
        cmocka_unit_test_teardown(in_place_keeps_only_the_sway, end_both),
        cmocka_unit_test_teardown(mirror_turns_the_other_way_and_reverse_goes_back, end_both),
        cmocka_unit_test_teardown(every_model_that_a_motion_moves_is_changed, end_both),
        cmocka_unit_test_teardown(a_plain_thing_takes_the_verbs_and_a_name_may_be_one, end_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
