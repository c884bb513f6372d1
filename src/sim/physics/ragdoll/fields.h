// Schema rows that a ragdoll's description shares with its component, as in ../fields.h.
#ifndef DRIFT_PHYSICS_RAGDOLL_FIELDS_H
#define DRIFT_PHYSICS_RAGDOLL_FIELDS_H

#include "drift/ragdoll.h"
#include "sim/physics/fields.h"

#define DRIFT_FIGURE_REACH 1000.0f // metres from its origin, along each axis
#define DRIFT_FIGURE_RANGE DRIFT_RANGE(-DRIFT_FIGURE_REACH, DRIFT_FIGURE_REACH)
#define DRIFT_BONE_TURN_RANGE DRIFT_RANGE(-DRIFT_PIF, DRIFT_PIF)

// clang-format off
#define DRIFT_RAGDOLL_FIELDS(owner)                                                                \
    {DRIFT_FIELD(owner, mass, F32), .initial = {70}, DRIFT_RANGE(0.001, 1000000), .unit = "kg",    \
     .help = "Of all its bones"},                                                                  \
    {DRIFT_FIELD(owner, friction, F32), .initial = {0.8}, DRIFT_RANGE(0, 1000),                    \
     .help = "Grip; a pair takes the geometric mean"},                                             \
    {DRIFT_FIELD(owner, self_collision, BOOL), .initial = {1},                                     \
     .help = "Whether its bones meet each other; those that share an end never do"},               \
    DRIFT_LAYER_FIELDS(owner)

#define DRIFT_EFFORT_FIELDS(owner)                                                                 \
    {DRIFT_FIELD(owner, power, F32), DRIFT_RANGE(0, 1),                                            \
     .help = "How hard its joints work toward the animated pose"},                                 \
    {DRIFT_FIELD(owner, support, F32), DRIFT_RANGE(0, 1),                                          \
     .help = "How firmly its hips are held where that pose has them"}

#define DRIFT_SMALLEST_BONE_FIELD(owner)                                                           \
    {DRIFT_FIELD(owner, smallest, F32), .initial = {0.1}, DRIFT_RANGE(0.001, 1),                   \
     .help = "A part under this share of the figure's size has no bone, and goes with its parent"}
// clang-format on

#endif
