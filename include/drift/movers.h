// drift/movers.h: the components of characters, and of what they stand on and swim in. See
// docs/characters.md and docs/platforms.md. They come with the physics module.
#ifndef DRIFT_MOVERS_H
#define DRIFT_MOVERS_H

#include "drift/transform.h"

DRIFT_BEGIN_DECLARATIONS

// The transform is at its feet, and turns to face the way it goes. Any field may be written in
// play.
typedef struct drift_character_component {
    // See drift_character_desc.
    float radius, height, crouch_height, step_height, max_slope;
    float acceleration, air_acceleration, traction;
    float jump_speed, jump_cut, coyote_time, jump_buffer;
    uint32_t air_jumps;
    float inherit;
    drift_vec3 gravity;
    float gravity_scale, fall_scale, max_fall_speed, sink_speed, mass, push_force;
    uint32_t layers, mask;
    bool pushable, flying, has_air_acceleration, has_gravity;

    drift_vec3 move;   // the velocity that it wants
    drift_vec3 travel; // a velocity on top of that, which lasts a tick and does not turn it
    drift_vec3 up;     // +Y
    bool crouch;       // whether it wants to
    float turn_speed;  // 12 rad/s; 0 leaves its heading alone

    // With `has_player`, that player's actions write `move` and `crouch`, and make it jump.
    uint32_t player;
    bool has_player;    // false
    float speed;        // 4 m/s, with the `move` action at full stretch
    float crouch_speed; // 2
    float swim_speed;   // 2.5

    // Reported; see drift_character_status.
    bool grounded, sliding, swimming, crouched;
    drift_vec3 velocity;  // its own, without that of what carries it; a write throws it
    drift_entity support; // what it stands on; null in the air and on a `ground`
    drift_quat axes;      // from +Y to its up, by way of every turn that its up has made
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

#define DRIFT_PLATFORM_MAX_SPEED 6.0             // m/s
#define DRIFT_PLATFORM_MAX_TURN_SPEED (DRIFT_PI) // rad/s

// With a collider and no body. It has a route of `points`, or else a `target`.
typedef struct drift_platform_component {
    double seconds_per_leg; // 3
    double pause_seconds;   // 0; before it leaves each point
    double time;            // into the route; it advances by itself
    drift_route_mode mode;  // loop
    drift_list points;      // of drift_route_point; 2 or more

    double progress; // reports the legs done, with the share of the present one

    drift_dvec3 target; // within its parent, as a point is
    double target_yaw;
    bool has_target, has_target_yaw; // false
    float speed;                     // 2 m/s, toward its target
    float turn_speed;                // 1 rad/s

    bool unstoppable; // false, so that it waits while its rider is against a wall or a ceiling
    bool blocked;     // reports that it does
} drift_platform_component;
drift_platform_component drift_platform_component_defaults(void);
extern const drift_schema drift_platform_component_schema;

// The command "create_platform": a box, in the active place, that waits for a target.
typedef struct drift_create_platform {
    const char *id;       // its name, from drift_game_make_id()
    drift_dvec3 position; // within that place
    double yaw;
    drift_vec3 size;   // 2, 0.2 and 2
    drift_entity like; // whose `material` it takes; none
} drift_create_platform;
drift_create_platform drift_create_platform_defaults(void);
extern const drift_schema drift_create_platform_schema;

// The command "retarget_platform", for one in the active place that has no route.
typedef struct drift_retarget_platform {
    drift_entity platform;
    drift_dvec3 position;
    double yaw;
    bool has_yaw; // false, which leaves it turning as it was
} drift_retarget_platform;
extern const drift_schema drift_retarget_platform_schema;

// The command "remove_platform", for one in the active place that was created and has no children.
typedef struct drift_remove_platform {
    drift_entity platform;
} drift_remove_platform;
extern const drift_schema drift_remove_platform_schema;

// Adds height * sin(2 pi * distance / length + phase), where the distance is along a heading.
typedef struct drift_swell {
    float height, length; // 1 and 20
    float yaw, phase;     // 0, which runs along -Z; and 0
} drift_swell;

// Adds height * (1 - (distance / radius)^2)^2 within its radius.
typedef struct drift_mound {
    drift_vec2 center;    // along the pad's X and Z
    float height, radius; // 1 and 5
} drift_mound;

// A pad of analytic ground through the entity's position, which its rotation tilts; see
// drift_ground. Its swells and mounds are in its own axes, and rise straight up.
typedef struct drift_ground_component {
    drift_vec2 size;           // along its X and Z, if `has_size`; else it has no end
    bool has_size;             // false
    drift_list swells, mounds; // up to 64 of drift_swell, and of drift_mound
} drift_ground_component;
drift_ground_component drift_ground_component_defaults(void);
extern const drift_schema drift_ground_component_schema;

// Fills the entity's collider, which is a box and becomes a sensor; see drift_liquid.
typedef struct drift_liquid_component {
    float density, drag;
    drift_vec3 flow;
} drift_liquid_component;
drift_liquid_component drift_liquid_component_defaults(void);
extern const drift_schema drift_liquid_component_schema;

DRIFT_END_DECLARATIONS
#endif
