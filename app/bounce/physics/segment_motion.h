/* segment_motion.h - simulates one segment: flight and sliding in turn, and then its collision. */
#ifndef WH_BOUNCE_PHYSICS_SEGMENT_MOTION_H
#define WH_BOUNCE_PHYSICS_SEGMENT_MOTION_H

#include "bounce/physics/segment.h"

/* Simulates from `start`, and appends the segment's arcs to `scratch`. */
wh_path_segment wh_segment_simulate(wh_segment_scratch *scratch, const wh_body_state *start,
                                    const wh_nudge *nudge);
/* Runs a segment whose start and nudge differ very little from those of `like`. A segment of pure
 * flight then meets the same triangle at a shifted time, and needs no search. */
wh_path_segment wh_segment_resimulate(wh_segment_scratch *scratch, const wh_body_state *start,
                                      const wh_nudge *nudge, const wh_path_segment *like);
/* Applies a collision's own impulse, which it returns. Of the nudge only the restitution counts. */
wh_vec3 wh_collide(const wh_physics_scene *physics, const wh_contact_point *touch,
                   const wh_nudge *nudge, wh_body_state *state);

#endif
