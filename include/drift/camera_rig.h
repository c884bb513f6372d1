// drift/camera_rig.h: shots that frame a moving subject, and shake. They need no game: the caller
// owns each struct. Metres, seconds and radians. See docs/cinematics.md.
#ifndef DRIFT_CAMERA_RIG_H
#define DRIFT_CAMERA_RIG_H

#include "drift/boom.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef enum drift_shot_kind {
    DRIFT_SHOT_CHASE,    // behind the subject
    DRIFT_SHOT_LOW_WIDE, // near the ground, ahead and to one side
    DRIFT_SHOT_ORBIT,    // round and round, whichever way it turns
    DRIFT_SHOT_FLY_BY,   // from a fixed station, which it passes halfway through the hold
    DRIFT_SHOT_OVERHEAD, // from above, with its front to the top of the picture
    DRIFT_SHOT_ANCHOR,   // past it, at the anchor
} drift_shot_kind;

typedef struct drift_rig_shot {
    drift_dvec3 anchor;
    drift_shot_kind kind; // chase
    // Each counts if its flag is set, and else is the kind's own: 6, 2, 70 degrees and 0 in a
    // chase.
    float distance, height, fov;
    float angle; // from behind the subject, round to its right
    bool has_distance, has_height, has_fov, has_angle;
    float aim_height; // 1 above the subject's position is the point that is looked at
    float turn_speed; // of an orbit; 0.5
    float hold;       // 0, which is for ever
    float roll;       // 0; more tips the camera to the right
} drift_rig_shot;
drift_rig_shot drift_rig_shot_defaults(void);
extern const drift_schema drift_rig_shot_schema;
// With the kind's own values, and all four flags set.
drift_rig_shot drift_rig_shot_of(drift_shot_kind kind);

typedef struct drift_rig_subject {
    drift_dvec3 position;
    drift_vec3 velocity; // of which 60 m/s is ridden
    drift_vec3 forward;  // with none, or one along `up`, the last is kept
    drift_vec3 up;       // none is +Y
} drift_rig_subject;

// Critically damped.
typedef struct drift_rig_spring {
    drift_dvec3 position, target;
    drift_vec3 velocity;
} drift_rig_spring;

typedef struct drift_rig {
    float position_rate, aim_rate; // 6 and 9 a second; 0 is rigid
    drift_boom boom;
    drift_rig_shot shot;    // may be edited, and is then eased to
    double age;             // since the last cut
    drift_rig_subject mark; // the subject as it was then
    // The rest is the rig's own.
    drift_rig_spring eye, aim;
    drift_vec3 forward;
    drift_quat facing;
    bool placed;
} drift_rig;
drift_rig drift_rig_defaults(void);

// Starts another shot at once, already moving as the subject is.
void drift_rig_cut(drift_rig *rig, const drift_rig_shot *shot, const drift_rig_subject *subject);
// Cuts into the middle of its `shot`, which began `age` ago with the subject at `mark`.
void drift_rig_resume(drift_rig *rig, double age, const drift_rig_subject *mark,
                      const drift_rig_subject *subject);
// After a teleport: the same shot at the same age, in its place and at rest.
void drift_rig_snap(drift_rig *rig, const drift_rig_subject *subject);
// `subject` is as it is at the end of that time. The first call is a cut.
drift_camera_pose drift_rig_update(drift_rig *rig, const drift_rig_subject *subject, float seconds,
                                   drift_obstruction obstruction);
// Whether the shot has been held for its time.
bool drift_rig_shot_is_over(const drift_rig *rig);

// Also a component, beside a camera.
typedef struct drift_camera_shake {
    double time;     // along its noise
    float strength;  // 0; add to it for each blow
    float distance;  // 0.05, the most that it moves along each axis at a strength of 1
    float angle;     // 0.02, likewise about each
    float frequency; // 14 swings a second
    float decay;     // 5, the rate at which the strength falls; 0 keeps it
    uint32_t seed;   // 0
} drift_camera_shake;
drift_camera_shake drift_camera_shake_defaults(void);
extern const drift_schema drift_camera_shake_schema;
// Comes to the same however the time is divided.
void drift_camera_shake_advance(drift_camera_shake *shake, double seconds);
drift_camera_pose drift_camera_shake_apply(const drift_camera_shake *shake, drift_camera_pose pose);

DRIFT_END_DECLARATIONS
#endif
