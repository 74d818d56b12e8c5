/* nodes.c - glTF's scene and its nodes, with their cameras, lights, instances and human bones. */
#include <float.h>

#include "animation/joint_names.h"
#include "parser/gltf/reader.h"
#include "parser/model/camera.h"

typedef struct {
    wh_gltf_reader *reader;
    wh_map names;                    /* by the address of each node's object */
    WH_LIST(const json_t *) objects; /* of the model's nodes; NULL for one that only holds others */
} walk;

/* A node with no name goes by its index, and a repeated name gets that index. */
static void name_nodes(walk *self)
{
    wh_model *model = &self->reader->model;
    const json_t *nodes = wh_gltf_get_array(self->reader, self->reader->root, "nodes");
    wh_map seen = {0};
    for (size_t i = 0; i < json_array_size(nodes) && !wh_model_failed(model); i++) {
        const json_t *object = json_array_get(nodes, i);
        const char *name = wh_gltf_get_text(self->reader, object, "name");
        while (*name && wh_map_get(&seen, wh_slice_of(name)))
            name = wh_model_text(model, "%s_%zu", name, i);
        wh_model_need(model, wh_map_set(&seen, wh_slice_of(name), &seen));
        name = *name ? name : wh_model_text(model, "nodes[%zu]", i);
        wh_model_need(model, wh_map_set(&self->names, WH_KEY(object), (char *)name));
    }
    wh_map_free(&seen);
}

static wh_vec3 vector_of(const double *numbers)
{
    return (wh_vec3){numbers[0], numbers[1], numbers[2]};
}

static wh_trs place_of(wh_gltf_reader *self, const json_t *object)
{
    double m[16], translation[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (wh_gltf_get_numbers(self, object, "matrix", m, 16))
        return wh_decompose(
            &(wh_affine){vector_of(m), vector_of(m + 4), vector_of(m + 8), vector_of(m + 12)});
    wh_gltf_get_numbers(self, object, "translation", translation, 3);
    wh_gltf_get_numbers(self, object, "rotation", turn, 4);
    wh_gltf_get_numbers(self, object, "scale", scale, 3);
    return (wh_trs){.translation = vector_of(translation),
                    .rotation = wh_quat_normalize((wh_quat){turn[0], turn[1], turn[2], turn[3]}),
                    .scale = vector_of(scale),
                    .scale_orientation = WH_NO_TURN};
}

static void add_children(walk *self, const json_t *indices, wh_model_node *parent);

/* A NULL object only holds others. */
static wh_model_node *add_node(walk *self, const json_t *object, wh_model_node *parent)
{
    wh_gltf_reader *reader = self->reader;
    const char *name = wh_map_get(&self->names, WH_KEY(object));
    wh_model_node *node = wh_model_add_node(&reader->model, parent, name ? name : "ROOT");
    if (!node || !wh_model_need(&reader->model, WH_PUSH(self->objects, object)) || !object)
        return node;
    wh_gltf_keep(reader, object, node);
    node->rest = place_of(reader, object);
    add_children(self, wh_gltf_get_array(reader, object, "children"), node);
    return node;
}

static void add_children(walk *self, const json_t *indices, wh_model_node *parent)
{
    for (size_t i = 0; i < json_array_size(indices) && !wh_gltf_failed(self->reader); i++) {
        const json_t *child = wh_gltf_follow_element(self->reader, indices, i, "nodes");
        if (child && wh_gltf_made(self->reader, child))
            wh_gltf_warn(self->reader, json_array_get(indices, i), NULL,
                         "this node is in the scene already; it is left out here");
        else if (child)
            add_node(self, child, parent);
    }
}

/* For a file with no scene. */
static void add_orphans(walk *self)
{
    wh_gltf_reader *reader = self->reader;
    const json_t *nodes = wh_gltf_get_array(reader, reader->root, "nodes");
    wh_model_node *root = add_node(self, NULL, NULL);
    wh_map children = {0};
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *indices = wh_gltf_get_array(reader, json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(indices); j++) {
            const json_t *child = wh_gltf_follow_element(reader, indices, j, "nodes");
            wh_model_need(&reader->model, wh_map_set(&children, WH_KEY(child), &children));
        }
    }
    for (size_t i = 0; i < json_array_size(nodes) && !wh_gltf_failed(reader); i++) {
        const json_t *object = json_array_get(nodes, i);
        if (!wh_map_get(&children, WH_KEY(object)))
            add_node(self, object, root);
    }
    wh_map_free(&children);
    if (json_array_size(nodes) == 0)
        wh_gltf_warn(reader, NULL, NULL, "the file has no scene and no nodes, so it shows nothing");
}

static void add_hierarchy(walk *self)
{
    wh_gltf_reader *reader = self->reader;
    const json_t *scenes = wh_gltf_get_array(reader, reader->root, "scenes");
    if (json_array_size(scenes) == 0) {
        add_orphans(self);
        return;
    }
    const json_t *scene = wh_gltf_follow(reader, reader->root, "scene", "scenes");
    scene = scene ? scene : json_array_get(scenes, 0);
    if (json_array_size(scenes) > 1)
        wh_gltf_warn(reader, scene, NULL, "only this of the file's %zu scenes is shown",
                     json_array_size(scenes));
    const json_t *roots = wh_gltf_get_array(reader, scene, "nodes");
    if (json_array_size(roots) == 1)
        add_node(self, wh_gltf_follow_element(reader, roots, 0, "nodes"), NULL);
    else
        add_children(self, roots, add_node(self, NULL, NULL));
}

/* ---- What a node holds ---- */

static void read_camera(wh_gltf_reader *self, const json_t *camera, wh_model_node *owner)
{
    wh_model *model = &self->model;
    bool flat = strcmp(wh_gltf_get_text(self, camera, "type"), "orthographic") == 0;
    const json_t *lens = wh_gltf_get_object(self, camera, flat ? "orthographic" : "perspective");
    const char *name = wh_gltf_get_text(self, camera, "name");
    wh_node *viewpoint = wh_model_attach(model, owner, flat ? "OrthoViewpoint" : "Viewpoint",
                                         wh_model_text(model, "%s_viewpoint", owner->name));
    wh_model_set_text(model, viewpoint, "description", *name ? name : owner->name);
    wh_set_named_vector(viewpoint, "position", (wh_vec3){0, 0, 0});
    double angle = wh_gltf_get_number(self, lens, "yfov", 0);
    float x = (float)fabs(wh_gltf_get_number(self, lens, "xmag", 0));
    float y = (float)fabs(wh_gltf_get_number(self, lens, "ymag", 0));
    wh_mf window = wh_model_list(model, WHIRL_MFFLOAT, flat ? 4 : 0);
    if (flat ? !(x > 0 && y > 0) : !(angle > 0 && angle < WH_PI)) {
        wh_gltf_warn(self, camera, NULL,
                     "its field of view is out of range; the usual one is used");
    } else if (window.items) {
        memcpy(window.floats, (float[]){-x, -y, x, y}, 4 * sizeof(float));
        wh_set_named(viewpoint, "fieldOfView", WHIRL_MFFLOAT, &window);
        wh_model_set_aspect_ratio(model, viewpoint, x / y);
    } else {
        /* X3D's angle is that of the shorter side. */
        double aspect = wh_gltf_get_number(self, lens, "aspectRatio", 0);
        wh_model_set_aspect_ratio(model, viewpoint, aspect);
        wh_set_named_float(viewpoint, "fieldOfView",
                           aspect > 0 && aspect < 1 ? 2 * atan(aspect * tan(angle / 2)) : angle);
    }
}

static void read_light(wh_gltf_reader *self, const json_t *given, wh_model_node *owner)
{
    const double unlimited = 1e9;
    const char *kind = wh_gltf_get_text(self, given, "type");
    const char *type = strcmp(kind, "directional") == 0 ? "DirectionalLight"
                       : strcmp(kind, "point") == 0     ? "PointLight"
                       : strcmp(kind, "spot") == 0      ? "SpotLight"
                                                        : NULL;
    if (!type) {
        wh_gltf_warn(self, given, "type", "it is none of glTF's; the light is left out");
        return;
    }
    wh_node *light = wh_model_attach(&self->model, owner, type,
                                     wh_model_text(&self->model, "%s_light", owner->name));
    double numbers[3] = {1, 1, 1};
    float color[3];
    wh_gltf_get_numbers(self, given, "color", numbers, 3);
    for (size_t i = 0; i < WH_COUNT(color); i++)
        color[i] = (float)wh_clamp(numbers[i], 0, 1);
    wh_set_named(light, "color", WHIRL_SFCOLOR, color);
    wh_set_named_bool(light, "global", true);
    wh_set_named_float(light, "intensity",
                       fmax(wh_gltf_get_number(self, given, "intensity", 1), 0));
    wh_set_named_vector(light, "attenuation", (wh_vec3){0, 0, 1});
    double range = wh_gltf_get_number(self, given, "range", 0);
    wh_set_named_float(light, "radius", range > 0 ? range : unlimited);
    const json_t *cone = wh_gltf_get_object(self, given, "spot");
    /* X3D takes no angle of 0. */
    wh_set_named_float(
        light, "beamWidth",
        wh_clamp(wh_gltf_get_number(self, cone, "innerConeAngle", 0), 1e-4, WH_PI / 2));
    wh_set_named_float(
        light, "cutOffAngle",
        wh_clamp(wh_gltf_get_number(self, cone, "outerConeAngle", WH_PI / 4), 1e-4, WH_PI / 2));
}

static void read_instances(wh_gltf_reader *self, const json_t *extension, wh_model_node *node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes = wh_gltf_get_object(self, extension, "attributes");
    wh_mf lists[WH_COUNT(names)];
    size_t count = 0, known = 0;
    for (size_t i = 0; i < WH_COUNT(names); i++) {
        lists[i] =
            wh_gltf_read_floats(self, wh_gltf_follow(self, attributes, names[i], "accessors"),
                                i == 1 ? WHIRL_MFVEC4F : WHIRL_MFVEC3F);
        if (count > 0 && lists[i].count > 0 && lists[i].count != count)
            wh_gltf_fault(self, attributes, names[i], "its count differs from the others'");
        count = wh_max_size(count, lists[i].count);
        known += lists[i].count > 0;
    }
    if (json_object_size(attributes) > known)
        wh_gltf_warn(self, attributes, NULL, "all but the instances' places is left out");
    if (node->meshes.count > 0 && node->meshes.items[0]->bone_count > 0)
        wh_gltf_warn(self, extension, NULL, "a skin cannot have instances; it is shown once");
    wh_trs *instances = wh_model_allocate(&self->model, count, sizeof *instances);
    for (size_t i = 0; instances && i < count; i++) {
        const float *turn = lists[1].count ? lists[1].floats + 4 * i : (const float[]){0, 0, 0, 1};
        instances[i] = (wh_trs){
            .translation =
                lists[0].count ? wh_vec3_of(lists[0].floats + 3 * i) : (wh_vec3){0, 0, 0},
            .rotation = wh_quat_normalize((wh_quat){turn[0], turn[1], turn[2], turn[3]}),
            .scale = lists[2].count ? wh_vec3_of(lists[2].floats + 3 * i) : (wh_vec3){1, 1, 1},
            .scale_orientation = WH_NO_TURN};
    }
    node->instances = instances;
    node->instance_count = instances ? count : 0;
}

static void read_contents(wh_gltf_reader *self, const json_t *object, wh_model_node *node)
{
    wh_gltf_read_mesh(self, object, node);
    const json_t *weights = wh_gltf_get_array(self, object, "weights");
    node->weights = wh_model_list(&self->model, WHIRL_MFFLOAT, json_array_size(weights));
    for (size_t i = 0; i < node->weights.count; i++)
        node->weights.floats[i] =
            (float)wh_clamp(json_real_value(json_array_get(weights, i)), -FLT_MAX, FLT_MAX);
    const json_t *instancing = wh_gltf_get_extension(self, object, "EXT_mesh_gpu_instancing");
    if (instancing)
        read_instances(self, instancing, node);
    const json_t *camera = wh_gltf_follow(self, object, "camera", "cameras");
    if (camera)
        read_camera(self, camera, node);
    const json_t *light = wh_gltf_follow(
        self, wh_gltf_get_extension(self, object, "KHR_lights_punctual"), "light", "lights");
    if (light)
        read_light(self, light, node);
}

/* ---- VRM ---- */

/* H-Anim numbers the bones of a finger. VRM 1 calls a thumb's first one a metacarpal. */
static const char *joint_of_bone(wh_model *model, const char *bone, bool is_first_version)
{
    static const char *const fingers[][2] = {{"Thumb", "thumb"},
                                             {"Index", "index"},
                                             {"Middle", "middle"},
                                             {"Ring", "ring"},
                                             {"Little", "pinky"}};
    for (size_t i = 0; i < WH_COUNT(fingers); i++) {
        if (!strstr(bone, fingers[i][0]))
            continue;
        int number = strstr(bone, "Distal")         ? 3
                     : strstr(bone, "Intermediate") ? 2
                     : strstr(bone, "Proximal")     ? 1 + (i == 0 && !is_first_version)
                                                    : 1;
        return wh_canonical_joint(wh_model_text(model, "%.1s_%s%d", bone, fingers[i][1], number));
    }
    return wh_canonical_joint(bone);
}

static void note_human_bone(wh_gltf_reader *self, const json_t *entry, const char *bone,
                            bool is_first_version)
{
    /* VRM 0 writes -1 for a bone that the model lacks. */
    const json_t *object = wh_gltf_get_number(self, entry, "node", -1) < 0
                               ? NULL
                               : wh_gltf_follow(self, entry, "node", "nodes");
    wh_model_node *node = object ? wh_gltf_made(self, object) : NULL;
    if (node)
        node->human_bone = joint_of_bone(&self->model, bone, is_first_version);
}

static void read_human_bones(wh_gltf_reader *self)
{
    const json_t *list = wh_gltf_get_array(
        self, wh_gltf_get_object(self, wh_gltf_get_extension(self, self->root, "VRM"), "humanoid"),
        "humanBones");
    for (size_t i = 0; i < json_array_size(list); i++)
        note_human_bone(self, json_array_get(list, i),
                        wh_gltf_get_text(self, json_array_get(list, i), "bone"), true);
    json_t *table = wh_gltf_get_object(
        self,
        wh_gltf_get_object(self, wh_gltf_get_extension(self, self->root, "VRMC_vrm"), "humanoid"),
        "humanBones");
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at))
        note_human_bone(self, json_object_iter_value(at), json_object_iter_key(at), false);
}

static void report_progress(wh_gltf_reader *self, double fraction)
{
    self->model.editor.failed |= !wh_builder_report_progress(self->model.builder, fraction);
}

void wh_gltf_read_scene(wh_gltf_reader *self)
{
    enum { BYTES_A_REPORT = 4 << 20 };
    walk work = {.reader = self};
    name_nodes(&work);
    add_hierarchy(&work);
    for (size_t i = 0; i < work.objects.count && !wh_gltf_failed(self); i++) {
        uint64_t before = self->model.builder->generated_bytes / BYTES_A_REPORT;
        read_contents(self, work.objects.items[i], self->model.nodes.items[i]);
        if (self->model.builder->generated_bytes / BYTES_A_REPORT > before)
            report_progress(self, (double)i / (double)work.objects.count);
    }
    read_human_bones(self);
    wh_map_free(&work.names);
    WH_LIST_FREE(work.objects);
}
