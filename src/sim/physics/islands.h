// Dynamic bodies that touch or are jointed, directly or through others, are an island: they sleep
// and wake as one. An island is read off the contacts when it is needed, so none has to be kept,
// merged or split.
#ifndef DRIFT_PHYSICS_ISLANDS_H
#define DRIFT_PHYSICS_ISLANDS_H

#include "sim/physics/world.h"

// Wakes a body with its island, and restarts its wait for sleep. A static body is left alone.
void drift_wake(drift_world *world, uint32_t slot);
// Wakes the dynamic bodies that touch this one, or are jointed to it.
void drift_wake_neighbours(drift_world *world, uint32_t slot);

// Whether a body keeps awake those that it touches.
static inline bool drift_body_disturbs(const drift_world *world, const drift_body_record *body)
{
    return body->set == DRIFT_SET_AWAKE &&
           (body->role == DRIFT_ROLE_DYNAMIC || drift_place_of(world, body)->still_time == 0);
}

#endif
