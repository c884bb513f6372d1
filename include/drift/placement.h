// drift/placement.h: how a sound in the world is heard. See docs/spatial-audio.md.
#ifndef DRIFT_PLACEMENT_H
#define DRIFT_PLACEMENT_H

#include "drift/math.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef enum drift_panning {
    DRIFT_PANNING_HRTF,   // through a measured head, with elevation
    DRIFT_PANNING_STEREO, // left and right alone, which is cheaper
} drift_panning;

// The gain at a distance d, which is 1 within `near_distance`.
typedef enum drift_falloff {
    DRIFT_FALLOFF_INVERSE,     // near / (near + rolloff (d - near))
    DRIFT_FALLOFF_LINEAR,      // 1 - rolloff (d - near) / (far - near)
    DRIFT_FALLOFF_EXPONENTIAL, // (d / near) ^ -rolloff
    DRIFT_FALLOFF_RADIUS,      // (1 - d / far)^2, at any distance
    DRIFT_FALLOFF_NONE,
} drift_falloff;

typedef struct drift_placement {
    drift_panning panning; // HRTF
    drift_falloff falloff; // inverse
    float near_distance;   // 1 m
    // 100 m. Past it a sound is silent, but with no falloff; those that would not be by then fade
    // out over the last tenth.
    float far_distance;
    float rolloff; // 1
    // Whole angles, about the way that it faces. The gain is 1 within the first, and `cone_gain`
    // outside the second; a full turn, a full turn and 0.
    float cone_inner, cone_outer, cone_gain;
    float doppler;       // 0 is none and 1 is true; 0
    float doppler_cents; // the most that it shifts either way; 200
    float occlusion;     // how much what is in the way counts; 1
    float reverb;        // how much of it the zones take; 1
} drift_placement;
extern const drift_schema drift_placement_schema;
drift_placement drift_placement_defaults(void);

float drift_placement_distance_gain(const drift_placement *placement, float distance);
// `angle` lies between the way that it faces and the listener.
float drift_placement_cone_gain(const drift_placement *placement, float angle);
// The ratio of the pitch heard to that sent. Each speed is toward the other.
float drift_placement_doppler(const drift_placement *placement, float source_speed,
                              float listener_speed, float speed_of_sound);
// From -1 (left) to 1, of what lies that far along X and Z from a listener who faces -Z, turned by
// `yaw` about +Y.
float drift_stereo_pan(float x, float z, float yaw);

DRIFT_END_DECLARATIONS
#endif
