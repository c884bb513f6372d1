// F-curves, each of which gives one number for a frame.
#ifndef DRIFT_TOOLS_IMPORT_BLEND_CURVES_H
#define DRIFT_TOOLS_IMPORT_BLEND_CURVES_H

#include "tools/bake/import/blend/file.h"

typedef struct drift_blend_curve {
    drift_words path; // of what it drives
    int32_t index;    // within that
    drift_blend_column points, kinds;
    uint32_t key_count;
    float first_frame, last_frame;
    bool is_stepped; // all along
    bool is_plain;   // it has no modifier, easing or slope beyond its ends
} drift_blend_curve;

// It has no keys if it is muted.
drift_blend_curve drift_blend_curve_of(drift_blend_item item);
float drift_blend_curve_at(const drift_blend_curve *curve, float frame);

#endif
