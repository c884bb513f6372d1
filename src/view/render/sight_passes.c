// The passes that draw sights: depth, what is solid, and then what is blended over it.
#include "view/render/frame.h"

static bool is_weighted(const drift_sight *sight)
{
    return sight->purpose == SIGHT_VIEW && sight->visible.weighted.count > 0;
}

static void enter(const drift_sight_passes *passes, const drift_sight *sight)
{
    if (sight->viewport.width > 0) {
        drift_gpu_set_viewport(passes->frame->renderer->gpu, sight->viewport);
    }
}

static void draw_lit(const drift_sight_passes *passes, drift_instance_list list, uint32_t uniforms,
                     drift_draw_purpose purpose)
{
    drift_renderer *renderer = passes->frame->renderer;
    const drift_gpu_group group = drift_view_group(
        renderer, drift_graph_find(&renderer->graph, passes->occlusion),
        drift_graph_find(&renderer->graph, passes->reflections), renderer->shadows.panes);
    drift_gpu_set_group(renderer->gpu, 0, group, uniforms);
    drift_draw_instances(passes->frame, list, purpose);
}

// Settles what is nearest first, so that each sample is lit once.
static void record_early_depth(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    for (const drift_sight *sight = passes->sights; sight < passes->sights + passes->count;
         ++sight) {
        enter(passes, sight);
        drift_draw_depth(passes->frame, sight->visible.solid, sight->uniforms,
                         DRIFT_FOR_EARLY_DEPTH);
        if (sight->purpose == SIGHT_GRID) {
            drift_draw_instances(passes->frame, sight->visible.solid, DRIFT_FOR_EARLY_INSIDES);
        }
    }
}

static void draw_solid(const drift_sight_passes *passes, const drift_sight *sight)
{
    const drift_frame_plan *frame = passes->frame;
    if (frame->has_dithered) {
        drift_draw_depth(frame, sight->visible.solid, sight->uniforms, DRIFT_FOR_COVERAGE);
    }
    if (sight->purpose == SIGHT_GRID) {
        draw_lit(passes, sight->visible.solid, sight->uniforms, DRIFT_FOR_INSIDES);
    }
    draw_lit(passes, sight->visible.solid, sight->uniforms, DRIFT_FOR_LIGHT);
    if (sight->purpose != SIGHT_SKIN) {
        drift_screen_bind(&sight->background, frame->lighting.panorama, (drift_gpu_texture){0});
        drift_gpu_draw(frame->renderer->gpu, 0, 3, 1);
    }
}

static drift_instance_list sorted_of(const drift_sight *sight)
{
    drift_instance_list list = sight->visible.blended;
    if (is_weighted(sight)) {
        list.count = sight->visible.weighted.first - list.first;
    }
    return list;
}

static void record_scene(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    for (const drift_sight *sight = passes->sights; sight < passes->sights + passes->count;
         ++sight) {
        enter(passes, sight);
        draw_solid(passes, sight);
        drift_instance_list sorted = sorted_of(sight);
        sorted.count = passes->glass.label ? sight->visible.behind_glass : sorted.count;
        // A blend would spoil the distances that a grid keeps in alpha.
        if (sight->purpose != SIGHT_GRID) {
            draw_lit(passes, sorted, sight->uniforms, DRIFT_FOR_LIGHT);
        }
    }
}

// The rest are for a view, which is alone in its passes.
static void record_glass(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    const drift_sight *sight = passes->sights;
    const drift_instance_list sorted = sorted_of(sight);
    const uint32_t drawn = sight->visible.behind_glass;
    draw_lit(passes, (drift_instance_list){sorted.first + drawn, sorted.count - drawn},
             sight->uniforms, DRIFT_FOR_LIGHT);
}

static void record_light_sum(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    draw_lit(passes, passes->sights->visible.weighted, passes->sights->light_sum_uniforms,
             DRIFT_FOR_LIGHT);
}

static void record_cover_sum(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    draw_lit(passes, passes->sights->visible.weighted, passes->sights->cover_sum_uniforms,
             DRIFT_FOR_LIGHT);
}

// And what is added goes over it.
static void record_weighted_mean(void *user, const drift_graph_pass *pass)
{
    const drift_sight_passes *passes = user;
    const drift_sight *sight = passes->sights;
    drift_renderer *renderer = passes->frame->renderer;
    const drift_screen_draw mean = {.renderer = renderer,
                                    .pipeline = renderer->pipelines.weighted_mean};
    drift_screen_bind(&mean, drift_graph_find(&renderer->graph, pass->reads[2]),
                      drift_graph_find(&renderer->graph, pass->reads[3]));
    drift_gpu_draw(renderer->gpu, 0, 3, 1);
    const uint32_t first = sight->visible.weighted.first + sight->visible.weighted.count;
    const uint32_t end = sight->visible.blended.first + sight->visible.blended.count;
    draw_lit(passes, (drift_instance_list){first, end - first}, sight->uniforms, DRIFT_FOR_LIGHT);
}

// Gives the pass a new target, and returns the picture that it ends up as.
static drift_graph_texture give_target(drift_graph_pass *pass, const drift_sight_passes *passes)
{
    drift_renderer *renderer = passes->frame->renderer;
    drift_gpu_texture_desc desc = {"scene", DRIFT_SCENE_FORMAT, .width = passes->width,
                                   .height = passes->height};
    const drift_graph_texture picture = drift_graph_create(&renderer->graph, desc);
    desc.samples = renderer->pipelines.samples;
    pass->color = desc.samples > 1 ? drift_graph_create(&renderer->graph, desc) : picture;
    pass->resolve = desc.samples > 1 ? picture : (drift_graph_texture){0};
    return picture;
}

static void add_weighted_passes(drift_graph_pass scene, const drift_sight_passes *passes)
{
    drift_graph *graph = &passes->frame->renderer->graph;
    scene.label = "transparency";
    drift_graph_pass sum = scene;
    sum.record = record_light_sum;
    scene.reads[2] = give_target(&sum, passes);
    drift_graph_add(graph, &sum);
    sum.record = record_cover_sum;
    scene.reads[3] = give_target(&sum, passes);
    drift_graph_add(graph, &sum);
    scene.record = record_weighted_mean;
    drift_graph_add(graph, &scene);
}

drift_graph_texture drift_add_sight_passes(drift_sight_passes passes)
{
    drift_renderer *renderer = passes.frame->renderer;
    drift_graph *graph = &renderer->graph;
    drift_sight_passes *kept = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight_passes, 1);
    *kept = passes;
    const drift_gpu_texture_desc depth = {"scene", DRIFT_DEPTH_FORMAT, passes.width, passes.height,
                                          .samples = renderer->pipelines.samples};
    drift_graph_pass pass = {.label = "early depth",
                             .depth = drift_graph_create(graph, depth),
                             .record = record_early_depth,
                             .user = kept};
    drift_graph_add(graph, &pass);

    const drift_graph_texture picture = give_target(&pass, kept);
    pass.label = passes.label;
    pass.reads[0] = passes.occlusion;
    pass.reads[1] = passes.reflections;
    pass.record = record_scene;
    drift_graph_add(graph, &pass);
    if (passes.glass.label) {
        pass.label = "glass";
        pass.record = record_glass;
        drift_add_mip_passes(renderer, pass.label, picture, passes.reflections, passes.glass,
                             passes.glass.layers - 1);
        drift_graph_add(graph, &pass);
    }
    if (is_weighted(passes.sights)) {
        add_weighted_passes(pass, kept);
    }
    return picture;
}
