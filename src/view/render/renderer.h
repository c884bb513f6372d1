// The renderer's own data.
#ifndef DRIFT_RENDER_RENDERER_H
#define DRIFT_RENDER_RENDERER_H

#include "base/arena.h"
#include "view/render/graph.h"
#include "view/render/lights/lights.h"
#include "view/render/lines.h"
#include "view/render/lists.h"
#include "view/render/materials/textures.h"
#include "view/render/objects.h"
#include "view/render/overlay.h"
#include "view/render/passes.h"
#include "view/render/pipelines.h"
#include "view/render/post/state.h"
#include "view/render/reflections/reflections.h"
#include "view/render/shadows/shadows.h"

// What the probe was last filled from.
typedef struct drift_probe_source {
    drift_environment_type type;
    drift_gpu_texture panorama;
    drift_vec4 toward_sun;
    bool filled;
} drift_probe_source;

// What decides whether two items can be one call. Equal states are drawn as instances.
typedef struct drift_item_state {
    uint32_t mesh;
    uint32_t texture_set : 18, class : 8, cull : 2;
    uint32_t holed : 1; // its depth alone needs its material or its dials
    uint32_t blended : 1, pane : 1;
    uint32_t batch : 1; // it stands for some members of a list, and is a call by itself
} drift_item_state;
_Static_assert(sizeof(drift_item_state) == sizeof(uint64_t) && DRIFT_MOST_CLASSES <= 1 << 8,
               "it has no padding");

enum {
    DRIFT_MOST_TEXTURE_SETS = 1 << 18
};

// A solid caster needs no material, so all that share a mesh are one call.
static inline drift_item_state drift_shadow_state(drift_item_state state)
{
    state.cull = DRIFT_CULL_NONE;
    return state.holed ? state : (drift_item_state){state.mesh, .batch = state.batch};
}

// Each is said once.
typedef enum drift_warning {
    DRIFT_WARNED_OF_SPARE_MAPS,
    DRIFT_WARNED_OF_MISSING_MAP,
    DRIFT_WARNED_OF_MISSING_UVS,
    DRIFT_WARNED_OF_TRANSFORM,
    DRIFT_WARNED_OF_DIALS,
    DRIFT_WARNED_OF_LIGHT,
    DRIFT_WARNED_OF_REFUSAL,
    DRIFT_WARNED_OF_SHARED_ID,
    DRIFT_WARNED_OF_STEP,
    DRIFT_WARNED_OF_GRADE,
    DRIFT_WARNED_OF_PALETTE,
    DRIFT_WARNED_OF_POSE,
    DRIFT_WARNINGS,
} drift_warning;

#define DRIFT_WARN_ONCE(renderer, kind, ...)                                                       \
    ((renderer)->warned[kind]                                                                      \
         ? (void)0                                                                                 \
         : ((renderer)->warned[kind] = true,                                                       \
            drift_report((renderer)->logger, DRIFT_LOG_WARNING, __VA_ARGS__)))

typedef struct drift_samplers {
    drift_gpu_sampler nearest, linear, panorama, shadow;
    drift_gpu_sampler
        for_maps[5 * 4 * 3 * 3]; // by anisotropy, filter, wrap u and wrap v; made when needed
} drift_samplers;

struct drift_renderer {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_gpu *gpu;
    drift_render_settings settings;
    drift_pipelines pipelines;
    drift_samplers samplers;

    drift_pool meshes, textures, texture_sets, materials, models, shaders;
    drift_map texture_sets_by_key;
    drift_material default_material;
    drift_texture placeholder;
    drift_recoding *recodings; // the first is under way
    uint32_t textures_decoded, textures_recoded;
    DRIFT_ARRAY(drift_vertex) staging; // for a step of a mesh
    bool warned[DRIFT_WARNINGS];
    drift_gpu_texture blank, blank_map, blank_depth; // for bindings that have nothing to show
    drift_data_texture shading_data; // materials by slot, then the frame's lights and volumes

    drift_objects objects;
    drift_lists lists;
    drift_rigs rigs;
    drift_weather weather;
    drift_surface_dials surface_dials;
    drift_lights lights;
    drift_shadows shadows;
    drift_reflections reflections;
    drift_lines lines;
    drift_overlay overlay;

    drift_gpu_texture lookup, probe;
    drift_probe_source probe_source;
    drift_post post;
    drift_tracks tracks;
    drift_passes passes;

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
