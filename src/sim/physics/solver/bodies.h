// Moves awake rows [begin, end) into the solver, and out again.
#ifndef DRIFT_PHYSICS_SOLVER_BODIES_H
#define DRIFT_PHYSICS_SOLVER_BODIES_H

#include "sim/physics/solver/kernels.h"
#include "sim/physics/world.h"

void drift_load_bodies(const drift_world *world, const drift_solver *solver, uint32_t begin,
                       uint32_t end);
// Also fills the world's `travels`.
void drift_save_bodies(drift_world *world, const drift_solver *solver, uint32_t begin,
                       uint32_t end);

#endif
