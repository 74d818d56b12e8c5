#include "bounce/scene.h"

#include "bounce/solver/prediction.h"
#include "bounce/solver/search.h"

static const wh_vec3 none = {0, 0, 0}, toss = {1, 0, 0.1}, tumbling = {10, 5, -20};
static const wh_vec3 place = {0.35, 0.008, 0.05}, side = {1, 0, 0};

static void open_die(bounce_scene *scene)
{
    open_scene(scene, BODY("0 0.1 0", "Box { size 0.016 0.016 0.016 }") FLOOR, false, 2);
}

static void open_directed_die(bounce_scene *scene)
{
    open_die(scene);
    add_goal(scene, wh_goal_to_land(&scene->placement, place));
    add_goal(scene, wh_goal_to_face_up(&scene->placement, &scene->physics, side));
    scene->problem.searches = 1;
}

static void assert_die_is_directed(const wh_attempt *attempt)
{
    const wh_body_state *end = wh_trajectory_end(&attempt->path);
    assert_near(wh_length(wh_sub(end->position, place)), 0, 1e-3);
    assert_vector(wh_rotate(end->turn, side), 0.01, 0, 1, 0);
    assert_vector(end->velocity, 0, 0, 0, 0);
    assert_near(wh_quat_distance(attempt->throw.start.turn, WH_NO_TURN), 0, 0);
}

TEST(a_seed_gives_the_same_throw_on_any_number_of_threads)
{
    static const size_t threads[] = {1, 2, 5};
    wh_throw first;
    for (size_t i = 0; i < WH_COUNT(threads); i++) {
        bounce_scene scene;
        open_directed_die(&scene);
        scene.problem.threads = threads[i];
        throw_body(&scene, toss, tumbling);
        assert_die_is_directed(&scene.attempt);
        if (i == 0)
            first = scene.attempt.throw;
        assert_memory_equal(&first, &scene.attempt.throw, sizeof first);
        close_scene(&scene);
    }
}

TEST(several_solutions_differ_in_their_collisions)
{
    bounce_scene scene;
    wh_attempt attempts[3] = {0};
    size_t count = WH_COUNT(attempts);
    wh_reason reason;
    open_directed_die(&scene);
    scene.problem.start.velocity = toss;
    scene.problem.start.momentum = wh_momentum_for(&scene.physics.body, WH_NO_TURN, tumbling);
    assert_true(wh_optimize_several(&scene.problem, attempts, &count, &reason));
    assert_int_equal(count, 3);
    for (size_t i = 0; i < count; i++) {
        assert_die_is_directed(&attempts[i]);
        assert_true(wh_collision_sequence(&attempts[i].path) !=
                    wh_collision_sequence(&attempts[(i + 1) % count].path));
    }
    for (size_t i = 0; i < count; i++)
        wh_trajectory_free(&attempts[i].path);
    close_scene(&scene);
}

static bool stop_at_once(void *calls, double fraction)
{
    assert_near(fraction, 0, 0);
    ++*(int *)calls;
    return false;
}

TEST(a_cancelled_search_leaves_a_whole_path)
{
    bounce_scene scene;
    int calls = 0;
    open_directed_die(&scene);
    scene.problem.searches = WH_USUAL_SEARCHES;
    scene.problem.threads = 1;
    scene.problem.progress = stop_at_once;
    scene.problem.user = &calls;
    assert_near(throw_body(&scene, toss, tumbling).time, 2, 0);
    assert_int_equal(calls, 1);
    assert_true(scene.attempt.cut_short);
    close_scene(&scene);
}

TEST(a_resting_die_is_moved_with_every_turn_as_it_was_and_as_predicted)
{
    enum { TIMES = 40 };
    const wh_vec3 move = {0.02, 0, -0.03};
    bounce_scene scene;
    open_die(&scene);
    wh_body_state natural = throw_body(&scene, toss, tumbling), predicted[TIMES];
    const wh_trajectory *path = &scene.attempt.path;
    wh_prediction prediction = wh_predict(path, &scene.problem.goals, path->segments.count - 1);
    for (int i = 0; i < TIMES; i++)
        predicted[i] = wh_predicted_state(&prediction, wh_state_on(path, i / 30.0), move, none);
    add_goal(&scene, wh_goal_to_land(&scene.placement, wh_add(natural.position, move)));
    scene.problem.searches = 0;
    throw_body(&scene, toss, tumbling);
    assert_near(scene.attempt.miss, 0, 1e-6);
    for (int i = 0; i < TIMES; i++) {
        wh_body_state found = wh_state_on(path, i / 30.0);
        assert_near(wh_length(wh_sub(found.position, predicted[i].position)), 0, 1e-6);
        assert_near(wh_quat_distance(found.turn, predicted[i].turn), 0, 1e-4);
    }
    close_scene(&scene);
}

TEST(a_face_is_given_up_only_if_it_does_not_come)
{
    int lost = 0;
    for (int i = 0; i < 24; i++) {
        bounce_scene scene;
        open_die(&scene);
        wh_body_state end = throw_body(&scene, toss, (wh_vec3){20 * sin(i), 5, 20 * cos(3 * i)});
        add_goal(&scene, wh_goal_to_face_up(&scene.placement, &scene.physics, side));
        wh_face_barrier barrier = wh_face_barrier_of(&scene.physics, &scene.problem.goals);
        wh_trajectory *path = &scene.attempt.path;
        bool is_lost = false;
        for (size_t kept = path->segments.count - 1; kept > 0; kept--) {
            wh_trajectory_cut(path, kept);
            is_lost |= wh_face_is_lost(&barrier, path);
        }
        assert_false(is_lost && wh_rotate(end.turn, side).y > 0.9);
        lost += is_lost;
        close_scene(&scene);
    }
    assert_in_range(lost, 12, 23);
}

TEST(a_ball_is_dropped_into_a_cup_and_never_flies_higher_than_it_began)
{
    bounce_scene scene;
    open_scene(&scene,
               BODY("-1 0.5 0", "Sphere { radius 0.02 }") FLOOR
               "Transform { translation 0.5 0.062 0.1 children Shape {"
               "  geometry Cylinder { radius 0.045 height 0.12 top FALSE } } }",
               false, 2.5);
    scene.physics.restitution = 0.75;
    scene.problem.searches = 1;
    add_goal(&scene, wh_goal_to_land(&scene.placement, (wh_vec3){0.5, 0.022, 0.1}));
    assert_vector(throw_body(&scene, (wh_vec3){2.3, 0, 0}, none).position, 1e-3, 0.5, 0.022, 0.1);
    for (int i = 0; i < 250; i++)
        assert_true(wh_state_on(&scene.attempt.path, i / 100.0).position.y <= 0.5);
    close_scene(&scene);
}

TEST(a_freed_start_stays_near_unless_a_limit_needs_more)
{
    double changes[2];
    for (int limited = 0; limited < 2; limited++) {
        bounce_scene scene;
        open_scene(&scene, BODY("0 2 0", BALL) FLOOR, false, 1.9);
        wh_vec3 natural = throw_body(&scene, toss, none).position;
        add_goal(&scene, wh_goal_to_land(&scene.placement, wh_add(natural, (wh_vec3){0, 0, 0.5})));
        scene.problem.freedom |= WH_FREE_VELOCITY;
        scene.problem.most_noticeability = limited ? 0.005 : INFINITY;
        scene.problem.searches = 0;
        throw_body(&scene, toss, none);
        assert_true(scene.attempt.reached);
        changes[limited] = wh_length(wh_sub(scene.attempt.throw.start.velocity, toss));
        close_scene(&scene);
    }
    assert_true(changes[0] < 0.1 && changes[1] > 0.2 && changes[1] < 0.4);
}

TEST(a_gain_of_energy_and_a_turn_back_are_unnatural)
{
    bounce_scene scene;
    wh_reason reason;
    open_scene(&scene, BODY("0 0.625 0", BALL) FLOOR, false, 0.4);
    scene.physics.friction = 0;
    throw_body(&scene, (wh_vec3){1, 0, 0}, none);
    wh_trajectory *path = &scene.attempt.path;
    assert_near(wh_unnaturalness(path), 0, 0);
    const double fall = sqrt(9.81), impulse = 1.6 * fall, squared = 1 + fall * fall;
    wh_throw throw = scene.attempt.throw;
    throw.nudges[0].of[WH_NUDGE_PUSH + 1] = (1.2 - 0.6) * fall / impulse;
    assert_true(wh_simulate(&scene.physics, &throw, path, &reason));
    assert_near(wh_unnaturalness(path), (1 + 1.44 * fall * fall) / squared - 1, 1e-6);
    throw.nudges[0] = (wh_nudge){{-1.5 / impulse}};
    assert_true(wh_simulate(&scene.physics, &throw, path, &reason));
    assert_near(wh_unnaturalness(path), 0.5 / sqrt(squared), 1e-6);
    close_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_throw_on_any_number_of_threads),
        cmocka_unit_test(several_solutions_differ_in_their_collisions),
        cmocka_unit_test(a_cancelled_search_leaves_a_whole_path),
        cmocka_unit_test(a_resting_die_is_moved_with_every_turn_as_it_was_and_as_predicted),
        cmocka_unit_test(a_face_is_given_up_only_if_it_does_not_come),
        cmocka_unit_test(a_ball_is_dropped_into_a_cup_and_never_flies_higher_than_it_began),
        cmocka_unit_test(a_freed_start_stays_near_unless_a_limit_needs_more),
        cmocka_unit_test(a_gain_of_energy_and_a_turn_back_are_unnatural),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
