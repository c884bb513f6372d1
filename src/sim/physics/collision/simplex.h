// The gap between any two convex pieces, from nothing but their farthest points in each direction.
//
// All the offsets from a point of `a` to a point of `b` make one convex solid, which holds the
// origin if the pieces overlap. It is explored in doubles, since one piece may be a pebble and the
// other the ground.
#ifndef DRIFT_PHYSICS_SIMPLEX_H
#define DRIFT_PHYSICS_SIMPLEX_H

#include "sim/physics/collision/convex.h"

typedef struct drift_support {
    drift_dvec3 offset; // from a to b
    drift_dvec3 on_a;
} drift_support;

typedef struct drift_simplex {
    uint32_t count;
    drift_support corners[4];
} drift_simplex;

// The offset that is farthest in a direction, leaving out the pieces' radii.
drift_support drift_support_toward(const drift_convex *a, const drift_convex *b,
                                   drift_dvec3 direction);
// The shortest way out, leaving out the radii, given a simplex that holds the origin.
drift_gap drift_gap_of_overlap(const drift_convex *a, const drift_convex *b,
                               drift_simplex *simplex);

static inline drift_dvec3 drift_dvec3_add_scaled(drift_dvec3 a, drift_dvec3 b, double factor)
{
    return drift_dvec3_make(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}
static inline drift_dvec3 drift_dvec3_subtract(drift_dvec3 a, drift_dvec3 b)
{
    return drift_dvec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline drift_dvec3 drift_dvec3_scale(drift_dvec3 v, double factor)
{
    return drift_dvec3_make(v.x * factor, v.y * factor, v.z * factor);
}
static inline double drift_dvec3_dot(drift_dvec3 a, drift_dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline drift_dvec3 drift_dvec3_cross(drift_dvec3 a, drift_dvec3 b)
{
    return drift_dvec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// Where the origin falls on a triangle's plane.
typedef struct drift_foot {
    drift_support point;
    bool inside;
} drift_foot;

drift_foot drift_foot_on_triangle(const drift_support *a, const drift_support *b,
                                  const drift_support *c);

#endif
