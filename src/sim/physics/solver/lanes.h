// What the kernels of contacts and of joints share: moving bodies into lanes and out again.
#ifndef DRIFT_PHYSICS_SOLVER_LANES_H
#define DRIFT_PHYSICS_SOLVER_LANES_H

#include "sim/physics/solver/kernels.h"

#ifdef DRIFT_KERNELS_AVX2
#define KERNELS_NAME(stem) stem##_avx2
#else
#define KERNELS_NAME(stem) stem##_portable
#endif

// Defines a drift_job that runs a statement for each `index` of a `solver`.
#define KERNEL(name, statement)                                                                    \
    static void name(void *user, uint32_t begin, uint32_t end, uint32_t thread)                    \
    {                                                                                              \
        (void)thread;                                                                              \
        const drift_solver *solver = user;                                                         \
        for (uint32_t index = begin; index < end; index++) {                                       \
            statement;                                                                             \
        }                                                                                          \
    }

typedef struct wide_twist {
    drift_wide3 linear, angular;
} wide_twist;

DRIFT_WIDE_INLINE drift_wide zero(void)
{
    return drift_wide_splat(0);
}

// Reads eight floats at each of `first + stride * rows[lane]`, as a wide value for each of them.
DRIFT_WIDE_LONG void gather(const void *first, size_t stride, const uint32_t *rows,
                            drift_wide fields[DRIFT_LANES])
{
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
        fields[lane] = drift_wide_load((const char *)first + stride * rows[lane]);
    }
    drift_wide_transpose(fields);
}

DRIFT_WIDE_INLINE wide_twist gather_twist(const drift_twist *first, const uint32_t *rows)
{
    drift_wide fields[DRIFT_LANES];
    gather(first, sizeof(drift_solver_body), rows, fields);
    return (wide_twist){{fields[0], fields[1], fields[2]}, {fields[3], fields[4], fields[5]}};
}

DRIFT_WIDE_LONG void gather_velocities(const drift_solver *solver, const drift_lanes *lanes,
                                       wide_twist velocities[2])
{
    velocities[0] = gather_twist(&solver->bodies->velocity, lanes->bodies[0]);
    velocities[1] = gather_twist(&solver->bodies->velocity, lanes->bodies[1]);
}

DRIFT_WIDE_LONG void scatter_velocities(const drift_solver *solver, const drift_lanes *lanes,
                                        const wide_twist velocities[2])
{
#pragma GCC unroll 2
    for (uint32_t side = 0; side < 2; side++) {
        const drift_wide3 linear = velocities[side].linear;
        const drift_wide3 angular = velocities[side].angular;
        drift_wide rows[] = {linear.x,  linear.y,  linear.z, angular.x,
                             angular.y, angular.z, zero(),   zero()};
        drift_wide_transpose(rows);
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
            // Other threads may be reading a body that the solver cannot move.
            if (lanes->movable[side] >> lane & 1) {
                drift_wide_store(&solver->bodies[lanes->bodies[side][lane]].velocity, rows[lane]);
            }
        }
    }
}

// The change of spin that an angular impulse gives.
DRIFT_WIDE_INLINE drift_wide3 spin_from(const drift_wide_mass *mass, drift_wide3 impulse)
{
    return drift_wide3_make(
        drift_wide3_dot(drift_wide3_make(mass->xx, mass->xy, mass->xz), impulse),
        drift_wide3_dot(drift_wide3_make(mass->xy, mass->yy, mass->yz), impulse),
        drift_wide3_dot(drift_wide3_make(mass->xz, mass->yz, mass->zz), impulse));
}

// Reads eight records of eight floats that lie side by side.
DRIFT_WIDE_INLINE void gather_in_order(const void *records, drift_wide fields[DRIFT_LANES])
{
    static const uint32_t each_lane[DRIFT_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    gather(records, sizeof(drift_wide), each_lane, fields);
}

// A spare lane reads the first lane's record, and with no mass does nothing to it.
DRIFT_WIDE_INLINE void readable_rows(const drift_lanes *lanes, uint32_t rows[DRIFT_LANES])
{
    for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
        rows[lane] = lanes->rows[lanes->rows[lane] == DRIFT_NO_INDEX ? 0 : lane];
    }
}

// `locks` says whether any of the bodies may have its position locked.
DRIFT_WIDE_LONG void gather_mass_if(const drift_solver *solver, const uint32_t *rows, bool locks,
                                    drift_wide_mass *mass)
{
    drift_wide fields[DRIFT_LANES];
    gather(solver->masses, sizeof(*solver->masses), rows, fields);
    // The locks are three bits, read from the highest.
    drift_wide bits = fields[7];
    drift_wide linear[3] = {fields[0], fields[0], fields[0]};
    if (locks) {
#pragma GCC unroll 3
        for (int axis = 2; axis >= 0; axis--) {
            const drift_wide bit = drift_wide_splat((float)(1 << axis));
            const drift_wide_mask moves = drift_wide_greater(bit, bits);
            linear[axis] = drift_wide_select(moves, fields[0], zero());
            bits = drift_wide_select(moves, bits, drift_wide_subtract(bits, bit));
        }
    }
    *mass = (drift_wide_mass){{linear[0], linear[1], linear[2]},
                              fields[1],
                              fields[2],
                              fields[3],
                              fields[4],
                              fields[5],
                              fields[6],
                              fields[0]};
}

DRIFT_WIDE_INLINE void gather_mass(const drift_solver *solver, const uint32_t *rows,
                                   drift_wide_mass *mass)
{
    gather_mass_if(solver, rows, true, mass);
}

// Gives the second body an impulse, and the first its opposite.
DRIFT_WIDE_INLINE void exchange(const drift_wide_mass masses[2], wide_twist velocities[2],
                                drift_wide3 linear, drift_wide3 first_angular,
                                drift_wide3 second_angular)
{
    velocities[0].linear =
        drift_wide3_subtract(velocities[0].linear, drift_wide3_multiply(linear, masses[0].linear));
    velocities[0].angular =
        drift_wide3_subtract(velocities[0].angular, spin_from(&masses[0], first_angular));
    velocities[1].linear =
        drift_wide3_add(velocities[1].linear, drift_wide3_multiply(linear, masses[1].linear));
    velocities[1].angular =
        drift_wide3_add(velocities[1].angular, spin_from(&masses[1], second_angular));
}

#endif
