// Schema rows that a joint's description shares with its scene component.
#ifndef DRIFT_PHYSICS_JOINT_FIELDS_H
#define DRIFT_PHYSICS_JOINT_FIELDS_H

#include "drift/joint.h"
#include "sim/physics/fields.h"

#define DRIFT_HALF_TURN 3.1416f // pi, as people round it

extern const char *const drift_joint_type_names[];
extern const drift_schema drift_freedom_schema;

// clang-format off
#define DRIFT_JOINT_TYPE_FIELD(owner)                                                              \
    {DRIFT_FIELD(owner, type, ENUM), .choices = drift_joint_type_names,                            \
     .help = "How it lets `a` move"}

#define DRIFT_FREEDOM_FIELD(owner, member, text)                                                   \
    {DRIFT_FIELD(owner, member, STRUCT), .schema = &drift_freedom_schema, .help = (text)}

#define DRIFT_JOINT_FIELDS(owner)                                                                  \
    {DRIFT_FIELD(owner, axis, VEC3), .initial = {1, 0, 0}, DRIFT_POSITION_RANGE,                   \
     .help = "What it slides along or turns about, in the world"},                                 \
    {DRIFT_FIELD(owner, y_axis, VEC3), .initial = {0, 1, 0}, DRIFT_POSITION_RANGE,                 \
     .help = "A six-axis joint's second axis"},                                                    \
    {DRIFT_FIELD(owner, length, F32), DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SIZE), .unit = "m",         \
     .help = "Of a distance or a spring; 0 takes that from `anchor` to `end`"},                    \
    {DRIFT_FIELD(owner, cone, F32), .initial = {DRIFT_PI / 4}, DRIFT_RANGE(0, 3), .unit = "rad",   \
     .help = "How far a cone-twist's axis may swing"},                                             \
    DRIFT_FREEDOM_FIELD(owner, slide, "Along the axis, or a distance's or a spring's length"),     \
    DRIFT_FREEDOM_FIELD(owner, slide_y, "Along a six-axis joint's second axis"),                   \
    DRIFT_FREEDOM_FIELD(owner, slide_z, "Along its third"),                                        \
    DRIFT_FREEDOM_FIELD(owner, turn, "About the axis"),                                            \
    DRIFT_FREEDOM_FIELD(owner, turn_y, "About a six-axis joint's second axis"),                    \
    DRIFT_FREEDOM_FIELD(owner, turn_z, "About its third"),                                         \
    {DRIFT_FIELD(owner, break_force, F32), DRIFT_RANGE(0, DRIFT_MAX_FORCE), .unit = "N",           \
     .help = "The load that breaks it; 0 never does"},                                             \
    {DRIFT_FIELD(owner, break_torque, F32), DRIFT_RANGE(0, DRIFT_MAX_FORCE), .unit = "N m",        \
     .help = "The torque about the anchor that breaks it; 0 never does"},                          \
    {DRIFT_FIELD(owner, collide, BOOL), .help = "Whether `a` and `b` collide with each other"}
// clang-format on

#endif
