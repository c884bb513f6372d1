// Ambient occlusion, found at half size from the view's depth before the scene is lit.
#include "view/render/frame.h"

drift_gpu_texture_desc drift_half_size_target(const drift_view_plan *view, const char *label,
                                              drift_gpu_format format)
{
    return (drift_gpu_texture_desc){.label = label,
                                    .format = format,
                                    .width = (view->rectangle.width + 1) / 2,
                                    .height = (view->rectangle.height + 1) / 2};
}

drift_graph_texture drift_add_occlusion_passes(const drift_view_plan *view,
                                               drift_graph_texture depth)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_camera *camera = &view->camera;
    const occlusion_uniforms values = {
        .ahead = drift_distance_from_depth(camera),
        .lens = {camera->half_size.x, camera->half_size.y, camera->orthographic,
                 renderer->settings.ao ? renderer->settings.ao_radius : 0},
    };
    drift_screen_draw draw = {
        .renderer = renderer,
        .pipeline = renderer->pipelines.occlusion,
        .uniforms = drift_push_uniforms(renderer, &values, sizeof(values)),
        .sampler = renderer->samplers.nearest,
    };
    const drift_gpu_texture_desc desc =
        drift_half_size_target(view, "occlusion", DRIFT_SCENE_FORMAT);
    const drift_graph_texture noisy = drift_graph_create(&renderer->graph, desc);
    const drift_graph_texture smooth = drift_graph_create(&renderer->graph, desc);
    drift_add_screen_pass(
        (drift_graph_pass){.label = "occlusion", .color = noisy, .reads = {depth}}, draw);
    if (!renderer->settings.ao) {
        return noisy; // for the distances alone
    }
    draw.pipeline = renderer->pipelines.occlusion_blur;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "occlusion", .color = smooth, .reads = {noisy}}, draw);
    return smooth;
}
