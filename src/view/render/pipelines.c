#include "view/render/pipelines.h"

#include "drift_render_shaders.h"
#include "view/render/lines.h"
#include "view/render/overlay.h"

#include <string.h>

enum {
    BOTH_STAGES = DRIFT_STAGE_VERTEX | DRIFT_STAGE_FRAGMENT
};

drift_output drift_usual_output(const drift_gpu *gpu)
{
    const drift_gpu_info info = drift_gpu_get_info(gpu);
    return info.window_format == DRIFT_FORMAT_NONE ? DRIFT_OUTPUT_PICTURE
           : info.range == DRIFT_DISPLAY_LINEAR    ? DRIFT_OUTPUT_HIGH_RANGE
                                                   : DRIFT_OUTPUT_WINDOW;
}

drift_gpu_format drift_output_format(const drift_gpu *gpu, drift_output output)
{
    const drift_gpu_format formats[DRIFT_OUTPUT_COUNT] = {DRIFT_FORMAT_RGBA8,
                                                          drift_gpu_get_info(gpu).window_format,
                                                          DRIFT_FORMAT_RGBA32F, DRIFT_SCENE_FORMAT};
    return formats[output];
}

static bool create_layouts(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error)
{
    static const drift_gpu_binding view[DRIFT_VIEW_BINDINGS] = {
        [DRIFT_VIEW_UNIFORMS] = {DRIFT_BINDING_UNIFORM_DYNAMIC, BOTH_STAGES},
        [DRIFT_VIEW_DATA_SAMPLER] = {DRIFT_BINDING_SAMPLER, BOTH_STAGES},
        [DRIFT_VIEW_OBJECTS] = {DRIFT_BINDING_TEXTURE_UINT, DRIFT_STAGE_VERTEX},
        [DRIFT_VIEW_SHADING_DATA] = {DRIFT_BINDING_TEXTURE_UINT, BOTH_STAGES},
        [DRIFT_VIEW_MEMBERS] = {DRIFT_BINDING_TEXTURE_UINT, DRIFT_STAGE_VERTEX},
        [DRIFT_VIEW_SHADOW_ATLAS] = {DRIFT_BINDING_TEXTURE_DEPTH, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_SHADOW_SAMPLER] = {DRIFT_BINDING_SAMPLER_COMPARE, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_LOOKUP] = {DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_PROBES] = {DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_LINEAR_SAMPLER] = {DRIFT_BINDING_SAMPLER, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_OCCLUSION] = {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_SHADOW_DEPTHS] = {DRIFT_BINDING_TEXTURE_FETCH, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_PATTERNS] = {DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_REFLECTIONS] = {DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT},
        [DRIFT_VIEW_PANES] = {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
    };
    static const drift_gpu_binding screen[] = {
        {DRIFT_BINDING_UNIFORM_DYNAMIC, BOTH_STAGES},
        {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE_FETCH, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_SAMPLER, DRIFT_STAGE_FRAGMENT},
    };
    drift_gpu_binding maps[2 * MAP_SLOTS];
    for (uint32_t i = 0; i < MAP_SLOTS; ++i) {
        maps[i] = (drift_gpu_binding){DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT};
        maps[MAP_SLOTS + i] = (drift_gpu_binding){DRIFT_BINDING_SAMPLER, DRIFT_STAGE_FRAGMENT};
    }
    drift_gpu_binding over_depth[DRIFT_COUNT(screen)];
    memcpy(over_depth, screen, sizeof(screen));
    over_depth[1].type = DRIFT_BINDING_TEXTURE_FETCH;
    pipelines->depth_screen_layout =
        drift_gpu_layout_create(gpu, over_depth, DRIFT_COUNT(over_depth), error);
    pipelines->view_layout = drift_gpu_layout_create(gpu, view, DRIFT_VIEW_BINDINGS, error);
    pipelines->shadow_layout = drift_gpu_layout_create(gpu, view, DRIFT_VIEW_SHADOW_ATLAS, error);
    pipelines->map_layout = drift_gpu_layout_create(gpu, maps, DRIFT_COUNT(maps), error);
    pipelines->screen_layout = drift_gpu_layout_create(gpu, screen, DRIFT_COUNT(screen), error);
    return pipelines->view_layout.generation && pipelines->shadow_layout.generation &&
           pipelines->map_layout.generation && pipelines->screen_layout.generation &&
           pipelines->depth_screen_layout.generation;
}

static bool ensure(drift_gpu *gpu, drift_gpu_pipeline *pipeline, drift_gpu_pipeline_desc desc,
                   drift_error *error)
{
    if (!pipeline->generation) {
        *pipeline = drift_gpu_pipeline_create(gpu, &desc, error);
    }
    return pipeline->generation;
}

static drift_gpu_pipeline_desc screen_desc(const drift_pipelines *pipelines, const char *label,
                                           const drift_gpu_shader *fragment,
                                           drift_gpu_format format)
{
    return (drift_gpu_pipeline_desc){
        .label = label,
        .vertex = &drift_shader_screen_vert,
        .fragment = fragment,
        .layouts = {pipelines->screen_layout},
        .colors = {format},
    };
}

// Blends a quad for each item of a stream of vectors.
static drift_gpu_pipeline_desc quads_desc(drift_gpu_pipeline_desc desc,
                                          const drift_gpu_shader *vertex, uint32_t item_size)
{
    desc.vertex = vertex;
    desc.blend = DRIFT_BLEND_PREMULTIPLIED;
    desc.streams[0] = (drift_gpu_stream){item_size, true};
    for (uint32_t i = 0; i < item_size / sizeof(drift_vec4); ++i) {
        desc.attributes[i] =
            (drift_gpu_attribute){DRIFT_VERTEX_FLOAT4, 0, i * (uint32_t)sizeof(drift_vec4)};
    }
    return desc;
}

static drift_gpu_pipeline_desc overlay_desc(const drift_pipelines *pipelines,
                                            drift_gpu_format format)
{
    return quads_desc(screen_desc(pipelines, "overlay", &drift_shader_overlay_frag, format),
                      &drift_shader_overlay_vert, sizeof(drift_overlay_quad));
}

static drift_gpu_pipeline_desc lines_desc(const drift_pipelines *pipelines, drift_gpu_format format)
{
    drift_gpu_pipeline_desc desc = screen_desc(pipelines, "lines", &drift_shader_line_frag, format);
    desc.layouts[0] = pipelines->depth_screen_layout;
    return quads_desc(desc, &drift_shader_line_vert, sizeof(drift_stroke));
}

static void destroy_pipelines(drift_gpu *gpu, drift_gpu_pipeline *pipelines, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        drift_gpu_pipeline_destroy(gpu, pipelines[i]);
        pipelines[i] = (drift_gpu_pipeline){0};
    }
}

bool drift_pipelines_follow_settings(drift_pipelines *pipelines, drift_gpu *gpu, uint32_t samples,
                                     uint32_t allowed, drift_error *error)
{
    const uint32_t features = drift_gpu_get_info(gpu).software ? pipelines->features : allowed;
    pipelines->allowed_features = allowed;
    if (pipelines->samples == samples) {
        return drift_pipelines_set_features(pipelines, gpu, features, error);
    }
    pipelines->features = features;
    pipelines->samples = samples;
    destroy_pipelines(gpu, &pipelines->weighted_mean, 1);
    destroy_pipelines(gpu, pipelines->backgrounds, DRIFT_DRAWN_ENVIRONMENTS);
    drift_gpu_pipeline_desc desc =
        screen_desc(pipelines, "background", &drift_shader_background_frag, DRIFT_SCENE_FORMAT);
    desc.depth = DRIFT_DEPTH_FORMAT;
    desc.depth_compare = DRIFT_COMPARE_GREATER_EQUAL;
    desc.samples = samples;
    for (uint32_t type = 0; type < DRIFT_DRAWN_ENVIRONMENTS; ++type) {
        desc.constants[CONSTANT_ENVIRONMENT] = type;
        if (!ensure(gpu, &pipelines->backgrounds[type], desc, error)) {
            return false;
        }
    }
    desc.label = "weighted mean";
    desc.fragment = &drift_shader_weighted_mean_frag;
    desc.depth_compare = DRIFT_COMPARE_NONE;
    desc.blend = DRIFT_BLEND_PREMULTIPLIED;
    return ensure(gpu, &pipelines->weighted_mean, desc, error) &&
           drift_mesh_pipelines_remake(pipelines, gpu, error);
}

bool drift_pipelines_use_output(drift_pipelines *pipelines, drift_gpu *gpu, drift_output output,
                                drift_error *error)
{
    const drift_gpu_format format = drift_output_format(gpu, output);
    return output == DRIFT_OUTPUT_RADIANCE ||
           (ensure(gpu, &pipelines->overlays[output], overlay_desc(pipelines, format), error) &&
            ensure(gpu, &pipelines->lines[output], lines_desc(pipelines, format), error));
}

static bool create_screen_pipelines(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error)
{
    const struct {
        drift_gpu_pipeline *pipeline;
        const char *label;
        const drift_gpu_shader *fragment;
    } wanted[] = {
        {&pipelines->lookup, "lookup", &drift_shader_lookup_frag},
        {&pipelines->meter, "meter", &drift_shader_meter_frag},
        {&pipelines->occlusion_blur, "occlusion blur", &drift_shader_occlusion_blur_frag},
        {&pipelines->resample, "resample", &drift_shader_resample_frag},
        {&pipelines->unfold, "unfold", &drift_shader_unfold_frag},
        {&pipelines->grid_filters[0], "grid distance", &drift_shader_grid_filter_frag},
        {&pipelines->grid_filters[1], "grid light", &drift_shader_grid_filter_frag},
        {&pipelines->grid_blend, "grid blend", &drift_shader_grid_blend_frag},
    };
    bool made = true;
    for (uint32_t i = 0; made && i < DRIFT_COUNT(wanted); ++i) {
        drift_gpu_pipeline_desc desc =
            screen_desc(pipelines, wanted[i].label, wanted[i].fragment, DRIFT_SCENE_FORMAT);
        desc.constants[CONSTANT_OF_LIGHT] = wanted[i].pipeline == &pipelines->grid_filters[1];
        made = ensure(gpu, wanted[i].pipeline, desc, error);
    }
    return made;
}

// For one map of the atlas, which a pass's own clearing cannot be kept to.
static bool create_tile_pipelines(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error)
{
    const drift_gpu_pipeline_desc clear = {.label = "shadow clear",
                                           .vertex = &drift_shader_screen_vert,
                                           .depth = DRIFT_DEPTH_FORMAT,
                                           .depth_compare = DRIFT_COMPARE_ALWAYS,
                                           .depth_write = true};
    drift_gpu_pipeline_desc copy = clear;
    copy.label = "shadow copy";
    copy.fragment = &drift_shader_depth_copy_frag;
    copy.layouts[0] = pipelines->depth_screen_layout;
    const drift_gpu_pipeline_desc white = {.label = "pane clear",
                                           .vertex = &drift_shader_screen_vert,
                                           .fragment = &drift_shader_white_frag,
                                           .colors = {DRIFT_PANE_FORMAT}};
    return ensure(gpu, &pipelines->depth_clear, clear, error) &&
           ensure(gpu, &pipelines->pane_clear, white, error) &&
           ensure(gpu, &pipelines->depth_copy, copy, error);
}

bool drift_pipelines_create(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error)
{
    bool made = create_layouts(pipelines, gpu, error);
    for (uint32_t type = 0; made && type < DRIFT_DRAWN_ENVIRONMENTS; ++type) {
        drift_gpu_pipeline_desc desc =
            screen_desc(pipelines, "prefilter", &drift_shader_prefilter_frag, DRIFT_SCENE_FORMAT);
        desc.constants[CONSTANT_ENVIRONMENT] = type;
        made = ensure(gpu, &pipelines->prefilters[type], desc, error);
    }
    pipelines->topologies_in_use[DRIFT_TRIANGLES] = true;
    drift_gpu_pipeline_desc occlusion =
        screen_desc(pipelines, "occlusion", &drift_shader_occlusion_frag, DRIFT_SCENE_FORMAT);
    occlusion.layouts[0] = pipelines->depth_screen_layout;
    return made && ensure(gpu, &pipelines->occlusion, occlusion, error) &&
           create_screen_pipelines(pipelines, gpu, error) &&
           create_tile_pipelines(pipelines, gpu, error) &&
           ensure(gpu, &pipelines->adapt,
                  screen_desc(pipelines, "adapt", &drift_shader_adapt_frag, DRIFT_EXPOSURE_FORMAT),
                  error);
}

void drift_pipelines_release(drift_pipelines *pipelines, drift_gpu *gpu)
{
    drift_mesh_pipelines_release(pipelines, gpu);
    destroy_pipelines(gpu, pipelines->backgrounds, DRIFT_DRAWN_ENVIRONMENTS);
    destroy_pipelines(gpu, pipelines->prefilters, DRIFT_DRAWN_ENVIRONMENTS);
    destroy_pipelines(gpu, pipelines->lines, DRIFT_OUTPUT_COUNT);
    destroy_pipelines(gpu, pipelines->overlays, DRIFT_OUTPUT_COUNT);
    destroy_pipelines(gpu, pipelines->grid_filters, DRIFT_COUNT(pipelines->grid_filters));
    drift_gpu_pipeline singles[] = {
        pipelines->occlusion,  pipelines->occlusion_blur, pipelines->lookup,
        pipelines->meter,      pipelines->adapt,          pipelines->resample,
        pipelines->unfold,     pipelines->grid_blend,     pipelines->depth_clear,
        pipelines->depth_copy, pipelines->pane_clear,     pipelines->weighted_mean};
    destroy_pipelines(gpu, singles, DRIFT_COUNT(singles));
    drift_gpu_layout_destroy(gpu, pipelines->view_layout);
    drift_gpu_layout_destroy(gpu, pipelines->shadow_layout);
    drift_gpu_layout_destroy(gpu, pipelines->map_layout);
    drift_gpu_layout_destroy(gpu, pipelines->screen_layout);
    drift_gpu_layout_destroy(gpu, pipelines->depth_screen_layout);
}
