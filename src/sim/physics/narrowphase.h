// What the two halves of the narrowphase share: narrowphase.c decides which pairs need their
// points found, and manifold.c finds them.
#ifndef DRIFT_PHYSICS_NARROWPHASE_H
#define DRIFT_PHYSICS_NARROWPHASE_H

#include "sim/physics/contacts.h"

// All that a body's pairs ask of it, worked out once for the tick.
typedef struct drift_stance {
    drift_dvec3 position;
    drift_bounds fat;
    drift_vec3 velocity;
    float swing_speed; // the most that spinning moves its outline
    float lookahead;
    float stir;  // the farthest that its outline moved in the last tick
    float slack; // how far it may move before its contacts' points must be found again
    drift_role role;
    drift_set set;
    bool whole;         // it is one piece
    drift_convex piece; // if so, relative to its place
} drift_stance;

// What a pair needs done that would disturb other threads.
typedef struct drift_needs {
    uint8_t parts;    // if not 0, it must be given this many contacts, and then be looked at again
    bool annexes : 1; // for those
    bool trimming : 1;
    bool waking : 1;
    bool removing : 1;
    bool parking : 1; // neither body is awake
} drift_needs;

// Finds the points of an awake pair that are within `margin`, and carries impulses over to them.
// It asks for waking if a contact began or ceased to touch.
drift_needs drift_find_points(drift_world *world, uint32_t pair, const drift_stance *first,
                              const drift_stance *second, float margin);
// Whether a pair is more than `margin` apart along the axis that last parted it.
bool drift_still_apart(const drift_pair *pair, const drift_stance *first,
                       const drift_stance *second, float margin);

#endif
