/* standard_views.h - the directions that a model is seen from, and the camera that frames a place.
 */
#ifndef WH_RUNTIME_STANDARD_VIEWS_H
#define WH_RUNTIME_STANDARD_VIEWS_H

#include "runtime/flat_scene.h"

/* From a model with Y up to one with the display's up axis. */
wh_quat wh_upright_turn(const wh_world *world);

typedef struct {
    double margin;     /* pixels that wh_fit_place() leaves free at the top and bottom, for bars */
    bool opens_framed; /* with no Viewpoint, even if the default one would show the world */
} wh_host_framing;

void wh_set_host_framing(wh_world *world, wh_host_framing framing);
wh_host_framing wh_host_framing_of(const wh_world *world);

/* Moves a camera, and scales an orthographic window, so that what a place shows fills its viewport
 * but for a margin. `from` is NULL to keep its direction; otherwise a world with no viewpoint gets
 * a longer lens too. Returns how far ahead the middle of that then lies; or 0, leaving the camera
 * alone, if it shows nothing or is WH_NO_INDEX. */
double wh_fit_place(wh_world *world, uint32_t place, const whirl_direction *from,
                    wh_camera *camera);

#endif
