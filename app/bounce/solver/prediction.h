/* prediction.h - guesses, with no simulation, how a path follows a goal that is moved or turned.
 *
 * It is linear in the change. For the place of a body that settles on one plane it is the path that
 * the solver then finds; otherwise it only looks like that. It does not see obstacles. */
#ifndef WH_BOUNCE_SOLVER_PREDICTION_H
#define WH_BOUNCE_SOLVER_PREDICTION_H

#include "bounce/solver/goal.h"

enum { WH_PREDICTION_KEYS = WH_NUDGED_SEGMENTS + 2 };

/* The share of the change that has come about by each time; it is linear between them. */
typedef struct {
    double times[WH_PREDICTION_KEYS], shares[WH_PREDICTION_KEYS];
    size_t count;
} wh_prediction;

/* For a change at the end of segment number `segment`: a collision's, or the path's last. The goals
 * on the way to it keep their places. */
wh_prediction wh_predict(const wh_trajectory *path, const wh_goals *goals, size_t segment);
/* A state of the path, with its share of a move and of a turn (an axis times an angle). */
wh_body_state wh_predicted_state(const wh_prediction *prediction, wh_body_state state, wh_vec3 move,
                                 wh_vec3 turn);

#endif
