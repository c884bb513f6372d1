// The one list that retained objects and immediate draws feed.
#ifndef DRIFT_RENDER_OBJECTS_H
#define DRIFT_RENDER_OBJECTS_H

#include "base/pool.h"
#include "drift/surfaces.h"
#include "view/render/upload.h"

#include <string.h>

// An item's index shares a sorting key with its state.
enum {
    DRIFT_ITEM_BITS = 26
};

// What the CPU needs of a draw. The GPU's part is the record of the same index.
typedef struct drift_item {
    drift_dvec3 center;
    drift_vec3 half_size; // of its box in the world
    drift_mesh mesh;      // null for a free slot
    drift_material material;
    drift_ambient ambient;
    uint32_t color_bits; // of its tint, which light through glass takes
    uint64_t signature;  // of its mesh and its place; 0 if it casts no shadow
    uint64_t id;         // by which it is followed from frame to frame; 0 if only by its order
    uint32_t visibility;
    uint32_t triangles, alpha_bits;
    uint32_t mesh_version;               // that its box and signature are of
    float margin;                        // that the wind has added to its box
    uint32_t first_member, member_count; // of a batch
    uint8_t depth_layer;
    bool mirrored, gathered, held;
    bool holed;                    // by its dials
    bool dialled, overlaid, posed; // it has those of the same index
    bool restless;                 // its vertices move with time
} drift_item;

typedef struct drift_item_dials {
    dial_record record;
    overlay_record overlay;
    uint64_t pose_hash;
} drift_item_dials;

// Objects come first, by slot, and then this frame's draws.
typedef struct drift_objects {
    drift_pool slots;
    DRIFT_ARRAY(drift_item) items;
    DRIFT_ARRAY(drift_item_dials) dials; // as far as any item has had them
    drift_data_texture records;
} drift_objects;

typedef struct drift_cell_position {
    drift_ivec4 cell;
    drift_vec3 offset;
} drift_cell_position;

// False if the position is too far out to have a cell, or is not finite.
bool drift_split_position(drift_dvec3 position, drift_cell_position *split);
// False, and with no mesh, if there is nothing to draw. The record is written only otherwise.
bool drift_item_make(drift_renderer *renderer, const drift_draw *draw, drift_item *item,
                     object_record *record);
// For the next frame only.
uint32_t drift_item_append(drift_renderer *renderer);
// From a box in its mesh's axes.
void drift_item_set_bounds(drift_item *item, const drift_affine *transform, drift_bounds bounds);
drift_affine drift_record_pose(const object_record *record);
// The last word of its record, were it to have no dials.
int32_t drift_item_slots(const drift_item *item);
// For an item whose mesh has changed since it was given.
void drift_item_follow_mesh(drift_renderer *renderer, uint32_t index);
// For an item whose material has been destroyed since it was given.
void drift_item_use_default_material(drift_renderer *renderer, uint32_t index);
void drift_item_drop_ambient(drift_renderer *renderer, uint32_t index);

// ---- dials.c
// The draw's fields from `fade` on are side by side.
static inline bool drift_draw_has_dials(const drift_draw *draw)
{
    static const drift_draw plain = {
        .glow = 1, .uv_cell.size = {1, 1}, .lightmap_region.size = {1, 1}};
    const size_t size = offsetof(drift_draw, lightmap_region) + sizeof(drift_uv_region) -
                        offsetof(drift_draw, fade);
    return draw->overlay || draw->pose ||
           draw->flags & (DRIFT_DRAW_NO_FOG | DRIFT_DRAW_NO_LAMPS | DRIFT_DRAW_VIEW_MODEL) ||
           memcmp((const char *)draw + offsetof(drift_draw, fade),
                  (const char *)&plain + offsetof(drift_draw, fade), size) != 0;
}
// Notes in the item what they mean for it. Any that are refused are left as if not given.
void drift_dials_make(drift_renderer *renderer, const drift_draw *draw, drift_item *item,
                      drift_item_dials *dials);

#endif
