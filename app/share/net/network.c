/* network.c - see network.h.
 *
 * The first packet each way is in the clear: a greeting, the version, a public key and, from the
 * host, its proof of the secret. So a joiner can tell a wrong secret from silence. */
#include "share/net/network.h"

#include <enet/enet.h>
#include <errno.h>

#include "io/checksum.h"
#include "platform/system.h"
#include "scenario/clock.h"
#include "share/net/rate_limit.h"
#include "share/net/wire.h"

enum {
    UNRELIABLE_CHANNEL = 0,
    RELIABLE_CHANNEL = 1,
    PIECE = 8000, /* of a long reliable message; each begins with a flag: more follows */
    LARGEST_PACKET = PIECE + 1 + WH_CRYPTO_OVERHEAD,
    LARGEST_MESSAGE = 1 << 28, /* from a host; a joiner's fit in one piece */
    LARGEST_BACKLOG = 1 << 28,
    PACKETS_A_SECOND = 600, /* from one joiner */
    PACKETS_IN_A_BURST = 1200,
    EVENTS_IN_A_ROUND = 4096,
    SPARE_PEERS = 8,
    SOCKET_BYTES = 4 << 20,   /* the system may grant fewer */
    GOODBYE = 1,              /* tells an orderly end from a timeout */
    LEAST_SILENCE_MS = 10000, /* that ends a connection */
    MOST_SILENCE_MS = 20000
};

static const char greeting[] = "whirl share";

typedef enum { UNUSED, CALLING, GREETING, ENCRYPTED, PROVEN, CLOSING } phase;

typedef struct {
    phase phase;
    double since; /* when it began, or began to close */
    wh_crypto crypto;
    wh_buffer pieces;
    size_t backlog; /* bytes that it has not acknowledged */
    wh_rate_limit rate;
} connection;

struct wh_network {
    ENetHost *enet;
    bool is_host, is_refused;
    wh_invitation invitation;
    wh_network_owner owner;
    connection connections[WH_MOST_PEERS];
    wh_buffer plain, packet, opened;
    wh_traffic traffic;
};

void wh_network_hang_up(wh_network *network, unsigned peer)
{
    connection *self = &network->connections[peer];
    if (self->phase == UNUSED || self->phase == CLOSING)
        return;
    self->phase = CLOSING;
    self->since = wh_wall_seconds();
    enet_peer_disconnect_later(&network->enet->peers[peer], GOODBYE);
}

static void give_up(wh_network *network, unsigned peer, const char *failure)
{
    wh_network_hang_up(network, peer);
    network->owner.closed(network->owner.user, peer, failure);
}

static void clear(connection *self)
{
    self->phase = UNUSED;
    wh_crypto_wipe(&self->crypto);
    wh_buffer_free(&self->pieces);
}

static void cut_off(wh_network *network, unsigned peer)
{
    enet_peer_disconnect_now(&network->enet->peers[peer], 0);
    clear(&network->connections[peer]);
}

/* ---- Sending ---- */

static void on_packet_freed(ENetPacket *packet)
{
    *(size_t *)packet->userData -= packet->dataLength;
}

static void transmit(wh_network *network, unsigned peer, bool reliable)
{
    connection *self = &network->connections[peer];
    const wh_buffer *bytes = &network->packet;
    ENetPacket *packet = bytes->failed
                             ? NULL
                             : enet_packet_create(bytes->chars, bytes->length,
                                                  reliable ? ENET_PACKET_FLAG_RELIABLE
                                                           : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) {
        self->backlog += reliable ? LARGEST_BACKLOG : 0;
        wh_buffer_free(&network->packet);
        return;
    }
    packet->userData = &self->backlog;
    packet->freeCallback = on_packet_freed;
    self->backlog += packet->dataLength;
    if (enet_peer_send(&network->enet->peers[peer],
                       reliable ? RELIABLE_CHANNEL : UNRELIABLE_CHANNEL, packet) != 0)
        enet_packet_destroy(packet);
}

void wh_network_send(wh_network *network, unsigned peer, bool reliable, wh_slice message)
{
    connection *self = &network->connections[peer];
    if (self->phase != PROVEN || (!reliable && message.length > PIECE))
        return;
    for (size_t at = 0; at < message.length; at += PIECE) {
        size_t length = wh_min_size(message.length - at, PIECE);
        wh_buffer_clear(&network->plain);
        wh_buffer_clear(&network->packet);
        wh_put_byte(&network->plain, at + length < message.length);
        wh_buffer_add(&network->plain, message.chars + at, length);
        network->packet.failed |= network->plain.failed;
        wh_crypto_encrypt(&self->crypto, reliable, wh_buffer_slice(&network->plain),
                          &network->packet);
        transmit(network, peer, reliable);
    }
}

void wh_network_flush(wh_network *network)
{
    enet_host_flush(network->enet);
}

/* ---- The handshake ---- */

static void greet(wh_network *network, unsigned peer)
{
    const wh_crypto *crypto = &network->connections[peer].crypto;
    wh_buffer *out = &network->packet;
    wh_buffer_clear(out);
    wh_put_text(out, greeting);
    wh_put_count(out, network->owner.version);
    wh_buffer_add(out, crypto->public_key, WH_KEY_BYTES);
    if (network->is_host)
        wh_buffer_add(out, crypto->proof, WH_KEY_BYTES);
    transmit(network, peer, true);
}

/* Callers who say nothing must not fill every place, so the oldest gives way. */
static void make_room(wh_network *network, unsigned newest)
{
    const connection *all = network->connections;
    unsigned unused = 0, oldest = newest;
    for (unsigned i = 0; i < WH_MOST_PEERS; i++) {
        unused += all[i].phase == UNUSED;
        if (all[i].phase != UNUSED && all[i].phase != PROVEN && all[i].since < all[oldest].since)
            oldest = i;
    }
    if (unused < SPARE_PEERS && oldest != newest)
        cut_off(network, oldest);
}

static void on_connect(wh_network *network, unsigned peer)
{
    connection *self = &network->connections[peer];
    ENetPeer *other = &network->enet->peers[peer];
    if (self->phase == CLOSING && !network->is_host)
        return;
    clear(self);
    self->phase = GREETING;
    self->backlog = 0;
    self->since = wh_wall_seconds();
    self->rate = (wh_rate_limit){0};
    wh_crypto_make_keys(&self->crypto);
    enet_peer_timeout(other, 0, LEAST_SILENCE_MS, MOST_SILENCE_MS);
    /* ENet takes jitter for congestion, and would throw samples away because of it. */
    enet_peer_throttle_configure(other, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    if (network->is_host)
        make_room(network, peer);
    else
        greet(network, peer);
}

static bool read_greeting(wh_network *network, wh_crypto *crypto, wh_slice packet,
                          wh_reason *reason)
{
    wh_wire wire = {.rest = packet};
    uint8_t key[WH_KEY_BYTES], proof[WH_KEY_BYTES];
    bool is_whirl = wh_slice_is(wh_get_text(&wire), greeting);
    uint32_t version = wh_get_count(&wire);
    if (is_whirl && !wire.bad && version != network->owner.version)
        return wh_fail(reason,
                       "%s speaks version %u of the protocol, and this whirl version %u; "
                       "both need the same release",
                       network->is_host ? "it" : "the host", version, network->owner.version);
    wh_get_bytes(&wire, key, sizeof key);
    if (!is_whirl || wire.bad ||
        !wh_crypto_derive_keys(crypto, network->is_host, key, network->invitation.secret))
        return wh_fail(reason, "the other side does not speak whirl's protocol");
    if (network->is_host)
        return true;
    wh_get_bytes(&wire, proof, sizeof proof);
    return wh_crypto_is_proved(crypto, proof) ||
           wh_fail(reason, "the invitation's secret is wrong; the host may have started again");
}

static void on_greeting(wh_network *network, unsigned peer, wh_slice packet)
{
    connection *self = &network->connections[peer];
    wh_reason reason;
    bool good = read_greeting(network, &self->crypto, packet, &reason);
    if (network->is_host)
        greet(network, peer);
    if (!good) {
        network->is_refused = true;
        give_up(network, peer, reason.text);
        return;
    }
    self->phase = network->is_host ? ENCRYPTED : PROVEN;
    if (!network->is_host)
        network->owner.opened(network->owner.user);
}

/* ---- Receiving ---- */

static void on_piece(wh_network *network, unsigned peer, bool reliable, wh_slice piece)
{
    wh_buffer *pieces = &network->connections[peer].pieces;
    wh_wire wire = {.rest = piece};
    bool more = wh_get_flag(&wire);
    if (wire.bad || (more && (network->is_host || !reliable))) {
        network->traffic.dropped++;
        return;
    }
    if (!reliable || (!more && pieces->length == 0)) {
        network->owner.received(network->owner.user, peer, reliable, wire.rest);
        return;
    }
    wh_buffer_add(pieces, wire.rest.chars, wire.rest.length);
    if (pieces->failed || pieces->length > LARGEST_MESSAGE) {
        give_up(network, peer, "the host sent a message that is too large");
    } else if (!more) {
        network->owner.received(network->owner.user, peer, true, wh_buffer_slice(pieces));
        wh_buffer_free(pieces);
    }
}

static void on_packet(wh_network *network, unsigned peer, bool reliable, wh_slice packet)
{
    connection *self = &network->connections[peer];
    if (self->phase == GREETING && reliable) {
        on_greeting(network, peer, packet);
        return;
    }
    wh_decrypt_result opening = WH_FORGED;
    wh_buffer_clear(&network->opened);
    bool is_open = self->phase == ENCRYPTED || self->phase == PROVEN;
    bool in_time = !network->is_host || wh_rate_allows(&self->rate, PACKETS_A_SECOND,
                                                       PACKETS_IN_A_BURST, wh_wall_seconds());
    if (is_open && in_time)
        opening = wh_crypto_decrypt(&self->crypto, reliable, packet, &network->opened);
    if (opening == WH_DECRYPTED) {
        self->phase = PROVEN;
        on_piece(network, peer, reliable, wh_buffer_slice(&network->opened));
        return;
    }
    network->traffic.dropped++;
    if (network->opened.failed && reliable)
        give_up(network, peer, "out of memory");
    else if (self->phase == ENCRYPTED)
        give_up(network, peer, "its secret is wrong");
    else if (opening == WH_OUT_OF_ORDER)
        give_up(network, peer, "packets were tampered with, or came too fast");
}

static void report_end(wh_network *network, unsigned peer, bool orderly)
{
    phase was = network->connections[peer].phase;
    wh_reason reason = {"the connection was lost"};
    if (!network->is_host && was != PROVEN)
        wh_fail(&reason, "no host answers at %s:%u", network->invitation.address,
                network->invitation.port);
    else if (was == ENCRYPTED)
        wh_fail(&reason, "it did not prove that it has the secret");
    if (was == PROVEN || was == ENCRYPTED || (!network->is_host && was != CLOSING && was != UNUSED))
        network->owner.closed(network->owner.user, peer,
                              orderly && was == PROVEN ? NULL : reason.text);
}

static void on_event(wh_network *network, const ENetEvent *event)
{
    unsigned peer = (unsigned)(event->peer - network->enet->peers);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(network, peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        on_packet(network, peer, event->channelID == RELIABLE_CHANNEL,
                  (wh_slice){(const char *)event->packet->data, event->packet->dataLength});
        enet_packet_destroy(event->packet);
    } else {
        report_end(network, peer, event->data == GOODBYE);
        clear(&network->connections[peer]);
    }
}

static void end_overdue(wh_network *network)
{
    double now = wh_wall_seconds();
    for (unsigned peer = 0; peer < network->enet->peerCount; peer++) {
        const connection *self = &network->connections[peer];
        bool is_overdue =
            (self->phase != CLOSING && self->backlog >= LARGEST_BACKLOG) ||
            (self->phase != PROVEN && now > self->since + network->owner.handshake_timeout);
        if (self->phase != UNUSED && is_overdue) {
            report_end(network, peer, false);
            cut_off(network, peer);
        }
    }
}

static void count_traffic(wh_network *network)
{
    network->traffic.bytes_sent += network->enet->totalSentData;
    network->traffic.bytes_received += network->enet->totalReceivedData;
    network->enet->totalSentData = network->enet->totalReceivedData = 0;
}

bool wh_network_is_refused(const wh_network *network)
{
    return network->is_refused;
}

/* ENet's timers need a turn now and then. */
void wh_network_wait(wh_network *network, double seconds)
{
    enet_uint32 readable = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(network->enet->socket, &readable,
                     (enet_uint32)ceil(fmin(seconds, 0.02) * 1e3));
}

void wh_network_serve(wh_network *network, double seconds)
{
    double until = wh_wall_seconds() + seconds;
    for (;;) {
        ENetEvent event;
        for (int i = 0; i < EVENTS_IN_A_ROUND && enet_host_service(network->enet, &event, 0) > 0;
             i++)
            on_event(network, &event);
        double left = until - wh_wall_seconds();
        if (left <= 0)
            break;
        wh_network_wait(network, left);
    }
    end_overdue(network);
    count_traffic(network);
}

wh_traffic wh_network_traffic(wh_network *network)
{
    count_traffic(network);
    return network->traffic;
}

/* ---- Opening and closing ---- */

static wh_network *create(const wh_invitation *invitation, const wh_network_owner *owner,
                          ENetAddress *address, wh_reason *reason)
{
    if (!wh_crypto_init(reason))
        return NULL;
    *address = (ENetAddress){.port = invitation->port};
    if (enet_initialize() != 0 || enet_address_set_host(address, invitation->address) != 0) {
        wh_fail(reason, "no IPv4 address is known for %s", invitation->address);
        return NULL;
    }
    wh_network *network = calloc(1, sizeof *network);
    if (!network) {
        wh_fail(reason, "out of memory");
        return NULL;
    }
    network->invitation = *invitation;
    network->owner = *owner;
    return network;
}

/* The same as enet_crc32(), which takes a byte at a time. */
static enet_uint32 ENET_CALLBACK checksum(const ENetBuffer *buffers, size_t count)
{
    uint32_t crc = 0;
    for (size_t i = 0; i < count; i++)
        crc = wh_crc32(crc, (wh_slice){buffers[i].data, buffers[i].dataLength});
    return ENET_HOST_TO_NET_32(crc);
}

static bool open_socket(wh_network *network, const ENetAddress *address, wh_reason *reason)
{
    network->enet = enet_host_create(address, network->is_host ? WH_MOST_PEERS : 1, 2, 0, 0);
    if (!network->enet)
        return wh_fail(reason, "cannot %s %s:%u: %s", network->is_host ? "listen on" : "call",
                       network->invitation.address, network->invitation.port, strerror(errno));
    network->enet->checksum = checksum;
    enet_socket_set_option(network->enet->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BYTES);
    network->enet->maximumPacketSize = LARGEST_PACKET;
    if (network->is_host)
        network->enet->maximumWaitingData = (size_t)32 * LARGEST_PACKET;
    return true;
}

wh_network *wh_network_listen(wh_invitation *invitation, const wh_network_owner *owner,
                              wh_reason *reason)
{
    ENetAddress address;
    wh_network *network = create(invitation, owner, &address, reason);
    if (!network)
        return NULL;
    network->is_host = true;
    if (!open_socket(network, &address, reason)) {
        free(network);
        return NULL;
    }
    if (address.host == ENET_HOST_ANY)
        wh_host_name(invitation->address, sizeof invitation->address);
    invitation->port = network->enet->address.port;
    wh_invitation_make_secret(invitation);
    network->invitation = *invitation;
    return network;
}

wh_network *wh_network_connect(const wh_invitation *invitation, const wh_network_owner *owner,
                               wh_reason *reason)
{
    ENetAddress address, loopback = {.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK)};
    wh_network *network = create(invitation, owner, &address, reason);
    if (!network)
        return NULL;
    if (!open_socket(network, address.host == loopback.host ? &loopback : NULL, reason)) {
        free(network);
        return NULL;
    }
    if (!enet_host_connect(network->enet, &address, 2, 0)) {
        wh_network_close(network);
        wh_fail(reason, "out of memory");
        return NULL;
    }
    network->connections[0] = (connection){.phase = CALLING, .since = wh_wall_seconds()};
    return network;
}

static bool is_busy(const wh_network *network)
{
    for (unsigned peer = 0; peer < network->enet->peerCount; peer++)
        if (network->enet->peers[peer].state != ENET_PEER_STATE_DISCONNECTED)
            return true;
    return false;
}

void wh_network_close(wh_network *network)
{
    const double lingering = 2;
    if (!network)
        return;
    for (double until = wh_wall_seconds() + lingering;
         is_busy(network) && wh_wall_seconds() < until;) {
        for (unsigned peer = 0; peer < network->enet->peerCount; peer++)
            wh_network_hang_up(network, peer);
        ENetEvent event;
        if (enet_host_service(network->enet, &event, 10) > 0 && event.packet)
            enet_packet_destroy(event.packet);
    }
    wh_network_abandon(network);
}

void wh_network_abandon(wh_network *network)
{
    if (!network)
        return;
    for (unsigned peer = 0; peer < network->enet->peerCount; peer++)
        enet_peer_disconnect_now(&network->enet->peers[peer], 0);
    enet_host_destroy(network->enet);
    for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++)
        clear(&network->connections[peer]);
    wh_buffer_free(&network->plain);
    wh_buffer_free(&network->packet);
    wh_buffer_free(&network->opened);
    free(network);
}
