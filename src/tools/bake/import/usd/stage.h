// The prims that a layer's specs make together, once its references and variants are worked out.
#ifndef DRIFT_TOOLS_IMPORT_USD_STAGE_H
#define DRIFT_TOOLS_IMPORT_USD_STAGE_H

#include "tools/bake/import/usd/layer.h"

// Paths under `from` lead to the same place under `to`.
typedef struct drift_usd_arc {
    const drift_usd_spec *from;
    struct drift_usd_prim *to;
    const struct drift_usd_arc *outer;
} drift_usd_arc;

// A spec that has a say in a prim.
typedef struct drift_usd_source {
    const drift_usd_spec *spec;
    const drift_usd_arc *arc;
    uint64_t weakness; // the kinds of the arcs that led to it, from the top bits down
    uint32_t arc_count;
} drift_usd_source;

typedef struct drift_usd_prim {
    drift_usd_layer *layer;
    const char *name, *type;
    struct drift_usd_prim *parent, *first_child, *next;
    const drift_usd_source *sources; // the strongest first
    uint32_t source_count;
    uint64_t likeness; // the same for two that are made of the same, with all below them
    uint32_t node;     // for the reader of the scene
} drift_usd_prim;

typedef struct drift_usd_target {
    const drift_usd_prim *prim; // NULL if it leads nowhere
    const char *property;       // empty for the prim itself
} drift_usd_target;

// ---- stage.c
// The root. It defers a layer that needs others. NULL on failure.
drift_usd_prim *drift_usd_compose(drift_usd_layer *layer);
// Where the path at `index` leads, in a property's field such as "targetPaths".
drift_usd_target drift_usd_follow(const drift_usd_prim *prim, const char *property,
                                  const char *field, uint32_t index);

// ---- attributes.c. What is absent gives an empty value, and `prim` may be NULL.
// Of a property, or of the prim itself if that is NULL.
const drift_usd_value *drift_usd_field(const drift_usd_prim *prim, const char *property,
                                       const char *field);
// An attribute's samples, or else its one value.
const drift_usd_value *drift_usd_get(const drift_usd_prim *prim, const char *name);
// The last sample at or before that time, or else the first.
const drift_usd_value *drift_usd_held(const drift_usd_value *value, double time);
// These two blend between samples. The first leaves `numbers` alone if it lacks any of them.
bool drift_usd_blend(const drift_usd_value *value, double time, size_t first, double *numbers,
                     uint32_t count);
drift_quat drift_usd_blend_rotation(const drift_usd_value *value, double time, size_t index);
drift_vec3 drift_usd_blend_vector(const drift_usd_value *value, double time, size_t index,
                                  drift_vec3 otherwise);
drift_affine drift_usd_blend_matrix(const drift_usd_value *value, double time, size_t index);
// These two are of its first sample.
double drift_usd_number(const drift_usd_value *value, double otherwise);
const char *drift_usd_text(const drift_usd_value *value);
bool drift_usd_says(const drift_usd_value *value, const char *text);
// DRIFT_NONE if it has none there, or that is negative or too large.
uint32_t drift_usd_index(const drift_usd_value *value, size_t place);

#endif
