#include "view/render/post/post.h"

#include "content/light/cosine_table.h"

enum {
    MSAA_SAMPLES = 4,
    SMALLEST_LAMP_FACE = 32,
    EXPECTED_LIGHTS = 64,
};

_Static_assert(LOOKUP_SIDE == DRIFT_COSINE_TABLE_SIDE, "they are layers of one texture");

drift_renderer_desc drift_renderer_defaults(void)
{
    return (drift_renderer_desc){.settings = drift_render_settings_defaults()};
}

bool drift_renderer_set_settings(drift_renderer *renderer, const drift_render_settings *settings,
                                 drift_error *error)
{
    if (!drift_render_settings_check(settings, error)) {
        return false;
    }
    const drift_gpu_info info = drift_gpu_get_info(renderer->gpu);
    if (drift_lamp_side_that_fits(renderer->gpu, settings->shadow_size) < SMALLEST_LAMP_FACE) {
        return drift_fail(
            error, DRIFT_ERROR_LIMIT, "render.shadow_size is %u, but this GPU takes at most %u",
            settings->shadow_size, info.max_texture_side / 2 - 3 * SMALLEST_LAMP_FACE);
    }
    const uint32_t samples = settings->antialias == DRIFT_ANTIALIAS_MSAA
                                 ? drift_min_u32(MSAA_SAMPLES, info.max_samples)
                                 : 1;
    if (!drift_post_follow_settings(renderer, settings, error) ||
        !drift_pipelines_follow_settings(&renderer->pipelines, renderer->gpu, samples,
                                         drift_allowed_features(settings), error)) {
        return false;
    }
    renderer->settings = *settings;
    return true;
}

drift_render_settings drift_renderer_get_settings(const drift_renderer *renderer)
{
    return renderer->settings;
}

drift_gpu *drift_renderer_get_gpu(const drift_renderer *renderer)
{
    return renderer->gpu;
}

static bool create_samplers(drift_renderer *renderer, drift_error *error)
{
    drift_samplers *samplers = &renderer->samplers;
    const struct {
        drift_gpu_sampler *sampler;
        drift_gpu_sampler_desc desc;
    } wanted[] = {
        {&samplers->nearest,
         {.nearest_magnify = true, .nearest_minify = true, .top_level_only = true}},
        {&samplers->linear, {0}},
        {&samplers->panorama, {.address_u = DRIFT_ADDRESS_REPEAT}},
        {&samplers->shadow, {.compare = DRIFT_COMPARE_GREATER_EQUAL, .top_level_only = true}},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(wanted); ++i) {
        *wanted[i].sampler = drift_gpu_sampler_create(renderer->gpu, &wanted[i].desc, error);
        if (!wanted[i].sampler->generation) {
            return false;
        }
    }
    return true;
}

static bool create_textures(drift_renderer *renderer, drift_error *error)
{
    const uint32_t drawn = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET;
    const struct {
        drift_gpu_texture *texture;
        drift_gpu_texture_desc desc;
    } wanted[] = {
        {&renderer->blank, {"blank", DRIFT_FORMAT_RGBA8, 1, 1, .usage = DRIFT_TEXTURE_SAMPLED}},
        {&renderer->blank_map,
         {"blank map", DRIFT_FORMAT_RGBA8, 1, 1, .layers = 1, .usage = DRIFT_TEXTURE_SAMPLED}},
        {&renderer->blank_depth, {"blank depth", DRIFT_DEPTH_FORMAT, 1, 1, .usage = drawn}},
        {&renderer->lookup,
         {"lookup", DRIFT_SCENE_FORMAT, LOOKUP_SIDE, LOOKUP_SIDE, .layers = 2, .usage = drawn}},
        {&renderer->probe,
         {"probe", DRIFT_SCENE_FORMAT, PROBE_SIDE, PROBE_SIDE, .layers = 1,
          .levels = PROBE_SPECULAR_LEVELS + 1, .usage = drawn}},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(wanted); ++i) {
        *wanted[i].texture = drift_gpu_texture_create(renderer->gpu, &wanted[i].desc, error);
        if (!wanted[i].texture->generation) {
            return false;
        }
    }
    drift_gpu_texture_write(renderer->gpu, renderer->lookup,
                            (drift_gpu_region){.layer = LOOKUP_COSINES}, drift_cosine_table);
    return true;
}

static bool create_default_material(drift_renderer *renderer, drift_error *error)
{
    const drift_material_desc plain = drift_material_defaults();
    renderer->default_material = drift_material_create(renderer, &plain, error);
    return renderer->default_material.generation;
}

drift_renderer *drift_renderer_create(const drift_renderer_desc *desc, drift_error *error)
{
    if (!desc->gpu) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "renderer.gpu is NULL; create a GPU first");
        return NULL;
    }
    const drift_allocator *allocator = desc->allocator;
    drift_renderer *renderer = drift_allocate(allocator, 1, sizeof(*renderer));
    *renderer = (drift_renderer){
        .allocator = allocator,
        .logger = desc->logger,
        .gpu = desc->gpu,
        .meshes = drift_pool_make(allocator, sizeof(drift_mesh_entry)),
        .textures = drift_pool_make(allocator, sizeof(drift_texture_entry)),
        .texture_sets = drift_pool_make(allocator, sizeof(drift_texture_set)),
        .materials = drift_pool_make(allocator, sizeof(drift_material_entry)),
        .models = drift_render_models_make(allocator),
        .shaders = drift_pool_make(allocator, sizeof(drift_shader_entry)),
        .pipelines = {.allocator = allocator},
        .surface_dials = drift_surface_dials_defaults(),
        .lists = drift_lists_make(allocator),
        .texture_sets_by_key = {.allocator = allocator},
        .shading_data = {.allocator = allocator, .label = "materials and lights"},
        .objects = {.slots = drift_pool_make(allocator, 1),
                    .records = {.allocator = allocator, .label = "objects"}},
        .lights.patterns.pool = drift_pool_make(allocator, sizeof(drift_pattern_entry)),
        .reflections.ambients = drift_pool_make(allocator, sizeof(drift_harmonics)),
        .graph = {.allocator = allocator, .gpu = desc->gpu},
        .groups = {.allocator = allocator},
        .scratch = {.allocator = allocator},
        .uniform_buffer = {.label = "uniforms", .usage = DRIFT_BUFFER_UNIFORM},
        .instance_buffer = {.label = "instances", .usage = DRIFT_BUFFER_VERTEX},
    };
    DRIFT_ARRAY_RESERVE(allocator, &renderer->lights.placed, EXPECTED_LIGHTS);
    DRIFT_ARRAY_RESERVE(allocator, &renderer->lights.bounds, EXPECTED_LIGHTS);
    drift_lines_start(renderer);
    const bool made = drift_pipelines_create(&renderer->pipelines, desc->gpu, error) &&
                      drift_post_create(renderer, error) &&
                      drift_renderer_set_settings(renderer, &desc->settings, error) &&
                      create_samplers(renderer, error) && create_textures(renderer, error) &&
                      drift_overlay_create(renderer, error) &&
                      create_default_material(renderer, error);
    if (!made) {
        drift_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

static void release_fixed_resources(drift_renderer *renderer)
{
    drift_gpu *gpu = renderer->gpu;
    const drift_samplers *samplers = &renderer->samplers;
    const drift_gpu_sampler named[] = {samplers->nearest, samplers->linear, samplers->panorama,
                                       samplers->shadow};
    for (uint32_t i = 0; i < DRIFT_COUNT(named); ++i) {
        drift_gpu_sampler_destroy(gpu, named[i]);
    }
    const drift_gpu_texture textures[] = {renderer->blank,       renderer->blank_map,
                                          renderer->blank_depth, renderer->lookup,
                                          renderer->probe,       renderer->off_screen};
    for (uint32_t i = 0; i < DRIFT_COUNT(textures); ++i) {
        drift_gpu_texture_destroy(gpu, textures[i]);
    }
    drift_gpu_buffer_destroy(gpu, renderer->uniform_buffer.buffer);
    drift_gpu_buffer_destroy(gpu, renderer->instance_buffer.buffer);
    drift_pipelines_release(&renderer->pipelines, gpu);
}

void drift_renderer_destroy(drift_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    const drift_allocator *allocator = renderer->allocator;
    drift_passes_release(renderer);
    drift_post_release(renderer);
    drift_tracks_release(renderer);
    drift_group_cache_release(&renderer->groups, renderer->gpu);
    drift_graph_release(&renderer->graph);
    drift_render_models_release(renderer);
    drift_lists_release(renderer);
    drift_materials_release(renderer);
    drift_texture_sets_release(renderer);
    drift_textures_release(renderer);
    drift_meshes_release(renderer);
    drift_members_release(renderer);
    drift_rigs_release(renderer);
    drift_lights_release(renderer);
    drift_shadows_release(renderer);
    drift_reflections_release(renderer);
    drift_lines_release(renderer);
    drift_overlay_release(renderer);
    drift_data_texture_release(&renderer->shading_data, renderer->gpu);
    drift_data_texture_release(&renderer->objects.records, renderer->gpu);
    release_fixed_resources(renderer);
    drift_pool_release(&renderer->objects.slots);
    drift_arena_release(&renderer->scratch);
    DRIFT_ARRAY_FREE(allocator, &renderer->objects.items);
    DRIFT_ARRAY_FREE(allocator, &renderer->objects.dials);
    DRIFT_ARRAY_FREE(allocator, &renderer->uniforms);
    DRIFT_ARRAY_FREE(allocator, &renderer->instances);
    drift_free(allocator, renderer);
}

drift_render_stats drift_render_get_stats(const drift_renderer *renderer)
{
    const drift_gpu_stats gpu = drift_gpu_get_stats(renderer->gpu);
    drift_render_stats stats = renderer->stats;
    stats.textures_decoded = renderer->textures_decoded;
    stats.textures_reencoded = renderer->textures_recoded;
    stats.textures_waiting = drift_recodings_count(renderer);
    stats.draws = gpu.draws;
    stats.triangles = gpu.triangles;
    stats.gpu_milliseconds = gpu.milliseconds;
    stats.pipelines_created_in_play =
        renderer->frames ? gpu.pipelines_created - renderer->pipelines_before_play : 0;
    return stats;
}
