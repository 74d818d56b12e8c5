/* Parts, notes, sensors and figures with the real commands, through a relay with loss and delay. */
#include <stdlib.h>

#include "api/internal.h"
#include "platform/clock.h"
#include "share/figure.h"
#include "share/process.h"
#include "share/relay.h"
#include "share/session.h"
#include "support/support.h"

static process join_through(relay **poor, const char *name, const process *host,
                            const char *scenario)
{
    wh_invitation invitation = invitation_of(host);
    *poor = relay_open(invitation.port, 5, false);
    invitation.port = relay_port(*poor);
    return join(name, invitation, NULL, scenario);
}

/* 116 pixels are 2 m at the solid's face. */
TEST(a_bare_solid_is_moved_turned_seen_late_and_put_back)
{
    const char *world = scratch_file(
        "parts.wrl",
        "#VRML V2.0 utf8\nViewpoint {} DEF Lid Shape { geometry Box { size 2 1 0.01 } }\n"
        "DEF Pin Transform { translation 3 0 0 children Shape { geometry Box { size 1 1 0.01 } } "
        "}");
    process host =
        start("Host", NULL, world,
              "move-parts slide\npointer 494 240\npress\nstep\npin mine\nawait-chat tried\n"
              "pointer 494 124\nstep\nrelease\nawait-chat \"Guest: moved\"\nawait-part Lid 0 2 0 "
              "within 0.01\n"
              "say seen\nawait-chat \"Visitor: late\"\nawait-part Pin 3 0 0\nunpin 2\n"
              "expect Pin.translation 3 0 0\nexpect-count Pin.translation 0\nawait-people 1\n");
    relay *poor;
    process guest = join_through(
        &poor, "Guest", &host,
        "move-parts slide\npointer 494 240\npress\nstep\nrelease\nunpin 1\nsay tried\n"
        "await-part Pin 3 2 0 within 0.01\npointer 320 240\npin hers\npin gone\nunpin 3\n"
        "drag 320 124 0.3\nmove-parts turn\ndrag 330 124 0.1\nsay moved\n"
        "await-chat \"removed note 2\"\nawait-part Lid 0 0 0\n");
    await_output(&host, "Host: seen");
    process visitor =
        join("Visitor", invitation_of(&host), NULL,
             "await-part Lid 0 2 0 within 0.01\nawait-part Pin 3 2 0 within 0.01\npointer Pin\n"
             "put-back part\nawait-part Pin 3 0 0\nawait-part Lid 0 2 0 within 0.01\nwait 1\n"
             "put-back all\nawait-part Lid 0 0 0\nsay late\nawait-chat late\n");
    finish(&visitor, 0);
    finish(&guest, 0);
    finish(&host, 0);
    await_output(&guest, "Not moved: Host is holding that part");
    await_output(&guest, "only its author and the host can remove a note");
    await_output(&host, "Guest removed note 3");
    assert_int_equal(count_output(&visitor, "gone"), 0);
    relay_close(poor);
}

TEST(a_door_opens_for_a_joiner_and_shuts_when_it_has_left)
{
    relay *poor;
    process host = start("Host", NULL, source_path("tests/share/cases/auto-door.wrl"),
                         "await Door.translation 2 0 0\nawait Door.translation 0 0 0\n");
    process guest =
        join_through(&poor, "Guest", &host, "camera 0 0 2\nawait Door.translation 2 0 0\n");
    finish(&guest, 0);
    finish(&host, 0);
    relay_close(poor);
}

TEST(a_joiners_keys_reach_a_script_and_come_up_when_it_has_left)
{
    const char *world = scratch_file(
        "keys.x3dv", "#X3D V3.3 utf8\nPROFILE Full DEF Keys KeySensor {} DEF Log Anchor {}\n"
                     "DEF S Script { inputOnly SFString key outputOnly SFString log\n"
                     "url \"javascript: function key(k) { log += k; }\" }\n"
                     "ROUTE Keys.keyPress TO S.key ROUTE S.log TO Log.description");
    relay *poor;
    process host = start("Host", NULL, world, "await Keys.keyRelease \"!\"\n");
    process guest = join_through(&poor, "Guest", &host,
                                 "type hello\nkey-down !\nawait Log.description \"hello!\"\n");
    finish(&guest, 0);
    finish(&host, 0);
    relay_close(poor);
}

static void keep_notice(void *notices, const char *text)
{
    wh_buffer_printf(notices, "%s\n", text);
}

static void run_frame(wh_session *session, double deadline)
{
    assert_true(wh_wall_seconds() < deadline);
    wh_session_listen(session, wh_wall_seconds() + 0.02);
    assert_int_equal(wh_session_step(session, wh_wall_seconds()), WHIRL_OK);
}

static bool shows_figure(const wh_session *session, const wh_camera *camera, wh_figure *figure)
{
    const wh_person *host = &wh_session_participants(session)->people[WH_THE_HOST];
    return host->placed && wh_figure_of(host, camera, figure);
}

/* No scenario can see these, so the joiner is this program. */
TEST(a_joiner_sees_a_figure_its_own_hover_text_and_who_holds_a_slider)
{
    const char *path = scratch_file(
        "hall.wrl",
        "#VRML V2.0 utf8\nViewpoint {} NavigationInfo { type \"WALK\" avatarSize [ .3 3 .5 ] }\n"
        "Group { children [ PlaneSensor {} DEF Knob Shape { geometry Box {} } ] }\n"
        "Transform { translation 3 0 0 children [ DEF Touch TouchSensor {} Shape { geometry Box {} "
        "} ] }\n"
        "DEF S Script { eventIn SFBool over field SFInt32 n 0 url \"javascript: function over(v) "
        "{\n"
        "if (v) Browser.setDescription('hover ' + ++n); }\" } ROUTE Touch.isOver TO S.over");
    whirl_world *world = whirl_world_create(NULL);
    assert_int_equal(whirl_world_load(world, path), WHIRL_OK);
    process host = start(
        "Host", NULL, path,
        "await-people 2\ncamera 0 0 6\nstep\npointer 600 240\nstep 2\npointer Knob\npress\nstep\n"
        "say holding\nawait-people 1\n");
    wh_buffer notices = {0};
    wh_session_settings settings = {.invitation = invitation_of(&host),
                                    .options = {"Guest", -1, 0},
                                    .notice = keep_notice,
                                    .user = &notices};
    relay *poor = relay_open(settings.invitation.port, 5, false);
    settings.invitation.port = relay_port(poor);
    wh_session *guest = wh_session_open(world, &settings, wh_wall_seconds(), &(wh_reason){""});
    assert_non_null(guest);
    double deadline = wh_wall_seconds() + 90;
    wh_figure figure;
    while (!shows_figure(guest, wh_world_camera(world->core), &figure) ||
           fabs(figure.parts[WH_HEAD].origin.z - 6) > 0.01 || figure.hand.z > 5 ||
           !wh_conversation_holds(wh_session_conversation(guest), "holding"))
        run_frame(guest, deadline);
    assert_near(figure.parts[WH_HEAD].origin.y - figure.parts[WH_LEFT_FOOT].origin.y, 3, 0.1);
    assert_string_equal(wh_world_description(world->core), "");

    whirl_world_pointer(world, 320, 240);
    whirl_world_button(world, true);
    while (!strstr(wh_buffer_text(&notices), "Not moved: Host is holding that\n"))
        run_frame(guest, deadline);
    whirl_world_button(world, false);
    run_frame(guest, deadline);
    whirl_world_pointer(world, 510, 240);
    while (!*wh_world_description(world->core))
        run_frame(guest, deadline);
    assert_string_equal(wh_world_description(world->core), "hover 2");
    wh_session_close(guest);
    finish(&host, 0);
    whirl_world_destroy(world);
    wh_buffer_free(&notices);
    relay_close(poor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_solid_is_moved_turned_seen_late_and_put_back),
        cmocka_unit_test(a_door_opens_for_a_joiner_and_shuts_when_it_has_left),
        cmocka_unit_test(a_joiners_keys_reach_a_script_and_come_up_when_it_has_left),
        cmocka_unit_test(a_joiner_sees_a_figure_its_own_hover_text_and_who_holds_a_slider),
    };
    if (!wh_crypto_init(&(wh_reason){""}) ||
        setenv("XDG_CACHE_HOME", scratch_path("cache"), 1) != 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
