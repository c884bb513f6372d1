// Ambient occlusion, found from the view's depth before the scene is lit.
#include "view/render/frame.h"

drift_gpu_texture_desc drift_prepass_target(const drift_view_plan *view, const char *label,
                                            drift_gpu_format format)
{
    const drift_render_settings *settings = &view->frame->renderer->settings;
    const drift_size size =
        settings->ao && settings->ao_full_size ? view->drawn : drift_half_of(view->drawn);
    return (drift_gpu_texture_desc){label, format, .width = size.width, .height = size.height};
}

drift_graph_texture drift_add_occlusion_passes(const drift_view_plan *view,
                                               drift_graph_texture depth)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_camera *camera = &view->camera;
    const drift_render_settings *settings = &renderer->settings;
    const bool fades = settings->ao_distance > 0;
    const occlusion_uniforms values = {
        .ahead = drift_distance_from_depth(camera),
        .lens = {camera->half_size.x, camera->half_size.y, camera->orthographic,
                 settings->ao ? settings->ao_radius : 0},
        .shift_x = camera->shift.x,
        .shift_y = camera->shift.y,
        .fade_end = fades ? settings->ao_distance + settings->ao_fade : FLT_MAX,
        .fade_rate = fades ? 1 / settings->ao_fade : 1,
    };
    drift_screen_draw draw = {
        .renderer = renderer,
        .pipeline = renderer->pipelines.occlusion,
        .uniforms = drift_push_uniforms(renderer, &values, sizeof(values)),
        .sampler = renderer->samplers.nearest,
    };
    const drift_gpu_texture_desc desc = drift_prepass_target(view, "occlusion", DRIFT_SCENE_FORMAT);
    const drift_graph_texture noisy = drift_graph_create(&renderer->graph, desc);
    const drift_graph_texture smooth = drift_graph_create(&renderer->graph, desc);
    drift_add_screen_pass(
        (drift_graph_pass){.label = "occlusion", .color = noisy, .reads = {depth}}, draw);
    if (!settings->ao) {
        return noisy; // for the distances alone
    }
    draw.pipeline = renderer->pipelines.occlusion_blur;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "occlusion", .color = smooth, .reads = {noisy}}, draw);
    return smooth;
}
