#include "sim/physics/joints/records.h"

static const drift_state_field joint_fields[] = {
    DRIFT_STATE_FIELD(drift_joint_record, user),
    DRIFT_STATE_FIELD(drift_joint_record, anchors),
    DRIFT_STATE_FIELD(drift_joint_record, frames),
    DRIFT_STATE_FIELD(drift_joint_record, generation),
    DRIFT_STATE_FIELD(drift_joint_record, type),
    DRIFT_STATE_FIELD(drift_joint_record, bodies),
    DRIFT_STATE_FIELD(drift_joint_record, next),
    DRIFT_STATE_FIELD(drift_joint_record, previous),
    DRIFT_STATE_FIELD(drift_joint_record, row),
    DRIFT_STATE_FIELD(drift_joint_record, color),
    DRIFT_STATE_FIELD(drift_joint_record, collide),
    DRIFT_STATE_FIELD(drift_joint_record, holds),
    DRIFT_STATE_FIELD(drift_joint_record, break_force),
    DRIFT_STATE_FIELD(drift_joint_record, break_torque),
    DRIFT_STATE_FIELD(drift_joint_record, locked),
    DRIFT_STATE_FIELD(drift_joint_record, limited),
    DRIFT_STATE_FIELD(drift_joint_record, motored),
    DRIFT_STATE_FIELD(drift_joint_record, sprung),
    DRIFT_STATE_FIELD(drift_joint_record, rows),
};

static const drift_state_field load_fields[] = {
    DRIFT_STATE_FIELD(drift_joint_load, holds),   DRIFT_STATE_FIELD(drift_joint_load, motors),
    DRIFT_STATE_FIELD(drift_joint_load, springs), DRIFT_STATE_FIELD(drift_joint_load, force),
    DRIFT_STATE_FIELD(drift_joint_load, torque),
};

void drift_joint_arrays_register(drift_joint_arrays *arrays, drift_state *state)
{
    arrays->records =
        DRIFT_STATE_REGISTER(state, "physics.joints", drift_joint_record, joint_fields);
    arrays->loads =
        DRIFT_STATE_REGISTER(state, "physics.joint_loads", drift_joint_load, load_fields);
    arrays->awake = drift_state_register(state, "physics.awake_joints", sizeof(uint32_t), NULL, 0);
    arrays->free = drift_state_register(state, "physics.free_joints", sizeof(uint32_t), NULL, 0);
}

void drift_joint_arrays_unregister(drift_joint_arrays *arrays, drift_state *state)
{
    drift_state_unregister(state, arrays->records);
    drift_state_unregister(state, arrays->loads);
    drift_state_unregister(state, arrays->awake);
    drift_state_unregister(state, arrays->free);
}
