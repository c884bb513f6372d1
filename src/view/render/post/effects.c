// The pipelines of the passes after the scene.
#include "view/render/post/post.h"

#include "drift_render_shaders.h"

static const struct {
    const char *label;
    const drift_gpu_shader *fragment;
} effects[DRIFT_EFFECTS] = {
    [DRIFT_EFFECT_CAMERA_MOTION] = {"motion", &drift_shader_camera_motion_frag},
    [DRIFT_EFFECT_MOVERS] = {"motion", &drift_shader_mover_frag},
    [DRIFT_EFFECT_CODES] = {"temporal", &drift_shader_codes_frag},
    [DRIFT_EFFECT_GUIDE] = {"temporal", &drift_shader_guide_frag},
    [DRIFT_EFFECT_GATHER] = {"temporal", &drift_shader_gather_frag},
    [DRIFT_EFFECT_ADDED_DEPTH] = {"steady depth", &drift_shader_added_depth_frag},
    [DRIFT_EFFECT_SHARPEN] = {"sharpen", &drift_shader_sharpen_frag},
    [DRIFT_EFFECT_FOCUS_HALVE] = {"focus", &drift_shader_focus_halve_frag},
    [DRIFT_EFFECT_FOCUS_SPREAD] = {"focus", &drift_shader_focus_spread_frag},
    [DRIFT_EFFECT_FOCUS_FILL] = {"focus", &drift_shader_focus_fill_frag},
    [DRIFT_EFFECT_FOCUS_JOIN] = {"focus", &drift_shader_focus_join_frag},
    [DRIFT_EFFECT_FASTEST] = {"motion blur", &drift_shader_fastest_frag},
    [DRIFT_EFFECT_MOTION_BLUR] = {"motion blur", &drift_shader_motion_blur_frag},
    [DRIFT_EFFECT_SPEED_BLUR] = {"speed blur", &drift_shader_speed_blur_frag},
    [DRIFT_EFFECT_LOCAL_GRID] = {"local exposure", &drift_shader_local_grid_frag},
    [DRIFT_EFFECT_LOCAL_BLUR] = {"local exposure", &drift_shader_local_blur_frag},
    [DRIFT_EFFECT_BLOOM_DOWN] = {"bloom", &drift_shader_bloom_down_frag},
    [DRIFT_EFFECT_BLOOM_UP] = {"bloom", &drift_shader_bloom_up_frag},
    [DRIFT_EFFECT_CELLS] = {"compute", &drift_shader_cells_frag},
    [DRIFT_EFFECT_TO_TEXTURE] = {"present", &drift_shader_present_frag},
    [DRIFT_EFFECT_TO_RADIANCE] = {"present", &drift_shader_present_frag},
    [DRIFT_EFFECT_TO_DISPLAY] = {"display", &drift_shader_display_frag},
    [DRIFT_EFFECT_TO_NITS] = {"display", &drift_shader_display_frag},
};

const char *drift_effect_label(drift_effect effect)
{
    return effects[effect].label;
}

static drift_gpu_pipeline_desc screen_desc(const drift_renderer *renderer, const char *label,
                                           const drift_gpu_shader *fragment,
                                           drift_gpu_format format)
{
    return (drift_gpu_pipeline_desc){.label = label,
                                     .vertex = &drift_shader_screen_vert,
                                     .fragment = fragment,
                                     .layouts = {renderer->post.layout},
                                     .colors = {format}};
}

drift_gpu_pipeline drift_screen_pipeline_create(drift_renderer *renderer,
                                                const drift_gpu_pipeline_desc *desc,
                                                drift_error *error)
{
    drift_gpu_pipeline_desc made =
        screen_desc(renderer, desc->label, desc->fragment, DRIFT_FORMAT_NONE);
    memcpy(made.colors, desc->colors, sizeof(made.colors));
    memcpy(made.constants, desc->constants, sizeof(made.constants));
    made.blend = desc->blend;
    made.samples = desc->samples;
    return drift_gpu_pipeline_create(renderer->gpu, &made, error);
}

static void describe_movers(const drift_renderer *renderer, drift_gpu_pipeline_desc *desc)
{
    const drift_gpu_stream streams[] = {
        [DRIFT_STREAM_INSTANCES] = {sizeof(uint32_t), true},
        [DRIFT_STREAM_POSITIONS] = {sizeof(drift_vec3), false},
        [DRIFT_STREAM_VERTICES] = {sizeof(drift_vertex), false},
        [DRIFT_STREAM_PAST_POSITIONS] = {sizeof(drift_vec3), false},
    };
    const drift_gpu_attribute attributes[] = {
        {DRIFT_VERTEX_UINT, DRIFT_STREAM_INSTANCES, 0},
        {DRIFT_VERTEX_FLOAT3, DRIFT_STREAM_POSITIONS, 0},
        {DRIFT_VERTEX_FLOAT3, DRIFT_STREAM_PAST_POSITIONS, 0},
        {DRIFT_VERTEX_UNORM8X4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, other_shares)},
    };
    desc->vertex = &drift_shader_mover_vert;
    desc->constants[CONSTANT_FEATURES] = renderer->pipelines.features & FEATURE_RIGS;
    desc->layouts[0] = renderer->pipelines.shadow_layout;
    desc->layouts[1] = renderer->post.layout;
    memcpy(desc->streams, streams, sizeof(streams));
    memcpy(desc->attributes, attributes, sizeof(attributes));
}

static drift_gpu_pipeline_desc effect_desc(const drift_renderer *renderer, drift_effect effect)
{
    drift_gpu_pipeline_desc desc =
        screen_desc(renderer, effects[effect].label, effects[effect].fragment, DRIFT_SCENE_FORMAT);
    if (effect == DRIFT_EFFECT_MOVERS) {
        describe_movers(renderer, &desc);
    } else if (effect == DRIFT_EFFECT_CODES) {
        desc.colors[0] = DRIFT_FORMAT_R8;
    } else if (effect == DRIFT_EFFECT_GATHER) {
        desc.colors[1] = DRIFT_FORMAT_RG16F;
    } else if (effect == DRIFT_EFFECT_ADDED_DEPTH) {
        desc.colors[0] = DRIFT_FORMAT_NONE;
        desc.depth = DRIFT_DEPTH_FORMAT;
        desc.depth_compare = DRIFT_COMPARE_ALWAYS;
        desc.depth_write = true;
    } else if (effect == DRIFT_EFFECT_TO_RADIANCE || effect == DRIFT_EFFECT_TO_NITS) {
        desc.colors[0] = DRIFT_FORMAT_RGBA32F;
    }
    if (desc.fragment == &drift_shader_present_frag) {
        desc.constants[CONSTANT_TONE] = TONE_LINEAR;
        desc.constants[CONSTANT_LENS] = effect == DRIFT_EFFECT_TO_TEXTURE;
    }
    return desc;
}

bool drift_post_use_effects(drift_renderer *renderer, drift_effect first, drift_effect last,
                            drift_error *error)
{
    bool made = true;
    for (uint32_t effect = first; made && effect <= last; ++effect) {
        drift_gpu_pipeline *pipeline = &renderer->post.effects[effect];
        if (!pipeline->generation) {
            const drift_gpu_pipeline_desc desc = effect_desc(renderer, effect);
            *pipeline = drift_gpu_pipeline_create(renderer->gpu, &desc, error);
            made = pipeline->generation;
        }
    }
    return made;
}

bool drift_post_remake_effect(drift_renderer *renderer, drift_effect effect, drift_error *error)
{
    const drift_gpu_pipeline old = renderer->post.effects[effect];
    drift_gpu_pipeline_destroy(renderer->gpu, old);
    renderer->post.effects[effect] = (drift_gpu_pipeline){0};
    return !old.generation || drift_post_use_effects(renderer, effect, effect, error);
}

bool drift_post_use_output(drift_renderer *renderer, drift_output output, drift_error *error)
{
    if (output == DRIFT_OUTPUT_RADIANCE) {
        return drift_post_use_effects(renderer, DRIFT_EFFECT_TO_RADIANCE, DRIFT_EFFECT_TO_RADIANCE,
                                      error);
    }
    drift_gpu_pipeline *presents = renderer->post.presents[output];
    for (uint32_t lens = 0; lens < 2; ++lens) {
        if (presents[lens].generation) {
            continue;
        }
        drift_gpu_pipeline_desc desc = screen_desc(renderer, "present", &drift_shader_present_frag,
                                                   drift_output_format(renderer->gpu, output));
        desc.constants[CONSTANT_TONE] = renderer->post.tone;
        desc.constants[CONSTANT_LENS] = lens;
        desc.blend = lens ? DRIFT_BLEND_PREMULTIPLIED : DRIFT_BLEND_NONE;
        presents[lens] = drift_gpu_pipeline_create(renderer->gpu, &desc, error);
        if (!presents[lens].generation) {
            return false;
        }
    }
    return drift_pipelines_use_output(&renderer->pipelines, renderer->gpu, output, error);
}

static void destroy_presents(drift_renderer *renderer)
{
    for (uint32_t output = 0; output < DRIFT_OUTPUT_COUNT; ++output) {
        drift_gpu_pipeline *presents = renderer->post.presents[output];
        drift_gpu_pipeline_destroy(renderer->gpu, presents[0]);
        drift_gpu_pipeline_destroy(renderer->gpu, presents[1]);
        presents[0] = presents[1] = (drift_gpu_pipeline){0};
    }
}

bool drift_post_follow_settings(drift_renderer *renderer, const drift_render_settings *settings,
                                drift_error *error)
{
    if (renderer->post.tone != settings->tone) {
        renderer->post.tone = settings->tone;
        destroy_presents(renderer);
    }
    const bool temporal = settings->antialias == DRIFT_ANTIALIAS_TAA;
    const struct {
        bool wanted;
        drift_effect first, last;
    } groups[] = {
        {temporal || settings->lens_effects, DRIFT_EFFECT_CAMERA_MOTION, DRIFT_EFFECT_MOVERS},
        {temporal, DRIFT_EFFECT_CODES, DRIFT_EFFECT_SHARPEN},
        {settings->lens_effects, DRIFT_EFFECT_FOCUS_HALVE, DRIFT_EFFECT_LOCAL_BLUR},
        {settings->bloom, DRIFT_EFFECT_BLOOM_DOWN, DRIFT_EFFECT_BLOOM_UP},
    };
    bool made = true;
    for (uint32_t i = 0; made && i < DRIFT_COUNT(groups); ++i) {
        made = !groups[i].wanted ||
               drift_post_use_effects(renderer, groups[i].first, groups[i].last, error);
    }
    return made && drift_post_use_output(renderer, drift_usual_output(renderer->gpu), error);
}

bool drift_post_create(drift_renderer *renderer, drift_error *error)
{
    static const drift_gpu_binding bindings[] = {
        {DRIFT_BINDING_UNIFORM_DYNAMIC, DRIFT_STAGE_VERTEX | DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_SAMPLER, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_SAMPLER, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE_FETCH, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE_FETCH, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT},
        {DRIFT_BINDING_TEXTURE_ARRAY, DRIFT_STAGE_FRAGMENT},
    };
    renderer->post.layout =
        drift_gpu_layout_create(renderer->gpu, bindings, DRIFT_COUNT(bindings), error);
    return renderer->post.layout.generation;
}

void drift_post_release(drift_renderer *renderer)
{
    destroy_presents(renderer);
    for (uint32_t effect = 0; effect < DRIFT_EFFECTS; ++effect) {
        drift_gpu_pipeline_destroy(renderer->gpu, renderer->post.effects[effect]);
    }
    drift_gpu_layout_destroy(renderer->gpu, renderer->post.layout);
    drift_histories_release(renderer);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->post.screen_shaders);
}
