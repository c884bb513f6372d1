// Moves awake rows [begin, end) into the solver, and out again.
#ifndef DRIFT_PHYSICS_SOLVER_BODIES_H
#define DRIFT_PHYSICS_SOLVER_BODIES_H

#include "sim/physics/solver/kernels.h"
#include "sim/physics/world.h"

void drift_load_bodies(const drift_world *world, const drift_solver *solver, uint32_t begin,
                       uint32_t end);
// Also fills the world's `travels`. A body whose numbers have overflowed is stopped where it was,
// and then this returns true.
bool drift_save_bodies(drift_world *world, const drift_solver *solver, uint32_t begin,
                       uint32_t end);
// After that, drops the contacts and joint loads of those bodies, which would do it again.
void drift_forget_overflows(drift_world *world);

#endif
