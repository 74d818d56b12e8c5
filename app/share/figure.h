/* figure.h - a person who walks, as a body of ellipsoids in the picture and nowhere else. */
#ifndef WH_SHARE_FIGURE_H
#define WH_SHARE_FIGURE_H

#include "render/list/draw_list.h"
#include "share/participants.h"

typedef enum {
    WH_HEAD,
    WH_VISOR,
    WH_TRUNK,
    WH_LEFT_ARM,
    WH_RIGHT_ARM,
    WH_LEFT_THIGH,
    WH_LEFT_SHIN,
    WH_LEFT_FOOT,
    WH_RIGHT_THIGH,
    WH_RIGHT_SHIN,
    WH_RIGHT_FOOT,
    WH_BODY_PARTS
} wh_body_part;

/* Each maps the unit ball to the world, with +Y toward the far end of a limb. */
typedef struct {
    wh_affine parts[WH_BODY_PARTS];
    wh_vec3 crown, hand; /* above the head; and the end of the arm that points */
} wh_figure;

/* False if the person does not walk, or stands so near the camera as to block its view. */
bool wh_figure_of(const wh_person *person, const wh_camera *camera, wh_figure *figure);

/* Adds it to the active layer. `ball` starts zeroed, and is its owner's to clear. False if memory
 * ran out. */
WH_MUST_CHECK bool wh_list_figure(wh_draw_list *list, const wh_figure *figure, wh_vec3 color,
                                  wh_mesh *ball);

#endif
