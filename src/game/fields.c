#include "game/fields.h"

static const drift_field round_fields[] = {
    {DRIFT_FIELD(drift_round_size, radius, F32), .initial = {0.5}, DRIFT_SIZE_RANGE, .unit = "m",
     .help = "Its radius"},
    {DRIFT_FIELD(drift_round_size, height, F32), .initial = {2}, DRIFT_SIZE_RANGE, .unit = "m",
     .help = "Its length along Y, from end to end"},
};

const drift_schema drift_capsule_schema =
    DRIFT_SCHEMA("capsule", drift_round_size, round_fields, NULL);
const drift_schema drift_cylinder_schema =
    DRIFT_SCHEMA("cylinder", drift_round_size, round_fields, NULL);
