/* early_extent_test.c - a model's extent is the same with its meshes and without them. */
#include "api/internal.h"
#include "runtime/flat_scene.h"
#include "runtime/roles/geometry.h"
#include "support/support.h"

/* Only the first three points are in a sound face. */
#define FACES                                                                            \
    "Shape { geometry DEF Faces IndexedFaceSet { coordIndex [ 0 1 2 -1 3 0 -1 4 0 9 ]\n" \
    "  coord Coordinate { point [ 1 2 3, 4 0 1, 2 5 0, 50 50 50, -50 0 0 ] } } }\n"
#define FAR "Transform { translation 900 0 0 children Shape { geometry Box { } } }"

static void check(const char *text, bool is_meshed)
{
    whirl_options options = test_options();
    whirl_world *world = whirl_world_create(&options);
    assert_int_equal(load_text(world, text), WHIRL_OK);
    wh_camera camera = {.position = {0, 0, 10}, .orientation = WH_NO_TURN};
    wh_box early = wh_flat_scene_early_extent(world->core, &camera);
    const wh_node *faces = wh_api_node(world, whirl_world_find(world, "Faces"));
    assert_int_equal(wh_to_geometry(faces)->store != NULL, is_meshed);
    wh_box exact = wh_flat_scene_extent(world->core, &camera);
    assert_false(wh_box_is_empty(&exact));
    assert_memory_equal(&early, &exact, sizeof early);
    whirl_world_destroy(world);
}

TEST(it_goes_by_the_points_that_are_shown)
{
    check(FACES, false);
    check("Transform { rotation 1 2 3 1 scale 1 2 3 children " FACES " }", false);
    check(FACES "Switch { choice " FAR " } Collision { proxy " FAR " }", false);
    check(FACES "LOD { range 5 level [ " FAR " Shape { geometry Sphere { radius 9 } } ] }", false);
    check(FACES "Shape { geometry IndexedFaceSet { } }", false);
    check(FACES "Transform { rotation 0 1 0 2 children Shape { geometry USE Faces } }", false);
    check("DEF Part " FACES "Transform { rotation 1 0 0 2 children USE Part }", false);
}

TEST(what_it_cannot_tell_is_meshed)
{
    check(FACES "Shape { geometry Text { string \"wide enough to count\" } }", true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_by_the_points_that_are_shown),
        cmocka_unit_test(what_it_cannot_tell_is_meshed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
