// Schema rows that a sheet's description shares with its component, as in ../fields.h.
#ifndef DRIFT_PHYSICS_CLOTH_FIELDS_H
#define DRIFT_PHYSICS_CLOTH_FIELDS_H

#include "drift/cloth.h"
#include "sim/physics/fields.h"

#define DRIFT_MAX_WIND 200
#define DRIFT_WIND_RANGE DRIFT_RANGE(-DRIFT_MAX_WIND, DRIFT_MAX_WIND)

extern const drift_schema drift_cloth_grid_schema, drift_fabric_schema;

// clang-format off
#define DRIFT_FABRIC_FIELDS(owner)                                                                 \
    {DRIFT_FIELD(owner, density, F32), .initial = {0.2}, DRIFT_RANGE(0.001, 1000),                 \
     .unit = "kg/m^2", .help = "Mass for each unit of area"},                                      \
    {DRIFT_FIELD(owner, stretch, F32), DRIFT_RANGE(0, 1000), .unit = "m/N",                        \
     .help = "The share by which it lengthens under a newton on each metre of width"},             \
    {DRIFT_FIELD(owner, stiffness, F32), .initial = {0.0001},  DRIFT_RANGE(0, 1000),               \
     .unit = "N m", .help = "Against bending; canvas has 0.001, and card 0.1"},                    \
    {DRIFT_FIELD(owner, damping, F32), .initial = {0.1}, DRIFT_RANGE(0, 1000), .unit = "1/s",      \
     .help = "How fast it loses velocity"},                                                        \
    {DRIFT_FIELD(owner, drag, F32), .initial = {1}, DRIFT_RANGE(0, 10),                            \
     .help = "The coefficient of the air's force along the flow"},                                 \
    {DRIFT_FIELD(owner, lift, F32), .initial = {1}, DRIFT_RANGE(0, 10), .help = "And across it"},  \
    {DRIFT_FIELD(owner, thickness, F32), .initial = {0.02}, DRIFT_RANGE(0.001, 10), .unit = "m",   \
     .help = "How far its points keep from colliders"},                                            \
    {DRIFT_FIELD(owner, friction, F32), DRIFT_RANGE(0, 1000),                                      \
     .help = "Grip; a pair takes the geometric mean"},                                             \
    {DRIFT_FIELD(owner, push, F32), DRIFT_RANGE(0, 1),                                             \
     .help = "The share of its impulses that bodies feel, in the next tick"},                      \
    {DRIFT_FIELD(owner, self_distance, F32), DRIFT_RANGE(0, 10), .unit = "m",                      \
     .help = "How far its points keep from each other; 0 lets it pass through itself"},            \
    {DRIFT_FIELD(owner, substeps, U32), .initial = {8}, DRIFT_RANGE(1, 64),                        \
     .help = "Solver passes in a tick; more make it firmer"},                                      \
    DRIFT_LAYER_FIELDS(owner)
// clang-format on

#endif
