/* Particles against the formulas of their flights, rates, lifetimes and distributions. */
#include "api/internal.h"
#include "runtime/pick.h"
#include "runtime/world.h"
#include "support/convert.h"
#include "support/user_actions.h"

#define POINTS(fields) "DEF P ParticleSystem { geometryType \"POINT\" " fields " }"
#define ONE "maxParticles 1 particleLifetime 100 lifetimeVariation 0 "
#define MANY "maxParticles 4000 particleLifetime 1 lifetimeVariation 0 "
#define FLOOR(y)                                                                             \
    "IndexedFaceSet { coordIndex [ 0 1 2 3 ] coord Coordinate { point [ -99 " y " 99, 99 " y \
    " 99,"                                                                                   \
    "99 " y " -99, -99 " y " -99 ] } }"
#define STORM                                                                           \
    POINTS("maxParticles 97 particleLifetime 0.9 emitter ConeEmitter { speed 3 mass 1 " \
           "surfaceArea 1 } physics [ ForcePhysicsModel { } "                           \
           "WindPhysicsModel { speed 4 gustiness 1 turbulence 0.3 } ]")

static const int rates[] = {2, 10, 60, 144};

static whirl_world *world;
static const wh_mesh *mesh;

static int close_world(void **state)
{
    (void)state;
    whirl_world_destroy(world);
    world = NULL;
    return 0;
}

static void look(void)
{
    static const wh_mesh none;
    const wh_flat_scene *flat = wh_flat_scene_refresh(world->core, wh_world_camera(world->core));
    const wh_flat_shape *shape = wh_next_shape(flat, 0, NULL);
    mesh = shape && shape->mesh ? shape->mesh : &none;
}

static void open_seeded(const char *text, uint64_t seed)
{
    wh_buffer whole = {0};
    whirl_options options = test_options();
    options.seed = seed;
    wh_buffer_printf(&whole, X3D_HEADER "%s", text);
    close_world(NULL);
    world = whirl_world_create(&options);
    assert_int_equal(load_text(world, whole.chars), WHIRL_OK);
    whirl_world_step(world, TEST_START);
    wh_buffer_free(&whole);
    look();
}

static void open_world(const char *text)
{
    open_seeded(text, 1);
}

static void run_for(double seconds, int rate)
{
    double began = wh_world_now(world->core);
    for (long frame = 1; frame <= lround(seconds * rate); frame++)
        assert_int_equal(whirl_world_step(world, began + (double)frame / rate), WHIRL_OK);
    look();
}

static void send_now(const char *path, const char *value)
{
    send_event(world, path, value);
    step_by(world, 0);
    look();
}

static wh_vec3 vertex(size_t index)
{
    assert_true(index < mesh->vertex_count);
    return wh_vec3_of(&mesh->positions[3 * index]);
}

#define assert_at(index, tolerance, ...) \
    assert_near(wh_length(wh_sub(vertex(index), (wh_vec3){__VA_ARGS__})), 0, tolerance)

/* Of the vertices, `point` being each in turn. Three standard errors of 4000 are 0.024. */
#define assert_share(condition, expected)                            \
    do {                                                             \
        double found = 0;                                            \
        for (size_t i_ = 0; i_ < mesh->vertex_count; i_++) {         \
            wh_vec3 point = vertex(i_);                              \
            found += (condition);                                    \
        }                                                            \
        assert_near(found / (double)mesh->vertex_count, expected,    \
                    (expected) == 0 || (expected) == 1 ? 0 : 0.025); \
    } while (0)

TEST(a_particle_flies_on_its_parabola_at_any_rate)
{
    for (size_t i = 0; i < WH_COUNT(rates); i++) {
        open_world(POINTS(ONE "emitter PointEmitter { position 1 2 3 direction 3 4 0 speed 10 "
                              "variation 0 mass 2 surfaceArea 0.5 } physics [ ForcePhysicsModel { }"
                              "WindPhysicsModel { direction 0 0 7 speed 4 gustiness 0 }"
                              "ForcePhysicsModel { enabled FALSE } ]"));
        run_for(3, rates[i]);
        assert_at(0, 1e-3, 1 + 6 * 3, 2 + 8 * 3 - 4.9 * 9 / 2, 3 + 0.64615 * 16 / 4 * 9 / 2);
        assert_nothing_logged();
    }
}

TEST(gusts_turbulence_and_births_are_the_same_at_any_rate)
{
    wh_vec3 first[97];
    for (size_t i = 0; i < WH_COUNT(rates); i++) {
        open_world(STORM);
        run_for(3, rates[i]);
        assert_int_equal(mesh->vertex_count, WH_COUNT(first));
        for (size_t at = 0; at < WH_COUNT(first); at++) {
            first[at] = i == 0 ? vertex(at) : first[at];
            assert_near(wh_length(wh_sub(vertex(at), first[at])), 0, 1e-3);
        }
    }
}

TEST(the_seed_decides_and_math_random_is_left_alone)
{
#define DICE                                                                                      \
    "DEF S Script { initializeOnly SFFloat r 0 url \"ecmascript: function prepareEvents() { r = " \
    "Math.random(); }\" }"
    double x[3], random[3];
    for (int i = 0; i < 3; i++) {
        open_seeded(STORM DICE, i == 2 ? 8 : 7);
        run_for(1, 10);
        x[i] = vertex(5).x;
        random[i] = strtod(field_text(world, "S.r"), NULL);
    }
    assert_true(x[0] == x[1] && x[0] != x[2]);
    open_seeded(DICE, 7);
    run_for(1, 10);
    assert_true(random[0] != random[2] && random[0] == strtod(field_text(world, "S.r"), NULL));
}

TEST(they_come_at_an_even_rate_and_last_their_lifetime)
{
    for (size_t i = 0; i < WH_COUNT(rates); i++) {
        open_world(POINTS("maxParticles 4000 particleLifetime 4 lifetimeVariation 0"));
        assert_field(world, "P.isActive", "TRUE");
        run_for(1, rates[i]);
        assert_near((double)mesh->vertex_count, 1000, 1);
        run_for(5, rates[i]);
        assert_int_equal(mesh->vertex_count, 4000);
        send_now("P.createParticles", "FALSE");
        run_for(3, rates[i]);
        assert_near((double)mesh->vertex_count, 1000, 1);
        run_for(2, rates[i]);
        assert_int_equal(mesh->vertex_count, 0);
        assert_true(is_at_rest(world));
        assert_field(world, "P.isActive", "TRUE");
        run_for(50, 1);
        send_now("P.createParticles", "TRUE");
        run_for(0.5, rates[i]);
        assert_near((double)mesh->vertex_count, 500, 1);
    }
}

TEST(an_explosion_is_one_even_burst_whose_lives_vary_evenly)
{
    open_world(POINTS("maxParticles 4000 particleLifetime 4 lifetimeVariation 0.5 "
                      "emitter DEF E ExplosionEmitter { speed 2 variation 0.5 }"));
    assert_int_equal(mesh->vertex_count, 4000);
    run_for(1, 4);
    assert_share(wh_length(point) >= 1 && wh_length(point) <= 3, 1);
    assert_share(wh_length(point) < 1.5, 0.25);
    assert_share(wh_normalize(point).z > 0.5, 0.25);
    assert_share(point.x > 0 && point.y < 0, 0.25);
    for (int second = 2; second <= 7; second++) {
        run_for(1, 4);
        assert_near((double)mesh->vertex_count / 4000, wh_clamp((6.0 - second) / 4, 0, 1), 0.025);
    }
    assert_true(is_at_rest(world));
    set_field(world, "E.on", "FALSE");
    run_for(1, 4);
    assert_true(is_at_rest(world));
    set_field(world, "E.on", "TRUE");
    run_for(1, 4);
    assert_int_equal(mesh->vertex_count, 4000);
}

TEST(disabling_clears_it_and_its_numbers_can_change)
{
    open_world(POINTS(MANY));
    run_for(2, 4);
    send_now("P.maxParticles", "10");
    run_for(1, 4);
    assert_int_equal(mesh->vertex_count, 10);
    send_now("P.maxParticles", "20");
    send_now("P.particleLifetime", "2");
    run_for(2, 4);
    assert_int_equal(mesh->vertex_count, 20);
    send_now("P.enabled", "FALSE");
    assert_int_equal(mesh->vertex_count, 0);
    assert_field(world, "P.isActive", "FALSE");
    run_for(1, 4);
    assert_true(is_at_rest(world));
    send_now("P.enabled", "TRUE");
    run_for(0.25, 4);
    assert_int_equal(mesh->vertex_count, 3);
}

TEST(a_cone_is_filled_evenly)
{
    open_world(POINTS(MANY "emitter ConeEmitter { direction 2 0 0 angle 1 speed 1 }"));
    run_for(1.1, 10);
    assert_share(wh_normalize(point).x >= cos(1.001) || wh_length(point) < 1e-3, 1);
    assert_share(wh_normalize(point).x > cos(0.5), (1 - cos(0.5)) / (1 - cos(1)));
    assert_share(point.y > 0 && point.z > 0, 0.25);
}

TEST(polylines_emit_by_length)
{
    open_world(POINTS(MANY "emitter PolylineEmitter { coordIndex [ 0 1 -1 2 3 ] coord DEF C "
                           "Coordinate { point [ 0 0 0, 1 0 0, 0 5 0, 3 5 0 ] } }"));
    run_for(1, 2);
    assert_share(point.y == 0, 0.25);
    assert_share(point.y == 5 && point.x > 1, 0.5);
    send_now("C.point", "[ 0 0 7, 1 0 7, 0 5 7, 3 5 7 ]");
    run_for(1.5, 2);
    assert_share(point.z == 7, 1);
}

TEST(surfaces_emit_by_area_along_their_normals)
{
    open_world(
        POINTS(MANY "emitter SurfaceEmitter { speed 1 variation 0 surface Box { size 2 2 6 }}"));
    run_for(1.5, 2);
    assert_share(fabs(point.z) > 3, 8.0 / 56);
    assert_share(point.x > 1.5, 12.0 / 56 / 2);
    assert_share(fabs(point.x) < 0.999 && fabs(point.y) < 0.999 && fabs(point.z) < 2.999, 0);
    open_world(POINTS(MANY "emitter SurfaceEmitter { speed 1 surface TriangleSet { solid FALSE "
                           "coord Coordinate { point [ 0 0 0, 1 0 0, 0 1 0 ] } } }"));
    run_for(1, 2);
    assert_share(point.z < 0, 0.5);
    assert_share(point.x + point.y < 0.5, 0.25);
    assert_share(point.x > 0.5, 0.25);
}

TEST(volumes_are_filled_evenly)
{
    open_world(POINTS(MANY "emitter VolumeEmitter { coordIndex [ 0 1 2 -1 0 1 3 -1 0 2 3 -1 1 2 3 ]"
                           "coord Coordinate { point [ 0 0 0, 2 0 0, 0 2 0, 0 0 2 ] } }"));
    run_for(1, 2);
    assert_share(point.x + point.y + point.z <= 2.00001, 1);
    assert_share(point.x + point.y + point.z < 1.6, 0.512);
    assert_share(point.z > 1, 0.125);
}

TEST(a_bounce_keeps_its_height_or_loses_its_damping)
{
#define DROPPED(damping)                                                              \
    POINTS(ONE "emitter PointEmitter { mass 1 direction 1 0 0 speed 1 variation 0 } " \
               "physics [ ForcePhysicsModel { force 0 -8 0 } BoundedPhysicsModel { "  \
               "damping " damping " geometry " FLOOR("-3.24") " } ]")
    for (size_t i = 0; i < WH_COUNT(rates); i++) {
        open_world(DROPPED("1")); /* it falls for 0.9 s */
        run_for(9.5, rates[i]);
        assert_at(0, 0.02, 9.5, -4 * 0.5 * 0.5, 0);
        assert_near(vertex(0).y, -1, 1e-3);
        open_world(DROPPED("0.5"));
        run_for(1.5, rates[i]);
        assert_at(0, 0.01, 0.9 + 0.3, -3.24 + 3.6 * 0.6 - 4 * 0.6 * 0.6, 0);
        run_for(5, rates[i]);
        assert_near(vertex(0).y, -3.24, 1e-3);
    }
}

TEST(nothing_leaves_a_closed_box)
{
    open_world(POINTS("maxParticles 500 particleLifetime 99 emitter ExplosionEmitter { speed 30 "
                      "mass 1 } physics [ ForcePhysicsModel { } BoundedPhysicsModel { "
                      "geometry Box { } } ]"));
    run_for(4, 20);
    assert_int_equal(mesh->vertex_count, 500);
    assert_share(fabs(point.x) <= 1 && fabs(point.y) <= 1 && fabs(point.z) <= 1, 1);
    assert_true(mesh->bounds.max.y > 0.9);
}

TEST(each_form_has_its_vertices)
{
#define FORM(fields)                                                                           \
    "ParticleSystem { particleSize 2 4 emitter PointEmitter { position 5 0 0 direction 0 0 1 " \
    "speed 1 } " fields " }"
    open_world(FORM("geometryType \"LINE\""));
    assert_int_equal(mesh->primitive, WH_LINES);
    assert_at(0, 1e-6, 5, 0, 2);
    assert_at(1, 1e-6, 5, 0, -2);
    static const char *const quads[] = {FORM(""), FORM("geometryType \"TRIANGLE\""),
                                        FORM("geometryType \"SPRITE\"")};
    for (size_t i = 0; i < WH_COUNT(quads); i++) {
        open_world(quads[i]);
        assert_int_equal(mesh->index_count, 6);
        assert_at(0, 1e-6, 4, -2, 0);
        assert_at(2, 1e-6, 6, 2, 0);
    }
    open_world(FORM("geometryType \"GEOMETRY\" geometry DEF B Box { }"));
    assert_near(mesh->bounds.max.x, 6, 1e-6);
    run_for(0.11, 100);
    assert_int_equal(mesh->index_count, 5 * 36);
    wh_pick pick;
    assert_false(wh_pick_ray(world->core, wh_world_camera(world->core),
                             &(wh_ray){{5, 0, 9}, {0, 0, -1}}, INFINITY, &pick));
}

TEST(ramps_follow_the_share_of_a_life_or_else_seconds)
{
#define RAMPED(middle, last)                                                                 \
    "ParticleSystem { maxParticles 1 particleLifetime 8 lifetimeVariation 0 "                \
    "colorKey [ 0 " last " ] colorRamp ColorRGBA { color [ 1 0 0 1, 0 1 0 0 ] } "            \
    "texCoordKey [ 0 " middle " ] texCoord TextureCoordinate { point [ 0 0, 1 0, 1 1, 0 1, " \
    "2 2, 3 2, 3 3, 2 3 ] } }"
    static const char *const worlds[] = {RAMPED("0.375", "0.5"), RAMPED("3", "4")};
    for (size_t i = 0; i < WH_COUNT(worlds); i++) {
        open_world(worlds[i]);
        run_for(2, 4);
        for (int part = 0; part < 4; part++)
            assert_near(mesh->colors[12 + part], ((const double[]){1, 1, 0, 0.5})[part], 0.01);
        assert_near(mesh->texcoords[0][4], 1, 0);
        run_for(1.25, 4);
        assert_near(mesh->texcoords[0][4], 3, 0);
        assert_nothing_logged();
    }
}

TEST(bounds_with_no_faces_get_one_warning)
{
    open_world(
        POINTS("physics BoundedPhysicsModel { geometry Polyline2D { lineSegments [ 0 0 1 1 ] } }"));
    run_for(1, 20);
    assert_logged("BoundedPhysicsModel's geometry has no faces");
    assert_null(strstr(strstr(logged(), "no faces") + 1, "no faces"));
}

TEST(bad_values_get_a_message)
{
    static const char *const cases[][2] = {
        {POINTS("maxParticles 2147483647"), "test.wrl:3:7: error: the world's geometry is larger"},
        {POINTS("maxParticles -5"), "is negative, so there are no particles"},
        {POINTS("physics ForcePhysicsModel { }"), "no effect while the emitter's mass is 0"},
        {POINTS("emitter SurfaceEmitter { }"), "SurfaceEmitter has no surface"},
        {POINTS("emitter PointEmitter { speed -1 }"), "must not be negative"},
        {POINTS("colorKey 0 color Color { }"), "colorKey has 1 keys for 0 colours"},
        {POINTS("emitter VolumeEmitter { coordIndex [ 0 1 9 ] coord Coordinate { point 0 0 0 } }"),
         "coordIndex"},
        {POINTS("texCoord TextureCoordinate { point 0 0 }"), "texCoordKey is ignored"},
        {"ParticleSystem { geometry Box { } texCoord TextureCoordinate { point 0 0 } }",
         "texCoordKey is ignored"},
        {"ParticleSystem { geometryType \"BLOB\" }", "there is no geometryType \"BLOB\""},
    };
    for (size_t i = 0; i < WH_COUNT(cases); i++) {
        open_world(cases[i][0]);
        assert_logged(cases[i][1]);
        step_by(world, 1);
    }
}

TEST(extreme_times_and_speeds_neither_hang_nor_spoil_the_mesh)
{
    open_world(POINTS("particleLifetime 1e-30 lifetimeVariation 9") STORM);
    step_by(world, 1e12);
    step_by(world, 1e200);
    open_world(POINTS("emitter PointEmitter { speed 3e38 mass 1e-38 } physics [ "
                      "ForcePhysicsModel { force 3e38 0 0 } BoundedPhysicsModel { geometry Box { } "
                      "damping 1e30 } ]"));
    run_for(2, 2);
    assert_share(isfinite(wh_length(point)), 1);
}

TEST(particles_pass_through_every_encoding)
{
    const char *text = X3D_HEADER STORM;
    assert_contains(converted(text, "a.x3dj"), "\"WindPhysicsModel\"");
    text = converted(converted(text, "a.x3d"), "a.x3dv");
    assert_contains(text, "emitter ConeEmitter");
    assert_contains(text, "turbulence 0.3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_flies_on_its_parabola_at_any_rate),
        cmocka_unit_test(gusts_turbulence_and_births_are_the_same_at_any_rate),
        cmocka_unit_test(the_seed_decides_and_math_random_is_left_alone),
        cmocka_unit_test(they_come_at_an_even_rate_and_last_their_lifetime),
        cmocka_unit_test(an_explosion_is_one_even_burst_whose_lives_vary_evenly),
        cmocka_unit_test(disabling_clears_it_and_its_numbers_can_change),
        cmocka_unit_test(a_cone_is_filled_evenly),
        cmocka_unit_test(polylines_emit_by_length),
        cmocka_unit_test(surfaces_emit_by_area_along_their_normals),
        cmocka_unit_test(volumes_are_filled_evenly),
        cmocka_unit_test(a_bounce_keeps_its_height_or_loses_its_damping),
        cmocka_unit_test(nothing_leaves_a_closed_box),
        cmocka_unit_test(each_form_has_its_vertices),
        cmocka_unit_test(ramps_follow_the_share_of_a_life_or_else_seconds),
        cmocka_unit_test(bounds_with_no_faces_get_one_warning),
        cmocka_unit_test(bad_values_get_a_message),
        cmocka_unit_test(extreme_times_and_speeds_neither_hang_nor_spoil_the_mesh),
        cmocka_unit_test(particles_pass_through_every_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
