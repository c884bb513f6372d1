// The readers of the image formats that a game lacks. A refusal names the file, and may leave
// pixels in `image` for the caller to release.
#ifndef DRIFT_TOOLS_TEXTURES_READERS_H
#define DRIFT_TOOLS_TEXTURES_READERS_H

#include "drift/image.h"

DRIFT_BEGIN_DECLARATIONS

#include "content/image/formats.h"

typedef struct drift_image_reading {
    const char *name;
    const char *kind; // "WebP image"
    drift_bytes bytes;
    const drift_allocator *allocator;
    drift_image *image; // empty at first
    drift_error *error;
} drift_image_reading;

bool drift_read_ktx2(const drift_image_reading *reading);
bool drift_read_webp(const drift_image_reading *reading);
bool drift_read_avif(const drift_image_reading *reading);
bool drift_read_tga(const drift_image_reading *reading);
bool drift_read_bmp(const drift_image_reading *reading);
// It exists only with DRIFT_WITH_TINYEXR.
bool drift_read_exr(const drift_image_reading *reading);

// Each of these three returns false. `why` follows the file's name and kind: "is truncated".
bool drift_reading_refuse(const drift_image_reading *reading, drift_error_code code,
                          const char *why);
bool drift_reading_lacks_memory(const drift_image_reading *reading);
bool drift_reading_lacks_package(const drift_image_reading *reading, const char *package);

// Gives the image its shape and no pixels, unless it is past the limits.
bool drift_reading_set_shape(const drift_image_reading *reading, uint32_t width, uint32_t height,
                             drift_image_format format);
bool drift_reading_allocate(const drift_image_reading *reading);
// For RGBA8 from formats whose writers leave an unused alpha at zero.
void drift_reading_mend_unused_alpha(const drift_image_reading *reading);

DRIFT_END_DECLARATIONS
#endif
