// drift/random.h: random numbers whose sequence never changes (mulberry32).
#ifndef DRIFT_RANDOM_H
#define DRIFT_RANDOM_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

// Any value is a seed. Keep it in a component, and it rewinds with the game.
typedef struct drift_random {
    uint32_t state;
} drift_random;

uint32_t drift_random_bits(drift_random *random);
// In [0, 1).
double drift_random_unit(drift_random *random);
// In [low, high].
float drift_random_range(drift_random *random, float low, float high);
// In [0, count), or 0 if `count` is.
uint32_t drift_random_below(drift_random *random, uint32_t count);
// The first drift_random_unit() of a generator with this seed.
double drift_random_hash(uint32_t seed);

DRIFT_END_DECLARATIONS
#endif
