// What the files of drift/physics share.
#ifndef DRIFT_GAME_BINDINGS_PHYSICS_H
#define DRIFT_GAME_BINDINGS_PHYSICS_H

#include "game/scripting/bindings/bindings.h"

// ---- physics.c
// NULL, with a fault, in a game that has no physics.
drift_world *drift_script_world(drift_script_call *call);
// Of the realm that is calling.
drift_physics_notes drift_notes_read(const drift_script_call *call);
drift_physics_notes *drift_notes_edit(const drift_script_call *call);
// Bodies are numbered as the rows of `collider`, and then those of `character`. -1 for none.
double drift_body_number(const drift_game *game, uint64_t entity);

// clang-format off
#define DRIFT_PHYSICS_CALLS(X) \
    X(contact_count) X(contact_kind) X(contact_a) X(contact_b) X(touching) /* contacts.c */ \
    X(collider_count) X(collider_bytes) X(any_within) X(nearest_within) /* colliders.c */ \
    X(begin_group) X(add_box) X(end_group) X(remove_group) \
    X(ray) X(ray_past) X(ray_among) X(layer) X(sweep) X(overlap) X(raycast) /* casts.c */ \
    X(sweep_box) X(sweep_capsule) X(overlap_box) X(closest) X(closest_past)
// clang-format on
#define X(name) bool drift_call_##name(drift_script_call *call);
DRIFT_PHYSICS_CALLS(X)
#undef X

#endif
