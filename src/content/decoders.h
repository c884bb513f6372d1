// What the tools lend to the readers, for data that needs a library which no game links. Without
// it, such data is refused as DRIFT_ERROR_UNCONVERTED.
#ifndef DRIFT_CONTENT_DECODERS_H
#define DRIFT_CONTENT_DECODERS_H

#include "base/file.h"
#include "drift/image.h"

typedef struct drift_decoders {
    // As drift_image_decode(), for bytes that it refuses so. Several threads may call it at once.
    bool (*image)(drift_image *image, const drift_allocator *allocator, const char *name,
                  drift_bytes bytes, drift_error *error);
} drift_decoders;

#endif
