// Meshes into primitives. An array that is stored as a model wants it is used where it lies.
#include "base/memory.h"
#include "content/drft/reader.h"
#include "content/geometry/vertices.h"

// Of a direction's square, and of the cosine between a tangent and its normal.
#define UNIT_TOLERANCE 1e-3f
#define WEIGHT_TOLERANCE 1e-5f

enum {
    BATCH = 256,
    // Working memory for each corner whose normal or tangent has to be made.
    GENERATION_COST = 36,
};

static const char no_room[] = "it is too large for memory";

typedef struct decoding {
    const drift_drft_source *source;
    drift_drft_task *task;
    drift_model_primitive *primitive;
} decoding;

drift_drft_task *drift_drft_add_task(drift_drft_reader *reader, const drift_drft_cursor *cursor)
{
    if (!drift_drft_spend(reader, cursor, 1,
                          sizeof(drift_drft_task) + sizeof(drift_model_primitive))) {
        return NULL;
    }
    *drift_model_new_primitive(reader->store) = (drift_model_primitive){
        .geometry = {.allocator = &reader->source->lender}, .material = DRIFT_NONE};
    DRIFT_ARRAY_PUSH(reader->options.allocator, &reader->tasks,
                     (drift_drft_task){.row = cursor->row, .number = DRIFT_NONE});
    return &reader->tasks.items[reader->tasks.count - 1];
}

void drift_drft_aim_task(drift_drft_reader *reader, drift_drft_task *task, uint32_t number)
{
    const drift_drft_file *file = reader->file;
    const drift_drft_mesh_facts *facts = &file->meshes[number];
    drift_drft_cursor cursor = drift_drft_enter(file, facts->row, &reader->verdict);
    task->row = facts->row;
    task->number = number;
    if (file->kinds[facts->row] != DRIFT_DRFT_MSHC) {
        drift_drft_parse_mesh(&cursor, file->kinds[facts->row] == DRIFT_DRFT_MSHQ, &task->mesh);
    } else if (drift_drft_spend(reader, &cursor, facts->index_count, sizeof(uint32_t))) {
        for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
            drift_drft_spend(reader, &cursor, facts->present >> i & 1 ? facts->vertex_count : 0,
                             drift_drft_attributes[i].width * sizeof(float));
        }
        task->mesh = drift_drft_bare_mesh((uint32_t)facts->vertex_count,
                                          facts->present >> DRIFT_DRFT_SPECULAR);
        task->mesh.index_count = (uint32_t)facts->index_count;
    }
    if (facts->morphs != DRIFT_NONE) {
        cursor = drift_drft_enter(file, facts->morphs, &reader->verdict);
        task->morphs = drift_drft_parse_morphs(&cursor);
    }
}

bool drift_drft_add_morphs(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                           uint32_t count)
{
    if (count > DRIFT_MODEL_MAX_MORPHS) {
        return drift_drft_fail(cursor, DRIFT_ERROR_LIMIT,
                               "a mesh has %u morph targets, and the limit is %d", count,
                               DRIFT_MODEL_MAX_MORPHS);
    }
    drift_model_primitive *primitive = &reader->store->model.primitives[reader->tasks.count - 1];
    if (count > 0) {
        primitive->morphs = drift_drft_keep(reader, cursor, count, sizeof(drift_model_morph));
        primitive->morph_count = primitive->morphs ? count : 0;
    }
    return drift_drft_ok(cursor);
}

static void *take(const decoding *work, size_t count, size_t item_size)
{
    void *items = work->task->fault
                      ? NULL
                      : drift_try_reallocate(&work->source->lender, NULL, count, item_size);
    if (!items && !work->task->fault) {
        work->task->fault = no_room;
    }
    return items;
}

static void *decoded(const decoding *work, const drift_drft_block *block)
{
    float *values = take(work, block->count, block->width * sizeof(float));
    if (values) {
        drift_drft_decode(block, 0, block->count, values);
    }
    return values;
}

static void *obtain(const decoding *work, const drift_drft_block *block)
{
    const bool in_place =
        block->encoding == DRIFT_DRFT_RAW && drift_drft_source_holds(work->source, block->body);
    return in_place ? (void *)block->body : decoded(work, block);
}

// Of most encodings, a few numbers tell.
static bool block_is_within(const drift_drft_block *block, float most)
{
    const size_t counts[] = {[DRIFT_DRFT_RAW] = block->count,
                             [DRIFT_DRFT_CONSTANT] = 1,
                             [DRIFT_DRFT_RANGE] = 2,
                             [DRIFT_DRFT_SIGNED_OCTAHEDRAL] = 0};
    return drift_drft_within(block->body, counts[block->encoding] * block->width, most);
}

static void *obtain_within(const decoding *work, const drift_drft_block *block)
{
    if (!block_is_within(block, DRIFT_MODEL_MAX_MAGNITUDE)) {
        work->task->fault = "it holds a number that is not finite or is past 1e+15";
        return NULL;
    }
    return obtain(work, block);
}

// Exporters leave these undefined where no map needs them, so what is not finite is 0.
static drift_vec2 *obtain_uvs(const decoding *work, const drift_drft_block *block)
{
    if (block_is_within(block, FLT_MAX)) {
        return obtain(work, block);
    }
    float *values = decoded(work, block);
    for (size_t i = 0; values && i < 2 * (size_t)block->count; ++i) {
        values[i] = isfinite(values[i]) ? values[i] : 0;
    }
    return (drift_vec2 *)values;
}

static uint32_t *obtain_indices(const decoding *work)
{
    const drift_drft_mesh *mesh = &work->task->mesh;
    if (!mesh->short_indices && drift_drft_source_holds(work->source, mesh->indices)) {
        return (uint32_t *)mesh->indices;
    }
    uint32_t *indices = take(work, mesh->index_count, sizeof(*indices));
    if (indices) {
        drift_drft_decode_indices(mesh, indices);
    }
    return indices;
}

static uint16_t slot_of(drift_drft_task *task, float joint)
{
    const uint32_t limit = task->slots ? task->slot_count : DRIFT_MODEL_MAX_JOINTS;
    if (!(joint >= 0 && joint < (float)limit && joint == floorf(joint))) {
        task->fault = "a vertex has a joint that is not the number of one";
        return 0;
    }
    return (uint16_t)(task->slots ? task->slots[(uint32_t)joint] : (uint32_t)joint);
}

// Mending rounds afresh, so it would change even weights that are in order.
static void mend_if_needed(drift_influences *influences)
{
    float sum = 0;
    bool in_order = true;
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
        const float weight = influences->weights[i];
        in_order &= weight >= 0 && (i == 0 || weight <= influences->weights[i - 1]);
        sum += weight;
    }
    if (!in_order || !(fabsf(sum - 1) <= WEIGHT_TOLERANCE)) {
        drift_influences_mend(influences);
    }
}

static void fill_influences(drift_drft_task *task, uint32_t first, uint32_t count,
                            drift_influences *influences)
{
    static const drift_drft_attribute sets[][2] = {
        {DRIFT_DRFT_JOINTS, DRIFT_DRFT_WEIGHTS}, {DRIFT_DRFT_MORE_JOINTS, DRIFT_DRFT_MORE_WEIGHTS}};
    for (uint32_t set = 0; set < DRIFT_COUNT(sets); ++set) {
        float joints[BATCH * DRIFT_DRFT_JOINT_SET];
        float weights[BATCH * DRIFT_DRFT_JOINT_SET];
        drift_drft_decode(&task->mesh.blocks[sets[set][0]], first, count, joints);
        drift_drft_decode(&task->mesh.blocks[sets[set][1]], first, count, weights);
        for (uint32_t i = 0; i < count * DRIFT_DRFT_JOINT_SET; ++i) {
            drift_influences *own = &influences[i / DRIFT_DRFT_JOINT_SET];
            const uint32_t place = set * DRIFT_DRFT_JOINT_SET + i % DRIFT_DRFT_JOINT_SET;
            own->joints[place] = weights[i] > 0 ? slot_of(task, joints[i]) : 0;
            own->weights[place] = weights[i];
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        mend_if_needed(&influences[i]);
    }
}

static drift_influences *decode_influences(const decoding *work)
{
    const uint32_t count = work->task->mesh.vertex_count;
    drift_influences *all = take(work, count, sizeof(*all));
    for (uint32_t first = 0; all && first < count; first += BATCH) {
        fill_influences(work->task, first, drift_min_u32(count - first, BATCH), all + first);
    }
    work->task->reach = all ? drift_influences_reach(all, count) : 0;
    return all;
}

static drift_vec3 *gather_morph(const decoding *work, uint32_t target)
{
    const drift_drft_morphs *morphs = &work->task->morphs;
    const uint32_t count = work->task->mesh.vertex_count;
    drift_vec3 *offsets = take(work, count, sizeof(*offsets));
    for (size_t vertex = 0; offsets && vertex < count; ++vertex) {
        offsets[vertex] = morphs->offsets[vertex * morphs->target_count + target];
    }
    if (offsets &&
        !drift_drft_within((const float *)offsets, 3 * (size_t)count, DRIFT_MODEL_MAX_MAGNITUDE)) {
        work->task->fault = "its MORP holds an offset that is not finite or is past 1e+15";
    }
    return offsets;
}

static void decode_trait(const decoding *work, const drift_drft_extra *extra)
{
    drift_geometry *geometry = &work->primitive->geometry;
    if (!geometry->traits) {
        geometry->traits = take(work, geometry->vertex_count, sizeof(*geometry->traits));
        const drift_vertex_traits plain = drift_vertex_traits_defaults();
        for (uint32_t i = 0; geometry->traits && i < geometry->vertex_count; ++i) {
            geometry->traits[i] = plain;
        }
    }
    float *values = geometry->traits ? obtain_within(work, &extra->block) : NULL;
    for (uint32_t i = 0; values && i < geometry->vertex_count; ++i) {
        drift_drft_set_trait(&geometry->traits[i], (drift_drft_trait)extra->which, values[i]);
    }
    drift_free(geometry->allocator, values);
}

// Where an array is given twice, the first counts.
static void decode_extra(const decoding *work, const drift_drft_extra *extra)
{
    drift_geometry *geometry = &work->primitive->geometry;
    if (extra->kind == DRIFT_DRFT_EXTRA_TRAIT) {
        decode_trait(work, extra);
    } else if (extra->kind == DRIFT_DRFT_EXTRA_UVS) {
        drift_vec2 **uvs = &geometry->uvs[extra->which];
        *uvs = *uvs ? *uvs : obtain_uvs(work, &extra->block);
    } else if (extra->kind == DRIFT_DRFT_EXTRA_COLORS) {
        geometry->colors = geometry->colors ? geometry->colors : obtain_within(work, &extra->block);
    } else {
        drift_model_morph *morph = &work->primitive->morphs[extra->which];
        drift_vec3 **const arrays[] = {&morph->positions, &morph->normals, &morph->tangents};
        drift_vec3 **offsets = arrays[extra->kind - DRIFT_DRFT_EXTRA_MORPH_POSITIONS];
        if (!*offsets) {
            *offsets = extra->block.body ? obtain_within(work, &extra->block)
                                         : gather_morph(work, extra->which);
        }
    }
}

static inline bool is_off_unit(drift_vec3 v)
{
    return !(fabsf(drift_vec3_dot(v, v) - 1) <= UNIT_TOLERANCE);
}

static bool directions_are_sound(const drift_drft_task *task, const drift_geometry *geometry)
{
    if (!geometry->normals) {
        return geometry->topology != DRIFT_TRIANGLES && !geometry->tangents;
    }
    const drift_vec3 *normals = geometry->normals;
    const drift_vec4 *tangents = geometry->tangents;
    const uint32_t count = geometry->vertex_count;
    uint32_t faults = 0;
    if (task->mesh.blocks[DRIFT_DRFT_NORMAL].encoding != DRIFT_DRFT_OCTAHEDRAL) {
        for (uint32_t i = 0; i < count; ++i) {
            faults |= is_off_unit(normals[i]);
        }
    }
    for (uint32_t i = 0; tangents && i < count; ++i) {
        const drift_vec3 along = drift_vec4_xyz(tangents[i]);
        faults |= is_off_unit(along);
        faults |= fabsf(tangents[i].w) != 1;
        faults |= fabsf(drift_vec3_dot(along, normals[i])) > UNIT_TOLERANCE;
    }
    return !faults;
}

static void decode_vertices(const decoding *work)
{
    drift_drft_task *task = work->task;
    const drift_drft_block *blocks = task->mesh.blocks;
    drift_geometry *geometry = &work->primitive->geometry;
    geometry->vertex_count = task->mesh.vertex_count;
    geometry->index_count = task->mesh.index_count;
    geometry->indices = obtain_indices(work);
    geometry->positions = obtain_within(work, &blocks[DRIFT_DRFT_POSITION]);
    if (task->used & DRIFT_DRFT_BIT(NORMAL)) {
        geometry->normals = obtain(work, &blocks[DRIFT_DRFT_NORMAL]);
    }
    if (task->used & DRIFT_DRFT_BIT(TANGENT)) {
        geometry->tangents = obtain(work, &blocks[DRIFT_DRFT_TANGENT]);
    }
    task->sound = !task->fault && directions_are_sound(task, geometry);
    if (task->used & DRIFT_DRFT_BIT(UV)) {
        geometry->uvs[0] = obtain_uvs(work, &blocks[DRIFT_DRFT_UV]);
    }
    if (task->used & DRIFT_DRFT_BIT(JOINTS)) {
        geometry->influences = decode_influences(work);
    }
    for (uint32_t i = 0; i < task->extra_count; ++i) {
        decode_extra(work, &task->extras[i]);
    }
}

static void decode_tasks(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const drift_drft_reader *reader = user;
    const drift_drft_file *file = reader->file;
    for (uint32_t i = begin; i < end; ++i) {
        drift_drft_task *task = &reader->tasks.items[i];
        const decoding work = {reader->source, task, &reader->store->model.primitives[i]};
        drift_arena scratch = {.allocator = reader->options.allocator};
        if (file->kinds[task->row] == DRIFT_DRFT_MSHC &&
            !drift_drft_expand(file, task->number, &scratch, &task->mesh)) {
            task->fault = no_room;
        } else {
            decode_vertices(&work);
        }
        if (task->standard && !task->fault &&
            !drift_drft_find_look(task, &work.primitive->geometry, &scratch)) {
            task->fault = no_room;
        }
        drift_arena_release(&scratch);
    }
}

static uint64_t decoded_vertex_size(const drift_drft_task *task)
{
    uint64_t size = task->standard ? sizeof(drift_vec4) : 0;
    bool has_traits = task->standard;
    for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
        const drift_drft_block *block = &task->mesh.blocks[i];
        const bool wanted = i == DRIFT_DRFT_POSITION || task->used >> i & 1;
        size += wanted && block->encoding != DRIFT_DRFT_RAW ? block->width * sizeof(float) : 0;
    }
    for (const drift_drft_extra *extra = task->extras;
         extra && extra < task->extras + task->extra_count; ++extra) {
        const bool in_place = extra->block.body && extra->block.encoding == DRIFT_DRFT_RAW;
        size += in_place ? 0 : extra->block.width * sizeof(float);
        has_traits |= extra->kind == DRIFT_DRFT_EXTRA_TRAIT;
    }
    return size + (has_traits ? sizeof(drift_vertex_traits) : 0) +
           (task->used & DRIFT_DRFT_BIT(JOINTS) ? sizeof(drift_influences) : 0);
}

void drift_drft_decode_primitives(drift_drft_reader *reader)
{
    for (uint32_t i = 0; i < reader->tasks.count && !reader->verdict.failed; ++i) {
        const drift_drft_task *task = &reader->tasks.items[i];
        const drift_drft_cursor cursor =
            drift_drft_enter(reader->file, task->row, &reader->verdict);
        drift_drft_spend(reader, &cursor, task->mesh.vertex_count, decoded_vertex_size(task));
        drift_drft_spend(reader, &cursor, task->mesh.short_indices ? task->mesh.index_count : 0,
                         sizeof(uint32_t));
    }
    if (reader->verdict.failed) {
        return;
    }
    drift_jobs_for(reader->options.jobs, reader->tasks.count, 1, decode_tasks, reader);
    // Faults are told afterward, so that their order never depends on timing.
    for (uint32_t i = 0; i < reader->tasks.count; ++i) {
        const drift_drft_task *task = &reader->tasks.items[i];
        const drift_drft_cursor cursor =
            drift_drft_enter(reader->file, task->row, &reader->verdict);
        if (task->fault) {
            drift_drft_fail(&cursor,
                            task->fault == no_room ? DRIFT_ERROR_LIMIT : DRIFT_ERROR_FORMAT, "%s",
                            task->fault);
        }
    }
}

// Tangents split few vertices in a real mesh, but can split all, and each morph multiplies that.
static bool price_completion(drift_drft_reader *reader, const drift_drft_task *task,
                             const drift_model_primitive *primitive)
{
    const drift_drft_cursor cursor = drift_drft_enter(reader->file, task->row, &reader->verdict);
    const uint64_t corner_size =
        GENERATION_COST + (uint64_t)primitive->morph_count * 3 * sizeof(drift_vec3);
    return drift_drft_spend(reader, &cursor, primitive->geometry.vertex_count,
                            2 * sizeof(drift_vec4) + decoded_vertex_size(task)) &&
           drift_drft_spend(reader, &cursor, primitive->geometry.index_count, corner_size);
}

void drift_drft_complete_primitives(drift_drft_reader *reader)
{
    const drift_model *model = &reader->store->model;
    for (uint32_t i = 0; i < reader->tasks.count && !reader->verdict.failed; ++i) {
        const drift_drft_task *task = &reader->tasks.items[i];
        drift_model_primitive *primitive = &model->primitives[i];
        drift_geometry *geometry = &primitive->geometry;
        const bool lacks_tangents =
            !geometry->tangents && geometry->topology == DRIFT_TRIANGLES &&
            drift_model_tangent_set(model, primitive->material, primitive->variant_materials) !=
                DRIFT_NONE;
        if (geometry->index_count == 0) {
            geometry->vertex_count = 0;
            continue;
        }
        if ((task->sound && !lacks_tangents) || !price_completion(reader, task, primitive)) {
            continue;
        }
        // The file's own bytes may be another model's too.
        drift_geometry copy = drift_geometry_copy(geometry, geometry->allocator);
        drift_geometry_release(geometry);
        *geometry = copy;
        drift_model_complete_primitive(model, primitive);
    }
}
