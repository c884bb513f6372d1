// What the ghost in tests/fixtures/lap-1.ghost recorded.
#ifndef DRIFT_TESTS_CONTENT_LAP_H
#define DRIFT_TESTS_CONTENT_LAP_H

#include "drift/ghost.h"
#include "drift/math.h"

typedef struct wheels {
    float front, back;
} wheels;

typedef struct lap {
    drift_dvec3 position;
    drift_quat rotation;
    float distance;
    bool braking;
    uint32_t gear;
    uint64_t score;
    wheels spin;
    bool has_boost;
    float boost;
} lap;

static const char *const lap_gears[] = {"low", "high", NULL};
static const drift_field wheel_fields[] = {
    {DRIFT_FIELD(wheels, front, F32)},
    {DRIFT_FIELD(wheels, back, F32)},
};
static const drift_schema wheels_schema = DRIFT_SCHEMA("wheels", wheels, wheel_fields, NULL);
static const drift_field lap_fields[] = {
    {DRIFT_FIELD(lap, position, DVEC3), .initial = {0, 9, 0}},  {DRIFT_FIELD(lap, rotation, QUAT)},
    {DRIFT_FIELD(lap, distance, F32), DRIFT_AT_LEAST(0)},       {DRIFT_FIELD(lap, braking, BOOL)},
    {DRIFT_FIELD(lap, gear, ENUM), .choices = lap_gears},       {DRIFT_FIELD(lap, score, U64)},
    {DRIFT_FIELD(lap, spin, STRUCT), .schema = &wheels_schema}, DRIFT_OPTIONAL(lap, boost, F32),
};
static const drift_schema lap_schema = DRIFT_SCHEMA("lap", lap, lap_fields, NULL);

#endif
