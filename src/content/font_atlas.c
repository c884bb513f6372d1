// Draws the built-in font's distance field from its outlines, which are far smaller to download.
#include "content/curve.h"
#include "content/font.h"

enum {
    LINES_A_CURVE = 10
};

typedef struct sheet {
    uint32_t width, height;
    float reach;      // in texels, beyond which the field is flat
    float *squares;   // of each texel's distance to a rim
    int8_t *windings; // how that number changes on reaching each texel from the left
} sheet;

// Of the texels whose middles lie from `low` up to `high`.
static void find_span(float low, float high, uint32_t count, uint32_t span[2])
{
    span[0] = (uint32_t)drift_clamp(ceilf(low - 0.5f), 0, (float)count);
    span[1] = (uint32_t)drift_clamp(ceilf(high - 0.5f), 0, (float)count);
}

static void add_crossings(const sheet *on, drift_vec2 from, drift_vec2 to)
{
    uint32_t rows[2];
    find_span(drift_min(from.y, to.y), drift_max(from.y, to.y), on->height, rows);
    for (uint32_t y = rows[0]; y < rows[1]; ++y) {
        const float x = drift_lerp(from.x, to.x, ((float)y + 0.5f - from.y) / (to.y - from.y));
        int8_t *winding = &on->windings[y * on->width + (uint32_t)(x + 0.5f)];
        *winding = (int8_t)(*winding + (to.y > from.y ? 1 : -1));
    }
}

static void add_distances(const sheet *on, drift_vec2 from, drift_vec2 to)
{
    const drift_vec2 along = {to.x - from.x, to.y - from.y};
    const float scale = 1 / (along.x * along.x + along.y * along.y);
    uint32_t rows[2];
    uint32_t columns[2];
    find_span(drift_min(from.y, to.y) - on->reach, drift_max(from.y, to.y) + on->reach, on->height,
              rows);
    find_span(drift_min(from.x, to.x) - on->reach, drift_max(from.x, to.x) + on->reach, on->width,
              columns);
    for (uint32_t y = rows[0]; y < rows[1]; ++y) {
        float *squares = on->squares + (size_t)y * on->width;
        for (uint32_t x = columns[0]; x < columns[1]; ++x) {
            const drift_vec2 offset = {(float)x + 0.5f - from.x, (float)y + 0.5f - from.y};
            const float share =
                drift_clamp((offset.x * along.x + offset.y * along.y) * scale, 0, 1);
            const drift_vec2 gap = {offset.x - along.x * share, offset.y - along.y * share};
            squares[x] = drift_min(squares[x], gap.x * gap.x + gap.y * gap.y);
        }
    }
}

static void add_line(const sheet *on, int flags, drift_vec2 from, drift_vec2 to)
{
    if (flags & DRIFT_STROKE_DRAWN) {
        add_crossings(on, from, to);
    }
    if (flags & DRIFT_STROKE_RIM && (from.x != to.x || from.y != to.y)) {
        add_distances(on, from, to);
    }
}

// Returns the next glyph's strokes.
static const int16_t *trace(const sheet *on, const drift_glyph *glyph, const int16_t *stroke)
{
    drift_vec2 pen = {glyph->uv_corner.x * (float)on->width,
                      glyph->uv_corner.y * (float)on->height};
    for (int flags = *stroke++; flags != DRIFT_STROKE_FINISHED; flags = *stroke++) {
        const uint32_t moves = flags & DRIFT_STROKE_CURVED ? 3 : 1;
        drift_vec2 points[4] = {pen};
        for (uint32_t i = 0; i < moves; ++i, stroke += 2) {
            points[i + 1].x = points[i].x + (float)stroke[0] / (float)DRIFT_STROKE_STEPS;
            points[i + 1].y = points[i].y + (float)stroke[1] / (float)DRIFT_STROKE_STEPS;
        }
        for (uint32_t line = 1; moves > 1 && line < LINES_A_CURVE; ++line) {
            const float t = (float)line / (float)LINES_A_CURVE;
            const drift_vec2 next = drift_curve_blossom(points, t, t, t);
            add_line(on, flags, pen, next);
            pen = next;
        }
        add_line(on, flags, pen, points[moves]);
        pen = points[moves];
    }
    return stroke;
}

uint8_t *drift_font_draw_atlas(const drift_font *font, const drift_allocator *allocator)
{
    const size_t count = (size_t)font->atlas_width * font->atlas_height;
    const float range = font->distance_range * font->texels_an_em;
    const sheet on = {font->atlas_width, font->atlas_height, range / 2 + 0.5f,
                      drift_allocate(allocator, count, sizeof(float)),
                      drift_allocate(allocator, count, 1)};
    for (size_t i = 0; i < count; ++i) {
        on.squares[i] = range * range;
    }
    const int16_t *strokes = font->strokes;
    for (uint32_t i = 0; i < font->glyph_count; ++i) {
        strokes = trace(&on, &font->glyphs[i], strokes);
    }
    // Every outline is closed, so each row ends outside.
    uint8_t *atlas = drift_allocate(allocator, count, 1);
    int winding = 0;
    for (size_t i = 0; i < count; ++i) {
        winding += on.windings[i];
        const float share = sqrtf(on.squares[i]) / (winding != 0 ? range : -range);
        atlas[i] = (uint8_t)drift_clamp(128 + share * UINT8_MAX, 0, UINT8_MAX);
    }
    drift_free(allocator, on.squares);
    drift_free(allocator, on.windings);
    return atlas;
}
