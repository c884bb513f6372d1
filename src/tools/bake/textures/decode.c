#include "tools/bake/textures/decode.h"

bool drift_tools_decode_image(drift_image *image, const drift_allocator *allocator,
                              const char *name, drift_bytes bytes, drift_error *error)
{
    return drift_image_decode(image, allocator, name, bytes.data, bytes.size, error);
}
