// Skins and morphs. What a mesh has of them lies among the members of lists, and a vertex finds its
// own by its index. What a draw has is sent with each frame.
#ifndef DRIFT_RENDER_RIGS_H
#define DRIFT_RENDER_RIGS_H

#include "device/gpu/ranges.h"
#include "drift/render.h"
#include "view/render/shaders/shared.h"

// Round the vertices that one joint has a say in, as they were bound.
typedef struct drift_joint_box {
    uint32_t joint;
    drift_bounds bounds;
} drift_joint_box;

typedef struct drift_mesh_morph {
    morph_record record;
    drift_bounds reach; // of its offsets, and none
} drift_mesh_morph;

typedef struct drift_mesh_rig {
    drift_range influences, changes; // of the members' records
    int32_t skin;                    // as in dial_record; 0 if it has none
    uint32_t joint_count;            // that a palette needs
    DRIFT_ARRAY(drift_joint_box) boxes;
    DRIFT_ARRAY(drift_mesh_morph) morphs;
} drift_mesh_rig;

// One frame's palettes and morph_records, end to end.
typedef DRIFT_ARRAY(drift_vec4) drift_rig_texels;

typedef struct drift_rigs {
    drift_rig_texels now, before;
    uint64_t last_hash; // of the last palette in `now`; 0 if there is none
    uint32_t last_palette, palette_count;
    bool any; // has there been
    DRIFT_ARRAY(drift_joint_matrix) scratch;
} drift_rigs;

struct drift_frame_plan;

// ---- mesh_rigs.c
// Takes in its influences, if it has any, and forgets its morphs.
bool drift_mesh_rig_fill(drift_renderer *renderer, drift_mesh_rig *rig,
                         const drift_geometry *geometry, drift_error *error);
void drift_mesh_rig_release(drift_renderer *renderer, drift_mesh_rig *rig);
// `growth` is added to each joint's box.
drift_bounds drift_skinned_bounds(const drift_mesh_rig *rig, const drift_joint_matrix *palette,
                                  drift_bounds growth);

// ---- poses.c
// For an item that has just been made of the draw.
void drift_item_pose(drift_renderer *renderer, uint32_t index, const drift_draw *draw);
// To the shading data. Returns the first.
uint32_t drift_write_rig_texels(struct drift_frame_plan *frame, const drift_rig_texels *texels);
// A draw's, once those are at `first`.
drift_ivec4 drift_rig_placed(drift_ivec4 rig, uint32_t first);
void drift_rigs_end_frame(drift_renderer *renderer);
void drift_rigs_release(drift_renderer *renderer);

#endif
