// drift/components.h: the built-in components, as a scene file has them. docs/reference.md gives
// each field's range. `material` is drift_surface, in drift/material.h; `light` is in
// drift/light.h; probes, mirrors and fog are in drift/lighting.h; and `transform` and `parent` are
// in drift/transform.h.
#ifndef DRIFT_COMPONENTS_H
#define DRIFT_COMPONENTS_H

#include "drift/joint.h"
#include "drift/lighting.h"
#include "drift/transform.h"

DRIFT_BEGIN_DECLARATIONS

// Says which prefab a scene file or drift_game_spawn() placed here. Setting it places nothing.
typedef struct drift_prefab_component {
    drift_text file;
} drift_prefab_component;
drift_prefab_component drift_prefab_component_defaults(void);
extern const drift_schema drift_prefab_component_schema;

// A part of the world, made of this entity's children. One is active, and the others are parked.
typedef struct drift_place_component {
    bool active; // false; see drift_game_enter_place()
} drift_place_component;
drift_place_component drift_place_component_defaults(void);
extern const drift_schema drift_place_component_schema;

// Player saves keep this entity, and find it again by its id after the game has been patched.
typedef struct drift_persistent_component {
    drift_text id; // the entity's name
} drift_persistent_component;
drift_persistent_component drift_persistent_component_defaults(void);
extern const drift_schema drift_persistent_component_schema;

// Which of a mesh's or a collider's fields gives its shape.
typedef enum drift_shape_form {
    DRIFT_FORM_BOX,
    DRIFT_FORM_SPHERE,
    DRIFT_FORM_CAPSULE,
    DRIFT_FORM_MODEL,
    DRIFT_FORM_CYLINDER,
    DRIFT_FORM_HULL,
    DRIFT_FORM_COMPOUND,
    DRIFT_FORM_HEIGHTFIELD,
} drift_shape_form;

// Along Y, from end to end.
typedef struct drift_round_size {
    float radius; // 0.5
    float height; // 2
} drift_round_size;

// One convex part of a compound collider or mesh.
typedef struct drift_collider_part {
    drift_shape_form form; // box; not a compound or a heightfield
    drift_vec3 box;
    float sphere;
    drift_round_size capsule, cylinder;
    drift_text model; // the hull of its vertices
    drift_list hull;  // of drift_vec3
    drift_vec3 position;
    drift_quat rotation; // none
} drift_collider_part;
drift_collider_part drift_collider_part_defaults(void);
extern const drift_schema drift_collider_part_schema;

// See drift_heightfield_desc.
typedef struct drift_heightfield {
    drift_list heights; // of float
    uint32_t columns;   // 2
    drift_vec2 size;    // 1
} drift_heightfield;

// On a character, a shape stands on its feet, and a model, whose front is +Z, faces its way.
typedef struct drift_mesh_component {
    drift_shape_form form; // box
    drift_vec3 box;        // full size; 1
    float sphere;          // radius; 0.5
    drift_round_size capsule, cylinder;
    drift_text model;   // a path from the scene file, or a name given to drift_game_add_model()
    drift_text variant; // the name of one of that model's; none
    drift_list hull, compound; // as a collider's
    drift_heightfield heightfield;
    drift_vec3 offset; // in the entity's axes; none
    bool shadows;      // true
} drift_mesh_component;
drift_mesh_component drift_mesh_component_defaults(void);
extern const drift_schema drift_mesh_component_schema;

// See drift_decomposition_desc.
typedef struct drift_decomposition {
    uint32_t resolution, max_hulls;
    float tolerance;
} drift_decomposition;

// Static unless the entity has a body. It is scaled by the transform.
typedef struct drift_collider_component {
    drift_shape_form form; // box
    drift_vec3 box;
    float sphere;
    drift_round_size capsule, cylinder;
    drift_text model;    // its triangles; on a body or a sensor, hulls that are cut from them
    drift_list hull;     // of drift_vec3
    drift_list compound; // of drift_collider_part
    drift_heightfield heightfield;
    drift_decomposition decomposition; // how those hulls are cut
    float friction;                    // 0.6
    float restitution;                 // 0
    float density;                     // 1000
    float rolling_resistance;          // 0
    uint32_t layers, mask;             // 1 and all
    bool report_contacts;              // false
    bool sensor;                       // false
    uint32_t group;                    // 0, for none; see drift_game_remove_group()
} drift_collider_component;
drift_collider_component drift_collider_component_defaults(void);
extern const drift_schema drift_collider_component_schema;

// Physics writes the velocities after each step; any other write sets them.
typedef struct drift_body_component {
    drift_body_type type; // dynamic, or kinematic
    drift_vec3 velocity, angular_velocity;
    float linear_damping;  // 0
    float angular_damping; // 0.05
    // See drift_body_desc.
    float gravity_scale;
    drift_vec3 force, torque;
    drift_axes lock_position, lock_rotation;
    bool gyroscopic, bullet;
} drift_body_component;
drift_body_component drift_body_component_defaults(void);
extern const drift_schema drift_body_component_schema;

// On an entity of its own; see drift_joint_desc. Writing a freedom changes the joint, and writing
// anything else makes it again, from where the bodies then are.
typedef struct drift_joint_component {
    drift_dvec3 anchor; // if `has_anchor`; else at `a`, or for a distance or a spring at `b`
    drift_dvec3 end;    // if `has_end`; else at `a`
    drift_joint_type type;
    drift_entity a, b;
    drift_vec3 axis, y_axis;
    float length, cone;
    drift_freedom slide, slide_y, slide_z, turn, turn_y, turn_z;
    float break_force, break_torque;
    bool collide, has_anchor, has_end; // false
    bool broken;                       // reported; clearing it joins the bodies again
} drift_joint_component;
drift_joint_component drift_joint_component_defaults(void);
extern const drift_schema drift_joint_component_schema;

// The transform is at its feet, and turns to face the way it goes. For the first ten fields, see
// drift_character_desc.
typedef struct drift_character_component {
    float radius, height, step_height, max_slope, acceleration, jump_speed, mass, push_force;
    uint32_t layers, mask;
    drift_vec3 move;     // the velocity that it wants
    float turn_speed;    // 12 rad/s; 0 leaves its rotation alone
    float speed;         // 4 m/s, with the player's `move` action at full stretch
    uint32_t player;     // whose actions drive it, if `has_player`
    bool has_player;     // false
    bool grounded;       // reported
    drift_vec3 velocity; // reported
} drift_character_component;
drift_character_component drift_character_component_defaults(void);
extern const drift_schema drift_character_component_schema;

typedef enum drift_route_mode {
    DRIFT_ROUTE_LOOP,
    DRIFT_ROUTE_PING_PONG, // back through every point
    DRIFT_ROUTE_ONCE,      // and stays at the last
} drift_route_mode;

typedef struct drift_route_point {
    drift_dvec3 position; // within its parent, if it has one
    double yaw;
} drift_route_point;

// With a collider and no body. The route decides its position and rotation, and nothing stops it.
typedef struct drift_platform_component {
    double seconds_per_leg; // 3
    double pause_seconds;   // 0; before it leaves each point
    double time;            // into the route; it advances by itself
    drift_route_mode mode;  // loop
    drift_list points;      // of drift_route_point; 2 or more
} drift_platform_component;
drift_platform_component drift_platform_component_defaults(void);
extern const drift_schema drift_platform_component_schema;

// The first is the one seen through. It follows an entity, or else looks from its transform: at
// its target if it has one.
typedef struct drift_camera_component {
    drift_dvec3 target;
    bool has_target;     // false
    float fov;           // vertical, in degrees; 60
    drift_entity follow; // none
    float distance;      // 5 behind what it follows, and less when a wall is in the way
    float height;        // 1.5 above that entity's position is the point it circles
    float yaw;           // 0; the player's heading is added, and `move` is relative to the sum
    float pitch;         // -0.3, to start with
} drift_camera_component;
drift_camera_component drift_camera_component_defaults(void);
extern const drift_schema drift_camera_component_schema;

// The first is the one used. With none, there is a sky.
typedef struct drift_environment_component {
    drift_environment_type type; // sky
    drift_vec3 color;            // 1
    drift_text panorama;         // the path of a Radiance .hdr file; it overrides `type`
} drift_environment_component;
drift_environment_component drift_environment_component_defaults(void);
extern const drift_schema drift_environment_component_schema;

// Replaces the diffuse light from all round, for this entity's mesh.
typedef struct drift_ambient_component {
    drift_vec3 color;     // in nits, the same from every direction; none
    drift_list harmonics; // of up to nine drift_vec3, as in drift_harmonics, added to that
} drift_ambient_component;
drift_ambient_component drift_ambient_component_defaults(void);
extern const drift_schema drift_ambient_component_schema;

DRIFT_END_DECLARATIONS
#endif
