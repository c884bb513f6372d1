// A cube's six faces, unrolled into a panorama.
#ifndef DRIFT_CONTENT_IMAGE_CUBE_H
#define DRIFT_CONTENT_IMAGE_CUBE_H

#include "content/image/parts.h"

// Starts with its faces, of RGBA32F or sRGB bytes, and the panorama, of RGBA32F.
typedef struct drift_unrolling {
    drift_image faces[DRIFT_CUBE_FACES];
    drift_image panorama;
    drift_vec2 *headings; // the x and z of each column; NULL until the first rows
    float linear[UINT8_MAX + 1];
} drift_unrolling;

void drift_unroll_rows(drift_unrolling *work, uint32_t first, uint32_t end);
// With its images.
void drift_unrolling_release(drift_unrolling *work);

#endif
