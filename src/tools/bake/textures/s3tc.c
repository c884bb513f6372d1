// The half blocks of which BC1, BC3, BC4 and BC5 are made.
#include "tools/bake/textures/encoders.h"

enum {
    LEAST_VISIBLE = 128,
    TRANSPARENT_INDEX = 3,
    BLACK_INDEX = 6, // of BC4 with six steps, as is the next
    WHITE_INDEX = 7,
};

// The two ends come first, and then the steps between them.
static uint32_t index_of(uint32_t step, uint32_t steps)
{
    return step == 0 ? 0 : step == steps - 1 ? 1 : step + 1;
}

static uint32_t to_565(drift_fit_code code)
{
    return (uint32_t)(code[0] << 11 | code[1] << 5 | code[2]);
}

void drift_encode_bc1(const drift_texel *texels, bool cutouts, uint8_t *block)
{
    uint32_t visible = 0;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        visible |= (uint32_t)(!cutouts || texels[i].channels[DRIFT_ALPHA] >= LEAST_VISIBLE) << i;
    }
    drift_fit_color colors[DRIFT_BLOCK_TEXELS];
    drift_fit_colors_of(texels, colors);
    const uint32_t steps = visible == DRIFT_ALL_TEXELS ? 4 : 3;
    const drift_fit_rules rules = drift_fit_byte_rules((drift_fit_code){5, 6, 5, 0}, steps);
    drift_fit fit = visible ? drift_fit_ends(&rules, colors, visible) : (drift_fit){0};
    // The order of the ends says how many steps there are, and equal ends have three.
    if ((to_565(fit.ends[0]) > to_565(fit.ends[1])) != (steps == 4)) {
        drift_fit_reverse(&fit, steps);
    }
    const bool flat = to_565(fit.ends[0]) == to_565(fit.ends[1]);
    drift_block_writer writer = {0};
    drift_block_put(&writer, to_565(fit.ends[0]), 16);
    drift_block_put(&writer, to_565(fit.ends[1]), 16);
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t index = flat ? 0 : index_of(fit.steps[i], steps);
        drift_block_put(&writer, visible >> i & 1 ? index : TRANSPARENT_INDEX, 2);
    }
    memcpy(block, writer.words, DRIFT_HALF_BLOCK);
}

static drift_fit fit_levels(const drift_fit_color *levels, uint32_t members, uint32_t steps)
{
    const drift_fit_rules rules = drift_fit_byte_rules((drift_fit_code){8, 0, 0, 0}, steps);
    drift_fit fit = members ? drift_fit_ends(&rules, levels, members) : (drift_fit){0};
    if ((fit.ends[0][0] > fit.ends[1][0]) != (steps == 8)) {
        drift_fit_reverse(&fit, steps);
    }
    return fit;
}

// It has eight steps; or six, and 0 and 255 besides.
void drift_encode_bc4(const drift_texel *texels, uint32_t channel, uint8_t *block)
{
    drift_fit_color levels[DRIFT_BLOCK_TEXELS];
    uint32_t inner = 0;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint8_t level = texels[i].channels[channel];
        levels[i] = (drift_fit_color){level};
        inner |= (uint32_t)(level > 0 && level < UINT8_MAX) << i;
    }
    const drift_fit eight = fit_levels(levels, DRIFT_ALL_TEXELS, 8);
    const drift_fit six = eight.error > 0 ? fit_levels(levels, inner, 6) : eight;
    const bool fewer = six.error < eight.error;
    const drift_fit *fit = fewer ? &six : &eight;
    const bool flat = fit->ends[0][0] == fit->ends[1][0];
    drift_block_writer writer = {0};
    drift_block_put(&writer, (uint32_t)fit->ends[0][0], 8);
    drift_block_put(&writer, (uint32_t)fit->ends[1][0], 8);
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t index = flat ? 0 : index_of(fit->steps[i], fewer ? 6 : 8);
        const uint32_t extreme = texels[i].channels[channel] ? WHITE_INDEX : BLACK_INDEX;
        drift_block_put(&writer, fewer && !(inner >> i & 1) ? extreme : index, 3);
    }
    memcpy(block, writer.words, DRIFT_HALF_BLOCK);
}
