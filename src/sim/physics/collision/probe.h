// Axis-aligned boxes, and a moving one with which to search a tree.
#ifndef DRIFT_PHYSICS_PROBE_H
#define DRIFT_PHYSICS_PROBE_H

#include "drift/math.h"

#define DRIFT_PROBE_MISS FLT_MAX

typedef struct drift_probe {
    drift_dvec3 origin;
    drift_vec3 half, translation, inverse;
    const float *reach; // the share of the translation still of interest; NULL for all of it
} drift_probe;

static inline float drift_probe_inverse(float length)
{
    const float least = 1.0e-20f;
    return 1 / (fabsf(length) > least ? length : least);
}

static inline drift_probe drift_probe_make(drift_dvec3 origin, drift_vec3 half,
                                           drift_vec3 translation, const float *reach)
{
    const drift_vec3 inverse = {drift_probe_inverse(translation.x),
                                drift_probe_inverse(translation.y),
                                drift_probe_inverse(translation.z)};
    return (drift_probe){origin, half, translation, inverse, reach};
}

static inline bool drift_probe_is_still(const drift_probe *probe)
{
    return probe->translation.x == 0 && probe->translation.y == 0 && probe->translation.z == 0;
}

// Holds it where it starts, however far that is from the origin.
static inline drift_bounds drift_probe_box(const drift_probe *probe)
{
    const drift_vec3 center = drift_vec3_from(probe->origin);
    const drift_vec3 half =
        drift_vec3_add_scaled(probe->half, drift_vec3_abs(center), 2 * FLT_EPSILON);
    return (drift_bounds){drift_vec3_subtract(center, half), drift_vec3_add(center, half)};
}

// A probe that covers this one, as seen by something that stands at `position` with these axes.
static inline drift_probe drift_probe_into(const drift_probe *probe, drift_dvec3 position,
                                           drift_mat3 axes)
{
    const drift_mat3 back = drift_mat3_transpose(axes);
    const drift_vec3 origin =
        drift_mat3_apply(back, drift_dvec3_difference(probe->origin, position));
    return drift_probe_make(drift_dvec3_from(origin), drift_mat3_apply_extent(back, probe->half),
                            drift_mat3_apply(back, probe->translation), probe->reach);
}

// The share of its translation at which the probe first meets `bounds`, or DRIFT_PROBE_MISS.
static inline float drift_probe_entry(const drift_probe *probe, const drift_bounds *bounds)
{
    const drift_vec3 low = drift_dvec3_difference(drift_dvec3_from(bounds->min), probe->origin);
    const drift_vec3 high = drift_dvec3_difference(drift_dvec3_from(bounds->max), probe->origin);
    const drift_vec3 a = drift_vec3_multiply(drift_vec3_subtract(low, probe->half), probe->inverse);
    const drift_vec3 b = drift_vec3_multiply(drift_vec3_add(high, probe->half), probe->inverse);
    const drift_vec3 near = drift_vec3_min(a, b);
    const drift_vec3 far = drift_vec3_max(a, b);
    const float enter = drift_max(drift_max(near.x, near.y), drift_max(near.z, 0));
    const float leave = drift_min(drift_min(far.x, far.y), far.z);
    return enter <= leave ? enter : DRIFT_PROBE_MISS;
}

static inline bool drift_probe_reaches(const drift_probe *probe, float entry)
{
    return entry <= (probe->reach ? *probe->reach : 1);
}

static inline bool drift_bounds_overlap(const drift_bounds *a, const drift_bounds *b)
{
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y) & (a->min.z <= b->max.z) & (b->min.z <= a->max.z);
}

static inline bool drift_bounds_contain(const drift_bounds *outer, const drift_bounds *inner)
{
    return (outer->min.x <= inner->min.x) & (inner->max.x <= outer->max.x) &
           (outer->min.y <= inner->min.y) & (inner->max.y <= outer->max.y) &
           (outer->min.z <= inner->min.z) & (inner->max.z <= outer->max.z);
}

// Half the surface, to which the chance of being met is proportional.
static inline float drift_bounds_cost(drift_bounds bounds)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

#endif
