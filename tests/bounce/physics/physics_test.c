#include "bounce/scene.h"

static const wh_vec3 none = {0, 0, 0};
static const double g = 9.81;

TEST(a_dropped_ball_bounces_at_the_closed_form_times_and_then_stays_at_rest)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 2.125 0", BALL) FLOOR, false, 60);
    wh_body_state end = throw_body(&scene, none, none);
    double time = sqrt(2 * 2 / g), speed = g * time;
    for (size_t i = 0; i < 8; i++) {
        const wh_path_segment *segment = &scene.attempt.path.segments.items[i];
        speed *= 0.6;
        assert_near(segment->end.time, time, 1e-9);
        assert_vector(segment->end.velocity, 1e-8, 0, speed, 0);
        time += 2 * speed / g;
    }
    assert_vector(end.position, 1e-6, 0, 0.125, 0);
    assert_vector(end.velocity, 0, 0, 0, 0);
    close_scene(&scene);
}

TEST(friction_makes_a_ball_roll_at_five_sevenths_of_its_speed)
{
    static const char *const worlds[] = {BODY("0 1 0", BALL) FLOOR, BODY("0 0.125 0", BALL) FLOOR};
    for (size_t i = 0; i < WH_COUNT(worlds); i++) {
        bounce_scene scene;
        open_scene(&scene, worlds[i], false, 5);
        wh_body_state end = throw_body(&scene, (wh_vec3){7, 0, 0}, none);
        assert_vector(end.velocity, 1e-4, 5, 0, 0);
        assert_vector(wh_spin_of(&scene.physics.body, &end), 1e-3, 0, 0, -40);
        close_scene(&scene);
    }
}

TEST(a_skidding_bounce_loses_friction_times_its_normal_impulse)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 0.625 0", BALL) FLOOR, false, 0.5);
    wh_body_state end = throw_body(&scene, (wh_vec3){20, 0, 0}, none);
    assert_near(end.velocity.x, 20 - 0.3 * 1.6 * sqrt(g), 1e-8);
    close_scene(&scene);
}

TEST(drag_follows_its_closed_form)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 0 0", BALL), false, 3);
    scene.physics.air.drag = 0.5;
    wh_body_state end = throw_body(&scene, (wh_vec3){4, 0, 0}, none);
    double coast = (1 - exp(-1.5)) / 0.5;
    assert_vector(end.position, 1e-9, 4 * coast, -g / 0.5 * (3 - coast), 0);
    close_scene(&scene);
}

TEST(a_box_slides_across_the_seams_of_a_floor_as_far_as_friction_says)
{
    bounce_scene scene;
    open_scene(&scene, BODY("-1 0.125 0.3", CUBE) FLOOR, false, 3);
    wh_body_state end = throw_body(&scene, (wh_vec3){4, 0, 0}, none);
    assert_int_equal(scene.attempt.path.segments.count, 1);
    assert_vector(end.position, 0.01, -1 + 16 / (2 * 0.3 * g), 0.125, 0.3);
    assert_vector(end.velocity, 0, 0, 0, 0);
    close_scene(&scene);
}

TEST(a_box_that_lands_flat_does_not_start_to_turn)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0.1 1 0", BRICK) FLOOR, false, 3);
    wh_body_state end = throw_body(&scene, none, none);
    assert_vector(end.position, 2e-4, 0.1, 0.05, 0);
    assert_near(wh_quat_distance(end.turn, WH_NO_TURN), 0, 1e-3);
    close_scene(&scene);
}

TEST(mass_comes_from_the_shape)
{
    bounce_scene scene;
    open_scene(&scene, BODY("1 2 3", BRICK), false, 1);
    assert_vector(scene.physics.body.center, 1e-6, 1, 2, 3);
    assert_vector(scene.physics.body.inertia.x, 1e-8, (0.01 + 0.04) / 12, 0, 0);
    assert_vector(scene.physics.body.inertia.z, 1e-8, 0, 0, (0.16 + 0.01) / 12);
    close_scene(&scene);
    open_scene(&scene,
               BODY("0 0 0", "IndexedFaceSet { coordIndex [ 0 1 2 ] coord Coordinate { point [ 0 0 "
                             "0, 3 0 0, 0 6 0 ] } }"),
               true, 1);
    assert_vector(scene.physics.body.center, 1e-9, 1, 2, 0);
    assert_near(scene.physics.body.inertia.z.z, (9 + 36) / 18.0, 1e-9);
    close_scene(&scene);
}

TEST(a_tumbling_brick_keeps_its_energy_in_flight)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 0 0", BRICK), false, 3);
    wh_body_state end = throw_body(&scene, none, (wh_vec3){0.1, 0.1, 9});
    const wh_body *body = &scene.physics.body;
    assert_near(wh_energy_of(body, &end, scene.physics.air.gravity),
                wh_energy_of(body, &scene.problem.start, scene.physics.air.gravity), 1e-6);
    close_scene(&scene);
}

TEST(climbing_a_hull_finds_the_furthest_corner)
{
    static const char *const worlds[] = {BODY("0 0 0", "Cylinder { radius 0.06 height 0.008 }"),
                                         BODY("0 0 0", "Cone { }"),
                                         "DEF Body Transform { rotation 1 2 3 1 scale 1 2 9 "
                                         "children Shape { geometry Sphere { } } }"};
    for (size_t i = 0; i < 2 * WH_COUNT(worlds); i++) {
        bounce_scene scene;
        open_scene(&scene, worlds[i / 2], i % 2, 1);
        const wh_body *body = &scene.physics.body;
        assert_true(i % 2 || body->support.starts.count > 0);
        for (int j = 0; j < 500; j++) {
            wh_vec3 way = {j % 7 ? sin(j) : 0, cos(3 * j), j % 5 ? sin(7 * j) : 0};
            double furthest = -INFINITY;
            for (size_t k = 0; k < body->corners.count; k++)
                furthest = fmax(furthest, wh_dot(body->corners.items[k], way));
            assert_near(wh_dot(wh_body_support(body, way), way), furthest, 1e-7);
        }
        close_scene(&scene);
    }
}

TEST(a_bullet_does_not_pass_through_a_sheet)
{
    bounce_scene scene;
    open_scene(&scene,
               BODY("0 0 0", "Sphere { radius 0.004 }") BLOCK("Sheet", "5 0 0", "0.0001 9 9"),
               false, 0.02);
    wh_body_state end = throw_body(&scene, (wh_vec3){900, 0, 0}, none);
    assert_near(end.velocity.x, -540, 1e-6);
    close_scene(&scene);
}

#define PIT                                                                            \
    FLOOR BLOCK("Step", "0.5 0.15 0", "0.6 0.3 4") BLOCK("West", "-1.5 5 0", "1 10 4") \
        BLOCK("East", "2 5 0", "1 10 4") BLOCK("North", "0 5 -1.5", "4 10 1")          \
            BLOCK("South", "0 5 1.5", "4 10 1")

static void assert_sound(bounce_scene *scene)
{
    const wh_body *body = &scene->physics.body;
    double lowest = INFINITY;
    wh_obstacle_triangles near = {0};
    for (int frame = 0; frame <= scene->physics.seconds * 100; frame++) {
        wh_body_state state = wh_state_on(&scene->attempt.path, frame / 100.0);
        /* A step of sliding begins with its whole fall's speed, which is worth a few millimetres.
         */
        double energy = wh_energy_of(body, &state, scene->physics.air.gravity);
        assert_true(energy <= lowest + g * 0.005);
        lowest = fmin(lowest, energy);
        assert_true(wh_obstacles_near(&scene->physics, state.position, body->radius, &near));
        for (size_t i = 0; i < near.count; i++)
            assert_true(wh_contact_point_of(body, &state, &near.items[i]).gap >
                        -0.99 * body->rounding);
    }
    WH_LIST_FREE(near);
}

TEST(any_throw_in_a_pit_enters_nothing_gains_no_energy_and_ends_at_rest)
{
    static const char *const worlds[] = {BODY("0 1.5 0", BALL) PIT, BODY("0 1.5 0", CUBE) PIT,
                                         BODY("0 1.5 0", BRICK) PIT};
    for (int i = 0; i < 24; i++) {
        bounce_scene scene;
        bool planar = i % 4 == 3;
        open_scene(&scene, worlds[i % 3], planar, 15);
        scene.physics.friction = 0.2 + 0.2 * (i % 5);
        scene.physics.rolling = i % 3 == 0 ? 0.05 : 0;
        wh_vec3 velocity = {4 * sin(i), 2 * cos(3 * i), planar ? 0 : 3 * sin(5 * i)};
        wh_body_state end = throw_body(
            &scene, velocity, (wh_vec3){planar ? 0 : 9 * cos(i), planar ? 0 : 3, 12 * sin(2 * i)});
        assert_sound(&scene);
        assert_vector(end.velocity, 0, 0, 0, 0);
        assert_true(!planar || end.position.z == 0);
        close_scene(&scene);
    }
}

TEST(a_tossed_coin_enters_nothing_gains_no_energy_and_lies_down)
{
    for (int i = 0; i < 3; i++) {
        bounce_scene scene;
        open_scene(&scene, BODY("0 0.5 0", "Cylinder { radius 0.06 height 0.008 }") FLOOR, false,
                   8);
        scene.physics.restitution = 0.4;
        wh_body_state end = throw_body(&scene, (wh_vec3){0.5, 1, 0}, (wh_vec3){i, 2, -25});
        assert_sound(&scene);
        assert_vector(end.velocity, 0, 0, 0, 0);
        assert_near(end.position.y, 0.004, 1e-4);
        close_scene(&scene);
    }
}

TEST(in_the_plane_lines_are_barriers_and_a_backdrop_is_not)
{
    bounce_scene scene;
    open_scene(&scene,
               BODY("0 1 0", "IndexedFaceSet { coordIndex [ 0 1 2 ] coord Coordinate { point [ "
                             "-0.2 0 0, 0.2 0 0, 0 0.3 0 ] } }")
                   BLOCK("Backdrop", "0 0 -0.02",
                         "9 9 0.02") "Shape { geometry IndexedLineSet { coordIndex [ 0 1 ] coord "
                                     "Coordinate { point [ -5 0 0, 5 0 0 ] } } }",
               true, 4);
    wh_body_state end = throw_body(&scene, none, none);
    assert_vector(wh_place_in(&scene.placement, &end), 3e-4, 0, 0, 0);
    close_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_ball_bounces_at_the_closed_form_times_and_then_stays_at_rest),
        cmocka_unit_test(friction_makes_a_ball_roll_at_five_sevenths_of_its_speed),
        cmocka_unit_test(a_skidding_bounce_loses_friction_times_its_normal_impulse),
        cmocka_unit_test(drag_follows_its_closed_form),
        cmocka_unit_test(a_box_slides_across_the_seams_of_a_floor_as_far_as_friction_says),
        cmocka_unit_test(a_box_that_lands_flat_does_not_start_to_turn),
        cmocka_unit_test(mass_comes_from_the_shape),
        cmocka_unit_test(a_tumbling_brick_keeps_its_energy_in_flight),
        cmocka_unit_test(climbing_a_hull_finds_the_furthest_corner),
        cmocka_unit_test(a_tossed_coin_enters_nothing_gains_no_energy_and_lies_down),
        cmocka_unit_test(a_bullet_does_not_pass_through_a_sheet),
        cmocka_unit_test(any_throw_in_a_pit_enters_nothing_gains_no_energy_and_ends_at_rest),
        cmocka_unit_test(in_the_plane_lines_are_barriers_and_a_backdrop_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
