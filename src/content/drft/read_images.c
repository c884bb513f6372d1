// Pixels and blocks are used where they lie. Image files are measured in turn, and then decoded
// side by side.
#include "content/decoders.h"
#include "content/drft/reader.h"
#include "content/image/formats.h"

#define PIXEL_ALLOWANCE ((uint64_t)1 << 30)

enum {
    CUBE_FACES = 6,
    MOST_LAYERS = 1 << 16,
    BITS_IN_A_WORD = 32,
    MEBIBYTE_SHIFT = 20,
};

typedef struct image_task {
    uint32_t index, row;
    drift_image_file file;
    bool foreign;       // only the tools' decoders read it
    drift_error *fault; // from the allocator, if decoding failed
} image_task;

typedef struct image_batch {
    drift_drft_reader *reader;
    image_task *tasks;
    uint32_t count;
    uint64_t pixel_bytes;
    bool *lost; // for each image
} image_batch;

static void lose(image_batch *batch, const image_task *task, const drift_error *fault)
{
    drift_drft_reader *reader = batch->reader;
    // A converter can make a file that has it.
    if (reader->options.require_images ||
        (fault->code == DRIFT_ERROR_UNCONVERTED && reader->options.convert)) {
        const drift_drft_cursor whole = {.verdict = &reader->verdict};
        drift_drft_fail(&whole, fault->code, "%s", fault->message);
    }
    drift_drft_warn(reader, "shown without %s", fault->message);
    batch->lost[task->index] = true;
}

static bool lend_image(drift_image *kept, drift_image image, const image_task *task,
                       drift_error *fault)
{
    const uint32_t longest = drift_max_u32(image.width, image.height);
    drift_image_file measured = task->file;
    if (!drift_image_accept_size(&measured, image.width, image.height, fault)) {
        return false;
    }
    if (image.levels > (uint32_t)(BITS_IN_A_WORD - __builtin_clz(longest)) ||
        image.layers > MOST_LAYERS ||
        (image.cube && (image.layers == 0 || image.layers % CUBE_FACES != 0))) {
        return drift_fail(fault, DRIFT_ERROR_FORMAT,
                          "%s: %u x %u cannot have %u levels of %u layers", task->file.name,
                          image.width, image.height, image.levels, drift_max_u32(image.layers, 1));
    }
    if (drift_image_size(&image) > task->file.bytes.size) {
        return drift_fail(fault, DRIFT_ERROR_FORMAT, "%s: it has %zu of its %llu bytes",
                          task->file.name, task->file.bytes.size,
                          (unsigned long long)drift_image_size(&image));
    }
    image.pixels = (void *)task->file.bytes.data;
    image.allocator = &drift_borrowed;
    *kept = image;
    return true;
}

static bool lend_blocks(drift_image *kept, drift_image image, image_task *task, drift_error *fault)
{
    drift_drft_blocks blocks = {0};
    drift_bytes *bytes = &task->file.bytes;
    if (bytes->size >= sizeof(blocks)) {
        memcpy(&blocks, bytes->data, sizeof(blocks));
        *bytes = (drift_bytes){bytes->data + sizeof(blocks), bytes->size - sizeof(blocks)};
    }
    if (blocks.format >= DRIFT_DRFT_BLOCK_FORMATS || !drift_drft_block_formats[blocks.format] ||
        blocks.levels == 0) {
        return drift_fail(fault, DRIFT_ERROR_FORMAT, "%s: it claims to be BC%u, with %u levels",
                          task->file.name, blocks.format, blocks.levels);
    }
    image.format = drift_drft_block_formats[blocks.format];
    image.levels = blocks.levels;
    image.srgb = blocks.flags & DRIFT_DRFT_SRGB;
    return lend_image(kept, image, task, fault);
}

static bool queue_file(image_batch *batch, image_task *task, bool webp, drift_error *fault)
{
    const drift_decoders *decoders = batch->reader->options.decoders;
    if (drift_image_survey(&task->file, fault)) {
        batch->pixel_bytes += drift_image_size(&(drift_image){
            .width = task->file.width, .height = task->file.height, .format = task->file.format});
    } else if ((webp || fault->code == DRIFT_ERROR_UNCONVERTED) && decoders && decoders->image) {
        task->foreign = true;
    } else {
        return false;
    }
    batch->tasks[batch->count++] = *task;
    return true;
}

static bool open_standard(image_batch *batch, drift_drft_cursor *cursor, image_task *task,
                          drift_error *fault)
{
    drift_image *kept = &batch->reader->store->model.images[task->index];
    drift_drft_texture texture;
    task->file.bytes.data = drift_drft_parse_texture(cursor, &texture);
    task->file.bytes.size = texture.size;
    const drift_image image = {
        .width = texture.width, .height = texture.height, .srgb = kept->srgb};
    switch (texture.codec) {
    case DRIFT_DRFT_PNG:
    case DRIFT_DRFT_JPEG:
    case DRIFT_DRFT_WEBP:
        return queue_file(batch, task, texture.codec == DRIFT_DRFT_WEBP, fault);
    case DRIFT_DRFT_PIXELS:
        return lend_image(kept, image, task, fault);
    case DRIFT_DRFT_BLOCKS:
        return lend_blocks(kept, image, task, fault);
    default:
        return drift_fail(fault, DRIFT_ERROR_UNSUPPORTED, "%s: it has the unknown codec %u",
                          task->file.name, texture.codec);
    }
}

static bool open_own(image_batch *batch, drift_drft_cursor *cursor, image_task *task,
                     drift_error *fault)
{
    drift_drft_u32(cursor);
    const drift_bytes format = drift_drft_text(cursor);
    drift_drft_own_image own;
    drift_drft_copy(cursor, &own, sizeof(own));
    task->file.bytes = (drift_bytes){drift_drft_take(cursor, own.size, 1, "image"), own.size};
    if (!drift_drft_ok(cursor)) {
        return true;
    }
    if (drift_drft_text_is(format, DRIFT_DRFT_IMAGE_FILE)) {
        return queue_file(batch, task, false, fault);
    }
    for (uint32_t i = 0; i < DRIFT_IMAGE_FORMAT_COUNT; ++i) {
        if (drift_drft_text_is(format, drift_image_block((drift_image_format)i).name)) {
            const drift_image image = {own.width,
                                       own.height,
                                       (drift_image_format)i,
                                       .levels = own.levels,
                                       .layers = own.layers,
                                       .cube = own.flags & DRIFT_DRFT_CUBE,
                                       .srgb = own.flags & DRIFT_DRFT_SRGB};
            return lend_image(&batch->reader->store->model.images[task->index], image, task, fault);
        }
    }
    return drift_fail(fault, DRIFT_ERROR_UNSUPPORTED, "%s: its format is unknown", task->file.name);
}

static void open_image(image_batch *batch, uint32_t index, uint32_t row)
{
    drift_drft_reader *reader = batch->reader;
    drift_drft_cursor cursor = drift_drft_enter(reader->file, row, &reader->verdict);
    image_task task = {.index = index, .row = row};
    task.file.name =
        drift_arena_print(&reader->store->arena, "%s (chunk %u)", cursor.chunk->code, row);
    drift_error fault;
    if (!(reader->file->kinds[row] == DRIFT_DRFT_TEXS ? open_standard(batch, &cursor, &task, &fault)
                                                      : open_own(batch, &cursor, &task, &fault))) {
        lose(batch, &task, &fault);
    }
}

static bool is_deferred(const drift_drft_reader *reader, const image_task *task)
{
    return reader->options.defer_images && !task->foreign && task->file.format == DRIFT_IMAGE_RGBA8;
}

static void decode_images(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const image_batch *batch = user;
    const drift_model_options *options = &batch->reader->options;
    for (image_task *task = batch->tasks + begin; task < batch->tasks + end; ++task) {
        drift_image *image = &batch->reader->store->model.images[task->index];
        drift_error fault;
        const bool done =
            is_deferred(batch->reader, task) ||
            (task->foreign
                 ? options->decoders->image(image, options->allocator, task->file.name,
                                            task->file.bytes, &fault)
                 : drift_image_decode_surveyed(image, options->allocator, &task->file, &fault));
        if (!done) {
            task->fault = drift_allocate(options->allocator, 1, sizeof(fault));
            *task->fault = fault;
        }
    }
}

// Faults are told afterward, so that their order never depends on timing.
static void decode_batch(image_batch *batch)
{
    drift_drft_reader *reader = batch->reader;
    drift_model_store *store = reader->store;
    drift_jobs_for(reader->options.jobs, batch->count, 1, decode_images, batch);
    for (const image_task *task = batch->tasks; task < batch->tasks + batch->count; ++task) {
        if (task->fault) {
            lose(batch, task, task->fault);
            drift_free(reader->options.allocator, task->fault);
        } else if (is_deferred(reader, task)) {
            // With a name, one that fails later costs only its maps.
            const drift_data data = {(char *)task->file.bytes.data, task->file.bytes.size,
                                     &drift_borrowed};
            DRIFT_ARRAY_PUSH(store->allocator, &store->encoded,
                             (drift_encoded_image){task->index, data, task->file.name});
        }
    }
}

static void drop_lost_maps(drift_model *model, const bool *lost)
{
    for (uint32_t i = 0; i < model->material_count; ++i) {
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            const uint32_t image = model->materials[i].maps[kind].image;
            if (image != DRIFT_NONE && lost[image]) {
                drift_model_drop_map(&model->materials[i], (drift_map_kind)kind);
            }
        }
    }
}

void drift_drft_read_images(drift_drft_reader *reader, const uint32_t *rows)
{
    drift_model *model = &reader->store->model;
    if (reader->options.skip_images || reader->verdict.failed) {
        return;
    }
    image_batch batch = {.reader = reader};
    batch.lost = DRIFT_ARENA_NEW(&reader->scratch, bool, model->image_count);
    batch.tasks = DRIFT_ARENA_NEW(&reader->scratch, image_task, model->image_count);
    for (uint32_t i = 0; i < model->image_count && !reader->verdict.failed; ++i) {
        if (rows[i] != DRIFT_NONE) {
            open_image(&batch, i, rows[i]);
        }
    }
    const uint64_t most =
        PIXEL_ALLOWANCE + (uint64_t)DRIFT_DRFT_MAX_EXPANSION * reader->file->drft.size;
    if (batch.pixel_bytes > most) {
        drift_drft_fail(
            &(drift_drft_cursor){.verdict = &reader->verdict}, DRIFT_ERROR_LIMIT,
            "its images need %llu MiB, and the limit for a file of this size is %llu MiB",
            (unsigned long long)(batch.pixel_bytes >> MEBIBYTE_SHIFT),
            (unsigned long long)(most >> MEBIBYTE_SHIFT));
    }
    if (!reader->verdict.failed) {
        decode_batch(&batch);
        drop_lost_maps(model, batch.lost);
    }
}
