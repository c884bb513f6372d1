// The layouts and pipelines. All are made ahead of the frame that needs them.
#ifndef DRIFT_RENDER_PIPELINES_H
#define DRIFT_RENDER_PIPELINES_H

#include "view/render/resources.h"
#include "view/render/shaders/shared.h"

#define DRIFT_SCENE_FORMAT DRIFT_FORMAT_RGBA16F
#define DRIFT_PANE_FORMAT DRIFT_FORMAT_RGBA8
#define DRIFT_DEPTH_FORMAT DRIFT_FORMAT_DEPTH32F
// A half float would round away most of one fast frame's adaptation.
#define DRIFT_EXPOSURE_FORMAT DRIFT_FORMAT_RGBA32F

enum {
    DRIFT_STREAM_INSTANCES,
    DRIFT_STREAM_POSITIONS,
    DRIFT_STREAM_VERTICES,
    DRIFT_STREAM_PAST_POSITIONS,
};

// As in the shaders. A shadow pass has those before the atlas.
enum {
    DRIFT_VIEW_UNIFORMS,
    DRIFT_VIEW_DATA_SAMPLER,
    DRIFT_VIEW_OBJECTS,
    DRIFT_VIEW_SHADING_DATA,
    DRIFT_VIEW_MEMBERS,
    DRIFT_VIEW_SHADOW_ATLAS,
    DRIFT_VIEW_SHADOW_SAMPLER,
    DRIFT_VIEW_LOOKUP,
    DRIFT_VIEW_PROBES,
    DRIFT_VIEW_LINEAR_SAMPLER,
    DRIFT_VIEW_OCCLUSION,
    DRIFT_VIEW_SHADOW_DEPTHS,
    DRIFT_VIEW_PATTERNS,
    DRIFT_VIEW_REFLECTIONS,
    DRIFT_VIEW_PANES,
    DRIFT_VIEW_BINDINGS,
};

enum {
    DRIFT_TOPOLOGIES = 3,
    DRIFT_CULL_MODES = 3,
    DRIFT_MOST_CLASSES = 256,
};

// Solid triangles settle their depth first, holes and all, and are lit only where it is their own.
// So no lit pipeline of theirs discards, and a draw can fade with no pipeline of its own.
typedef struct drift_class_pipelines {
    drift_material_class class;
    bool in_use;
    drift_gpu_pipeline lit[DRIFT_TOPOLOGIES][DRIFT_CULL_MODES];
    // These cull nothing.
    drift_gpu_pipeline holes, early_holes; // of one sample, and of the scene's
    drift_gpu_pipeline coverage;           // if there is one, it stands in for the second
    drift_gpu_pipeline pane;
} drift_class_pipelines;

// Classes share whatever pipelines come out alike.
typedef struct drift_shared_pipeline {
    uint64_t key;
    drift_gpu_pipeline pipeline;
    const drift_shader_code *shader;
    bool lit;
} drift_shared_pipeline;

typedef enum drift_output {
    DRIFT_OUTPUT_PICTURE,
    DRIFT_OUTPUT_WINDOW,
    DRIFT_OUTPUT_RADIANCE,
    DRIFT_OUTPUT_HIGH_RANGE, // sRGB's levels in half floats, on their way to linear light
    DRIFT_OUTPUT_COUNT,
} drift_output;

enum {
    DRIFT_DRAWN_ENVIRONMENTS = ENVIRONMENT_PANORAMA + 1,
};

// Starts with its allocator.
typedef struct drift_pipelines {
    const drift_allocator *allocator;
    drift_gpu_layout view_layout, shadow_layout, map_layout, screen_layout, depth_screen_layout;
    uint32_t samples;
    uint32_t features;         // that the lit ones have
    uint32_t allowed_features; // by the settings
    bool topologies_in_use[DRIFT_TOPOLOGIES];
    DRIFT_ARRAY(drift_class_pipelines) classes;
    DRIFT_ARRAY(drift_shared_pipeline) shared;
    drift_gpu_pipeline backgrounds[DRIFT_DRAWN_ENVIRONMENTS];
    drift_gpu_pipeline prefilters[DRIFT_DRAWN_ENVIRONMENTS];
    drift_gpu_pipeline overlays[DRIFT_OUTPUT_COUNT], lines[DRIFT_OUTPUT_COUNT];
    // For positions alone: of one sample, and of the scene's.
    drift_gpu_pipeline depths[DRIFT_CULL_MODES], early_depths[DRIFT_CULL_MODES];
    drift_gpu_pipeline lookup, meter, adapt, occlusion, occlusion_blur;
    drift_gpu_pipeline resample, unfold, grid_blend, depth_clear, depth_copy, pane_clear;
    drift_gpu_pipeline weighted_mean;
    drift_gpu_pipeline grid_filters[2]; // for distance, and for light
} drift_pipelines;

// The window's, or with none, a picture's.
drift_output drift_usual_output(const drift_gpu *gpu);
// NONE for a window that is not there.
drift_gpu_format drift_output_format(const drift_gpu *gpu, drift_output output);

// FEATURE_ bits.
uint32_t drift_allowed_features(const drift_render_settings *settings);

bool drift_pipelines_create(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error);
void drift_pipelines_release(drift_pipelines *pipelines, drift_gpu *gpu);
// Each of these makes whatever pipelines the news calls for.
bool drift_pipelines_follow_settings(drift_pipelines *pipelines, drift_gpu *gpu, uint32_t samples,
                                     uint32_t allowed, drift_error *error);
// A GPU's have every feature that is allowed. A software driver pays even for a branch that is not
// taken, so its pipelines are made again when a feature is first used.
bool drift_pipelines_set_features(drift_pipelines *pipelines, drift_gpu *gpu, uint32_t features,
                                  drift_error *error);
// Returns its index, or DRIFT_NONE.
uint32_t drift_pipelines_use_class(drift_pipelines *pipelines, drift_gpu *gpu,
                                   drift_material_class class, drift_error *error);
bool drift_pipelines_use_topology(drift_pipelines *pipelines, drift_gpu *gpu,
                                  drift_topology topology, drift_error *error);
// For lines and text.
bool drift_pipelines_use_output(drift_pipelines *pipelines, drift_gpu *gpu, drift_output output,
                                drift_error *error);
// No material may have it any longer.
void drift_pipelines_forget_shader(drift_pipelines *pipelines, drift_gpu *gpu,
                                   const drift_shader_code *shader);

// For pipelines.c: once `samples` has changed, and at the end.
bool drift_mesh_pipelines_remake(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error);
void drift_mesh_pipelines_release(drift_pipelines *pipelines, drift_gpu *gpu);

#endif
