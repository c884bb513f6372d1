// A part of a model, drawn by itself.
#ifndef DRIFT_RENDER_SELECTION_H
#define DRIFT_RENDER_SELECTION_H

#include "drift/render.h"

// Some of a model's `parts`, placed as those of `piece` are. It borrows the meshes and materials,
// and takes no pose.
drift_render_model drift_render_model_select(drift_renderer *renderer, drift_render_model whole,
                                             const drift_model *piece, const uint32_t *parts);

#endif
