// For the game layer, which replaces a body when its shape or mass changes.
#ifndef DRIFT_PHYSICS_JOINT_HAND_OVER_H
#define DRIFT_PHYSICS_JOINT_HAND_OVER_H

#include "drift/physics.h"

// Gives one body's joints to a new one in the same place. A null or stale handle is ignored.
void drift_joints_hand_over(drift_world *world, drift_body from, drift_body to);

#endif
