#include "content/gltf/accessor.h"

#include "base/bytes.h"

#include <string.h>

enum {
    COLUMN_ALIGNMENT = 4
};

uint32_t drift_gltf_component_size(uint32_t component)
{
    switch (component) {
    case DRIFT_GLTF_BYTE:
    case DRIFT_GLTF_UNSIGNED_BYTE:
        return 1;
    case DRIFT_GLTF_SHORT:
    case DRIFT_GLTF_UNSIGNED_SHORT:
        return 2;
    case DRIFT_GLTF_UNSIGNED_INT:
    case DRIFT_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static uint32_t element_size(const drift_gltf_accessor *accessor)
{
    return accessor->column_size * accessor->columns;
}

static bool read_layout(drift_gltf_reader *reader, drift_gltf_accessor *accessor)
{
    static const struct {
        const char *name;
        uint32_t rows, columns;
    } types[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                 {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    const drift_json *json = accessor->json;
    drift_gltf_require(reader, json, "type");
    drift_gltf_require(reader, json, "componentType");
    drift_gltf_require(reader, json, "count");
    accessor->type = drift_gltf_get_text(reader, json, "type", "");
    accessor->count = drift_gltf_get_whole(reader, json, "count", 0);
    accessor->normalized = drift_gltf_get_bool(reader, json, "normalized");
    const uint32_t component = drift_gltf_get_whole(reader, json, "componentType", 0);
    accessor->component_size = drift_gltf_component_size(component);
    if (accessor->component_size == 0) {
        return drift_gltf_fail(reader, json, "has the unknown componentType %u", component);
    }
    accessor->component = (drift_gltf_component)component;
    for (uint32_t i = 0; i < DRIFT_COUNT(types); ++i) {
        if (strcmp(accessor->type, types[i].name) == 0) {
            accessor->rows = types[i].rows;
            accessor->columns = types[i].columns;
        }
    }
    accessor->column_size = accessor->rows * accessor->component_size;
    if (accessor->columns > 1) {
        accessor->column_size += -accessor->column_size % COLUMN_ALIGNMENT;
    }
    return accessor->rows > 0 ||
           drift_gltf_fail(reader, json, "has the unknown type \"%.32s\"", accessor->type);
}

// Where `count` elements start, given the "bufferView" and "byteOffset" of `json`. They are tightly
// packed unless there is a `stride` to fill. NULL if there are none, or on failure.
static const uint8_t *locate(drift_gltf_reader *reader, const drift_json *json, uint32_t count,
                             uint32_t size, uint32_t *stride)
{
    const uint32_t index = drift_gltf_get_index(reader, json, "bufferView", &reader->views);
    const uint32_t offset = drift_gltf_get_whole(reader, json, "byteOffset", 0);
    if (index == DRIFT_NONE || count == 0 || reader->failed) {
        return NULL;
    }
    const drift_gltf_view *view = &reader->view_data[index];
    const uint32_t step = stride && view->stride ? view->stride : size;
    if (step < size) {
        drift_gltf_fail(reader, json,
                        "has elements of %u bytes, but the byteStride of bufferViews[%u] is %u",
                        size, index, step);
        return NULL;
    }
    const uint64_t end = (uint64_t)(count - 1) * step + offset + size;
    if (end > view->bytes.size) {
        drift_gltf_fail(reader, json,
                        "needs %llu bytes for its %u elements, but bufferViews[%u] has %zu",
                        (unsigned long long)end, count, index, view->bytes.size);
        return NULL;
    }
    if (stride) {
        *stride = step;
    }
    return view->bytes.data + offset;
}

static uint32_t sparse_index(const drift_gltf_accessor *accessor, uint32_t entry)
{
    const uint32_t size = accessor->sparse_index_size;
    return drift_little_endian(accessor->sparse_indices + (size_t)entry * size, size);
}

static void check_sparse_indices(drift_gltf_reader *reader, const drift_gltf_accessor *accessor,
                                 const drift_json *indices)
{
    for (uint32_t entry = 0; entry < accessor->sparse_count && !reader->failed; ++entry) {
        const uint32_t index = sparse_index(accessor, entry);
        if (index >= accessor->count) {
            drift_gltf_fail(reader, indices, "holds %u, but the accessor has %u elements", index,
                            accessor->count);
        } else if (entry > 0 && index <= sparse_index(accessor, entry - 1)) {
            drift_gltf_fail(reader, indices, "must rise, but holds %u after %u", index,
                            sparse_index(accessor, entry - 1));
        }
    }
}

static const drift_json *sparse_member(drift_gltf_reader *reader, const drift_json *sparse,
                                       const char *key)
{
    drift_gltf_require(reader, sparse, key);
    const drift_json *member = drift_gltf_get(reader, sparse, key, DRIFT_JSON_OBJECT);
    drift_gltf_require(reader, member, "bufferView");
    return member;
}

static void read_sparse(drift_gltf_reader *reader, drift_gltf_accessor *accessor,
                        const drift_json *sparse)
{
    const drift_json *indices = sparse_member(reader, sparse, "indices");
    const drift_json *values = sparse_member(reader, sparse, "values");
    drift_gltf_require(reader, sparse, "count");
    const uint32_t count = drift_gltf_get_whole(reader, sparse, "count", 0);
    const uint32_t component = drift_gltf_get_whole(reader, indices, "componentType", 0);
    if (!drift_gltf_is_unsigned(component)) {
        drift_gltf_fail(reader, indices, "must have an unsigned integer componentType");
        return;
    }
    accessor->sparse_count = count;
    accessor->sparse_index_size = drift_gltf_component_size(component);
    accessor->sparse_indices = locate(reader, indices, count, accessor->sparse_index_size, NULL);
    accessor->sparse_values = locate(reader, values, count, element_size(accessor), NULL);
    // Many accessors may share one long list, and each must walk it.
    if (drift_gltf_spend(reader, sparse, (uint64_t)count * sizeof(uint32_t))) {
        check_sparse_indices(reader, accessor, indices);
    }
}

void drift_gltf_read_accessors(drift_gltf_reader *reader)
{
    reader->accessor_data =
        DRIFT_ARENA_NEW(&reader->scratch, drift_gltf_accessor, reader->accessors.count);
    for (uint32_t i = 0; i < reader->accessors.count && !reader->failed; ++i) {
        drift_gltf_accessor *accessor = &reader->accessor_data[i];
        const drift_json *json = &reader->accessors.items[i];
        accessor->json = json;
        if (!read_layout(reader, accessor)) {
            return;
        }
        accessor->data =
            locate(reader, json, accessor->count, element_size(accessor), &accessor->stride);
        if (accessor->count > DRIFT_GLTF_MAX_ELEMENTS) {
            drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, json,
                               "has %u elements, and the limit is %d", accessor->count,
                               DRIFT_GLTF_MAX_ELEMENTS);
        }
        const drift_json *sparse = drift_gltf_get(reader, json, "sparse", DRIFT_JSON_OBJECT);
        if (sparse) {
            read_sparse(reader, accessor, sparse);
        }
    }
}

const drift_gltf_accessor *drift_gltf_get_accessor(drift_gltf_reader *reader,
                                                   const drift_json *object, const char *key,
                                                   const char *types, uint32_t count)
{
    const drift_json *value = drift_gltf_get(reader, object, key, DRIFT_JSON_NUMBER);
    const uint32_t index = drift_gltf_as_index(reader, value, &reader->accessors);
    if (index == DRIFT_NONE) {
        return NULL;
    }
    const drift_gltf_accessor *accessor = &reader->accessor_data[index];
    if (!strstr(types, accessor->type)) {
        drift_gltf_fail(reader, value, "must be %s, but accessors[%u] is %s", types, index,
                        accessor->type);
    } else if (count != DRIFT_NONE && accessor->count != count) {
        drift_gltf_fail(reader, value, "needs %u elements, but accessors[%u] has %u", count, index,
                        accessor->count);
    }
    return reader->failed ? NULL : accessor;
}

// NULL for one that is all zeros.
static const uint8_t *find_element(const drift_gltf_accessor *accessor, uint32_t index)
{
    uint32_t low = 0;
    uint32_t high = accessor->sparse_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t replaced = sparse_index(accessor, middle);
        if (replaced == index) {
            return accessor->sparse_values + (size_t)middle * element_size(accessor);
        }
        if (replaced < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return accessor->data ? accessor->data + (size_t)index * accessor->stride : NULL;
}

static float read_component(const drift_gltf_accessor *accessor, const uint8_t *bytes)
{
    const uint32_t bits = drift_little_endian(bytes, accessor->component_size);
    if (accessor->component == DRIFT_GLTF_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof(value));
        return value;
    }
    const uint32_t all_ones = UINT32_MAX >> (32 - 8 * accessor->component_size);
    if (drift_gltf_is_unsigned(accessor->component)) {
        return accessor->normalized ? (float)bits / (float)all_ones : (float)bits;
    }
    const uint32_t largest = all_ones / 2;
    const float value = bits > largest ? -(float)(all_ones - bits + 1) : (float)bits;
    return accessor->normalized ? drift_max(value / (float)largest, -1) : value;
}

void drift_gltf_read_element(const drift_gltf_accessor *accessor, uint32_t index, float *values)
{
    const uint8_t *element = find_element(accessor, index);
    for (uint32_t column = 0; column < accessor->columns; ++column) {
        for (uint32_t row = 0; row < accessor->rows; ++row) {
            const uint32_t offset = column * accessor->column_size + row * accessor->component_size;
            *values++ = element ? read_component(accessor, element + offset) : 0;
        }
    }
}

uint32_t drift_gltf_read_index(const drift_gltf_accessor *accessor, uint32_t index)
{
    const uint8_t *element = find_element(accessor, index);
    return element ? drift_little_endian(element, accessor->component_size) : 0;
}
