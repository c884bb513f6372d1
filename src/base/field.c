// One field of a schema, as up to four numbers.
#include "base/schema.h"

#include <math.h>
#include <string.h>

typedef enum scalar {
    SCALAR_NONE,
    SCALAR_BOOL,
    SCALAR_I32,
    SCALAR_U32,
    SCALAR_U64,
    SCALAR_F32,
    SCALAR_F64,
} scalar;

typedef struct field_layout {
    scalar scalar;
    uint32_t parts, size;
} field_layout;

static const field_layout layouts[] = {
    [DRIFT_FIELD_BOOL] = {SCALAR_BOOL, 1, 1},   [DRIFT_FIELD_I32] = {SCALAR_I32, 1, 4},
    [DRIFT_FIELD_U32] = {SCALAR_U32, 1, 4},     [DRIFT_FIELD_U64] = {SCALAR_U64, 1, 8},
    [DRIFT_FIELD_F32] = {SCALAR_F32, 1, 4},     [DRIFT_FIELD_F64] = {SCALAR_F64, 1, 8},
    [DRIFT_FIELD_VEC2] = {SCALAR_F32, 2, 8},    [DRIFT_FIELD_VEC3] = {SCALAR_F32, 3, 12},
    [DRIFT_FIELD_VEC4] = {SCALAR_F32, 4, 16},   [DRIFT_FIELD_DVEC3] = {SCALAR_F64, 3, 24},
    [DRIFT_FIELD_QUAT] = {SCALAR_F32, 4, 16},   [DRIFT_FIELD_ENUM] = {SCALAR_U32, 1, 4},
    [DRIFT_FIELD_TEXT] = {SCALAR_NONE, 0, 4},   [DRIFT_FIELD_PATH] = {SCALAR_NONE, 0, 4},
    [DRIFT_FIELD_ENTITY] = {SCALAR_NONE, 0, 8}, [DRIFT_FIELD_STRUCT] = {SCALAR_NONE, 0, 0},
    [DRIFT_FIELD_VARIANT] = {SCALAR_U32, 1, 4}, [DRIFT_FIELD_LIST] = {SCALAR_NONE, 0, 4},
};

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
    const char wanted = kind == SCALAR_F32 || kind == SCALAR_F64 ? 'r' : 'w';
    return (field->member_size == 0 || field->member_size == drift_field_size(field)) &&
           (field->member_class == 0 || field->member_class == wanted);
}

static double load_part(scalar kind, const void *value, uint32_t index)
{
    switch (kind) {
    case SCALAR_BOOL:
        return *(const bool *)value;
    case SCALAR_I32:
        return *(const int32_t *)value;
    case SCALAR_U32:
        return *(const uint32_t *)value;
    case SCALAR_U64:
        return (double)*(const uint64_t *)value;
    case SCALAR_F32:
        return ((const float *)value)[index];
    default:
        return ((const double *)value)[index];
    }
}

static void store_part(scalar kind, void *value, uint32_t index, double part)
{
    switch (kind) {
    case SCALAR_BOOL:
        *(bool *)value = part != 0;
        break;
    case SCALAR_I32:
        *(int32_t *)value = (int32_t)part;
        break;
    case SCALAR_U32:
        *(uint32_t *)value = (uint32_t)part;
        break;
    case SCALAR_U64:
        *(uint64_t *)value = (uint64_t)part;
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
    for (uint32_t i = 0; i < layouts[field->type].parts; ++i) {
        parts[i] = load_part(layouts[field->type].scalar, value, i);
    }
}

void drift_field_store(const drift_field *field, void *value, const double *parts)
{
    for (uint32_t i = 0; i < layouts[field->type].parts; ++i) {
        store_part(layouts[field->type].scalar, value, i, parts[i]);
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

typedef struct range {
    double low, high;
} range;

static range range_of(const drift_field *field)
{
    static const range of_scalar[] = {
        [SCALAR_BOOL] = {0, 1},
        [SCALAR_I32] = {INT32_MIN, INT32_MAX},
        [SCALAR_U32] = {0, UINT32_MAX},
        [SCALAR_U64] = {0, 0x1p53 - 1},
        [SCALAR_F32] = {-FLT_MAX, FLT_MAX},
        [SCALAR_F64] = {-DBL_MAX, DBL_MAX},
    };
    range allowed = of_scalar[layouts[field->type].scalar];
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

static bool check_part(const drift_field *field, const char *owner, double part, drift_error *error)
{
    const scalar kind = layouts[field->type].scalar;
    range allowed = range_of(field);
    if (!isfinite(part)) {
        return refuse(field, owner, part, "a finite number", "", error);
    }
    if (kind == SCALAR_F32 && fabs(part) <= FLT_MAX) {
        // Or a bound such as 0.1 would refuse the float that is nearest to it.
        allowed = (range){(float)allowed.low, (float)allowed.high};
        part = (float)part;
    }
    if (part < allowed.low && allowed.low == FLT_MIN) {
        return refuse(field, owner, part, "more than 0", "", error);
    }
    if (part < allowed.low || part > allowed.high) {
        char bound[DRIFT_NUMBER_TEXT_SIZE];
        drift_format_number(bound, part < allowed.low ? allowed.low : allowed.high,
                            kind == SCALAR_F32);
        return refuse(field, owner, part, part < allowed.low ? "at least " : "at most ", bound,
                      error);
    }
    const bool fractional = kind != SCALAR_F32 && kind != SCALAR_F64 && floor(part) != part;
    return !fractional || refuse(field, owner, part, "a whole number", "", error);
}

bool drift_field_check(const drift_field *field, const char *owner, const double *parts,
                       drift_error *error)
{
    double square = 0;
    for (uint32_t i = 0; i < layouts[field->type].parts; ++i) {
        if (!check_part(field, owner, parts[i], error)) {
            return false;
        }
        square += parts[i] * parts[i];
    }
    if (field->type == DRIFT_FIELD_QUAT && !(square > FLT_EPSILON && square < FLT_MAX)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s.%s is not a rotation; for none, give [0, 0, 0, 1]", owner,
                          field->name);
    }
    return true;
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
