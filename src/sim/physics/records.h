// What a world keeps in its state. No record has a pointer or padding.
#ifndef DRIFT_PHYSICS_RECORDS_H
#define DRIFT_PHYSICS_RECORDS_H

#include "base/state.h"
#include "drift/ground.h"
#include "sim/physics/collision/patch.h"
#include "sim/physics/joints/records.h"

#define DRIFT_NO_INDEX UINT32_MAX

// Bodies move between dense arrays, so that a tick touches only those that are awake.
typedef enum drift_set {
    DRIFT_SET_AWAKE,
    DRIFT_SET_SLEEPING,
    DRIFT_SET_STATIC,
    DRIFT_SET_COUNT,
} drift_set;

// See shelf.h.
typedef enum drift_shelf_kind {
    DRIFT_PAIRS,
    DRIFT_CONTACTS,
    DRIFT_SHELF_COUNT,
} drift_shelf_kind;

// drift_body_type, and one more.
typedef enum drift_role {
    DRIFT_ROLE_DYNAMIC = DRIFT_BODY_DYNAMIC,
    DRIFT_ROLE_KINEMATIC = DRIFT_BODY_KINEMATIC,
    DRIFT_ROLE_STATIC = DRIFT_BODY_STATIC,
    DRIFT_ROLE_CHARACTER,
} drift_role;

typedef struct drift_world_record {
    uint32_t tick_rate, substeps, sleep;
    drift_vec3 gravity;
    uint32_t first_free_body, first_free_annex;
    uint32_t sleeping[DRIFT_SHELF_COUNT]; // how many of each shelf's records are
    uint32_t disorder;   // records that have been put on a shelf out of order; see tidy.c
    uint32_t untidiness; // the sum of that over the ticks
} drift_world_record;

typedef struct drift_shape_record {
    uint64_t content; // the hash of its mesh, hull or compound
    drift_shape_kind kind;
    drift_vec3 half; // of the box or segment inside the radius, or of a box that holds it
    float radius;
    float inner; // the radius of the largest ball inside it, or inside its thinnest part
    float lift;  // from the body's position up to the shape's centre
    // From the body's position to its place, in its own axes. Zero unless it is dynamic.
    drift_vec3 center;
} drift_shape_record;

// What seldom changes about a body, by slot.
typedef struct drift_body_record {
    uint64_t user;
    drift_shape_record shape;
    uint32_t generation; // odd while it lives
    drift_role role;
    drift_set set;
    uint32_t row;                      // in that set; of a dead body, the next free slot
    uint32_t sensor;                   // its row among the sensors, or none
    uint32_t walker;                   // its row among the characters, or none
    uint32_t first_end, end_count;     // its list of pairs
    uint32_t first_joint, joint_count; // and of joints
    float friction, restitution;
    float linear_damping, angular_damping;
    float inverse_mass;
    drift_vec3 inverse_inertia; // about its principal axes
    drift_quat principal_axes;  // from those to its own
    uint32_t layers, mask;
    float gravity_scale, rolling_resistance;
    drift_vec3 force, torque;              // in every step
    uint16_t lock_position, lock_rotation; // drift_axes
    uint16_t gyroscopic, bullet;
} drift_body_record;

// Where a body is. A static or sleeping body has only this.
typedef struct drift_place {
    drift_dvec3 position; // of a dynamic body, its centre of mass; see drift_origin_of()
    drift_quat rotation;
    drift_bounds fat; // holds it with room to spare; pairs are sought only when it moves out
    uint32_t slot;
    float still_time; // seconds for which it has been nearly at rest
} drift_place;

typedef struct drift_motion {
    drift_place place;
    drift_vec3 velocity, angular_velocity;
    drift_vec3 force, torque; // through the next step
    uint64_t colors;          // a bit for each that its contacts and joints have taken
    float stir;               // the farthest that any of its outline moved in the last step
    uint32_t unused;
} drift_motion;

// Two bodies whose fat boxes overlap. The second is always dynamic. Each of its two ends, numbered
// 2 * row + side, is in one body's list.
typedef struct drift_pair {
    uint32_t bodies[2];
    uint32_t next[2], previous[2];
    uint32_t contact; // the first of a chain, one for each patch in which they touch; or none
    int16_t axis[3];  // the direction in which they were last found apart, or zero
    int16_t unused;
} drift_pair;

typedef struct drift_contact_point {
    drift_vec3 anchor; // from the second body's centre, in world axes
    float separation;
    float impulse; // in one substep
    uint32_t id;
} drift_contact_point;

// A patch in which a pair touches, or is about to. The solver reads eight floats at a time from
// `normal`, from each point and from `rolling_impulse`.
typedef struct drift_contact {
    drift_vec3 normal; // from the first body toward the second
    float friction;
    drift_vec3 friction_impulse;
    float twist_impulse;
    drift_contact_point point; // the first, and for most the only one
    drift_vec3 rolling_impulse;
    float total_impulse; // along the normal, in its last tick awake
    float age;           // how far its bodies have moved since the chain's points were found
    uint32_t bodies[2];
    uint32_t pair, next_part;
    uint32_t annex; // or none
    uint8_t point_count;
    uint8_t color; // DRIFT_NO_COLOR unless the solver has it
    uint8_t bounces, rolls;
} drift_contact;

// A contact's points after the first.
typedef struct drift_annex {
    drift_contact_point points[DRIFT_CONTACT_POINTS - 1];
    uint32_t next_free;
    uint32_t unused;
} drift_annex;

// A pair that was last reported as touching.
typedef struct drift_touching {
    drift_body body, other;
    uint64_t body_user, other_user;
} drift_touching;

typedef struct drift_group_member {
    uint64_t group;
    drift_body body; // may have been destroyed
} drift_group_member;

// Those that it has just as its description gives them.
// clang-format off
#define DRIFT_WALKER_SETTINGS(X)                                                                   \
    X(height) X(crouch_height) X(step_height) X(acceleration) X(air_acceleration) X(traction)      \
    X(jump_speed) X(jump_cut) X(coyote_time) X(jump_buffer) X(air_jumps) X(inherit) X(gravity)     \
    X(gravity_scale) X(fall_scale) X(max_fall_speed) X(sink_speed) X(mass) X(push_force)           \
    X(pushable) X(flying) X(has_air_acceleration) X(has_gravity)
// clang-format on

// A character. Its vectors are in world axes.
typedef struct drift_walker {
    uint32_t slot;
    // See drift_character_desc.
    float height, crouch_height, step_height, acceleration, air_acceleration, traction;
    float jump_speed, jump_cut, coyote_time, jump_buffer;
    uint32_t air_jumps;
    float inherit;
    drift_vec3 gravity;
    float gravity_scale, fall_scale, max_fall_speed, sink_speed, mass, push_force;
    uint8_t pushable, flying, has_air_acceleration, has_gravity;
    float min_ground_y; // of the normal of ground that it can stand on

    drift_vec3 wanted;
    drift_vec3 velocity; // its own, apart from what carries it
    drift_vec3 momentum; // a level velocity on top of that, which it cannot steer
    drift_vec3 yielding; // the velocity that the solver takes it to have
    drift_vec3 slope;    // the normal of what it is sliding down, or zero
    drift_body ground;
    drift_vec3 ground_normal;
    float ground_height; // above its feet, which are lower while it rolls over an edge
    float jump_wait;     // seconds left in which a request may be granted
    float grace;         // and in which it may jump, having left the ground
    uint32_t air_jumps_used;
    float buried_time;
    float immersion, landing_speed, turned;
    uint8_t grounded, sliding, swimming, crouched, jumped, sealed;
    uint8_t wants_crouch, holds_jump;
    uint8_t rising, leapt;           // in a jump; and that was out of a liquid
    uint8_t placed, shoved, escaped; // since its last step: made or teleported, struck, freed
    uint8_t unused[3];
} drift_walker;

typedef struct drift_pool {
    drift_dvec3 position; // of its sensor, when last seen
    drift_body sensor;    // may have been destroyed
    drift_liquid liquid;
    uint32_t stirring; // ticks for which it still wakes what is in it
} drift_pool;

typedef struct drift_world_arrays {
    drift_state_array *world;                      // one drift_world_record
    drift_state_array *bodies;                     // drift_body_record
    drift_state_array *places[DRIFT_SET_COUNT];    // drift_motion if awake, else drift_place
    drift_state_array *moved;                      // slots whose fat boxes are new; may repeat
    drift_state_array *shelves[DRIFT_SHELF_COUNT]; // drift_pair and drift_contact
    drift_state_array *annexes;                    // drift_annex
    drift_state_array *sensors;                    // slots
    drift_state_array *overlaps;                   // drift_sensor_event, sorted
    drift_state_array *walkers;                    // drift_walker
    drift_state_array *reporters; // handles of the bodies that report contacts; may be stale
    drift_state_array *touching;  // drift_touching, sorted
    drift_state_array *members;   // drift_group_member
    drift_state_array *pools;     // drift_pool
    drift_joint_arrays joints;
} drift_world_arrays;

bool drift_world_arrays_taken(const drift_state *state);
void drift_world_arrays_register(drift_world_arrays *arrays, drift_state *state);
void drift_world_arrays_unregister(drift_world_arrays *arrays, drift_state *state);

#endif
