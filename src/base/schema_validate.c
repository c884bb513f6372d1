// Catches a table that does not describe its struct, before anything is stored by it.
#include "base/schema.h"

typedef struct validator {
    bool allow_strings;
    drift_error *error;
} validator;

static bool validate(const validator *v, const drift_schema *schema, uint32_t depth);

static bool refuse(const validator *v, const drift_schema *schema, const drift_field *field,
                   const char *fault)
{
    return drift_fail(v->error, DRIFT_ERROR_ARGUMENT, "%s.%s %s", schema->name, field->name, fault);
}

// `field` is `type` itself, or the list that holds it.
static bool validate_type(const validator *v, const drift_schema *schema, const drift_field *field,
                          const drift_field *type, uint32_t depth)
{
    if (depth > DRIFT_SCHEMA_MAX_DEPTH) {
        return drift_fail(v->error, DRIFT_ERROR_LIMIT,
                          "%s.%s is nested more than %d deep, which is the limit", schema->name,
                          field->name, DRIFT_SCHEMA_MAX_DEPTH);
    }
    switch (type->type) {
    case DRIFT_FIELD_STRING:
        return (v->allow_strings && field == type) ||
               refuse(v, schema, field, "is a STRING, which cannot be kept; make it a TEXT");
    case DRIFT_FIELD_ENUM:
    case DRIFT_FIELD_VARIANT:
        return (type->choices && type->choices[0]) || refuse(v, schema, field, "needs `choices`");
    case DRIFT_FIELD_STRUCT:
        return type->schema ? validate(v, type->schema, depth + 1)
                            : refuse(v, schema, field, "needs a `schema`");
    case DRIFT_FIELD_LIST:
        return type->item ? validate_type(v, schema, field, type->item, depth + 1)
                          : refuse(v, schema, field, "needs an `item`");
    default:
        return drift_field_type_name(type->type) || refuse(v, schema, field, "has no known type");
    }
}

// Its type's range and not its own, which the default of a field that must be given may miss.
static bool default_fits_type(const drift_field *field)
{
    const drift_range range =
        drift_field_range(&(drift_field){.type = field->type, .choices = field->choices});
    bool fits = true;
    for (uint32_t i = 0; i < drift_field_parts(field); ++i) {
        fits = fits && field->initial[i] >= range.low && field->initial[i] <= range.high;
    }
    return fits;
}

static bool validate_field(const validator *v, const drift_schema *schema, const drift_field *field,
                           uint32_t depth)
{
    if (!validate_type(v, schema, field, field, depth)) {
        return false;
    }
    if (!default_fits_type(field)) {
        return refuse(v, schema, field, "has a default that its type cannot hold");
    }
    if (field->offset % drift_field_alignment(field) != 0) {
        return refuse(v, schema, field, "is not aligned for its type");
    }
    const uint64_t end = (uint64_t)field->offset + drift_field_size(field);
    if (drift_schema_find(schema, field->name) != field || !drift_field_fits_member(field) ||
        end > schema->size) {
        return refuse(v, schema, field, "is listed twice, or its type is not that of the member");
    }
    for (const drift_field *other = schema->fields; other < field; ++other) {
        if (other->offset < end && field->offset < other->offset + drift_field_size(other)) {
            return refuse(v, schema, field, "shares its bytes with another field");
        }
    }
    const drift_field *given = field->given ? drift_schema_find(schema, field->given) : NULL;
    return !field->given || (given && given->type == DRIFT_FIELD_BOOL && !given->given) ||
           refuse(v, schema, field, "is optional, but its `given` names no plain bool field");
}

static bool has_names(const drift_schema *schema)
{
    bool named = schema->name && *schema->name;
    for (uint32_t i = 0; named && i < schema->field_count; ++i) {
        named = schema->fields[i].name;
    }
    return named;
}

static bool validate(const validator *v, const drift_schema *schema, uint32_t depth)
{
    if (!has_names(schema)) {
        return drift_fail(v->error, DRIFT_ERROR_ARGUMENT,
                          "a schema, and each of its fields, needs a `name`");
    }
    if (schema->field_count > DRIFT_SCHEMA_MAX_FIELDS) {
        return drift_fail(v->error, DRIFT_ERROR_LIMIT, "%s has %u fields, and the limit is %d",
                          schema->name, schema->field_count, DRIFT_SCHEMA_MAX_FIELDS);
    }
    uint32_t covered = 0;
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        if (!validate_field(v, schema, &schema->fields[i], depth)) {
            return false;
        }
        covered += drift_field_size(&schema->fields[i]);
    }
    const uint32_t alignment =
        drift_field_alignment(&(drift_field){.type = DRIFT_FIELD_STRUCT, .schema = schema});
    return depth == 0 || (covered == schema->size && covered > 0 && covered % alignment == 0) ||
           drift_fail(v->error, DRIFT_ERROR_ARGUMENT,
                      "%s is kept whole inside another struct or a list, so its fields must cover "
                      "all its %u bytes, with no padding; they cover %u",
                      schema->name, schema->size, covered);
}

bool drift_schema_validate(const drift_schema *schema, bool allow_strings, drift_error *error)
{
    return validate(&(validator){allow_strings, error}, schema, 0);
}
