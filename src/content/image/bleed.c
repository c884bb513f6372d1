// Spreads visible colours under transparent texels, in two sweeps that carry distances with them.
// It must reach them all, since a small mip's texel averages hidden ones from far away.
#include "drift/image.h"

#include <string.h>

enum {
    // Near enough to 1 and the root of 2, and the longest way still fits 16 bits.
    STRAIGHT = 2,
    DIAGONAL = 3,
    UNREACHED = UINT16_MAX,
    TEXEL_SIZE = 4,
    ALPHA = 3,
};

_Static_assert(DRIFT_IMAGE_MAX_SIDE < UNREACHED / DIAGONAL, "a distance must fit");

static bool has_both_kinds(const uint8_t *bytes, size_t width, size_t height)
{
    size_t hidden = 0;
    for (size_t y = 0; y < height; ++y, bytes += TEXEL_SIZE * width) {
        for (size_t x = 0; x < width; ++x) {
            hidden += bytes[TEXEL_SIZE * x + ALPHA] == 0;
        }
        if (hidden > 0 && hidden < (y + 1) * width) {
            return true;
        }
    }
    return false;
}

typedef struct nearest {
    uint32_t distance;
    ptrdiff_t offset;
} nearest;

static inline void consider(nearest *best, const uint16_t *here, ptrdiff_t offset, uint32_t step)
{
    if (here[offset] + step < best->distance) {
        *best = (nearest){here[offset] + step, offset};
    }
}

// Each texel learns from the four neighbours that the sweep has passed. `ahead` is 1 or -1, and
// `behind` is the offset to the row before, or 0 in the first.
static inline void sweep_row(uint8_t *texels, uint16_t *distances, ptrdiff_t width, ptrdiff_t ahead,
                             ptrdiff_t behind)
{
    for (ptrdiff_t x = 0; x < width; ++x) {
        uint16_t *distance = distances + x * ahead;
        if (*distance <= STRAIGHT) {
            continue;
        }
        nearest best = {*distance, 0};
        consider(&best, distance, behind, STRAIGHT);
        if (x > 0) {
            consider(&best, distance, -ahead, STRAIGHT);
            consider(&best, distance, behind - ahead, DIAGONAL);
        }
        if (x + 1 < width) {
            consider(&best, distance, behind + ahead, DIAGONAL);
        }
        if (best.offset != 0) {
            uint8_t *here = texels + TEXEL_SIZE * x * ahead;
            *distance = (uint16_t)best.distance;
            memcpy(here, here + TEXEL_SIZE * best.offset, ALPHA);
        }
    }
}

void drift_image_bleed(drift_image *image)
{
    uint8_t *bytes = image->pixels;
    if (!bytes || image->format != DRIFT_IMAGE_RGBA8 ||
        !has_both_kinds(bytes, image->width, image->height)) {
        return;
    }
    const ptrdiff_t width = (ptrdiff_t)image->width;
    const ptrdiff_t count = width * (ptrdiff_t)image->height;
    uint16_t *distances = drift_allocate(image->allocator, (size_t)count, sizeof(uint16_t));
    for (ptrdiff_t i = 0; i < count; ++i) {
        distances[i] = bytes[TEXEL_SIZE * i + ALPHA] == 0 ? UNREACHED : 0;
    }
    for (ptrdiff_t first = 0; first < count; first += width) {
        sweep_row(bytes + TEXEL_SIZE * first, distances + first, width, 1, first > 0 ? -width : 0);
    }
    for (ptrdiff_t last = count - 1; last >= 0; last -= width) {
        sweep_row(bytes + TEXEL_SIZE * last, distances + last, width, -1,
                  last < count - 1 ? width : 0);
    }
    drift_free(image->allocator, distances);
}
