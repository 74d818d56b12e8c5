/* rate_limit.h - a token bucket. A zeroed one is full. */
#ifndef WH_SHARE_NET_RATE_LIMIT_H
#define WH_SHARE_NET_RATE_LIMIT_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double used, at;
} wh_rate_limit;

/* Counts one more event, unless that would be too many. */
static inline bool wh_rate_allows(wh_rate_limit *limit, double per_second, double burst, double now)
{
    limit->used = fmax(limit->used - fmax(now - limit->at, 0) * per_second, 0);
    limit->at = now;
    if (limit->used + 1 > burst)
        return false;
    limit->used++;
    return true;
}

#endif
