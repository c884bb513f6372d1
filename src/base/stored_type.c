// Writing field types, and reading them back as a schema.
#include "base/stored_type.h"

#include <string.h>

enum {
    MAX_CHOICES = 4096
};

typedef struct reader {
    drift_arena *arena;
    uint32_t largest;
    const char *file;
    drift_error *error;
} reader;

static void write_member(drift_buffer *buffer, const drift_field *field, bool first)
{
    drift_buffer_print(buffer, "%s", first ? "" : ", ");
    drift_json_write_key(buffer, field->name);
    if (field->given) {
        drift_buffer_print(buffer, "{\"if\": ");
        drift_json_write_string(buffer, field->given);
        drift_buffer_print(buffer, ", \"then\": ");
    }
    drift_type_write(buffer, field);
    drift_buffer_print(buffer, "%s", field->given ? "}" : "");
}

static void write_members(drift_buffer *buffer, const drift_schema *schema)
{
    drift_buffer_print(buffer, "{");
    for (const drift_field *field = drift_schema_field_at(schema, 0); field;
         field = drift_schema_field_at(schema, field->offset + drift_field_size(field))) {
        write_member(buffer, field, field->offset == 0);
    }
    drift_buffer_print(buffer, "}");
}

static bool has_choices(const drift_field *field)
{
    return field->type == DRIFT_FIELD_ENUM || field->type == DRIFT_FIELD_VARIANT;
}

static bool is_plain(const drift_field *field)
{
    return !has_choices(field) && field->type != DRIFT_FIELD_STRUCT &&
           field->type != DRIFT_FIELD_LIST;
}

void drift_type_write(drift_buffer *buffer, const drift_field *field)
{
    if (is_plain(field)) {
        drift_json_write_string(buffer, drift_field_type_name(field->type));
        return;
    }
    drift_buffer_print(buffer, "{\"%s\": ", drift_field_type_name(field->type));
    if (field->type == DRIFT_FIELD_STRUCT) {
        write_members(buffer, field->schema);
    } else if (field->type == DRIFT_FIELD_LIST) {
        drift_type_write(buffer, field->item);
    } else {
        for (const char *const *choice = field->choices; *choice; ++choice) {
            drift_buffer_print(buffer, "%s", choice == field->choices ? "[" : ", ");
            drift_json_write_string(buffer, *choice);
        }
        drift_buffer_print(buffer, "]");
    }
    drift_buffer_print(buffer, "}");
}

void drift_types_write(drift_buffer *buffer, const drift_schema *schema)
{
    drift_buffer_print(buffer, "{");
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        write_member(buffer, &schema->fields[i], i == 0);
    }
    drift_buffer_print(buffer, "}");
}

static bool refuse(const reader *r, const drift_json *json)
{
    return drift_json_fail(r->error, r->file, json->place, "this is not a type that Drift knows");
}

static bool read_choices(const reader *r, const drift_json *json, drift_field *field)
{
    if (json->type != DRIFT_JSON_ARRAY || json->count > MAX_CHOICES) {
        return refuse(r, json);
    }
    const char **choices = DRIFT_ARENA_NEW(r->arena, const char *, json->count + 1);
    for (uint32_t i = 0; i < json->count; ++i) {
        if (json->items[i].type != DRIFT_JSON_STRING) {
            return refuse(r, json);
        }
        choices[i] = json->items[i].string;
    }
    field->choices = choices;
    return true;
}

static const drift_schema *read_members(const reader *r, const char *name, const drift_json *json,
                                        bool packed);

static bool read_type(const reader *r, const drift_json *json, drift_field *field)
{
    const drift_json *inner = json->type == DRIFT_JSON_OBJECT && json->count ? json->items : NULL;
    const char *plain_name = json->type == DRIFT_JSON_STRING ? json->string : "";
    const char *name = inner ? inner->key : plain_name;
    while (drift_field_type_name(field->type) &&
           strcmp(drift_field_type_name(field->type), name) != 0) {
        ++field->type;
    }
    if (!drift_field_type_name(field->type) || is_plain(field) == (inner != NULL)) {
        return refuse(r, json);
    }
    if (inner && field->type == DRIFT_FIELD_STRUCT) {
        field->schema = read_members(r, field->name, inner, true);
        return field->schema;
    }
    if (inner && field->type == DRIFT_FIELD_LIST) {
        drift_field *item = DRIFT_ARENA_NEW(r->arena, drift_field, 1);
        item->name = field->name;
        field->item = item;
        return read_type(r, inner, item);
    }
    return !inner || read_choices(r, inner, field);
}

static bool read_member(const reader *r, const drift_json *json, drift_field *field)
{
    const drift_json *given = drift_json_find(json, "if");
    const drift_json *then = drift_json_find(json, "then");
    const bool optional = given && then && given->type == DRIFT_JSON_STRING;
    field->name = json->key;
    field->given = optional ? given->string : NULL;
    return read_type(r, optional ? then : json, field);
}

static const drift_schema *read_members(const reader *r, const char *name, const drift_json *json,
                                        bool packed)
{
    if (json->type != DRIFT_JSON_OBJECT || json->count > DRIFT_SCHEMA_MAX_FIELDS) {
        refuse(r, json);
        return NULL;
    }
    drift_field *fields = DRIFT_ARENA_NEW(r->arena, drift_field, json->count);
    drift_schema *schema = DRIFT_ARENA_NEW(r->arena, drift_schema, 1);
    *schema = (drift_schema){.name = name, .field_count = json->count, .fields = fields};
    for (uint32_t i = 0; i < json->count; ++i) {
        if (!read_member(r, &json->items[i], &fields[i])) {
            return NULL;
        }
        const uint32_t alignment = drift_field_alignment(&fields[i]);
        fields[i].offset = (schema->size + alignment - 1) / alignment * alignment;
        schema->size = fields[i].offset + drift_field_size(&fields[i]);
        if (schema->size > r->largest) {
            refuse(r, json);
            return NULL;
        }
    }
    // Any padding that this leaves in a packed struct is refused when it is validated.
    const uint32_t alignment =
        drift_field_alignment(&(drift_field){.type = DRIFT_FIELD_STRUCT, .schema = schema});
    schema->size += packed ? (alignment - schema->size % alignment) % alignment : 0;
    return schema;
}

const drift_schema *drift_types_read(drift_arena *arena, const char *name, const drift_json *types,
                                     uint32_t largest, const char *file, drift_error *error)
{
    const drift_schema *schema =
        read_members(&(reader){arena, largest, file, error}, name, types, false);
    drift_error cause;
    if (schema && !drift_schema_validate(schema, false, &cause)) {
        drift_json_fail(error, file, types->place, "%s", cause.message);
        return NULL;
    }
    return schema;
}

static bool members_match(const drift_schema *a, const drift_schema *b)
{
    bool match = a->field_count == b->field_count;
    for (uint32_t i = 0; match && i < a->field_count; ++i) {
        const drift_field *other = drift_schema_find(b, a->fields[i].name);
        match = other && other->offset == a->fields[i].offset &&
                drift_types_match(&a->fields[i], other);
    }
    return match;
}

bool drift_types_match(const drift_field *a, const drift_field *b)
{
    if (a->type != b->type || is_plain(a)) {
        return a->type == b->type;
    }
    if (!has_choices(a)) {
        return a->type == DRIFT_FIELD_LIST ? drift_types_match(a->item, b->item)
                                           : members_match(a->schema, b->schema);
    }
    uint32_t i = 0;
    while (a->choices[i] && b->choices[i] && strcmp(a->choices[i], b->choices[i]) == 0) {
        ++i;
    }
    return !a->choices[i] && !b->choices[i];
}
