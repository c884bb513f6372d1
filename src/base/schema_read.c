// JSON into a struct, by its schema.
#include "base/schema.h"
#include "drift/math.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A rotation this near to unit length is kept as written, so that a saved one reads back exactly.
#define UNIT_TOLERANCE 1e-5
#define EXACT_INTEGERS 0x1p53
// A whole turn, rounded up. More is most likely meant as degrees.
#define MOST_RADIANS 6.3

typedef struct reader {
    const drift_schema *schema;
    const char *file;
    const drift_schema_names *names;
    drift_error *error;
    bool amending;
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

// A rotation as people think of it: {"yaw": 1.57}.
static bool read_angles(reader *r, const drift_field *field, const drift_json *json, double *parts)
{
    static const char *const names[] = {"yaw", "pitch", "roll"};
    float angles[DRIFT_COUNT(names)] = {0};
    for (uint32_t member = 0; member < json->count; ++member) {
        const drift_json *item = &json->items[member];
        uint32_t i = 0;
        while (i < DRIFT_COUNT(names) && strcmp(item->key, names[i]) != 0) {
            ++i;
        }
        if (i == DRIFT_COUNT(names) || item->type != DRIFT_JSON_NUMBER ||
            fabs(item->number) > MOST_RADIANS) {
            return drift_json_fail(r->error, r->file, item->place,
                                   "%s.%s takes \"yaw\", \"pitch\" and \"roll\", each in radians "
                                   "from -2 pi to 2 pi",
                                   r->schema->name, field->name);
        }
        angles[i] = (float)item->number;
    }
    const drift_quat turn =
        drift_quat_multiply(drift_quat_yaw_pitch(angles[0], angles[1]),
                            drift_quat_axis_angle(drift_vec3_make(0, 0, -1), angles[2]));
    memcpy(parts, (double[]){turn.x, turn.y, turn.z, turn.w}, 4 * sizeof(*parts));
    return true;
}

static bool read_parts(reader *r, const drift_field *field, const drift_json *json, double *parts)
{
    if (field->type == DRIFT_FIELD_QUAT && json->type == DRIFT_JSON_OBJECT) {
        return read_angles(r, field, json, parts);
    }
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

static bool read_numbers(reader *r, const drift_field *field, const drift_json *json, void *value)
{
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

// All 64 bits, which a JSON number cannot carry.
static bool read_wide(reader *r, const drift_field *field, const drift_json *json, void *value)
{
    if (json->type == DRIFT_JSON_STRING) {
        return drift_field_set_digits(field, r->schema->name, json->string, value, &r->cause) ||
               fail_at(r, json->place);
    }
    if (json->type == DRIFT_JSON_NUMBER && fabs(json->number) >= EXACT_INTEGERS) {
        return drift_json_fail(
            r->error, r->file, json->place,
            "%s.%s is too large to be exact as a number; put its digits in quotes", r->schema->name,
            field->name);
    }
    return read_numbers(r, field, json, value);
}

uint32_t drift_layer_named(const char *const *layers, const char *name, drift_error *error)
{
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; layers && layers[i]; ++i) {
        if (strcmp(layers[i], name) == 0) {
            return UINT32_C(1) << i;
        }
        drift_suggestion_offer(&suggestion, layers[i]);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no layer \"%s\"; %s", name,
               suggestion.nearest ? drift_suggestion_advice(&suggestion)
                                  : "list it in drift.json's \"layers\"");
    return 0;
}

// A list of names, or one alone.
static bool read_layers(reader *r, const drift_json *json, uint32_t *bits)
{
    const bool is_list = json->type == DRIFT_JSON_ARRAY;
    *bits = 0;
    for (uint32_t i = 0; i < (is_list ? json->count : 1); ++i) {
        const drift_json *name = is_list ? &json->items[i] : json;
        if (!drift_json_expect(name, DRIFT_JSON_STRING, r->file, "a layer's name", r->error)) {
            return false;
        }
        const uint32_t bit =
            drift_layer_named(r->names ? r->names->layers : NULL, name->string, &r->cause);
        if (bit == 0) {
            return fail_at(r, name->place);
        }
        *bits |= bit;
    }
    return true;
}

static bool read_object(reader *r, void *record, const drift_json *object);
static bool read_field(reader *r, const drift_field *field, const drift_json *json, void *value);

static bool read_list(reader *r, const drift_field *field, const drift_json *json, drift_list *list)
{
    if (!expect(r, field, json, DRIFT_JSON_ARRAY)) {
        return false;
    }
    if (!drift_field_check_count(field, r->schema->name, json->count, &r->cause)) {
        return fail_at(r, json->place);
    }
    char name[DRIFT_MESSAGE_SIZE / 8];
    drift_field item = *field->item;
    item.name = name;
    const size_t size = drift_field_size(&item);
    char *items = drift_arena_take(r->names->scratch, json->count, size);
    reader fresh = *r;
    fresh.amending = false;
    for (uint32_t i = 0; i < json->count; ++i) {
        snprintf(name, sizeof(name), "%s[%u]", field->name, i);
        if (item.type == DRIFT_FIELD_STRUCT) {
            drift_schema_defaults(item.schema, items + i * size);
        }
        if (!read_field(&fresh, &item, &json->items[i], items + i * size)) {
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
        reader inner = *r;
        inner.schema = field->schema;
        return read_object(&inner, value, json);
    }
    if (field->layered && field->type == DRIFT_FIELD_U32 && json->type != DRIFT_JSON_NUMBER) {
        return read_layers(r, json, value);
    }
    if (field->type == DRIFT_FIELD_STRING) {
        *(const char **)value = json->type == DRIFT_JSON_STRING ? json->string : NULL;
        return expect(r, field, json, DRIFT_JSON_STRING);
    }
    if (drift_field_parts(field) == 0) {
        return expect(r, field, json, DRIFT_JSON_STRING) &&
               (r->names->to_handle(r->names->user, field, json->string, value, &r->cause) ||
                fail_at(r, json->place));
    }
    return drift_field_is_wide(field) ? read_wide(r, field, json, value)
                                      : read_numbers(r, field, json, value);
}

static bool check_one_case_given(reader *r, const drift_field *variant, const drift_json *object)
{
    uint32_t given = 0;
    for (const char *const *choice = variant->choices; *choice; ++choice) {
        given += drift_json_find(object, *choice) != NULL;
    }
    const bool fits = given == 1 || (given == 0 && r->amending);
    if (!fits) {
        drift_buffer choices = {0};
        drift_field_write_choices(&choices, variant);
        drift_json_fail(r->error, r->file, object->place, "%s needs exactly one of %s",
                        r->schema->name, choices.bytes);
        drift_buffer_release(&choices);
    }
    return fits;
}

static bool read_member(reader *r, const drift_field *field, const drift_json *json, void *record)
{
    if (field->given && json->type == DRIFT_JSON_NULL) {
        drift_schema_note_absent(r->schema, field, record);
        return true;
    }
    drift_schema_note_given(r->schema, field, record);
    return read_field(r, field, json, (char *)record + field->offset);
}

static bool read_object(reader *r, void *record, const drift_json *object)
{
    const drift_schema *schema = r->schema;
    if (object->type == DRIFT_JSON_STRING && drift_schema_shorthand(schema)) {
        return read_member(r, drift_schema_shorthand(schema), object, record);
    }
    if (!drift_json_expect(object, DRIFT_JSON_OBJECT, r->file, schema->name, r->error)) {
        return false;
    }
    for (uint32_t i = 0; i < object->count; ++i) {
        const drift_json *member = &object->items[i];
        const drift_field *field = drift_schema_lookup(schema, member->key, &r->cause);
        if (!field) {
            return fail_at(r, member->key_place);
        }
        if (!drift_json_expect_unique(object, i, r->file, r->error) ||
            !read_member(r, field, member, record)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (field->type == DRIFT_FIELD_VARIANT && !check_one_case_given(r, field, object)) {
            return false;
        }
    }
    return true;
}

// Leaves `cause` alone: it is large, and written before it is read.
static void start(reader *r, const drift_schema *schema, const char *file,
                  const drift_schema_names *names, drift_error *error)
{
    r->schema = schema;
    r->file = file;
    r->names = names;
    r->error = error;
    r->amending = names && names->amending;
}

bool drift_schema_read(const drift_schema *schema, void *record, const drift_json *object,
                       const char *file, const drift_schema_names *names, drift_error *error)
{
    reader r;
    start(&r, schema, file, names, error);
    return read_object(&r, record, object);
}

bool drift_field_read(const drift_field *field, const char *owner, void *value,
                      const drift_json *json, const char *file, const drift_schema_names *names,
                      drift_error *error)
{
    const drift_schema named = {.name = owner};
    reader r;
    start(&r, &named, file, names, error);
    return read_field(&r, field, json, value);
}
