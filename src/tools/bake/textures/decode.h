// Decoding an image of any format that the tools know.
#ifndef DRIFT_TOOLS_TEXTURES_DECODE_H
#define DRIFT_TOOLS_TEXTURES_DECODE_H

#include "base/file.h"
#include "drift/image.h"

// As drift_image_decode(). Several threads may call it at once.
bool drift_tools_decode_image(drift_image *image, const drift_allocator *allocator,
                              const char *name, drift_bytes bytes, drift_error *error);

#endif
