/* random.h - repeatable random numbers, evenly in [0, 1). The state starts as the seed.
 *
 * Users' traces and scenarios depend on the sequence that a seed gives, so neither may change. */
#ifndef WH_BASE_RANDOM_H
#define WH_BASE_RANDOM_H

#include <stdint.h>

/* SplitMix64, for Math.random() and for any new use. */
static inline double wh_random(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/* Knuth's linear congruential generator for MMIX, for the moves of `whirl test --explore`. */
static inline double wh_random_lcg(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 11) * 0x1p-53;
}

#endif
