// A mesh as plain arrays, whichever era's storage it came from.
#ifndef DRIFT_TOOLS_IMPORT_BLEND_MESH_H
#define DRIFT_TOOLS_IMPORT_BLEND_MESH_H

#include "tools/bake/import/blend/scene.h"

typedef enum drift_blend_domain {
    DRIFT_BLEND_POINTS,
    DRIFT_BLEND_EDGES,
    DRIFT_BLEND_FACES,
    DRIFT_BLEND_CORNERS,
    DRIFT_BLEND_OLD_FACES, // those of before 2.63, each with room for four corners
    DRIFT_BLEND_DOMAINS,
} drift_blend_domain;

// The numbers are Blender's own, of before 5.0.
typedef enum drift_blend_layer_type {
    DRIFT_BLEND_MVERT = 0,
    DRIFT_BLEND_MEDGE = 3,
    DRIFT_BLEND_MFACE = 4,
    DRIFT_BLEND_MTFACE = 5,
    DRIFT_BLEND_MCOL = 6,
    DRIFT_BLEND_INT = 11,
    DRIFT_BLEND_MLOOPUV = 16,
    DRIFT_BLEND_BYTE_COLOR = 17,
    DRIFT_BLEND_SHORT2 = 22,
    DRIFT_BLEND_MPOLY = 25,
    DRIFT_BLEND_MLOOP = 26,
    DRIFT_BLEND_CUSTOM_NORMAL = 41,
    DRIFT_BLEND_INT2 = 46,
    DRIFT_BLEND_COLOR = 47,
    DRIFT_BLEND_FLOAT3 = 48,
    DRIFT_BLEND_FLOAT2 = 49,
    DRIFT_BLEND_BOOL = 50,
} drift_blend_layer_type;

typedef struct drift_blend_layer {
    drift_words name;
    int32_t type;
    drift_blend_domain domain;
    uint32_t rendered;          // which of the layers of its type a render uses
    drift_blend_item data;      // for a layer of structs
    drift_blend_column numbers; // for one of UVs, colours or any plain type
} drift_blend_layer;

typedef struct drift_blend_face {
    uint32_t first_corner, corner_count, slot;
    bool flat;
} drift_blend_face;

// How an object's normals are made.
typedef struct drift_blend_smoothing {
    bool splits;       // false blends every face at a point, even across sharp edges
    bool heeds_edges;  // that are marked as sharp
    bool heeds_faces;  // false blends a flat face into its smooth neighbours
    bool smooths_all;  // flat faces too
    bool heeds_custom; // normals
    float widest_bend; // that is still smooth, in radians
} drift_blend_smoothing;

typedef struct drift_blend_mesh {
    drift_builder *builder;
    drift_blend_item item;
    DRIFT_ARRAY(drift_blend_layer) layers;
    uint32_t counts[DRIFT_BLEND_DOMAINS];
    // These are in the scratch, and every index in them has been checked.
    drift_vec3 *positions; // in Blender's axes
    drift_blend_face *faces;
    uint32_t *corner_points;
    uint64_t *sharp_edges; // two points each
    uint32_t sharp_edge_count;
} drift_blend_mesh;

// ---- layers.c
// Fills `layers`, which the caller frees.
void drift_blend_list_layers(drift_blend_mesh *mesh);
// If there is none, these give one with no data.
drift_blend_layer drift_blend_layer_named(const drift_blend_mesh *mesh, const char *name);
drift_blend_layer drift_blend_layer_of_type(const drift_blend_mesh *mesh, int32_t type);
// The first `count` numbers that a layer gives a corner.
void drift_blend_layer_at(const drift_blend_mesh *mesh, const drift_blend_layer *layer,
                          uint32_t face, uint32_t corner, float *values, uint32_t count);

// ---- topology.c
// Fills the rest.
void drift_blend_read_topology(drift_blend_mesh *mesh);

// ---- smoothing.c
// Defers the file if the object has any modifier but those that only smooth. Gives the same number
// for any two objects whose modifiers do the same.
uint64_t drift_blend_check_modifiers(drift_blend_item object);
drift_blend_smoothing drift_blend_smoothing_of(drift_blend_item object,
                                               const drift_blend_mesh *mesh);
// With no data, if it has none.
drift_blend_layer drift_blend_custom_normals(const drift_blend_mesh *mesh);

// ---- normals.c
// One for each corner, in the scratch; or NULL on failure.
drift_vec3 *drift_blend_make_normals(const drift_blend_mesh *mesh,
                                     const drift_blend_smoothing *smoothing);

#endif
