// Pixels and blocks are used where they lie, and image files go to a batch.
#include "content/drft/reader.h"
#include "content/image/parts.h"
#include "content/image_batch.h"

enum {
    MOST_LAYERS = 1 << 16,
};

typedef struct image_reader {
    drift_drft_reader *reader;
    drift_image_batch batch;
    bool *lost; // for each image
} image_reader;

static void lose(void *user, const drift_image_task *task, const drift_error *fault)
{
    const image_reader *work = user;
    drift_drft_reader *reader = work->reader;
    // A converter can make a file that has it.
    if (reader->options.require_images ||
        (fault->code == DRIFT_ERROR_UNCONVERTED && reader->options.convert)) {
        const drift_drft_cursor whole = {.verdict = &reader->verdict};
        drift_drft_fail(&whole, fault->code, "%s", fault->message);
    }
    drift_drft_warn(reader, "shown without %s", fault->message);
    work->lost[task->index] = true;
}

static bool lend_image(drift_image *kept, drift_image image, const drift_image_task *task,
                       drift_error *fault)
{
    drift_image_file measured = task->file;
    if (!drift_image_accept_size(&measured, image.width, image.height, fault)) {
        return false;
    }
    if (image.levels > drift_image_full_levels(&image) || image.layers > MOST_LAYERS ||
        (image.cube && (image.layers == 0 || image.layers % DRIFT_CUBE_FACES != 0))) {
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

static bool lend_blocks(drift_image *kept, drift_image image, drift_image_task *task,
                        drift_error *fault)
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

static bool open_standard(image_reader *work, drift_drft_cursor *cursor, drift_image_task *task,
                          drift_error *fault)
{
    drift_image *kept = &work->reader->store->model.images[task->index];
    drift_drft_texture texture;
    task->file.bytes.data = drift_drft_parse_texture(cursor, &texture);
    task->file.bytes.size = texture.size;
    const drift_image image = {
        .width = texture.width, .height = texture.height, .srgb = kept->srgb};
    switch (texture.codec) {
    case DRIFT_DRFT_PNG:
    case DRIFT_DRFT_JPEG:
    case DRIFT_DRFT_WEBP:
        drift_image_batch_add(&work->batch, *task);
        return true;
    case DRIFT_DRFT_PIXELS:
        return lend_image(kept, image, task, fault);
    case DRIFT_DRFT_BLOCKS:
        return lend_blocks(kept, image, task, fault);
    default:
        return drift_fail(fault, DRIFT_ERROR_UNSUPPORTED, "%s: it has the unknown codec %u",
                          task->file.name, texture.codec);
    }
}

static bool open_own(image_reader *work, drift_drft_cursor *cursor, drift_image_task *task,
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
        drift_image_batch_add(&work->batch, *task);
        return true;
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
            return lend_image(&work->reader->store->model.images[task->index], image, task, fault);
        }
    }
    return drift_fail(fault, DRIFT_ERROR_UNSUPPORTED, "%s: its format is unknown", task->file.name);
}

static void open_image(image_reader *work, uint32_t index, uint32_t row)
{
    drift_drft_reader *reader = work->reader;
    drift_drft_cursor cursor = drift_drft_enter(reader->file, row, &reader->verdict);
    // It is not `embedded`, since one that fails costs only its maps.
    drift_image_task task = {.index = index};
    task.file.name =
        drift_arena_print(&reader->store->arena, "%s (chunk %u)", cursor.chunk->code, row);
    drift_error fault;
    if (!(reader->file->kinds[row] == DRIFT_DRFT_TEXS ? open_standard(work, &cursor, &task, &fault)
                                                      : open_own(work, &cursor, &task, &fault))) {
        lose(work, &task, &fault);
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
    image_reader work = {reader,
                         {reader->store, &reader->options, lose, &work, .lends = true},
                         DRIFT_ARENA_NEW(&reader->scratch, bool, model->image_count)};
    for (uint32_t i = 0; i < model->image_count && !reader->verdict.failed; ++i) {
        if (rows[i] != DRIFT_NONE) {
            open_image(&work, i, rows[i]);
        }
    }
    drift_error fault;
    if (!drift_image_batch_check(&work.batch, reader->file->drft.size, &fault)) {
        drift_drft_fail(&(drift_drft_cursor){.verdict = &reader->verdict}, fault.code,
                        "its images %s", fault.message);
    }
    if (!reader->verdict.failed) {
        drift_image_batch_run(&work.batch);
        drop_lost_maps(model, work.lost);
    }
    drift_image_batch_release(&work.batch);
}
