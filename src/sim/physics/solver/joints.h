// Joints as the solver has them, eight at a time.
#ifndef DRIFT_PHYSICS_SOLVER_JOINTS_H
#define DRIFT_PHYSICS_SOLVER_JOINTS_H

#include "sim/physics/contacts.h"
#include "sim/physics/solver/kernels.h"

// How a joint stands on one body as the tick begins, in world axes: one wide value.
typedef struct drift_joint_mount {
    drift_vec3 arm; // from the centre of mass to the anchor
    float unused;
    drift_quat frame;
} drift_joint_mount;

// One wide value. Each flag is 0 or 1.
typedef struct drift_joint_span {
    drift_vec3 gap; // from the first anchor to the second
    float pinned;   // all its slides are locked at 0, so the world's axes serve for them
    float coned;    // its second turn is the whole swing
    float unused[3];
} drift_joint_span;

typedef struct drift_batch_row {
    drift_wide3 direction; // of a slide
    drift_wide3 levers[2]; // for each body; a turn's are both its axis
    drift_wide position;
    drift_wide hold, motor, spring; // impulses: of the lock or the limits, and so on
    drift_wide lower, upper, motor_speed, motor_limit, stiffness, damping, rest;
} drift_batch_row;

// Up to eight joints of one form that share no dynamic body.
typedef struct drift_joint_batch {
    drift_lanes lanes; // its rows are joints' slots
    drift_joint_form form;
    uint32_t locked, limited, motored, sprung; // a bit for each row, if any lane has it
    drift_joint_mount mounts[2][DRIFT_LANES];
    drift_joint_span spans[DRIFT_LANES];
    drift_wide_mass masses[2];
    drift_wide3 arms[2];
    drift_wide_quat frames[2];
    drift_wide3 gap;
    drift_wide_mask pinned, coned;
    drift_wide3 impulse, angular_impulse; // the sums for the tick
    drift_batch_row rows[DRIFT_FREEDOM_COUNT];
    // For a locked row, the input is a change of speed and the output an impulse. For any other,
    // the input is an impulse and the output a change of speed. Indexed by output, then input.
    drift_wide response[DRIFT_FREEDOM_COUNT][DRIFT_FREEDOM_COUNT];
} drift_joint_batch;

// Colours the awake joints and deals them into batches, in the step's scratch. `first_batch` gets
// where each colour begins, and then the end.
drift_joint_batch *drift_batch_joints(drift_world *world,
                                      uint32_t first_batch[DRIFT_ALL_COLORS + 1]);
// Fills in what a batch needs from its joints' bodies.
void drift_mount_joints(const drift_world *world, drift_joint_batch *batch);

#endif
