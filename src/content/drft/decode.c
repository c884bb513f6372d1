// MSHQ's encodings, undone. Each inner loop has a fixed length and no branch, so that it becomes
// vectors.
#include "content/drft/mesh.h"

enum {
    RANGE_LANES = 24, // a multiple of every width, and of eight
    LANES = 16,
};

typedef struct range_lanes {
    double low[RANGE_LANES], span[RANGE_LANES];
} range_lanes;

static void widen_range(const range_lanes *restrict range, const uint16_t *restrict steps,
                        float *restrict values)
{
    for (size_t i = 0; i < RANGE_LANES; ++i) {
        values[i] = (float)(range->low[i] + steps[i] * (1.0 / UINT16_MAX) * range->span[i]);
    }
}

static void decode_range(const drift_drft_block *block, uint32_t first, uint32_t count,
                         float *values)
{
    const size_t width = block->width;
    const float *ends = block->body;
    const uint16_t *steps = (const uint16_t *)(ends + 2 * width) + first * width;
    range_lanes range;
    for (size_t i = 0; i < RANGE_LANES; ++i) {
        range.low[i] = ends[i % width];
        range.span[i] = ends[width + i % width] - range.low[i];
    }
    size_t left = count * width;
    for (; left >= RANGE_LANES; left -= RANGE_LANES) {
        widen_range(&range, steps, values);
        steps += RANGE_LANES;
        values += RANGE_LANES;
    }
    uint16_t last_steps[RANGE_LANES] = {0};
    float last_values[RANGE_LANES];
    memcpy(last_steps, steps, left * sizeof(*steps));
    widen_range(&range, last_steps, last_values);
    memcpy(values, last_values, left * sizeof(*values));
}

typedef struct direction_lanes {
    float x[LANES], y[LANES], z[LANES];
} direction_lanes;

static inline float from_snorm(int32_t value)
{
    return (float)(value + (value < -INT16_MAX)) * (1.0f / INT16_MAX);
}

static void unfold(const uint32_t *restrict pairs, direction_lanes *restrict directions)
{
    for (size_t i = 0; i < LANES; ++i) {
        const float a = from_snorm((int32_t)(pairs[i] << 16) >> 16);
        const float b = from_snorm((int32_t)pairs[i] >> 16);
        const float z = 1 - fabsf(a) - fabsf(b);
        // Under the equator, folding brings each of the two this much nearer to zero.
        const float depth = (fabsf(z) - z) * 0.5f;
        const float x = a - copysignf(depth, a);
        const float y = b - copysignf(depth, b);
        const float scale = 1 / sqrtf(x * x + y * y + z * z);
        directions->x[i] = x * scale;
        directions->y[i] = y * scale;
        directions->z[i] = z * scale;
    }
}

static void decode_directions(const drift_drft_block *block, uint32_t first, uint32_t count,
                              float *values)
{
    const size_t width = block->width;
    const uint32_t *pairs = (const uint32_t *)block->body + first;
    for (uint32_t done = 0; done < count; done += LANES) {
        const uint32_t taken = drift_min_u32(count - done, LANES);
        uint32_t last[LANES] = {0};
        direction_lanes directions;
        unfold(taken == LANES ? pairs + done : memcpy(last, pairs + done, taken * sizeof(*pairs)),
               &directions);
        for (size_t i = 0; i < taken; ++i) {
            float *value = values + (done + i) * width;
            value[0] = directions.x[i];
            value[1] = directions.y[i];
            value[2] = directions.z[i];
        }
    }
    if (block->encoding == DRIFT_DRFT_SIGNED_OCTAHEDRAL) {
        const uint8_t *signs = (const uint8_t *)block->body + block->count * sizeof(*pairs) + first;
        for (size_t i = 0; i < count; ++i) {
            values[i * width + 3] = (float)(1 - 2 * (signs[i] == 1));
        }
    }
}

void drift_drft_decode(const drift_drft_block *block, uint32_t first, uint32_t count, float *values)
{
    const size_t width = block->width;
    const float *floats = block->body;
    switch (block->encoding) {
    case DRIFT_DRFT_RAW:
        memcpy(values, floats + first * width, count * width * sizeof(float));
        break;
    case DRIFT_DRFT_CONSTANT:
        for (size_t lane = 0; lane < width; ++lane) {
            for (size_t i = 0; i < count; ++i) {
                values[i * width + lane] = floats[lane];
            }
        }
        break;
    case DRIFT_DRFT_RANGE:
        decode_range(block, first, count, values);
        break;
    default:
        decode_directions(block, first, count, values);
    }
}

static void widen_indices(const uint16_t *restrict narrow, uint32_t *restrict wide, size_t count)
{
    size_t at = 0;
    for (; at + LANES <= count; at += LANES) {
        for (size_t i = 0; i < LANES; ++i) {
            wide[at + i] = narrow[at + i];
        }
    }
    for (; at < count; ++at) {
        wide[at] = narrow[at];
    }
}

void drift_drft_decode_indices(const drift_drft_mesh *mesh, uint32_t *indices)
{
    if (mesh->short_indices) {
        widen_indices(mesh->indices, indices, mesh->index_count);
    } else {
        memcpy(indices, mesh->indices, mesh->index_count * sizeof(*indices));
    }
}
