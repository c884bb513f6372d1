// A whole model, as the renderer keeps it.
#ifndef DRIFT_RENDER_MODEL_H
#define DRIFT_RENDER_MODEL_H

#include "view/render/renderer.h"

typedef struct drift_model_light {
    drift_light light;
    drift_affine transform;
    uint32_t node;
} drift_model_light;

// At rest.
typedef struct drift_drawn_part {
    drift_draw draw;
    uint32_t geometry;
} drift_drawn_part;

// What a pose does to a part.
typedef struct drift_rigged_part {
    drift_mesh mesh; // with its skin and morphs not yet applied; null if it has neither
    uint32_t node, skin;
    uint32_t first_weight, weight_count;
    drift_affine instance;
} drift_rigged_part;

typedef struct drift_model_rig {
    drift_arena arena;
    drift_rigged_part *parts;
    drift_model_skin *skins;
    drift_mesh *meshes; // by primitive; null unless it was made for posing alone
    float *weights;     // at rest
    uint32_t primitive_count, node_count, weight_count;
} drift_model_rig;

typedef struct drift_model_entry {
    DRIFT_ARRAY(drift_mesh) meshes;
    DRIFT_ARRAY(drift_material) materials;
    DRIFT_ARRAY(drift_drawn_part) parts;
    uint32_t variant_count;
    DRIFT_ARRAY(drift_material) variants; // a run of that many for each geometry that has any
    DRIFT_ARRAY(uint32_t) first_variants; // by geometry; or DRIFT_NONE
    DRIFT_ARRAY(drift_model_light) lights;
    drift_render_model original; // whose rig it goes by: itself, unless it is simplified
    drift_model_rig rig;
    struct drift_model_upload *upload; // while it is sent in steps; it has no parts until then
} drift_model_entry;

// ---- model.c
drift_draw drift_placed_part(const drift_model_entry *entry, const drift_drawn_part *part,
                             uint32_t variant, const drift_draw *draw);

// ---- rigs/models.c
// Says what a pose does to each part, but for its mesh.
void drift_model_rig_make(drift_renderer *renderer, drift_model_entry *entry,
                          const drift_model *model);
// Where the mesh of that part is kept as it is before any pose; or NULL if no pose reshapes it.
drift_mesh *drift_model_rig_mesh(drift_model_entry *entry, const drift_model *model,
                                 uint32_t index);
void drift_model_end_upload(drift_renderer *renderer, drift_model_entry *entry);
void drift_model_rig_release(drift_renderer *renderer, drift_model_rig *rig);

#endif
