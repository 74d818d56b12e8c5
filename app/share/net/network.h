/* network.h - encrypted messages between a host and its joiners, over ENet.
 *
 * It knows nothing of worlds. It shakes hands, and drops what is forged, replayed or too
 * frequent before its owner sees it. Reliable messages arrive in order; others may not arrive. */
#ifndef WH_SHARE_NET_NETWORK_H
#define WH_SHARE_NET_NETWORK_H

#include "share/net/crypto.h"
#include "share/protocol.h"

typedef struct wh_network wh_network;

typedef struct {
    /* A joiner's connection is encrypted. A host learns of one by its first message. */
    void (*opened)(void *user);
    void (*received)(void *user, unsigned peer, bool reliable, wh_slice message);
    /* `failure` is NULL after an orderly end. */
    void (*closed)(void *user, unsigned peer, const char *failure);
    void *user;
    uint32_t version;         /* of the protocol */
    double handshake_timeout; /* seconds for a handshake */
} wh_network_owner;

/* Listens at the invitation's address, and fills in its port and secret. */
wh_network *wh_network_listen(wh_invitation *invitation, const wh_network_owner *owner,
                              wh_reason *reason);
wh_network *wh_network_connect(const wh_invitation *invitation, const wh_network_owner *owner,
                               wh_reason *reason);
/* Waits a little for what was sent to arrive. The owner hears nothing more. Accepts NULL. */
void wh_network_close(wh_network *network);

/* Waits for nothing, and the other side sees a lost connection. Accepts NULL. */
void wh_network_abandon(wh_network *network);
/* Whether a joiner's handshake has failed, which another attempt would too. */
bool wh_network_is_refused(const wh_network *network);

/* Sleeps until something arrives, for `seconds` at most. */
void wh_network_wait(wh_network *network, double seconds);
/* Sends what waits and takes in what has come, for `seconds`, or for one round if that is 0. */
void wh_network_serve(wh_network *network, double seconds);
void wh_network_send(wh_network *network, unsigned peer, bool reliable, wh_slice message);
void wh_network_flush(wh_network *network);
/* The owner hears no more of this peer. */
void wh_network_hang_up(wh_network *network, unsigned peer);

typedef struct {
    uint64_t bytes_sent, bytes_received; /* with ENet's headers */
    uint64_t dropped;                    /* packets that were forged, replayed or too frequent */
} wh_traffic;

wh_traffic wh_network_traffic(wh_network *network);

#endif
