// Lines in the world, drawn over each view's finished picture.
#ifndef DRIFT_RENDER_LINES_H
#define DRIFT_RENDER_LINES_H

#include "drift/render.h"
#include "view/render/upload.h"

// As line.vert reads it. Each end is a place in the view's pixels, and a depth.
typedef struct drift_stroke {
    drift_vec3 start;
    float width;
    drift_vec3 end;
    float hidden;
    drift_vec4 color;
} drift_stroke;

typedef struct drift_lines {
    DRIFT_ARRAY(drift_line) given;
    DRIFT_ARRAY(drift_stroke) strokes; // of every view
    drift_frame_buffer buffer;
} drift_lines;

void drift_lines_start(drift_renderer *renderer);
void drift_lines_release(drift_renderer *renderer);
bool drift_lines_upload(drift_renderer *renderer, drift_error *error);

#endif
