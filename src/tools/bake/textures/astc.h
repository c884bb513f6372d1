// Arm's ASTC encoder, for C. It exists only with DRIFT_WITH_ASTCENC.
#ifndef DRIFT_TOOLS_TEXTURES_ASTC_H
#define DRIFT_TOOLS_TEXTURES_ASTC_H

#include "drift/image.h"

DRIFT_BEGIN_DECLARATIONS

// Fills `blocks`, which has the shape of the RGBA8 image.
bool drift_encode_astc(const drift_image *blocks, const drift_image *image, drift_jobs *jobs,
                       drift_error *error);

DRIFT_END_DECLARATIONS
#endif
