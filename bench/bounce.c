/* bounce.c - how quickly a path follows a dragged goal. It prints a table. */
#include <stdio.h>

#include "api/internal.h"
#include "bounce/edit/handle.h"
#include "bounce/setup.h"
#include "platform/clock.h"

enum { GOALS = 20 };

#define GOAL_RADIUS 0.5 /* metres around the natural end */
#define DRAG_STEP 4     /* pixels between two frames of a drag */

typedef struct {
    const char *name, *geometry;
    double seconds;
    bool planar;
} subject;

static const char room[] =
    "#VRML V2.0 utf8\n"
    "DEF Body Transform { translation 0 2 0 children Shape { geometry %s } }\n"
    "Transform { translation 0 -0.5 0 children Shape { geometry Box { size 40 1 40 } } }\n"
    "Transform { translation 0.5 0.2 0 children Shape { geometry Box { size 2 0.4 4 } } }\n";

typedef struct {
    double shown, refined; /* milliseconds after the pointer's move */
    bool met;
} drag_times;

static int in_order(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, in_order);
    return values[count / 2];
}

/* Level, and evenly spread over a disc or, in the plane, a line. */
static wh_vec3 random_offset(unsigned short seed[3], bool planar)
{
    double angle = 2 * WH_PI * erand48(seed), share = erand48(seed);
    wh_vec3 way = planar ? (wh_vec3){(2 * share - 1), 0, 0}
                         : wh_scale((wh_vec3){cos(angle), 0, sin(angle)}, sqrt(share));
    return wh_scale(way, GOAL_RADIUS);
}

/* Does what the window does for one move of the pointer, short of drawing: the goal is moved, and
 * the predicted path is found at 500 times, with its handles. */
static bool time_drag(wh_edit_session *edit, drag_times *times)
{
    enum { POINTS = 500 };
    const wh_trajectory *path = &edit->attempt.path;
    const wh_camera camera = {.position =
                                  wh_add(wh_trajectory_end(path)->position, (wh_vec3){0, 1, 2}),
                              .orientation = wh_quat_about((wh_vec3){1, 0, 0}, -atan(0.5)),
                              .field_of_view = 0.8,
                              .width = 1280,
                              .height = 800};
    wh_handle_drag drag =
        wh_handle_drag_begin(edit, &camera, wh_handles_of(edit, &camera).items[0], 0, 0);
    double began = wh_wall_seconds();
    if (!wh_handle_drag_move(&drag, edit, &camera, DRAG_STEP, 0))
        return false;
    for (int i = 0; i < POINTS; i++)
        wh_edit_session_predict(edit,
                                wh_state_on(path, edit->problem.physics->seconds * i / POINTS));
    wh_handles_of(edit, &camera);
    times->shown = 1e3 * (wh_wall_seconds() - began);
    bool good = wh_edit_session_catch_up(edit);
    times->refined = 1e3 * (wh_wall_seconds() - began);
    times->met = edit->attempt.reached;
    return good;
}

static bool measure(const subject *tried, const wh_body_placement *placement,
                    wh_throw_problem problem, wh_attempt *attempt, wh_reason *reason)
{
    if (!wh_optimize(&problem, attempt, reason))
        return false;
    size_t bounces = attempt->path.segments.count - 1;
    wh_vec3 natural = wh_place_in(placement, wh_trajectory_end(&attempt->path));
    double predicting[GOALS], dragging[GOALS];
    unsigned short seed[3] = {1, 2, 3};
    int followed = 0;
    for (int i = 0; i < GOALS; i++) {
        wh_goal goal = wh_goal_to_land(
            placement, wh_add(natural, random_offset(seed, problem.physics->body.planar)));
        problem.goals = (wh_goals){&goal, 1, 1};
        wh_trajectory_free(&attempt->path);
        if (!wh_optimize(&problem, attempt, reason))
            return false;
        wh_edit_session edit;
        drag_times times = {0};
        bool good = wh_edit_session_open(&edit, &problem, attempt, reason) &&
                    (time_drag(&edit, &times) || wh_fail(reason, "%s", edit.failure.text));
        wh_edit_session_close(&edit);
        if (!good)
            return false;
        predicting[i] = times.shown;
        dragging[i] = times.refined;
        followed += times.met;
    }
    printf("| %s | %zu | %.2f | %.1f | %d of %d |\n", tried->name, bounces,
           median(predicting, GOALS), median(dragging, GOALS), followed, GOALS);
    return fflush(stdout) == 0;
}

static bool try_subject(const subject *tried, wh_reason *reason)
{
    char text[1024];
    size_t length = (size_t)snprintf(text, sizeof text, room, tried->geometry);
    whirl_world *world = whirl_world_create(NULL);
    wh_physics_scene physics = {
        .air = {{0, -9.81, 0}, 0}, .restitution = 0.6, .friction = 0.3, .seconds = tried->seconds};
    wh_body_placement placement;
    wh_attempt attempt = {0};
    bool good = world && whirl_world_load_memory(world, text, length, NULL) == WHIRL_OK &&
                whirl_world_step(world, 0) == WHIRL_OK &&
                wh_set_up(world->core, "Body", tried->planar, &physics, &placement, reason);
    if (good) {
        wh_vec3 momentum =
            wh_momentum_for(&physics.body, WH_NO_TURN, (wh_vec3){tried->planar ? 0 : 2, 0, -3});
        wh_throw_problem problem = {
            .physics = &physics,
            .start = {0, physics.body.center, WH_NO_TURN, {2, 0, 0}, momentum},
            .freedom = WH_CHEAT_IMPULSES,
            .most_noticeability = INFINITY,
            .seed = 1,
            .searches = WH_USUAL_SEARCHES};
        good = measure(tried, &placement, problem, &attempt, reason);
    }
    wh_trajectory_free(&attempt.path);
    wh_physics_scene_free(&physics);
    whirl_world_destroy(world);
    return good;
}

int main(void)
{
    static const subject subjects[] = {
        {"ball, still bouncing", "Sphere { radius 0.1 }", 2.4, false},
        {"ball, rolling by the end", "Sphere { radius 0.1 }", 4, false},
        {"square, in the plane, at rest", "Box { size 0.2 0.2 0.2 }", 4, true},
        {"die, still tumbling", "Box { size 0.2 0.2 0.2 }", 1.6, false},
        {"die, at rest", "Box { size 0.2 0.2 0.2 }", 4, false},
    };
    puts("| body | bounces | predicted, ms | refined, ms | met by that |\n"
         "| --- | --- | --- | --- | --- |");
    for (size_t i = 0; i < WH_COUNT(subjects); i++) {
        wh_reason reason = {"out of memory"};
        if (!try_subject(&subjects[i], &reason)) {
            fprintf(stderr, "%s: %s\n", subjects[i].name, reason.text);
            return 1;
        }
    }
    return 0;
}
