// A ghost's ticks are records of its schema. In a file each is its fields, in order and unpadded.
#include "drift/ghost.h"

#include "base/archive.h"
#include "base/array.h"
#include "base/stored_type.h"
#include "drift/math.h"

#include <string.h>

enum {
    MAX_RECORD_SIZE = 4096
};

struct drift_ghost {
    const drift_allocator *allocator;
    const drift_schema *schema;
    char *records;
    uint32_t length, capacity;
};

static const drift_field *find_unfit(const drift_schema *schema)
{
    const drift_field *unfit = NULL;
    for (uint32_t i = 0; !unfit && i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (field->type == DRIFT_FIELD_STRUCT) {
            unfit = find_unfit(field->schema);
        } else if (drift_field_parts(field) == 0) {
            unfit = field;
        }
    }
    return unfit;
}

static bool check_schema(const drift_schema *schema, drift_error *error)
{
    if (!drift_schema_validate(schema, false, error)) {
        return false;
    }
    if (schema->field_count == 0 || schema->size > MAX_RECORD_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s must have a field, and at most %d bytes",
                          schema->name, MAX_RECORD_SIZE);
    }
    const drift_field *unfit = find_unfit(schema);
    return !unfit || drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                "%s.%s is of the type %s, which a ghost cannot hold", schema->name,
                                unfit->name, drift_field_type_name(unfit->type));
}

static void reserve(drift_ghost *ghost, size_t length)
{
    if (length > ghost->capacity) {
        ghost->records = drift_array_grow(ghost->allocator, ghost->records, &ghost->capacity,
                                          length, ghost->schema->size);
    }
}

static char *record_at(const drift_ghost *ghost, uint32_t tick)
{
    return ghost->records + (size_t)tick * ghost->schema->size;
}

drift_ghost *drift_ghost_create(const drift_allocator *allocator, const drift_schema *schema,
                                uint32_t expected_ticks, drift_error *error)
{
    if (!check_schema(schema, error)) {
        return NULL;
    }
    drift_ghost *ghost = drift_allocate(allocator, 1, sizeof(*ghost));
    *ghost = (drift_ghost){.allocator = allocator, .schema = schema};
    reserve(ghost, expected_ticks);
    return ghost;
}

void drift_ghost_destroy(drift_ghost *ghost)
{
    if (ghost) {
        drift_free(ghost->allocator, ghost->records);
        drift_free(ghost->allocator, ghost);
    }
}

bool drift_ghost_add(drift_ghost *ghost, const void *values, drift_error *error)
{
    if (!drift_schema_check(ghost->schema, values, error)) {
        return false;
    }
    reserve(ghost, (size_t)ghost->length + 1);
    char *record = record_at(ghost, ghost->length++);
    memcpy(record, values, ghost->schema->size);
    drift_record_tidy(ghost->schema, record, NULL);
    return true;
}

uint32_t drift_ghost_length(const drift_ghost *ghost)
{
    return ghost->length;
}

void drift_ghost_cut(drift_ghost *ghost, uint32_t length)
{
    ghost->length = drift_min_u32(ghost->length, length);
}

static void blend_numbers(const drift_field *field, void *value, const void *later, double share)
{
    double from[DRIFT_FIELD_MAX_PARTS] = {0};
    double to[DRIFT_FIELD_MAX_PARTS] = {0};
    drift_field_load(field, value, from);
    drift_field_load(field, later, to);
    for (uint32_t i = 0; i < DRIFT_FIELD_MAX_PARTS; ++i) {
        // Rounding must not disturb a value that stands still, perhaps at the end of its range.
        from[i] = from[i] == to[i] ? to[i] : from[i] * (1 - share) + to[i] * share;
    }
    drift_field_store(field, value, from);
}

static void blend(const drift_schema *schema, char *values, const char *next, double share)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        void *value = values + field->offset;
        const void *later = next + field->offset;
        if (!drift_schema_applies(schema, field, values) ||
            !drift_schema_applies(schema, field, next)) {
            continue;
        }
        if (field->type == DRIFT_FIELD_STRUCT) {
            blend(field->schema, value, later, share);
        } else if (field->type == DRIFT_FIELD_QUAT) {
            drift_quat *rotation = value;
            *rotation =
                drift_quat_blend(drift_quat_normalize(*rotation),
                                 drift_quat_normalize(*(const drift_quat *)later), (float)share);
        } else if (drift_field_is_real(field)) {
            blend_numbers(field, value, later, share);
        }
    }
}

void drift_ghost_sample(const drift_ghost *ghost, double tick, void *values)
{
    if (ghost->length == 0) {
        drift_schema_defaults(ghost->schema, values);
        return;
    }
    const double last = ghost->length - 1;
    tick = tick > last ? last : tick > 0 ? tick : 0;
    const uint32_t whole = (uint32_t)tick;
    memcpy(values, record_at(ghost, whole), ghost->schema->size);
    if (tick > whole) {
        blend(ghost->schema, values, record_at(ghost, whole + 1), tick - whole);
    }
}

// A number within a record: one part of a field.
typedef struct channel {
    const drift_field *field; // NULL if there is none
    size_t offset;            // of the field
    size_t part;
} channel;

static channel find_channel(const drift_schema *schema, size_t start, size_t offset)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        const size_t first = start + field->offset;
        if (offset < first || offset - first >= drift_field_size(field)) {
            continue;
        }
        if (field->type == DRIFT_FIELD_STRUCT) {
            return find_channel(field->schema, first, offset);
        }
        const size_t part_size = drift_field_size(field) / drift_field_parts(field);
        return (channel){(offset - first) % part_size ? NULL : field, first,
                         (offset - first) / part_size};
    }
    return (channel){0};
}

bool drift_ghost_find(const drift_ghost *ghost, size_t offset, double value, uint32_t *tick)
{
    const channel rising = find_channel(ghost->schema, 0, offset);
    uint32_t low = 0;
    uint32_t high = rising.field ? ghost->length : 0;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        double parts[DRIFT_FIELD_MAX_PARTS];
        drift_field_load(rising.field, record_at(ghost, middle) + rising.offset, parts);
        if (parts[rising.part] <= value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *tick = low > 0 ? low - 1 : 0;
    return low > 0;
}

drift_data drift_ghost_write(const drift_ghost *ghost, drift_error *error)
{
    const drift_schema *schema = ghost->schema;
    drift_buffer header = {.allocator = ghost->allocator};
    drift_buffer file = {.allocator = ghost->allocator};
    drift_buffer_print(&header, "{\"ticks\": %u, \"fields\": ", ghost->length);
    drift_types_write(&header, schema);
    drift_buffer_print(&header, "}");
    drift_archive_begin(&file, DRIFT_ARCHIVE_GHOST, &header);
    drift_buffer_release(&header);
    for (uint32_t tick = 0; tick < ghost->length; ++tick) {
        for (uint32_t i = 0; i < schema->field_count; ++i) {
            const drift_field *field = &schema->fields[i];
            drift_buffer_append(&file, record_at(ghost, tick) + field->offset,
                                drift_field_size(field));
        }
    }
    return drift_archive_end(&file, error);
}

bool drift_ghost_save(const drift_ghost *ghost, const char *path, drift_error *error)
{
    return drift_archive_save(drift_ghost_write(ghost, error), path, error);
}

typedef struct reader {
    drift_archive archive;
    drift_arena arena;
    const drift_schema *old;
    drift_ghost read;
    drift_error *error;
    bool refused;
} reader;

static void refuse_change(void *user, const char *path, const drift_field *old, const void *value,
                          bool changed)
{
    (void)old;
    (void)value;
    reader *r = user;
    if (changed && !r->refused) {
        r->refused = true;
        drift_fail(r->error, DRIFT_ERROR_UNSUPPORTED,
                   "%s: %s.%s has changed its type since this was saved", r->archive.name,
                   r->read.schema->name, path);
    }
}

static bool read_tick(reader *r, char *old_record)
{
    for (uint32_t i = 0; i < r->old->field_count; ++i) {
        const drift_field *field = &r->old->fields[i];
        const void *value = drift_archive_take(&r->archive, 1, drift_field_size(field), r->error);
        if (!value) {
            return false;
        }
        memcpy(old_record + field->offset, value, drift_field_size(field));
        if (!drift_value_is_sound(field, old_record + field->offset, NULL)) {
            return drift_archive_fail(&r->archive, r->error, "%s has an impossible value",
                                      field->name);
        }
    }
    char *record = record_at(&r->read, r->read.length++);
    drift_schema_defaults(r->read.schema, record);
    drift_record_adapt(&(drift_adapter){.left_over = refuse_change, .user = r}, r->old, old_record,
                       r->read.schema, record);
    drift_schema_clamp(r->read.schema, record);
    return !r->refused;
}

static size_t tick_size(const drift_schema *schema)
{
    size_t size = 0;
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        size += drift_field_size(&schema->fields[i]);
    }
    return size;
}

static bool read_ticks(reader *r)
{
    const char *name = r->archive.name;
    const drift_json *types =
        drift_json_expect_member(r->archive.header, "fields", DRIFT_JSON_OBJECT, name, r->error);
    const uint32_t most = (uint32_t)(DRIFT_MAX_FILE_SIZE / r->read.schema->size);
    uint32_t length;
    r->old = types ? drift_types_read(&r->arena, r->read.schema->name, types, 2 * MAX_RECORD_SIZE,
                                      name, r->error)
                   : NULL;
    if (!r->old ||
        !drift_json_expect_count(r->archive.header, "ticks", most, &length, name, r->error)) {
        return false;
    }
    if (r->old->field_count == 0 || find_unfit(r->old)) {
        return drift_archive_fail(&r->archive, r->error, "a ghost cannot have those fields");
    }
    if ((uint64_t)length * tick_size(r->old) != r->archive.rest.size) {
        return drift_archive_fail(&r->archive, r->error,
                                  "it does not hold the %u ticks that it says", length);
    }
    reserve(&r->read, length);
    char *old_record = drift_arena_take(&r->arena, 1, r->old->size);
    bool read = true;
    while (read && r->read.length < length) {
        read = read_tick(r, old_record);
    }
    return read;
}

bool drift_ghost_read(drift_ghost *ghost, const char *name, const void *bytes, size_t size,
                      drift_error *error)
{
    reader r = {.arena.allocator = ghost->allocator,
                .read = {.allocator = ghost->allocator, .schema = ghost->schema},
                .error = error};
    const bool read = drift_archive_open(&r.archive, &r.arena, name, (drift_bytes){bytes, size},
                                         DRIFT_ARCHIVE_GHOST, error) &&
                      read_ticks(&r);
    if (read) {
        reserve(&r.read, ghost->capacity);
        drift_free(ghost->allocator, ghost->records);
        *ghost = r.read;
    } else {
        drift_free(ghost->allocator, r.read.records);
    }
    drift_arena_release(&r.arena);
    return read;
}

bool drift_ghost_load(drift_ghost *ghost, const char *path, drift_error *error)
{
    drift_arena arena = {.allocator = ghost->allocator};
    drift_bytes bytes;
    const bool loaded = drift_file_read(&arena, path, &bytes, error) &&
                        drift_ghost_read(ghost, path, bytes.data, bytes.size, error);
    drift_arena_release(&arena);
    return loaded;
}
