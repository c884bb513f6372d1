// What turns decoded elements back into directions, rotations, floats and colours.
#include "base/bytes.h"
#include "content/gltf/meshopt.h"
#include "drift/math.h"

#include <string.h>

#define ROOT_OF_HALF 0.70710678f

// An element of four components, each of one byte or two.
typedef struct element {
    uint8_t *bytes;
    uint32_t size; // of a component
} element;

static uint32_t get_unsigned(element item, uint32_t index)
{
    return drift_little_endian(item.bytes + index * item.size, item.size);
}

static int32_t sign_extend(uint32_t value, uint32_t bits)
{
    const uint32_t sign = 1u << (bits - 1);
    return (int32_t)(value & (sign - 1)) - (int32_t)(value & sign);
}

static float get_signed(element item, uint32_t index)
{
    return (float)sign_extend(get_unsigned(item, index), 8 * item.size);
}

static void put_fraction(element item, uint32_t index, float value, bool is_signed)
{
    const float largest = (float)((item.size == 1 ? UINT8_MAX : UINT16_MAX) >> is_signed);
    const float scaled = drift_clamp(value, is_signed ? -1 : 0, 1) * largest;
    const int32_t rounded = (int32_t)(scaled + (scaled < 0 ? -0.5f : 0.5f));
    drift_put_little_endian(item.bytes + index * item.size, item.size, (uint32_t)rounded);
}

static void unfold_direction(element item)
{
    const float one = drift_max(get_signed(item, 2), 1);
    const float x = get_signed(item, 0) / one;
    const float y = get_signed(item, 1) / one;
    const float z = 1 - fabsf(x) - fabsf(y);
    const float fold = drift_min(z, 0);
    const drift_vec3 unit = drift_vec3_normalize(
        drift_vec3_make(x < 0 ? x - fold : x + fold, y < 0 ? y - fold : y + fold, z));
    put_fraction(item, 0, unit.x, true);
    put_fraction(item, 1, unit.y, true);
    put_fraction(item, 2, unit.z, true);
}

static void complete_rotation(element item)
{
    const uint32_t last = get_unsigned(item, 3);
    const float scale = ROOT_OF_HALF / (float)(last | 3);
    const drift_vec3 rest = drift_vec3_scale(
        drift_vec3_make(get_signed(item, 0), get_signed(item, 1), get_signed(item, 2)), scale);
    const float parts[] = {sqrtf(drift_max(1 - drift_vec3_dot(rest, rest), 0)), rest.x, rest.y,
                           rest.z};
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        put_fraction(item, (last + i) % 4, parts[i], true);
    }
}

// From luma, and orange and green chroma. The highest bit of alpha marks how many bits they have.
static void restore_color(element item)
{
    const uint32_t marked = get_unsigned(item, 3);
    uint32_t one = 1;
    while (one < marked) {
        one = one << 1 | 1;
    }
    const uint32_t alpha = marked & one >> 1;
    const float luma = (float)get_unsigned(item, 0);
    const float orange = get_signed(item, 1);
    const float green = get_signed(item, 2);
    const float parts[] = {luma + orange - green, luma + green, luma - orange - green,
                           (float)(alpha << 1 | (alpha & 1))};
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        put_fraction(item, i, parts[i] / (float)one, false);
    }
}

static void expand_float(uint8_t *bytes)
{
    enum {
        MANTISSA_BITS = 24,
        FLOAT_BIAS = 127,
        FLOAT_FRACTION_BITS = 23,
    };
    const uint32_t packed = drift_little_endian(bytes, sizeof(float));
    const int32_t exponent = sign_extend(packed >> MANTISSA_BITS, 8);
    uint32_t bits = (uint32_t)(exponent + FLOAT_BIAS) << FLOAT_FRACTION_BITS;
    float value;
    memcpy(&value, &bits, sizeof(value));
    value *= (float)sign_extend(packed, MANTISSA_BITS);
    memcpy(&bits, &value, sizeof(bits));
    drift_put_little_endian(bytes, sizeof(bits), bits);
}

void drift_meshopt_apply_filter(const drift_meshopt_layout *layout, uint8_t *elements)
{
    const drift_meshopt_filter filter = layout->filter;
    const size_t size = (size_t)layout->count * layout->stride;
    const size_t step = filter == DRIFT_MESHOPT_EXPONENTIAL ? sizeof(float) : layout->stride;
    for (size_t at = 0; filter != DRIFT_MESHOPT_UNFILTERED && at < size; at += step) {
        const element item = {elements + at, layout->stride == 4 ? 1 : 2};
        if (filter == DRIFT_MESHOPT_OCTAHEDRAL) {
            unfold_direction(item);
        } else if (filter == DRIFT_MESHOPT_QUATERNION) {
            complete_rotation(item);
        } else if (filter == DRIFT_MESHOPT_COLOR) {
            restore_color(item);
        } else {
            expand_float(item.bytes);
        }
    }
}
