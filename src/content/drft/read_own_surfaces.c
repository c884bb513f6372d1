// dMAT and dGEO: a model's images, materials and primitives, as they were written.
#include "content/drft/reader.h"

static uint32_t *list_own_images(drift_drft_reader *reader, uint32_t *count)
{
    const drift_drft_file *file = reader->file;
    uint32_t *rows = DRIFT_ARENA_NEW(&reader->scratch, uint32_t, file->counts[DRIFT_DRFT_OTHER]);
    *count = 0;
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_OTHER]; ++i) {
        const uint32_t row = file->rows[DRIFT_DRFT_OTHER][i];
        if (strcmp(file->drft.chunks[row].code, DRIFT_DRFT_OWN_IMAGE) == 0) {
            rows[(*count)++] = row;
        }
    }
    return rows;
}

static uint32_t *find_images(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    const drift_drft_file *file = reader->file;
    uint32_t own_count;
    const uint32_t *own_rows = list_own_images(reader, &own_count);
    const uint32_t count = drift_drft_count(cursor, 3 * DRIFT_DRFT_WORD, "images");
    uint32_t *rows = DRIFT_ARENA_NEW(&reader->scratch, uint32_t, count);
    bool *taken = DRIFT_ARENA_NEW(&reader->scratch, bool, file->drft.chunk_count);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t standard = drift_drft_index(cursor, file->counts[DRIFT_DRFT_TEXS], "TEXS");
        const uint32_t own = drift_drft_index(cursor, own_count, DRIFT_DRFT_OWN_IMAGE);
        const bool srgb = drift_drft_u32(cursor) & DRIFT_DRFT_SRGB;
        *DRIFT_MODEL_APPEND(reader->store, images, image_count) = (drift_image){.srgb = srgb};
        rows[i] = standard == DRIFT_NONE ? DRIFT_NONE : file->rows[DRIFT_DRFT_TEXS][standard];
        rows[i] = own == DRIFT_NONE ? rows[i] : own_rows[own];
        if (rows[i] != DRIFT_NONE) {
            DRIFT_DRFT_REQUIRE(cursor, !taken[rows[i]], "two images are chunk %u", rows[i]);
            taken[rows[i]] = true;
        }
    }
    return rows;
}

static void read_map(drift_drft_cursor *cursor, const drift_model *model,
                     drift_model_material *material)
{
    const drift_bytes name = drift_drft_text(cursor);
    drift_model_map map = {.image = drift_drft_index(cursor, model->image_count, "image")};
    drift_drft_read_record(cursor, &drift_mapping_schema, &map.mapping);
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        if (drift_drft_text_is(name, drift_drft_map_names[kind])) {
            material->maps[kind] = map;
        }
    }
}

void drift_drft_read_own_materials(drift_drft_reader *reader, drift_drft_cursor *cursor,
                                   uint32_t **image_rows)
{
    drift_model_store *store = reader->store;
    *image_rows = find_images(reader, cursor);
    const drift_model_material plain = drift_model_material_defaults();
    const uint32_t count = drift_drft_count(cursor, 4 * DRIFT_DRFT_WORD, "materials");
    drift_drft_spend(reader, cursor, count, sizeof(plain));
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        drift_model_material *material = DRIFT_MODEL_APPEND(store, materials, material_count);
        *material = plain;
        material->name = drift_drft_name(cursor, &store->arena);
        material->substance =
            drift_drft_u32(cursor) ? drift_drft_name(cursor, &store->arena) : NULL;
        drift_drft_read_record(cursor, &drift_surface_schema, &material->surface);
        const uint32_t map_count = drift_drft_count(cursor, 3 * DRIFT_DRFT_WORD, "maps");
        for (uint32_t map = 0; map < map_count; ++map) {
            read_map(cursor, &store->model, material);
        }
    }
}

static void read_variants(drift_drft_reader *reader, drift_drft_cursor *cursor,
                          drift_model_primitive *primitive)
{
    const drift_model *model = &reader->store->model;
    if (!drift_drft_u32(cursor)) {
        return;
    }
    primitive->variant_materials =
        drift_drft_keep(reader, cursor, model->variant_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < model->variant_count && drift_drft_ok(cursor); ++i) {
        primitive->variant_materials[i] =
            drift_drft_index(cursor, model->material_count, "material");
    }
}

static void read_mesh(drift_drft_reader *reader, drift_drft_cursor *cursor, drift_drft_task *task,
                      uint32_t corners, bool *taken)
{
    const uint32_t number = drift_drft_index(cursor, reader->file->mesh_count, "mesh");
    if (number == DRIFT_NONE) {
        if (drift_drft_parse_mesh(cursor, true, &task->mesh)) {
            drift_drft_check_mesh(cursor, &task->mesh, corners);
        }
    } else if (DRIFT_DRFT_REQUIRE(cursor, corners == 3 && !taken[number],
                                  "mesh %u is not free for a primitive of triangles", number)) {
        taken[number] = true;
        drift_drft_aim_task(reader, task, number);
    }
    task->used = drift_drft_u32(cursor) & task->mesh.present;
    const uint32_t *slots = drift_drft_list(cursor, &task->slot_count, DRIFT_DRFT_WORD, "joints");
    task->slots = task->slot_count ? slots : NULL;
}

// False for one of a later release's, which is passed over.
static bool read_extra(drift_drft_cursor *cursor, const drift_drft_task *task, uint32_t morph_count,
                       drift_drft_extra *extra)
{
    static const uint8_t widths[DRIFT_DRFT_EXTRA_KINDS] = {2, 4, 1, 3, 3, 3};
    const uint32_t limits[DRIFT_DRFT_EXTRA_KINDS] = {DRIFT_UV_SETS, 1,           DRIFT_DRFT_TRAITS,
                                                     morph_count,   morph_count, morph_count};
    const uint32_t kind = drift_drft_u32(cursor);
    const uint32_t which = drift_drft_u32(cursor);
    const uint32_t size = drift_drft_u32(cursor);
    drift_drft_cursor inside = *cursor;
    drift_drft_take(cursor, size, 1, "arrays");
    drift_drft_align(cursor);
    if (kind >= DRIFT_DRFT_EXTRA_KINDS || which >= limits[kind]) {
        return false;
    }
    *extra = (drift_drft_extra){(drift_drft_extra_kind)kind, which, {.width = widths[kind]}};
    if (size == 0) {
        return DRIFT_DRFT_REQUIRE(
            cursor, kind == DRIFT_DRFT_EXTRA_MORPH_POSITIONS && which < task->morphs.target_count,
            "an array is empty, and is no target of a MORP");
    }
    extra->block = drift_drft_parse_block(&inside, task->mesh.vertex_count, widths[kind], "values");
    return DRIFT_DRFT_REQUIRE(cursor, inside.at == cursor->at, "an array has the wrong size");
}

static void read_primitive(drift_drft_reader *reader, drift_drft_cursor *cursor, bool *taken)
{
    const drift_model *model = &reader->store->model;
    drift_drft_task *task = drift_drft_add_task(reader, cursor);
    const uint32_t corners = drift_drft_u32(cursor);
    if (!task || !DRIFT_DRFT_REQUIRE(cursor, corners >= 1 && corners <= 3,
                                     "a primitive has %u corners to a face", corners)) {
        return;
    }
    static const drift_topology topologies[] = {DRIFT_POINTS, DRIFT_LINES, DRIFT_TRIANGLES};
    drift_model_primitive *primitive = &model->primitives[model->primitive_count - 1];
    primitive->geometry.topology = topologies[corners - 1];
    primitive->material = drift_drft_index(cursor, model->material_count, "material");
    read_variants(reader, cursor, primitive);
    read_mesh(reader, cursor, task, corners, taken);
    drift_drft_add_morphs(reader, cursor, drift_drft_u32(cursor));
    const uint32_t count = drift_drft_count(cursor, 3 * DRIFT_DRFT_WORD, "arrays");
    task->extras = DRIFT_ARENA_NEW(&reader->scratch, drift_drft_extra, count);
    for (uint32_t i = 0; i < count; ++i) {
        task->extra_count +=
            read_extra(cursor, task, primitive->morph_count, &task->extras[task->extra_count]);
    }
}

void drift_drft_read_own_geometry(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    drift_model *model = &reader->store->model;
    const uint32_t variant_count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "variants");
    model->variants = drift_drft_keep(reader, cursor, variant_count, sizeof(char *));
    while (model->variants && model->variant_count < variant_count) {
        model->variants[model->variant_count++] = drift_drft_name(cursor, &reader->store->arena);
    }
    bool *taken = DRIFT_ARENA_NEW(&reader->scratch, bool, reader->file->mesh_count);
    const uint32_t count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "primitives");
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        read_primitive(reader, cursor, taken);
    }
    const uint32_t mesh_count = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, mesh_count == reader->file->mesh_count,
                       "it was written for %u meshes, and there are %u", mesh_count,
                       reader->file->mesh_count);
    for (uint32_t i = 0; i < reader->file->mesh_count; ++i) {
        reader->source->primitive_of_mesh[i] = drift_drft_index(cursor, count, "primitive");
    }
}
