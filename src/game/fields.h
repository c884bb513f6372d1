// What the components' tables share.
#ifndef DRIFT_GAME_FIELDS_H
#define DRIFT_GAME_FIELDS_H

#include "drift/components.h"
#include "sim/physics/fields.h"

#define DRIFT_YAW_RANGE DRIFT_RANGE(-1000, 1000)

extern const drift_schema drift_capsule_schema, drift_cylinder_schema, drift_heightfield_schema;
extern const drift_field drift_point_item, drift_part_item;
extern const char *const drift_form_names[];

// clang-format off
#define DRIFT_FORM_FIELDS(owner, names)                                                            \
    {DRIFT_FIELD(owner, form, VARIANT), .choices = (names)},                                       \
    {DRIFT_FIELD(owner, box, VEC3), .initial = {1, 1, 1}, DRIFT_SIZE_RANGE, .unit = "m",           \
     .help = "A box of this full size"},                                                           \
    {DRIFT_FIELD(owner, sphere, F32), .initial = {0.5}, DRIFT_SIZE_RANGE, .unit = "m",             \
     .help = "A sphere of this radius"},                                                           \
    {DRIFT_FIELD(owner, capsule, STRUCT), .schema = &drift_capsule_schema},                        \
    {DRIFT_FIELD(owner, cylinder, STRUCT), .schema = &drift_cylinder_schema},                      \
    {DRIFT_FIELD(owner, model, PATH), .help = "A model's file, or one of its nodes as \"ship.glb#Mast\""}

#define DRIFT_HULL_FIELD(owner)                                                                    \
    {DRIFT_FIELD(owner, hull, LIST), .item = &drift_point_item,                                    \
     DRIFT_RANGE(4, DRIFT_HULL_MAX_POINTS),                                                        \
     .help = "The smallest convex solid that holds these points, each [x, y, z]"}

// Every form.
#define DRIFT_FIGURE_FIELDS(owner)                                                                 \
    DRIFT_FORM_FIELDS(owner, drift_form_names),                                                    \
    DRIFT_HULL_FIELD(owner),                                                                       \
    {DRIFT_FIELD(owner, compound, LIST), .item = &drift_part_item,                                 \
     DRIFT_RANGE(1, DRIFT_COMPOUND_MAX_PARTS), .help = "Convex [parts](#part) that move as one"},  \
    {DRIFT_FIELD(owner, heightfield, STRUCT), .schema = &drift_heightfield_schema}
// clang-format on

// NaN gives `low`.
static inline double drift_within(double number, double low, double high)
{
    return number > low ? (number < high ? number : high) : low;
}

#endif
