/* congestion.h - how many blocks a joiner may have asked for and not got.
 *
 * Blocks are numbered as they are asked for, and come in that order, so a gap is a loss. The window
 * is judged once in each round trip. It shrinks if a queue builds up, or if more is lost than a
 * poor link loses by chance. A zeroed one has asked for nothing. */
#ifndef WH_SHARE_FILES_CONGESTION_H
#define WH_SHARE_FILES_CONGESTION_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t asked, answered; /* the next number; and one more than the highest that has come */
    double window;
    bool has_shrunk;
    double heard_at; /* or asked, when nothing was under way */
    double round_trip, least_round_trip;
    unsigned timeouts; /* in a row */
    /* The round ends with the first block that was asked for after it began. */
    bool is_timing;
    uint32_t round_first, round_last, round_arrivals;
    double round_asked_at;
} wh_congestion;

/* How many blocks to ask for now. What is overdue counts as lost from here on. */
uint32_t wh_congestion_room(wh_congestion *congestion, double now);
/* How many blocks the host is to send in a second, since a burst would overflow short queues. */
uint32_t wh_congestion_pace(const wh_congestion *congestion);
void wh_congestion_ask(wh_congestion *congestion, uint32_t count, double now);
void wh_congestion_hear(wh_congestion *congestion, uint32_t number, double now);

#endif
