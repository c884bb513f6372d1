// How bright a view is made: by the lights, by a meter that corrects that, and region by region.
#include "view/render/post/post.h"

#define ADAPTATION_RATE 1.5 // a second closes 78% of the gap

enum {
    METER_TILES = 16
};

static bool add_correction_passes(drift_view_plan *view, drift_error *error)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_view_history *history = view->history;
    const drift_lighting *lighting = &view->frame->lighting;
    const drift_gpu_texture_desc texel = {"exposure", DRIFT_EXPOSURE_FORMAT, .width = 1,
                                          .height = 1,
                                          .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
    drift_graph_texture exposures[2];
    if (!drift_history_turn(renderer, &history->exposures, texel, exposures, error)) {
        return false;
    }
    const bool follows_on = drift_view_follows_on(view, history->exposure_frame);
    history->exposure_frame = renderer->frames + 1;
    const meter_uniforms values = {
        .scale = lighting->expected_exposure / lighting->pre_exposure,
        .strength = lighting->meter_strength * view->desc->lens.adaptation,
        .adaptation =
            follows_on ? (float)(1 - drift_exp(-ADAPTATION_RATE * view->frame->desc->seconds)) : 1,
        .most_stops = view->desc->lens.adaptation_limit,
    };
    drift_screen_draw draw =
        drift_screen_draw_make(renderer, renderer->pipelines.meter, &values, sizeof(values));
    const drift_graph_texture tiles = drift_graph_create(
        &renderer->graph, (drift_gpu_texture_desc){"meter", DRIFT_SCENE_FORMAT,
                                                   .width = METER_TILES, .height = METER_TILES});
    drift_add_screen_pass(
        (drift_graph_pass){.label = "meter", .color = tiles, .reads = {view->picture}}, draw);
    draw.pipeline = renderer->pipelines.adapt;
    draw.sampler = renderer->samplers.nearest;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "adapt", .color = exposures[0], .reads = {tiles, exposures[1]}},
        draw);
    view->correction = exposures[0];
    return true;
}

bool drift_view_gives_radiance(const drift_view_plan *view)
{
    return view->frame->output == DRIFT_OUTPUT_RADIANCE && !view->desc->target.generation;
}

bool drift_add_meter_passes(drift_view_plan *view, drift_error *error)
{
    if (drift_view_gives_radiance(view)) {
        return true;
    }
    const drift_frame_plan *frame = view->frame;
    const drift_render_settings *settings = &frame->renderer->settings;
    const bool metered = settings->exposure == 0;
    const float of_frame = isfinite(frame->desc->exposure_stops) ? frame->desc->exposure_stops : 0;
    // What shows a view's texture takes these two then.
    const float shared =
        view->desc->target.generation ? 0 : of_frame + (metered ? settings->exposure_bias : 0);
    const float exposure = (metered ? frame->lighting.expected_exposure : settings->exposure) *
                           (float)drift_pow(2, shared + view->desc->lens.exposure_stops);
    view->exposure = (exposure_values){exposure / frame->lighting.pre_exposure, .metered = metered};
    return !metered || add_correction_passes(view, error);
}

drift_graph_texture drift_add_local_exposure_passes(const drift_view_plan *view)
{
    drift_effect_call call = {{LOCAL_TILES * LOCAL_BANDS, LOCAL_TILES},
                              {view->picture, [DRIFT_READ_CORRECTION] = view->correction},
                              DRIFT_VALUES(view->exposure)};
    call.reads[0] = drift_add_effect(view->frame->renderer, DRIFT_EFFECT_LOCAL_GRID, &call);
    return drift_add_effect(view->frame->renderer, DRIFT_EFFECT_LOCAL_BLUR, &call);
}
