/* keys.h - a joiner's keys, which reach the host's key sensors that lead to Scripts. */
#ifndef WH_SHARE_SENSING_KEYS_H
#define WH_SHARE_SENSING_KEYS_H

#include "share/replication/node_ids.h"

enum { WH_MOST_KEYS_DOWN = 16 };

/* Those that the host knows to be down. */
typedef struct {
    uint32_t codes[WH_MOST_KEYS_DOWN];
    size_t count;
} wh_held_keys;

/* On a joiner, before a frame: appends an action for each waiting key that the host should hear. */
void wh_put_keys(wh_held_keys *held, const wh_node_ids *node_ids, wh_buffer *actions);
/* On the host, in a frame, before its events. What is no key, or was not down, is ignored. */
void wh_press_key(wh_held_keys *held, wh_node_ids *node_ids, unsigned person, uint32_t code,
                  bool down);

/* A sensor speaks once in a frame, so each key needs its own. */
static inline bool wh_keys_must_wait(const wh_node_ids *node_ids)
{
    return node_ids->keyed_in == wh_world_frame(node_ids->world);
}

#endif
