#include "content/font_baker/outline.h"

enum {
    CURVE_STEPS = 8
};

// In ems.
#define LONGEST_EDGE 0.04f
#define PROBE_DISTANCE 0.001f

static drift_vec2 between(drift_vec2 a, drift_vec2 b, float t)
{
    return (drift_vec2){drift_lerp(a.x, b.x, t), drift_lerp(a.y, b.y, t)};
}

// In pieces, so that the part of a line that another stroke buries can be told from the rest.
static void add_line(drift_outline *outline, drift_vec2 from, drift_vec2 to)
{
    const float length = drift_vec3_length(drift_vec3_make(to.x - from.x, to.y - from.y, 0));
    const uint32_t pieces = (uint32_t)ceilf(length / LONGEST_EDGE);
    drift_vec2 start = from;
    for (uint32_t piece = 1; piece <= pieces; ++piece) {
        const drift_vec2 end =
            piece == pieces ? to : between(from, to, (float)piece / (float)pieces);
        DRIFT_ARRAY_PUSH(NULL, &outline->edges, (drift_outline_edge){start, end, false});
        outline->bounds = drift_bounds_include(outline->bounds, drift_vec3_make(end.x, end.y, 0));
        start = end;
    }
}

static void add_cubic(drift_outline *outline, const drift_vec2 points[4])
{
    drift_vec2 start = points[0];
    for (uint32_t step = 1; step < CURVE_STEPS; ++step) {
        const float t = (float)step / (float)CURVE_STEPS;
        const drift_vec2 middle = between(points[1], points[2], t);
        const drift_vec2 end = between(between(between(points[0], points[1], t), middle, t),
                                       between(middle, between(points[2], points[3], t), t), t);
        add_line(outline, start, end);
        start = end;
    }
    add_line(outline, start, points[3]);
}

// By the non-zero winding rule.
static bool is_inside(const drift_outline *outline, drift_vec2 point)
{
    int winding = 0;
    for (uint32_t i = 0; i < outline->edges.count; ++i) {
        const drift_vec2 from = outline->edges.items[i].from;
        const drift_vec2 to = outline->edges.items[i].to;
        if ((from.y <= point.y) != (to.y <= point.y) &&
            drift_lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)) > point.x) {
            winding += to.y > from.y ? 1 : -1;
        }
    }
    return winding != 0;
}

static void mark_buried_edges(drift_outline *outline)
{
    for (uint32_t i = 0; i < outline->edges.count; ++i) {
        drift_outline_edge *edge = &outline->edges.items[i];
        const drift_vec2 middle = between(edge->from, edge->to, 0.5f);
        const drift_vec3 across = {edge->to.y - edge->from.y, edge->from.x - edge->to.x, 0};
        const drift_vec3 probe = drift_vec3_scale(drift_vec3_normalize(across), PROBE_DISTANCE);
        edge->buried = is_inside(outline, (drift_vec2){middle.x + probe.x, middle.y + probe.y}) &&
                       is_inside(outline, (drift_vec2){middle.x - probe.x, middle.y - probe.y});
    }
}

static drift_vec2 in_ems(short x, short y, float scale)
{
    return (drift_vec2){(float)x * scale, (float)-y * scale};
}

drift_outline drift_outline_read(const stbtt_fontinfo *face, int glyph)
{
    drift_outline outline = {.bounds = drift_bounds_empty()};
    const float scale = stbtt_ScaleForMappingEmToPixels(face, 1);
    stbtt_vertex *steps = NULL;
    const int count = stbtt_GetGlyphShape(face, glyph, &steps);
    drift_vec2 pen = {0, 0};
    for (int i = 0; i < count; ++i) {
        const stbtt_vertex *step = &steps[i];
        const drift_vec2 end = in_ems(step->x, step->y, scale);
        const drift_vec2 control = in_ems(step->cx, step->cy, scale);
        if (step->type == STBTT_vline) {
            add_line(&outline, pen, end);
        } else if (step->type == STBTT_vcurve) {
            const drift_vec2 points[] = {pen, between(pen, control, 2.0f / 3),
                                         between(end, control, 2.0f / 3), end};
            add_cubic(&outline, points);
        } else if (step->type == STBTT_vcubic) {
            const drift_vec2 points[] = {pen, control, in_ems(step->cx1, step->cy1, scale), end};
            add_cubic(&outline, points);
        }
        pen = end;
    }
    stbtt_FreeShape(face, steps);
    mark_buried_edges(&outline);
    return outline;
}
