#include "content/image/texels.h"

#include "drift/math.h"

#include <stdlib.h>

enum {
    FLAT_LEVEL = 128,
    UNIT_LEVELS = 127,
    // Of the squared length: what rounding each part to a level can do.
    ROUNDING = 2 * UNIT_LEVELS,
    FAINTEST = 16,
    GENTLEST_STEP = 8,
    GRADED_ONE_IN = 4,
};

static void make_unit(uint8_t *texel)
{
    int parts[] = {texel[0] - FLAT_LEVEL, texel[1] - FLAT_LEVEL, texel[2] - FLAT_LEVEL};
    if (texel[2] == 0) {
        const int left = UNIT_LEVELS * UNIT_LEVELS - parts[0] * parts[0] - parts[1] * parts[1];
        parts[2] = (int)lrintf(sqrtf(drift_max((float)left, 0)));
        texel[2] = (uint8_t)(FLAT_LEVEL + parts[2]);
    }
    const int squared = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2];
    if (squared == 0 || abs(squared - UNIT_LEVELS * UNIT_LEVELS) <= ROUNDING) {
        return;
    }
    const float scale = (float)UNIT_LEVELS / sqrtf((float)squared);
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        texel[i] = (uint8_t)(FLAT_LEVEL + lrintf((float)parts[i] * scale));
    }
}

void drift_image_make_unit_normals(const drift_image *part)
{
    for (size_t i = 0; i < (size_t)part->width * part->height; ++i) {
        make_unit((uint8_t *)part->pixels + 4 * i);
    }
}

bool drift_image_alpha_is_graded(const drift_image *image)
{
    const size_t row = 4 * (size_t)image->width;
    size_t shown = 0;
    size_t graded = 0;
    for (size_t y = 0; image->format == DRIFT_IMAGE_RGBA8 && y + 1 < image->height; ++y) {
        const uint8_t *alpha = (const uint8_t *)image->pixels + y * row + 3;
        for (size_t x = 0; x + 1 < image->width; ++x, alpha += 4) {
            const bool partial = *alpha >= FAINTEST && *alpha <= UINT8_MAX - FAINTEST;
            shown += *alpha >= FAINTEST;
            graded += partial && abs(alpha[4] - *alpha) <= GENTLEST_STEP &&
                      abs(alpha[row] - *alpha) <= GENTLEST_STEP;
        }
    }
    return graded * GRADED_ONE_IN > shown;
}
