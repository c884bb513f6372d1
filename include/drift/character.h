// drift/character.h: a capsule that walks, climbs steps, jumps, crouches, swims and pushes things,
// and the platforms that carry it. See docs/characters.md.
//
// A character is a body whose position is at its feet, and drift_world_step() moves it. Destroy,
// find and teleport it with the calls of drift/physics.h; a rotation given to it there is ignored.
// drift_body_set_velocity() throws it, and an impulse knocks it back. "Level" is across its own up.
#ifndef DRIFT_CHARACTER_H
#define DRIFT_CHARACTER_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_character_desc {
    drift_dvec3 position; // of its feet
    drift_vec3 up;        // +Y; of any length but zero
    uint64_t user;

    float radius;        // 0.35
    float height;        // 1.8, and at least twice the radius
    float crouch_height; // 1.1, held between those two
    float step_height;   // 0.35; it walks up and down ledges this high
    float max_slope;     // 45 degrees; it slides down anything steeper

    float acceleration;     // 0, which takes the wanted velocity at once; else m/s^2
    float air_acceleration; // if `has_air_acceleration`, and then 0 is no steering; else the same
    float traction;         // 12 m/s^2, at which the ground takes away a throw or a knock

    float jump_speed;   // 5 m/s upward
    float jump_cut;     // 0; the share of its rising speed that it loses when the jump is let go
    float coyote_time;  // 0.1 s after walking off an edge, in which it can still jump
    float jump_buffer;  // 0.1 s, for which a request to jump waits for a landing
    uint32_t air_jumps; // 0
    float inherit;      // 0; the share of its ground's velocity that it takes into the air

    drift_vec3 gravity;   // if `has_gravity`; else as strong as the world's, and against its up
    float gravity_scale;  // 1
    float fall_scale;     // 1; multiplies that on the way down
    float max_fall_speed; // 60 m/s
    float sink_speed;     // -0.8 m/s, at which it sinks when it swims neither up nor down

    float mass;            // 80 kg, with which it weighs on bodies and meets them
    float push_force;      // 1200 N at most, on the bodies that it walks into
    uint32_t layers, mask; // 1 and all, as a body has them
    bool pushable;         // true; else dynamic bodies stop against it as against a wall
    bool flying;           // false; true has no gravity, and goes up and down as it wants
    bool has_air_acceleration, has_gravity; // false
} drift_character_desc;
drift_character_desc drift_character_defaults(void);

// A refusal gives the null handle and leaves the world usable.
drift_body drift_character_create(drift_world *world, const drift_character_desc *desc,
                                  drift_error *error);
// Takes all but the first three fields, and leaves it moving as it was. It grows when there is
// room. A refusal changes nothing.
bool drift_character_change(drift_world *world, drift_body character,
                            const drift_character_desc *desc, drift_error *error);
// Turns it by the shortest way, and so may be called in every tick, as on a small planet.
// drift_body_rotation() is the sum of those turns.
void drift_character_set_up(drift_world *world, drift_body character, drift_vec3 up);

// Sets the velocity that it wants, in world axes, until the next call. The part along its up counts
// only while it swims or flies.
void drift_character_move(drift_world *world, drift_body character, drift_vec3 velocity);
// Asks for one jump: from the ground, from the surface of a liquid, or in the air if it has one
// left.
void drift_character_jump(drift_world *world, drift_body character);
// Lets go of that jump, which `jump_cut` then shortens.
void drift_character_end_jump(drift_world *world, drift_body character);
// Holds until the next call. It stands up only when there is room.
void drift_character_crouch(drift_world *world, drift_body character, bool crouch);

typedef struct drift_character_status {
    drift_vec3 velocity;      // over the last step, with walls and slopes taken into account
    drift_vec3 own_velocity;  // without that of what carries it
    drift_body ground;        // what it stands on; null in the air and on analytic ground
    drift_vec3 ground_normal; // zero in the air
    float height;             // as it now stands
    float immersion;          // the share of that height which is in a liquid
    float landing_speed;      // at which it met its ground in the last step; else 0
    float turned;             // radians about its up by which its ground turned in the last step
    bool grounded;
    bool sliding; // down what is too steep to stand on
    bool swimming, crouched;
    bool jumped; // in the last step
    bool sealed; // it is buried, and has found no way out within twice its height
} drift_character_status;
drift_character_status drift_character_get_status(const drift_world *world, drift_body character);

// A step of a moving platform. Any kinematic body carries its riders; this also looks ahead for
// them.
typedef struct drift_platform_step {
    const drift_body *bodies; // kinematic: the deck, and then any that are fixed to it
    uint32_t body_count;
    drift_dvec3 position; // where the deck should be after the next drift_world_step()
    drift_quat rotation;
    bool unstoppable; // true goes on regardless, and scrapes a rider off
} drift_platform_step;

// Gives the bodies the velocities that get them there. If that would take a rider into a wall or a
// ceiling, it stops them instead and returns false.
bool drift_platform_advance(drift_world *world, const drift_platform_step *step);

DRIFT_END_DECLARATIONS
#endif
