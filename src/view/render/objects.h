// The one list that retained objects and immediate draws feed.
#ifndef DRIFT_RENDER_OBJECTS_H
#define DRIFT_RENDER_OBJECTS_H

#include "base/pool.h"
#include "drift/render.h"
#include "view/render/upload.h"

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
    uint64_t signature; // of its mesh and its place; 0 if it casts no shadow
    uint32_t triangles, alpha_bits;
    bool mirrored;
} drift_item;

// Objects come first, by slot, and then this frame's draws.
typedef struct drift_objects {
    drift_pool slots;
    DRIFT_ARRAY(drift_item) items;
    drift_data_texture records;
    bool warned;
} drift_objects;

typedef struct drift_cell_position {
    drift_ivec4 cell;
    drift_vec3 offset;
} drift_cell_position;

// False if the position is too far out to have a cell, or is not finite.
bool drift_split_position(drift_dvec3 position, drift_cell_position *split);
// For an item whose material has been destroyed since it was given.
void drift_item_use_default_material(drift_renderer *renderer, uint32_t index);
void drift_item_drop_ambient(drift_renderer *renderer, uint32_t index);

#endif
