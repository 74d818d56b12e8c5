/* pointer_receive.h - a joiner's pointer and keys in the host's world.
 *
 * Its actions wait in a jitter buffer, and are then done at the pace at which they were made. It
 * can only be over, hold and move pointer sensors that are enabled and shown, within their limits,
 * and a drag sensor only while nobody else does. Whatever else it asks is ignored. */
#ifndef WH_SHARE_REPLICATION_POINTER_RECEIVE_H
#define WH_SHARE_REPLICATION_POINTER_RECEIVE_H

#include "share/participants.h"
#include "share/replication/pointer_send.h"
#include "share/sensing/keys.h"

typedef struct {
    uint32_t id;
    bool over, held;
} wh_remote_capture;

typedef struct {
    uint32_t id, field;
    uint32_t after; /* the input that its samples follow */
    wh_sample_buffer buffer;
} wh_sensor_stream;

typedef struct {
    double time;
    wh_buffer actions;
} wh_waiting_input;

/* Set `node_ids` and `person`; the rest starts as zero. */
typedef struct {
    wh_node_ids *node_ids;
    uint8_t person;
    wh_playout playout;
    double offset; /* the host's wall clock less the joiner's, as the joiner reckons it */
    WH_LIST(wh_waiting_input) inputs;
    uint32_t played; /* inputs */
    wh_remote_capture captures[WH_MOST_CAPTURES];
    size_t capture_count;
    wh_held_keys keys;
    WH_LIST(wh_sensor_stream) streams;
} wh_pointer_receiver;

/* False if too many wait. One that is malformed counts as an input that does nothing. */
bool wh_pointer_receiver_take_input(wh_pointer_receiver *receiver, wh_wire *wire);
/* `epoch` is the host's world time less its wall time. */
void wh_pointer_receiver_take_motion(wh_pointer_receiver *receiver, wh_wire *wire,
                                     wh_person *person, double wall, double epoch);

/* Does the actions that are due at the playout's time. Call it in a frame, before its events. */
void wh_pointer_receiver_play(wh_pointer_receiver *receiver);
/* Leaves every sensor, and lets go of any that is held, and of one key. Call it in each frame,
 * before its events, until it returns true. */
bool wh_pointer_receiver_withdraw(wh_pointer_receiver *receiver);
void wh_pointer_receiver_free(wh_pointer_receiver *receiver);

#endif
