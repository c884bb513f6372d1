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

#define REACH_RANGE DRIFT_RANGE(-DRIFT_PHYSICS_MAX_SIZE, DRIFT_PHYSICS_MAX_SIZE)

const drift_field drift_point_item = {.type = DRIFT_FIELD_VEC3, REACH_RANGE};

static const char *const part_forms[] = {"box",      "sphere", "capsule", "model",
                                         "cylinder", "hull",   NULL};
static const drift_field part_fields[] = {
    DRIFT_FORM_FIELDS(drift_collider_part, part_forms),
    DRIFT_HULL_FIELD(drift_collider_part),
    {DRIFT_FIELD(drift_collider_part, position, VEC3), REACH_RANGE, .unit = "m",
     .help = "Where it is, in the entity's axes"},
    {DRIFT_FIELD(drift_collider_part, rotation, QUAT), .initial = {0, 0, 0, 1},
     .help = "From its own axes to the entity's"},
};
DRIFT_DEFINE_SCHEMA(
    "part", drift_collider_part, part_fields,
    "An item of a collider's or a mesh's `compound`: one of `box`, `sphere`, `capsule`, "
    "`cylinder`, `hull` and `model`, which gives the hull of its vertices.")

static const drift_field height_item = {.type = DRIFT_FIELD_F32, REACH_RANGE};
static const drift_field heightfield_fields[] = {
    {DRIFT_FIELD(drift_heightfield, heights, LIST), .item = &height_item, DRIFT_RANGE(4, 0),
     .help = "Heights, row after row; a row runs along X, and the rows go along Z"},
    {DRIFT_FIELD(drift_heightfield, columns, U32), .initial = {2},
     DRIFT_RANGE(2, DRIFT_HEIGHTFIELD_MAX_SIDE), .help = "Heights in a row"},
    {DRIFT_FIELD(drift_heightfield, size, VEC2), .initial = {1, 1}, DRIFT_SIZE_RANGE, .unit = "m",
     .help = "Along X and Z, centred on the entity"},
};
const drift_schema drift_heightfield_schema =
    DRIFT_SCHEMA("heightfield", drift_heightfield, heightfield_fields, NULL);

const drift_field drift_part_item = {.type = DRIFT_FIELD_STRUCT,
                                     .schema = &drift_collider_part_schema};
const char *const drift_form_names[] = {"box",  "sphere",   "capsule",     "model", "cylinder",
                                        "hull", "compound", "heightfield", NULL};
