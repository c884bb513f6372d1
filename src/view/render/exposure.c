// From a view's scene light to the output: metering, exposure and the tone curve.
#include "view/render/frame.h"

#define ADAPTATION_RATE 1.5 // a second closes 78% of the gap
#define DITHER_LEVELS (1.0f / 255)

enum {
    METER_TILES = 16
};

static drift_view_history *history_of(drift_view_plan *view, drift_error *error)
{
    drift_renderer *renderer = view->frame->renderer;
    if (view->index >= renderer->histories.count) {
        DRIFT_ARRAY_RESIZE(renderer->allocator, &renderer->histories, view->index + 1);
    }
    drift_view_history *history = &renderer->histories.items[view->index];
    const drift_gpu_texture_desc desc = {"exposure", DRIFT_EXPOSURE_FORMAT, 1, 1,
                                         .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
    for (uint32_t i = 0; i < DRIFT_COUNT(history->exposures); ++i) {
        if (!history->exposures[i].generation) {
            history->exposures[i] = drift_gpu_texture_create(renderer->gpu, &desc, error);
        }
        if (!history->exposures[i].generation) {
            return NULL;
        }
    }
    return history;
}

// Returns the texel that holds the meter's correction.
static drift_graph_texture add_meter_passes(drift_view_plan *view, drift_view_history *history)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_graph *graph = &renderer->graph;
    const drift_lighting *lighting = &view->frame->lighting;
    const bool follows_on =
        renderer->frames > 0 && history->next_frame == renderer->frames && !view->desc->cut;
    const float adaptation =
        follows_on ? (float)(1 - drift_exp(-ADAPTATION_RATE * view->frame->desc->seconds)) : 1;
    const exposure_uniforms values = {
        .meter = {lighting->expected_exposure / lighting->pre_exposure, lighting->meter_strength,
                  adaptation, 0}};
    drift_screen_draw draw = {.renderer = renderer,
                              .pipeline = renderer->pipelines.meter,
                              .uniforms = drift_push_uniforms(renderer, &values, sizeof(values))};

    const drift_graph_texture tiles =
        drift_graph_create(graph, (drift_gpu_texture_desc){.label = "meter",
                                                           .format = DRIFT_SCENE_FORMAT,
                                                           .width = METER_TILES,
                                                           .height = METER_TILES});
    drift_add_screen_pass(
        (drift_graph_pass){.label = "meter", .color = tiles, .reads = {view->scene}}, draw);

    const drift_graph_texture before =
        drift_graph_import(graph, history->exposures[history->newest]);
    history->newest ^= 1;
    history->next_frame = renderer->frames + 1;
    const drift_graph_texture now = drift_graph_import(graph, history->exposures[history->newest]);
    draw.pipeline = renderer->pipelines.adapt;
    draw.sampler = renderer->samplers.nearest;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "adapt", .color = now, .reads = {tiles, before}}, draw);
    return now;
}

bool drift_add_present_passes(drift_view_plan *view, drift_error *error)
{
    const drift_frame_plan *frame = view->frame;
    drift_renderer *renderer = frame->renderer;
    const drift_render_settings *settings = &renderer->settings;
    const bool for_display = frame->output != DRIFT_OUTPUT_RADIANCE;
    const bool metered = for_display && settings->exposure == 0;

    drift_graph_pass pass = {.label = "present", .color = frame->target, .reads = {view->scene}};
    float exposure = for_display ? settings->exposure : 1;
    if (metered) {
        drift_view_history *history = history_of(view, error);
        if (!history) {
            return false;
        }
        pass.reads[1] = add_meter_passes(view, history);
        exposure = frame->lighting.expected_exposure * (float)drift_pow(2, settings->exposure_bias);
    }
    exposure *= for_display && isfinite(frame->desc->exposure_stops)
                    ? (float)drift_pow(2, frame->desc->exposure_stops)
                    : 1;
    const bool of_shadows = frame->desc->capture == DRIFT_CAPTURE_SHADOWS;
    const uint32_t atlas_side = frame->sun_casts ? 2 * settings->shadow_size : 1;
    const exposure_uniforms values = {
        .present = {exposure / frame->lighting.pre_exposure, metered,
                    settings->dither ? DITHER_LEVELS : 0, 0},
        .output_mode = {(int32_t)settings->tone, for_display, of_shadows ? (int32_t)atlas_side : 0,
                        0},
    };
    drift_screen_draw draw = {.renderer = renderer,
                              .pipeline = renderer->pipelines.presents[frame->output],
                              .uniforms = drift_push_uniforms(renderer, &values, sizeof(values)),
                              .sampler = renderer->samplers.nearest};
    if (of_shadows) {
        if (!drift_pipelines_use_shadow_capture(&renderer->pipelines, renderer->gpu, error)) {
            return false;
        }
        draw.pipeline = renderer->pipelines.shadow_capture;
        pass.reads[0] = drift_graph_import(
            &renderer->graph, frame->sun_casts ? renderer->shadows.atlas : renderer->blank_depth);
    }
    if (view->rectangle.width < frame->width || view->rectangle.height < frame->height) {
        draw.viewport = view->rectangle;
    }
    drift_add_screen_pass(pass, draw);
    return true;
}
