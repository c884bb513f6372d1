#include "game/fields.h"

#include "drift/actions.h"

static const drift_field decomposition_fields[] = {DRIFT_DECOMPOSITION_FIELDS(drift_decomposition)};
static const drift_schema decomposition_schema =
    DRIFT_SCHEMA("decomposition", drift_decomposition, decomposition_fields, NULL);

static const drift_field collider_fields[] = {
    DRIFT_FIGURE_FIELDS(drift_collider_component),
    {DRIFT_FIELD(drift_collider_component, decomposition, STRUCT), .schema = &decomposition_schema},
    DRIFT_COLLIDER_FIELDS(drift_collider_component),
    {DRIFT_FIELD(drift_collider_component, group, U32),
     .help =
         "A number by which its entity is removed with others, as a streamed cell is; 0 is none"},
};
DRIFT_DEFINE_COMPONENT(
    "collider", drift_collider_component, collider_fields,
    "A solid shape: one of `box`, `sphere`, `capsule`, `cylinder`, `hull`, `compound`, "
    "`heightfield` and `model`. It is static unless the entity has a `body`, which a `heightfield` "
    "cannot. "
    "On a body or a sensor, a `model` is cut into convex hulls, as `decomposition` says.")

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
