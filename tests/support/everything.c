#include "support/everything.h"

static const drift_field span_fields[] = {
    {DRIFT_FIELD(span, from, I16), .initial = {-1}},
    {DRIFT_FIELD(span, to, I16), .initial = {1}},
};
static const drift_schema span_schema = DRIFT_SCHEMA("span", span, span_fields, NULL);
static const char *const moods[] = {"calm", "cross", NULL};
static const char *const forms[] = {"round", "square", NULL};
static const drift_field digit = {.type = DRIFT_FIELD_U8, DRIFT_RANGE(0, 9)};

static const drift_field fields[] = {
    {DRIFT_FIELD(everything, truth, BOOL), .initial = {1}},
    {DRIFT_FIELD(everything, i8, I8), .initial = {-8}},
    {DRIFT_FIELD(everything, i16, I16), .initial = {-16}},
    {DRIFT_FIELD(everything, i32, I32), .initial = {-32}},
    {DRIFT_FIELD(everything, i64, I64), .initial = {-64}},
    {DRIFT_FIELD(everything, u8, U8), .initial = {8}},
    {DRIFT_FIELD(everything, u16, U16), .initial = {16}},
    {DRIFT_FIELD(everything, u32, U32), .initial = {32}},
    {DRIFT_FIELD(everything, u64, U64), .initial = {64}},
    {DRIFT_FIELD(everything, f32, F32), .initial = {0.1}},
    {DRIFT_FIELD(everything, f64, F64), .initial = {0.2}},
    {DRIFT_FIELD(everything, vec2, VEC2), .initial = {1, 2}},
    {DRIFT_FIELD(everything, vec3, VEC3), .initial = {1, 2, 3}},
    {DRIFT_FIELD(everything, vec4, VEC4), .initial = {1, 2, 3, 4}},
    {DRIFT_FIELD(everything, dvec3, DVEC3), .initial = {4, 5, 6}},
    {DRIFT_FIELD(everything, quat, QUAT)},
    {DRIFT_FIELD(everything, mood, ENUM), .initial = {1}, .choices = moods},
    {DRIFT_FIELD(everything, text, TEXT)},
    {DRIFT_FIELD(everything, path, PATH)},
    {DRIFT_FIELD(everything, entity, ENTITY)},
    {DRIFT_FIELD(everything, span, STRUCT), .schema = &span_schema},
    {DRIFT_FIELD(everything, form, VARIANT), .choices = forms},
    {DRIFT_FIELD(everything, round, F32), .initial = {0.5}},
    {DRIFT_FIELD(everything, square, F32), DRIFT_POSITIVE},
    {DRIFT_FIELD(everything, list, LIST), .item = &digit, DRIFT_RANGE(0, 3)},
    DRIFT_OPTIONAL(everything, maybe, I32, .initial = {7}),
};
const drift_schema everything_schema = DRIFT_SCHEMA("everything", everything, fields, NULL);

void everything_extreme(everything *value)
{
    drift_schema_defaults(&everything_schema, value);
    value->truth = false;
    value->i8 = INT8_MIN;
    value->i16 = INT16_MIN;
    value->i32 = INT32_MIN;
    value->i64 = INT64_MIN + 1;
    value->u8 = UINT8_MAX;
    value->u16 = UINT16_MAX;
    value->u32 = UINT32_MAX;
    value->u64 = UINT64_MAX - 1;
    value->f32 = FLT_MAX;
    value->f64 = -DBL_MAX;
    value->vec2 = (drift_vec2){FLT_MIN, -FLT_MAX};
    value->vec3 = (drift_vec3){0.1f, 0, 1e30f};
    value->vec4 = (drift_vec4){-1, -2, -3, -4};
    value->dvec3 = (drift_dvec3){DBL_MIN, 0.1, 1e300};
    value->quat = (drift_quat){0.6f, 0, 0.8f, 0};
    value->mood = 0;
    value->span = (span){INT16_MAX, 0};
    value->form = 1;
    value->square = 2;
    value->has_maybe = true;
    value->maybe = 0;
}
