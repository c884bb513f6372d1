// A character's step: how it moves through the world, and what it does to the bodies there.
#ifndef DRIFT_PHYSICS_WALKER_H
#define DRIFT_PHYSICS_WALKER_H

#include "sim/physics/body.h"
#include "sim/physics/character/surroundings.h"

#define DRIFT_WEDGED_SHARE 0.01f  // of a fall, if it gets no farther
#define DRIFT_TREAD_SLACK 0.005f  // metres, by which a tread may be over its step height
#define DRIFT_TIMER_SLACK 1.0e-4f // seconds, so that a time of whole ticks takes in the last

enum {
    // What it cannot push aside, and what does not ride along with it.
    DRIFT_SCENERY = 1u << DRIFT_ROLE_STATIC | 1u << DRIFT_ROLE_KINEMATIC
};

// What a character stands on.
typedef struct drift_foothold {
    bool solid;
    drift_body body; // null in the air, and on analytic ground
    drift_vec3 normal;
    float height; // at an edge, that of the surface beyond it
} drift_foothold;

// A character part way through its step. Copying one tries a move without making it.
typedef struct drift_stride {
    drift_surroundings *around;
    const drift_walker *walker;
    drift_sieve sieve;
    float radius, height;
    drift_vec3 feet;
    drift_foothold footing;
} drift_stride;

// Its velocities, in its own axes.
typedef struct drift_gait {
    drift_vec3 wanted, velocity, momentum;
    drift_vec3 carried; // by its ground
} drift_gait;

static inline drift_vec3 drift_level(drift_vec3 v)
{
    return drift_vec3_make(v.x, 0, v.z);
}
static inline drift_vec3 drift_upward(float y)
{
    return drift_vec3_make(0, y, 0);
}
static inline drift_vec3 drift_along_plane(drift_vec3 shift, drift_vec3 normal)
{
    return drift_vec3_add_scaled(shift, normal, -drift_vec3_dot(shift, normal));
}
static inline drift_convex drift_stride_capsule(const drift_stride *stride)
{
    return (drift_convex){.kind = DRIFT_CONVEX_ROUND,
                          .radius = stride->radius,
                          .center = drift_vec3_add(stride->feet, drift_upward(stride->height / 2)),
                          .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                          .half = {0, stride->height / 2 - stride->radius, 0}};
}
static inline drift_dvec3 drift_stride_position(const drift_stride *stride)
{
    return drift_dvec3_offset(stride->around->origin, drift_to_world(stride->around, stride->feet));
}
static inline drift_body drift_stride_body(const drift_stride *stride, uint32_t slot)
{
    return drift_body_handle(stride->around->world, slot);
}

// What the ground leaves of its momentum.
static inline drift_vec3 drift_walker_dragged(const drift_walker *walker, drift_vec3 momentum,
                                              float seconds)
{
    return drift_vec3_subtract(momentum, drift_limit_length(momentum, walker->traction * seconds));
}

// ---- character.c
// Gives its body a capsule of that size.
void drift_walker_resize(drift_world *world, uint32_t slot, float radius, float height);
void drift_walker_teleported(drift_walker *walker);
void drift_walker_throw(drift_world *world, drift_walker *walker, drift_vec3 velocity);
void drift_walker_knock(drift_world *world, drift_walker *walker, drift_vec3 impulse);

// ---- footing.c
// From where its body is, with no footing.
drift_stride drift_stride_start(drift_surroundings *around, const drift_walker *walker);
// Their points are relative to its feet.
void drift_stride_touches(const drift_stride *stride, float margin, drift_touches *touches);
// Whether it can stand where it is; if so that becomes its footing. No step higher than its
// step height above `from_height` counts.
bool drift_stride_stand(drift_stride *stride, float from_height);
// The same, but only for level enough ground that it already touches.
bool drift_stride_rest(drift_stride *stride);
void drift_walker_keep_footing(drift_walker *walker, const drift_stride *stride);
// Finds what it stands on, if it is new or teleported or its ground has been replaced, so that it
// is carried from the very next step.
void drift_walker_alight(drift_world *world, drift_walker *walker);

// ---- stride.c
// Moves as far along `shift` as it can. Returns whether something stopped it.
bool drift_stride_advance(drift_stride *stride, drift_vec3 shift, drift_first_hit *hit);
// Moves it out of whatever it has sunk into. Returns how deep it still is.
float drift_stride_recover(drift_stride *stride);
// Slides along whatever it meets. Returns the most downward Y part of their normals, or 1.
float drift_stride_slide(drift_stride *stride, drift_vec3 shift);
// Moves it level, up slopes and steps if it is grounded, and keeps it on the ground if it can.
void drift_stride_walk(drift_stride *stride, drift_vec3 shift);
// Moves it down until it lands. Returns the normal of what it slid along instead, or zero.
drift_vec3 drift_stride_fall(drift_stride *stride, float drop);

// ---- floors.c
// Whether there is analytic ground, and its up lets it stand on that.
bool drift_floors_apply(const drift_stride *stride);
// The last two again, with that too.
void drift_floors_walk(drift_stride *stride, drift_vec3 shift);
drift_vec3 drift_floors_fall(drift_stride *stride, float drop);
// The least height that it may be pushed down to from `from`.
float drift_floors_limit(const drift_stride *stride, float from);
// Lifts it out of analytic ground, and onto that if `standing` and it is there.
void drift_floors_recover(drift_stride *stride, bool standing);

// ---- escape.c
// After some time too deep in something, moves it to the nearest free place.
void drift_walker_escape(drift_walker *walker, drift_stride *stride, float depth);

// ---- swim.c
// Sets its immersion and whether it swims. If it does, this steers it, and returns its depth.
float drift_walker_swim(drift_walker *walker, const drift_stride *stride, drift_gait *gait);
// The upward speed with which it leaves the surface from that depth, or 0 if it is too deep.
float drift_walker_leap_speed(const drift_walker *walker, float depth, float gravity);

// ---- ride.c
// Moves it with its ground.
void drift_walker_ride(drift_world *world, drift_walker *walker);
// Of the point of its ground that is under it, in its own axes.
drift_vec3 drift_stride_ground_velocity(const drift_stride *stride);

// ---- push.c
// Pushes the dynamic bodies in its way, and weighs on the one beneath with that `gravity`.
// `arrival` is the velocity that it had before this step. Both are in world axes.
void drift_stride_push(const drift_stride *stride, drift_vec3 arrival, drift_vec3 gravity);

#endif
