// Passes that run a shader of drift/screen.glsl over a target.
#include "view/render/post/post.h"

enum {
    FIRST_TEXTURE = 3
};

_Static_assert(sizeof(present_values) <= DRIFT_SCREEN_VALUES_SIZE &&
                   (int)DRIFT_SCREEN_VALUES_SIZE <= DRIFT_GPU_UNIFORM_ALIGNMENT,
               "a push leaves that much room");

typedef struct step {
    drift_renderer *renderer;
    drift_gpu_pipeline pipeline;
    uint32_t uniforms;
    drift_gpu_rectangle viewport;
} step;

drift_gpu_group drift_post_group(drift_renderer *renderer, const drift_graph_pass *pass)
{
    drift_gpu_resource resources[FIRST_TEXTURE + DRIFT_POST_READS] = {
        {.buffer = renderer->uniform_buffer.buffer, .size = DRIFT_SCREEN_VALUES_SIZE},
        {.sampler = renderer->samplers.linear},
        {.sampler = renderer->samplers.nearest},
    };
    for (uint32_t i = 0; i < DRIFT_POST_READS; ++i) {
        const drift_gpu_texture texture = drift_graph_find(&renderer->graph, pass->reads[i]);
        const drift_gpu_texture blank =
            i >= DRIFT_READ_TABLE ? renderer->blank_map : renderer->blank;
        resources[FIRST_TEXTURE + i].texture = texture.generation ? texture : blank;
    }
    return drift_group_cache_find(&renderer->groups, renderer->gpu, renderer->post.layout,
                                  resources, DRIFT_COUNT(resources));
}

static void record(void *user, const drift_graph_pass *pass)
{
    const step *own = user;
    drift_gpu *gpu = own->renderer->gpu;
    if (own->viewport.width > 0) {
        drift_gpu_set_viewport(gpu, own->viewport);
    }
    drift_gpu_set_pipeline(gpu, own->pipeline);
    drift_gpu_set_group(gpu, 0, drift_post_group(own->renderer, pass), own->uniforms);
    drift_gpu_draw(gpu, 0, 3, 1);
}

void drift_add_post_pass(drift_renderer *renderer, drift_graph_pass pass, drift_post_draw draw)
{
    step *own = DRIFT_ARENA_NEW(&renderer->scratch, step, 1);
    *own = (step){renderer, draw.pipeline,
                  draw.size > 0 ? drift_push_uniforms(renderer, draw.values, draw.size) : 0,
                  draw.viewport};
    pass.record = record;
    pass.user = own;
    drift_graph_add(&renderer->graph, &pass);
}

void drift_add_effect_to(drift_renderer *renderer, drift_effect effect, drift_graph_pass pass,
                         const drift_effect_call *call)
{
    pass.label = drift_effect_label(effect);
    pass.covers = true;
    memcpy(pass.reads, call->reads, sizeof(call->reads));
    drift_add_post_pass(
        renderer, pass,
        (drift_post_draw){renderer->post.effects[effect], call->values, .size = call->values_size});
}

drift_graph_texture drift_add_effect(drift_renderer *renderer, drift_effect effect,
                                     const drift_effect_call *call)
{
    const drift_graph_texture made = drift_graph_create(
        &renderer->graph,
        (drift_gpu_texture_desc){drift_effect_label(effect), DRIFT_SCENE_FORMAT,
                                 .width = call->size.width, .height = call->size.height});
    drift_add_effect_to(renderer, effect, (drift_graph_pass){.color = made}, call);
    return made;
}
