/* A host and its joiners over a simulated poor network: what is shared, and what is not. */
#include "runtime/private.h"
#include "share/host/private.h"
#include "share/replication/node_encode.h"
#include "share/simulated_session.h"
#include "support/support.h"

/* A box that fills the middle of the view, under a sensor. A metre is about 64 pixels. */
#define BUTTON \
    "Viewpoint {} Group { children [ DEF Touch TouchSensor {} Shape { geometry Box {} } ] } "
#define SLIDER                                                                                     \
    "Viewpoint {} Group { children [ DEF Slide PlaneSensor { minPosition -3 -3 maxPosition 3 3 } " \
    "DEF Knob Transform { children Shape { geometry Box {} } } ] } "                               \
    "ROUTE Slide.translation_changed TO Knob.translation "
#define ON_CLICK(interface, code)                                                             \
    BUTTON                                                                                    \
    "DEF S Script { directOutput TRUE eventIn SFTime go field SFInt32 n 0 " interface " url " \
    "\"java"                                                                                  \
    "script"                                                                                  \
    ": "                                                                                      \
    "functi"                                                                                  \
    "on "                                                                                     \
    "go(t) "                                                                                  \
    "{ "                                                                                      \
    "n++;"                                                                                    \
    " " code " }\" } ROUTE Touch.touchTime TO S.go "
#define MOVER(timer)                                                     \
    "DEF T TimeSensor { " timer " } DEF M Transform {} "                 \
    "DEF P PositionInterpolator { key [0 1] keyValue [0 0 0, 10 0 0] } " \
    "ROUTE T.fraction_changed TO P.set_fraction ROUTE P.value_changed TO M.translation "

static double first_number(whirl_world *world, const char *path)
{
    return strtod(field_text(world, path), NULL);
}

/* So that nothing is downloaded. It must never be offered a local file. */
static whirl_fetch_result refuse_to_fetch(void *user, const char *url, whirl_reply *reply)
{
    (void)user;
    (void)reply;
    assert_contains(url, "http://127.0.0.1/");
    return WHIRL_FETCH_FAILED;
}

TEST(only_the_host_runs_scripts_and_everyone_sees_what_they_change)
{
    simulated_session *all = simulated_session_open(
        ON_CLICK("field SFNode w DEF W WorldInfo {} field SFNode m USE Touch",
                 "print('ran'); m.enabled = n < 2;"));
    whirl_world *first = simulated_session_join(all, "A", NULL),
                *second = simulated_session_join(all, "B", NULL);
    click_pixel(all, first, 320, 240);
    click_pixel(all, second, 320, 240);
    assert_all_agree(all);
    assert_field(all->world, "S.n", "2");
    assert_field(first, "S.n", "0");
    assert_field(first, "Touch.enabled", "FALSE");
    simulated_session_close(all);
}

TEST(a_drag_has_no_lag_for_its_maker_and_is_smooth_for_the_others)
{
    simulated_session *all = simulated_session_open(SLIDER);
    whirl_world *mover = simulated_session_join(all, "A", NULL),
                *watcher = simulated_session_join(all, "B", NULL);
    simulated_session_run(all, 5);
    point_to(all, mover, 320, 240);
    hold_button(all, mover, true);
    double speed = 9 * tan(WH_PI / 8) / 240, before = 0, squares = 0;
    for (int frame = 1; frame <= 180; frame++) {
        point_to(all, mover, 320 + frame, 240);
        assert_near(first_number(mover, "Knob.translation"), frame * speed, 1e-4);
        double now = first_number(watcher, "Knob.translation");
        squares += frame > 80 ? pow((now - before) / speed - 1, 2) : 0;
        before = now;
    }
    assert_true(sqrt(squares / 100) < 0.1);
    hold_button(all, mover, false);
    for (int frame = 0; frame < 90; frame++) {
        simulated_session_run(all, 1.0 / 60);
        assert_near(first_number(mover, "Knob.translation"), 180 * speed, 1e-4);
    }
    assert_all_agree(all);
    assert_near(first_number(watcher, "Slide.offset"), 180 * speed, 1e-4);
    simulated_session_close(all);
}

TEST(of_two_who_grab_at_once_one_holds_and_the_other_is_put_right)
{
    simulated_session *all = simulated_session_open(SLIDER);
    whirl_world *both[] = {simulated_session_join(all, "A", NULL),
                           simulated_session_join(all, "B", NULL)};
    for (int i = 0; i < 2; i++) {
        point_to(all, both[i], 320, 240);
        hold_button(all, both[i], true);
        point_to(all, both[i], 320 + (i ? -10 : 10), 240);
    }
    assert_all_agree(all);
    assert_int_equal((*field_text(both[0], "Slide.isActive") == 'T') +
                         (*field_text(both[1], "Slide.isActive") == 'T'),
                     1);
    double held_at = first_number(all->world, "Knob.translation");
    assert_near(fabs(held_at), 0.155, 0.01);
    point_to(all, all->world, 320, 240);
    hold_button(all, all->world, true);
    point_to(all, all->world, 400, 240);
    assert_near(first_number(all->world, "Knob.translation"), held_at, 0);
    simulated_session_close(all);
}

static bool has_cartoon_effects(whirl_world *world)
{
    const wh_node_ids *node_ids =
        (const wh_node_ids *)((const char *)world->core->cascade.interceptor -
                              offsetof(wh_node_ids, interceptor));
    return wh_node_ids_find_record(node_ids, wh_api_node(world, whirl_world_find(world, "Knob")))
        ->has_cartoon;
}

TEST(only_what_someone_else_moves_gets_the_cartoon_effects)
{
    simulated_session *all = simulated_session_open(SLIDER);
    whirl_world *worlds[] = {all->world, simulated_session_join(all, "A", NULL),
                             simulated_session_join(all, "B", NULL)};
    for (int mover = 0; mover < 3; mover++) {
        point_to(all, worlds[mover], 320, 240);
        hold_button(all, worlds[mover], true);
        point_to(all, worlds[mover], 330, 240);
        hold_button(all, worlds[mover], false);
        assert_all_agree(all);
        for (int i = 0; i < 3; i++)
            assert_int_equal(has_cartoon_effects(worlds[i]), i != mover);
    }
    simulated_session_close(all);
}

TEST(a_host_cannot_make_a_remote_world_read_local_files)
{
    const char *picture = scratch_file("private.png", "not for the host");
    char text[1024];
    snprintf(text, sizeof text,
             "Shape { appearance Appearance { texture ImageTexture { url \"file://%s\" } } }",
             picture);
    simulated_session *all = simulated_session_open("");
    whirl_world *joiner = simulated_session_join(all, "A", NULL);
    joiner->core->origin.url = "http://127.0.0.1/test.wrl";
    joiner->core->rules.host = refuse_to_fetch;
    assert_int_equal(whirl_world_add(all->world, 0, text, NULL), WHIRL_OK);
    assert_all_agree(all);
    assert_contains(whirl_world_file(all->world, 1), "private.png");
    assert_contains(whirl_world_missing(joiner, 0), "private.png");
    assert_null(whirl_world_file(joiner, 1));
    simulated_session_close(all);
}

TEST(someone_who_leaves_lets_go)
{
    simulated_session *all = simulated_session_open(SLIDER);
    whirl_world *leaver = simulated_session_join(all, "A", NULL);
    point_to(all, leaver, 320, 240);
    hold_button(all, leaver, true);
    simulated_session_run(all, 1);
    assert_field(all->world, "Slide.isActive", "TRUE");
    all->joiners[0].hung_up = true;
    wh_host_lose(all->host, 0, NULL);
    simulated_session_run(all, 0.1);
    assert_field(all->world, "Slide.isActive", "FALSE");
    assert_contains(all->notices.chars, "A has left");
    simulated_session_close(all);
}

TEST(timers_run_in_phase_and_what_they_drive_is_not_sent)
{
    simulated_session *all = simulated_session_open(MOVER("cycleInterval 100 loop TRUE"));
    send_event(all->world, "T.stopTime", "1000000000");
    simulated_session_run(all, 1);
    send_event(all->world, "T.startTime", "1000000000.5");
    simulated_session_run(all, 2);
    whirl_world *late = simulated_session_join(all, "A", NULL);
    size_t before = all->bytes_from_host;
    simulated_session_run(all, 5);
    double delay = wh_joiner_delay(all->joiners[0].joiner);
    double behind =
        (first_number(all->world, "M.translation") - first_number(late, "M.translation")) * 10;
    assert_near(behind, 0.15, 0.04);
    assert_near(delay, behind, 0.04);
    assert_true(all->bytes_from_host - before < (size_t)5 * 600);
    simulated_session_close(all);
}

TEST(an_animation_ends_where_the_hosts_did_however_it_is_stopped)
{
    static const char *const stops[][2] = {{"T.enabled", "FALSE"},
                                           {"T.stopTime", "1000000001"},
                                           {"T.loop", "FALSE"},
                                           {"T.pauseTime", "5"}};
    for (size_t i = 0; i < WH_COUNT(stops); i++) {
        simulated_session *all = simulated_session_open(MOVER("cycleInterval 1.7 loop TRUE"));
        simulated_session_join(all, "A", NULL);
        send_event(all->world, stops[i][0], stops[i][1]);
        assert_all_agree(all);
        simulated_session_join(all, "Late", NULL);
        assert_all_agree(all);
        assert_true(first_number(all->world, "M.translation") > 0);
        simulated_session_close(all);
    }
}

TEST(new_nodes_arrive_with_their_protos_and_routes_and_go_again)
{
    simulated_session *all = simulated_session_open(
        "PROTO Old [ exposedField SFNode x Box {} ] { Shape { geometry IS x } } DEF G Group "
        "{} " ON_CLICK(
            "field SFNode g USE G field MFNode kept []",
            "if (n == 1) g.children = kept = Browser.createVrmlFromString('PROTO New [ eventOut "
            "SFVec3f at ] { Group {} DEF T TimeSensor { cycleInterval 9 loop TRUE } DEF P "
            "PositionInterpolator { key [0 1] keyValue [1 0 0, 2 0 0] value_changed IS at } ROUTE "
            "T.fraction_changed TO P.set_fraction Script { field SFInt32 k 3 } } DEF N New {} "
            "DEF M Transform { children Old {} } ROUTE N.at TO M.translation');"
            "if (n == 2) g.children = new MFNode();"
            "if (n == 3) g.children = new MFNode(kept[1]);"
            "if (n == 4) kept = new MFNode();"));
    whirl_world *early = simulated_session_join(all, "A", NULL);
    for (int click = 1; click <= 3; click++) {
        click_pixel(all, all->world, 320, 240);
        simulated_session_run(all, 1);
    }
    whirl_world *worlds[] = {early, simulated_session_join(all, "Late", NULL)};
    for (int i = 0; i < 2; i++) {
        whirl_value children, at;
        assert_int_equal(
            whirl_node_get(worlds[i], whirl_world_find(worlds[i], "G"), "children", &children),
            WHIRL_OK);
        assert_int_equal(children.count, 1);
        assert_int_equal(
            whirl_node_get(worlds[i], *(const whirl_node *)children.items, "translation", &at),
            WHIRL_OK);
        assert_near(*(const float *)at.items, 1 + fmod(worlds[i]->core->now, 9) / 9, 1e-4);
    }
    size_t nodes = early->core->scene->node_count;
    click_pixel(all, all->world, 320, 240);
    assert_all_agree(all);
    assert_true(early->core->scene->node_count < nodes);
    simulated_session_close(all);
}

TEST(inlines_routes_and_whole_worlds_that_scripts_change_are_followed)
{
    scratch_file("parts/a.wrl", "#VRML V2.0 utf8\nDEF A Transform { translation 0 9 0 }");
    scratch_file("parts/b.wrl",
                 "#VRML V2.0 utf8\nDEF B Group { children Inline { url \"a.wrl\" } }");
    simulated_session *all = simulated_session_open("DEF I Inline { url \"parts/a.wrl\" } " MOVER(
        "cycleInterval 5 "
        "loop TRUE") ON_CLICK("field SFNode i USE I field SFNode p USE P field SFNode m USE M",
                              "if (n == 1) { i.url = new MFString('parts/b.wrl'); "
                              "Browser.deleteRoute(p, 'value_changed', m, 'translation'); } "
                              "else Browser.replaceWorld(Browser.createVrmlFromString('DEF Z Fog { "
                              "color 1 0 0 }'));"));
    whirl_world *early = simulated_session_join(all, "A", NULL);
    click_pixel(all, early, 320, 240);
    assert_all_agree(all);
    assert_contains(whirl_world_file(all->world, 2), "b.wrl");
    assert_null(whirl_world_file(early, 2));
    simulated_session_join(all, "B", NULL);
    assert_all_agree(all);
    click_pixel(all, early, 320, 240);
    assert_all_agree(all);
    assert_field(simulated_session_join(all, "C", NULL), "Z.color", "1 0 0");
    assert_all_agree(all);
    simulated_session_close(all);
}

TEST(a_click_binds_a_viewpoint_only_for_the_one_who_clicked)
{
    simulated_session *all = simulated_session_open(
        ON_CLICK("eventOut SFBool on",
                 "on = true;") "DEF V Viewpoint { position 0 0 30 } ROUTE S.on TO V.set_bind");
    whirl_world *clicker = simulated_session_join(all, "A", NULL),
                *other = simulated_session_join(all, "B", NULL);
    click_pixel(all, clicker, 320, 240);
    simulated_session_run(all, 5);
    assert_field(clicker, "V.isBound", "TRUE");
    assert_field(other, "V.isBound", "FALSE");
    assert_field(all->world, "V.isBound", "FALSE");
    const wh_person *seen =
        &wh_joiner_participants(all->joiners[1].joiner)->people[WH_FIRST_JOINER];
    assert_string_equal(seen->name, "A");
    assert_near(seen->presence.pose.position[2], 30, 1e-6);
    assert_true(seen->presence.points);
    assert_near(seen->presence.pointer.z, 1, 1e-4);
    simulated_session_close(all);
}

TEST(what_the_view_sets_off_stays_each_persons_own)
{
    simulated_session *all =
        simulated_session_open("Viewpoint {} DEF Near ProximitySensor { size 2 2 2 } " MOVER(
            "") "ROUTE Near.enterTime TO T.startTime");
    whirl_world *walker = simulated_session_join(all, "A", NULL),
                *other = simulated_session_join(all, "B", NULL);
    whirl_pose inside = {.orientation = {0, 0, 1, 0}};
    whirl_world_set_pose(walker, &inside);
    whirl_world_set_pose(all->world, &inside);
    simulated_session_run(all, 4);
    assert_field(walker, "M.translation", "10 0 0");
    assert_field(all->world, "M.translation", "10 0 0");
    assert_field(other, "M.translation", "0 0 0");
    simulated_session_close(all);
}

TEST(a_world_that_differs_in_any_file_is_refused)
{
    scratch_file("part.wrl", "#VRML V2.0 utf8\nTransform { scale 1 1 1 }");
    simulated_session *all = simulated_session_open("Inline { url \"part.wrl\" }");
    scratch_file("part.wrl", "#VRML V2.0 utf8\nTransform { scale 1 1 2 }");
    simulated_session_join(all, "A", NULL);
    assert_int_equal(wh_joiner_state(all->joiners[0].joiner), WH_JOIN_REFUSED);
    assert_contains(wh_joiner_failure(all->joiners[0].joiner), "the world is different");
    assert_int_equal(wh_host_participants(all->host)->count, 1);
    simulated_session_close(all);
}

TEST(a_name_is_one_short_line_of_text)
{
    simulated_session *all = simulated_session_open("");
    simulated_session_join(all, "a\033[2J\nb\xFF%s 0123456789012345678901234567890123456789", NULL);
    assert_string_equal(wh_host_participants(all->host)->people[WH_FIRST_JOINER].name,
                        "a\uFFFD[2J\uFFFDb\uFFFD%s 012345678901234567890");
    simulated_session_close(all);
}

static void send_actions(simulated_session *all, const char *actions, size_t size)
{
    wh_buffer message = {0};
    wh_put_byte(&message, WH_INPUT);
    wh_put_double(&message, 0);
    wh_buffer_add(&message, actions, size);
    wh_host_receive(all->host, 0, true, wh_buffer_slice(&message), all->wall);
    wh_buffer_free(&message);
    simulated_session_run(all, 0.05);
}

TEST(a_joiner_can_move_only_a_sensor_that_it_holds_and_only_within_its_limits)
{
    enum { SLIDE = 3, KNOB = 4, OFFSET = 7, OUTPUT = 8 };
    static const char grab[] = {WH_OVER, SLIDE, 1, WH_GRAB, SLIDE};
    char move[17] = {WH_MOVE, SLIDE, OUTPUT, 0, 3, [8] = 0x42, [16] = 0x42}; /* 32 0 32 */
    simulated_session *all = simulated_session_open(SLIDER);
    simulated_session_join(all, "A", NULL);
    send_actions(all, move, sizeof move);
    assert_field(all->world, "Knob.translation", "0 0 0");
    send_actions(all, grab, sizeof grab);
    send_actions(all, move, sizeof move);
    assert_field(all->world, "Knob.translation", "3 0 0");
    move[2] = OFFSET;
    send_actions(all, move, sizeof move);
    assert_field(all->world, "Slide.offset", "0 0 0");
    move[1] = KNOB;
    move[2] = OUTPUT;
    send_actions(all, move, sizeof move);
    assert_field(all->world, "Knob.translation", "3 0 0");
    simulated_session_close(all);
}

/* It spares the kind of a message, and the time of most. */
static void damage(simulated_session *all, queued_message *sent)
{
    bool is_aimed_at = sent->peer == 0 && sent->to_host == (all->count == 2);
    if (is_aimed_at && sent->bytes.length > 10)
        sent->bytes.chars[9 + next_random(&all->random) % (sent->bytes.length - 9)] ^=
            (char)(1 << next_random(&all->random) % 8);
}

TEST(a_joiner_that_sends_nonsense_hurts_no_one_else)
{
    simulated_session *all = simulated_session_open(SLIDER);
    whirl_world *faulty = simulated_session_join(all, "A", NULL);
    simulated_session_join(all, "B", NULL);
    all->tamper = damage;
    for (int i = 0; i < 300; i++)
        click_pixel(all, faulty, 200 + next_random(&all->random) % 240, 240);
    for (int i = 0; i < 2000 && !all->joiners[0].hung_up; i++)
        wh_host_receive(all->host, 0, true, (wh_slice){"\1", 1}, all->wall);
    assert_contains(all->notices.chars, "A has left: too much input");
    simulated_session_run(all, 6);
    point_to(all, all->world, 320, 240);
    send_event(all->world, "Knob.scale", "2 2 2");
    simulated_session_run(all, 1);
    assert_field(all->joiners[1].world, "Knob.scale", "2 2 2");
    assert_field(all->world, "Slide.isActive", "FALSE");
    simulated_session_close(all);
}

TEST(a_host_that_sends_nonsense_cannot_crash_a_joiner)
{
    int refused = 0;
    for (int round = 0; round < 150; round++) {
        simulated_session *all = simulated_session_open(
            "PROTO P [ exposedField SFVec3f t 0 0 0 ] { Transform { translation IS t } }");
        simulated_session_join(all, "A", NULL);
        all->random = (uint64_t)round;
        all->tamper = damage;
        assert_int_equal(whirl_world_add(all->world, 0,
                                         "DEF Q P {} " MOVER(
                                             "loop TRUE") "Shape { appearance Appearance { texture "
                                                          "PixelTexture { image 1 1 1 9 } } } "
                                                          "ROUTE M.translation TO Q.t",
                                         NULL),
                         WHIRL_OK);
        simulated_session_run(all, 0.7);
        const char *failure = wh_joiner_failure(all->joiners[0].joiner);
        refused += failure && strstr(failure, "malformed");
        simulated_session_close(all);
    }
    assert_in_range(refused, 20, 149);
}

TEST(files_are_named_by_the_way_from_the_world)
{
    static const char *const cases[][3] = {{"/a/b/w.wrl", "/a/b/parts/x.wrl", "parts/x.wrl"},
                                           {"/a/b/w.wrl", "/a/lib/x.wrl", "../lib/x.wrl"},
                                           {"w.wrl", "../x.wrl", "../x.wrl"},
                                           {"a/w.wrl", "http://h/x.wrl", "http://h/x.wrl"}};
    for (size_t i = 0; i < WH_COUNT(cases); i++) {
        wh_buffer way = {0};
        wh_url_from_world(&way, cases[i][0], cases[i][1]);
        assert_string_equal(way.chars, cases[i][2]);
        wh_buffer_free(&way);
    }
}

static void count_samples(simulated_session *all, queued_message *sent)
{
    /* A sample ends with its value, here 7 7 7. */
    static const float value[] = {7, 7, 7};
    if (!sent->to_host && memmem(sent->bytes.chars, sent->bytes.length, value, sizeof value))
        all->random |= 1U << sent->peer;
}

static bool withholds_secret(void *user, const wh_node *node)
{
    (void)user;
    return strcmp(wh_chars(node->name), "Secret") == 0;
}

TEST(samples_of_a_withheld_node_go_only_to_those_with_a_copy)
{
    simulated_session *all = simulated_session_open("DEF Secret Transform {}");
    wh_node_ids *node_ids = &all->host->node_ids;
    simulated_session_join(all, "A", NULL);
    simulated_session_join(all, "B", NULL);
    node_ids->withholds = withholds_secret;
    wh_node_ids_record(node_ids, wh_world_scope(node_ids->world)->roots.nodes[0])->withheld = true;
    all->host->by_peer[0]->has_copy = false;
    all->tamper = count_samples;
    send_event(all->world, "Secret.translation", "7 7 7");
    simulated_session_run(all, 1);
    assert_int_equal(all->random, 1U << 1);
    simulated_session_close(all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_host_runs_scripts_and_everyone_sees_what_they_change),
        cmocka_unit_test(a_drag_has_no_lag_for_its_maker_and_is_smooth_for_the_others),
        cmocka_unit_test(of_two_who_grab_at_once_one_holds_and_the_other_is_put_right),
        cmocka_unit_test(only_what_someone_else_moves_gets_the_cartoon_effects),
        cmocka_unit_test(a_host_cannot_make_a_remote_world_read_local_files),
        cmocka_unit_test(someone_who_leaves_lets_go),
        cmocka_unit_test(timers_run_in_phase_and_what_they_drive_is_not_sent),
        cmocka_unit_test(an_animation_ends_where_the_hosts_did_however_it_is_stopped),
        cmocka_unit_test(new_nodes_arrive_with_their_protos_and_routes_and_go_again),
        cmocka_unit_test(inlines_routes_and_whole_worlds_that_scripts_change_are_followed),
        cmocka_unit_test(a_click_binds_a_viewpoint_only_for_the_one_who_clicked),
        cmocka_unit_test(what_the_view_sets_off_stays_each_persons_own),
        cmocka_unit_test(a_world_that_differs_in_any_file_is_refused),
        cmocka_unit_test(a_name_is_one_short_line_of_text),
        cmocka_unit_test(a_joiner_can_move_only_a_sensor_that_it_holds_and_only_within_its_limits),
        cmocka_unit_test(a_joiner_that_sends_nonsense_hurts_no_one_else),
        cmocka_unit_test(a_host_that_sends_nonsense_cannot_crash_a_joiner),
        cmocka_unit_test(samples_of_a_withheld_node_go_only_to_those_with_a_copy),
        cmocka_unit_test(files_are_named_by_the_way_from_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
