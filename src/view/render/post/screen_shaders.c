// A game's own shaders over its views.
#include "view/render/post/post.h"

drift_shader_inputs drift_shader_inputs_defaults(void)
{
    return (drift_shader_inputs){.visibility = 1};
}

void drift_render_screen_shader(drift_renderer *renderer, drift_shader shader,
                                const drift_shader_inputs *inputs)
{
    drift_shader_entry *entry = drift_shader_find(renderer, shader);
    drift_error cause;
    if (!entry || entry->misused) {
        return;
    }
    entry->misused = !drift_shader_is_of_kind(entry->code, DRIFT_SHADER_OF_SCREEN, &cause);
    if (entry->misused) {
        drift_report(renderer->logger, DRIFT_LOG_WARNING, "%s", cause.message);
        return;
    }
    DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->post.screen_shaders,
                     (drift_screen_shader_use){shader, *inputs});
}

int32_t drift_import_shader_maps(drift_renderer *renderer, const drift_shader_inputs *inputs,
                                 drift_graph_texture reads[DRIFT_SHADER_MAPS])
{
    int32_t present = 0;
    for (uint32_t i = 0; i < DRIFT_SHADER_MAPS; ++i) {
        const drift_texture_entry *map = drift_texture_find(renderer, inputs->maps[i]);
        if (map && !map->panorama && !map->grade) {
            reads[i] = drift_graph_import(&renderer->graph, map->texture);
            present |= 1 << i | map->grey << (DRIFT_SHADER_MAPS + i);
        }
    }
    return present;
}

static void add_pass(drift_view_plan *view, const drift_screen_shader_use *use,
                     const drift_shader_entry *entry)
{
    drift_renderer *renderer = view->frame->renderer;
    const view_uniforms *uniforms = &view->vantage.uniforms;
    screen_shader_values values = {view->exposure, drift_distance_from_depth(&view->camera),
                                   .time = uniforms->time_whole + uniforms->time_rest,
                                   .see_through = view->desc->see_through};
    memcpy(values.given, use->inputs.values, sizeof(values.given));
    const drift_gpu_texture_desc desc = {"screen shader", DRIFT_SCENE_FORMAT,
                                         .width = view->size.width, .height = view->size.height};
    drift_graph_pass pass = {desc.label, drift_graph_create(&renderer->graph, desc), .covers = true,
                             .reads = {view->picture, [DRIFT_READ_CORRECTION] = view->correction}};
    values.maps = drift_import_shader_maps(renderer, &use->inputs, &pass.reads[DRIFT_READ_TABLE]);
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
        if (entry && use->inputs.visibility & view->desc->visibility) {
            add_pass(view, use, entry);
        }
    }
}
