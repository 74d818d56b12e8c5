#include "runtime/standard_views.h"

#include "runtime/deformed_mesh.h"
#include "runtime/private.h"

/* The share of the viewport's width or height that a framed place spans. */
#define FILL 0.88
/* That of a long lens, which distorts a model less than the default viewpoint's. */
#define MODEL_FIELD_OF_VIEW (WH_PI / 6)

wh_quat wh_upright_turn(const wh_world *world)
{
    return world->display.up == WHIRL_UP_Z ? wh_quat_about(WH_RIGHT, WH_PI / 2) : WH_NO_TURN;
}

static void *create_host_framing(wh_world *world)
{
    (void)world;
    return calloc(1, sizeof(wh_host_framing));
}

static const wh_service_kind host_framing = {.create = create_host_framing, .destroy = free};

void wh_set_host_framing(wh_world *world, wh_host_framing framing)
{
    wh_host_framing *kept = wh_world_service(world, &host_framing);
    if (kept)
        *kept = framing;
}

wh_host_framing wh_host_framing_of(const wh_world *world)
{
    const wh_host_framing *kept = wh_world_find_service(world, &host_framing);
    return kept ? *kept : (wh_host_framing){0};
}

/* The share of a viewport's height that a framed place may span. */
static double upright_fill(const wh_world *world, int height)
{
    double margin = wh_host_framing_of(world).margin;
    return margin > 0 ? wh_clamp(1 - 2 * margin / height, 0.5, FILL) : FILL;
}

/* Of vertices, along the camera's axes. */
typedef struct {
    wh_box box;
    /* The same after each has been carried to z = 0 along the left and bottom sides of the field of
     * view, and along the right and top. */
    wh_box low, high;
} outline;

static outline outline_of(const wh_flat_scene *flat, uint32_t place, wh_quat orientation,
                          wh_vec3 slope)
{
    wh_affine turn = wh_affine_of((wh_vec3){0}, wh_quat_inverse(orientation), (wh_vec3){1, 1, 1});
    outline found = {WH_EMPTY_BOX, WH_EMPTY_BOX, WH_EMPTY_BOX};
    WH_EACH_SHAPE (shape, flat, place) {
        if (!wh_is_in_model(flat, shape))
            continue;
        const wh_mesh *mesh = wh_posed_mesh(shape);
        wh_affine to_world = wh_mesh_to_world(flat, shape);
        wh_affine to_view = wh_affine_mul(&turn, &to_world);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            wh_vec3 point = wh_map_point(&to_view, wh_vec3_of(&mesh->positions[3 * i]));
            wh_box_add_point(&found.box, point);
            wh_box_add_point(&found.low, wh_sub(point, wh_scale(slope, point.z)));
            wh_box_add_point(&found.high, wh_add(point, wh_scale(slope, point.z)));
        }
    }
    return found;
}

double wh_fit_place(wh_world *world, uint32_t place, const whirl_direction *from, wh_camera *camera)
{
    const wh_flat_scene *flat = wh_flat_scene_refresh(world, &world->camera);
    if (place >= flat->places.count)
        return 0;
    wh_quat orientation = from ? wh_quat_mul(wh_upright_turn(world),
                                             wh_quat_mul(wh_quat_about(WH_UP, from->azimuth),
                                                         wh_quat_about(WH_RIGHT, -from->elevation)))
                               : camera->orientation;
    wh_camera lens = *camera;
    if (from && !wh_bound(world, WH_BIND_VIEWPOINT))
        lens.field_of_view = MODEL_FIELD_OF_VIEW;
    double window[4];
    wh_camera_window(&lens, window);
    wh_vec3 half = {FILL * (window[2] - window[0]) / 2,
                    upright_fill(world, camera->height) * (window[3] - window[1]) / 2, 0};
    outline all = outline_of(flat, place, orientation, camera->orthographic ? (wh_vec3){0} : half);
    double size = wh_length(wh_sub(all.box.max, all.box.min));
    if (wh_box_is_empty(&all.box) || !isfinite(size))
        return 0;
    size = size > 0 ? size : 1;
    wh_vec3 span = wh_sub(all.high.max, all.low.min), eye = wh_mix(all.low.min, all.high.max, 0.5);
    double needed = fmax(span.x / half.x, span.y / half.y) / 2;
    double middle = (all.box.min.z + all.box.max.z) / 2;
    if (camera->orthographic) {
        needed = fmax(needed, 1e-3 * size / half.x);
        eye = wh_sub(
            eye, wh_scale((wh_vec3){window[0] + window[2], window[1] + window[3], 0}, needed / 2));
        eye.z = middle + 1.5 * size; /* clear of it, however it is then turned */
        for (size_t i = 0; i < WH_COUNT(camera->window); i++)
            camera->window[i] *= needed;
    } else {
        eye.z = fmax(needed, all.box.max.z + 0.05 * size);
    }
    camera->field_of_view = lens.field_of_view;
    camera->orientation = orientation;
    camera->position = wh_rotate(orientation, eye);
    return eye.z - middle;
}
