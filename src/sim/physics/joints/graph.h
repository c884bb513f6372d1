// The graph of joints: each body's list of them, and which are awake.
#ifndef DRIFT_PHYSICS_JOINT_GRAPH_H
#define DRIFT_PHYSICS_JOINT_GRAPH_H

#include "sim/physics/world.h"

static inline const drift_joint_record *drift_joint_at(const drift_world *world, uint32_t slot)
{
    return (const drift_joint_record *)world->arrays.joints.records->records + slot;
}
static inline drift_joint_record *drift_joint_edit(drift_world *world, uint32_t slot)
{
    return drift_state_edit(world->arrays.joints.records, slot);
}
static inline uint32_t drift_awake_joint(const drift_world *world, uint32_t row)
{
    return ((const uint32_t *)world->arrays.joints.awake->records)[row];
}

// For walking a body's list from its `first_joint`. An end belongs to joint end / 2.
static inline uint32_t drift_joint_next(const drift_world *world, uint32_t end)
{
    return drift_joint_at(world, end / 2)->next[end % 2];
}
// None for the world.
static inline uint32_t drift_joint_neighbour(const drift_world *world, uint32_t end)
{
    return drift_joint_at(world, end / 2)->bodies[1 - end % 2];
}

// `slot` may be none.
static inline bool drift_slot_is_dynamic(const drift_world *world, uint32_t slot)
{
    return slot != DRIFT_NO_INDEX && drift_body_at(world, slot)->role == DRIFT_ROLE_DYNAMIC;
}

// The joint's generation and its place in the graph are filled in.
drift_joint drift_joint_add(drift_world *world, const drift_joint_record *joint);
// Forgets its impulses.
void drift_joint_unload(drift_world *world, uint32_t slot);
void drift_joint_remove(drift_world *world, uint32_t slot);
void drift_remove_joints_of(drift_world *world, uint32_t body);
// Wakes its dynamic bodies, and with them the joint.
void drift_joint_wake(drift_world *world, uint32_t slot);
// A joint that is already so is left alone.
void drift_joint_set_awake(drift_world *world, uint32_t slot, bool awake);
// Whether a joint between two bodies keeps them from colliding.
bool drift_joints_exclude(const drift_world *world, uint32_t body, uint32_t other);

#endif
