// The solver's inner loops, which take eight constraints at a time, and what they work on.
#ifndef DRIFT_PHYSICS_KERNELS_H
#define DRIFT_PHYSICS_KERNELS_H

#include "base/wide_rotation.h"
#include "sim/physics/records.h"

// Each of these three is one wide value.
typedef struct drift_twist {
    drift_vec3 linear, angular;
    float unused[2];
} drift_twist;

typedef struct drift_inverse_mass {
    float linear;
    float xx, xy, xz, yy, yz, zz; // in world axes
    float locks;                  // the drift_axes along which it cannot move
} drift_inverse_mass;

// How a lane's two bodies stand, and the spring between them.
typedef struct drift_pairing {
    drift_vec3 offset; // from the first body to the second
    float restitution;
    float point_count;
    float bias_rate, mass_scale, impulse_scale;
} drift_pairing;

typedef struct drift_solver_body {
    drift_twist velocity;
    drift_twist travel; // since the tick began; the angular part is an axis as long as the angle
} drift_solver_body;

typedef struct drift_solver_drive {
    drift_twist gain;    // of velocity in a substep
    drift_twist keeping; // the share that damping leaves
} drift_solver_drive;

// A damped spring stepped by implicit Euler, in terms that do not depend on mass.
typedef struct drift_softness {
    float bias_rate, mass_scale, impulse_scale;
} drift_softness;

// Inverse masses along the world's axes, and inverse inertias about them.
typedef struct drift_wide_mass {
    drift_wide3 linear;
    drift_wide xx, xy, xz, yy, yz, zz;
    drift_wide unlocked; // along any axis, were none locked
} drift_wide_mass;

// Which constraints a batch holds, and their bodies.
typedef struct drift_lanes {
    uint32_t rows[DRIFT_LANES];      // none in a spare lane
    uint32_t bodies[2][DRIFT_LANES]; // awake rows, or the one past them, which never moves
    uint32_t movable[2];             // a bit for each lane
} drift_lanes;

typedef struct drift_batch_point {
    drift_wide3 levers[2]; // arm x normal, for each body
    drift_wide separation, mass, impulse;
    drift_wide peak;     // the greatest impulse of the tick
    drift_wide spread;   // from the centre of friction
    drift_wide approach; // the speed along the normal before the tick
} drift_batch_point;

// Up to eight contacts that share no dynamic body.
typedef struct drift_batch {
    drift_lanes lanes;    // its rows are those of the awake contacts
    uint32_t point_count; // the most that any lane has
    bool bounces, rolls;
    drift_pairing pairings[DRIFT_LANES];
    drift_wide3 normal;
    drift_wide_mass masses[2];
    drift_wide3 friction_arms[2];
    drift_wide friction, restitution;
    drift_wide bias_rate, mass_scale, impulse_scale;
    drift_wide friction_mass, twist_mass;
    drift_wide3 friction_impulse;
    drift_wide twist_impulse;
    drift_wide total_impulse; // along the normal, in the tick
    drift_batch_point points[DRIFT_CONTACT_POINTS];
    // Only if it rolls.
    drift_wide3 rolling_impulse;
    drift_wide rolling_lever, rolling_mass;
} drift_batch;

typedef struct drift_solver {
    float substep; // in seconds
    float tick_rate;
    drift_solver_body *bodies;
    drift_solver_drive *drives;
    drift_inverse_mass *masses;
    // Those that the kernel being run is to count from.
    drift_batch *batches;
    struct drift_joint_batch *joint_batches;
    drift_state_array *contacts;
    const drift_joint_arrays *joints;
    drift_softness joint_spring;
} drift_solver;

// The passes over a colour in each substep.
typedef enum drift_pass {
    DRIFT_PASS_WARM_START,
    DRIFT_PASS_PUSH,
    DRIFT_PASS_RELAX,
    DRIFT_PASS_COUNT,
} drift_pass;

// Over batches. Only `prepare` and `store` may be given more than one colour at once.
typedef struct drift_constraint_kernels {
    drift_job *prepare, *passes[DRIFT_PASS_COUNT], *store;
} drift_constraint_kernels;

// Each takes a drift_solver.
typedef struct drift_kernels {
    drift_job *accelerate, *advance; // over bodies
    drift_job *bounce;               // over a colour of contacts
    const drift_constraint_kernels *contacts, *joints;
} drift_kernels;

// All give the same bits.
extern const drift_kernels drift_kernels_portable, drift_kernels_avx2;
extern const drift_constraint_kernels drift_joint_kernels_portable, drift_joint_kernels_avx2;
const drift_kernels *drift_kernels_best(void);

#endif
