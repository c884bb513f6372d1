// Schema rows that a vehicle's description shares with its components, as in ../fields.h.
#ifndef DRIFT_PHYSICS_VEHICLE_FIELDS_H
#define DRIFT_PHYSICS_VEHICLE_FIELDS_H

#include "drift/vehicle.h"
#include "sim/physics/fields.h"

#define DRIFT_WHEEL_POSITION_RANGE DRIFT_RANGE(-DRIFT_PHYSICS_MAX_SIZE, DRIFT_PHYSICS_MAX_SIZE)

// clang-format off
#define DRIFT_TUNING_FIELDS(owner)                                                                 \
    {DRIFT_FIELD(owner, travel, F32), .initial = {0.3}, DRIFT_RANGE(0.001, 100), .unit = "m",      \
     .help = "A wheel rises by two thirds of this, and hangs by the rest"},                        \
    {DRIFT_FIELD(owner, frequency, F32), .initial = {1.8}, DRIFT_RANGE(0.1, 100), .unit = "Hz",    \
     .help = "Of the body on its springs: 1 for a lorry, and 3 for a racer"},                      \
    {DRIFT_FIELD(owner, damping, F32), .initial = {0.55}, DRIFT_RANGE(0, 10),                      \
     .help = "Of the springs; 1 just stops it from bouncing"},                                     \
    {DRIFT_FIELD(owner, anti_roll, F32), .initial = {0.5}, DRIFT_RANGE(0, 4),                      \
     .help = "The share that bars between opposite wheels add to its stiffness in roll"},          \
    {DRIFT_FIELD(owner, lean, F32), .initial = {0.4}, DRIFT_RANGE(0, 1),                           \
     .help = "At 1 it leans, dives and rolls over as a real one does, and at 0 it never does"},    \
    {DRIFT_FIELD(owner, acceleration, F32), .initial = {7}, DRIFT_RANGE(0, 1000), .unit = "m/s^2", \
     .help = "In first gear; each other gives less, as it is faster"},                             \
    {DRIFT_FIELD(owner, top_speed, F32), .initial = {55}, DRIFT_RANGE(0.1, 500), .unit = "m/s",    \
     .help = "At which the last gear runs out"},                                                   \
    {DRIFT_FIELD(owner, gears, U32), .initial = {5}, DRIFT_RANGE(1, DRIFT_VEHICLE_MAX_GEARS),      \
     .help = "Forward ones, evenly spaced in speed"},                                              \
    {DRIFT_FIELD(owner, shift_time, F32), .initial = {0.2}, DRIFT_RANGE(0, 10), .unit = "s",       \
     .help = "For which a change of gear leaves it without drive"},                                \
    {DRIFT_FIELD(owner, idle_rpm, F32), .initial = {900}, DRIFT_RANGE(0, 100000),                  \
     .help = "The least that it reports"},                                                         \
    {DRIFT_FIELD(owner, max_rpm, F32), .initial = {7000}, DRIFT_RANGE(0, 100000),                  \
     .help = "What it reports at the end of a gear"},                                              \
    {DRIFT_FIELD(owner, braking, F32), .initial = {10}, DRIFT_RANGE(0, 1000), .unit = "m/s^2",     \
     .help = "With the brake full on, if the tyres can give it"},                                  \
    {DRIFT_FIELD(owner, coasting, F32), .initial = {0.6}, DRIFT_RANGE(0, 1000), .unit = "m/s^2",   \
     .help = "How fast it slows with no throttle"},                                                \
    {DRIFT_FIELD(owner, drag, F32), .initial = {0.0004}, DRIFT_RANGE(0, 1), .unit = "1/m",         \
     .help = "The air slows it by this times the square of its speed"},                            \
    {DRIFT_FIELD(owner, steering, F32), .initial = {0.55}, DRIFT_RANGE(0, 1.2), .unit = "rad",     \
     .help = "Full lock; at speed, it steers only as much as the tyres can use"},                  \
    {DRIFT_FIELD(owner, steer_speed, F32), .initial = {5}, DRIFT_RANGE(0.01, 1000), .unit = "1/s", \
     .help = "How fast the wheels follow `steer`"},                                                \
    {DRIFT_FIELD(owner, grip, F32), .initial = {1.2}, DRIFT_RANGE(0.001, 100),                     \
     .help = "A tyre's most force along it, over its load, on ground of friction 0.6"},            \
    {DRIFT_FIELD(owner, side_grip, F32), .initial = {1.4}, DRIFT_RANGE(0.001, 100),                \
     .help = "Likewise, across it"},                                                               \
    {DRIFT_FIELD(owner, peak_slip, F32), .initial = {0.2}, DRIFT_RANGE(0.01, 0.9),                 \
     .help = "The slip at which a tyre grips most; less feels sharper"},                           \
    {DRIFT_FIELD(owner, sliding_grip, F32), .initial = {0.7}, DRIFT_RANGE(0, 1),                   \
     .help = "The share of its grip that is left at a slip of 1"},                                 \
    {DRIFT_FIELD(owner, stability, F32), .initial = {0.5}, DRIFT_RANGE(0, 1),                      \
     .help = "Gives the unsteered wheels more side grip, and steers into a skid"},                 \
    {DRIFT_FIELD(owner, manual, BOOL), .help = "Whether it keeps to the `gear` that it is given"}, \
    {DRIFT_FIELD(owner, anti_lock, BOOL), .initial = {1},                                          \
     .help = "Keeps the brake from locking a wheel"},                                              \
    {DRIFT_FIELD(owner, traction_control, BOOL), .initial = {1},                                   \
     .help = "Keeps the engine from spinning one"},                                                \
    {DRIFT_FIELD(owner, holds, BOOL), .initial = {1},                                              \
     .help = "With no throttle, it keeps its brake on once it has stopped"}

#define DRIFT_CONTROL_FIELDS(owner)                                                                \
    {DRIFT_FIELD(owner, throttle, F32), DRIFT_RANGE(-1, 1),                                        \
     .help = "Below 0 it brakes, and an automatic then reverses"},                                 \
    {DRIFT_FIELD(owner, steer, F32), DRIFT_RANGE(-1, 1), .help = "Above 0 is to the right"},       \
    {DRIFT_FIELD(owner, brake, F32), DRIFT_RANGE(0, 1), .help = "Acts on every wheel"},            \
    {DRIFT_FIELD(owner, handbrake, F32), DRIFT_RANGE(0, 1), .help = "Locks the wheels that have it"}

#define DRIFT_WHEEL_FIELDS(owner)                                                                  \
    {DRIFT_FIELD(owner, radius, F32), .initial = {0.35}, DRIFT_RANGE(0.001, 100), .unit = "m",     \
     .help = "From its hub to the ground"},                                                        \
    {DRIFT_FIELD(owner, drive, F32), .initial = {1}, DRIFT_RANGE(0, 1),                            \
     .help = "Its part of the engine's force, against the others'"},                               \
    {DRIFT_FIELD(owner, grip, F32), .initial = {1}, DRIFT_RANGE(0, 100),                           \
     .help = "Multiplies the vehicle's"}
// clang-format on

#endif
