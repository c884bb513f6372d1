// drift/joint.h: joints between the bodies of drift/physics.h.
//
// A joint holds body `a` to body `b`, or to the world. It is described in world space, with the
// bodies where they are when it is created, and all that it measures is of `a` relative to `b`.
// A null or stale handle is ignored, and reads as zero.
#ifndef DRIFT_JOINT_H
#define DRIFT_JOINT_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

DRIFT_HANDLE(drift_joint);

#define DRIFT_JOINT_UNLIMITED 1.0e9f

// With the freedoms that each one has.
typedef enum drift_joint_type {
    DRIFT_JOINT_BALL,       // turns any way about the anchor
    DRIFT_JOINT_HINGE,      // `turn`
    DRIFT_JOINT_SLIDER,     // `slide`
    DRIFT_JOINT_FIXED,      // none
    DRIFT_JOINT_DISTANCE,   // `slide`: a rod of `length`, or with limits a rope or a strut
    DRIFT_JOINT_SPRING,     // `slide`, which must have stiffness or damping
    DRIFT_JOINT_CONE_TWIST, // `turn`, and its axis swings within `cone`
    DRIFT_JOINT_SIX_AXIS,   // all six, each free until it is given limits
    DRIFT_JOINT_EXCLUDE,    // holds nothing: it only keeps `a` and `b` from meeting
} drift_joint_type;

// One way in which a joint moves: a slide, in metres and newtons, or a turn, in radians and newton
// metres. Each is 0 at creation, but the slide of a distance or a spring is its whole length.
typedef struct drift_freedom {
    float lower, upper; // -DRIFT_JOINT_UNLIMITED and +; a turn's lie within pi; equal ones lock it
    float motor_speed;  // 0, a second
    float motor_force;  // 0; the most that the motor gives. With no speed it is friction
    float stiffness;    // 0; of a spring toward `rest`
    float damping;      // 0; force for each unit of speed
    float rest;         // 0; for a distance or a spring, it is added to `length`
} drift_freedom;
drift_freedom drift_freedom_defaults(void);

typedef enum drift_freedom_name {
    DRIFT_SLIDE, // along the axis
    DRIFT_SLIDE_Y,
    DRIFT_SLIDE_Z,
    DRIFT_TURN, // counter-clockwise, seen from the tip of the axis
    DRIFT_TURN_Y,
    DRIFT_TURN_Z,
    DRIFT_FREEDOM_COUNT,
} drift_freedom_name;

typedef struct drift_joint_desc {
    drift_joint_type type; // ball
    drift_body a, b;       // no `b` means the world
    drift_dvec3 anchor;    // where they are joined; for a distance or a spring, the end on `b`
    drift_dvec3 end;       // a distance's or a spring's end on `a`
    drift_vec3 axis;       // +X; any length but zero. It moves with `b`
    drift_vec3 y_axis;     // +Y; a six-axis joint's second, which is made square to the first
    float length;          // of a distance or a spring; 0 takes that from `anchor` to `end`
    float cone;            // pi / 4; how far a cone-twist's axis may swing
    // One that the type lacks must be left as it is.
    drift_freedom slide, slide_y, slide_z, turn, turn_y, turn_z;
    float break_force;  // 0 never breaks; newtons, as the mean of a tick
    float break_torque; // 0 never breaks; newton metres about the anchor
    bool collide;       // false: `a` and `b` pass through each other
    uint64_t user;      // yours: it comes back in events
} drift_joint_desc;
drift_joint_desc drift_joint_defaults(void);

// A refusal gives the null handle and leaves the world usable. Destroying a body destroys its
// joints. A joint moves only dynamic bodies, so with none it does nothing.
drift_joint drift_joint_create(drift_world *world, const drift_joint_desc *desc,
                               drift_error *error);
void drift_joint_destroy(drift_world *world, drift_joint joint);
bool drift_joint_alive(const drift_world *world, drift_joint joint);

// Each of these two wakes the bodies, if it changes anything. A bad value is refused through the
// world's logger, and changes nothing.
void drift_joint_set_freedom(drift_world *world, drift_joint joint, drift_freedom_name name,
                             const drift_freedom *freedom);
void drift_joint_set_motor(drift_world *world, drift_joint joint, drift_freedom_name name,
                           float speed, float force);

typedef struct drift_joint_status {
    float positions[DRIFT_FREEDOM_COUNT]; // by drift_freedom_name; a turn is within pi
    drift_vec3 force, torque;             // on `a`, at the anchor: the means of its last tick awake
} drift_joint_status;
drift_joint_status drift_joint_get_status(const drift_world *world, drift_joint joint);

// A joint that broke in the last step, and so is gone. The array is as those of drift/physics.h.
typedef struct drift_break_event {
    drift_joint joint;
    uint64_t user;
    drift_body a, b;
    drift_vec3 force, torque; // that broke it
} drift_break_event;
const drift_break_event *drift_world_breaks(const drift_world *world, uint32_t *count);

DRIFT_END_DECLARATIONS
#endif
