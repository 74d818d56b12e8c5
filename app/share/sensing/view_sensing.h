/* view_sensing.h - a host runs the proximity and visibility sensors that lead to Scripts for all
 * the people together, from where each stands.
 *
 * Such a sensor is active while it senses anyone. It follows the first whom it sensed, and when
 * that person leaves, another. What it sets off counts as that person's doing. */
#ifndef WH_SHARE_SENSING_VIEW_SENSING_H
#define WH_SHARE_SENSING_VIEW_SENSING_H

#include "share/participants.h"
#include "share/replication/node_ids.h"

typedef struct {
    whirl_node node;
    uint8_t person, next; /* whom it followed in the last frame, and follows in this one */
    float position[3], orientation[4];
    wh_affine to_world;
} wh_occupied_sensor;

/* A zeroed one senses nobody. */
typedef struct {
    bool is_listed; /* its owner clears this when ROUTEs change */
    uint64_t layout;
    wh_indices places; /* of those sensors */
    WH_LIST(wh_occupied_sensor) occupied;
} wh_view_sensing;

/* Call it in a frame, before its events. */
void wh_view_sensing_run(wh_view_sensing *sensing, wh_world *world,
                         const wh_participants *participants);
void wh_view_sensing_free(wh_view_sensing *sensing);

/* Whether a field is an output that it sends. */
bool wh_is_common_output(const wh_node *node, int field);

#endif
