// What a file holds besides its model: an outline, levels, a field, and chunks that are carried.
#include "base/sort.h"
#include "content/drft/writer.h"
#include "content/geometry/vertices.h"

// In SDFV it matches no mesh, which is allowed.
#define LOST_MESH (DRIFT_DRFT_WHOLE_FILE - 1)

enum {
    ROW_BITS = 32
};

#define KIND(name) (1u << DRIFT_DRFT_##name)
#define SINGLE_KINDS (KIND(NAVM) | KIND(ENTS) | KIND(LVOL) | KIND(SDFV) | KIND(NNET) | KIND(NGRF))
#define CARRIED_KINDS                                                                              \
    (SINGLE_KINDS | KIND(LODM) | KIND(LODF) | KIND(SPLT) | KIND(DTEX) | KIND(MSHL) | KIND(OTHER))

bool drift_drft_is_carried(const drift_drft_chunk *chunk)
{
    return (CARRIED_KINDS >> drift_drft_kind_of(chunk->code) & 1) && !drift_drft_is_own(chunk);
}

static bool refuse(const drift_drft_writer *writer, const char *cause)
{
    return drift_fail(writer->error, DRIFT_ERROR_ARGUMENT, "%s: %s", writer->name, cause);
}

static bool write_outline(drift_drft_writer *writer)
{
    const drift_geometry *given = writer->writing.outline;
    if (given->topology != DRIFT_TRIANGLES || !drift_geometry_check(given, &(drift_error){0})) {
        return refuse(writer, "the outline must be whole triangles, with finite positions");
    }
    drift_geometry outline = drift_geometry_copy(given, writer->writing.allocator);
    if (!outline.normals) {
        drift_geometry_make_smooth_normals(&outline);
    }
    const size_t count = outline.vertex_count;
    const uint32_t start[] = {outline.vertex_count, outline.index_count, 0, 0};
    drift_buffer chunk = drift_drft_begin(writer);
    drift_buffer_append(&chunk, start, sizeof(start));
    drift_buffer_append(&chunk, outline.positions, count * sizeof(drift_vec3));
    drift_buffer_append(&chunk, outline.normals, count * sizeof(drift_vec3));
    for (size_t i = 0; i < count; ++i) {
        const drift_vec3 color =
            outline.colors ? drift_vec4_xyz(outline.colors[i]) : drift_drft_plain_material.color;
        drift_buffer_append(&chunk, &color, sizeof(color));
    }
    for (size_t i = 0; i < count; ++i) {
        drift_drft_put_f32(&chunk, 0);
    }
    drift_buffer_append(&chunk, outline.indices, outline.index_count * sizeof(uint32_t));
    drift_drft_add(writer, "LODM", &chunk);
    drift_geometry_release(&outline);
    return true;
}

static void add_bytes(drift_drft_writer *writer, const char *code, const void *bytes, size_t size)
{
    drift_buffer empty = drift_drft_begin(writer);
    drift_drft_add(writer, code, &empty)->body = (drift_bytes){bytes, size};
}

static bool write_levels(drift_drft_writer *writer)
{
    const drift_drft_writing *outer = &writer->writing;
    const drift_drft_writing inner = {.allocator = outer->allocator,
                                      .logger = outer->logger,
                                      .jobs = outer->jobs,
                                      .name = outer->name,
                                      .quantise = outer->quantise,
                                      .drop_carried = true};
    for (uint32_t i = 0; i < outer->level_count; ++i) {
        const drift_drft_coarser *level = &outer->levels[i];
        if (!level->model || !(level->error >= 0 && level->error <= FLT_MAX)) {
            return refuse(writer, "a level needs a model, and a finite error of at least 0");
        }
        const char *name = drift_arena_print(&writer->arena, "%s: level %u", writer->name, i);
        const drift_data data = drift_drft_write(level->model, &inner, name, writer->error);
        if (!data.bytes) {
            return false;
        }
        DRIFT_ARRAY_PUSH(outer->allocator, &writer->owned, data);
        add_bytes(writer, "LODF", data.bytes, data.size);
    }
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, DRIFT_DRFT_OWN_VERSION);
    drift_drft_put_u32(&chunk, outer->level_count);
    for (uint32_t i = 0; i < outer->level_count; ++i) {
        drift_drft_put_f32(&chunk, outer->levels[i].error);
    }
    drift_drft_add(writer, DRIFT_DRFT_OWN_LEVELS, &chunk);
    return true;
}

static bool write_field(drift_drft_writer *writer)
{
    const drift_drft_field *field = writer->writing.field;
    const double samples = (double)field->size[0] * field->size[1] * field->size[2];
    if (!field->samples || samples < 1 || samples > (double)DRIFT_DRFT_MOST_FIELD_SAMPLES) {
        return refuse(writer, "the field must have 1 to 512^3 samples");
    }
    const drift_drft_field_entry entry = {
        DRIFT_DRFT_WHOLE_FILE, {field->size[0], field->size[1], field->size[2]}, field->bounds};
    drift_buffer head = drift_drft_begin(writer);
    drift_drft_put_u32(&head, 1);
    drift_buffer_append(&head, &entry, sizeof(entry));
    drift_drft_add(writer, "SDFV", &head)->body =
        (drift_bytes){(const uint8_t *)field->samples, (size_t)samples * sizeof(float)};
    return true;
}

// `number` is one of the meshes of `source`, or a primitive if that is NULL. DRIFT_NONE if no new
// mesh stands for it.
static uint32_t new_number(const drift_drft_writer *writer, const drift_drft_source *source,
                           uint32_t number)
{
    if (source) {
        number = number < source->file->mesh_count ? source->primitive_of_mesh[number] : DRIFT_NONE;
    }
    return number < writer->model->primitive_count ? writer->first_views[number] : DRIFT_NONE;
}

static void renumber_fields(const drift_drft_writer *writer, const drift_drft_source *source,
                            const drift_drft_chunk *chunk, drift_buffer *head)
{
    const size_t room = (chunk->size - DRIFT_DRFT_WORD) / sizeof(drift_drft_field_entry);
    const uint32_t count = drift_drft_word(chunk->data, 0);
    drift_drft_put_u32(head, count);
    for (size_t i = 0; i < count && i < room; ++i) {
        drift_drft_field_entry entry;
        memcpy(&entry, (const uint8_t *)chunk->data + head->size, sizeof(entry));
        if (entry.mesh != DRIFT_DRFT_WHOLE_FILE) {
            entry.mesh = drift_min_u32(new_number(writer, source, entry.mesh), LOST_MESH);
        }
        drift_buffer_append(head, &entry, sizeof(entry));
    }
}

static void carry(drift_drft_writer *writer, const drift_drft_source *source,
                  const drift_drft_chunk *chunk)
{
    const drift_drft_kind kind = drift_drft_kind_of(chunk->code);
    const bool numbered = chunk->size >= DRIFT_DRFT_WORD;
    drift_buffer head = drift_drft_begin(writer);
    if (numbered && kind == DRIFT_DRFT_SDFV) {
        renumber_fields(writer, source, chunk, &head);
    } else if (numbered && kind == DRIFT_DRFT_DTEX) {
        const uint32_t material = new_number(writer, source, drift_drft_word(chunk->data, 0));
        if (material == DRIFT_NONE) {
            drift_report(writer->writing.logger, DRIFT_LOG_WARNING,
                         "%s: a DTEX is left out, since no mesh that is drawn wears it",
                         writer->name);
            return;
        }
        drift_drft_put_u32(&head, material);
    }
    const size_t done = head.size;
    drift_drft_add(writer, chunk->code, &head)->body =
        chunk->size ? (drift_bytes){(const uint8_t *)chunk->data + done, chunk->size - done}
                    : (drift_bytes){0};
}

static bool is_replaced(const drift_drft_writer *writer, const char *code, uint32_t first_given,
                        uint32_t end)
{
    for (uint32_t i = first_given; i < end; ++i) {
        if (memcmp(writer->pieces.items[i].code, code, DRIFT_DRFT_CODE_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

// The new file's `index` is a chunk's place, so those that it orders are first put in that order.
static const uint64_t *order_rows(drift_drft_writer *writer, const drift_drft_file *file)
{
    const uint32_t count = file->drft.chunk_count;
    uint64_t *keys = DRIFT_ARENA_NEW(&writer->arena, uint64_t, 2 * (size_t)count);
    for (uint32_t row = 0; row < count; ++row) {
        const bool indexed = (KIND(LODM) | KIND(SPLT)) >> file->kinds[row] & 1;
        keys[row] = (uint64_t)(indexed ? file->drft.chunks[row].index : 0) << ROW_BITS | row;
    }
    drift_sort(keys, keys + count, count, ROW_BITS);
    return keys;
}

static void carry_source(drift_drft_writer *writer, uint32_t first_given)
{
    const drift_drft_file *file = writer->source->file;
    const uint32_t end = writer->pieces.count;
    const uint64_t *keys = order_rows(writer, file);
    for (uint32_t i = 0; i < file->drft.chunk_count; ++i) {
        const uint32_t row = (uint32_t)keys[i];
        const drift_drft_chunk *chunk = &file->drft.chunks[row];
        const drift_drft_kind kind = file->kinds[row];
        const bool is_errors = strcmp(chunk->code, DRIFT_DRFT_OWN_LEVELS) == 0;
        const bool outdone = (SINGLE_KINDS >> kind & 1) && row != drift_drft_last(file, kind);
        if ((is_errors || drift_drft_is_carried(chunk)) && !outdone &&
            !is_replaced(writer, is_errors ? "LODF" : chunk->code, first_given, end)) {
            carry(writer, writer->source, chunk);
        }
    }
    uint32_t roles = 0;
    for (uint32_t i = 0; i < file->mesh_count; ++i) {
        roles |= file->meshes[i].roles;
    }
    if (roles & (DRIFT_DRFT_IS_LEVEL | DRIFT_DRFT_IS_PROP)) {
        drift_report(writer->writing.logger, DRIFT_LOG_WARNING,
                     "%s: the regions of %s become one model, without coarser levels or occluders",
                     writer->name, file->path);
    }
}

bool drift_drft_write_additions(drift_drft_writer *writer)
{
    const drift_drft_writing *writing = &writer->writing;
    const uint32_t first_given = writer->pieces.count;
    if ((writing->outline && !write_outline(writer)) ||
        (writing->level_count > 0 && !write_levels(writer)) ||
        (writing->field && !write_field(writer))) {
        return false;
    }
    for (uint32_t i = 0; i < writing->chunk_count; ++i) {
        if (!drift_drft_is_carried(&writing->chunks[i])) {
            return drift_fail(writer->error, DRIFT_ERROR_ARGUMENT,
                              "%s: a %.4s chunk cannot be added, since the model gives those",
                              writer->name, writing->chunks[i].code);
        }
        carry(writer, NULL, &writing->chunks[i]);
    }
    if (writer->source) {
        carry_source(writer, first_given);
    }
    return true;
}
