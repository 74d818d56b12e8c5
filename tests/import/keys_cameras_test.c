/* The stepped and curved keys, the cameras and the highlights of COLLADA and FBX. */
#include <stdio.h>

#include "import/importing.h"

static void assert_at(double seconds, const char *path, const char *expected)
{
    static double last;
    step_by(imported, seconds > last ? seconds - last : seconds);
    last = seconds;
    assert_field_near(imported, path, expected, 2e-3);
}

/* Each of these has a step from 0 to 1, and then rises to 2 with the slopes 2 and 0. */
static void assert_step_then_curve(const char *path)
{
    assert_at(0.99, path, "0 0 0");
    assert_at(1.001, path, "1.002 0 0");
    assert_at(1.5, path, "1.75 0 0");
}

static void import_collada(const char *kind, const char *in, const char *out)
{
    static const char *const ids[] = {"INPUT", "OUTPUT", "IN_TANGENT", "OUT_TANGENT"};
    const char *numbers[] = {"0 1 2", "0 1 2", in, out};
    wh_buffer text = {0};
    wh_buffer_add_text(
        &text, "<COLLADA version='1.4.1'><library_cameras><camera id='c'><optics><technique_common>"
               "<perspective><xfov>90</xfov><aspect_ratio>2</aspect_ratio></perspective>"
               "</technique_common></optics></camera></library_cameras>"
               "<library_animations><animation id='a'>");
    for (size_t i = 0; i < WH_COUNT(ids); i++)
        wh_buffer_printf(
            &text,
            "<source id='%s'><float_array id='%zu' count='3'>%s</float_array><technique_common>"
            "<accessor source='#%zu' count='3'><param "
            "type='float'/></accessor></technique_common></source>",
            ids[i], i, numbers[i], i);
    wh_buffer_printf(
        &text,
        "<source id='k'><Name_array id='n' count='3'>\n STEP %s LINEAR</Name_array></source>"
        "<sampler id='s'><input semantic='INTERPOLATION' source='#k'/>",
        kind);
    for (size_t i = 0; i < WH_COUNT(ids); i++)
        wh_buffer_printf(&text, "<input semantic='%s' source='#%s'/>", ids[i], ids[i]);
    wh_buffer_add_text(
        &text,
        "</sampler><channel source='#s' target='Eye/t.X'/></animation></library_animations>"
        "<library_visual_scenes><visual_scene id='v'><node id='Eye' name='Eye'>"
        "<translate sid='t'>0 0 0</translate><instance_camera url='#c'/></node></visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#v'/></scene></COLLADA>");
    assert_int_equal(try_import(scratch_file("keys.dae", text.chars)), WHIRL_OK);
    wh_buffer_free(&text);
}

TEST(colladas_keys_step_and_curve)
{
    import_collada("BEZIER", "0 0 0 0 1.66667 2", "0 0 1.33333 1.66667 0 0");
    assert_nothing_logged();
    assert_step_then_curve("Eye.translation");
    import_collada("BEZIER", "0 0 2", "0 1.66667 0");
    assert_step_then_curve("Eye.translation");
    import_collada("HERMITE", "0 0 0", "0 2 0");
    assert_step_then_curve("Eye.translation");
    import_collada("BSPLINE", "0 0 0", "0 2 0");
    assert_logged("BSPLINE keys are not supported");
}

static void assert_aspect_ratio(const char *wanted)
{
    whirl_value metadata;
    char text[32];
    whirl_node eye = whirl_world_find(imported, "Eye_viewpoint");
    assert_int_equal(whirl_node_get(imported, eye, "metadata", &metadata), WHIRL_OK);
    whirl_node holder = *(const whirl_node *)metadata.items;
    assert_true(whirl_node_get_text(imported, holder, "value", text, sizeof text) > 0);
    assert_string_equal(text, wanted);
}

/* A view 90 degrees wide, and half as high, has the smaller angle 2 atan(1/2). */
TEST(a_collada_camera_is_a_viewpoint)
{
    import_collada("LINEAR", "0 0 0", "0 0 0");
    assert_field_near(imported, "Eye_viewpoint.fieldOfView", "0.9273", 1e-4);
    assert_aspect_ratio("[ 2 ]");
    assert_field(imported, "Eye_viewpoint.isBound", "TRUE");
}

static const char *fbx_with(int projection, const char *flags, const char *data)
{
    char text[2048];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
             "Model: 2, \"Model::Eye\", \"Camera\" {\nVersion: 232\n}\n"
             "NodeAttribute: 3, \"NodeAttribute::Lens\", \"Camera\" {\nProperties70: {\n"
             "P: \"CameraProjectionType\", \"enum\", \"\", \"\",%d\n"
             "P: \"FieldOfView\", \"FieldOfView\", \"\", \"A\",90\n"
             "P: \"AspectWidth\", \"double\", \"Number\", \"\",2\n"
             "P: \"AspectHeight\", \"double\", \"Number\", \"\",1\n}\n}\n"
             "Geometry: 1, \"Geometry::G\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
             "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementMaterial: 0 {\n"
             "MappingInformationType: \"AllSame\"\nReferenceInformationType: \"IndexToDirect\"\n"
             "Materials: *1 {\na: 0\n}\n}\nLayer: 0 {\nLayerElement: {\n"
             "Type: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
             "Model: 4, \"Model::Flag\", \"Mesh\" {\nVersion: 232\n}\n"
             "Material: 5, \"Material::Paint\", \"\" {\nShadingModel: \"phong\"\nProperties70: {\n"
             "P: \"SpecularColor\", \"Color\", \"\", \"A\",0.8,0.4,0\n"
             "P: \"SpecularFactor\", \"Number\", \"\", \"A\",0.25\n"
             "P: \"ShininessExponent\", \"Number\", \"\", \"A\",32\n}\n}\n"
             "AnimationStack: 6, \"AnimStack::Rise\", \"\" {\nVersion: 1\n}\n"
             "AnimationLayer: 7, \"AnimLayer::Base\", \"\" {\nVersion: 1\n}\n"
             "AnimationCurveNode: 8, \"AnimCurveNode::T\", \"\" {\nVersion: 1\n}\n"
             "AnimationCurve: 9, \"AnimCurve::\", \"\" {\nKeyTime: *3 {\na: "
             "0,46186158000,92372316000\n}\n"
             "KeyValueFloat: *3 {\na: 0,1,2\n}\nKeyAttrFlags: *2 {\na: %s\n}\n"
             "KeyAttrDataFloat: *8 {\na: 0,0,0,0,%s\n}\nKeyAttrRefCount: *2 {\na: 1,2\n}\n}\n}\n"
             "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",4,0\nC: \"OO\",1,4\nC: "
             "\"OO\",5,4\n"
             "C: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OP\",8,2, \"Lcl Translation\"\nC: \"OP\",9,8, "
             "\"d|X\"\n}\n",
             projection, flags, data);
    return scratch_file("keys.fbx", text);
}

static void import_fbx(const char *flags, const char *data)
{
    import_file(fbx_with(0, flags, data));
}

TEST(the_keys_of_fbx_step_and_curve)
{
    import_fbx("2,1032", "1073741824,0,218434821,0");
    assert_step_then_curve("Eye.translation");
    /* A step to the next value, and then a curve that leaves with the slope of its neighbours. */
    import_fbx("258,264", "0,0,218434821,0");
    assert_at(0.01, "Eye.translation", "1 0 0");
    assert_at(1.5, "Eye.translation", "1.625 0 0");
    /* Version 7.5, with packed arrays. */
    import_file(source_path("tests/import/keys.fbx"));
    assert_step_then_curve("Flag.translation");
}

TEST(an_fbx_has_a_camera_and_a_specular_factor)
{
    import_fbx("4,4", "0,0,0,0");
    assert_field_near(imported, "Eye_viewpoint.fieldOfView", "0.9273", 1e-4);
    assert_aspect_ratio("[ 2 ]");
    assert_field_near(imported, "Eye_viewpoint.orientation", "0 -1 0 1.5708", 1e-4);
    const char *path = scratch_path("out.x3d");
    char text[4096] = "";
    assert_int_equal(whirl_world_save(imported, path, NULL), WHIRL_OK);
    FILE *file = fopen(path, "r");
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    assert_contains(text, "specularColor='0.2 0.1 0'");
}

TEST(an_orthographic_camera_of_fbx_is_warned_of)
{
    import_file(fbx_with(0, "4,4", "0,0,0,0"));
    assert_nothing_logged();
    assert_int_equal(try_import(fbx_with(1, "4,4", "0,0,0,0")), WHIRL_OK);
    assert_logged("orthographic cameras are not supported");
}

int main(void)
{
    if (is_left_out("assimp"))
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colladas_keys_step_and_curve),
        cmocka_unit_test(a_collada_camera_is_a_viewpoint),
        cmocka_unit_test(the_keys_of_fbx_step_and_curve),
        cmocka_unit_test(an_fbx_has_a_camera_and_a_specular_factor),
        cmocka_unit_test(an_orthographic_camera_of_fbx_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, close_imported);
}
