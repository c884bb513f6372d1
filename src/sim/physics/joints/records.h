// What a world keeps of its joints. No record has a pointer or padding.
#ifndef DRIFT_PHYSICS_JOINT_RECORDS_H
#define DRIFT_PHYSICS_JOINT_RECORDS_H

#include "base/state.h"
#include "drift/joint.h"

// Which of a joint's six rows the solver looks at. Joints of one form are solved together.
typedef enum drift_joint_form {
    DRIFT_JOINT_LINE,  // the first, along the line between its ends
    DRIFT_JOINT_POINT, // the slides, all locked
    DRIFT_JOINT_FRAME, // all
    DRIFT_JOINT_FORMS,
} drift_joint_form;

// The solver reads eight floats at a time from each.
typedef struct drift_joint_row {
    drift_freedom freedom;
    float origin; // a distance's or a spring's `length`
} drift_joint_row;

// Side 0 is `b` and side 1 is `a`. Each of its two ends, numbered 2 * slot + side, is in one body's
// list, unless that side is the world.
typedef struct drift_joint_record {
    uint64_t user;
    drift_dvec3 anchors[2]; // in each body's axes, from its position
    drift_quat frames[2];   // from the joint's axes to each body's
    uint32_t generation;    // odd while it lives
    drift_joint_type type;
    uint32_t bodies[2]; // none for the world
    uint32_t next[2], previous[2];
    uint32_t row;   // among the awake joints, or none
    uint32_t color; // none unless the solver has it
    uint32_t collide;
    uint32_t holds; // 0 for one that only keeps a pair from colliding
    float break_force, break_torque;
    // A bit for each row. One that is locked is nothing else.
    uint16_t locked, limited, motored, sprung;
    drift_joint_row rows[DRIFT_FREEDOM_COUNT];
} drift_joint_record;

// What changes in each tick, by slot. The solver reads eight floats at a time from each array.
typedef struct drift_joint_load {
    // Impulses in one substep, for each row.
    float holds[DRIFT_FREEDOM_COUNT], motors[DRIFT_FREEDOM_COUNT], springs[DRIFT_FREEDOM_COUNT];
    drift_vec3 force, torque;
} drift_joint_load;

typedef struct drift_joint_arrays {
    drift_state_array *records; // drift_joint_record
    drift_state_array *loads;   // drift_joint_load
    drift_state_array *awake;   // slots of those that have an awake dynamic body
    drift_state_array *free;    // slots
} drift_joint_arrays;

void drift_joint_arrays_register(drift_joint_arrays *arrays, drift_state *state);
void drift_joint_arrays_unregister(drift_joint_arrays *arrays, drift_state *state);

#endif
