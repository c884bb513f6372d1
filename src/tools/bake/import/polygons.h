// A mesh as modelling tools keep it, and how it becomes a model's: cut into triangles, given any
// normals that it lacks, welded by value and split by material.
#ifndef DRIFT_TOOLS_IMPORT_POLYGONS_H
#define DRIFT_TOOLS_IMPORT_POLYGONS_H

#include "tools/bake/import/builder.h"

// For a file that says nothing of its edges: it keeps a scan smooth, and a box sharp.
#define DRIFT_USUAL_CREASE (DRIFT_PIF * 5 / 18)

typedef struct drift_polygon_vertex {
    drift_vec3 position;
    drift_vec3 normal;             // zero or NaN to have one made
    drift_vec2 uvs[DRIFT_UV_SETS]; // from the image's bottom left, as these formats all have it
    drift_vec4 color;              // linear
    uint32_t point;                // the file's own vertex, for smoothing, influences and morphs
} drift_polygon_vertex;

typedef struct drift_polygon_face {
    uint32_t first_corner, corner_count; // one corner is a point, and two a line
    uint32_t material;
    uint32_t smoothing; // normals that are made blend with faces of the same; 0 for flat
} drift_polygon_face;

typedef struct drift_polygon_morph {
    drift_words name;
    const drift_vec3 *offsets; // for each point
} drift_polygon_morph;

// Starts as {.builder = builder}.
typedef struct drift_polygons {
    drift_builder *builder;
    DRIFT_ARRAY(drift_polygon_vertex) vertices;
    DRIFT_ARRAY(uint32_t) corners; // vertices
    DRIFT_ARRAY(drift_polygon_face) faces;
    drift_map known_vertices;
    uint32_t uv_set_count;
    bool has_colors;
    float crease; // faces that meet at more than this never blend; 0 for no limit
    const drift_influences *influences; // for each point; NULL
    const drift_polygon_morph *morphs;
    uint32_t morph_count;
} drift_polygons;

// White, with nothing else but these.
drift_polygon_vertex drift_polygon_vertex_at(drift_vec3 position, uint32_t point);
void drift_polygons_add_corner(drift_polygons *polygons, const drift_polygon_vertex *vertex);
// Makes a face of the corners since the last, which run counter-clockwise round its front.
void drift_polygons_end_face(drift_polygons *polygons, uint32_t material, uint32_t smoothing);
// Adds a mesh to the builder, and releases them. DRIFT_NONE if there are no faces, or on failure.
uint32_t drift_polygons_finish(drift_polygons *polygons, drift_words name);
// The same, shown by a top node of that name.
void drift_polygons_show(drift_polygons *polygons, drift_words name);

// Keeps the heaviest. drift_influences_mend() is still to be called.
void drift_influences_add(drift_influences *influences, uint32_t joint, float weight);

// ---- The steps of finishing

static inline const drift_polygon_vertex *drift_polygons_corner(const drift_polygons *polygons,
                                                                uint32_t corner)
{
    return &polygons->vertices.items[polygons->corners.items[corner]];
}

// Along its normal, and twice its area in length.
drift_vec3 drift_polygons_area(const drift_polygons *polygons, const drift_polygon_face *face);
// One for each corner, for the caller to free; NULL if every corner has its own.
drift_vec3 *drift_polygons_make_normals(const drift_polygons *polygons);
// Writes three corners for each of its corner_count - 2 triangles, unless the builder fails.
void drift_polygons_cut(const drift_polygons *polygons, const drift_polygon_face *face,
                        uint32_t *corners);

#endif
