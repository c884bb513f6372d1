// The standard meshes as primitives, one to a model's mesh, with their materials and images.
#include "content/drft/reader.h"

#define GEOMETRY_ATTRIBUTES                                                                        \
    (DRIFT_DRFT_BIT(NORMAL) | DRIFT_DRFT_BIT(UV) | DRIFT_DRFT_BIT(TANGENT) | DRIFT_DRFT_BIT(JOINTS))

// Each has an item for each of the file's meshes.
typedef struct labels {
    drift_bytes *names, *substances;
} labels;

static void finish_plan(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                        drift_drft_task *task)
{
    task->standard = true;
    task->used = task->mesh.present & GEOMETRY_ATTRIBUTES;
    *DRIFT_MODEL_APPEND(reader->store, meshes, mesh_count) =
        (drift_model_mesh){"", reader->tasks.count - 1, 1, NULL};
    if (!drift_drft_add_morphs(reader, cursor, task->morphs.target_count)) {
        return;
    }
    task->extra_count = task->morphs.target_count;
    task->extras = DRIFT_ARENA_NEW(&reader->scratch, drift_drft_extra, task->extra_count);
    for (uint32_t i = 0; i < task->extra_count; ++i) {
        task->extras[i] = (drift_drft_extra){DRIFT_DRFT_EXTRA_MORPH_POSITIONS, i, {.width = 3}};
    }
}

static void plan_meshes(drift_drft_reader *reader, const drift_drft_entries *materials)
{
    const drift_drft_file *file = reader->file;
    for (uint32_t i = 0; i < file->mesh_count; ++i) {
        const drift_drft_mesh_facts *facts = &file->meshes[i];
        if (facts->index_count == 0 ||
            facts->roles & (DRIFT_DRFT_IS_PIECE | DRIFT_DRFT_IS_COARSE)) {
            continue;
        }
        const drift_drft_cursor cursor = drift_drft_enter(file, facts->row, &reader->verdict);
        drift_drft_task *task = drift_drft_add_task(reader, &cursor);
        if (!task) {
            return;
        }
        reader->source->primitive_of_mesh[i] = reader->tasks.count - 1;
        drift_drft_aim_task(reader, task, i);
        task->look.entry =
            materials->count ? drift_drft_material_at(materials, i) : drift_drft_plain_material;
        finish_plan(reader, &cursor, task);
    }
}

// Missing or damaged names are no fault, so these have a verdict of their own.
static void read_names(drift_drft_cursor cursor, uint32_t count, drift_bytes *names)
{
    cursor.verdict = &(drift_drft_verdict){"", &(drift_error){0}, false};
    for (uint32_t i = 0; i < count; ++i) {
        names[i] = drift_drft_text(&cursor);
    }
}

static void read_substances(drift_drft_reader *reader, drift_bytes *substances)
{
    drift_drft_cursor cursor;
    const uint32_t count =
        drift_drft_enter_kind(reader, DRIFT_DRFT_SUBS, &cursor) ? drift_drft_u32(&cursor) : 0;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t material = drift_drft_u32(&cursor);
        uint32_t size;
        const uint8_t *text = drift_drft_list(&cursor, &size, 1, "text");
        if (material < reader->file->mesh_count) {
            substances[material] = (drift_bytes){text, size};
        }
    }
}

static const char *keep_text(drift_drft_reader *reader, drift_bytes text)
{
    return drift_arena_copy_text(&reader->store->arena, text.size ? (const char *)text.data : "",
                                 text.size);
}

// A file has a material for each mesh. Those that are alike become one, and so are drawn together.
static void make_materials(drift_drft_reader *reader, const labels *text)
{
    drift_model *model = &reader->store->model;
    drift_map known = {.allocator = reader->options.allocator};
    for (uint32_t i = 0; i < reader->tasks.count && !reader->verdict.failed; ++i) {
        const drift_drft_task *task = &reader->tasks.items[i];
        const drift_drft_cursor cursor =
            drift_drft_enter(reader->file, task->row, &reader->verdict);
        const drift_bytes name = text ? text->names[task->number] : (drift_bytes){0};
        const drift_bytes substance = text ? text->substances[task->number] : (drift_bytes){0};
        uint64_t key = drift_hash_bytes(&task->look, sizeof(task->look), 0);
        key = drift_hash_bytes(substance.data, substance.size,
                               drift_hash_bytes(name.data, name.size, key));
        if (drift_map_find(&known, key, &model->primitives[i].material) ||
            !drift_drft_spend(reader, &cursor, 1, sizeof(drift_model_material))) {
            continue;
        }
        drift_model_material material = drift_drft_material_of_look(&task->look);
        material.name = keep_text(reader, name);
        material.substance = substance.data ? keep_text(reader, substance) : NULL;
        model->primitives[i].material = model->material_count;
        drift_map_set(&known, key, model->material_count);
        *DRIFT_MODEL_APPEND(reader->store, materials, material_count) = material;
    }
    drift_map_release(&known);
}

static void read_used_images(drift_drft_reader *reader)
{
    const drift_model *model = &reader->store->model;
    const uint32_t count = reader->file->counts[DRIFT_DRFT_TEXS];
    uint32_t *rows = DRIFT_ARENA_NEW(&reader->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; ++i) {
        *DRIFT_MODEL_APPEND(reader->store, images, image_count) = (drift_image){0};
        rows[i] = DRIFT_NONE;
    }
    for (uint32_t i = 0; i < model->material_count; ++i) {
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            const uint32_t image = model->materials[i].maps[kind].image;
            if (image != DRIFT_NONE) {
                rows[image] = reader->file->rows[DRIFT_DRFT_TEXS][image];
            }
        }
    }
    drift_drft_read_images(reader, rows);
}

void drift_drft_read_standard_surfaces(drift_drft_reader *reader)
{
    const uint32_t count = reader->file->mesh_count;
    const labels text = {DRIFT_ARENA_NEW(&reader->scratch, drift_bytes, count),
                         DRIFT_ARENA_NEW(&reader->scratch, drift_bytes, count)};
    drift_drft_entries materials = {0};
    drift_drft_cursor cursor;
    if (drift_drft_enter_kind(reader, DRIFT_DRFT_MATL, &cursor)) {
        materials = drift_drft_parse_materials(&cursor);
        read_names(cursor, materials.count, text.names);
    }
    read_substances(reader, text.substances);
    plan_meshes(reader, &materials);
    drift_drft_decode_primitives(reader);
    make_materials(reader, &text);
    read_used_images(reader);
    drift_drft_complete_primitives(reader);
}

void drift_drft_read_standard_outline(drift_drft_reader *reader, uint32_t row)
{
    drift_drft_cursor cursor = drift_drft_enter(reader->file, row, &reader->verdict);
    drift_drft_mesh mesh;
    drift_drft_parse_mesh(&cursor, false, &mesh);
    drift_drft_task *task = mesh.index_count ? drift_drft_add_task(reader, &cursor) : NULL;
    if (!task) {
        return;
    }
    task->mesh = mesh;
    task->outline = true;
    task->look.entry = drift_drft_plain_material;
    finish_plan(reader, &cursor, task);
    task->used &= ~DRIFT_DRFT_BIT(JOINTS);
    drift_drft_decode_primitives(reader);
    make_materials(reader, NULL);
    drift_drft_complete_primitives(reader);
    const drift_affine unmoved = drift_affine_identity();
    drift_model_node *node = drift_drft_add_node(reader, &cursor, DRIFT_NONE, &unmoved);
    if (node) {
        node->mesh = 0;
    }
}
