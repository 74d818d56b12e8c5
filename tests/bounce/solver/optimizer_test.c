#include "bounce/scene.h"

#include "bounce/bake.h"
#include "bounce/solver/sensitivity.h"
#include "runtime/private.h"

static const wh_vec3 none = {0, 0, 0}, forward = {2, 0, 0}, tumbling = {3, 1, 5};

static wh_vec3 miss_after(bounce_scene *scene, const wh_control *control, double change,
                          size_t goal)
{
    wh_throw moved = scene->attempt.throw;
    wh_trajectory path = {0};
    wh_reason reason;
    wh_control_apply(control, change, &moved);
    assert_true(wh_simulate(&scene->physics, &moved, &path, &reason));
    const wh_goal *aim = &scene->problem.goals.items[goal];
    wh_vec3 miss =
        wh_goal_miss(aim, &path.scratch, &path.segments.items[wh_goal_segment(aim, &path)]);
    wh_trajectory_free(&path);
    return miss;
}

static void assert_slopes_match_differences(const char *world, double seconds)
{
    enum { GOALS = 5, ROWS = 3 * GOALS, CONTROLS = WH_SHIFT_TIME + 2 * WH_NUDGE_SIZE };
    const double epsilon = 1e-7;
    bounce_scene scene;
    open_scene(&scene, world, false, seconds);
    throw_body(&scene, forward, tumbling);
    assert_true(scene.attempt.path.segments.count > 3);
    add_goal(&scene, wh_goal_to_land(&scene.placement, (wh_vec3){3, 0, 0}));
    add_goal(&scene,
             wh_goal_to_turn(&scene.placement, wh_trajectory_end(&scene.attempt.path)->turn));
    add_goal(&scene, (wh_goal){.kind = WH_GOAL_VELOCITY});
    add_goal(&scene, (wh_goal){.kind = WH_GOAL_HIT_POINT, .collision = 2});
    add_goal(&scene, (wh_goal){.kind = WH_GOAL_THROUGH, .target = {1.7, 1, 0.2}});
    wh_control list[CONTROLS];
    for (int i = 0; i < CONTROLS; i++)
        list[i] = i < WH_SHIFT_TIME ? (wh_control){WH_AT_START, i, i < WH_SHIFT_MOMENTUM ? 1 : 0.01}
                                    : (wh_control){(i - WH_SHIFT_TIME) / WH_NUDGE_SIZE,
                                                   (i - WH_SHIFT_TIME) % WH_NUDGE_SIZE, 1};
    double slopes[CONTROLS][ROWS];
    assert_true(wh_sensitivities(&scene.attempt.throw, &scene.attempt.path, &scene.problem.goals,
                                 &(wh_controls){list, CONTROLS, CONTROLS}, slopes[0], ROWS));
    for (int i = 0; i < CONTROLS; i++) {
        for (size_t goal = 0; goal < GOALS; goal++) {
            wh_vec3 slope = wh_scale(wh_sub(miss_after(&scene, &list[i], epsilon, goal),
                                            miss_after(&scene, &list[i], -epsilon, goal)),
                                     0.5 / epsilon);
            const double *found = &slopes[i][3 * goal];
            assert_vector(slope, 2e-3 * (1 + wh_length(slope)), found[0], found[1], found[2]);
        }
    }
    close_scene(&scene);
}

TEST(sensitivities_match_finite_differences)
{
    assert_slopes_match_differences(BODY("0 2 0", BALL) FLOOR, 2.2);
    assert_slopes_match_differences(BODY("0 2 0", CUBE) FLOOR, 1.4);
    assert_slopes_match_differences(BODY("0 2 0", BRICK) FLOOR, 1.05);
}

static void assert_flight_is_natural(const bounce_scene *scene)
{
    const wh_trajectory *path = &scene->attempt.path;
    for (size_t i = 0; i < path->segments.count; i++) {
        const wh_path_segment *segment = &path->segments.items[i];
        wh_body_state flown = wh_fly(&scene->physics.body, &segment->start, scene->physics.air,
                                     segment->end.time - segment->start.time);
        assert_near(wh_length(wh_sub(flown.position, segment->end.position)), 0, 1e-9);
        assert_true(!segment->collides || fabs(segment->end.position.y - 0.125) < 1e-6);
    }
}

TEST(a_ball_lands_where_it_is_told_by_true_contacts_and_a_further_goal_shows_more)
{
    double noticeability = 0;
    for (int i = 1; i <= 3; i++) {
        bounce_scene scene;
        open_scene(&scene, BODY("0 2 0", BALL) FLOOR, false, 1.9);
        wh_vec3 goal =
            wh_add(throw_body(&scene, forward, none).position, (wh_vec3){0.2 * i, 0.02, 0.1 * i});
        add_goal(&scene, wh_goal_to_land(&scene.placement, goal));
        wh_body_state end = throw_body(&scene, forward, none);
        assert_true(scene.attempt.reached);
        assert_near(wh_length(wh_sub(end.position, goal)), 0, 1e-3);
        assert_vector(scene.attempt.throw.start.velocity, 0, 2, 0, 0);
        assert_flight_is_natural(&scene);
        assert_true(scene.attempt.noticeability > noticeability &&
                    scene.attempt.noticeability < 0.1);
        noticeability = scene.attempt.noticeability;
        close_scene(&scene);
    }
}

TEST(a_single_nudge_is_the_least_that_does_it)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 2.125 0", BALL) FLOOR, false, 1);
    wh_vec3 natural = throw_body(&scene, none, none).position;
    add_goal(&scene, wh_goal_to_land(&scene.placement, wh_add(natural, (wh_vec3){0.1, 0, 0})));
    throw_body(&scene, none, none);
    double contact = sqrt(4 / 9.81);
    assert_near(scene.attempt.noticeability, 0.1 / (1 - contact) / (1.6 * 9.81 * contact), 1e-4);
    close_scene(&scene);
}

TEST(the_end_can_be_given_whole)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 2 0", BALL) FLOOR, false, 1.9);
    wh_body_state natural = throw_body(&scene, forward, none);
    wh_quat rotation = wh_quat_about((wh_vec3){0, 1, 0}, 1);
    add_goal(&scene, wh_goal_to_land(&scene.placement, natural.position));
    add_goal(&scene, wh_goal_to_turn(&scene.placement, rotation));
    add_goal(&scene, (wh_goal){.kind = WH_GOAL_VELOCITY, .target = {1, natural.velocity.y, 0}});
    add_goal(&scene, (wh_goal){.kind = WH_GOAL_SPIN});
    wh_body_state end = throw_body(&scene, forward, none);
    assert_true(scene.attempt.reached);
    assert_near(wh_quat_distance(end.turn, rotation), 0, 0.01);
    assert_near(end.velocity.x, 1, 0.01);
    assert_vector(wh_spin_of(&scene.physics.body, &end), 0.1, 0, 0, 0);
    close_scene(&scene);
}

TEST(a_bounce_is_sent_to_another_obstacle_and_through_a_point)
{
    bounce_scene scene;
    wh_goal goal;
    wh_reason reason;
    open_scene(&scene, BODY("0 2 0", BALL) FLOOR BLOCK("Table", "2.3 0.2 1", "0.5 0.4 0.5"), false,
               2);
    assert_true(wh_goal_to_hit_node(scene.world->core, &scene.physics, 1, "Table", &goal, &reason));
    add_goal(&scene, goal);
    add_goal(&scene, (wh_goal){.kind = WH_GOAL_THROUGH, .target = {1.8, 0.9, 0.5}});
    throw_body(&scene, forward, none);
    assert_true(scene.attempt.reached);
    assert_string_equal(wh_obstacle_name(scene.world->core, &scene.placement,
                                         &scene.attempt.path.segments.items[1].touch, 1e-3),
                        "Table");
    close_scene(&scene);
}

TEST(each_freedom_reaches_what_a_fixed_start_cannot)
{
    static const unsigned freedoms[] = {0, WH_FREE_VELOCITY, WH_FREE_POSITION, WH_CHEAT_FLIGHT};
    for (size_t i = 0; i < WH_COUNT(freedoms); i++) {
        bounce_scene scene;
        open_scene(&scene, BODY("0 2 0", BALL) FLOOR, false, 0.5);
        scene.problem.freedom |= freedoms[i];
        add_goal(&scene, wh_goal_to_land(&scene.placement, (wh_vec3){1.2, 0.9, 0.1}));
        throw_body(&scene, forward, none);
        assert_int_equal(scene.attempt.reached, i > 0);
        assert_int_equal(scene.attempt.noticeability > 0, freedoms[i] == WH_CHEAT_FLIGHT);
        close_scene(&scene);
    }
}

TEST(a_limit_on_noticeability_holds_and_tells_what_the_goal_needs)
{
    bounce_scene scene;
    open_scene(&scene, BODY("0 2 0", BALL) FLOOR, false, 3);
    scene.problem.most_noticeability = 0.05;
    add_goal(&scene, wh_goal_to_land(&scene.placement, (wh_vec3){4, 0.125, 3}));
    throw_body(&scene, forward, none);
    assert_false(scene.attempt.reached);
    assert_near(scene.attempt.noticeability, 0.05, 1e-3);
    assert_true(scene.attempt.needed > 0.1 && scene.attempt.miss > 1);
    close_scene(&scene);
}

TEST(keyframes_follow_the_path_within_a_millimetre_under_any_parent)
{
    bounce_scene scene;
    wh_reason reason;
    open_scene(&scene,
               "Transform { translation 1 1 0 rotation 1 2 3 1 scale 2 2 2 children\n"
               "  DEF Body Transform { translation 0 0.5 0 rotation 0 1 0 0.4 center 0.1 0 0.2 "
               "scale 0.5 0.5 0.5\n"
               "    children Shape { geometry " CUBE " } } }" FLOOR,
               false, 3);
    throw_body(&scene, forward, tumbling);
    assert_true(wh_bake(
        &(wh_bake_plan){
            scene.world->core, &scene.placement, 1, {.count = 1}, scratch_path("out.wrl"), NULL},
        &scene.problem, &scene.attempt, &reason));
    whirl_world *played = whirl_world_create(NULL);
    assert_int_equal(whirl_world_load(played, scratch_path("out.wrl")), WHIRL_OK);
    const wh_flat_scene *first =
        wh_flat_scene_refresh(scene.world->core, &scene.world->core->camera);
    wh_affine rest = *wh_place_matrix(first, wh_next_shape(first, 0, NULL)->place);
    for (int frame = 0; frame <= 330; frame++) {
        assert_int_equal(whirl_world_step(played, TEST_START + frame / 100.0), WHIRL_OK);
        const wh_flat_scene *flat = wh_flat_scene_refresh(played->core, &played->core->camera);
        const wh_affine *shown = wh_place_matrix(flat, wh_next_shape(flat, 0, NULL)->place);
        wh_body_state truth = wh_state_on(&scene.attempt.path, fmin(frame / 100.0, 3));
        wh_vec3 corner = {0.125, -0.125, 0.125};
        wh_vec3 expected =
            wh_add(truth.position, wh_rotate(truth.turn, wh_map_vector(&rest, corner)));
        assert_near(wh_length(wh_sub(wh_map_point(shown, corner), expected)), 0, 1e-3);
    }
    whirl_world_destroy(played);
    close_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sensitivities_match_finite_differences),
        cmocka_unit_test(
            a_ball_lands_where_it_is_told_by_true_contacts_and_a_further_goal_shows_more),
        cmocka_unit_test(a_single_nudge_is_the_least_that_does_it),
        cmocka_unit_test(the_end_can_be_given_whole),
        cmocka_unit_test(a_bounce_is_sent_to_another_obstacle_and_through_a_point),
        cmocka_unit_test(each_freedom_reaches_what_a_fixed_start_cannot),
        cmocka_unit_test(a_limit_on_noticeability_holds_and_tells_what_the_goal_needs),
        cmocka_unit_test(keyframes_follow_the_path_within_a_millimetre_under_any_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
