/* Moving parts, notes that follow them, and figures, over a simulated poor network. */
#include "runtime/cartoon/overlay.h"
#include "runtime/pick.h"
#include "runtime/places.h"
#include "runtime/sharing_hooks.h"
#include "share/figure.h"
#include "share/parts/hand.h"
#include "share/simulated_session.h"
#include "support/support.h"

/* Flat squares at z = 0, where 10 m away a metre is so many pixels. */
#define METRE (24 / tan(0.785398 / 2))
#define SQUARE(x)                                                                             \
    "Shape { geometry IndexedFaceSet { coordIndex [ 0 1 2 3 ] coord Coordinate { point [ " #x \
    ".1 -.4 0, " #x ".9 -.4 0, " #x ".9 .4 0, " #x ".1 .4 0 ] } solid FALSE } } "
#define TWO "Viewpoint {} DEF A " SQUARE(0) "DEF B " SQUARE(2)

static wh_parts *parts_of(simulated_session *all, int who)
{
    return who < 0 ? wh_host_parts(all->host) : wh_joiner_parts(all->joiners[who].joiner);
}

static wh_reason reason;

static bool ask(simulated_session *all, int who, wh_hand *hand)
{
    return hand->holds =
               who < 0 ? wh_host_move_part(all->host, &hand->request, &reason)
                       : wh_joiner_move_part(all->joiners[who].joiner, &hand->request, &reason);
}

static bool reach(simulated_session *all, int who, wh_hand *hand, wh_part_verb verb, double x,
                  double y)
{
    return wh_hand_reach(hand, parts_of(all, who), verb, 320 + x * METRE, 240 - y * METRE,
                         &reason) &&
           ask(all, who, hand);
}

static void carry_to(simulated_session *all, int who, wh_hand *hand, double x, double y)
{
    assert_true(wh_hand_move(hand, parts_of(all, who), 320 + x * METRE, 240 - y * METRE));
    assert_true(ask(all, who, hand));
    simulated_session_run(all, 1.0 / 60);
}

static void put_down(simulated_session *all, int who, wh_hand *hand)
{
    hand->request.verb = WH_PUT_DOWN;
    assert_true(ask(all, who, hand));
    simulated_session_run(all, 1.5);
}

static void lift(simulated_session *all, int who, double x, double metres)
{
    wh_hand hand = {0};
    assert_true(reach(all, who, &hand, WH_PICK_UP, x, 0));
    carry_to(all, who, &hand, x, metres);
    put_down(all, who, &hand);
}

static bool shows(whirl_world *world, double x, double y)
{
    wh_ray ray = {{x, y, 5}, {0, 0, -1}};
    return wh_pick_ray(world->core, wh_world_camera(world->core), &ray, INFINITY, &(wh_pick){0});
}

static wh_box bounds_of(whirl_world *world, const char *name)
{
    uint32_t place = wh_next_named_place(wh_flat_scene_layout(world->core), 0, 0, name);
    return wh_place_bounds(world->core, wh_world_camera(world->core), place);
}

static simulated_session *open_movable(const char *text)
{
    simulated_session *all = simulated_session_open(text);
    wh_host_allow_moving(all->host, true);
    simulated_session_join(all, "Guest", NULL);
    return all;
}

/* In each world the part is at x = 0.5, and another thing at x = 2.5 must stay. */
TEST(any_kind_of_part_moves_alone_and_no_field_changes)
{
    scratch_file("part.wrl", "#VRML V2.0 utf8\n" SQUARE(0));
    static const char *const worlds[] = {
        TWO,
        "Viewpoint {} DEF U " SQUARE(0) "Transform { translation 2 0 0 children USE U }",
        "Viewpoint {} DEF U Inline { url \"part.wrl\" } Transform { translation 2 0 0 children USE "
        "U }",
        "PROTO P [] { Group { children " SQUARE(0) "} } Viewpoint {} P {} "
                                                   "Transform { translation 2 0 0 children P {} }",
        "Viewpoint {} Transform { children [ " SQUARE(0) SQUARE(2) "] }",
        "Viewpoint {} Transform { rotation 0 0 1 3.14159265 scale 1 3 1 children DEF G Group { "
        "children [ " SQUARE(-0) "] } } " SQUARE(2),
    };
    for (size_t i = 0; i < WH_COUNT(worlds); i++) {
        simulated_session *all = open_movable(worlds[i]);
        uint64_t writes = wh_world_scene(all->world->core)->clock;
        lift(all, 0, 0.5, 3);
        whirl_world *seen[] = {all->world, all->joiners[0].world,
                               simulated_session_join(all, "Late", NULL)};
        for (size_t j = 0; j < WH_COUNT(seen); j++)
            assert_true(shows(seen[j], 0.5, 3) && !shows(seen[j], 0.5, 0) &&
                        shows(seen[j], 2.5, 0));
        assert_int_equal(wh_world_scene(all->world->core)->clock, writes);
        assert_true(reach(all, 1, &(wh_hand){0}, WH_PUT_BACK, 0.5, 3));
        assert_all_agree(all);
        for (size_t j = 0; j < WH_COUNT(seen); j++)
            assert_true(!shows(seen[j], 0.5, 3) && shows(seen[j], 0.5, 0));
        simulated_session_close(all);
    }
}

/* A and B are an assembly, with or without a matrix, and C is not in it. */
TEST(an_assembly_moves_as_one_with_its_parts_where_they_were_put)
{
    static const char *const worlds[] = {
        "Viewpoint {} DEF G Group { children [ DEF A Group { children " SQUARE(0) "} DEF B " SQUARE(
            1) "] } " SQUARE(3),
        "Viewpoint {} Transform { children [ DEF A Transform { children " SQUARE(
            0) "} DEF B Group { children " SQUARE(1) "} ] } " SQUARE(3),
    };
    for (size_t i = 0; i < WH_COUNT(worlds); i++) {
        simulated_session *all = open_movable(worlds[i]);
        wh_hand hand = {.level = 5};
        lift(all, -1, 0.5, 1);
        assert_true(reach(all, 0, &hand, WH_PICK_UP, 1.5, 0));
        carry_to(all, 0, &hand, 1.5, -2);
        assert_true(shows(all->joiners[0].world, 0.5, -1) && shows(all->joiners[0].world, 1.5, -2));
        hand.turns = true;
        carry_to(all, 0, &hand, 1.5 + 240 / METRE, -2); /* half a turn about +Y */
        put_down(all, 0, &hand);
        assert_true(shows(all->world, 1.5, -1) && shows(all->world, 0.5, -2));

        /* In the turned assembly, a part still follows the pointer. */
        hand = (wh_hand){0};
        assert_true(reach(all, 0, &hand, WH_PICK_UP, 0.5, -2));
        carry_to(all, 0, &hand, -2.5, -2);
        put_down(all, 0, &hand);
        whirl_world *late = simulated_session_join(all, "Late", NULL);
        assert_true(shows(late, -2.5, -2) && shows(late, 1.5, -1) && shows(late, 3.5, 0));

        /* First the part goes back, and then what it is in. */
        assert_true(reach(all, -1, &hand, WH_PUT_BACK, -2.5, -2));
        simulated_session_run(all, 0.1);
        assert_true(reach(all, -1, &hand, WH_PUT_BACK, 0.5, -2));
        simulated_session_run(all, 1.5);
        assert_true(shows(late, 0.5, 1) && shows(late, 1.5, 0));
        simulated_session_close(all);
    }
}

TEST(a_part_has_no_lag_for_its_mover_and_is_smooth_and_cartooned_for_the_others)
{
    simulated_session *all = open_movable(TWO);
    whirl_world *guest = all->joiners[0].world,
                *visitor = simulated_session_join(all, "Visitor", NULL);
    wh_hand hand = {0};
    double before = 0, worst = 0, stretch = 0;
    simulated_session_run(all, 3);
    assert_true(reach(all, 0, &hand, WH_PICK_UP, 0.5, 0));
    for (int frame = 1; frame <= 180; frame++) {
        carry_to(all, 0, &hand, 0.5, frame / 90.0);
        assert_near(bounds_of(guest, "A").min.y + 0.4, frame / 90.0, 1e-4);
        double now = bounds_of(visitor, "A").min.y;
        if (frame > 90) {
            worst = fmax(worst, fabs((now - before) * 90 - 1));
            stretch =
                wh_strain_apply(&parts_of(all, 1)->list.items[0].cartoon.filter->strain, WH_UP).y;
        }
        before = now;
    }
    assert_true(worst < 0.25);
    /* That is about one size a second. */
    assert_true(stretch > 1.2);
    assert_false(wh_cartoons_are_moving(guest->core));
    put_down(all, 0, &hand);
    assert_near(bounds_of(visitor, "A").min.y, 1.6, 1e-4);
    simulated_session_close(all);
}

TEST(a_part_turns_about_its_middle_and_its_note_follows)
{
    simulated_session *all = open_movable(TWO);
    wh_remark note;
    wh_hand hand = {.turns = true};
    assert_true(wh_remark_begin(&note, "edge", &reason));
    assert_true(wh_remark_pin(&note, parts_of(all, -1)->node_ids, 320 + 0.8 * METRE, 240));
    assert_true(wh_host_say(all->host, &note, &reason));
    lift(all, -1, 0.5, 1);
    assert_true(reach(all, 0, &hand, WH_PICK_UP, 0.5, 1));
    carry_to(all, 0, &hand, 0.5 + 120 / METRE, 1); /* a quarter of a turn about +Y */
    put_down(all, 0, &hand);
    simulated_session_join(all, "Late", NULL);
    const wh_remark *seen = wh_conversation_note(wh_joiner_conversation(all->joiners[1].joiner), 1);
    wh_vec3 at = wh_note_position(seen, parts_of(all, 1)->node_ids);
    assert_near(wh_length(wh_sub(at, (wh_vec3){0.5, 1, -0.3})), 0, 1e-4);
    assert_near(bounds_of(all->world, "A").max.z, 0.4, 1e-4);
    simulated_session_close(all);
}

TEST(of_two_who_pick_up_at_once_the_loser_is_told_and_put_right)
{
    simulated_session *all = open_movable(TWO);
    wh_hand own = {0}, anns = {0};
    assert_true(reach(all, -1, &own, WH_PICK_UP, 0.5, 0));
    assert_true(reach(all, 0, &anns, WH_PICK_UP, 0.5, 0));
    carry_to(all, 0, &anns, 0.5, 2);
    simulated_session_run(all, 1.5);
    assert_contains(all->notices.chars, "Not moved: Host is holding that part");
    assert_true(shows(all->joiners[0].world, 0.5, 0) && shows(all->world, 0.5, 0));
    assert_false(wh_hand_move(&anns, parts_of(all, 0), 0, 0));
    assert_false(reach(all, 0, &anns, WH_PICK_UP, 0.5, 0));
    put_down(all, -1, &own);

    assert_true(reach(all, 0, &anns, WH_PICK_UP, 0.5, 0));
    simulated_session_run(all, 1);
    assert_false(reach(all, -1, &own, WH_PICK_UP, 0.5, 0));
    assert_string_equal(reason.text, "Guest is holding that part");
    wh_host_lose(all->host, 0, "dropped");
    assert_true(reach(all, -1, &own, WH_PICK_UP, 0.5, 0));
    simulated_session_close(all);
}

#define SLIDER                                                                       \
    "Viewpoint {} Group { children [ DEF Slide PlaneSensor {} DEF Knob Transform { " \
    "children Shape { geometry Box {} } } ] } DEF B " SQUARE(                        \
        2) "ROUTE Slide.translation_changed TO Knob.translation"

TEST(the_host_checks_its_leave_and_the_part)
{
    simulated_session *all = open_movable(SLIDER);
    wh_hand hand = {0};
    assert_false(reach(all, 0, &hand, WH_PICK_UP, 0, 0));
    assert_string_equal(reason.text, "that part has a sensor");
    const wh_flat_scene *flat = wh_flat_scene_layout(all->joiners[0].world->core);
    assert_true(wh_part_path_of(parts_of(all, 0)->node_ids, wh_next_named_place(flat, 0, 0, "Knob"),
                                &hand.request.path));
    assert_true(ask(all, 0, &hand));
    carry_to(all, 0, &hand, 0, 3);
    simulated_session_run(all, 1.5);
    assert_contains(all->notices.chars, "Not moved: that part cannot be moved");

    assert_true(reach(all, 0, &hand, WH_PICK_UP, 2.5, 0));
    simulated_session_run(all, 1);
    wh_host_allow_moving(all->host, false);
    simulated_session_run(all, 1);
    assert_contains(all->notices.chars, "Not moved: " WH_MOVING_IS_OFF);
    assert_false(reach(all, 0, &hand, WH_PICK_UP, 2.5, 0));
    parts_of(all, 0)->are_movable = true;
    lift(all, 0, 2.5, 3);
    assert_true(shows(all->world, 2.5, 0) && shows(all->joiners[0].world, 2.5, 0));
    simulated_session_close(all);
}

TEST(whoever_fails_to_get_a_drag_sensor_is_told_who_holds_it)
{
    simulated_session *all = open_movable(SLIDER);
    whirl_world *guest = all->joiners[0].world;
    point_to(all, guest, 320, 240);
    point_to(all, all->world, 320, 240);
    whirl_world_button(guest, true);
    hold_button(all, all->world, true);
    simulated_session_run(all, 1);
    assert_contains(all->notices.chars, "Not moved: Host is holding that");
    wh_buffer_clear(&all->notices);
    hold_button(all, guest, false);
    click_pixel(all, guest, 320, 240);
    assert_string_equal(all->notices.chars, "Not moved: Host is holding that\n");
    hold_button(all, all->world, false);
    simulated_session_run(all, 1);
    wh_buffer_clear(&all->notices);
    hold_button(all, guest, true);
    simulated_session_run(all, 1);
    click_pixel(all, all->world, 320, 240);
    assert_string_equal(all->notices.chars, "Not moved: Guest is holding that\n");
    simulated_session_close(all);
}

static wh_vec3 far_end(const wh_figure *figure, wh_body_part part)
{
    return wh_map_point(&figure->parts[part], WH_UP);
}

static wh_mesh ball;

static bool draw_figure(void *figure, void *list)
{
    return wh_list_figure(list, figure, (wh_vec3){1, 0, 0}, &ball);
}

/* It is among the world's own shapes, and so has their depth. */
static void assert_is_drawn(wh_world *world, wh_figure *figure)
{
    wh_draw_list list = {0};
    wh_sharing_hooks_of(world)->draw = draw_figure;
    wh_sharing_hooks_of(world)->window = figure;
    assert_true(wh_draw_list_build(&list, world, wh_world_camera(world), NULL));
    assert_int_equal(list.model->items.count, 1 + WH_BODY_PARTS);
    wh_draw_list_free(&list);
    wh_mesh_clear(&ball);
}

TEST(someone_who_walks_is_a_figure_of_the_avatars_size)
{
    simulated_session *all = open_movable(
        "Viewpoint { position 0 3 10 } NavigationInfo { type \"WALK\" avatarSize [ .3 3 .5 ] }"
        "Shape { geometry Box { size 90 0.001 90 } }");
    whirl_world *guest = all->joiners[0].world;
    const wh_person *person = &wh_host_participants(all->host)->people[WH_FIRST_JOINER];
    const wh_camera *camera = wh_world_camera(all->world->core);
    wh_figure figure;
    assert_near(person->presence.height, 3, 1e-6);
    assert_false(wh_figure_of(person, camera, &figure));
    int steps = 0;
    for (int frame = 0, leading = 0; frame < 300; frame++) {
        whirl_world_gesture(guest, WHIRL_GESTURE_MOVE, 0, 0, frame < 240 ? 0.05 : 0);
        simulated_session_run(all, 1.0 / 60);
        if (!wh_figure_of(person, camera, &figure))
            continue;
        double lead = figure.parts[WH_LEFT_FOOT].origin.z - figure.parts[WH_RIGHT_FOOT].origin.z;
        if (fabs(lead) > 0.6 && (lead > 0 ? 1 : -1) != leading) {
            leading = lead > 0 ? 1 : -1;
            steps++;
        }
    }
    /* 12 m, in steps of 1.35 m. */
    assert_in_range(steps, 8, 9);
    whirl_world_set_pose(guest, &(whirl_pose){{0, 3, 0}, {0, 1, 0, WH_PI / 2}});
    point_to(all, guest, 320, 400);
    simulated_session_run(all, 1.5);
    assert_true(wh_figure_of(person, camera, &figure));
    assert_near(figure.parts[WH_HEAD].origin.y, 3, 0.01);
    assert_near(wh_map_point(&figure.parts[WH_LEFT_FOOT], (wh_vec3){0, -1, 0}).y, 0, 0.01);
    assert_true(figure.parts[WH_VISOR].origin.x < -0.1);
    assert_true(far_end(&figure, WH_RIGHT_ARM).x < -1 &&
                fabs(far_end(&figure, WH_LEFT_ARM).x) < 0.01);
    assert_is_drawn(all->world->core, &figure);
    assert_false(shows(all->world, 0, 2));
    whirl_world_set_navigation(guest, WHIRL_NAVIGATE_EXAMINE);
    simulated_session_run(all, 1.5);
    assert_false(wh_figure_of(person, camera, &figure));
    simulated_session_close(all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_kind_of_part_moves_alone_and_no_field_changes),
        cmocka_unit_test(
            a_part_has_no_lag_for_its_mover_and_is_smooth_and_cartooned_for_the_others),
        cmocka_unit_test(an_assembly_moves_as_one_with_its_parts_where_they_were_put),
        cmocka_unit_test(a_part_turns_about_its_middle_and_its_note_follows),
        cmocka_unit_test(of_two_who_pick_up_at_once_the_loser_is_told_and_put_right),
        cmocka_unit_test(the_host_checks_its_leave_and_the_part),
        cmocka_unit_test(whoever_fails_to_get_a_drag_sensor_is_told_who_holds_it),
        cmocka_unit_test(someone_who_walks_is_a_figure_of_the_avatars_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
