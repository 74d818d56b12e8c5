/* view_space.h - the camera's own coordinates, in which everything is drawn.
 *
 * The eye is subtracted in double precision before anything becomes a float, so a world in map
 * coordinates does not jitter. */
#ifndef WH_RENDER_LIST_VIEW_SPACE_H
#define WH_RENDER_LIST_VIEW_SPACE_H

#include "geometry/mesh.h"
#include "runtime/camera.h"

typedef struct {
    wh_vec3 position, right, up, back;
} wh_view_space;

/* The distances ahead of the eye between which something lies. */
typedef struct {
    double nearest, farthest;
} wh_depth_range;

/* Pixels from the bottom left, with those on all four sides. */
typedef struct {
    int left, bottom, right, top;
} wh_screen_area;

wh_view_space wh_view_space_of(const wh_camera *camera);

static inline wh_vec3 wh_vector_to_view(const wh_view_space *view, wh_vec3 v)
{
    return (wh_vec3){wh_dot(view->right, v), wh_dot(view->up, v), wh_dot(view->back, v)};
}

static inline wh_vec3 wh_point_to_view(const wh_view_space *view, wh_vec3 point)
{
    return wh_vector_to_view(view, wh_sub(point, view->position));
}

/* The maps from a view's coordinates to the world's, and back. */
static inline wh_affine wh_view_to_world(const wh_view_space *view)
{
    return (wh_affine){view->right, view->up, view->back, view->position};
}

wh_affine wh_world_to_view(const wh_view_space *view);

/* 0 for a point within it. */
double wh_distance_to_box(const wh_box *box, wh_vec3 point);
wh_depth_range wh_depth_range_of(const wh_view_space *view, const wh_box *box);

/* The point that a mesh's vertices are measured from when it is drawn: its middle if it lies far
 * from its own origin, and else that origin. */
wh_vec3 wh_mesh_pivot(const wh_mesh *mesh);

/* Floats cannot hold the way from the pivot of a vast mesh, such as a planet, to an eye that is
 * close to it. Then this sets `pivot` to the eye in the mesh's coordinates. */
void wh_find_eye_pivot(const wh_view_space *view, const wh_mesh *mesh, const wh_affine *to_world,
                       float pivot[3]);

static inline bool wh_has_eye_pivot(const float pivot[3])
{
    return pivot[0] != 0 || pivot[1] != 0 || pivot[2] != 0;
}

/* The rows of the map from a mesh's coordinates, less `pivot`, to the eye's. */
void wh_model_view_matrix(const wh_view_space *view, const wh_affine *to_world, wh_vec3 pivot,
                          float rows[3][4]);

/* The near and far planes that just hold `depths`, as far as the depth buffer can bear. */
wh_depth_range wh_clip_planes(const wh_camera *camera, wh_depth_range depths, bool zero_to_one);
/* The planes of a second pass, for what lies too close to the eye for `planes`. False if none is
 * needed. */
bool wh_close_planes(const wh_camera *camera, wh_depth_range depths, wh_depth_range planes,
                     wh_depth_range *close);

/* A projection, in columns. Near is 1, because floats then keep their
 * precision at every distance. Far is 0 if `zero_to_one`, and else -1. */
void wh_projection(const wh_camera *camera, wh_depth_range planes, bool zero_to_one,
                   float matrix[16]);

/* The pixels that faces within a box may colour. `model_view` maps the box to the eye's
 * coordinates, and `projection` is the camera's. They are those whose middles lie within `margin`
 * pixels of the box, which may so miss them all. */
wh_screen_area wh_screen_area_of(const wh_box *box, const float model_view[3][4],
                                 const float projection[16], const wh_camera *camera, float margin);

static inline bool wh_screen_area_is_empty(wh_screen_area area)
{
    return area.left > area.right || area.bottom > area.top;
}

#endif
