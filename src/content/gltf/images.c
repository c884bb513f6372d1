// The images that materials use: found and measured in turn, then decoded side by side.
#include "content/gltf/reader.h"
#include "content/image/formats.h"

#include <string.h>

#define PIXEL_ALLOWANCE ((uint64_t)1 << 30)

typedef struct image_task {
    uint32_t index;
    drift_image_file file;
    bool embedded;
    drift_error *fault; // from the allocator, if decoding failed
} image_task;

typedef struct image_batch {
    drift_gltf_reader *reader;
    image_task *tasks;
    uint32_t count;
    uint64_t pixel_bytes;
    bool *lost; // for each image
} image_batch;

// Fills `unread` if the image's own file cannot be read.
static void find_bytes(drift_gltf_reader *reader, const drift_json *json, image_task *task,
                       drift_error *unread)
{
    const drift_json *uri = drift_gltf_get(reader, json, "uri", DRIFT_JSON_STRING);
    const uint32_t view = drift_gltf_get_index(reader, json, "bufferView", &reader->views);
    if (view != DRIFT_NONE) {
        task->file.bytes = reader->view_data[view].bytes;
    } else if (uri) {
        drift_gltf_read_uri(reader, uri, &task->file.bytes, &task->file.name, unread);
    } else {
        drift_gltf_fail(reader, json, "has neither a \"uri\" nor a \"bufferView\"");
    }
    task->embedded = !task->file.name;
    if (task->embedded) {
        task->file.name = "its embedded data";
    }
}

// A bad file beside the model costs only its maps, but bad data within it is a damaged model.
static void lose_image(image_batch *batch, const image_task *task, const drift_error *fault)
{
    drift_gltf_reader *reader = batch->reader;
    if (!reader->failed && !task->embedded && !reader->options.require_images &&
        drift_model_excuse_image(reader->path, task->index, fault, reader->options.logger)) {
        batch->lost[task->index] = true;
        return;
    }
    drift_gltf_fail_as(reader, fault->code, &reader->images.items[task->index],
                       "cannot be read: %s", fault->message);
}

static bool survey(drift_image_file *file, drift_error *fault)
{
    return drift_image_survey(file, fault) &&
           (file->format == DRIFT_IMAGE_RGBA8 ||
            drift_fail(fault, DRIFT_ERROR_UNSUPPORTED,
                       "%s: this is an HDR image, but a map must be PNG or JPEG", file->name));
}

static void add_task(image_batch *batch, uint32_t index)
{
    drift_gltf_reader *reader = batch->reader;
    const drift_json *json = &reader->images.items[index];
    image_task task = {.index = index};
    drift_error fault = {0};
    find_bytes(reader, json, &task, &fault);
    // Many images may name the same long data, and each must walk it.
    if (reader->failed || !drift_gltf_spend(reader, json, task.file.bytes.size / 2)) {
        return;
    }
    if (fault.code != DRIFT_ERROR_NONE || !survey(&task.file, &fault)) {
        lose_image(batch, &task, &fault);
        return;
    }
    batch->tasks[batch->count++] = task;
    batch->pixel_bytes +=
        (uint64_t)task.file.width * task.file.height * drift_image_pixel_size(task.file.format);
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
    (void)thread;
    const image_batch *batch = user;
    const drift_allocator *allocator = batch->reader->options.allocator;
    for (image_task *task = batch->tasks + begin; task < batch->tasks + end; ++task) {
        drift_error fault;
        if (!drift_image_decode_surveyed(&batch->reader->store->model.images[task->index],
                                         allocator, &task->file, &fault)) {
            task->fault = drift_allocate(allocator, 1, sizeof(fault));
            *task->fault = fault;
        }
    }
}

// Faults are told afterward, so that their order never depends on timing.
static void decode_batch(image_batch *batch)
{
    const drift_model_options *options = &batch->reader->options;
    drift_jobs_for(options->jobs, batch->count, 1, decode_images, batch);
    for (const image_task *task = batch->tasks; task < batch->tasks + batch->count; ++task) {
        if (task->fault) {
            lose_image(batch, task, task->fault);
            drift_free(options->allocator, task->fault);
        }
    }
}

static void keep_batch(const image_batch *batch)
{
    drift_model_store *store = batch->reader->store;
    for (const image_task *task = batch->tasks; task < batch->tasks + batch->count; ++task) {
        drift_buffer copy = {.allocator = store->allocator};
        drift_buffer_append(&copy, task->file.bytes.data, task->file.bytes.size);
        const char *name = task->file.name;
        const char *file =
            task->embedded ? NULL : drift_arena_copy_text(&store->arena, name, strlen(name));
        DRIFT_ARRAY_PUSH(store->allocator, &store->encoded,
                         (drift_encoded_image){task->index, drift_buffer_to_data(&copy), file});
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
    batch.lost = DRIFT_ARENA_NEW(&reader->scratch, bool, reader->images.count);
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
    drift_model_replace_images(reader->store, batch.lost);
}
