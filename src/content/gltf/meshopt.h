// The bitstreams and filters of KHR_meshopt_compression, which take in those of the EXT one.
#ifndef DRIFT_CONTENT_GLTF_MESHOPT_H
#define DRIFT_CONTENT_GLTF_MESHOPT_H

#include "base/file.h"

typedef enum drift_meshopt_mode {
    DRIFT_MESHOPT_ATTRIBUTES,
    DRIFT_MESHOPT_TRIANGLES,
    DRIFT_MESHOPT_INDICES,
    DRIFT_MESHOPT_MODES,
} drift_meshopt_mode;

typedef enum drift_meshopt_filter {
    DRIFT_MESHOPT_UNFILTERED,
    DRIFT_MESHOPT_OCTAHEDRAL,
    DRIFT_MESHOPT_QUATERNION,
    DRIFT_MESHOPT_EXPONENTIAL,
    DRIFT_MESHOPT_COLOR,
    DRIFT_MESHOPT_FILTERS,
} drift_meshopt_filter;

typedef struct drift_meshopt_layout {
    drift_meshopt_mode mode;
    drift_meshopt_filter filter;
    uint32_t count, stride; // the elements, and the bytes in each
} drift_meshopt_layout;

// Whether the mode, filter, count and stride go together. The functions below need that.
bool drift_meshopt_layout_is_valid(const drift_meshopt_layout *layout);
// Fills count * stride bytes, and filters them. False if the stream is damaged.
bool drift_meshopt_decode(const drift_meshopt_layout *layout, drift_bytes stream, uint8_t *out);
void drift_meshopt_apply_filter(const drift_meshopt_layout *layout, uint8_t *elements);

#endif
