// Encoding an image to any block format that the tools know.
#ifndef DRIFT_TOOLS_TEXTURES_ENCODE_H
#define DRIFT_TOOLS_TEXTURES_ENCODE_H

#include "drift/image.h"

// Every level and layer of an RGBA8 image, or for BC6H of an RGBA32F one. BC2 and ETC2_RGB_A1 are
// refused, and a refusal leaves `blocks` empty. BC1 cuts out texels under half alpha if the meaning
// is DRIFT_IMAGE_COLOR_ALPHA, and is else opaque. `srgb` is as the meaning says, where the format
// has such a form. `jobs` may be NULL, and changes no byte.
bool drift_tools_compress(drift_image *blocks, const drift_allocator *allocator,
                          const drift_image *image, drift_image_format format,
                          drift_image_meaning meaning, drift_jobs *jobs, drift_error *error);

#endif
