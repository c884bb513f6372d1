#include "sim/physics/joints/graph.h"

#include "sim/physics/broadphase.h"
#include "sim/physics/contacts.h"
#include "sim/physics/hand_over.h"
#include "sim/physics/islands.h"

static void attach_end(drift_world *world, uint32_t end)
{
    drift_joint_record *joint = drift_joint_edit(world, end / 2);
    if (joint->bodies[end % 2] == DRIFT_NO_INDEX) {
        return;
    }
    drift_body_record *body = drift_body_edit(world, joint->bodies[end % 2]);
    joint->previous[end % 2] = DRIFT_NO_INDEX;
    joint->next[end % 2] = body->first_joint;
    if (body->first_joint != DRIFT_NO_INDEX) {
        drift_joint_edit(world, body->first_joint / 2)->previous[body->first_joint % 2] = end;
    }
    body->first_joint = end;
    body->joint_count++;
}

static void detach_end(drift_world *world, uint32_t end)
{
    const drift_joint_record *joint = drift_joint_at(world, end / 2);
    if (joint->bodies[end % 2] == DRIFT_NO_INDEX) {
        return;
    }
    drift_body_record *body = drift_body_edit(world, joint->bodies[end % 2]);
    const uint32_t previous = joint->previous[end % 2];
    const uint32_t next = joint->next[end % 2];
    if (previous == DRIFT_NO_INDEX) {
        body->first_joint = next;
    } else {
        drift_joint_edit(world, previous / 2)->next[previous % 2] = next;
    }
    if (next != DRIFT_NO_INDEX) {
        drift_joint_edit(world, next / 2)->previous[next % 2] = previous;
    }
    body->joint_count--;
}

void drift_joint_set_awake(drift_world *world, uint32_t slot, bool awake)
{
    const drift_joint_record *seen = drift_joint_at(world, slot);
    if (!seen->holds || awake == (seen->row != DRIFT_NO_INDEX)) {
        return;
    }
    drift_state_array *list = world->arrays.joints.awake;
    drift_joint_record *joint = drift_joint_edit(world, slot);
    if (awake) {
        joint->row = list->count;
        *(uint32_t *)drift_state_push(list) = slot;
        return;
    }
    drift_give_up_color(world, joint->bodies, joint->color);
    drift_joint_edit(world, drift_awake_joint(world, list->count - 1))->row = joint->row;
    drift_state_swap_remove(list, joint->row);
    joint->row = DRIFT_NO_INDEX;
    joint->color = DRIFT_NO_INDEX;
}

void drift_joint_wake(drift_world *world, uint32_t slot)
{
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t body = drift_joint_at(world, slot)->bodies[side];
        if (drift_slot_is_dynamic(world, body)) {
            drift_wake(world, body);
            drift_joint_set_awake(world, slot, true);
        }
    }
}

static bool parts_a_pair(const drift_joint_record *joint)
{
    return !joint->collide && joint->bodies[0] != DRIFT_NO_INDEX;
}

static void join_graph(drift_world *world, uint32_t slot)
{
    attach_end(world, 2 * slot);
    attach_end(world, 2 * slot + 1);
    drift_joint_wake(world, slot);
    const drift_joint_record *joint = drift_joint_at(world, slot);
    if (parts_a_pair(joint)) {
        drift_pair_remove(world, drift_pair_find(world, joint->bodies[0], joint->bodies[1]));
    }
}

static void leave_graph(drift_world *world, uint32_t slot)
{
    drift_joint_wake(world, slot);
    drift_joint_set_awake(world, slot, false);
    detach_end(world, 2 * slot);
    detach_end(world, 2 * slot + 1);
    const drift_joint_record *joint = drift_joint_at(world, slot);
    if (parts_a_pair(joint)) {
        drift_cover_afresh(world, joint->bodies[drift_slot_is_dynamic(world, joint->bodies[1])]);
    }
}

static uint32_t take_slot(drift_world *world)
{
    const drift_joint_arrays *arrays = &world->arrays.joints;
    if (arrays->free->count > 0) {
        const uint32_t *last = drift_state_read(arrays->free, arrays->free->count - 1);
        const uint32_t slot = *last;
        drift_state_resize(arrays->free, arrays->free->count - 1);
        return slot;
    }
    drift_state_push(arrays->records);
    drift_state_push(arrays->loads);
    // So that neither waking nor breaking ever allocates room for a joint.
    drift_state_reserve(arrays->awake, arrays->records->count);
    drift_state_reserve(arrays->free, arrays->records->count);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->breaks, arrays->records->count);
    return arrays->records->count - 1;
}

drift_joint drift_joint_add(drift_world *world, const drift_joint_record *joint)
{
    const uint32_t slot = take_slot(world);
    drift_joint_record *added = drift_joint_edit(world, slot);
    const uint32_t generation = added->generation + 1;
    *added = *joint;
    added->generation = generation;
    added->row = DRIFT_NO_INDEX;
    added->color = DRIFT_NO_INDEX;
    join_graph(world, slot);
    return (drift_joint){slot, generation};
}

void drift_joint_unload(drift_world *world, uint32_t slot)
{
    *(drift_joint_load *)drift_state_edit(world->arrays.joints.loads, slot) = (drift_joint_load){0};
}

void drift_joint_remove(drift_world *world, uint32_t slot)
{
    leave_graph(world, slot);
    drift_joint_record *joint = drift_joint_edit(world, slot);
    *joint = (drift_joint_record){.generation = joint->generation + 1};
    drift_joint_unload(world, slot);
    *(uint32_t *)drift_state_push(world->arrays.joints.free) = slot;
}

void drift_remove_joints_of(drift_world *world, uint32_t body)
{
    while (drift_body_at(world, body)->first_joint != DRIFT_NO_INDEX) {
        drift_joint_remove(world, drift_body_at(world, body)->first_joint / 2);
    }
}

void drift_joints_hand_over(drift_world *world, drift_body from, drift_body to)
{
    const drift_body_record *giver = drift_body_find(world, from);
    while (giver && drift_body_find(world, to) && giver->first_joint != DRIFT_NO_INDEX) {
        const uint32_t end = giver->first_joint;
        leave_graph(world, end / 2);
        drift_joint_edit(world, end / 2)->bodies[end % 2] = to.slot;
        drift_joint_unload(world, end / 2);
        join_graph(world, end / 2);
    }
}

bool drift_joints_exclude(const drift_world *world, uint32_t body, uint32_t other)
{
    if (drift_body_at(world, body)->joint_count > drift_body_at(world, other)->joint_count) {
        return drift_joints_exclude(world, other, body);
    }
    uint32_t end = drift_body_at(world, body)->first_joint;
    for (; end != DRIFT_NO_INDEX; end = drift_joint_next(world, end)) {
        if (drift_joint_neighbour(world, end) == other &&
            !drift_joint_at(world, end / 2)->collide) {
            return true;
        }
    }
    return false;
}
