// drift/schema.h: a struct described once, as a table of fields.
//
// The table gives the struct its defaults and range checks, its form in scene files, traces and
// --set, and its page of the reference.
//
//     typedef struct health { float points; } health;
//     static const drift_field health_fields[] = {
//         {DRIFT_FIELD(health, points, F32), .initial = {100}, DRIFT_AT_LEAST(0), .help = "..."},
//     };
//     static const drift_schema health_schema = DRIFT_SCHEMA("health", health, health_fields,
//     "...");
#ifndef DRIFT_SCHEMA_H
#define DRIFT_SCHEMA_H

#include "drift/base.h"

#include <float.h>

DRIFT_BEGIN_DECLARATIONS

// Text kept in the simulation's state; see drift_text_make(). Zero is the empty text.
typedef struct drift_text {
    uint32_t id;
} drift_text;

// An array kept in the simulation's state; see drift_list_make(). Zero is the empty list.
typedef struct drift_list {
    uint32_t id;
} drift_list;

typedef enum drift_field_type {
    DRIFT_FIELD_BOOL,   // bool
    DRIFT_FIELD_I8,     // int8_t
    DRIFT_FIELD_I16,    // int16_t
    DRIFT_FIELD_I32,    // int32_t
    DRIFT_FIELD_I64,    // int64_t; from 2^53 on, a file has its digits in quotes
    DRIFT_FIELD_U8,     // uint8_t
    DRIFT_FIELD_U16,    // uint16_t
    DRIFT_FIELD_U32,    // uint32_t
    DRIFT_FIELD_U64,    // uint64_t, likewise
    DRIFT_FIELD_F32,    // float
    DRIFT_FIELD_F64,    // double
    DRIFT_FIELD_VEC2,   // drift_vec2
    DRIFT_FIELD_VEC3,   // drift_vec3
    DRIFT_FIELD_VEC4,   // drift_vec4
    DRIFT_FIELD_DVEC3,  // drift_dvec3
    DRIFT_FIELD_QUAT,   // drift_quat, of any length but zero in a file
    DRIFT_FIELD_ENUM,   // a 32-bit C enum, written as one of `choices`
    DRIFT_FIELD_TEXT,   // drift_text
    DRIFT_FIELD_PATH,   // drift_text: a file, written relative to the one that names it
    DRIFT_FIELD_STRING, // const char *, for a command and never a component; NULL is empty
    DRIFT_FIELD_ENTITY, // drift_entity, written as its name
    DRIFT_FIELD_STRUCT, // described by `schema`, with no padding
    // A 32-bit C enum that a file never names. It says which one of the fields called `choices`
    // applies: giving that field selects it, and the others are neither checked nor written.
    DRIFT_FIELD_VARIANT,
    DRIFT_FIELD_LIST, // drift_list of what `item` describes, with from `low` to `high` items
} drift_field_type;

typedef struct drift_field {
    const char *name;
    uint32_t offset;
    drift_field_type type;
    double initial[4];          // the default: each part, or an enum's value; a QUAT's 0 is no turn
    double low, high;           // the range of each part; both 0 allows any finite value
    const char *unit;           // may be NULL
    const char *help;           // one line
    const char *const *choices; // an enum's names from 0, ended by NULL
    const struct drift_schema *schema;
    // Makes it optional: names a bool field that says whether it has a value. A file never names
    // that bool, but sets it by giving this field, and clears it by giving null. While it has none,
    // a component holds its default.
    const char *given;
    const struct drift_field *item; // of a list: only its type, range and schema count
    // What DRIFT_FIELD saw of the member, so that a wrong `type` is refused. 0 if unknown.
    uint32_t member_size;
    char member_class; // 'r' for a real number, 'w' for a whole one and 'b' for a bool
    bool layered;      // a U32 with a bit for each layer, which a scene may give by their names
} drift_field;

typedef struct drift_schema {
    const char *name;
    uint32_t size; // of the struct
    uint32_t field_count;
    const drift_field *fields;
    const char *help;
} drift_schema;

#ifdef __cplusplus
#define DRIFT_MEMBER_CLASS(member) 0
#else
// clang-format off
#define DRIFT_MEMBER_CLASS(member) _Generic(member, float: 'r', double: 'r', bool: 'b', \
    int8_t: 'w', int16_t: 'w', int32_t: 'w', int64_t: 'w', \
    uint8_t: 'w', uint16_t: 'w', uint32_t: 'w', uint64_t: 'w', default: 0)
// clang-format on
#endif
#define DRIFT_FIELD(owner, member, kind)                                                           \
    .name = #member, .offset = offsetof(owner, member), .type = DRIFT_FIELD_##kind,                \
    .member_size = sizeof(((owner *)0)->member),                                                   \
    .member_class = DRIFT_MEMBER_CLASS(((owner *)0)->member)
// Two entries of a table: `member`, which may be absent, and the bool `has_member` beside it.
#define DRIFT_OPTIONAL(owner, member, ...)                                                         \
    {DRIFT_FIELD(owner, has_##member, BOOL)},                                                      \
    {                                                                                              \
        DRIFT_OPTIONAL_FIELD(owner, member, __VA_ARGS__, )                                         \
    }
#define DRIFT_OPTIONAL_FIELD(owner, member, kind, ...)                                             \
    DRIFT_FIELD(owner, member, kind), .given = "has_" #member, __VA_ARGS__
#define DRIFT_RANGE(least, most) .low = (least), .high = (most)
#define DRIFT_AT_LEAST(least) DRIFT_RANGE(least, DBL_MAX)
#define DRIFT_POSITIVE DRIFT_RANGE(FLT_MIN, DBL_MAX)
#define DRIFT_SCHEMA(name, owner, fields, help)                                                    \
    {                                                                                              \
        name, sizeof(owner), DRIFT_COUNT(fields), fields, help                                     \
    }
// Defines type_schema from `fields`, and type_defaults().
#define DRIFT_DEFINE_SCHEMA(name, type, fields, help)                                              \
    const drift_schema type##_schema = DRIFT_SCHEMA(name, type, fields, help);                     \
    type type##_defaults(void)                                                                     \
    {                                                                                              \
        type value;                                                                                \
        drift_schema_defaults(&type##_schema, &value);                                             \
        return value;                                                                              \
    }

// Zeroes the struct at `record`, then gives each field its default.
void drift_schema_defaults(const drift_schema *schema, void *record);
// Refuses a value that is not finite or out of range, as "SCHEMA.FIELD is X, but must be ...".
bool drift_schema_check(const drift_schema *schema, const void *record, drift_error *error);
// Sets a number, vector ("1,2,3"), bool or enum from text, as --set does. An unknown name is
// refused with the nearest known one, and a refusal changes nothing.
bool drift_schema_set(const drift_schema *schema, void *record, const char *name, const char *value,
                      drift_error *error);
// NULL if there is no such field.
const drift_field *drift_schema_find(const drift_schema *schema, const char *name);
// In bytes.
uint32_t drift_field_size(const drift_field *field);

DRIFT_END_DECLARATIONS
#endif
