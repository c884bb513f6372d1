// From a skeleton and its skin to bones.
#ifndef DRIFT_PHYSICS_ANATOMY_H
#define DRIFT_PHYSICS_ANATOMY_H

#include "sim/physics/ragdoll/fields.h"
#include "sim/physics/records.h"

typedef struct drift_anatomy {
    const drift_ragdoll_rig *rig;
    drift_bounds bounds; // of the whole figure
    float size;          // its longest side
    uint32_t *bone_of;   // for each joint, the bone that it has or goes with; or DRIFT_NO_INDEX
    drift_bone *bones;
    uint32_t count;
    // For each bone: toward the joints that it carries, and as long as it is.
    drift_vec3 reaches[DRIFT_RAGDOLL_MAX_BONES];
} drift_anatomy;

// ---- capsules.c
// Gives bones that have their joints, heads and parents their reaches and their capsules.
void drift_fit_capsules(drift_anatomy *anatomy);

// ---- limbs.c
// And then their limits.
void drift_find_limits(drift_anatomy *anatomy);

#endif
