/* signature.h - a few numbers that say how something moves, whatever its size, its heading and the
 * names of its joints. Libraries store them, so their meanings never change. */
#ifndef WH_MOTION_LIBRARY_SIGNATURE_H
#define WH_MOTION_LIBRARY_SIGNATURE_H

#include "animation/model.h"

enum { WH_SIGNATURE_SIZE = 24 };

typedef struct {
    uint8_t features[WH_SIGNATURE_SIZE];
} wh_signature;

/* Plays a motion on the model that it moves. `hips` is the bone that carries a humanoid, or -1.
 * `speed` is how fast the body travels or, if it stays in place, the mean speed of its moving
 * parts, in the world's units. False if memory ran out. */
WH_MUST_CHECK bool wh_measure_signature(const wh_skeleton *model, int hips, const wh_clip *clip,
                                        wh_signature *signature, double *speed);

/* From 0 to 1. */
double wh_signature_similarity(const wh_signature *a, const wh_signature *b);

#endif
