/* preview_mode.h - shows a model or a motion with an eye that keeps up with it. */
#ifndef WH_MOTION_WINDOW_PREVIEW_MODE_H
#define WH_MOTION_WINDOW_PREVIEW_MODE_H

#include "viewer/viewer.h"

/* Zero it for each world. */
typedef struct {
    bool framed;
    wh_vec3 center; /* of what is shown, where the eye last took it to be */
    double radius;
    double covered; /* the share of the picture that a panel hides, at the bottom */
} wh_preview_follower;

/* Frames the world the first time, and then moves the eye along with what travels in it. The user
 * may turn and zoom meanwhile. Call it before each picture. */
void wh_follow(wh_preview_follower *follower, wh_viewer *viewer);

/* Its state is a wh_preview_follower. */
extern const wh_mode wh_preview_mode;

#endif
