// drift/cinematic.h: camera paths, time curves and cinematics. Each is a function of the time, over
// arrays that the caller owns, and needs no game. Times are in seconds. See docs/cinematics.md.
//
// What its check would refuse is still safe to sample.
#ifndef DRIFT_CINEMATIC_H
#define DRIFT_CINEMATIC_H

#include "drift/boom.h"
#include "drift/model.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

// ---- Paths

typedef struct drift_camera_key {
    drift_dvec3 eye, target;
    float time;
    float fov; // vertical, in degrees; 60
} drift_camera_key;
drift_camera_key drift_camera_key_defaults(void);
extern const drift_schema drift_camera_key_schema;

// Catmull-Rom on the keys' times, so its speed never jumps, however they are spaced.
typedef struct drift_camera_path {
    const drift_camera_key *keys;
    uint32_t key_count;
    float period; // after which it is back at the first key; with 0 it stops at the last
} drift_camera_path;
// Refuses no keys, keys out of order or out of range, and a period that they do not fit in.
bool drift_camera_path_check(const drift_camera_path *path, drift_error *error);
drift_camera_key drift_camera_path_sample(const drift_camera_path *path, double time);
drift_camera_pose drift_camera_key_pose(const drift_camera_key *key, drift_vec3 up);

// ---- Time curves

typedef enum drift_time_curve_kind {
    DRIFT_TIME_HOLD,    // stands still for `amount` of its length, and then catches up
    DRIFT_TIME_RAMP,    // starts at 1 - `amount` of the usual speed, and ends fast
    DRIFT_TIME_STUTTER, // `steps` holds in a row
    DRIFT_TIME_REVERSE, // plays a third, takes back `amount` of that in the next, and catches up
} drift_time_curve_kind;

typedef struct drift_time_curve {
    drift_time_curve_kind kind; // hold
    float start, length;        // 0 and 1
    float amount;               // 0.5, and at most 0.95
    uint32_t steps;             // 4
} drift_time_curve;
drift_time_curve drift_time_curve_defaults(void);
extern const drift_schema drift_time_curve_schema;
// Refuses curves that overlap, or are out of order or of range.
bool drift_time_curves_check(const drift_time_curve *curves, uint32_t count, drift_error *error);
// The time to show at that time. Outside the curves, and at each one's ends, it is the same.
double drift_time_curves_apply(const drift_time_curve *curves, uint32_t count, double time);

// ---- Cinematics

// It lasts until the next starts.
typedef struct drift_cinematic_shot {
    float start;
    drift_dvec3 eye, target; // of a fixed shot
    float fov;               // likewise, in degrees
    // Or a move, timed from the shot's start.
    const drift_camera_key *keys;
    uint32_t key_count;
    float ease; // from 0 to 1, how gently the move starts and stops
} drift_cinematic_shot;

typedef struct drift_cinematic_line {
    float start, end;
    const char *text;
} drift_cinematic_line;

typedef struct drift_cinematic {
    float duration;
    const drift_cinematic_shot *shots; // with none, it only has lines
    uint32_t shot_count;
    const drift_cinematic_line *lines;
    uint32_t line_count;
    const drift_time_curve *curves; // for the shots, and not the lines
    uint32_t curve_count;
} drift_cinematic;
// Names the shot, key, line or curve at fault.
bool drift_cinematic_check(const drift_cinematic *cinematic, drift_error *error);

typedef struct drift_cinematic_moment {
    uint32_t shot; // a change is a cut; DRIFT_NONE if there are none
    double shot_age;
    drift_camera_key camera;
    uint32_t line;      // DRIFT_NONE between lines
    float line_opacity; // which rises and falls at its ends
    bool finished;
} drift_cinematic_moment;
// To skip it, go to its duration.
drift_cinematic_moment drift_cinematic_sample(const drift_cinematic *cinematic, double time);

DRIFT_END_DECLARATIONS
#endif
