// What a model's RGBA8 maps need before their mips can be trusted.
#ifndef DRIFT_CONTENT_IMAGE_TEXELS_H
#define DRIFT_CONTENT_IMAGE_TEXELS_H

#include "drift/image.h"

// A copy whose normals are of unit length, so that only averaging shortens them. The caller
// releases it.
drift_image drift_image_unit_normals(const drift_image *image, const drift_allocator *allocator);

// Whether much of what shows lies on gentle slopes of alpha, which mips leave as they are.
bool drift_image_alpha_is_graded(const drift_image *image);

#endif
