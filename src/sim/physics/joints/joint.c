// Joints' lives: creating, changing, reading and breaking them.
#include "sim/physics/joints/describe.h"
#include "sim/physics/joints/graph.h"

static const drift_joint_load *load_of(const drift_world *world, uint32_t slot)
{
    return drift_state_read(world->arrays.joints.loads, slot);
}

// Null for the world.
static drift_body body_of(const drift_world *world, const drift_joint_record *joint, uint32_t side)
{
    const uint32_t slot = joint->bodies[side];
    return slot == DRIFT_NO_INDEX ? (drift_body){0} : drift_body_handle(world, slot);
}

drift_joint drift_joint_create(drift_world *world, const drift_joint_desc *desc, drift_error *error)
{
    drift_joint_record joint;
    return drift_joint_describe(world, desc, &joint, error) ? drift_joint_add(world, &joint)
                                                            : (drift_joint){0};
}

bool drift_joint_alive(const drift_world *world, drift_joint joint)
{
    return joint.slot < world->arrays.joints.records->count && (joint.generation & 1) &&
           drift_joint_at(world, joint.slot)->generation == joint.generation;
}

void drift_joint_destroy(drift_world *world, drift_joint joint)
{
    if (drift_joint_alive(world, joint)) {
        drift_joint_remove(world, joint.slot);
    }
}

void drift_joint_set_freedom(drift_world *world, drift_joint joint, drift_freedom_name name,
                             const drift_freedom *freedom)
{
    if (!drift_joint_alive(world, joint)) {
        return;
    }
    const drift_joint_record *old = drift_joint_at(world, joint.slot);
    drift_joint_record changed = *old;
    drift_error error;
    if (!drift_joint_describe_freedom(&changed, name, freedom, &error)) {
        drift_report(world->logger, DRIFT_LOG_ERROR, "%s; it was not used", error.message);
        return;
    }
    if (drift_freedoms_equal(&changed.rows[name].freedom, &old->rows[name].freedom)) {
        return;
    }
    *drift_joint_edit(world, joint.slot) = changed;
    drift_joint_wake(world, joint.slot);
}

void drift_joint_set_motor(drift_world *world, drift_joint joint, drift_freedom_name name,
                           float speed, float force)
{
    drift_freedom freedom = drift_freedom_defaults();
    if (drift_joint_alive(world, joint) && (uint32_t)name < DRIFT_FREEDOM_COUNT) {
        freedom = drift_joint_at(world, joint.slot)->rows[name].freedom;
    }
    freedom.motor_speed = speed;
    freedom.motor_force = force;
    drift_joint_set_freedom(world, joint, name, &freedom);
}

// A twist about X, and then a swing of that axis.
static void measure_turns(drift_quat turn, float *positions)
{
    if (turn.w < 0) {
        turn = drift_quat_make(-turn.x, -turn.y, -turn.z, -turn.w);
    }
    const double swing = 2 * drift_atan2(sqrtf(turn.y * turn.y + turn.z * turn.z),
                                         sqrtf(turn.w * turn.w + turn.x * turn.x));
    const drift_vec3 pivot = drift_vec3_normalize(
        drift_vec3_make(0, turn.w * turn.y - turn.x * turn.z, turn.w * turn.z + turn.x * turn.y));
    positions[DRIFT_TURN] = 2 * (float)drift_atan2(turn.x, turn.w);
    positions[DRIFT_TURN_Y] = (float)swing * pivot.y;
    positions[DRIFT_TURN_Z] = (float)swing * pivot.z;
}

drift_joint_pose drift_joint_pose_of(const drift_world *world, const drift_joint_record *joint)
{
    drift_joint_pose pose;
    for (uint32_t side = 0; side < 2; side++) {
        const drift_body body = body_of(world, joint, side);
        const drift_quat rotation = drift_body_rotation(world, body);
        const drift_vec3 arm = drift_quat_rotate(rotation, drift_vec3_from(joint->anchors[side]));
        pose.anchors[side] = body.generation
                                 ? drift_dvec3_offset(drift_body_position(world, body), arm)
                                 : joint->anchors[side];
        pose.frames[side] = drift_quat_multiply(rotation, joint->frames[side]);
    }
    return pose;
}

drift_joint_status drift_joint_get_status(const drift_world *world, drift_joint joint)
{
    if (!drift_joint_alive(world, joint)) {
        return (drift_joint_status){0};
    }
    const drift_joint_record *record = drift_joint_at(world, joint.slot);
    const drift_joint_pose pose = drift_joint_pose_of(world, record);
    const drift_quat inverse = drift_quat_inverse(pose.frames[0]);
    drift_vec3 slide =
        drift_quat_rotate(inverse, drift_dvec3_difference(pose.anchors[1], pose.anchors[0]));
    if (drift_joint_form_of(record->type) == DRIFT_JOINT_LINE) {
        slide = drift_vec3_make(drift_vec3_length(slide), 0, 0);
    }
    const drift_joint_load *load = load_of(world, joint.slot);
    drift_joint_status status = {{slide.x, slide.y, slide.z}, load->force, load->torque};
    measure_turns(drift_quat_multiply(inverse, pose.frames[1]), status.positions);
    return status;
}

static bool exceeds(drift_vec3 load, float limit)
{
    return limit > 0 && drift_vec3_length(load) > limit;
}

void drift_break_joints(drift_world *world)
{
    world->breaks.count = 0;
    for (uint32_t row = 0; row < world->arrays.joints.awake->count; row++) {
        const uint32_t slot = drift_awake_joint(world, row);
        const drift_joint_record *joint = drift_joint_at(world, slot);
        const drift_joint_load *load = load_of(world, slot);
        // The greatest masses on the longest arms overflow.
        if (!drift_vec3_finite(drift_vec3_add(load->force, load->torque))) {
            drift_joint_unload(world, slot);
        }
        if (exceeds(load->force, joint->break_force) ||
            exceeds(load->torque, joint->break_torque)) {
            const drift_break_event event = {.joint = {slot, joint->generation},
                                             .user = joint->user,
                                             .a = body_of(world, joint, 1),
                                             .b = body_of(world, joint, 0),
                                             .force = load->force,
                                             .torque = load->torque};
            DRIFT_ARRAY_PUSH(world->allocator, &world->breaks, event);
        }
    }
    for (uint32_t index = 0; index < world->breaks.count; index++) {
        drift_joint_remove(world, world->breaks.items[index].joint.slot);
    }
}

const drift_break_event *drift_world_breaks(const drift_world *world, uint32_t *count)
{
    *count = world->breaks.count;
    return world->breaks.items;
}
