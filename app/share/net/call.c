/* call.c - see call.h. */
#include "share/net/call.h"

#include <math.h>

#include "platform/clock.h"

/* In seconds. */
enum {
    FIRST_TIMEOUT = 10,
    LATER_TIMEOUT = 3,
    LONGEST_SILENCE = 5,
    LONGEST_BACKOFF = 8,
    LONGEST_OUTAGE = 300
};

static const double least_backoff = 0.25;

static void on_opened(void *user)
{
    wh_call *call = user;
    call->is_open = call->has_been_open = true;
    call->heard_at = wh_wall_seconds();
    call->owner.opened(call->owner.user);
}

static void on_received(void *user, unsigned peer, bool reliable, wh_slice message)
{
    (void)peer;
    wh_call *call = user;
    call->backoff = 0;
    call->owner.received(call->owner.user, reliable, message);
}

static void end(wh_call *call, const char *failure)
{
    call->has_ended = true;
    call->owner.closed(call->owner.user, failure);
}

static void on_closed(void *user, unsigned peer, const char *failure)
{
    (void)peer;
    wh_call *call = user;
    call->is_lost = failure && call->has_been_open && !wh_network_is_refused(call->network);
    if (!call->is_lost)
        end(call, failure);
}

static bool attempt(wh_call *call, wh_reason *reason)
{
    wh_network_owner owner = {
        on_opened, on_received,         on_closed,
        call,      WH_PROTOCOL_VERSION, call->has_been_open ? LATER_TIMEOUT : FIRST_TIMEOUT};
    call->network = wh_network_connect(&call->invitation, &owner, reason);
    return call->network != NULL;
}

bool wh_call_open(wh_call *call, const wh_invitation *invitation, const wh_call_owner *owner,
                  wh_reason *reason)
{
    *call = (wh_call){.invitation = *invitation, .owner = *owner};
    return attempt(call, reason);
}

void wh_call_close(wh_call *call)
{
    if (call->has_been_open && !call->is_open)
        wh_network_abandon(call->network);
    else
        wh_network_close(call->network);
    call->network = NULL;
}

void wh_call_wait(wh_call *call, double seconds)
{
    if (call->network)
        wh_network_wait(call->network, seconds);
    else
        wh_sleep(seconds);
}

static void try_later(wh_call *call, double now)
{
    wh_network_abandon(call->network);
    call->network = NULL;
    call->next_attempt = now + call->backoff;
    call->backoff = fmin(fmax(2 * call->backoff, least_backoff), LONGEST_BACKOFF);
    if (call->is_open) {
        call->dropped_at = now;
        call->owner.dropped(call->owner.user);
    }
    call->is_open = call->is_lost = false;
    if (now > call->dropped_at + LONGEST_OUTAGE)
        end(call, "the host has not answered for five minutes");
}

void wh_call_serve(wh_call *call)
{
    /* Taken first, so that the time which this side spends is not the host's silence. */
    double now = wh_wall_seconds();
    if (call->network) {
        uint64_t before = wh_network_traffic(call->network).bytes_received;
        wh_network_serve(call->network, 0);
        if (wh_network_traffic(call->network).bytes_received != before)
            call->heard_at = wh_wall_seconds();
    }
    if (call->has_ended)
        return;
    if (call->is_lost || (call->is_open && now > call->heard_at + LONGEST_SILENCE) ||
        (!call->network && now >= call->next_attempt && !attempt(call, &(wh_reason){""})))
        try_later(call, now);
}

void wh_call_hang_up(wh_call *call)
{
    call->has_ended = true;
    if (call->network)
        wh_network_hang_up(call->network, 0);
}
