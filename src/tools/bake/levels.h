// A model's coarser levels: those that its author made, or else ones that are made from it.
#ifndef DRIFT_TOOLS_BAKE_LEVELS_H
#define DRIFT_TOOLS_BAKE_LEVELS_H

#include "drift/drft.h"
#include "tools/bake/baker.h"

// Starts as zeros. It owns the models.
typedef struct drift_levels {
    drift_drft_coarser items[DRIFT_BAKE_MOST_LEVELS];
    uint32_t count;
} drift_levels;

// Each of these is given the model with its meshes baked, and its images as they came.

// From the files beside the input. Each is placed by `settings` as the model was, which had
// `bounds` before that.
bool drift_levels_read(drift_levels *levels, drift_baker *baker, const drift_model *model,
                       const drift_import_settings *settings, drift_bounds bounds);
// Up to `count`, as far as they have markedly fewer triangles.
bool drift_levels_make(drift_levels *levels, drift_baker *baker, const drift_model *model,
                       uint32_t count);
// Shrinks and encodes their images.
bool drift_levels_finish(drift_levels *levels, drift_baker *baker);
void drift_levels_release(drift_levels *levels);

#endif
