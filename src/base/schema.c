#include "base/schema.h"

#include <string.h>

const drift_field *drift_schema_find(const drift_schema *schema, const char *name)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        if (strcmp(schema->fields[i].name, name) == 0) {
            return &schema->fields[i];
        }
    }
    return NULL;
}

const drift_field *drift_schema_field_at(const drift_schema *schema, size_t offset)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        if (schema->fields[i].offset == offset) {
            return &schema->fields[i];
        }
    }
    return NULL;
}

bool drift_schema_shows(const drift_schema *schema, const drift_field *field)
{
    for (uint32_t i = 0; field->type == DRIFT_FIELD_BOOL && i < schema->field_count; ++i) {
        if (schema->fields[i].given && strcmp(schema->fields[i].given, field->name) == 0) {
            return false;
        }
    }
    return field->type != DRIFT_FIELD_VARIANT;
}

const drift_field *drift_schema_lookup(const drift_schema *schema, const char *name,
                                       drift_error *error)
{
    const drift_field *field = drift_schema_find(schema, name);
    if (field && drift_schema_shows(schema, field)) {
        return field;
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        if (drift_schema_shows(schema, &schema->fields[i])) {
            drift_suggestion_offer(&suggestion, schema->fields[i].name);
        }
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s has no \"%s\"; %s", schema->name, name,
               drift_suggestion_advice(&suggestion));
    return NULL;
}

const drift_field *drift_schema_variant_of(const drift_schema *schema, const drift_field *field,
                                           uint32_t *choice)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *variant = &schema->fields[i];
        for (*choice = 0; variant->type == DRIFT_FIELD_VARIANT && variant->choices[*choice];
             ++*choice) {
            if (strcmp(variant->choices[*choice], field->name) == 0) {
                return variant;
            }
        }
    }
    return NULL;
}

bool drift_schema_applies(const drift_schema *schema, const drift_field *field, const void *record)
{
    const char *bytes = record;
    if (field->given) {
        return *(const bool *)(bytes + drift_schema_find(schema, field->given)->offset);
    }
    uint32_t choice;
    const drift_field *variant = drift_schema_variant_of(schema, field, &choice);
    return !variant || *(const uint32_t *)(bytes + variant->offset) == choice;
}

void drift_schema_note_given(const drift_schema *schema, const drift_field *field, void *record)
{
    char *bytes = record;
    if (field->given) {
        *(bool *)(bytes + drift_schema_find(schema, field->given)->offset) = true;
    }
    uint32_t choice;
    const drift_field *variant = drift_schema_variant_of(schema, field, &choice);
    if (variant) {
        *(uint32_t *)(bytes + variant->offset) = choice;
    }
}

void drift_schema_note_absent(const drift_schema *schema, const drift_field *field, void *record)
{
    drift_field_default(field, (char *)record + field->offset);
    *((bool *)record + drift_schema_find(schema, field->given)->offset) = false;
}

const drift_field *drift_schema_shorthand(const drift_schema *schema)
{
    const drift_field *first = schema->field_count ? schema->fields : NULL;
    return first && first->type >= DRIFT_FIELD_TEXT && first->type <= DRIFT_FIELD_ENTITY ? first
                                                                                         : NULL;
}

void drift_schema_defaults(const drift_schema *schema, void *record)
{
    memset(record, 0, schema->size);
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        drift_field_default(&schema->fields[i], (char *)record + schema->fields[i].offset);
    }
}

static bool parse_parts(const drift_schema *schema, const drift_field *field, const char *text,
                        double *parts, drift_error *error)
{
    static const char *const truths[] = {"false", "true", NULL};
    const uint32_t count = drift_field_parts(field);
    if (field->type == DRIFT_FIELD_BOOL) {
        const drift_field as_enum = {.name = field->name, .choices = truths};
        return drift_field_choose(&as_enum, schema->name, text, parts, error);
    }
    if (field->type == DRIFT_FIELD_ENUM) {
        return drift_field_choose(field, schema->name, text, parts, error);
    }
    if (count == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.%s cannot be set from text",
                          schema->name, field->name);
    }
    if (drift_parse_numbers(text, parts, count) != count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.%s is \"%s\", but must be %u number%s",
                          schema->name, field->name, text, count,
                          count > 1 ? "s with commas between" : "");
    }
    return drift_field_check(field, schema->name, parts, error);
}

static bool set_from_text(const drift_schema *schema, const drift_field *field, const char *text,
                          void *value, drift_error *error)
{
    if (drift_field_is_wide(field)) {
        return drift_field_set_digits(field, schema->name, text, value, error);
    }
    double parts[DRIFT_FIELD_MAX_PARTS] = {0};
    if (!parse_parts(schema, field, text, parts, error)) {
        return false;
    }
    drift_field_store(field, value, parts);
    return true;
}

bool drift_schema_set(const drift_schema *schema, void *record, const char *name, const char *value,
                      drift_error *error)
{
    const drift_field *field = drift_schema_lookup(schema, name, error);
    if (!field || !set_from_text(schema, field, value, (char *)record + field->offset, error)) {
        return false;
    }
    drift_schema_note_given(schema, field, record);
    return true;
}
