// The passes of one view, up to its picture in linear light.
#include "view/render/frame.h"

static void record_prepass(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_view_plan *view = user;
    drift_draw_depth(view->frame, view->visible.solid, view->sight.uniforms, DRIFT_FOR_PREPASS);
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

void drift_add_scene_passes(drift_view_plan *view)
{
    drift_frame_plan *frame = view->frame;
    drift_renderer *renderer = frame->renderer;
    drift_vantage vantage = light_view(view);
    view->visible = drift_find_visible(frame, &view->camera);
    renderer->stats.visible += view->visible.solid.count + view->visible.blended.count;

    const bool reads_screen = renderer->settings.ao || frame->traces_screen;
    if (reads_screen || renderer->lines.given.count > 0) {
        view->depth = add_prepass(view);
    }
    if (reads_screen) {
        view->occlusion = drift_add_occlusion_passes(view, view->depth);
    }
    drift_add_reflection_passes(view, &vantage);
    vantage.uniforms.has_occlusion = renderer->settings.ao;
    view->sight = drift_sight_make(&vantage, &view->camera, SIGHT_VIEW, &view->visible);
    view->scene = drift_add_sight_passes((drift_sight_passes){
        "scene", frame, &view->sight, 1, view->rectangle.width, view->rectangle.height,
        view->occlusion, view->reflections, view->glass});
}
