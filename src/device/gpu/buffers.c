#include "device/gpu/front.h"

#include <inttypes.h>

static bool check_buffer(const drift_gpu *gpu, const drift_gpu_buffer_desc *desc,
                         drift_error *error)
{
    const uint32_t usages =
        DRIFT_BUFFER_VERTEX | DRIFT_BUFFER_INDEX | DRIFT_BUFFER_UNIFORM | DRIFT_BUFFER_STORAGE;
    if (desc->size == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "size is 0");
    }
    if (desc->size > gpu->common.info.max_buffer_size) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "size is %zu bytes, and this device's limit is %" PRIu64, desc->size,
                          gpu->common.info.max_buffer_size);
    }
    if (desc->usage == 0 || (desc->usage & ~usages)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "usage must be DRIFT_BUFFER_ flags");
    }
    // WebGL2 forbids it, and what works on one back end should work on all.
    if ((desc->usage & DRIFT_BUFFER_INDEX) &&
        (desc->usage & (DRIFT_BUFFER_VERTEX | DRIFT_BUFFER_UNIFORM))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "indices cannot share a buffer with vertices or uniforms");
    }
    if ((desc->usage & DRIFT_BUFFER_STORAGE) && !gpu->common.info.compute) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "this device has no storage buffers");
    }
    return drift_gpu_usable(gpu, error);
}

drift_gpu_buffer drift_gpu_buffer_create(drift_gpu *gpu, const drift_gpu_buffer_desc *desc,
                                         drift_error *error)
{
    drift_error cause = {0};
    drift_gpu_buffer buffer = {0};
    void *native = check_buffer(gpu, desc, &cause)
                       ? gpu->table->create_buffer(gpu->device, desc, &cause)
                       : NULL;
    drift_buffer_record *record = drift_gpu_add(gpu, DRIFT_KIND_BUFFER, native, desc->label,
                                                &buffer.slot, &buffer.generation);
    if (!record) {
        drift_gpu_refuse(error, &cause, "buffer", desc->label);
        return buffer;
    }
    record->size = desc->size;
    record->usage = desc->usage;
    return buffer;
}

void drift_gpu_buffer_destroy(drift_gpu *gpu, drift_gpu_buffer buffer)
{
    drift_gpu_remove(gpu, DRIFT_KIND_BUFFER, buffer.slot, buffer.generation);
}

void drift_gpu_buffer_write(drift_gpu *gpu, drift_gpu_buffer buffer, size_t offset,
                            const void *data, size_t size)
{
    if (size == 0 || drift_gpu_is_lost(&gpu->common)) {
        return;
    }
    const drift_buffer_record *record = DRIFT_GPU_FIND(gpu, DRIFT_KIND_BUFFER, buffer);
    if (!record) {
        drift_gpu_fault(gpu, NULL, "skipped a write to a null or destroyed buffer");
    } else if (!data) {
        drift_gpu_fault(gpu, record->object.label, "skipped a write with no data");
    } else if (offset > record->size || size > record->size - offset) {
        drift_gpu_fault(gpu, record->object.label,
                        "skipped a write of %zu bytes at %zu to a buffer of %zu", size, offset,
                        record->size);
    } else {
        gpu->table->write_buffer(gpu->device, record->object.native, offset, data, size);
    }
}
