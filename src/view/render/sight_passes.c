// The passes that draw sights: depth, what is solid, and then what is blended over it.
#include "view/render/frame.h"

static bool is_weighted(const drift_sight *sight)
{
    return sight->purpose == SIGHT_VIEW && sight->visible.weighted.count > 0;
}

static bool blends_apart(const drift_sight_passes *passes)
{
    return passes->apart || passes->glass.label;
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
    if (sight->purpose != SIGHT_SKIN && !passes->see_through) {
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
        // A blend would spoil the distances that a grid keeps in alpha.
        if (!blends_apart(passes) && sight->purpose != SIGHT_GRID) {
            draw_lit(passes, sorted_of(sight), sight->uniforms, DRIFT_FOR_LIGHT);
        }
    }
}

// The rest are for a view, which is alone in its passes.
static drift_instance_list behind_glass(const drift_sight_passes *passes)
{
    const drift_renderer *renderer = passes->frame->renderer;
    const drift_instance_list sorted = sorted_of(passes->sights);
    uint32_t count = 0;
    for (; passes->glass.label && count < sorted.count; ++count) {
        const drift_item *item =
            &renderer->objects.items.items[renderer->instances.items[sorted.first + count]];
        const drift_material_entry *material =
            drift_pool_at(&renderer->materials, item->material.slot);
        if (material->transmits) {
            break;
        }
    }
    return (drift_instance_list){sorted.first, count};
}

static void record_behind_glass(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    draw_lit(passes, behind_glass(passes), passes->sights->uniforms, DRIFT_FOR_LIGHT);
}

static void record_blended(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_sight_passes *passes = user;
    const drift_instance_list sorted = sorted_of(passes->sights);
    const uint32_t drawn = behind_glass(passes).count;
    draw_lit(passes, (drift_instance_list){sorted.first + drawn, sorted.count - drawn},
             passes->sights->uniforms, DRIFT_FOR_LIGHT);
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

static drift_scene_targets create_targets(const drift_sight_passes *passes,
                                          drift_graph_texture depth)
{
    drift_renderer *renderer = passes->frame->renderer;
    drift_gpu_texture_desc desc = {"scene", DRIFT_SCENE_FORMAT, .width = passes->width,
                                   .height = passes->height};
    const drift_graph_texture picture = drift_graph_create(&renderer->graph, desc);
    desc.samples = renderer->pipelines.samples;
    return (drift_scene_targets){
        desc.samples > 1 ? drift_graph_create(&renderer->graph, desc) : picture, depth, picture};
}

static drift_graph_pass lit_pass(drift_sight_passes *passes, drift_scene_targets targets,
                                 const char *label,
                                 void (*record)(void *, const drift_graph_pass *))
{
    const bool resolves = targets.color.id != targets.picture.id;
    return (drift_graph_pass){.label = label,
                              .color = targets.color,
                              .resolve = {resolves ? targets.picture.id : 0},
                              .depth = targets.depth,
                              .see_through = passes->see_through,
                              .reads = {passes->occlusion, passes->reflections},
                              .record = record,
                              .user = passes};
}

static void add_weighted_passes(drift_sight_passes *passes, drift_scene_targets targets)
{
    const char *label = "transparency";
    drift_graph *graph = &passes->frame->renderer->graph;
    const drift_scene_targets light = create_targets(passes, targets.depth);
    const drift_scene_targets cover = create_targets(passes, targets.depth);
    drift_graph_pass pass = lit_pass(passes, light, label, record_light_sum);
    drift_graph_add(graph, &pass);
    pass = lit_pass(passes, cover, label, record_cover_sum);
    drift_graph_add(graph, &pass);
    pass = lit_pass(passes, targets, label, record_weighted_mean);
    pass.reads[2] = light.picture;
    pass.reads[3] = cover.picture;
    drift_graph_add(graph, &pass);
}

drift_scene_targets drift_add_solid_passes(drift_sight_passes *passes)
{
    drift_renderer *renderer = passes->frame->renderer;
    drift_graph *graph = &renderer->graph;
    const drift_gpu_texture_desc depth = {"scene", DRIFT_DEPTH_FORMAT, passes->width,
                                          passes->height, .samples = renderer->pipelines.samples};
    const drift_scene_targets targets = create_targets(passes, drift_graph_create(graph, depth));
    drift_graph_add(graph, &(drift_graph_pass){.label = "early depth",
                                               .depth = targets.depth,
                                               .record = record_early_depth,
                                               .user = passes});
    const drift_graph_pass pass = lit_pass(passes, targets, passes->label, record_scene);
    drift_graph_add(graph, &pass);
    return targets;
}

void drift_add_blended_passes(drift_sight_passes *passes, drift_scene_targets targets)
{
    drift_renderer *renderer = passes->frame->renderer;
    const char *label = passes->glass.label ? "glass" : "blended";
    if (behind_glass(passes).count > 0) {
        const drift_graph_pass pass = lit_pass(passes, targets, "blended", record_behind_glass);
        drift_graph_add(&renderer->graph, &pass);
    }
    if (passes->glass.label) {
        drift_add_mip_passes(renderer, label, targets.picture, passes->reflections, passes->glass,
                             passes->glass.layers - 1);
    }
    if (blends_apart(passes)) {
        const drift_graph_pass pass = lit_pass(passes, targets, label, record_blended);
        drift_graph_add(&renderer->graph, &pass);
    }
    if (is_weighted(passes->sights)) {
        add_weighted_passes(passes, targets);
    }
}

drift_graph_texture drift_add_sight_passes(drift_sight_passes passes)
{
    drift_sight_passes *kept =
        DRIFT_ARENA_NEW(&passes.frame->renderer->scratch, drift_sight_passes, 1);
    *kept = passes;
    const drift_scene_targets targets = drift_add_solid_passes(kept);
    drift_add_blended_passes(kept, targets);
    return targets.picture;
}
