#include "content/image/codings.h"
#include "tools/bake/import/usd/crate.h"

#include <string.h>

#define IS_ARRAY ((uint64_t)1 << 63)
#define IS_INLINE ((uint64_t)1 << 62)
#define IS_COMPRESSED ((uint64_t)1 << 61)
#define IS_EDIT ((uint64_t)1 << 60)
#define PAYLOAD (((uint64_t)1 << TYPE_SHIFT) - 1)

typedef enum value_type {
    BOOLEAN = 1,
    DOUBLE = 9,
    STRING,
    TOKEN,
    ASSET,
    FIRST_MATRIX,
    FIRST_QUATERNION = 16,
    FIRST_VECTOR = 19,
    DICTIONARY = 31,
    PATH_LIST = 34,
    REFERENCE_LIST,
    TOKEN_VECTOR = 41,
    SPECIFIER,
    VARIANT_CHOICES = 45,
    TIME_SAMPLES,
    ONE_PAYLOAD,
    DOUBLE_VECTOR,
    STRING_VECTOR = 50,
    PAYLOAD_LIST = 55,
} value_type;

enum {
    TYPE_SHIFT = 48,
    FIRST_WITHOUT_RANK = 5,
    FIRST_WITH_LONG_COUNTS = 7,
    FEWEST_COMPRESSED = 16,
    // In a list's first byte: its explicit, added, prepended and appended parts.
    LIST_ADDITIONS = 1 << 1 | 1 << 2 | 1 << 5 | 1 << 6,
};

typedef struct shape {
    drift_number_kind kind;
    uint32_t size, width;
} shape;

const char *drift_crate_token(const drift_crate *crate, uint64_t index)
{
    return index < crate->token_count || drift_crate_refuse(crate) ? crate->tokens[index] : "";
}

static const char *string_at(const drift_crate *crate, uint64_t index)
{
    return drift_crate_token(crate, index < crate->strings.size / 4
                                        ? drift_little_bits(crate->strings.data + 4 * index, 4)
                                        : UINT64_MAX);
}

drift_usd_spec *drift_crate_path(const drift_crate *crate, uint64_t index)
{
    const bool found = index < crate->path_count || drift_crate_refuse(crate);
    return found && crate->paths[index] ? crate->paths[index] : &crate->layer->root;
}

static shape shape_of(uint32_t type)
{
    static const shape scalars[] = {
        {DRIFT_NUMBER_UNSIGNED, 1, 1}, {DRIFT_NUMBER_UNSIGNED, 1, 1}, {DRIFT_NUMBER_SIGNED, 4, 1},
        {DRIFT_NUMBER_UNSIGNED, 4, 1}, {DRIFT_NUMBER_SIGNED, 8, 1},   {DRIFT_NUMBER_UNSIGNED, 8, 1},
        {DRIFT_NUMBER_FLOAT, 2, 1},    {DRIFT_NUMBER_FLOAT, 4, 1},    {DRIFT_NUMBER_FLOAT, 8, 1}};
    // Each width comes in doubles, floats, halves and then integers.
    static const uint32_t sizes[] = {8, 4, 2, 4};
    if (type >= FIRST_VECTOR) {
        const uint32_t part = (type - FIRST_VECTOR) % 4;
        return (shape){part == 3 ? DRIFT_NUMBER_SIGNED : DRIFT_NUMBER_FLOAT, sizes[part],
                       2 + (type - FIRST_VECTOR) / 4};
    }
    if (type >= FIRST_QUATERNION) {
        return (shape){DRIFT_NUMBER_FLOAT, sizes[type - FIRST_QUATERNION], 4};
    }
    const uint32_t side = 2 + type - FIRST_MATRIX;
    return type >= FIRST_MATRIX ? (shape){DRIFT_NUMBER_FLOAT, 8, side * side}
                                : scalars[type - BOOLEAN];
}

static double number_at(const uint8_t *bytes, shape form)
{
    return form.kind == DRIFT_NUMBER_FLOAT && form.size == 2
               ? drift_from_half(drift_little_endian(bytes, 2))
               : drift_little_number(bytes, form.size, form.kind);
}

static drift_usd_value *read_plain(const drift_crate *crate, uint64_t at, uint32_t type,
                                   uint64_t count)
{
    const shape form = shape_of(type);
    const uint8_t *bytes = drift_crate_take(crate, &at, count, form.size * form.width);
    drift_usd_value *value = drift_usd_new_value(crate->builder, count * form.width, 0, 0, 0);
    const bool real_is_last = type >= FIRST_QUATERNION && type < FIRST_VECTOR;
    for (size_t i = 0; value && i < value->number_count; ++i) {
        const size_t from = real_is_last ? i / 4 * 4 + (i + 3) % 4 : i;
        value->numbers[i] = number_at(bytes + from * form.size, form);
    }
    return value;
}

// What is small lies in the description: as it is, as a float, or as a byte for each part.
static drift_usd_value *read_inline(const drift_crate *crate, uint64_t payload, uint32_t type)
{
    uint8_t bytes[sizeof(uint32_t)];
    drift_put_little_endian(bytes, sizeof(bytes), (uint32_t)payload);
    shape form = shape_of(type);
    drift_usd_value *value = drift_usd_new_value(crate->builder, form.width, 0, 0, 0);
    const bool is_matrix = type >= FIRST_MATRIX && type < FIRST_QUATERNION;
    const uint32_t count = is_matrix ? 2 + type - FIRST_MATRIX : form.width;
    if (form.size * form.width > sizeof(bytes)) {
        form =
            count == 1 ? (shape){form.kind, sizeof(bytes), 1} : (shape){DRIFT_NUMBER_SIGNED, 1, 1};
    }
    for (size_t i = 0; value && i < count; ++i) {
        value->numbers[is_matrix ? i * (count + 1) : i] = number_at(bytes + i * form.size, form);
    }
    return value;
}

// Real numbers are kept as integers if they are whole, and else as places in a table.
static drift_usd_value *read_compressed(const drift_crate *crate, uint64_t at, shape form,
                                        uint64_t count)
{
    const bool by_table =
        form.kind == DRIFT_NUMBER_FLOAT && drift_crate_number(crate, &at, 1) == 't';
    const uint64_t entries = by_table ? drift_crate_number(crate, &at, 4) : 0;
    const uint8_t *table = drift_crate_take(crate, &at, entries, form.size);
    const uint32_t *integers = drift_crate_integers(crate, &at, count);
    drift_usd_value *value = drift_usd_new_value(crate->builder, count, 0, 0, 0);
    for (uint64_t i = 0; value && i < count; ++i) {
        if (!by_table) {
            value->numbers[i] =
                form.kind == DRIFT_NUMBER_UNSIGNED ? (double)integers[i] : (int32_t)integers[i];
        } else if (integers[i] < entries || drift_crate_refuse(crate)) {
            value->numbers[i] = number_at(table + (size_t)integers[i] * form.size, form);
        }
    }
    return value;
}

static drift_usd_value *read_texts(const drift_crate *crate, uint64_t at, uint64_t count,
                                   bool are_tokens)
{
    const uint8_t *indices = drift_crate_take(crate, &at, count, 4);
    drift_usd_value *value = drift_usd_new_value(crate->builder, 0, count, 0, 0);
    for (uint64_t i = 0; value && i < count; ++i) {
        const uint64_t index = drift_little_bits(indices + 4 * i, 4);
        value->texts[i] = are_tokens ? drift_crate_token(crate, index) : string_at(crate, index);
    }
    return value;
}

static drift_usd_value *read_array(const drift_crate *crate, uint64_t description, uint32_t type)
{
    uint64_t at = description & PAYLOAD;
    if (at == 0) {
        return drift_usd_new_value(crate->builder, 0, 0, 0, 0);
    }
    at += crate->version < FIRST_WITHOUT_RANK ? 4 : 0;
    const uint64_t count =
        drift_crate_number(crate, &at, crate->version < FIRST_WITH_LONG_COUNTS ? 4 : 8);
    if (type >= STRING && type <= ASSET) {
        return read_texts(crate, at, count, type == TOKEN);
    }
    const shape form = shape_of(type);
    if (!(description & IS_COMPRESSED) || count < FEWEST_COMPRESSED) {
        return read_plain(crate, at, type, count);
    }
    // No model needs a list of 64-bit integers.
    return form.kind != DRIFT_NUMBER_FLOAT && form.size == 8
               ? drift_usd_new_value(crate->builder, 0, 0, 0, 0)
               : read_compressed(crate, at, form, count);
}

// Counts its additions; or with a value, fills that.
static uint64_t walk_list(const drift_crate *crate, uint64_t at, uint32_t type,
                          drift_usd_value *value)
{
    uint64_t count = 0;
    for (uint64_t parts = drift_crate_number(crate, &at, 1) & LIST_ADDITIONS; parts;
         parts &= parts - 1) {
        for (uint64_t left = drift_crate_number(crate, &at, 8); left > 0 && !crate->builder->failed;
             --left, ++count) {
            const char *asset =
                type == PATH_LIST ? "" : string_at(crate, drift_crate_number(crate, &at, 4));
            drift_usd_spec *path = drift_crate_path(crate, drift_crate_number(crate, &at, 4));
            const uint8_t *times = drift_crate_take(crate, &at, type == PATH_LIST ? 0 : 2, 8);
            // Custom data is of unknown length, so nothing after it can be read.
            const bool has_data = type == REFERENCE_LIST && drift_crate_number(crate, &at, 8) > 0;
            if (value && times) {
                value->texts[count] = asset;
                value->paths[count] = path;
                value->is_retimed |= type != PATH_LIST &&
                                     (drift_little_number(times, 8, DRIFT_NUMBER_FLOAT) != 0 ||
                                      drift_little_number(times + 8, 8, DRIFT_NUMBER_FLOAT) != 1);
            }
            if (has_data && (left > 1 || (parts & (parts - 1)))) {
                drift_builder_defer(crate->builder, "a reference in it has custom data");
            }
        }
    }
    return count;
}

static drift_usd_value *read_list(const drift_crate *crate, uint64_t at, uint32_t type)
{
    const uint64_t count = walk_list(crate, at, type, NULL);
    drift_usd_value *value = drift_usd_new_value(crate->builder, 0, count, count, 0);
    walk_list(crate, at, type, value);
    return value;
}

static drift_usd_value *read_choices(const drift_crate *crate, uint64_t at)
{
    const uint64_t count = drift_crate_number(crate, &at, 8);
    drift_usd_value *value = read_texts(crate, at, 2 * count, false);
    if (value) {
        value->text_count /= 2;
    }
    for (size_t i = 0; value && i < value->text_count; ++i) {
        const char *set = value->texts[2 * i];
        const char *choice = value->texts[2 * i + 1];
        if (drift_builder_spend(crate->builder, strlen(set) + strlen(choice))) {
            value->texts[i] = drift_arena_print(&crate->builder->scratch, "{%s=%s}", set, choice);
        }
    }
    return value;
}

static uint64_t jump(const drift_crate *crate, uint64_t at)
{
    const uint64_t from = at;
    return from + drift_crate_number(crate, &at, 8);
}

static drift_usd_value *read_sampled(drift_crate *crate, uint64_t *at)
{
    const uint64_t description = drift_crate_number(crate, at, 8);
    return (uint8_t)(description >> TYPE_SHIFT) != TIME_SAMPLES || drift_crate_refuse(crate)
               ? drift_crate_value(crate, description)
               : NULL;
}

static drift_usd_value *read_samples(drift_crate *crate, uint64_t at)
{
    at = jump(crate, at);
    const drift_usd_value *times = read_sampled(crate, &at);
    at = jump(crate, at);
    const uint64_t count = drift_crate_number(crate, &at, 8);
    if (!times || times->number_count != count) {
        drift_crate_refuse(crate);
        return NULL;
    }
    drift_usd_value *value = drift_usd_new_value(crate->builder, 0, 0, 0, count);
    for (uint32_t i = 0; value && i < count; ++i) {
        value->numbers[i] = times->numbers[i];
        value->samples[i] = read_sampled(crate, &at);
        if (!(times->numbers[i] >= times->numbers[i - (i > 0)])) {
            drift_crate_refuse(crate);
        }
    }
    return value;
}

static drift_usd_value *read_other(drift_crate *crate, uint64_t at, uint32_t type)
{
    uint64_t count;
    switch (type) {
    case PATH_LIST:
    case REFERENCE_LIST:
    case PAYLOAD_LIST:
        return read_list(crate, at, type);
    case TOKEN_VECTOR:
    case STRING_VECTOR:
        count = drift_crate_number(crate, &at, 8);
        return read_texts(crate, at, count, type == TOKEN_VECTOR);
    case DOUBLE_VECTOR:
        count = drift_crate_number(crate, &at, 8);
        return read_plain(crate, at, DOUBLE, count);
    case ONE_PAYLOAD:
        return read_texts(crate, at, 1, false);
    case SPECIFIER:
        return read_inline(crate, at, BOOLEAN);
    case VARIANT_CHOICES:
        return read_choices(crate, at);
    case TIME_SAMPLES:
        return read_samples(crate, at);
    default:
        return drift_usd_new_value(crate->builder, 0, 0, 0, 0);
    }
}

static drift_usd_value *read_value(drift_crate *crate, uint64_t description)
{
    const uint32_t type = (uint8_t)(description >> TYPE_SHIFT);
    const uint64_t payload = description & PAYLOAD;
    if (description & IS_EDIT) {
        drift_builder_defer(crate->builder, "it has edits of arrays");
    }
    if (type < BOOLEAN || type >= DICTIONARY) {
        return read_other(crate, payload, type);
    }
    if (description & IS_ARRAY) {
        return read_array(crate, description, type);
    }
    if (type < STRING || type > ASSET) {
        return description & IS_INLINE ? read_inline(crate, payload, type)
                                       : read_plain(crate, payload, type, 1);
    }
    drift_usd_value *value = drift_usd_new_value(crate->builder, 0, 1, 0, 0);
    if (value) {
        value->texts[0] =
            type == STRING ? string_at(crate, payload) : drift_crate_token(crate, payload);
    }
    return value;
}

drift_usd_value *drift_crate_value(drift_crate *crate, uint64_t description)
{
    drift_usd_layer *layer = crate->layer;
    uint32_t place;
    if (drift_map_find(&crate->known_values, description, &place)) {
        return layer->things.items[place];
    }
    drift_usd_value *value = read_value(crate, description);
    if (crate->builder->failed) {
        return NULL;
    }
    drift_map_set(&crate->known_values, description, layer->things.count);
    DRIFT_ARRAY_PUSH(crate->builder->allocator, &layer->things, value);
    return value;
}
