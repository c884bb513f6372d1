// A mesh's primitive. It is planned first, so that a file's cost is known before any is decoded.
#ifndef DRIFT_CONTENT_GLTF_PRIMITIVE_H
#define DRIFT_CONTENT_GLTF_PRIMITIVE_H

#include "content/gltf/accessor.h"

typedef enum drift_gltf_mode {
    DRIFT_GLTF_POINTS,
    DRIFT_GLTF_LINES,
    DRIFT_GLTF_LINE_LOOP,
    DRIFT_GLTF_LINE_STRIP,
    DRIFT_GLTF_TRIANGLES,
    DRIFT_GLTF_TRIANGLE_STRIP,
    DRIFT_GLTF_TRIANGLE_FAN,
} drift_gltf_mode;

enum {
    DRIFT_GLTF_TRAITS = 9,      // the fields of drift_vertex_traits
    DRIFT_GLTF_MAX_PACKED = 64, // attributes in Draco data
    DRIFT_GLTF_JOINT_SETS = DRIFT_MOST_INFLUENCES / 4,
};

// The accessors of a primitive or of one of its morph targets. Any may be NULL.
typedef struct drift_gltf_frame {
    const drift_gltf_accessor *positions, *normals, *tangents;
} drift_gltf_frame;

typedef struct drift_gltf_plan {
    const drift_json *json;
    drift_gltf_mode mode;
    uint32_t material;
    uint32_t *variant_materials; // the model keeps them
    uint32_t corner_count;       // once it is a list; 0 if there is nothing to draw
    drift_gltf_frame base;
    const drift_gltf_accessor *indices, *uvs[DRIFT_UV_SETS], *colors;
    const drift_gltf_accessor *joints[DRIFT_GLTF_JOINT_SETS], *weights[DRIFT_GLTF_JOINT_SETS];
    const drift_gltf_accessor *traits[DRIFT_GLTF_TRAITS];
    bool has_traits;
    uint32_t target_count;
    drift_gltf_frame *targets;
    const drift_json *packed_ids; // the attributes that were in Draco data; NULL
    drift_gltf_accessor *packed;  // one for each of those
} drift_gltf_plan;

// If the primitive is in Draco data, decodes that, and replaces the plan's positions and indices.
void drift_gltf_unpack_draco(drift_gltf_reader *reader, drift_gltf_plan *plan);
// As drift_gltf_get_accessor(), for one of its attributes, whether that is in Draco data or not.
const drift_gltf_accessor *drift_gltf_get_attribute(drift_gltf_reader *reader,
                                                    const drift_gltf_plan *plan, const char *name,
                                                    const char *types);
// Adds the primitive to the model.
void drift_gltf_decode_primitive(drift_gltf_reader *reader, const drift_gltf_plan *plan);

#endif
