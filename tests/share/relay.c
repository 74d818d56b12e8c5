/* relay.c - see relay.h. */
#include "share/relay.h"

#include <arpa/inet.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/list.h"
#include "scenario/clock.h"

typedef struct {
    double due;
    uint16_t to;
    unsigned size;
    uint8_t bytes[2048];
} datagram;

struct relay {
    int socket;
    uint16_t port, target, caller;
    bool hostile;
    link_model links[2];
    WH_LIST(datagram) held;
    pthread_t thread;
    atomic_bool closing, is_cut;
    _Atomic uint64_t answered;
};

uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

double arrival_time(link_model *link, double now)
{
    if (link->gate < now + 0.020)
        link->gate = now + 0.140 - 0.010 * next_random(&link->random) / UINT32_MAX;
    return link->gate;
}

bool is_lost(link_model *link)
{
    return next_random(&link->random) % 20 == 0;
}

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int loopback_socket(uint16_t *port)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int made = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (made < 0 || bind(made, (struct sockaddr *)&address, size) != 0 ||
        getsockname(made, (struct sockaddr *)&address, &size) != 0)
        abort();
    *port = ntohs(address.sin_port);
    return made;
}

void send_to_port(int socket, uint16_t port, const void *bytes, unsigned size)
{
    struct sockaddr_in address = loopback(port);
    sendto(socket, bytes, size, 0, (struct sockaddr *)&address, sizeof address);
}

static void hold(relay *self, const datagram *one)
{
    if (!WH_PUSH(self->held, *one))
        abort();
}

static bool take_in(relay *self)
{
    datagram one;
    struct sockaddr_in from = {0};
    socklen_t from_size = sizeof from;
    ssize_t size = recvfrom(self->socket, one.bytes, sizeof one.bytes, 0, (struct sockaddr *)&from,
                            &from_size);
    if (size <= 0)
        return false;
    if (self->is_cut)
        return true;
    bool is_answer = ntohs(from.sin_port) == self->target;
    link_model *link = &self->links[is_answer];
    self->caller = is_answer ? self->caller : ntohs(from.sin_port);
    one.to = is_answer ? self->caller : self->target;
    self->answered += is_answer ? (uint64_t)size : 0;
    one.size = (unsigned)size;
    one.due = arrival_time(link, wh_wall_seconds());
    if (!is_lost(link))
        hold(self, &one);
    if (self->hostile) {
        one.due += 0.2;
        hold(self, &one);
        one.due -= 0.25;
        one.bytes[next_random(&link->random) % one.size] ^= 0x10;
        hold(self, &one);
    }
    return true;
}

static void *carry(void *user)
{
    relay *self = user;
    while (!self->closing) {
        poll(&(struct pollfd){.fd = self->socket, .events = POLLIN}, 1, 2);
        while (take_in(self))
            continue;
        size_t kept = 0;
        double now = wh_wall_seconds();
        for (size_t i = 0; i < self->held.count; i++) {
            const datagram *one = &self->held.items[i];
            if (one->due <= now)
                send_to_port(self->socket, one->to, one->bytes, one->size);
            else if (kept++ != i)
                self->held.items[kept - 1] = *one;
        }
        self->held.count = kept;
    }
    return NULL;
}

relay *relay_open(uint16_t target, uint64_t seed, bool hostile)
{
    relay *self = calloc(1, sizeof *self);
    if (!self)
        abort();
    self->socket = loopback_socket(&self->port);
    /* So that a burst loses no more than the model says. */
    setsockopt(self->socket, SOL_SOCKET, SO_RCVBUF, &(int){4 << 20}, sizeof(int));
    self->target = target;
    self->hostile = hostile;
    self->links[0].random = 2 * seed;
    self->links[1].random = 2 * seed + 1;
    if (pthread_create(&self->thread, NULL, carry, self) != 0)
        abort();
    return self;
}

uint16_t relay_port(const relay *self)
{
    return self->port;
}

void relay_cut(relay *self, bool is_cut)
{
    self->is_cut = is_cut;
}

uint64_t relay_bytes_answered(const relay *self)
{
    return self->answered;
}

void relay_close(relay *self)
{
    self->closing = true;
    pthread_join(self->thread, NULL);
    close(self->socket);
    WH_LIST_FREE(self->held);
    free(self);
}
