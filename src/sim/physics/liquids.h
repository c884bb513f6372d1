// Sensors that hold a liquid.
#ifndef DRIFT_PHYSICS_LIQUIDS_H
#define DRIFT_PHYSICS_LIQUIDS_H

#include "sim/physics/world.h"

typedef struct drift_soaking {
    const drift_liquid *liquid;
    float depth; // of the point
} drift_soaking;

// The liquid that something is in, if it reaches `reach` below `point`.
bool drift_find_liquid(const drift_world *world, uint32_t slot, drift_dvec3 point, float reach,
                       drift_soaking *soaking);

#endif
