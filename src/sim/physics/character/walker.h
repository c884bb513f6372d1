// A character's step: how it moves through the world, and what it does to the bodies there.
#ifndef DRIFT_PHYSICS_WALKER_H
#define DRIFT_PHYSICS_WALKER_H

#include "sim/physics/query.h"

// What a character stands on.
typedef struct drift_footing {
    drift_body body; // null in the air
    drift_vec3 normal;
    double height; // in the world; at an edge, that of the surface beyond it
} drift_footing;

// A character part way through its step. Copying one tries a move without making it.
typedef struct drift_stride {
    const drift_world *world;
    const drift_walker *walker;
    drift_filter filter;
    drift_convex capsule; // relative to the feet
    drift_dvec3 feet;
    drift_footing footing;
} drift_stride;

enum {
    DRIFT_MAX_TOUCHES = 16
};

typedef struct drift_touch {
    uint32_t slot;
    float distance;
    drift_vec3 normal; // toward the character
    drift_vec3 point;  // relative to the feet
} drift_touch;

// The nearest first, and of equals the lowest slot.
typedef struct drift_touches {
    uint32_t count;
    drift_touch items[DRIFT_MAX_TOUCHES];
} drift_touches;

static inline bool drift_stride_grounded(const drift_stride *stride)
{
    return stride->footing.body.generation != 0;
}
static inline drift_vec3 drift_level(drift_vec3 v)
{
    return drift_vec3_make(v.x, 0, v.z);
}

void drift_stride_touches(const drift_stride *stride, float margin, drift_touches *touches);
// Whether it can stand where it is; if so that becomes its footing. No step higher than its
// step height above `from_height` counts.
bool drift_stride_stand(drift_stride *stride, double from_height);

// Moves it out of whatever it has sunk into.
void drift_stride_recover(drift_stride *stride);
// Slides along whatever it meets. Returns the most downward Y part of their normals, or 1.
float drift_stride_slide(drift_stride *stride, drift_vec3 shift);
// Moves it level, up slopes and steps if it is grounded, and keeps it on the ground if it can.
void drift_stride_walk(drift_stride *stride, drift_vec3 shift);
// Moves it down, along what is too steep, until it lands.
void drift_stride_fall(drift_stride *stride, float drop);

// Pushes the dynamic bodies in its way, and weighs on the one beneath. `arrival` is the velocity
// that it had before this step.
void drift_stride_push(drift_world *world, const drift_stride *stride, drift_vec3 arrival);

void drift_walker_leave_ground(drift_walker *walker);
void drift_walker_throw(drift_walker *walker, drift_vec3 velocity);

#endif
