// drift/boom.h: an arm that keeps a camera out of walls, and an eye that glides over stairs. They
// need no game: the caller owns each struct. Metres, seconds and radians. See docs/cameras.md.
#ifndef DRIFT_BOOM_H
#define DRIFT_BOOM_H

#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

// For the fields of a drift_view that have these names.
typedef struct drift_camera_pose {
    drift_dvec3 position;
    drift_quat rotation;
    float fov; // vertical, in degrees
} drift_camera_pose;

// What a camera must not pass through. Zeroed, it is nothing.
typedef struct drift_obstruction {
    // The share of `reach`, from 0 to 1, that a ball can go.
    float (*clearance)(void *user, drift_dvec3 start, drift_vec3 reach, float radius);
    void *user;
} drift_obstruction;

// A rate is for each second: after 1 / rate, 37% of the way is left. A rate of 0 is at once.
typedef struct drift_boom {
    float radius;  // 0.3
    float least;   // the share of its length that it always keeps; 0.12
    float retract; // the rate at which it comes in; 0
    float recover; // and goes out again; 4
    float share;   // of its length, now in use
    bool settled;  // false, so that it next takes its length at once
} drift_boom;
drift_boom drift_boom_defaults(void);
// Moves it on by that long, and returns where its end is.
drift_dvec3 drift_boom_extend(drift_boom *boom, drift_dvec3 pivot, drift_vec3 reach, float seconds,
                              drift_obstruction obstruction);

// A camera that circles a point.
typedef struct drift_boom_arm {
    drift_dvec3 pivot;
    drift_quat ground; // none; for another up, drift_quat_between(+Y, up), and any turn about that
    float yaw, pitch;  // 0, as drift_quat_yaw_pitch() has them, on that ground
    float distance;    // 5 behind the pivot
    float shoulder;    // 0 to the right of it
    float fov;         // 60 degrees
} drift_boom_arm;
drift_boom_arm drift_boom_arm_defaults(void);
drift_camera_pose drift_boom_orbit(drift_boom *boom, const drift_boom_arm *arm, float seconds,
                                   drift_obstruction obstruction);

// Takes the jolt out of a step or a crouch, and leaves a jump as it is. Zeroed, it is at rest.
typedef struct drift_eye_level {
    drift_dvec3 feet;
    float height, lag;
    bool settled;
} drift_eye_level;
// Returns how far along `up` from the feet to put an eye that belongs at `height`. It trails the
// feet by half a metre at most, and a teleport is not smoothed.
float drift_eye_level_follow(drift_eye_level *eye, drift_dvec3 feet, drift_vec3 up, float height,
                             bool grounded, float rate, float seconds);

DRIFT_END_DECLARATIONS
#endif
