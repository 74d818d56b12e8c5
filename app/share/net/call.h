/* call.h - a joiner's connection to its host, which is made again when it drops.
 *
 * Each attempt has a new socket and new keys, so it also outlasts a change of address. */
#ifndef WH_SHARE_NET_CALL_H
#define WH_SHARE_NET_CALL_H

#include "share/net/network.h"

typedef struct {
    void (*opened)(void *user); /* at first, and after each drop */
    void (*received)(void *user, bool reliable, wh_slice message);
    void (*dropped)(void *user);
    /* For good. `failure` is NULL if the host ended it. */
    void (*closed)(void *user, const char *failure);
    void *user;
} wh_call_owner;

/* It must not move while it is open. */
typedef struct {
    wh_invitation invitation;
    wh_call_owner owner;
    wh_network *network; /* NULL between attempts */
    bool is_open, has_been_open, is_lost, has_ended;
    double heard_at, dropped_at, next_attempt, backoff;
} wh_call;

bool wh_call_open(wh_call *call, const wh_invitation *invitation, const wh_call_owner *owner,
                  wh_reason *reason);
/* Accepts a zeroed one. */
void wh_call_close(wh_call *call);

/* Sleeps until something arrives, for `seconds` at most. */
void wh_call_wait(wh_call *call, double seconds);
/* Sends what waits, takes in what has come, and calls again if that is due. */
void wh_call_serve(wh_call *call);
/* The owner hears no more. */
void wh_call_hang_up(wh_call *call);

#endif
