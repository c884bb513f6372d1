// Guards the joints, with each body's list of them and the lists of those that are awake or free.
#include "sim/physics/guard.h"
#include "sim/physics/joints/fields.h"
#include "sim/physics/joints/graph.h"

#define MAX_SPAN (4 * DRIFT_PHYSICS_MAX_POSITION)

#define JOINT(member, type) DRIFT_FIELD(drift_joint_record, member, type)
static const drift_field joint_fields[] = {
    {JOINT(anchors[0], DVEC3), DRIFT_WITHIN(DRIFT_GUARD_POSITION)},
    {JOINT(anchors[1], DVEC3), DRIFT_WITHIN(DRIFT_GUARD_POSITION)},
    {JOINT(break_force, F32), DRIFT_RANGE(0, DRIFT_MAX_FORCE)},
    {JOINT(break_torque, F32), DRIFT_RANGE(0, DRIFT_MAX_FORCE)},
};
static const drift_schema joint_schema =
    DRIFT_SCHEMA("joints", drift_joint_record, joint_fields, NULL);

#define ROW(member) DRIFT_FIELD(drift_joint_row, member, F32)
static const drift_field row_fields[] = {
    {ROW(freedom.lower), DRIFT_WITHIN(MAX_SPAN + DRIFT_JOINT_UNLIMITED)},
    {ROW(freedom.upper), DRIFT_WITHIN(MAX_SPAN + DRIFT_JOINT_UNLIMITED)},
    {ROW(freedom.motor_speed), DRIFT_SPEED_RANGE},
    {ROW(freedom.motor_force), DRIFT_RANGE(0, DRIFT_MAX_FORCE)},
    {ROW(freedom.stiffness), DRIFT_RANGE(0, DRIFT_MAX_FORCE)},
    {ROW(freedom.damping), DRIFT_RANGE(0, DRIFT_MAX_FORCE)},
    {ROW(freedom.rest), DRIFT_WITHIN(DRIFT_PHYSICS_MAX_SIZE)},
    {ROW(origin), DRIFT_RANGE(0, MAX_SPAN)},
};
static const drift_schema row_schema = DRIFT_SCHEMA("joints", drift_joint_row, row_fields, NULL);

static bool lives(const drift_world *world, uint32_t slot)
{
    return slot < world->arrays.joints.records->count &&
           (drift_joint_at(world, slot)->generation & 1);
}

static bool load_is_finite(const drift_joint_load *load)
{
    bool finite = drift_vec3_finite(load->force) && drift_vec3_finite(load->torque);
    for (uint32_t row = 0; row < DRIFT_FREEDOM_COUNT; row++) {
        finite = finite && isfinite(load->holds[row]) && isfinite(load->motors[row]) &&
                 isfinite(load->springs[row]);
    }
    return finite;
}

static bool form_is_sound(const drift_joint_record *joint)
{
    const uint32_t loose = joint->limited | joint->motored | joint->sprung;
    return (uint32_t)joint->type <= DRIFT_JOINT_EXCLUDE &&
           joint->holds == (joint->type != DRIFT_JOINT_EXCLUDE) && joint->collide <= 1 &&
           (joint->locked | loose) >> DRIFT_FREEDOM_COUNT == 0 && !(joint->locked & loose) &&
           drift_guard_is_rotation(joint->frames[0]) && drift_guard_is_rotation(joint->frames[1]);
}

// One that holds is awake exactly when its dynamic bodies are.
static bool wakes_with_its_bodies(const drift_world *world, uint32_t slot)
{
    const drift_joint_record *joint = drift_joint_at(world, slot);
    const bool awake = joint->row != DRIFT_NO_INDEX;
    bool can_wake = false;
    for (uint32_t side = 0; side < 2 && joint->holds; side++) {
        if (drift_slot_is_dynamic(world, joint->bodies[side])) {
            can_wake = true;
            if (awake != (drift_body_at(world, joint->bodies[side])->set == DRIFT_SET_AWAKE)) {
                return false;
            }
        }
    }
    return !awake || (can_wake && joint->row < world->arrays.joints.awake->count &&
                      drift_awake_joint(world, joint->row) == slot);
}

static bool check_joint(drift_guard *guard, uint32_t slot)
{
    const drift_joint_record *joint = drift_joint_at(guard->world, slot);
    const uint32_t *bodies = joint->bodies;
    if (!drift_guard_lives(guard, bodies[1]) || bodies[0] == bodies[1] ||
        (bodies[0] != DRIFT_NO_INDEX && !drift_guard_lives(guard, bodies[0]))) {
        return drift_guard_refuse(guard, "joints", slot, "names no body, or one twice");
    }
    if (!form_is_sound(joint)) {
        return drift_guard_refuse(guard, "joints", slot, "has an impossible type, flag or frame");
    }
    if (!wakes_with_its_bodies(guard->world, slot)) {
        return drift_guard_refuse(guard, "joints", slot, "is not awake as its bodies are");
    }
    if (joint->color != DRIFT_NO_INDEX &&
        (joint->row == DRIFT_NO_INDEX || !drift_guard_take_color(guard, bodies, joint->color))) {
        return drift_guard_refuse(guard, "joints", slot, "has a colour that it cannot have");
    }
    for (uint32_t row = 0; row < DRIFT_FREEDOM_COUNT; row++) {
        if (!drift_guard_numbers(guard, &row_schema, slot, &joint->rows[row])) {
            return false;
        }
    }
    return drift_guard_numbers(guard, &joint_schema, slot, joint);
}

// Each end must name the one before it, so no list that passes can loop.
static bool list_is_sound(const drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    uint32_t count = 0;
    uint32_t previous = DRIFT_NO_INDEX;
    for (uint32_t end = body->first_joint; end != DRIFT_NO_INDEX;
         end = drift_joint_next(world, end)) {
        if (!lives(world, end / 2) || drift_joint_at(world, end / 2)->bodies[end % 2] != slot ||
            drift_joint_at(world, end / 2)->previous[end % 2] != previous) {
            return false;
        }
        previous = end;
        count++;
    }
    return count == body->joint_count;
}

static bool check_lists(const drift_guard *guard, uint64_t ends)
{
    for (uint32_t slot = 0; slot < guard->world->arrays.bodies->count; slot++) {
        if (drift_guard_lives(guard, slot) && !list_is_sound(guard->world, slot)) {
            return drift_guard_refuse(guard, "bodies", slot, "has a broken list of joints");
        }
        ends -= drift_body_at(guard->world, slot)->joint_count;
    }
    return ends == 0 ||
           drift_guard_refuse(guard, "joints", DRIFT_NO_INDEX, "has one that no body lists");
}

static bool check_free_list(drift_guard *guard, uint32_t dead)
{
    const drift_joint_arrays *arrays = &guard->world->arrays.joints;
    bool *seen = DRIFT_ARENA_NEW(&guard->arena, bool, arrays->records->count);
    const uint32_t *slots = arrays->free->records;
    uint32_t row = 0;
    while (row < arrays->free->count && slots[row] < arrays->records->count &&
           !lives(guard->world, slots[row]) && !seen[slots[row]]) {
        seen[slots[row++]] = true;
    }
    return (row == arrays->free->count && row == dead) ||
           drift_guard_refuse(guard, "joints", DRIFT_NO_INDEX, "has a broken free list");
}

bool drift_guard_joints(drift_guard *guard)
{
    const drift_joint_arrays *arrays = &guard->world->arrays.joints;
    if (arrays->loads->count != arrays->records->count) {
        return drift_guard_refuse(guard, "joints", DRIFT_NO_INDEX,
                                  "are not as many as their loads");
    }
    uint32_t dead = 0;
    uint32_t awake = 0;
    uint64_t ends = 0;
    for (uint32_t slot = 0; slot < arrays->records->count; slot++) {
        if (!load_is_finite(drift_state_read(arrays->loads, slot))) {
            return drift_guard_refuse(guard, "joints", slot, "has a load that is not finite");
        }
        if (!lives(guard->world, slot)) {
            dead++;
            continue;
        }
        if (!check_joint(guard, slot)) {
            return false;
        }
        const drift_joint_record *joint = drift_joint_at(guard->world, slot);
        awake += joint->row != DRIFT_NO_INDEX;
        ends += 1 + (joint->bodies[0] != DRIFT_NO_INDEX);
    }
    if (awake != arrays->awake->count) {
        return drift_guard_refuse(guard, "joints", DRIFT_NO_INDEX,
                                  "has a broken list of the awake");
    }
    return check_lists(guard, ends) && check_free_list(guard, dead);
}
