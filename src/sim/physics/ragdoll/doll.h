// What is kept of each ragdoll, beside its bodies and joints.
#ifndef DRIFT_PHYSICS_DOLL_H
#define DRIFT_PHYSICS_DOLL_H

#include "sim/physics/ragdoll/fields.h"
#include "sim/physics/runs.h"
#include "sim/physics/world.h"

typedef struct drift_doll {
    drift_run_owner entry;
    float mass;
    drift_body ignored;
    drift_dvec3 held; // where the last pose had its first bone's head
} drift_doll;

typedef struct drift_doll_bone {
    drift_body body;
    drift_joint muscle;    // to its parent, or of the first to the world; it has only springs
    drift_joint exclusion; // from the body that it ignores
    uint32_t parent;
    drift_vec3 head;   // in its body's axes
    drift_vec3 socket; // the same point, in its parent's
    drift_quat frame;  // from those to the figure's at rest
    float inertia;     // of it and all that hangs from it, about its head
} drift_doll_bone;

struct drift_ragdolls {
    drift_world *world;
    drift_runs runs;
};

static inline const drift_doll *drift_doll_find(const drift_ragdolls *ragdolls,
                                                drift_ragdoll ragdoll)
{
    return drift_runs_find(ragdolls->runs, ragdoll.slot, ragdoll.generation);
}

// ---- ragdolls.c
bool drift_ragdolls_guard(void *ragdolls, drift_error *error);
bool drift_check_bone_places(const drift_bone_place *places, uint32_t count, const char *name,
                             drift_error *error);

// ---- sinews.c
// Joins bodies that have been made in the description's pose, and gives them their muscles.
void drift_join_bones(drift_world *world, const drift_ragdoll_desc *desc, drift_doll_bone *kept);

#endif
