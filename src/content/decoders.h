// What the tools lend to the readers, for data that needs a library which no game links. Without
// it, such data is refused as DRIFT_ERROR_UNCONVERTED.
#ifndef DRIFT_CONTENT_DECODERS_H
#define DRIFT_CONTENT_DECODERS_H

#include "base/file.h"
#include "drift/image.h"

typedef struct drift_draco_attribute {
    uint32_t id; // within the Draco data; the decoder fills in the rest
    uint32_t component_type, component_count; // the type is as glTF numbers them
    bool normalized;
    const uint8_t *values; // for each vertex, with no gaps
} drift_draco_attribute;

typedef struct drift_draco_mesh {
    // The caller gives these four. `take` gives room that outlasts the call, or NULL to refuse.
    drift_draco_attribute *attributes;
    uint32_t attribute_count;
    void *(*take)(void *user, uint64_t size);
    void *user;
    uint32_t vertex_count, index_count;
    const uint32_t *indices; // of triangles
} drift_draco_mesh;

// Either may be NULL.
typedef struct drift_decoders {
    // As drift_image_decode(), for bytes that it refuses so. Several threads may call it at once.
    bool (*image)(drift_image *image, const drift_allocator *allocator, const char *name,
                  drift_bytes bytes, drift_error *error);
    // Its message gives the cause alone, and no file.
    bool (*draco)(drift_draco_mesh *mesh, drift_bytes bytes, drift_error *error);
} drift_decoders;

#endif
