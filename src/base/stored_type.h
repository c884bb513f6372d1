// Field types as files record them, so that what an earlier version stored can still be read.
//
// A type is JSON: "f32", {"enum": ["on", "off"]}, {"variant": [...]}, {"list": TYPE} or
// {"struct": {"name": TYPE, ...}}. A struct's members are in the order of their bytes, and an
// optional one is {"if": "its bool", "then": TYPE}.
#ifndef DRIFT_BASE_STORED_TYPE_H
#define DRIFT_BASE_STORED_TYPE_H

#include "base/schema.h"

void drift_type_write(drift_buffer *buffer, const drift_field *field);
// {"name": TYPE, ...}, in the order of the table.
void drift_types_write(drift_buffer *buffer, const drift_schema *schema);
// The schema lives in `arena` and points into the JSON. It has no ranges or defaults, and is no
// larger than `largest` bytes.
const drift_schema *drift_types_read(drift_arena *arena, const char *name, const drift_json *types,
                                     uint32_t largest, const char *file, drift_error *error);
// Whether the same bytes mean the same in both.
bool drift_types_match(const drift_field *a, const drift_field *b);

typedef struct drift_adapter {
    const drift_schema_names *names;
    // Hears of each value that has no place: its field is gone, or `changed` to another type.
    // `path` is such as "capsule.radius", and lasts only for the call.
    void (*left_over)(void *user, const char *path, const drift_field *old, const void *value,
                      bool changed);
    void *user;
} drift_adapter;

// Copies one field of a record of the schema `old` to the field of that name in a record of
// `schema`. Structs and lists go member by member, and enums by name. Returns the field, or NULL
// if the value was left over.
const drift_field *drift_field_adapt(const drift_adapter *adapter, const drift_field *old,
                                     const void *old_record, const drift_schema *schema,
                                     void *record);
// The same for every field.
void drift_record_adapt(const drift_adapter *adapter, const drift_schema *old,
                        const void *old_record, const drift_schema *schema, void *record);
// Brings a field of today's within its range, list items included, and returns whether any number
// was not. Items past a list's greatest length are left over.
bool drift_field_fit(const drift_adapter *adapter, const drift_field *field, void *record);

#endif
