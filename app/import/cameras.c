/* cameras.c - makes a Viewpoint of each camera. */
#include <assimp/version.h>

#include "base/digits.h"
#include "base/number.h"
#include "import/conversion.h"
#include "parser/model/camera.h"
#include "parser/x3d/xml.h"

/* As COLLADA has one: angles are in degrees, and 0 is absent. */
typedef enum { XFOV, YFOV, XMAG, YMAG, ASPECT, LENS_VALUES } lens_value;

typedef struct {
    double of[LENS_VALUES];
} lens;

/* Versions of Assimp differ about COLLADA's angles, and none has its orthographic cameras. */
typedef struct {
    wh_map by_id, by_node;
    lens *open;
    double *awaited;
    const char *node; /* the name of the last to begin */
    wh_conversion *conversion;
} lens_finder;

static lens *lens_with_id(lens_finder *self, wh_slice id)
{
    lens *found = wh_map_get(&self->by_id, id);
    if (!found)
        wh_importer_need(
            wh_map_set(&self->by_id, id, found = wh_importer_allocate(1, sizeof *found)));
    return found;
}

static bool begin_element(void *user, const wh_xml_element *element, double share_read)
{
    static const char *const names[LENS_VALUES] = {"xfov", "yfov", "xmag", "ymag", "aspect_ratio"};
    (void)share_read;
    lens_finder *self = user;
    wh_slice id = wh_xml_word(element, "id"), name = wh_xml_word(element, "name"),
             url = wh_xml_word(element, "url");
    if (wh_slice_is(element->name, "camera"))
        self->open = lens_with_id(self, id);
    else if (wh_slice_is(element->name, "node"))
        self->node =
            wh_model_text(&self->conversion->model, "%.*s",
                          WH_SLICE_ARGS(self->conversion->by_id || name.length == 0 ? id : name));
    else if (wh_slice_is(element->name, "instance_camera") && self->node && url.length > 1)
        wh_importer_need(wh_map_set(&self->by_node, wh_slice_of(self->node),
                                    lens_with_id(self, (wh_slice){url.chars + 1, url.length - 1})));
    for (lens_value i = 0; self->open && i < LENS_VALUES; i++)
        if (wh_slice_is(element->name, names[i]) && self->open->of[i] == 0)
            self->awaited = &self->open->of[i];
    return true;
}

static bool end_element(void *user)
{
    ((lens_finder *)user)->awaited = NULL;
    return true;
}

static bool read_number(void *user, wh_slice text, uint32_t line)
{
    (void)line;
    lens_finder *self = user;
    if (self->awaited)
        wh_parse_double(
            wh_model_text(&self->conversion->model, "%.*s", WH_SLICE_ARGS(wh_slice_trim(text))),
            self->awaited);
    return true;
}

/* Assimp 5.3 began to halve the angle. */
static lens lens_of_fbx(const struct aiCamera *camera)
{
    bool halved = aiGetVersionMajor() * 100 + aiGetVersionMinor() >= 503;
    return (lens){{[XFOV] = camera->mHorizontalFOV * (halved ? 360 : 180) / WH_PI,
                   [ASPECT] = camera->mAspect}};
}

/* Assimp does not tell, so this looks for a CameraProjectionType of 1: in a binary file, the
 * integer after the tag I. */
static bool has_orthographic_camera(wh_slice fbx)
{
    bool binary = wh_slice_starts_like(fbx, "Kaydara");
    for (size_t at = 0; (at = wh_find_from(fbx, at, "CameraProjectionType")) < fbx.length; at++) {
        while (at < fbx.length && !(binary ? fbx.chars[at] == 'I' : wh_is_digit(fbx.chars[at])))
            at++;
        if (at + 1 >= fbx.length)
            break;
        if (binary ? fbx.chars[at + 1] == 1 : fbx.chars[at] == '1')
            return true;
    }
    return false;
}

/* Half the width and height of the view; for a perspective, one unit ahead. False if unknown. */
static bool find_window(const double *given, bool flat, double half[2])
{
    double aspect = given[ASPECT] > 0 ? given[ASPECT] : 1;
    for (size_t i = 0; i < 2; i++)
        half[i] = flat                    ? given[XMAG + i]
                  : given[XFOV + i] < 180 ? tan(given[XFOV + i] * WH_PI / 360)
                                          : 0;
    half[0] = half[0] > 0 ? half[0] : half[1] * aspect;
    half[1] = half[1] > 0 ? half[1] : half[0] / aspect;
    return half[0] > 0 && half[1] > 0 && isfinite((float)(half[0] + half[1]));
}

static wh_node *make_viewpoint(wh_model *model, wh_model_node *owner, const double *given)
{
    bool flat = given[XMAG] > 0 || given[YMAG] > 0;
    wh_node *viewpoint = wh_model_attach(model, owner, flat ? "OrthoViewpoint" : "Viewpoint",
                                         wh_model_text(model, "%s_viewpoint", owner->name));
    wh_model_set_text(model, viewpoint, "description", owner->name);
    wh_set_named_vector(viewpoint, "position", (wh_vec3){0, 0, 0});
    double half[2];
    if (!find_window(given, flat, half)) {
        WH_MODEL_WARN(model, "the camera %s has no field of view; the usual one is used",
                      owner->name);
        return viewpoint;
    }
    if (given[ASPECT] > 0 || (flat ? given[XMAG] * given[YMAG] : given[XFOV] * given[YFOV]) > 0)
        wh_model_set_aspect_ratio(model, viewpoint, half[0] / half[1]);
    if (flat) {
        wh_mf window = wh_model_list(model, WHIRL_MFFLOAT, 4);
        for (size_t i = 0; i < window.count; i++)
            window.floats[i] = (float)(i < 2 ? -half[i] : half[i - 2]);
        wh_set_named(viewpoint, "fieldOfView", WHIRL_MFFLOAT, &window);
    } else {
        wh_set_named_float(viewpoint, "fieldOfView", 2 * atan(fmin(half[0], half[1])));
    }
    return viewpoint;
}

void wh_convert_cameras(wh_conversion *self)
{
    bool is_fbx = self->job->format == WH_IMPORT_FBX;
    if (is_fbx && self->scene->mNumCameras > 0 && has_orthographic_camera(self->job->bytes))
        WH_MODEL_WARN(&self->model,
                      "FBX's orthographic cameras are not supported; they gain a perspective");
    lens_finder finder = {.conversion = self};
    if (!is_fbx && self->scene->mNumCameras > 0)
        wh_xml_read(self->job->bytes, self->job->source, &(wh_diag){0},
                    &(wh_xml_handler){begin_element, end_element, read_number, &finder});
    for (unsigned i = 0; i < self->scene->mNumCameras; i++) {
        const struct aiCamera *camera = self->scene->mCameras[i];
        wh_model_node *owner = wh_node_called(self, camera->mName.data);
        if (!owner) {
            WH_MODEL_WARN(&self->model, "the camera %s is not in the scene; it is left out",
                          camera->mName.data);
            continue;
        }
        const lens *found = wh_map_get(&finder.by_node, wh_slice_of(camera->mName.data));
        lens own = is_fbx ? lens_of_fbx(camera) : found ? *found : (lens){{0}};
        wh_node *viewpoint = make_viewpoint(&self->model, owner, own.of);
        /* An FBX camera looks along X, and COLLADA's along -Z as a Viewpoint does. */
        if (is_fbx)
            wh_set_named(viewpoint, "orientation", WHIRL_SFROTATION,
                         (float[]){0, -1, 0, (float)(WH_PI / 2)});
    }
}
