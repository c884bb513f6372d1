// A texture as a function of a place on it.
#ifndef EXAMPLES_PATTERN_H
#define EXAMPLES_PATTERN_H

#include <drift/drift.h>

typedef struct texel {
    drift_vec3 color; // sRGB, from 0 to 1
    float height;     // in metres
    float roughness;
} texel;

// Each repeats as `u` and `v` go from 0 to 1.
typedef texel pattern(float u, float v);

// From 0xRRGGBB, and still sRGB.
drift_vec3 unpack_color(uint32_t color);
drift_vec3 mix(uint32_t from, uint32_t to, float share);
// Eases from 0 at `low` to 1 at `high`.
float smooth(float low, float high, float x);

// None of these takes a negative number.

float fraction(float x);
// How far `x` is from the nearest whole number.
float from_edge(float x);
// The same number from 0 to 1 all over one cell of a grid.
float chance(uint32_t column, uint32_t row);
// From 0 to 1, in blots that repeat every `columns` along u and `rows` along v.
float noise(float u, float v, uint32_t columns, uint32_t rows);
// Three sizes of noise, from -0.5 to 0.5.
float mottle(float u, float v, uint32_t cells);

#endif
