// Meshes, textures and materials, as the renderer keeps them.
#ifndef DRIFT_RENDER_RESOURCES_H
#define DRIFT_RENDER_RESOURCES_H

#include "base/hash.h"
#include "base/pool.h"
#include "drift/render.h"
#include "view/render/shaders/shared.h"

// The second stream of a mesh. Positions are alone in the first, which is all that shadows read.
typedef struct drift_vertex {
    int16_t normal[4], tangent[4];
    drift_vec2 uvs[DRIFT_UV_SETS];
    uint16_t color[4];
} drift_vertex;

typedef struct drift_mesh_entry {
    drift_vec3 center, half_size;
    drift_topology topology;
    drift_gpu_buffer positions, vertices, indices;
    uint32_t index_count, index_size;
} drift_mesh_entry;

typedef struct drift_texture_entry {
    drift_gpu_texture texture;
    uint32_t holders; // its handle, and each set of maps that uses it
    bool destroyed;   // its handle is spent
    bool panorama;
    float scale;     // of a panorama: what its texels were divided by
    drift_vec3 mean; // of a panorama, in nits
} drift_texture_entry;

// For a value that is not negative.
uint16_t drift_to_half(float value);
// NULL for a null or stale handle.
drift_texture_entry *drift_texture_find(const drift_renderer *renderer, drift_texture texture);
void drift_texture_let_go(drift_renderer *renderer, uint32_t slot);

// The textures and samplers that some materials share, and so are drawn together by.
typedef struct drift_texture_set {
    uint64_t key;
    uint32_t holders;
    drift_texture textures[MAP_SLOTS];
    drift_gpu_group group;
} drift_texture_set;

// The slot of the set for these MAP_SLOTS maps, held once more; or DRIFT_NONE.
uint32_t drift_texture_set_hold(drift_renderer *renderer, const drift_material_map *maps,
                                drift_error *error);
void drift_texture_set_let_go(drift_renderer *renderer, uint32_t slot);

enum {
    DRIFT_PLAIN,
    DRIFT_TEXTURED,
    DRIFT_LAYERED, // with or without maps
    DRIFT_DETAILS,
};

enum {
    DRIFT_GLASS = DRIFT_ALPHA_BLEND + 1, // sorted with what is blended, but it writes depth
    DRIFT_COVERINGS,
};

// All of a material that enters a pipeline's key.
typedef struct drift_material_class {
    uint8_t covering; // an alpha mode, or glass
    uint8_t detail;
    bool double_sided;
} drift_material_class;

// Which texture goes in each slot. Returns how many of the maps found no room.
uint32_t drift_material_pack(const drift_material_desc *desc, material_record *record,
                             drift_material_map slots[MAP_SLOTS]);
bool drift_surface_is_layered(const drift_surface *surface);

typedef struct drift_material_entry {
    uint32_t texture_set;
    drift_material_class class;
    bool screen_reflections, transmits;
    uint64_t holes; // a hash of all that decides where it casts a shadow
} drift_material_entry;

// Each frees all of its kind.
void drift_render_models_release(drift_renderer *renderer);
void drift_texture_sets_release(drift_renderer *renderer);
void drift_textures_release(drift_renderer *renderer);
void drift_meshes_release(drift_renderer *renderer);

drift_pool drift_render_models_make(const drift_allocator *allocator);

#endif
