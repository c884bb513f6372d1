// The engine's side of drift/schema.h: fields as numbers, and structs to and from JSON.
#ifndef DRIFT_BASE_SCHEMA_H
#define DRIFT_BASE_SCHEMA_H

#include "base/hash.h"
#include "base/json.h"
#include "drift/schema.h"

enum {
    DRIFT_FIELD_MAX_PARTS = 4,
    DRIFT_SCHEMA_MAX_DEPTH = 8, // of structs and lists within each other
    DRIFT_SCHEMA_MAX_FIELDS = 256,
};

typedef struct drift_range {
    double low, high;
} drift_range;

// "f32" and so on; NULL past the last type.
const char *drift_field_type_name(drift_field_type type);
uint32_t drift_field_alignment(const drift_field *field);
// Whether its parts are floats or doubles.
bool drift_field_is_real(const drift_field *field);
// Whether it is an integer of 64 bits, which a double may not hold exactly.
bool drift_field_is_wide(const drift_field *field);
// Whether it is an integer or an enum.
bool drift_field_is_whole(const drift_field *field);
// Of each part: its own range, within its type's.
drift_range drift_field_range(const drift_field *field);
// Brings its numbers within their ranges, and returns whether any was not.
bool drift_field_clamp(const drift_field *field, void *value);
bool drift_schema_clamp(const drift_schema *schema, void *record);
// How many numbers the field is: 0 for text, an entity, a struct or a list.
uint32_t drift_field_parts(const drift_field *field);
// Whether its type is that of the struct's member, as far as can be told.
bool drift_field_fits_member(const drift_field *field);
// `value` is the field's own memory. A part must fit its type.
void drift_field_load(const drift_field *field, const void *value, double *parts);
void drift_field_store(const drift_field *field, void *value, const double *parts);
void drift_field_default(const drift_field *field, void *value);
// Refuses parts that the field may not hold, calling it OWNER.FIELD.
bool drift_field_check(const drift_field *field, const char *owner, const double *parts,
                       drift_error *error);
// Likewise for the length of a list.
bool drift_field_check_count(const drift_field *field, const char *owner, uint32_t count,
                             drift_error *error);
// Sets all 64 bits of a wide field, or refuses and changes nothing.
bool drift_field_set_digits(const drift_field *field, const char *owner, const char *digits,
                            void *value, drift_error *error);
// Finds an enum's value, or refuses with the list of names.
bool drift_field_choose(const drift_field *field, const char *owner, const char *name, double *part,
                        drift_error *error);
// "a, b or c"
void drift_field_write_choices(drift_buffer *buffer, const drift_field *field);

// The field that starts there; or NULL.
const drift_field *drift_schema_field_at(const drift_schema *schema, size_t offset);
// Refuses a table that does not describe its struct, or that leaves padding in a nested one.
bool drift_schema_validate(const drift_schema *schema, bool allow_strings, drift_error *error);
// Whether a file may name the field: variants and the bools behind `given` are implied.
bool drift_schema_shows(const drift_schema *schema, const drift_field *field);
// Whether the field has a meaning in this record: it is no variant's unchosen case, nor ungiven.
bool drift_schema_applies(const drift_schema *schema, const drift_field *field, const void *record);
// Finds a field that a file may name, or refuses with the nearest.
const drift_field *drift_schema_lookup(const drift_schema *schema, const char *name,
                                       drift_error *error);
// The variant that this field is a case of, with the case's number; or NULL.
const drift_field *drift_schema_variant_of(const drift_schema *schema, const drift_field *field,
                                           uint32_t *choice);
// Sets the variant or the bool that giving this field implies.
void drift_schema_note_given(const drift_schema *schema, const drift_field *field, void *record);

// Gives an optional field its default, and clears its bool.
void drift_schema_note_absent(const drift_schema *schema, const drift_field *field, void *record);
// The field for which a bare string may stand in place of the whole object; or NULL.
const drift_field *drift_schema_shorthand(const drift_schema *schema);

// How text, entity and list fields become handles, and back. NULL will do for a schema with none.
typedef struct drift_schema_names {
    void *user;
    bool (*to_handle)(void *user, const drift_field *field, const char *name, void *handle,
                      drift_error *error);
    const char *(*to_name)(void *user, const drift_field *field, const void *handle);
    drift_arena *scratch; // for a list's items while they are read
    drift_list (*to_list)(void *user, const void *items, uint32_t count, size_t item_size);
    const void *(*to_items)(void *user, drift_list list, size_t item_size, uint32_t *count);
    const char *const *layers; // by bit, ended by NULL; or NULL
    bool amending; // the record already has a variant's case, so the file need not give one
} drift_schema_names;

// drift_schema_check(), and with `names` also the lengths and items of lists.
bool drift_record_check(const drift_schema *schema, const void *record,
                        const drift_schema_names *names, drift_error *error);
// Whether the engine can use the value safely, whatever its range: numbers are finite, a bool is 0
// or 1, and an enum is one of its choices.
bool drift_value_is_sound(const drift_field *field, const void *value,
                          const drift_schema_names *names);
// Before a record is kept: gives its default to an absent optional, and to an unchosen case that is
// not sound. No check looks at those, but fingerprints and files hold them.
void drift_record_tidy(const drift_schema *schema, void *record, const drift_schema_names *names);

// Its bit. An unknown name gives 0, and is refused with the nearest. `layers` may be NULL.
uint32_t drift_layer_named(const char *const *layers, const char *name, drift_error *error);
// Sets the fields that `object` gives, over what `record` holds. It may have changed on refusal.
bool drift_schema_read(const drift_schema *schema, void *record, const drift_json *object,
                       const char *file, const drift_schema_names *names, drift_error *error);
bool drift_field_read(const drift_field *field, const char *owner, void *value,
                      const drift_json *json, const char *file, const drift_schema_names *names,
                      drift_error *error);
void drift_field_write(drift_buffer *buffer, const drift_field *field, const void *value,
                       const drift_schema_names *names);
// Of a field that has parts.
void drift_field_write_default(drift_buffer *buffer, const drift_field *field);
// Writes every field that applies, so that reading it back gives the same record.
void drift_schema_write(drift_buffer *buffer, const drift_schema *schema, const void *record,
                        const drift_schema_names *names);
// The schema's section of the reference, in Markdown, unless it is among those `shown`.
void drift_schema_document(drift_buffer *buffer, drift_map *shown, const drift_schema *schema);
// The schema as a JSON Schema of what drift_schema_read() takes.
void drift_schema_write_json_schema(drift_buffer *buffer, const drift_schema *schema);

#endif
