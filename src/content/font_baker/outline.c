#include "content/font_baker/outline.h"

#include "content/curve.h"

enum {
    // Of each segment, so that the part that another stroke buries can be told from the rest.
    PIECES = 32
};

#define PROBE_DISTANCE 0.001f // ems

static drift_vec2 point_of(const drift_outline_segment *segment, uint32_t piece)
{
    const float t = (float)piece / (float)PIECES;
    return drift_curve_blossom(segment->points, t, t, t);
}

// By the non-zero winding rule.
static bool is_inside(const drift_outline *outline, drift_vec2 point)
{
    int winding = 0;
    for (uint32_t i = 0; i < outline->segments.count; ++i) {
        drift_vec2 from = outline->segments.items[i].points[0];
        for (uint32_t piece = 1; piece <= PIECES; ++piece) {
            const drift_vec2 to = piece == PIECES ? outline->segments.items[i].points[3]
                                                  : point_of(&outline->segments.items[i], piece);
            if ((from.y <= point.y) != (to.y <= point.y) &&
                drift_lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)) > point.x) {
                winding += to.y > from.y ? 1 : -1;
            }
            from = to;
        }
    }
    return winding != 0;
}

static bool is_buried(const drift_outline *outline, const drift_outline_segment *segment,
                      uint32_t piece)
{
    const drift_vec2 from = point_of(segment, piece);
    const drift_vec2 to = point_of(segment, piece + 1);
    const drift_vec2 middle = drift_curve_between(from, to, 0.5f);
    const drift_vec3 across = {to.y - from.y, from.x - to.x, 0};
    const drift_vec3 probe = drift_vec3_scale(drift_vec3_normalize(across), PROBE_DISTANCE);
    return is_inside(outline, (drift_vec2){middle.x + probe.x, middle.y + probe.y}) &&
           is_inside(outline, (drift_vec2){middle.x - probe.x, middle.y - probe.y});
}

static drift_outline_segment part_of(const drift_outline_segment *whole, uint32_t first,
                                     uint32_t end, bool buried)
{
    const float a = (float)first / (float)PIECES;
    const float b = (float)end / (float)PIECES;
    const drift_vec2 *points = whole->points;
    return (drift_outline_segment){
        {drift_curve_blossom(points, a, a, a), drift_curve_blossom(points, a, a, b),
         drift_curve_blossom(points, a, b, b),
         end == PIECES ? points[3] : drift_curve_blossom(points, b, b, b)},
        whole->straight,
        buried};
}

// Cuts each segment where it goes into or comes out of the letter.
static drift_outline cut_at_burials(const drift_outline *outline)
{
    drift_outline cut = {.bounds = drift_bounds_empty()};
    for (uint32_t i = 0; i < outline->segments.count; ++i) {
        const drift_outline_segment *segment = &outline->segments.items[i];
        uint32_t first = 0;
        bool buried = is_buried(outline, segment, 0);
        for (uint32_t end = 1; end <= PIECES; ++end) {
            const drift_vec2 point = point_of(segment, end);
            cut.bounds = drift_bounds_include(cut.bounds, drift_vec3_make(point.x, point.y, 0));
            if (end == PIECES || is_buried(outline, segment, end) != buried) {
                DRIFT_ARRAY_PUSH(NULL, &cut.segments, part_of(segment, first, end, buried));
                first = end;
                buried = !buried;
            }
        }
    }
    return cut;
}

static drift_vec2 in_ems(short x, short y, float scale)
{
    return (drift_vec2){(float)x * scale, (float)-y * scale};
}

static drift_outline_segment read_segment(drift_vec2 pen, const stbtt_vertex *step, float scale)
{
    const drift_vec2 end = in_ems(step->x, step->y, scale);
    const bool straight = step->type == STBTT_vline;
    const drift_vec2 control =
        straight ? drift_curve_between(pen, end, 0.5f) : in_ems(step->cx, step->cy, scale);
    if (step->type == STBTT_vcubic) {
        return (drift_outline_segment){
            .points = {pen, control, in_ems(step->cx1, step->cy1, scale), end}};
    }
    return (drift_outline_segment){.points = {pen, drift_curve_between(pen, control, 2.0f / 3),
                                              drift_curve_between(end, control, 2.0f / 3), end},
                                   .straight = straight};
}

drift_outline drift_outline_read(const stbtt_fontinfo *face, int glyph)
{
    drift_outline whole = {0};
    const float scale = stbtt_ScaleForMappingEmToPixels(face, 1);
    stbtt_vertex *steps = NULL;
    const int count = stbtt_GetGlyphShape(face, glyph, &steps);
    drift_vec2 pen = {0, 0};
    for (int i = 0; i < count; ++i) {
        if (steps[i].type != STBTT_vmove) {
            DRIFT_ARRAY_PUSH(NULL, &whole.segments, read_segment(pen, &steps[i], scale));
        }
        pen = in_ems(steps[i].x, steps[i].y, scale);
    }
    stbtt_FreeShape(face, steps);
    const drift_outline cut = cut_at_burials(&whole);
    DRIFT_ARRAY_FREE(NULL, &whole.segments);
    return cut;
}
