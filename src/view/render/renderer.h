// The renderer's own data.
#ifndef DRIFT_RENDER_RENDERER_H
#define DRIFT_RENDER_RENDERER_H

#include "base/arena.h"
#include "view/render/graph.h"
#include "view/render/lights/lights.h"
#include "view/render/lines.h"
#include "view/render/objects.h"
#include "view/render/overlay.h"
#include "view/render/pipelines.h"
#include "view/render/reflections/reflections.h"
#include "view/render/shadows/shadows.h"

// What the probe was last filled from.
typedef struct drift_probe_source {
    drift_environment_type type;
    drift_gpu_texture panorama;
    drift_vec4 toward_sun;
    bool filled;
} drift_probe_source;

typedef struct drift_view_history {
    drift_gpu_texture exposures[2]; // a texel each, written in turn
    uint32_t newest;
    uint64_t next_frame; // in which the newest is still the last frame's
} drift_view_history;

// What decides whether two items can be one call. Equal states are drawn as instances.
typedef struct drift_item_state {
    uint32_t mesh;
    uint32_t texture_set : 24, variant : 8;
} drift_item_state;

static inline drift_item_state drift_item_state_make(uint32_t mesh, uint32_t texture_set,
                                                     uint32_t variant)
{
    return (drift_item_state){mesh, texture_set & 0xFFFFFF, variant & 0xFF};
}

// A solid caster needs no material, so all that share a mesh are one call.
static inline drift_item_state drift_shadow_state(drift_item_state state)
{
    const bool solid = state.variant < DRIFT_VARIANT_FIRST_MASKED;
    return solid
               ? drift_item_state_make(state.mesh, 0, DRIFT_VARIANT_SOLID_SHADOW)
               : drift_item_state_make(state.mesh, state.texture_set, DRIFT_VARIANT_CUTOUT_SHADOW);
}

typedef struct drift_samplers {
    drift_gpu_sampler nearest, linear, panorama, shadow;
    drift_gpu_sampler for_maps[4 * 3 * 3]; // by filter, wrap u and wrap v; made when needed
} drift_samplers;

struct drift_renderer {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_gpu *gpu;
    drift_render_settings settings;
    drift_pipelines pipelines;
    drift_samplers samplers;

    drift_pool meshes, textures, texture_sets, materials, models;
    drift_map texture_sets_by_key;
    drift_material default_material;
    bool warned_of_maps;
    drift_gpu_texture blank, blank_map, blank_depth; // for bindings that have nothing to show
    drift_data_texture shading_data; // materials by slot, then the frame's lights and volumes

    drift_objects objects;
    drift_lights lights;
    drift_shadows shadows;
    drift_reflections reflections;
    drift_lines lines;
    drift_overlay overlay;

    drift_gpu_texture lookup, probe;
    drift_probe_source probe_source;
    DRIFT_ARRAY(drift_view_history) histories;

    // Refilled by each frame.
    drift_graph graph;
    drift_group_cache groups;
    drift_arena scratch;
    DRIFT_ARRAY(char) uniforms;
    DRIFT_ARRAY(uint32_t) instances; // indices of items, for every pass
    drift_frame_buffer uniform_buffer, instance_buffer;

    drift_gpu_texture off_screen;
    drift_gpu_readback capture;
    drift_gpu_texture_desc captured;
    uint32_t width, height; // of the last frame
    uint64_t frames, pipelines_before_play;
    drift_render_stats stats;
};

#endif
