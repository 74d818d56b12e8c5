/* node_ids.h - the ids by which a host and its joiners name nodes, and what each side notes about
 * them.
 *
 * The nodes of the loaded files are numbered in the order in which they were read, which is the
 * same everywhere. The host numbers later ones, and no id is used twice. */
#ifndef WH_SHARE_REPLICATION_NODE_IDS_H
#define WH_SHARE_REPLICATION_NODE_IDS_H

#include "runtime/control.h"
#include "runtime/world.h"
#include "share/net/jitter_buffer.h"
#include "share/net/wire.h"
#include "share/protocol.h"

/* The causes of what the host has written, or will answer; and of what follows from where someone
 * stands, and is shared. */
enum { WH_BY_HOST = WH_CAUSE_KINDS, WH_BY_PRESENCE };

/* What is known of one shared part of a node; state.h says what a part is. */
typedef struct wh_part_state {
    struct wh_part_state *next; /* of the same node */
    whirl_node node;
    int field;
    uint8_t person;    /* who last caused it to change */
    bool busy;         /* in the id table's list */
    bool orphaned;     /* its node is gone, and that list frees it */
    double written_at; /* by this side's own world */
    /* The host's. */
    bool changed; /* since the load */
    bool due;     /* it must be sent in this frame */
    bool unsent;  /* reliably */
    double sent_at;
    /* A joiner's. */
    wh_value *host_value; /* what the host has, while this side shows something else */
    whirl_type type;      /* of that */
    bool predicted;
    uint32_t predicted_until; /* the input that ends that drag; 0 while it goes on */
    wh_sample_buffer buffer;
} wh_part_state;

typedef struct {
    whirl_node node;
    uint32_t id; /* 0 until it has one */
    wh_part_state *part_states;
    bool personal;        /* a timer that this user's view set going */
    bool withheld;        /* from joiners who have no copy of the world */
    bool has_cartoon;     /* it has the cartoon effects */
    uint8_t person;       /* who holds a sensor, or last sent a Script an event */
    bool by_presence;     /* that event came of where the person stands */
    uint64_t prompted_in; /* the frame of that event */
} wh_node_record;

typedef struct {
    uint32_t id;
    whirl_node node;
} wh_numbered;

/* It must not move while it is open. */
typedef struct {
    wh_world *world;
    WH_LIST(wh_node_record) records; /* by slot */
    WH_LIST(wh_numbered) ids;        /* ascending; on a joiner it keeps them alive */
    uint32_t last_id, last_loaded_id;
    WH_LIST(wh_part_state *) busy;
    wh_naming naming;
    uint8_t identity[WH_IDENTITY_BYTES];
    /* A joiner with no copy of its own lacks the nodes of files that may not go along. `withheld`
     * has the first id of each run of those that were loaded, and the id after it: a host works
     * that out, and such a joiner sets it. `sent_identity` is that of the rest. */
    bool (*withholds)(void *user, const wh_node *node); /* may be set by a host */
    bool was_sent;                                      /* set by such a joiner */
    wh_indices withheld;
    uint8_t sent_identity[WH_IDENTITY_BYTES];
    float cartoon;
    uint64_t keyed_in; /* the last frame in which a joiner's key was played */
    uint8_t lost_to;   /* who holds the drag sensor that this user has just failed to get */
    wh_event_interceptor interceptor;  /* set by the owner */
    void (*before_events)(void *user); /* set by the owner; gets the interceptor's `user` */
    struct wh_node_ids_anchor *anchor;
} wh_node_ids;

/* The world has not had frame 0, in which the owner's `on_enter` calls wh_node_ids_enter(). */
bool wh_node_ids_open(wh_node_ids *node_ids, wh_world *world);
void wh_node_ids_close(wh_node_ids *node_ids);
/* Numbers what was loaded, and works out its identity. Later calls do nothing. */
void wh_node_ids_enter(wh_node_ids *node_ids);

/* A node's record, which is made if it has none, and moves when another is made. NULL, with an
 * error in diag, if memory ran out. */
wh_node_record *wh_node_ids_record(wh_node_ids *node_ids, const wh_node *node);
/* A part's state, which is made if it has none, and never moves. It is put in the list of busy
 * ones. NULL, with an error in diag, if memory ran out. */
wh_part_state *wh_node_ids_busy_part_state(wh_node_ids *node_ids, const wh_node *node, int field);
/* Gives a node an id that is above all before it. False, with an error in diag, if memory ran
 * out. */
bool wh_node_ids_number(wh_node_ids *node_ids, const wh_node *node, uint32_t id);

/* ---- Look-ups, which make nothing and give 0 or NULL if there is none ---- */

bool wh_node_ids_is_withheld(const wh_node_ids *node_ids, const wh_node *node);
uint32_t wh_node_ids_id_of(const wh_node_ids *node_ids, const wh_node *node);
wh_node *wh_node_ids_node_of(const wh_node_ids *node_ids, uint32_t id);
wh_part_state *wh_node_ids_part_state(const wh_node_ids *node_ids, const wh_node *node, int field);
const wh_node_record *wh_node_ids_find_record(const wh_node_ids *node_ids, const wh_node *node);

void wh_part_state_drop_host_value(wh_part_state *part_state);

/* Forgets an id's node. wh_node_ids_compact() then drops the ids that have no node. */
void wh_node_ids_forget(wh_node_ids *node_ids, uint32_t id);
void wh_node_ids_compact(wh_node_ids *node_ids);

/* Calls `visit` for each busy part state whose node exists; it returns whether the part state stays
 * busy. */
void wh_node_ids_each_busy(wh_node_ids *node_ids,
                           bool (*visit)(void *user, wh_node *node, wh_part_state *part_state),
                           void *user);

/* The cause of a write that is about to be made, as both sides judge it. */
wh_cause wh_node_ids_cause_of_write(wh_node_ids *node_ids, const wh_node *node, int field);
/* Gives a Transform that is about to move the cartoon effects if someone elsewhere moves it. */
void wh_node_ids_apply_cartoon(wh_node_ids *node_ids, wh_node *node, int field, bool remote);

#endif
