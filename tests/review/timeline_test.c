/* timeline_test.c - any frame, reached any way, is the frame that the world ran. */
/* link: -Wl,--wrap=malloc -Wl,--wrap=calloc -Wl,--wrap=realloc */
#include "review/timeline.h"

#include "import/import.h"
#include "render/renderer.h"
#include "review/free_camera.h"
#include "review/joint.h"
#include "review/transport_sound.h"
#include "runtime/private.h"
#include "scenario/clock.h"
#include "scenario/picture.h"
#include "support/failing_allocator.h"
#include "support/media_files.h"
#include "support/user_actions.h"

enum { FPS = 20 };

#define CLOCK "DEF Clock TimeSensor { loop TRUE cycleInterval 4 }\n"
#define SLIDE                                                                      \
    "DEF Ball Transform { children " BOX " }\n" CLOCK                              \
    "DEF Way PositionInterpolator { key [0 1] keyValue [0 0 0, 4 0 0] }\n"         \
    "ROUTE Clock.fraction_changed TO Way.set_fraction ROUTE Way.value_changed TO " \
    "Ball.translation\n"
/* A script whose `body` runs in every frame, numbered n. */
#define EACH_FRAME(fields, body)                                                              \
    "DEF Beat TimeSensor { loop TRUE } DEF S Script { directOutput TRUE eventIn SFTime beat " \
    "field SFInt32 n -1 " fields " url \"javascript: function beat() { n++; " body " }\" }\n" \
    "ROUTE Beat.time TO S.beat\n"

static whirl_world *world;
static wh_review_take take;
static wh_timeline timeline;
static whirl_renderer *renderer;

static void close_world(void)
{
    wh_timeline_close(&timeline);
    whirl_renderer_destroy(renderer);
    whirl_world_destroy(world);
    renderer = NULL;
    world = NULL;
}

static int finish(void **state)
{
    (void)state;
    close_world();
    wh_review_take_free(&take);
    return 0;
}

static void load(const char *path)
{
    whirl_options options = test_options();
    close_world();
    world = whirl_world_create(&options);
    assert_int_equal(wh_load_any(world, path), WHIRL_OK);
}

static void open_file(const char *path, size_t budget)
{
    load(path);
    timeline = (wh_timeline){.fps = FPS, .budget = budget, .take = &take};
    assert_true(wh_timeline_open(&timeline, world));
}

static const char *file_of(const char *text)
{
    wh_buffer whole = {0};
    wh_buffer_printf(&whole, "#VRML V2.0 utf8\n%s", text);
    const char *path = scratch_file("shot.wrl", wh_buffer_text(&whole));
    wh_buffer_free(&whole);
    return path;
}

static void open_text(const char *text)
{
    open_file(file_of(text), WH_USUAL_BUDGET);
}

static void seek(uint64_t frame)
{
    assert_true(wh_timeline_seek(&timeline, frame, INFINITY));
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
    return hash;
}

/* Nodes count by their type, so that two worlds can be compared. */
static uint64_t mix_value(uint64_t hash, whirl_type type, const void *value)
{
    wh_mf list = wh_elements_of(type, value);
    wh_scalar scalar = wh_types[type].scalar;
    hash = mix(hash, &list.count, sizeof list.count);
    if (scalar < WH_SCALAR_STRING)
        return mix(hash, list.items, list.count * wh_types[type].element_size);
    for (size_t i = 0; i < list.count; i++) {
        const char *text = scalar == WH_SCALAR_STRING ? wh_chars(list.strings[i])
                           : scalar == WH_SCALAR_NODE && list.nodes[i]
                               ? wh_node_label(list.nodes[i])
                               : "";
        hash = mix(hash, text, strlen(text));
        if (scalar == WH_SCALAR_IMAGE)
            hash = mix(hash, list.images[i].ints, list.images[i].count * sizeof(int32_t));
    }
    return hash;
}

/* Of every field of every node, and of the camera. */
static uint64_t state_hash(void)
{
    const wh_scene *scene = world->core->scene;
    uint64_t hash = mix(1, &world->core->camera.position, sizeof(wh_vec3));
    for (size_t slot = 0; slot < scene->slots.count; slot++) {
        const wh_node *node = scene->slots.items[slot].node;
        for (int i = 0; node && i < node->type->field_count; i++)
            hash = mix_value(hash, node->type->fields[i].type, wh_field_value(node, i));
    }
    return hash;
}

static uint64_t picture_hash(void)
{
    whirl_draw_options options = whirl_default_draw_options();
    options.width = options.height = 48;
    options.samples = 1;
    renderer = renderer ? renderer : whirl_renderer_create_offscreen(world);
    assert_int_equal(whirl_renderer_draw(renderer, &options), WHIRL_OK);
    return mix(1, whirl_renderer_pixels(renderer), (size_t)48 * 48 * 4);
}

static void perform_click(const char *name)
{
    int x, y;
    wh_node *node = wh_node_of(world->core->scene, whirl_world_find(world, name));
    assert_true(wh_pick_pixel_of(world->core, node, &x, &y));
    whirl_world_pointer(world, x + 0.5, y + 0.5);
    for (int i = 0; i < 3; i++) {
        whirl_world_button(world, i == 1);
        assert_true(wh_timeline_perform(&timeline));
    }
}

TEST(the_robot_has_the_same_fields_backwards_as_forwards)
{
    enum { FIRST = 6, LAST = 50 };
    uint64_t forwards[LAST + 1];
    open_file(source_path("worlds/interp.wrl"), WH_USUAL_BUDGET);
    seek(FIRST - 3);
    perform_click("Run");
    for (uint64_t frame = FIRST; frame <= LAST; frame++) {
        seek(frame);
        forwards[frame] = state_hash();
    }
    assert_field(world, "Legs.current_changed", "\"Run\"");
    uint64_t steps = world->core->frame;
    for (uint64_t frame = LAST; frame >= FIRST; frame--) {
        seek(frame);
        assert_int_equal(state_hash(), forwards[frame]);
        assert_true(frame == LAST || forwards[frame] != forwards[frame + 1]);
    }
    assert_field(world, "Legs.current_changed", "\"Walk\"");
    assert_int_equal(world->core->frame, steps);

    /* A fresh world with the same take, which is rewound on its way, runs the same frames. */
    open_file(source_path("worlds/interp.wrl"), WH_USUAL_BUDGET);
    for (uint64_t frame = FIRST; frame <= LAST; frame += 4) {
        seek(frame);
        assert_int_equal(state_hash(), forwards[frame]);
        seek(frame / 3);
    }
}

TEST(a_seek_in_a_keyframed_clip_is_one_frame_of_work)
{
    open_file(source_path("worlds/characters/pip.dae"), 0);
    assert_null(timeline.history);
    seek(1);
    uint64_t events = world->core->cascade.events;
    static const uint64_t frames[] = {5000003, 7, 90001, 2};
    for (size_t i = 0; i < WH_COUNT(frames); i++) {
        uint64_t steps = world->core->frame;
        seek(frames[i]);
        assert_int_equal(world->core->frame, steps + 1);
        assert_in_range(world->core->cascade.events, 1, events);
    }
}

TEST(such_a_seek_gives_the_frame_that_running_gives)
{
    enum { FRAMES = 50 };
    uint64_t run[FRAMES];
    load(source_path("worlds/characters/pip.dae"));
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        whirl_world_step(world, wh_frame_time(frame, FPS));
        run[frame] = state_hash();
    }
    open_file(source_path("worlds/characters/pip.dae"), 0);
    for (uint64_t i = 1; i <= FRAMES; i++) {
        seek(i * 37 % FRAMES);
        assert_int_equal(state_hash(), run[i * 37 % FRAMES]);
    }
}

#define ONCE                                                                \
    "DEF Once TimeSensor { startTime 1000000000 cycleInterval 2 }\n"        \
    "DEF Size PositionInterpolator { key [0 1] keyValue [1 1 1, 3 3 3] }\n" \
    "ROUTE Once.fraction_changed TO Size.set_fraction "

TEST(a_clip_that_plays_once_is_keyframed_too)
{
    open_text(SLIDE ONCE "ROUTE Size.value_changed TO Ball.scale");
    assert_null(timeline.history);
    for (int round = 0; round < 2; round++) {
        seek(900);
        assert_field(world, "Ball.scale", "3 3 3");
        assert_field(world, "Once.isActive", "FALSE");
        seek(20);
        assert_field(world, "Ball.scale", "2 2 2");
        assert_field(world, "Once.isActive", "TRUE");
        seek(0);
        assert_field(world, "Ball.scale", "1 1 1");
    }
}

TEST(whatever_has_a_memory_is_not_taken_for_keyframed)
{
    static const char *const worlds[] = {
        SLIDE "Script { }",
        SLIDE ONCE "ROUTE Size.value_changed TO Ball.translation",
        SLIDE ONCE "ROUTE Once.isActive TO Clock.enabled",
        SLIDE "DEF T TouchSensor { } ROUTE T.isOver TO Clock.enabled",
        SLIDE "DEF P ProximitySensor { size 5 5 5 } ROUTE P.isActive TO Clock.loop",
        SLIDE "DEF Once TimeSensor { } ROUTE Clock.cycleTime TO Once.startTime",
        SLIDE "TimeSensor { startTime 1000000002 }",
        SLIDE "TimeSensor { loop TRUE stopTime 1000000002 }",
    };
    for (size_t i = 0; i < WH_COUNT(worlds); i++) {
        open_text(worlds[i]);
        assert_non_null(timeline.history);
    }
    open_text(
        "PROTO P [ exposedField SFVec3f at 0 0 0 ] { Transform { translation IS at } }\n" SLIDE
        "DEF I P { } ROUTE Way.value_changed TO I.at");
    assert_null(timeline.history);
}

TEST(every_earlier_frame_looks_as_it_did)
{
    enum { FRAMES = 12 };
    uint64_t forwards[FRAMES];
    scratch_png("red.png", 0xFF0000);
    scratch_png("blue.png", 0x0000FF);
    scratch_film("film.gif", 8, FPS, 30);
    scratch_file("cone.wrl", "#VRML V2.0 utf8\nShape { geometry Cone { } }");
    scratch_file("ball.wrl", "#VRML V2.0 utf8\nShape { geometry Sphere { } }");
    open_text(
        "Viewpoint { } DEF Far Viewpoint { position 0 0 14 } NavigationInfo { type \"NONE\" }\n"
        "DEF Old Background { } DEF Sky Background { skyColor 0 1 0 } DEF G Group { }\n"
        "Transform { translation -2.5 0 0 children DEF In Inline { url \"cone.wrl\" } }\n"
        "Transform { translation 2.5 0 0 children Shape { geometry Box { } appearance Appearance "
        "{\n"
        "  texture DEF Tex ImageTexture { url \"red.png\" } } } }\n"
        "Transform { translation 0 2.5 0 children Shape { geometry Box { } appearance Appearance "
        "{\n"
        "  texture MovieTexture { url \"film.gif\" loop TRUE } } } }\n" EACH_FRAME(
            "field MFNode p [ USE G USE In USE Tex USE Sky USE Far USE Old ]",
            "if (n == 1) p[0].children = Browser.createVrmlFromString('" BOX "');"
            "if (n == 2) p[5].frontUrl = new MFString('red.png');"
            "if (n == 3) p[0].children = new MFNode();"
            "if (n == 4) p[1].url = new MFString('ball.wrl');"
            "if (n == 5) p[2].url = new MFString('blue.png');"
            "if (n == 7) p[3].set_bind = true;"
            "if (n == 8) p[4].set_bind = true;"
            "if (n == 9) Browser.replaceWorld(Browser.createVrmlFromString("
            "'Shape { geometry Cylinder { } }'));"));
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        seek(frame);
        forwards[frame] = picture_hash();
        assert_true(frame == 0 || frame > 10 || forwards[frame] != forwards[frame - 1]);
    }
    for (uint64_t i = 1; i <= FRAMES; i++) {
        seek(i * 7 % FRAMES);
        assert_int_equal(picture_hash(), forwards[i * 7 % FRAMES]);
    }
    assert_nothing_logged();
}

TEST(a_cartoon_is_stretched_and_blurred_as_it_was)
{
    enum { FRAMES = 16 };
    uint64_t forwards[FRAMES];
    const char *text = "#X3D V4.0 utf8\nPROFILE Immersive\nViewpoint { }\n"
                       "DEF Toon Cartoon { blur \"COMET\" children " BOX " }\n" CLOCK
                       "DEF Way PositionInterpolator { key [0 0.1 0.9 1] keyValue [-3 0 0, 3 0 0, "
                       "3 0 0, -3 0 0] }\n"
                       "ROUTE Clock.fraction_changed TO Way.set_fraction ROUTE Way.value_changed "
                       "TO Toon.translation";
    open_file(scratch_file("toon.x3dv", text), WH_USUAL_BUDGET);
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        seek(frame);
        forwards[frame] = picture_hash();
    }
    assert_true(forwards[0] != forwards[FRAMES / 2]);
    open_file(scratch_path("toon.x3dv"), WH_USUAL_BUDGET);
    for (uint64_t i = 1; i <= FRAMES; i++) {
        seek(i * 7 % FRAMES);
        assert_int_equal(picture_hash(), forwards[i * 7 % FRAMES]);
    }
}

static void assert_rewinds(const char *text)
{
    enum { FRAMES = 16 };
    uint64_t forwards[FRAMES];
    open_file(scratch_file("shot.x3dv", text), WH_USUAL_BUDGET);
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        seek(frame);
        forwards[frame] = picture_hash();
    }
    assert_true(forwards[FRAMES / 2] != forwards[FRAMES - 1]);
    open_file(scratch_path("shot.x3dv"), WH_USUAL_BUDGET);
    for (uint64_t i = 1; i <= FRAMES; i++) {
        seek(i * 7 % FRAMES);
        assert_int_equal(picture_hash(), forwards[i * 7 % FRAMES]);
    }
}

TEST(followers_are_where_they_were)
{
    assert_rewinds(X3D_HEADER "Viewpoint { } " SLIDE "DEF Late Transform { children " BOX " }"
                              "DEF A PositionChaser { duration 0.5 initialValue 0 3 0 }"
                              "DEF B PositionDamper { tau 0.05 }"
                              "ROUTE Way.value_changed TO A.set_destination "
                              "ROUTE A.value_changed TO B.set_destination "
                              "ROUTE B.value_changed TO Late.translation");
}

TEST(layers_have_the_order_and_the_views_that_they_had)
{
    assert_rewinds(
        X3D_HEADER
        "DEF Set LayerSet { order [ 1 2 ] layers [\n"
        "Layer { children [ Viewpoint { position 2 0 6 } " SLIDE "] }\n"
        "Layer { viewport Viewport { clipBoundary [ 0.5 1 0 0.5 ] } children [\n"
        "Viewpoint { } DEF Near Viewpoint { position 2 0 7 } USE Ball ] } ] }\n" EACH_FRAME(
            "field MFNode p [ USE Set USE Near ]",
            "p[0].activeLayer = n % 3; p[1].set_bind = n % 4 == 1;"
            "p[0].order = n % 5 ? new MFInt32(1, 2) : new MFInt32(2);"));
}

TEST(particles_are_where_they_were)
{
    assert_rewinds(X3D_HEADER "Viewpoint { } ParticleSystem { particleSize 0.5 0.5 "
                              "particleLifetime 0.3 colorKey [ 0 1 ] "
                              "color Color { color [ 1 0 0, 0 0 1 ] } "
                              "emitter ConeEmitter { speed 9 mass 1 surfaceArea 1 } "
                              "physics WindPhysicsModel { speed 5 turbulence 0.5 } }");
}

TEST(a_humanoid_gets_its_earlier_skeleton_back)
{
    uint64_t triangles;
    double min[3], max[3];
    open_file(scratch_file("humanoid.x3dv", X3D_HEADER
                           "COMPONENT HAnim:1\n"
                           "DEF H HAnimHumanoid { skeleton HAnimJoint { children " BOX " } }"
                           "DEF S Script { outputOnly MFNode none inputOnly SFTime go "
                           "url \"ecmascript: function go() { none = new MFNode(); }\" }"
                           "ROUTE S.none TO H.skeleton"),
              WH_USUAL_BUDGET);
    send_event(world, "S.go", "1");
    assert_true(wh_timeline_perform(&timeline));
    for (uint64_t i = 1; i < 4; i++) {
        seek(i % 2);
        assert_int_equal(whirl_world_measure(world, &triangles, min, max), i % 2 == 0);
    }
}

TEST(a_node_that_the_history_keeps_runs_no_more)
{
    open_text("DEF G Group { }\n" EACH_FRAME(
        "field SFNode g USE G field SFInt32 heard 0 eventIn SFTime hear",
        "if (n == 1) { g.children = Browser.createVrmlFromString('TimeSensor { loop TRUE }'); }"
        "if (n == 3) g.children = new MFNode();"));
    seek(2);
    assert_int_equal(world->core->awake.count, 2);
    whirl_value children;
    whirl_node_get(world, whirl_world_find(world, "G"), "children", &children);
    whirl_node clock = *(const whirl_node *)children.items;
    seek(30);
    assert_int_equal(world->core->awake.count, 1);
    assert_non_null(wh_node_of(world->core->scene, clock));
}

#define CHURN                                              \
    "DEF G Group { }\n" EACH_FRAME("field SFNode g USE G", \
                                   "g.children = Browser.createVrmlFromString('" BOX "');")

TEST(a_long_session_keeps_to_its_budget)
{
    enum { BUDGET = 100000 };
    open_file(file_of(CHURN), BUDGET);
    seek(1000);
    assert_in_range(wh_frame_history_bytes(timeline.history), BUDGET / 2, BUDGET);
    assert_in_range(world->core->scene->node_count, 1, 400);
    uint64_t first = wh_timeline_first(&timeline);
    assert_in_range(first, 800, 990);
    assert_false(wh_timeline_seek(&timeline, 0, INFINITY));
    assert_int_equal(timeline.frame, first);
    assert_int_equal(strtol(field_text(world, "S.n"), NULL, 10), first);
    uint64_t triangles;
    double min[3], max[3];
    assert_true(whirl_world_measure(world, &triangles, min, max));
}

TEST(a_lack_of_memory_loses_frames_but_never_shows_a_wrong_one)
{
    for (long failing = 0; failing < 12; failing++) {
        open_text(SLIDE "Script { }");
        seek(3);
        until_failure = failing;
        seek(9);
        until_failure = -1;
        seek(12);
        for (uint64_t frame = 12; frame > 0 && frame >= wh_timeline_first(&timeline); frame--) {
            seek(frame);
            assert_near(strtod(field_text(world, "Ball.translation"), NULL), (double)frame / FPS,
                        1e-4);
        }
    }
}

TEST(input_is_refused_while_rewound_and_a_cut_take_goes_another_way)
{
    const char *text = SLIDE "Script { }";
    open_text(text);
    seek(4);
    send_event(world, "Clock.enabled", "FALSE");
    assert_true(wh_timeline_perform(&timeline));
    seek(10);
    assert_field_near(world, "Ball.translation", "0.25 0 0", 1e-4);
    seek(2);
    assert_false(wh_timeline_perform(&timeline));
    wh_review_take_cut(&take, 3);
    open_text(text);
    seek(10);
    assert_field_near(world, "Ball.translation", "0.5 0 0", 1e-4);
}

TEST(sensors_see_the_recorded_camera_and_not_the_reviewers)
{
    wh_free_camera eye = {0};
    wh_input input;
    open_text("Viewpoint { } " BOX " DEF P ProximitySensor { size 99 99 99 } Script { }");
    whirl_world_gesture(world, WHIRL_GESTURE_GRAB, 320, 240, 0);
    whirl_world_gesture(world, WHIRL_GESTURE_ORBIT, -240, 0, 0);
    wh_free_camera_follow(&eye, world->core, 640, 480);
    while (wh_timeline_intercept(&timeline, &input))
        wh_free_camera_input(&eye, world->core, &input);
    whirl_world_gesture(world, WHIRL_GESTURE_PAN, 50, 0, 0);
    seek(3);
    wh_free_camera_follow(&eye, world->core, 640, 480);
    assert_near(eye.camera.position.x, 9, 1e-6);
    assert_field(world, "P.position_changed", "0 0 10");

    whirl_world_set_pose(world, &(whirl_pose){{1, 2, 3}, {0, 1, 0, 0}});
    assert_true(wh_timeline_perform(&timeline));
    assert_field(world, "P.position_changed", "1 2 3");
    seek(3);
    assert_eye(world, "0 0 10", 1e-6);
}

TEST(a_path_follows_its_joint_and_leaves_the_frame_as_it_was)
{
    wh_joint joint;
    wh_motion_path path = {0};
    wh_reason reason;
    open_text(SLIDE);
    seek(7);
    assert_false(wh_joint_named(world->core, "Bal", &joint, &reason));
    assert_contains(reason.text, "did you mean Ball");
    assert_true(wh_joint_named(world->core, "Ball", &joint, &reason));
    assert_true(wh_motion_path_trace(&path, &timeline, &joint, 10, 30));
    assert_near(path.points.items[0].x, 0.5, 1e-4);
    assert_near(path.points.items[20].x, 1.5, 1e-4);
    assert_field_near(world, "Ball.translation", "0.35 0 0", 1e-4);
    WH_LIST_FREE(path.points);
}

TEST(a_point_on_a_skin_belongs_to_the_joint_beneath)
{
    wh_joint joint;
    wh_vec3 knee;
    wh_pick pick;
    wh_reason reason;
    open_file(source_path("worlds/characters/pip.dae"), 0);
    seek(5);
    assert_true(wh_joint_named(world->core, "l_knee", &joint, &reason));
    assert_true(wh_joint_locate(world->core, &joint, &knee));
    assert_true(wh_pick_ray(world->core, wh_world_camera(world->core),
                            &(wh_ray){wh_add(knee, (wh_vec3){0, 0, 5}), {0, 0, -1}}, 9, &pick));
    joint = wh_joint_at(world->core, &pick);
    assert_string_equal(joint.name, "l_knee");
}

/* A recording of two seconds whose level is a quarter of its time. */
static const char *ramp(void)
{
    static int16_t samples[2 * TEST_RATE];
    for (size_t i = 0; i < WH_COUNT(samples); i++)
        samples[i] = (int16_t)(i * 8192 / TEST_RATE);
    return scratch_wav("ramp.wav", samples, WH_COUNT(samples), 1);
}

static double heard_at(double time)
{
    float pair[2];
    wh_soundtrack_read(&timeline.track, time, 1, pair, 1);
    return 4 * pair[1];
}

TEST(a_captured_motion_gives_the_timeline_its_length)
{
    open_text("#X3D V4.0 utf8\nPROFILE Full HAnimHumanoid { motions HAnimMotion { frameDuration 7 "
              "channels \"1 Xposition\" values [ 1 2 3 ] } }");
    assert_near(wh_timeline_longest_cycle(&timeline), 21, 1e-9);
}

TEST(the_worlds_sounds_lie_on_the_track_where_they_played)
{
    ramp();
    open_text("Sound { source DEF Line AudioClip { url \"ramp.wav\" startTime 1000000001 stopTime "
              "1000000002.5 } }");
    seek(80);
    seek(0);
    assert_near(heard_at(0.9), 0, 1e-9);
    assert_near(heard_at(1.75), 0.75, 1e-3);
    assert_near(heard_at(2.6), 0, 1e-9);
    assert_near(wh_soundtrack_length(&timeline.track), 2.5, 1e-6);
    assert_near(4 * wh_soundtrack_peak(&timeline.track, 1, 2), 1, 0.02);
}

TEST(sound_follows_the_playhead_both_ways_and_round_its_loop)
{
    enum { RATE = 8000, PAIRS = 4000 };
    static float samples[2 * PAIRS];
    ramp();
    open_text("Sound { source AudioClip { url \"ramp.wav\" loop TRUE } }");
    wh_transport playhead = {.fps = FPS, .speed = 1, .end = 39, .position = 10};
    wh_transport_mark_in(&playhead);
    wh_transport_go(&playhead, 29);
    wh_transport_mark_out(&playhead);
    wh_transport_go(&playhead, 25);
    wh_transport_shuttle(&playhead, 1);
    wh_transport sound = playhead;
    wh_transport_play(&sound, &timeline.track, RATE, samples, PAIRS);
    assert_near(4 * samples[0], 1.25, 1e-3);
    assert_near(4 * samples[2 * PAIRS - 1], 0.75, 1e-3);

    assert_false(wh_sound_has_strayed(&sound, &playhead, 0.5));
    wh_transport_go(&playhead, 27);
    assert_true(wh_sound_has_strayed(&sound, &playhead, 0.5));
    wh_transport_shuttle(&playhead, -1);
    wh_transport_shuttle(&playhead, -1);
    wh_transport_play(&playhead, &timeline.track, RATE, samples, 1000);
    assert_near(4 * samples[1999], 1.35 - 2 * 0.125, 1e-3);
    wh_transport_go(&playhead, 1e9);
    assert_int_equal(wh_transport_frame(&playhead), 39);
}

#define CASE(name) cmocka_unit_test_teardown(name, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_robot_has_the_same_fields_backwards_as_forwards),
        CASE(a_seek_in_a_keyframed_clip_is_one_frame_of_work),
        CASE(such_a_seek_gives_the_frame_that_running_gives),
        CASE(a_clip_that_plays_once_is_keyframed_too),
        CASE(whatever_has_a_memory_is_not_taken_for_keyframed),
        CASE(every_earlier_frame_looks_as_it_did),
        CASE(a_cartoon_is_stretched_and_blurred_as_it_was),
        CASE(followers_are_where_they_were),
        CASE(layers_have_the_order_and_the_views_that_they_had),
        CASE(particles_are_where_they_were),
        CASE(a_humanoid_gets_its_earlier_skeleton_back),
        CASE(a_node_that_the_history_keeps_runs_no_more),
        CASE(a_long_session_keeps_to_its_budget),
        CASE(a_lack_of_memory_loses_frames_but_never_shows_a_wrong_one),
        CASE(input_is_refused_while_rewound_and_a_cut_take_goes_another_way),
        CASE(sensors_see_the_recorded_camera_and_not_the_reviewers),
        CASE(a_path_follows_its_joint_and_leaves_the_frame_as_it_was),
        CASE(a_point_on_a_skin_belongs_to_the_joint_beneath),
        CASE(a_captured_motion_gives_the_timeline_its_length),
        CASE(the_worlds_sounds_lie_on_the_track_where_they_played),
        CASE(sound_follows_the_playhead_both_ways_and_round_its_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
