// Schema rows that the physics descriptions share with the scene components. Each macro takes a
// struct that has members of these names and types, and gives rows with no comma after the last.
#ifndef DRIFT_PHYSICS_FIELDS_H
#define DRIFT_PHYSICS_FIELDS_H

#include "drift/physics.h"
#include "drift/schema.h"

#define DRIFT_SIZE_RANGE DRIFT_RANGE(DRIFT_PHYSICS_MIN_SIZE, DRIFT_PHYSICS_MAX_SIZE)
#define DRIFT_SPEED_RANGE DRIFT_RANGE(-DRIFT_PHYSICS_MAX_SPEED, DRIFT_PHYSICS_MAX_SPEED)
#define DRIFT_PACE_RANGE DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SPEED)
#define DRIFT_POSITION_RANGE DRIFT_RANGE(-DRIFT_PHYSICS_MAX_POSITION, DRIFT_PHYSICS_MAX_POSITION)

#define DRIFT_MAX_FORCE 1.0e15
#define DRIFT_MAX_GRAVITY_SCALE 1000
#define DRIFT_FORCE_RANGE DRIFT_RANGE(-DRIFT_MAX_FORCE, DRIFT_MAX_FORCE)

#define DRIFT_GRAVITY_RANGE DRIFT_RANGE(-10000, 10000)

extern const char *const drift_axes_names[];
extern const drift_schema drift_liquid_limits;

// `owner` begins the message, as in "body.shape.radius is ...".
bool drift_shape_check(const drift_shape *shape, const char *owner, drift_error *error);

// clang-format off
#define DRIFT_LAYER_FIELDS(owner)                                                                  \
    {DRIFT_FIELD(owner, layers, U32), .initial = {1}, .layered = true,                             \
     .help = "A bit for each layer that it is in"},                                                \
    {DRIFT_FIELD(owner, mask, U32), .initial = {UINT32_MAX}, .layered = true,                      \
     .help = "A bit for each layer that it meets; both of a pair must agree"}

#define DRIFT_WORLD_FIELDS(owner)                                                                  \
    {DRIFT_FIELD(owner, tick_rate, U32), .initial = {60}, DRIFT_RANGE(1, 1000), .unit = "Hz",      \
     .help = "Ticks in a second"},                                                                 \
    {DRIFT_FIELD(owner, gravity, VEC3), .initial = {0, -9.81, 0}, DRIFT_GRAVITY_RANGE,             \
     .unit = "m/s^2", .help = "The acceleration of a falling body"},                               \
    {DRIFT_FIELD(owner, sleep, BOOL), .initial = {1},                                              \
     .help = "Whether bodies at rest stop being simulated until they are disturbed"},              \
    {DRIFT_FIELD(owner, substeps, U32), .initial = {4}, DRIFT_RANGE(1, 64),                        \
     .help = "Solver steps in a tick; more make tall stacks steadier and joints firmer"}

#define DRIFT_DECOMPOSITION_FIELDS(owner)                                                          \
    {DRIFT_FIELD(owner, resolution, U32), .initial = {48}, DRIFT_RANGE(8, 128),                    \
     .help = "Cells along the longest side of a mesh that is cut into hulls"},                     \
    {DRIFT_FIELD(owner, max_hulls, U32), .initial = {32},                                          \
     DRIFT_RANGE(1, DRIFT_COMPOUND_MAX_PARTS), .help = "The most hulls that it is cut into"},      \
    {DRIFT_FIELD(owner, tolerance, F32), .initial = {0.01}, DRIFT_RANGE(0, 1000),                  \
     .help = "The empty space that the hulls may take in, as a share of the solid"}

#define DRIFT_COLLIDER_FIELDS(owner)                                                               \
    {DRIFT_FIELD(owner, friction, F32), .initial = {0.6}, DRIFT_RANGE(0, 1000),                    \
     .help = "Grip; a pair takes the geometric mean"},                                             \
    {DRIFT_FIELD(owner, restitution, F32), DRIFT_RANGE(0, 1),                                      \
     .help = "The share of its speed that a bounce keeps; a pair takes the larger"},               \
    {DRIFT_FIELD(owner, density, F32), .initial = {1000}, DRIFT_RANGE(0.001, 1000000),             \
     .unit = "kg/m^3", .help = "Mass for each unit of volume"},                                    \
    {DRIFT_FIELD(owner, rolling_resistance, F32), DRIFT_RANGE(0, 10),                              \
     .help = "The share of its load that holds back a round body; a pair takes the larger"},       \
    DRIFT_LAYER_FIELDS(owner),                                                                     \
    {DRIFT_FIELD(owner, report_contacts, BOOL),                                                    \
     .help = "Whether the world lists what touches it after each tick"},                           \
    {DRIFT_FIELD(owner, sensor, BOOL),                                                             \
     .help = "Whether it only reports what enters and leaves it, and touches nothing"}

#define DRIFT_BODY_FIELDS(owner)                                                                   \
    {DRIFT_FIELD(owner, velocity, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s",                         \
     .help = "The velocity of its centre"},                                                        \
    {DRIFT_FIELD(owner, angular_velocity, VEC3), DRIFT_SPEED_RANGE, .unit = "rad/s",               \
     .help = "Its spin, in world axes"},                                                           \
    {DRIFT_FIELD(owner, linear_damping, F32), DRIFT_RANGE(0, 1000), .unit = "1/s",                 \
     .help = "How fast it loses velocity"},                                                        \
    {DRIFT_FIELD(owner, angular_damping, F32), .initial = {0.05}, DRIFT_RANGE(0, 1000),            \
     .unit = "1/s", .help = "How fast it loses spin"},                                             \
    {DRIFT_FIELD(owner, gravity_scale, F32), .initial = {1},                                       \
     DRIFT_RANGE(-DRIFT_MAX_GRAVITY_SCALE, DRIFT_MAX_GRAVITY_SCALE),                               \
     .help = "Multiplies the gravity that it feels"},                                              \
    {DRIFT_FIELD(owner, force, VEC3), DRIFT_FORCE_RANGE, .unit = "N",                              \
     .help = "Acts on its centre in every tick, in world axes"},                                   \
    {DRIFT_FIELD(owner, torque, VEC3), DRIFT_FORCE_RANGE, .unit = "N m",                           \
     .help = "Acts on it in every tick, in world axes"},                                           \
    {DRIFT_FIELD(owner, lock_position, ENUM), .choices = drift_axes_names,                         \
     .help = "The world's axes that it does not move along"},                                      \
    {DRIFT_FIELD(owner, lock_rotation, ENUM), .choices = drift_axes_names,                         \
     .help = "The world's axes that it does not turn about"},                                      \
    {DRIFT_FIELD(owner, gyroscopic, BOOL),                                                         \
     .help = "Whether it precesses and tumbles, as a top does"},                                   \
    {DRIFT_FIELD(owner, bullet, BOOL),                                                             \
     .help = "Whether it is also kept from passing through moving bodies"}

#define DRIFT_GAIT_FIELDS(owner)                                                                   \
    {DRIFT_FIELD(owner, step_height, F32), .initial = {0.35}, DRIFT_RANGE(0, 100), .unit = "m",    \
     .help = "The highest ledge that it walks up or down"},                                        \
    {DRIFT_FIELD(owner, acceleration, F32), DRIFT_RANGE(0, 100000), .unit = "m/s^2",               \
     .help = "How fast it reaches the wanted velocity; 0 takes it at once"},                       \
    {DRIFT_FIELD(owner, traction, F32), .initial = {12}, DRIFT_RANGE(0, 100000), .unit = "m/s^2",  \
     .help = "How fast the ground takes away a throw, a knock or a slide"},                        \
    {DRIFT_FIELD(owner, jump_speed, F32), .initial = {5}, DRIFT_PACE_RANGE, .unit = "m/s",         \
     .help = "Its upward speed as it leaves the ground"},                                          \
    {DRIFT_FIELD(owner, jump_cut, F32), DRIFT_RANGE(0, 1),                                         \
     .help = "The share of its rising speed that it loses when the jump is let go"},               \
    {DRIFT_FIELD(owner, coyote_time, F32), .initial = {0.1}, DRIFT_RANGE(0, 10), .unit = "s",      \
     .help = "How long after walking off an edge it can still jump"},                              \
    {DRIFT_FIELD(owner, jump_buffer, F32), .initial = {0.1}, DRIFT_RANGE(0, 10), .unit = "s",      \
     .help = "How long a request to jump waits for a landing"},                                    \
    {DRIFT_FIELD(owner, air_jumps, U32),                                                           \
     .help = "How many more jumps it has before it lands"},                                        \
    {DRIFT_FIELD(owner, inherit, F32), DRIFT_RANGE(0, 1),                                          \
     .help = "The share of its ground's velocity that it takes into the air"},                     \
    {DRIFT_FIELD(owner, gravity_scale, F32), .initial = {1}, DRIFT_RANGE(0, 1000),                 \
     .help = "Multiplies the gravity that it feels"},                                              \
    {DRIFT_FIELD(owner, fall_scale, F32), .initial = {1}, DRIFT_RANGE(0, 1000),                    \
     .help = "Multiplies that again on the way down"},                                             \
    {DRIFT_FIELD(owner, max_fall_speed, F32), .initial = {60}, DRIFT_PACE_RANGE, .unit = "m/s",    \
     .help = "The most that gravity gives it"},                                                    \
    {DRIFT_FIELD(owner, sink_speed, F32), .initial = {-0.8}, DRIFT_SPEED_RANGE, .unit = "m/s",     \
     .help = "In a liquid, while it swims neither up nor down; below 0 it floats"},                \
    {DRIFT_FIELD(owner, mass, F32), .initial = {80}, DRIFT_RANGE(0, 1000000), .unit = "kg",        \
     .help = "With which it weighs on bodies, and meets them"},                                    \
    {DRIFT_FIELD(owner, push_force, F32), .initial = {1200}, DRIFT_RANGE(0, 1e8), .unit = "N",     \
     .help = "The most with which it pushes the bodies that it walks into"}

#define DRIFT_CHARACTER_FIELDS(owner)                                                              \
    {DRIFT_FIELD(owner, radius, F32), .initial = {0.35}, DRIFT_RANGE(0.05, 50), .unit = "m",       \
     .help = "The radius of its capsule"},                                                         \
    {DRIFT_FIELD(owner, height, F32), .initial = {1.8}, DRIFT_RANGE(0.1, 100), .unit = "m",        \
     .help = "From its feet to the top of its head; at least twice the radius"},                   \
    {DRIFT_FIELD(owner, crouch_height, F32), .initial = {1.1}, DRIFT_RANGE(0, 100), .unit = "m",   \
     .help = "While it crouches; held between twice its radius and its height"},                   \
    {DRIFT_FIELD(owner, max_slope, F32), .initial = {45}, DRIFT_RANGE(0, 89), .unit = "degrees",   \
     .help = "The steepest ground that it stands on"},                                             \
    DRIFT_GAIT_FIELDS(owner),                                                                      \
    DRIFT_OPTIONAL(owner, air_acceleration, F32, DRIFT_RANGE(0, 100000), .unit = "m/s^2",          \
     .help = "In place of `acceleration` while it is in the air; 0 is no steering"),               \
    DRIFT_OPTIONAL(owner, gravity, VEC3, DRIFT_GRAVITY_RANGE, .unit = "m/s^2",                     \
     .help = "Its own; else as strong as the world's, and against its `up`"),                      \
    {DRIFT_FIELD(owner, up, VEC3), .initial = {0, 1, 0}, DRIFT_POSITION_RANGE,                     \
     .help = "From its feet to its head; of any length but zero"},                                 \
    {DRIFT_FIELD(owner, pushable, BOOL), .initial = {1},                                           \
     .help = "Whether dynamic bodies knock it about"},                                             \
    {DRIFT_FIELD(owner, flying, BOOL),                                                             \
     .help = "Whether it has no gravity, and goes up and down as it wants"},                       \
    DRIFT_LAYER_FIELDS(owner)

#define DRIFT_LIQUID_FIELDS(owner)                                                                 \
    {DRIFT_FIELD(owner, density, F32), .initial = {1000}, DRIFT_RANGE(0, 1e6), .unit = "kg/m^3",   \
     .help = "What is less dense floats"},                                                         \
    {DRIFT_FIELD(owner, drag, F32), .initial = {2}, DRIFT_RANGE(0, 1000), .unit = "1/s",           \
     .help = "How fast it brings a body as dense as itself to its own velocity"},                  \
    {DRIFT_FIELD(owner, flow, VEC3), DRIFT_SPEED_RANGE, .unit = "m/s",                             \
     .help = "Its velocity, in world axes"}
// clang-format on

#endif
