/* hand.h - turns this user's pointer into requests to pick up, carry and put down a part. */
#ifndef WH_SHARE_PARTS_HAND_H
#define WH_SHARE_PARTS_HAND_H

#include "share/parts/parts.h"

enum { WH_HIGHEST_PART_LEVEL = 99 };

/* A zeroed one is empty. */
typedef struct {
    wh_part_request request; /* the last, which its owner hands to the session */
    bool holds, turns;
    unsigned level; /* how many assemblies it goes up from the part under the pointer */
    double pointer[2];
    wh_vec3 point; /* by which the part is held, in world coordinates */
} wh_hand;

/* Makes it a request to pick up, or to put back, the part at a viewport position. False, with a
 * reason, if there is none that can be moved. */
bool wh_hand_reach(wh_hand *hand, const wh_parts *parts, wh_part_verb verb, double x, double y,
                   wh_reason *reason);
/* Makes it a request to carry the part: across the view or, with `turns`, about its middle. False
 * if the part is no longer held. */
bool wh_hand_move(wh_hand *hand, const wh_parts *parts, double x, double y);

#endif
