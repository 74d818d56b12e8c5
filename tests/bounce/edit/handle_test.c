/* handle_test.c - drags of a path's handles, through a camera but with no window. */
#include "bounce/edit/handle.h"

#include "api/internal.h"
#include "bounce/setup.h"
#include "support/support.h"

#define BOX(place, size) \
    "Transform { translation " place " children Shape { geometry Box { size " size " } } }\n"
#define FLOOR BOX("0 -0.5 0", "20 1 20")
#define BALL \
    "DEF Body Transform { translation 0 1 0 children Shape { geometry Sphere { radius 0.1 } } }\n"
#define BLOCK "DEF Body " BOX("0 1 0", "0.2 0.2 0.2")

typedef struct {
    const char *world;
    double seconds, restitution;
    bool planar;
} throw_plan;

static const throw_plan hopping_ball = {FLOOR BALL, 1.4, 0.6, false};
static const throw_plan resting_ball = {FLOOR BALL, 2, 0.4, false};
static const throw_plan planar_ball = {FLOOR BALL, 2, 0.4, true};

static const wh_camera camera = {.position = {1, 3.3, 5},
                                 .orientation = {-0.2474039592545229, 0, 0, 0.9689124217106447},
                                 .field_of_view = 0.8,
                                 .width = 800,
                                 .height = 600};

static wh_physics_scene physics;
static wh_edit_session edit;

static void open_edit(throw_plan plan)
{
    wh_reason reason;
    wh_body_placement placement;
    wh_attempt attempt = {0};
    whirl_world *world = world_after_frame_0(plan.world);
    physics = (wh_physics_scene){.air.gravity = {0, -9.81, 0},
                                 .restitution = plan.restitution,
                                 .friction = 0.3,
                                 .rolling = 0.3,
                                 .seconds = plan.seconds};
    assert_true(wh_set_up(world->core, "Body", plan.planar, &physics, &placement, &reason));
    whirl_world_destroy(world);
    wh_throw_problem problem = {
        .physics = &physics,
        .start = {.position = physics.body.center, .turn = WH_NO_TURN, .velocity = {1.5, 0, 0}},
        .freedom = WH_CHEAT_IMPULSES,
        .most_noticeability = INFINITY,
        .searches = 2};
    assert_true(wh_optimize(&problem, &attempt, &reason));
    assert_true(wh_edit_session_open(&edit, &problem, &attempt, &reason));
    wh_trajectory_free(&attempt.path);
}

static int close_edit(__attribute__((unused)) void **state)
{
    wh_edit_session_close(&edit);
    wh_physics_scene_free(&physics);
    return 0;
}

typedef struct {
    double x, y;
} pixel;

static pixel seen(wh_vec3 point)
{
    pixel at;
    assert_true(wh_camera_project(&camera, point, &at.x, &at.y));
    return at;
}

static wh_body_state end(void)
{
    return *wh_trajectory_end(&edit.attempt.path);
}

static wh_vec3 bounce(size_t index)
{
    return edit.attempt.path.segments.items[index].touch.point;
}

static wh_vec3 moved(wh_vec3 point, double x, double y, double z)
{
    return wh_add(point, (wh_vec3){x, y, z});
}

/* Takes the handle at `taken`, and moves the pointer as from the picture of `from` to that of `to`.
 */
static wh_handle drag_by(wh_vec3 taken, wh_vec3 from, wh_vec3 to)
{
    enum { MOVES = 2 };
    pixel start = seen(taken), way = {seen(to).x - seen(from).x, seen(to).y - seen(from).y};
    wh_handles handles = wh_handles_of(&edit, &camera);
    wh_handle handle = wh_handle_at(&handles, &camera, start.x, start.y, 10);
    assert_int_not_equal(handle.kind, WH_HANDLE_NONE);
    wh_handle_drag handle_drag = wh_handle_drag_begin(&edit, &camera, handle, start.x, start.y);
    for (int i = 1; i <= MOVES; i++)
        assert_true(wh_handle_drag_move(&handle_drag, &edit, &camera, start.x + way.x * i / MOVES,
                                        start.y + way.y * i / MOVES));
    assert_true(wh_edit_session_catch_up(&edit));
    return handle;
}

static wh_handle drag(wh_vec3 from, wh_vec3 to)
{
    return drag_by(from, from, to);
}

static wh_handle turn_dial(double angle)
{
    wh_dial dial = wh_handles_of(&edit, &camera).dial;
    return drag(wh_add(dial.center, dial.arm),
                wh_add(dial.center, wh_rotate(wh_quat_about(dial.axis, angle), dial.arm)));
}

#define assert_at(point, wanted) assert_near(wh_length(wh_sub(point, wanted)), 0, WH_NEAR_ENOUGH)

TEST(nothing_is_taken_far_from_every_handle)
{
    open_edit(hopping_ball);
    wh_handles handles = wh_handles_of(&edit, &camera);
    assert_int_equal(handles.count, 3 + edit.attempt.path.segments.count - 1);
    assert_int_equal(wh_handle_at(&handles, &camera, 5, 5, 10).kind, WH_HANDLE_NONE);
}

TEST(a_dragged_bounce_lands_under_the_pointer_and_the_natural_path_stays)
{
    open_edit(hopping_ball);
    wh_vec3 natural = bounce(1), wanted = moved(natural, 0.1, 0, 0.15);
    wh_handle handle = drag(natural, wanted);
    assert_int_equal(handle.kind, WH_HANDLE_BOUNCE);
    assert_int_equal(wh_handle_goal(&edit, handle)->collision, 1);
    assert_int_equal(edit.problem.goals.count, 1);
    assert_at(bounce(1), wanted);
    assert_true(edit.attempt.reached && edit.attempt.noticeability > 0.01);
    assert_at(edit.natural.segments.items[1].touch.point, natural);
}

TEST(a_body_at_rest_is_dragged_along_the_ground)
{
    open_edit(resting_ball);
    wh_vec3 place = end().position, beneath = moved(place, 0, -0.1, 0);
    assert_int_equal(drag_by(place, beneath, moved(beneath, 0.1, 0, 0.2)).kind, WH_HANDLE_PLACE);
    assert_at(end().position, moved(place, 0.1, 0, 0.2));
}

TEST(a_body_dragged_onto_a_shelf_is_to_rest_on_that)
{
    open_edit((throw_plan){FLOOR BALL BOX("2 0 -1", "1 0.1 1"), 2, 0.4, false});
    wh_vec3 place = end().position;
    wh_handle handle = drag_by(place, moved(place, 0, -0.1, 0), (wh_vec3){2, 0.05, -1});
    assert_at(wh_handle_goal(&edit, handle)->target, ((wh_vec3){2, 0.15, -1}));
}

TEST(a_bounce_behind_a_wall_stays_behind_it)
{
    open_edit((throw_plan){FLOOR BALL BOX("0 0 1", "20 3 0.1"), 1.4, 0.6, false});
    wh_vec3 wanted = moved(bounce(1), 0.1, 0, 0.1);
    drag(bounce(1), wanted);
    assert_at(bounce(1), wanted);
}

TEST(a_body_in_the_air_is_dragged_across_the_view)
{
    open_edit(hopping_ball);
    wh_vec3 wanted = wh_add(end().position, wh_rotate(camera.orientation, (wh_vec3){0.1, 0.03, 0}));
    drag(end().position, wanted);
    assert_at(end().position, wanted);
}

TEST(a_bounce_dragged_into_the_sky_stays_where_it_was)
{
    open_edit(hopping_ball);
    wh_vec3 before = bounce(1);
    drag(before, moved(before, 0, 40, -30));
    assert_int_equal(edit.problem.goals.count, 0);
    assert_at(bounce(1), before);
}

TEST(in_the_plane_a_bounce_and_the_end_keep_to_the_barriers)
{
    open_edit(planar_ball);
    wh_vec3 second = moved(bounce(1), 0.05, 0, 0);
    drag(bounce(1), moved(second, 0, 0.3, 0));
    assert_at(bounce(1), second);
    wh_vec3 last = moved(end().position, 0.05, 0, 0);
    drag(end().position, moved(last, 0, 0.3, 0));
    assert_at(end().position, last);
    assert_at(bounce(1), second);
}

TEST(the_dial_turns_the_end_and_keeps_its_place)
{
    open_edit(hopping_ball);
    drag(end().position, moved(end().position, 0.05, 0, 0));
    wh_body_state before = end();
    wh_vec3 axis = wh_handles_of(&edit, &camera).dial.axis;
    assert_int_equal(turn_dial(0.4).kind, WH_HANDLE_TURN);
    assert_near(wh_quat_distance(end().turn, wh_quat_mul(wh_quat_about(axis, 0.4), before.turn)), 0,
                0.01);
    assert_at(end().position, before.position);
}

TEST(a_polygon_at_rest_is_turned_from_edge_to_edge)
{
    open_edit((throw_plan){FLOOR BLOCK, 1.5, 0.2, true});
    wh_quat wanted = wh_quat_mul(wh_quat_about((wh_vec3){0, 0, 1}, -WH_PI / 2), end().turn);
    wh_handle handle = turn_dial(-1.3);
    assert_near(wh_quat_distance(wh_handle_goal(&edit, handle)->turn, wanted), 0, 1e-3);
}

TEST(a_waypoint_is_dragged)
{
    open_edit(hopping_ball);
    wh_vec3 on_path = wh_state_on(&edit.attempt.path, 0.7).position,
            wanted = moved(on_path, 0.08, 0, 0);
    assert_true(
        wh_edit_session_set_goal(&edit, (wh_goal){.kind = WH_GOAL_THROUGH, .target = on_path}));
    assert_int_equal(drag(on_path, wanted).kind, WH_HANDLE_WAYPOINT);
    assert_at(edit.problem.goals.items[0].target, wanted);
    assert_true(edit.attempt.reached && edit.attempt.noticeability > 0);
}

TEST(the_first_bounce_moves_only_while_the_start_is_free)
{
    open_edit(hopping_ball);
    wh_vec3 natural = bounce(0), wanted = moved(natural, 0, 0, 0.2);
    drag(natural, wanted);
    assert_true(wh_edit_session_search(&edit));
    assert_true(wh_edit_session_is_searching(&edit));
    assert_true(wh_edit_session_finish(&edit));
    assert_false(edit.attempt.reached);
    assert_near(wh_edit_session_miss(&edit, &edit.problem.goals.items[0]), 0.2, 1e-3);

    assert_true(wh_edit_session_toggle_freedom(&edit, WH_FREE_VELOCITY) &&
                wh_edit_session_catch_up(&edit));
    assert_at(bounce(0), wanted);
    assert_true(wh_edit_session_toggle_freedom(&edit, WH_FREE_VELOCITY) &&
                wh_edit_session_catch_up(&edit));
    assert_at(bounce(0), natural);
}

TEST(without_its_goal_the_path_is_natural_again)
{
    open_edit(hopping_ball);
    wh_vec3 natural = end().position;
    drag(natural, moved(natural, 0.1, 0, 0));
    assert_true(wh_edit_session_remove_goal(&edit, 0) && wh_edit_session_catch_up(&edit));
    assert_at(end().position, natural);
    assert_near(edit.attempt.noticeability, 0, 0);
}

TEST(undo_and_redo_bring_back_the_very_attempt)
{
    open_edit(hopping_ball);
    drag(bounce(1), moved(bounce(1), 0.1, 0, 0));
    wh_vec3 first = end().position;
    drag(first, moved(first, 0.1, 0, 0));
    wh_vec3 second = end().position;

    assert_true(wh_edit_session_undo(&edit));
    assert_near(end().position.x, first.x, 0);
    assert_int_equal(edit.problem.goals.count, 1);
    assert_true(wh_edit_session_redo(&edit));
    assert_near(end().position.x, second.x, 0);
    for (int i = 0; i < 3; i++)
        assert_true(wh_edit_session_undo(&edit));
    assert_int_equal(edit.problem.goals.count, 0);
    assert_true(wh_edit_session_toggle_freedom(&edit, WH_FREE_SPIN));
    assert_int_equal(edit.redo_steps.count, 0);
}

TEST(a_drag_replaces_a_goal_on_a_node_and_undo_restores_it)
{
    open_edit(hopping_ball);
    wh_goal on_node = {.kind = WH_GOAL_HIT_TRIANGLES, .collision = 1};
    assert_true(
        WH_PUSH(on_node.triangles, (wh_obstacle_triangle){{{-9, 0, 9}, {9, 0, 9}, {0, 0, -9}}}));
    assert_true(WH_PUSH(edit.problem.goals, on_node));
    drag(bounce(1), moved(bounce(1), 0.1, 0, 0));
    assert_int_equal(edit.problem.goals.count, 1);
    assert_int_equal(edit.problem.goals.items[0].kind, WH_GOAL_HIT_POINT);
    assert_true(wh_edit_session_undo(&edit));
    assert_int_equal(edit.problem.goals.items[0].triangles.count, 1);
}

TEST(a_search_meets_a_goal_and_a_change_cancels_one)
{
    open_edit(hopping_ball);
    wh_vec3 natural = end().position, wanted = moved(natural, 0.1, 0, 0);
    assert_true(wh_edit_session_set_goal(&edit, (wh_goal){.kind = WH_GOAL_LAND, .target = wanted}));
    edit.attempt.reached = false;
    edit.attempt.miss = 0.1;
    assert_true(wh_edit_session_search(&edit) && wh_edit_session_begin(&edit));
    assert_false(wh_edit_session_is_searching(&edit));
    assert_at(end().position, natural);

    assert_true(wh_edit_session_search(&edit));
    assert_true(wh_edit_session_finish(&edit));
    assert_at(end().position, wanted);
}

TEST(out_of_time_the_path_follows_part_of_the_way_and_the_search_does_the_rest)
{
    open_edit(hopping_ball);
    edit.time_limit = 1e-12;
    wh_vec3 wanted = moved(end().position, 0.15, 0.08, 0.15);
    assert_true(wh_edit_session_set_goal(&edit, (wh_goal){.kind = WH_GOAL_LAND, .target = wanted}));
    assert_true(wh_edit_session_follow(&edit) && wh_edit_session_catch_up(&edit));
    assert_false(edit.attempt.reached);
    assert_near(edit.attempt.miss, 0, 0.1);
    assert_true(wh_edit_session_finish(&edit));
    assert_at(end().position, wanted);
}

static wh_vec3 shown_end(void)
{
    return wh_edit_session_predict(&edit, end()).position;
}

TEST(a_resting_die_is_shown_at_its_goal_before_the_solver_has_answered)
{
    open_edit((throw_plan){FLOOR BLOCK, 1.5, 0.4, false});
    wh_vec3 natural = end().position, wanted = natural;
    assert_true(wh_edit_session_begin(&edit));
    for (int i = 0; i < 3; i++) {
        wanted.z += 0.02;
        assert_true(
            wh_edit_session_set_goal(&edit, (wh_goal){.kind = WH_GOAL_LAND, .target = wanted}));
        assert_true(wh_edit_session_follow(&edit));
        assert_at(end().position, natural);
        assert_at(shown_end(), wanted);
    }
    wh_body_state start = edit.attempt.throw.start;
    assert_at(wh_edit_session_predict(&edit, start).position, start.position);
    assert_true(wh_edit_session_catch_up(&edit));
    assert_at(end().position, wanted);
    assert_at(shown_end(), wanted);
}

TEST(a_drag_that_is_met_but_noticeable_starts_a_search)
{
    open_edit(hopping_ball);
    drag(bounce(1), moved(bounce(1), 0, 0, 0.1));
    assert_false(wh_edit_session_is_searching(&edit));
    drag(bounce(1), moved(bounce(1), 0, 0, 1.5));
    assert_true(edit.attempt.reached && edit.attempt.noticeability > WH_NOTICED);
    assert_true(wh_edit_session_is_searching(&edit));
}

/* From a height h a ball first lands after sqrt(2h/g), and next 2e times that later. */
static void assert_bounces_as(double speed, double gravity, double restitution)
{
    double fall = sqrt(2 * 0.9 / gravity);
    assert_near(bounce(0).x, speed * fall, 2e-3);
    assert_near(edit.natural.segments.items[1].end.time, fall * (1 + 2 * restitution), 2e-3);
}

TEST(the_arrow_and_the_physics_change_the_natural_throw_and_are_undone)
{
    open_edit(hopping_ball);
    wh_vec3 tip = {0.225, 1, 0};
    assert_int_equal(drag(tip, moved(tip, 0.075, 0, 0)).kind, WH_HANDLE_VELOCITY);
    assert_bounces_as(2, 9.81, 0.6);
    wh_throw_conditions conditions = wh_edit_session_conditions(&edit);
    conditions.gravity.y = -5;
    conditions.restitution = 0.3;
    assert_true(wh_edit_session_begin(&edit) && wh_edit_session_set_conditions(&edit, conditions));
    assert_bounces_as(2, 5, 0.3);
    assert_true(wh_edit_session_undo(&edit));
    assert_bounces_as(2, 9.81, 0.6);
    assert_true(wh_edit_session_undo(&edit));
    assert_bounces_as(1.5, 9.81, 0.6);
    assert_true(wh_edit_session_redo(&edit) && wh_edit_session_redo(&edit));
    assert_bounces_as(2, 5, 0.3);
}

TEST(another_solution_is_chosen_and_the_choice_is_undone)
{
    open_edit((throw_plan){FLOOR BLOCK, 1.5, 0.4, true});
    wh_vec3 wanted = moved(end().position, 0.1, 0, 0);
    edit.problem.searches = 1;
    assert_true(wh_edit_session_set_goal(&edit, (wh_goal){.kind = WH_GOAL_LAND, .target = wanted}));
    assert_true(wh_edit_session_follow(&edit) && wh_edit_session_search(&edit) &&
                wh_edit_session_finish(&edit));
    assert_true(edit.solution_count >= 2);
    double first = edit.attempt.noticeability;
    assert_true(wh_edit_session_choose(&edit, 1));
    assert_true(edit.attempt.noticeability != first);
    assert_at(end().position, wanted);
    assert_true(wh_edit_session_undo(&edit));
    assert_near(edit.attempt.noticeability, first, 0);
}

#define EDIT_TEST(name) cmocka_unit_test_teardown(name, close_edit)

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDIT_TEST(nothing_is_taken_far_from_every_handle),
        EDIT_TEST(a_dragged_bounce_lands_under_the_pointer_and_the_natural_path_stays),
        EDIT_TEST(a_body_at_rest_is_dragged_along_the_ground),
        EDIT_TEST(a_body_dragged_onto_a_shelf_is_to_rest_on_that),
        EDIT_TEST(a_bounce_behind_a_wall_stays_behind_it),
        EDIT_TEST(a_body_in_the_air_is_dragged_across_the_view),
        EDIT_TEST(a_bounce_dragged_into_the_sky_stays_where_it_was),
        EDIT_TEST(in_the_plane_a_bounce_and_the_end_keep_to_the_barriers),
        EDIT_TEST(the_dial_turns_the_end_and_keeps_its_place),
        EDIT_TEST(a_polygon_at_rest_is_turned_from_edge_to_edge),
        EDIT_TEST(a_waypoint_is_dragged),
        EDIT_TEST(the_first_bounce_moves_only_while_the_start_is_free),
        EDIT_TEST(without_its_goal_the_path_is_natural_again),
        EDIT_TEST(undo_and_redo_bring_back_the_very_attempt),
        EDIT_TEST(a_drag_replaces_a_goal_on_a_node_and_undo_restores_it),
        EDIT_TEST(a_search_meets_a_goal_and_a_change_cancels_one),
        EDIT_TEST(out_of_time_the_path_follows_part_of_the_way_and_the_search_does_the_rest),
        EDIT_TEST(a_resting_die_is_shown_at_its_goal_before_the_solver_has_answered),
        EDIT_TEST(a_drag_that_is_met_but_noticeable_starts_a_search),
        EDIT_TEST(the_arrow_and_the_physics_change_the_natural_throw_and_are_undone),
        EDIT_TEST(another_solution_is_chosen_and_the_choice_is_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
