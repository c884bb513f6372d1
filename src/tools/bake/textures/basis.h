// The two kinds of Basis Universal texture, decoded to RGBA8.
#ifndef DRIFT_TOOLS_TEXTURES_BASIS_H
#define DRIFT_TOOLS_TEXTURES_BASIS_H

#include "content/image/blocks/blocks.h"
#include "content/image/ktx2.h"
#include "tools/bake/textures/readers.h"

// Each gives pixels to an image that has the file's shape. ETC1S's second slice becomes alpha.
bool drift_read_etc1s(const drift_image_reading *reading, const drift_ktx2 *file);
bool drift_read_uastc(const drift_image_reading *reading, const drift_ktx2 *file);

#endif
