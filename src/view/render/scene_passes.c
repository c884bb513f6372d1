// The passes that draw a view's objects: into the sun's cascades, for depth, and then lit.
#include "view/render/frame.h"

static bool same_state(drift_item_state a, drift_item_state b)
{
    return a.mesh == b.mesh && a.texture_set == b.texture_set && a.variant == b.variant;
}

typedef enum purpose {
    FOR_LIGHT,
    FOR_SHADOW,
    FOR_PREPASS,
    FOR_EARLY_DEPTH,
} purpose;

// Null if the state has no part in this pass. Sets whether it reads the material.
static drift_gpu_pipeline pipeline_for(const drift_pipelines *pipelines, uint32_t variant,
                                       purpose pass, bool *reads_material)
{
    if (pass == FOR_LIGHT || pass == FOR_SHADOW) {
        *reads_material = variant != DRIFT_VARIANT_SOLID_SHADOW;
        return pipelines->variants[variant];
    }
    const bool masked = variant >= DRIFT_VARIANT_FIRST_MASKED;
    const uint32_t cull = variant % DRIFT_CULL_MODES;
    *reads_material = masked;
    if (drift_variant_topology(variant) != DRIFT_TRIANGLES || (pass == FOR_EARLY_DEPTH && masked)) {
        return (drift_gpu_pipeline){0};
    }
    return pass == FOR_EARLY_DEPTH ? pipelines->early_depths[cull]
                                   : pipelines->prepasses[masked][cull];
}

static void draw_run(drift_renderer *renderer, drift_item_state state, drift_instance_list run,
                     purpose pass)
{
    drift_gpu *gpu = renderer->gpu;
    const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, state.mesh);
    bool reads_material;
    const drift_gpu_pipeline pipeline =
        pipeline_for(&renderer->pipelines, state.variant, pass, &reads_material);
    if (!pipeline.generation) {
        return;
    }
    drift_gpu_set_pipeline(gpu, pipeline);
    if (reads_material) {
        const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, state.texture_set);
        drift_gpu_set_group(gpu, 1, set->group, 0);
        drift_gpu_set_stream(gpu, DRIFT_STREAM_VERTICES, mesh->vertices, 0);
    }
    drift_gpu_set_stream(gpu, DRIFT_STREAM_POSITIONS, mesh->positions, 0);
    drift_gpu_set_stream(gpu, DRIFT_STREAM_INSTANCES, renderer->instance_buffer.buffer,
                         run.first * sizeof(uint32_t));
    drift_gpu_set_indices(gpu, mesh->indices, mesh->index_size);
    drift_gpu_draw_indexed(gpu, 0, mesh->index_count, run.count);
}

static drift_item_state state_of(const drift_frame_plan *frame, uint32_t instance, purpose pass)
{
    const drift_item_state state = frame->states[frame->renderer->instances.items[instance]];
    return pass == FOR_SHADOW ? drift_shadow_state(state) : state;
}

static void draw_list(const drift_frame_plan *frame, drift_instance_list list, purpose pass)
{
    const uint32_t end = list.first + list.count;
    for (uint32_t first = list.first; first < end;) {
        const drift_item_state state = state_of(frame, first, pass);
        uint32_t next = first + 1;
        while (next < end && same_state(state, state_of(frame, next, pass))) {
            ++next;
        }
        draw_run(frame->renderer, state, (drift_instance_list){first, next - first}, pass);
        first = next;
    }
}

// With no atlas, it is the group for passes that draw only depth.
static drift_gpu_group view_group(drift_renderer *renderer, drift_gpu_texture atlas,
                                  drift_gpu_texture occlusion)
{
    const drift_gpu_resource resources[DRIFT_VIEW_BINDINGS] = {
        [DRIFT_VIEW_UNIFORMS] = {.buffer = renderer->uniform_buffer.buffer,
                                 .size = sizeof(view_uniforms)},
        [DRIFT_VIEW_DATA_SAMPLER] = {.sampler = renderer->samplers.nearest},
        [DRIFT_VIEW_OBJECTS] = {.texture = renderer->objects.records.texture},
        [DRIFT_VIEW_SHADING_DATA] = {.texture = renderer->shading_data.texture},
        [DRIFT_VIEW_SHADOW_ATLAS] = {.texture = atlas},
        [DRIFT_VIEW_SHADOW_SAMPLER] = {.sampler = renderer->samplers.shadow},
        [DRIFT_VIEW_LOOKUP] = {.texture = renderer->lookup},
        [DRIFT_VIEW_PROBES] = {.texture = renderer->probe},
        [DRIFT_VIEW_LINEAR_SAMPLER] = {.sampler = renderer->samplers.linear},
        [DRIFT_VIEW_OCCLUSION] = {.texture = occlusion.generation ? occlusion : renderer->blank},
    };
    const drift_gpu_layout layout =
        atlas.generation ? renderer->pipelines.view_layout : renderer->pipelines.shadow_layout;
    const uint32_t count = atlas.generation ? DRIFT_VIEW_BINDINGS : DRIFT_VIEW_SHADOW_ATLAS;
    return drift_group_cache_find(&renderer->groups, renderer->gpu, layout, resources, count);
}

static void record_shadows(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_view_plan *view = user;
    drift_renderer *renderer = view->frame->renderer;
    const drift_gpu_group group =
        view_group(renderer, (drift_gpu_texture){0}, (drift_gpu_texture){0});
    const uint32_t size = renderer->settings.shadow_size;
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        drift_gpu_set_viewport(renderer->gpu,
                               (drift_gpu_rectangle){i % 2 * size, i / 2 * size, size, size});
        drift_gpu_set_group(renderer->gpu, 0, group, view->cascade_uniforms[i]);
        draw_list(view->frame, view->casters[i], FOR_SHADOW);
    }
}

static void draw_depth(const drift_view_plan *view, purpose pass)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_gpu_set_group(renderer->gpu, 0,
                        view_group(renderer, (drift_gpu_texture){0}, (drift_gpu_texture){0}),
                        view->uniforms);
    draw_list(view->frame, view->solid, pass);
}

static void record_prepass(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    draw_depth(user, FOR_PREPASS);
}

// Settles what is nearest first, so that each sample is lit once.
static void record_early_depth(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    draw_depth(user, FOR_EARLY_DEPTH);
}

static void record_scene(void *user, const drift_graph_pass *pass)
{
    const drift_view_plan *view = user;
    drift_renderer *renderer = view->frame->renderer;
    const drift_gpu_group group =
        view_group(renderer, drift_graph_find(&renderer->graph, pass->reads[0]),
                   drift_graph_find(&renderer->graph, pass->reads[1]));
    drift_gpu_set_group(renderer->gpu, 0, group, view->uniforms);
    draw_list(view->frame, view->solid, FOR_LIGHT);

    drift_screen_bind(&view->background, view->frame->lighting.panorama, (drift_gpu_texture){0});
    drift_gpu_draw(renderer->gpu, 0, 3, 1);

    drift_gpu_set_group(renderer->gpu, 0, group, view->uniforms);
    draw_list(view->frame, view->blended, FOR_LIGHT);
}

static view_uniforms describe_view(drift_view_plan *view)
{
    drift_cell_position eye = {0};
    drift_split_position(view->camera.eye, &eye);
    view_uniforms uniforms = {
        .clip_from_world = view->camera.clip_from_world,
        .eye_cell = eye.cell,
        .eye_offset = drift_vec4_from(eye.offset, 0),
        .forward_is_orthographic = drift_vec4_from(view->camera.forward, view->camera.orthographic),
    };
    uniforms.lights.w = view->frame->renderer->settings.ao;
    drift_lights_describe(view, &uniforms);
    if (view->has_shadows) {
        drift_cascades_describe(&view->cascades, view->frame->renderer->settings.shadow_size,
                                &uniforms);
    }
    return uniforms;
}

static drift_graph_texture add_shadow_pass(drift_view_plan *view, view_uniforms uniforms)
{
    drift_renderer *renderer = view->frame->renderer;
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        uniforms.clip_from_world = drift_cascade_matrix(&view->cascades, i);
        view->cascade_uniforms[i] = drift_push_uniforms(renderer, &uniforms, sizeof(uniforms));
    }
    const uint32_t side = 2 * renderer->settings.shadow_size;
    const drift_graph_texture atlas = drift_graph_create(
        &renderer->graph,
        (drift_gpu_texture_desc){
            .label = "shadow atlas", .format = DRIFT_DEPTH_FORMAT, .width = side, .height = side});
    drift_graph_add(&renderer->graph, &(drift_graph_pass){.label = "shadows",
                                                          .depth = atlas,
                                                          .record = record_shadows,
                                                          .user = view});
    return atlas;
}

static drift_graph_texture add_prepass(drift_view_plan *view)
{
    drift_graph *graph = &view->frame->renderer->graph;
    const drift_graph_texture depth =
        drift_graph_create(graph, drift_half_size_target(view, "prepass", DRIFT_DEPTH_FORMAT));
    drift_graph_add(
        graph, &(drift_graph_pass){
                   .label = "prepass", .depth = depth, .record = record_prepass, .user = view});
    return depth;
}

void drift_add_scene_passes(drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_graph *graph = &renderer->graph;
    const view_uniforms uniforms = describe_view(view);
    view->uniforms = drift_push_uniforms(renderer, &uniforms, sizeof(uniforms));
    view->background = drift_background_draw(view);
    view->shadow_atlas = view->has_shadows ? add_shadow_pass(view, uniforms)
                                           : drift_graph_import(graph, renderer->blank_depth);

    if (renderer->settings.ao || renderer->lines.given.count > 0) {
        view->depth = add_prepass(view);
    }
    const drift_graph_texture occlusion = renderer->settings.ao
                                              ? drift_add_occlusion_passes(view, view->depth)
                                              : (drift_graph_texture){0};

    drift_gpu_texture_desc target = {.label = "scene",
                                     .format = DRIFT_SCENE_FORMAT,
                                     .width = view->rectangle.width,
                                     .height = view->rectangle.height,
                                     .samples = 1};
    view->scene = drift_graph_create(graph, target);
    drift_graph_pass pass = {
        .label = "scene",
        .color = view->scene,
        .reads = {view->shadow_atlas, occlusion, view->frame->lookup, view->frame->probe},
        .record = record_scene,
        .user = view,
    };
    target.samples = renderer->pipelines.samples;
    if (target.samples > 1) {
        pass.color = drift_graph_create(graph, target);
        pass.resolve = view->scene;
    }
    target.format = DRIFT_DEPTH_FORMAT;
    pass.depth = drift_graph_create(graph, target);
    drift_graph_add(graph, &(drift_graph_pass){.label = "early depth",
                                               .depth = pass.depth,
                                               .record = record_early_depth,
                                               .user = view});
    drift_graph_add(graph, &pass);
}
