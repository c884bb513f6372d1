// drift/ragdoll.h: a skeleton as jointed capsules, in a world of drift/physics.h.
//
// drift_ragdoll_find_bones() proposes bones for a skeleton, which you may amend or write yourself.
// They are described at rest and in metres, with the figure upright along +Y and facing +Z. All of
// it is in the world's state. A null or stale handle is ignored, and reads as zero.
#ifndef DRIFT_RAGDOLL_H
#define DRIFT_RAGDOLL_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_ragdolls drift_ragdolls;
DRIFT_HANDLE(drift_ragdoll);

enum {
    DRIFT_RAGDOLL_MAX_BONES = 64
};

// One for a world, which must outlive it.
drift_ragdolls *drift_ragdolls_create(drift_world *world, drift_error *error);
void drift_ragdolls_destroy(drift_ragdolls *ragdolls);
// The world's step moves them. Call this after it, to close the joints that a hard blow has opened.
void drift_ragdolls_step(drift_ragdolls *ragdolls);

typedef struct drift_bone {
    uint32_t joint;        // of the skeleton; it is only kept for you
    uint32_t parent;       // an earlier bone; the first has none, and this is ignored
    drift_vec3 head;       // where it is joined to that
    drift_vec3 start, end; // the centres of its capsule's two ends
    float radius;
    bool hinged;
    // A hinge's, about which it turns counter-clockwise; or the middle of a cone, within which its
    // `direction` swings. Both may have any length but zero.
    drift_vec3 axis, direction;
    float cone;         // radians
    float lower, upper; // radians from rest, of a hinge's turn or of a twist about `direction`
} drift_bone;

typedef struct drift_ragdoll_rig {
    const drift_allocator *allocator;
    uint32_t joint_count;
    const uint32_t *parents;     // each earlier in the list, or UINT32_MAX
    const drift_vec3 *positions; // of the joints at rest
    // None. The vertices of its skin at rest, and the joint that moves each most. Capsules are then
    // fitted to those, and joints that hold none of it up, such as controls, are left out. Without
    // them a bone runs to its children, and its radius is 0.22 of its length.
    uint32_t point_count;
    const drift_vec3 *points;
    const uint32_t *owners;
    // 0.1. A part that is smaller than this share of the figure, as a finger is, has no bone and
    // goes with its parent. More are left out if there would be too many.
    float smallest;
} drift_ragdoll_rig;
drift_ragdoll_rig drift_ragdoll_rig_defaults(void);

// Returns how many it has filled, or 0 if it refuses. It goes by shape and not by name: a limb is a
// chain that leaves the middle, its two long bones meet at a hinge, and that bends back if the
// limb reaches the ground, and else forward. It is work for loading, not for a tick.
uint32_t drift_ragdoll_find_bones(const drift_ragdoll_rig *rig,
                                  drift_bone bones[DRIFT_RAGDOLL_MAX_BONES], drift_error *error);

// Where a bone is in the world. Its joint's rotation there is `turn`, times its rotation in the
// figure at rest.
typedef struct drift_bone_place {
    drift_dvec3 head;
    drift_quat turn; // from the figure's axes at rest
} drift_bone_place;

typedef struct drift_ragdoll_desc {
    const drift_bone *bones;
    uint32_t bone_count;
    const drift_bone_place *pose; // for each bone; required. Limits are widened to take it in
    const drift_bone_place *past; // none; where they were a tick ago, which gives their velocities
    drift_vec3 velocity;          // none; is added to each
    float mass;                   // 70 kg in all
    float friction;               // 0.8
    // True. Even so, bones pass through each other if they share an end or start out overlapping.
    bool self_collision;
    uint32_t layers, mask; // 1, and all

    uint64_t user; // of every body
} drift_ragdoll_desc;
drift_ragdoll_desc drift_ragdoll_defaults(void);

// A refusal gives the null handle, and leaves no body behind.
drift_ragdoll drift_ragdoll_create(drift_ragdolls *ragdolls, const drift_ragdoll_desc *desc,
                                   drift_error *error);
// With its bodies.
void drift_ragdoll_destroy(drift_ragdolls *ragdolls, drift_ragdoll ragdoll);
// How many bones it has.
uint32_t drift_ragdoll_bones(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll);
// To push, or to join to something. Destroying it cuts the doll apart there.
drift_body drift_ragdoll_body(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll, uint32_t bone);
drift_bone_place drift_ragdoll_place(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll,
                                     uint32_t bone);

// Moves all of it by that many metres, keeping its pose and its velocities. A refusal changes
// nothing.
bool drift_ragdoll_teleport(drift_ragdolls *ragdolls, drift_ragdoll ragdoll, drift_dvec3 offset,
                            drift_error *error);

// Lets it pass through one body, such as its own character, in place of the last. Null is none.
void drift_ragdoll_ignore(drift_ragdolls *ragdolls, drift_ragdoll ragdoll, drift_body body);

// Both from 0 to 1, and 0 at first.
typedef struct drift_ragdoll_effort {
    float power;   // how hard its joints work toward a pose. They push only on each other
    float support; // how firmly an unseen hand holds its first bone where the pose has it
} drift_ragdoll_effort;

// It holds until the next call; for a pose that moves, call it once a tick. `pose` has a place for
// each bone, and may be NULL if both efforts are 0. A refusal changes nothing.
bool drift_ragdoll_drive(drift_ragdolls *ragdolls, drift_ragdoll ragdoll,
                         const drift_bone_place *pose, drift_ragdoll_effort effort,
                         drift_error *error);

DRIFT_END_DECLARATIONS
#endif
