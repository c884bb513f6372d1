// How much of a convex part lies under a level surface.
#ifndef DRIFT_PHYSICS_IMMERSION_H
#define DRIFT_PHYSICS_IMMERSION_H

#include "sim/physics/collision/part.h"

typedef struct drift_immersion {
    float volume;
    drift_vec3 moment; // that volume times its centre
} drift_immersion;

// Adds a part, turned about the origin, with the surface at the height `level`. It is exact for
// boxes, hulls and spheres. Cylinders and capsules are taken to have twelve sides.
void drift_immerse(drift_immersion *sum, const drift_part *part, drift_quat rotation, float level);

#endif
