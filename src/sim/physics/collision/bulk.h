// Mass properties, at a density of 1.
#ifndef DRIFT_PHYSICS_BULK_H
#define DRIFT_PHYSICS_BULK_H

#include "base/wrap.h"
#include "sim/physics/collision/part.h"

typedef struct drift_bulk {
    float volume;
    drift_vec3 center;
    drift_mat3 inertia; // about the centre
} drift_bulk;

drift_bulk drift_part_bulk(const drift_part *part);
// Its volume is negative if the corners of `face` run clockwise, seen from the side away from
// `tip`.
drift_bulk drift_tetrahedron_bulk(drift_vec3 tip, const drift_vec3 face[3]);
drift_bulk drift_bulk_join(const drift_bulk *a, const drift_bulk *b);
// The moments about the principal axes, and the turn from those axes to the shape's.
drift_vec3 drift_bulk_principal(const drift_bulk *bulk, drift_quat *axes);
drift_bulk drift_wrapping_bulk(const drift_wrapping *wrapping);

#endif
