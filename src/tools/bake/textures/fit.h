// Fitting two endpoints to some of a block's colours, which all of BC1 to BC7 come down to.
#ifndef DRIFT_TOOLS_TEXTURES_FIT_H
#define DRIFT_TOOLS_TEXTURES_FIT_H

#include "content/image/blocks/blocks.h"

enum {
    DRIFT_ALL_TEXELS = (1 << DRIFT_BLOCK_TEXELS) - 1
};

typedef float drift_fit_color __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t drift_fit_code __attribute__((vector_size(4 * sizeof(int32_t))));

// A lowest bit that all of an endpoint's channels share.
typedef enum drift_fit_low_bit {
    DRIFT_FIT_NO_LOW_BIT,
    DRIFT_FIT_LOW_BIT_EACH,
    DRIFT_FIT_LOW_BIT_FOR_BOTH,
} drift_fit_low_bit;

// What a format can store. A code above 0 stands for code * scale + offset, rounded down.
typedef struct drift_fit_rules {
    drift_fit_color scale, offset;
    drift_fit_color largest_code; // 0 for a channel that is left out
    drift_fit_low_bit low_bit;    // which is counted in the codes
    bool capped;                  // no end is aimed above the brightest of the colours
    uint32_t steps;
    float shares[DRIFT_BLOCK_TEXELS]; // of the second endpoint, at each step from the first
} drift_fit_rules;

// For codes of so many bits, which are repeated to fill a byte, and for even steps.
drift_fit_rules drift_fit_byte_rules(drift_fit_code bits, uint32_t steps);
// Sets the steps to those of BC6H and BC7.
void drift_fit_use_bptc_steps(drift_fit_rules *rules, uint32_t index_bits);

typedef struct drift_fit {
    drift_fit_code ends[2];
    uint8_t steps[DRIFT_BLOCK_TEXELS]; // of each member, and 0 for the other texels
    float error;                       // the sum of squares
} drift_fit;

// `members` has a bit for each of the block's colours that counts, and at least one.
drift_fit drift_fit_ends(const drift_fit_rules *rules, const drift_fit_color *colors,
                         uint32_t members);
// The same colours, from the other end.
void drift_fit_reverse(drift_fit *fit, uint32_t steps);

// How a group of colours is spread. Those of two groups add up to that of both.
typedef struct drift_moments {
    drift_fit_color sum, products[4];
    float count;
} drift_moments;

static inline drift_moments drift_moments_of(drift_fit_color color)
{
    return (drift_moments){
        color, {color * color[0], color * color[1], color * color[2], color * color[3]}, 1};
}

static inline void drift_moments_add(drift_moments *to, const drift_moments *more)
{
    to->sum += more->sum;
    to->products[0] += more->products[0];
    to->products[1] += more->products[1];
    to->products[2] += more->products[2];
    to->products[3] += more->products[3];
    to->count += more->count;
}

// About the error that a fit would have, for choosing among groupings far sooner than by fitting.
float drift_fit_estimate(const drift_moments *moments, uint32_t steps);

static inline void drift_fit_colors_of(const drift_texel *texels, drift_fit_color *colors)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint8_t *channels = texels[i].channels;
        colors[i] = (drift_fit_color){channels[0], channels[1], channels[2], channels[3]};
    }
}

#endif
