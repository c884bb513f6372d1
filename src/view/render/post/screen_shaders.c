// A game's own shaders over its views.
#include "view/render/post/post.h"

void drift_render_screen_shader(drift_renderer *renderer, drift_shader shader,
                                const drift_vec4 values[DRIFT_SHADER_VALUES], uint32_t visibility)
{
    const drift_shader_entry *entry = drift_shader_find(renderer, shader);
    drift_error cause;
    if (entry && !drift_shader_is_of_kind(entry->code, DRIFT_SHADER_OF_SCREEN, &cause)) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_SCREEN_SHADER, "%s", cause.message);
        return;
    }
    drift_screen_shader_use use = {shader, .visibility = visibility};
    memcpy(use.values, values, sizeof(use.values));
    DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->post.screen_shaders, use);
}

static void add_pass(drift_view_plan *view, const drift_screen_shader_use *use,
                     const drift_shader_entry *entry)
{
    drift_renderer *renderer = view->frame->renderer;
    const view_uniforms *uniforms = &view->vantage.uniforms;
    screen_shader_values values = {view->exposure, drift_distance_from_depth(&view->camera),
                                   .time = uniforms->time_whole + uniforms->time_rest,
                                   .see_through = view->desc->see_through};
    memcpy(values.given, use->values, sizeof(values.given));
    const drift_gpu_texture_desc desc = {"screen shader", DRIFT_SCENE_FORMAT,
                                         .width = view->size.width, .height = view->size.height};
    drift_graph_pass pass = {desc.label, drift_graph_create(&renderer->graph, desc), .covers = true,
                             .reads = {view->picture, [DRIFT_READ_CORRECTION] = view->correction}};
    if (entry->code->reads_distance) {
        pass.reads[DRIFT_READ_DEPTH] = drift_steady_depth(view);
    }
    drift_add_post_pass(renderer, pass,
                        (drift_post_draw){entry->pipeline, &values, .size = sizeof(values)});
    view->picture = pass.color;
}

void drift_add_screen_shader_passes(drift_view_plan *view)
{
    const drift_renderer *renderer = view->frame->renderer;
    for (uint32_t i = 0; i < renderer->post.screen_shaders.count; ++i) {
        const drift_screen_shader_use *use = &renderer->post.screen_shaders.items[i];
        const drift_shader_entry *entry = drift_shader_find(renderer, use->shader);
        if (entry && use->visibility & view->desc->visibility) {
            add_pass(view, use, entry);
        }
    }
}
