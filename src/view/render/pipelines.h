// The layouts and pipelines. All are made ahead of the frame that needs them.
#ifndef DRIFT_RENDER_PIPELINES_H
#define DRIFT_RENDER_PIPELINES_H

#include "view/render/resources.h"
#include "view/render/shaders/shared.h"

#define DRIFT_SCENE_FORMAT DRIFT_FORMAT_RGBA16F
#define DRIFT_DEPTH_FORMAT DRIFT_FORMAT_DEPTH32F
// A half float would round away most of one fast frame's adaptation.
#define DRIFT_EXPOSURE_FORMAT DRIFT_FORMAT_RGBA32F

enum {
    DRIFT_STREAM_INSTANCES,
    DRIFT_STREAM_POSITIONS,
    DRIFT_STREAM_VERTICES,
};

// As in the shaders. A shadow pass has those before the atlas.
enum {
    DRIFT_VIEW_UNIFORMS,
    DRIFT_VIEW_DATA_SAMPLER,
    DRIFT_VIEW_OBJECTS,
    DRIFT_VIEW_SHADING_DATA,
    DRIFT_VIEW_SHADOW_ATLAS,
    DRIFT_VIEW_SHADOW_SAMPLER,
    DRIFT_VIEW_LOOKUP,
    DRIFT_VIEW_PROBES,
    DRIFT_VIEW_LINEAR_SAMPLER,
    DRIFT_VIEW_OCCLUSION,
    DRIFT_VIEW_SHADOW_DEPTHS,
    DRIFT_VIEW_PATTERNS,
    DRIFT_VIEW_REFLECTIONS,
    DRIFT_VIEW_BINDINGS,
};

// A variant numbers one pipeline for meshes, in the order that is best to draw them in.
enum {
    DRIFT_TOPOLOGIES = 3,
    DRIFT_CULL_MODES = 3,
    DRIFT_VARIANTS_PER_ALPHA_MODE = DRIFT_TOPOLOGIES * DRIFT_DETAILS * DRIFT_CULL_MODES,
    DRIFT_VARIANT_FIRST_MASKED = DRIFT_VARIANTS_PER_ALPHA_MODE,
    DRIFT_VARIANT_FIRST_BLENDED = 2 * DRIFT_VARIANTS_PER_ALPHA_MODE,
    DRIFT_VARIANT_SOLID_SHADOW = DRIFT_COVERINGS * DRIFT_VARIANTS_PER_ALPHA_MODE,
    DRIFT_VARIANT_CUTOUT_SHADOW,
    DRIFT_VARIANT_COUNT,
};

static inline uint32_t drift_variant(drift_material_class class, drift_topology topology,
                                     bool mirrored)
{
    const bool one_sided = !class.double_sided && topology == DRIFT_TRIANGLES;
    const uint32_t cull = !one_sided ? DRIFT_CULL_NONE
                          : mirrored ? DRIFT_CULL_FRONT
                                     : DRIFT_CULL_BACK;
    return class.covering * DRIFT_VARIANTS_PER_ALPHA_MODE +
           (topology * DRIFT_DETAILS + class.detail) * DRIFT_CULL_MODES + cull;
}

static inline drift_topology drift_variant_topology(uint32_t variant)
{
    return variant % DRIFT_VARIANTS_PER_ALPHA_MODE / (DRIFT_DETAILS * DRIFT_CULL_MODES);
}

typedef enum drift_output {
    DRIFT_OUTPUT_PICTURE,
    DRIFT_OUTPUT_WINDOW,
    DRIFT_OUTPUT_RADIANCE,
    DRIFT_OUTPUT_COUNT,
} drift_output;

enum {
    DRIFT_DRAWN_ENVIRONMENTS = ENVIRONMENT_PANORAMA + 1,
    DRIFT_MATERIAL_CLASSES = DRIFT_COVERINGS * DRIFT_DETAILS * 2,
};

typedef struct drift_pipelines {
    drift_gpu_layout view_layout, shadow_layout, map_layout, screen_layout, depth_screen_layout;
    uint32_t samples;
    uint32_t features; // that the lit ones have
    bool classes_in_use[DRIFT_MATERIAL_CLASSES];
    bool topologies_in_use[DRIFT_TOPOLOGIES];
    drift_gpu_pipeline variants[DRIFT_VARIANT_COUNT];
    drift_gpu_pipeline backgrounds[DRIFT_DRAWN_ENVIRONMENTS];
    drift_gpu_pipeline prefilters[DRIFT_DRAWN_ENVIRONMENTS];
    drift_gpu_pipeline presents[DRIFT_OUTPUT_COUNT];
    drift_gpu_pipeline overlays[DRIFT_OUTPUT_COUNT], lines[DRIFT_OUTPUT_COUNT];
    drift_gpu_pipeline prepasses[2][DRIFT_CULL_MODES]; // solid, and masked
    drift_gpu_pipeline early_depths[DRIFT_CULL_MODES];
    drift_gpu_pipeline lookup, meter, adapt, occlusion, occlusion_blur, shadow_capture;
    drift_gpu_pipeline resample, unfold, grid_blend, depth_clear, depth_copy;
    drift_gpu_pipeline grid_filters[2]; // for distance, and for light
} drift_pipelines;

// NONE for a window that is not there.
drift_gpu_format drift_output_format(const drift_gpu *gpu, drift_output output);

bool drift_pipelines_create(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error);
void drift_pipelines_release(drift_pipelines *pipelines, drift_gpu *gpu);
// Each of these makes whatever pipelines the news calls for.
bool drift_pipelines_set_samples(drift_pipelines *pipelines, drift_gpu *gpu, uint32_t samples,
                                 drift_error *error);
// A GPU's have every feature from the start. A software driver pays even for a branch that is not
// taken, so its pipelines are made again when a feature is first used.
bool drift_pipelines_use_features(drift_pipelines *pipelines, drift_gpu *gpu, uint32_t features,
                                  drift_error *error);
bool drift_pipelines_use_class(drift_pipelines *pipelines, drift_gpu *gpu,
                               drift_material_class class, drift_error *error);
bool drift_pipelines_use_topology(drift_pipelines *pipelines, drift_gpu *gpu,
                                  drift_topology topology, drift_error *error);
bool drift_pipelines_use_shadow_capture(drift_pipelines *pipelines, drift_gpu *gpu,
                                        drift_error *error);

#endif
