// For the game layer, which replaces a body when its shape or mass changes.
#ifndef DRIFT_PHYSICS_HAND_OVER_H
#define DRIFT_PHYSICS_HAND_OVER_H

#include "drift/physics.h"

// Gives one body's joints to a new one in the same place. A null or stale handle is ignored.
void drift_joints_hand_over(drift_world *world, drift_body from, drift_body to);
// Likewise the forces for the next step, and a jump that has been asked for.
void drift_forces_hand_over(drift_world *world, drift_body from, drift_body to);
void drift_jump_hand_over(drift_world *world, drift_body from, drift_body to);

#endif
