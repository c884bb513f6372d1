// drift/ragdoll_component.h: figures of drift/animated.h that go limp. See drift/ragdoll.h for the
// fields, and docs/reference.md for their ranges.
#ifndef DRIFT_RAGDOLL_COMPONENT_H
#define DRIFT_RAGDOLL_COMPONENT_H

#include "drift/game.h"
#include "drift/ragdoll.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_ragdoll_module; // after physics and animation

typedef enum drift_bone_type {
    DRIFT_BONE_FOUND,
    DRIFT_BONE_CONE,
    DRIFT_BONE_HINGE,
    DRIFT_BONE_FIXED,
} drift_bone_type;

// Amends one of the bones that were found. Whatever is zero stays as it was found.
typedef struct drift_bone_override {
    drift_text joint;
    drift_bone_type type;
    float radius;
    drift_vec3 axis; // in the model's axes
    float cone;
    drift_vec2 limits; // a drift_bone's `lower` and `upper`
} drift_bone_override;
drift_bone_override drift_bone_override_defaults(void);
extern const drift_schema drift_bone_override_schema;

// On an entity whose `mesh` is a model. While it is active and has no `support`, the entity, or the
// character or body that carries it, meets nothing and is kept on the ground under its hips.
// Writing that entity's position teleports the bones too.
typedef struct drift_ragdoll_component {
    bool active;          // false. It starts from the animated pose, and moving as that was
    float power, support; // 0
    float fade;           // 0.5 s, back to the animation once it is no longer active
    // These count from when it next becomes active.
    float mass, friction;
    bool self_collision;
    uint32_t layers, mask;
    float smallest;
    drift_list bones; // of drift_bone_override
    // Reported.
    bool resting; // whether it is active, and has stopped moving
    bool face_up; // whether it is active, and its hips face more up than down
} drift_ragdoll_component;
drift_ragdoll_component drift_ragdoll_component_defaults(void);
extern const drift_schema drift_ragdoll_component_schema;

// For the calls of drift/ragdoll.h; NULL and null without the module, or while it is not active.
drift_ragdolls *drift_game_ragdolls(drift_game *game);
drift_ragdoll drift_game_ragdoll(drift_game *game, drift_entity entity);
// The body that moves that joint. Null while it is not active, and with a refusal, for an unknown
// name.
drift_body drift_game_ragdoll_body(drift_game *game, drift_entity entity, const char *joint,
                                   drift_error *error);

DRIFT_END_DECLARATIONS
#endif
