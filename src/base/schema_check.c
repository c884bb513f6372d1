// Holds a record's values to its schema.
#include "base/schema.h"

#include <math.h>

typedef struct items {
    const char *bytes;
    size_t size; // of each
    uint32_t count;
} items;

static items items_of(const drift_field *field, const void *value, const drift_schema_names *names)
{
    items of = {.size = drift_field_size(field->item)};
    of.bytes = names->to_items(names->user, *(const drift_list *)value, of.size, &of.count);
    return of;
}

bool drift_value_is_sound(const drift_field *field, const void *value,
                          const drift_schema_names *names)
{
    bool sound = true;
    if (field->type == DRIFT_FIELD_LIST) {
        const items list = items_of(field, value, names);
        for (uint32_t i = 0; sound && i < list.count; ++i) {
            sound = drift_value_is_sound(field->item, list.bytes + i * list.size, names);
        }
        return sound;
    }
    if (field->type == DRIFT_FIELD_STRUCT) {
        for (uint32_t i = 0; sound && i < field->schema->field_count; ++i) {
            const drift_field *member = &field->schema->fields[i];
            sound = drift_value_is_sound(member, (const char *)value + member->offset, names);
        }
        return sound;
    }
    double parts[DRIFT_FIELD_MAX_PARTS] = {0};
    drift_field_load(field, value, parts);
    for (uint32_t i = 0; i < DRIFT_FIELD_MAX_PARTS; ++i) {
        sound = sound && isfinite(parts[i]);
    }
    const bool counted = field->choices || field->type == DRIFT_FIELD_BOOL;
    return sound && (!counted || parts[0] <= drift_field_range(field).high);
}

static bool check_value(const drift_field *field, const char *owner, const void *value,
                        const drift_schema_names *names, drift_error *error);

static bool check_list(const drift_field *field, const char *owner, const void *value,
                       const drift_schema_names *names, drift_error *error)
{
    const items list = items_of(field, value, names);
    drift_field item = *field->item;
    item.name = field->name;
    bool valid = drift_field_check_count(field, owner, list.count, error);
    for (uint32_t i = 0; valid && i < list.count; ++i) {
        const char *each = list.bytes + i * list.size;
        // A list is kept as it was made, so what does not apply in an item cannot be tidied.
        valid = check_value(&item, owner, each, names, error) &&
                (item.type != DRIFT_FIELD_STRUCT || drift_value_is_sound(&item, each, names) ||
                 drift_fail(error, DRIFT_ERROR_ARGUMENT,
                            "%s.%s[%u] holds a value that is not finite, or not one of its choices",
                            owner, field->name, i));
    }
    return valid;
}

static bool check_value(const drift_field *field, const char *owner, const void *value,
                        const drift_schema_names *names, drift_error *error)
{
    if (field->type == DRIFT_FIELD_STRUCT) {
        return drift_record_check(field->schema, value, names, error);
    }
    if (field->type == DRIFT_FIELD_LIST) {
        return !names || check_list(field, owner, value, names, error);
    }
    double parts[DRIFT_FIELD_MAX_PARTS];
    drift_field_load(field, value, parts);
    return drift_field_check(field, owner, parts, error);
}

bool drift_record_check(const drift_schema *schema, const void *record,
                        const drift_schema_names *names, drift_error *error)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (drift_schema_applies(schema, field, record) &&
            !check_value(field, schema->name, (const char *)record + field->offset, names, error)) {
            return false;
        }
    }
    return true;
}

bool drift_schema_check(const drift_schema *schema, const void *record, drift_error *error)
{
    return drift_record_check(schema, record, NULL, error);
}

void drift_record_tidy(const drift_schema *schema, void *record, const drift_schema_names *names)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        void *value = (char *)record + field->offset;
        if (!drift_schema_applies(schema, field, record) &&
            (field->given || !drift_value_is_sound(field, value, names))) {
            drift_field_default(field, value);
        } else if (field->type == DRIFT_FIELD_STRUCT) {
            drift_record_tidy(field->schema, value, names);
        }
    }
}

bool drift_schema_clamp(const drift_schema *schema, void *record)
{
    bool changed = false;
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (drift_schema_applies(schema, field, record)) {
            changed |= drift_field_clamp(field, (char *)record + field->offset);
        }
    }
    return changed;
}
