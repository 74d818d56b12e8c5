/* transport.h - the playhead: where it is, how fast it goes, and the range that it goes round. */
#ifndef WH_VIEWER_TRANSPORT_H
#define WH_VIEWER_TRANSPORT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double fps;
    double position; /* in frames; frame n lasts from n to n + 1 */
    int direction;   /* 1, -1, or 0 while it is paused */
    double speed;    /* above 0 */
    uint64_t end;    /* the timeline's last frame */
    bool has_range;
    uint64_t in, out; /* if so, the first and last frames to play */
} wh_transport;

static inline uint64_t wh_transport_frame(const wh_transport *transport)
{
    return (uint64_t)transport->position;
}

static inline double wh_transport_first_frame(const wh_transport *transport)
{
    return transport->has_range ? (double)transport->in : 0;
}

static inline double wh_transport_frames_in_loop(const wh_transport *transport)
{
    return (double)(transport->has_range ? transport->out : transport->end) + 1 -
           wh_transport_first_frame(transport);
}

void wh_transport_advance(wh_transport *transport, double seconds);
/* Goes to the start of a frame, within the timeline. */
void wh_transport_go(wh_transport *transport, double frame);
/* J and L: plays that way, or twice as fast if it does already. */
void wh_transport_shuttle(wh_transport *transport, int direction);
/* Halves or doubles the speed, within bounds. */
void wh_transport_change_speed(wh_transport *transport, double factor);
/* Makes the present frame the range's first or last. */
void wh_transport_mark_in(wh_transport *transport);
void wh_transport_mark_out(wh_transport *transport);

#endif
