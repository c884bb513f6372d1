// From a checked file to a model: the choice of chunks, the limits, and the parts.
#include "content/drft/reader.h"

#include <stdarg.h>
#include <stdio.h>

bool drift_drft_enter_kind(drift_drft_reader *reader, drift_drft_kind kind,
                           drift_drft_cursor *cursor)
{
    const uint32_t row = drift_drft_last(reader->file, kind);
    if (row == DRIFT_NONE || reader->verdict.failed) {
        return false;
    }
    *cursor = drift_drft_enter(reader->file, row, &reader->verdict);
    return true;
}

bool drift_drft_spend(drift_drft_reader *reader, const drift_drft_cursor *cursor, uint64_t count,
                      uint64_t item_size)
{
    const uint64_t most = drift_model_allowance(reader->file->drft.size);
    uint64_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes) || bytes > most - reader->bytes_made) {
        return drift_drft_fail(cursor, DRIFT_ERROR_LIMIT,
                               "it takes the model past %u MiB, the limit for a file of this size",
                               (uint32_t)(most / DRIFT_MEBIBYTE));
    }
    reader->bytes_made += bytes;
    return drift_drft_ok(cursor);
}

void *drift_drft_keep(drift_drft_reader *reader, const drift_drft_cursor *cursor, uint32_t count,
                      size_t item_size)
{
    if (!drift_drft_spend(reader, cursor, count, item_size)) {
        return NULL;
    }
    void *items = drift_arena_try_take(&reader->store->arena, count, item_size);
    if (!items) {
        drift_drft_fail(cursor, DRIFT_ERROR_LIMIT, "it is too large for memory");
    }
    return items;
}

void drift_drft_warn(const drift_drft_reader *reader, const char *format, ...)
{
    char text[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    if (!reader->verdict.failed) {
        drift_report(reader->options.logger, DRIFT_LOG_WARNING, "%s: %s", reader->file->path, text);
    }
}

bool drift_drft_check_transform(const drift_drft_cursor *cursor, const drift_affine *transform)
{
    return DRIFT_DRFT_REQUIRE(cursor, drift_model_transform_in_range(transform),
                              "a transform is not finite or is past %g", DRIFT_MODEL_MAX_MAGNITUDE);
}

drift_model_node *drift_drft_add_node(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                                      uint32_t parent, const drift_affine *local)
{
    if (!drift_drft_spend(reader, cursor, 1, sizeof(drift_model_node)) ||
        !drift_drft_check_transform(cursor, local)) {
        return NULL;
    }
    drift_model_node *node = drift_model_new_node(reader->store);
    node->parent = parent;
    node->local = *local;
    node->world = drift_model_world_of(&reader->store->model, node);
    node->in_scene = true;
    return drift_drft_check_transform(cursor, &node->world) ? node : NULL;
}

static void price_node(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                       const drift_model_node *node, drift_scene_cost *cost)
{
    const drift_model *model = &reader->store->model;
    const drift_model_mesh *mesh = &model->meshes[node->mesh];
    const uint64_t copies = drift_max_u32(node->instance_count, 1);
    cost->parts += copies * mesh->primitive_count;
    if (cost->parts > DRIFT_MODEL_MAX_PARTS) {
        drift_drft_fail(cursor, DRIFT_ERROR_LIMIT, "it places more than the limit of %d meshes",
                        DRIFT_MODEL_MAX_PARTS);
    }
    if (drift_drft_spend(reader, cursor, mesh->primitive_count,
                         copies * sizeof(drift_model_part) + node->weight_count * sizeof(float))) {
        drift_drft_spend(reader, cursor, drift_model_price_mesh(model, node, cost), 1);
    }
    if (cost->drawn > DRIFT_MODEL_MAX_DRAWN) {
        drift_drft_fail(cursor, DRIFT_ERROR_LIMIT,
                        "it draws more than the limit of %d triangles, lines and points",
                        DRIFT_MODEL_MAX_DRAWN);
    }
}

static void show_scene(drift_drft_reader *reader)
{
    drift_model *model = &reader->store->model;
    const drift_drft_cursor whole = {.verdict = &reader->verdict};
    drift_scene_cost cost = {.poses = {.allocator = reader->options.allocator}};
    for (uint32_t i = 0; i < model->node_count && drift_drft_ok(&whole); ++i) {
        drift_model_node *node = &model->nodes[i];
        node->first_weight = model->weight_count;
        model->weight_count += node->weight_count;
        if (node->in_scene && node->mesh != DRIFT_NONE) {
            price_node(reader, &whole, node, &cost);
        }
    }
    drift_map_release(&cost.poses);
    for (uint32_t i = 0; i < model->node_count && drift_drft_ok(&whole); ++i) {
        DRIFT_DRFT_REQUIRE(&whole,
                           !model->nodes[i].in_scene || drift_model_show_node(reader->store, i),
                           "a mesh is posed or placed where it is not finite or is past %g",
                           DRIFT_MODEL_MAX_MAGNITUDE);
    }
}

static drift_drft_reader begin(drift_drft_file *file, const drift_model_options *options,
                               drift_error *error)
{
    drift_drft_reader reader = {.file = file, .verdict = {file->path, error, false}};
    if (options) {
        reader.options = *options;
    }
    reader.scratch.allocator = reader.options.allocator;
    reader.store = drift_model_store_of(drift_model_create(reader.options.allocator));
    reader.source = drift_drft_source_attach(reader.store, file);
    return reader;
}

static drift_model *end(drift_drft_reader *reader)
{
    show_scene(reader);
    DRIFT_ARRAY_FREE(reader->options.allocator, &reader->tasks);
    drift_arena_release(&reader->scratch);
    if (reader->verdict.failed) {
        drift_model_destroy(&reader->store->model);
        return NULL;
    }
    return &reader->store->model;
}

static bool has_readable_own_chunks(const drift_drft_reader *reader)
{
    const drift_drft_file *file = reader->file;
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_OTHER]; ++i) {
        const drift_drft_chunk *chunk = &file->drft.chunks[file->rows[DRIFT_DRFT_OTHER][i]];
        if (drift_drft_is_own(chunk) && chunk->size >= DRIFT_DRFT_WORD &&
            drift_drft_word(chunk->data, 0) > DRIFT_DRFT_OWN_VERSION) {
            drift_drft_warn(reader,
                            "a later Drift wrote its %s, so only its standard chunks are read",
                            chunk->code);
            return false;
        }
    }
    return drift_drft_find(&file->drft, DRIFT_DRFT_OWN_SCENE, 0);
}

drift_model *drift_drft_model(const drift_drft *file, const drift_model_options *options,
                              drift_error *error)
{
    drift_drft_reader reader = begin(drift_drft_file_of(file), options, error);
    if (has_readable_own_chunks(&reader)) {
        drift_drft_read_own(&reader);
    } else {
        drift_drft_read_standard(&reader);
    }
    drift_drft_read_collision(&reader);
    return end(&reader);
}

drift_model *drift_drft_read_outline(drift_drft_file *file, uint32_t row,
                                     const drift_model_options *options, drift_error *error)
{
    drift_drft_reader reader = begin(file, options, error);
    drift_drft_read_standard_outline(&reader, row);
    return end(&reader);
}

drift_model *drift_drft_outline(const drift_drft *file, const drift_model_options *options,
                                drift_error *error)
{
    drift_drft_file *inner = drift_drft_file_of(file);
    uint32_t finest = DRIFT_NONE;
    for (uint32_t i = 0; i < inner->counts[DRIFT_DRFT_LODM]; ++i) {
        const uint32_t row = inner->rows[DRIFT_DRFT_LODM][i];
        if (finest == DRIFT_NONE || file->chunks[row].index >= file->chunks[finest].index) {
            finest = row;
        }
    }
    return finest == DRIFT_NONE ? NULL : drift_drft_read_outline(inner, finest, options, error);
}

drift_model *drift_drft_level(const drift_drft *file, uint32_t level,
                              const drift_model_options *options, drift_error *error)
{
    drift_drft_file *outer = drift_drft_file_of(file);
    if (level >= file->level_count) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: it has %u coarser levels, and so no level %u",
                   outer->path, file->level_count, level);
        return NULL;
    }
    drift_drft_file *inner =
        drift_drft_open_level(outer, outer->rows[DRIFT_DRFT_LODF][level], error);
    drift_model *model = inner ? drift_drft_model(&inner->drft, options, error) : NULL;
    drift_drft_close((drift_drft *)inner);
    return model;
}

float drift_drft_level_error(const drift_drft *file, uint32_t level)
{
    drift_drft_verdict verdict = {"", &(drift_error){0}, false};
    drift_drft_cursor cursor;
    if (!drift_drft_enter_own(drift_drft_file_of(file), DRIFT_DRFT_OWN_LEVELS, &verdict, &cursor)) {
        return -1;
    }
    uint32_t count;
    const float *errors = drift_drft_list(&cursor, &count, sizeof(float), "errors");
    const bool known =
        level < count && drift_drft_word(cursor.chunk->data, 0) == DRIFT_DRFT_OWN_VERSION;
    return known && errors[level] >= 0 && errors[level] <= FLT_MAX ? errors[level] : -1;
}
