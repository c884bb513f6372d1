// What sets one body's motion and collisions apart: locks, gyroscopic torque, layers and rolling.
#ifndef DRIFT_PHYSICS_TRAITS_H
#define DRIFT_PHYSICS_TRAITS_H

#include "sim/physics/joints/graph.h"

// Copies them from a checked description to a body that has just been added.
void drift_set_traits(drift_world *world, uint32_t slot, const drift_body_desc *desc);

// Whether their layers, masks and joints let two bodies touch.
static inline bool drift_bodies_meet(const drift_world *world, uint32_t slot, uint32_t other)
{
    const drift_body_record *a = drift_body_at(world, slot);
    const drift_body_record *b = drift_body_at(world, other);
    return (a->layers & b->mask) && (b->layers & a->mask) &&
           (a->joint_count == 0 || !drift_joints_exclude(world, slot, other));
}

// With the parts along those axes made zero.
static inline drift_vec3 drift_without_axes(drift_vec3 v, drift_axes axes)
{
    return drift_vec3_make(axes & DRIFT_AXES_X ? 0 : v.x, axes & DRIFT_AXES_Y ? 0 : v.y,
                           axes & DRIFT_AXES_Z ? 0 : v.z);
}
static inline void drift_obey_locks(const drift_body_record *body, drift_motion *motion)
{
    motion->velocity = drift_without_axes(motion->velocity, body->lock_position);
    motion->angular_velocity = drift_without_axes(motion->angular_velocity, body->lock_rotation);
}

// In world axes, with its locks holding it.
drift_mat3 drift_inverse_inertia(const drift_body_record *body, drift_quat rotation);
// The spin that a free body has come to after `seconds`.
drift_vec3 drift_precess(const drift_body_record *body, drift_quat rotation, drift_vec3 spin,
                         float seconds);
// The torque with which a pair resists rolling, for each newton of load.
float drift_rolling_lever(const drift_body_record *a, const drift_body_record *b);

#endif
