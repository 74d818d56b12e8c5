/* view_space.c - from the world to the eye, and from the eye to the screen. */
#include "render/list/view_space.h"

/* Nothing further from the eye than this many metres is clipped. */
#define CLOSEST 0.002

wh_view_space wh_view_space_of(const wh_camera *camera)
{
    wh_affine pose = wh_affine_of(camera->position, camera->orientation, (wh_vec3){1, 1, 1});
    return (wh_view_space){pose.origin, pose.x, pose.y, pose.z};
}

wh_affine wh_world_to_view(const wh_view_space *view)
{
    return (wh_affine){{view->right.x, view->up.x, view->back.x},
                       {view->right.y, view->up.y, view->back.y},
                       {view->right.z, view->up.z, view->back.z},
                       wh_point_to_view(view, (wh_vec3){0, 0, 0})};
}

double wh_distance_to_box(const wh_box *box, wh_vec3 point)
{
    wh_vec3 nearest = {wh_clamp(point.x, box->min.x, box->max.x),
                       wh_clamp(point.y, box->min.y, box->max.y),
                       wh_clamp(point.z, box->min.z, box->max.z)};
    return wh_length(wh_sub(nearest, point));
}

wh_depth_range wh_depth_range_of(const wh_view_space *view, const wh_box *box)
{
    wh_vec3 half = wh_scale(wh_sub(box->max, box->min), 0.5);
    double middle = wh_dot(view->back, wh_sub(view->position, wh_add(box->min, half)));
    double reach =
        fabs(view->back.x) * half.x + fabs(view->back.y) * half.y + fabs(view->back.z) * half.z;
    return (wh_depth_range){middle - reach, middle + reach};
}

wh_vec3 wh_mesh_pivot(const wh_mesh *mesh)
{
    const double far_in_sizes = 64;
    wh_vec3 size = wh_sub(mesh->bounds.max, mesh->bounds.min);
    wh_vec3 middle = wh_mix(mesh->bounds.min, mesh->bounds.max, 0.5);
    if (!(wh_dot(middle, middle) > far_in_sizes * far_in_sizes * wh_dot(size, size)))
        return (wh_vec3){0, 0, 0};
    float rounded[3]; /* as the shader will have it */
    wh_vec3_store(middle, rounded);
    return wh_vec3_of(rounded);
}

void wh_find_eye_pivot(const wh_view_space *view, const wh_mesh *mesh, const wh_affine *to_world,
                       float pivot[3])
{
    const double vast = 20000; /* floats err by a millimetre there */
    wh_vec3 size = wh_sub(mesh->bounds.max, mesh->bounds.min);
    wh_affine to_mesh;
    if (!(wh_dot(size, size) > vast * vast) || !wh_affine_invert(to_world, &to_mesh))
        return;
    wh_vec3 eye = wh_map_point(&to_mesh, view->position);
    if (wh_distance_to_box(&mesh->bounds, eye) < wh_length(size) / 100)
        wh_vec3_store(eye, pivot);
}

void wh_model_view_matrix(const wh_view_space *view, const wh_affine *to_world, wh_vec3 pivot,
                          float rows[3][4])
{
    const wh_vec3 columns[4] = {wh_vector_to_view(view, to_world->x),
                                wh_vector_to_view(view, to_world->y),
                                wh_vector_to_view(view, to_world->z),
                                wh_point_to_view(view, wh_map_point(to_world, pivot))};
    for (int i = 0; i < 4; i++) {
        rows[0][i] = (float)columns[i].x;
        rows[1][i] = (float)columns[i].y;
        rows[2][i] = (float)columns[i].z;
    }
}

wh_depth_range wh_clip_planes(const wh_camera *camera, wh_depth_range depths, bool zero_to_one)
{
    double far = depths.farthest > 0 ? depths.farthest * 1.01 : 1;
    if (camera->visibility_limit > 0)
        far = fmin(far, camera->visibility_limit);
    /* With the eye among things, the near plane comes as close as the depth buffer can bear, and
     * always closer than arm's length. */
    double closest = zero_to_one ? fmin(far * 1e-5, CLOSEST) : fmin(far * 1e-4, 0.1);
    if (camera->orthographic)
        closest = -far * 1e-5;
    if (camera->near_distance > 0) {
        closest = fmax(closest, camera->near_distance);
        far = fmax(far, closest * 1.01);
    }
    return (wh_depth_range){fmax(fmin(depths.nearest, far) * 0.9, closest), far};
}

bool wh_close_planes(const wh_camera *camera, wh_depth_range depths, wh_depth_range planes,
                     wh_depth_range *close)
{
    const double overlap = 1.001; /* so that no crack shows between the passes */
    *close = (wh_depth_range){fmax(CLOSEST, camera->near_distance), planes.nearest * overlap};
    return !camera->orthographic && planes.nearest > fmax(close->nearest, depths.nearest);
}

void wh_projection(const wh_camera *camera, wh_depth_range planes, bool zero_to_one,
                   float matrix[16])
{
    double window[4];
    wh_camera_window(camera, window);
    double width = window[2] - window[0], height = window[3] - window[1];
    double off_x = (window[2] + window[0]) / width, off_y = (window[3] + window[1]) / height;
    double near = planes.nearest, far = planes.farthest;
    double low = zero_to_one ? 0 : -1, slope = (1 - low) / (far - near);

    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = (float)(2 / width);
    matrix[5] = (float)(2 / height);
    if (camera->orthographic) {
        matrix[10] = (float)slope;
        matrix[12] = (float)-off_x;
        matrix[13] = (float)-off_y;
        matrix[14] = (float)(low + slope * far);
        matrix[15] = 1;
    } else {
        matrix[8] = (float)off_x;
        matrix[9] = (float)off_y;
        matrix[10] = (float)(slope * near - low);
        matrix[11] = -1;
        matrix[14] = (float)(slope * near * far);
    }
}

/* The ends run from -1 to 1 across the picture. */
static void span_pixels(const float ends[2], int pixels, float margin, int *first, int *last)
{
    double reach = margin + pixels * 0x1p-18; /* a shader's floats round otherwise than these */
    double low = (ends[0] + 1) / 2.0 * pixels - 0.5, high = (ends[1] + 1) / 2.0 * pixels - 0.5;
    *first = (int)ceil(wh_clamp(low - reach, 0, pixels));
    *last = (int)floor(wh_clamp(high + reach, -1, pixels - 1));
}

wh_screen_area wh_screen_area_of(const wh_box *box, const float model_view[3][4],
                                 const float projection[16], const wh_camera *camera, float margin)
{
    float middle[3], half[3], center[3], reach[3];
    wh_vec3_store(wh_mix(box->min, box->max, 0.5), middle);
    wh_vec3_store(wh_scale(wh_sub(box->max, box->min), 0.5), half);
    for (int i = 0; i < 3; i++) {
        const float *row = model_view[i];
        center[i] = row[0] * middle[0] + row[1] * middle[1] + row[2] * middle[2] + row[3];
        reach[i] = fabsf(row[0]) * half[0] + fabsf(row[1]) * half[1] + fabsf(row[2]) * half[2];
    }
    float nearest = camera->orthographic ? 1 : -center[2] - reach[2];
    float farthest = camera->orthographic ? 1 : -center[2] + reach[2];
    const wh_screen_area all = {0, 0, camera->width - 1, camera->height - 1};
    if (!(nearest > 1e-3F * farthest))
        return all;
    float ends[2][2];
    for (int i = 0; i < 2; i++) {
        float low = center[i] - reach[i], high = center[i] + reach[i];
        float scale = projection[5 * i], shift = projection[12 + i] - projection[8 + i];
        ends[i][0] = low / (low < 0 ? nearest : farthest) * scale + shift;
        ends[i][1] = high / (high > 0 ? nearest : farthest) * scale + shift;
        if (!(ends[i][0] <= ends[i][1]))
            return all;
    }
    wh_screen_area area;
    span_pixels(ends[0], camera->width, margin, &area.left, &area.right);
    span_pixels(ends[1], camera->height, margin, &area.bottom, &area.top);
    return area;
}
