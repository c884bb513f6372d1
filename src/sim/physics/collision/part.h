// A convex piece as its shape keeps it: in the shape's own axes.
#ifndef DRIFT_PHYSICS_PART_H
#define DRIFT_PHYSICS_PART_H

#include "sim/physics/collision/convex.h"

typedef struct drift_part {
    drift_convex_kind kind;
    float radius;
    drift_vec3 half;
    float inner;       // the radius of the largest ball about its centre that is inside it
    drift_vec3 center; // of its mass
    drift_quat rotation;
    drift_hull *hull;
} drift_part;

// The part, with its shape at `offset`.
static inline drift_convex drift_part_convex(const drift_part *part, drift_vec3 offset,
                                             drift_quat rotation)
{
    drift_convex piece = drift_convex_make(
        part->kind, drift_vec3_add(offset, drift_quat_rotate(rotation, part->center)),
        drift_quat_multiply(rotation, part->rotation), part->half, part->radius);
    piece.hull = part->hull;
    return piece;
}

#endif
