// The solver's inner loops, which take eight constraints at a time, and what they work on.
#ifndef DRIFT_PHYSICS_KERNELS_H
#define DRIFT_PHYSICS_KERNELS_H

#include "base/wide_rotation.h"
#include "sim/physics/prefetch.h"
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

// What a lane needs that is not in its contact.
typedef struct drift_pairing {
    drift_vec3 offset; // from the first body to the second
    float point_count;
    float yields; // 1 if the first body is dynamic, else 0
    float restitution, rolling_lever;
    float unused;
} drift_pairing;

typedef struct drift_solver_body {
    drift_twist velocity;
    drift_twist travel; // since the tick began; the angular part is an axis as long as the angle
} drift_solver_body;

// What moves a body apart from its constraints.
typedef struct drift_solver_drive {
    drift_vec3 linear_gain, angular_gain;  // of velocity in a substep
    float linear_keeping, angular_keeping; // the share that damping leaves
    drift_twist coasting;                  // the velocity that they leave it in this substep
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
    drift_wide spread; // from the centre of friction
} drift_batch_point;

// What a batch has only if it bounces or rolls.
typedef struct drift_batch_extras {
    drift_wide restitution;
    drift_wide peaks[DRIFT_CONTACT_POINTS];      // the greatest impulse of the tick
    drift_wide approaches[DRIFT_CONTACT_POINTS]; // the speed along the normal before the tick
    drift_wide3 rolling_impulse;
    drift_wide rolling_lever, rolling_mass;
} drift_batch_extras;

// Up to eight contacts that share no dynamic body.
typedef struct drift_batch {
    drift_lanes lanes;
    drift_batch_extras *extras;
    uint8_t point_count; // the most that any lane has, which the first does
    uint8_t jointed[2];  // a bit for each lane whose body is dynamic and has joints
    bool bounces, rolls, locks;
    drift_wide3 normal;
    drift_wide3 friction_arms[2];
    drift_wide_mask yields;
    drift_wide friction, friction_mass, twist_mass;
    drift_wide3 friction_impulse;
    drift_wide twist_impulse;
    drift_wide total_impulse; // along the normal, in the tick
    drift_batch_point points[];
} drift_batch;

typedef struct drift_solver {
    float substep; // in seconds
    float tick_rate;
    drift_solver_body *bodies;
    drift_solver_drive *drives;
    drift_inverse_mass *masses;
    bool *jointed; // whether a joint may act on each
    // Those that the kernel being run is to count from.
    char *batches;
    size_t batch_size;
    struct drift_joint_batch *joint_batches;
    drift_state_array *contacts, *annexes;
    drift_softness contact_springs[2]; // against what cannot move, and what can
    const drift_joint_arrays *joints;
    drift_softness joint_spring;
    bool has_joints;
    bool shared; // among threads
} drift_solver;

// Takes the bodies that a batch will move from whichever threads had them last.
DRIFT_SENDS void drift_send_for_bodies(const drift_solver *solver, const drift_lanes *lanes)
{
#pragma GCC unroll 2
    for (uint32_t side = 0; side < 2; side++) {
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
            if (lanes->movable[side] >> lane & 1) {
                DRIFT_PREFETCH_TO_WRITE(&solver->bodies[lanes->bodies[side][lane]]);
            }
        }
    }
}

// The passes over a colour in each substep.
typedef enum drift_pass {
    DRIFT_PASS_WARM_START,
    DRIFT_PASS_PUSH,
    DRIFT_PASS_RELAX,
    DRIFT_PASS_COUNT,
} drift_pass;

// Over batches. `prepare` and `store` change no body.
typedef struct drift_constraint_kernels {
    drift_job *prepare, *passes[DRIFT_PASS_COUNT], *store;
} drift_constraint_kernels;

// Each job takes a drift_solver.
typedef struct drift_kernels {
    drift_job *accelerate, *advance; // over bodies
    void (*prepare)(const drift_solver *solver, drift_batch *batch,
                    const drift_pairing pairings[DRIFT_LANES]);
    drift_job *passes[DRIFT_PASS_COUNT], *warm_start_jointed, *bounce, *store; // over batches
    const drift_constraint_kernels *joints;
} drift_kernels;

// All give the same bits.
extern const drift_kernels drift_kernels_portable, drift_kernels_avx2;
extern const drift_constraint_kernels drift_joint_kernels_portable, drift_joint_kernels_avx2;
const drift_kernels *drift_kernels_best(void);

#endif
