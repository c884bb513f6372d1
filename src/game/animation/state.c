// What the engine keeps of a figure.
#include "game/animation/animation.h"

#define PLAY(member, kind)                                                                         \
    {                                                                                              \
        DRIFT_FIELD(drift_kept_play, member, kind)                                                 \
    }
static const drift_field play_fields[] = {
    PLAY(state, TEXT),    PLAY(phase, F64),  PLAY(time, F64),        PLAY(phase_step, F32),
    PLAY(time_step, F32), PLAY(weight, F32), PLAY(weight_step, F32), PLAY(fade, F32)};

#define PARAMETER(member, kind)                                                                    \
    {                                                                                              \
        DRIFT_FIELD(drift_kept_parameter, member, kind)                                            \
    }
static const drift_field parameter_fields[] = {PARAMETER(name, TEXT), PARAMETER(wanted, F64),
                                               PARAMETER(value, F64), PARAMETER(past, F64),
                                               PARAMETER(unused, U32)};

#define FOOT(member, kind)                                                                         \
    {                                                                                              \
        DRIFT_FIELD(drift_kept_foot, member, kind)                                                 \
    }
static const drift_field foot_fields[] = {FOOT(height, F32), FOOT(past_height, F32),
                                          FOOT(normal, VEC3)};

#define LINK(member, kind)                                                                         \
    {                                                                                              \
        DRIFT_FIELD(drift_kept_link, member, kind)                                                 \
    }
static const drift_field link_fields[] = {LINK(anchor, DVEC3), LINK(lag, VEC3),
                                          LINK(past_lag, VEC3), LINK(velocity, VEC3),
                                          LINK(unused, U32)};

static const drift_schema schemas[] = {
    DRIFT_SCHEMA("kept_play", drift_kept_play, play_fields, NULL),
    DRIFT_SCHEMA("kept_parameter", drift_kept_parameter, parameter_fields, NULL),
    DRIFT_SCHEMA("kept_foot", drift_kept_foot, foot_fields, NULL),
    DRIFT_SCHEMA("kept_link", drift_kept_link, link_fields, NULL),
};
static const drift_field items[] = {{.type = DRIFT_FIELD_STRUCT, .schema = &schemas[0]},
                                    {.type = DRIFT_FIELD_STRUCT, .schema = &schemas[1]},
                                    {.type = DRIFT_FIELD_STRUCT, .schema = &schemas[2]},
                                    {.type = DRIFT_FIELD_STRUCT, .schema = &schemas[3]}};

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_figure_state, plays, LIST), .item = &items[0],
     DRIFT_RANGE(0, DRIFT_MOST_ANIMATOR_LAYERS *DRIFT_MOST_PLAYS),
     .help = "The states that it is in, with their clocks"},
    {DRIFT_FIELD(drift_figure_state, parameters, LIST), .item = &items[1],
     DRIFT_RANGE(0, DRIFT_MOST_ANIMATOR_PARAMETERS), .help = "As they have been eased"},
    {DRIFT_FIELD(drift_figure_state, feet, LIST), .item = &items[2],
     DRIFT_RANGE(0, DRIFT_MOST_FEET), .help = "The ground under each"},
    {DRIFT_FIELD(drift_figure_state, links, LIST), .item = &items[3],
     DRIFT_RANGE(0, DRIFT_MOST_SPRING_JOINTS), .help = "The swing of each joint on a spring"},
};
const drift_schema drift_figure_state_schema =
    DRIFT_SCHEMA("figure_state", drift_figure_state, fields,
                 "The engine adds this to whatever it animates. Removing it starts that afresh.");
