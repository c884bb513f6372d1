// Spreads visible colours under transparent texels, in two sweeps that carry distances with them.
// It must reach them all, since a small mip's texel averages hidden ones from far away.
#include "content/image/mips.h"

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

size_t drift_bleed_mark(const drift_image *image, uint16_t *distances, uint32_t first, uint32_t end)
{
    const uint8_t *bytes = image->pixels;
    size_t hidden = 0;
    for (size_t i = (size_t)first * image->width; i < (size_t)end * image->width; ++i) {
        distances[i] = bytes[TEXEL_SIZE * i + ALPHA] == 0 ? UNREACHED : 0;
        hidden += distances[i] != 0;
    }
    return hidden;
}

void drift_bleed_sweep(const drift_image *image, uint16_t *distances, bool upward, uint32_t first,
                       uint32_t end)
{
    uint8_t *bytes = image->pixels;
    const ptrdiff_t width = (ptrdiff_t)image->width;
    for (ptrdiff_t row = (ptrdiff_t)first; row < (ptrdiff_t)end; ++row) {
        if (upward) {
            const ptrdiff_t last = ((ptrdiff_t)image->height - row) * width - 1;
            sweep_row(bytes + TEXEL_SIZE * last, distances + last, width, -1, row ? width : 0);
        } else {
            const ptrdiff_t start = row * width;
            sweep_row(bytes + TEXEL_SIZE * start, distances + start, width, 1, row ? -width : 0);
        }
    }
}

void drift_image_bleed(drift_image *image)
{
    if (!image->pixels || image->format != DRIFT_IMAGE_RGBA8) {
        return;
    }
    const drift_allocator *allocator =
        image->allocator == &drift_borrowed ? NULL : image->allocator;
    for (uint32_t i = 0; i < drift_image_part_count(image); ++i) {
        const drift_image part = drift_image_part_at(image, i);
        if (!has_both_kinds(part.pixels, part.width, part.height)) {
            continue;
        }
        uint16_t *distances =
            drift_allocate(allocator, (size_t)part.width * part.height, sizeof(uint16_t));
        drift_bleed_mark(&part, distances, 0, part.height);
        drift_bleed_sweep(&part, distances, false, 0, part.height);
        drift_bleed_sweep(&part, distances, true, 0, part.height);
        drift_free(allocator, distances);
    }
}
