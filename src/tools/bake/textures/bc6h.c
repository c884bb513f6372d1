// Unsigned BC6H, in its four modes of one subset. It blends the bits of halves, so its errors are
// about in proportion to the light, and an end that overshot would be a spark.
#include "tools/bake/textures/encoders.h"

#include <float.h>

enum {
    COLORS = 3,
    MODE_BITS = 5,
    LOW_BITS = 10, // of the first end, which come before the second
    INDEX_BITS = 4,
    FULL_BITS = 16,
};

typedef struct block_mode {
    uint8_t code, bits;
    uint8_t second_bits; // if they are fewer, the second end is a signed step from the first
} block_mode;

// From the coarsest.
static const block_mode modes[] = {{0x03, 10, 10}, {0x07, 11, 9}, {0x0B, 12, 8}, {0x0F, 16, 4}};

// The middle of the levels that decode to the nearest half.
static float level_of(float light)
{
    const float largest_half = 65504;
    const float scaled = (light > 0 ? drift_min(light, largest_half) : 0) * 0x1p-112f;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof(bits));
    const uint32_t half = (bits + (1 << 12)) >> 13;
    return half ? ((float)half + 0.5f) * (64.0f / 31) : 0;
}

static drift_fit fit_mode(const block_mode *mode, const drift_fit_color *levels)
{
    const float scale = (float)(1 << (FULL_BITS - mode->bits));
    const float offset = scale > 1 ? scale / 2 : 0;
    const float largest = (float)((1 << mode->bits) - 1);
    drift_fit_rules rules = {.scale = {scale, scale, scale, 1},
                             .offset = {offset, offset, offset, 0},
                             .largest_code = {largest, largest, largest, 0},
                             .capped = true};
    drift_fit_use_bptc_steps(&rules, INDEX_BITS);
    drift_fit fit = drift_fit_ends(&rules, levels, DRIFT_ALL_TEXELS);
    if (fit.steps[0] >= rules.steps / 2) {
        drift_fit_reverse(&fit, rules.steps);
    }
    return fit;
}

// Makes the second end what the mode stores. Returns false if it is too far from the first.
static bool store_second_end(const block_mode *mode, drift_fit *fit)
{
    if (mode->second_bits == mode->bits) {
        return true;
    }
    fit->ends[1] -= fit->ends[0];
    const int reach = 1 << (mode->second_bits - 1);
    const drift_fit_code outside = (fit->ends[1] < -reach) | (fit->ends[1] >= reach);
    return !(outside[0] | outside[1] | outside[2]);
}

static void write_block(const block_mode *mode, const drift_fit *fit, uint8_t *block)
{
    drift_block_writer writer = {0};
    drift_block_put(&writer, mode->code, MODE_BITS);
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        drift_block_put(&writer, (uint32_t)fit->ends[0][channel], LOW_BITS);
    }
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        drift_block_put(&writer, (uint32_t)fit->ends[1][channel], mode->second_bits);
        for (uint32_t bit = mode->bits; bit-- > LOW_BITS;) {
            drift_block_put(&writer, (uint32_t)fit->ends[0][channel] >> bit, 1);
        }
    }
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        drift_block_put(&writer, fit->steps[i], INDEX_BITS - (i == 0));
    }
    memcpy(block, writer.words, sizeof(writer.words));
}

void drift_encode_bc6h(const drift_vec4 *texels, uint8_t *block)
{
    drift_fit_color levels[DRIFT_BLOCK_TEXELS];
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        levels[i] =
            (drift_fit_color){level_of(texels[i].x), level_of(texels[i].y), level_of(texels[i].z)};
    }
    float least = FLT_MAX;
    for (uint32_t i = 0; i < DRIFT_COUNT(modes); ++i) {
        drift_fit fit = fit_mode(&modes[i], levels);
        if (!store_second_end(&modes[i], &fit)) {
            return;
        }
        if (fit.error <= least) {
            least = fit.error;
            write_block(&modes[i], &fit, block);
        }
    }
}
