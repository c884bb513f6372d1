// Typed arrays in a file's buffers. Each is checked once, and after that any element may be read.
#ifndef DRIFT_CONTENT_GLTF_ACCESSOR_H
#define DRIFT_CONTENT_GLTF_ACCESSOR_H

#include "content/gltf/reader.h"

typedef enum drift_gltf_component {
    DRIFT_GLTF_BYTE = 5120,
    DRIFT_GLTF_UNSIGNED_BYTE = 5121,
    DRIFT_GLTF_SHORT = 5122,
    DRIFT_GLTF_UNSIGNED_SHORT = 5123,
    DRIFT_GLTF_UNSIGNED_INT = 5125,
    DRIFT_GLTF_FLOAT = 5126,
} drift_gltf_component;

typedef struct drift_gltf_accessor {
    const drift_json *json;
    const char *type; // such as "VEC3"
    uint32_t count;
    drift_gltf_component component;
    bool normalized;
    uint32_t rows, columns;
    uint32_t component_size, column_size, stride; // in bytes
    const uint8_t *data;                          // NULL if the elements start as zeros
    uint32_t sparse_count, sparse_index_size;
    const uint8_t *sparse_indices, *sparse_values;
} drift_gltf_accessor;

static inline bool drift_gltf_is_unsigned(uint32_t component)
{
    return component == DRIFT_GLTF_UNSIGNED_BYTE || component == DRIFT_GLTF_UNSIGNED_SHORT ||
           component == DRIFT_GLTF_UNSIGNED_INT;
}

// Zero for a number that is not a component type.
uint32_t drift_gltf_component_size(uint32_t component);

// The accessor that a member names, or NULL. It must have one of `types` ("VEC3 or VEC4"), and
// `count` elements unless that is DRIFT_NONE.
const drift_gltf_accessor *drift_gltf_get_accessor(drift_gltf_reader *reader,
                                                   const drift_json *object, const char *key,
                                                   const char *types, uint32_t count);
// Writes rows * columns floats, column by column.
void drift_gltf_read_element(const drift_gltf_accessor *accessor, uint32_t index, float *values);
// For an unsigned scalar.
uint32_t drift_gltf_read_index(const drift_gltf_accessor *accessor, uint32_t index);

#endif
