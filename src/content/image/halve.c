// The sRGB curve, and mip levels averaged in linear light.
#include "content/image/mips.h"

enum {
    LEVELS = 256,
    // Narrower than the darkest level, so that no bucket holds two boundaries.
    BUCKETS = 4096,
    MAX_TAPS = 3,
};

// Lets colours count for something where all of them are hidden.
#define LEAST_COVER 1e-9f

float drift_srgb_to_linear(float encoded)
{
    if (encoded <= 0.04045f) {
        return encoded / 12.92f;
    }
    return (float)drift_pow((encoded + 0.055) / 1.055, 2.4);
}

float drift_linear_to_srgb(float linear)
{
    if (linear <= 0.0031308f) {
        return linear * 12.92f;
    }
    return (float)(1.055 * drift_pow(linear, 1 / 2.4) - 0.055);
}

typedef struct srgb_tables {
    float linear[LEVELS];
    float boundary[LEVELS];     // from which the next level is nearer
    uint8_t level[BUCKETS + 1]; // at the start of each bucket of linear light
} srgb_tables;

static void fill_tables(srgb_tables *tables)
{
    for (uint32_t level = 0; level < LEVELS; ++level) {
        tables->linear[level] = drift_srgb_to_linear((float)level / UINT8_MAX);
        tables->boundary[level] = drift_srgb_to_linear(((float)level + 0.5f) / UINT8_MAX);
    }
    uint8_t level = 0;
    for (uint32_t bucket = 0; bucket <= BUCKETS; ++bucket) {
        if ((float)bucket / (float)BUCKETS >= tables->boundary[level]) {
            ++level;
        }
        tables->level[bucket] = level;
    }
}

static inline uint8_t encode(const srgb_tables *tables, float linear)
{
    const uint8_t level = tables->level[(int32_t)(linear * (float)BUCKETS)];
    return (uint8_t)(level + (linear >= tables->boundary[level]));
}

// The texels that one of the next level covers along an axis, and the share of each.
typedef struct footprint {
    uint32_t first, count;
    float weights[MAX_TAPS];
} footprint;

static inline footprint footprint_of(uint32_t index, uint32_t size)
{
    if (size % 2 == 0) {
        return (footprint){2 * index, 2, {0.5f, 0.5f, 0}};
    }
    if (size == 1) {
        return (footprint){0, 1, {1, 0, 0}};
    }
    const uint32_t half = size / 2;
    const float share = 1 / (float)size;
    return (footprint){
        2 * index,
        3,
        {(float)(half - index) * share, (float)half * share, (float)(index + 1) * share}};
}

static inline void accumulate(drift_vec4 *sum, drift_vec4 value, float weight)
{
    sum->x += value.x * weight;
    sum->y += value.y * weight;
    sum->z += value.z * weight;
    sum->w += value.w * weight;
}

struct drift_halver {
    const drift_image *source;
    size_t top; // the first row that its pixels hold
    drift_image_meaning meaning;
    srgb_tables tables;
    drift_vec4 *sums; // a row of the source's width; bytes that are not sRGB stay 0 to 255
};

static void add_row(const drift_halver *work, size_t y, float weight)
{
    const size_t width = work->source->width;
    drift_vec4 *restrict sums = work->sums;
    if (work->source->format == DRIFT_IMAGE_RGBA32F) {
        const drift_vec4 *pixels =
            (const drift_vec4 *)work->source->pixels + (y - work->top) * width;
        for (size_t x = 0; x < width; ++x) {
            accumulate(&sums[x], pixels[x], weight);
        }
        return;
    }
    const uint8_t *bytes = (const uint8_t *)work->source->pixels + 4 * (y - work->top) * width;
    if (work->meaning == DRIFT_IMAGE_DATA) {
        for (size_t x = 0; x < width; ++x, bytes += 4) {
            accumulate(&sums[x], (drift_vec4){bytes[0], bytes[1], bytes[2], bytes[3]}, weight);
        }
        return;
    }
    const float *linear = work->tables.linear;
    if (work->meaning == DRIFT_IMAGE_COLOR) {
        for (size_t x = 0; x < width; ++x, bytes += 4) {
            const drift_vec4 value = {linear[bytes[0]], linear[bytes[1]], linear[bytes[2]],
                                      bytes[3]};
            accumulate(&sums[x], value, weight);
        }
        return;
    }
    for (size_t x = 0; x < width; ++x, bytes += 4) {
        const drift_vec4 value = {linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], 1};
        accumulate(&sums[x], value, weight * ((float)bytes[3] + LEAST_COVER));
    }
}

static inline uint8_t nearest_byte(float level)
{
    const float rounded = level + 0.5f;
    return (uint8_t)rounded;
}

static inline void store_bytes(const drift_halver *work, drift_vec4 mean, uint8_t *restrict bytes)
{
    bytes[3] = nearest_byte(mean.w);
    if (work->meaning == DRIFT_IMAGE_DATA) {
        bytes[0] = nearest_byte(mean.x);
        bytes[1] = nearest_byte(mean.y);
        bytes[2] = nearest_byte(mean.z);
        return;
    }
    const float scale = work->meaning == DRIFT_IMAGE_COLOR ? 1 : 1 / mean.w;
    bytes[0] = encode(&work->tables, mean.x * scale);
    bytes[1] = encode(&work->tables, mean.y * scale);
    bytes[2] = encode(&work->tables, mean.z * scale);
}

// Also clears the sums for the next row.
static void store_row(const drift_halver *work, drift_image *half, size_t y)
{
    const uint32_t source_width = work->source->width;
    for (uint32_t x = 0; x < half->width; ++x) {
        const footprint across = footprint_of(x, source_width);
        drift_vec4 mean = {0};
        for (uint32_t tap = 0; tap < across.count; ++tap) {
            accumulate(&mean, work->sums[across.first + tap], across.weights[tap]);
        }
        const size_t pixel = y * half->width + x;
        if (half->format == DRIFT_IMAGE_RGBA32F) {
            ((drift_vec4 *)half->pixels)[pixel] = mean;
        } else {
            store_bytes(work, mean, (uint8_t *)half->pixels + 4 * pixel);
        }
    }
    for (uint32_t x = 0; x < source_width; ++x) {
        work->sums[x] = (drift_vec4){0};
    }
}

// The mean of one byte of two texels side by side and of the two below them.
static inline uint8_t mean_byte(const uint8_t *upper, const uint8_t *lower)
{
    return (uint8_t)((upper[0] + upper[4] + lower[0] + lower[4] + 2) / 4);
}

static inline uint8_t mean_color(const srgb_tables *tables, const uint8_t *upper,
                                 const uint8_t *lower)
{
    const float *linear = tables->linear;
    return encode(tables,
                  ((linear[upper[0]] + linear[upper[4]]) + (linear[lower[0]] + linear[lower[4]])) /
                      4);
}

static void store_weighted(const drift_halver *work, const uint8_t *upper, const uint8_t *lower,
                           uint8_t *bytes)
{
    const float *linear = work->tables.linear;
    const uint8_t *texels[] = {upper, upper + 4, lower, lower + 4};
    drift_vec4 mean = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(texels); ++i) {
        const uint8_t *texel = texels[i];
        const drift_vec4 value = {linear[texel[0]], linear[texel[1]], linear[texel[2]], 1};
        accumulate(&mean, value, (float)texel[3] / 4);
    }
    store_bytes(work, mean, bytes);
}

// The usual case, bytes with both sides even, needs no sums kept between rows.
static void halve_even_row(const drift_halver *work, const drift_image *half, size_t y)
{
    const size_t row_size = 4 * (size_t)work->source->width;
    const uint8_t *upper = (const uint8_t *)work->source->pixels + (2 * y - work->top) * row_size;
    const uint8_t *lower = upper + row_size;
    const uint8_t *const end = lower;
    uint8_t *restrict bytes = (uint8_t *)half->pixels + y * row_size / 2;
    for (; upper < end; upper += 8, lower += 8, bytes += 4) {
        bytes[3] = mean_byte(upper + 3, lower + 3);
        if (work->meaning == DRIFT_IMAGE_DATA) {
            bytes[0] = mean_byte(upper, lower);
            bytes[1] = mean_byte(upper + 1, lower + 1);
            bytes[2] = mean_byte(upper + 2, lower + 2);
        } else if (work->meaning == DRIFT_IMAGE_COLOR ||
                   (upper[3] == upper[7] && upper[3] == lower[3] && upper[3] == lower[7])) {
            bytes[0] = mean_color(&work->tables, upper, lower);
            bytes[1] = mean_color(&work->tables, upper + 1, lower + 1);
            bytes[2] = mean_color(&work->tables, upper + 2, lower + 2);
        } else {
            store_weighted(work, upper, lower, bytes);
        }
    }
}

static void halve_any_row(const drift_halver *work, drift_image *half, uint32_t y)
{
    const footprint down = footprint_of(y, work->source->height);
    for (uint32_t tap = 0; tap < down.count; ++tap) {
        add_row(work, down.first + tap, down.weights[tap]);
    }
    store_row(work, half, y);
}

drift_halver *drift_halver_create(const drift_allocator *allocator, const drift_image *image,
                                  drift_image_meaning meaning)
{
    drift_halver *work =
        drift_allocate(allocator, 1, sizeof(*work) + image->width * sizeof(drift_vec4));
    work->sums = (drift_vec4 *)(work + 1);
    work->meaning = meaning == DRIFT_IMAGE_LIGHT    ? DRIFT_IMAGE_COLOR
                    : meaning == DRIFT_IMAGE_NORMAL ? DRIFT_IMAGE_DATA
                                                    : meaning;
    if (image->format == DRIFT_IMAGE_RGBA8 && drift_meaning_is_srgb(meaning)) {
        fill_tables(&work->tables);
    }
    return work;
}

void drift_halve_rows(drift_halver *halver, const drift_image *image, uint32_t top,
                      drift_image *half, uint32_t first, uint32_t end)
{
    const bool even = image->width % 2 == 0 && image->height % 2 == 0;
    halver->source = image;
    halver->top = top;
    for (uint32_t y = first; y < end; ++y) {
        if (even && image->format == DRIFT_IMAGE_RGBA8) {
            halve_even_row(halver, half, y);
        } else {
            halve_any_row(halver, half, y);
        }
    }
}

drift_image drift_image_halve(const drift_image *image, const drift_allocator *allocator,
                              drift_image_meaning meaning)
{
    if (!image->pixels || drift_image_has_blocks(image->format)) {
        return (drift_image){0};
    }
    drift_image half = drift_image_unfilled(allocator, drift_max_u32(image->width / 2, 1),
                                            drift_max_u32(image->height / 2, 1), image->format);
    drift_halver *halver = drift_halver_create(allocator, image, meaning);
    drift_halve_rows(halver, image, 0, &half, 0, half.height);
    drift_free(allocator, halver);
    return half;
}
