// What the asset manager makes of an image.
#ifndef DRIFT_GAME_IMAGE_USE_H
#define DRIFT_GAME_IMAGE_USE_H

#include "drift/image.h"
#include "drift/material.h"

typedef struct drift_image_use {
    drift_image_meaning meaning;
    uint32_t slices; // 1 takes it as it is. With 0 it is only pixels, which it lends to other uses
    bool needed;     // even where images are skipped
} drift_image_use;

// Of one of a `maps` component's files.
drift_image_use drift_map_use(drift_map_kind kind, drift_alpha_mode alpha_mode, uint32_t slices);

#endif
