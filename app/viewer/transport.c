/* transport.c - see transport.h. */
#include "viewer/transport.h"

#include "base/vector.h"

static const double slowest = 0.125, fastest = 8;

void wh_transport_advance(wh_transport *transport, double seconds)
{
    const double hair = 1e-6;
    if (transport->direction == 0)
        return;
    double first = wh_transport_first_frame(transport),
           count = wh_transport_frames_in_loop(transport);
    double at = transport->position - first;
    if (at < 0 || at >= count)
        at = transport->direction > 0 ? 0 : count - hair;
    at += transport->direction * transport->speed * transport->fps * seconds;
    transport->position = first + wh_clamp(at - floor(at / count) * count, 0, count - hair);
}

void wh_transport_go(wh_transport *transport, double frame)
{
    transport->position = floor(wh_clamp(frame, 0, (double)transport->end));
}

void wh_transport_change_speed(wh_transport *transport, double factor)
{
    transport->speed = wh_clamp(transport->speed * factor, slowest, fastest);
}

void wh_transport_shuttle(wh_transport *transport, int direction)
{
    if (transport->direction == direction)
        wh_transport_change_speed(transport, 2);
    else
        transport->speed = fmin(transport->speed, 1);
    transport->direction = direction;
}

void wh_transport_mark_in(wh_transport *transport)
{
    transport->in = wh_transport_frame(transport);
    if (!transport->has_range || transport->out < transport->in)
        transport->out = transport->end;
    transport->has_range = true;
}

void wh_transport_mark_out(wh_transport *transport)
{
    transport->out = wh_transport_frame(transport);
    if (!transport->has_range || transport->in > transport->out)
        transport->in = 0;
    transport->has_range = true;
}
