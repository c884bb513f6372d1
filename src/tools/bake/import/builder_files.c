// The other files that a model names, and its images.
#include "tools/bake/import/builder.h"

#include <string.h>

typedef struct image_reader {
    drift_builder *builder;
    drift_image_batch batch;
} image_reader;

const char *drift_builder_find(drift_builder *builder, const char *from, const char *name,
                               bool is_image)
{
    if (builder->options.model.self_contained) {
        drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                           "it names the file \"%.200s\", but this model must be self-contained",
                           name);
    }
    return builder->failed ? NULL : drift_finder_find(&builder->finder, from, name, is_image);
}

bool drift_builder_read(drift_builder *builder, const char *path, drift_bytes *bytes,
                        drift_error *fault)
{
    const drift_model_options *options = &builder->options.model;
    if (options->reading) {
        options->reading(options->user, path);
    }
    if (!drift_file_read(&builder->scratch, path, bytes, fault)) {
        return false;
    }
    builder->bytes_read += bytes->size;
    return true;
}

static uint32_t add(drift_builder *builder, drift_builder_image entry, drift_image image)
{
    entry.task.index = drift_model_add_image(builder->model, &image);
    DRIFT_ARRAY_PUSH(builder->allocator, &builder->images, entry);
    return entry.task.index;
}

static uint32_t add_once(drift_builder *builder, uint64_t key, drift_image_task task)
{
    uint32_t index = DRIFT_NONE;
    if (!builder->failed && !drift_map_find(&builder->known_images, key, &index)) {
        index = add(builder, (drift_builder_image){.task = task}, (drift_image){0});
        drift_map_set(&builder->known_images, key, index);
    }
    return index;
}

uint32_t drift_builder_add_image_file(drift_builder *builder, const char *from, const char *name)
{
    const char *path =
        builder->options.model.skip_images ? NULL : drift_builder_find(builder, from, name, true);
    path = path ? path : drift_finder_expected(&builder->finder, from, name);
    return add_once(builder, drift_hash_text(path), (drift_image_task){.file = {.name = path}});
}

uint32_t drift_builder_add_image_bytes(drift_builder *builder, const char *label, drift_bytes bytes)
{
    const drift_image_task task = {
        .file = {.name = drift_arena_copy_text(&builder->scratch, label, strlen(label)),
                 .bytes = bytes},
        .embedded = true};
    // Hashing them again is work too.
    return drift_builder_spend(builder, bytes.size / 2)
               ? add_once(builder, drift_hash_bytes(bytes.data, bytes.size, 1), task)
               : DRIFT_NONE;
}

uint32_t drift_builder_add_image(drift_builder *builder, drift_image *image)
{
    const uint32_t index = add(builder, (drift_builder_image){.made = true}, *image);
    *image = (drift_image){0};
    return index;
}

static void lose_image(void *user, const drift_image_task *task, const drift_error *fault)
{
    image_reader *work = user;
    drift_builder *builder = work->builder;
    builder->images.items[task->index].lost = true;
    if (!builder->failed && !drift_image_batch_excuse(&work->batch, builder->path, task, fault)) {
        drift_builder_fail(builder, fault->code, "an image %s cannot be read: %s",
                           task->embedded ? "within it" : "that it names", fault->message);
    }
}

static void add_task(image_reader *work, uint32_t index)
{
    drift_builder_image *entry = &work->builder->images.items[index];
    drift_image_task *task = &entry->task;
    drift_error fault;
    if (entry->made || entry->lost || work->builder->failed) {
        return;
    }
    if (task->embedded || task->file.bytes.data ||
        drift_builder_read(work->builder, task->file.name, &task->file.bytes, &fault)) {
        drift_image_batch_add(&work->batch, *task);
    } else {
        lose_image(work, task, &fault);
    }
}

static void run(image_reader *work)
{
    drift_error fault;
    if (!drift_image_batch_check(&work->batch, work->builder->bytes_read, &fault)) {
        drift_builder_fail(work->builder, fault.code, "its images %s", fault.message);
    }
    if (!work->builder->failed) {
        drift_image_batch_run(&work->batch);
    }
    drift_image_batch_release(&work->batch);
}

drift_image drift_builder_decode_image(drift_builder *builder, uint32_t index)
{
    drift_model_options options = builder->options.model;
    options.defer_images = false;
    if (index == DRIFT_NONE || options.skip_images) {
        return (drift_image){0};
    }
    image_reader work = {builder, {builder->store, &options, lose_image, .user = &work}};
    add_task(&work, index);
    run(&work);
    const drift_image image = builder->model->images[index];
    builder->model->images[index] = (drift_image){0};
    return image;
}

void drift_builder_read_images(drift_builder *builder)
{
    const drift_model *model = builder->model;
    if (builder->options.model.skip_images || builder->failed) {
        return;
    }
    bool *marks = DRIFT_ARENA_NEW(&builder->scratch, bool, model->image_count);
    for (uint32_t i = 0; i < model->material_count; ++i) {
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            if (model->materials[i].maps[kind].image != DRIFT_NONE) {
                marks[model->materials[i].maps[kind].image] = true;
            }
        }
    }
    image_reader work = {builder,
                         {builder->store, &builder->options.model, lose_image, .user = &work}};
    for (uint32_t i = 0; i < model->image_count; ++i) {
        if (marks[i]) {
            add_task(&work, i);
        }
    }
    run(&work);
    for (uint32_t i = 0; i < model->image_count; ++i) {
        marks[i] = builder->images.items[i].lost;
    }
    drift_model_replace_images(builder->store, marks);
}
