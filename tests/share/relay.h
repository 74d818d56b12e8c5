/* relay.h - a poor network: 80 ± 60 ms each way, in bursts, with 5% loss. */
#ifndef WH_TESTS_SHARE_RELAY_H
#define WH_TESTS_SHARE_RELAY_H

#include <stdbool.h>
#include <stdint.h>

/* One direction. Packets are held for 20 ms and then until a gate opens, every 120 ms on average.
 */
typedef struct {
    uint64_t random; /* the seed */
    double gate;
} link_model;

uint32_t next_random(uint64_t *state);
double arrival_time(link_model *link, double now);
bool is_lost(link_model *link);

/* Carries UDP between one caller and a port of 127.0.0.1, on a thread. A hostile one also sends
 * each datagram again, and a damaged copy. */
typedef struct relay relay;

relay *relay_open(uint16_t target, uint64_t seed, bool hostile);
uint16_t relay_port(const relay *self);
/* While it is cut, it loses everything. */
void relay_cut(relay *self, bool is_cut);
/* From the target, so far. */
uint64_t relay_bytes_answered(const relay *self);
void relay_close(relay *self);

/* A UDP socket on 127.0.0.1, at a port that the system picks; and a datagram to such a port. */
int loopback_socket(uint16_t *port);
void send_to_port(int socket, uint16_t port, const void *bytes, unsigned size);

#endif
