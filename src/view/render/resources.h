// Meshes, textures and materials, as the renderer keeps them.
#ifndef DRIFT_RENDER_RESOURCES_H
#define DRIFT_RENDER_RESOURCES_H

#include "base/hash.h"
#include "base/pool.h"
#include "drift/surfaces.h"
#include "view/render/rigs/rigs.h"

// The second stream of a mesh. Positions are alone in the first, which is all that shadows read.
typedef struct drift_vertex {
    int16_t normal[4], tangent[4]; // the normal's last is its slice plus one, if it has traits
    drift_vec2 uvs[DRIFT_UV_SETS];
    uint16_t color[4];
    uint8_t shares[4], other_shares[4]; // as in mesh.vert
} drift_vertex;

// `bounds` are the geometry's.
drift_vertex drift_vertex_pack(const drift_geometry *geometry, uint32_t index,
                               const drift_bounds *bounds);

typedef struct drift_mesh_entry {
    drift_vec3 center, half_size;
    drift_topology topology;
    drift_gpu_buffer positions, vertices, indices;
    uint32_t index_count, index_size; // it has no indices until it is whole
    size_t vertex_room, index_room;   // the second in bytes
    uint32_t version;                 // counts its changes
    bool has_uvs;
    bool computed; // a compute shader may write its positions and vertices
    uint32_t vertex_count;
    drift_gpu_buffer past_positions;  // of the frame before the one that it was last rewritten for
    uint64_t rewritten;               // that frame plus one; or 0 if they do not match its vertices
    struct drift_mesh_upload *upload; // while it is sent in steps
    drift_mesh_rig rig;
} drift_mesh_entry;

drift_mesh drift_mesh_make(drift_renderer *renderer, const drift_geometry *geometry, bool computed,
                           drift_error *error);
// For one who will write all of its positions for the next frame, within those bounds.
void drift_mesh_begin_rewrite(drift_renderer *renderer, drift_mesh_entry *mesh,
                              drift_bounds bounds);

typedef struct drift_texture_entry {
    drift_gpu_texture texture;
    uint32_t holders; // its handle, and each set of maps that uses it
    bool destroyed;   // its handle is spent
    bool panorama, target, grade;
    bool blank;        // it has had no texels yet, and `texture` is one of the renderer's blanks
    bool grey;         // the GPU has only its red
    drift_image shape; // of each slice that it was made of, without the pixels
    drift_image_meaning meaning;
    uint32_t slices;
    float scale;                         // what its texels were divided by
    drift_vec3 mean;                     // of a panorama, in nits
    struct drift_texture_upload *upload; // while it is sent in steps
} drift_texture_entry;

// For a value that is not negative.
uint16_t drift_to_half(float value);
// NULL for a null or stale handle.
drift_texture_entry *drift_texture_find(const drift_renderer *renderer, drift_texture texture);
drift_texture drift_texture_add(drift_renderer *renderer, drift_texture_entry entry);
void drift_texture_let_go(drift_renderer *renderer, uint32_t slot);
// Gives a map's handle the texels of another whole map, whose handle is then spent.
void drift_texture_take_over(drift_renderer *renderer, drift_texture kept, drift_texture other);
// A magenta check, made when it is first needed.
drift_texture drift_texture_placeholder(drift_renderer *renderer);

// The textures and samplers that some materials share, and so are drawn together by.
typedef struct drift_texture_set {
    uint64_t key;
    uint32_t holders;
    uint32_t edits; // counts the changes to its textures
    drift_texture textures[MAP_SLOTS];
    drift_gpu_sampler samplers[MAP_SLOTS];
    uint32_t grey; // a bit for each texture that is
    drift_gpu_group group;
} drift_texture_set;

// The slot of the set for these MAP_SLOTS maps, held once more; or DRIFT_NONE.
uint32_t drift_texture_set_hold(drift_renderer *renderer, const drift_material_map *maps,
                                drift_error *error);
void drift_texture_set_let_go(drift_renderer *renderer, uint32_t slot);
void drift_texture_sets_note_edit(drift_renderer *renderer, uint32_t texture_slot);
// For a texture that has other texels now.
void drift_texture_sets_rebind(drift_renderer *renderer, uint32_t texture_slot);

typedef struct drift_shader_entry {
    const drift_shader_code *code;
    drift_gpu_pipeline pipeline; // of a screen shader
    uint32_t holders;            // its handle, and each material or pass that has it
    bool destroyed;
    bool misused; // as a screen shader, and that has been said
} drift_shader_entry;

// NULL for a null or stale handle.
drift_shader_entry *drift_shader_find(const drift_renderer *renderer, drift_shader shader);
// Refuses one of another kind, and says what each is for.
bool drift_shader_is_of_kind(const drift_shader_code *code, drift_shader_kind kind,
                             drift_error *error);
void drift_shader_let_go(drift_renderer *renderer, uint32_t slot);

// All of a material that enters a pipeline's key.
typedef struct drift_material_class {
    const drift_shader_code *shader;
    uint32_t uses; // USES_ bits
    bool blended, depth_write, double_sided, masked, dithered;
} drift_material_class;

// A material as the shaders have it.
typedef struct drift_packed_material {
    material_record record;
    drift_material_map slots[MAP_SLOTS];
    drift_ivec4 places; // ANNEX_PLACES
    uint32_t left_out;  // of its maps, for want of room
} drift_packed_material;

typedef struct drift_material_entry {
    uint32_t texture_set, class;
    drift_shader shader;
    bool blended, holed, double_sided, additive,
        dithered;   // it is holed if depth alone needs its material
    bool weighable; // its order among the blended may be ignored
    bool screen_reflections, transmits, clear, skin, needs_uvs;
    bool restless; // its holes move with time
    float sway;
    uint64_t holes;                // a hash of all that decides what shadow it casts
    DRIFT_ARRAY(drift_vec4) annex; // empty for most
} drift_material_entry;

// Tells the materials that have this set which of its textures are grey.
void drift_materials_note_grey(drift_renderer *renderer, uint32_t texture_set);

// ---- materials/record.c
drift_packed_material drift_material_pack(const drift_material_desc *desc);
drift_material_class drift_class_of(const drift_material_desc *desc, const material_record *record);

// ---- materials/annex.c
void drift_annex_fill(drift_renderer *renderer, drift_material_entry *entry,
                      const drift_material_desc *desc, drift_ivec4 places);

// Each frees all of its kind.
void drift_render_models_release(drift_renderer *renderer);
void drift_materials_release(drift_renderer *renderer);
void drift_texture_sets_release(drift_renderer *renderer);
void drift_textures_release(drift_renderer *renderer);
void drift_meshes_release(drift_renderer *renderer);

drift_pool drift_render_models_make(const drift_allocator *allocator);

#endif
