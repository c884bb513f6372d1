// Facts about a model's primitives and nodes that several passes need.
#ifndef DRIFT_TOOLS_BAKE_SURVEY_H
#define DRIFT_TOOLS_BAKE_SURVEY_H

#include "content/model/store.h"

// A hash for each vertex, with -0 counted as 0. Without `spatial` it leaves out what would change
// if the mesh were turned. The caller frees them.
uint64_t *drift_hash_vertices(const drift_model_primitive *primitive, bool spatial);
// The same for two primitives with one topology, the same materials and the same kinds of array.
uint64_t drift_hash_state(const drift_model *model, const drift_model_primitive *primitive);
// Numbers the vertices as they are first used, and drops the rest. It takes the indices, which are
// from the geometry's allocator.
void drift_primitive_take_indices(drift_model_primitive *primitive, uint32_t *indices);

typedef bool drift_material_test(const drift_model_material *material);
// Whether that is true of its material, or of one that a variant gives it.
bool drift_primitive_wears(const drift_model *model, const drift_model_primitive *primitive,
                           drift_material_test *test);
drift_material_test drift_material_is_blended;
// Whether its look depends on the mesh's own axes or scale.
drift_material_test drift_material_needs_own_axes;

// For each mesh, the most that a node at rest lengthens anything in it; 0 if none shows it. The
// caller frees them.
float *drift_measure_stretches(const drift_model *model);
// The same for each primitive.
float *drift_measure_primitive_stretches(const drift_model *model);
// For each node, whether a clip or a skin moves what it shows. The caller frees them.
bool *drift_find_moving_nodes(const drift_model *model);
// The triangles that are drawn, whatever the model collides by; but for those of nodes that are
// `left_out`, which may be NULL. The caller releases it.
drift_geometry drift_drawn_triangles(const drift_model *model, const bool *left_out);

static inline float drift_longest_side(drift_bounds bounds)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    return drift_bounds_is_empty(bounds) ? 0 : drift_max(size.x, drift_max(size.y, size.z));
}

#endif
