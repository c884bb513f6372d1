// The images that materials use, and which of a texture's several is taken.
#include "content/decoders.h"
#include "content/gltf/reader.h"
#include "content/image_batch.h"

typedef struct image_reader {
    drift_gltf_reader *reader;
    drift_image_batch batch;
    bool *tried, *lost; // for each image
} image_reader;

uint32_t drift_gltf_choose_image(drift_gltf_reader *reader, const drift_json *texture)
{
    static const struct {
        const char *extension;
        bool needs_decoder;
    } kinds[] = {{"MSFT_texture_dds", false},
                 {"EXT_texture_webp", true},
                 {"EXT_texture_avif", true},
                 {"KHR_texture_basisu", true}};
    const drift_decoders *decoders = reader->options.decoders;
    const uint32_t plain = drift_gltf_get_index(reader, texture, "source", &reader->images);
    for (uint32_t i = 0; i < DRIFT_COUNT(kinds); ++i) {
        const drift_json *extension = drift_gltf_extension(reader, texture, kinds[i].extension);
        const uint32_t image = drift_gltf_get_index(reader, extension, "source", &reader->images);
        const bool readable = !kinds[i].needs_decoder || (decoders && decoders->image);
        if (image != DRIFT_NONE && image != plain && (readable || plain == DRIFT_NONE)) {
            reader->image_fallbacks[image] = plain;
            return image;
        }
    }
    return plain;
}

// Fills `unread` if the image's own file cannot be read.
static void find_bytes(drift_gltf_reader *reader, const drift_json *json, drift_image_task *task,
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

static void lose_image(void *user, const drift_image_task *task, const drift_error *fault)
{
    image_reader *work = user;
    drift_gltf_reader *reader = work->reader;
    work->lost[task->index] = true;
    if (reader->image_fallbacks[task->index] != DRIFT_NONE) {
        drift_gltf_note(reader, "compressed images that cannot be read (their fallbacks show)");
    } else if (!reader->failed &&
               !drift_image_batch_excuse(&work->batch, reader->path, task, fault)) {
        drift_gltf_fail_as(reader, fault->code, &reader->images.items[task->index],
                           "cannot be read: %s", fault->message);
    }
}

static void add_task(image_reader *work, uint32_t index)
{
    drift_gltf_reader *reader = work->reader;
    const drift_json *json = &reader->images.items[index];
    drift_image_task task = {.index = index};
    drift_error fault = {0};
    find_bytes(reader, json, &task, &fault);
    // Many images may name the same long data, and each must walk it.
    if (reader->failed || !drift_gltf_spend(reader, json, task.file.bytes.size / 2)) {
        return;
    }
    if (fault.code != DRIFT_ERROR_NONE) {
        lose_image(work, &task, &fault);
    } else {
        drift_image_batch_add(&work->batch, task);
    }
}

// A map whose image has been lost first takes its fallback.
static void read_used_images(image_reader *work)
{
    drift_gltf_reader *reader = work->reader;
    const drift_model *model = &reader->store->model;
    bool *used = DRIFT_ARENA_NEW(&reader->scratch, bool, reader->images.count);
    for (uint32_t i = 0; i < model->material_count; ++i) {
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            uint32_t *image = &model->materials[i].maps[kind].image;
            if (*image == DRIFT_NONE) {
                continue;
            }
            if (work->lost[*image] && reader->image_fallbacks[*image] != DRIFT_NONE) {
                *image = reader->image_fallbacks[*image];
            }
            used[*image] = true;
        }
    }
    for (uint32_t i = 0; i < reader->images.count && !reader->failed; ++i) {
        if (used[i] && !work->tried[i]) {
            work->tried[i] = true;
            add_task(work, i);
        }
    }
    drift_error fault;
    if (!drift_image_batch_check(&work->batch, reader->bytes_read, &fault)) {
        drift_gltf_fail_as(reader, fault.code, drift_json_find(reader->root, "images"), "%s",
                           fault.message);
    }
    if (!reader->failed) {
        drift_image_batch_run(&work->batch);
    }
}

void drift_gltf_read_images(drift_gltf_reader *reader)
{
    for (uint32_t i = 0; i < reader->images.count; ++i) {
        *DRIFT_MODEL_APPEND(reader->store, images, image_count) = (drift_image){0};
    }
    if (reader->options.skip_images) {
        return;
    }
    image_reader work = {reader,
                         {reader->store, &reader->options, lose_image, .user = &work},
                         DRIFT_ARENA_NEW(&reader->scratch, bool, reader->images.count),
                         DRIFT_ARENA_NEW(&reader->scratch, bool, reader->images.count)};
    read_used_images(&work);
    read_used_images(&work); // for the fallbacks of those that were lost
    drift_image_batch_release(&work.batch);
    drift_model_replace_images(reader->store, work.lost);
}
