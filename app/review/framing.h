/* framing.h - what a reviewer's camera shows: the gate of the file's own camera, a character that
 * it follows, and the floor that the character covers. */
#ifndef WH_REVIEW_FRAMING_H
#define WH_REVIEW_FRAMING_H

#include "review/free_camera.h"
#include "review/joint.h"

/* Whether a drawing that was made through one camera lies right in the other. Lenses may differ. */
bool wh_is_same_view(const wh_camera *camera, const wh_camera *other);

/* The frame of the world's own camera, as wh_camera_window() gives a viewport's. False if the file
 * gives that camera no aspect ratio. */
bool wh_find_gate(const wh_world *world, double gate[4]);
/* Whether a camera of one's own, such as a note's, is the world's but for its lens. An orthographic
 * one is not, since its lens is how the user zooms. */
bool wh_shares_gate(const wh_camera *camera, const wh_world *world);
/* Sets a camera's lens so that the gate just fits its viewport. */
void wh_fit_gate(wh_camera *camera, const double gate[4]);

/* Keeps a free camera with a character. A zeroed one follows nothing. */
typedef struct {
    wh_joint hips;
    wh_vec3 last; /* where they were */
} wh_follower;

/* Frees the camera, and centres it on the first character, or else on the first thing that a clip
 * moves. False if there is neither. */
bool wh_follower_start(wh_follower *self, wh_world *world, wh_free_camera *eye);
/* Moves the camera as far along the floor as the character has gone, so that its rise and fall can
 * still be seen. It lets go once the camera is not free. */
void wh_follower_update(wh_follower *self, wh_world *world, wh_free_camera *eye);

/* Goes as near as shows every pose that the character takes up to a frame. */
void wh_follower_fit(const wh_follower *self, wh_timeline *timeline, uint64_t last,
                     wh_free_camera *eye);

/* The box that a keyframed world sweeps up to a frame; for any other, its box now. A bottom that is
 * near the origin's height is put there, since toes may dip under a floor. */
wh_box wh_swept_box(wh_timeline *timeline, uint64_t last);

#endif
