// The built-in font: the outlines of Latin letters, baked when the engine is built.
#ifndef DRIFT_CONTENT_FONT_H
#define DRIFT_CONTENT_FONT_H

#include "drift/math.h"

// Lengths are in ems, with y running down from the baseline.
typedef struct drift_glyph {
    uint32_t code_point;
    float advance;
    drift_vec2 corner, size;       // of its quad, from the pen; a space has no size
    drift_vec2 uv_corner, uv_size; // in the atlas, 0 to 1
    uint8_t kerning_row;           // when on the left, shared by the glyphs that kern alike
    uint8_t kerning_column;        // when on the right
} drift_glyph;

enum {
    DRIFT_STROKE_STEPS = 32 // to a texel
};

// A stroke is these flags, then the pen's move in steps along x and y. Each glyph starts at the
// corner of its cell.
enum {
    DRIFT_STROKE_DRAWN = 1,
    DRIFT_STROKE_RIM = 2,      // drawn, and not buried in another part of the letter
    DRIFT_STROKE_CURVED = 4,   // three moves, by way of a cubic's control points
    DRIFT_STROKE_FINISHED = 8, // no move: the glyph ends
};

typedef struct drift_font {
    uint32_t atlas_width, atlas_height;
    const int16_t *strokes; // of each glyph in turn
    float texels_an_em;
    float distance_range; // the ems over which a texel goes from 0 to 255
    float cap_height;     // above the baseline
    float line_height;
    uint32_t glyph_count;
    const drift_glyph *glyphs; // in order of code point
    float kerning_unit;        // the ems in an adjustment of 1
    uint32_t kerning_columns;
    const int16_t *kerning; // adjustments, row by row
} drift_font;

// Inter SemiBold. Its digits share one advance, so that a changing number keeps still.
const drift_font *drift_font_built_in(void);
// The distance field, which the caller frees. A texel is a byte: 128 on the outline, and more
// inside.
uint8_t *drift_font_draw_atlas(const drift_font *font, const drift_allocator *allocator);
// Never NULL: a letter that the font lacks shows as a question mark.
const drift_glyph *drift_font_glyph(const drift_font *font, uint32_t code_point);
// What to add to the advance between two glyphs.
float drift_font_kerning(const drift_font *font, const drift_glyph *left, const drift_glyph *right);

#endif
