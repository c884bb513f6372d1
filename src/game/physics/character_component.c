// By itself, because drawing reads this component and must not link the physics for it.
#include "drift/actions.h"
#include "game/fields.h"

#define CHARACTER(member, kind) DRIFT_FIELD(drift_character_component, member, kind)
static const drift_field character_fields[] = {
    DRIFT_CHARACTER_FIELDS(drift_character_component),
    {CHARACTER(move, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s",
     .help = "The velocity that it wants, in world axes"},
    {CHARACTER(travel, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s",
     .help = "Is added to that for one tick, and does not turn it. Root motion sets it"},
    {CHARACTER(crouch, BOOL), .help = "Whether it wants to. It stands up only when there is room"},
    {CHARACTER(turn_speed, F32), .initial = {12}, DRIFT_AT_LEAST(0), .unit = "rad/s",
     .help = "How fast it turns to face the way it goes; 0 never turns it"},
    {CHARACTER(player, U32), DRIFT_RANGE(0, DRIFT_MAX_PLAYERS - 1), .given = "has_player",
     .help = "Whose `move`, `jump` and `crouch` actions drive it"},
    {CHARACTER(has_player, BOOL)},
    {CHARACTER(speed, F32), .initial = {4}, DRIFT_PACE_RANGE, .unit = "m/s",
     .help = "How fast its player walks it, or flies it"},
    {CHARACTER(crouch_speed, F32), .initial = {2}, DRIFT_PACE_RANGE, .unit = "m/s",
     .help = "The same while it crouches"},
    {CHARACTER(swim_speed, F32), .initial = {2.5}, DRIFT_PACE_RANGE, .unit = "m/s",
     .help = "And while it swims"},
    {CHARACTER(grounded, BOOL), .help = "Reports whether it stands on something"},
    {CHARACTER(sliding, BOOL), .help = "Reports whether it slides down what is too steep"},
    {CHARACTER(swimming, BOOL), .help = "Reports whether it is too deep in a liquid to wade"},
    {CHARACTER(crouched, BOOL), .help = "Reports whether it crouches"},
    {CHARACTER(velocity, VEC3), .unit = "m/s",
     .help = "Reports how it moves, apart from what carries it. Writing it throws it"},
    {CHARACTER(support, ENTITY), .help = "Reports whose collider it stands on"},
    {CHARACTER(axes, QUAT),
     .help =
         "Reports the turn from +Y to its `up`, which its player's controls and a camera follow"},
};
DRIFT_DEFINE_SCHEMA(
    "character", drift_character_component, character_fields,
    "A capsule that walks, steps, jumps, crouches, swims and pushes. The transform is "
    "at its feet. It needs no collider or body.")
