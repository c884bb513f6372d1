#include "device/gpu/front.h"

static bool can_read(const drift_gpu *gpu, const void *record, drift_error *error)
{
    if (!record) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "cannot read back something that is null or destroyed");
    }
    if (!gpu->in_frame || gpu->pass.state != DRIFT_PASS_CLOSED) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a readback is asked for within a frame and between passes");
    }
    return drift_gpu_usable(gpu, error);
}

static drift_gpu_readback start(drift_gpu *gpu, drift_gpu_kind kind, void *source, size_t size,
                                drift_error *error)
{
    drift_gpu_readback readback = {0};
    void *native = gpu->table->read(gpu->device, kind, source, size, error);
    drift_readback_record *record =
        drift_gpu_add(gpu, DRIFT_KIND_READBACK, native, NULL, &readback.slot, &readback.generation);
    if (record) {
        record->size = size;
    }
    return readback;
}

drift_gpu_readback drift_gpu_read_texture(drift_gpu *gpu, drift_gpu_texture texture,
                                          drift_error *error)
{
    const drift_texture_record *record = DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, texture);
    if (!can_read(gpu, record, error) || !record) {
        return (drift_gpu_readback){0};
    }
    const drift_gpu_texture_desc *desc = &record->desc;
    if (desc->samples > 1 || !drift_gpu_format_is_color(desc->format) ||
        desc->format == DRIFT_FORMAT_RGB9E5) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "only a colour texture of one sample can be read back; draw it into one");
        return (drift_gpu_readback){0};
    }
    if (record->is_window) {
        drift_gpu_settle_window(gpu);
    }
    const size_t size = (size_t)desc->width * desc->height * drift_gpu_format_size(desc->format);
    return start(gpu, DRIFT_KIND_TEXTURE, record->object.native, size, error);
}

drift_gpu_readback drift_gpu_read_buffer(drift_gpu *gpu, drift_gpu_buffer buffer,
                                         drift_error *error)
{
    const drift_buffer_record *record = DRIFT_GPU_FIND(gpu, DRIFT_KIND_BUFFER, buffer);
    if (!can_read(gpu, record, error) || !record) {
        return (drift_gpu_readback){0};
    }
    return start(gpu, DRIFT_KIND_BUFFER, record->object.native, record->size, error);
}

drift_gpu_progress drift_gpu_readback_poll(drift_gpu *gpu, drift_gpu_readback readback, void *bytes,
                                           size_t size)
{
    const drift_readback_record *record = DRIFT_GPU_FIND(gpu, DRIFT_KIND_READBACK, readback);
    if (!record || record->size != size || !bytes) {
        return DRIFT_GPU_FAILED;
    }
    gpu->table->poll(gpu->device);
    const bool lost = drift_gpu_is_lost(&gpu->common);
    if (!lost && !gpu->table->fetch(gpu->device, record->object.native, bytes, size)) {
        return DRIFT_GPU_PENDING;
    }
    drift_gpu_remove(gpu, DRIFT_KIND_READBACK, readback.slot, readback.generation);
    return lost ? DRIFT_GPU_FAILED : DRIFT_GPU_READY;
}

void drift_gpu_readback_cancel(drift_gpu *gpu, drift_gpu_readback readback)
{
    if (DRIFT_GPU_FIND(gpu, DRIFT_KIND_READBACK, readback)) {
        drift_gpu_remove(gpu, DRIFT_KIND_READBACK, readback.slot, readback.generation);
    }
}
