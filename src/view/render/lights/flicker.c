// How flames and faulty lamps waver. It depends on the time alone, so a replay shows the same.
#include "base/hash.h"
#include "view/render/lights/lights.h"

#define FLAME_HEIGHT 2.5f // in widths
#define FLAME_SWAY 0.06f  // of its height
#define FLAME_FLICKER 0.18f
#define FLAME_RATE 1.5f // hertz, for one a metre wide; a pool fire pulses as 1 / sqrt(width)
#define LONGEST_COUNT 1e15

float drift_flame_settle(drift_light *light)
{
    if (light->type == DRIFT_LIGHT_SUN || light->type == DRIFT_LIGHT_RECTANGLE) {
        light->flame = 0;
        return 0;
    }
    light->radius = light->flame / 2;
    light->flicker = light->flicker > 0 ? light->flicker : FLAME_FLICKER;
    light->flicker_rate = FLAME_RATE / sqrtf(light->flame);
    return light->flame * FLAME_HEIGHT / 3;
}

float drift_flame_sway(const drift_light *light)
{
    return light->flame * FLAME_HEIGHT * FLAME_SWAY;
}

// From 0 to 1.
static float chance(uint64_t seed, int64_t step)
{
    const uint32_t bits = 24;
    const uint64_t mixed = drift_hash_mix(drift_hash_mix(seed) + (uint64_t)step);
    return (float)(mixed >> (64 - bits)) / (float)(1u << bits);
}

// Swings to either side of zero once a cycle, by a different amount each time, and never past 1.
static float swing(uint64_t seed, double cycles)
{
    const float least = 0.15f;
    const double halves = 2 * (fabs(cycles) < LONGEST_COUNT ? cycles : 0) + 2 * chance(seed, -1);
    const int64_t step = (int64_t)floor(halves);
    const float share = (float)(halves - (double)step);
    const float from = drift_lerp(least, 1, chance(seed, step));
    const float to = -drift_lerp(least, 1, chance(seed, step + 1));
    return drift_lerp(from, to, share * share * (3 - 2 * share)) * (step % 2 ? -1.0f : 1.0f);
}

drift_waver drift_light_waver(const drift_light *light, uint32_t seed, double time)
{
    const float slow_share = 0.3f;
    const double slower = 0.37;
    const uint64_t first = 4 * (uint64_t)seed + 1;
    const double cycles = time * light->flicker_rate;
    const float level =
        drift_lerp(swing(first, cycles), swing(first + 1, cycles * slower), slow_share);
    const float reach = drift_flame_sway(light) / sqrtf(2);
    return (drift_waver){
        .gain = 1 + light->flicker * level,
        .sway = {reach * swing(first + 2, cycles * slower), 0,
                 reach * swing(first + 3, cycles / 2)},
    };
}
