// The worlds that Drift's physics is measured on by itself.
#ifndef DRIFT_BENCH_PILES_H
#define DRIFT_BENCH_PILES_H

#include "bench.h"

#include "drift/physics.h"

enum {
    PILE_SIDE = 20,
    FALLING_TICKS = 120, // in which none of a pile sleeps
    SLEEPERS = 100000,
};

void add_pile(drift_world *world, uint32_t side);
// On a floor of their own, well away. Steps until they sleep.
void add_idlers(drift_world *world, uint32_t count, drift_body_type type);

// The last part of the physics group.
void bench_physics_scaling(bench_run *run);

#endif
