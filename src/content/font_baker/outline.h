// A glyph's outline as cubic curves.
#ifndef DRIFT_CONTENT_FONT_BAKER_OUTLINE_H
#define DRIFT_CONTENT_FONT_BAKER_OUTLINE_H

#include "base/array.h"
#include "drift/math.h"

#include <stb_truetype.h>

typedef struct drift_outline_segment {
    drift_vec2 points[4];
    bool straight;
    bool buried; // inside another stroke, so no part of the glyph's rim
} drift_outline_segment;

// In ems, with y running down. The bounds lie in the XY plane.
typedef struct drift_outline {
    DRIFT_ARRAY(drift_outline_segment) segments;
    drift_bounds bounds;
} drift_outline;

drift_outline drift_outline_read(const stbtt_fontinfo *face, int glyph);

#endif
