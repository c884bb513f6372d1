#include "content/image_batch.h"

#include "base/bytes.h"
#include "base/text.h"
#include "content/decoders.h"

#include <string.h>

#define PIXEL_ALLOWANCE ((uint64_t)1 << 30)

enum {
    MOST_EXPANSION = 64 // bytes of pixels for a byte read, beyond the allowance
};

static bool check_map(const char *name, const drift_image *image, drift_error *fault)
{
    const char *what = image->format == DRIFT_IMAGE_RGBA32F ? "an HDR image"
                       : image->layers > 1                  ? "a cube or an array"
                                                            : NULL;
    return !what || drift_fail(fault, DRIFT_ERROR_UNSUPPORTED,
                               "%s: this is %s, which cannot be a model's map", name, what);
}

void drift_image_batch_add(drift_image_batch *batch, drift_image_task task)
{
    const drift_decoders *decoders = batch->options->decoders;
    drift_error fault;
    const bool surveyed = drift_image_survey(&task.file, &fault);
    task.foreign =
        !surveyed && fault.code == DRIFT_ERROR_UNCONVERTED && decoders && decoders->image;
    const drift_image shape = {
        .width = task.file.width, .height = task.file.height, .format = task.file.format};
    if (!task.foreign && !(surveyed && check_map(task.file.name, &shape, &fault))) {
        batch->lose(batch->user, &task, &fault);
        return;
    }
    batch->pixel_bytes += surveyed ? drift_image_size(&shape) : 0;
    DRIFT_ARRAY_PUSH(batch->options->allocator, &batch->tasks, task);
}

bool drift_image_batch_check(const drift_image_batch *batch, uint64_t bytes_read,
                             drift_error *error)
{
    const uint64_t most = PIXEL_ALLOWANCE + MOST_EXPANSION * bytes_read;
    return batch->pixel_bytes <= most ||
           drift_fail(error, DRIFT_ERROR_LIMIT,
                      "need %llu MiB, and the limit for a file of this size is %llu MiB",
                      (unsigned long long)(batch->pixel_bytes >> 20),
                      (unsigned long long)(most >> 20));
}

// Only PNG and JPEG are slow enough to be worth it, and are sure to be maps before they decode.
static bool is_deferred(const drift_image_batch *batch, const drift_image_task *task)
{
    return batch->options->defer_images && !task->foreign &&
           (drift_bytes_start_with(task->file.bytes, DRIFT_PNG_MARK) ||
            drift_bytes_start_with(task->file.bytes, DRIFT_JPEG_MARK));
}

static bool decode(const drift_image_batch *batch, const drift_image_task *task, drift_error *fault)
{
    const drift_model_options *options = batch->options;
    drift_image *image = &batch->store->model.images[task->index];
    const bool decoded =
        task->foreign ? options->decoders->image(image, options->allocator, task->file.name,
                                                 task->file.bytes, fault)
                      : drift_image_decode_surveyed(image, options->allocator, &task->file, fault);
    if (decoded && !check_map(task->file.name, image, fault)) {
        drift_image_release(image);
        return false;
    }
    return decoded;
}

static void decode_some(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const drift_image_batch *batch = user;
    for (uint32_t i = begin; i < end; ++i) {
        drift_image_task *task = &batch->tasks.items[i];
        drift_error fault;
        if (!is_deferred(batch, task) && !decode(batch, task, &fault)) {
            task->fault = drift_allocate(batch->options->allocator, 1, sizeof(fault));
            *task->fault = fault;
        }
    }
}

static void keep(const drift_image_batch *batch, const drift_image_task *task)
{
    drift_model_store *store = batch->store;
    const drift_bytes bytes = task->file.bytes;
    drift_encoded_image kept = {task->index,
                                {(char *)bytes.data, bytes.size, &drift_borrowed},
                                task->embedded ? NULL : task->file.name};
    if (!batch->lends) {
        drift_buffer copy = {.allocator = store->allocator};
        drift_buffer_append(&copy, bytes.data, bytes.size);
        kept.data = drift_buffer_to_data(&copy);
        kept.file = kept.file ? drift_model_keep_name(store, kept.file) : NULL;
    }
    DRIFT_ARRAY_PUSH(store->allocator, &store->encoded, kept);
}

void drift_image_batch_run(drift_image_batch *batch)
{
    drift_jobs_for(batch->options->jobs, batch->tasks.count, 1, decode_some, batch);
    for (uint32_t i = 0; i < batch->tasks.count; ++i) {
        const drift_image_task *task = &batch->tasks.items[i];
        if (task->fault) {
            batch->lose(batch->user, task, task->fault);
            drift_free(batch->options->allocator, task->fault);
        } else if (is_deferred(batch, task)) {
            keep(batch, task);
        }
    }
    batch->tasks.count = 0;
}

// A bad file beside the model costs only its maps, but bad data within it is a damaged model. One
// that the tools would read must send the whole model to them.
bool drift_image_batch_excuse(const drift_image_batch *batch, const char *path,
                              const drift_image_task *task, const drift_error *fault)
{
    const drift_model_options *options = batch->options;
    return !task->embedded && !options->require_images &&
           (task->foreign || fault->code != DRIFT_ERROR_UNCONVERTED) &&
           drift_model_excuse_image(path, task->index, fault, options->logger);
}

void drift_image_batch_release(drift_image_batch *batch)
{
    DRIFT_ARRAY_FREE(batch->options->allocator, &batch->tasks);
}
