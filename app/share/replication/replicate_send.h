/* replicate_send.h - the host's half of replication: turns what happens in its world into changes.
 *
 * What Scripts and people cause is sent at once: reliably, or as samples while a value keeps
 * moving. What the clock causes, each joiner works out for itself, so only timers and the values
 * that come to rest are sent. What the view causes is never sent. */
#ifndef WH_SHARE_REPLICATION_REPLICATE_SEND_H
#define WH_SHARE_REPLICATION_REPLICATE_SEND_H

#include "share/replication/node_encode.h"

/* Changes that will go as several messages. */
typedef struct {
    wh_buffer bytes;
    wh_indices cuts; /* where each message but the last ends */
} wh_message_batch;

/* Call after each change. */
void wh_message_batch_mark(wh_message_batch *batch);

typedef struct {
    whirl_node node;
    uint8_t person;
    bool bind;
} wh_binding_request;

/* Set `node_ids`; the rest starts as zero. Its owner empties `changes` and `samples`. */
typedef struct {
    wh_node_ids *node_ids;
    wh_changes changes;
    wh_message_batch samples[2];          /* for everyone; and of withheld nodes */
    WH_LIST(wh_binding_request) bindings; /* wait for the frame's new nodes to get ids */
    WH_LIST(whirl_node) bound;            /* for everyone, and so for a newcomer; the latest last */
    const wh_scope *scope;
    wh_mf roots;
    bool roots_changed, was_replaced;
    double replaced_at;
    uint64_t collected_in;
    size_t births_seen;
    bool settles;
} wh_replicate_sender;

/* The interceptor's hooks. */
void wh_replicate_sender_enter(wh_replicate_sender *sender);
wh_cause wh_replicate_sender_write(wh_replicate_sender *sender, wh_node *node, int field);

/* Has one joiner bind or unbind a node; or all, if `person` is the host. */
void wh_replicate_sender_bind(wh_replicate_sender *sender, const wh_node *node, unsigned person,
                              bool bind);

/* After each frame. With `settle`, values that are still moving are sent reliably too. */
void wh_replicate_sender_frame(wh_replicate_sender *sender, bool settle);
/* Between frames: all that has changed since the load, for a joiner that has had the ids up to
 * `last_id`, and the frames up to the time `complete`. Both are 0 for a new one. */
void wh_replicate_sender_snapshot(const wh_replicate_sender *sender, uint32_t last_id,
                                  double complete, wh_changes *changes);
void wh_replicate_sender_free(wh_replicate_sender *sender);

#endif
