// drift/animated.h: entities whose models move. docs/reference.md gives each field's range.
//
// A figure is an entity that has a `mesh` with a model, and an animator, a posture, planted_feet,
// a look_at, a ragdoll or spring_joints. Those apply in that order, with its children's limb
// targets after the feet. Only clocks and weights are state, and a pose is worked out when
// something needs it.
#ifndef DRIFT_ANIMATED_H
#define DRIFT_ANIMATED_H

#include "drift/animator.h"
#include "drift/game.h"
#include "drift/tailoring.h"

DRIFT_BEGIN_DECLARATIONS

#define DRIFT_DECLARE_ANIMATED(type)                                                               \
    type type##_defaults(void);                                                                    \
    extern const drift_schema type##_schema

typedef struct drift_parameter_value {
    drift_text name;
    float value;
} drift_parameter_value;
DRIFT_DECLARE_ANIMATED(drift_parameter_value);

typedef struct drift_animator_component {
    drift_text file;       // its rules; none, which makes each of the model's clips a state
    drift_text state;      // reports the first layer's, and writing it goes there; the first
    double time;           // reports the seconds into that, and writing it scrubs
    float speed;           // 1
    float fade;            // into a state that is written; 0.2 s
    drift_list parameters; // of drift_parameter_value; any other is as the file has it
    drift_list hidden;     // of drift_text: nodes that are not drawn, nor those under them
} drift_animator_component;
DRIFT_DECLARE_ANIMATED(drift_animator_component);

typedef struct drift_joint_posture {
    drift_text joint;
    drift_vec3 position;
    drift_quat rotation;
    drift_vec3 scale;
    bool has_position, has_rotation, has_scale;
    bool adds; // false, which replaces what it gives
} drift_joint_posture;
DRIFT_DECLARE_ANIMATED(drift_joint_posture);

typedef struct drift_morph_posture {
    drift_text morph; // its name, or "#" and its index
    drift_text node;  // none, for every node that has it
    float weight;     // 1
} drift_morph_posture;
DRIFT_DECLARE_ANIMATED(drift_morph_posture);

typedef struct drift_posture_component {
    drift_list joints, morphs; // of those two
} drift_posture_component;
DRIFT_DECLARE_ANIMATED(drift_posture_component);

typedef struct drift_look_at_component {
    drift_text joint;    // "head", unless it is given
    drift_entity target; // none
    drift_dvec3 point;   // from the target, or with none, in the world
    uint32_t joints;     // 2
    drift_vec3 forward;  // +Z
    float limit;         // 70 degrees
    float weight;        // 1
} drift_look_at_component;
DRIFT_DECLARE_ANIMATED(drift_look_at_component);

typedef struct drift_planted_feet_component {
    drift_list joints; // of drift_text: its ankles
    float reach;       // up or down; 0.4
    float max_slope;   // 35 degrees
    float weight;      // 1
} drift_planted_feet_component;
DRIFT_DECLARE_ANIMATED(drift_planted_feet_component);

enum {
    DRIFT_MOST_SPRING_JOINTS = 64 // of one figure
};

// See drift_spring.
typedef struct drift_spring_chain {
    drift_text joint; // it goes on from there by each joint's first child
    uint32_t joints;  // at most; 16
    float frequency, damping;
    float limit; // 0.2
} drift_spring_chain;
DRIFT_DECLARE_ANIMATED(drift_spring_chain);

typedef struct drift_spring_joints_component {
    drift_list chains; // of those
} drift_spring_joints_component;
DRIFT_DECLARE_ANIMATED(drift_spring_joints_component);

// ---- For a figure's children

// A hand or a foot of its parent reaches for it.
typedef struct drift_limb_target_component {
    drift_text joint;
    drift_entity target; // none, for this entity itself
    drift_vec3 pole;     // in the model's axes
    bool has_pole;       // false keeps the limb's own bend
    float weight;        // 1
} drift_limb_target_component;
DRIFT_DECLARE_ANIMATED(drift_limb_target_component);

// In each tick, its transform's position and rotation are set to follow a joint of its parent.
typedef struct drift_attachment_component {
    drift_text joint;
    drift_vec3 position; // in metres, along the joint's axes
    drift_quat rotation; // none
} drift_attachment_component;
DRIFT_DECLARE_ANIMATED(drift_attachment_component);

// A capsule that a garment keeps out of. Offsets are in metres, along the model's axes at rest.
typedef struct drift_garment_limb {
    drift_text joint, end_joint; // with no second, both ends are on the first
    drift_vec3 offset, end_offset;
    float radius;     // 0.1
    float end_radius; // 0, which is the same
} drift_garment_limb;
DRIFT_DECLARE_ANIMATED(drift_garment_limb);

// A cape or a skirt, for a model that has none: part of a cone that hangs behind a joint.
typedef struct drift_drape {
    drift_text joint;
    drift_vec3 offset;   // of the middle of its top, as a limb's
    drift_vec2 top, hem; // its radii, sideways and back; 0.1, and 0.45
    float shoulders;     // the share of that widening that comes at once; 0.4
    float length;        // 1.1
    float arc;           // 170 degrees
    float spacing;       // of its particles; 0.04
} drift_drape;
DRIFT_DECLARE_ANIMATED(drift_drape);

// Cloth that its parent wears, as drift/garment.h moves it: for the picture alone.
typedef struct drift_garment_component {
    drift_text node;  // of the parent's model, which it takes the place of; none, for the drape
    drift_text sheet; // a coarser node, whose vertices are the particles; none
    drift_drape drape;
    drift_list limbs;                   // of drift_garment_limb
    drift_tailoring_settings tailoring; // a node with no limbs and no backstop gets one of 0.02
    drift_garment_fabric fabric;
    bool shadows; // true
} drift_garment_component;
DRIFT_DECLARE_ANIMATED(drift_garment_component);

// ---- Crowds

typedef struct drift_crowd_place {
    drift_vec3 position; // in the entity's axes
    float yaw;           // in radians
    float scale;         // 1
    drift_vec3 tint;     // white
    float phase, rate;   // 0 and 1
} drift_crowd_place;
DRIFT_DECLARE_ANIMATED(drift_crowd_place);

// Copies of the entity's model, as drift/crowd.h plays them.
typedef struct drift_crowd_component {
    drift_text clip;    // the first
    drift_text file;    // an animator's, for the clips that it declares; none
    drift_list hidden;  // as an animator's
    drift_list members; // of drift_crowd_place; none, which leaves that to its `scatter`
    drift_vec2 phase;   // the range of those that are scattered; 0 to 1
    drift_vec2 rate;    // likewise; 0.9 to 1.1
    float frame_rate;   // at which the clip is baked; 30 a second
} drift_crowd_component;
DRIFT_DECLARE_ANIMATED(drift_crowd_component);

// ---- With the animation module. Each refuses an entity that has no model, and an unknown name.

// Lets animators name these rules as their `file`. The text must outlive the game.
bool drift_game_add_animator(drift_game *game, const char *name, const char *text,
                             drift_error *error);
// Fades into a state of any layer, from its start.
bool drift_game_play_state(drift_game *game, drift_entity entity, const char *state, float fade,
                           drift_error *error);
bool drift_game_set_parameter(drift_game *game, drift_entity entity, const char *name, float value,
                              drift_error *error);
// Makes a pose of your own, of its skeleton, the joints of its `posture`.
bool drift_game_set_posture(drift_game *game, drift_entity entity, const drift_pose *pose,
                            drift_error *error);
// Its rules, which last until a file is edited, and a copy of its clocks. `animator` may be NULL.
const drift_animator_graph *drift_game_animator(drift_game *game, drift_entity entity,
                                                drift_animator *animator, drift_error *error);
// In the world. `blend` is a picture's, or 1 in a tick.
bool drift_game_joint_transform(drift_game *game, drift_entity entity, const char *joint,
                                float blend, drift_transform *transform, drift_error *error);

typedef struct drift_animation_event {
    drift_entity entity;
    const char *name;
} drift_animation_event;
// The clips' events that this tick has passed, for its rules. They last until the next.
const drift_animation_event *drift_game_animation_events(const drift_game *game, uint32_t *count);

DRIFT_END_DECLARATIONS
#endif
