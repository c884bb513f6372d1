// drift/budget.h: paces work that is done in steps, so that a frame is late by one at most.
//
// It reads no clock: you pass the time, in seconds, from any that never runs backward.
//
//     drift_budget_begin(&budget, 0.002, now());
//     while (work_is_left() && drift_budget_allows(&budget)) {
//         do_one_step();
//         drift_budget_end_step(&budget, "terrain", now());
//     }
#ifndef DRIFT_BUDGET_H
#define DRIFT_BUDGET_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_BUDGET_RECENT_STEPS = 16,
    DRIFT_BUDGET_NAME_SIZE = 64,
};

// Starts zeroed, and is kept from frame to frame. Only the functions below write to it.
typedef struct drift_budget {
    char slowest[DRIFT_BUDGET_NAME_SIZE]; // the name of the longest step so far; empty at first
    double slowest_seconds;
    uint32_t steps; // in this frame

    double latest, deadline;
    double recent[DRIFT_BUDGET_RECENT_STEPS];
    uint32_t next_recent;
} drift_budget;

// Starts a frame that may spend `seconds`.
void drift_budget_begin(drift_budget *budget, double seconds, double now);
// True for a frame's first step, and then while the longest of the recent ones would still fit.
bool drift_budget_allows(const drift_budget *budget);
// Counts the time since the frame began or its last step ended. `name` is copied, and cut to fit.
void drift_budget_end_step(drift_budget *budget, const char *name, double now);

DRIFT_END_DECLARATIONS
#endif
