// A body's shape: checking it, weighing it, and seeing it as convex pieces.
#ifndef DRIFT_PHYSICS_SHAPE_H
#define DRIFT_PHYSICS_SHAPE_H

#include "sim/physics/world.h"

// `owner` begins the message, as in "body.shape.radius is ...".
bool drift_shape_check(const drift_shape *shape, const char *owner, drift_error *error);
drift_shape_record drift_shape_record_make(const drift_shape *shape);
// Sets the body's inverse mass and inertia.
void drift_shape_weigh(drift_body_record *body, float density);
// NULL if the world has not been given it.
const drift_collision_mesh *drift_shape_mesh_of(const drift_world *world,
                                                const drift_shape_record *shape);

// A shape that is not a mesh, with its body at `offset`.
static inline drift_convex drift_shape_convex(const drift_shape_record *shape, drift_vec3 offset,
                                              drift_quat rotation)
{
    const drift_convex_kind kind =
        shape->kind == DRIFT_SHAPE_BOX ? DRIFT_CONVEX_BOX : DRIFT_CONVEX_ROUND;
    offset.y += shape->lift;
    return drift_convex_make(kind, offset, rotation, shape->half, shape->radius);
}

// The radius of the largest ball inside it.
static inline float drift_shape_inner_radius(const drift_shape_record *shape)
{
    return drift_min(shape->half.x, drift_min(shape->half.y, shape->half.z)) + shape->radius;
}

// The farthest that turning by one radian can move its outline.
static inline float drift_shape_swing(const drift_shape_record *shape)
{
    return drift_vec3_length(shape->half);
}

// Contacts look this far ahead of a moving body. One that goes farther in a tick is swept.
static inline float drift_shape_lookahead(const drift_shape_record *shape)
{
    return 0.5f * drift_shape_inner_radius(shape);
}

#endif
