/* batches_test.c - what a frame costs in calls and uploads. */
#include "render/drawing.h"

#include "render/list/view_space.h"

#define POINTS(x) "[ " x " -2 0, 2 -2 0, 2 2 0, " x " 2 0 ]"
#define FACE(name)                     \
    "IndexedFaceSet { coord DEF " name \
    " Coordinate { point " POINTS("-2") " } coordIndex [ 0 1 2 3 ] }"

TEST(equal_meshes_of_different_nodes_take_one_call)
{
    wh_buffer text = {0};
    wh_buffer_add_text(&text, VIEW);
    for (int i = 0; i < 81; i++)
        wh_buffer_printf(
            &text,
            PLACED("translation %d %d 0", SHAPE(GLOWING("%d 1 0"), "Box { size 0.5 0.5 0.01 }")),
            i % 9 - 4, i / 9 - 4, i % 2);
    show(wh_buffer_text(&text));
    wh_buffer_free(&text);
    assert_int_equal(picture.stats.shapes, 81);
    assert_int_equal(picture.stats.triangles, 81 * 12);
    assert_int_equal(picture.stats.draw_calls, 1);
    assert_in_range(picture.stats.geometry_bytes, 1, 2000);
    assert_middle(0, 255, 0);
    assert_pixel(60, 50, 255, 255, 0);
}

TEST(moving_a_shape_uploads_neither_geometry_nor_textures)
{
    show(VIEW "DEF Mover " PLACED("", SHAPE(IMAGE("1 1 3 0x123456"), "Cone { }")));
    assert_true(picture.stats.geometry_bytes > 0);
    assert_int_equal(picture.stats.texture_bytes, 3);
    change("Mover.translation", "3 0 0");
    assert_pixel(80, 50, 0x12, 0x34, 0x56);
    assert_int_equal(picture.stats.geometry_bytes, 0);
    assert_int_equal(picture.stats.texture_bytes, 0);
}

TEST(a_morphing_mesh_leaves_its_twin_alone_and_uploads_only_what_moves)
{
    show(VIEW PLACED("translation 0 2.5 0", SHAPE("", FACE("Upper")))
             PLACED("translation 0 -2.5 0", SHAPE("", FACE("Lower"))));
    assert_int_equal(picture.stats.draw_calls, 1);
    change("Upper.point", POINTS("0.5"));
    change("Upper.point", POINTS("1"));
    assert_pixel(50, 25, 0, 0, 0);
    assert_pixel(50, 75, 255, 255, 255);
    change("Upper.point", POINTS("-1"));
    assert_pixel(50, 25, 255, 255, 255);
    assert_int_equal(picture.stats.geometry_bytes, 4 * sizeof(float[8])); /* no indices */
}

/* 100 x 100 points across the view, of which those of `raised` rows in the middle stand out. */
static void append_terrain_points(wh_buffer *text, int raised)
{
    wh_buffer_add_text(text, "[");
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            wh_buffer_printf(text, "%d %d %d,", x - 50, y - 50,
                             x == 50 && y >= 50 && y < 50 + raised ? 3 : 0);
    wh_buffer_add_text(text, "]");
}

static void show_terrain(int raised)
{
    wh_buffer text = {0};
    wh_buffer_add_text(&text, VIEW "Shape { appearance Appearance { material Material {} } "
                                   "geometry IndexedFaceSet { creaseAngle 1 coordIndex [");
    for (int at = 0; at < 9900; at++)
        if (at % 100 < 99)
            wh_buffer_printf(&text, "%d %d %d %d -1 ", at, at + 1, at + 101, at + 100);
    wh_buffer_add_text(&text, "] coord DEF Points Coordinate { point ");
    append_terrain_points(&text, raised);
    wh_buffer_add_text(&text, "} } } DEF I CoordinateInterpolator {} "
                              "ROUTE I.value_changed TO Points.point");
    show(wh_buffer_text(&text));
    wh_buffer_free(&text);
}

TEST(a_few_moved_points_upload_only_their_neighbourhood)
{
    static uint8_t expected[SIDE * SIDE * 4];
    show_terrain(3);
    memcpy(expected, picture.pixels, sizeof expected);
    show_terrain(0);
    size_t whole = picture.stats.geometry_bytes;
    assert_memory_not_equal(picture.pixels, expected, sizeof expected);
    /* The renderer misses the first two moves, though the mesh follows each. */
    for (int raised = 1; raised <= 3; raised++) {
        wh_buffer text = {0};
        append_terrain_points(&text, raised);
        send_event(picture.world, "Points.point", wh_buffer_text(&text));
        step_by(picture.world, 1);
        whirl_info info = {.size = sizeof info};
        whirl_world_info(picture.world, &info);
        wh_buffer_free(&text);
    }
    redraw();
    assert_in_range(picture.stats.geometry_bytes, 1, whole / 40);
    assert_memory_equal(picture.pixels, expected, sizeof expected);
}

TEST(a_fine_mesh_lit_at_its_vertices_looks_as_if_lit_per_pixel)
{
    /* The same lamp over a grid of tiny cells, and over one large face. */
#define LAMP VIEW NO_HEADLIGHT "PointLight { location 0 0 2 }"
#define GLOSS MATERIAL("diffuseColor 0.5 0.5 0 specularColor 0 0.5 1 shininess 0.05")
    wh_buffer text = {0};
    wh_buffer_add_text(&text,
                       LAMP "Transform { translation -2 2 0 rotation 1 0 0 1.570796 children "
                            "Shape { appearance Appearance { " GLOSS "} geometry ElevationGrid "
                            "{ xDimension 51 zDimension 51 xSpacing 0.08 zSpacing 0.08 height [");
    for (int i = 0; i < 51 * 51; i++)
        wh_buffer_add_text(&text, " 0");
    wh_buffer_add_text(&text, "] } } }");
    show(wh_buffer_text(&text));
    wh_buffer_free(&text);
    uint8_t row[SIDE][4];
    memcpy(row, pixel_at(0, 47), sizeof row);
    show(LAMP CARD(GLOSS));
    assert_true(row[MIDDLE][2] > 200);
    for (int x = 32; x < 68; x++)
        assert_pixel(x, 47, row[x][0], row[x][1], row[x][2]);
}

/* Each tile has a red lamp above its middle, which also reaches the four tiles beside it at 45
 * degrees. Every other tile has a green spot, and the sun is blue. */
TEST(shapes_under_lamps_of_their_own_share_a_call)
{
    wh_buffer text = {0};
    wh_buffer_add_text(&text, VIEW NO_HEADLIGHT "DirectionalLight { color 0 0 0.5 }");
    for (int i = 0; i < 81; i++)
        wh_buffer_printf(
            &text,
            PLACED("translation %d %d 0",
                   "PointLight { location 0 0 1 radius 1.5 color 0.2 0 0 } "
                   "SpotLight { location 0 0 1 radius 2 cutOffAngle 0.3 color 0 %d 0 attenuation 0 "
                   "0 2 }" SHAPE(MATERIAL("diffuseColor 1 1 1"), "Box { size 0.3 0.3 0.001 }")),
            i % 9 - 4, i / 9 - 4, i % 2);
    show(wh_buffer_text(&text));
    wh_buffer_free(&text);
    assert_int_equal(picture.stats.draw_calls, 1);
    for (int i = 0; i < 81; i++) {
        int x = i % 9 - 4, y = i / 9 - 4, beside = 4 - (abs(x) == 4) - (abs(y) == 4);
        assert_pixel(50 + 10 * x, 50 - 10 * y, (int)lrint(51 * (1 + beside * sqrt(0.5))),
                     i % 2 * 128, 128);
    }
}

static unsigned next_random(unsigned *seed, unsigned below)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % below;
}

/* Glass squares and cubes of three meshes, each at a depth of its own. From the front, and without
 * perspective, each pixel is their colours laid on in that order. */
TEST(regrouped_glass_blends_as_if_drawn_from_far_to_near)
{
    enum { COUNT = 300 };
    static const char *const meshes[] = {"Box { size 4 4 0.01 }", "Rectangle2D { size 6 6 }",
                                         "Box { size 10 10 0.01 }"};
    static float expected[SIDE][SIDE][3];
    memset(expected, 0, sizeof expected);
    wh_buffer text = {0};
    wh_buffer_add_text(&text, X3D_4 "OrthoViewpoint { fieldOfView [ 0 0 101 101 ] }");
    unsigned seed = 1;
    for (int i = 0; i < COUNT; i++) {
        unsigned x = 5 + next_random(&seed, 91), y = 5 + next_random(&seed, 91);
        unsigned kind = next_random(&seed, 3), color = 1 + next_random(&seed, 7),
                 half = kind == 2 ? 5 : 2 + kind;
        wh_buffer_printf(
            &text,
            PLACED(
                "translation %u %u %d",
                SHAPE("material UnlitMaterial { emissiveColor %u %u %u transparency 0.5 }", "%s")),
            x, y, i - COUNT, color & 1, color >> 1 & 1, color >> 2, meshes[kind]);
        for (unsigned row = y - half; row < y + half; row++)
            for (unsigned column = x - half; column < x + half; column++)
                for (int k = 0; k < 3; k++)
                    expected[row][column][k] =
                        (expected[row][column][k] + 255.0F * (float)(color >> k & 1)) / 2;
    }
    show(wh_buffer_text(&text));
    wh_buffer_free(&text);
    assert_in_range(picture.stats.draw_calls, 3, COUNT / 4);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_pixel(x, SIDE - 1 - y, (int)lrintf(expected[y][x][0]),
                         (int)lrintf(expected[y][x][1]), (int)lrintf(expected[y][x][2]));
}

TEST(glass_that_is_smaller_than_a_pixel_shows_where_it_meets_a_sample)
{
    show(VIEW "DEF T " PLACED(
        "", SHAPE(MATERIAL("diffuseColor 0 0 0 emissiveColor 1 1 1 transparency 0.5"),
                  "Box { size 0.04 0.04 0.001 }")));
    assert_middle(128, 128, 128);
    change("T.translation", "0.019 0 0");
    assert_middle(128, 128, 128);
    change("T.translation", "0.035 0 0");
    assert_int_equal(picture.stats.draw_calls, 0);
    picture.options.samples = 4;
    redraw();
    assert_int_equal(lit_pixels(), 1);
}

TEST(the_area_of_a_box_holds_its_corners_in_any_view)
{
    unsigned seed = 2;
    int partial = 0, seen = 0;
    for (int i = 0; i < 500; i++) {
        wh_camera camera = {.orientation = WH_NO_TURN,
                            .width = 300,
                            .height = 200,
                            .orthographic = i % 2,
                            .exact_window = true,
                            .window = {-1, -0.4, 2, 1.6}};
        float projection[16], rows[3][4];
        wh_projection(&camera, (wh_depth_range){1, 9}, false, projection);
        for (int k = 0; k < 12; k++)
            rows[k / 4][k % 4] = (float)next_random(&seed, 200) / 100 - (k == 11 ? 3.0F : 1.0F);
        const wh_box box = {{0.1, -0.2, 0}, {0.3, 0.1, 0.1}};
        wh_screen_area area =
            wh_screen_area_of(&box, (const float(*)[4])rows, projection, &camera, 0.5F);
        partial += area.right - area.left < 100 && area.top - area.bottom < 100;
        for (int corner = 0; corner < 8; corner++) {
            double at[3];
            for (int k = 0; k < 3; k++)
                at[k] = rows[k][0] * (corner & 1 ? 0.3 : 0.1) +
                        rows[k][1] * (corner & 2 ? 0.1 : -0.2) +
                        rows[k][2] * (corner & 4 ? 0.1 : 0) + rows[k][3];
            double depth = camera.orthographic ? 1 : -at[2];
            double x = (at[0] / depth + 1) * 100, y = (at[1] / depth + 0.4) * 100;
            if (x < 0 || x >= 300 || y < 0 || y >= 200)
                continue;
            assert_in_range((int)x, area.left, area.right);
            assert_in_range((int)y, area.bottom, area.top);
            seen++;
        }
    }
    assert_true(partial > 400 && seen > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_meshes_of_different_nodes_take_one_call),
        cmocka_unit_test(moving_a_shape_uploads_neither_geometry_nor_textures),
        cmocka_unit_test(a_morphing_mesh_leaves_its_twin_alone_and_uploads_only_what_moves),
        cmocka_unit_test(a_few_moved_points_upload_only_their_neighbourhood),
        cmocka_unit_test(a_fine_mesh_lit_at_its_vertices_looks_as_if_lit_per_pixel),
        cmocka_unit_test(shapes_under_lamps_of_their_own_share_a_call),
        cmocka_unit_test(regrouped_glass_blends_as_if_drawn_from_far_to_near),
        cmocka_unit_test(glass_that_is_smaller_than_a_pixel_shows_where_it_meets_a_sample),
        cmocka_unit_test(the_area_of_a_box_holds_its_corners_in_any_view),
    };
    return run_on_core_and_es(tests, open_picture, close_picture);
}
