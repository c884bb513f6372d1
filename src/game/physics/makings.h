// From an entity's components to a body or a character.
#ifndef DRIFT_GAME_MAKINGS_H
#define DRIFT_GAME_MAKINGS_H

#include "game/physics/physics.h"

// An entity's components, with defaults for those it lacks.
typedef struct drift_makings {
    drift_entity entity;
    drift_transform transform;
    drift_collider_component collider;
    drift_body_component body;
    drift_character_component character;
    drift_liquid_component liquid;
    bool has_collider, has_body, has_character, has_platform, has_liquid;
    bool is_fixture; // a solid part of a platform, which is kinematic so as to carry riders too
    uint64_t route;  // a hash
} drift_makings;

drift_makings drift_makings_of(const drift_entities *entities, drift_entity entity);
// A hash of all that cannot change without making it again.
uint64_t drift_makings_recipe(const drift_makings *of);
bool drift_makings_shape(drift_game_physics *physics, const drift_makings *of, drift_shape *shape,
                         drift_error *error);
// An entity that has nothing physical is no refusal, and leaves `body` alone.
bool drift_makings_build(drift_game_physics *physics, const drift_makings *of, drift_body *body,
                         drift_error *error);
// If `body` is its character and they are sound, that takes them and keeps its footing and its
// jump.
bool drift_makings_change_character(drift_game_physics *physics, drift_body body,
                                    const drift_makings *of);

#endif
