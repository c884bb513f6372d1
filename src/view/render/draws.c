// Records a list of instances as the fewest calls to the GPU.
#include "view/render/frame.h"

static bool is_one_call(drift_item_state a, drift_item_state b)
{
    return !a.batch && memcmp(&a, &b, sizeof(a)) == 0;
}

static uint32_t other_side(uint32_t cull)
{
    return cull == DRIFT_CULL_BACK ? DRIFT_CULL_FRONT : DRIFT_CULL_BACK;
}

static drift_gpu_pipeline depth_pipeline(const drift_pipelines *pipelines, drift_item_state state,
                                         drift_draw_purpose pass)
{
    const drift_class_pipelines *own = &pipelines->classes.items[state.class];
    const drift_gpu_pipeline none = {0};
    switch (pass) {
    case DRIFT_FOR_EARLY_DEPTH:
        return state.holed ? own->early_holes : pipelines->early_depths[state.cull];
    case DRIFT_FOR_EARLY_INSIDES:
        return state.holed || !state.cull ? none : pipelines->early_depths[other_side(state.cull)];
    case DRIFT_FOR_COVERAGE:
        return own->coverage;
    case DRIFT_FOR_PANES:
        return own->pane;
    default:
        return state.holed ? own->holes : pipelines->depths[state.cull];
    }
}

// Null if the state has no part in this pass.
static drift_gpu_pipeline pipeline_for(const drift_pipelines *pipelines, drift_item_state state,
                                       drift_topology topology, drift_draw_purpose pass)
{
    const drift_gpu_pipeline *lit = pipelines->classes.items[state.class].lit[topology];
    const drift_gpu_pipeline none = {0};
    if (pass == DRIFT_FOR_LIGHT) {
        return lit[state.cull];
    }
    if (pass == DRIFT_FOR_INSIDES) {
        return state.cull ? lit[other_side(state.cull)] : none;
    }
    return topology == DRIFT_TRIANGLES ? depth_pipeline(pipelines, state, pass) : none;
}

void drift_draw_run(drift_renderer *renderer, drift_item_state state, drift_instance_list run)
{
    drift_gpu *gpu = renderer->gpu;
    const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, state.mesh);
    drift_gpu_buffer instances = renderer->instance_buffer.buffer;
    if (state.batch) {
        const drift_item *item =
            &renderer->objects.items.items[renderer->instances.items[run.first]];
        instances = renderer->lists.counts;
        run = (drift_instance_list){item->first_member, item->member_count};
    }
    drift_gpu_set_stream(gpu, DRIFT_STREAM_POSITIONS, mesh->positions, 0);
    drift_gpu_set_stream(gpu, DRIFT_STREAM_INSTANCES, instances, run.first * sizeof(uint32_t));
    drift_gpu_set_indices(gpu, mesh->indices, mesh->index_size);
    drift_gpu_draw_indexed(gpu, 0, mesh->index_count, run.count);
}

static void draw_run(drift_renderer *renderer, drift_item_state state, drift_instance_list run,
                     drift_draw_purpose pass)
{
    drift_gpu *gpu = renderer->gpu;
    const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, state.mesh);
    const drift_gpu_pipeline pipeline =
        pipeline_for(&renderer->pipelines, state, mesh->topology, pass);
    if (!pipeline.generation) {
        return;
    }
    drift_gpu_set_pipeline(gpu, pipeline);
    if (state.holed || pass == DRIFT_FOR_LIGHT || pass == DRIFT_FOR_INSIDES) {
        const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, state.texture_set);
        drift_gpu_set_group(gpu, 1, set->group, 0);
        drift_gpu_set_stream(gpu, DRIFT_STREAM_VERTICES, mesh->vertices, 0);
    }
    drift_draw_run(renderer, state, run);
}

static drift_item_state state_of(const drift_frame_plan *frame, uint32_t instance,
                                 drift_draw_purpose pass)
{
    const drift_item_state state = frame->states[frame->renderer->instances.items[instance]];
    return pass == DRIFT_FOR_SHADOW ? drift_shadow_state(state) : state;
}

void drift_draw_instances(const drift_frame_plan *frame, drift_instance_list list,
                          drift_draw_purpose pass)
{
    const uint32_t end = list.first + list.count;
    for (uint32_t first = list.first; first < end;) {
        const drift_item_state state = state_of(frame, first, pass);
        uint32_t next = first + 1;
        while (next < end && is_one_call(state, state_of(frame, next, pass))) {
            ++next;
        }
        draw_run(frame->renderer, state, (drift_instance_list){first, next - first}, pass);
        first = next;
    }
}

static drift_gpu_texture either(drift_gpu_texture wanted, drift_gpu_texture blank)
{
    return wanted.generation ? wanted : blank;
}

static drift_gpu_group find_group(drift_renderer *renderer, bool lit, drift_gpu_texture occlusion,
                                  drift_gpu_texture reflections, drift_gpu_texture panes)
{
    const drift_gpu_texture atlas = either(renderer->shadows.atlas, renderer->blank_depth);
    const drift_gpu_resource resources[DRIFT_VIEW_BINDINGS] = {
        [DRIFT_VIEW_UNIFORMS] = {.buffer = renderer->uniform_buffer.buffer,
                                 .size = sizeof(view_uniforms)},
        [DRIFT_VIEW_DATA_SAMPLER] = {.sampler = renderer->samplers.nearest},
        [DRIFT_VIEW_OBJECTS] = {.texture = renderer->objects.records.texture},
        [DRIFT_VIEW_SHADING_DATA] = {.texture = renderer->shading_data.texture},
        [DRIFT_VIEW_MEMBERS] = {.texture = renderer->lists.members.texture},
        [DRIFT_VIEW_SHADOW_ATLAS] = {.texture = atlas},
        [DRIFT_VIEW_SHADOW_SAMPLER] = {.sampler = renderer->samplers.shadow},
        [DRIFT_VIEW_LOOKUP] = {.texture = renderer->lookup},
        [DRIFT_VIEW_PROBES] = {.texture = renderer->probe},
        [DRIFT_VIEW_LINEAR_SAMPLER] = {.sampler = renderer->samplers.linear},
        [DRIFT_VIEW_OCCLUSION] = {.texture = either(occlusion, renderer->blank)},
        [DRIFT_VIEW_SHADOW_DEPTHS] = {.texture = atlas},
        [DRIFT_VIEW_PATTERNS] = {.texture = either(renderer->lights.patterns.texture,
                                                   renderer->blank_map)},
        [DRIFT_VIEW_REFLECTIONS] = {.texture = either(reflections, renderer->blank_map)},
        [DRIFT_VIEW_PANES] = {.texture = either(panes, renderer->blank)},
    };
    const drift_gpu_layout layout =
        lit ? renderer->pipelines.view_layout : renderer->pipelines.shadow_layout;
    const uint32_t count = lit ? DRIFT_VIEW_BINDINGS : DRIFT_VIEW_SHADOW_ATLAS;
    return drift_group_cache_find(&renderer->groups, renderer->gpu, layout, resources, count);
}

drift_gpu_group drift_view_group(drift_renderer *renderer, drift_gpu_texture occlusion,
                                 drift_gpu_texture reflections, drift_gpu_texture panes)
{
    return find_group(renderer, true, occlusion, reflections, panes);
}

drift_gpu_group drift_depth_group(drift_renderer *renderer)
{
    const drift_gpu_texture none = {0};
    return find_group(renderer, false, none, none, none);
}

void drift_draw_depth(const drift_frame_plan *frame, drift_instance_list list, uint32_t uniforms,
                      drift_draw_purpose pass)
{
    drift_gpu_set_group(frame->renderer->gpu, 0, drift_depth_group(frame->renderer), uniforms);
    drift_draw_instances(frame, list, pass);
}
