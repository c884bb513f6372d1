// One field of a schema, as up to four numbers.
#include "base/schema.h"

#include <math.h>
#include <string.h>

typedef enum scalar {
    SCALAR_NONE,
    SCALAR_BOOL,
    SCALAR_I8,
    SCALAR_I16,
    SCALAR_I32,
    SCALAR_I64,
    SCALAR_U8,
    SCALAR_U16,
    SCALAR_U32,
    SCALAR_U64,
    SCALAR_F32,
    SCALAR_F64,
} scalar;

typedef struct field_layout {
    const char *name; // in stored files, so never to change
    scalar scalar;
    uint32_t parts, size, alignment;
} field_layout;

static const field_layout layouts[] = {
    [DRIFT_FIELD_BOOL] = {"bool", SCALAR_BOOL, 1, 1, 1},
    [DRIFT_FIELD_I8] = {"i8", SCALAR_I8, 1, 1, 1},
    [DRIFT_FIELD_I16] = {"i16", SCALAR_I16, 1, 2, 2},
    [DRIFT_FIELD_I32] = {"i32", SCALAR_I32, 1, 4, 4},
    [DRIFT_FIELD_I64] = {"i64", SCALAR_I64, 1, 8, 8},
    [DRIFT_FIELD_U8] = {"u8", SCALAR_U8, 1, 1, 1},
    [DRIFT_FIELD_U16] = {"u16", SCALAR_U16, 1, 2, 2},
    [DRIFT_FIELD_U32] = {"u32", SCALAR_U32, 1, 4, 4},
    [DRIFT_FIELD_U64] = {"u64", SCALAR_U64, 1, 8, 8},
    [DRIFT_FIELD_F32] = {"f32", SCALAR_F32, 1, 4, 4},
    [DRIFT_FIELD_F64] = {"f64", SCALAR_F64, 1, 8, 8},
    [DRIFT_FIELD_VEC2] = {"vec2", SCALAR_F32, 2, 8, 4},
    [DRIFT_FIELD_VEC3] = {"vec3", SCALAR_F32, 3, 12, 4},
    [DRIFT_FIELD_VEC4] = {"vec4", SCALAR_F32, 4, 16, 4},
    [DRIFT_FIELD_DVEC3] = {"dvec3", SCALAR_F64, 3, 24, 8},
    [DRIFT_FIELD_QUAT] = {"quat", SCALAR_F32, 4, 16, 4},
    [DRIFT_FIELD_ENUM] = {"enum", SCALAR_U32, 1, 4, 4},
    [DRIFT_FIELD_TEXT] = {"text", SCALAR_NONE, 0, 4, 4},
    [DRIFT_FIELD_PATH] = {"path", SCALAR_NONE, 0, 4, 4},
    [DRIFT_FIELD_STRING] = {"string", SCALAR_NONE, 0, sizeof(char *), sizeof(char *)},
    [DRIFT_FIELD_ENTITY] = {"entity", SCALAR_NONE, 0, 8, 4},
    [DRIFT_FIELD_STRUCT] = {"struct", SCALAR_NONE, 0, 0, 1},
    [DRIFT_FIELD_VARIANT] = {"variant", SCALAR_U32, 1, 4, 4},
    [DRIFT_FIELD_LIST] = {"list", SCALAR_NONE, 0, 4, 4},
};

const char *drift_field_type_name(drift_field_type type)
{
    return (uint32_t)type < DRIFT_COUNT(layouts) ? layouts[type].name : NULL;
}

uint32_t drift_field_alignment(const drift_field *field)
{
    uint32_t alignment = layouts[field->type].alignment;
    for (uint32_t i = 0; field->type == DRIFT_FIELD_STRUCT && i < field->schema->field_count; ++i) {
        const uint32_t inner = drift_field_alignment(&field->schema->fields[i]);
        alignment = inner > alignment ? inner : alignment;
    }
    return alignment;
}

static bool is_real(scalar kind)
{
    return kind == SCALAR_F32 || kind == SCALAR_F64;
}

bool drift_field_is_real(const drift_field *field)
{
    return is_real(layouts[field->type].scalar);
}

bool drift_field_is_wide(const drift_field *field)
{
    return field->type == DRIFT_FIELD_I64 || field->type == DRIFT_FIELD_U64;
}

bool drift_field_is_whole(const drift_field *field)
{
    const scalar kind = layouts[field->type].scalar;
    return kind >= SCALAR_I8 && kind <= SCALAR_U64;
}

uint32_t drift_field_size(const drift_field *field)
{
    return field->type == DRIFT_FIELD_STRUCT ? field->schema->size : layouts[field->type].size;
}

uint32_t drift_field_parts(const drift_field *field)
{
    return layouts[field->type].parts;
}

bool drift_field_fits_member(const drift_field *field)
{
    const scalar kind = layouts[field->type].scalar;
    const int exact_class = kind == SCALAR_BOOL ? 'b' : 'w';
    const int wanted = is_real(kind) ? 'r' : exact_class;
    return (field->member_size == 0 || field->member_size == drift_field_size(field)) &&
           (field->member_class == 0 || field->member_class == wanted);
}

static double load_whole(scalar kind, const void *value)
{
    switch (kind) {
    case SCALAR_I8:
        return *(const int8_t *)value;
    case SCALAR_I16:
        return *(const int16_t *)value;
    case SCALAR_I32:
        return *(const int32_t *)value;
    case SCALAR_I64:
        return (double)*(const int64_t *)value;
    case SCALAR_U16:
        return *(const uint16_t *)value;
    case SCALAR_U32:
        return *(const uint32_t *)value;
    case SCALAR_U64:
        return (double)*(const uint64_t *)value;
    default: // A bool too, since one from a file may hold any byte.
        return *(const uint8_t *)value;
    }
}

static void store_part(scalar kind, void *value, uint32_t index, double part)
{
    switch (kind) {
    case SCALAR_BOOL:
        *(bool *)value = part != 0;
        break;
    case SCALAR_I8:
        *(int8_t *)value = (int8_t)part;
        break;
    case SCALAR_I16:
        *(int16_t *)value = (int16_t)part;
        break;
    case SCALAR_I32:
        *(int32_t *)value = (int32_t)part;
        break;
    case SCALAR_I64:
        *(int64_t *)value = part < 0x1p63 ? (int64_t)part : INT64_MAX;
        break;
    case SCALAR_U8:
        *(uint8_t *)value = (uint8_t)part;
        break;
    case SCALAR_U16:
        *(uint16_t *)value = (uint16_t)part;
        break;
    case SCALAR_U32:
        *(uint32_t *)value = (uint32_t)part;
        break;
    case SCALAR_U64:
        *(uint64_t *)value = part < 0x1p64 ? (uint64_t)part : UINT64_MAX;
        break;
    case SCALAR_F32:
        ((float *)value)[index] = (float)part;
        break;
    default:
        ((double *)value)[index] = part;
    }
}

void drift_field_load(const drift_field *field, const void *value, double *parts)
{
    const field_layout layout = layouts[field->type];
    for (uint32_t i = 0; i < layout.parts; ++i) {
        if (layout.scalar == SCALAR_F32) {
            parts[i] = ((const float *)value)[i];
        } else if (layout.scalar == SCALAR_F64) {
            parts[i] = ((const double *)value)[i];
        } else {
            parts[i] = load_whole(layout.scalar, value);
        }
    }
}

void drift_field_store(const drift_field *field, void *value, const double *parts)
{
    for (uint32_t i = 0; i < layouts[field->type].parts; ++i) {
        store_part(layouts[field->type].scalar, value, i, parts[i]);
    }
}

void drift_field_default(const drift_field *field, void *value)
{
    if (field->type == DRIFT_FIELD_STRUCT) {
        drift_schema_defaults(field->schema, value);
        return;
    }
    const double *parts = field->initial;
    memset(value, 0, layouts[field->type].size);
    drift_field_store(field, value, parts);
    if (field->type == DRIFT_FIELD_QUAT && parts[0] == 0 && parts[1] == 0 && parts[2] == 0 &&
        parts[3] == 0) {
        ((float *)value)[3] = 1;
    }
}

static uint32_t choice_count(const drift_field *field)
{
    uint32_t count = 0;
    while (field->choices[count]) {
        ++count;
    }
    return count;
}

drift_range drift_field_range(const drift_field *field)
{
    static const drift_range of_scalar[] = {
        [SCALAR_I8] = {INT8_MIN, INT8_MAX},
        [SCALAR_I16] = {INT16_MIN, INT16_MAX},
        [SCALAR_I64] = {-0x1p63, 0x1p63},
        [SCALAR_U8] = {0, UINT8_MAX},
        [SCALAR_U16] = {0, UINT16_MAX},
        [SCALAR_BOOL] = {0, 1},
        [SCALAR_I32] = {INT32_MIN, INT32_MAX},
        [SCALAR_U32] = {0, UINT32_MAX},
        [SCALAR_U64] = {0, 0x1p64},
        [SCALAR_F32] = {-FLT_MAX, FLT_MAX},
        [SCALAR_F64] = {-DBL_MAX, DBL_MAX},
    };
    drift_range allowed = of_scalar[layouts[field->type].scalar];
    if (field->choices) {
        allowed.high = choice_count(field) - 1;
    } else if (field->low != 0 || field->high != 0) {
        allowed.low = field->low > allowed.low ? field->low : allowed.low;
        allowed.high = field->high < allowed.high ? field->high : allowed.high;
    }
    return allowed;
}

static bool refuse(const drift_field *field, const char *owner, double part, const char *rule,
                   const char *bound, drift_error *error)
{
    char text[DRIFT_NUMBER_TEXT_SIZE];
    drift_format_number(text, part, layouts[field->type].scalar == SCALAR_F32);
    const char *verb = layouts[field->type].parts > 1 ? "holds" : "is";
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.%s %s %s, but must be %s%s", owner,
                      field->name, verb, text, rule, bound);
}

static bool refuse_range(const drift_field *field, const char *owner, double part,
                         drift_range allowed, drift_error *error)
{
    const bool low = part < allowed.low;
    if (!isfinite(part)) {
        return refuse(field, owner, part, "a finite number", "", error);
    }
    if (low && allowed.low == FLT_MIN) {
        return refuse(field, owner, part, "more than 0", "", error);
    }
    char bound[DRIFT_NUMBER_TEXT_SIZE];
    drift_format_number(bound, low ? allowed.low : allowed.high,
                        layouts[field->type].scalar == SCALAR_F32);
    return refuse(field, owner, part, low ? "at least " : "at most ", bound, error);
}

bool drift_field_check(const drift_field *field, const char *owner, const double *parts,
                       drift_error *error)
{
    const scalar kind = layouts[field->type].scalar;
    drift_range allowed = drift_field_range(field);
    if (kind == SCALAR_F32) {
        // Or a bound such as 0.1 would refuse the float that is nearest to it.
        allowed = (drift_range){(float)allowed.low, (float)allowed.high};
    }
    double square = 0;
    for (uint32_t i = 0; i < layouts[field->type].parts; ++i) {
        const double part =
            kind == SCALAR_F32 && fabs(parts[i]) <= FLT_MAX ? (float)parts[i] : parts[i];
        if (!(part >= allowed.low && part <= allowed.high)) {
            return refuse_range(field, owner, part, allowed, error);
        }
        if (!is_real(kind) && floor(part) != part) {
            return refuse(field, owner, part, "a whole number", "", error);
        }
        square += part * part;
    }
    if (field->type == DRIFT_FIELD_QUAT && !(square > FLT_EPSILON && square < FLT_MAX)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s.%s is not a rotation; for none, give [0, 0, 0, 1]", owner,
                          field->name);
    }
    return true;
}

bool drift_field_set_digits(const drift_field *field, const char *owner, const char *digits,
                            void *value, drift_error *error)
{
    const bool is_signed = field->type == DRIFT_FIELD_I64;
    const bool negative = is_signed && *digits == '-';
    const uint64_t most = is_signed ? (uint64_t)INT64_MAX + negative : UINT64_MAX;
    const char *digit = digits + negative;
    uint64_t size = 0;
    do {
        const uint64_t next = (uint64_t)(*digit - '0');
        if (*digit < '0' || *digit > '9' || size > (most - next) / 10) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s.%s is \"%s\", which is not a whole number that fits %s", owner,
                              field->name, digits, layouts[field->type].name);
        }
        size = size * 10 + next;
    } while (*++digit);
    const double parts[DRIFT_FIELD_MAX_PARTS] = {negative ? -(double)size : (double)size};
    if (!drift_field_check(field, owner, parts, error)) {
        return false;
    }
    *(uint64_t *)value = negative ? 0 - size : size;
    return true;
}

bool drift_field_clamp(const drift_field *field, void *value)
{
    if (field->type == DRIFT_FIELD_STRUCT) {
        return drift_schema_clamp(field->schema, value);
    }
    double parts[DRIFT_FIELD_MAX_PARTS] = {0};
    drift_error ignored;
    drift_field_load(field, value, parts);
    if (drift_field_check(field, "", parts, &ignored)) {
        return false;
    }
    if (field->type == DRIFT_FIELD_QUAT) {
        drift_field_default(field, value);
        return true;
    }
    const drift_range allowed = drift_field_range(field);
    for (uint32_t i = 0; i < layouts[field->type].parts; ++i) {
        parts[i] = parts[i] > allowed.low ? parts[i] : allowed.low;
        parts[i] = parts[i] < allowed.high ? parts[i] : allowed.high;
    }
    drift_field_store(field, value, parts);
    return true;
}

bool drift_field_check_count(const drift_field *field, const char *owner, uint32_t count,
                             drift_error *error)
{
    const bool few = count < field->low;
    const bool many = field->high != 0 && count > field->high;
    return (!few && !many) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.%s has %u items, but must have at %s %.0f",
                      owner, field->name, count, few ? "least" : "most",
                      few ? field->low : field->high);
}

void drift_field_write_choices(drift_buffer *buffer, const drift_field *field)
{
    for (const char *const *choice = field->choices; *choice; ++choice) {
        const char *separator = choice == field->choices ? "" : choice[1] ? ", " : " or ";
        drift_buffer_print(buffer, "%s\"%s\"", separator, *choice);
    }
}

bool drift_field_choose(const drift_field *field, const char *owner, const char *name, double *part,
                        drift_error *error)
{
    for (uint32_t i = 0; field->choices[i]; ++i) {
        if (strcmp(field->choices[i], name) == 0) {
            *part = i;
            return true;
        }
    }
    drift_buffer choices = {0};
    drift_field_write_choices(&choices, field);
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.%s is \"%s\", but must be %s", owner, field->name,
               name, choices.bytes);
    drift_buffer_release(&choices);
    return false;
}
