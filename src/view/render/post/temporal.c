// Temporal anti-aliasing, and DriftTR, which is the same from a smaller scene. gather.frag says
// how.
#include "view/render/post/post.h"

#define SAMPLES_A_PIXEL 8.0f // of the picture, in a period

enum {
    FEWEST_FRAMES_IN_A_MEAN = 22
};

// The jitters are a lattice, so each axis has every one of its steps once in a period. That is a
// prime, since what blinks in step with it cannot be told from what is still.
typedef struct lattice {
    uint32_t period, stride_x, stride_y;
} lattice;

static lattice lattice_for(float ratio)
{
    static const lattice lattices[] = {
        {11, 5, 4}, {13, 4, 7}, {19, 11, 6}, {31, 11, 8}, {61, 46, 18}};
    const float wanted = SAMPLES_A_PIXEL * ratio * ratio;
    uint32_t i = 0;
    while (i + 1 < DRIFT_COUNT(lattices) &&
           wanted * wanted > (float)(lattices[i].period * lattices[i + 1].period)) {
        ++i;
    }
    return lattices[i];
}

// For which a pixel repeats before it stops: a period to forget, and some for its mean.
static uint32_t settled_age(uint32_t period)
{
    return period + (FEWEST_FRAMES_IN_A_MEAN + period - 1) / period * period;
}

uint32_t drift_render_frames_to_settle(const drift_render_settings *settings)
{
    const uint32_t period = lattice_for(settings->upscale / settings->resolution).period;
    return settings->antialias == DRIFT_ANTIALIAS_TAA ? period + settled_age(period) : 1;
}

// The first is 0, so that the frame of a cut is not moved.
static float jitter_of(uint32_t steps, uint32_t period)
{
    const uint32_t half = period / 2;
    return ((float)((steps + half) % period) - (float)half) / (float)period;
}

void drift_jitter_view(drift_view_plan *view)
{
    drift_view_history *history = view->history;
    const lattice steps = lattice_for((float)view->size.height / (float)view->drawn.height);
    const bool follows_on = drift_view_follows_on(view, history->temporal_frame);
    history->phase = follows_on ? (history->phase + 1) % steps.period : 0;
    history->period = steps.period;
    view->jitter = (drift_vec2){jitter_of(history->phase * steps.stride_x, steps.period),
                                jitter_of(history->phase * steps.stride_y, steps.period)};
    const drift_vec2 middle = {-2 * view->jitter.x / (float)view->drawn.width,
                               2 * view->jitter.y / (float)view->drawn.height};
    view->jittered = drift_camera_cropped(&view->camera, middle, (drift_vec2){1, 1});
}

static drift_gpu_texture_desc desc_of(drift_gpu_format format, drift_size size)
{
    return (drift_gpu_texture_desc){"history", format, .width = size.width, .height = size.height,
                                    .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
}

// Notes this frame's, and says in `values` which layers to compare.
static bool add_code_pass(const drift_view_plan *view, temporal_values *values,
                          drift_graph_texture *codes, drift_error *error)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_view_history *history = view->history;
    drift_gpu_texture_desc desc = desc_of(DRIFT_FORMAT_R8, view->drawn);
    desc.layers = history->period + 1;
    const drift_gpu_texture held = history->codes;
    if (!drift_fit_texture(renderer->gpu, &history->codes, desc, error)) {
        return false;
    }
    const bool kept =
        held.slot == history->codes.slot && held.generation == history->codes.generation;
    const uint32_t frames = kept && values->gain == 1 ? history->coded_frames : 0;
    history->coded_frames = frames + 1 < 2 * desc.layers ? frames + 1 : desc.layers;
    values->layer = (float)(frames % desc.layers);
    values->earlier_layer = frames >= history->period ? (float)((frames + 1) % desc.layers) : -1;
    *codes = drift_graph_import(&renderer->graph, history->codes);
    drift_add_effect_to(renderer, DRIFT_EFFECT_CODES,
                        (drift_graph_pass){.color = *codes, .layer = frames % desc.layers},
                        &(drift_effect_call){.reads = {view->picture}});
    return true;
}

static temporal_values values_for(const drift_view_plan *view)
{
    const drift_view_history *history = view->history;
    const drift_renderer *renderer = view->frame->renderer;
    const drift_gpu_texture_desc held =
        drift_gpu_texture_describe(renderer->gpu, history->pictures.each[history->pictures.newest]);
    const bool follows_on = drift_view_follows_on(view, history->temporal_frame) &&
                            held.width == view->size.width && held.height == view->size.height;
    return (temporal_values){
        .jitter_x = view->jitter.x,
        .jitter_y = view->jitter.y,
        .gain = follows_on ? view->frame->lighting.pre_exposure / history->pre_exposure : 0,
        .sharpen = renderer->settings.sharpen,
        .settling_age = (float)history->period,
        .settled_age = (float)settled_age(history->period),
        .width = (float)view->size.width,
        .height = (float)view->size.height,
    };
}

bool drift_add_temporal_passes(drift_view_plan *view, bool drawn_on, drift_error *error)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_view_history *history = view->history;
    temporal_values values = values_for(view);
    drift_graph_texture motions[2];
    drift_graph_texture pictures[2];
    drift_graph_texture states[2];
    drift_graph_texture codes;
    if (!add_code_pass(view, &values, &codes, error) ||
        !drift_history_turn(renderer, &history->motions, desc_of(DRIFT_SCENE_FORMAT, view->drawn),
                            motions, error) ||
        !drift_history_turn(renderer, &history->pictures, desc_of(DRIFT_SCENE_FORMAT, view->size),
                            pictures, error) ||
        !drift_history_turn(renderer, &history->states, desc_of(DRIFT_FORMAT_RG16F, view->size),
                            states, error)) {
        return false;
    }
    history->temporal_frame = renderer->frames + 1;
    history->pre_exposure = view->frame->lighting.pre_exposure;

    drift_view_motion(view, motions[0]);
    const drift_graph_texture guide = drift_add_effect(
        renderer, DRIFT_EFFECT_GUIDE,
        &(drift_effect_call){view->drawn,
                             {motions[0], motions[values.gain > 0], [DRIFT_READ_TABLE] = codes},
                             DRIFT_VALUES(values)});
    drift_add_effect_to(
        renderer, DRIFT_EFFECT_GATHER,
        (drift_graph_pass){.color = pictures[0], .more_colors = {states[0]}},
        &(drift_effect_call){.reads = {view->picture, guide, pictures[1], states[1]},
                             DRIFT_VALUES(values)});
    view->picture = pictures[0];
    if (values.sharpen > 0 || drawn_on) {
        view->picture = drift_add_effect(
            renderer, DRIFT_EFFECT_SHARPEN,
            &(drift_effect_call){view->size, {view->picture}, DRIFT_VALUES(values)});
    }
    return true;
}
