// Text and panels, drawn over the finished picture.
#ifndef DRIFT_RENDER_OVERLAY_H
#define DRIFT_RENDER_OVERLAY_H

#include "drift/render.h"
#include "view/render/upload.h"

// As overlay.vert reads it.
typedef struct drift_overlay_quad {
    drift_vec4 pixels, places, color, shape;
} drift_overlay_quad;

typedef struct drift_overlay {
    DRIFT_ARRAY(drift_overlay_quad) quads;
    drift_frame_buffer buffer;
    drift_gpu_texture font_atlas;
    bool hidden;
} drift_overlay;

bool drift_overlay_create(drift_renderer *renderer, drift_error *error);
void drift_overlay_release(drift_renderer *renderer);

#endif
