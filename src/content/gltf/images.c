// The images that materials use: found and measured in turn, then decoded side by side.
#include "content/gltf/reader.h"
#include "content/image/formats.h"

#include <stdatomic.h>

#define PIXEL_ALLOWANCE ((uint64_t)1 << 30)

typedef struct image_task {
    uint32_t index;
    drift_image_file file;
} image_task;

// A thread's first failure. Threads take tasks in order, so the file's first is among these.
typedef struct image_fault {
    uint32_t task;
    drift_error error;
} image_fault;

typedef struct image_batch {
    drift_gltf_reader *reader;
    image_task *tasks;
    uint32_t count;
    uint64_t pixel_bytes;
    image_fault *faults;
    atomic_uint first_failed;
} image_batch;

static bool find_bytes(drift_gltf_reader *reader, const drift_json *json, drift_image_file *file)
{
    const drift_json *uri = drift_gltf_get(reader, json, "uri", DRIFT_JSON_STRING);
    const uint32_t view = drift_gltf_get_index(reader, json, "bufferView", &reader->views);
    if (view != DRIFT_NONE) {
        file->bytes = reader->view_data[view].bytes;
    } else if (uri) {
        drift_gltf_read_uri(reader, uri, &file->bytes, &file->name);
    } else {
        drift_gltf_fail(reader, json, "has neither a \"uri\" nor a \"bufferView\"");
    }
    if (!file->name) {
        file->name = "its embedded data";
    }
    return !reader->failed;
}

static void fail_image(drift_gltf_reader *reader, uint32_t index, const drift_error *fault)
{
    drift_gltf_fail_as(reader, fault->code, &reader->images.items[index], "cannot be read: %s",
                       fault->message);
}

static void add_task(image_batch *batch, uint32_t index)
{
    drift_gltf_reader *reader = batch->reader;
    const drift_json *json = &reader->images.items[index];
    image_task *task = &batch->tasks[batch->count++];
    task->index = index;
    // Many images may name the same long data, and each must walk it.
    if (!find_bytes(reader, json, &task->file) ||
        !drift_gltf_spend(reader, json, task->file.bytes.size / 2)) {
        return;
    }
    drift_error fault = {0};
    if (!drift_image_survey(&task->file, &fault)) {
        fail_image(reader, index, &fault);
    } else if (task->file.format != DRIFT_IMAGE_RGBA8) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_UNSUPPORTED, json,
                           "must be PNG or JPEG, but %s is an HDR image", task->file.name);
    }
    batch->pixel_bytes +=
        (uint64_t)task->file.width * task->file.height * drift_image_pixel_size(task->file.format);
}

static void check_total(const image_batch *batch)
{
    drift_gltf_reader *reader = batch->reader;
    const uint64_t most = PIXEL_ALLOWANCE + DRIFT_GLTF_MAX_EXPANSION * reader->bytes_read;
    if (batch->pixel_bytes > most) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, drift_json_find(reader->root, "images"),
                           "need %llu MiB, and the limit for a file of this size is %llu MiB",
                           (unsigned long long)(batch->pixel_bytes >> 20),
                           (unsigned long long)(most >> 20));
    }
}

static void decode_images(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    image_batch *batch = user;
    const drift_gltf_reader *reader = batch->reader;
    // Only tasks after a failure are skipped, so the one reported never depends on timing.
    for (uint32_t i = begin; i < end && i < atomic_load(&batch->first_failed); ++i) {
        const image_task *task = &batch->tasks[i];
        image_fault *fault = &batch->faults[thread];
        if (drift_image_decode_surveyed(&reader->store->model.images[task->index],
                                        reader->options.allocator, &task->file, &fault->error)) {
            continue;
        }
        fault->task = i;
        unsigned int first = atomic_load(&batch->first_failed);
        while (i < first && !atomic_compare_exchange_weak(&batch->first_failed, &first, i)) {
        }
    }
}

static void decode_batch(image_batch *batch)
{
    drift_gltf_reader *reader = batch->reader;
    const uint32_t threads = reader->options.jobs ? drift_jobs_threads(reader->options.jobs) : 1;
    batch->faults = DRIFT_ARENA_NEW(&reader->scratch, image_fault, threads);
    atomic_init(&batch->first_failed, DRIFT_NONE);
    drift_jobs_for(reader->options.jobs, batch->count, 1, decode_images, batch);
    for (const image_fault *fault = batch->faults; fault < batch->faults + threads; ++fault) {
        if (fault->error.code != DRIFT_ERROR_NONE &&
            fault->task == atomic_load(&batch->first_failed)) {
            fail_image(reader, batch->tasks[fault->task].index, &fault->error);
        }
    }
}

static void keep_batch(const image_batch *batch)
{
    drift_model_store *store = batch->reader->store;
    for (const image_task *task = batch->tasks; task < batch->tasks + batch->count; ++task) {
        drift_buffer copy = {.allocator = store->allocator};
        drift_buffer_append(&copy, task->file.bytes.data, task->file.bytes.size);
        DRIFT_ARRAY_PUSH(store->allocator, &store->encoded,
                         (drift_encoded_image){task->index, drift_buffer_to_data(&copy)});
    }
}

void drift_gltf_read_images(drift_gltf_reader *reader)
{
    const drift_model *model = &reader->store->model;
    for (uint32_t i = 0; i < reader->images.count; ++i) {
        *DRIFT_MODEL_APPEND(reader->store, images, image_count) = (drift_image){0};
    }
    if (reader->options.skip_images) {
        return;
    }
    bool *used = DRIFT_ARENA_NEW(&reader->scratch, bool, reader->images.count);
    for (uint32_t i = 0; i < model->material_count; ++i) {
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            if (model->materials[i].maps[kind].image != DRIFT_NONE) {
                used[model->materials[i].maps[kind].image] = true;
            }
        }
    }
    image_batch batch = {.reader = reader};
    batch.tasks = DRIFT_ARENA_NEW(&reader->scratch, image_task, reader->images.count);
    for (uint32_t i = 0; i < reader->images.count && !reader->failed; ++i) {
        if (used[i]) {
            add_task(&batch, i);
        }
    }
    check_total(&batch);
    if (!reader->failed && reader->options.defer_images) {
        keep_batch(&batch);
    } else if (!reader->failed) {
        decode_batch(&batch);
    }
}
