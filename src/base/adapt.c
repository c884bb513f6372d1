// Carries values from the schema that a file was written by to today's.
#include "base/stored_type.h"

#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 256
};

static void adapt_members(const drift_adapter *adapter, const char *path, const drift_schema *old,
                          const void *from, const drift_schema *schema, void *to);

static drift_field_type family_of(const drift_field *field)
{
    return field->type == DRIFT_FIELD_PATH ? DRIFT_FIELD_TEXT : field->type;
}

static bool are_akin(const drift_field *old, const drift_field *field)
{
    return family_of(old) == family_of(field) &&
           (old->type != DRIFT_FIELD_LIST || are_akin(old->item, field->item));
}

static bool adapt_choice(const drift_field *old, uint32_t choice, const drift_field *field,
                         uint32_t *to)
{
    for (uint32_t i = 0; field->choices[i]; ++i) {
        if (strcmp(field->choices[i], old->choices[choice]) == 0) {
            *to = i;
            return true;
        }
    }
    return false;
}

static bool adapt_value(const drift_adapter *adapter, const char *path, const drift_field *old,
                        const void *from, const drift_field *field, void *to);

static drift_list adapt_list(const drift_adapter *adapter, const char *path, const drift_field *old,
                             drift_list list, const drift_field *item)
{
    const drift_schema_names *names = adapter->names;
    const size_t old_size = drift_field_size(old);
    const size_t size = drift_field_size(item);
    uint32_t count;
    const void *kept = names->to_items(names->user, list, old_size, &count);
    if (count == 0) {
        return (drift_list){0};
    }
    // Making an inner list may move the outer one.
    const char *from =
        memcpy(drift_arena_take(names->scratch, count, old_size), kept, count * old_size);
    char *to = drift_arena_take(names->scratch, count, size);
    for (uint32_t i = 0; i < count; ++i) {
        char item_path[PATH_SIZE];
        snprintf(item_path, sizeof(item_path), "%s[%u]", path, i);
        if (item->type == DRIFT_FIELD_STRUCT) {
            drift_schema_defaults(item->schema, to + i * size);
        }
        adapt_value(adapter, item_path, old, from + i * old_size, item, to + i * size);
    }
    return names->to_list(names->user, to, count, size);
}

// `field` is NULL if it is gone.
static bool adapt_value(const drift_adapter *adapter, const char *path, const drift_field *old,
                        const void *from, const drift_field *field, void *to)
{
    bool placed = field && are_akin(old, field);
    if (placed && old->choices) {
        placed = adapt_choice(old, *(const uint32_t *)from, field, to);
    } else if (placed && old->type == DRIFT_FIELD_STRUCT) {
        adapt_members(adapter, path, old->schema, from, field->schema, to);
    } else if (placed && old->type == DRIFT_FIELD_LIST && !drift_types_match(old, field)) {
        *(drift_list *)to =
            adapt_list(adapter, path, old->item, *(const drift_list *)from, field->item);
    } else if (placed) {
        memcpy(to, from, drift_field_size(field));
    }
    if (!placed) {
        adapter->left_over(adapter->user, path, old, from, field != NULL);
    }
    return placed;
}

static const drift_field *adapt_member(const drift_adapter *adapter, const char *path,
                                       const drift_field *old, const void *from,
                                       const drift_schema *schema, void *to)
{
    char member_path[PATH_SIZE];
    snprintf(member_path, sizeof(member_path), "%s%s%s", path, *path ? "." : "", old->name);
    const drift_field *field = drift_schema_find(schema, old->name);
    return adapt_value(adapter, member_path, old, (const char *)from + old->offset, field,
                       field ? (char *)to + field->offset : NULL)
               ? field
               : NULL;
}

static void adapt_members(const drift_adapter *adapter, const char *path, const drift_schema *old,
                          const void *from, const drift_schema *schema, void *to)
{
    for (uint32_t i = 0; i < old->field_count; ++i) {
        const drift_field *was = &old->fields[i];
        if (was->given && !drift_schema_applies(old, was, from)) {
            continue; // It had no value, so today's default stands.
        }
        const drift_field *field = adapt_member(adapter, path, was, from, schema, to);
        if (field && field->given && !drift_schema_find(old, field->given)) {
            drift_schema_note_given(schema, field, to); // It has become optional.
        }
    }
}

const drift_field *drift_field_adapt(const drift_adapter *adapter, const drift_field *old,
                                     const void *old_record, const drift_schema *schema,
                                     void *record)
{
    return adapt_member(adapter, "", old, old_record, schema, record);
}

void drift_record_adapt(const drift_adapter *adapter, const drift_schema *old,
                        const void *old_record, const drift_schema *schema, void *record)
{
    adapt_members(adapter, "", old, old_record, schema, record);
}

static bool fit_value(const drift_adapter *adapter, const char *path, const drift_field *field,
                      void *value);

static bool fit_list(const drift_adapter *adapter, const char *path, const drift_field *field,
                     drift_list *list)
{
    const drift_schema_names *names = adapter->names;
    const size_t size = drift_field_size(field->item);
    uint32_t count;
    const void *kept = names->to_items(names->user, *list, size, &count);
    if (count == 0) {
        return false;
    }
    char *items = memcpy(drift_arena_take(names->scratch, count, size), kept, count * size);
    const uint32_t room = field->high != 0 && count > field->high ? (uint32_t)field->high : count;
    bool clamped = false;
    for (uint32_t i = 0; i < count; ++i) {
        char item_path[PATH_SIZE];
        snprintf(item_path, sizeof(item_path), "%s[%u]", path, i);
        if (i < room) {
            clamped |= fit_value(adapter, item_path, field->item, items + i * size);
        } else {
            adapter->left_over(adapter->user, item_path, field->item, items + i * size, false);
        }
    }
    *list = names->to_list(names->user, items, room, size);
    return clamped;
}

static bool fit_value(const drift_adapter *adapter, const char *path, const drift_field *field,
                      void *value)
{
    if (field->type == DRIFT_FIELD_LIST) {
        return fit_list(adapter, path, field, value);
    }
    if (field->type != DRIFT_FIELD_STRUCT) {
        return drift_field_clamp(field, value);
    }
    bool clamped = false;
    for (uint32_t i = 0; i < field->schema->field_count; ++i) {
        const drift_field *member = &field->schema->fields[i];
        char member_path[PATH_SIZE];
        snprintf(member_path, sizeof(member_path), "%s.%s", path, member->name);
        clamped |= drift_schema_applies(field->schema, member, value) &&
                   fit_value(adapter, member_path, member, (char *)value + member->offset);
    }
    return clamped;
}

bool drift_field_fit(const drift_adapter *adapter, const drift_field *field, void *record)
{
    return fit_value(adapter, field->name, field, (char *)record + field->offset);
}
