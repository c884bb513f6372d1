// For the game layer, which replaces a body when its shape or mass changes, or it has been parked.
#ifndef DRIFT_PHYSICS_HAND_OVER_H
#define DRIFT_PHYSICS_HAND_OVER_H

#include "drift/physics.h"

// Gives one body's joints to a new one in the same place. A null or stale handle is ignored.
void drift_joints_hand_over(drift_world *world, drift_body from, drift_body to);
// Likewise the forces for the next step.
void drift_forces_hand_over(drift_world *world, drift_body from, drift_body to);
// Has a character that was parked or saved go on as it was, with that velocity as its own.
void drift_character_resume(drift_world *world, drift_body character, drift_vec3 velocity,
                            bool crouched);
// Takes a step's rounding out of a kinematic body's pose. It is no teleport, and wakes nothing.
void drift_body_correct_pose(drift_world *world, drift_body body, drift_dvec3 position,
                             drift_quat rotation);

#endif
