// Frames, and the window's picture in them.
#include "device/gpu/front.h"

void drift_gpu_begin_frame(drift_gpu *gpu)
{
    if (gpu->in_frame) {
        drift_gpu_fault(gpu, NULL, "a frame was begun inside another, and joins it");
        return;
    }
    gpu->in_frame = true;
    gpu->window_sought = false;
    gpu->counts = (drift_gpu_counts){0};
    if (!drift_gpu_is_lost(&gpu->common)) {
        gpu->table->begin_frame(gpu->device);
    }
}

static void acquire_window(drift_gpu *gpu)
{
    drift_window_status status = drift_window_get_status(gpu->window);
    if (status.minimized || status.width == 0 || status.height == 0) {
        return;
    }
    void *native = gpu->table->acquire_window(gpu->device, &status.width, &status.height);
    if (!native) {
        return;
    }
    drift_texture_record *record =
        drift_pool_add(&gpu->pools[DRIFT_KIND_TEXTURE], &gpu->window_texture.slot,
                       &gpu->window_texture.generation);
    record->object.native = native;
    record->is_window = true;
    record->desc = (drift_gpu_texture_desc){
        .label = "window",
        .format = gpu->common.info.window_format,
        .width = status.width,
        .height = status.height,
        .levels = 1,
        .samples = 1,
        .usage = DRIFT_TEXTURE_TARGET,
    };
}

drift_gpu_texture drift_gpu_window_texture(drift_gpu *gpu)
{
    if (!gpu->in_frame) {
        drift_gpu_fault(gpu, NULL, "the window's texture was asked for outside a frame");
    } else if (gpu->window && !gpu->window_sought && !drift_gpu_is_lost(&gpu->common)) {
        gpu->window_sought = true;
        acquire_window(gpu);
    }
    return gpu->window_texture;
}

void drift_gpu_settle_window(drift_gpu *gpu)
{
    const drift_texture_record *record =
        DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, gpu->window_texture);
    if (record && record->last_pass == 0) {
        const drift_gpu_pass_desc clear = {
            .label = "clear the window",
            .colors = {{.texture = gpu->window_texture, .clear = {.w = 1}}},
        };
        drift_gpu_begin_pass(gpu, &clear);
        drift_gpu_end_pass(gpu);
    }
}

void drift_gpu_end_frame(drift_gpu *gpu)
{
    if (gpu->pass.state != DRIFT_PASS_CLOSED) {
        drift_gpu_fault(gpu, gpu->pass.label, "the frame ended before this pass did");
        drift_gpu_end_pass(gpu);
    }
    if (!gpu->in_frame) {
        drift_gpu_fault(gpu, NULL, "a frame was ended that had not begun");
        return;
    }
    if (gpu->window_texture.generation) {
        drift_gpu_settle_window(gpu);
        drift_pool_remove(&gpu->pools[DRIFT_KIND_TEXTURE], gpu->window_texture.slot);
        gpu->window_texture = (drift_gpu_texture){0};
    }
    if (!drift_gpu_is_lost(&gpu->common)) {
        gpu->table->end_frame(gpu->device);
    }
    gpu->in_frame = false;
    gpu->last_counts = gpu->counts;
}

void drift_gpu_wait(drift_gpu *gpu)
{
    if (!drift_gpu_is_lost(&gpu->common)) {
        gpu->table->wait(gpu->device);
    }
}
