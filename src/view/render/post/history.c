// What each view keeps of the frames before.
#include "view/render/post/post.h"

enum {
    FRAMES_KEPT_UNUSED = 600
};

bool drift_view_follows_on(const drift_view_plan *view, uint64_t part_frame)
{
    const uint64_t frame = view->frame->renderer->frames;
    return frame > 0 && part_frame == frame && !view->desc->cut;
}

bool drift_history_turn(drift_renderer *renderer, drift_texture_pair *pair,
                        drift_gpu_texture_desc desc, drift_graph_texture now_and_before[2],
                        drift_error *error)
{
    drift_gpu_texture *before = &pair->each[pair->newest];
    pair->newest ^= 1;
    drift_gpu_texture *now = &pair->each[pair->newest];
    // The one before keeps its size, since it may still be read.
    if (!drift_fit_texture(renderer->gpu, now, desc, error) ||
        (!before->generation && !drift_fit_texture(renderer->gpu, before, desc, error))) {
        return false;
    }
    now_and_before[0] = drift_graph_import(&renderer->graph, *now);
    now_and_before[1] = drift_graph_import(&renderer->graph, *before);
    return true;
}

void drift_remember_view(const drift_view_plan *view)
{
    drift_view_history *history = view->history;
    history->camera_frame = view->frame->renderer->frames + 1;
    history->camera = view->camera;
    history->wind_gusts = view->vantage.uniforms.wind_gusts;
    history->time = view->frame->desc->time;
}

void drift_histories_forget(drift_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->post.histories.count; ++i) {
        drift_view_history *history = &renderer->post.histories.items[i];
        history->camera_frame = history->exposure_frame = history->temporal_frame = 0;
    }
}

void drift_texture_pair_release(drift_gpu *gpu, drift_texture_pair *pair)
{
    drift_gpu_texture_destroy(gpu, pair->each[0]);
    drift_gpu_texture_destroy(gpu, pair->each[1]);
    *pair = (drift_texture_pair){0};
}

static void release_pictures(drift_gpu *gpu, drift_view_history *history)
{
    drift_texture_pair_release(gpu, &history->pictures);
    drift_texture_pair_release(gpu, &history->states);
    drift_texture_pair_release(gpu, &history->motions);
    drift_gpu_texture_destroy(gpu, history->codes);
    history->codes = (drift_gpu_texture){0};
}

void drift_histories_age(drift_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->post.histories.count; ++i) {
        drift_view_history *history = &renderer->post.histories.items[i];
        if (history->codes.generation &&
            renderer->frames - history->temporal_frame > FRAMES_KEPT_UNUSED) {
            release_pictures(renderer->gpu, history);
        }
    }
}

void drift_histories_release(drift_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->post.histories.count; ++i) {
        release_pictures(renderer->gpu, &renderer->post.histories.items[i]);
        drift_texture_pair_release(renderer->gpu, &renderer->post.histories.items[i].exposures);
    }
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->post.histories);
}
