// A light profile keeps its file's own table, and directions are converted as they are looked up.
#ifndef DRIFT_CONTENT_LIGHT_PROFILE_H
#define DRIFT_CONTENT_LIGHT_PROFILE_H

#include "drift/light_profile.h"

// Files round their angles, and callers their radians.
#define DRIFT_PROFILE_SLACK_DEGREES 1e-3

// As the file numbers them.
typedef enum drift_photometry {
    DRIFT_PHOTOMETRY_C = 1, // the poles are on the beam's axis
    DRIFT_PHOTOMETRY_B,     // to its left and right
    DRIFT_PHOTOMETRY_A,     // above and below it
} drift_photometry;

// How much of a turn the horizontal angles cover.
typedef enum drift_profile_coverage {
    DRIFT_PROFILE_ONE_PLANE,
    DRIFT_PROFILE_QUARTER,
    DRIFT_PROFILE_HALF, // mirrored in the plane of the first angle
    DRIFT_PROFILE_WHOLE,
} drift_profile_coverage;

typedef struct drift_profile_angles {
    uint32_t count;
    float *degrees; // never falling
} drift_profile_angles;

struct drift_light_profile {
    const drift_allocator *allocator;
    drift_photometry photometry;
    drift_profile_coverage coverage;
    drift_profile_angles vertical, horizontal;
    float *candela; // a run of vertical angles for each horizontal one
    float peak;
};

#endif
