// What is near a character, gathered once and seen from where it stood as its step began, with its
// up as +Y. Everything in its step is in these axes.
#ifndef DRIFT_PHYSICS_SURROUNDINGS_H
#define DRIFT_PHYSICS_SURROUNDINGS_H

#include "sim/physics/query.h"

// The pieces are in the world's one list, so only one of these can be in use.
typedef struct drift_surroundings {
    drift_world *world;
    drift_filter filter;
    drift_dvec3 origin;
    drift_mat3 axes;
    bool tilted;
    drift_bounds covered;  // it gathers again for whatever reaches beyond this
    drift_bounds expected; // and each time takes in this too
} drift_surroundings;

// Which of them a question is about.
typedef struct drift_sieve {
    uint32_t roles; // a bit for each drift_role
    const drift_body *ignore;
    uint32_t ignore_count;
} drift_sieve;

enum {
    DRIFT_MAX_TOUCHES = 16
};

typedef struct drift_touch {
    uint32_t slot;
    float distance;
    drift_vec3 normal; // toward the character
    drift_vec3 point;
} drift_touch;

// The nearest first, and of equals the lowest slot.
typedef struct drift_touches {
    uint32_t count;
    drift_touch items[DRIFT_MAX_TOUCHES];
} drift_touches;

drift_surroundings drift_surroundings_of(drift_world *world, uint32_t slot);

static inline drift_vec3 drift_to_world(const drift_surroundings *around, drift_vec3 v)
{
    return around->tilted ? drift_mat3_apply(around->axes, v) : v;
}
static inline drift_vec3 drift_from_world(const drift_surroundings *around, drift_vec3 v)
{
    return around->tilted ? drift_mat3_apply(drift_mat3_transpose(around->axes), v) : v;
}

// A `round` piece is upright.
bool drift_surroundings_sweep(drift_surroundings *around, const drift_sieve *sieve,
                              const drift_convex *round, drift_vec3 shift, drift_first_hit *hit);
bool drift_surroundings_ray(drift_surroundings *around, const drift_sieve *sieve, drift_vec3 from,
                            drift_vec3 shift, drift_first_hit *hit);
// Whether the way passes into a mesh through the front of a triangle.
bool drift_surroundings_pierce(drift_surroundings *around, drift_vec3 from, drift_vec3 shift);
void drift_surroundings_touch(drift_surroundings *around, const drift_sieve *sieve,
                              const drift_convex *round, float margin, drift_touches *touches);

#endif
