// What patterns are made from.
#include "common/pattern.h"

drift_vec3 unpack_color(uint32_t color)
{
    const drift_vec3 bytes = {(float)(color >> 16), (float)(color >> 8 & 255),
                              (float)(color & 255)};
    return drift_vec3_scale(bytes, 1.0f / 255);
}

drift_vec3 mix(uint32_t from, uint32_t to, float share)
{
    return drift_vec3_lerp(unpack_color(from), unpack_color(to), share);
}

float smooth(float low, float high, float x)
{
    const float t = drift_clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

float fraction(float x)
{
    return x - (float)(uint32_t)x;
}

float chance(uint32_t column, uint32_t row)
{
    return (float)drift_random_hash(column * 7919 + row * 104729);
}

float noise(float u, float v, uint32_t columns, uint32_t rows)
{
    const float x = u * (float)columns;
    const float y = v * (float)rows;
    const uint32_t left = (uint32_t)x % columns;
    const uint32_t top = (uint32_t)y % rows;
    const uint32_t right = left + 1 < columns ? left + 1 : 0;
    const uint32_t bottom = top + 1 < rows ? top + 1 : 0;
    const float across = smooth(0, 1, fraction(x));
    return drift_lerp(drift_lerp(chance(left, top), chance(right, top), across),
                      drift_lerp(chance(left, bottom), chance(right, bottom), across),
                      smooth(0, 1, fraction(y)));
}

float mottle(float u, float v, uint32_t cells)
{
    return 0.5f * noise(u, v, cells, cells) + 0.3f * noise(u, v, 3 * cells, 3 * cells) +
           0.2f * noise(u, v, 8 * cells, 8 * cells) - 0.5f;
}

float from_edge(float x)
{
    return 0.5f - fabsf(fraction(x) - 0.5f);
}
