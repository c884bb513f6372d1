// KTX 2.0 files, taken apart. The tools use this to read the kinds that a game cannot.
#ifndef DRIFT_CONTENT_IMAGE_KTX2_H
#define DRIFT_CONTENT_IMAGE_KTX2_H

#include "base/file.h"
#include "content/image/codings.h"

#define DRIFT_KTX2_MARK "\xABKTX 20\xBB\r\n\x1A\n"

enum {
    DRIFT_KTX2_MOST_LEVELS = 15,
    DRIFT_KTX2_HEADER_SIZE = 80,
    DRIFT_KTX2_LEVEL_SIZE = 24, // of an entry of the index that follows it
    DRIFT_KTX2_MODEL_ETC1S = 163,
    DRIFT_KTX2_MODEL_UASTC = 166,
};

typedef enum drift_ktx2_scheme {
    DRIFT_KTX2_PLAIN,
    DRIFT_KTX2_BASIS_LZ,
    DRIFT_KTX2_ZSTANDARD,
    DRIFT_KTX2_ZLIB,
} drift_ktx2_scheme;

typedef struct drift_ktx2_level {
    drift_bytes bytes;      // of each layer in turn
    uint64_t inflated_size; // checked against the shape; 0 for BasisLZ
} drift_ktx2_level;

// It borrows the file's bytes, and all its ranges lie within them.
typedef struct drift_ktx2 {
    const char *name;
    drift_ktx2_scheme scheme;
    uint32_t vulkan_format; // 0 for ETC1S and UASTC
    drift_coding coding;    // for those two, of RGBA8
    drift_image shape;      // with no pixels; its levels and layers are at least 1
    drift_image_mends mends;
    drift_ktx2_level levels[DRIFT_KTX2_MOST_LEVELS]; // from the largest

    drift_bytes descriptor; // the data format's, from its total size on
    uint32_t model;
    uint32_t sample_count, channels[2]; // the ids of the first two samples' channels
    drift_bytes global_data;
} drift_ktx2;

// Takes any scheme, and allocates nothing.
bool drift_ktx2_parse(drift_ktx2 *file, const char *name, drift_bytes bytes, drift_error *error);
// Copies the levels into an image, and mends it. Unless the file is plain, first point each level's
// `bytes` at what it inflates to; or for ETC1S and UASTC, at its pixels in RGBA8.
bool drift_ktx2_finish(drift_image *image, const drift_allocator *allocator, const drift_ktx2 *file,
                       drift_error *error);

// The image must have passed drift_image_check().
bool drift_ktx2_save(const drift_image *image, const char *path, drift_error *error);

#endif
