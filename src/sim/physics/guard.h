// Checks a world's records that came from a file, before anything is built on them. It reads only
// the arrays, in time in step with their size, and accepts every state that a world can reach.
#ifndef DRIFT_PHYSICS_GUARD_H
#define DRIFT_PHYSICS_GUARD_H

#include "drift/schema.h"
#include "sim/physics/world.h"

// For drift_state_guard(). Names the array and the row that it refuses.
bool drift_world_guard(void *world, drift_error *error);

// The rest is for the guard's own files.

// These leave room beyond what a description may ask for, since offsets and rounding add to that.
#define DRIFT_GUARD_SIZE (16 * DRIFT_PHYSICS_MAX_SIZE)
#define DRIFT_GUARD_POSITION (DRIFT_PHYSICS_MAX_POSITION + DRIFT_GUARD_SIZE)
#define DRIFT_GUARD_DIRECTION 1.01
#define DRIFT_WITHIN(most) DRIFT_RANGE(-(most), most)

typedef struct drift_guard {
    const drift_world *world;
    drift_error *error;
    drift_arena arena;
    uint64_t *colors; // for each awake row, those that its contacts and joints were seen to have
} drift_guard;

// Fails with "physics.ARRAY[ROW] FAULT", or for no row with "physics.ARRAY FAULT".
bool drift_guard_refuse(const drift_guard *guard, const char *array, uint32_t row,
                        const char *fault);
// The schema is named after the array.
bool drift_guard_numbers(const drift_guard *guard, const drift_schema *schema, uint32_t row,
                         const void *record);
// Notes a colour against the dynamic ones of two bodies. Fails if one sleeps or has it already.
bool drift_guard_take_color(drift_guard *guard, const uint32_t bodies[2], uint32_t color);

static inline bool drift_guard_lives(const drift_guard *guard, uint32_t slot)
{
    return slot < guard->world->arrays.bodies->count &&
           drift_body_lives(drift_body_at(guard->world, slot));
}

static inline bool drift_guard_is_rotation(drift_quat rotation)
{
    const float slack = 0.001f;
    return fabsf(drift_quat_dot(rotation, rotation) - 1) < slack;
}

// In this order, since each relies on those before it.
bool drift_guard_bodies(drift_guard *guard);
bool drift_guard_pairs(drift_guard *guard);
bool drift_guard_joints(drift_guard *guard);

#endif
