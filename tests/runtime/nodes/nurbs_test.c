/* nurbs_test.c - NURBS against formulas and SciPy, in X3D's form and the amendment's. */
#include <stdio.h>

#include "api/internal.h"
#include "base/number.h"
#include "runtime/private.h"
#include "support/convert.h"
#include "support/meshes.h"

#define H "0.70710678"
#define ARC_KNOTS "[0 0 0 1 1 2 2 3 3 4 4 4]"
#define ARC_WEIGHTS "[1 " H " 1 " H " 1 " H " 1 " H " 1]"
/* Anticlockwise, of radius 1. */
#define CIRCLE_POINTS(z)                                                                         \
    "[1 0 " z ", " H " " H " " z ", 0 1 " z ", -" H " " H " " z ", -1 0 " z ", -" H " -" H " " z \
    ", 0 -1 " z ", " H " -" H " " z ", 1 0 " z "]"
#define CIRCLE_2D(more)                                                                        \
    "NurbsCurve2D { knot " ARC_KNOTS " weight " ARC_WEIGHTS " controlPoint " CIRCLE_POINTS("") \
        more "}"
/* z = x * x + y * y, from -1 to 1 each way. */
#define BOWL_POINTS "[-1 -1 2, 0 -1 0, 1 -1 2, -1 0 0, 0 0 -2, 1 0 0, -1 1 2, 0 1 0, 1 1 2]"
#define BOWL "uDimension 3 vDimension 3 controlPoint DEF C Coordinate { point " BOWL_POINTS " } "
#define VRML_BOWL "uDimension 3 vDimension 3 controlPoint " BOWL_POINTS " "
#define LOOP(points) "Contour2D { children ContourPolyline2D { controlPoint [" points "] } } "
#define BORDER LOOP("0 0, 1 0, 1 1, 0 1, 0 0")

static wh_vec3 vertex_of(const wh_mesh *mesh, size_t index)
{
    return wh_vec3_of(&mesh->positions[3 * index]);
}

static wh_vec3 corner_of(const wh_mesh *mesh, size_t index)
{
    return vertex_of(mesh, mesh->indices[index]);
}

/* Seen along Z; a triangle that faces away counts against it. */
static double shadow_of(const wh_mesh *mesh)
{
    double area = 0;
    for (size_t i = 0; mesh && i < mesh->index_count; i += 3)
        area += wh_cross(wh_sub(corner_of(mesh, i + 1), corner_of(mesh, i)),
                         wh_sub(corner_of(mesh, i + 2), corner_of(mesh, i)))
                    .z;
    return area / 2;
}

/* The length, seen along Z, of the edges that only one triangle has. A crack adds to it. */
static double open_edges_of(const wh_mesh *mesh)
{
    wh_map edges = {0};
    double length = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < mesh->index_count; i++) {
            wh_vec3 ends[2] = {corner_of(mesh, i), corner_of(mesh, i - i % 3 + (i + 1) % 3)};
            const double key[4] = {ends[pass].x + 0.0, ends[pass].y + 0.0, ends[!pass].x + 0.0,
                                   ends[!pass].y + 0.0};
            if (pass == 0)
                assert_true(wh_map_set(&edges, WH_KEY(key), &edges));
            else if (!wh_map_get(&edges, WH_KEY(key)))
                length += hypot(key[2] - key[0], key[3] - key[1]);
        }
    }
    wh_map_free(&edges);
    return length;
}

/* A bowl's, which must hold between the vertices too. */
static void assert_follows_bowl(const wh_mesh *mesh)
{
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        wh_vec3 at = wh_mix(wh_mix(corner_of(mesh, i), corner_of(mesh, i + 1), 0.5),
                            corner_of(mesh, i + 2), 1.0 / 3);
        assert_near(at.z, at.x * at.x + at.y * at.y, 0.002);
    }
}

TEST(a_circle_is_exact)
{
    wh_mesh *mesh =
        x3d_mesh_of("NurbsCurve { tessellation 40 knot " ARC_KNOTS " weight " ARC_WEIGHTS
                    " controlPoint Coordinate { point " CIRCLE_POINTS("0") " } }");
    assert_int_equal(mesh->index_count, 2 * 40);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        assert_near(wh_length(vertex_of(mesh, i)), 1, 2e-7);
    assert_int_equal(mesh_after("G.tessellation", "-4")->index_count, 2 * 4 * 9);
    assert_nothing_logged();
}

TEST(a_sphere_is_exact_closed_and_has_normals_at_its_poles)
{
    static const double ring[9][2] = {{1, 0},   {1, 1},  {0, 1},  {-1, 1}, {-1, 0},
                                      {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    wh_buffer points = {0}, weights = {0}, text = {0};
    for (size_t i = 0; i < 45; i++) {
        const double *around = ring[i % 9], *up = ring[(i / 9 + 6) % 8];
        double weight = pow(sqrt(0.5), (double)(i % 9 % 2 + i / 9 % 2));
        const double point[3] = {up[0] * around[0], up[0] * around[1], up[1]};
        for (size_t part = 0; part < 3; part++)
            wh_buffer_printf(&points, "%s ", wh_format_double(2 * point[part] * weight).text);
        wh_buffer_printf(&weights, "%s ", wh_format_double(weight).text);
    }
    wh_buffer_printf(&text,
                     "NurbsPatchSurface { uDimension 9 vDimension 5 uTessellation 120 "
                     "vTessellation 60 uKnot " ARC_KNOTS " vKnot [0 0 0 1 1 2 2 2] weight [%s] "
                     "controlPoint CoordinateDouble { point [%s] } }",
                     weights.chars, points.chars);
    wh_mesh *mesh = x3d_mesh_of(text.chars);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        assert_near(wh_length(vertex_of(mesh, i)), 2, 1e-6);
        assert_near(wh_dot(wh_vec3_of(&mesh->normals[3 * i]), vertex_of(mesh, i)), 2, 1e-4);
    }
    assert_int_equal(triangles_in(mesh), 2 * 120 * 59);
    assert_near(area_of(mesh) / (16 * WH_PI), 1, 0.001);
    assert_near(volume_of(mesh) / (32 * WH_PI / 3), 1, 0.002);
    wh_buffer_free(&points);
    wh_buffer_free(&weights);
    wh_buffer_free(&text);
}

/* The values are those of scipy.interpolate.BSpline 1.10.1, on the homogeneous points. */
TEST(a_rational_surface_agrees_with_scipy)
{
    static const char *const rows[][3] = {
        {"0 0", "-1.250000 1.500000 1.750000", "0.989861 -0.083684 -0.114767"},
        {"0.2 0.9", "-1.743205 -1.379901 -0.255296", "0.586410 0.126864 0.800018"},
        {"0.375 0.5", "0.195647 -1.754573 1.217875", "-0.291398 0.377828 -0.878825"},
        {"0.8 0.1", "2.887553 -0.620116 -1.562811", "-0.883051 -0.112603 0.455568"},
        {"1 1", "-5.750000 -2.875000 1.125000", "0.869675 0.314623 0.380365"}};
    whirl_world *world = world_after_frame_0(
        X3D_HEADER "DEF I NurbsSurfaceInterpolator { uDimension 5 vDimension 4 uOrder 4 "
                   "uKnot [1 1 1 1 2.5 5 5 5 5] vKnot [0 1 3 4 4.5 7 8] "
                   "weight [1 1.5 1 0.5 1 1.5 1 2 1 1.5 2 2 1 0.5 1.5 1.5 2 1 1 0.5] "
                   "controlPoint Coordinate { point [-1 0 5, 9 -9 -7, 6 9 -5, -4 7 -1, -4 6 -5, "
                   "-2 3 1, -8 -9 7, 5 6 1, 6 -3 -1, 5 -7 -4, -7 -1 9, -7 -2 -2, 8 -6 0, -5 -9 5, "
                   "-8 -4 0, 0 -7 9, 5 9 -8, 4 -4 1, 8 -4 4, -6 -3 9] } }");
    for (size_t i = 0; i < WH_COUNT(rows); i++) {
        send_event(world, "I.set_fraction", rows[i][0]);
        step_by(world, 0.1);
        assert_field_near(world, "I.position_changed", rows[i][1], 2e-6);
        assert_field_near(world, "I.normal_changed", rows[i][2], 2e-6);
    }
    whirl_world_destroy(world);
}

TEST(interpolators_follow_a_curve_and_its_tangent)
{
    whirl_world *world = world_after_frame_0(
        X3D_HEADER "DEF P NurbsPositionInterpolator { knot [2 2 2 6 6 6] controlPoint DEF C "
                   "Coordinate { point [0 0 0, 0 0 2, 2 0 2] } } "
                   "DEF O NurbsOrientationInterpolator { controlPoint USE C }");
    send_event(world, "P.set_fraction", "0.5");
    send_event(world, "O.set_fraction", "0.5");
    step_by(world, 0.1);
    assert_field_near(world, "P.value_changed", "0.5 0 1.5", 1e-6);
    assert_field_near(world, "O.value_changed", "0 1 0 0.785398", 1e-6);
    send_event(world, "P.set_fraction", "7");
    step_by(world, 0.1);
    assert_field(world, "P.value_changed", "2 0 2");
    whirl_world_destroy(world);

    world = world_after_frame_0(
        "DEF P NurbsPositionInterpolator { knot [2 2 2 6 6 6] keyValue [0 0 0, 0 0 2, 2 0 2] }");
    send_event(world, "P.set_fraction", "4");
    step_by(world, 0.1);
    assert_field_near(world, "P.value_changed", "0.5 0 1.5", 1e-6);
    assert_nothing_logged();
    whirl_world_destroy(world);
}

#define CLOSED_SQUARE                                                                            \
    "NurbsCurve { closed TRUE controlPoint Coordinate { point [0 0 0, 2 0 0, 2 2 0, 0 2 0, 0 0 " \
    "0] } }"

TEST(a_closed_curve_is_smooth_where_its_ends_meet)
{
    wh_mesh *mesh = x3d_mesh_of(CLOSED_SQUARE);
    assert_numbers(bounds_of(mesh), "0 0 0 2 2 0");
    assert_near(vertex_of(mesh, 0).x, 1, 0);
    assert_memory_equal(mesh->positions, &mesh->positions[3 * mesh->vertex_count - 3], 12);
}

TEST(a_repeated_knot_keeps_its_corner)
{
    wh_mesh *mesh = x3d_mesh_of(
        "NurbsPatchSurface { uDimension 3 vDimension 2 uOrder 2 vOrder 2 uTessellation 3 "
        "controlPoint Coordinate { point [0 0 0, 1 0 0, 1 0 -1, 0 1 0, 1 1 0, 1 1 -1] } }");
    assert_near(area_of(mesh), 2, 1e-6);
    assert_numbers(seen_along(mesh, (wh_vec3){0.99, 0.25, 1}, (wh_vec3){0, 0, -1}),
                   "1, 0 0 1, 0.495 0.25");
}

static wh_mesh *trimmed_bowl(const char *contours)
{
    wh_buffer text = {0};
    wh_buffer_printf(&text,
                     "NurbsTrimmedSurface { " BOWL
                     "uTessellation 32 vTessellation 32 trimmingContour [%s] }",
                     contours);
    wh_mesh *mesh = x3d_mesh_of(text.chars);
    wh_buffer_free(&text);
    return mesh;
}

TEST(trimming_keeps_the_right_area_and_the_curvature_with_no_crack)
{
    /* A hole of 64 sides, whose radius on the bowl is 0.5. */
    static const struct {
        const char *outer;
        double x, way, share;
    } cases[] = {{BORDER, 0.5, -1, 1},
                 {LOOP("-10 -10, 10 -10, 10 10, -10 10"), 0.5, -1, 1},
                 {BORDER, 0.5, 1, 1},
                 {BORDER, 1, -1, 0.5},
                 {"", 0.5, -1, 1}};
    for (size_t i = 0; i < WH_COUNT(cases); i++) {
        wh_buffer text = {0};
        wh_buffer_printf(&text, "%s Contour2D { children ContourPolyline2D { controlPoint [",
                         cases[i].outer);
        for (int k = 0; k < 64; k++) {
            double angle = cases[i].way * k * WH_PI / 32;
            wh_buffer_printf(&text, "%s %s,", wh_format_double(cases[i].x + cos(angle) / 4).text,
                             wh_format_double(0.5 + sin(angle) / 4).text);
        }
        wh_buffer_add_text(&text, "] } }");
        wh_mesh *mesh = trimmed_bowl(text.chars);
        double share = cases[i].share;
        assert_near(shadow_of(mesh), 4 - share * 8 * sin(WH_PI / 32), 1e-6);
        assert_near(open_edges_of(mesh), 8 - (share < 1) + share * 64 * sin(WH_PI / 64), 1e-5);
        assert_follows_bowl(mesh);
        wh_buffer_free(&text);
    }
}

TEST(trimming_keeps_islands_and_shapes_within_one_cell)
{
    wh_mesh *mesh = trimmed_bowl(BORDER LOOP("0.1 0.1, 0.1 0.9, 0.9 0.9, 0.9 0.1")
                                     LOOP("0.51 0.51, 0.52 0.51, 0.51 0.52"));
    assert_near(shadow_of(mesh), 4 * (1 - 0.64 + 0.00005), 1e-6);
    assert_null(trimmed_bowl(LOOP("2 2, 3 2, 3 3")));
    assert_near(shadow_of(trimmed_bowl("Contour2D { }")), 4, 1e-6);
}

TEST(random_star_shaped_contours_have_their_area)
{
    uint64_t random = 1;
    for (int round = 0; round < 20; round++) {
        enum { CORNERS = 12 };
        wh_vec3 corners[CORNERS];
        wh_buffer text = {0};
        wh_buffer_add_text(&text, "Contour2D { children ContourPolyline2D { controlPoint [");
        for (int i = 0; i < CORNERS; i++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            double radius = 0.15 + 0.35 * (double)(random >> 40) / (1 << 24);
            /* Many corners and edges then lie on the lines of the grid. */
            double unit = round % 2 ? 64 : 1e6, angle = 2 * WH_PI * i / CORNERS;
            corners[i] = (wh_vec3){0.5 + rint(radius * cos(angle) * unit) / unit,
                                   0.5 + rint(radius * sin(angle) * unit) / unit, 0};
            wh_buffer_printf(&text, "%s %s,", wh_format_double(corners[i].x).text,
                             wh_format_double(corners[i].y).text);
        }
        wh_buffer_add_text(&text, "] } }");
        double area = 0, length = 0;
        for (int i = 0; i < CORNERS; i++) {
            area += 2 * wh_cross(corners[i], corners[(i + 1) % CORNERS]).z;
            length += 2 * wh_length(wh_sub(corners[i], corners[(i + 1) % CORNERS]));
        }
        wh_mesh *mesh = trimmed_bowl(text.chars);
        assert_near(shadow_of(mesh), area, 1e-6);
        assert_near(open_edges_of(mesh), length, 1e-5);
        assert_follows_bowl(mesh);
        wh_buffer_free(&text);
    }
}

/* It goes through the flat scene, which must hear of the parts too. */
static double right_edge_after(const char *path, const char *value)
{
    uint64_t triangles;
    double min[3], max[3];
    assert_true(whirl_world_measure(mesh_world(), &triangles, min, max));
    mesh_after(path, value);
    assert_true(whirl_world_measure(mesh_world(), &triangles, min, max));
    return max[0];
}

TEST(a_surface_follows_its_parts)
{
    trimmed_bowl(
        "DEF K Contour2D { children DEF L ContourPolyline2D { controlPoint [0 0, 0.5 0, 0 1] } }");
    assert_near(right_edge_after("L.controlPoint", "[0 0, 0.75 0, 0 1]"), 0.5, 1e-6);
    assert_near(
        right_edge_after("K.addChildren", "ContourPolyline2D { controlPoint [-1 0.5, -1 0.2] }"),
        0.5, 1e-6);
    assert_near(right_edge_after("G.trimmingContour", "[]"), 1, 1e-6);

    x3d_mesh_of("NurbsSweptSurface { crossSectionCurve " CIRCLE_2D(
        "") " trajectoryCurve NurbsCurve "
            "{ order 2 controlPoint DEF C Coordinate { point [0 0 0, 0 1 0] } } }");
    assert_near(right_edge_after("C.point", "[5 0 0, 5 1 0]"), 6, 1e-6);
}

#define TORUS                                                                                     \
    "NurbsSwungSurface { profileCurve " CIRCLE_2D(                                                \
        "tessellation 100") " trajectoryCurve "                                                   \
                            "NurbsCurve2D { tessellation 100 knot " ARC_KNOTS                     \
                            " weight " ARC_WEIGHTS " controlPoint [3 0, "                         \
                            "2.12132 2.12132, 0 3, -2.12132 2.12132, -3 0, -2.12132 -2.12132, 0 " \
                            "-3, 2.12132 -2.12132, 3 0] } }"

TEST(a_swung_circle_is_a_torus)
{
    wh_mesh *mesh = x3d_mesh_of(TORUS);
    assert_numbers(bounds_of(mesh), "-4 -1 -4 4 1 4");
    assert_near(area_of(mesh) / (4 * WH_PI * WH_PI * 3), 1, 0.001);
    assert_near(fabs(volume_of(mesh)) / (2 * WH_PI * WH_PI * 3), 1, 0.002);
}

static const char *texture_at_quarter(const char *tex_coord)
{
    char text[512];
    snprintf(text, sizeof text,
             "NurbsPatchSurface { uDimension 2 vDimension 2 uOrder 2 vOrder 2 controlPoint "
             "Coordinate { point [0 0 0, 4 0 0, 0 4 0, 4 4 0] } texCoord %s }",
             tex_coord);
    return seen_along(x3d_mesh_of(text), (wh_vec3){1, 2, 1}, (wh_vec3){0, 0, -1});
}

TEST(texture_coordinates_come_from_the_parameters_a_list_or_a_spline)
{
    assert_numbers(texture_at_quarter("NULL"), "1, 0 0 1, 0.25 0.5");
    assert_numbers(texture_at_quarter("TextureCoordinate { point [0 0, 8 0, 0 2, 8 2] }"),
                   "1, 0 0 1, 2 1");
    assert_numbers(texture_at_quarter("NurbsTextureCoordinate { uDimension 3 vDimension 2 vOrder 2 "
                                      "controlPoint [0 0, 0 0, 16 0, 0 6, 0 6, 16 6] }"),
                   "1, 0 0 1, 1 3");
    assert_nothing_logged();
}

TEST(sets_and_groups_scale_tessellation)
{
    wh_mesh *mesh = mesh_in(X3D_HEADER "Shape { geometry DEF G NurbsPatchSurface { " BOWL
                                       "uTessellation 4 vTessellation 4 } } "
                                       "DEF S NurbsSet { geometry USE G tessellationScale 2 }");
    assert_int_equal(triangles_in(mesh), 2 * 8 * 8);
    assert_int_equal(triangles_in(mesh_after("S.tessellationScale", "0.5")), 2 * 2 * 2);
    assert_int_equal(triangles_in(mesh_after("S.geometry", "[]")), 2 * 4 * 4);
    mesh = mesh_in("DEF S NurbsGroup { tessellationScale 3 children Shape { geometry DEF G "
                   "NurbsSurface { " VRML_BOWL "uTessellation 1 vTessellation 1 } } }");
    assert_int_equal(triangles_in(mesh), 2 * 3 * 3);
    assert_int_equal(triangles_in(mesh_after("S.tessellationScale", "1")), 2);
}

#define VRML_TRIMMED                                                                               \
    "TrimmedSurface { surface NurbsSurface { " VRML_BOWL "} trimmingContour Contour2D { children " \
    "[ Polyline2D { point [0 0, 1 0] } NurbsCurve2D { order 2 controlPoint [1 0, 0 1] } ] } }"

TEST(the_amendments_nodes_need_no_warning)
{
    assert_near(shadow_of(mesh_of(VRML_TRIMMED)), 2, 1e-6);
    assert_nothing_logged();
    wh_mesh *mesh = mesh_of("NurbsSurface { " VRML_BOWL "ccw FALSE }");
    assert_near(shadow_of(mesh), -4, 1e-6);
    assert_true(mesh->normals[2] < 0);
    assert_int_equal(mesh_of("Polyline2D { lineSegments [0 0, 1 1] }")->index_count, 2);
}

TEST(an_externproto_gets_the_form_that_it_declares)
{
    static const char *const urls[] = {"urn:inet:blaxxun.com:node:NurbsCurve",
                                       "urn:ParaGraph:NurbsCurve",
                                       "urn:web3d:vrml97:node:NurbsCurve",
                                       "http://www.blaxxun.com/vrml/protos/nurbs.wrl#NurbsCurve"};
    for (size_t i = 0; i < 2 * WH_COUNT(urls); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "EXTERNPROTO C [ exposedField %s controlPoint ] \"%s\" Shape { geometry DEF G C "
                 "{ controlPoint %s [0 0 0, 1 2 0, 2 0 0] %s } }",
                 i % 2 ? "SFNode" : "MFVec3f", urls[i / 2], i % 2 ? "Coordinate { point" : "",
                 i % 2 ? "}" : "");
        assert_numbers(bounds_of(mesh_in(text)), "0 0 0 2 1 0");
        assert_nothing_logged();
    }
}

TEST(a_deformer_follows_its_volume_and_its_inputs)
{
    whirl_world *world = world_after_frame_0(
        "DEF D CoordinateDeformer { uDimension 2 vDimension 2 wDimension 2 controlPoint [0 0 0, "
        "2 0 0, 0 4 0, 2 4 0, 0 0 8, 2 0 8, 0 4 8, 2 4 8] inputCoord DEF In Coordinate { point "
        "[0.5 0.5 0.5, 3 0 0] } inputTransform DEF T Transform { } outputCoord DEF Out Coordinate "
        "{ } }");
    assert_field_near(world, "Out.point", "1 2 4, 3 0 0", 1e-6);
    send_event(world, "T.scale", "0.25 1 1");
    step_by(world, 0.1);
    assert_field_near(world, "Out.point", "0.25 2 4, 1.5 0 0", 1e-6);
    send_event(world, "In.point", "4 1 1");
    step_by(world, 0.1);
    assert_field_near(world, "Out.point", "2 4 8", 1e-6);
    assert_nothing_logged();
    whirl_world_destroy(world);
}

static void assert_converts(const char *header, const char *geometry, const char *name,
                            const char *type)
{
    wh_buffer text = {0};
    wh_buffer_printf(&text, "%sShape { geometry DEF G %s }", header, geometry);
    const wh_mesh *mesh = mesh_in(text.chars);
    char bounds[256];
    snprintf(bounds, sizeof bounds, "%s", bounds_of(mesh));
    double area = mesh->primitive == WH_TRIANGLES ? area_of(mesh) : vertex_of(mesh, 0).x;
    const char *written = converted(text.chars, name);
    assert_contains(written, type);
    mesh = mesh_in(written);
    assert_nothing_logged();
    assert_numbers(bounds_of(mesh), bounds);
    assert_near(mesh->primitive == WH_TRIANGLES ? area_of(mesh) : vertex_of(mesh, 0).x, area, 1e-4);
    wh_buffer_free(&text);
}

TEST(conversions_hold_the_geometry)
{
    assert_converts("", VRML_TRIMMED, "out.x3d", "<NurbsTrimmedSurface");
    assert_converts("", VRML_TRIMMED, "out.wrl", "Polyline2D");
    assert_converts("", "NurbsSurface { " VRML_BOWL "}", "out.x3dv", "NurbsPatchSurface");
    assert_converts(X3D_HEADER,
                    "NurbsTrimmedSurface { " BOWL
                    "trimmingContour Contour2D { children " CIRCLE_2D("") "} }",
                    "out.wrl", "surface NurbsSurface");
    assert_converts(X3D_HEADER, CLOSED_SQUARE, "out.wrl", "NurbsCurve");
    assert_converts(X3D_HEADER, TORUS, "out.wrl", "Extrusion");
}

TEST(bad_data_is_repaired_or_refused_with_a_warning)
{
    static const char *const repaired[][2] = {
        {"uKnot [0 0 1 0 1 1]", "uKnot must not decrease"},
        {"vKnot [0 1]", "vKnot must have as many values"},
        {"uKnot [1 1 1 1 1 1]", "uKnot leaves the parameter no range"},
        {"uKnot [-1e308 -1e308 -1e308 1e308 1e308 1e308]", "uKnot leaves the parameter no range"},
        {"uOrder 2147483647", "3 is used"},
        {"weight [1 2]", "2 weights for 9 control points"},
        {"weight [1 1 1 1 0 1 1 1 1]", "weight 4 is not above 0"},
        {"texCoord TextureCoordinate { point 0 0 }", "texCoord has fewer points"}};
    for (size_t i = 0; i < WH_COUNT(repaired); i++) {
        char text[512];
        snprintf(text, sizeof text, "NurbsPatchSurface { " BOWL "%s }", repaired[i][0]);
        assert_numbers(bounds_of(x3d_mesh_of(text)), "-1 -1 0 1 1 2");
        assert_logged(repaired[i][1]);
    }
    assert_null(x3d_mesh_of("NurbsPatchSurface { " BOWL "uDimension 2147483647 }"));
    assert_logged("has 9 control points, but its dimensions ask for 6442450941");
    assert_null(x3d_mesh_of("NurbsPatchSurface { " BOWL "vDimension -1 }"));
    assert_logged("vDimension is below 2");
    assert_non_null(
        x3d_mesh_of("TriangleSet { coord Coordinate { point [ 0 0 0 1 0 0 0 1 0 ] } "
                    "texCoord NurbsTextureCoordinate { uDimension 2 vDimension 2 uOrder 2 vOrder 2 "
                    "controlPoint [ 0 0 1 0 0 1 1 1 ] } }"));
    assert_logged("NurbsTextureCoordinate is ignored on TriangleSet");
    assert_non_null(
        trimmed_bowl(LOOP("-1e308 -1e308, 1e308 1e308, 1e308 -1e308, 0 1, 1 0.5, 0 0.2")));
}

TEST(tessellation_counts_against_the_limit_on_vertices)
{
    static const char *const huge[] = {
        "NurbsPatchSurface { " BOWL "uTessellation 2147483647 vTessellation -2147483648 }",
        "NurbsTrimmedSurface { " BOWL "trimmingContour " CIRCLE_2D("tessellation 2000000000") " }",
        "NurbsSwungSurface { profileCurve DEF P " CIRCLE_2D(
            "tessellation 9000") " trajectoryCurve USE P }",
        "DEF G NurbsPatchSurface { " BOWL "} } NurbsSet { geometry USE G tessellationScale 1e38"};
    for (size_t i = 0; i < WH_COUNT(huge); i++) {
        char text[1024];
        snprintf(text, sizeof text, X3D_HEADER "Shape { geometry %s }", huge[i]);
        whirl_options options = test_options();
        whirl_world *world = whirl_world_create(&options);
        assert_int_equal(load_text(world, text), WHIRL_OK);
        assert_int_equal(whirl_world_step(world, TEST_START), WHIRL_ERROR_LIMIT);
        assert_logged("--limit vertices=N");
        whirl_world_destroy(world);
    }
}

TEST(the_parts_of_a_surface_count_against_the_limit_on_instances_at_each_use)
{
    for (int uses = 1; uses <= 2; uses++) {
        char text[1024];
        snprintf(text, sizeof text,
                 X3D_HEADER "DEF S Shape { geometry NurbsTrimmedSurface { " BOWL
                            "trimmingContour [ Contour2D { } Contour2D { } Contour2D { }\n"
                            "Contour2D { } Contour2D { } Contour2D { } ] } } %s",
                 uses == 2 ? "Group { children USE S }" : "");
        whirl_options options = test_options();
        options.limits[WHIRL_LIMIT_INSTANCES] = 12;
        whirl_world *world = whirl_world_create(&options);
        assert_int_equal(load_text(world, text), WHIRL_OK);
        assert_int_equal(whirl_world_step(world, TEST_START), WHIRL_OK);
        wh_flat_scene_refresh(world->core, &world->core->camera);
        assert_int_equal(world->core->diag.status, uses == 2 ? WHIRL_ERROR_LIMIT : WHIRL_OK);
        if (uses == 2)
            assert_logged("--limit instances=N");
        whirl_world_destroy(world);
    }
}

TEST(instances_of_one_curve_keep_their_own_scale)
{
    whirl_world *world = world_after_frame_0(
        "PROTO C [] { NurbsCurve { tessellation 4 controlPoint [0 0 0, 1 2 0, 2 0 0] } } "
        "Shape { geometry C { } } NurbsGroup { tessellationScale 3 children Shape { geometry C { } "
        "} }");
    assert_int_equal(wh_flat_scene_refresh(world->core, &world->core->camera)->primitives, 4 + 12);
    whirl_world_destroy(world);
}

TEST(a_part_that_is_used_again_is_watched_once)
{
    whirl_world *world = world_after_frame_0(
        "Shape { geometry TrimmedSurface { surface NurbsSurface { " VRML_BOWL "} trimmingContour [ "
        "DEF K Contour2D { children [ DEF P Polyline2D { } USE P USE P ] } USE K USE K ] } }");
    const wh_flat_scene *flat = wh_flat_scene_refresh(world->core, &world->core->camera);
    size_t nodes = 0;
    for (uint32_t at = flat->places.items[1].dependency; at;
         at = flat->dependencies.items[at].next_of_place)
        nodes++;
    assert_int_equal(nodes, 5);
    whirl_world_destroy(world);
}

TEST(what_a_conversion_leaves_out_gets_a_warning)
{
    assert_null(strstr(converted(X3D_HEADER "Shape { geometry NurbsCurve { order 2 controlPoint "
                                            "GeoCoordinate { point [46 7 0, 47 8 0] } } }",
                                 "out.wrl"),
                       "46 7 0"));
    assert_logged("no X, Y and Z of its own");
    converted("NurbsGroup { tessellationScale 2 }", "out.x3d");
    assert_logged("has no tessellationScale");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_is_exact),
        cmocka_unit_test(a_sphere_is_exact_closed_and_has_normals_at_its_poles),
        cmocka_unit_test(a_rational_surface_agrees_with_scipy),
        cmocka_unit_test(interpolators_follow_a_curve_and_its_tangent),
        cmocka_unit_test(a_closed_curve_is_smooth_where_its_ends_meet),
        cmocka_unit_test(a_repeated_knot_keeps_its_corner),
        cmocka_unit_test(trimming_keeps_the_right_area_and_the_curvature_with_no_crack),
        cmocka_unit_test(trimming_keeps_islands_and_shapes_within_one_cell),
        cmocka_unit_test(random_star_shaped_contours_have_their_area),
        cmocka_unit_test(a_surface_follows_its_parts),
        cmocka_unit_test(a_swung_circle_is_a_torus),
        cmocka_unit_test(texture_coordinates_come_from_the_parameters_a_list_or_a_spline),
        cmocka_unit_test(sets_and_groups_scale_tessellation),
        cmocka_unit_test(the_amendments_nodes_need_no_warning),
        cmocka_unit_test(an_externproto_gets_the_form_that_it_declares),
        cmocka_unit_test(a_deformer_follows_its_volume_and_its_inputs),
        cmocka_unit_test(conversions_hold_the_geometry),
        cmocka_unit_test(bad_data_is_repaired_or_refused_with_a_warning),
        cmocka_unit_test(tessellation_counts_against_the_limit_on_vertices),
        cmocka_unit_test(the_parts_of_a_surface_count_against_the_limit_on_instances_at_each_use),
        cmocka_unit_test(instances_of_one_curve_keep_their_own_scale),
        cmocka_unit_test(a_part_that_is_used_again_is_watched_once),
        cmocka_unit_test(what_a_conversion_leaves_out_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, close_mesh_world);
}
