// By itself, because drawing reads this component and must not link the physics for it.
#include "drift/actions.h"
#include "game/fields.h"

#define CHARACTER(member, kind) DRIFT_FIELD(drift_character_component, member, kind)
static const drift_field character_fields[] = {
    DRIFT_CHARACTER_FIELDS(drift_character_component),
    {CHARACTER(move, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s", .help = "The velocity that it wants"},
    {CHARACTER(travel, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s",
     .help = "Is added to that for one tick, and does not turn it. Root motion sets it"},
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
DRIFT_DEFINE_SCHEMA("character", drift_character_component, character_fields,
                    "An upright capsule that walks, steps, jumps and pushes. The transform is "
                    "at its feet. It needs no collider or body.")
