// The fields of a surface effect, for the tables of the structs that have them.
#ifndef DRIFT_CONTENT_EFFECT_FIELDS_H
#define DRIFT_CONTENT_EFFECT_FIELDS_H

#include "drift/material.h"

// clang-format off
#define DRIFT_EFFECT_FIELDS(owner)                                                                 \
    {DRIFT_FIELD(owner, scroll, VEC2), DRIFT_RANGE(-1000, 1000), .unit = "UV/s",                   \
     .help = "Slides the maps"},                                                                   \
    {DRIFT_FIELD(owner, flipbook_columns, U32), .initial = {1}, DRIFT_RANGE(1, 256),               \
     .help = "The maps are a sheet of frames, this many across"},                                  \
    {DRIFT_FIELD(owner, flipbook_rows, U32), .initial = {1}, DRIFT_RANGE(1, 256),                  \
     .help = "And this many down"},                                                                \
    {DRIFT_FIELD(owner, flipbook_rate, F32), .initial = {12}, DRIFT_RANGE(0, 1000), .unit = "1/s", \
     .help = "How fast they are shown, in reading order"},                                         \
    {DRIFT_FIELD(owner, pulse, F32), DRIFT_RANGE(0, 1),                                            \
     .help = "The share that its glow dips by"},                                                   \
    {DRIFT_FIELD(owner, pulse_rate, F32), .initial = {1}, DRIFT_RANGE(0, 1000), .unit = "1/s",     \
     .help = "How often it does"},                                                                 \
    {DRIFT_FIELD(owner, flicker, F32), DRIFT_RANGE(0, 1),                                          \
     .help = "The share that its glow drops by at random"},                                        \
    {DRIFT_FIELD(owner, fade, VEC2), DRIFT_RANGE(0, 1e7), .unit = "m",                             \
     .help = "The distances between which its glow dies away; 0 and 0 for never"},                 \
    {DRIFT_FIELD(owner, dust, F32), DRIFT_RANGE(0, 1), .help = "Settles on what faces up"},        \
    {DRIFT_FIELD(owner, dust_color, VEC3), .initial = {0.42, 0.37, 0.3}, DRIFT_RANGE(0, 1),        \
     .help = "Of that"},                                                                           \
    {DRIFT_FIELD(owner, grime, F32), DRIFT_RANGE(0, 1), .help = "Dark blotches"},                  \
    {DRIFT_FIELD(owner, streaks, F32), DRIFT_RANGE(0, 1),                                          \
     .help = "Dark runs down what is upright"},                                                    \
    {DRIFT_FIELD(owner, dry, BOOL), .help = "Keeps the weather's wetness off it"},                 \
    {DRIFT_FIELD(owner, windows, VEC2), DRIFT_RANGE(0, 1e4),                                       \
     .help = "How many windows, each with a room behind it, lie across and down a unit of UV"},    \
    {DRIFT_FIELD(owner, window_size, VEC2), .initial = {0.7, 0.6}, DRIFT_RANGE(0, 1),              \
     .help = "The share of each one's cell that is glass"},                                        \
    {DRIFT_FIELD(owner, room_depth, F32), .initial = {1}, DRIFT_RANGE(0.01, 100),                  \
     .help = "In widths of a cell"},                                                               \
    DRIFT_OPTIONAL(owner, room_slice, U32, DRIFT_RANGE(0, DRIFT_MAX_SLICES - 1),                   \
     .help = "A slice of the colour map that shows a room straight on, with its far wall half as " \
             "wide as the picture"),                                                               \
    {DRIFT_FIELD(owner, window_light, VEC3), DRIFT_RANGE(0, 1e12), .unit = "nits",                 \
     .help = "Of a white room, when the weather says that it is night"},                           \
    {DRIFT_FIELD(owner, lit_share, F32), .initial = {0.5}, DRIFT_RANGE(0, 1),                      \
     .help = "Of the rooms, at night"},                                                            \
    {DRIFT_FIELD(owner, late_share, F32), .initial = {0.2}, DRIFT_RANGE(0, 1),                     \
     .help = "Of those, the ones that stay lit late"}
// clang-format on

#endif
