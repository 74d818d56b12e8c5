/* congestion.c - see congestion.h. */
#include "share/files/congestion.h"

#include "base/vector.h"
#include "share/files/upload.h"

enum { LEAST_WINDOW = 16, FIRST_WINDOW = 64, LONGEST_BACKOFF = 4 };

static const double chance_loss = 0.12, longest_queue = 0.25;

static void resize(wh_congestion *congestion, double factor)
{
    congestion->window =
        wh_clamp(congestion->window * factor, LEAST_WINDOW, WH_MOST_BLOCKS_UNDER_WAY);
    congestion->has_shrunk |= factor < 1;
}

uint32_t wh_congestion_room(wh_congestion *congestion, double now)
{
    double timeout = congestion->round_trip > 0 ? 2 * congestion->round_trip + 0.1 : 1;
    if (congestion->window == 0)
        congestion->window = FIRST_WINDOW;
    if (congestion->asked != congestion->answered &&
        now > congestion->heard_at + timeout * (1 << congestion->timeouts)) {
        /* One timeout may be no more than the loss of the last block. */
        resize(congestion, congestion->timeouts > 0 ? 0.5 : 1);
        congestion->timeouts += congestion->timeouts < LONGEST_BACKOFF;
        congestion->round_first = congestion->answered = congestion->asked;
        congestion->round_arrivals = 0;
        congestion->is_timing = false;
    }
    double room = congestion->window - (congestion->asked - congestion->answered);
    return room >= congestion->window / 8 ? (uint32_t)room : 0;
}

uint32_t wh_congestion_pace(const wh_congestion *congestion)
{
    const double windows_in_a_round_trip = 2, shortest_round_trip = 0.001;
    return (uint32_t)(windows_in_a_round_trip * congestion->window /
                      fmax(congestion->round_trip, shortest_round_trip));
}

void wh_congestion_ask(wh_congestion *congestion, uint32_t count, double now)
{
    if (congestion->asked == congestion->answered)
        congestion->heard_at = now;
    if (!congestion->is_timing) {
        congestion->is_timing = true;
        congestion->round_last = congestion->asked;
        congestion->round_asked_at = now;
    }
    congestion->asked += count;
}

static void end_round(wh_congestion *congestion, double round_trip)
{
    const double by_chance = 2; /* blocks, so that a short round is not judged by one or two */
    double expected = congestion->answered - congestion->round_first;
    bool is_first = congestion->round_trip == 0;
    congestion->least_round_trip =
        is_first ? round_trip : fmin(congestion->least_round_trip, round_trip);
    congestion->round_trip += (round_trip - congestion->round_trip) * (is_first ? 1 : 0.25);
    if (expected - congestion->round_arrivals > by_chance + chance_loss * expected ||
        round_trip > congestion->least_round_trip + longest_queue)
        resize(congestion, 0.7);
    else
        resize(congestion, congestion->has_shrunk ? 1.25 : 2);
    congestion->round_first = congestion->answered;
    congestion->round_arrivals = 0;
    congestion->is_timing = false;
}

void wh_congestion_hear(wh_congestion *congestion, uint32_t number, double now)
{
    if (number >= congestion->asked)
        return;
    congestion->heard_at = now;
    congestion->timeouts = 0;
    congestion->round_arrivals += number >= congestion->round_first;
    if (number >= congestion->answered)
        congestion->answered = number + 1;
    if (congestion->is_timing && number >= congestion->round_last)
        end_round(congestion, now - congestion->round_asked_at);
}
