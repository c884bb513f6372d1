#include "game/fields.h"

#include "drift/actions.h"

#define REACH_RANGE DRIFT_RANGE(-DRIFT_PHYSICS_MAX_SIZE, DRIFT_PHYSICS_MAX_SIZE)

static const drift_field point_item = {.type = DRIFT_FIELD_VEC3, REACH_RANGE};
#define HULL_FIELD(owner)                                                                          \
    DRIFT_FIELD(owner, hull, LIST),                                                                \
        .item = &point_item, DRIFT_RANGE(4, DRIFT_HULL_MAX_POINTS),                                \
        .help = "The smallest convex solid that holds these points, each [x, y, z]"

static const char *const part_forms[] = {"box",      "sphere", "capsule", "model",
                                         "cylinder", "hull",   NULL};
static const drift_field part_fields[] = {
    DRIFT_FORM_FIELDS(drift_collider_part, part_forms),
    {HULL_FIELD(drift_collider_part)},
    {DRIFT_FIELD(drift_collider_part, position, VEC3), REACH_RANGE, .unit = "m",
     .help = "Where it is, in the entity's axes"},
    {DRIFT_FIELD(drift_collider_part, rotation, QUAT), .initial = {0, 0, 0, 1},
     .help = "From its own axes to the entity's"},
};
DRIFT_DEFINE_COMPONENT("part", drift_collider_part, part_fields,
                       "An item of a collider's `compound`: one of `box`, `sphere`, `capsule`, "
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
static const drift_schema heightfield_schema =
    DRIFT_SCHEMA("heightfield", drift_heightfield, heightfield_fields, NULL);

static const drift_field part_item = {.type = DRIFT_FIELD_STRUCT,
                                      .schema = &drift_collider_part_schema};
static const char *const forms[] = {"box",  "sphere",   "capsule",     "model", "cylinder",
                                    "hull", "compound", "heightfield", NULL};
static const drift_field collider_fields[] = {
    DRIFT_FORM_FIELDS(drift_collider_component, forms),
    {HULL_FIELD(drift_collider_component)},
    {DRIFT_FIELD(drift_collider_component, compound, LIST), .item = &part_item,
     DRIFT_RANGE(1, DRIFT_COMPOUND_MAX_PARTS), .help = "Convex [parts](#part) that move as one"},
    {DRIFT_FIELD(drift_collider_component, heightfield, STRUCT), .schema = &heightfield_schema},
    DRIFT_COLLIDER_FIELDS(drift_collider_component),
};
DRIFT_DEFINE_COMPONENT(
    "collider", drift_collider_component, collider_fields,
    "A solid shape: one of `box`, `sphere`, `capsule`, `cylinder`, `hull`, `compound`, "
    "`heightfield` and `model`. It is static unless the entity has a `body`, which a `heightfield` "
    "cannot. "
    "On a body or a sensor, a `model` is cut into convex hulls.")

static const char *const body_types[] = {"dynamic", "kinematic", NULL};
static const drift_field body_fields[] = {
    {DRIFT_FIELD(drift_body_component, type, ENUM), .choices = body_types,
     .help = "Whether forces move it, or only its velocity"},
    DRIFT_BODY_FIELDS(drift_body_component),
};
DRIFT_DEFINE_COMPONENT("body", drift_body_component, body_fields,
                       "Lets the entity's collider move.")

#define CHARACTER(member, kind) DRIFT_FIELD(drift_character_component, member, kind)
static const drift_field character_fields[] = {
    DRIFT_CHARACTER_FIELDS(drift_character_component),
    {CHARACTER(move, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s", .help = "The velocity that it wants"},
    {CHARACTER(turn_speed, F32), .initial = {12}, DRIFT_AT_LEAST(0), .unit = "rad/s",
     .help = "How fast it turns to face the way it goes; 0 never turns it"},
    {CHARACTER(speed, F32), .initial = {4}, DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SPEED), .unit = "m/s",
     .help = "How fast its player walks it"},
    {CHARACTER(player, U32), DRIFT_RANGE(0, DRIFT_MAX_PLAYERS - 1), .given = "has_player",
     .help = "Whose `move` and `jump` actions drive it"},
    {CHARACTER(has_player, BOOL)},
    {CHARACTER(grounded, BOOL), .help = "Reports whether it stands on something"},
    {CHARACTER(velocity, VEC3), .unit = "m/s", .help = "Reports how it moved in the last tick"},
};
DRIFT_DEFINE_COMPONENT("character", drift_character_component, character_fields,
                       "An upright capsule that walks, steps, jumps and pushes. The transform is "
                       "at its feet. It needs no collider or body.")
