// What the rest of the module needs of bodies.
#ifndef DRIFT_PHYSICS_BODY_H
#define DRIFT_PHYSICS_BODY_H

#include "sim/physics/world.h"

bool drift_body_check(const drift_body_desc *desc, drift_error *error);
// `desc` has been checked. Its type gives way to `role`, and its shape to `shape`.
drift_body drift_body_add(drift_world *world, const drift_body_desc *desc, drift_role role,
                          drift_shape_record shape);
// Moves a body between the awake and the sleeping set, at rest.
void drift_body_change_set(drift_world *world, uint32_t slot, drift_set set);
// Whether each part is finite and within `limit`. If not, the logger hears, with `what` named.
bool drift_accept_vector(const drift_world *world, drift_vec3 value, double limit,
                         const char *what);
bool drift_accept_rotation(const drift_world *world, drift_quat rotation);
// The change of spin that an angular impulse gives.
drift_vec3 drift_body_spin_from(const drift_body_record *body, drift_quat rotation,
                                drift_vec3 impulse);

static inline drift_vec3 drift_limit_length(drift_vec3 v, float limit)
{
    const float square = drift_vec3_dot(v, v);
    return square > limit * limit ? drift_vec3_scale(v, limit / sqrtf(square)) : v;
}

static inline drift_dvec3 drift_limit_position(drift_dvec3 position)
{
    const double most = DRIFT_PHYSICS_MAX_POSITION;
    double parts[] = {position.x, position.y, position.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        parts[axis] = fabs(parts[axis]) > most ? copysign(most, parts[axis]) : parts[axis];
    }
    return drift_dvec3_make(parts[0], parts[1], parts[2]);
}

// Turns `rotation` about `turn`, by its length in radians.
drift_quat drift_turn_by(drift_quat rotation, drift_vec3 turn);

#endif
