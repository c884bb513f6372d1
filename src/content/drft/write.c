// From a model to a file: what is refused, and the order of the work.
#include "content/drft/writer.h"

drift_drft_piece *drift_drft_add(drift_drft_writer *writer, const char *code, drift_buffer *head)
{
    const drift_allocator *allocator = writer->writing.allocator;
    const drift_data data = drift_buffer_to_data(head);
    drift_drft_piece piece = {.head = {(const uint8_t *)data.bytes, data.size}};
    memcpy(piece.code, code, DRIFT_DRFT_CODE_SIZE);
    DRIFT_ARRAY_PUSH(allocator, &writer->owned, data);
    DRIFT_ARRAY_PUSH(allocator, &writer->pieces, piece);
    return &writer->pieces.items[writer->pieces.count - 1];
}

static bool check_material(const drift_model_material *material, drift_error *fault)
{
    bool sound = drift_schema_check(&drift_surface_schema, &material->surface, fault);
    for (uint32_t kind = 0; sound && kind < DRIFT_MAP_COUNT; ++kind) {
        sound = material->maps[kind].image == DRIFT_NONE ||
                drift_schema_check(&drift_mapping_schema, &material->maps[kind].mapping, fault);
    }
    return sound;
}

static bool refuse(const drift_drft_writer *writer, const char *kind, uint32_t index,
                   const drift_error *fault)
{
    return drift_fail(writer->error, fault->code, "%s: in the model's %s %u, %s", writer->name,
                      kind, index, fault->message);
}

// A file that could not be read back is never written.
static bool check_model(const drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    drift_error fault;
    for (uint32_t i = 0; i < model->material_count; ++i) {
        if (!check_material(&model->materials[i], &fault)) {
            return refuse(writer, "material", i, &fault);
        }
    }
    for (uint32_t i = 0; i < model->light_count; ++i) {
        if (!drift_light_check(&model->lights[i], &fault)) {
            return refuse(writer, "light", i, &fault);
        }
    }
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        if (!drift_geometry_check(&model->primitives[i].geometry, &fault)) {
            return refuse(writer, "primitive", i, &fault);
        }
    }
    return true;
}

drift_data drift_drft_write(const drift_model *model, const drift_drft_writing *writing,
                            const char *name, drift_error *error)
{
    static void (*const stages[])(drift_drft_writer *) = {
        drift_drft_write_images,    drift_drft_order_nodes,        drift_drft_plan_views,
        drift_drft_write_materials, drift_drft_write_views,        drift_drft_write_rigs,
        drift_drft_write_fittings,  drift_drft_write_own_surfaces, drift_drft_write_own_scene,
    };
    drift_drft_writer writer = {.model = model, .name = name, .error = error};
    if (writing) {
        writer.writing = *writing;
    }
    const drift_allocator *allocator = writer.writing.allocator;
    writer.arena.allocator = allocator;
    writer.source = writer.writing.drop_carried ? NULL : drift_drft_source_of(model);
    drift_data data = {0};
    if (!check_model(&writer)) {
        return data;
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(stages); ++i) {
        stages[i](&writer);
    }
    if (drift_drft_write_additions(&writer)) {
        data = drift_drft_join(allocator, name, writer.pieces.items, writer.pieces.count, error);
    }
    for (uint32_t i = 0; i < writer.owned.count; ++i) {
        drift_data_release(&writer.owned.items[i]);
    }
    DRIFT_ARRAY_FREE(allocator, &writer.owned);
    DRIFT_ARRAY_FREE(allocator, &writer.pieces);
    drift_arena_release(&writer.arena);
    return data;
}

drift_data drift_drft_encode(const drift_model *model, const drift_drft_writing *writing,
                             drift_error *error)
{
    return drift_drft_write(model, writing, "the new .drft", error);
}

bool drift_drft_save(const drift_model *model, const char *path, const drift_drft_writing *writing,
                     drift_error *error)
{
    drift_data data = drift_drft_write(model, writing, path, error);
    const bool saved = data.bytes && drift_file_write(path, data.bytes, data.size, error);
    drift_data_release(&data);
    return saved;
}
