/* How Scripts sense everyone, and whom their binds and descriptions reach. */
#include "share/simulated_session.h"
#include "support/support.h"

/* What it hears is added to Log.description. */
#define LISTENER                                                                                  \
    "DEF Log Anchor {} DEF S Script { eventIn SFBool on eventIn SFTime enter eventIn SFTime "     \
    "leave "                                                                                      \
    "eventIn SFVec3f at eventIn SFString down eventIn SFString up eventOut SFString log "         \
    "eventOut SFVec3f where url \"javascript: function on(v) { log += v ? '+' : '-'; } "          \
    "function enter() { log += 'E'; } function leave() { log += 'X'; } function at(p) { where = " \
    "p; } "                                                                                       \
    "function down(k) { log += k; } function up(k) { log += '^' + k; }\" } "                      \
    "DEF Where Transform {} ROUTE S.log TO Log.description ROUTE S.where TO Where.translation "
#define ROOM "Viewpoint { position 0 0 20 } DEF Near ProximitySensor { size 6 6 6 } " LISTENER
#define assert_heard(world, text) assert_field(world, "Log.description", "\"" text "\"")

static void stand(simulated_session *all, whirl_world *world, double x, double z)
{
    whirl_world_set_pose(world, &(whirl_pose){{x, 0, z}, {0, 1, 0, 0}});
    simulated_session_run(all, 1.5);
}

TEST(a_sensor_that_leads_to_a_script_is_active_while_anyone_is_inside)
{
    simulated_session *all = simulated_session_open(
        ROOM "DEF Hud Transform {} ROUTE Near.position_changed TO Hud.translation "
             "ROUTE Near.isActive TO S.on ROUTE Near.enterTime TO S.enter "
             "ROUTE Near.exitTime TO S.leave ROUTE Near.position_changed TO S.at");
    whirl_world *guest = simulated_session_join(all, "Guest", NULL);
    stand(all, guest, 1, 2);
    assert_heard(guest, "+E");
    stand(all, all->world, -1, 2);
    assert_heard(guest, "+E");
    assert_field(all->world, "Where.translation", "1 0 2");
    assert_field(all->world, "Hud.translation", "-1 0 2");
    assert_field(guest, "Hud.translation", "1 0 2");
    stand(all, guest, 0, 20);
    assert_heard(guest, "+E");
    assert_field(guest, "Where.translation", "-1 0 2");
    stand(all, all->world, 0, 20);
    assert_heard(guest, "+E-X");
    stand(all, guest, 0, 0);
    wh_host_lose(all->host, 0, "dropped");
    simulated_session_run(all, 0.1);
    assert_heard(all->world, "+E-X+E-X");
    simulated_session_close(all);
}

TEST(so_is_one_in_a_proto_or_behind_a_timer_or_of_visibility)
{
    static const char *const worlds[] = {
        "PROTO P [ eventOut SFBool in ] { ProximitySensor { size 6 6 6 isActive IS in } } "
        "PROTO Q [ eventIn SFBool on eventOut SFString log ] { Script { eventIn SFBool on IS on "
        "eventOut SFString log IS log url \"javascript: function on(v) { log += '+'; }\" } } "
        "Viewpoint { position 0 0 20 } DEF Log Anchor {} DEF A P {} DEF B Q {} "
        "ROUTE A.in TO B.on ROUTE B.log TO Log.description",
        ROOM "DEF T TimeSensor { cycleInterval 99 } ROUTE Near.enterTime TO T.startTime "
             "ROUTE T.isActive TO S.on",
        "Viewpoint { position 50 0 2 } DEF Seen VisibilitySensor { center 0 0 -5 size 1 1 1 "
        "} " LISTENER "ROUTE Seen.isActive TO S.on",
    };
    for (size_t i = 0; i < WH_COUNT(worlds); i++) {
        simulated_session *all = simulated_session_open(worlds[i]);
        whirl_world *guest = simulated_session_join(all, "Guest", NULL);
        assert_heard(guest, "");
        stand(all, guest, 0, 2);
        assert_heard(guest, "+");
        stand(all, all->world, 0, 2);
        assert_heard(guest, "+");
        simulated_session_close(all);
    }
}

static void count_inputs(simulated_session *all, queued_message *sent)
{
    all->random += sent->to_host && sent->reliable;
}

TEST(keys_go_to_the_host_only_for_a_script_and_come_up_when_their_user_leaves)
{
    simulated_session *all = simulated_session_open(
        "#X3D V3.3 utf8\nPROFILE Full DEF Own KeySensor {} DEF Keys KeySensor { enabled FALSE "
        "} " LISTENER "ROUTE Keys.keyPress TO S.down ROUTE Keys.keyRelease TO S.up");
    whirl_world *guest = simulated_session_join(all, "Guest", NULL);
    all->tamper = count_inputs;
    whirl_world_key(guest, 's', true);
    whirl_world_key(guest, 's', false);
    send_event(all->world, "Keys.enabled", "TRUE");
    simulated_session_run(all, 1);
    assert_int_equal(all->random, 0);
    for (uint32_t key = 'a'; key <= 'c'; key++) {
        whirl_world_key(guest, key, true);
        simulated_session_run(all, 1.0 / 60);
    }
    whirl_world_key(guest, 'b', false);
    simulated_session_run(all, 1.5);
    assert_heard(guest, "abc^b");
    assert_field(all->world, "Own.keyPress", "\"\"");
    wh_host_lose(all->host, 0, "dropped");
    simulated_session_run(all, 0.1);
    assert_heard(all->world, "abc^b^a^c");
    simulated_session_close(all);
}

static double depth_of(whirl_world *world)
{
    return wh_world_camera(world->core)->position.z;
}

TEST(an_opening_bind_is_for_everyone_and_a_later_one_for_whoever_came_near)
{
    simulated_session *all = simulated_session_open(
        "Viewpoint { position 0 0 500 } DEF Entry Viewpoint { position 0 0 20 } "
        "DEF Away Viewpoint { position 0 0 70 } DEF All ProximitySensor { size 9999 9999 9999 } "
        "DEF Pad ProximitySensor { size 6 6 6 } DEF S Script { eventIn SFTime open eventIn SFTime "
        "step "
        "eventOut SFBool entry eventOut SFBool away url \"javascript: function open() { entry = "
        "true; } "
        "function step() { away = true; }\" } ROUTE All.enterTime TO S.open ROUTE Pad.enterTime TO "
        "S.step "
        "ROUTE S.entry TO Entry.set_bind ROUTE S.away TO Away.set_bind");
    whirl_world *guest = simulated_session_join(all, "Guest", NULL);
    simulated_session_run(all, 2);
    assert_near(depth_of(guest), 20, 1e-6);
    stand(all, all->world, 0, 0);
    simulated_session_run(all, 1);
    assert_near(depth_of(all->world), 70, 1e-6);
    assert_near(depth_of(guest), 20, 1e-6);
    stand(all, all->world, 0, 30);
    stand(all, guest, 0, 0);
    simulated_session_run(all, 1);
    assert_near(depth_of(guest), 70, 1e-6);
    assert_near(depth_of(all->world), 30, 1e-6);
    simulated_session_close(all);
}

TEST(a_bind_straight_from_a_sensor_is_ones_own)
{
    simulated_session *all = simulated_session_open(
        ROOM "DEF Away Viewpoint { position 0 0 1 } ROUTE Near.isActive TO Away.set_bind");
    whirl_world *guest = simulated_session_join(all, "Guest", NULL);
    stand(all, all->world, 0, 2);
    simulated_session_run(all, 1);
    assert_near(depth_of(all->world), 1, 1e-6);
    assert_near(depth_of(guest), 20, 1e-6);
    simulated_session_close(all);
}

TEST(a_description_shows_to_the_one_who_hovers)
{
    simulated_session *all = simulated_session_open(
        "Viewpoint {} DEF Touch TouchSensor {} Shape { geometry Box {} } DEF S Script { "
        "eventIn SFBool over url \"javascript: function initialize() { "
        "Browser.setDescription('hello'); } "
        "function over(v) { Browser.setDescription(v ? 'a box' : ''); }\" } ROUTE Touch.isOver TO "
        "S.over");
    whirl_world *guest = simulated_session_join(all, "Guest", NULL);
    whirl_world *visitor = simulated_session_join(all, "Visitor", NULL);
    point_to(all, guest, 320, 240);
    simulated_session_run(all, 1);
    assert_string_equal(wh_world_description(guest->core), "a box");
    assert_string_equal(wh_world_description(all->world->core), "hello");
    point_to(all, guest, 1, 1);
    point_to(all, all->world, 320, 240);
    simulated_session_run(all, 1);
    assert_string_equal(wh_world_description(guest->core), "");
    assert_string_equal(wh_world_description(all->world->core), "a box");
    assert_string_equal(wh_world_description(visitor->core), "hello");
    simulated_session_close(all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sensor_that_leads_to_a_script_is_active_while_anyone_is_inside),
        cmocka_unit_test(so_is_one_in_a_proto_or_behind_a_timer_or_of_visibility),
        cmocka_unit_test(keys_go_to_the_host_only_for_a_script_and_come_up_when_their_user_leaves),
        cmocka_unit_test(an_opening_bind_is_for_everyone_and_a_later_one_for_whoever_came_near),
        cmocka_unit_test(a_bind_straight_from_a_sensor_is_ones_own),
        cmocka_unit_test(a_description_shows_to_the_one_who_hovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
