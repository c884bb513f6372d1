// What a model's RGBA8 maps need before their mips can be trusted.
#ifndef DRIFT_CONTENT_IMAGE_TEXELS_H
#define DRIFT_CONTENT_IMAGE_TEXELS_H

#include "drift/image.h"

// So that only averaging shortens them. One with no blue has only x and y, and is given its z.
void drift_image_make_unit_normals(const drift_image *part);

// Whether much of what shows lies on gentle slopes of alpha, which mips leave as they are. It is
// false for any other format.
bool drift_image_alpha_is_graded(const drift_image *image);

#endif
