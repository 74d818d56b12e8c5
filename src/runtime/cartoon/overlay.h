/* overlay.h - gives any Transform the cartoon effects, in what is drawn and nowhere else.
 *
 * No field, event, pick, collision or trace changes. Frames and redraws keep coming until the
 * Transform has settled. */
#ifndef WH_RUNTIME_CARTOON_OVERLAY_H
#define WH_RUNTIME_CARTOON_OVERLAY_H

#include "runtime/cartoon/mover.h"
#include "runtime/world.h"

/* From the next frame on, follows the `translation` of a Transform, or of a PROTO instance that is
 * one. It starts at rest where the Transform is now, so call it before the first move. A strength
 * of 0.4 is subtle and 1 is full; at 0 it settles, and is then forgotten. Calling again only
 * changes the strength. Any other node is ignored, and one that is freed is forgotten. False if
 * memory ran out. */
bool wh_cartoon_watch(wh_world *world, wh_node *transform, float strength);

/* The effects for this frame, at such a strength; it sets the mover's blur too. `weight` fades
 * them, from 1 to 0. */
wh_cartoon_settings wh_overlay_settings(wh_mover *mover, double strength, double weight);

/* For the renderer: what is to be drawn in place of a built-in node, or NULL if it is at rest. */
const wh_mover *wh_overlay_mover(const wh_world *world, const wh_node *node);

/* Records that a Cartoon node shows an effect in this frame. */
void wh_cartoons_note_motion(wh_world *world);
/* Whether any effect shows in this frame, so that the renderer has to look for it. */
bool wh_cartoons_are_moving(const wh_world *world);

#endif
