#include "view/render/frame.h"

#include <string.h>

uint32_t drift_push_uniforms(drift_renderer *renderer, const void *values, size_t size)
{
    const uint32_t offset = renderer->uniforms.count;
    const size_t padded = size + (0 - size) % DRIFT_GPU_UNIFORM_ALIGNMENT;
    DRIFT_ARRAY_RESIZE(renderer->allocator, &renderer->uniforms, offset + padded);
    memcpy(renderer->uniforms.items + offset, values, size);
    return offset;
}

drift_screen_draw drift_screen_draw_make(drift_renderer *renderer, drift_gpu_pipeline pipeline,
                                         const void *uniforms, size_t size)
{
    return (drift_screen_draw){.renderer = renderer,
                               .pipeline = pipeline,
                               .uniforms = drift_push_uniforms(renderer, uniforms, size)};
}

void drift_screen_bind(const drift_screen_draw *draw, drift_gpu_texture first,
                       drift_gpu_texture second)
{
    drift_renderer *renderer = draw->renderer;
    const drift_gpu_resource resources[] = {
        {.buffer = renderer->uniform_buffer.buffer, .size = DRIFT_GPU_UNIFORM_ALIGNMENT},
        {.texture = first.generation ? first : renderer->blank},
        {.texture = second.generation ? second : renderer->blank},
        {.sampler = draw->sampler.generation ? draw->sampler : renderer->samplers.linear},
    };
    const bool over_depth =
        drift_gpu_texture_describe(renderer->gpu, first).format == DRIFT_DEPTH_FORMAT;
    const drift_gpu_layout layout =
        over_depth ? renderer->pipelines.depth_screen_layout : renderer->pipelines.screen_layout;
    const drift_gpu_group group = drift_group_cache_find(&renderer->groups, renderer->gpu, layout,
                                                         resources, DRIFT_COUNT(resources));
    if (draw->viewport.width > 0) {
        drift_gpu_set_viewport(renderer->gpu, draw->viewport);
    }
    drift_gpu_set_pipeline(renderer->gpu, draw->pipeline);
    drift_gpu_set_group(renderer->gpu, 0, group, draw->uniforms);
}

static void record(void *user, const drift_graph_pass *pass)
{
    const drift_screen_draw *draw = user;
    const drift_graph *graph = &draw->renderer->graph;
    drift_screen_bind(draw, drift_graph_find(graph, pass->reads[0]),
                      drift_graph_find(graph, pass->reads[1]));
    drift_gpu_draw(draw->renderer->gpu, 0, 3, 1);
}

void drift_add_screen_pass(drift_graph_pass pass, drift_screen_draw draw)
{
    drift_screen_draw *kept = DRIFT_ARENA_NEW(&draw.renderer->scratch, drift_screen_draw, 1);
    *kept = draw;
    pass.covers = draw.viewport.width == 0;
    pass.record = record;
    pass.user = kept;
    drift_graph_add(&draw.renderer->graph, &pass);
}

// A pass cannot read the texture that it draws to, so each level is made apart and copied in.
void drift_add_mip_passes(drift_renderer *renderer, const char *label, drift_graph_texture picture,
                          drift_graph_texture target, drift_gpu_texture_desc desc, uint32_t layer)
{
    const resample_uniforms copying = {.gain = 1};
    const resample_uniforms halving = {.spread = 0.75f, .gain = 1};
    const drift_gpu_pipeline pipeline = renderer->pipelines.resample;
    const drift_screen_draw copy =
        drift_screen_draw_make(renderer, pipeline, &copying, sizeof(copying));
    const drift_screen_draw halve =
        drift_screen_draw_make(renderer, pipeline, &halving, sizeof(halving));
    for (uint32_t level = 0; level < desc.levels; ++level) {
        if (level > 0) {
            const drift_graph_texture smaller = drift_graph_create(
                &renderer->graph,
                (drift_gpu_texture_desc){desc.label, desc.format, .width = desc.width >> level,
                                         .height = desc.height >> level});
            drift_add_screen_pass(
                (drift_graph_pass){.label = label, .color = smaller, .reads = {picture}}, halve);
            picture = smaller;
        }
        drift_add_screen_pass((drift_graph_pass){.label = label,
                                                 .color = target,
                                                 .level = level,
                                                 .layer = layer,
                                                 .reads = {picture}},
                              copy);
    }
}
