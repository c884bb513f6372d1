// JSON into a struct, by its schema.
#include "base/schema.h"

#include <math.h>
#include <stdio.h>

// A rotation this near to unit length is kept as written, so that a saved one reads back exactly.
#define UNIT_TOLERANCE 1e-5

typedef struct reader {
    const drift_schema *schema;
    const char *file;
    const drift_schema_names *names;
    drift_error *error;
    drift_error cause; // of a refusal that does not yet have a position
} reader;

static bool fail_at(reader *r, drift_json_place place)
{
    return drift_json_fail(r->error, r->file, place, "%s", r->cause.message);
}

static bool expect(reader *r, const drift_field *field, const drift_json *json,
                   drift_json_type type)
{
    if (json->type == type) {
        return true;
    }
    char what[DRIFT_MESSAGE_SIZE / 4];
    snprintf(what, sizeof(what), "%s.%s", r->schema->name, field->name);
    return drift_json_expect(json, type, r->file, what, r->error);
}

static bool read_vector(reader *r, const drift_field *field, const drift_json *json, double *parts)
{
    const uint32_t count = drift_field_parts(field);
    bool fits = json->type == DRIFT_JSON_ARRAY && json->count == count;
    for (uint32_t i = 0; fits && i < count; ++i) {
        fits = json->items[i].type == DRIFT_JSON_NUMBER;
        parts[i] = fits ? json->items[i].number : 0;
    }
    return fits ||
           drift_json_fail(r->error, r->file, json->place, "%s.%s should be an array of %u numbers",
                           r->schema->name, field->name, count);
}

static bool read_parts(reader *r, const drift_field *field, const drift_json *json, double *parts)
{
    if (drift_field_parts(field) > 1) {
        return read_vector(r, field, json, parts);
    }
    if (field->type == DRIFT_FIELD_ENUM) {
        return expect(r, field, json, DRIFT_JSON_STRING) &&
               (drift_field_choose(field, r->schema->name, json->string, parts, &r->cause) ||
                fail_at(r, json->place));
    }
    const bool boolean = field->type == DRIFT_FIELD_BOOL;
    if (!expect(r, field, json, boolean ? DRIFT_JSON_BOOL : DRIFT_JSON_NUMBER)) {
        return false;
    }
    parts[0] = boolean ? json->boolean : json->number;
    return true;
}

static void normalize_rotation(double *parts)
{
    const double length =
        sqrt(parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3]);
    for (int i = 0; i < 4 && fabs(length - 1) > UNIT_TOLERANCE; ++i) {
        parts[i] /= length;
    }
}

static bool read_field(reader *r, const drift_field *field, const drift_json *json, void *value);

static bool read_list(reader *r, const drift_field *field, const drift_json *json, drift_list *list)
{
    if (!expect(r, field, json, DRIFT_JSON_ARRAY)) {
        return false;
    }
    const bool few = json->count < field->low;
    if (few || (field->high != 0 && json->count > field->high)) {
        return drift_json_fail(r->error, r->file, json->place,
                               "%s.%s has %u items, but must have at %s %.0f", r->schema->name,
                               field->name, json->count, few ? "least" : "most",
                               few ? field->low : field->high);
    }
    char name[DRIFT_MESSAGE_SIZE / 8];
    drift_field item = *field->item;
    item.name = name;
    const size_t size = drift_field_size(&item);
    char *items = drift_arena_take(r->names->scratch, json->count, size);
    for (uint32_t i = 0; i < json->count; ++i) {
        snprintf(name, sizeof(name), "%s[%u]", field->name, i);
        if (item.type == DRIFT_FIELD_STRUCT) {
            drift_schema_defaults(item.schema, items + i * size);
        }
        if (!read_field(r, &item, &json->items[i], items + i * size)) {
            return false;
        }
    }
    *list = r->names->to_list(r->names->user, items, json->count, size);
    return true;
}

static bool read_field(reader *r, const drift_field *field, const drift_json *json, void *value)
{
    if (field->type == DRIFT_FIELD_LIST) {
        return read_list(r, field, json, value);
    }
    if (field->type == DRIFT_FIELD_STRUCT) {
        return drift_schema_read(field->schema, value, json, r->file, r->names, r->error);
    }
    if (drift_field_parts(field) == 0) {
        return expect(r, field, json, DRIFT_JSON_STRING) &&
               (r->names->to_handle(r->names->user, field, json->string, value, &r->cause) ||
                fail_at(r, json->place));
    }
    double parts[DRIFT_FIELD_MAX_PARTS] = {0};
    if (!read_parts(r, field, json, parts)) {
        return false;
    }
    if (!drift_field_check(field, r->schema->name, parts, &r->cause)) {
        return fail_at(r, json->place);
    }
    if (field->type == DRIFT_FIELD_QUAT) {
        normalize_rotation(parts);
    }
    drift_field_store(field, value, parts);
    return true;
}

static bool check_one_case_given(reader *r, const drift_field *variant, const drift_json *object)
{
    uint32_t given = 0;
    for (const char *const *choice = variant->choices; *choice; ++choice) {
        given += drift_json_find(object, *choice) != NULL;
    }
    if (given != 1) {
        drift_buffer choices = {0};
        drift_field_write_choices(&choices, variant);
        drift_json_fail(r->error, r->file, object->place, "%s needs exactly one of %s",
                        r->schema->name, choices.bytes);
        drift_buffer_release(&choices);
    }
    return given == 1;
}

bool drift_schema_read(const drift_schema *schema, void *record, const drift_json *object,
                       const char *file, const drift_schema_names *names, drift_error *error)
{
    reader r = {.schema = schema, .file = file, .names = names, .error = error};
    if (!drift_json_expect(object, DRIFT_JSON_OBJECT, file, schema->name, error)) {
        return false;
    }
    for (uint32_t i = 0; i < object->count; ++i) {
        const drift_json *member = &object->items[i];
        const drift_field *field = drift_schema_lookup(schema, member->key, &r.cause);
        if (!field) {
            return fail_at(&r, member->key_place);
        }
        if (!drift_json_expect_unique(object, i, file, error) ||
            !read_field(&r, field, member, (char *)record + field->offset)) {
            return false;
        }
        drift_schema_note_given(schema, field, record);
    }
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (field->type == DRIFT_FIELD_VARIANT && !check_one_case_given(&r, field, object)) {
            return false;
        }
    }
    return true;
}
