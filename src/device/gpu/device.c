// The device: choosing a back end, the pools of handles, and reports.
#include "device/gpu/front.h"
#include "device/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

drift_gpu_desc drift_gpu_defaults(void)
{
    return (drift_gpu_desc){.cache_pipelines = true};
}

static void make_pools(drift_gpu *gpu)
{
    static const size_t sizes[DRIFT_KIND_COUNT] = {
        [DRIFT_KIND_READBACK] = sizeof(drift_readback_record),
        [DRIFT_KIND_PIPELINE] = sizeof(drift_pipeline_record),
        [DRIFT_KIND_GROUP] = sizeof(drift_group_record),
        [DRIFT_KIND_LAYOUT] = sizeof(drift_layout_record),
        [DRIFT_KIND_SAMPLER] = sizeof(drift_sampler_record),
        [DRIFT_KIND_TEXTURE] = sizeof(drift_texture_record),
        [DRIFT_KIND_BUFFER] = sizeof(drift_buffer_record),
    };
    for (drift_gpu_kind kind = 0; kind < DRIFT_KIND_COUNT; kind++) {
        gpu->pools[kind] = drift_pool_make(gpu->common.allocator, sizes[kind]);
    }
}

bool drift_gpu_is_chosen(const char *name)
{
    const char *wanted = getenv("DRIFT_GPU");
    while (wanted && *name && strncasecmp(name, wanted, strlen(wanted)) != 0) {
        name++;
    }
    return !wanted || *name != 0;
}

static bool open_device(drift_gpu *gpu, const drift_gpu_table *table, const drift_gpu_desc *desc,
                        drift_error *error)
{
    gpu->common = (drift_gpu_common){.allocator = desc->allocator, .logger = desc->logger};
    gpu->table = table;
    gpu->device = table->create(&gpu->common, desc, error);
    return gpu->device != NULL;
}

// Tried with no window, since a window may have to be replaced to suit a back end.
static bool has_real_gpu(const drift_gpu_table *table, const drift_gpu_desc *desc)
{
    drift_gpu_desc trial = *desc;
    trial.window = NULL;
    drift_gpu_common common = {.allocator = desc->allocator, .logger = desc->logger};
    void *device = table->create(&common, &trial, &(drift_error){0});
    if (device) {
        table->destroy(device);
    }
    return device && !common.info.software;
}

// GLES asks less of a driver than any other back end, so it is the last resort.
static bool open_or_fall_back(drift_gpu *gpu, const drift_gpu_table *table,
                              const drift_gpu_desc *desc, drift_error *error)
{
    drift_error *first = &gpu->passed_over;
    drift_error second = {0};
    // A page has made the choice already.
    const drift_gpu_table *gles = desc->backend == DRIFT_GPU_BEST && !DRIFT_IN_BROWSER
                                      ? drift_gpu_table_for(DRIFT_GPU_GLES, &second)
                                      : NULL;
    const bool opened = open_device(gpu, table, desc, first);
    if (!gles) {
        return opened || drift_fail(error, first->code, "%s", first->message);
    }
    if (opened && (!gpu->common.info.software || !has_real_gpu(gles, desc))) {
        return true;
    }
    if (opened) {
        drift_fail(first, DRIFT_ERROR_UNSUPPORTED, "Vulkan has only %s, which is software",
                   gpu->common.info.device);
        table->destroy(gpu->device);
    }
    if (!open_device(gpu, gles, desc, &second)) {
        return opened ? open_device(gpu, table, desc, error)
                      : drift_fail(error, first->code, "%s. Nor can GLES draw: %s", first->message,
                                   second.message);
    }
    gpu->common.info.fallback = first->message;
    drift_report(desc->logger, DRIFT_LOG_INFO, "drawing with GLES, since %s", first->message);
    return true;
}

// A back end says why its window has only the standard range, whether or not more was asked for.
static void settle_range_reason(drift_gpu_info *info, const drift_gpu_desc *desc)
{
    if (!desc->high_range || info->range != DRIFT_DISPLAY_STANDARD) {
        info->range_reason = NULL;
    } else if (!desc->window) {
        info->range_reason = "there is no window";
    }
}

static uint32_t blocks_hidden_by_environment(void)
{
    const char *names = getenv("DRIFT_HIDE_BLOCKS");
    if (!names) {
        return 0;
    }
    return (strstr(names, "bc") ? DRIFT_BLOCKS_BC : 0) |
           (strstr(names, "etc2") ? DRIFT_BLOCKS_ETC2 : 0) |
           (strstr(names, "astc") ? DRIFT_BLOCKS_ASTC : 0);
}

drift_gpu *drift_gpu_create(const drift_gpu_desc *desc, drift_error *error)
{
    if ((uint32_t)desc->backend > DRIFT_GPU_NULL) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "backend %d names no back end", (int)desc->backend);
        return NULL;
    }
    if ((uint32_t)desc->present > DRIFT_PRESENT_IMMEDIATE) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "present is not a drift_gpu_present");
        return NULL;
    }
    const drift_gpu_table *table = desc->backend == DRIFT_GPU_NULL
                                       ? &drift_gpu_null_table
                                       : drift_gpu_table_for(desc->backend, error);
    if (!table) {
        return NULL;
    }
    drift_gpu_desc settled = *desc;
    const char *validate = getenv("DRIFT_VALIDATE");
    settled.validate = desc->validate || (validate && *validate && strcmp(validate, "0") != 0);
    settled.window = drift_window_is_real(desc->window) ? desc->window : NULL;

    drift_gpu *gpu = drift_allocate(desc->allocator, 1, sizeof(*gpu));
    gpu->window = settled.window;
    gpu->reported.allocator = desc->allocator;
    if (!open_or_fall_back(gpu, table, &settled, error)) {
        drift_free(desc->allocator, gpu);
        return NULL;
    }
    settle_range_reason(&gpu->common.info, &settled);
    drift_gpu_hide_blocks(gpu, desc->hidden_blocks | blocks_hidden_by_environment());
    make_pools(gpu);
    return gpu;
}

void drift_gpu_destroy(drift_gpu *gpu)
{
    if (!gpu) {
        return;
    }
    if (gpu->pass.state != DRIFT_PASS_CLOSED) {
        drift_gpu_end_pass(gpu);
    }
    if (gpu->in_frame) {
        drift_gpu_end_frame(gpu);
    }
    for (drift_gpu_kind kind = 0; kind < DRIFT_KIND_COUNT; kind++) {
        drift_pool *pool = &gpu->pools[kind];
        for (uint32_t slot = 0; slot < pool->generations.count; slot++) {
            drift_gpu_remove(gpu, kind, slot, pool->generations.items[slot]);
        }
        drift_pool_release(pool);
    }
    gpu->table->destroy(gpu->device);
    drift_map_release(&gpu->reported);
    drift_free(gpu->common.allocator, gpu);
}

drift_gpu_progress drift_gpu_poll(drift_gpu *gpu, drift_error *error)
{
    gpu->table->poll(gpu->device);
    return drift_gpu_usable(gpu, error) ? DRIFT_GPU_READY : DRIFT_GPU_FAILED;
}

drift_gpu_info drift_gpu_get_info(const drift_gpu *gpu)
{
    return gpu->common.info;
}

drift_gpu_stats drift_gpu_get_stats(drift_gpu *gpu)
{
    gpu->table->poll(gpu->device);
    drift_gpu_stats stats = {
        .passes = gpu->last_counts.passes,
        .draws = gpu->last_counts.draws,
        .triangles = gpu->last_counts.triangles,
        .pipelines_created = gpu->pipelines_created,
        .resources_created = gpu->resources_created,
        .faults = gpu->common.faults,
    };
    gpu->table->get_timings(gpu->device, &stats);
    return stats;
}

void *drift_gpu_add(drift_gpu *gpu, drift_gpu_kind kind, void *native, const char *label,
                    uint32_t *slot, uint32_t *generation)
{
    if (!native) {
        return NULL;
    }
    drift_gpu_object *object = drift_pool_add(&gpu->pools[kind], slot, generation);
    object->native = native;
    if (label) {
        const size_t size = strlen(label) + 1;
        object->label = memcpy(drift_allocate(gpu->common.allocator, size, 1), label, size);
    }
    if (kind == DRIFT_KIND_PIPELINE) {
        gpu->pipelines_created++;
    } else if (kind != DRIFT_KIND_READBACK) {
        gpu->resources_created++;
    }
    return object;
}

void drift_gpu_remove(drift_gpu *gpu, drift_gpu_kind kind, uint32_t slot, uint32_t generation)
{
    drift_gpu_object *object = drift_pool_find(&gpu->pools[kind], slot, generation);
    if (!object) {
        return;
    }
    gpu->table->release(gpu->device, kind, object->native);
    drift_free(gpu->common.allocator, object->label);
    drift_pool_remove(&gpu->pools[kind], slot);
    gpu->epoch++;
    memset(&gpu->pass.sent, 0, sizeof(gpu->pass.sent));
}

bool drift_gpu_fault(drift_gpu *gpu, const char *label, const char *format, ...)
{
    gpu->common.faults++;
    const uint64_t key =
        drift_hash_bytes(format, strlen(format), label ? drift_hash_text(label) : 0);
    if (drift_map_find(&gpu->reported, key, NULL)) {
        return false;
    }
    drift_map_set(&gpu->reported, key, 0);
    char message[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    drift_report(gpu->common.logger, DRIFT_LOG_WARNING, "gpu: %s%s%s", label ? label : "",
                 label ? ": " : "", message);
    return false;
}

void drift_gpu_lose(drift_gpu_common *common, const char *reason)
{
    if (!drift_gpu_is_lost(common)) {
        drift_fail(&common->loss, DRIFT_ERROR_DEVICE, "the GPU was lost: %s", reason);
    }
}

bool drift_gpu_usable(const drift_gpu *gpu, drift_error *error)
{
    return !drift_gpu_is_lost(&gpu->common) ||
           drift_fail(error, gpu->common.loss.code, "%s", gpu->common.loss.message);
}

void drift_gpu_refuse(drift_error *error, const drift_error *cause, const char *what,
                      const char *label)
{
    if (label) {
        drift_fail(error, cause->code, "%s \"%s\": %s", what, label, cause->message);
    } else {
        drift_fail(error, cause->code, "%s: %s", what, cause->message);
    }
}
