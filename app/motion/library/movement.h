/* movement.h - measures a motion: how fast it goes, and what `like` compares. */
#ifndef WH_MOTION_LIBRARY_MOVEMENT_H
#define WH_MOTION_LIBRARY_MOVEMENT_H

#include "motion/library/pose_sequence.h"
#include "motion/library/signature.h"

typedef struct {
    wh_signature signature;
    wh_pose_sequence poses;
    double speed;           /* in metres a second */
    double leg;             /* in metres; NAN for what is no humanoid */
    bool in_place;          /* a humanoid that does not travel */
    double former_speed[2]; /* version 1 of the library stored one of these */
} wh_movement;

/* Each is false if memory ran out. */
WH_MUST_CHECK bool wh_measure_movement(wh_scene *scene, const wh_skeleton *model,
                                       const wh_clip *clip, wh_movement *movement);
/* Of a model at rest, as a movement's. */
WH_MUST_CHECK bool wh_measure_leg(const wh_skeleton *model, double *leg);

#endif
