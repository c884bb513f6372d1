// drift/character.h: an upright capsule that walks, climbs steps, jumps and pushes things.
//
// A character is a body whose position is at its feet, and drift_world_step() moves it. Destroy,
// find and teleport it with the calls of drift/physics.h; it never turns, so a rotation given to
// it is ignored. drift_body_set_velocity() throws it. Up is +Y, and it falls by gravity's Y part.
#ifndef DRIFT_CHARACTER_H
#define DRIFT_CHARACTER_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_character_desc {
    drift_dvec3 position; // of its feet
    float radius;         // 0.35
    float height;         // 1.8, and at least twice the radius
    float step_height;    // 0.35; it walks up and down ledges this high
    float max_slope;      // 45 degrees; it slides down anything steeper
    float acceleration;   // 0, which takes the wanted velocity at once; else m/s^2
    float jump_speed;     // 5 m/s upward
    float mass;           // 80 kg, with which it weighs on the body that it stands on
    float push_force;     // 1200 N at most, on the bodies that it walks into
    uint64_t user;
    uint32_t layers, mask; // 1 and all, as a body has them
} drift_character_desc;
drift_character_desc drift_character_defaults(void);

// A refusal gives the null handle and leaves the world usable.
drift_body drift_character_create(drift_world *world, const drift_character_desc *desc,
                                  drift_error *error);

// Sets the velocity that it wants, in world axes, until the next call. The Y part is ignored.
void drift_character_move(drift_world *world, drift_body character, drift_vec3 velocity);
// Asks for one jump, which comes at the next step if it is on the ground or left it within the
// last tenth of a second. Otherwise the request waits a tenth of a second for a landing.
void drift_character_jump(drift_world *world, drift_body character);

typedef struct drift_character_status {
    drift_vec3 velocity;     // over the last step, with walls and slopes taken into account
    drift_vec3 own_velocity; // without that of what carries it
    bool grounded;
    bool jumped;              // in the last step
    drift_body ground;        // what it stands on, or null
    drift_vec3 ground_normal; // zero in the air
} drift_character_status;
drift_character_status drift_character_get_status(const drift_world *world, drift_body character);

DRIFT_END_DECLARATIONS
#endif
