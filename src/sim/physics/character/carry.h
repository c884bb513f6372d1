// The way that a point of a moving body goes in a tick, as chords of its arc.
#ifndef DRIFT_PHYSICS_CARRY_H
#define DRIFT_PHYSICS_CARRY_H

#include "sim/physics/character/walker.h"

#define DRIFT_MAX_SAG 0.0005f // of a chord from its arc

enum {
    DRIFT_MAX_CHORDS = 128
};

typedef struct drift_carry {
    drift_vec3 arm, shift, turn; // in world axes
    uint32_t chords;             // one more than the most, if that is too few
    float sag;
} drift_carry;

static inline drift_carry drift_carry_of(const drift_travel *travel, drift_dvec3 point)
{
    drift_carry way = {drift_dvec3_difference(point, travel->position), travel->shift, travel->turn,
                       1, 0};
    const float angle = drift_vec3_length(way.turn);
    const float sag = drift_vec3_length(drift_vec3_cross(way.turn, way.arm)) * angle / 8;
    way.chords += (uint32_t)drift_min(sqrtf(sag / DRIFT_MAX_SAG), DRIFT_MAX_CHORDS);
    way.sag = sag / (float)(way.chords * way.chords);
    return way;
}

static inline drift_vec3 drift_carried_by(const drift_carry *way, float share)
{
    const drift_quat turn =
        drift_turn_by(drift_quat_identity(), drift_vec3_scale(way->turn, share));
    const drift_vec3 swung = drift_vec3_subtract(drift_quat_rotate(turn, way->arm), way->arm);
    return drift_vec3_add_scaled(swung, way->shift, share);
}

static inline drift_vec3 drift_chord_of(const drift_carry *way, const drift_stride *stride,
                                        uint32_t chord)
{
    const drift_vec3 from = drift_carried_by(way, (float)chord / (float)way->chords);
    const drift_vec3 to = drift_carried_by(way, (float)(chord + 1) / (float)way->chords);
    return drift_from_world(stride->around, drift_vec3_subtract(to, from));
}

#endif
