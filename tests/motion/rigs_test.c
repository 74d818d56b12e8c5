/* rigs_test.c - the woman's motions on rigs that only VRM's table explains, on feet that hang from
 * the root, and on wide hips over short legs. */
#include <stdio.h>

#include "measure.h"
#include "support/support.h"

#define assert_same_place(a, b, tolerance) assert_near(wh_length(wh_sub(a, b)), 0, tolerance)

typedef struct {
    int vrm;            /* the version of its table */
    double facing;      /* along Z: 1 or -1 */
    double hip, thigh;  /* half the width of the hips; the length of a thigh, and of a shin */
    bool detached_feet; /* they hang from the root */
} rig;

static const rig USUAL = {1, 1, 0.1, 0.42, false};
static performance before, after;

static int end_both(void **state)
{
    (void)state;
    end_performance(&before);
    end_performance(&after);
    before = after = (performance){0};
    return 0;
}

/* Its limbs are straight, it has no toes or thumbs, and its nodes are called n0, n1 and so on. */
static void write_rig(rig own)
{
    double x = own.facing, leg = 2 * own.thigh;
    bool apart = own.detached_feet;
    const struct {
        const char *bone;
        int parent;
        double x, y;
    } nodes[] = {
        {NULL, -1, 0, 0},
        {"hips", 0, 0, leg + 0.08},
        {"spine", 1, 0, 0.15},
        {"chest", 2, 0, 0.25},
        {"head", 3, 0, 0.25},
        {"leftUpperLeg", 1, x * own.hip, 0},
        {"leftLowerLeg", 5, 0, -own.thigh},
        {"leftFoot", apart ? 0 : 6, apart * x * own.hip, apart ? 0.08 : -own.thigh},
        {"rightUpperLeg", 1, -x * own.hip, 0},
        {"rightLowerLeg", 8, 0, -own.thigh},
        {"rightFoot", apart ? 0 : 9, apart * -x * own.hip, apart ? 0.08 : -own.thigh},
        {"leftUpperArm", 3, x * 0.18, 0.1},
        {"leftLowerArm", 11, x * 0.29, 0},
        {"leftHand", 12, x * 0.26, 0},
        {"rightUpperArm", 3, -x * 0.18, 0.1},
        {"rightLowerArm", 14, -x * 0.29, 0},
        {"rightHand", 15, -x * 0.26, 0},
    };
    wh_buffer text = {0};
    wh_buffer_add_text(&text, "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[");
    for (int i = 0; i < (int)WH_COUNT(nodes); i++) {
        wh_buffer_printf(&text, "%s{'name':'n%d','translation':[%g,%g,0],'children':[",
                         i ? "," : "", i, nodes[i].x, nodes[i].y);
        for (int j = 0, count = 0; j < (int)WH_COUNT(nodes); j++)
            if (nodes[j].parent == i)
                wh_buffer_printf(&text, "%s%d", count++ ? "," : "", j);
        wh_buffer_add_text(&text, "]}");
    }
    wh_buffer_printf(&text, "],'extensions':{'%s':{'humanoid':{'humanBones':%c",
                     own.vrm ? "VRMC_vrm" : "VRM", own.vrm ? '{' : '[');
    for (int i = 1; i < (int)WH_COUNT(nodes); i++)
        wh_buffer_printf(&text, own.vrm ? "%s'%s':{'node':%d}" : "%s{'bone':'%s','node':%d}",
                         i > 1 ? "," : "", nodes[i].bone, i);
    wh_buffer_printf(&text, "%c}}}}", own.vrm ? '}' : ']');
    for (size_t i = 0; i < text.length; i++)
        text.chars[i] = text.chars[i] == '\'' ? '"' : text.chars[i];
    scratch_file("rig.gltf", wh_buffer_text(&text));
    wh_buffer_free(&text);
}

/* Plays a motion, which becomes `m`, on the rig, and then runs the statements. */
static void on_rig(performance *out, rig own, const char *motion, const char *statements)
{
    char script[1024];
    write_rig(own);
    snprintf(script, sizeof script, "INSERT hero FROM \"rig.gltf\"; GET %s AS m; USE m TO hero; %s",
             motion, statements);
    end_performance(out);
    perform(out, scratch_file("test.motion", ""), script, "hero", "m");
}

static const char *womans(const char *motion)
{
    static char text[512];
    snprintf(text, sizeof text, "%s FROM \"%s\"", motion, source_path("worlds/motion/kitchen.wrl"));
    return text;
}

TEST(vrms_table_tells_left_from_right)
{
    for (int version = 0; version < 2; version++) {
        rig own = USUAL;
        own.vrm = version;
        own.facing = version ? 1 : -1; /* as each version prescribes */
        on_rig(&after, own, womans("waving"), "");
        assert_true(position_of(&after, "n16", 1.1).y > position_of(&after, "n13", 1.1).y + 0.3);
        on_rig(&after, own, womans("walking"), "");
        assert_true(own.facing * position_of(&after, "n1", after.motion->duration).z > 0.5);
    }
}

TEST(feet_that_hang_from_the_root_move_as_those_on_a_leg)
{
    static const char *const edits[] = {"", "MIRROR m;", "DUPLICATE m 2;", "IN PLACE m;",
                                        "RETARGET m l_ankle BY (0, 0.1, 0);"};
    rig detached = USUAL;
    detached.detached_feet = true;
    for (size_t i = 0; i < WH_COUNT(edits); i++) {
        on_rig(&before, USUAL, womans("walking"), edits[i]);
        on_rig(&after, detached, womans("walking"), edits[i]);
        assert_near(path_error(&before, &after, "n7", (wh_vec3){0}), 0, 0.004);
        assert_near(path_error(&before, &after, "n9", (wh_vec3){0}), 0, 0.004);
    }
}

static const rig SQUAT = {1, 1, 0.17, 0.18, false};

TEST(very_wide_hips_stay_still_while_a_hand_reaches)
{
    on_rig(&before, SQUAT, womans("wiping"), "");
    on_rig(&after, SQUAT, womans("wiping"), "RETARGET m r_wrist BY (0, -0.15, 0.05);");
    assert_near(path_error(&before, &after, "n16", (wh_vec3){0, -0.15, 0.05}), 0, 0.002);
    assert_near(path_error(&before, &after, "n5", (wh_vec3){0}), 0, 1e-4);
    assert_near(path_error(&before, &after, "n7", (wh_vec3){0}), 0, 1e-4);
}

/* The body turns on its right foot while the left leg rises to the level of the hips. */
static void write_kick(void)
{
    wh_buffer text = {0};
    wh_buffer_add_text(&text, "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 5 Xposition Yposition "
                              "Zposition Yrotation Zrotation\n");
    for (int i = 0; i < 4; i++) {
        static const char *const names[][3] = {{"UpLeg", "Leg", "Foot"},
                                               {"Arm", "ForeArm", "Hand"}};
        const char *side = i % 2 ? "Right" : "Left";
        bool arm = i >= 2;
        if (i == 2)
            wh_buffer_add_text(&text, "JOINT Spine { OFFSET 0 0.4 0 CHANNELS 0\n");
        wh_buffer_printf(&text, "JOINT %s%s { OFFSET %g %g 0 CHANNELS 1 Zrotation\n", side,
                         names[arm][0], (i % 2 ? -1 : 1) * (arm ? 0.18 : 0.1), arm * 0.1);
        for (int j = 1; j < 3; j++)
            wh_buffer_printf(&text, "JOINT %s%s { OFFSET 0 %g 0 CHANNELS 0\n", side, names[arm][j],
                             arm ? -0.28 : -0.42);
        wh_buffer_add_text(&text, "End Site { OFFSET 0 0 0.1 } } } }\n");
    }
    wh_buffer_add_text(&text, "JOINT Head { OFFSET 0 0.25 0 CHANNELS 0 End Site { OFFSET 0 0.2 0 } "
                              "} } }\nMOTION\nFrames: 31\nFrame Time: 0.05\n");
    for (int i = 0; i <= 30; i++) {
        double share = pow(sin(WH_PI * i / 30), 2), tilt = 0.7 * share, yaw = 1.5 * share;
        wh_buffer_printf(&text, "%f %f %f %f %f %f %f 0 0\n", 0.1 * (cos(tilt) * cos(yaw) - 1),
                         0.84 + 0.1 * sin(tilt), -0.1 * cos(tilt) * sin(yaw), yaw * 180 / WH_PI,
                         tilt * 180 / WH_PI, 50 * share, -tilt * 180 / WH_PI);
    }
    scratch_file("kick.bvh", wh_buffer_text(&text));
    wh_buffer_free(&text);
}

TEST(a_high_kick_on_wide_hips_points_as_the_sources)
{
    write_kick();
    on_rig(&after, SQUAT, "\"kick.bvh\"", "");
    wh_vec3 standing = wh_sub(position_of(&after, "n8", 0.75), position_of(&after, "n10", 0.75));
    wh_vec3 kicking = wh_sub(position_of(&after, "n7", 0.75), position_of(&after, "n5", 0.75));
    assert_true(wh_normalize(standing).y > cos(WH_PI / 36));
    assert_true(wh_dot(wh_normalize(kicking), (wh_vec3){cos(1.5), 0, -sin(1.5)}) > cos(WH_PI / 36));
    assert_same_place(position_of(&after, "n10", 0.75), position_of(&after, "n10", 0), 0.004);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(vrms_table_tells_left_from_right, end_both),
        cmocka_unit_test_teardown(feet_that_hang_from_the_root_move_as_those_on_a_leg, end_both),
        cmocka_unit_test_teardown(very_wide_hips_stay_still_while_a_hand_reaches, end_both),
        cmocka_unit_test_teardown(a_high_kick_on_wide_hips_points_as_the_sources, end_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
