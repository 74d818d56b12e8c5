/* replicate_receive.h - a joiner's half of replication: keeps its fields the same as the host's.
 *
 * The host sends every consequence of a change, so its values set off no ROUTE here. Where this
 * world writes a field itself, by its clock or to predict a drag, the host's value is kept aside.
 * It returns once the host has had its say about that moment, so no difference lasts. */
#ifndef WH_SHARE_REPLICATION_REPLICATE_RECEIVE_H
#define WH_SHARE_REPLICATION_REPLICATE_RECEIVE_H

#include "share/replication/node_ids.h"

/* Set `node_ids`, and keep `me` to `last_input` up to date; the rest starts as zero. */
typedef struct {
    wh_node_ids *node_ids;
    uint8_t me;
    double complete;     /* the stamp of the last reliable frame that has been applied */
    double heard;        /* the newest stamp of any sample */
    uint32_t played;     /* the last of this side's inputs that is in those frames */
    uint32_t last_input; /* that has been sent */
    const wh_node *writing;
    bool predicts;
} wh_replicate_receiver;

/* The interceptor's hooks. */
bool wh_replicate_receiver_admits(const wh_replicate_receiver *receiver, const wh_node *node,
                                  int field);
wh_cause wh_replicate_receiver_write(wh_replicate_receiver *receiver, wh_node *node, int field);

/* Reads a WH_SET that is due, or a WH_SAMPLE at any time. */
void wh_replicate_receiver_take(wh_replicate_receiver *receiver, wh_change change, double stamp,
                                wh_wire *wire);
/* In each frame: shows the samples at the world's time, and ends what has been overruled. */
void wh_replicate_receiver_play(wh_replicate_receiver *receiver);
/* After a frame in which no sensor is held: `last_input` is the end of what was predicted. */
void wh_replicate_receiver_end_drag(wh_replicate_receiver *receiver);
/* For a new connection: nothing that was predicted will be answered, and inputs count from 1. */
void wh_replicate_receiver_restart(wh_replicate_receiver *receiver);
/* In a frame: has each picture and sound that could not be loaded try again. */
void wh_replicate_receiver_reload(wh_replicate_receiver *receiver);

#endif
