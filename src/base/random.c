#include "drift/random.h"

#define STEP 0x6D2B79F5u
#define TWO_TO_THE_32 4294967296.0

uint32_t drift_random_bits(drift_random *random)
{
    random->state += STEP;
    uint32_t bits = random->state;
    bits = (bits ^ (bits >> 15)) * (bits | 1);
    bits ^= bits + (bits ^ (bits >> 7)) * (bits | 61);
    return bits ^ (bits >> 14);
}

double drift_random_unit(drift_random *random)
{
    return drift_random_bits(random) / TWO_TO_THE_32;
}

float drift_random_range(drift_random *random, float low, float high)
{
    return (float)(low + ((double)high - low) * drift_random_unit(random));
}

uint32_t drift_random_below(drift_random *random, uint32_t count)
{
    return (uint32_t)(((uint64_t)drift_random_bits(random) * count) >> 32);
}

double drift_random_hash(uint32_t seed)
{
    drift_random random = {seed};
    return drift_random_unit(&random);
}
