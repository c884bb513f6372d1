// The passes of one view, up to its picture in linear light.
#include "view/render/post/post.h"

enum {
    DITHER_STRIDE = 23 // with which a pixel meets levels from all over the range in any few frames
};

typedef struct depth_draw {
    const drift_frame_plan *frame;
    drift_instance_list list;
    uint32_t uniforms;
} depth_draw;

static void record_depth(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const depth_draw *draw = user;
    drift_draw_depth(draw->frame, draw->list, draw->uniforms, DRIFT_FOR_PREPASS);
}

// With no jitter, so that what is made from it keeps still.
static void add_depth_pass(const drift_view_plan *view, drift_graph_texture depth, int32_t purpose,
                           drift_instance_list list)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_sight sight =
        drift_sight_make(&view->vantage, &view->camera, purpose, &view->visible);
    depth_draw *draw = DRIFT_ARENA_NEW(&renderer->scratch, depth_draw, 1);
    *draw = (depth_draw){view->frame, list, sight.uniforms};
    const char *label = drift_graph_describe(&renderer->graph, depth).label;
    drift_graph_add(
        &renderer->graph,
        &(drift_graph_pass){.label = label, .depth = depth, .record = record_depth, .user = draw});
}

static drift_graph_texture create_full_depth(const drift_view_plan *view)
{
    return drift_graph_create(&view->frame->renderer->graph,
                              (drift_gpu_texture_desc){"steady depth", DRIFT_DEPTH_FORMAT,
                                                       .width = view->size.width,
                                                       .height = view->size.height});
}

drift_graph_texture drift_steady_depth(drift_view_plan *view)
{
    if (!view->steady_depth.id) {
        view->steady_depth = create_full_depth(view);
        add_depth_pass(view, view->steady_depth, SIGHT_VIEW, view->visible.solid);
    }
    return view->steady_depth;
}

static void count_lights(drift_render_stats *stats, drift_light_counts counts)
{
    stats->lights_shown += counts.shown;
    stats->lights_faded += counts.faded;
    stats->lights_left_out += counts.left_out;
    stats->lamp_shadows += counts.with_shadows;
    stats->shadows_left_out += counts.without_shadows;
}

static drift_vantage light_view(const drift_view_plan *view)
{
    drift_frame_plan *frame = view->frame;
    drift_vantage vantage = drift_vantage_make(frame, view->camera.eye);
    if (frame->sun_casts) {
        const drift_vec3 toward_sun = drift_vec3_negate(frame->lighting.sun->light.direction);
        drift_vantage_add_sun_shadows(
            &vantage, drift_cascades_fit(&view->camera, toward_sun, &frame->renderer->settings,
                                         drift_has_wall_mirror(frame->renderer)));
    }
    count_lights(&frame->renderer->stats, drift_vantage_add_lights(&vantage, &view->camera));
    drift_vantage_add_baked(&vantage, DRIFT_VOLUME_GRID);
    drift_vantage_add_baked(&vantage, DRIFT_VOLUME_PROBE);
    drift_vantage_add_decals(&vantage);
    return vantage;
}

// What the lit scene reads: occlusion, mirrors and the like.
static void add_inputs(drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    const bool reads_screen = renderer->settings.ao || view->frame->traces_screen;
    if (reads_screen || renderer->lines.given.count > 0) {
        view->prepass = drift_graph_create(
            &renderer->graph, drift_prepass_target(view, "prepass", DRIFT_DEPTH_FORMAT));
        add_depth_pass(view, view->prepass, SIGHT_REFLECTION, view->visible.solid);
    }
    if (reads_screen) {
        view->occlusion = drift_add_occlusion_passes(view, view->prepass);
    }
    drift_add_reflection_passes(view, &view->vantage);
    view->vantage.uniforms.has_occlusion = renderer->settings.ao;
    view->vantage.uniforms.see_through = view->desc->see_through;
}

static drift_sight_passes *passes_for(const drift_view_plan *view, const drift_sight *sight,
                                      drift_size size, bool apart)
{
    drift_sight_passes *passes =
        DRIFT_ARENA_NEW(&view->frame->renderer->scratch, drift_sight_passes, 1);
    *passes = (drift_sight_passes){
        .label = "scene",
        .frame = view->frame,
        .sights = sight,
        .count = 1,
        .width = size.width,
        .height = size.height,
        .occlusion = view->occlusion,
        .reflections = view->reflections,
        .apart = apart,
        .see_through = view->desc->see_through,
    };
    if (sight->visible.blended.count > 0) {
        passes->glass = view->glass;
    }
    return passes;
}

static drift_sight jittered_sight(const drift_view_plan *view)
{
    drift_vantage vantage = view->vantage;
    drift_visible visible = view->visible;
    if (view->temporal) {
        vantage.uniforms.finer =
            drift_max(1 - (float)view->drawn.height / (float)view->size.height, 0);
        vantage.uniforms.dither_shift = FADE_LEVELS + DITHER_STRIDE * (int32_t)view->history->phase;
        visible.blended.count = visible.gathered;
        visible.weighted.count = 0;
    }
    return drift_sight_make(&vantage, &view->jittered, SIGHT_VIEW, &visible);
}

// The blended things that TAA has not gathered.
static void add_late_passes(const drift_view_plan *view, drift_scene_targets targets)
{
    drift_visible late = view->visible;
    late.blended.first += late.gathered;
    late.blended.count -= late.gathered;
    drift_sight *sight = DRIFT_ARENA_NEW(&view->frame->renderer->scratch, drift_sight, 1);
    *sight = drift_sight_make(&view->vantage, &view->camera, SIGHT_VIEW, &late);
    drift_add_blended_passes(passes_for(view, sight, view->size, true), targets);
}

static drift_graph_texture copy_scene_depth(const drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_graph_texture copy = drift_graph_create(
        &renderer->graph, drift_graph_describe(&renderer->graph, view->scene.depth));
    const drift_vec4 whole = {0, 0, (float)view->drawn.width, (float)view->drawn.height};
    drift_screen_draw draw =
        drift_screen_draw_make(renderer, renderer->pipelines.depth_copy, &whole, sizeof(whole));
    draw.sampler = renderer->samplers.nearest;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "steady depth", .depth = copy, .reads = {view->scene.depth}},
        draw);
    return copy;
}

// What a game's passes have drawn is in the scene's depth alone. The rest of that is left out,
// since its jitter would eat into markings and outlines.
static void add_depth_of_passes(const drift_view_plan *view, drift_graph_texture depth)
{
    const drift_effect_call call = {.reads = {[DRIFT_READ_DEPTH] = view->scene.depth,
                                              [DRIFT_READ_CORRECTION] = view->depth_before_passes}};
    drift_add_effect_to(view->frame->renderer, DRIFT_EFFECT_ADDED_DEPTH,
                        (drift_graph_pass){.depth = depth}, &call);
}

// They have a depth of their own, which they may write to.
static bool add_passes_over_scene(drift_view_plan *view, drift_error *error)
{
    const bool has_passes = drift_has_passes(view->frame->renderer, DRIFT_PASS_OVER_SCENE);
    const bool blends = view->temporal && view->frame->has_blended;
    if (view->temporal && !drift_add_temporal_passes(view, has_passes || blends, error)) {
        return false;
    }
    if (!has_passes && !blends) {
        return drift_add_meter_passes(view, error);
    }
    // With none in sight the passes still run, empty, so that turning round makes no texture.
    const bool tested = has_passes || view->visible.blended.count > view->visible.gathered;
    const drift_scene_targets targets = {view->picture, create_full_depth(view), view->picture};
    if (view->depth_before_passes.id) {
        add_depth_of_passes(view, targets.depth);
    }
    add_depth_pass(view, targets.depth, SIGHT_VIEW,
                   tested ? view->visible.solid : (drift_instance_list){0});
    if (blends) {
        add_late_passes(view, targets);
    }
    if (!drift_add_meter_passes(view, error)) {
        return false;
    }
    drift_add_view_passes(view, DRIFT_PASS_OVER_SCENE, targets);
    return true;
}

bool drift_add_scene_passes(drift_view_plan *view, drift_error *error)
{
    drift_renderer *renderer = view->frame->renderer;
    view->vantage = light_view(view);
    view->visible = drift_find_visible(view->frame, &view->camera);
    renderer->stats.visible += view->visible.solid.count + view->visible.blended.count;
    add_inputs(view);

    view->sight = jittered_sight(view);
    const bool has_passes = drift_has_passes(renderer, DRIFT_PASS_IN_SCENE);
    drift_sight_passes *passes = passes_for(view, &view->sight, view->drawn, has_passes);
    view->scene = drift_add_solid_passes(passes);
    view->picture = view->scene.picture;
    if (view->temporal && has_passes) {
        view->depth_before_passes = copy_scene_depth(view);
    }
    drift_add_view_passes(view, DRIFT_PASS_IN_SCENE, view->scene);
    drift_add_blended_passes(passes, view->scene);
    return add_passes_over_scene(view, error);
}
