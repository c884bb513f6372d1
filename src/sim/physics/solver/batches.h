// Deals the awake contacts into batches.
#ifndef DRIFT_PHYSICS_SOLVER_BATCHES_H
#define DRIFT_PHYSICS_SOLVER_BATCHES_H

#include "sim/physics/contacts.h"
#include "sim/physics/solver/kernels.h"

// Each colour's batches are in groups, by how many points they have room for, the most first.
enum {
    DRIFT_GROUPS_A_COLOR = DRIFT_CONTACT_POINTS,
    DRIFT_GROUP_COUNT = DRIFT_ALL_COLORS * DRIFT_GROUPS_A_COLOR,
};

typedef struct drift_batching {
    uint32_t first_batch[DRIFT_GROUP_COUNT + 1]; // of each group, and then the end
    size_t first_byte[DRIFT_GROUP_COUNT + 1];
    uint32_t end_lane[DRIFT_ALL_COLORS]; // of those that each colour uses
    const uint32_t *lane_rows;           // each lane's contact
    bool bounces, rolls;                 // whether any does
    size_t bytes;                        // that `memory` must have
    char *memory;
} drift_batching;

// Colours the contacts that need it, and sets all but `memory` in a zeroed `batching`.
void drift_plan_batches(drift_world *world, drift_batching *batching);

static inline size_t drift_batch_size(uint32_t group)
{
    const uint32_t points = DRIFT_CONTACT_POINTS - group % DRIFT_GROUPS_A_COLOR;
    return sizeof(drift_batch) + points * sizeof(drift_batch_point);
}

// Fills and prepares batches [begin, end) of a group, once the solver has its bodies.
void drift_load_batches(const drift_world *world, const drift_solver *solver,
                        const drift_batching *batching, uint32_t group, uint32_t begin,
                        uint32_t end);

#endif
