/* grid_floor.h - the display's grid: a round floor of lines under the model, that fades outward. */
#ifndef WH_RENDER_LIST_GRID_FLOOR_H
#define WH_RENDER_LIST_GRID_FLOOR_H

#include "runtime/flat_scene.h"

/* A zeroed one is empty. */
typedef struct {
    wh_mesh mesh;
    wh_affine to_world;
    const wh_box *extent; /* to lie under, in place of the model; may be NULL */
    /* What it was made for. */
    uint64_t layout, marking;
    whirl_up_axis up;
} wh_grid_floor;

/* Fits it to the model when places or marks have changed, but not when they only move. False if
 * memory ran out. */
WH_MUST_CHECK bool wh_grid_floor_update(wh_grid_floor *grid, wh_world *world,
                                        const wh_camera *camera);

#endif
