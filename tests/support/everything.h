// A struct with a field of every type that can be kept.
#ifndef DRIFT_TESTS_EVERYTHING_H
#define DRIFT_TESTS_EVERYTHING_H

#include "drift/entities.h"
#include "drift/math.h"

typedef struct span {
    int16_t from, to;
} span;

typedef struct everything {
    bool truth;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
    drift_vec2 vec2;
    drift_vec3 vec3;
    drift_vec4 vec4;
    drift_dvec3 dvec3;
    drift_quat quat;
    uint32_t mood; // "calm" or "cross"
    drift_text text, path;
    drift_entity entity;
    span span;
    uint32_t form;
    float round, square;
    drift_list list; // of up to three uint8_t, each at most 9
    bool has_maybe;
    int32_t maybe;
} everything;
extern const drift_schema everything_schema;

// Numbers at the ends of their ranges, null handles, and zeroed padding.
void everything_extreme(everything *value);

#endif
