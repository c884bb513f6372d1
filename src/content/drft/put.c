// Numbers, records and MSHQ's encodings.
#include "content/drft/put.h"

#include "base/schema.h"

// Of a direction's length.
#define UNIT_TOLERANCE 1e-3

enum {
    BATCH = 1024
};

void drift_drft_put_u32(drift_buffer *buffer, uint32_t value)
{
    drift_buffer_append(buffer, &value, sizeof(value));
}

void drift_drft_put_f32(drift_buffer *buffer, float value)
{
    drift_buffer_append(buffer, &value, sizeof(value));
}

void drift_drft_put_padding(drift_buffer *buffer)
{
    drift_buffer_append(buffer, &(uint32_t){0}, (0 - buffer->size) % DRIFT_DRFT_WORD);
}

void drift_drft_put_text(drift_buffer *buffer, const char *text)
{
    const size_t size = text ? strlen(text) : 0;
    drift_drft_put_u32(buffer, (uint32_t)size);
    drift_buffer_append(buffer, text, size);
    drift_drft_put_padding(buffer);
}

// One that is out of range can only be an optional that is absent, and so means nothing.
static bool is_worth_storing(const drift_field *field, const void *value, double *parts)
{
    if (drift_field_parts(field) == 0) {
        return false;
    }
    double plain[DRIFT_FIELD_MAX_PARTS];
    drift_field_default(field, plain);
    drift_field_load(field, value, parts);
    return memcmp((const void *)plain, value, drift_field_size(field)) != 0 &&
           drift_field_check(field, "", parts, &(drift_error){0});
}

void drift_drft_put_record(drift_buffer *buffer, const drift_schema *schema, const void *record)
{
    const size_t start = buffer->size;
    uint32_t count = 0;
    drift_drft_put_u32(buffer, count);
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        double parts[DRIFT_FIELD_MAX_PARTS];
        if (is_worth_storing(field, (const char *)record + field->offset, parts)) {
            drift_drft_put_text(buffer, field->name);
            drift_drft_put_u32(buffer, drift_field_parts(field));
            drift_buffer_append(buffer, parts, drift_field_parts(field) * sizeof(double));
            ++count;
        }
    }
    memcpy(buffer->bytes + start, &count, sizeof(count));
}

// Gathers halves, so that the buffer is grown for many at once.
typedef struct half_writer {
    drift_buffer *buffer;
    uint16_t halves[BATCH];
    uint32_t count;
} half_writer;

static void flush(half_writer *out)
{
    drift_buffer_append(out->buffer, out->halves, out->count * sizeof(uint16_t));
    out->count = 0;
}

static void put_half(half_writer *out, int32_t value)
{
    out->halves[out->count++] = (uint16_t)value;
    if (out->count == BATCH) {
        flush(out);
    }
}

static void put_range(drift_buffer *buffer, const float *values, size_t count, size_t width)
{
    float low[DRIFT_DRFT_WIDEST];
    float high[DRIFT_DRFT_WIDEST];
    for (size_t lane = 0; lane < width; ++lane) {
        low[lane] = high[lane] = values[lane];
        for (size_t i = 1; i < count; ++i) {
            low[lane] = drift_min(low[lane], values[i * width + lane]);
            high[lane] = drift_max(high[lane], values[i * width + lane]);
        }
    }
    drift_buffer_append(buffer, low, width * sizeof(float));
    drift_buffer_append(buffer, high, width * sizeof(float));
    half_writer out = {.buffer = buffer};
    for (size_t i = 0; i < count; ++i) {
        for (size_t lane = 0; lane < width; ++lane) {
            const double span = (double)high[lane] - low[lane];
            const double above = (double)values[i * width + lane] - low[lane];
            put_half(&out, span > 0 ? (int32_t)(above / span * UINT16_MAX + 0.5) : 0);
        }
    }
    flush(&out);
}

static void fold(double *a, double *b)
{
    const double first = *a;
    *a = (1 - fabs(*b)) * (first >= 0 ? 1 : -1);
    *b = (1 - fabs(first)) * (*b >= 0 ? 1 : -1);
}

static double agreement(int32_t p, int32_t q, const float *direction)
{
    double x = (double)p / INT16_MAX;
    double y = (double)q / INT16_MAX;
    const double z = 1 - fabs(x) - fabs(y);
    if (z < 0) {
        fold(&x, &y);
    }
    return (x * direction[0] + y * direction[1] + z * direction[2]) / sqrt(x * x + y * y + z * z);
}

static int32_t clamp_snorm(int32_t value)
{
    return value > INT16_MAX ? INT16_MAX : value < -INT16_MAX ? -INT16_MAX : value;
}

static void put_direction(half_writer *out, const float *direction)
{
    const double sum = (double)fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    double x = direction[0] / sum;
    double y = direction[1] / sum;
    if (direction[2] < 0) {
        fold(&x, &y);
    }
    const int32_t below[] = {(int32_t)floor(x * INT16_MAX), (int32_t)floor(y * INT16_MAX)};
    int32_t best[2] = {0};
    double most = -DBL_MAX;
    for (int32_t corner = 0; corner < 4; ++corner) {
        const int32_t p = clamp_snorm(below[0] + corner / 2);
        const int32_t q = clamp_snorm(below[1] + corner % 2);
        const double cosine = agreement(p, q, direction);
        if (cosine > most) {
            most = cosine;
            best[0] = p;
            best[1] = q;
        }
    }
    put_half(out, best[0]);
    put_half(out, best[1]);
}

static void put_directions(drift_buffer *buffer, const float *values, size_t count, size_t width)
{
    half_writer out = {.buffer = buffer};
    for (size_t i = 0; i < count; ++i) {
        put_direction(&out, values + i * width);
    }
    flush(&out);
    for (size_t i = 0; width == 4 && i < count; ++i) {
        drift_buffer_append(buffer, &(uint8_t){values[i * width + 3] < 0}, 1);
    }
}

static bool are_directions(const float *values, size_t count, size_t width)
{
    for (const float *value = values; value < values + count * width; value += width) {
        const float length = drift_vec3_length(drift_vec3_make(value[0], value[1], value[2]));
        if (!(fabsf(length - 1) <= UNIT_TOLERANCE) || (width == 4 && fabsf(value[3]) != 1)) {
            return false;
        }
    }
    return true;
}

static drift_drft_encoding choose(const float *values, size_t count, size_t width,
                                  drift_drft_packing packing)
{
    if (packing == DRIFT_DRFT_PACK_RAW || count == 0) {
        return DRIFT_DRFT_RAW;
    }
    if (memcmp(values, values + width, (count - 1) * width * sizeof(float)) == 0) {
        return DRIFT_DRFT_CONSTANT;
    }
    if (packing == DRIFT_DRFT_PACK_DIRECTION && are_directions(values, count, width)) {
        return width == 3 ? DRIFT_DRFT_OCTAHEDRAL : DRIFT_DRFT_SIGNED_OCTAHEDRAL;
    }
    return packing == DRIFT_DRFT_PACK_RANGE && drift_drft_within(values, count * width, FLT_MAX)
               ? DRIFT_DRFT_RANGE
               : DRIFT_DRFT_RAW;
}

void drift_drft_put_block(drift_buffer *buffer, const float *values, uint32_t count, uint32_t width,
                          drift_drft_packing packing)
{
    const drift_drft_encoding encoding = choose(values, count, width, packing);
    const uint8_t start[DRIFT_DRFT_WORD] = {(uint8_t)encoding, (uint8_t)width};
    drift_buffer_append(buffer, start, sizeof(start));
    if (encoding == DRIFT_DRFT_RAW || encoding == DRIFT_DRFT_CONSTANT) {
        const size_t stored = encoding == DRIFT_DRFT_RAW ? count : 1;
        drift_buffer_append(buffer, values, stored * width * sizeof(float));
    } else if (encoding == DRIFT_DRFT_RANGE) {
        put_range(buffer, values, count, width);
    } else {
        put_directions(buffer, values, count, width);
    }
    drift_drft_put_padding(buffer);
}

static drift_drft_packing packing_of(drift_drft_attribute attribute, bool quantise)
{
    const uint32_t bit = 1u << attribute;
    if (bit & (DRIFT_DRFT_BIT(JOINTS) | DRIFT_DRFT_BIT(MORE_JOINTS) | DRIFT_DRFT_BIT(LAYER))) {
        return DRIFT_DRFT_PACK_RAW;
    }
    if (!quantise) {
        return DRIFT_DRFT_PACK_EXACT;
    }
    return bit & (DRIFT_DRFT_BIT(NORMAL) | DRIFT_DRFT_BIT(TANGENT)) ? DRIFT_DRFT_PACK_DIRECTION
                                                                    : DRIFT_DRFT_PACK_RANGE;
}

void drift_drft_put_mesh(drift_buffer *buffer, const drift_drft_mesh *mesh, bool quantise)
{
    // Without loss, a file is for loading quickly, and wide indices are used where they lie.
    const bool short_indices = quantise && mesh->vertex_count <= UINT16_MAX + 1;
    drift_drft_put_u32(buffer, mesh->vertex_count);
    drift_drft_put_u32(buffer, mesh->index_count);
    drift_drft_put_u32(buffer, mesh->present >> DRIFT_DRFT_SPECULAR);
    drift_drft_put_u32(buffer, short_indices ? DRIFT_DRFT_SHORT_INDICES : 0);
    for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
        const drift_drft_block *block = &mesh->blocks[i];
        if (mesh->present >> i & 1) {
            const bool constant = block->encoding == DRIFT_DRFT_CONSTANT;
            drift_drft_put_block(buffer, block->body, constant ? 1 : block->count, block->width,
                                 constant ? DRIFT_DRFT_PACK_EXACT
                                          : packing_of((drift_drft_attribute)i, quantise));
        }
    }
    if (!short_indices) {
        drift_buffer_append(buffer, mesh->indices, mesh->index_count * sizeof(uint32_t));
        return;
    }
    half_writer out = {.buffer = buffer};
    for (uint32_t i = 0; i < mesh->index_count; ++i) {
        put_half(&out, (int32_t)drift_drft_word(mesh->indices, i));
    }
    flush(&out);
    drift_drft_put_padding(buffer);
}
